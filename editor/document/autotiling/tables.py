"""A job's rules as arrays, so that the number of NumPy calls does not grow with the number of rules.

A variant is a rule in one of the ways that it may be mirrored. They are numbered in the order of trying.
"""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from editor.document.autotiling.luck import Floats, Integers
from editor.document.blocks import Cells, Indices, Mask
from engine.model.autotiling.cell_by_cell import holds
from engine.model.autotiling.jobs import RuleJob, mirror_luck, mirrors_of
from engine.model.cells import MAX_SHEET_SIDE, MAX_SLOTS, ROW_SHIFT, SLOT_SHIFT
from engine.model.rule_sets import MAX_VALUE, VALUES_ACROSS, Noise, PatternCell, Rule
from engine.model.tile_planes import fade_of


def _integers(numbers: Iterable[int]) -> Integers:
    return np.fromiter(numbers, np.int64)


class PatternTables:
    """Values that no rule tells apart are of one sort. Past the edge, `sorts` is added to the nearest's."""

    def __init__(self, job: RuleJob, variants: list[tuple[Rule, int]]) -> None:
        self._slot = job.value_slot
        named = {cell.value for rule in job.rules for cell in rule.pattern} | job.value_groups.keys()
        examples = [0, MAX_VALUE + 1, *sorted(named - {0})]
        self.sorts = len(examples)
        self._sort_of = np.ones(MAX_VALUE + 2, np.intp)
        self._sort_of[examples] = range(len(examples))

        @cache
        def refused(cell: PatternCell, outside: str, outside_value: int) -> list[int]:
            inside = [n for n, value in enumerate(examples) if not holds(cell, value, job.value_groups)]
            if outside == "continues":
                return inside + [self.sorts + sort for sort in inside]
            fits = outside == "value" and holds(cell, outside_value, job.value_groups)
            return inside if fits else [*inside, *range(self.sorts, 2 * self.sorts)]

        # As whole numbers with a bit for each variant, by place and sort.
        refusing: dict[tuple[int, int], list[int]] = {(0, 0): [0] * 2 * self.sorts}
        for number, (rule, mirror) in enumerate(variants):
            for cell in rule.pattern:
                place = -cell.at.x if mirror & 1 else cell.at.x, -cell.at.y if mirror & 2 else cell.at.y
                by_sort = refusing.setdefault(place, [0] * 2 * self.sorts)
                for sort in refused(cell, rule.outside, rule.outside_value):
                    by_sort[sort] |= 1 << number
        everyone, length = (1 << len(variants)) - 1, -(-len(variants) // 64) * 8
        self.accepting: dict[tuple[int, int], NDArray[np.uint64]] = {}
        for place, by_sort in refusing.items():
            content = b"".join([(everyone ^ bits).to_bytes(length, "little") for bits in by_sort])
            self.accepting[place] = np.frombuffer(content, "<u8").reshape(len(by_sort), -1)
        self.fits_nothing_painted = np.bitwise_and.reduce([each[0] for each in self.accepting.values()]).any()

    def sorts_of(self, cells: Cells) -> Indices:
        column, row = cells & MAX_SHEET_SIDE - 1, cells >> ROW_SHIFT & MAX_SHEET_SIDE - 1
        is_value = (cells >> SLOT_SHIFT & MAX_SLOTS == (self._slot or MAX_SLOTS + 1)) & (
            column < VALUES_ACROSS
        )
        sorts: Indices = self._sort_of.take((row * VALUES_ACROSS + column + 1) * is_value)
        return sorts


class VariantTables:
    """Each array has an entry for each variant."""

    def __init__(self, job: RuleJob, variants: list[tuple[Rule, int]]) -> None:
        def each(number: Callable[[Rule], int]) -> Integers:
            return _integers(number(rule) for rule, _ in variants)

        def noises(number: Callable[[Noise], float]) -> Floats:
            return np.array([number(rule.noise) if rule.noise else 0 for rule, _ in variants], np.float64)

        self.mirror = _integers(mirror for _, mirror in variants)
        self.rule = np.cumsum(self.mirror == 0) - 1  # its place among the job's
        self.last_of_rule = np.searchsorted(self.rule, self.rule, "right") - 1
        self.seed = each(lambda rule: job.seed + rule.own_seed)
        self.mirror_seed = self.seed + _integers(mirror_luck(*variant) for variant in variants)
        self.draws_once: Mask = each(lambda rule: rule.first_mirror_only) != 0
        self.stops: Mask = each(lambda rule: rule.stops) != 0
        self.chance = np.array([rule.chance for rule, _ in variants], np.float64)
        self.every_x, self.every_y = each(lambda rule: rule.every.x), each(lambda rule: rule.every.y)
        self.checker_x = each(lambda rule: rule.checker == "across")
        self.checker_y = each(lambda rule: rule.checker == "down")
        self.phase_x = each(lambda rule: rule.phase.x) * (1 - self.checker_x)
        self.phase_y = each(lambda rule: rule.phase.y) * (1 - self.checker_y)
        self.is_spaced: Mask = self.every_x * self.every_y > 1
        self.is_by_chance: Mask = self.chance < 100
        self.octaves = noises(lambda noise: noise.octaves).astype(np.int64)
        self.has_noise: Mask = self.octaves > 0
        self.noise_seed = noises(lambda noise: noise.seed_on(job.seed)).astype(np.int64)
        self.noise_scale, self.threshold = noises(lambda n: n.scale), noises(lambda n: n.threshold)
        self.surely_stops: Mask = self.stops & ~(self.is_spaced | self.is_by_chance | self.has_noise)
        self.least_x = each(lambda rule: rule.offset.x + min(rule.jitter_from.x, rule.jitter_to.x))
        self.least_y = each(lambda rule: rule.offset.y + min(rule.jitter_from.y, rule.jitter_to.y))
        self.spread_x = each(lambda rule: abs(rule.jitter_to.x - rule.jitter_from.x) + 1)
        self.spread_y = each(lambda rule: abs(rule.jitter_to.y - rule.jitter_from.y) + 1)
        self.has_jitter = bool((self.spread_x * self.spread_y > 1).any())
        self.fade = each(lambda rule: fade_of(rule.opacity))
        weights = _integers(sum(output.weight for output in rule.outputs) for rule in job.rules)
        self.weight, self.weight_before = weights[self.rule], (np.cumsum(weights) - weights)[self.rule]


class OutputTables:
    """The outputs of all rules in a row, and all their tiles."""

    def __init__(self, job: RuleJob) -> None:
        outputs = [(rule, output) for rule in job.rules for output in rule.outputs]
        self.weight_ends = np.cumsum([output.weight for _, output in outputs])
        self.covers: Mask = np.array([o.opaque and r.opacity == 1 and not r.has_offset for r, o in outputs])
        drawn = [[tile for tile in output.tiles if tile.tile.tileset in job.slots] for _, output in outputs]
        self.count = _integers(map(len, drawn))
        self.first = np.cumsum(self.count) - self.count
        tiles = [tile for each in drawn for tile in each]
        # By four times a tile's number, plus the way it is mirrored.
        self.cell = _integers(job.cell_of(tile, mirror) for tile in tiles for mirror in range(4))
        self.left = _integers(tile.at.x * job.span * job.cell_size.x + tile.shift.x for tile in tiles)
        self.top = _integers(tile.at.y * job.span * job.cell_size.y + tile.shift.y for tile in tiles)


def tables_of(job: RuleJob) -> tuple[PatternTables, VariantTables, OutputTables]:
    """They are kept with the job, which must have a rule."""
    if __name__ not in job.worked_out:
        variants = [(rule, mirror) for rule in job.rules for mirror in mirrors_of(rule)]
        job.worked_out[__name__] = (
            PatternTables(job, variants),
            VariantTables(job, variants),
            OutputTables(job),
        )
    tables: tuple[PatternTables, VariantTables, OutputTables] = job.worked_out[__name__]
    return tables
