"""Every map as a picture and every transfer as an arrow."""

from collections.abc import Sequence
from functools import reduce

from PyQt6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, QTimer
from PyQt6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PyQt6.QtWidgets import QApplication, QWidget

from editor.analysis.transfers import Link, links_of
from editor.analysis.world_layout import dragged, lay_out
from editor.document.doors import End
from editor.document.subjects import InTable
from editor.ui.canvas.door_ends import click_door_end
from editor.ui.canvas.marks import paint_caption, paint_outline
from editor.ui.common.modes import TOOLS, Tool
from editor.ui.common.theme import colour
from editor.ui.workspace import Workspace
from editor.ui.world.arrows import paint_arrows, paint_dead_end
from editor.ui.world.pictures import MapPictures
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect

_MARGIN = 36
_ZOOMS = 1e-4, 8
_NARROWEST_NAMED = 36


class WorldView(QWidget):
    zoomed = Signal(float)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pictures = MapPictures(workspace.renderer)
        self._laid_out: Project | None = None
        self.places: dict[str, Rect] = {}
        self.links: list[Link] = []
        self._links_at: dict[str | None, list[Link]] = {}
        self._drawn, self._drawn_for = [QPixmap()], object()
        self._waiting: list[str] = []  # maps in sight whose thumbnails are not made yet
        self._in_sight = 0
        self.zoom, self._corner = 1.0, QPointF()
        self._fits = True  # until the designer zooms or pans
        self._pointer: End | None = None
        self._press: tuple[QPointF, str | None] | None = None  # where, and the map that is dragged
        self._drag: OrderedPair | None = None
        self._more = QTimer(self)
        self._more.setSingleShot(True)
        self._more.timeout.connect(self.update)
        self.setAccessibleName("World")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        workspace.changed.connect(self._refresh)
        workspace.watch(lambda: workspace.document, self._begin)

    def _begin(self) -> None:
        self.places, self.links, self._laid_out, self._fits = {}, [], None, True
        self._refresh()

    def _refresh(self) -> None:
        project = self._workspace.project
        if self.isVisible() and project is not self._laid_out:
            self._laid_out, self.links, self._pointer = project, links_of(project), None
            self.places = lay_out(project, self.links, self.places)
            self._links_at, self._drawn_for = {}, object()
            for link in self.links:
                for map_id in {end.map_id for end in (link.start, link.goal) if end}:
                    self._links_at.setdefault(map_id, []).append(link)
            if self._fits:
                self.fit()
        self.update()

    def fit(self) -> None:
        if self.places:
            around = QRectF(*reduce(Rect.united, self.places.values()))
            room = max(32, self.width() - 2 * _MARGIN), max(32, self.height() - 2 * _MARGIN)
            zoom = min(room[0] / around.width(), room[1] / around.height(), 2)
            self._look(zoom, around.center(), QRectF(self.rect()).center())
        self._fits = True

    def set_zoom(self, zoom: float, anchor: QPointF | None = None) -> None:
        anchor = QRectF(self.rect()).center() if anchor is None else anchor
        self._look(min(max(zoom, _ZOOMS[0]), _ZOOMS[1]), (anchor - self._corner) / self.zoom, anchor)

    def zoom_step(self, steps: float, anchor: QPointF | None = None) -> None:
        self.set_zoom(self.zoom * 1.3**steps, anchor)

    def _look(self, zoom: float, spot: QPointF, anchor: QPointF) -> None:
        self.zoom, self._corner, self._fits = zoom, anchor - spot * zoom, False
        self.zoomed.emit(zoom)
        self.update()

    def rect_of(self, map_id: str) -> QRectF:
        x, y, width, height = self.places[map_id]
        if self._drag and self._press and self._press[1] == map_id:
            x, y = x + self._drag.x, y + self._drag.y
        zoom = self.zoom
        return QRectF(self._corner.x() + x * zoom, self._corner.y() + y * zoom, width * zoom, height * zoom)

    def cell_of(self, end: End) -> QRectF:
        rect, size = self.rect_of(end.map_id), self._workspace.project.maps[end.map_id].cell_size
        width, height = size.x * self.zoom, size.y * self.zoom
        return QRectF(rect.x() + end.cell.x * width, rect.y() + end.cell.y * height, width, height)

    def _end_at(self, point: QPointF) -> End | None:
        spot = (point - self._corner) / self.zoom
        x, y = spot.x(), spot.y()
        for key, (left, top, width, height) in reversed(self.places.items()):
            if left <= x < left + width and top <= y < top + height:
                size = self._workspace.project.maps[key].cell_size
                return End(key, OrderedPair(int(x - left) // size.x, int(y - top) // size.y))
        return None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        project, view = self._workspace.project, self._workspace.view
        pointed = self._pointer.map_id if self._pointer else None
        with QPainter(self) as painter:
            maps, arrows, names = self._layers()
            painter.drawPixmap(0, 0, maps)
            painter.setOpacity(0.35 if pointed else 1)
            painter.drawPixmap(0, 0, arrows)
            painter.setOpacity(1)
            self._paint_links(painter, self._links_at.get(pointed, ()), lit=True)
            painter.drawPixmap(0, 0, names)
            if view.map_id in self.places:
                self._paint_frame(painter, view.map_id, current=True)
            if view.tool is Tool.TWO_WAY:
                self._paint_door(painter, view.door_from)
            elif self._pointer and not self._press:
                name = project.maps[self._pointer.map_id].label
                leading = (
                    link.name for link in self._links_at.get(pointed, ()) if link.start == self._pointer
                )
                paint_caption(painter, " › ".join((name, *leading)), self.cell_of(self._pointer).toRect())
        if self._waiting:
            self._more.start(0)

    def _layers(self) -> list[QPixmap]:
        """Maps, arrows and names. They are kept while the view holds still; thumbnails come in turns."""
        project, within, ratio = self._workspace.project, QRectF(self.rect()), self.devicePixelRatioF()
        source = self.zoom, QPointF(self._corner), within, ratio, self._drag, colour("void").rgb()
        if source != self._drawn_for:
            self._drawn_for, self._drawn = (
                source,
                (QPixmap(self.size() * ratio), QPixmap(self.size() * ratio)),
            )
            for pixmap in self._drawn:
                pixmap.setDevicePixelRatio(ratio)
                pixmap.fill(colour("void") if pixmap is self._drawn[0] else QColor(0, 0, 0, 0))
            self._waiting = [key for key in self.places if self.rect_of(key).intersects(within)]
            self._in_sight = len(self._waiting)
            with QPainter(self._drawn[1]) as painter:
                self._paint_links(painter, self.links, lit=False)
            with QPainter(self._drawn[2]) as painter:
                for key in self._waiting:
                    if self.places[key].width * self.zoom >= _NARROWEST_NAMED:
                        self._paint_frame(painter, key, current=False)
        self._pictures.begin(self._in_sight)
        with QPainter(self._drawn[0]) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._waiting = [
                key
                for key in self._waiting
                if not self._pictures.paint(painter, project, project.maps[key], self.rect_of(key), within)
            ]
        return self._drawn

    def _paint_frame(self, painter: QPainter, map_id: str, current: bool) -> None:
        rect, name = self.rect_of(map_id), self._workspace.project.maps[map_id].label
        painter.setPen(QPen(colour("accent"), 3) if current else QPen(colour("line"), 1))
        painter.drawRect(rect.intersected(QRectF(self.rect()).adjusted(-9, -9, 9, 9)))
        if not current:
            painter.setPen(colour("text"))
            text = self.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, int(min(rect.width() * 1.2, 600))
            )
            box = QRectF(self.fontMetrics().boundingRect(text)).translated(rect.topLeft() - QPointF(0, 6))
            painter.fillRect(box.adjusted(-2, 0, 2, 0), colour("void"))
            painter.drawText(rect.topLeft() - QPointF(0, 6), text)

    def _paint_links(self, painter: QPainter, links: Sequence[Link], lit: bool) -> None:
        (left, top), zoom, maps = (
            (self._corner.x(), self._corner.y()),
            self.zoom,
            self._workspace.project.maps,
        )
        dragged_id = self._press[1] if self._press and self._drag else None

        def spot(end: End) -> tuple[float, float]:
            (x, y, _, _), (width, height) = self.places[end.map_id], maps[end.map_id].cell_size
            if self._drag and end.map_id == dragged_id:
                x, y = x + self._drag.x, y + self._drag.y
            return left + (x + (end.cell.x + 0.5) * width) * zoom, top + (
                y + (end.cell.y + 0.5) * height
            ) * zoom

        paint_arrows(painter, [QLineF(*spot(start), *spot(goal)) for _, start, goal in links if goal], lit)
        for link in links:
            if link.goal is None:
                paint_dead_end(painter, QPointF(*spot(link.start)))

    def _paint_door(self, painter: QPainter, first: End | None) -> None:
        cells = [self.cell_of(end) for end in (first, self._pointer) if end]
        for cell in cells:
            paint_outline(painter, cell.toRect())
        if len(cells) == 2:
            ends = cells[0].center(), cells[1].center()
            paint_arrows(painter, [QLineF(*ends), QLineF(*ends[::-1])], lit=True)
        if self._pointer:
            name, (x, y) = self._workspace.project.maps[self._pointer.map_id].label, self._pointer.cell
            paint_caption(painter, f"{name}  {x}, {y}", cells[-1].toRect())

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        end, left = self._end_at(event.position()), event.button() is Qt.MouseButton.LeftButton
        arranging = end and left and self._workspace.view.tool is not Tool.TWO_WAY
        self._press, self._drag = (event.position(), end.map_id if end and arranging else None), None

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if self._press is None:
            self._point_at(self._end_at(event.position()))
            return
        start, map_id = self._press
        moved = event.position() - start
        if self._drag is None and moved.manhattanLength() < QApplication.startDragDistance():
            return
        if map_id in self.places:
            size = self._workspace.project.maps[map_id].cell_size
            self._drag = OrderedPair(
                *(round(n / self.zoom / s) * s for n, s in zip((moved.x(), moved.y()), size, strict=True))
            )
        else:
            self._corner, self._press, self._drag = (
                self._corner + moved,
                (event.position(), None),
                OrderedPair(0, 0),
            )
        self._fits = False
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        assert event
        workspace, press, drag = self._workspace, self._press, self._drag
        self._press = self._drag = None
        end = self._end_at(event.position())
        if press and press[1] in self.places and drag and any(drag):
            game_map = workspace.project.maps[press[1]]
            workspace.commit_map(
                f"Arrange {game_map.name}", dragged(game_map, self.places[game_map.id], drag)
            )
        elif press and drag is None and event.button() is Qt.MouseButton.RightButton:
            workspace.set(tool=TOOLS[workspace.view.mode][0])
        elif press and drag is None and end and workspace.view.tool is Tool.TWO_WAY:
            click_door_end(workspace, end)
        elif press and drag is None and end:
            workspace.set(map_id=end.map_id, subject=InTable(Kind.MAP, end.map_id))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        if (
            event
            and self._workspace.view.tool is not Tool.TWO_WAY
            and (end := self._end_at(event.position()))
        ):
            self._workspace.show_map(end.map_id)
            self._workspace.reveal.emit(end.cell)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        assert event
        self.zoom_step(event.angleDelta().y() / 120, event.position())

    def leaveEvent(self, event: QEvent | None) -> None:
        self._point_at(None)

    def _point_at(self, end: End | None) -> None:
        if end != self._pointer:
            self._pointer = end
            self.update()

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()
        self.zoomed.emit(self.zoom)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._fits:
            self.fit()
