"""The preview of the screen, on which the HUD's elements are chosen and dragged."""

from typing import NamedTuple

from PyQt6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.session.asserts import not_none
from editor.ui.hud.mock_screen import MockScreen
from editor.ui.widgets.theme import colour
from engine.model.geometry import OrderedPair
from engine.model.hud import HudElement
from engine.player.qt.painting import DrawListPainter
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.hud import HEIGHT, WIDTH
from engine.scene.hud_elements import anchored_at

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_LEAST_DRAG = 3  # pixels, so that a click moves nothing
_LONG_STEP = 8


class _Drag(NamedTuple):
    key: str
    start: QPointF
    area: Rect | None = None  # once it has begun to move


class ScreenView(QWidget):
    """A drag is shown here as it goes, and is sent as one edit at its end."""

    chosen = Signal(str)
    moved = Signal(object, object)  # the element, and a gesture

    def __init__(self) -> None:
        super().__init__()
        self.mock: MockScreen | None = None
        self._current: str | None = None
        self._drag: _Drag | None = None
        self._nudging = object()
        self._painter = DrawListPainter()
        self.setAccessibleName("The game's screen")
        self.setMinimumSize(WIDTH, HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def sizeHint(self) -> QSize:
        return QSize(2 * WIDTH, 2 * HEIGHT)

    def show_screen(self, mock: MockScreen, current: str | None) -> None:
        self.mock, self._current = mock, current
        if self._drag and self._drag.key not in mock.areas:
            self._drag = None
        self.update()

    def _zoom(self) -> float:
        """A whole number where the screen fits at all, which keeps its pixels even."""
        screen = not_none(self.mock).backdrop.screen
        times = min(self.width() / screen.width, self.height() / screen.height)
        return int(times) if times >= 2 else times

    def shown_at(self, area: Rect) -> QRectF:
        """Where an area of the layout lies in this widget."""
        mock = not_none(self.mock)
        return self._in_widget(mock.in_window(area))

    def _in_widget(self, rect: Rect) -> QRectF:
        screen, zoom = not_none(self.mock).backdrop.screen, self._zoom()
        left = (self.width() - screen.width * zoom) // 2
        return QRectF(
            left + (rect.x - screen.x) * zoom,
            (rect.y - screen.y) * zoom,
            rect.width * zoom,
            rect.height * zoom,
        )

    def _element_at(self, point: QPointF) -> str | None:
        unit = self.shown_at(Rect(0, 0, 1, 1))
        x, y = (point.x() - unit.x()) // unit.width(), (point.y() - unit.y()) // unit.height()
        return not_none(self.mock).element_at(OrderedPair(int(x), int(y)), self._current)

    def _dragged(self) -> HudElement | None:
        drag = self._drag
        return not_none(self.mock).placed(drag.key, drag.area) if drag and drag.area else None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self.mock is None:
            return
        drawn = self.mock.drawn(self._dragged())
        screen = drawn.screen
        image = QImage(screen.right, screen.bottom, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._painter.paint(painter, drawn, self.mock.project.assets)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._zoom() % 1 != 0)
            painter.drawImage(self._in_widget(screen), image, QRectF(*screen))
            if self._current in self.mock.areas:
                self._mark(painter, self.mock, self._current)

    def _mark(self, painter: QPainter, mock: MockScreen, key: str) -> None:
        """Outlines the element, and ties it to its anchor."""
        element = self._dragged() or mock.project.hud[key]
        area = (self._drag and self._drag.area) or mock.areas[key]
        point = OrderedPair(0, 0)
        anchor = self.shown_at(Rect(*anchored_at(element.anchor, point, mock.room), 0, 0)).topLeft()
        own = anchored_at(element.anchor, point, OrderedPair(area.width, area.height))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("accent"), 2))
        painter.drawRect(self.shown_at(area).adjusted(-1, -1, 1, 1))
        painter.setPen(QPen(colour("accent"), 2, Qt.PenStyle.DotLine))
        painter.drawLine(anchor, self.shown_at(Rect(area.x + own.x, area.y + own.y, 0, 0)).topLeft())
        painter.setBrush(colour("accent"))
        painter.drawEllipse(anchor, 4, 4)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        event, self._drag = not_none(event), None
        self._nudging = object()
        if (
            self.mock
            and event.button() is Qt.MouseButton.LeftButton
            and (key := self._element_at(event.position()))
        ):
            self.chosen.emit(key)
            self._drag = _Drag(key, event.position())
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        event, drag = not_none(event), self._drag
        if self.mock is None:
            return
        if drag is None:
            over = self._element_at(event.position())
            self.setCursor(Qt.CursorShape.SizeAllCursor if over else Qt.CursorShape.ArrowCursor)
            return
        way = event.position() - drag.start
        if drag.area or way.manhattanLength() >= _LEAST_DRAG:
            steps: QPoint = (way / self.shown_at(Rect(0, 0, 1, 1)).width()).toPoint()
            snaps = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self._drag = drag._replace(area=self.mock.moved_area(drag.key, steps.x(), steps.y(), snaps))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        element, drag, self._drag = self._dragged(), self._drag, None
        if element and drag and drag.area != not_none(self.mock).areas[drag.key]:
            self.moved.emit(element, None)
        self.update()

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() is QEvent.Type.FocusOut:
            self._nudging = object()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        event = not_none(event)
        if event.key() == Qt.Key.Key_Escape and self._drag:
            self._drag = None
            self.update()
        elif event.key() in _ARROWS and self.mock and self._current in self.mock.areas and not self._drag:
            times = _LONG_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            dx, dy = _ARROWS[event.key()]
            area = self.mock.moved_area(self._current, dx * times, dy * times, snaps=False)
            if area != self.mock.areas[self._current]:
                self.moved.emit(self.mock.placed(self._current, area, keeps_anchor=True), self._nudging)
        else:
            super().keyPressEvent(event)
