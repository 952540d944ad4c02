"""Doors that lead both ways."""

from typing import NamedTuple

from editor.document.edits.copies import add_copies
from editor.document.edits.map_edits import area_of, put_part, remove_part
from editor.document.edits.thing_edits import new_door, new_marker
from engine.commands.dialogue import Say
from engine.commands.party import Transfer
from engine.commands.sound import PlaySound
from engine.model.geometry import ONE_CELL, Compass, OrderedPair
from engine.model.ground import ground_at
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, Trigger
from engine.scene.draw import Rect

_STEPS_OUT = (Compass.SOUTH, Compass.NORTH, Compass.EAST, Compass.WEST)


class DoorEnd(NamedTuple):
    map_id: str
    cell: OrderedPair  # the top left one
    size: OrderedPair = ONE_CELL

    @property
    def area(self) -> Rect:
        return Rect(*self.cell, *self.size)

    def overlaps(self, other: "DoorEnd") -> bool:
        return self.map_id == other.map_id and bool(self.area.clipped(other.area))


def destination_of(door: CellEvent) -> str | None:
    """The id of the marker that its first page leads to."""
    return next((each.marker for each in door.pages[0].script if isinstance(each, Transfer)), None)


def _is_plain(event: CellEvent) -> bool:
    """Whether it only leads somewhere, or only says that it is shut, as the door of a new house does."""
    page, *later = event.pages
    kinds = {type(command) for command in page.script} - {PlaySound}
    leads = kinds == {Transfer} and page.trigger in (Trigger.BUMP, Trigger.ENTER)
    return not (later or page.condition) and (leads or (kinds == {Say} and page.trigger is Trigger.BUMP))


def plain_door_at(game_map: Map, cell: OrderedPair) -> CellEvent | None:
    """One of that cell alone, which only leads somewhere or says that it is shut."""
    return next(
        (each for each in game_map.events_at(cell) if each.size == ONE_CELL and _is_plain(each)), None
    )


def wide_door_at(game_map: Map, cell: OrderedPair) -> CellEvent | None:
    """One of several cells, which only leads somewhere."""
    wide = (each for each in game_map.events_at(cell) if each.size != ONE_CELL)
    return next((each for each in wide if _is_plain(each) and destination_of(each)), None)


def put_door(game_map: Map, door: CellEvent) -> Map:
    """In place of plain ones on its cells, since both would answer. A wider one keeps its other cells."""
    for old in game_map.events:
        if (shared := area_of(old).clipped(area_of(door))) and _is_plain(old):
            rest = [old.evolve(position=each[:2], size=each[2:]) for each in _without(area_of(old), shared)]
            game_map = put_part(game_map, rest[0]) if rest else remove_part(game_map, old)
            for piece in rest[1:]:
                game_map = add_copies(game_map, [piece])
    return put_part(game_map, door)


def _without(area: Rect, hole: Rect) -> list[Rect]:
    parts = (
        Rect(area.x, area.y, area.width, hole.y - area.y),
        Rect(area.x, hole.y, hole.x - area.x, hole.height),
        Rect(hole.right, hole.y, area.right - hole.right, hole.height),
        Rect(area.x, hole.bottom, area.width, area.bottom - hole.bottom),
    )
    return [part for part in parts if part.width and part.height]


def is_open_behind(project: Project, end: DoorEnd, cell: OrderedPair, way: Compass) -> bool:
    """Whether one could stand across the door from the cell, which lies that way of it."""
    dx, dy = way.offset
    across = 1 + (end.size.x if dx else end.size.y)
    behind = ground_at(
        project, project.maps[end.map_id], OrderedPair(cell.x - dx * across, cell.y - dy * across)
    )
    return behind is not None and behind.passability < SOLID


def way_out(
    project: Project, end: DoorEnd, other: DoorEnd | None = None
) -> tuple[OrderedPair, Compass] | None:
    """The easiest cell beside the door, and the way to it; from a door on the map's rim, inwards.

    A wide door is left through its long side, near the middle.
    """
    game_map, area = project.maps[end.map_id], end.area
    middle = area.middle_cell

    def difficulty(step: tuple[OrderedPair, Compass]) -> tuple[int, bool, int, bool, int]:
        cell, dx = step[0], step[1].offset.x
        depth = area.width if dx else area.height
        ground = ground_at(project, game_map, cell)
        taken = bool(other and other.overlaps(DoorEnd(end.map_id, cell))) or bool(game_map.events_at(cell))
        off_centre = abs(cell.y - middle.y) if dx else abs(cell.x - middle.x)
        return (
            ground.passability if ground else SOLID,
            taken,
            depth,
            is_open_behind(project, end, *step),
            off_centre,
        )

    inside = dict.fromkeys(area.cells())
    steps = [
        (cell.towards(way), way) for way in _STEPS_OUT for cell in inside if cell.towards(way) not in inside
    ]
    best = min(steps, key=difficulty)
    return best if difficulty(best)[0] < SOLID else None


def add_two_way_door(project: Project, one: DoorEnd, other: DoorEnd) -> Project:
    """Each end gets a door, and beside it a marker on which the party arrives with its back to the door."""
    if one.overlaps(other):
        raise ValueError("Both ends are on the same cell. Click another for the far end.")
    arrivals = []
    for here, there in ((one, other), (other, one)):
        game_map = project.maps[here.map_id]
        cell, way = way_out(project, here, there) or (here.cell, None)
        name = f"From {project.maps[there.map_id].label[:180]}"
        fitting = [each for each in game_map.markers if (each.position, each.facing) == (cell, way)]
        arrivals.append(fitting[0] if fitting else new_marker(game_map, cell, name).evolve(facing=way))
        project = project.put(put_part(game_map, arrivals[-1]))
    for here, there, arrival in ((one, other, arrivals[1]), (other, one, arrivals[0])):
        game_map, name = project.maps[here.map_id], f"To {project.maps[there.map_id].label[:180]}"
        door = new_door(project, game_map, here.cell, arrival.id, name, here.size)
        project = project.put(put_door(game_map, door))
    return project
