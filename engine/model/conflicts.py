"""What a merge could not decide. The record holds one version, and its conflicts hold the other."""

from typing import Annotated

from pydantic import Field

from engine.model.frozen import FrozenMap, Record
from engine.model.json_text import AnyJson, JsonText
from engine.model.reframings import KnownReframings

_Number = Annotated[int, Field(ge=0, lt=1 << 32)]


class Conflict(Record):
    at: tuple[str, ...] = Field(
        default=(), description="Field names, and ids within lists. Empty for the whole record."
    )
    other: AnyJson = Field(
        default=JsonText("null"), description="The other version's value. Null where that has no such entry."
    )
    cells: tuple[Annotated[tuple[_Number, ...], Field(min_length=3, max_length=3)], ...] = Field(
        default=(), description="Of a grid: x, y and the other version's cell."
    )
    revision: int = Field(
        default=0, ge=0, description="Of a map: its reframings and renumberings until then."
    )
    known_reframings: KnownReframings = FrozenMap()  # those that the cells in `other` come after
    index: _Number | None = Field(
        default=None, description="Of an entry that only the other version has: its place in the list."
    )
