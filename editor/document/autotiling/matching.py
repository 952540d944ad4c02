"""Finds where rules fit and are due. Columns and rows count blocks of the job's span."""

from typing import NamedTuple

import numpy as np

from editor.document.autotiling.luck import Integers, in_patches, rolls
from editor.document.autotiling.tables import PatternTables, VariantTables, tables_of
from editor.document.blocks import Cells, Mask, read_block, read_samples
from engine.model.autotiling.cell_by_cell import CellReader
from engine.model.autotiling.jobs import PaintedCells, RuleJob
from engine.model.grid import Grid
from engine.scene.draw import Rect


class RuleMatches(NamedTuple):
    """Row by row, and then in the order of trying. Past the edge of a wrapping map, places count on."""

    column: Integers
    row: Integers
    variant: Integers
    output: Integers


def matches_in(job: RuleJob, painted: PaintedCells, area: Rect) -> RuleMatches:
    """Without those that an earlier rule stops. Unless the map wraps, the area lies inside it."""
    patterns, variants, outputs = tables_of(job)
    place, variant = _fitting(job, painted, patterns, area)
    if any(job.nearby_reaches):
        tried = _are_tried(job, painted, area, place, variants.rule.take(variant))
        place, variant = place[tried], variant[tried]
    places = area.width * area.height
    kept = _not_stopped(places, place, variant, variants.surely_stops.take(variant), variant)
    place, variant = place[kept], variant[kept]
    row, column = np.divmod(place, area.width)
    column, row = column + area.x, row + area.y
    x, y = wrapped(job, column, row)
    due = np.flatnonzero(_are_due(variants, variant, x, y))
    if variants.draws_once.any():
        is_first = np.diff(place[due] * len(job.rules) + variants.rule.take(variant[due]), prepend=-1) != 0
        due = due[is_first | ~variants.draws_once.take(variant[due])]
    place, variant = place[due], variant[due]
    luck = rolls(variants.mirror_seed.take(variant), x[due], y[due], variants.weight.take(variant))
    output = np.searchsorted(outputs.weight_ends, variants.weight_before.take(variant) + luck, "right")
    stops = variants.stops.take(variant)
    last = np.where(stops, variant, variants.last_of_rule.take(variant))
    kept = _not_stopped(places, place, variant, stops | outputs.covers.take(output), last)
    return RuleMatches(column[due[kept]], row[due[kept]], variant[kept], output[kept])


def wrapped(job: RuleJob, column: Integers, row: Integers) -> tuple[Integers, Integers]:
    """The places on the map that these stand for."""
    return column % job.blocks.x if job.wraps[0] else column, row % job.blocks.y if job.wraps[1] else row


def _fitting(
    job: RuleJob, painted: PaintedCells, patterns: PatternTables, area: Rect
) -> tuple[Integers, Integers]:
    """Each place, counted row by row, with each variant whose pattern fits there."""
    reach = job.pattern_reach
    cells, outside = _read(job, painted.values, area.widened(reach))
    sorts = patterns.sorts_of(cells)
    if not (patterns.fits_nothing_painted or sorts.any() or outside.any()):  # as most of a map just begun
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    sorts += outside * patterns.sorts
    fits = None
    for (dx, dy), table in patterns.accepting.items():
        seen = sorts[reach + dy : reach + dy + area.height, reach + dx : reach + dx + area.width]
        accepted = table.take(seen, 0, mode="clip")
        fits = accepted if fits is None else np.bitwise_and(fits, accepted, out=fits)
    assert fits is not None
    if painted.blocking:
        fits[_read(job, painted.blocking, area)[0] != 0] = 0
    octets = fits.view(np.uint8).ravel()
    filled = np.flatnonzero(octets != 0)
    bits = np.flatnonzero(np.unpackbits(octets[filled], bitorder="little").view(np.bool_))
    return np.divmod(filled[bits >> 3] * 8 + (bits & 7), fits.shape[2] * 64)


def _are_tried(job: RuleJob, painted: PaintedCells, area: Rect, place: Integers, rule: Integers) -> Mask:
    """A pattern that fits wholly inside the map has its values nearby, so only the rim is asked."""
    x, y = wrapped(job, place % area.width + area.x, place // area.width + area.y)
    from_edge = np.minimum(np.minimum(x, job.blocks.x - 1 - x), np.minimum(y, job.blocks.y - 1 - y))
    tried, reader = np.ones(len(place), np.bool_), CellReader(job, painted)
    for each in np.flatnonzero(from_edge < np.take(job.nearby_reaches, rule)).tolist():
        tried[each] = reader.is_tried(job.rules[rule[each]], int(x[each]), int(y[each]))
    return tried


def _read(job: RuleJob, grid: Grid, area: Rect) -> tuple[Cells, Mask]:
    """The cell that stands for each block or the nearest one, and which lie past the edge."""
    if job.span == 1 and min(area.x, area.y, grid.width - area.right, grid.height - area.bottom) >= 0:
        return read_block(grid, area), np.zeros((1, 1), np.bool_)
    columns, rows = wrapped(job, np.arange(area.x, area.right), np.arange(area.y, area.bottom))
    outside = ((rows < 0) | (rows >= job.blocks.y))[:, None] | (columns < 0) | (columns >= job.blocks.x)
    columns, rows = (
        np.minimum(np.maximum(blocks, 0) * job.span + job.span // 2, count - 1)
        for blocks, count in zip((columns, rows), (grid.width, grid.height), strict=True)
    )
    if any(job.wraps):
        (columns, across), (rows, down) = (np.unique(each, return_inverse=True) for each in (columns, rows))
        return read_samples([grid], columns, rows)[0].take(down, 0).take(across, 1), outside
    left, top = int(columns[0]), int(rows[0])
    block = read_block(grid, Rect(left, top, int(columns[-1]) - left + 1, int(rows[-1]) - top + 1))
    return block.take(rows - top, 0).take(columns - left, 1), outside


def _not_stopped(places: int, place: Integers, variant: Integers, stops: Mask, last: Integers) -> Integers:
    """The indices of the matches that come no later than the `last` of any that stops in their place."""
    limit = np.full(places, np.iinfo(np.int64).max)
    np.minimum.at(limit, place[stops], last[stops])
    return np.flatnonzero(variant <= limit.take(place))


def _are_due(tables: VariantTables, variant: Integers, x: Integers, y: Integers) -> Mask:
    """By spacing, chance and noise. Each is asked only of those that have passed the one before."""
    due = np.ones(len(variant), np.bool_)
    if len(asked := np.flatnonzero(tables.is_spaced.take(variant))):
        own, column, row = variant[asked], x[asked], y[asked]
        across, down = tables.every_x.take(own), tables.every_y.take(own)
        moved_column = column - tables.phase_x.take(own) + (row // down & tables.checker_x.take(own))
        moved_row = row - tables.phase_y.take(own) + (column // across & tables.checker_y.take(own))
        due[asked] = (moved_column % across == 0) & (moved_row % down == 0)
    if len(asked := np.flatnonzero(due & tables.is_by_chance.take(variant))):
        own = variant[asked]
        due[asked] = rolls(tables.seed.take(own), x[asked], y[asked], 100) < tables.chance.take(own)
    if len(asked := np.flatnonzero(due & tables.has_noise.take(variant))):
        own = variant[asked]
        scale, octaves = tables.noise_scale.take(own), tables.octaves.take(own)
        seeds, thresholds = tables.noise_seed.take(own), tables.threshold.take(own)
        due[asked] = in_patches(seeds, x[asked] * scale, y[asked] * scale, octaves, thresholds)
    return due
