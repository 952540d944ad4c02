"""Decodes a tile layer's data. Sizes are checked before anything is unpacked."""

import base64
import binascii
import zlib
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Cells, Mask, window
from editor.formats.tiled.documents import TiledLayer, TiledMap
from engine.model.limits import MAX_MAP_CELLS, check_map_size
from engine.scene.draw import Rect

GID_BITS = 0x0FFFFFFF
_CHUNK = 16
_CSV_BAND = 1 << 16
_MOST_DIGITS = 10

Piece = tuple[Rect, Cells]


def _stored(document: TiledMap, layer: TiledLayer) -> list[tuple[Rect, Any]]:
    if layer.chunks:
        return [(Rect(chunk.x, chunk.y, chunk.width, chunk.height), chunk.data) for chunk in layer.chunks]
    area = Rect(int(layer.x), int(layer.y), layer.width or document.width, layer.height or document.height)
    return [(area, layer.data)]


def check_sizes(document: TiledMap, layers: Sequence[TiledLayer]) -> None:
    """Raises ValueError if the map or its layers' data are past a limit."""
    width, height = (1, 1) if document.infinite else (document.width, document.height)
    check_map_size(width, height, len(layers))
    areas = [area for layer in layers for area, data in _stored(document, layer) if data]
    for area in areas:
        check_map_size(area.width, area.height)
    if sum(area.width * area.height for area in areas) > MAX_MAP_CELLS:
        raise ValueError(f"the map's layers hold more than the limit of {MAX_MAP_CELLS:,} cells")


def read_pieces(document: TiledMap, layer: TiledLayer) -> list[Piece]:
    """Global tile ids, with their flips. Only an infinite map may have a layer with no data."""
    return [
        (area, _decode(data, layer, area.width * area.height).reshape(area.height, area.width))
        for area, data in _stored(document, layer)
        if not document.infinite or (data.strip() if isinstance(data, str) else data)
    ]


def painted_bounds(pieces: Iterable[Piece], frame: Rect | None = None) -> Rect:
    """An infinite map's extent: as in Tiled, all of each 16 by 16 chunk that holds a tile.

    With a `frame` it is that, and grows only for tiles outside it.
    """
    painted = [frame] if frame else []
    for area, stored in pieces:
        cells = stored != 0
        if frame and (inside := area.clipped(frame)):
            cells[window(inside, area)] = False
        rows = (np.flatnonzero(cells.any(1)) + area.y) // _CHUNK * _CHUNK
        columns = (np.flatnonzero(cells.any(0)) + area.x) // _CHUNK * _CHUNK
        if len(rows):
            painted.append(Rect(int(columns[0]), int(rows[0]), _CHUNK, _CHUNK))
            painted.append(Rect(int(columns[-1]), int(rows[-1]), _CHUNK, _CHUNK))
    return reduce(Rect.united, painted or [Rect(0, 0, _CHUNK, _CHUNK)])


def assemble(pieces: Sequence[Piece], bounds: Rect) -> Cells:
    """The pieces as one array over the bounds. What lies outside is left out."""
    if len(pieces) == 1 and pieces[0][0] == bounds:
        return pieces[0][1]
    cells = np.zeros((bounds.height, bounds.width), np.uint32)
    for area, piece in pieces:
        if inside := area.clipped(bounds):
            cells[window(inside, bounds)] = piece[window(inside, area)]
    return cells


def _decode(data: Any, layer: TiledLayer, count: int) -> Cells:
    if isinstance(data, list):
        numbers = np.array(data) if set(map(type, data)) <= {int, float} else np.array([-1])
        if numbers.size and not (numbers.min() >= 0 and numbers.max() < 1 << 32 and (numbers % 1 == 0).all()):
            raise ValueError("its data holds something that is not a tile's number")
        cells = numbers.astype(np.uint32)
    elif not isinstance(data, str):
        raise ValueError("it has no tile data")
    elif layer.encoding == "csv":
        cells = from_csv(data)
    elif layer.encoding == "base64":
        cells = _from_base64(data, layer.compression, count)
    else:
        raise ValueError(f"the encoding “{layer.encoding}” is unknown")
    if len(cells) != count:
        raise ValueError(f"its data holds {len(cells)} cells, but its size needs {count}")
    return cells


def from_csv(text: str) -> Cells:
    """In bands that fit the processor's cache, which is several times as fast as NumPy's own text readers."""
    # No more can fit in the text, and the system backs only the pages that are written.
    cells = np.empty(len(text) // 2 + 1, np.uint32)
    count = start = 0
    while start < len(text):
        end = text.find(",", start + _CSV_BAND) + 1 or len(text)
        band = text[start:end].encode()
        for space in (b" ", b"\t", b"\r", b"\n"):
            band = band.replace(space, b"")
        if band:
            numbers = _numbers(band.removesuffix(b",") + b",")
            cells[count : count + len(numbers)] = numbers
            count += len(numbers)
        start = end
    return cells[:count]


def _numbers(band: bytes) -> NDArray[Any]:
    """`band` ends in a comma.

    Each character gets the value of the digits that end at it: of the last one, then the last 2, 4, 8 and 16.
    """
    characters = np.frombuffer(b"," + band, np.uint8)
    values: NDArray[Any] = characters - np.uint8(ord("0"))
    is_digit, is_comma = values < 10, characters == ord(",")
    if (is_digit[1:] | (is_comma[1:] & is_digit[:-1])).all():
        values *= is_digit
        reaching = is_digit  # where the last `span` characters are all digits
        for span, kind in ((1, np.uint8), (2, np.uint16), (4, np.uint32), (8, np.uint64)):
            if not (reaching[span:] & is_digit[:-span]).any():
                break
            values = values.astype(kind)
            values[span:] += values[:-span] * reaching[span:] * kind(10**span)
            reaching = np.concatenate([reaching[:span], reaching[span:] & reaching[:-span]])
        numbers = values.take(np.flatnonzero(is_comma[1:]))
        if numbers.dtype != np.uint64:
            return numbers
        if numbers.max() < 1 << 32 and not _holds_run(is_digit, _MOST_DIGITS + 1):
            return numbers
    words = band.split(b",")
    wrong = next(word for word in words if not _is_number(word))
    raise ValueError(f"its data holds “{wrong[:20].decode(errors='replace')}”, which is not a tile's number")


def _holds_run(marks: Mask, length: int) -> bool:
    return b"\1" * length in marks.tobytes()


def _is_number(word: bytes) -> bool:
    return word.isdigit() and len(word) <= _MOST_DIGITS and int(word) < 1 << 32


def _from_base64(text: str, compression: str | None, count: int) -> Cells:
    size = count * 4
    try:
        content = base64.b64decode(text)
        if compression in ("zlib", "gzip"):
            content = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(content, size + 1)
        elif compression == "zstd":
            content = _from_zstd(content, size + 1)
        elif compression:
            raise ValueError(f"the compression “{compression}” is unknown")
    except (binascii.Error, zlib.error) as error:
        raise ValueError(f"its data is damaged ({error})") from None
    if len(content) > size:
        raise ValueError(f"its data unpacks to more than the {count} cells of its size")
    return np.frombuffer(content, "<u4", len(content) // 4)


def _from_zstd(content: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(content, read_across_frames=True).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(f"its data is damaged ({error})") from None
