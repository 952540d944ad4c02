"""Doors that lead both ways."""

from typing import NamedTuple

from editor.document.edits.map_edits import put_part
from editor.document.edits.thing_edits import new_door, new_marker
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import ground_at
from engine.model.limits import SOLID
from engine.model.project import Project

_STEPS_OUT = (Compass.SOUTH, Compass.NORTH, Compass.EAST, Compass.WEST)


class End(NamedTuple):
    map_id: str
    cell: OrderedPair


def _way_out(project: Project, end: End, other: End) -> Compass | None:
    """Towards the easiest cell beside the door; from a door on the map's rim, inwards."""
    game_map = project.maps[end.map_id]

    def trouble(direction: Compass) -> tuple[int, bool, bool]:
        cell = end.cell.towards(direction)
        ground = ground_at(project, game_map, cell)
        taken = End(end.map_id, cell) == other or bool(game_map.events_at(cell))
        behind = ground_at(project, game_map, end.cell.towards(direction.opposite))
        return (
            ground.passability if ground else SOLID,
            taken,
            behind is not None and behind.passability < SOLID,
        )

    best = min(_STEPS_OUT, key=trouble)
    return best if trouble(best)[0] < SOLID else None


def add_two_way_door(project: Project, one: End, other: End) -> Project:
    """Each end gets a door, and beside it a marker on which the party arrives with its back to the door."""
    if one == other:
        raise ValueError("Both ends are the same cell. Click another for the far end.")
    ends = []
    for here, there in ((one, other), (other, one)):
        game_map, way = project.maps[here.map_id], _way_out(project, here, there)
        cell, name = here.cell.towards(way) if way else here.cell, project.maps[there.map_id].label[:180]
        ends.append((here, name, new_marker(game_map, cell, f"From {name}").evolve(facing=way)))
        project = project.put(put_part(game_map, ends[-1][2]))
    for (here, name, _), (_, _, arrival) in zip(ends, ends[::-1], strict=True):
        game_map = project.maps[here.map_id]
        project = project.put(
            put_part(game_map, new_door(project, game_map, here.cell, arrival.id, f"To {name}"))
        )
    return project
