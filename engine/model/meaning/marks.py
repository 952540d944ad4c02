"""What the mapping lays on cells, a chunk at a time.

A cell's marks are 32 bits, as an override is: a passability with its flag, a flag for bare ground, edge
marks, and fences, which only count between open cells. A chunk of them is one whole number, so that laying
one over another runs no Python for each cell.
"""

from engine.model.cells import EDGES_SHIFT, HAS_PASSABILITY, PASSABILITY_BITS, pack_override
from engine.model.geometry import Compass, Edges, OrderedPair
from engine.model.grid import CELL_BYTES, CHUNK, EMPTY_CHUNK
from engine.model.limits import SOLID
from engine.model.meaning.footprints import ShapeCells
from engine.model.meaning.matching import Verdict

ChunkKey = tuple[int, int]  # its column and row
IS_GROUND = 1 << 9
FENCES_SHIFT = 24
EACH_CELL = int.from_bytes(b"\1\0\0\0" * CHUNK * CHUNK, "little")  # times some bits: these, in every cell
_CELL_BITS = 8 * CELL_BYTES
_ROW = EACH_CELL & (1 << CHUNK * _CELL_BITS) - 1
_FENCES = {side: Edges.fence(side).value << FENCES_SHIFT for side in tuple(Compass)[:4]}


def marks_of(verdict: Verdict) -> int:
    """For each cell that the thing takes."""
    return pack_override(verdict.level) | verdict.is_ground * IS_GROUND | verdict.edges.value << EDGES_SHIFT


def flagged(chunk: int, flag: int) -> int:
    """1 in each cell that has this one bit."""
    return chunk >> flag.bit_length() - 1 & EACH_CELL


def laid_over(under: int, over: int) -> int:
    """A passability replaces the one under it, and all else adds up."""
    if not under:
        return over
    return under & ~(flagged(over, HAS_PASSABILITY) * PASSABILITY_BITS) | over


def as_number(chunk: bytes) -> int:
    return int.from_bytes(chunk, "little")


def as_chunk(number: int) -> bytes:
    return number.to_bytes(len(EMPTY_CHUNK), "little")


class MarkSheet:
    """Gathers marks on a map of some size. What falls outside is dropped."""

    def __init__(self, size: OrderedPair) -> None:
        self._width, self._height = size
        self._rows: dict[ChunkKey, list[int]] = {}

    def add(self, footprint: ShapeCells, verdict: Verdict, dx: int = 0, dy: int = 0) -> None:
        """Only what is solid makes a fence where it crosses a side."""
        marks = marks_of(verdict)
        for y, first, past in footprint.runs:
            self.lay(y + dy, first + dx, past + dx, marks)
        if verdict.level == SOLID:
            for cells, side in ((footprint.east, Compass.EAST), (footprint.south, Compass.SOUTH)):
                for x, y in cells:
                    self._fence(x + dx, y + dy, side)

    def _fence(self, x: int, y: int, side: Compass) -> None:
        dx, dy = side.offset
        if min(x, y) >= 0 and x + dx < self._width and y + dy < self._height:
            self.lay(y, x, x + 1, _FENCES[side])
            self.lay(y + dy, x + dx, x + dx + 1, _FENCES[side.opposite])

    def lay(self, y: int, first: int, past: int, marks: int) -> None:
        """On the cells of a row, from the first to the one before `past`."""
        first, past = max(0, first), min(self._width, past)
        while first < past and 0 <= y < self._height:
            column, start = divmod(first, CHUNK)
            count = min(past - first, CHUNK - start)
            cells = _ROW >> (CHUNK - count) * _CELL_BITS << start * _CELL_BITS
            rows = self._rows.get((column, y // CHUNK))
            if rows is None:
                rows = self._rows[column, y // CHUNK] = [0] * CHUNK
            if marks & HAS_PASSABILITY:
                rows[y % CHUNK] &= ~(cells * PASSABILITY_BITS)
            rows[y % CHUNK] |= cells * marks
            first += count

    def chunks(self) -> dict[ChunkKey, int]:
        """Those that have any mark."""
        size = CHUNK * CELL_BYTES
        return {
            key: as_number(b"".join([row.to_bytes(size, "little") for row in rows]))
            for key, rows in self._rows.items()
            if any(rows)
        }
