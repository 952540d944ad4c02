"""Keeps the start and the doors' texts in step with an edit, in a game that has a mapping."""

from editor.document.edits.object_doors import aimed
from engine.model.actors import Start
from engine.model.mapping import DOORS, Meaning
from engine.model.meaning.doors import object_doors
from engine.model.meaning.footprints import standing_cell
from engine.model.meaning.objects import meant_objects
from engine.model.meaning.things import definitions
from engine.model.project import Project
from engine.model.reframings import moved_by, steps_between

_Starts = dict[tuple[str, str], Start]  # by the ids of the map and the object


def following_the_mapping(before: Project, after: Project) -> Project:
    """`after`, with all that has to follow from the edit."""
    meanings = {row.means for row in after.settings.mapping}
    changed = [key for key, each in after.maps.items() if before.maps.get(key) is not each]
    if not meanings.isdisjoint(DOORS):
        after = _with_doors_following(before, after, changed)
    if Meaning.START in meanings and after.settings.start == before.settings.start:
        is_redefined = definitions(before) != definitions(after)
        after = _with_start_following(before, after, sorted(after.maps) if is_redefined else changed)
    return after


def _starts_on(project: Project, map_ids: list[str]) -> _Starts:
    found = {}
    for game_map in filter(None, (project.maps.get(key) for key in map_ids if key not in project.rule_maps)):
        for thing, _, verdict in meant_objects(project, game_map):
            if verdict.is_start and game_map.contains(cell := standing_cell(game_map, thing)):
                found[game_map.id, thing.id] = Start(map=game_map.id, position=cell)
    return found


def _with_start_following(before: Project, after: Project, map_ids: list[str]) -> Project:
    """It goes along with the object on which it stood, or else to one that is new or has moved."""
    old, new = _starts_on(before, map_ids), _starts_on(after, map_ids)
    moved = [key for key, start in new.items() if old.get(key) != start]
    start = after.settings.start
    if not moved:
        return after
    held = [key for key, own in _starts_on(before, [start.map] if start else []).items() if own == start]
    if held and held[0] in _starts_on(after, [held[0][0]]):
        moved = [key for key in moved if key == held[0]]
    elif start and moved[0][0] not in before.maps:
        return after  # a map that was copied or imported does not take the start away
    return after.with_settings(start=new[moved[0]]) if moved else after


def _with_doors_following(before: Project, after: Project, map_ids: list[str]) -> Project:
    """A door still leads to its cell once the map there is renamed, resized or shifted."""
    pairs = ((before.maps[key], after.maps[key]) for key in map_ids if key in before.maps)
    steps = {
        new.id: steps_between(old.reframings, new.reframings)
        for old, new in pairs
        if (old.name, old.reframings) != (new.name, new.reframings)
    }
    if not steps:
        return after
    old_doors = {(d.map_id, d.thing.id): d for own in object_doors(before).values() for d in own}
    for door in [door for own in object_doors(after).values() for door in own]:
        old = old_doors.get((door.map_id, door.thing.id))
        if not (old and old.goal and old.goal.map_id in steps and old.stated and old.stated == door.stated):
            continue
        goal = old.goal._replace(cell=moved_by(steps[old.goal.map_id], old.goal.cell))
        if door.goal != goal:
            after = aimed(after, door, goal, door, keeps_arrival=True)
    return after
