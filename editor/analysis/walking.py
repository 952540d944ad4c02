"""The steps that a map's ground allows, for all its cells at once.

Entities and events are left out. A property test holds this to the move pipeline.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.memo import Memo
from editor.document.blocks import Cells, Mask, read_blocks, whole
from editor.painting.cell_table import CellTable
from editor.painting.ground import GroundReader
from engine.model.actors import Vehicle
from engine.model.cells import EDGES_SHIFT
from engine.model.geometry import ORIGIN, STRAIGHT, Compass, Edges, OrderedPair
from engine.model.grid import Grid
from engine.model.ground import tile_in
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.rules.entities.movement import MoveRules, RunningMap, rules_of
from engine.rules.entities.population import parties_alone
from engine.state.copying import changed
from engine.state.entities import Party, Ride
from engine.state.rides import steps_ashore
from engine.state.transaction import Transaction

Indices = NDArray[np.int32]
_STATES, _NO_LANDING, _FENCED, _FIRM = 1, 2, 4, 8
_reader, _PLAIN = GroundReader(), MoveRules()
_tile_rules, _first_alike = Memo[object](), Memo[object]()


class Traveller(NamedTuple):
    on_foot: int  # travel power
    vehicle: Vehicle | None = None


class Steps(NamedTuple):
    """By direction, the cells from which a step that way is allowed."""

    onward: dict[Compass, Mask]  # the traveller stays as it is
    ashore: dict[Compass, Mask]  # it leaves its vehicle by the step


def ahead(game_map: Map, values: NDArray[np.generic], way: Compass, off_the_map: int = 0) -> NDArray[Any]:
    """For each cell, the value of the next one that way."""
    dx, dy = way.offset
    moved = np.roll(values, (-dy, -dx), (0, 1))
    if dx and not game_map.wraps_across:
        moved[:, -1 if dx > 0 else 0] = off_the_map
    if dy and not game_map.wraps_down:
        moved[-1 if dy > 0 else 0] = off_the_map
    return moved


def ground_of(project: Project, game_map: Map) -> Cells:
    """Packed as overrides are; 0 where there is no cell."""
    return _reader.read(project, game_map, whole(game_map.overrides))


def moving_marks(tile: MapTile) -> tuple[object, ...]:
    """All but its tags that bears on where one can go."""
    return tile.passability, tile.edges, tile.hides_edges, tile.no_landing, tile.specials, tile.counter


def tag_bits(vehicle: Vehicle, tile: MapTile) -> int:
    """What `tagged_cells` needs to know of a tile."""
    has_tag = not set(map(str.casefold, vehicle.tags)).isdisjoint(map(str.casefold, tile.tags))
    return 2 * tile.hides_tags + has_tag


def tagged_cells(layers: Cells) -> Mask:
    """From the `tag_bits` of each layer underfoot, bottom first."""
    tagged = np.zeros(layers.shape[1:], bool)
    for layer in layers:
        tagged = (tagged & (layer < 2)) | (layer & 1 == 1)
    return tagged


def landing_bits(tile: MapTile) -> int:
    """What `landing_cells` needs to know of a tile."""
    if tile.passability is None:
        return _NO_LANDING * tile.no_landing
    return (
        _STATES | _NO_LANDING * tile.no_landing | _FENCED * bool(tile.edges) | _FIRM * (not tile.passability)
    )


def landing_cells(layers: Cells) -> Mask:
    """`tiles_allow_landing`, from the `landing_bits` of each layer underfoot, bottom first."""
    allowed, firm = np.ones(layers.shape[1:], bool), np.zeros(layers.shape[1:], bool)
    for layer in layers:
        states, fenced = layer & _STATES != 0, layer & _FENCED != 0
        firm = np.where(states & ~fenced, layer & _FIRM != 0, firm)
        allowed = np.where(states, firm | ~fenced, allowed) & (layer & _NO_LANDING == 0)
    return allowed


def by_layer(project: Project, game_map: Map, answer: Callable[[MapTile], int]) -> Cells:
    """For each layer underfoot, the answer for each cell's tile; 0 where there is none."""
    grids = [layer.cells for layer in game_map.layers_underfoot()] or [Grid.empty(*game_map.size)]
    table = CellTable(lambda cell: answer(tile_in(project, game_map, cell)[0]) if cell else 0)
    return table(read_blocks(grids, whole(game_map.overrides)))


