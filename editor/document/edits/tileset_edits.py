"""Edits to tilesets and their tiles."""

from collections.abc import Iterable, Sequence

import numpy as np

from editor.document.blocks import read_whole, write_whole
from editor.media.assets import ImageFile, add_asset, size_of
from engine.model.cells import MAX_SHEET_SIDE, MAX_SLOTS, SLOT_BITS, SLOT_SHIFT
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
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
        size = f"{image_size.x}×{image_size.y}"
        raise ValueError(f"No whole tile of that size fits in the image, which is {size}.")
    beyond, tile = sheet.origin_of(OrderedPair(MAX_SHEET_SIDE, MAX_SHEET_SIDE)), sheet.art_resolution
    if beyond.x + tile.x <= image_size.x or beyond.y + tile.y <= image_size.y:
        raise ValueError(f"That makes more than the limit of {MAX_SHEET_SIDE} tiles a side.")


def add_sheet(project: Project, name: str, picture: ImageFile, cut: Sheet) -> tuple[Project, Tileset]:
    """Also returns the new tileset. Raises ValueError if the cut does not fit the picture."""
    check_cut(cut, picture.size)
    project, path = add_asset(project, picture)
    tileset = Tileset(id=new_id(name), name=name, sheet=cut.evolve(art_path=path))
    return project.put(tileset), tileset


def add_images(project: Project, collection: Tileset, pictures: Sequence[ImageFile]) -> Project:
    """Each picture becomes a tile, after those that the collection has."""
    last = collection.tiles[-1].place if collection.tiles else OrderedPair(-1, 0)
    first = last.y * COLLECTION_COLUMNS + min(last.x + 1, COLLECTION_COLUMNS)
    tiles = []
    for number, picture in enumerate(pictures, first):
        project, path = add_asset(project, picture)
        place = OrderedPair(number % COLLECTION_COLUMNS, number // COLLECTION_COLUMNS)
        tile = MapTile(place=place, description=picture.name, art_path=path, art_resolution=picture.size)
        tiles.append(tile)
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
    columns = rows = MAX_SHEET_SIDE
    if tileset.sheet and (size := size_of(project.assets.get(tileset.sheet.art_path))):
        columns, rows = tileset.sheet.extent(size)
    tiles = []
    for place in places:
        dx, dy = place.x - places[0].x, place.y - places[0].y
        moved = [(frame, frame.place.x + dx, frame.place.y + dy) for frame in frames]
        for number, (_, x, y) in enumerate(moved, 1):
            if not (0 <= x < columns and 0 <= y < rows):
                cause = f"In frame {number} the block would reach past the edge of the sheet."
                raise ValueError(f"{cause} Remove it.")
        tiles.append(tileset.stored(place).evolve(animation=[f.evolve(place=(x, y)) for f, x, y in moved]))
    return put_tiles(tileset, tiles)


def usual_tile_size(tileset: Tileset) -> OrderedPair | None:
    """None for a collection whose images differ in size."""
    if tileset.sheet:
        return tileset.sheet.art_resolution
    sizes = {tile.art_resolution for tile in tileset.tiles}
    return sizes.pop() if len(sizes) == 1 else None


def renumber_slots(game_map: Map, old: Sequence[str], new: tuple[str, ...]) -> Map:
    """Renumbers cells from one list of tilesets to another. Tiles of those that it lacks are erased."""
    slots = np.arange(MAX_SLOTS + 1, dtype=np.uint32)
    slots[1 : len(old) + 1] = [new.index(key) + 1 if key in new else 0 for key in old]
    kept_bits = np.full(len(slots), ~np.uint32(SLOT_BITS))
    kept_bits[1:][slots[1:] == 0] = 0

    def renumbered(grid: Grid) -> Grid:
        cells = read_whole(grid)
        was = ((cells & SLOT_BITS) >> SLOT_SHIFT).astype(np.intp)
        cells = (cells & kept_bits.take(was) | (slots << SLOT_SHIFT).take(was)).astype(np.uint32, copy=False)
        return write_whole(grid, cells)

    pairs = ((layer, layer.with_grids(renumbered)) for layer in game_map.tiles)
    return game_map.swap(tilesets=new, tiles=tuple(was if was == now else now for was, now in pairs))


def without_tileset(game_map: Map, tileset_id: str, successor: str | None = None) -> Map:
    """Its tiles are erased, or become those in the same places of a `successor` that the map has."""
    kept = tuple(key for key in game_map.tilesets if key != tileset_id)
    removed = len(game_map.tilesets) - len(kept)
    if not removed or (successor and successor not in kept):
        return game_map
    meant = [key if key in kept else successor or "" for key in game_map.tilesets]
    return renumber_slots(game_map, meant, kept).evolve(renumbered=game_map.renumbered + removed)


def replace_tileset(project: Project, old_id: str, successor: str | None) -> Project:
    """`without_tileset`, on every map and in every prefab."""
    maps = (without_tileset(each, old_id, successor) for each in project.maps.values())
    prefabs = (each for each in project.prefabs.values() if old_id in each.content.tilesets)
    changed = (each.evolve(content=without_tileset(each.content, old_id, successor)) for each in prefabs)
    return project.put(*maps, *changed)
