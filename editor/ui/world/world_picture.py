"""Where the world's maps and arrows lie on the screen, and their picture."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize
from PyQt6.QtGui import QColor, QFont, QFontInfo, QPainter, QPen, QPixmap

from editor.analysis.transfers import MapLink, links_of, one_for_each_exit
from editor.analysis.world_layout.layout import LayoutMemory, lay_out
from editor.document.edits.doors import DoorEnd
from editor.render.layers import LayerRenderer
from editor.ui.widgets.theme import colour
from editor.ui.world.arrows import paint_arrows, paint_dead_end
from editor.ui.world.map_pictures import MapPictures
from editor.ui.world.names import NameWriter
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.projection import cell_holding, cell_middle, cell_rect

_DIMMED = 0.35
_MOST_DRAWN_MOVING = 400  # with more maps in sight, the last picture is moved until the view rests
_NAME_SIZE = 0.9  # of the window's text
_NARROWEST_FRAMED = 12  # pixels


class WorldPicture:
    def __init__(self, renderer: LayerRenderer, project: Project) -> None:
        """It is empty until `follow` is called."""
        self.project = Project.empty(project.settings)
        self.places: dict[str, Rect] = {}
        self.links: list[MapLink] = []
        self.links_at: dict[str | None, list[MapLink]] = {}
        self.zoom = 1.0
        self.corner = QPointF()
        self.moving = False  # the view is being zoomed or panned, and is painted again when that ends
        self.waiting: list[str] = []  # maps in sight whose thumbnails are not made yet
        self._arrows: list[MapLink] = []
        self._by_importance: list[str] = []
        self.names: dict[str, QRect] = {}  # where each map's is written, if there was room
        self.pictures = MapPictures(renderer)
        self._layers: list[QPixmap] = []
        self._drawn_for: tuple[float, QPointF, QSize, float, int] | None = None
        self._named_for: object = None
        self._in_sight: dict[str, QRectF] = {}
        self._arrow_ends = np.zeros((0, 4))

    def follow(self, project: Project, memory: LayoutMemory, gather: bool) -> None:
        """Lays the maps out, as `lay_out` does."""
        self.project = project
        self.links, self.links_at = links_of(project), {}
        self._drawn_for = None
        self._arrows = one_for_each_exit(self.links)
        self.places = lay_out(project, self.links, memory, gather)
        for link in self.links:
            for map_id in {end.map_id for end in (link.start, link.goal) if end}:
                self.links_at.setdefault(map_id, []).append(link)
        self._arrow_ends = self._ends_of(self._arrows)
        self._by_importance = sorted(self.places, key=self._importance, reverse=True)

    def linked_to(self, map_id: str | None) -> set[str]:
        """The maps that it leads to or is reached from."""
        ends = (end for link in self.links_at.get(map_id, ()) for end in (link.start, link.goal))
        return {end.map_id for end in ends if end} - {map_id}

    def _importance(self, map_id: str) -> float:
        """Towns and crossroads come before houses."""
        place = self.places[map_id]
        return (1 + len(self.linked_to(map_id))) * math.sqrt(place.width * place.height)

    def put(self, map_id: str, place: Rect) -> None:
        """For as long as it is being dragged."""
        if self.places[map_id] != place:
            self.places[map_id] = place
            self._arrow_ends = self._ends_of(self._arrows)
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

    def paint(
        self, painter: QPainter, size: QSize, ratio: float, chosen: str | None, pointed: str | None
    ) -> None:
        """All links but those of the two maps are dim. While any map is `waiting`, paint again."""
        source = self.zoom, QPointF(self.corner), size, ratio, colour("void").rgb()
        old = self._drawn_for
        if self.moving and old and old[2:] == source[2:] and len(self._in_sight) > _MOST_DRAWN_MOVING:
            self._paint_moved(painter, size, *old[:2], dim=bool(chosen or pointed))
            return
        if source != old:
            self._drawn_for = source
            self._begin(size, ratio)
        if self._named_for != (chosen,):
            self._named_for = (chosen,)
            self._write_names(size, painter.font(), chosen)
        maps, arrows, names = self._layers
        self.pictures.begin(len(self._in_sight))
        with QPainter(maps) as adding:
            adding.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            within, project = QRectF(0, 0, size.width(), size.height()), self.project
            self.waiting = [
                key
                for key in self.waiting
                if not self.pictures.paint(adding, project, project.maps[key], self._in_sight[key], within)
            ]
        painter.drawPixmap(0, 0, maps)
        painter.setOpacity(_DIMMED if chosen or pointed else 1)
        painter.drawPixmap(0, 0, arrows)
        painter.setOpacity(1)
        for map_id in dict.fromkeys((chosen, pointed)):
            links = one_for_each_exit(self.links_at.get(map_id, ()))
            paint_arrows(painter, self._lines(self._ends_of(links), size), lit=map_id == chosen)
        painter.drawPixmap(0, 0, names)

    def _paint_moved(self, painter: QPainter, size: QSize, zoom: float, corner: QPointF, dim: bool) -> None:
        """The pictures that were made for that zoom and corner."""
        painter.fillRect(QRect(QPoint(), size), colour("void"))
        painter.save()
        painter.translate(self.corner)
        painter.scale(self.zoom / zoom, self.zoom / zoom)
        for pixmap, opacity in zip(self._layers, (1, _DIMMED if dim else 1, 1), strict=True):
            painter.setOpacity(opacity)
            painter.drawPixmap(-corner, pixmap)
        painter.restore()

    def _begin(self, size: QSize, ratio: float) -> None:
        """Maps, arrows and names each have a picture, which is kept while the view holds still."""
        self._layers = [QPixmap(size * ratio) for _ in range(3)]
        for number, pixmap in enumerate(self._layers):
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(QColor(0, 0, 0, 0) if number else colour("void"))
        within = QRectF(0, 0, size.width(), size.height())
        rects = ((key, self.rect_of(key)) for key in self.places)
        self._in_sight = {key: rect for key, rect in rects if rect.intersects(within)}
        self.waiting = list(self._in_sight)
        self._named_for = None
        with QPainter(self._layers[1]) as painter:
            paint_arrows(painter, self._lines(self._arrow_ends, size))

    def _write_names(self, size: QSize, font: QFont, chosen: str | None) -> None:
        """With the maps' frames and the dead ends, which are never dim."""
        stressed = self.linked_to(chosen)
        order = sorted(self._by_importance, key=lambda key: (key != chosen, key not in stressed))
        within = QRect(QPoint(), size)
        around = QRectF(within).adjusted(-9, -9, 9, 9)
        self._layers[2].fill(QColor(0, 0, 0, 0))
        with QPainter(self._layers[2]) as painter:
            font = QFont(font)
            font.setPointSizeF(QFontInfo(font).pointSizeF() * _NAME_SIZE)
            painter.setFont(font)
            for key, rect in self._in_sight.items():
                if key in stressed or rect.width() >= _NARROWEST_FRAMED:
                    painter.setPen(QPen(colour("accent" if key in stressed else "line"), 1))
                    painter.drawRect(rect.intersected(around))
            writer = NameWriter(painter, within)
            if chosen and chosen in self.places:
                writer.stress(self.rect_of(chosen), map(self.rect_of, stressed))
            for key in filter(self._in_sight.__contains__, order):
                name = self.project.maps[key].label
                writer.write(key, name, self._in_sight[key], key == chosen or key in stressed)
            self.names = writer.written
            for link in self._arrows:
                if link.goal is None:
                    paint_dead_end(painter, self.cell_of(link.start).center())

    def _ends_of(self, links: Sequence[MapLink]) -> NDArray[np.float64]:
        """A row for each that leads somewhere: its start and its goal, in map pixels."""

        def spot(end: DoorEnd) -> tuple[float, float]:
            x, y, _, _ = self.places[end.map_id]
            across, down = cell_middle(self.project.maps[end.map_id].cell_size, end.cell)
            return x + across, y + down

        return np.array([(*spot(start), *spot(goal)) for _, start, goal in links if goal], float).reshape(
            -1, 4
        )

    def _lines(self, ends: NDArray[np.float64], size: QSize) -> list[QLineF]:
        """On the screen, without those that are wholly to one side of it."""
        points = ends.reshape(-1, 2, 2) * self.zoom + (self.corner.x(), self.corner.y())
        in_sight = (points.max(axis=1) >= 0) & (points.min(axis=1) <= (size.width(), size.height()))
        return [QLineF(*line) for line in points[in_sight.all(axis=1)].reshape(-1, 4).tolist()]
