"""Where the world's maps and arrows lie on the screen, and their picture."""

from collections.abc import Sequence
from functools import reduce

from PyQt6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from editor.analysis.transfers import MapLink, links_of, one_for_each_exit
from editor.analysis.world_layout import lay_out
from editor.document.edits.doors import DoorEnd
from editor.render.layers import LayerRenderer
from editor.ui.widgets.theme import colour
from editor.ui.world.arrows import paint_arrows, paint_dead_end
from editor.ui.world.map_pictures import MapPictures
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.projection import cell_holding, cell_middle, cell_rect

_NARROWEST_NAMED = 36


class WorldPicture:
    def __init__(self, renderer: LayerRenderer, project: Project) -> None:
        """It is empty until `follow` is called."""
        self.project = Project.empty(project.settings)
        self.places: dict[str, Rect] = {}
        self.links: list[MapLink] = []
        self.links_at: dict[str | None, list[MapLink]] = {}
        self.zoom = 1.0
        self.corner = QPointF()
        self.waiting: list[str] = []  # maps in sight whose thumbnails are not made yet
        self._arrows: list[MapLink] = []
        self._frames: dict[str, Rect] = {}
        self.pictures = MapPictures(renderer)
        self._layers: list[QPixmap] = []
        self._drawn_for: object = None
        self._in_sight = 0

    def follow(self, project: Project) -> None:
        """Lays the maps out anew. Those that were there keep their places."""
        self.project = project
        self.links, self.links_at = links_of(project), {}
        self._drawn_for = None
        self._arrows = one_for_each_exit(self.links)
        self.places = lay_out(project, self.links, self.places, self._frames)
        for link in self.links:
            for map_id in {end.map_id for end in (link.start, link.goal) if end}:
                self.links_at.setdefault(map_id, []).append(link)

    def put(self, map_id: str, place: Rect) -> None:
        """For as long as it is being dragged."""
        if self.places[map_id] != place:
            self.places[map_id] = place
            self._drawn_for = None

    def bounds(self) -> QRectF:
        """Around all maps, in map pixels."""
        return QRectF(*reduce(Rect.united, self.places.values())) if self.places else QRectF(0, 0, 1, 1)

    def rect_of(self, map_id: str) -> QRectF:
        return QRectF(*(n * self.zoom for n in self.places[map_id])).translated(self.corner)

    def cell_of(self, end: DoorEnd) -> QRectF:
        cell = cell_rect(self.project.maps[end.map_id], Rect(*end.cell, 1, 1))
        return QRectF(*(n * self.zoom for n in cell)).translated(self.rect_of(end.map_id).topLeft())

    def end_at(self, point: QPointF) -> DoorEnd | None:
        """The map and cell under a point of the screen."""
        spot = (point - self.corner) / self.zoom
        x, y = spot.x(), spot.y()
        for key, (left, top, width, height) in reversed(self.places.items()):
            if left <= x < left + width and top <= y < top + height:
                return DoorEnd(key, cell_holding(self.project.maps[key].cell_size, x - left, y - top))
        return None

    def paint(self, painter: QPainter, size: QSize, ratio: float, pointed: str | None) -> None:
        """The arrows of the `pointed` map stand out. While any map is `waiting`, paint again."""
        source = self.zoom, QPointF(self.corner), size, ratio, colour("void").rgb()
        if source != self._drawn_for:
            self._drawn_for = source
            self._begin(size, ratio, painter.font())
        maps, arrows, names = self._layers
        self.pictures.begin(self._in_sight)
        with QPainter(maps) as adding:
            adding.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            within, project = QRectF(0, 0, size.width(), size.height()), self.project
            self.waiting = [
                key
                for key in self.waiting
                if not self.pictures.paint(adding, project, project.maps[key], self.rect_of(key), within)
            ]
        painter.drawPixmap(0, 0, maps)
        painter.setOpacity(0.35 if pointed else 1)
        painter.drawPixmap(0, 0, arrows)
        painter.setOpacity(1)
        self._paint_links(painter, one_for_each_exit(self.links_at.get(pointed, ())), lit=True)
        painter.drawPixmap(0, 0, names)

    def _begin(self, size: QSize, ratio: float, font: QFont) -> None:
        """Maps, arrows and names each have a picture, which is kept while the view holds still."""
        self._layers = [QPixmap(size * ratio) for _ in range(3)]
        for number, pixmap in enumerate(self._layers):
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(QColor(0, 0, 0, 0) if number else colour("void"))
        within = QRectF(0, 0, size.width(), size.height())
        self.waiting = [key for key in self.places if self.rect_of(key).intersects(within)]
        self._in_sight = len(self.waiting)
        with QPainter(self._layers[1]) as painter:
            self._paint_links(painter, self._arrows, lit=False)
        with QPainter(self._layers[2]) as painter:
            painter.setFont(font)
            for key in self.waiting:
                if (rect := self.rect_of(key)).width() >= _NARROWEST_NAMED:
                    _paint_name(painter, self.project.maps[key].label, rect, within)

    def _paint_links(self, painter: QPainter, links: Sequence[MapLink], lit: bool) -> None:
        left, top, zoom, maps = self.corner.x(), self.corner.y(), self.zoom, self.project.maps

        def spot(end: DoorEnd) -> tuple[float, float]:
            x, y, _, _ = self.places[end.map_id]
            across, down = cell_middle(maps[end.map_id].cell_size, end.cell)
            return left + (x + across) * zoom, top + (y + down) * zoom

        paint_arrows(painter, [QLineF(*spot(start), *spot(goal)) for _, start, goal in links if goal], lit)
        for link in links:
            if link.goal is None:
                paint_dead_end(painter, QPointF(*spot(link.start)))


def _paint_name(painter: QPainter, name: str, rect: QRectF, within: QRectF) -> None:
    painter.setPen(QPen(colour("line"), 1))
    painter.drawRect(rect.intersected(within.adjusted(-9, -9, 9, 9)))
    metrics, baseline = painter.fontMetrics(), rect.topLeft() - QPointF(0, 6)
    text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(min(rect.width() * 1.2, 600)))
    painter.fillRect(
        QRectF(metrics.boundingRect(text)).translated(baseline).adjusted(-2, 0, 2, 0), colour("void")
    )
    painter.setPen(colour("text"))
    painter.drawText(baseline, text)
