"""Gives three versions one size and one origin, by the resizes and shifts that their maps have recorded."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

import numpy as np

from editor.document.blocks import Cells, grid_of, read_whole
from editor.document.edits.copies import is_split_by, relocated
from editor.document.edits.fixed_cells import with_fixed_cells_moved
from editor.document.edits.map_edits import Thing, things_on, with_things
from editor.document.edits.property_holders import with_holders_in
from editor.document.edits.reframing import place_in_world, with_images_moved
from editor.document.edits.repointing import with_points_moved
from editor.merging.outcome import UnmergeableError
from engine.model.actors import Intelligence, route_field
from engine.model.following import as_of, known_reframings
from engine.model.frozen import Record, within
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.limits import check_map_size
from engine.model.maps import Map
from engine.model.reframings import Reframing, Reframings, moved_by, steps_between
from engine.model.scripts import CellEvent

R = TypeVar("R", bound=Record)


def aligned(base: Map, ours: Map, theirs: Map) -> tuple[Map, Map, Map]:
    """Raises UnmergeableError where one side's work has no sure place in what the other made of the map."""
    for side, other in ((ours, theirs), (theirs, ours)):
        if _moved_without_record(base, side):
            if _contents(other) != _contents(base):
                raise UnmergeableError
            return base, ours, theirs
    if base.reframings == ours.reframings == theirs.reframings:
        return base, ours, theirs
    reframings = _joined(base, ours, theirs)
    steps = steps_between(base.reframings, reframings)
    size = steps[-1].size if steps else base.size
    check_map_size(*size, max(len(ours.tiles), len(theirs.tiles)))
    old, own, other = (_reframed(each, reframings, size) for each in (base, ours, theirs))
    for side, reframed in ((ours, own), (theirs, other)):
        if side is not reframed and _loses_work(base, side, old, reframed):
            raise UnmergeableError
    return old, own, other


def on_the_same_maps(base: R, ours: R, theirs: R) -> tuple[R, R, R]:
    """For records that name cells of maps: each follows the resizes and shifts that either side knows of."""
    old, own, other = (known_reframings(each) or {} for each in (base, ours, theirs))
    if old == own == other:
        return base, ours, theirs
    latest = {key: other.get(key) if own.get(key) == old.get(key) else own.get(key) for key in {*own, *other}}
    known = {key: steps for key, steps in sorted(latest.items()) if steps}
    return as_of(base, known), as_of(ours, known), as_of(theirs, known)


def _contents(game_map: Map) -> object:
    return game_map.grids(), {thing.id: list(_cells_of(thing)) for thing in things_on(game_map)}


def _cells_of(thing: Thing) -> Iterator[OrderedPair]:
    yield thing.position
    if isinstance(thing, CellEvent):
        yield thing.last_cell
    for inner in within(thing):
        if isinstance(inner, Intelligence) and (field := route_field(inner)):
            yield from getattr(inner, field)


def _moved_without_record(base: Map, side: Map) -> bool:
    """As by hand, or by a Tilewright that wrote format 1. Nothing then says where the origin went."""
    steps = steps_between(base.reframings, side.reframings)
    if [base.size, *(step.size for step in steps)] != [*(step.was for step in steps), side.size]:
        return True
    before = {thing.id: thing.position for thing in things_on(base)}
    shifts = {
        OrderedPair(thing.position.x - before[thing.id].x, thing.position.y - before[thing.id].y)
        for thing in things_on(side)
        if thing.id in before
    }
    if steps or len(shifts) != 1 or ORIGIN in shifts:
        return False
    # All things have moved alike. That is a shift if the cells have gone with them.
    shift = (Reframing(was=base.size, size=base.size).swap(shift=shifts.pop()),)
    pairs = [(grid, side.grids()[key]) for key, grid in base.grids().items() if key in side.grids()]
    as_shifted = sum(np.count_nonzero(_moved(a, shift, base.size) != read_whole(b)) for a, b in pairs)
    return bool(as_shifted < sum(np.count_nonzero(read_whole(a) != read_whole(b)) for a, b in pairs))


