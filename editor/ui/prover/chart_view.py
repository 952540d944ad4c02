"""Draws the chart of progression, and lets the mouse and the keys move through it."""

from functools import partial

from PyQt6.QtCore import QPoint, QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QAction,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QTransform,
)
from PyQt6.QtWidgets import QGraphicsRectItem, QGraphicsScene, QGraphicsView

from editor.analysis.progression.chart_data import Chart, ChartStep
from editor.session.asserts import not_none
from editor.ui.keyboard.local_keys import add_local_key
from editor.ui.prover.chart_layout import BOX_HEIGHT, BOX_WIDTH, ChartLayout, Link, Point, chart_layout
from editor.ui.widgets.controls import bold, paint_placeholder, tooltip
from editor.ui.widgets.theme import colour, icon
from editor.ui.widgets.wheel import WheelMotion, WheelReader
from engine.player.qt.signals import Signal

STEP_ICONS = {
    "ending": "mdi6.flag-checkered",
    "quest": "mdi6.script-text-outline",
    "item": "mdi6.key-variant",
    "member": "mdi6.account-plus-outline",
    "battle": "mdi6.sword-cross",
    "travel": "mdi6.sail-boat",
    "way": "mdi6.door-open",
    "switch": "mdi6.toggle-switch-outline",
    "map": "mdi6.map-outline",
}
_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_LEAST_ZOOM, _MOST_ZOOM, _NOTCH = 0.05, 2.5, 1.25
_FIRST_ZOOM = 0.85  # at least
_DETAILED, _READABLE = 0.6, 0.25  # the zoom from which a box has three lines, and any words at all
_MARGIN, _DIMMED = 24, 0.3


def _tone(step: ChartStep) -> str:
    if step.never:
        return "danger"
    if step.missable:
        return "caution"
    return {True: "green", False: "accent", None: "faint"}[step.optional]


