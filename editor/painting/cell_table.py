"""Applies a Python function to a whole array of cells, calling it once for each distinct cell."""

import mmap
import threading
from collections.abc import Callable

import numpy as np

from editor.document.blocks import Cells

_LOW_BITS = 10
_BLOCK = 1 << _LOW_BITS
_CELLS_AT_ONCE = 1 << 15
_UNKNOWN = 0xFFFFFFFF


def sparse_table(length: int) -> Cells:
    """Zeros, of which the system backs only the pages that are used. NumPy would ask for huge ones."""
    return np.frombuffer(mmap.mmap(-1, 4 * length), np.uint32)


class CellTable:
    """A two-level table: a cell's high bits choose a block of results, and its low bits one of them."""

    def __init__(self, compute: Callable[[int], int]) -> None:
        self._compute = compute
        self._block_starts = sparse_table(1 << 32 - _LOW_BITS)
        self._results = np.full(_BLOCK, _UNKNOWN, np.uint32)  # block 0 stays unknown
        self._blocks = 1
        self._lock = threading.Lock()  # a slow preview uses the table on another thread

    def __call__(self, cells: Cells) -> Cells:
        if cells.size > _CELLS_AT_ONCE and len(cells) == 1:
            return self(cells[0])[None]
        if cells.size > _CELLS_AT_ONCE:
            # In bands, the arrays in between stay in the processor's cache.
            results = np.empty(cells.shape, np.uint32)
            rows = max(1, _CELLS_AT_ONCE * len(cells) // cells.size)
            for top in range(0, len(cells), rows):
                results[top : top + rows] = self(cells[top : top + rows])
            return results
        with self._lock:
            results = self._look_up(cells)
            if results.max(initial=0) == _UNKNOWN:
                for cell in sorted(set(cells[results == _UNKNOWN].tolist())):
                    self._learn(cell)
                results = self._look_up(cells)
        return results

    def _look_up(self, cells: Cells) -> Cells:
        return self._results.take(self._block_starts.take(cells >> _LOW_BITS) | cells & _BLOCK - 1)

    def _learn(self, cell: int) -> None:
        high = cell >> _LOW_BITS
        if not self._block_starts[high]:
            self._block_starts[high] = self._blocks * _BLOCK
            self._blocks += 1
            if self._blocks * _BLOCK > len(self._results):
                self._results = np.concatenate([self._results, np.full_like(self._results, _UNKNOWN)])
        self._results[int(self._block_starts[high]) + cell % _BLOCK] = self._compute(cell)
