"""A rectangle of 32-bit cells, kept in immutable chunks."""

import re
import struct
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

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


def chunks_across(cells: int) -> int:
    return -(-cells // CHUNK)


@dataclass(frozen=True, slots=True)
class Grid:
    """Chunks run row by row and hold little-endian cells; cells past the grid's edge are 0.

    An edit replaces only the chunks that it changes, so a chunk's identity tells whether it changed.
    """

    width: int
    height: int
    chunks: tuple[bytes, ...] = field(repr=False)

    @staticmethod
    def empty(width: int, height: int) -> "Grid":
        check_map_size(width, height)
        return Grid(width, height, (EMPTY_CHUNK,) * (chunks_across(width) * chunks_across(height)))

    @property
    def columns(self) -> int:
        """Chunks in a row."""
        return chunks_across(self.width)

    def get(self, x: int, y: int) -> int:
        """The cell, or 0 outside the grid."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return 0
        index, offset = self._locate(x, y)
        cell: int = _CELL.unpack_from(self.chunks[index], offset)[0]
        return cell

    def strip(self, column: int, y: int) -> bytes:
        """The part of row `y` that lies in a column of chunks."""
        start = y % CHUNK * STRIP_BYTES
        return self.chunks[y // CHUNK * self.columns + column][start : start + STRIP_BYTES]

    def with_cells(self, cells: Mapping[tuple[int, int], int]) -> "Grid":
        """Cells outside the grid are ignored."""
        drafts: dict[int, bytearray] = {}
        for (x, y), cell in cells.items():
            if 0 <= x < self.width and 0 <= y < self.height:
                index, offset = self._locate(x, y)
                if index not in drafts:
                    drafts[index] = bytearray(self.chunks[index])
                _CELL.pack_into(drafts[index], offset, cell)
        return self.with_chunks({index: bytes(draft) for index, draft in drafts.items()})

    def with_chunks(self, chunks: Mapping[int, bytes]) -> "Grid":
        """The very same grid if nothing differs."""
        changed = {index: chunk for index, chunk in chunks.items() if chunk != self.chunks[index]}
        if not changed:
            return self
        merged = list(self.chunks)
        for index, chunk in changed.items():
            merged[index] = EMPTY_CHUNK if chunk == EMPTY_CHUNK else chunk
        return Grid(self.width, self.height, tuple(merged))

    def is_empty(self) -> bool:
        return all(chunk == EMPTY_CHUNK for chunk in self.chunks)

    def _locate(self, x: int, y: int) -> tuple[int, int]:
        return y // CHUNK * self.columns + x // CHUNK, (y % CHUNK * CHUNK + x % CHUNK) * CELL_BYTES

    def to_rows(self) -> list[str]:
        """Eight hex digits a cell and "." for 0; a row of nothing is "". No Python runs per cell."""
        return list(self._rows())

    def _rows(self) -> Iterator[str]:
        nothing = bytes(self.width * CELL_BYTES)
        for top in range(0, self.height, CHUNK):
            first = top // CHUNK * self.columns
            band = self.chunks[first : first + self.columns]
            for start in range(0, min(CHUNK, self.height - top) * STRIP_BYTES, STRIP_BYTES):
                row = b"".join([chunk[start : start + STRIP_BYTES] for chunk in band])[: len(nothing)]
                yield "" if row == nothing else _swap(row).hex(" ", CELL_BYTES).replace(_NOTHING, ".")

    @staticmethod
    def from_rows(width: int, rows: Sequence[str]) -> "Grid":
        grid = Grid.empty(width, len(rows))
        stride = grid.columns * STRIP_BYTES
        chunks: dict[int, bytes] = {}
        for top in range(0, len(rows), CHUNK):
            if not any(rows[top : top + CHUNK]):
                continue
            band = [
                _parse_row(rows[y] if y < len(rows) else "", y, width).ljust(stride, b"\0")
                for y in range(top, top + CHUNK)
            ]
            for index, start in enumerate(range(0, stride, STRIP_BYTES), top // CHUNK * grid.columns):
                chunks[index] = b"".join([row[start : start + STRIP_BYTES] for row in band])
        return grid.with_chunks(chunks)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        stored = core_schema.typed_dict_schema(
            {
                "width": core_schema.typed_dict_field(core_schema.int_schema()),
                "rows": core_schema.typed_dict_field(core_schema.list_schema(core_schema.str_schema())),
            },
            extra_behavior="forbid",
        )
        return core_schema.no_info_wrap_validator_function(
            lambda value, check: value if isinstance(value, cls) else cls.from_rows(**check(value)),
            stored,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda grid: {"width": grid.width, "rows": grid.to_rows()}
            ),
        )


def _swap(cells: bytes) -> bytes:
    words = array("I", cells)
    words.byteswap()
    return words.tobytes()


def _parse_row(text: str, y: int, width: int) -> bytes:
    if not text:
        return b""
    try:
        cells = bytes.fromhex(text.replace(".", _NOTHING))
    except ValueError:
        cells = b""
    if len(cells) == width * CELL_BYTES:
        return _swap(cells)
    words = text.split()
    for x, word in enumerate(words):
        if not re.fullmatch(r"\.|[0-9a-fA-F]{8}", word):
            raise ValueError(f"row {y}, column {x}: “{word[:20]}” is neither “.” nor eight hex digits")
    raise ValueError(f"row {y} has {len(words)} cells, but the map is {width} wide")
