"""Finds the door that a click on a house means, and a place to stand in the room behind it."""

import math
from itertools import product

from editor.document.edits.doors import DoorEnd, plain_door_at, wide_door_at
from editor.document.edits.houses import doors_among
from editor.document.edits.map_edits import Thing, cells_of
from editor.document.edits.thing_edits import is_solid
from engine.commands.party import Transfer
from engine.model.frozen import within
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ground import ground_allows
from engine.model.maps import Depth, Map
from engine.model.project import Project

_HALF_A_HOUSE, _HEIGHT = 3, 5  # in cells
_STEPS_IN, _MOST_STEPS = 3, 6


def door_meant(project: Project, game_map: Map, clicked: OrderedPair) -> OrderedPair:
    """The door under a roof. Its doorstep and the wall beside it mean a door only while it leads nowhere."""
    across = range(-_HALF_A_HOUSE, _HALF_A_HOUSE + 1)
    near = {OrderedPair(clicked.x + x, clicked.y + y) for x in across for y in range(-1, _HEIGHT + 1)}
    doors = doors_among(project, game_map, near)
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

    beside = {cell for cell in near if cell.y == clicked.y and not doors.get(cell)}
    below = sorted(cell for cell in near if cell.y > clicked.y or cell in beside)
    meant = (cell for cell in below if game_map.contains(cell) and is_doorway(*cell) and is_built_up_to(cell))
    return min(meant, key=lambda cell: math.dist(cell, clicked), default=clicked)


def place_inside(project: Project, game_map: Map, door: OrderedPair) -> DoorEnd | None:
    """A free cell a few steps in. None unless a door in a wall, locked or not, leads to another map."""
    locks = (each for each in game_map.actors if each.position == door and each.opens_on_bump)
    ways = (plain_door_at(game_map, door), wide_door_at(game_map, door), *locks)
    transfers = [each for each in within(ways) if isinstance(each, Transfer)]
    if not transfers or not is_solid(project, game_map, door.towards(Compass.NORTH)):
        return None
    found = project.find_marker(transfers[0].marker)
    if not found or found[0].id == game_map.id:
        return None
    room, arrival = found
    near, best = {arrival.position}, arrival.position
    for _ in range(_MOST_STEPS):
        near |= {
            cell.towards(way)
            for cell in near
            for way in STRAIGHT
            if ground_allows(project, room, cell, way, project.settings.party.travel_power) is None
        }
    for _ in range(_STEPS_IN):
        best = best.towards(arrival.facing or Compass.NORTH)
    things: tuple[Thing, ...] = (*room.actors, *room.events, *room.markers)
    taken = {cell for thing in things for cell in cells_of(thing)}
    free = sorted(filter(room.contains, near - taken))
    return DoorEnd(room.id, min(free, key=lambda cell: math.dist(cell, best))) if free else None
