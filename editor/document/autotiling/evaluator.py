"""Lays out the tiles of the rules that fit, and stacks them in planes."""

from typing import NamedTuple

import numpy as np

from editor.document.autotiling.luck import Integers, rolls
from editor.document.autotiling.matching import matches_in, wrapped
from editor.document.autotiling.tables import tables_of
from editor.document.blocks import Cells, Mask, window
from engine.model.autotiling.cell_by_cell import DrawnChunks
from engine.model.autotiling.jobs import PaintedCells, RuleJob
from engine.model.chunk_sets import CellArea, chunk_runs, chunks_under
from engine.model.grid import CHUNK, EMPTY_CHUNK
from engine.model.tile_planes import MAX_PLANES, MAX_SHIFT, TilePlane, pack_shift, pack_turn
from engine.scene.draw import Rect


class LaidTiles(NamedTuple):
    """As many `DrawnTile`s, by the place of their match and then in the order of trying."""

    variant: Integers
    column: Integers  # of the block where the rule fitted
    row: Integers
    cell: Integers
    left: Integers
    top: Integers


def tiles_from(job: RuleJob, painted: PaintedCells, blocks: Rect) -> LaidTiles:
    """What the rules that fit in these blocks draw. The job must have a rule."""
    _, variants, outputs = tables_of(job)
    column, row, variant, output = matches_in(job, painted, blocks)
    dx, dy, mirror = (
        variants.least_x.take(variant),
        variants.least_y.take(variant),
        variants.mirror.take(variant),
    )
    if variants.has_jitter:
        x, y = wrapped(job, column, row)
        dx += rolls(variants.mirror_seed.take(variant), x, y, variants.spread_x.take(variant))
        dy += rolls(variants.seed.take(variant) + 1, x, y, variants.spread_y.take(variant))
    count = outputs.count.take(output)
    match = np.repeat(np.arange(len(count)), count)
    tile = (outputs.first.take(output) - (np.cumsum(count) - count)).take(match) + np.arange(len(match))
    column, row, mirror = column.take(match), row.take(match), mirror.take(match)
    width, height = job.cell_size
    left = column * (job.span * width) + (1 - (mirror & 1) * 2) * (outputs.left.take(tile) + dx.take(match))
    top = row * (job.span * height) + (1 - (mirror & 2)) * (outputs.top.take(tile) + dy.take(match))
    cell = outputs.cell.take(tile * 4 + mirror)
    return LaidTiles(variant.take(match), column, row, cell, left, top + (job.span - 1) * height)


def tiles_kept_in(job: RuleJob, painted: PaintedCells, area: Rect) -> tuple[LaidTiles, Integers, Integers]:
    """The tiles that the cells of an area of the map keep, with the column and row of each one's."""
    span, sides = job.span, []
    for first, stop, count, wraps in zip(
        area[:2], (area.right, area.bottom), job.blocks, job.wraps, strict=True
    ):
        first, stop = first // span - job.tile_reach, (stop - 1) // span + job.tile_reach + 1
        sides.append(range(first, stop) if wraps else range(max(0, first), min(count, stop)))
    tiles = tiles_from(job, painted, Rect(sides[0].start, sides[1].start, len(sides[0]), len(sides[1])))
    x, is_seen_across = _homes(job, tiles.left, 0)
    y, is_seen_down = _homes(job, tiles.top, 1)
    inside = (x >= area.x) & (x < area.right) & (y >= area.y) & (y < area.bottom)
    kept = np.flatnonzero(inside & is_seen_across & is_seen_down)
    return LaidTiles(*(each.take(kept) for each in tiles)), x.take(kept), y.take(kept)


