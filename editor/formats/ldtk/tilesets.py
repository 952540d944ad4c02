"""An LDtk project's tilesets, and one of flat colours for each IntGrid layer."""

from pathlib import Path

import numpy as np

from editor.document.edits.tileset_edits import put_tiles
from editor.formats.importing.files import locate
from editor.formats.importing.staged import DraftTileset, GridValue, StagedImport
from editor.formats.ldtk.documents import LayerDefinition, LdtkTileset
from editor.media.assets import ImageFile, encode_pixels
from engine.model.cells import MAX_SHEET_SIDE
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.tiles import MapTile, Sheet, Tileset

_SWATCH = 16
_SWATCHES_ACROSS = 8


def read_tileset(staged: StagedImport, file: Path, given: LdtkTileset) -> DraftTileset:
    """One with no image file is LDtk's own atlas of icons, which is not ours to copy."""
    if given.image:
        art = staged.art(locate(file, given.image), file)
    else:
        art = staged.missing_art(file.parent / given.name)
    size = OrderedPair(given.tile_size, given.tile_size)
    sheet = Sheet(art_path=art.path, art_resolution=size, margin=given.padding, spacing=given.spacing)
    properties = {"tags": ", ".join(given.tags)} if given.tags else {}
    tileset = Tileset(id=new_id(given.name), name=given.name, sheet=sheet, properties=FrozenMap(properties))
    # LDtk numbers tiles by the width that it last saw, and counts a part of a column as one.
    columns = max(1, -((2 * given.padding - given.width) // (given.tile_size + given.spacing)))
    tags: dict[int, tuple[str, ...]] = {}
    for tag in given.tile_tags:
        tags |= {number: (*tags.get(number, ()), tag.name) for number in tag.tiles}
    data = {entry.tile: FrozenMap[str, PropertyValue](data=entry.data) for entry in given.tile_data}
    tiles = []
    for number in {**tags, **data}:
        place, stated = OrderedPair(number % columns, number // columns), data.get(number, FrozenMap())
        tiles.append(MapTile(place=place, tags=tags.get(number, ()), properties=stated))
    return staged.add_tileset(DraftTileset(put_tiles(tileset, tiles), file, wanted=bool(given.image)))


def grid_tileset(staged: StagedImport, file: Path, layer: LayerDefinition) -> DraftTileset:
    """Each value is a tile, so the grid stays editable and a value's passability is that tile's."""
    values = layer.values[: _SWATCHES_ACROSS * MAX_SHEET_SIDE]
    rows = max(1, -(-len(values) // _SWATCHES_ACROSS))
    pixels = np.zeros((rows, _SWATCHES_ACROSS, 4), np.uint8)
    tiles, meanings = [], {}
    for index, given in enumerate(values):
        place = OrderedPair(index % _SWATCHES_ACROSS, index // _SWATCHES_ACROSS)
        value = given.value or index + 1
        pixels[place.y, place.x] = (*bytes.fromhex(given.colour[1:]), 255)
        meanings[place] = GridValue(layer.name, value, given.name or "")
        tiles.append(MapTile(place=place, description=given.name or "", properties=FrozenMap(value=value)))
    pixels = pixels.repeat(_SWATCH, 0).repeat(_SWATCH, 1)
    name = f"{layer.name[:190]} values"
    size = OrderedPair(pixels.shape[1], pixels.shape[0])
    art = staged.add_picture(ImageFile(name, encode_pixels(pixels), size))
    sheet = Sheet(art_path=art.path, art_resolution=OrderedPair(_SWATCH, _SWATCH))
    tileset = Tileset(id=new_id(name), name=name, sheet=sheet, fit_to_cell=True, tiles=tuple(tiles))
    return staged.add_tileset(DraftTileset(tileset, file, grid_values=meanings))
