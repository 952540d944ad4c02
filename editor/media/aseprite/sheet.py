"""Draws the frames of an Aseprite file as one sheet."""

import zlib
from collections import defaultdict

import numpy as np

from editor.media.aseprite.blending import Pixels, blend_onto
from editor.media.aseprite.chunks import AsepriteFile, AsepriteFrame, Cel, PackedPixels, TooLargeError, parse
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE

MOST_PIXELS = 128_000_000  # of the sheet and of all that is drawn on it, together
_LEAST_OF_A_CEL = 4096  # pixels that take as long as beginning on a cel does
_WALKING_FRAMES, _FACINGS = 3, 4


def sheet_of(content: bytes, first_frame: bool = False) -> Pixels:
    """Rows of red, green, blue and alpha. Raises ValueError; TooLargeError comes before any unpacking."""
    file = parse(content, first_frame)
    columns, (width, height) = _columns(file), file.size
    rows = -(-len(file.frames) // columns)
    if max(columns * width, rows * height) > MAX_IMAGE_SIDE:
        cause = f"the image is {columns * width}×{rows * height} pixels"
        raise TooLargeError(f"{cause}; the limit is {MAX_IMAGE_SIDE} a side")
    if (pixels := sum(_pixels_in(file, frame) for frame in file.frames)) > MOST_PIXELS:
        raise TooLargeError(f"its frames and layers hold {pixels:,} pixels; the limit is {MOST_PIXELS:,}")
    sheet = np.zeros((rows * height, columns * width, 4), np.uint8)
    for number, frame in enumerate(file.frames):
        row, column = divmod(number, columns)
        canvas = sheet[row * height :, column * width :][:height, :width]
        _draw_members(canvas, file, frame, _members(file, frame), None)
    return sheet


def _columns(file: AsepriteFile) -> int:
    """A row for each tag, if they share the frames out evenly. Twelve frames are a sprite's 3 by 4."""
    count, tags = len(file.frames), sorted(file.tags, key=lambda tag: tag.start)
    each = len(tags[0]) if tags else 0
    if each and tags == [range(first, first + each) for first in range(0, count, each)] and len(tags) > 1:
        return each
    if count == _WALKING_FRAMES * _FACINGS:
        return _WALKING_FRAMES
    return max(1, min(count, MAX_IMAGE_SIDE // file.size.x))


def _members(file: AsepriteFile, frame: AsepriteFrame) -> dict[int | None, set[int]]:
    """The layers that have anything to draw, by the group that they are put together in."""
    members: dict[int | None, set[int]] = defaultdict(set)
    for number in frame.cels:
        inner = number if file.layers[number].shows and not file.layers[number].is_group else None
        while inner is not None:
            outer = file.layers[inner].parent if file.groups_blend else None
            is_known = outer in members
            members[outer].add(inner)
            inner = None if is_known else outer
    return members


def _tiles_of(file: AsepriteFile, layer: int) -> tuple[OrderedPair, PackedPixels]:
    number = file.layers[layer].tileset
    if number is None or number not in file.tilesets:
        raise ValueError("a tilemap's tiles are not in it")
    return file.tilesets[number]


def _pixels_in(file: AsepriteFile, frame: AsepriteFrame) -> int:
    whole = total = file.size.x * file.size.y
    for number in (number for group in _members(file, frame).values() for number in group):
        pixels = whole
        if not file.layers[number].is_group:
            packed = frame.cels[number].pixels
            pixels = packed.size.x * packed.size.y
            if packed.tile_format:
                size, tiles = _tiles_of(file, number)
                pixels = pixels * max(1, size.x * size.y) + tiles.size.x * tiles.size.y
        total += max(pixels, _LEAST_OF_A_CEL)
    return total


def _draw_members(
    canvas: Pixels,
    file: AsepriteFile,
    frame: AsepriteFrame,
    members: dict[int | None, set[int]],
    group: int | None,
) -> None:
    def order(number: int) -> tuple[int, int]:
        z_index = frame.cels[number].z_index if number in frame.cels else 0
        return number + z_index, z_index

    for number in sorted(members.get(group, ()), key=order):
        layer = file.layers[number]
        if layer.is_group:
            image, (x, y), opacity = np.zeros_like(canvas), ORIGIN, layer.opacity
            _draw_members(image, file, frame, members, number)
        else:
            cel = frame.cels[number]
            image, (x, y) = _image_of(file, frame, number, cel), cel.position
            opacity = round(cel.opacity * layer.opacity / 255)
        image, under = image[max(0, -y) :, max(0, -x) :], canvas[max(0, y) :, max(0, x) :]
        height, width = np.minimum(image.shape[:2], under.shape[:2])
        if width and height:
            blend_onto(under[:height, :width], image[:height, :width], layer.blend_mode, opacity)


def _unpacked(packed: PackedPixels, bytes_each: int) -> Pixels:
    """By row, column and byte. No more is unpacked than its size asks for."""
    width, height = packed.size
    length = width * height * bytes_each
    content: bytes | memoryview = packed.content[:length]
    if packed.is_compressed and length:
        try:
            content = zlib.decompressobj().decompress(packed.content, length)
        except zlib.error:
            raise ValueError("its pixels cannot be unpacked") from None
    if len(content) < length:
        raise ValueError("some of its pixels are missing")
    return np.frombuffer(content, np.uint8).reshape(height, width, bytes_each)


def _coloured(file: AsepriteFile, frame: AsepriteFrame, layer: int, packed: PackedPixels) -> Pixels:
    pixels = _unpacked(packed, file.depth // 8)
    if file.depth == 32:
        return pixels
    if file.depth == 16:
        return pixels[..., [0, 0, 0, 1]]
    palette = np.frombuffer(frame.palette, np.uint8).reshape(-1, 4).copy()
    if not file.layers[layer].is_background:
        palette[file.clear_index] = 0
    return np.asarray(palette[pixels[..., 0]])


def _image_of(file: AsepriteFile, frame: AsepriteFrame, layer: int, cel: Cel) -> Pixels:
    if not cel.pixels.tile_format:
        return _coloured(file, frame, layer, cel.pixels)
    bits, number_mask, across, down, diagonal = cel.pixels.tile_format
    (width, height), packed = _tiles_of(file, layer)
    if bits not in (8, 16, 32) or not (width and height):
        raise ValueError("a tilemap makes no sense")
    tiles = _coloured(file, frame, layer, packed).reshape(-1, height, width, 4)
    tiles = np.concatenate((tiles, np.zeros((1, height, width, 4), np.uint8)))  # for a number that has none
    cells = _unpacked(cel.pixels, bits // 8).view(f"<u{bits // 8}")[..., 0].astype(np.uint32)
    laid: Pixels = tiles[np.minimum(cells & number_mask, len(tiles) - 1)]
    if width == height:
        turned = cells & diagonal != 0
        laid[turned] = laid[turned].swapaxes(1, 2)
    for mask, axis in ((across, 2), (down, 1)):
        flipped = cells & mask != 0
        laid[flipped] = np.flip(laid[flipped], axis)
    return laid.swapaxes(1, 2).reshape(cells.shape[0] * height, cells.shape[1] * width, 4)
