"""Draws any part of a map's layers at any scale, in a time that follows the pixels and not the cells."""

import math
from collections import OrderedDict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import cast

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage, QPainter

from editor.document.blocks import read_block
from editor.render.atlas import Atlas
from editor.render.loose_tiles import paint_loose_tiles
from editor.render.object_art import paint_image_layer, paint_text
from editor.render.pixels import pixels_within, to_image
from editor.render.raster import Raster
from editor.render.rules_in_sight import cells_showing_in, drawn_in, drawn_so_far
from editor.render.viewport import Viewport
from engine.model.drawn_tiles import has_rule_layers, with_drawn_tiles
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.grid import CHUNK
from engine.model.layer_tree import with_planes
from engine.model.layers import ArtLayer, ImageLayer, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.player.qt.art import ArtCache, blank_image, tinted
from engine.scene.draw import Rect
from engine.scene.layer_art import Pictures
from engine.scene.loose_tiles import is_loose, loose_margin
from engine.scene.picture_fit import fitted_blits
from engine.scene.placement import directions, looks_of, tilesets_of
from engine.scene.projection import art_over, cells_touching, map_rect

_SPARE_ATLASES, _SPARE_BYTES = 3, 16 << 20  # kept beside the one in use, for a return to another map
_SMALLEST_OVERHANGING = 4  # in smaller cells, a large tile is squeezed into its own


def pixel_bounds(game_map: Map) -> Rect:
    """The map's cells in pixels, widened by its layers' offsets."""
    cells = bounds = map_rect(game_map)
    for layer in game_map.art_layers() if game_map.image_layers else game_map.tiles_in_effect:
        if any(layer.offset) and not isinstance(layer, ObjectLayer):
            bounds = bounds.united(cells.moved(*layer.offset))
    return bounds


def with_rules_applied(
    project: Project, game_map: Map, layers: Sequence[ArtLayer], within: Rect | None = None
) -> tuple[Map, Sequence[ArtLayer]]:
    """The map `with_drawn_tiles`, and these of its layers with what their rules draw."""
    drawn = with_drawn_tiles(project, game_map, within)
    if drawn is game_map:
        return game_map, layers
    planes = {layer.id: layer.drawn for layer in drawn.tiles}
    return drawn, [
        layer.swap(rules=None, drawn=planes.get(layer.id, ()))
        if type(layer) is Layer and layer.rules
        else layer
        for layer in layers
    ]


