"""Mends the seams that are left between patches, and between them and the map around the stroke."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from editor.by_example.joins import Fit
from editor.by_example.seams import cheapest_cut, cost_of
from editor.by_example.site import Site
from editor.by_example.solver import Solver, as_bits
from editor.by_example.tile_sides import opposite
from editor.document.blocks import Indices, Mask

_REACHES = (1, 2, 3, 5)  # of the squares that are solved anew around a flaw: the smallest that will do
_REACHES_ALONG, _SEAM_WIDTH = (3, 3, 4), 2
_WORK_FOR_EACH_TRIED = 22  # cell of such a square
_WORK_AT_LEAST, _WORK_FOR_EACH_CELL = 20_000, 45  # for a whole stroke


@cache
def _outermost_first(reach: int) -> Indices:
    squares = np.arange(-reach, reach + 1) ** 2
    return np.argsort(-(squares[:, None] + squares).ravel(), kind="stable")


class Mender:
    """Works on `stacks` in place. Two cells that are both as they were always fit."""

    def __init__(self, site: Site, fits: NDArray[np.uint8], usable: Mask, free: Mask) -> None:
        lattice = site.lattice
        self.stacks, self.free = site.old.copy(), free
        self._lattice, self._fits, self._old, self._plain = lattice, fits, site.old, site.plain
        self._rigid = site.joins.tied & ~site.interlocks
        self._beside: list[list[int]] = lattice.beside.T.tolist()
        self._usable = as_bits(usable)
        self._limits: dict[int, int] = {}
        self._solvers = {worst: Solver(fits < worst) for worst in (Fit.CLASH, Fit.BROKEN)}
        self._budget = _WORK_AT_LEAST + _WORK_FOR_EACH_CELL * int(free.sum())
        self._given_up = np.zeros_like(free)

    def limit(self, cell: int, allowed: Mask) -> None:
        """From now on the cell has one of these stacks, or its old one."""
        self._limits[cell] = self._limits.get(cell, self._usable) & as_bits(allowed)

    def _options(self, cell: int) -> int:
        """Ground that is foreign to the example may stay, but is not brought back to mend a seam."""
        old = 1 << int(self._old[cell])
        stays = self.stacks[cell] == self._old[cell]
        return self._limits.get(cell, self._usable) | (old if stays else old & self._usable)

    def flaws(self, worst: Fit) -> Mask:
        """The free cells that fit a neighbour so badly or worse, or have a stack that they may not."""
        stacks, flawed = self.stacks, np.zeros_like(self.free)
        changed = stacks != self._old
        for axis in (0, 1):
            one, other = self._lattice.pairs(axis, changed)
            bad = self._fits[axis, stacks[one], stacks[other]] >= worst
            flawed[one[bad]] = flawed[other[bad]] = True
        flawed[[cell for cell in self._limits if not self._is_allowed(cell)]] = True
        return flawed & self.free

    def _is_allowed(self, cell: int) -> bool:
        return bool(self._options(cell) >> int(self.stacks[cell]) & 1)

    def _misfits(self, cell: int, side: int, worst: Fit) -> bool:
        other = self._beside[cell][side]
        own, beside = self.stacks.item(cell), self.stacks.item(other)
        fit = self._fits.item(side, own, beside) if side < 2 else self._fits.item(side - 2, beside, own)
        return bool(fit >= worst and (own != self._old.item(cell) or beside != self._old.item(other)))

    def _is_flawed(self, cell: int, worst: Fit) -> bool:
        return not self._is_allowed(cell) or any(self._misfits(cell, side, worst) for side in range(4))

    def lay(self, over: Indices, gains: Indices) -> None:
        """Takes as much of `over` as is worth its seams."""

        def cost(axis: int, one: Indices, other: Indices, first: Indices, second: Indices) -> Indices:
            is_new = (first != self._old[one]) | (second != self._old[other])
            return np.where(is_new, cost_of(self._fits, self._rigid, axis, first, second), 0)

        free = self.free & (over != self.stacks)
        taken = cheapest_cut(self._lattice, self.stacks, over, gains, free, cost, np.zeros_like(over))
        self.stacks[taken] = over[taken]

    def smooth(self, reach: int) -> None:
        """Mends what it can by solving squares of up to this reach."""
        self._solve_flaws(Fit.CLASH, self._budget, reach)

    def make_whole(self) -> None:
        """Afterwards nothing is cut and every limit holds, though seams may show."""
        self._solve_flaws(Fit.BROKEN, self._budget // 3, _REACHES[-1])
        for target in (np.full_like(self._old, self._plain), self._old):
            self._take_away(target)

    def mend(self) -> None:
        """As `make_whole`, with as few seams as it can. Those that are left are not tried again."""
        self.smooth(_REACHES[-1])
        self._given_up |= self.flaws(Fit.CLASH) & ~self.flaws(Fit.BROKEN)
        self.make_whole()
        self._solve_flaws(Fit.CLASH, self._solvers[Fit.CLASH].work + self._budget // 8, 2)
        self._given_up = self.flaws(Fit.CLASH)

    def _solve_flaws(self, worst: Fit, budget: int, widest: int) -> None:
        solver = self._solvers[worst]
        for reach in _REACHES[: _REACHES.index(widest) + 1]:
            tried = set(np.flatnonzero(self._given_up & ~self.flaws(Fit.BROKEN)).tolist())
            for cell in np.flatnonzero(self.flaws(worst)).tolist():
                is_due = solver.work < budget and cell not in tried and self._is_flawed(cell, worst)
                if is_due and not self._solve(self._around(cell, reach), worst, set()):
                    tried.update(self._around(cell, reach // 2))

    def follow_seams(self) -> None:
        """Mends long seams, such as a coast, a piece at a time. No square could close both ends of one."""
        solver, lattice = self._solvers[Fit.CLASH], self._lattice
        budget = solver.work + self._budget // 2
        for reach in _REACHES_ALONG:
            flaws, tried = self.flaws(Fit.CLASH), set[int]()
            for cell in np.flatnonzero(flaws).tolist():
                if solver.work > budget or cell in tried or not self._is_flawed(cell, Fit.CLASH):
                    continue
                cells, wider = self._around(cell, reach), self._around(cell, reach + 1)
                ahead = [each for each in wider if flaws[each] and each not in cells]
                ahead = [each for each in ahead if self._is_flawed(each, Fit.CLASH)]
                unsettled = {near for each in ahead for near in lattice.square(each, _SEAM_WIDTH).tolist()}
                if not ahead:
                    continue
                former, count = self.stacks[cells], self._misfits_of(cells)
                if not self._solve(cells, Fit.CLASH, unsettled) or self._misfits_of(cells) >= count:
                    self.stacks[cells] = former
                    tried.update(self._around(cell, 1))

    def _misfits_of(self, cells: list[int]) -> int:
        """How many pairs with any of these cells clash."""
        inside = set(cells)
        sides = (
            (cell, side)
            for cell in cells
            for side, other in enumerate(self._beside[cell])
            if side < 2 or other not in inside
        )
        self._solvers[Fit.CLASH].work += len(cells)
        return sum(self._misfits(cell, side, Fit.CLASH) for cell, side in sides)

    def _around(self, cell: int, reach: int) -> list[int]:
        """The free cells of a square, the outermost first."""
        cells = self._lattice.square(cell, reach)[_outermost_first(reach)]
        return list(dict.fromkeys(cells[self.free[cells]].tolist()))

    def _solve(self, cells: list[int], worst: Fit, unsettled: set[int]) -> bool:
        """A flaw towards a free cell outside them is left for later. So is a new one with the unsettled."""
        solver, numbers = self._solvers[worst], {cell: number for number, cell in enumerate(cells)}
        options, links = [], []
        for cell in cells:
            stacks, own_links = self._options(cell), []
            for side, other in enumerate(self._beside[cell]):
                if other in numbers:
                    own_links.append((side, numbers[other]))
                    continue
                stack = int(self.stacks[other])
                judge = self._solvers[Fit.BROKEN] if other in unsettled and self.free[other] else solver
                allowed = judge.beside(stack, opposite(side))
                if stack == self._old[other]:
                    allowed |= 1 << int(self._old[cell])
                if self.free[other] and self._misfits(cell, side, worst):
                    allowed = self._solvers[Fit.BROKEN].beside(stack, opposite(side)) | 1 << int(
                        self.stacks[cell]
                    )
                    if self._misfits(cell, side, Fit.BROKEN):
                        continue
                stacks &= allowed
            options.append(stacks)
            links.append(own_links)
        solver.work += 3 * len(cells)
        found = solver.solve(options, links, self.stacks[cells].tolist(), _WORK_FOR_EACH_TRIED * len(cells))
        if found is not None:
            self.stacks[cells] = found
        return found is not None

    def _take_away(self, target: Indices) -> None:
        """What is still cut gives way to the target, piece by piece. With the old stacks, no flaw is left."""
        due = np.flatnonzero(self.flaws(Fit.BROKEN)).tolist()
        due.sort(key=lambda cell: self.stacks[cell] == self._plain)
        for cell in due:
            if self.stacks[cell] != target[cell] and self._is_flawed(cell, Fit.BROKEN):
                self.stacks[cell] = target[cell]
                due += [other for other in self._beside[cell] if self.free[other]]
