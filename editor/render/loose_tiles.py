"""Paints the tiles that rules have drawn off the grid, faded, or overlapping those of other cells."""

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtGui import QPainter

from editor.document.blocks import Mask
from editor.render.atlas import Atlas
from editor.render.raster import Raster
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.tile_planes import drawing_turn, unpack_shift
from engine.scene.loose_tiles import loose_margin

_NEVER = np.iinfo(np.int64).max


def paint_loose_tiles(
    painter: QPainter, atlas: Atlas, game_map: Map, layer: Layer, raster: Raster, milliseconds: int
) -> None:
    """In their exact order. Those that fill their cells and lie under all loose ones go a plane at a time."""
    margin, side = loose_margin(layer, game_map.cell_size), raster.side
    patch = raster.patch(layer.offset, [cells + margin for cells in atlas.beyond])
    if patch is None:
        return
    blank = Grid.empty(*game_map.size)
    grids = [grid or blank for plane in layer.drawn for grid in (plane.cells, plane.shifts, plane.turns)]
    read = patch.read(grids)
    numbers, shifts = atlas.showing(atlas.numbers(read[::3]), milliseconds), read[1::3].astype(np.int64)
    turns = drawing_turn(
        read[2::3].astype(np.int64), np.asarray(patch.columns), np.asarray(patch.rows)[:, None]
    )
    large = atlas.overhanging(numbers)
    loose = (numbers != 0) & (shifts != 0 if large is None else (shifts != 0) | large)
    singly = (numbers != 0) & (turns >= _first_loose_turn(turns, loose, margin + max(atlas.beyond)))
    painter.setOpacity(layer.opacity)
    for plane in numbers * ~singly:
        if plane.any():
            painter.drawImage(patch.x, patch.y, atlas.gather(plane, side))
    levels, rows, columns = np.nonzero(singly)
    order = np.lexsort((levels, columns, rows, turns[singly]))
    dx, dy, opacities = unpack_shift(shifts[singly][order])
    lefts = patch.x + columns[order] * side.x + np.rint(dx * side.x / game_map.cell_size.x).astype(np.int64)
    tops = patch.y + rows[order] * side.y + np.rint(dy * side.y / game_map.cell_size.y).astype(np.int64)
    # The patch has a wide rim for large tiles, and most of the small ones in it are out of sight.
    seen = (lefts > -side.x) & (lefts < raster.across.length) & (tops > -side.y) & (tops < raster.down.length)
    if large is not None:
        seen |= large[singly][order]
    in_use = 1.0
    for number, x, y, opacity in zip(
        *(each[seen].tolist() for each in (numbers[singly][order], lefts, tops, opacities)), strict=True
    ):
        if opacity != in_use:
            painter.setOpacity(layer.opacity * (in_use := opacity))
        image, left, top = atlas.sized(number, side)
        painter.drawImage(x + left, y + top, image)


def _first_loose_turn(turns: NDArray[np.int64], loose: Mask, reach: int) -> NDArray[np.int64]:
    """For each cell, the earliest turn of a loose tile that is near enough to reach into it."""
    first: NDArray[np.int64] = np.where(loose, turns, _NEVER).min(0)
    for view in (first, first.T):
        for _ in range(reach):
            np.minimum(view[1:], view[:-1].copy(), out=view[1:])
            np.minimum(view[:-1], view[1:].copy(), out=view[:-1])
    return first
