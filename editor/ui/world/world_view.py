"""The view of all maps: it zooms and pans, opens and arranges maps, and takes the two ends of a door."""

from typing import NamedTuple

from PyQt6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, QTimer
from PyQt6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent, QWheelEvent
from PyQt6.QtWidgets import QApplication, QWidget

from editor.analysis.world_layout import dragged
from editor.document.edits.doors import End
from editor.document.edits.subjects import InTable
from editor.ui.canvas.door_ends import click_door_end
from editor.ui.canvas.marks import paint_caption, paint_outline
from editor.ui.common.modes import TOOLS, Tool
from editor.ui.common.theme import colour
from editor.ui.common.widgets import NO_MAPS, paint_advice
from editor.ui.state.workspace import Workspace
from editor.ui.world.arrows import paint_arrows
from editor.ui.world.chart import Chart
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect

_MARGIN = 36
_ZOOMS = 1e-4, 8


class _Grip(NamedTuple):
    point: QPointF
    corner: QPointF
    held: tuple[str, Rect] | None  # the map that is dragged, and where it lay; with none, the view pans
    moved: bool = False


class WorldView(QWidget):
    zoomed = Signal(float)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pointer: End | None = None
        self._grip: _Grip | None = None
        self._more = QTimer(self)
        self._more.setSingleShot(True)
        self._more.timeout.connect(self.update)
        self.setAccessibleName("World")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        workspace.watch(lambda: workspace.document, self._begin)
        workspace.changed.connect(self._refresh)

    @property
    def zoom(self) -> float:
        return self.chart.zoom

    def _begin(self) -> None:
        self._pointer = self._grip = None
        self.chart = Chart(self._workspace.renderer, self._workspace.project)
        self._fits = True  # until the designer zooms, pans or drags

    def _refresh(self) -> None:
        if self.isVisible() and self._workspace.project is not self.chart.project:
            self._pointer = self._grip = None
            self.chart.follow(self._workspace.project)
            if self._fits:
                self.fit()
        self.update()

    def drop_drag(self) -> bool:
        """Puts a dragged map back. Returns whether there was a drag."""
        grip, self._grip = self._grip, None
        if grip and grip.held:
            self.chart.put(*grip.held)
        self.update()
        return grip is not None

    def fit(self) -> None:
        around = self.chart.bounds()
        width, height = (max(32, side - 2 * _MARGIN) for side in (self.width(), self.height()))
        self._look(
            min(width / around.width(), height / around.height(), 2),
            around.center(),
            QRectF(self.rect()).center(),
        )
        self._fits = True

    def set_zoom(self, zoom: float, anchor: QPointF | None = None) -> None:
        anchor = QRectF(self.rect()).center() if anchor is None else anchor
        self._look(min(max(zoom, _ZOOMS[0]), _ZOOMS[1]), (anchor - self.chart.corner) / self.zoom, anchor)

    def zoom_step(self, steps: float, anchor: QPointF | None = None) -> None:
        self.set_zoom(self.zoom * 1.3**steps, anchor)

    def _look(self, zoom: float, spot: QPointF, anchor: QPointF) -> None:
        self.chart.zoom, self.chart.corner, self._fits = zoom, anchor - spot * zoom, False
        self.zoomed.emit(zoom)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        chart, view, pointer = self.chart, self._workspace.view, self._pointer
        with QPainter(self) as painter:
            chart.paint(painter, self.size(), self.devicePixelRatioF(), pointer.map_id if pointer else None)
            if view.map_id in chart.places:
                painter.setPen(QPen(colour("accent"), 3))
                painter.drawRect(
                    chart.rect_of(view.map_id).intersected(QRectF(self.rect()).adjusted(-9, -9, 9, 9))
                )
            cells = [
                chart.cell_of(end) for end in (view.door_from, pointer) if end and view.tool is Tool.TWO_WAY
            ]
            for cell in cells:
                paint_outline(painter, cell.toRect())
            if len(cells) == 2:
                ends = cells[0].center(), cells[1].center()
                paint_arrows(painter, [QLineF(*ends), QLineF(*ends[::-1])], lit=True)
            if pointer and not self._grip:
                paint_caption(painter, self._caption(pointer), chart.cell_of(pointer).toRect())
        if not chart.places:
            paint_advice(self, NO_MAPS)
        if chart.waiting:
            self._more.start(0)

    def _caption(self, end: End) -> str:
        name = self.chart.project.maps[end.map_id].label
        if self._workspace.view.tool is Tool.TWO_WAY:
            return f"{name}  {end.cell.x}, {end.cell.y}"
        leading = (link.name for link in self.chart.links_at.get(end.map_id, ()) if link.start == end)
        return " › ".join((name, *leading))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        end, left = self.chart.end_at(event.position()), event.button() is Qt.MouseButton.LeftButton
        arranges = left and self._workspace.view.tool is not Tool.TWO_WAY
        held = (end.map_id, self.chart.places[end.map_id]) if end and arranges else None
        self._grip = self._grip or _Grip(event.position(), self.chart.corner, held)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        grip = self._grip
        if grip is None:
            self._point_at(self.chart.end_at(event.position()))
            return
        way = event.position() - grip.point
        if not grip.moved and way.manhattanLength() < QApplication.startDragDistance():
            return
        if grip.held:
            (map_id, place), (width, height) = grip.held, self.chart.project.maps[grip.held[0]].cell_size
            cells = round(way.x() / self.zoom / width), round(way.y() / self.zoom / height)
            self.chart.put(map_id, place.moved(cells[0] * width, cells[1] * height))
        else:
            self.chart.corner = grip.corner + way
        self._grip, self._fits = grip._replace(moved=True), False
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        assert event
        workspace, grip, self._grip = self._workspace, self._grip, None
        if grip and not grip.moved:
            self._click(self.chart.end_at(event.position()), event.button())
        elif grip and grip.held and (now := self.chart.places[grip.held[0]]) != (old := grip.held[1]):
            game_map, by = workspace.project.maps[grip.held[0]], OrderedPair(now.x - old.x, now.y - old.y)
            workspace.commit_map(f"Arrange {game_map.name}", dragged(game_map, old, by))
        self.update()

    def _click(self, end: End | None, button: Qt.MouseButton) -> None:
        workspace = self._workspace
        if button is Qt.MouseButton.RightButton and workspace.view.tool is Tool.TWO_WAY:
            workspace.set(tool=TOOLS[workspace.view.mode][0])
        elif end and workspace.view.tool is Tool.TWO_WAY:
            click_door_end(workspace, end)
        elif end:
            workspace.set(map_id=end.map_id, subject=InTable(Kind.MAP, end.map_id))

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        if (
            event
            and self._workspace.view.tool is not Tool.TWO_WAY
            and (end := self.chart.end_at(event.position()))
        ):
            self._workspace.show_map(end.map_id)
            self._workspace.reveal.emit(end.cell)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event and not self._grip:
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
