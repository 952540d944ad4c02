"""Draws a map's layers from cached pages, with less detail the further out the view is."""

import math
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QImage, QPainter

from editor.document.blocks import chunks_under, read_block
from editor.render.atlas import Atlas
from editor.render.page_cache import PageCache
from editor.render.viewport import Viewport
from engine.model.grid import EMPTY_CHUNK
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.tiles import Tileset
from engine.player.qt.art import ArtCache, blank_image, tinted
from engine.scene.draw import Blit, Rect
from engine.scene.objects import Pictures
from engine.scene.placement import Tilesets, cells_touching, directions, tilesets_of

_PAGE = 256  # pixels a side, at every level of detail
_KEPT_ATLASES = 4
# Zoomed out, a page with more overhanging tiles than this is drawn with each squeezed into its cell.
_MOST_DRAWN_SINGLY = 8192


def pixel_bounds(game_map: Map) -> Rect:
    """The map's cells in pixels, widened by its layers' offsets."""
    cells = bounds = Rect(0, 0, game_map.width * game_map.cell_size.x, game_map.height * game_map.cell_size.y)
    for layer in game_map.tiles:
        bounds = bounds.united(cells.moved(*layer.offset))
    return bounds


class _Shown(NamedTuple):
    """What a layer has on a page."""

    layer: Layer
    cells: Rect | None
    pictures: list[Blit]


class LayerRenderer:
    def __init__(self, cache_bytes: int = 48 << 20) -> None:
        self.art = ArtCache()
        self._pages = PageCache(cache_bytes)
        self._atlases: OrderedDict[Hashable, Atlas] = OrderedDict()
        self._latest: tuple[object, Atlas] | None = None
        self._pictures = Pictures()

    def paint(
        self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport, layers: Sequence[Layer]
    ) -> None:
        atlas = self.atlas(project, game_map)
        bounds = pixel_bounds(game_map)
        level = max(0, math.floor(-math.log2(viewport.scale) + 0.3))
        painter.save()
        painter.setClipRect(viewport.to_device(bounds), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, viewport.scale < 1)
        for page in viewport.pages(bounds, _PAGE << level, _PAGE << level):
            shown = []
            source: list[object] = [atlas, game_map.draw_order]
            for layer in layers:
                cells = cells_touching(page, atlas.reach, game_map, layer.offset)
                chunks = chunks_under(layer.cells, cells) if cells else []
                painted = cells if any(chunk is not EMPTY_CHUNK for chunk in chunks) else None
                blits = [blit for _, blit in self._pictures.within(project, game_map, layer, page)]
                if painted or blits:
                    shown.append(_Shown(layer, painted, blits))
                    source.append((chunks, cells, blits, layer.opacity, layer.tint, layer.offset))
            if shown:
                render = partial(_render_page, atlas, game_map, page, level, shown)
                image = self._pages.get((game_map.id, page), source, render)
                painter.drawImage(viewport.to_device(page), image)
        painter.restore()

    def atlas(self, project: Project, game_map: Map) -> Atlas:
        if self.art.use(project.assets):
            self._atlases.clear()
            self._latest = None
        tilesets = tilesets_of(project, game_map)
        if self._latest is None or self._latest[0] != (tilesets, game_map.cell_size):
            key = _looks(tilesets), game_map.cell_size
            atlas = self._atlases.pop(key, None) or Atlas(tilesets, game_map.cell_size, self.art)
            self._atlases[key] = atlas
            if len(self._atlases) > _KEPT_ATLASES:
                self._atlases.popitem(last=False)
            self._latest = (tilesets, game_map.cell_size), atlas
        return self._latest[1]


def _looks(tilesets: Tilesets) -> Hashable:
    """All that decides how tiles are drawn, so that editing a description redraws nothing."""

    def look(tileset: Tileset) -> Hashable:
        own_art = (tile for tile in tileset.tiles if tile.art_path or tile.animation)
        tiles = tuple((t.place, t.art_path, t.art_resolution, t.art_origin, t.animation) for t in own_art)
        return tileset.sheet, tileset.offset, tileset.fit_to_cell, tiles

    return tuple(look(tileset) if tileset else None for tileset in tilesets)


def _render_page(atlas: Atlas, game_map: Map, page: Rect, level: int, shown: list[_Shown]) -> QImage:
    image = blank_image(_PAGE, _PAGE)
    for layer, cells, pictures in shown:
        target = blank_image(_PAGE, _PAGE) if layer.tint else image
        with QPainter(target) as painter:
            painter.setOpacity(layer.opacity if target is image else 1)
            painter.scale(0.5**level, 0.5**level)
            painter.translate(layer.offset.x - page.x, layer.offset.y - page.y)
            if cells:
                painter.save()
                painter.translate(cells.x * game_map.cell_size.x, cells.y * game_map.cell_size.y)
                _paint_cells(painter, atlas, game_map, layer, cells, level)
                painter.restore()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, level > 0)
            for blit in pictures:
                atlas.art.paint(painter, blit)
        if layer.tint:
            with QPainter(image) as painter:
                painter.setOpacity(layer.opacity)
                painter.drawImage(0, 0, tinted(target, layer.tint))
    return image


def _paint_cells(
    painter: QPainter, atlas: Atlas, game_map: Map, layer: Layer, cells: Rect, level: int
) -> None:
    cell_width, cell_height = game_map.cell_size
    # Where a cell is smaller than a pixel, every so many stand for the rest.
    stride = max(1, (1 << level) // max(cell_width, cell_height))
    numbers = atlas.numbers(read_block(layer.cells, cells)[::stride, ::stride])
    if (
        stride == 1
        and atlas.overhangs(numbers)
        and (level == 0 or np.count_nonzero(numbers) <= _MOST_DRAWN_SINGLY)
    ):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, level > 0)
        atlas.paint_each(painter, numbers, *directions(game_map))
    else:
        painter.drawImage(
            QRectF(0, 0, cells.width * cell_width, cells.height * cell_height), atlas.gather(numbers, level)
        )
