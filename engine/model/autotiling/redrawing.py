"""Keeps what each rule layer last drew, and draws again only what an edit changed and somebody asks for."""

import threading
from collections import deque
from collections.abc import Collection, Iterator
from importlib import import_module
from itertools import accumulate
from typing import NamedTuple

from engine.model.autotiling.jobs import PaintedCells, RuleJob
from engine.model.autotiling.nearby_values import with_their_squares
from engine.model.chunk_sets import (
    CellArea,
    ChunkSet,
    chunk_count,
    chunk_runs,
    chunks_of_both,
    chunks_under,
    chunks_within,
    chunks_without,
)
from engine.model.grid import CELL_BYTES, CHUNK, EMPTY_CHUNK, STRIP_BYTES, Grid, chunks_across
from engine.model.rule_sets import RuleSet
from engine.model.tile_planes import TilePlane

_CHUNKS_AT_ONCE, _MANY_TILES = 8, 128  # rules that may draw more from a cell take one chunk at a time
_FEW_CHUNKS = 16  # so many are drawn at once, wherever they lie
_FORMER_DRAWINGS, _FORMER_CELLS = 16, 1 << 20
LayerKey = tuple[str, str]  # the ids of a map and of its layer
_Stacks = dict[tuple[int, int], list[tuple[bytes, ...]]]  # by column and row, as `DrawnChunks` has them


class _Drawing(NamedTuple):
    key: LayerKey
    job: RuleJob
    painted: PaintedCells
    planes: tuple[TilePlane, ...]
    undrawn: ChunkSet  # these are empty, or as they were before an edit


# The lock is not held while drawing, so a check on another thread never holds up a brush.
_lock = threading.Lock()
_latest: dict[LayerKey, _Drawing] = {}
_former: deque[_Drawing] = deque(maxlen=_FORMER_DRAWINGS)  # by other rules, to which an undo may return


def planes_for(
    key: LayerKey, job: RuleJob, painted: PaintedCells, within: CellArea | None = None
) -> tuple[tuple[TilePlane, ...], ChunkSet]:
    """What the job draws from these cells, and the chunks outside `within` that are left for later.

    Chunks that come out as last time keep their identity.
    """
    with _lock:
        latest = _latest.get(key)
        kept = [each for each in (latest, *_former) if each and each.key == key]
    last = next((each for each in kept if each.job == job), None)
    if last:
        job, planes, undrawn = last.job, last.planes, last.undrawn
        changed = [_with_squares(job, *each) for each in _changed_areas(last.painted, painted)]
        if area := _small_area_around(job, changed):
            stacks = import_module(RuleSet.evaluator).draw_area(job, painted, area, planes)
            planes, changed = _with_stacks(job, planes, stacks), []
        due = _chunks_due(job, changed)
    else:
        planes = latest.planes if latest and _look_alike(latest.job, job) else ()
        undrawn, due = (), chunks_under((0, 0, *job.size))
    if job.rules:
        undrawn = chunks_of_both(undrawn, due)
        due = chunks_of_both(due if chunk_count(due) <= _FEW_CHUNKS else (), chunks_within(undrawn, within))
        planes, undrawn = _redrawn(job, painted, planes, due), chunks_without(undrawn, due)
    else:
        planes = ()
    _keep(_Drawing(key, job, painted, planes, undrawn), last, latest)
    return planes, undrawn


def _look_alike(old: RuleJob, new: RuleJob) -> bool:
    """Whether what one drew can stand in until the other has drawn, so that a far view does not flash."""
    return (old.size, old.slots, old.is_loose) == (new.size, new.slots, new.is_loose)


def _keep(drawing: _Drawing, begun_from: _Drawing | None, latest_then: _Drawing | None) -> None:
    """Unless another thread has meanwhile got further, or gone on to other rules."""
    with _lock:
        latest = _latest.get(drawing.key)
        if latest and latest is not latest_then:
            if latest.job != drawing.job or chunk_count(latest.undrawn) < chunk_count(drawing.undrawn):
                return
        elif latest and latest.job is not drawing.job:
            others = [each for each in _former if each is not begun_from]
            _former.clear()
            sizes = accumulate(each.job.size.x * each.job.size.y for each in (latest, *others))
            fitting = sum(size <= _FORMER_CELLS for size in sizes)
            _former.extend([latest, *others][: min(fitting, _FORMER_DRAWINGS)])
        _latest[drawing.key] = drawing


def forget_other_drawings(map_ids: Collection[str]) -> None:
    """Those of maps that are not among these."""
    with _lock:
        for key in [key for key in _latest if key[0] not in map_ids]:
            del _latest[key]


def _margin(job: RuleJob) -> int:
    """How many cells from a changed value a tile may change."""
    return (job.pattern_reach + job.tile_reach + 1) * job.span - 1


