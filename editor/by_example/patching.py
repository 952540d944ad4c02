"""Covers flaws with small patches of the example, so that a road goes on or ends as it does there."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from editor.by_example.joins import Fit
from editor.by_example.mending import Mender
from editor.by_example.site import Site
from editor.by_example.style import Style
from editor.document.blocks import Indices
from editor.painting.weighted_choice import noise
from engine.scene.draw import Rect

_REACH = 5
_SIDE = 2 * _REACH + 1
_MOST_TRIED = 64
_FOR_CHANGING, _FOR_STRAYING = -2, -4  # gains for a cell
_STEPS = abs(np.arange(_SIDE) - _REACH)
_RINGS = np.maximum(_STEPS[:, None], _STEPS).ravel()  # how far each cell of a patch is from its middle
_NOTHING = -1


class Patcher:
    def __init__(self, site: Site, style: Style, mender: Mender, seed: int) -> None:
        self._site, self._mender, self._seed = site, mender, seed
        self._sample, shape = site.of_style[style.sample], (_SIDE, _SIDE)
        self._patches = sliding_window_view(np.pad(self._sample, _REACH, constant_values=_NOTHING), shape)
        self._chosen = sliding_window_view(np.pad(style.chosen, _REACH), shape)
        self._is_near = self._chosen.any((2, 3))
        self._colours = site.joins.colours.round().astype(np.int16).sum(1)
        self._tries = np.zeros(len(site.old), np.intp)

    def patch(self, rounds: int) -> None:
        """In each round, as many flaws get a patch as lie far enough apart."""
        site, mender = self._site, self._mender
        for _ in range(rounds):
            flaws = np.flatnonzero(mender.flaws(Fit.CLASH))
            if not len(flaws):
                return
            over, gains = np.full_like(site.old, _NOTHING), np.zeros_like(site.old)
            is_busy = np.zeros_like(site.stroke)
            for cell in flaws[np.argsort(self._tries[flaws], kind="stable")].tolist():
                if is_busy[cell]:
                    continue
                cells = site.lattice.square(cell, _REACH)
                is_free = ~is_busy[cells]
                patch, gain = self._best(cell, cells)
                over[cells[is_free]], gains[cells[is_free]] = patch[is_free], gain[is_free]
                self._tries[cells[_RINGS <= 1]] += 1
                is_busy[site.lattice.square(cell, _REACH + 1)] = True
            mender.lay(np.where(over == _NOTHING, mender.stacks, over), gains)

    def _best(self, cell: int, cells: Indices) -> tuple[Indices, Indices]:
        """A patch that has a stack near the flaw in common with the map, and the gains for its cells."""
        site, stacks = self._site, self._mender.stacks[cells]
        x, y = site.cell_of(cell)
        lots = noise(
            Rect(0, 0, _MOST_TRIED + 1, 1), self._seed + 7919 * x + 104729 * y + int(self._tries[cell])
        )[0]
        is_fixed = ~self._mender.free[cells] & (cells != site.lattice.size)
        near = np.flatnonzero(((_RINGS == 1) & is_fixed) if is_fixed[_RINGS == 1].any() else _RINGS <= 1)
        anchor = int(near[int(lots[-1] * len(near))])
        rows, columns = np.nonzero((self._sample == stacks[anchor]) & self._is_near)
        picks = (lots[: _MOST_TRIED if len(rows) else 0] * len(rows)).astype(int)
        rows = (rows[picks] + _REACH - anchor // _SIDE).clip(0, len(self._sample) - 1)
        columns = (columns[picks] + _REACH - anchor % _SIDE).clip(0, self._sample.shape[1] - 1)
        patches = np.vstack(
            [self._patches[rows, columns].reshape(-1, _SIDE**2), np.full(_SIDE**2, site.plain)]
        )
        chosen = np.vstack([self._chosen[rows, columns].reshape(-1, _SIDE**2), np.ones(_SIDE**2, bool)])
        unlike = (patches != stacks) * (1 + (abs(self._colours[patches] - self._colours[stacks]) > 20))
        unlike *= cells != site.lattice.size
        # It can be cut out along the ring on which it is most like the map.
        misfits = [
            3 * unlike[:, (ring == _RINGS) | (is_fixed & (ring > _RINGS))].sum(1) + ring
            for ring in range(2, _REACH + 1)
        ]
        best = int(np.argmin(np.min(misfits, 0) + lots[: len(patches)] * 8 * self._tries[cell]))
        return patches[best], np.where(chosen[best], _FOR_CHANGING, _FOR_STRAYING)
