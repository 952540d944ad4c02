"""Doors that lead both ways."""

from typing import NamedTuple

from editor.document.edits.map_edits import put_part, remove_part
from editor.document.edits.thing_edits import new_door, new_marker
from engine.commands.dialogue import Say
from engine.commands.party import Transfer
from engine.commands.stage import PlaySound
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import ground_at
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, Trigger

_STEPS_OUT = (Compass.SOUTH, Compass.NORTH, Compass.EAST, Compass.WEST)


class DoorEnd(NamedTuple):
    map_id: str
    cell: OrderedPair


def destination_of(door: CellEvent) -> str | None:
    """The id of the marker that its first page leads to."""
    return next((each.marker for each in door.pages[0].script if isinstance(each, Transfer)), None)


def plain_door_at(game_map: Map, cell: OrderedPair) -> CellEvent | None:
    """One that only leads somewhere, or only says that it is shut, as that of a new house does."""
    for event in game_map.events_at(cell):
        page, *later = event.pages
        kinds = {type(command) for command in page.script} - {PlaySound}
        leads = kinds == {Transfer} and page.trigger in (Trigger.BUMP, Trigger.ENTER)
        if not (later or page.condition) and (leads or (kinds == {Say} and page.trigger is Trigger.BUMP)):
            return event
    return None


def put_door(game_map: Map, door: CellEvent) -> Map:
    """In place of a plain one on its cell, since both would answer."""
    if old := plain_door_at(game_map, door.position):
        game_map = remove_part(game_map, old)
    return put_part(game_map, door)


def way_out(project: Project, end: DoorEnd, other: DoorEnd | None = None) -> Compass | None:
    """Towards the easiest cell beside the door; from a door on the map's rim, inwards."""
    game_map = project.maps[end.map_id]

    def difficulty(direction: Compass) -> tuple[int, bool, bool]:
        cell = end.cell.towards(direction)
        ground = ground_at(project, game_map, cell)
        taken = DoorEnd(end.map_id, cell) == other or bool(game_map.events_at(cell))
        behind = ground_at(project, game_map, end.cell.towards(direction.opposite))
        is_open_behind = behind is not None and behind.passability < SOLID
        return ground.passability if ground else SOLID, taken, is_open_behind

    best = min(_STEPS_OUT, key=difficulty)
    return best if difficulty(best)[0] < SOLID else None


def add_two_way_door(project: Project, one: DoorEnd, other: DoorEnd) -> Project:
    """Each end gets a door, and beside it a marker on which the party arrives with its back to the door."""
    if one == other:
        raise ValueError("Both ends are the same cell. Click another for the far end.")
    arrivals = []
    for here, there in ((one, other), (other, one)):
        game_map, way = project.maps[here.map_id], way_out(project, here, there)
        cell = here.cell.towards(way) if way else here.cell
        name = f"From {project.maps[there.map_id].label[:180]}"
        fitting = [each for each in game_map.markers if (each.position, each.facing) == (cell, way)]
        arrivals.append(fitting[0] if fitting else new_marker(game_map, cell, name).evolve(facing=way))
        project = project.put(put_part(game_map, arrivals[-1]))
    for here, there, arrival in ((one, other, arrivals[1]), (other, one, arrivals[0])):
        game_map, name = project.maps[here.map_id], f"To {project.maps[there.map_id].label[:180]}"
        project = project.put(put_door(game_map, new_door(project, game_map, here.cell, arrival.id, name)))
    return project
