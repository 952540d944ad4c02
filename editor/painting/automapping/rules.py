"""Rules, as they are matched. Places count from the top left corner of a rule's input."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Indices
from editor.painting.automapping.layer_names import RuleFault
from editor.painting.automapping.options import RuleMapOptions, RuleOptions
from engine.model.geometry import OrderedPair
from engine.model.layers import Layer, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.scene.draw import Rect

Offset = tuple[int, int]
UNCHANGED = -1


class CellTest(NamedTuple):
    """The cell there must be among the values if they are `wanted`, and else none of them."""

    layer: str
    x: int
    y: int
    values: frozenset[int]
    wanted: bool


@dataclass
class MatchOutput:
    """All that one match writes. Layers are named as in the map that is written to."""

    weight: float = 1.0
    tiles: dict[tuple[str, int, int], int] = field(default_factory=dict)  # 0 erases
    objects: list[tuple[str, MapObject]] = field(default_factory=list)
    covered: set[tuple[str | None, int, int]] = field(default_factory=set)  # what must not overlap
    sources: list[tuple[str, Layer | ObjectLayer]] = field(default_factory=list)


class OutputTable(NamedTuple):
    """For one layer: a column for each cell, and a row for each of the rule's outputs."""

    columns: Indices
    rows: Indices
    values: NDArray[np.int64]  # or UNCHANGED
    has_gaps: bool


class RuleScan(NamedTuple):
    """All that decides where a rule is tried."""

    size: OrderedPair  # of its input
    reach: Rect  # of its input and its output
    steps: Offset
    offsets: Offset


class AutomappingRule:
    def __init__(
        self,
        corner: OrderedPair,
        scan: RuleScan,
        inputs: tuple[tuple[CellTest, ...], ...],
        outputs: tuple[MatchOutput, ...],
        output_region: frozenset[Offset],
        options: RuleOptions,
    ) -> None:
        """It fits where all tests of any of its inputs pass, and then picks one output by their weights.

        `corner` is that of its input in the rule map.
        """
        self.corner, self.scan, self.options = corner, scan, options
        self.inputs, self.outputs, self.output_region = inputs, outputs, output_region
        self.layers_read = {test.layer for tests in inputs for test in tests}
        self.layers_written = tuple({name: None for output in outputs for name, _, _ in output.tiles})
        self.writes_what_it_reads = not self.layers_read.isdisjoint(self.layers_written)
        self.has_objects = any(output.objects for output in outputs)
        self.has_properties = any(layer.properties for output in outputs for _, layer in output.sources)
        *sums, total = accumulate(output.weight for output in outputs)
        self.thresholds = [each / total for each in sums]  # a roll picks the first output above it
        self.goes_by_chance = bool(sums) or options.probability < 1
        covered = set().union(*(output.covered for output in outputs)) if options.no_overlap else set()
        self.keeps_apart = len({layer for layer, _, _ in covered}) < len(covered)

    @cached_property
    def tables(self) -> dict[str, OutputTable]:
        tables = {}
        for name in self.layers_written:
            places = list({at: None for output in self.outputs for at in output.tiles if at[0] == name})
            values = [[output.tiles.get(at, UNCHANGED) for at in places] for output in self.outputs]
            columns, rows = np.array([at[1:] for at in places], np.intp).T
            tables[name] = OutputTable(columns, rows, np.array(values), min(map(min, values)) == UNCHANGED)
        return tables

    @cached_property
    def later_matches(self) -> dict[Offset, bool]:
        """Where, later in the scan, a match may change whether this rule fits.

        True where it may make it fit, and False where it can only keep it from that.
        """
        found: dict[Offset, bool] = {}
        known = {test[:3]: test.values for test in self.inputs[0] if test.wanted and len(self.inputs) == 1}
        all_tests = {test for tests in self.inputs for test in tests}
        for (name, x, y), cell in {pair for output in self.outputs for pair in output.tiles.items()}:
            was = known.get((name, x, y))
            for layer, left, top, values, wanted in all_tests:
                if layer != name or (y, x) <= (top, left):
                    continue
                if not (was and (was <= values if cell in values else was.isdisjoint(values))):
                    step = x - left, y - top
                    found[step] = found.get(step, False) or (cell in values) == wanted
        return found


class RuleBranch(NamedTuple):
    """Of a tree in which rules share the tests that they start with. Both go by their numbers."""

    further: dict[int, "RuleBranch"]  # by the next test
    rules: list[int]  # that have no more


class RuleMap:
    """The rules of one map. Tiles are numbered as in the map that they are applied to."""

    def __init__(
        self,
        source: Map,
        options: RuleMapOptions,
        faults: tuple[RuleFault, ...],
        rules: tuple[AutomappingRule, ...] = (),
        layers_read: frozenset[str] = frozenset(),
        output_layers: tuple[tuple[str, Layer | ObjectLayer], ...] = (),
    ) -> None:
        """Each output layer comes with its target."""
        self.source, self.options, self.faults, self.rules = source, options, faults, rules
        self.layers_read, self.output_layers = layers_read, output_layers
        self.layers_written = {name for name, layer in output_layers if isinstance(layer, Layer)}
        self.object_layers_written = {name for name, layer in output_layers if isinstance(layer, ObjectLayer)}
        self.feeds_itself = options.in_order and not layers_read.isdisjoint(self.layers_written)
        # Rules share most of their scans and tests, which are numbered so that each is worked out once.
        scans, tests = dict[RuleScan, int](), dict[CellTest, int]()
        self.numbered = [
            (
                rule,
                scans.setdefault(rule.scan, len(scans)),
                [[tests.setdefault(test, len(tests)) for test in each] for each in rule.inputs],
            )
            for rule in rules
        ]
        self.scans, self.tests = list(scans), list(tests)
        self.extent = max(
            (max(scan.reach[2:]) - 1 for scan in scans), default=0
        )  # between two cells of a rule

    @cached_property
    def trees(self) -> list[RuleBranch]:
        """One for each scan."""
        trees = [RuleBranch({}, []) for _ in self.scans]
        for number, (_, scan, inputs) in enumerate(self.numbered):
            for tests in inputs:
                branch = trees[scan]
                for test in tests:
                    branch = branch.further.get(test) or branch.further.setdefault(test, RuleBranch({}, []))
                branch.rules.append(number)
        return trees

    @cached_property
    def span(self) -> int:
        """The most cells that lie between one that a rule reads and one that it writes."""
        cells = {
            (rule.scan.size, x, y) for rule in self.rules for out in rule.outputs for _, x, y in out.covered
        }
        return max((max(x, y, size.x - 1 - x, size.y - 1 - y) for size, x, y in cells), default=0)

    @cached_property
    def overhang(self) -> int:
        """The most cells by which a rule reaches past its input."""
        sides = ((-r.x, -r.y, r.right - size.x, r.bottom - size.y) for size, r, _, _ in self.scans)
        return max(map(max, sides), default=0)
