"""Sets of a map's chunks, as one number for each row of them, with a bit for each column."""

from collections.abc import Iterator
from itertools import zip_longest

from engine.model.grid import CHUNK, chunks_across

CellArea = tuple[int, int, int, int]  # left, top, width and height
ChunkSet = tuple[int, ...]  # rows past its end have none
NO_CELLS: CellArea = (0, 0, 0, 0)


def chunks_under(area: CellArea) -> ChunkSet:
    """Those that hold a cell of the area, which may begin off the map."""
    x, y, width, height = area
    if min(width, height, x + width, y + height) <= 0:
        return ()
    columns = (1 << chunks_across(x + width)) - (1 << max(0, x) // CHUNK)
    top = max(0, y) // CHUNK
    return (0,) * top + (columns,) * (chunks_across(y + height) - top)


def chunks_within(chunks: ChunkSet, area: CellArea | None) -> ChunkSet:
    """Those of them that hold a cell of the area. None stands for everywhere."""
    if area is None or not chunks:
        return chunks
    return _trimmed([one & other for one, other in zip(chunks, chunks_under(area), strict=False)])


def chunks_of_both(chunks: ChunkSet, others: ChunkSet) -> ChunkSet:
    """Those that are in either."""
    return _trimmed([one | other for one, other in zip_longest(chunks, others, fillvalue=0)])


def chunks_without(chunks: ChunkSet, others: ChunkSet) -> ChunkSet:
    """Those that are not among the others."""
    return _trimmed([one & ~other for one, other in zip_longest(chunks, others, fillvalue=0)])


def chunk_count(chunks: ChunkSet) -> int:
    return sum(columns.bit_count() for columns in chunks)


def chunk_runs(chunks: ChunkSet, longest: int) -> Iterator[tuple[range, int]]:
    """The columns and the row of those that lie side by side, from the top left."""
    for row, columns in enumerate(chunks):
        while columns:
            first = stop = (columns & -columns).bit_length() - 1
            while columns >> stop & 1 and stop < first + longest:
                stop += 1
            columns = columns >> stop << stop
            yield range(first, stop), row


def _trimmed(rows: list[int]) -> ChunkSet:
    """So that a set with no chunk is false."""
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)
