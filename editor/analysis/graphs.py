"""Shrinks cells to regions, and searches graphs of either. Reachability and the prover both build on it."""

from collections.abc import Mapping, Sequence

import numpy as np

from editor.analysis.walking import Indices
from editor.document.blocks import Mask
from engine.model.geometry import Compass

NO_EDGES: Indices = np.zeros((2, 0), np.int32)
_BESIDE = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], bool)


def label_regions(present: Mask, steps: Mapping[Compass, Mask]) -> tuple[Indices, int]:
    """Numbers the groups of cells that straight steps join both ways, from 1, and counts them.

    A cell that is not `present` gets 0. Any other step, such as one round the map's edge, joins nothing.
    """
    from scipy.ndimage import label

    # The cells, with the links between them as cells of their own.
    height, width = present.shape
    lattice = np.zeros((2 * height - 1, 2 * width - 1), bool)
    lattice[::2, ::2] = present
    lattice[::2, 1::2] = steps[Compass.EAST][:, :-1] & steps[Compass.WEST][:, 1:]
    lattice[1::2, ::2] = steps[Compass.SOUTH][:-1] & steps[Compass.NORTH][1:]
    regions, count = label(lattice, _BESIDE)
    return regions[::2, ::2], count


class Digraph:
    """Of nodes that are numbered from 0. `edges` has a row of sources and a row of targets."""

    def __init__(self, edges: Indices, count: int) -> None:
        from scipy.sparse import coo_matrix

        matrix = coo_matrix((np.ones(edges.shape[1], bool), tuple(edges)), (count, count))
        matrix.has_canonical_format = True  # spares the sorting: an edge that is there twice does no harm
        rows = matrix.tocsr()
        self._starts, self._targets, self._count = rows.indptr, rows.indices, count

    def components(self) -> Indices:
        """For each node, a number that it shares with just those that it can get to and back from."""
        from scipy.sparse import csr_matrix
        from scipy.sparse.csgraph import connected_components

        parts = np.ones(len(self._targets)), self._targets, self._starts
        matrix = csr_matrix(parts, (self._count, self._count), copy=True)
        matrix.sum_duplicates()
        numbers: Indices = connected_components(matrix, connection="strong")[1]
        return numbers

    def _search(self, seeds: Sequence[int], allowed: Mask | None) -> tuple[Indices, Indices]:
        """The nodes that are reached, nearest first, and for every node the one before it."""
        from scipy.sparse import csr_matrix
        from scipy.sparse.csgraph import breadth_first_order

        # One more node leads to the seeds, and takes the edges to those that are not allowed.
        spring, targets = self._count, np.concatenate([self._targets, np.array(seeds, np.int32)])
        if allowed is not None:
            targets = np.where(allowed.take(targets), targets, np.int32(spring))
        starts = np.append(self._starts, np.int32(len(targets)))
        graph = csr_matrix((np.broadcast_to(1.0, len(targets)), targets, starts), (spring + 1, spring + 1))
        order, before = breadth_first_order(graph, spring)
        return order[1:], before

    def flood(self, seeds: Sequence[int], allowed: Mask | None = None) -> Mask:
        """The nodes that are reached from the seeds, by way of `allowed` ones alone."""
        reached = np.zeros(self._count, bool)
        reached[self._search(seeds, allowed)[0]] = True
        return reached

    def trail(self, seeds: Sequence[int], goals: Sequence[int], allowed: Mask | None = None) -> list[int]:
        """The fewest nodes from a seed to a goal; none if there is no way."""
        order, before = self._search(seeds, allowed)
        nodes: list[int] = order[np.isin(order, goals)][:1].tolist()
        while nodes and before[nodes[-1]] != self._count:
            nodes.append(int(before[nodes[-1]]))
        return nodes[::-1]
