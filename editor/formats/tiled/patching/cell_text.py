"""A tile layer's numbers as text, in each of Tiled's encodings."""

import base64
import gzip
import zlib
from typing import NamedTuple

import numpy as np

from editor.document.blocks import Cells
from engine.scene.draw import Rect


class CellFormat(NamedTuple):
    encoding: str = "csv"  # or "base64"; empty for an XML element to each cell
    compression: str = ""


class CellPiece(NamedTuple):
    """A layer's data, or one chunk of it, as it is to be written."""

    area: Rect
    cells: Cells
    number: int | None = None  # among the pieces that the file has; None for a new one
    before: Cells | None = None  # what the file has there, if that is of the same size

    def changes(self) -> dict[int, int]:
        """The new numbers, by their place in the data. It needs `before`."""
        places = np.flatnonzero(self.cells != self.before)
        return dict(zip(places.tolist(), self.cells.ravel()[places].tolist(), strict=True))


def with_numbers_changed(text: str, changes: dict[int, int]) -> str:
    """Of numbers between commas. All spacing stays."""
    numbers = text.split(",")
    for place, number in changes.items():
        numbers[place] = numbers[place].replace(numbers[place].strip(), str(number))
    return ",".join(numbers)


def as_rows(cells: Cells, comma: str, line_end: str) -> str:
    return f",{line_end}".join(comma.join(map(str, row)) for row in cells.tolist())


def as_base64(cells: Cells, compression: str) -> str:
    content = cells.astype("<u4").tobytes()
    if compression == "zlib":
        content = zlib.compress(content)
    elif compression == "gzip":
        content = gzip.compress(content, 6, mtime=0)
    elif compression == "zstd":
        import zstandard

        content = zstandard.compress(content)
    return base64.b64encode(content).decode()