def _with_squares(job: RuleJob, columns: range, rows: range) -> tuple[range, range]:
    """Near the edge, a value may decide for its whole square whether a rule is tried."""
    if reach := max(job.nearby_reaches, default=0):
        wider = with_their_squares(columns, reach, job.span), with_their_squares(rows, reach, job.span)
        rim = (job.pattern_reach + 1) * job.span
        if any(
            each.start < rim or each.stop > count - rim for each, count in zip(wider, job.size, strict=True)
        ):
            return wider
    return columns, rows


def _small_area_around(job: RuleJob, changed: list[tuple[range, range]]) -> CellArea | None:
    """All in which tiles may change, if that is no more than a chunk's worth, as after a move of a brush."""
    if not (changed and job.rules):
        return None
    sides = []
    for cells, count, wraps in zip(zip(*changed, strict=True), job.size, job.wraps, strict=True):
        first = min(each.start for each in cells) - _margin(job)
        stop = max(each.stop for each in cells) + _margin(job)
        if wraps and (first < 0 or stop > count):
            return None
        sides.append(range(max(0, first), min(count, stop)))
    columns, rows = sides
    is_small = len(columns) * len(rows) <= CHUNK * CHUNK
    return (columns.start, rows.start, len(columns), len(rows)) if is_small else None


def _chunks_due(job: RuleJob, changed: list[tuple[range, range]]) -> ChunkSet:
    due = [0] * chunks_across(job.size.y) if changed else []
    for columns, rows in changed:
        across = sum(1 << each for each in _chunks_near(columns, _margin(job), job.size.x, job.wraps[0]))
        for row in _chunks_near(rows, _margin(job), job.size.y, job.wraps[1]):
            due[row] |= across
    return tuple(due)


def _chunks_near(cells: range, margin: int, count: int, wraps: bool) -> set[int]:
    first, stop = cells.start - margin, cells.stop + margin
    if wraps:
        return {cell % count // CHUNK for cell in range(first, stop)}
    return set(range(max(0, first) // CHUNK, chunks_across(min(count, stop))))


def _changed_areas(old: PaintedCells, new: PaintedCells) -> Iterator[tuple[range, range]]:
    for before, after in zip(old, new, strict=True):
        if before is not after:
            blank = Grid.empty(new.values.width, new.values.height)
            yield from _differences(before or blank, after or blank)


def _differences(old: Grid, new: Grid) -> Iterator[tuple[range, range]]:
    """For each chunk that differs, the columns and rows of cells that the difference spans."""
    for row, bands in enumerate(zip(old.bands, new.bands, strict=True)):
        for column, (one, other) in enumerate(zip(*bands, strict=True) if bands[0] is not bands[1] else ()):
            if one == other:
                continue
            rows, bits = [], 0
            for y, start in enumerate(range(0, len(one), STRIP_BYTES), row * CHUNK):
                before, after = one[start : start + STRIP_BYTES], other[start : start + STRIP_BYTES]
                if before != after:
                    rows.append(y)
                    bits |= int.from_bytes(before, "little") ^ int.from_bytes(after, "little")
            first, last = ((each.bit_length() - 1) // (8 * CELL_BYTES) for each in (bits & -bits, bits))
            yield range(column * CHUNK + first, column * CHUNK + last + 1), range(rows[0], rows[-1] + 1)


def _redrawn(
    job: RuleJob, painted: PaintedCells, old: tuple[TilePlane, ...], due: ChunkSet
) -> tuple[TilePlane, ...]:
    if not due:
        return old
    draw_chunks = import_module(RuleSet.evaluator).draw_chunks
    drawn = {
        (column, row): stack
        for run, row in chunk_runs(due, 1 if job.most_tiles > _MANY_TILES else _CHUNKS_AT_ONCE)
        for column, stack in draw_chunks(job, painted, run, row).items()
    }
    return _with_stacks(job, old, drawn)


def _with_stacks(job: RuleJob, old: tuple[TilePlane, ...], drawn: _Stacks) -> tuple[TilePlane, ...]:
    if not drawn:
        return old
    names = ("cells", "shifts", "turns") if job.is_loose else ("cells",)
    blank = TilePlane.model_construct(**dict.fromkeys(names, Grid.empty(*job.size)))  # type: ignore[arg-type]
    planes = []
    for level in range(max(len(old), *map(len, drawn.values()))):
        plane, changes = old[level] if level < len(old) else blank, {}
        for number, name in enumerate(names):
            chunks = {
                key: stack[level][number] if level < len(stack) else EMPTY_CHUNK
                for key, stack in drawn.items()
            }
            if (grid := getattr(plane, name).with_chunks(chunks)) is not getattr(plane, name):
                changes[name] = grid
        planes.append(plane.swap(**changes) if changes else plane)
    while planes and planes[-1].cells.is_empty():
        planes.pop()
    return old if list(map(id, planes)) == list(map(id, old)) else tuple(planes)
