"""Lays one picture of stacks over another, along the seam that shows least: a minimum cut."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

from editor.by_example.lattice import Lattice
from editor.document.blocks import Indices, Mask

# From an axis, cells, their neighbours, and the stacks on both: what it costs that those meet.
PairCost = Callable[[int, Indices, Indices, Indices, Indices], Indices]
_FIT_COSTS = np.array([[0, 1, 14, 7], [0, 1, 14, 60]])  # by whether a side is rigid, and by `Fit`


def cost_of(fits: NDArray[np.uint8], rigid: Mask, axis: int, first: Indices, second: Indices) -> Indices:
    """Of pairs of stacks. `rigid` goes by side and stack: any other cut is easily mended, and so cheap."""
    is_rigid = rigid[axis, first] | rigid[axis + 2, second]
    costs: Indices = _FIT_COSTS[is_rigid.astype(np.intp), fits[axis, first, second]]
    return costs


def cheapest_cut(
    lattice: Lattice, under: Indices, over: Indices, gain: Indices, free: Mask, cost: PairCost, seam: Indices
) -> Mask:
    """The fewest free cells to take from `over`, so that their gains most outweigh the costs of all pairs.

    `seam` is paid for both cells wherever a taken cell meets a kept one.
    """
    over, gain = np.where(free, over, under), 2 * gain
    count = lattice.size + 1
    tails, heads, widths = [], [], []
    for axis in (0, 1):
        one, other = lattice.pairs(axis, free)
        neither, second, first, both = (
            cost(axis, one, other, left[one], right[other])
            for left in (under, over)
            for right in (under, over)
        )
        shown = seam[one] + seam[other]
        # What a pair costs is split into a part for each cell, and a part for cutting between them.
        inner = free[one] & free[other]
        only_first, only_second = (2 * (each + shown) - neither - both for each in (first, second))
        shift = np.minimum(only_second, 0) - np.minimum(only_first, 0)
        np.subtract.at(gain, one, np.where(inner, both - neither - shift, 2 * (first + shown - neither)))
        np.subtract.at(gain, other, np.where(inner, both - neither + shift, 2 * (second + shown - neither)))
        tails += [one[inner], other[inner]]
        heads += [other[inner], one[inner]]
        widths += [(only_first + shift)[inner], (only_second - shift)[inner]]
    source, sink, cells = count, count + 1, np.flatnonzero(free)
    tails += [np.full_like(cells, source), cells]
    heads += [cells, np.full_like(cells, sink)]
    widths += [gain[cells], -gain[cells]]
    tail, head, width = map(np.concatenate, (tails, heads, widths))
    used = width > 0
    ends = tail[used].astype(np.int32), head[used].astype(np.int32)
    graph = csr_matrix((width[used].astype(np.int32), ends), (count + 2, count + 2))
    spare = (graph - maximum_flow(graph, source, sink).flow) > 0
    taken = np.zeros(count + 2, bool)
    taken[breadth_first_order(spare, source, return_predecessors=False)] = True
    return taken[:count]
