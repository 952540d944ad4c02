"""An endless ground in an example's style, which depends on place and seed alone. A stroke uncovers it.

It begins as plain ground. In each pass every square of a chequerboard gets the patch of the example that
best goes on from what is there, cut out along the seam that shows least. A patch reaches past its square,
so that a house on the square comes whole.
"""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from editor.by_example.lattice import Lattice
from editor.by_example.seams import cheapest_cut, cost_of
from editor.by_example.style import Style
from editor.document.blocks import Indices, Mask, window
from editor.painting.weighted_choice import noise
from engine.scene.draw import Rect

# How far the patches are shifted, in half squares. Four passes reach every square, and the rest fill gaps.
_PASSES, _SQUARE_PASSES = ((0, 0), (2, 0), (2, 2), (0, 2), (1, 1), (3, 3)), 4
_SMALLEST_SQUARE, _LARGEST_SQUARE, _FOR_LARGE_THINGS = 4, 8, 11
_FEWEST_TRIED, _MOST_TRIED = 5, 96
_FOR_COVERING, _FOR_REPLACING, _FOR_STRAYING = 11, -2, -4  # gains for a cell of a patch
_BLOCK = 16  # areas are rounded out to this, so that a growing stroke mostly finds its quilt ready
_NOTHING = -1


def quilt(style: Style, area: Rect, seed: int) -> Indices:
    """The numbers of the style's stacks. A few seams are left to mend."""
    rounded = _rounded_out(area, _BLOCK, 0, 0)
    return _quilt(style, rounded, seed)[window(area, rounded)]


def _rounded_out(area: Rect, pitch: int, x: int, y: int) -> Rect:
    """To the lines of a grid that has a corner at x and y."""
    left, top = area.x - (area.x - x) % pitch, area.y - (area.y - y) % pitch
    right, bottom = area.right + (x - area.right) % pitch, area.bottom + (y - area.bottom) % pitch
    return Rect(left, top, right - left, bottom - top)


class _Patches:
    """All the patches whose middle lies in the example."""

    def __init__(self, style: Style) -> None:
        self.style = style
        across = round(0.6 * int(style.chosen.sum()) ** 0.5)
        self.square = min(max(_SMALLEST_SQUARE, across), _LARGEST_SQUARE)
        self.square = max(self.square, min(style.largest_thing + 1, _FOR_LARGE_THINGS))
        self.side, rim = 2 * self.square, (self.square + 1) // 2
        self.core = np.zeros((self.side, self.side), bool)
        self.core[rim : rim + self.square, rim : rim + self.square] = True
        shape = self.core.shape
        self.stacks = sliding_window_view(np.pad(style.sample, self.square, constant_values=_NOTHING), shape)
        self.chosen = sliding_window_view(np.pad(style.chosen, self.square), shape)
        rows, columns = np.nonzero(style.chosen)
        inside = self.chosen[rows, columns][:, self.core]
        # Those whose square lies mostly in the example.
        shares = inside.sum(1)
        kept = 4 * shares >= 3 * shares.max()
        self.rows, self.columns, inside = rows[kept], columns[kept], inside[kept]
        cores = self.stacks[self.rows, self.columns][:, self.core]
        traits = np.column_stack([style.joins.colours.round(), 40.0 * style.distances[style.plain]]).astype(
            int
        )
        self.characters = (traits[cores] * inside[..., None]).sum(1) // inside.sum(1)[:, None]
        self.tried = min(max(_FEWEST_TRIED, len(self.rows) // 6), _MOST_TRIED)

    def best(self, under: Indices, covered: Mask, seed: int) -> tuple[Indices, Mask]:
        """Its stacks, and which of them are in the example.

        It is like one that is drawn by lot, or the patches that suit anywhere would crowd out the others.
        """
        picks = (noise(Rect(0, 0, self.tried, 1), seed)[0] * len(self.rows)).astype(int)
        rows, columns = self.rows[picks], self.columns[picks]
        stacks = self.stacks[rows, columns]
        misfit = self.style.distances[under[covered], stacks[:, covered]].sum(1, dtype=int)
        unlike = abs(self.characters[picks] - self.characters[picks[0]]).sum(1)
        best = int(np.argmin(24 * misfit + unlike * self.square**2))
        return stacks[best], self.chosen[rows[best], columns[best]]


_patches_of = lru_cache(1)(_Patches)


@lru_cache(4)
def _quilt(style: Style, area: Rect, seed: int) -> Indices:
    patches = _patches_of(style)
    areas = [area]
    for x, y in reversed(_PASSES):
        areas.insert(
            0, _rounded_out(areas[0], patches.side, x * patches.square // 2, y * patches.square // 2)
        )
    stacks = np.full((areas[0].height, areas[0].width), style.plain)
    covered = np.zeros(stacks.shape, bool)
    for number, part in enumerate(areas[:-1]):
        inside = window(part, areas[0])
        wanted = patches.core | (number >= _SQUARE_PASSES)
        _add_patches(patches, wanted, stacks[inside], covered[inside], part, seed * len(_PASSES) + number)
    return stacks[window(area, areas[0])]


def _add_patches(
    patches: _Patches, wanted: Mask, stacks: Indices, covered: Mask, area: Rect, seed: int
) -> None:
    """One pass, in place. No patch touches another, so none depends on which others are worked out."""
    style, side = patches.style, patches.side
    sites = Rect(area.x // side, area.y // side, area.width // side, area.height // side)
    seeds = (noise(sites, seed) * 2**31).astype(int)
    over, chosen = np.empty_like(stacks), np.empty_like(covered)
    for (row, column), own_seed in np.ndenumerate(seeds):
        part = np.s_[row * side : (row + 1) * side, column * side : (column + 1) * side]
        over[part], chosen[part] = patches.best(stacks[part], covered[part], int(own_seed))
    inner = np.pad(np.ones((side - 2, side - 2), bool), 1)
    free = np.tile(inner, seeds.shape) & (over != _NOTHING)
    gain = np.where(covered, _FOR_REPLACING, _FOR_COVERING * np.tile(wanted, seeds.shape))
    gain[~chosen] = _FOR_STRAYING
    seam = style.distances[stacks, over].astype(int) // 2 * free

    rigid = style.joins.tied & ~style.interlocks

    def cost(axis: int, _one: Indices, _other: Indices, first: Indices, second: Indices) -> Indices:
        return cost_of(style.joins.fits, rigid, axis, first, second)

    lattice = Lattice(*stacks.shape)
    under, over_flat, gain, seam = (np.append(each, 0) for each in (stacks, over, gain, seam))
    taken = cheapest_cut(lattice, under, over_flat, gain, lattice.flat(free), cost, seam)
    taken = taken[:-1].reshape(stacks.shape)
    stacks[taken] = over[taken]
    covered |= taken
