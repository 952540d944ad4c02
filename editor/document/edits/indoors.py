"""Finds a place for someone to stand in the room behind a house's door."""

import math

from editor.document.edits.doors import End, plain_door_at
from editor.document.edits.thing_edits import is_solid
from engine.commands.party import Transfer
from engine.model.frozen import within
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ground import ground_allows
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Trigger

_STEPS_IN, _MOST_STEPS = 3, 6


def place_inside(project: Project, game_map: Map, door: OrderedPair) -> End | None:
    """A free cell a few steps in. None unless a door in a wall, locked or not, leads to another map."""
    locks = (each for each in game_map.actors if each.position == door)
    ways = [plain_door_at(game_map, door), *(each for each in locks if each.pages[0].trigger is Trigger.BUMP)]
    transfer = next((each for way in ways if way for each in within(way) if isinstance(each, Transfer)), None)
    found = project.find_marker(transfer.marker) if transfer else None
    if (
        not found
        or found[0].id == game_map.id
        or not is_solid(project, game_map, door.towards(Compass.NORTH))
    ):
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
    taken = {thing.position for things in (room.actors, room.events, room.markers) for thing in things}
    free = sorted(filter(room.contains, near - taken))
    return End(room.id, min(free, key=lambda cell: math.dist(cell, best))) if free else None
