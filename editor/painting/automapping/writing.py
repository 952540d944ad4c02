"""Writes the tiles of a rule's matches, as far as chance, locks and overlaps let it."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from editor.painting.automapping.chance import roll, salt_of
from editor.painting.automapping.matching import RuleMatcher
from editor.painting.automapping.places import FEW, array_of, bits_at, places_in
from editor.painting.automapping.rules import UNCHANGED, AutomappingRule
from editor.painting.automapping.workspace import NOWHERE, RuleWorkspace
from engine.model.meaning.doors import first_cell

Applied = tuple[int, Sequence[int]]  # the places, and in their order the output that each has picked
_CELLS_AT_ONCE = 1 << 18


class MatchWriter:
    def __init__(self, space: RuleWorkspace, matcher: RuleMatcher, seed: int) -> None:
        self._space, self._matcher, self._seed = space, matcher, seed
        self._stride, self._targets = space.box.stride, space.box.targets(matcher.border)
        self._views: dict[tuple[tuple[str, ...], bool], dict[str, memoryview]] = {}

    def apply(self, rule: AutomappingRule, found: int) -> Applied:
        """`found` has the places at which the rule fits."""
        views = self._open_layers(rule)
        picks: Sequence[int]
        if self._matcher.sees_own_output(rule):
            places, picks = self._one_by_one(rule, views, self._matcher.in_turn(rule, found))
            applied = bits_at(places)
        elif (count := found.bit_count()) <= FEW or rule.keeps_apart:
            places, picks = self._one_by_one(rule, views, places_in(found))
            applied = found if len(places) == count else bits_at(places)
        else:
            applied, picks = self._all_at_once(rule, views, found)
        for name in views if applied else ():
            self._space.note_written(name)
        return applied, picks

    def _open_layers(self, rule: AutomappingRule) -> dict[str, memoryview]:
        """The cells of those that it may write to."""
        key = names, ignores_lock = rule.layers_written, rule.options.ignores_lock
        if key not in self._views:
            space = self._space
            self._views[key] = {
                n: space.cells(n).data for n in names if ignores_lock or not space.is_locked(n)
            }
        return self._views[key]

    @cached_property
    def _corner(self) -> tuple[int, int]:
        """Of the box, as Tiled counts the cells of an infinite map."""
        (x, y), area = first_cell(self._space.map), self._space.box.area
        return x + area.x, y + area.y

    def _salts(self, rule: AutomappingRule) -> tuple[int, int]:
        """For whether it applies, and for which output it picks."""
        return salt_of(self._seed, *rule.corner, 0), salt_of(self._seed, *rule.corner, 1)

    def _roll(self, places: Any, salt: int) -> Any:
        return roll(places % self._stride, places // self._stride, *self._corner, salt)

    def _one_by_one(
        self, rule: AutomappingRule, views: dict[str, memoryview], found: Iterable[int]
    ) -> tuple[list[int], list[int]]:
        stride, targets, chance = self._stride, self._targets.data, rule.options.probability
        luck, choice = self._salts(rule) if rule.goes_by_chance else (0, 0)
        footprints = self._footprints(rule) if rule.keeps_apart else None
        places, picks, taken, pick = [], [], set[int](), 0
        for place in found:
            if chance < 1 and self._roll(place, luck) >= chance:
                continue
            if rule.thresholds:
                pick = bisect(rule.thresholds, self._roll(place, choice))
            if footprints:
                if not taken.isdisjoint(covered := [place + offset for offset in footprints[pick]]):
                    continue
                taken.update(covered)
            for (name, x, y), cell in rule.outputs[pick].tiles.items():
                if name in views:
                    views[name][targets[place + y * stride + x]] = cell
            places.append(place)
            picks.append(pick)
        return places, picks

    def _footprints(self, rule: AutomappingRule) -> list[list[int]]:
        """For each output, distances to cells that are numbered through all layers."""
        stride, size, layers = self._stride, self._space.box.size, dict[str | None, int]()
        return [
            [layers.setdefault(name, len(layers)) * size + y * stride + x for name, x, y in output.covered]
            for output in rule.outputs
        ]

    def _all_at_once(self, rule: AutomappingRule, layers: Iterable[str], found: int) -> Applied:
        """Where matches write to one cell the last counts, as it does in NumPy's assignment."""
        places, (luck, choice) = array_of(found), self._salts(rule)
        if rule.options.probability < 1:
            places = places[self._roll(places.astype(np.uint64), luck) < rule.options.probability]
            found = bits_at(places)
        picks = np.zeros(len(places), np.intp)
        if rule.thresholds:
            picks = np.searchsorted(rule.thresholds, self._roll(places.astype(np.uint64), choice), "right")
        for name in layers:
            table, cells = rule.tables[name], self._space.cells(name)
            offsets = table.rows * self._stride + table.columns
            batch = max(1, _CELLS_AT_ONCE // len(offsets))
            for start in range(0, len(places), batch):
                part = slice(start, start + batch)
                where = self._targets.take(places[part, None] + offsets).ravel()
                values = table.values.take(picks[part], 0).ravel()
                if table.has_gaps:
                    where[values == UNCHANGED] = NOWHERE
                cells[where] = values
        return found, picks.data
