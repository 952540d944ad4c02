"""Turns the tiles on a rule's input layers into tests of cells."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from editor.painting.automapping.options import InputOptions
from editor.painting.automapping.rules import CellTest, Offset
from editor.painting.automapping.special_tiles import MatchType
from engine.model.cells import FLIP_SHIFT
from engine.model.geometry import Flip

Drawn = dict[Offset, int | MatchType]
_Tiles = tuple[int | MatchType | None, ...]  # at one place, on each layer
_Pattern = tuple[int, int]  # a cell, and the flips that do not matter
_NO_TILE: _Pattern = 0, 0


class InputDrawing(NamedTuple):
    """What one input layer holds."""

    drawn: Drawn
    options: InputOptions


class _Demand(NamedTuple):
    values: frozenset[int]  # with none, any cell will do
    wanted: bool
    has_ignore: bool


class InputCondition:
    """The input and inputnot layers that have one index and one target."""

    def __init__(
        self, target: str, wanted: Sequence[InputDrawing], unwanted: Sequence[InputDrawing], is_legacy: bool
    ) -> None:
        self.target, self._layers, self._wanted = target, (*wanted, *unwanted), len(wanted)
        self._flips = [_ignored_flips(layer.options) for layer in self._layers]
        self._fills_gaps = is_legacy and not unwanted
        self._known: dict[tuple[_Tiles, frozenset[_Pattern]], _Demand | None] = {}

    def demands(self, region: Collection[Offset]) -> list[_Demand | None]:
        """For each place of a rule. None where nothing can fit."""
        by_layer = [list(map(layer.drawn.get, region)) for layer in self._layers]
        used = frozenset(
            _NO_TILE if tile is MatchType.EMPTY else (tile, flips)
            for tiles, flips in zip(by_layer[: self._wanted], self._flips, strict=False)
            for tile in set(tiles)
            if tile is MatchType.EMPTY or isinstance(tile, int)
        )
        keys, known = [(tiles, used) for tiles in zip(*by_layer, strict=True)], self._known
        return [known[key] if key in known else known.setdefault(key, self._demand(*key)) for key in keys]

    def _demand(self, tiles: _Tiles, used: frozenset[_Pattern]) -> _Demand | None:
        allowed, refused = set[_Pattern](), set[_Pattern]()
        for number, tile in enumerate(tiles):
            if tile is None and not self._layers[number].options.auto_empty:
                continue
            named, excepted = (allowed, refused) if number < self._wanted else (refused, allowed)
            if isinstance(tile, int):
                named.add((tile, self._flips[number]))
            elif tile is None or tile is MatchType.EMPTY:
                named.add(_NO_TILE)
            elif tile is MatchType.NON_EMPTY:
                excepted.add(_NO_TILE)
            elif tile is MatchType.OTHER:
                excepted |= used
        if self._fills_gaps and not allowed:
            refused |= used | {_NO_TILE}
        if MatchType.NEGATE in tiles:
            allowed, refused = refused, allowed
        if allowed and allowed <= refused:
            return None
        return _Demand(_cells_like(allowed - refused or refused), bool(allowed), MatchType.IGNORE in tiles)


def cell_tests(
    conditions: Sequence[InputCondition], region: Collection[Offset], corner: Offset
) -> tuple[CellTest, ...] | None:
    """For the layers of one index. None if they can never match, or say nothing about this rule."""
    likely, unlikely, has_ignore, (left, top) = list[CellTest](), list[CellTest](), False, corner
    for condition in conditions:
        for (x, y), demand in zip(region, condition.demands(region), strict=True):
            if demand is None:
                return None
            values, wanted, ignores = demand
            has_ignore |= ignores
            if values:
                tests = unlikely if wanted and 0 not in values else likely
                tests.append(CellTest(condition.target, x - left, y - top, values, wanted))
    # Tests that few cells pass come first, since matching stops once none is left.
    return (*unlikely, *likely) if unlikely or likely or has_ignore else None


def _ignored_flips(options: InputOptions) -> int:
    across, down = Flip.HORIZONTAL * options.ignores_horizontal, Flip.VERTICAL * options.ignores_vertical
    return across | down | Flip.DIAGONAL * options.ignores_diagonal


def _cells_like(patterns: set[_Pattern]) -> frozenset[int]:
    cells = {cell for cell, _ in patterns}
    for cell, ignored in patterns:
        if ignored:
            cells.update(
                cell ^ flips << FLIP_SHIFT for flips in range(ignored + 1) if flips & ignored == flips
            )
    return frozenset(cells)
