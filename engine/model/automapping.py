"""Automapping's lists of rule maps. A rule map is a map like any other, but is no part of the game."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import Kind, Ref
from engine.model.frozen import Record
from engine.model.ids import Named

MAX_RULE_ENTRIES = 10_000
MAX_AUTOMAPPING_SEED = 999_999
_Line = Annotated[str, Field(max_length=1000, pattern=r"^[^\r\n]*$")]


class RuleListEntry(Record):
    """A line of Tiled's rules.txt. With neither a map nor a list, it names a file that was not there."""

    map: Annotated[str, Ref(Kind.MAP)] | None = Field(default=None, description="A rule map to apply.")
    included: Annotated[str, Ref(Kind.RULE_LIST)] | None = Field(
        default=None, description="Another list, whose rule maps are applied at this point."
    )
    path: _Line = Field(default="", description="What the line says, if it was read from a file.")
    only: _Line = Field(
        default="", description="The file names of the maps that it is for, with * for any letters."
    )


class RuleMapList(Named):
    """Rule maps, in the order in which they are applied."""

    runs_on: Literal["all", "folder", "none"] = Field(
        default="all",
        description="All maps whose folder has no list of its own, those of one folder, "
        "or only where another list includes it.",
    )
    folder: str = Field(default="", max_length=1000, description="The folder of the maps that it is for.")
    seed: int = Field(
        default=0, ge=0, le=MAX_AUTOMAPPING_SEED, description="Another number makes chance fall otherwise."
    )
    entries: tuple[RuleListEntry, ...] = Field(
        default=(), max_length=MAX_RULE_ENTRIES, description="Each sees what those before it have drawn."
    )


def listed_maps(lists: Mapping[str, RuleMapList]) -> frozenset[str]:
    """The ids of the rule maps."""
    return frozenset(entry.map for each in lists.values() for entry in each.entries if entry.map)
