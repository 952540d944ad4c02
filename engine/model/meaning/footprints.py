"""From free shapes to cells and edges.

Movers go from the middle of one cell to the middle of the next. So a shape takes a cell if it covers the
cell's middle, and crosses a side if it lies across the way between two middles.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.model.free_shapes import PIXEL, FreeShape
from engine.model.geometry import Flip, OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.outlines import outline

_Spot = tuple[float, float]
_Run = tuple[int, int, int]  # a row, its first cell, and the one past its last
_Cell = tuple[int, int]
_EPSILON = 1e-6


class CellBox(NamedTuple):
    left: int
    top: int
    right: int  # one past the last
    bottom: int

    def within(self, size: OrderedPair) -> "CellBox | None":
        """Its part on a map of that size."""
        box = CellBox(max(0, self.left), max(0, self.top), min(size.x, self.right), min(size.y, self.bottom))
        return box if box.left < box.right and box.top < box.bottom else None


class ShapeCells(NamedTuple):
    """The cells that a shape takes, and others whose east or south side it crosses."""

    runs: Sequence[_Run]
    east: Sequence[_Cell] = ()
    south: Sequence[_Cell] = ()


def corners_on(game_map: Map, thing: MapObject, corners: Iterable[_Spot] | None = None) -> list[_Spot]:
    """Its outline, or these spots of its layer, in the map's pixels."""
    layer = game_map.in_effect.get(thing.layer or "")
    dx, dy = layer.offset if layer else (0, 0)
    return [(x + dx, y + dy) for x, y in corners or outline(thing, game_map.cell_size)]


def cells_under(corners: Iterable[_Spot], cell_size: OrderedPair) -> CellBox:
    """The cells whose middles the box around the corners covers, or else the one cell that it is in."""
    spans = []
    for along, side in zip(zip(*corners, strict=True), cell_size, strict=True):
        low, high = min(along) / side, max(along) / side
        first, past = math.ceil(low - 0.5), math.ceil(high - 0.5)
        if past <= first:
            first = math.floor((low + high) / 2)
            past = first + 1
        spans.append((first, past))
    return CellBox(spans[0][0], spans[1][0], spans[0][1], spans[1][1])


def standing_cell(game_map: Map, thing: MapObject) -> OrderedPair:
    """Where something of this shape would stand: the middle of its bottom row."""
    box = cells_under(corners_on(game_map, thing), game_map.cell_size)
    return OrderedPair((box.left + box.right - 1) // 2, box.bottom - 1)


def as_drawn(shape: FreeShape, natural: OrderedPair, flip: Flip, size: _Spot) -> list[_Spot]:
    """The corners of a tile's shape, flipped and stretched as its art is, in a box of `size`."""
    corners = []
    for x, y in outline(shape, PIXEL):
        across, down = x / natural.x, y / natural.y
        if flip & Flip.DIAGONAL:
            across, down = down, across
        if flip & Flip.HORIZONTAL:
            across = 1 - across
        if flip & Flip.VERTICAL:
            down = 1 - down
        corners.append((across * size[0], down * size[1]))
    return corners


def footprint_of(corners: Sequence[_Spot], closed: bool, cell_size: OrderedPair, box: CellBox) -> ShapeCells:
    """Within the box. A shape too small to take or cross anything takes its own cell."""
    spots = [(x / cell_size.x - 0.5, y / cell_size.y - 0.5) for x, y in corners]  # middles are whole numbers
    if closed and (plain := _of_a_rectangle(spots, box)):
        return plain
    runs, east = _scan(spots, closed, box)
    columns, crossed = _scan([(y, x) for x, y in spots], closed, CellBox(box[1], box[0], box[3], box[2]))
    by_row = defaultdict(list)
    for y, first, past in runs:
        by_row[y].append((first, past))
    # A side of the shape that runs along the middles of a row is only seen from the columns.
    for x, first, past in columns:
        for y in {first, past - 1}:
            if not any(start <= x < stop for start, stop in by_row[y]):
                by_row[y].append((x, x + 1))
                runs.append((y, x, x + 1))
    xs, ys = zip(*spots, strict=True)
    is_inside = box.left <= min(xs) + 1 and max(xs) <= box.right and box.top <= min(ys) + 1
    if closed and is_inside and max(ys) <= box.bottom and not (runs or east or crossed):
        x, y = (math.floor(sum(along) / len(along) + 0.5) for along in (xs, ys))
        is_in_the_box = box.left <= x < box.right and box.top <= y < box.bottom
        return ShapeCells([(y, x, x + 1)] if is_in_the_box else [])

    def is_free(x: int, y: int) -> bool:
        return not any(start <= x < stop for start, stop in by_row.get(y, ()))

    east = [(x, y) for x, y in east if is_free(x, y) and is_free(x + 1, y)]
    return ShapeCells(runs, east, [(x, y) for y, x in crossed if is_free(x, y) and is_free(x, y + 1)])


def _of_a_rectangle(spots: Sequence[_Spot], box: CellBox) -> ShapeCells | None:
    """The quick way, for an upright one that takes any cell."""
    if len(spots) != 4 or spots[1] != (spots[2][0], spots[0][1]) or spots[3] != (spots[0][0], spots[2][1]):
        return None
    (left, right), (top, bottom) = (sorted(along) for along in zip(spots[0], spots[2], strict=True))
    first, past = math.ceil(left - _EPSILON), math.floor(right + _EPSILON) + 1
    upper, lower = math.ceil(top - _EPSILON), math.floor(bottom + _EPSILON) + 1
    if first >= past or upper >= lower:
        return None
    first, past = max(first, box.left), min(past, box.right)
    rows = range(max(upper, box.top), min(lower, box.bottom)) if first < past else ()
    return ShapeCells([(y, first, past) for y in rows])


def _scan(spots: Sequence[_Spot], closed: bool, box: CellBox) -> tuple[list[_Run], list[_Cell]]:
    """Along each row: the middles that the shape covers or touches, and those after which it is crossed."""
    runs, crossed, turns = [], [], defaultdict(list)
    for (x0, y0), (x1, y1) in pairwise((*spots, spots[0]) if closed else spots):
        if abs(y1 - y0) < _EPSILON:
            continue  # the scan along the columns sees it
        top, bottom = min(y0, y1), max(y0, y1)
        first, last = math.ceil(top - _EPSILON), math.floor(bottom + _EPSILON)
        for y in range(max(box.top, first), min(box.bottom, last + 1)):
            x = x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            before = math.floor(x + _EPSILON)
            if box.left <= before < box.right:
                if abs(x - round(x)) < _EPSILON:
                    runs.append((y, before, before + 1))
                else:
                    crossed.append((before, y))
            if closed and y < bottom - _EPSILON:  # a corner counts for one of its two sides only
                turns[y].append(min(max(box.left, before + 1), box.right))
    for y, xs in turns.items():
        xs.sort()
        runs += [(y, first, past) for first, past in zip(xs[::2], xs[1::2], strict=False) if first < past]
    return runs, crossed