def _homes(job: RuleJob, pixels: Integers, axis: int) -> tuple[Integers, Mask]:
    side, visible = job.cell_size[axis], job.visible_places[axis]
    nearest = (pixels + side // 2) // side
    home = np.minimum(np.maximum(nearest, 0), job.size[axis] - 1)
    is_kept = home == nearest
    if not (job.wraps[axis] or is_kept.all()):
        is_kept |= (
            (pixels >= visible.start) & (pixels < visible.stop) & (abs(pixels - home * side) <= MAX_SHIFT)
        )
    return home, is_kept


def _planes_of(job: RuleJob, painted: PaintedCells, area: Rect, width: int, height: int) -> Cells:
    """By plane, kind of grid, row and column. The area lies at the top left of so many cells."""
    tiles, x, y = tiles_kept_in(job, painted, area)
    variants = tables_of(job)[1]
    rank = len(job.rules) - variants.rule.take(tiles.variant)
    numbers = [tiles.cell]
    if job.is_loose:
        dx, dy = tiles.left - x * job.cell_size.x, tiles.top - y * job.cell_size.y
        mirror = variants.mirror.take(tiles.variant)
        turn = pack_turn(rank, tiles.column * job.span - x, tiles.row * job.span - y, mirror)
        numbers += pack_shift(dx, dy, variants.fade.take(tiles.variant)), turn * (not job.by_rows)
    place = (y - area.y) * width + x - area.x
    order = np.argsort(place * (len(job.rules) + 1) + rank, kind="stable")
    place = place.take(order)
    counts = np.bincount(place, minlength=width * height)
    level = np.arange(len(place)) - (np.cumsum(counts) - np.minimum(counts, MAX_PLANES)).take(place)
    if (depth := int(counts.max())) > MAX_PLANES:
        order, place, level, depth = order[level >= 0], place[level >= 0], level[level >= 0], MAX_PLANES
    planes = np.zeros((depth, len(numbers), width * height), "<u4")
    for kind, each in enumerate(numbers):
        planes[level, kind, place] = each.take(order)
    return planes.reshape(depth, len(numbers), height, width)


def draw_chunks(job: RuleJob, painted: PaintedCells, columns: range, row: int) -> DrawnChunks:
    """As its namesake in `engine.model.autotiling.cell_by_cell`."""
    left, top = columns.start * CHUNK, row * CHUNK
    area = Rect(left, top, min(len(columns) * CHUNK, job.size.x - left), min(CHUNK, job.size.y - top))
    planes = _planes_of(job, painted, area, len(columns) * CHUNK, CHUNK)
    chunks = planes.reshape(*planes.shape[:3], len(columns), CHUNK)
    depths = np.count_nonzero(chunks[:, 0].any((1, 3)), axis=0).tolist()
    return {
        column: [tuple(grid.tobytes() for grid in plane) for plane in chunks[:depth, :, :, number]]
        for number, (column, depth) in enumerate(zip(columns, depths, strict=True))
    }


def draw_area(
    job: RuleJob, painted: PaintedCells, cells: CellArea, old: tuple[TilePlane, ...]
) -> dict[tuple[int, int], list[tuple[bytes, ...]]]:
    """As its namesake in `engine.model.autotiling.cell_by_cell`. It tries the rules in the area alone."""
    area = Rect(*cells)
    planes = _planes_of(job, painted, area, area.width, area.height)
    depth, kinds = max(len(old), len(planes)), planes.shape[1]
    grids, stacks = [grid for plane in old for grid in plane.grids], {}
    for (column,), row in chunk_runs(chunks_under(area), 1) if depth else ():
        chunk = Rect(column * CHUNK, row * CHUNK, CHUNK, CHUNK)
        part = chunk.clipped(area) or chunk
        before = [grid.bands[row][column] for grid in grids] + [EMPTY_CHUNK] * (depth * kinds - len(grids))
        block = np.frombuffer(bytearray().join(before), "<u4").reshape(depth, kinds, CHUNK, CHUNK)
        inside = block[:, :, *window(part, chunk)]
        new = np.zeros_like(inside)
        new[: len(planes)] = planes[:, :, *window(part, area)]
        if len(differing := np.flatnonzero((new != inside).any((2, 3)))):
            inside[:] = new
            for number in differing.tolist():
                before[number] = block[divmod(number, kinds)].tobytes()
            stacks[column, row] = [tuple(before[at : at + kinds]) for at in range(0, len(before), kinds)]
    return stacks
