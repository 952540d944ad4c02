"""Packs boxes side by side, under whatever lies there already."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from editor.analysis.world_layout.graph import Floats

_SHAPE = 1.5  # the width of the whole, for its height
_COLUMNS = 256


def pack(sizes: Sequence[Floats], taken: Floats, gap: float) -> list[Floats]:
    """The top left corner for each size in turn, as high up and then as far left as it fits.

    `taken` has a left, top, right and bottom in each row.
    """
    if not sizes:
        return []
    low, high = np.zeros(2), np.zeros(2)
    if len(taken):
        low, high = taken[:, :2].min(axis=0), taken[:, 2:].max(axis=0) + gap
    area = (high - low).prod() + sum((size + gap).prod() for size in sizes)
    least = max(high[0] - low[0], *(size[0] + gap for size in sizes))
    widths = sorted({max(least, math.sqrt(_SHAPE * area) * share) for share in (0.8, 1, 1.15, 1.3)})

    def extent(corners: list[Floats]) -> float:
        width, height = np.maximum(high, (np.array(corners) + sizes).max(axis=0)) - low
        return float(max(width / _SHAPE, height))

    return min((_packed(sizes, taken, gap, low, width) for width in widths), key=extent)


def _packed(sizes: Sequence[Floats], taken: Floats, gap: float, low: Floats, width: float) -> list[Floats]:
    column = width / _COLUMNS
    floor = np.full(_COLUMNS + 1, low[1])  # how far down each column is filled
    for left, _, right, bottom in taken:
        covered = floor[
            max(0, int((left - gap - low[0]) / column)) : math.ceil((right + gap - low[0]) / column)
        ]
        np.maximum(covered, bottom + gap, out=covered)
    corners = []
    for size in sizes:
        span = math.ceil((size[0] + gap) / column)
        tops = sliding_window_view(floor, span).max(axis=1)
        first = int((tops < tops.min() + gap).argmax())
        corners.append(np.array([low[0] + first * column, tops[first]]))
        floor[first : first + span] = tops[first] + size[1] + gap
    return corners
