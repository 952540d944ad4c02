"""RPG Maker's A1 to A4 sheets. Their quarter tiles are put together into an ordinary sheet."""

import re
import zlib
from collections.abc import Iterator

import numpy as np

from editor.media.assets import ImageFile, add_asset, asset_path, pixels_of, size_of
from editor.media.autotile_art import Art, assembled_sheet
from editor.media.autotile_blocks import COLUMNS, LARGEST_TILE, ROWS, AutotileBlock, Layout, tile_side
from engine.model import tiles
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.project import Project

LAYOUTS: dict[Layout, str] = {"A1": "water", "A2": "ground", "A3": "buildings", "A4": "walls"}
_FRAME_MILLISECONDS = 500
_ALL_WATERS = tuple(range(1, 17))


def recognise(picture: ImageFile) -> Layout | None:
    """By its name and proportions; at RPG Maker's usual 48 px, by its look alone."""
    named = re.search(r"(?<![0-9])(?:(?<![A-Za-z])a|(?<![A-Z])A)([1-4])(?![0-9])", picture.name)
    fitting = [layout for layout in LAYOUTS if picture.size.x * ROWS[layout] == picture.size.y * COLUMNS]
    if picture.size.x % (2 * COLUMNS) or picture.size.x > LARGEST_TILE * COLUMNS:
        return None
    if named:
        return next((layout for layout in fitting if layout[1] == named[1]), None)
    if picture.size.x != 48 * COLUMNS or not fitting or fitting == ["A3"]:
        return None
    if fitting == ["A4"]:
        return "A4"
    # Three frames of one water look much alike; three grounds do not.
    frames = pixels_of(picture.content)[:144, :288].astype(np.int16).reshape(144, 3, 96, 4)
    return "A1" if np.ptp(frames.mean((0, 2)), axis=0).max() < 4 else "A2"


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


def _assemble(project: Project, tileset: tiles.Tileset) -> Project:
    source, cut = tileset.autotiles, tileset.sheet
    assert source and cut
    content = project.assets[source.art_path]
    sheet, side, drawn = assembled_sheet(content, source.layout, source.tables)
    for block, middle in drawn.items():
        tileset = _with_terrain(tileset, block, middle)
    source = source.evolve(checksum=zlib.crc32(content))
    tileset = tileset.evolve(sheet=cut.evolve(art_resolution=(side, side)), autotiles=source)
    return project.evolve(assets=project.assets.set(cut.art_path, sheet)).put(tileset)


def terrain_kind(block: AutotileBlock, middle: Art | None) -> tiles.TerrainKind:
    """It has the colour of its middle tile, if that is known."""
    colour = None if middle is None else "#" + bytes(middle[..., :3].mean((0, 1)).astype(np.uint8)).hex()
    return tiles.TerrainKind(name=block.name, colour=colour, joins=_ALL_WATERS if block.joins else ())


def terrain_marks(block: AutotileBlock, number: int) -> Iterator[tiles.TerrainTile]:
    """For each of its shapes, where the block is the kind with that number."""
    for index, shape in enumerate(block.form.value):
        yield tiles.TerrainTile(
            place=block.place(index), centre=number, around=tiles.marks_for(shape, number)
        )


def animation_of(block: AutotileBlock, index: int) -> tuple[tiles.AnimationFrame, ...]:
    """Empty for a block that stands still."""
    places = (block.place(index, frame) for frame in block.order)
    return tuple(tiles.AnimationFrame(place=at, milliseconds=_FRAME_MILLISECONDS) for at in places)


def _with_terrain(tileset: tiles.Tileset, block: AutotileBlock, middle: Art) -> tiles.Tileset:
    """Unless it has this block's tiles already, with whatever the designer has made of them."""
    terrains = tileset.terrains or (tiles.TerrainSet(name=tileset.name, matches="mixed"),)
    if any(tile.place == block.place(0) for tile in tileset.tiles):
        return tileset
    kinds = (*terrains[0].kinds, terrain_kind(block, middle))
    # Ground that shows what is under it leaves the passability to that.
    level = block.passability if block.passability or (middle[..., 3] == 255).all() else None
    added = (
        tiles.MapTile(
            place=block.place(n), description=block.name, passability=level, animation=animation_of(block, n)
        )
        for n in range(len(block.form.value))
    )
    grown = terrains[0].evolve(kinds=kinds, tiles=(*terrains[0].tiles, *terrain_marks(block, len(kinds))))
    return tileset.evolve(tiles=(*tileset.tiles, *added), terrains=(grown, *terrains[1:]))
