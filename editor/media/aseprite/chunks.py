"""Takes an Aseprite file apart. No pixel is unpacked here."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.model.geometry import OrderedPair

_FILE_MAGIC, _FRAME_MAGIC, _HEADER_BYTES = 0xA5E0, 0xF1FA, 128
_OLD_PALETTE, _OLDEST_PALETTE, _LAYER, _CEL = 0x0004, 0x0011, 0x2004, 0x2005
_TAGS, _PALETTE, _TILESET = 0x2018, 0x2019, 0x2023
_RAW, _LINKED, _COMPRESSED, _TILEMAP = range(4)
_GROUP_LAYER, _TILEMAP_LAYER = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_OPACITY_COUNTS, _GROUPS_BLEND = 1, 2
_HAS_ITS_TILES = 2
_COLOURS = 256  # that a pixel can name
_DEEPEST, _MOST_PARTS = 64, 200_000


class TooLargeError(ValueError):
    """Past a limit, rather than damaged."""


class AsepriteLayer(NamedTuple):
    parent: int | None
    is_group: bool
    shows: bool  # also by its groups
    is_background: bool
    blend_mode: int
    opacity: int
    tileset: int | None


class PackedPixels(NamedTuple):
    size: OrderedPair  # in tiles, for a tilemap
    content: memoryview
    is_compressed: bool = True
    tile_format: tuple[int, ...] = ()  # bits a tile, then the masks of its number and its three flips


class Cel(NamedTuple):
    position: OrderedPair
    opacity: int
    z_index: int
    pixels: PackedPixels


class AsepriteFrame(NamedTuple):
    cels: dict[int, Cel]  # by layer
    palette: bytes  # red, green, blue and alpha


@dataclass
class AsepriteFile:
    size: OrderedPair
    depth: int  # bits a pixel
    clear_index: int
    groups_blend: bool  # a group is put together first, and then blended as one layer
    layers: list[AsepriteLayer] = field(default_factory=list)
    frames: list[AsepriteFrame] = field(default_factory=list)
    tags: list[range] = field(default_factory=list)
    tilesets: dict[int, tuple[OrderedPair, PackedPixels]] = field(
        default_factory=dict
    )  # a tile's size, and all


class _Cursor:
    def __init__(self, content: memoryview) -> None:
        self.rest = content

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.rest):
            raise ValueError("it is cut short")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def skip_text(self) -> None:
        self.take(*self.read("H"))


def is_aseprite(content: bytes) -> bool:
    return content[4:6] == _FILE_MAGIC.to_bytes(2, "little")


def parse(content: bytes, first_frame: bool) -> AsepriteFile:
    """Raises ValueError, with a cause in words that can follow “since”."""
    return _Parser(content).read(first_frame)


class _Parser:
    def __init__(self, content: bytes) -> None:
        self._cursor = _Cursor(memoryview(content))
        header = _Cursor(self._cursor.take(_HEADER_BYTES)).read("6x4HI10xB")
        self._frames, width, height, depth, self._flags, clear_index = header
        if depth not in (8, 16, 32) or not (self._frames and width and height):
            raise ValueError("its header makes no sense")
        self._file = AsepriteFile(
            OrderedPair(width, height), depth, clear_index, bool(self._flags & _GROUPS_BLEND)
        )
        self._palette, self._has_new_palette = bytearray(b"\0\0\0\xff" * _COLOURS), False
        self._groups: list[int] = []  # those that the next layer may lie in, the outermost first
        self._parts = 0

    def read(self, first_frame: bool) -> AsepriteFile:
        for _ in range(1 if first_frame else self._frames):
            cels: dict[int, Cel] = {}
            for kind, chunk in self._chunks():
                if kind == _CEL:
                    self._read_cel(chunk, cels)
                elif kind == _LAYER:
                    self._read_layer(chunk)
                elif kind == _TILESET:
                    self._read_tileset(chunk)
                elif kind == _TAGS:
                    self._read_tags(chunk)
                elif kind == _PALETTE and self._file.depth == 8:
                    self._read_palette(chunk)
                elif kind in (_OLD_PALETTE, _OLDEST_PALETTE) and not self._has_new_palette:
                    self._read_old_palette(chunk, brightest=255 if kind == _OLD_PALETTE else 63)
            self._file.frames.append(AsepriteFrame(cels, bytes(self._palette)))
        return self._file

    def _count(self, parts: int) -> None:
        self._parts += parts
        if self._parts > _MOST_PARTS:
            raise TooLargeError(f"it has more than the limit of {_MOST_PARTS:,} layers, cels and colours")

    def _chunks(self) -> Iterator[tuple[int, _Cursor]]:
        length, magic, old_count, count = self._cursor.read("IHH4xI")
        if magic != _FRAME_MAGIC:
            raise ValueError(f"frame {len(self._file.frames) + 1} is not where it should be")
        frame = _Cursor(self._cursor.take(length - 16))
        for _ in range(count or old_count):
            self._count(1)
            length, kind = frame.read("IH")
            yield kind, _Cursor(frame.take(length - 6))

    def _read_layer(self, chunk: _Cursor) -> None:
        flags, kind, level, blend_mode, opacity = chunk.read("3H4xHB3x")
        chunk.skip_text()
        if level > _DEEPEST:
            raise TooLargeError(f"its groups are nested deeper than the limit of {_DEEPEST}")
        layers, self._groups = self._file.layers, self._groups[:level]
        parent = self._groups[-1] if self._groups else None
        shows = flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (parent is None or layers[parent].shows)
        is_background = bool(flags & _BACKGROUND)
        if is_background or not self._flags & _OPACITY_COUNTS:
            opacity = 255
        if kind == _GROUP_LAYER:
            self._groups.append(len(layers))
        tileset = chunk.read("I")[0] if kind == _TILEMAP_LAYER else None
        layers.append(
            AsepriteLayer(parent, kind == _GROUP_LAYER, shows, is_background, blend_mode, opacity, tileset)
        )

    def _read_cel(self, chunk: _Cursor, cels: dict[int, Cel]) -> None:
        layer, x, y, opacity, kind, z_index = chunk.read("HhhBHh5x")
        if layer >= len(self._file.layers):
            raise ValueError("a cel lies on a layer that is not there")
        if kind == _LINKED:
            (number,) = chunk.read("H")
            frames = self._file.frames
            if number >= len(frames) or layer not in frames[number].cels:
                raise ValueError("a cel is linked to one that is not there")
            pixels = frames[number].cels[layer].pixels
        elif kind in (_RAW, _COMPRESSED, _TILEMAP):
            size = OrderedPair(*chunk.read("HH"))
            tile_format = chunk.read("H4I10x") if kind == _TILEMAP else ()
            pixels = PackedPixels(size, chunk.rest, kind != _RAW, tile_format)
        else:
            raise ValueError(f"it has a cel of the unknown type {kind}")
        cels[layer] = Cel(OrderedPair(x, y), opacity, z_index, pixels)

    def _read_tileset(self, chunk: _Cursor) -> None:
        number, flags, count, width, height = chunk.read("3I2H16x")
        chunk.skip_text()
        if flags & _HAS_ITS_TILES:
            chunk.take(8 * (flags & 1))  # the other file that it is linked to
            tiles = PackedPixels(OrderedPair(width, height * count), chunk.take(*chunk.read("I")))
            self._file.tilesets[number] = OrderedPair(width, height), tiles

    def _read_tags(self, chunk: _Cursor) -> None:
        (count,) = chunk.read("H8x")
        self._count(count)
        for _ in range(count):
            first, last = chunk.read("HH13x")
            chunk.skip_text()
            self._file.tags.append(range(first, last + 1))

    def _read_palette(self, chunk: _Cursor) -> None:
        first, last = chunk.read("4xII8x")
        self._has_new_palette = True
        for index in range(first, min(last + 1, _COLOURS)):
            self._count(1)
            has_name, colour = chunk.read("H4s")
            self._palette[4 * index : 4 * index + 4] = colour
            if has_name & 1:
                chunk.skip_text()

    def _read_old_palette(self, chunk: _Cursor, brightest: int) -> None:
        index = 0
        for _ in range(*chunk.read("H")):
            skipped, count = chunk.read("BB")
            index += skipped
            self._count(count or _COLOURS)
            for _ in range(count or _COLOURS):
                colour = bytes(min(255, round(part * 255 / brightest)) for part in chunk.read("3B"))
                if index < _COLOURS:
                    self._palette[4 * index : 4 * index + 4] = colour + b"\xff"
                index += 1
