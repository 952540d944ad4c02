"""The tiles that a level's file lists, and whether its rules give the same picture."""

import numpy as np

from editor.document.autotiling.evaluator import tiles_from
from editor.document.autotiling.free_tiles import FreeTile, depths_of
from editor.document.autotiling.tables import tables_of
from editor.formats.ldtk.documents import LdtkLayer, LdtkTileset
from engine.model.autotiling.jobs import MIRRORS, PaintedCells, RuleJob
from engine.model.cells import MAX_SHEET_SIDE, pack_tile, unpack_tile
from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect

_BLOCKS_AT_ONCE = 1 << 13


def stored_tiles(layer: LdtkLayer, tileset: LdtkTileset, slot: int, rise: int) -> list[FreeTile]:
    """In the order of drawing. LDtk's tiles hang from their top left corner, `rise` pixels above ours.

    Raises ValueError for one past the limit of a sheet.
    """
    pitch, tiles = tileset.tile_size + tileset.spacing, []
    for tile in layer.tiles:
        if tile.src:
            place = OrderedPair(*(max(0, at - tileset.padding) // pitch for at in tile.src))
        else:
            place = tileset.place_of(tile.number)
        if max(place) >= MAX_SHEET_SIDE:
            raise ValueError(f"a tile of “{layer.name}” lies past the limit of {MAX_SHEET_SIDE} tiles a side")
        row, column = divmod(tile.index, max(1, layer.columns))
        x, y = tile.px or (column * layer.grid_size, row * layer.grid_size)
        tiles.append(FreeTile(x, y + rise, pack_tile(slot, place, MIRRORS[tile.flips & 3]), tile.alpha))
    return tiles


def ruled_tiles(job: RuleJob, painted: PaintedCells) -> list[FreeTile]:
    """All that the rules draw, also off the map, in the order of drawing."""
    if not job.rules:
        return []
    width, height = job.blocks
    rows = max(1, _BLOCKS_AT_ONCE // width)
    bands = [
        tiles_from(job, painted, Rect(0, y, width, min(rows, height - y))) for y in range(0, height, rows)
    ]
    variant, _, _, cells, lefts, tops = map(np.concatenate, zip(*bands, strict=True))
    rule = tables_of(job)[1].rule[variant]
    order = np.argsort(-rule, kind="stable")
    parts = lefts, tops, cells, np.array([each.opacity for each in job.rules])[rule]
    return list(map(FreeTile, *(part[order].tolist() for part in parts)))


def tiles_that_differ(one: list[FreeTile], other: list[FreeTile], side: int, opaque: set[OrderedPair]) -> int:
    """0 if the two lists give one picture, and else in how many places they part."""
    if one == other:
        return 0
    own, theirs = (_as_seen(tiles, side, opaque) for tiles in (one, other))
    return len({tile[:2] for _, tile in own ^ theirs})


def _as_seen(tiles: list[FreeTile], side: int, opaque: set[OrderedPair]) -> set[tuple[int, FreeTile]]:
    """Those that no opaque tile hides, each with its depth among those that it overlaps."""
    covered, seen = set(), []
    for tile in reversed(tiles):
        if tile[:2] not in covered:
            seen.append(tile)
        if tile.opacity == 1 and unpack_tile(tile.cell)[1] in opaque:
            covered.add(tile[:2])
    seen.reverse()
    return set(zip(depths_of(seen, OrderedPair(side, side)), seen, strict=True))
