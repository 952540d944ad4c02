"""Edits to tilesets and their tiles."""

from collections.abc import Iterable, Sequence

import numpy as np

from editor.document.blocks import read_whole, whole, write_block
from editor.document.edits.map_edits import with_cells
from editor.document.media.assets import Picture, add_asset, size_of
from engine.model.cells import MAX_SHEET_SIDE, SLOT_BITS, SLOT_SHIFT
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import AnimationFrame, MapTile, Sheet, Tileset

# A collection has no sheet to give its tiles a place, so they fill rows of this many.
COLLECTION_COLUMNS = 8


def check_cut(sheet: Sheet, image_size: OrderedPair) -> None:
    """Raise ValueError if the sheet cannot be cut like this."""
    extent = sheet.extent(image_size)
    if 0 in extent:
        raise ValueError(
            f"No whole tile of that size fits in the image, which is {image_size.x}×{image_size.y}."
        )
    beyond = sheet.origin_of(OrderedPair(MAX_SHEET_SIDE, MAX_SHEET_SIDE))
    if any(
        start + tile <= side
        for start, tile, side in zip(beyond, sheet.art_resolution, image_size, strict=True)
    ):
        raise ValueError(f"That makes more than the limit of {MAX_SHEET_SIDE} tiles a side.")


def add_sheet(project: Project, name: str, picture: Picture, cut: Sheet) -> tuple[Project, Tileset]:
    check_cut(cut, picture.size)
    project, path = add_asset(project, picture)
    tileset = Tileset(id=new_id(name), name=name, sheet=cut.evolve(art_path=path))
    return project.put(tileset), tileset


def add_images(project: Project, collection: Tileset, pictures: Sequence[Picture]) -> Project:
    """Each picture becomes a tile, after those that the collection has."""
    last = collection.tiles[-1].place if collection.tiles else OrderedPair(-1, 0)
    first = last.y * COLLECTION_COLUMNS + min(last.x + 1, COLLECTION_COLUMNS)
    tiles = []
    for number, picture in enumerate(pictures, first):
        project, path = add_asset(project, picture)
        place = OrderedPair(number % COLLECTION_COLUMNS, number // COLLECTION_COLUMNS)
        tiles.append(
            MapTile(place=place, description=picture.name, art_path=path, art_resolution=picture.size)
        )
    return project.put(put_tiles(collection, tiles))


def put_tiles(tileset: Tileset, tiles: Iterable[MapTile]) -> Tileset:
    """A tile that states nothing is not stored."""
    new = {tile.place: tile for tile in tiles}
    stating = (tile for tile in new.values() if tile != MapTile(place=tile.place))
    return tileset.evolve(tiles=(*(tile for tile in tileset.tiles if tile.place not in new), *stating))


def animate(
    project: Project, tileset: Tileset, places: Sequence[OrderedPair], frames: Sequence[AnimationFrame]
) -> Tileset:
    """The frames are the first tile's; each other tile gets those that lie as it does beside the first."""
    size = size_of(project.assets.get(tileset.sheet.art_path)) if tileset.sheet else None
    columns, rows = tileset.sheet.extent(size) if tileset.sheet and size else (MAX_SHEET_SIDE,) * 2
    tiles = []
    for place in places:
        dx, dy = place.x - places[0].x, place.y - places[0].y
        moved = [(frame, frame.place.x + dx, frame.place.y + dy) for frame in frames]
        for number, (_, x, y) in enumerate(moved, 1):
            if not (0 <= x < columns and 0 <= y < rows):
                raise ValueError(
                    f"In frame {number} the block would reach past the edge of the sheet. Remove it."
                )
        tiles.append(tileset.stored(place).evolve(animation=[f.evolve(place=(x, y)) for f, x, y in moved]))
    return put_tiles(tileset, tiles)


def usual_tile_size(tileset: Tileset) -> OrderedPair | None:
    """None for a collection whose images differ in size."""
    if tileset.sheet:
        return tileset.sheet.art_resolution
    sizes = {tile.art_resolution for tile in tileset.tiles}
    return sizes.pop() if len(sizes) == 1 else None


def without_tileset(game_map: Map, tileset_id: str) -> Map:
    """Erase a tileset's tiles, and close the gap that it leaves in the slots."""
    while tileset_id in game_map.tilesets:
        index = game_map.tilesets.index(tileset_id)
        slot = index + 1 << SLOT_SHIFT
        for layer in game_map.tiles:
            cells = read_whole(layer.cells)
            slots = cells & SLOT_BITS
            cells = np.where(slots < slot, cells, np.where(slots == slot, 0, cells - (1 << SLOT_SHIFT)))
            game_map = with_cells(game_map, layer, write_block(layer.cells, whole(layer.cells), cells))
        kept = game_map.tilesets[:index] + game_map.tilesets[index + 1 :]
        game_map = game_map.evolve(tilesets=kept, renumbered=game_map.renumbered + 1)
    return game_map


def with_slots_merged(game_map: Map, old_id: str, new_id: str) -> Map:
    """On a map that has both, the old tileset's cells take the same places in the new one."""
    if old_id not in game_map.tilesets or new_id not in game_map.tilesets:
        return game_map
    olds = [slot << SLOT_SHIFT for slot, key in enumerate(game_map.tilesets, 1) if key == old_id]
    new = np.uint32(game_map.tilesets.index(new_id) + 1 << SLOT_SHIFT)
    for layer in game_map.tiles:
        cells = read_whole(layer.cells)
        moved, found = cells & ~np.uint32(SLOT_BITS) | new, np.isin(cells & SLOT_BITS, olds)
        game_map = with_cells(game_map, layer, write_block(layer.cells, whole(layer.cells), moved, found))
    return without_tileset(game_map, old_id)