def tile_rules(project: Project, tilesets: Iterable[str]) -> dict[str, object]:
    """All that movers can tell of those tilesets. New art, or a tag that no vehicle has, leaves it equal."""
    rules = project.vehicles, rule_settings(project)

    def of(key: str, tiles: tuple[MapTile, ...]) -> object:
        if not has_plain_rules(project):
            return tiles  # a game's own rules may look at anything
        named = {tag.casefold() for vehicle in project.vehicles.values() for tag in vehicle.tags}
        told = [(t.place, *moving_marks(t), named & set(map(str.casefold, t.tags))) for t in tiles]
        return _first_alike.get(key, told, lambda: told)  # so that each map compares it by identity

    known = ((key, project.tilesets[key].tiles) for key in tilesets if key in project.tilesets)
    return {key: _tile_rules.get(key, (tiles, rules), partial(of, key, tiles)) for key, tiles in known}


def has_plain_rules(project: Project) -> bool:
    """Whether steps can be worked out for all cells at once."""
    return rules_of(project) == _PLAIN


def rule_settings(project: Project) -> object:
    """The settings that its move rules may go by: none for the plain ones, and any for a game's own."""
    return None if has_plain_rules(project) else project.settings


def steps_on(project: Project, game_map: Map, who: Traveller) -> Steps:
    if not has_plain_rules(project):
        return steps_by_the_pipeline(project, game_map, who)
    tagged = None
    if (vehicle := who.vehicle) and vehicle.tags:
        tagged = tagged_cells(by_layer(project, game_map, partial(tag_bits, vehicle)))
    if vehicle and vehicle.flies:
        return steps_in_flight(np.ones((game_map.height, game_map.width), bool), partial(ahead, game_map))
    return steps_over(ground_of(project, game_map), tagged, who, partial(ahead, game_map))


def standing(ground: Cells, power: int) -> Mask:
    """`can_stand`, for all cells at once."""
    return np.asarray((ground != 0) & (ground.astype(np.uint8) <= power))


def landings(ground: Mask, on_foot: Steps) -> dict[OrderedPair, Mask]:
    """`land`, for all cells at once: by how far it moves the party, the cells on which it may do so.

    The party stays on its cell, if that is `ground` to stand on, only where the step ahead is barred.
    """
    return {ORIGIN: ground} | {way.offset: cells for way, cells in on_foot.onward.items()}


def steps_in_flight(on_the_map: Mask, next_to: Callable[[Mask, Compass], Mask]) -> Steps:
    """By the plain rules, for a vehicle that flies."""
    onward = {way: on_the_map & next_to(on_the_map, way) for way in STRAIGHT}
    return Steps(onward, {way: np.zeros_like(on_the_map) for way in STRAIGHT})


def steps_over(
    ground: Cells, tagged: Mask | None, who: Traveller, next_to: Callable[[Mask, Compass], Mask]
) -> Steps:
    """By the plain rules, for any part of a map. `tagged` is None unless a vehicle keeps to tags."""
    edges = (ground >> EDGES_SHIFT).astype(np.uint8)
    open_cells, shore = standing(ground, who.on_foot), np.zeros(ground.shape, bool)
    if who.vehicle:
        if who.vehicle.leave_by == "stepping_ashore":
            shore = open_cells if tagged is None else open_cells & ~tagged
        open_cells = standing(ground, who.vehicle.travel_power) & ~shore
        if tagged is not None:
            open_cells &= tagged
    steps = Steps({}, {})
    for way in STRAIGHT:
        may_leave = edges & int(Edges.no_leave(way)) == 0
        may_enter = edges & int(Edges.no_enter(way.opposite)) == 0
        steps.onward[way] = may_leave & next_to(open_cells & may_enter, way)
        steps.ashore[way] = may_leave & next_to(shore & may_enter, way)
    return steps


def party_as(party: Party, who: Traveller) -> Party:
    if who.vehicle:
        return changed(party, travel_power=who.vehicle.travel_power, ride=Ride(who.vehicle.id, who.on_foot))
    return changed(party, travel_power=who.on_foot, ride=None)


def steps_by_the_pipeline(project: Project, game_map: Map, who: Traveller) -> Steps:
    """Cell by cell, for any rules."""
    state = parties_alone(project)
    party = party_as(changed(state.party(), map_id=game_map.id), who)
    world, steps = RunningMap(Transaction(project, state), game_map.id), Steps({}, {})
    for way in world.directions:
        onward, ashore = np.zeros((2, game_map.height, game_map.width), bool)
        for y, x in np.ndindex(onward.shape):
            if not world.check(party, way, cell := OrderedPair(x, y)):
                steps_there = ashore if steps_ashore(project, game_map, party, cell, way) else onward
                steps_there[y, x] = True
        steps.onward[way], steps.ashore[way] = onward, ashore
    return steps
