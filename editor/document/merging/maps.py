"""Gives three versions of a map one size and one list of tilesets, so that their cells can be compared."""

import numpy as np

from editor.document.blocks import grid_of, read_block, read_whole, whole, write_block
from editor.document.edits.tileset_edits import without_tileset
from engine.model.cells import MAX_SLOTS, SLOT_BITS, SLOT_SHIFT
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Map

_STILL_IN_PLACE = 0.9


class UnmergeableError(ValueError):
    """The two versions can only be kept whole."""


def _places(game_map: Map) -> dict[str, OrderedPair]:
    things = (game_map.actors, game_map.markers, game_map.events, game_map.objects)
    return {thing.id: thing.position for listed in things for thing in listed}


def _grids(game_map: Map) -> dict[str, Grid]:
    return {"": game_map.overrides} | {layer.id: layer.cells for layer in game_map.tiles}


def _size(game_map: Map) -> tuple[int, int]:
    return game_map.width, game_map.height


def _only_grew(base: Map, resized: Map) -> bool:
    """To the east and south, so that what was there is where it was."""
    if resized.width < base.width or resized.height < base.height:
        return False
    now, places = _grids(resized), _places(resized)
    for key, grid in _grids(base).items():
        if key in now and not grid.is_empty():
            old, new = (read_block(each, whole(grid)) for each in (grid, now[key]))
            if (old == new)[(old | new) != 0].mean() < _STILL_IN_PLACE:
                return False
    return all(places.get(key, cell) == cell for key, cell in _places(base).items())


def _padded(game_map: Map, width: int, height: int) -> Map:
    def padded(grid: Grid) -> Grid:
        return write_block(Grid.empty(width, height), whole(grid), read_whole(grid))

    if _size(game_map) == (width, height):
        return game_map
    layers = tuple(layer.swap(cells=padded(layer.cells)) for layer in game_map.tiles)
    return game_map.swap(width=width, height=height, tiles=layers, overrides=padded(game_map.overrides))


def _reslotted(game_map: Map, tilesets: tuple[str, ...]) -> Map:
    if tilesets[: len(game_map.tilesets)] == game_map.tilesets:
        return game_map.swap(tilesets=tilesets)
    slots = np.arange(MAX_SLOTS + 1, dtype=np.uint32)
    slots[1 : len(game_map.tilesets) + 1] = [tilesets.index(key) + 1 for key in game_map.tilesets]

    def moved(grid: Grid) -> Grid:
        cells = read_whole(grid)
        return grid_of(cells & ~np.uint32(SLOT_BITS) | slots[(cells & SLOT_BITS) >> SLOT_SHIFT] << SLOT_SHIFT)

    return game_map.swap(
        tilesets=tilesets, tiles=tuple(each.swap(cells=moved(each.cells)) for each in game_map.tiles)
    )


def without_spare_tilesets(game_map: Map, spare: set[str]) -> Map:
    """Of those that one side took off the map, only the ones that the other still paints with stay."""
    for key in sorted(spare.intersection(game_map.tilesets)):
        slot = game_map.tilesets.index(key) + 1 << SLOT_SHIFT
        cells = (read_whole(layer.cells) for layer in game_map.tiles)
        if not any((each & SLOT_BITS == slot).any() for each in cells):
            game_map = without_tileset(game_map, key)
    return game_map


def aligned(base: Map, ours: Map, theirs: Map) -> tuple[Map, Map, Map]:
    """Raises UnmergeableError where one side moved what the other worked on."""
    sides = (ours, theirs)
    tilesets = tuple(dict.fromkeys((*ours.tilesets, *theirs.tilesets, *base.tilesets)))
    if len(tilesets) > MAX_SLOTS:
        raise UnmergeableError
    versions = [_reslotted(each, tilesets) for each in (base, ours, theirs)]
    base, ours, theirs = versions
    resized = [side for side in (ours, theirs) if _size(side) != _size(base)]
    if resized and all(
        (_grids(side), _places(side)) != (_grids(base), _places(base)) for side in (ours, theirs)
    ):
        if not all(_only_grew(base, side) for side in resized):
            raise UnmergeableError
        size = max(side.width for side in sides), max(side.height for side in sides)
        base, ours, theirs = (_padded(each, *size) for each in versions)
    return base, ours, theirs
