"""Adds a terrain whose tiles are all drawn from two pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from editor.media.assets import ImageFile, add_asset, encode_pixels, pixels_of, tile_pixels
from editor.media.edge_art import COLUMNS, ROWS, EdgeStyle, Pixels, terrain_sheet
from engine.model import tiles
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ids import new_id
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.project import Project

# What the new tiles take over. Edge marks and collision shapes fit only the shape that they were made for.
_INHERITED = (
    *("passability", "hides_edges", "counter", "ladder", "bush", "overhead", "no_landing", "specials"),
    *("tags", "terrain_tag", "light", "category", "properties"),
)


class SourcePicture(NamedTuple):
    """A centre or an edge."""

    frames: Sequence[Pixels]
    tile: tiles.MapTile = tiles.MapTile(place=ORIGIN)
    tileset: tiles.Tileset | None = None


def picture_of_file(image: ImageFile) -> SourcePicture:
    return SourcePicture([pixels_of(image.content)])


def picture_of_tile(project: Project, choice: tiles.TileChoice) -> SourcePicture:
    """With all the frames of its animation. Raises ValueError if its art is missing."""
    tileset = project.tilesets[choice.tileset]
    tile = tileset.stored(choice.place)
    places = [frame.place for frame in tile.animation] or [choice.place]
    art = tile_pixels(project, tileset, places)
    if not all(place in art and art[place].size for place in places):
        raise ValueError("The art of that tile is missing.")
    return SourcePicture([art[place] for place in places], tile, tileset)


def add_drawn_terrain(
    project: Project, name: str, centre: SourcePicture, edge: SourcePicture, style: EdgeStyle
) -> tuple[Project, tiles.Tileset]:
    """Also returns the new tileset, which has that one terrain. Raises ValueError if the two do not fit."""
    animation = max(centre.tile.animation, edge.tile.animation, key=len)
    height, width = centre.frames[0].shape[:2]
    count = max(1, len(animation))
    if count * ROWS * height > MAX_IMAGE_SIDE:
        raise ValueError(f"With {count} frames the sheet would be over {MAX_IMAGE_SIDE} px high.")
    if any(frame.shape != centre.frames[0].shape for frame in centre.frames):
        raise ValueError("The frames of the centre differ in size.")
    pairs = [(centre.frames[n % len(centre.frames)], edge.frames[n % len(edge.frames)]) for n in range(count)]
    pixels = np.concatenate([terrain_sheet(*pair, style) for pair in pairs])
    image = ImageFile(name, encode_pixels(pixels), OrderedPair(pixels.shape[1], pixels.shape[0]))
    project, path = add_asset(project, image)
    places = {shape: OrderedPair(n % COLUMNS, n // COLUMNS) for n, shape in enumerate(tiles.BLOB_SHAPES)}
    marks = [
        tiles.TerrainTile(place=place, around=tiles.marks_for(shape, 1), centre=1)
        for shape, place in places.items()
    ]
    colour = "#" + bytes(centre.frames[0][..., :3].mean((0, 1)).astype(np.uint8)).hex()
    kind = tiles.TerrainKind(name=name, colour=colour)
    inside = _stated(centre.tile)
    on_the_rim = inside | _stated(edge.tile)
    made = [
        tiles.MapTile(place=place, description=name).evolve(
            animation=[f.evolve(place=(place.x, place.y + n * ROWS)) for n, f in enumerate(animation)],
            **(inside if shape == tiles.BLOB_SHAPES[-1] else on_the_rim),
        )
        for shape, place in places.items()
    ]
    tileset = tiles.Tileset(
        id=new_id(name),
        name=name,
        sheet=tiles.Sheet(art_path=path, art_resolution=OrderedPair(width, height)),
        terrains=(tiles.TerrainSet(name=name, matches="mixed", kinds=(kind,), tiles=tuple(marks)),),
        tiles=tuple(made),
    )
    if centre.tileset:
        tileset = tileset.evolve(offset=centre.tileset.offset, fit_to_cell=centre.tileset.fit_to_cell)
    return project.put(tileset), tileset


def _stated(tile: tiles.MapTile) -> dict[str, object]:
    plain = tiles.MapTile(place=ORIGIN)
    return {name: getattr(tile, name) for name in _INHERITED if getattr(tile, name) != getattr(plain, name)}
