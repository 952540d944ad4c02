"""Moves all that a running game knows by its cell along with maps that were resized or shifted since."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from engine.model.actors import Intelligence, route_field
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.reframings import (
    Reframings,
    key_moved,
    moved_by,
    steps_between,
    steps_by_map,
    with_cells_moved,
)
from engine.rules.events.pages import placement_of
from engine.rules.modes import mode_of
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState, Seat
from engine.state.threads import Origin, Thread

Steps = Mapping[str, Reframings]  # by map
V = TypeVar("V")


def on_present_maps(project: Project, state: GameState) -> GameState:
    """What was cut off ends up outside its map. The very same state if no map has been reframed."""
    known, now = state.known_reframings, project.reframings
    if known == now:
        return state
    steps = steps_by_map(known, now)
    parked = {
        key: replace(parking, cell=moved_by(steps.get(parking.map_id or "", ()), parking.cell))
        for key, parking in state.parked.items()
    }
    alterations = {key: with_cells_moved(each, steps) for key, each in state.alterations.items()}
    animations = tuple(
        replace(each, cell=moved_by(steps.get(each.map_id, ()), each.cell))
        for each in state.scenery.animations
    )
    return replace(
        mode_of(state).without_caches(state),
        known_reframings=now,
        entities=FrozenMap({key: _entity(project, entity, steps) for key, entity in state.entities.items()}),
        seats=tuple(_seat(seat, steps) for seat in state.seats),
        parked=FrozenMap(parked),
        alterations=_rekeyed(alterations, steps),
        switches=_rekeyed(state.switches, steps),
        autoruns=_rekeyed(state.autoruns, steps),
        scenery=replace(state.scenery, animations=animations),
        timer=state.timer and replace(state.timer, origin=_origin(state.timer.origin, steps)),
    )


def _rekeyed(table: Mapping[str, V], steps: Steps) -> FrozenMap[str, V]:
    return FrozenMap({key_moved(key, steps): value for key, value in table.items()})


def _entity(project: Project, entity: MapEntity, steps: Steps) -> MapEntity:
    way, forced_route, memory = steps.get(entity.map_id, ()), entity.forced_route, entity.memory
    if forced_route and forced_route.goal:
        forced_route = replace(forced_route, goal=moved_by(way, forced_route.goal))
    if way and memory:
        # What another Intelligence remembers may be cells too, so it begins anew.
        memory = (*moved_by(way, OrderedPair(*memory[:2])), *memory[2:]) if entity.control.has_a_home else ()
    if isinstance(entity, Party) and (trail := entity.trail):
        entity = replace(entity, trail=replace(trail, cells=_cells(steps.get(trail.map_id, ()), trail.cells)))
    if leap := entity.leap:
        entity = replace(entity, leap=replace(leap, followers_from=_cells(way, leap.followers_from)))
    return replace(
        entity,
        control=_with_route_moved(entity.control, way),
        page_stamp=_page_stamp(project, entity, steps.get(entity.home or "", ())),
        current_location=moved_by(way, entity.current_location),
        last_location=moved_by(way, entity.last_location),
        placed_at=entity.placed_at and moved_by(steps.get(entity.home or "", ()), entity.placed_at),
        forced_route=forced_route,
        memory=memory,
    )


def _cells(way: Reframings, cells: tuple[OrderedPair, ...]) -> tuple[OrderedPair, ...]:
    return tuple(moved_by(way, cell) for cell in cells)


def _with_route_moved(control: Intelligence, way: Reframings) -> Intelligence:
    if not (way and (field := route_field(control))):
        return control
    return control.swap(**{field: _cells(way, getattr(control, field))})


def _page_stamp(project: Project, entity: MapEntity, way: Reframings) -> int:
    """A page whose route only went along with its map has not been edited."""
    placement = placement_of(project, entity)
    page = placement and placement.page(entity.page)
    if not (way and page):
        return entity.page_stamp
    as_it_was = page.swap(control=_with_route_moved(page.control, steps_between(way, ())))
    return page.stamp if as_it_was.stamp == entity.page_stamp else entity.page_stamp


def _origin(origin: Origin, steps: Steps) -> Origin:
    position = moved_by(steps.get(origin.map_id, ()), origin.position)
    return replace(origin, position=position, owner=key_moved(origin.owner, steps))


def _seat(seat: Seat, steps: Steps) -> Seat:
    def moved(thread: Thread) -> Thread:
        return replace(thread, origin=_origin(thread.origin, steps))

    if (destination := seat.destination) and (way := steps.get(destination.map_id)):
        goal = replace(destination.goal, cell=moved_by(way, destination.goal.cell))
        seat = replace(seat, destination=replace(destination, goal=goal, keys=None))
    return replace(seat, threads=tuple(map(moved, seat.threads)), parallel=tuple(map(moved, seat.parallel)))
