"""Finds the door that a click on a house means, and the doorstep that belongs to a door."""

import math
from itertools import product

from editor.document.edits.doors import destination_of, plain_door_at
from editor.document.edits.map_edits import Thing, put_part, remove_part
from editor.document.edits.thing_edits import is_solid
from engine.commands.party import Transfer
from engine.model.actors import Marker, Placement
from engine.model.frozen import within
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, Trigger

_HALF_A_HOUSE, _HEIGHT = 3, 5  # in cells


def door_meant(project: Project, game_map: Map, clicked: OrderedPair) -> OrderedPair:
    """The door under a roof. Its doorstep and the wall beside it mean a door only while it leads nowhere."""
    across = range(-_HALF_A_HOUSE, _HALF_A_HOUSE + 1)
    near = {OrderedPair(clicked.x + x, clicked.y + y) for x in across for y in range(-1, _HEIGHT + 1)}
    doors = _doors(project, game_map, near)
    if clicked in doors:
        return clicked
    if doors.get(above := clicked.towards(Compass.NORTH)) is False:
        return above
    overhead = [layer.cells for layer in game_map.tiles if layer.depth is Depth.ABOVE_ACTORS]

    def solid(x: int, y: int) -> bool:
        return is_solid(project, game_map, OrderedPair(x, y))

    def is_doorway(x: int, y: int) -> bool:
        """A gap or a door in a wall that faces south."""
        in_a_wall = solid(x - 1, y) and solid(x + 1, y) and not solid(x, y + 1)
        return in_a_wall and ((x, y) in doors or (solid(x, y - 1) and not solid(x, y)))

    def is_built_up_to(door: OrderedPair) -> bool:
        left, right = sorted((clicked.x, door.x))
        between = product(range(left, right + 1), range(clicked.y, door.y + 1))
        return all(at == door or solid(*at) or any(grid.get(*at) for grid in overhead) for at in between)

    meant = (
        cell
        for cell in filter(game_map.contains, sorted(near))
        if cell.y >= clicked.y
        and is_doorway(*cell)
        and is_built_up_to(cell)
        and (cell.y > clicked.y or not doors.get(cell))
    )
    return min(meant, key=lambda cell: math.dist(cell, clicked), default=clicked)


def stamped_door_at(project: Project, game_map: Map, cell: OrderedPair) -> CellEvent | None:
    """A shut door that is still as its prefab has it, so that no work of the designer's goes with it."""
    door = plain_door_at(game_map, cell)
    if door is None or destination_of(door):
        return None
    originals = (event for prefab in project.prefabs.values() for event in prefab.content.events)
    return door if any(event.pages == door.pages for event in originals) else None


def put_new(project: Project, game_map: Map, thing: Thing) -> Map:
    """An entity replaces a stamped door, which would tell whoever walks up to it that the door is locked."""
    door = stamped_door_at(project, game_map, thing.position) if isinstance(thing, Placement) else None
    return put_part(remove_part(game_map, door) if door else game_map, thing)


def in_the_doorway(project: Project, game_map: Map, cell: OrderedPair) -> Placement | None:
    """Whoever stands in a wall, above a doorstep, and is no door or lock."""
    step = cell.towards(Compass.SOUTH)
    if not (
        any(marker.position == step for marker in game_map.markers) and is_solid(project, game_map, cell)
    ):
        return None
    here = (entity for entity in game_map.actors if entity.position == cell)
    return next((entity for entity in here if entity.pages[0].trigger is not Trigger.BUMP), None)


def doorsteps(project: Project, game_map: Map, cells: set[OrderedPair]) -> list[Marker]:
    """The markers just south of the doors on those cells."""
    doors = _doors(project, game_map, cells)
    return [marker for marker in game_map.markers if marker.position.towards(Compass.NORTH) in doors]


def _doors(project: Project, game_map: Map, near: set[OrderedPair]) -> dict[tuple[int, int], bool]:
    """Whether each leads anywhere. A locked one is an entity, and a keeper may stand in for one."""
    doors: dict[tuple[int, int], bool] = {}
    for event in game_map.events:
        if event.position in near and (door := plain_door_at(game_map, event.position)):
            doors[door.position] = bool(destination_of(door))
    for entity in game_map.actors:
        if entity.position in near and entity.pages[0].trigger is Trigger.BUMP:
            doors[entity.position] = any(isinstance(each, Transfer) for each in within(entity))
        elif entity.position in near and in_the_doorway(project, game_map, entity.position):
            doors.setdefault(entity.position, False)
    return doors
