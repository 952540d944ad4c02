"""Kept pictures of a map's layers, for views with more cells than can be drawn again at every turn."""

import math
from collections.abc import Sequence
from operator import is_

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QImage, QPainter, QPainterPath, QRegion

from editor.render.changes import art_source, changed_in_layers
from editor.render.layers import LayerRenderer, pixel_bounds, with_rules_applied
from editor.render.rules_in_sight import draw_on, drawn_so_far
from editor.render.viewport import Viewport
from engine.model.layers import ArtLayer
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect


class CachedImage:
    """One image of some layers. Only what an edit changed or a scroll uncovered is drawn again."""

    def __init__(self, renderer: LayerRenderer) -> None:
        self._renderer = renderer
        self._source: object = None
        self._layers: Sequence[ArtLayer] = ()
        self._viewport: Viewport | None = None
        self.image = QImage()

    def refresh(
        self, project: Project, game_map: Map, viewport: Viewport, layers: Sequence[ArtLayer]
    ) -> list[QRect]:
        """Returns the parts that were drawn. The viewport's area must start at 0, 0."""
        game_map, layers = with_rules_applied(project, game_map, layers)
        source, before, areas = art_source(project, game_map, layers), self._viewport, None
        if before and before[2:] == viewport[2:] and source == self._source:
            if (
                before == viewport
                and len(layers) == len(self._layers)
                and all(map(is_, layers, self._layers))
            ):
                self._source = source  # so that an equal copy is compared in depth only once
                return []
            reach = self._renderer.atlas(project, game_map).reach
            areas = changed_in_layers(game_map, self._layers, layers, reach)
        self._source, self._layers, self._viewport = source, layers, viewport
        if before is None or areas is None:
            self.image = blank_image(viewport.area.width, viewport.area.height)
            with QPainter(self.image) as painter:
                self._renderer.paint(painter, project, game_map, viewport, layers)
            return [self.image.rect()]
        stale = self._scroll(before, viewport)
        stale += [viewport.to_device(area).adjusted(-1, -1, 1, 1) & self.image.rect() for area in areas]
        stale = [rect for rect in stale if not rect.isEmpty()]
        with QPainter(self.image) as painter:
            for rect in stale:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
                painter.fillRect(rect, Qt.GlobalColor.black)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                self._renderer.paint(painter, project, game_map, viewport.showing(rect), layers)
        return stale

    def _scroll(self, before: Viewport, viewport: Viewport) -> list[QRect]:
        """Returns what that uncovers."""
        dx, dy = viewport.left - before.left, viewport.top - before.top
        if not (dx or dy):
            return []
        everything = self.image.rect()
        self.image = self.image.copy(everything.translated(-dx, -dy))
        return rects_of(QRegion(everything).subtracted(QRegion(everything.translated(dx, dy))))


class LayerImageCache:
    """One image for each layer, so that showing, hiding or painting a layer draws no other again.

    Where that would take too much memory, neighbouring layers share one.
    """

    def __init__(self, renderer: LayerRenderer, most_bytes: int = 48 << 20) -> None:
        self._renderer, self._most_bytes = renderer, most_bytes
        self._kept: dict[str, CachedImage] = {}
        self._shown: list[CachedImage] = []
        self._of: tuple[Project, Map, Viewport] | None = None
        self._window = QRect()  # where the images lie in the view
        self.is_catching_up = False  # rules are drawing bit by bit, so it wants another refresh soon

    def refresh(self, project: Project, game_map: Map, viewport: Viewport) -> list[QRect]:
        """Returns the parts of a view that has not moved which now look different."""
        known = None if self.is_catching_up else self._of
        if known and known[0] is project and known[1] is game_map and known[2] == viewport:
            return []
        self._of = project, game_map, viewport
        reach = self._renderer.atlas(project, game_map).reach
        self.is_catching_up = draw_on(project, game_map, viewport.map_area(), reach)
        game_map = drawn_so_far(project, game_map)
        window = _window_on(game_map, viewport)
        x, y, width, height = window.getRect()
        inner = Viewport(viewport.left - x, viewport.top - y, viewport.scale, Rect(0, 0, width, height))
        layers = game_map.art_layers()
        room = max(1, self._most_bytes // (4 * width * height))
        sharing = math.ceil(len(layers) / room) or 1
        kept, shown, stale = {}, [], []
        for first in range(0, len(layers), sharing):
            key = layers[first].id
            cached = kept[key] = self._kept.get(key) or CachedImage(self._renderer)
            if visible := [layer for layer in layers[first : first + sharing] if layer.visible]:
                stale += cached.refresh(project, game_map, inner, visible)
                shown.append(cached)
        is_rearranged = shown != self._shown or window != self._window
        self._kept, self._shown, self._window = kept, shown, window
        return [QRect(*viewport.area)] if is_rearranged else [rect.translated(x, y) for rect in stale]

    def paint(self, painter: QPainter) -> None:
        """As they were last refreshed."""
        corner = self._window.topLeft()
        for cached in self._shown:
            painter.drawImage(corner, cached.image)

    @property
    def bytes_held(self) -> int:
        return sum(cached.image.sizeInBytes() for cached in self._kept.values())

    def clear(self) -> None:
        self._kept, self._shown, self._of = {}, [], None


def _window_on(game_map: Map, viewport: Viewport) -> QRect:
    """Covers what is in view of the map. It is no larger than either, and keeps its size in a scroll."""
    bounds, area = viewport.to_device(pixel_bounds(game_map)), viewport.area
    width, height = max(1, min(area.width, bounds.width())), max(1, min(area.height, bounds.height()))
    x = max(bounds.x(), min(area.x, bounds.x() + bounds.width() - width))
    y = max(bounds.y(), min(area.y, bounds.y() + bounds.height() - height))
    return QRect(x, y, width, height)


def rects_of(region: QRegion) -> list[QRect]:
    """Rectangles that cover a region and little else. PyQt does not list a region's own."""
    if region.rectCount() <= 1:
        return [] if region.isEmpty() else [region.boundingRect()]
    path = QPainterPath()
    path.addRegion(region)
    return [polygon.boundingRect().toRect() for polygon in path.toSubpathPolygons()]
