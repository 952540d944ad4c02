"""Small pictures of maps, stamps and terrains."""

from collections.abc import Iterable

import numpy as np
from PyQt6.QtGui import QImage, QPainter

from editor.document.edits.map_edits import new_map
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting.regions import Region
from editor.painting.stamps import Stamp, as_map
from editor.painting.surfaces import RefusedError, TileSurface
from editor.painting.terrain import paint_terrain
from editor.painting.terrain_sets import Terrain, fittings_of
from editor.render.figures import figures_on, paint_figure
from editor.render.layers import LayerRenderer
from editor.render.overlays.passability import PassabilityRenderer
from editor.render.viewport import Viewport
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_CELL_SIDE
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import Tileset
from engine.player.qt.art import ArtCache, blank_image
from engine.scene.draw import Batch, Blit, Rect
from engine.scene.projection import map_rect


def fitting_scale(game_map: Map, width: int, height: int) -> float:
    """The largest at which the whole map fits in so many pixels."""
    bounds = map_rect(game_map)
    return min(width / bounds.width, height / bounds.height)


def thumbnail(renderer: LayerRenderer, project: Project, game_map: Map, side: int) -> QImage:
    """In the middle of a square, with its entities. A map with no layer shows its passability."""
    scale = min(fitting_scale(game_map, side, side), 3)
    if scale >= 2:
        scale = int(scale)
    bounds = map_rect(game_map)
    width, height = bounds.width * scale, bounds.height * scale
    viewport = Viewport(int(side - width) // 2, int(side - height) // 2, scale, Rect(0, 0, side, side))
    image = blank_image(side, side)
    with QPainter(image) as painter:
        renderer.paint(painter, project, game_map, viewport, game_map.art_in_editor())
        if not game_map.tiles:
            PassabilityRenderer().paint(painter, project, game_map, viewport)
        for figure in figures_on(game_map):
            paint_figure(painter, renderer.art, project, game_map, viewport, *figure)
    return image


def tile_image(art: ArtCache, tileset: Tileset, place: OrderedPair) -> QImage:
    tile = tileset.tile(place)
    source = Rect(*tile.art_origin, *(tile.art_resolution or (16, 16)))
    return art.flatten(Batch.of(Blit(tile.art_path or "", source, source)))


def is_see_through(art: ArtCache, project: Project, tiles: Iterable[tuple[str, OrderedPair]]) -> bool:
    """Whether any of these, by tileset and place, would show what is under it."""
    art.use(project.assets)
    for key, place in tiles:
        alpha = tile_image(art, project.tilesets[key], place).convertToFormat(QImage.Format.Format_Alpha8)
        solid = QImage(alpha)
        solid.fill(255)
        if alpha != solid:
            return True
    return False


def stamp_map(project: Project, stamp: Stamp) -> Map:
    """With the cell size of its first tileset."""
    sizes = (usual_tile_size(project.tilesets[key]) for key in stamp.used_tilesets if key in project.tilesets)
    size = next(filter(None, sizes), OrderedPair(16, 16))
    return as_map(stamp, OrderedPair(*(min(side, MAX_CELL_SIDE) for side in size)))


def terrain_sample(project: Project, terrain: Terrain, *rows: str) -> Map:
    """A map with the terrain painted wherever the rows have a "#". It is empty while no tile is marked."""
    sample = new_map("", len(rows[0]), len(rows))
    region = Region(Rect(0, 0, sample.width, sample.height), np.array([list(row) for row in rows]) == "#")
    try:
        return paint_terrain(project, sample, sample.tiles[0].id, region, terrain)
    except RefusedError:
        return sample


def terrain_thumbnail(renderer: LayerRenderer, project: Project, terrain: Terrain, side: int) -> QImage:
    """A small patch, cut out of its surroundings."""
    fitter = fittings_of(project.tilesets[terrain.tileset_id])[terrain.set_index]
    if fitter.by_corners and terrain.kind != fitter.background:
        return thumbnail(renderer, project, terrain_sample(project, terrain, "...", ".#.", "..."), side)
    sample = terrain_sample(project, terrain, ".....", *[".###."] * 3, ".....")
    patch = TileSurface(sample.tiles[0].id).lift(project, sample, Region.of(Rect(1, 1, 3, 3)))
    return thumbnail(renderer, project, as_map(patch, sample.cell_size), side)
