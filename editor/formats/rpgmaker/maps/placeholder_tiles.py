"""Stands in for an encrypted sheet of tiles, so that a player still sees where they can go."""

from collections.abc import Iterator

from PIL import Image, ImageDraw

from editor.formats.rpgmaker.maps.documents import Numbers
from editor.formats.rpgmaker.maps.flags import passability_of
from editor.formats.rpgmaker.maps.tile_ids import SHAPES, SheetKind, locate
from editor.media.assets import as_png
from editor.media.autotile_blocks import BlockForm, blocks_of
from engine.model.limits import SOLID
from engine.scene.draw import Rect

_GROUND, _WATER, _WALL = (176, 186, 150), (84, 130, 190), (80, 76, 92)
_WALL_TOP = (140, 136, 150)  # it can be walked along, but not stepped onto
_BLOCK_SIZES = {BlockForm.FLOOR: (2, 3), BlockForm.WALL: (2, 2), BlockForm.FALL: (2, 1)}
_SHADES = 5  # so that neighbours of one sort can be told apart


def _areas(kind: SheetKind) -> Iterator[tuple[int, Rect]]:
    """Each tile's id, or a block's first, with its cells on the sheet."""
    if kind.layout:
        for tile_id, block in zip(kind.ids[::SHAPES], blocks_of(kind.layout), strict=False):
            yield from ((tile_id, Rect(*start, *_BLOCK_SIZES[block.form])) for start in block.frames)
    else:
        yield from ((tile_id, Rect(*found.place, 1, 1)) for tile_id in kind.ids if (found := locate(tile_id)))


def placeholder_sheet(kind: SheetKind, flags: Numbers, side: int) -> bytes:
    """Ground is light, water blue and walls dark. What lies on the ground leaves some of it in sight."""
    image = Image.new("RGBA", (kind.extent.x * side, kind.extent.y * side))
    pen = ImageDraw.Draw(image)
    for tile_id, cells in _areas(kind):
        level = passability_of(int(flags[tile_id]))
        colour = _WALL_TOP if kind.letter == "A4" else _GROUND
        if level:
            colour = _WATER if kind.letter == "A1" and level != SOLID else _WALL
        shade = (tile_id // (SHAPES if kind.layout else 1)) % _SHADES * 8
        inset = side // 16 if level else side // 4
        area = Rect(*(number * side for number in cells)).widened(0 if "A" in kind.letter else -inset)
        fill = (*(part - shade for part in colour), 70 if level is None else 255)
        pen.rectangle((area.x, area.y, area.right - 1, area.bottom - 1), fill)
    return as_png(image)
