"""A kept picture of a map's layers, for views that show more cells than can be drawn again at every turn."""

from collections.abc import Sequence

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QImage, QPainter, QPainterPath, QRegion

from editor.render.changes import changed_areas
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect


class Snapshot:
    """It holds one image. Of that, only what an edit changed or a scroll uncovered is drawn again."""

    def __init__(self, renderer: LayerRenderer) -> None:
        self._renderer = renderer
        self._image = QImage()
        self._of: tuple[Project, Map, Viewport] | None = None

    def image(self, project: Project, game_map: Map, viewport: Viewport) -> QImage:
        """The viewport's area must start at 0, 0."""
        self.refresh(project, game_map, viewport)
        return self._image

    def refresh(self, project: Project, game_map: Map, viewport: Viewport) -> Sequence[QRect]:
        """Returns the parts that were drawn."""
        stale = self._stale(project, game_map, viewport)
        self._of = project, game_map, viewport
        for rect in stale:
            with QPainter(self._image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(rect, Qt.GlobalColor.transparent)
                part = viewport._replace(area=Rect(*rect.getRect()))
                self._renderer.paint(painter, project, game_map, part, game_map.layers_as_drawn())
        return stale

    def _stale(self, project: Project, game_map: Map, viewport: Viewport) -> list[QRect]:
        everything, areas = QRect(*viewport.area), None
        if self._of and self._of[2][2:] == viewport[2:]:
            reach = self._renderer.atlas(project, game_map).reach
            areas = changed_areas(self._of[:2], (project, game_map), reach, art_only=True)
        if areas is None or self._of is None:
            self._image = blank_image(everything.width(), everything.height())
            return [everything]
        stale = [viewport.to_device(area).adjusted(-2, -2, 2, 2).intersected(everything) for area in areas]
        dx, dy = viewport.left - self._of[2].left, viewport.top - self._of[2].top
        if dx or dy:
            self._image = self._image.copy(everything.translated(-dx, -dy))
            stale += rects_of(QRegion(everything).subtracted(QRegion(everything.translated(dx, dy))))
        return [rect for rect in stale if not rect.isEmpty()]


def rects_of(region: QRegion) -> list[QRect]:
    """Rectangles that cover a region and little else. PyQt does not list a region's own."""
    bounds = region.boundingRect()
    if region.rectCount() <= 1:
        return [bounds] * region.rectCount()
    path = QPainterPath()
    path.addRegion(region)
    return [polygon.boundingRect().toRect() for polygon in path.toSubpathPolygons()]
