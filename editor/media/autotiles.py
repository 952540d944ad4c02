"""RPG Maker's A1 to A4 sheets. Their quarter tiles are put together into an ordinary sheet."""

import re
import zlib
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.media.assets import ImageFile, add_asset, asset_path, encode_pixels, pixels_of, size_of
from engine.model import tiles
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.limits import MAX_IMAGE_SIDE, SOLID
from engine.model.project import Project

Layout = Literal["A1", "A2", "A3", "A4"]
Art = NDArray[np.uint8]
LAYOUTS: dict[Layout, str] = {"A1": "water", "A2": "ground", "A3": "buildings", "A4": "walls"}
_ROWS = {"A1": 12, "A2": 12, "A3": 8, "A4": 15}
_COLUMNS = 16
_LARGEST_TILE = MAX_IMAGE_SIDE // 96  # no layout makes more rows than this
_FRAME_MILLISECONDS = 500
_BOAT, _SHIP = 1, 2
_ALL_WATERS = tuple(range(1, 17))
# For each quarter of a tile: the bits of the side beside it, the side over or under it, and its corner.
_QUARTERS = {(0, 0): (6, 0, 7), (1, 0): (2, 0, 1), (0, 1): (6, 4, 5), (1, 1): (2, 4, 3)}


class _Form(Enum):
    FLOOR = tiles.BLOB_SHAPES
    WALL = tiles.EDGE_SHAPES
    FALL = tuple(shape for shape in tiles.EDGE_SHAPES if shape & 0b10001 == 0b10001)  # no top and no bottom


