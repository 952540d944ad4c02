"""Keeps what each rule layer last drew, and draws again only the chunks that an edit can have changed."""

import threading
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from importlib import import_module
from itertools import accumulate
from typing import NamedTuple

from engine.model.autotiling.jobs import PaintedCells, RuleJob
from engine.model.grid import CELL_BYTES, CHUNK, EMPTY_CHUNK, STRIP_BYTES, Grid, chunks_across
from engine.model.rule_sets import RuleSet
from engine.model.tile_planes import TilePlane

_CHUNKS_AT_ONCE, _MANY_TILES = 8, 128  # rules that may draw more from a cell take one chunk at a time
_FORMER_DRAWINGS, _FORMER_CELLS = 16, 1 << 20
LayerKey = tuple[str, str]  # the ids of a map and of its layer


class _Drawing(NamedTuple):
    key: LayerKey
    job: RuleJob
    painted: PaintedCells
    planes: tuple[TilePlane, ...]


# The lock is not held while drawing, so a check on another thread never holds up a brush.
_lock = threading.Lock()
_latest: dict[LayerKey, _Drawing] = {}
_former: deque[_Drawing] = deque(maxlen=_FORMER_DRAWINGS)  # by other rules, to which an undo may return


def planes_for(key: LayerKey, job: RuleJob, painted: PaintedCells) -> tuple[TilePlane, ...]:
    """What the job draws from these cells. Chunks that come out as last time keep their identity."""
    with _lock:
        kept = [each for each in (_latest.get(key), *_former) if each and each.key == key]
    last = next((each for each in kept if each.job == job), None)
    if last:
        job, due = last.job, _chunks_due(last.job, last.painted, painted)
    else:
        columns, rows = map(chunks_across, job.size)
        due = {row: set(range(columns)) for row in range(rows)}
    planes = _redrawn(job, painted, last.planes if last else (), due) if job.rules else ()
    with _lock:
        if (latest := _latest.get(key)) and latest.job is not job:
            others = [each for each in _former if each is not last]
            _former.clear()
            sizes = accumulate(each.job.size.x * each.job.size.y for each in (latest, *others))
            fitting = sum(size <= _FORMER_CELLS for size in sizes)
            _former.extend([latest, *others][: min(fitting, _FORMER_DRAWINGS)])
        _latest[key] = _Drawing(key, job, painted, planes)
    return planes


def forget_other_drawings(map_ids: Collection[str]) -> None:
    """Those of maps that are not among these."""
    with _lock:
        for key in [key for key in _latest if key[0] not in map_ids]:
            del _latest[key]


def _chunks_due(job: RuleJob, old: PaintedCells, new: PaintedCells) -> dict[int, set[int]]:
    """By row, the columns."""
    due: dict[int, set[int]] = defaultdict(set)
    margin = (job.pattern_reach + job.tile_reach + 1) * job.span - 1
    for before, after in zip(old, new, strict=True):
        if before is after:
            continue
        for columns, rows in _changed_areas(before or Grid.empty(*job.size), after or Grid.empty(*job.size)):
            across = _chunks_near(columns, margin, job.size.x, job.wraps[0])
            for row in _chunks_near(rows, margin, job.size.y, job.wraps[1]):
                due[row] |= across
    return due


def _chunks_near(cells: range, margin: int, count: int, wraps: bool) -> set[int]:
    first, stop = cells.start - margin, cells.stop + margin
    if wraps:
        return {cell % count // CHUNK for cell in range(first, stop)}
    return set(range(max(0, first) // CHUNK, chunks_across(min(count, stop))))


def _changed_areas(old: Grid, new: Grid) -> Iterator[tuple[range, range]]:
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


def _runs(columns: set[int], longest: int) -> Iterator[range]:
    waiting = sorted(columns, reverse=True)
    while waiting:
        first = last = waiting.pop()
        while waiting and waiting[-1] == last + 1 < first + longest:
            last = waiting.pop()
        yield range(first, last + 1)


def _redrawn(
    job: RuleJob, painted: PaintedCells, old: tuple[TilePlane, ...], due: dict[int, set[int]]
) -> tuple[TilePlane, ...]:
    if not due:
        return old
    names = ("cells", "shifts", "turns") if job.is_loose else ("cells",)
    draw_chunks = import_module(RuleSet.evaluator).draw_chunks
    drawn = {
        (column, row): stack
        for row, columns in due.items()
        for run in _runs(columns, 1 if job.most_tiles > _MANY_TILES else _CHUNKS_AT_ONCE)
        for column, stack in draw_chunks(job, painted, run, row).items()
    }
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