def _joined(base: Map, ours: Map, theirs: Map) -> Reframings:
    """Where both resized the map, each edge goes where a side put it, or to the farther if both grew."""
    if theirs.reframings in (base.reframings, ours.reframings):
        return ours.reframings
    if ours.reframings == base.reframings:
        return theirs.reframings
    old, own, other = (_edges(base, each) for each in (base, ours, theirs))
    edges = []
    for was, mine, yours in zip(old, own, other, strict=True):
        if was != mine != yours != was and min(mine, yours) < was:
            raise UnmergeableError
        edges.append(max({mine, yours} - {was}, default=was))
    if edges == own:
        return ours.reframings
    west, north, east, south = edges
    size = west + east, north + south
    shift = west - own[0], north - own[1]
    if base.world and size == ours.size and theirs.size != base.size:
        raise UnmergeableError  # it would pass for a shift, and so misplace the map in its world
    return (*ours.reframings, Reframing.model_validate({"was": ours.size, "size": size, "shift": shift}))


def _edges(base: Map, side: Map) -> list[int]:
    """How far a map reaches to the west, north, east and south of the base's origin."""
    steps = steps_between(base.reframings, side.reframings)
    if any(step.wrap for step in steps):
        raise UnmergeableError
    x, y = moved_by(steps, ORIGIN)
    return [x, y, side.width - x, side.height - y]


def _moved(grid: Grid, steps: Reframings, size: OrderedPair) -> Cells:
    back = tuple(step.undone() for step in reversed(steps))
    sources = np.array([moved_by(back, OrderedPair(n, n)) for n in range(max(size))])
    columns, rows = sources[: size.x, 0], sources[: size.y, 1]
    across, down = (columns >= 0) & (columns < grid.width), (rows >= 0) & (rows < grid.height)
    cells = np.zeros((size.y, size.x), np.uint32)
    if not grid.is_empty():
        cells[np.ix_(down, across)] = read_whole(grid)[np.ix_(rows[down], columns[across])]
    return cells


def _reframed(game_map: Map, reframings: Reframings, size: OrderedPair) -> Map:
    """What is cut off of its things stays, outside the map."""
    if not (steps := steps_between(game_map.reframings, reframings)):
        return game_map

    def grid_moved(grid: Grid) -> Grid:
        return grid_of(_moved(grid, steps, size))

    moved = game_map.swap(
        width=size.x,
        height=size.y,
        reframings=reframings,
        world=place_in_world(game_map, steps),
        tiles=tuple(layer.with_grids(grid_moved, grid_moved) for layer in game_map.tiles),
        overrides=grid_moved(game_map.overrides),
    )
    for step in steps:
        moved = moved.swap(**with_images_moved(moved, step.shift))
    place = partial(moved_by, steps)
    moved = with_holders_in(with_things(moved, ()), partial(with_points_moved, place=place))
    if any(is_split_by(place, event) for event in game_map.events):
        raise UnmergeableError
    things = tuple(relocated(thing, place) for thing in things_on(game_map))
    return with_things(moved, with_fixed_cells_moved(things, game_map, steps, lies_on_it=True))


def _loses_work(base: Map, side: Map, new_base: Map, new_side: Map) -> bool:
    """Whether the side painted or placed anything where the map is cut off."""
    had = {(thing.id, cell) for thing in things_on(new_base) for cell in _cells_of(thing)}
    for was, thing in zip(things_on(side), things_on(new_side), strict=True):
        for before, cell in zip(_cells_of(was), _cells_of(thing), strict=True):
            if side.contains(before) and not new_side.contains(cell) and (thing.id, cell) not in had:
                return True
    to_side = steps_between(base.reframings, side.reframings)
    onwards = steps_between(side.reframings, new_side.reframings)
    for key, grid in side.grids().items():
        old = base.grids().get(key) or Grid.empty(*base.size)
        cells = read_whole(grid)
        painted = grid_of(np.where(cells != _moved(old, to_side, side.size), cells, 0))
        if np.count_nonzero(read_whole(painted)) != np.count_nonzero(_moved(painted, onwards, new_side.size)):
            return True
    return False