class _AutotileBlock(NamedTuple):
    name: str
    form: _Form
    frames: tuple[tuple[int, int], ...]  # where each starts, in tiles
    passability: int | None
    order: tuple[int, ...] = ()
    joins: bool = False  # shows no bank towards anything else on its sheet

    @property
    def rows_a_frame(self) -> int:
        return -(-len(self.form.value) // _COLUMNS)


def _water(name: str, x: int, y: int, passability: int = _BOAT) -> _AutotileBlock:
    frames = (x, y), (x + 2, y), (x + 4, y)
    return _AutotileBlock(name, _Form.FLOOR, frames, passability, (0, 1, 2, 1), joins=passability == _BOAT)


def _blocks(layout: Layout) -> Iterator[_AutotileBlock]:
    if layout == "A1":
        yield from (_water("Sea", 0, 0), _water("Deep sea", 0, 3, _SHIP))
        yield from (_AutotileBlock(f"Sea rocks {n + 1}", _Form.FLOOR, ((6, 3 * n),), SOLID) for n in range(2))
        for n, (x, y) in enumerate(((8, 0), (8, 3), (0, 6), (0, 9), (8, 6), (8, 9)), 1):
            yield _water(f"Water {n}", x, y)
            frames = tuple((x + 6, y + frame) for frame in range(3))
            yield _AutotileBlock(f"Waterfall {n}", _Form.FALL, frames, SOLID, (0, 1, 2))
    for row in range({"A1": 0, "A4": 6}.get(layout, 4)):
        for column in range(8):
            x, number = 2 * column, row // 2 * 8 + column + 1
            if layout == "A2":
                yield _AutotileBlock(f"Ground {row * 8 + column + 1}", _Form.FLOOR, ((x, 3 * row),), 0)
            elif layout == "A3":
                yield _AutotileBlock(
                    f"{'Wall' if row % 2 else 'Roof'} {number}", _Form.WALL, ((x, 2 * row),), SOLID
                )
            elif row % 2:
                yield _AutotileBlock(f"Wall {number}", _Form.WALL, ((x, row // 2 * 5 + 3),), SOLID)
            else:
                yield _AutotileBlock(f"Wall top {number}", _Form.FLOOR, ((x, row // 2 * 5),), SOLID)


def tile_side(layout: Layout, image_size: OrderedPair) -> int:
    """Raises ValueError if the image has not the layout's proportions."""
    side, rows = image_size.x // _COLUMNS, _ROWS[layout]
    if image_size != (side * _COLUMNS, side * rows) or side % 2 or side > _LARGEST_TILE:
        raise ValueError(
            f"An {layout} sheet is {_COLUMNS}×{rows} square tiles of an even size up to {_LARGEST_TILE} px, "
            f"such as {_COLUMNS * 48}×{rows * 48} px. This image is {image_size.x}×{image_size.y}."
        )
    return side


def recognise(picture: ImageFile) -> Layout | None:
    """By its name and proportions; at RPG Maker's usual 48 px, by its look alone."""
    named = re.search(r"(?<![0-9])(?:(?<![A-Za-z])a|(?<![A-Z])A)([1-4])(?![0-9])", picture.name)
    fitting = [layout for layout in LAYOUTS if picture.size.x * _ROWS[layout] == picture.size.y * _COLUMNS]
    if picture.size.x % (2 * _COLUMNS) or picture.size.x > _LARGEST_TILE * _COLUMNS:
        return None
    if named:
        return next((layout for layout in fitting if layout[1] == named[1]), None)
    if picture.size.x != 48 * _COLUMNS or not fitting or fitting == ["A3"]:
        return None
    if fitting == ["A4"]:
        return "A4"
    # Three frames of one water look much alike; three grounds do not.
    frames = pixels_of(picture.content)[:144, :288].astype(np.int16).reshape(144, 3, 96, 4)
    return "A1" if np.ptp(frames.mean((0, 2)), axis=0).max() < 4 else "A2"


def _source_of(form: _Form, shape: int, quarter: tuple[int, int]) -> tuple[int, int]:
    """Which quarter tile of a block fills a quarter of the tile for a shape."""
    x, y = quarter
    beside, above, corner = (shape >> bit & 1 for bit in _QUARTERS[quarter])
    if form is _Form.FLOOR and beside and above and not corner:
        return 2 + x, y
    column = 2 - x if beside else 3 * x
    row = 2 - y if above else 3 * y
    return column, {_Form.FLOOR: row + 2, _Form.WALL: row, _Form.FALL: y}[form]


def _tile(art: Art, side: int, form: _Form, start: tuple[int, int], shape: int) -> Art:
    tile, half = np.empty((side, side, 4), np.uint8), side // 2
    for x, y in _QUARTERS:
        column, row = _source_of(form, shape, (x, y))
        left, top = start[0] * side + column * half, start[1] * side + row * half
        tile[y * half : (y + 1) * half, x * half : (x + 1) * half] = art[top : top + half, left : left + half]
    return tile


def add_autotiles(
    project: Project, name: str, picture: ImageFile, layout: Layout
) -> tuple[Project, tiles.Tileset]:
    """Also returns the new tileset. Raises ValueError if the picture has not the layout's proportions."""
    side = tile_side(layout, picture.size)
    project, source = add_asset(project, picture)
    path = asset_path(f"{picture.name[:22]} terrains", project.assets)
    sheet = tiles.Sheet(art_path=path, art_resolution=OrderedPair(side, side))
    autotiles = tiles.Autotiles(art_path=source, layout=layout)
    tileset = tiles.Tileset(id=new_id(name), name=name, sheet=sheet, autotiles=autotiles)
    project = _assemble(project, tileset)
    return project, project.tilesets[tileset.id]


def refresh_autotiles(project: Project) -> Project:
    """Put together again each sheet whose source has changed. Raises ValueError if one no longer fits."""
    for tileset in project.tilesets.values():
        source, sheet = tileset.autotiles, tileset.sheet
        if source and sheet and (content := project.assets.get(source.art_path)):
            is_stale = zlib.crc32(content) != source.checksum or sheet.art_path not in project.assets
            if is_stale and size_of(content):
                project = _assemble(project, tileset)
    return project


@lru_cache(1)
def _sheet(content: bytes, layout: Layout) -> tuple[bytes, int, list[tuple[_AutotileBlock, int, Art]]]:
    """The sheet, its tile size, and the blocks that are drawn, each with its first row and its middle tile.

    Every block has its rows whether it is drawn or not, so painted cells outlast any change of art.
    """
    art, blocks = pixels_of(content), list(_blocks(layout))
    side = tile_side(layout, OrderedPair(art.shape[1], art.shape[0]))
    height = sum(block.rows_a_frame * len(block.frames) for block in blocks)
    sheet = np.zeros((height * side, _COLUMNS * side, 4), np.uint8)
    top, drawn, seen = 0, [], set()
    for block in blocks:
        for frame, start in enumerate(block.frames):
            for number, shape in enumerate(block.form.value, (top + frame * block.rows_a_frame) * _COLUMNS):
                y, x = (n * side for n in divmod(number, _COLUMNS))
                sheet[y : y + side, x : x + side] = _tile(art, side, block.form, start, shape)
        first = sheet[top * side : (top + block.rows_a_frame) * side]
        # Unused blocks are left clear, or all filled with one filler.
        if first[..., 3].any() and first.tobytes() not in seen:
            drawn.append((block, top, _tile(art, side, block.form, block.frames[0], block.form.value[-1])))
        seen.add(first.tobytes())
        top += block.rows_a_frame * len(block.frames)
    return encode_pixels(sheet), side, drawn


def _assemble(project: Project, tileset: tiles.Tileset) -> Project:
    source, cut = tileset.autotiles, tileset.sheet
    assert source and cut
    content = project.assets[source.art_path]
    sheet, side, drawn = _sheet(content, source.layout)
    for block, top, middle in drawn:
        tileset = _with_terrain(tileset, block, top, middle)
    source = source.evolve(checksum=zlib.crc32(content))
    tileset = tileset.evolve(sheet=cut.evolve(art_resolution=(side, side)), autotiles=source)
    return project.evolve(assets=project.assets.set(cut.art_path, sheet)).put(tileset)


def _with_terrain(tileset: tiles.Tileset, block: _AutotileBlock, top: int, middle: Art) -> tiles.Tileset:
    """Unless it has this block's tiles already, with whatever the designer has made of them."""
    terrains = tileset.terrains or (tiles.TerrainSet(name=tileset.name, matches="mixed"),)
    if any(tile.place == (0, top) for tile in tileset.tiles):
        return tileset
    kinds = terrains[0].kinds
    # Ground that shows what is under it leaves the passability to that.
    level = block.passability if block.passability or (middle[..., 3] == 255).all() else None
    number, added, marks = len(kinds) + 1, [], []
    for index, shape in enumerate(block.form.value):
        place = OrderedPair(index % _COLUMNS, top + index // _COLUMNS)
        frames = (OrderedPair(place.x, place.y + frame * block.rows_a_frame) for frame in block.order)
        animation = tuple(tiles.AnimationFrame(place=at, milliseconds=_FRAME_MILLISECONDS) for at in frames)
        tile = tiles.MapTile(place=place, description=block.name, passability=level, animation=animation)
        added.append(tile)
        marks.append(tiles.TerrainTile(place=place, centre=number, around=tiles.marks_for(shape, number)))
    colour = "#" + bytes(middle[..., :3].mean((0, 1)).astype(np.uint8)).hex()
    kinds += (tiles.TerrainKind(name=block.name, colour=colour, joins=_ALL_WATERS if block.joins else ()),)
    grown = terrains[0].evolve(kinds=kinds, tiles=(*terrains[0].tiles, *marks))
    return tileset.evolve(tiles=(*tileset.tiles, *added), terrains=(grown, *terrains[1:]))
