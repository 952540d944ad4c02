"""Kept pictures of a map's layers, for views with more cells than can be drawn again at every turn."""

import math

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QImage, QPainter, QPainterPath, QRegion

from editor.render.changes import changed_areas
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect


class CachedImage:
    """It holds one image. Of that, only what an edit changed or a scroll uncovered is drawn again."""

    def __init__(self, renderer: LayerRenderer) -> None:
        self._renderer = renderer
        self._of: tuple[Project, Map, Viewport] | None = None
        self.image = QImage()

    def refresh(self, project: Project, game_map: Map, viewport: Viewport) -> list[QRect]:
        """Returns the parts that were drawn. The viewport's area must start at 0, 0."""
        if self._of and self._of[0] is project and self._of[1] is game_map and self._of[2] == viewport:
            return []
        stale = self._stale(project, game_map, viewport)
        self._of = project, game_map, viewport
        for rect in stale:
            with QPainter(self.image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
                painter.fillRect(rect, Qt.GlobalColor.black)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                part = viewport._replace(area=Rect(*rect.getRect()))
                self._renderer.paint(painter, project, game_map, part, game_map.layers_as_drawn())
        return stale

    def _stale(self, project: Project, game_map: Map, viewport: Viewport) -> list[QRect]:
        everything, areas = QRect(*viewport.area), None
        if self._of and self._of[2][2:] == viewport[2:]:
            reach = self._renderer.atlas(project, game_map).reach
            areas = changed_areas(self._of[:2], (project, game_map), reach, art_only=True)
        if areas is None or self._of is None:
            self.image = blank_image(everything.width(), everything.height())
            return [everything]
        stale = [viewport.to_device(area).adjusted(-1, -1, 1, 1).intersected(everything) for area in areas]
        dx, dy = viewport.left - self._of[2].left, viewport.top - self._of[2].top
        if dx or dy:
            self.image = self.image.copy(everything.translated(-dx, -dy))
            stale += rects_of(QRegion(everything).subtracted(QRegion(everything.translated(dx, dy))))
        return [rect for rect in stale if not rect.isEmpty()]


class LayerImageCache:
    """One for each layer, so that showing, hiding or filling a layer draws no other again.

    Where that would take too much memory, neighbouring layers share one.
    """

    def __init__(self, renderer: LayerRenderer, most_bytes: int = 48 << 20) -> None:
        self._renderer, self._most_bytes = renderer, most_bytes
        self._kept: dict[str, CachedImage] = {}

    def paint(
        self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport, part: QRect
    ) -> None:
        layers = [layer for depth in Depth for layer in game_map.tiles if layer.depth is depth]
        room = max(1, self._most_bytes // (4 * viewport.area.width * viewport.area.height))
        sharing = math.ceil(len(layers) / room) or 1
        kept, self._kept = self._kept, {}
        for first in range(0, len(layers), sharing):
            group = tuple(layers[first : first + sharing])
            snapshot = self._kept[group[0].id] = kept.get(group[0].id) or CachedImage(self._renderer)
            if any(layer.visible for layer in group):
                snapshot.refresh(project, game_map.swap(tiles=group), viewport)
                painter.drawImage(part, snapshot.image, part)

    @property
    def bytes_held(self) -> int:
        return sum(snapshot.image.sizeInBytes() for snapshot in self._kept.values())

    def clear(self) -> None:
        self._kept.clear()


def rects_of(region: QRegion) -> list[QRect]:
    """Rectangles that cover a region and little else. PyQt does not list a region's own."""
    if region.rectCount() <= 1:
        return [] if region.isEmpty() else [region.boundingRect()]
    path = QPainterPath()
    path.addRegion(region)
    return [polygon.boundingRect().toRect() for polygon in path.toSubpathPolygons()]
