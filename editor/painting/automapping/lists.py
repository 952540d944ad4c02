"""Which rule maps are applied to a map, and in what order."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from typing import NamedTuple

from editor.document.edits.record_edits import by_name
from engine.model.automapping import MAX_RULE_ENTRIES, RuleListEntry, RuleMapList
from engine.model.maps import Map
from engine.model.project import Project

EVERY_NAME = "*"
_ENDINGS = (".tmx", ".tmj", ".json")
_DEEPEST = 100


class RuleListError(ValueError):
    """A list cannot be followed to its end, so none of it is applied."""

    def __init__(self, rule_list: RuleMapList, cause: str) -> None:
        super().__init__(f"{rule_list.label}: {cause}")
        self.rule_list, self.cause = rule_list, cause


class ListedRuleMap(NamedTuple):
    map: Map
    only: str  # the filter that is in force for it
    seed: int


def lists_for(project: Project, game_map: Map) -> list[RuleMapList]:
    """Those of its folder, or else those of all maps."""
    lists = sorted(project.rule_lists.values(), key=by_name)
    own = [each for each in lists if each.runs_on == "folder" and each.folder == game_map.folder]
    return own or [each for each in lists if each.runs_on == "all"]


def fits_filter(only: str, game_map: Map) -> bool:
    """As in Tiled, a filter is about the name of a map's file. Its name here counts as such a one too."""
    if only in ("", EVERY_NAME):
        return True
    stems = filter(None, (game_map.file_stem, game_map.name))
    names = (f"{stem}{ending}".casefold() for stem in stems for ending in _ENDINGS)
    return any(fnmatchcase(name, only.casefold()) for name in names)


def rule_maps_for(project: Project, game_map: Map) -> list[ListedRuleMap]:
    """Raises RuleListError."""
    listed = (each for top in lists_for(project, game_map) for each in rule_maps_in(project, top))
    return [each for each in listed if fits_filter(each.only, game_map)]


def rule_maps_in(project: Project, top: RuleMapList) -> list[ListedRuleMap]:
    """With those of the lists that it includes. Raises RuleListError."""
    found = list(islice(_followed(project, (top,), ""), MAX_RULE_ENTRIES + 1))
    if len(found) > MAX_RULE_ENTRIES:
        raise RuleListError(top, f"with all that it includes, it has more than {MAX_RULE_ENTRIES:,} lines")
    return [ListedRuleMap(project.maps[entry.map], only, top.seed) for entry, only in found if entry.map]


def missing_cause(project: Project, entry: RuleListEntry) -> str:
    """Empty if what it names is there."""
    if entry.map in project.maps or (not entry.map and entry.included in project.rule_lists):
        return ""
    if entry.path:
        return f"the file “{entry.path}” is missing or cannot be read"
    return (
        "one of its rule maps no longer exists" if entry.map else "a list that it includes no longer exists"
    )


def circle_cause(names: list[str]) -> str:
    """`names` are of lists that each include the next, and the last the first."""
    if len(names) == 1:
        return f"“{names[0]}” includes itself"
    way = ", which includes ".join(f"“{name}”" for name in (*names[1:], names[0]))
    return f"rule files include each other: “{names[0]}” includes {way}"


def _followed(
    project: Project, way: tuple[RuleMapList, ...], only: str
) -> Iterator[tuple[RuleListEntry, str]]:
    """Each entry with its filter. An included list goes on with its includer's, until it has one itself."""
    own = way[-1]
    if len(way) > _DEEPEST:
        raise RuleListError(way[0], f"its lists include one another more than {_DEEPEST} deep")
    for entry in own.entries:
        if entry.only:
            only = ""
        if cause := missing_cause(project, entry):
            raise RuleListError(own, cause)
        yield entry, entry.only or only
        if entry.included and not entry.map:
            keys = [each.id for each in way]
            if entry.included in keys:
                circle = way[keys.index(entry.included) :]
                raise RuleListError(circle[0], circle_cause([each.label for each in circle]))
            yield from _followed(project, (*way, project.rule_lists[entry.included]), entry.only or only)
