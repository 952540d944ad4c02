"""Places, moves and removes what stands on a map's cells, the party's start included."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.document.edits.map_edits import (
    Thing,
    area_of,
    find_part,
    put_part,
    remove_part,
    unused_name,
)
from editor.document.edits.subjects import OnMap, Subject, TheParty
from engine.commands.party import Transfer
from engine.model.actors import EntityPage, Marker, Placement, Start
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.ground import ground_at
from engine.model.ids import new_id
from engine.model.layers import AnyLayer
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, Page, Trigger
from engine.rules.entities.intelligences import Idle
from engine.scene.draw import Rect


class PlacedThing(NamedTuple):
    """`thing` is None for the party's start."""

    subject: Subject
    name: str
    position: OrderedPair
    thing: Thing | None

    @property
    def area(self) -> Rect:
        return area_of(self.thing) if self.thing else Rect(*self.position, *ONE_CELL)


def standing_on(
    project: Project, game_map: Map, objects: bool = True, near: Rect | None = None
) -> list[PlacedThing]:
    """In drawing order: objects, events, markers, entities, the start. Objects ignore `near`."""
    events: Sequence[CellEvent] = game_map.events
    things: Sequence[Thing] = (*game_map.markers, *game_map.actors)
    if near:
        left, top, right, bottom = near.x, near.y, near.right, near.bottom
        things = [
            each for each in things if left <= each.position[0] < right and top <= each.position[1] < bottom
        ]
        events = [each for each in events if left - each.size[0] < each.position[0] < right]
        events = [each for each in events if top - each.size[1] < each.position[1] < bottom]
    things = (*events, *things)
    if objects:
        things = (*game_map.objects, *things)
    found = [
        PlacedThing(OnMap(game_map.id, thing.id), thing.label, thing.position, thing) for thing in things
    ]
    start = _start_on(project, game_map)
    if start and (near is None or near.clipped(Rect(*start.position, 1, 1))):
        found.append(start)
    return found


def standing_as(project: Project, game_map: Map, subject: Subject | None) -> PlacedThing | None:
    """None for a subject that stands on no cell."""
    if (thing := thing_of(project, subject)) and subject:
        return PlacedThing(subject, thing.label, thing.position, thing)
    return _start_on(project, game_map) if subject == TheParty() else None


def _start_on(project: Project, game_map: Map) -> PlacedThing | None:
    start = project.settings.start
    if start and start.map == game_map.id:
        return PlacedThing(TheParty(), "Party start", start.position, None)
    return None


def thing_of(project: Project, subject: Subject | None) -> Thing | None:
    if not isinstance(subject, OnMap) or subject.map_id not in project.maps:
        return None
    part = find_part(project.maps[subject.map_id], subject.id)
    return None if isinstance(part, AnyLayer) else part


def place_start(project: Project, game_map: Map, cell: OrderedPair) -> Project:
    """The very same project if the party starts there already."""
    start = Start(map=game_map.id, position=cell)
    return project if start == project.settings.start else project.with_settings(start=start)


def move_to(project: Project, game_map: Map, subject: Subject, cell: OrderedPair) -> Project:
    """Moves a thing or the party's start. The very same project if it stands there already."""
    if subject == TheParty():
        return place_start(project, game_map, cell)
    thing = thing_of(project, subject)
    if thing is None or thing.position == cell:
        return project
    return project.put(put_part(game_map, thing.evolve(position=cell)))


def corner_inside(game_map: Map, area: Rect) -> OrderedPair:
    """The nearest place for the area's top left cell at which the most of it is on the map."""
    x, y = min(area.x, game_map.width - area.width), min(area.y, game_map.height - area.height)
    return OrderedPair(max(0, x), max(0, y))


def cover(project: Project, game_map: Map, event: CellEvent, area: Rect) -> Project:
    """Puts the event on these cells. The very same project if it covers them already."""
    if area == area_of(event):
        return project
    return project.put(put_part(game_map, event.evolve(position=area[:2], size=area[2:])))


def remove(project: Project, game_map: Map, standing: PlacedThing) -> Project:
    if standing.thing is None:
        return project.with_settings(start=None)
    return project.put(remove_part(game_map, standing.thing))


def new_npc(project: Project, game_map: Map, cell: OrderedPair) -> Placement:
    """It is given a sprite that neither the party nor a vehicle wears, people's first."""
    worn = {each.sprite for each in project.characters.values()}
    worn |= {level.sprite for level in project.settings.levels}
    sprites = list(project.sprites.values())
    sprites.sort(key=lambda sprite: (sprite.id in worn, "villager" not in sprite.name.lower(), sprite.name))
    name = unused_name("NPC", game_map.actors)
    page = EntityPage(control=Idle(), sprite=sprites[0].id if sprites else None)
    return Placement(id=new_id(name), name=name, position=cell, pages=(page,))


def new_marker(game_map: Map, cell: OrderedPair, name: str = "Marker") -> Marker:
    return Marker(id=new_id(name), name=unused_name(name, game_map.markers), position=cell)


def new_event(project: Project, game_map: Map, cell: OrderedPair, size: OrderedPair = ONE_CELL) -> CellEvent:
    """A solid cell cannot be entered, so there it waits for the action key."""
    page = Page(
        trigger=Trigger.ACTION if _is_a_wall(project, game_map, Rect(*cell, *size)) else Trigger.ENTER
    )
    name = unused_name("Event", game_map.events)
    return CellEvent(id=new_id("event"), name=name, position=cell, size=size, pages=(page,))


def new_door(
    project: Project,
    game_map: Map,
    cell: OrderedPair,
    marker_id: str,
    name: str = "Door",
    size: OrderedPair = ONE_CELL,
) -> CellEvent:
    """A door in a wall opens when it is bumped."""
    trigger = Trigger.BUMP if _is_a_wall(project, game_map, Rect(*cell, *size)) else Trigger.ENTER
    page = Page(trigger=trigger, script=(Transfer(marker=marker_id),))
    name = unused_name(name, game_map.events)
    return CellEvent(id=new_id("door"), name=name, position=cell, size=size, pages=(page,))


def _is_a_wall(project: Project, game_map: Map, area: Rect) -> bool:
    return all(is_solid(project, game_map, cell) for cell in area.cells())


def marker_at(
    project: Project, game_map: Map, cell: OrderedPair, name: str = "Arrival"
) -> tuple[Project, str]:
    """The id of the marker on a cell, which is made if there is none."""
    marker = next((marker for marker in game_map.markers if marker.position == cell), None)
    marker = marker or new_marker(game_map, cell, name[:200])
    return project.put(put_part(game_map, marker)), marker.id


def is_solid(project: Project, game_map: Map, cell: OrderedPair) -> bool:
    """False for a cell that does not exist."""
    ground = ground_at(project, game_map, cell)
    return ground is not None and ground.passability == SOLID
