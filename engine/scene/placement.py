"""Where art goes, relative to the top left corner of its cell. The editor and the game both use this."""

from collections.abc import Hashable, Mapping
from functools import reduce

from engine.model.actors import Sprite
from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import Compass, Flip, OrderedPair
from engine.model.maps import Map
from engine.model.media_formats import declared_size
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.scene.draw import Blit, Rect

_LARGEST_PLACEHOLDER = 128 * 128  # pixels
_SIGNS = {"right": 1, "left": -1, "down": 1, "up": -1}
_SPRITE_ROWS = (Compass.SOUTH, Compass.WEST, Compass.EAST, Compass.NORTH)

Tilesets = tuple[Tileset | None, ...]


def tilesets_of(project: Project, game_map: Map) -> Tilesets:
    """By slot, from slot 1; None where the tileset is gone."""
    return tuple(project.tilesets.get(tileset_id) for tileset_id in game_map.tilesets)


def directions(game_map: Map) -> tuple[int, int]:
    """1 or -1: the way along a row, and from row to row, in which tiles are drawn."""
    across, down = game_map.draw_order.split("-")
    return _SIGNS[across], _SIGNS[down]


def frame_at(tile: MapTile, milliseconds: int) -> OrderedPair:
    """The place of the tile that shows at this time."""
    into_loop = milliseconds % (sum(frame.milliseconds for frame in tile.animation) or 1)
    for frame in tile.animation:
        if into_loop < frame.milliseconds:
            return frame.place
        into_loop -= frame.milliseconds
    return tile.animation[0].place if tile.animation else tile.place


def place_cell(tilesets: Tilesets, cell: int, cell_size: OrderedPair, milliseconds: int = 0) -> Blit:
    """For a packed cell. One whose tileset is gone gets a placeholder."""
    slot, place, flip = unpack_tile(cell)
    tileset = in_slot(tilesets, slot)
    if tileset is None:
        return Blit("", Rect(0, 0, *cell_size), Rect(0, 0, *cell_size))
    return place_tile(tileset, place, flip, cell_size, milliseconds)


def place_tile(
    tileset: Tileset, place: OrderedPair, flip: Flip, cell_size: OrderedPair, milliseconds: int = 0
) -> Blit:
    """A tile of any size stands on its cell's bottom left corner. A diagonal flip swaps its sides."""
    tile = tileset.tile(place)
    shown = tileset.tile(frame_at(tile, milliseconds)) if tile.animation else tile
    width, height = tile.art_resolution or cell_size
    if flip & Flip.DIAGONAL:
        width, height = height, width
    if tileset.fit_to_cell:
        width, height = cell_size
    source = Rect(*shown.art_origin, *(shown.art_resolution or cell_size))
    target = Rect(tileset.offset.x, tileset.offset.y + cell_size.y - height, width, height)
    return Blit(shown.art_path or "", source, target, flip)


def is_large(blit: Blit) -> bool:
    return blit.target.width * blit.target.height > _LARGEST_PLACEHOLDER


def bounded(blit: Blit, assets: Mapping[str, bytes], cell_size: OrderedPair) -> Blit:
    """A large placeholder shrinks to its cell, since a mistyped size would take gigabytes."""
    if not is_large(blit):
        return blit
    size = declared_size(assets.get(blit.art_path, b""))
    if size and blit.source.clipped(Rect(0, 0, *size)) == blit.source:
        return blit
    return blit._replace(target=Rect(0, 0, *cell_size))


def reach(tilesets: Tilesets, cell_size: OrderedPair) -> Rect:
    """Covers the art of any tile, however it is flipped."""
    covered = [Rect(0, 0, *cell_size)]
    for tileset in filter(None, tilesets):
        sizes = {tile.art_resolution for tile in tileset.tiles}
        sizes.add(tileset.sheet.art_resolution if tileset.sheet else None)
        side = max(max(size or cell_size) for size in (*sizes, None))
        covered.append(Rect(tileset.offset.x, tileset.offset.y + cell_size.y - side, side, side))
    return reduce(Rect.united, covered)


def place_sprite(sprite: Sprite, facing: Compass, cell_size: OrderedPair, frame: int | None = None) -> Blit:
    """A sprite stands in the middle of its cell's bottom edge, scaled as the cell is. Frames count from 0."""
    frame_width, frame_height = sprite.frame_size
    row = _SPRITE_ROWS.index(facing.parts[0]) if sprite.turns else 0
    frame = sprite.standing_frame if frame is None else frame
    lift = sprite.lift * cell_size.x // sprite.cell_width
    width, height = (max(1, side * cell_size.x // sprite.cell_width) for side in sprite.frame_size)
    source = Rect(*sprite.origin, *sprite.frame_size).moved(frame * frame_width, row * frame_height)
    target = Rect((cell_size.x - width) // 2, cell_size.y - height - lift, width, height)
    return Blit(sprite.art_path, source, target)


def looks_of(tilesets: Tilesets) -> Hashable:
    """All that decides how tiles are drawn, so that editing a description redraws nothing."""

    def look(tileset: Tileset) -> Hashable:
        own_art = (tile for tile in tileset.tiles if tile.art_path or tile.animation)
        tiles = tuple((t.place, t.art_path, t.art_resolution, t.art_origin, t.animation) for t in own_art)
        return tileset.sheet, tileset.offset, tileset.fit_to_cell, tiles

    return tuple(look(tileset) if tileset else None for tileset in tilesets)


def sprite_reach(project: Project) -> int:
    """From how many cells away a sprite may show on a cell. Cells may be half as high as wide."""
    sprites = project.sprites.values()
    return 1 + max((2 * (max(s.frame_size) + s.lift) // s.cell_width for s in sprites), default=0)
