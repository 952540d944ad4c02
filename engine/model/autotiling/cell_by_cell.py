"""Tries the rules one cell at a time. It says which rule drew what, and draws where there is no NumPy."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.model.autotiling.jobs import PaintedCells, RuleJob, mirror_luck, mirrors_of
from engine.model.autotiling.luck import is_in_patch, roll
from engine.model.autotiling.nearby_values import SQUARE, is_painted_nearby
from engine.model.cells import unpack_tile
from engine.model.chunk_sets import CellArea, chunk_runs, chunks_under
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK
from engine.model.rule_sets import PatternCell, Rule, RuleOutput, value_number
from engine.model.tile_planes import MAX_PLANES, MAX_SHIFT, TilePlane, fade_of, pack_shift, pack_turn

# By a chunk's column, its planes from the bottom: the cells, and of a loose job their shifts and turns.
DrawnChunks = dict[int, list[tuple[bytes, ...]]]
_CELLS = struct.Struct(f"<{CHUNK * CHUNK}I")


class DrawnTile(NamedTuple):
    rule: Rule
    rank: int  # 1 for the lowest rule
    match: OrderedPair  # the cell where the rule fitted, which past the edge of a wrapping map counts on
    mirror: int
    cell: int
    corner: OrderedPair  # of the cell that it stands in, in pixels, were that moved along with it


def holds(cell: PatternCell, value: int, groups: dict[int, tuple[str, ...]]) -> bool:
    """Whether a value, or 0 for none, is what that part of a pattern asks for."""
    if cell.value:
        return (value == cell.value) != cell.negated
    return (cell.group in groups.get(value, ()) if cell.group else value != 0) != cell.negated


class CellReader:
    """Its columns and rows count blocks of the job's span."""

    def __init__(self, job: RuleJob, painted: PaintedCells) -> None:
        self._job, self._painted = job, painted
        self._values: dict[tuple[int, int], int] = {}
        self._squares: dict[tuple[int, int], set[int]] = {}

    def tiles_from(self, column: int, row: int) -> Iterator[DrawnTile]:
        """What the rules that fit there draw. The topmost rule comes first, with its tiles bottom first."""
        job = self._job
        x, y = self._wrapped(column, row)
        if not self._is_inside(x, y) or self._is_blocked(x, y):
            return
        for rank, rule in zip(range(len(job.rules), 0, -1), job.rules, strict=True):
            fitting = [mirror for mirror in mirrors_of(rule) if self._fits(rule, mirror, x, y)]
            if not fitting or not self._is_due(rule, x, y) or not self.is_tried(rule, x, y):
                continue
            is_covered = rule.stops
            for mirror in fitting[:1] if rule.stops or rule.first_mirror_only else fitting:
                output = _chosen(rule, job.seed + rule.own_seed + mirror_luck(rule, mirror), x, y)
                is_covered |= output.opaque and rule.opacity == 1 and not rule.has_offset
                yield from self._laid(rule, rank, mirror, output, OrderedPair(column, row))
            if is_covered:
                return

    def is_tried(self, rule: Rule, x: int, y: int) -> bool:
        """False where it needs a value that is not painted nearby."""
        return is_painted_nearby(rule, self._job.value_groups, x, y, self._values_in_square)

    def _values_in_square(self, column: int, row: int) -> set[int]:
        if (column, row) not in self._squares:
            across = range(column * SQUARE, min((column + 1) * SQUARE, self._job.blocks.x))
            down = range(row * SQUARE, min((row + 1) * SQUARE, self._job.blocks.y))
            self._squares[column, row] = {self._value(x, y) for x in across for y in down}
        return self._squares[column, row]

    def _laid(
        self, rule: Rule, rank: int, mirror: int, output: RuleOutput, block: OrderedPair
    ) -> Iterator[DrawnTile]:
        job, (x, y) = self._job, self._wrapped(*block)
        seed, (width, height) = job.seed + rule.own_seed, job.cell_size
        dx = rule.offset.x + _jitter(
            seed + mirror_luck(rule, mirror), x, y, rule.jitter_from.x, rule.jitter_to.x
        )
        dy = rule.offset.y + _jitter(seed + 1, x, y, rule.jitter_from.y, rule.jitter_to.y)
        across, down = -1 if mirror & 1 else 1, -1 if mirror & 2 else 1
        match = OrderedPair(block.x * job.span, block.y * job.span)
        for tile in output.tiles:
            left = match.x * width + across * (tile.at.x * job.span * width + tile.shift.x + dx)
            top = match.y * height + down * (tile.at.y * job.span * height + tile.shift.y + dy)
            if cell := job.cell_of(tile, mirror):
                yield DrawnTile(
                    rule, rank, match, mirror, cell, OrderedPair(left, top + (job.span - 1) * height)
                )

    def _is_due(self, rule: Rule, x: int, y: int) -> bool:
        column = x + y // rule.every.y % 2 if rule.checker == "across" else x - rule.phase.x
        row = y + x // rule.every.x % 2 if rule.checker == "down" else y - rule.phase.y
        if column % rule.every.x or row % rule.every.y:
            return False
        if roll(self._job.seed + rule.own_seed, x, y, 100) >= rule.chance:
            return False
        return rule.noise is None or is_in_patch(rule.noise, self._job.seed, x, y)

    def _fits(self, rule: Rule, mirror: int, x: int, y: int) -> bool:
        across, down = -1 if mirror & 1 else 1, -1 if mirror & 2 else 1
        for cell in rule.pattern:
            column, row = self._wrapped(x + across * cell.at.x, y + down * cell.at.y)
            if rule.outside == "continues" or self._is_inside(column, row):
                value = self._value(column, row)
            elif rule.outside == "value":
                value = rule.outside_value
            else:
                return False
            if not holds(cell, value, self._job.value_groups):
                return False
        return True

    def _value(self, x: int, y: int) -> int:
        if (x, y) not in self._values:
            slot, place, _ = unpack_tile(self._painted.values.get(*self._middle(x, y)))
            self._values[x, y] = value_number(place) if slot and slot == self._job.value_slot else 0
        return self._values[x, y]

    def _is_blocked(self, x: int, y: int) -> bool:
        return bool(self._painted.blocking and self._painted.blocking.get(*self._middle(x, y)))

    def _middle(self, x: int, y: int) -> tuple[int, int]:
        """The cell that stands for a block, or for the nearest one."""
        span, width, height = self._job.span, self._painted.values.width, self._painted.values.height
        return min(max(0, x) * span + span // 2, width - 1), min(max(0, y) * span + span // 2, height - 1)

    def _wrapped(self, x: int, y: int) -> tuple[int, int]:
        (width, height), (across, down) = self._job.blocks, self._job.wraps
        return x % width if across else x, y % height if down else y

    def _is_inside(self, x: int, y: int) -> bool:
        return 0 <= x < self._job.blocks.x and 0 <= y < self._job.blocks.y


def _chosen(rule: Rule, seed: int, x: int, y: int) -> RuleOutput:
    left = roll(seed, x, y, sum(output.weight for output in rule.outputs))
    for output in rule.outputs:
        left -= output.weight
        if left < 0:
            break
    return output


def _jitter(seed: int, x: int, y: int, one: int, other: int) -> int:
    return min(one, other) + roll(seed, x, y, abs(other - one) + 1)


def home_of(job: RuleJob, tile: DrawnTile) -> OrderedPair | None:
    """The cell that keeps it. None if it lies out of sight, or its copy round a wrapping map is kept."""
    home = []
    for at, side, count, wraps, visible in zip(
        tile.corner, job.cell_size, job.size, job.wraps, job.visible_places, strict=True
    ):
        nearest = (at + side // 2) // side
        kept = min(max(0, nearest), count - 1)
        if kept != nearest and (wraps or at not in visible or abs(at - kept * side) > MAX_SHIFT):
            return None
        home.append(kept)
    return OrderedPair(*home)


def stacks_in(
    job: RuleJob, painted: PaintedCells, columns: range, rows: range
) -> dict[OrderedPair, list[DrawnTile]]:
    """The tiles that these cells keep, bottom first."""
    reader, reach, span = CellReader(job, painted), job.tile_reach, job.span
    stacks = defaultdict(list)
    for row in range(rows.start // span - reach, (rows.stop - 1) // span + reach + 1):
        for column in range(columns.start // span - reach, (columns.stop - 1) // span + reach + 1):
            for tile in reader.tiles_from(column, row):
                if (home := home_of(job, tile)) and home.x in columns and home.y in rows:
                    stacks[home].append(tile)
    return {home: sorted(stack, key=lambda tile: tile.rank)[-MAX_PLANES:] for home, stack in stacks.items()}


def draw_chunks(job: RuleJob, painted: PaintedCells, columns: range, row: int) -> DrawnChunks:
    """Some chunks of one band."""
    cells = range(columns.start * CHUNK, min(columns.stop * CHUNK, job.size.x))
    rows = range(row * CHUNK, min((row + 1) * CHUNK, job.size.y))
    planes: dict[int, list[list[list[int]]]] = {column: [] for column in columns}
    for (x, y), stack in stacks_in(job, painted, cells, rows).items():
        own = planes[x // CHUNK]
        for level, tile in enumerate(stack):
            if level == len(own):
                own.append([[0] * CHUNK * CHUNK for _ in range(3 if job.is_loose else 1)])
            dx, dy = tile.corner.x - x * job.cell_size.x, tile.corner.y - y * job.cell_size.y
            turn = 0 if job.by_rows else pack_turn(tile.rank, tile.match.x - x, tile.match.y - y, tile.mirror)
            numbers = tile.cell, pack_shift(dx, dy, fade_of(tile.rule.opacity)), turn
            for grid, number in zip(own[level], numbers, strict=False):
                grid[y % CHUNK * CHUNK + x % CHUNK] = number
    return {
        column: [tuple(_CELLS.pack(*grid) for grid in plane) for plane in own]
        for column, own in planes.items()
    }


def draw_area(
    job: RuleJob, painted: PaintedCells, area: CellArea, old: tuple[TilePlane, ...]
) -> dict[tuple[int, int], list[tuple[bytes, ...]]]:
    """By column and row, the chunks that may differ from `old`, which is right outside this area."""
    return {
        (column, row): stack
        for run, row in chunk_runs(chunks_under(area), 1)
        for column, stack in draw_chunks(job, painted, run, row).items()
    }
