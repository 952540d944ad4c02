"""The houses, trees and the like on a piece of a map: cells that ties hold together."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from editor.by_example.lattice import Lattice
from editor.document.blocks import Indices, Mask


def number_things(lattice: Lattice, tied: Mask, stacks: Indices) -> Indices:
    """For each cell a number that it shares with the rest of its thing. `tied` goes by side and stack."""
    links = []
    for axis in (0, 1):
        ahead = lattice.beside[axis]
        cells = np.flatnonzero((tied[axis, stacks] | tied[axis + 2, stacks[ahead]]) & (ahead != lattice.size))
        links.append([cells, ahead[cells]])
    tails, heads = np.concatenate(links, axis=1)
    graph = csr_matrix((np.ones(len(tails), bool), (tails, heads)), (len(stacks),) * 2)
    numbers: Indices = connected_components(graph, directed=False)[1]
    return numbers


def spans_of(lattice: Lattice, things: Indices) -> Indices:
    """For each cell, the width or the height of its thing, whichever is greater."""
    spans = np.zeros(len(things), np.intp)
    for along in np.divmod(np.arange(len(things)), lattice.shape[1]):
        least, most = np.full(len(things), len(things)), np.zeros(len(things), np.intp)
        np.minimum.at(least, things, along)
        np.maximum.at(most, things, along)
        spans = np.maximum(spans, (most - least + 1)[things])
    return spans


def interlocking(lattice: Lattice, things: Indices, stacks: Indices, count: int) -> Mask:
    """By stack: whether it repeats within one thing, as trees do that overlap. Such get a new edge."""
    keys = np.unique(things.astype(np.intp) * count + stacks)
    cells, kinds = np.bincount(things), np.bincount(keys // count)
    is_mass = (cells >= 2 * kinds)[things]
    is_mass[lattice.size] = False
    masses: Mask = 3 * np.bincount(stacks, is_mass, count) > np.bincount(stacks, minlength=count)
    return masses
