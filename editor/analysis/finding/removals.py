"""Which things on maps an edit removes although something still uses them."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.analysis.finding.usage import ids_in_use, sought_among
from editor.document.edits.map_edits import Thing, things_on, with_things
from editor.document.edits.subjects import InTable, OnMap
from engine.model.maps import Map
from engine.model.project import Project


class Removed(NamedTuple):
    map_id: str
    thing: Thing

    @property
    def sought(self) -> InTable | OnMap:
        return sought_among(self.map_id, [self.thing])[0]


def _usable(game_map: Map) -> tuple[Sequence[Thing], ...]:
    return game_map.events, game_map.markers, game_map.actors, game_map.objects


def removed_in_use(before: Project, after: Project) -> list[Removed]:
    """What went to another map is not removed, nor is what went with its whole map.

    A use by something else that the edit removes does not count. It is quick for an edit of cells alone.
    """
    pairs = ((old, after.maps[key]) for key, old in before.maps.items() if key in after.maps)
    changed = [(old, new) for old, new in pairs if new is not old and _usable(new) != _usable(old)]
    kept = {thing.id for _, new in changed for thing in things_on(new)}
    placed = ((old.id, thing) for old, _ in changed for things in _usable(old) for thing in things)
    removed = [Removed(map_id, thing) for map_id, thing in placed if thing.id not in kept]
    if not removed:
        return []
    used = ids_in_use(after)
    return [each for each in removed if each.thing.id in used]


def put_back(project: Project, removed: Sequence[Removed], before: Project) -> Project:
    """Each where it stood in its map's list in `before`."""
    for map_id in {each.map_id for each in removed}:
        order = {thing.id: number for number, thing in enumerate(things_on(before.maps[map_id]))}
        things = [*things_on(project.maps[map_id]), *(e.thing for e in removed if e.map_id == map_id)]
        things.sort(key=lambda thing: order.get(thing.id, len(order)))
        project = project.put(with_things(project.maps[map_id], things))
    return project


def take_away(project: Project, removed: Sequence[Removed]) -> Project:
    gone = {each.thing.id for each in removed}
    maps = (project.maps[map_id] for map_id in {each.map_id for each in removed})
    return project.put(*(with_things(m, [t for t in things_on(m) if t.id not in gone]) for m in maps))