def _curve(points: list[Point]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for (left, top), (right, bottom) in zip(points[::2], points[1::2], strict=True):
        middle = (left + right) / 2
        path.lineTo(left, top)
        path.cubicTo(middle, top, middle, bottom, right - 6, bottom)
    return path


class ChartView(QGraphicsView):
    """The chosen step stands out, with all that it needs and all that needs it."""

    chosen = Signal(object)  # a step's number, or None
    opened = Signal()  # the designer wants to go to the chosen step

    def __init__(self) -> None:
        super().__init__()
        self._scene = QGraphicsScene(self)
        self.setScene(self._scene)
        self.placeholder = ""
        self._steps: tuple[ChartStep, ...] = ()
        self._links: list[Link] = []
        self._layout = ChartLayout({}, {})
        self._curves: dict[Link, QPainterPath] = {}
        self._tips: dict[int, QGraphicsRectItem] = {}
        self._number: int | None = None
        self._lit: set[int] = set()
        self._pressed_at = QPointF()
        self.setAccessibleName("Chart of progression")
        self.setMinimumHeight(60)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        WheelReader(not_none(self.viewport()), self._follow_wheel)
        keys = {name: partial(self._move, *way) for name, way in _WAYS.items()}
        keys |= {name: partial(self.zoom_by, _NOTCH) for name in ("+", "=", "Shift++")}
        others = {
            "-": partial(self.zoom_by, 1 / _NOTCH),
            "0": self.fit,
            "1": lambda: self.zoom_by(1 / self.zoom),
        }
        for name, act in {**keys, **others, "Return": self.opened.emit}.items():
            action = QAction(self)
            action.triggered.connect(lambda _, act=act: act())
            add_local_key(self, action, name)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def box_of(self, number: int) -> QRectF:
        """In the scene."""
        x, y = self._layout.boxes[number]
        return QRectF(x, y - BOX_HEIGHT / 2, BOX_WIDTH, BOX_HEIGHT)

    def show_chart(self, chart: Chart, shown: set[int], number: int | None) -> None:
        """The view stays where it is, unless other steps are shown or another is chosen."""
        links = [link for link in chart.links if shown.issuperset(link)]
        is_new, has_moved = shown != self._layout.boxes.keys(), number != self._number
        self._steps, self._number = chart.steps, number if number in shown else None
        if is_new or links != self._links:
            self._lay_out(shown, links)
        for each, tip in self._tips.items():
            step = chart.steps[each]
            tip.setToolTip(tooltip(". ".join(filter(None, (step.goal.words, step.standing.capitalize())))))
        self._lit = shown if self._number is None else chart.around(self._number)
        if is_new:
            self.fit(least=_FIRST_ZOOM)
        if (is_new or has_moved) and self._number is not None:
            step = chart.steps[self._number]
            self.ensureVisible(self.box_of(self._number), _MARGIN, _MARGIN // 2)
            self.setAccessibleDescription(f"{step.goal.words} {step.standing}")
        not_none(self.viewport()).update()

    def _lay_out(self, shown: set[int], links: list[Link]) -> None:
        self._links, self._layout = links, chart_layout(sorted(shown), links)
        self._curves = {link: _curve(points) for link, points in self._layout.arrows.items()}
        self._scene.clear()
        unseen = QPen(Qt.PenStyle.NoPen)
        self._tips = {number: not_none(self._scene.addRect(self.box_of(number), unseen)) for number in shown}
        whole = self._scene.itemsBoundingRect()
        for curve in self._curves.values():
            whole |= curve.boundingRect()
        self.setSceneRect(whole.adjusted(-_MARGIN, -_MARGIN / 2, _MARGIN, _MARGIN / 2))

    def zoom_by(self, factor: float) -> None:
        zoom = max(_LEAST_ZOOM, min(_MOST_ZOOM, self.zoom * factor))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        if self._number is not None:
            self.ensureVisible(self.box_of(self._number))

    def fit(self, least: float = _LEAST_ZOOM) -> None:
        """Shows all of it or, if that would take less than this zoom, its beginning."""
        if self._layout.boxes:
            whole, room = self.sceneRect(), self.maximumViewportSize()
            zoom = min(1, (room.width() - 2) / whole.width(), (room.height() - 2) / whole.height())
            self.zoom_by(max(least, zoom) / self.zoom)
            self.centerOn(self.box_of(self._first()).center())

    def _first(self) -> int:
        """One at the left, and a required one if there is any."""
        boxes = self._layout.boxes
        return min(boxes, key=lambda number: (boxes[number][0], self._steps[number].optional is not False))

    def _move(self, across: int, down: int) -> None:
        """Sideways it follows an arrow, if there is one."""
        boxes, number = self._layout.boxes, self._number
        if number is None:
            self.chosen.emit(self._first() if boxes else None)
            return
        x, y = boxes[number]
        linked = {start + end - number for start, end in self._curves if number in (start, end)}

        def distance(other: int) -> tuple[bool, float]:
            aside, apart = abs(boxes[other][0] - x), abs(boxes[other][1] - y)
            return (other not in linked, aside + apart) if across else (False, 8 * aside + apart)

        ahead = (n for n, (a, b) in boxes.items() if (a - x) * across + (b - y) * down > 1)
        self.chosen.emit(min(ahead, key=distance, default=number))

    def _step_at(self, event: QMouseEvent) -> int | None:
        point = self.mapToScene(event.pos())
        return next((number for number in self._layout.boxes if self.box_of(number).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._pressed_at = event.position()
        if event.button() is Qt.MouseButton.RightButton:
            self.chosen.emit(self._step_at(event))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        assert event
        super().mouseReleaseEvent(event)
        is_a_click = (event.position() - self._pressed_at).manhattanLength() < 5
        if is_a_click and event.button() is Qt.MouseButton.LeftButton:
            self.chosen.emit(self._step_at(event))
            self.opened.emit()

    def _follow_wheel(self, motion: WheelMotion) -> None:
        """A chart that is only too wide scrolls sideways."""
        across, down = not_none(self.horizontalScrollBar()), not_none(self.verticalScrollBar())
        shift = (
            motion.shift
            if down.maximum() > down.minimum()
            else QPoint(motion.shift.x() or motion.shift.y(), 0)
        )
        if (factor := motion.zoom_factor(_NOTCH)) != 1:
            held = self.mapToScene(motion.position.toPoint())
            self.zoom_by(factor)
            shift = motion.position.toPoint() - self.mapFromScene(held)
        across.setValue(across.value() - shift.x())
        down.setValue(down.value() - shift.y())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """As when an answer opens beside it."""
        super().resizeEvent(event)
        if self._number is not None:
            self.ensureVisible(self.box_of(self._number), _MARGIN, _MARGIN // 2)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self._layout.boxes:
            paint_placeholder(not_none(self.viewport()), self.placeholder)

    def drawBackground(self, painter: QPainter | None, rect: QRectF) -> None:
        assert painter
        painter.fillRect(rect, colour("base"))
        for link, curve in self._curves.items():
            if curve.controlPointRect().adjusted(-8, -8, 8, 8).intersects(rect):
                self._draw_arrow(painter, link, curve)
        for number in self._layout.boxes:
            if (box := self.box_of(number)).intersects(rect):
                painter.setOpacity(1 if number in self._lit else 2 * _DIMMED)
                self._draw_box(painter, self._steps[number], box, number == self._number)

    def _draw_arrow(self, painter: QPainter, link: Link, curve: QPainterPath) -> None:
        is_needed = link[0] in self._steps[link[1]].needs
        painter.setOpacity(1 if self._lit.issuperset(link) else _DIMMED)
        ink = colour("text" if self._number in link else "muted")
        pen = QPen(
            ink, max(1.3, 0.7 / self.zoom), Qt.PenStyle.SolidLine if is_needed else Qt.PenStyle.DashLine
        )
        painter.strokePath(curve, pen)
        tip = QPointF(*self._layout.arrows[link][-1])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon(QPolygonF([tip, tip + QPointF(-8, -4), tip + QPointF(-8, 4)]))

    def _draw_box(self, painter: QPainter, step: ChartStep, box: QRectF, is_chosen: bool) -> None:
        tone, line = _tone(step), Qt.PenStyle.DashLine if step.optional else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour(tone), max(3 if is_chosen else 1.5, 1 / self.zoom), line))
        painter.setBrush(colour("wash" if is_chosen else "raised"))
        corner = 20 if step.kind == "map" else 5
        painter.drawRoundedRect(box, corner, corner)
        if self.zoom >= _DETAILED:
            icon(STEP_ICONS[step.kind]).paint(painter, int(box.x()) + 7, int(box.center().y()) - 10, 20, 20)
            lines = (step.title, "text"), (step.deed, "text"), (step.standing, tone)
            for number, (text, ink) in enumerate(lines):
                area = QRectF(box.x() + 33, box.y() + 2 + 16 * number, BOX_WIDTH - 39, 16)
                self._write(painter, area, text, ink, 13 if number == 0 else 12, is_bold=number == 0)
        elif self.zoom >= _READABLE:
            self._write(
                painter, box.adjusted(8, 0, -6, 0), step.title, "text", min(30, round(10 / self.zoom))
            )

    def _write(
        self, painter: QPainter, area: QRectF, text: str, ink: str, size: int, is_bold: bool = False
    ) -> None:
        font = bold(self.font()) if is_bold else self.font()
        font.setPixelSize(size)
        painter.setFont(font)
        painter.setPen(colour(ink))
        text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