class LayerRenderer:
    def __init__(self, art: ArtCache | None = None) -> None:
        self.art = art or ArtCache()
        self._assets: object = None
        self._atlases: OrderedDict[Hashable, Atlas] = OrderedDict()
        self._latest: tuple[object, Atlas] | None = None
        self._pictures = Pictures()

    def paint(
        self,
        painter: QPainter,
        project: Project,
        game_map: Map,
        viewport: Viewport,
        layers: Sequence[ArtLayer],
        milliseconds: int = 0,
    ) -> None:
        """Paints these layers, in the order given, with animations as they are at that time."""
        atlas = self.atlas(project, game_map)
        if has_rule_layers(project, game_map):
            seen = cells_showing_in(game_map, viewport.map_area(), atlas.reach)
            game_map, layers = with_rules_applied(project, game_map, layers, seen)
        tiles = [layer for layer in layers if isinstance(layer, Layer)]
        bounds = pixel_bounds(game_map)
        if len(tiles) < len(layers):
            layers = [layer for layer in layers if self._shows_art(project, game_map, layer)]
            if len(tiles) < len(layers):  # their art may lie anywhere
                bounds = viewport.map_area()
        for area in viewport.bands(bounds):
            raster = Raster(game_map, viewport.scale, area)
            left, top = viewport.left + area.x, viewport.top + area.y
            if raster.resamples or len(tiles) < len(layers) or any(layer.tint for layer in layers):
                draft = self._drafted(atlas, project, game_map, layers, raster, milliseconds)
                image = to_image(raster.finish(pixels_within(draft))) if raster.resamples else draft
                painter.drawImage(left, top, image)
                continue
            painter.save()
            painter.translate(left, top)
            painter.setClipRect(0, 0, area.width, area.height, Qt.ClipOperation.IntersectClip)
            _paint_cells(painter, atlas, game_map, tiles, raster, milliseconds)
            painter.restore()

    def _shows_art(self, project: Project, game_map: Map, layer: ArtLayer) -> bool:
        if isinstance(layer, ObjectLayer):
            return bool(self._pictures.on(project, game_map, layer))
        return isinstance(layer, Layer) or layer.image is not None

    def picture(self, project: Project, game_map: Map, scale: float) -> QImage:
        """All that is visible of a map's layers."""
        width, height = (max(1, round(n * scale)) for n in map_rect(game_map)[2:])
        image = blank_image(width, height)
        with QPainter(image) as painter:
            viewport = Viewport(0, 0, scale, Rect(0, 0, width, height))
            self.paint(painter, project, game_map, viewport, game_map.art_in_editor())
        return image

    def atlas(self, project: Project, game_map: Map) -> Atlas:
        """The one for the map's tilesets and cell size, which is kept while they stay the same."""
        self.art.use(project.assets)
        game_map = drawn_so_far(project, game_map)
        if project.assets is not self._assets:
            self._assets, self._latest = project.assets, None
            self._atlases.clear()
        source = project.tilesets, game_map.tilesets, game_map.cell_size
        if self._latest is None or self._latest[0] != source:
            tilesets = tilesets_of(project, game_map)
            key = looks_of(tilesets), game_map.cell_size
            atlas = self._atlases.pop(key, None) or Atlas(tilesets, game_map.cell_size, self.art)
            spare = self._atlases.values()
            while len(spare) > _SPARE_ATLASES or sum(each.bytes_held for each in spare) > _SPARE_BYTES:
                self._atlases.popitem(last=False)
            self._atlases[key] = atlas
            self._latest = source, atlas
        return self._latest[1]

    def moving(self, project: Project, game_map: Map, area: Rect, then: int, now: int) -> Iterator[Rect]:
        """The parts of an area of map pixels in which an animation shows another frame than it did."""
        atlas = self.atlas(project, game_map)
        game_map = drawn_in(project, game_map, area, atlas.reach)
        reach = atlas.reach
        if loose := [layer for layer in game_map.tiles_in_effect if is_loose(layer)]:
            margin = max(loose_margin(layer, game_map.cell_size) for layer in loose)
            reach = reach.widened(margin * max(game_map.cell_size))
        for layer in with_planes(game_map.layers_as_drawn()):
            if cells := cells_touching(area, reach, game_map, layer.offset):
                numbers = atlas.numbers(read_block(layer.cells, cells))
                changed = atlas.showing(numbers, then) != atlas.showing(numbers, now)
                for top in range(0, cells.height, CHUNK // 4):
                    rows, columns = (n.tolist() for n in np.nonzero(changed[top : top + CHUNK // 4]))
                    if rows:
                        box = Rect(min(columns), rows[0], 1, 1).united(Rect(max(columns), rows[-1], 1, 1))
                        art = art_over(game_map, box.moved(cells.x, cells.y + top), reach)
                        yield art.moved(*layer.offset)

    def _drafted(
        self,
        atlas: Atlas,
        project: Project,
        game_map: Map,
        layers: Sequence[ArtLayer],
        raster: Raster,
        milliseconds: int,
    ) -> QImage:
        draft = blank_image(raster.across.length, raster.down.length)
        # A layer with a tint is drawn alone, as is one that is not of tiles.
        for _, run in groupby(
            layers, lambda layer: layer.id if layer.tint or type(layer) is not Layer else ""
        ):
            together = list(run)
            target = blank_image(draft.width(), draft.height()) if together[0].tint else draft
            with QPainter(target) as painter:
                if isinstance(together[0], Layer):
                    _paint_cells(painter, atlas, game_map, cast(list[Layer], together), raster, milliseconds)
                else:
                    self._draft_pictures(painter, project, game_map, together[0], raster)
            if colour := together[0].tint:
                with QPainter(draft) as painter:
                    painter.drawImage(0, 0, tinted(target, colour))
        return draft

    def _draft_pictures(
        self,
        painter: QPainter,
        project: Project,
        game_map: Map,
        layer: ObjectLayer | ImageLayer,
        raster: Raster,
    ) -> None:
        across, down = raster.across, raster.down
        x, y = math.floor(across.start / across.factor), math.floor(down.start / down.factor)
        width, height = math.ceil(across.length / across.factor), math.ceil(down.length / down.factor)
        area = Rect(x, y, width + 1, height + 1)
        painter.setOpacity(layer.opacity)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, across.factor < 1)
        painter.translate(-across.start, -down.start)
        painter.scale(across.factor, down.factor)
        painter.translate(*layer.offset)
        if isinstance(layer, ImageLayer):
            paint_image_layer(painter, self.art, layer, area.moved(-layer.offset.x, -layer.offset.y))
            return
        for art in self._pictures.within(project, game_map, layer, area):
            painter.setOpacity(layer.opacity * art.thing.opacity)
            if art.blit:
                for blit in fitted_blits(art.blit, art.thing.fit):
                    self.art.paint(painter, blit)
            else:
                paint_text(painter, project, art.thing, game_map.cell_size)


def _paint_cells(
    painter: QPainter, atlas: Atlas, game_map: Map, layers: Sequence[Layer], raster: Raster, milliseconds: int
) -> None:
    """Where cells are only a few pixels, loose tiles are drawn in their nearest cells."""
    waiting: list[Layer] = []
    is_near = raster.side == game_map.cell_size or min(raster.side) >= _SMALLEST_OVERHANGING
    for layer in layers:
        if is_near and is_loose(layer):
            _paint_grids(painter, atlas, game_map, waiting, raster, milliseconds)
            paint_loose_tiles(painter, atlas, game_map, layer, raster, milliseconds)
            waiting = []
        elif layer.drawn:
            waiting += layer.drawn_as_layers
        waiting.append(layer)
    _paint_grids(painter, atlas, game_map, waiting, raster, milliseconds)


def _paint_grids(
    painter: QPainter, atlas: Atlas, game_map: Map, layers: Sequence[Layer], raster: Raster, milliseconds: int
) -> None:
    """Layers that lie alike are read in one go, since on a small area the calls are the cost."""
    side, full_size = raster.side, raster.side == game_map.cell_size
    for offset, run in groupby(layers, attrgetter("offset")):
        if (patch := raster.patch(offset, atlas.beyond)) is None:
            continue
        together = list(run)
        cells = patch.read([layer.cells for layer in together])
        if side == ONE_CELL and not (full_size or milliseconds):
            for layer, own in zip(together, cells, strict=True):
                painter.setOpacity(layer.opacity)
                painter.drawImage(patch.x, patch.y, atlas.dots(own))
            continue
        stacked = atlas.showing(atlas.numbers(cells), milliseconds)
        for layer, numbers, highest in zip(together, stacked, stacked.max((1, 2)).tolist(), strict=True):
            if not highest:
                continue
            painter.setOpacity(layer.opacity)
            large = atlas.overhanging(numbers) if full_size or min(side) >= _SMALLEST_OVERHANGING else None
            if large is None:
                painter.drawImage(patch.x, patch.y, atlas.gather(numbers, side))
                continue
            if not full_size:  # large tiles then just lie on top of the rest, which saves drawing all singly
                painter.drawImage(patch.x, patch.y, atlas.gather(numbers * ~large, side))
                numbers = numbers * large
            atlas.paint_each(painter, numbers, side, OrderedPair(patch.x, patch.y), directions(game_map))
