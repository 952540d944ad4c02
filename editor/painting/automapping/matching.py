"""Where the rules of one rule map fit."""

from collections.abc import Iterable, Iterator

from editor.painting.automapping.places import lattice, mask_of
from editor.painting.automapping.rules import AutomappingRule, RuleMap, RuleScan
from editor.painting.automapping.workspace import Border, RuleWorkspace
from engine.model.meaning.doors import first_cell
from engine.scene.draw import Rect

_UNSIGNED = 1 << 32
_MOST_KEPT_BITS = 1 << 28


class RuleMatcher:
    def __init__(self, space: RuleWorkspace, rule_map: RuleMap, zone: int) -> None:
        """A rule is tried wherever the box around its input overlaps the zone."""
        self._space, self._box, self._zone = space, space.box, zone
        self._rule_map, self._options = rule_map, rule_map.options
        self._may_leave_the_map = self._options.matches_outside or space.box.is_infinite
        self._starts: list[int | None] = [None] * len(rule_map.scans)
        self._passing: list[int | None] = [None] * len(rule_map.tests)  # the starts at which each test passes
        self._keeps_tests = len(rule_map.tests) * space.box.size < _MOST_KEPT_BITS
        self.border: Border = "empty"
        if not space.box.is_infinite and (self._options.wraps or self._options.overflows):
            self.border = "wrap" if self._options.wraps else "overflow"

    def matches(self) -> Iterable[tuple[AutomappingRule, int]]:
        """Each rule that fits anywhere, with those places. Write each before taking the next."""
        return self._rule_by_rule() if self._rule_map.feeds_itself else self._all_rules_at_once()

    def _all_rules_at_once(self) -> list[tuple[AutomappingRule, int]]:
        rule_map, passing, found = self._rule_map, self._passing, dict[int, int]()
        waiting = list(zip(rule_map.trees, map(self._tried_at, rule_map.scans), strict=True))
        while waiting:
            (further, rules), places = waiting.pop()
            for number in rules if places else ():
                found[number] = found.get(number, 0) | places
            for test, branch in further.items():
                if left := places & (self._test(test) if (known := passing[test]) is None else known):
                    waiting.append((branch, left))
        return [(rule_map.rules[number], found[number]) for number in sorted(found)]

    def _rule_by_rule(self) -> Iterator[tuple[AutomappingRule, int]]:
        starts, passing = self._starts, self._passing
        for rule, scan, inputs in self._rule_map.numbered:
            if (tried := starts[scan]) is None:
                tried = starts[scan] = self._tried_at(self._rule_map.scans[scan])
            found = 0
            for tests in inputs:
                left = tried
                for test in tests:
                    left &= self._test(test) if (known := passing[test]) is None else known
                    if not left:
                        break
                found |= left
            if found:
                yield rule, found
                if not self._rule_map.layers_read.isdisjoint(rule.layers_written):
                    passing[:] = [None] * len(passing)

    def sees_own_output(self, rule: AutomappingRule) -> bool:
        """Whether one match of the rule can bear on the next."""
        if not (self._options.in_order and rule.writes_what_it_reads):
            return False
        return self.border != "empty" or bool(rule.later_matches)

    def in_turn(self, rule: AutomappingRule, found: int) -> Iterator[int]:
        """The places at which it fits when their turn comes, as the caller writes each before the next."""
        box, stride, tried = self._box, self._box.stride, self._tried_at(rule.scan)
        if self.border != "empty":  # what is written near an edge is seen at other places too
            inside = Rect(0, 0, *box.map_size).widened(-2 * max(rule.scan.reach[2:]))
            found |= tried & ~box.places_of(inside)
        allowed, waiting = (bytearray(mask_of(places, box.size).data) for places in (tried, found))
        views = {name: self._space.cells(name).data for name in rule.layers_read}
        sources = range(box.size) if self.border == "empty" else box.sources(self.border).data
        inputs = [
            [(views[test.layer], test.y * stride + test.x, test.values, test.wanted) for test in tests]
            for tests in rule.inputs
        ]
        wakes, place = [y * stride + x for (x, y), may_fit in rule.later_matches.items() if may_fit], -1
        while (place := waiting.find(1, place + 1)) >= 0:
            for tests in inputs:
                for cells, offset, values, wanted in tests:
                    if (cells[sources[place + offset]] in values) is not wanted:
                        break
                else:
                    yield place
                    for offset in wakes:
                        waiting[place + offset] = allowed[place + offset]
                    break

    def _test(self, number: int) -> int:
        test = self._rule_map.tests[number]
        passing = self._space.passing(test, self.border) >> test.y * self._box.stride + test.x
        if self._keeps_tests:
            self._passing[number] = passing
        return passing

    def _tried_at(self, scan: RuleScan) -> int:
        box, corners = self._box, []
        for axis, first in enumerate(box.area[:2]):
            side, reach, step = scan.size[axis], scan.reach, scan.steps[axis]
            start, end = first - reach[axis], first + box.area[2 + axis] - reach[axis] - reach[2 + axis] + 1
            if not self._may_leave_the_map:
                start, end = max(0, start), min(end, box.map_size[axis] - side + 1)
            if step > 1:
                start += (self._phase(axis, side, scan.offsets[axis], step) - start) % step
            corners += [start - first, end - start]
        x, width, y, height = corners
        near = box.spread(self._zone, scan.size.x - 1, scan.size.y - 1)
        return lattice(box.stride, x, y, width, height, *scan.steps) & near

    def _phase(self, axis: int, side: int, offset: int, step: int) -> int:
        """Where Tiled starts its scan of a whole map. A part is scanned in step with that."""
        first = -(side - 1) - self._options.radius if self._may_leave_the_map else 0
        return first + (first + first_cell(self._space.map)[axis] + offset) % _UNSIGNED % step
