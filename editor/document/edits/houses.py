"""The doors that come with a stamped house, their doorsteps, and whoever stands in a doorway."""

from editor.document.edits.doors import destination_of, plain_door_at
from editor.document.edits.map_edits import Thing, put_part, remove_part
from editor.document.edits.thing_edits import is_solid
from engine.commands.party import Transfer
from engine.model.actors import Marker, Placement
from engine.model.frozen import within
from engine.model.geometry import ONE_CELL, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent


def stamped_door_at(project: Project, game_map: Map, cell: OrderedPair) -> CellEvent | None:
    """A shut door that is still as its prefab has it, so that no work of the designer's goes with it."""
    door = plain_door_at(game_map, cell)
    if door is None or destination_of(door):
        return None
    originals = (event for prefab in project.prefabs.values() for event in prefab.content.events)
    return door if any(event.pages == door.pages for event in originals) else None


def put_new(project: Project, game_map: Map, thing: Thing) -> Map:
    """An entity replaces a stamped door, which would tell whoever walks up to it that the door is locked."""
    if isinstance(thing, Placement) and (door := stamped_door_at(project, game_map, thing.position)):
        game_map = remove_part(game_map, door)
    return put_part(game_map, thing)


def in_the_doorway(project: Project, game_map: Map, cell: OrderedPair) -> Placement | None:
    """Whoever stands in a wall, above a doorstep, and is no door or lock."""
    step = cell.towards(Compass.SOUTH)
    has_doorstep = any(marker.position == step for marker in game_map.markers)
    if not has_doorstep or not is_solid(project, game_map, cell):
        return None
    here = (entity for entity in game_map.actors if entity.position == cell)
    return next((entity for entity in here if not entity.opens_on_bump), None)


def doorsteps(project: Project, game_map: Map, cells: set[OrderedPair]) -> list[Marker]:
    """The markers just south of the doors on those cells."""
    doors = doors_among(project, game_map, cells)
    return [marker for marker in game_map.markers if marker.position.towards(Compass.NORTH) in doors]


def doors_among(project: Project, game_map: Map, cells: set[OrderedPair]) -> dict[tuple[int, int], bool]:
    """Whether each leads anywhere. A locked one is an entity, and a keeper may stand in for one."""
    doors: dict[tuple[int, int], bool] = {}
    for event in game_map.events:
        if event.position in cells and (door := plain_door_at(game_map, event.position)):
            doors[door.position] = bool(destination_of(door))
        elif event.size != ONE_CELL and any(isinstance(each, Transfer) for each in within(event)):
            doors |= {cell: True for cell in cells if event.covers(cell)}
    for entity in game_map.actors:
        if entity.position in cells and entity.opens_on_bump:
            doors[entity.position] = any(isinstance(each, Transfer) for each in within(entity))
        elif entity.position in cells and in_the_doorway(project, game_map, entity.position):
            doors.setdefault(entity.position, False)
    return doors
