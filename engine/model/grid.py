"""A rectangle of 32-bit cells, kept in immutable chunks."""

import re
import struct
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.model.limits import check_map_size

CHUNK = 32
CELL_BYTES = 4
STRIP_BYTES = CHUNK * CELL_BYTES
EMPTY_STRIP = bytes(STRIP_BYTES)
EMPTY_CHUNK = EMPTY_STRIP * CHUNK

_CELL = struct.Struct("<I")
_NOTHING = "00000000"
_LONGEST_LABEL = 16


def chunks_across(cells: int) -> int:
    return -(-cells // CHUNK)


def rows_of_band(band: tuple[bytes, ...], width: int, height: int) -> list[str]:
    """The first `height` rows of a band of chunks, as `Grid.to_rows` gives them."""
    nothing, texts = bytes(width * CELL_BYTES), []
    for start in range(0, height * STRIP_BYTES, STRIP_BYTES):
        row = b"".join([chunk[start : start + STRIP_BYTES] for chunk in band])[: len(nothing)]
        texts.append("" if row == nothing else _swap(row).hex(" ", CELL_BYTES).replace(_NOTHING, "."))
    return texts


@dataclass(frozen=True, slots=True)
class Grid:
    """A band is a row of chunks. Chunks hold little-endian cells; cells past the grid's edge are 0.

    An edit replaces only the chunks and bands that it changes, so identity tells what changed.
    """

    width: int
    height: int
    bands: tuple[tuple[bytes, ...], ...] = field(repr=False)

    # The editor, which has NumPy, puts a quicker one with the same results here.
    band_writer: ClassVar[Callable[[tuple[bytes, ...], int, int], list[str]]] = rows_of_band

    @staticmethod
    def empty(width: int, height: int) -> "Grid":
        """Raises ValueError past the limits of a map."""
        check_map_size(width, height)
        return Grid(width, height, ((EMPTY_CHUNK,) * chunks_across(width),) * chunks_across(height))

    @property
    def columns(self) -> int:
        """Chunks in a row."""
        return chunks_across(self.width)

    def get(self, x: int, y: int) -> int:
        """The cell, or 0 outside the grid."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return 0
        cell: int = _CELL.unpack_from(self.bands[y // CHUNK][x // CHUNK], _offset(x, y))[0]
        return cell

    def strip(self, column: int, y: int) -> bytes:
        """The part of row `y` that lies in a column of chunks."""
        start = y % CHUNK * STRIP_BYTES
        return self.bands[y // CHUNK][column][start : start + STRIP_BYTES]

    def with_cells(self, cells: Mapping[tuple[int, int], int]) -> "Grid":
        """Cells outside the grid are ignored."""
        drafts: dict[tuple[int, int], bytearray] = {}
        for (x, y), cell in cells.items():
            if 0 <= x < self.width and 0 <= y < self.height:
                column, row = key = x // CHUNK, y // CHUNK
                if key not in drafts:
                    drafts[key] = bytearray(self.bands[row][column])
                _CELL.pack_into(drafts[key], _offset(x, y), cell)
        return self.with_chunks({key: bytes(draft) for key, draft in drafts.items()})

    def with_chunks(self, chunks: Mapping[tuple[int, int], bytes]) -> "Grid":
        """By column and row. The very same grid if nothing differs."""
        drafts: dict[int, list[bytes]] = {}
        for (column, row), chunk in chunks.items():
            if chunk != self.bands[row][column]:
                if row not in drafts:
                    drafts[row] = list(self.bands[row])
                drafts[row][column] = EMPTY_CHUNK if chunk == EMPTY_CHUNK else chunk
        if not drafts:
            return self
        bands = list(self.bands)
        for row, band in drafts.items():
            bands[row] = tuple(band)
        return Grid(self.width, self.height, tuple(bands))

    def can_hold(self, column: int, row: int, chunk: bytes) -> bool:
        """Whether there is such a place, and the chunk has nothing past the grid's edge."""
        across, down = (self.width - column * CHUNK) * CELL_BYTES, (self.height - row * CHUNK) * STRIP_BYTES
        if min(column, row) < 0 or min(across, down) <= 0 or any(chunk[down:]):
            return False
        starts = range(0, len(chunk), STRIP_BYTES) if across < STRIP_BYTES else ()
        return not any(any(chunk[start + across : start + STRIP_BYTES]) for start in starts)

    def is_empty(self) -> bool:
        return all(band.count(EMPTY_CHUNK) == len(band) for band in self.bands)

    def to_rows(self) -> list[str]:
        """Eight hex digits a cell and "." for 0; a row of nothing is "". No Python runs per cell."""
        texts: list[str] = []
        for top, band in zip(range(0, self.height, CHUNK), self.bands, strict=True):
            rows = min(CHUNK, self.height - top)
            is_empty = band.count(EMPTY_CHUNK) == len(band)
            texts += [""] * rows if is_empty else Grid.band_writer(band, self.width, rows)
        return texts

    @staticmethod
    def from_rows(width: int, rows: Sequence[str]) -> "Grid":
        """A row may begin with a label and a colon, which mean nothing."""
        grid = Grid.empty(width, len(rows))
        stride = grid.columns * STRIP_BYTES
        chunks: dict[tuple[int, int], bytes] = {}
        for top in range(0, len(rows), CHUNK):
            texts = [row[row.find(":", 0, _LONGEST_LABEL) + 1 :] for row in rows[top : top + CHUNK]]
            if not any(texts):
                continue
            lines = enumerate(texts, top)
            band = _swap(b"".join([_parse_row(text, y, width).ljust(stride, b"\0") for y, text in lines]))
            for column, start in enumerate(range(0, stride, STRIP_BYTES)):
                chunk = b"".join([band[at : at + STRIP_BYTES] for at in range(start, len(band), stride)])
                chunks[column, top // CHUNK] = chunk.ljust(len(EMPTY_CHUNK), b"\0")
        return grid.with_chunks(chunks)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        width = core_schema.typed_dict_field(core_schema.int_schema())
        rows = core_schema.typed_dict_field(core_schema.list_schema(core_schema.str_schema()))
        stored = core_schema.typed_dict_schema({"width": width, "rows": rows}, extra_behavior="forbid")
        return core_schema.no_info_wrap_validator_function(
            lambda value, check: value if isinstance(value, cls) else cls.from_rows(**check(value)),
            stored,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda grid: {"width": grid.width, "rows": grid.to_rows()}
            ),
        )


def _offset(x: int, y: int) -> int:
    return (y % CHUNK * CHUNK + x % CHUNK) * CELL_BYTES


def _swap(cells: bytes) -> bytes:
    words = array("I", cells)
    words.byteswap()
    return words.tobytes()


def _parse_row(text: str, y: int, width: int) -> bytes:
    """Its cells, big-endian as they are written."""
    if not text:
        return b""
    try:
        cells = bytes.fromhex(text.replace(".", _NOTHING))
    except ValueError:
        cells = b""
    if len(cells) == width * CELL_BYTES:
        return cells
    words = text.split()
    for x, word in enumerate(words):
        if not re.fullmatch(r"\.|[0-9a-fA-F]{8}", word):
            raise ValueError(f"row {y}, column {x}: “{word[:20]}” is neither “.” nor eight hex digits")
    raise ValueError(f"row {y} has {len(words)} cells, but the map is {width} wide")
