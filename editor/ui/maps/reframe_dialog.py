"""Asks how to resize, crop or shift a map, and shows what would be cut off."""

from collections import Counter
from functools import partial

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QRegion
from PyQt6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QToolButton, QWidget

from editor.analysis.finding.usage import left_dangling, sought_among
from editor.analysis.transfers import links_of
from editor.document.edits.doors import DoorEnd
from editor.document.edits.reframing import MapFrame, cut_off
from editor.render.layers import LayerRenderer
from editor.render.thumbnails import fitting_scale
from editor.session.wording import some_of
from editor.ui.widgets.controls import icon_button, label, number_box, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from editor.ui.widgets.pyqt import signals_blocked, single_shot
from editor.ui.widgets.theme import colour
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_MAP_SIDE, check_map_size
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.wording import counted
from engine.player.qt.signals import Signal
from engine.scene.projection import in_pixels

_ANCHORS = ("top-left", "up", "top-right", "left", "", "right", "bottom-left", "down", "bottom-right")


def losses(project: Project, game_map: Map, frame: MapFrame) -> list[str]:
    lost, lines = cut_off(project, game_map, frame), []
    if lost.tiles:
        lines.append(counted(lost.tiles, "tile"))
    if lost.overrides == 1:
        lines.append("1 cell of painted passability or region")
    elif lost.overrides:
        lines.append(f"{lost.overrides:,} cells of painted passability or regions")
    if names := Counter(thing.label for thing in lost.things):
        lines.append(some_of([f"{name} ×{n}" if n > 1 else name for name, n in names.items()]))
    if hits := left_dangling(project, sought_among(game_map.id, lost.things)):
        lines.append("what is used by " + some_of(list(dict.fromkeys(hit.place.words for hit in hits))))
        if stranded := _stranded_transfers(project, game_map, frame):
            lines.append(f"the arrival of {counted(stranded, 'transfer')}, which will lead nowhere")
    if lost.start:
        lines.append("the party's start, which moves to the nearest cell")
    return lines


def _stranded_transfers(project: Project, game_map: Map, frame: MapFrame) -> int:
    def is_cut_off(end: DoorEnd | None) -> bool:
        return end is not None and end.map_id == game_map.id and not frame.keeps(end.cell)

    return sum(is_cut_off(goal) and not is_cut_off(start) for _, start, goal in links_of(project))


class FramePreview(QWidget):
    """The new map is the frame. The old one can be dragged about in it."""

    dragged = Signal(object)  # the new shift

    def __init__(self, project: Project, game_map: Map, frame: MapFrame) -> None:
        super().__init__()
        self.frame = frame
        self._map = game_map
        self._picture = LayerRenderer().picture(project, game_map, min(1, fitting_scale(game_map, 800, 800)))
        self._grip: tuple[QPointF, OrderedPair, QRectF] | None = None
        self.setMinimumSize(420, 340)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setAccessibleName("Preview")

    def _new(self) -> QRectF:
        """Where the new map lies on the widget. It holds still during a drag."""
        if self._grip:
            return self._grip[2]
        new = QRectF(0, 0, *in_pixels(self._map.cell_size, self.frame.size))
        both = new if self.frame.wrap else new.united(self._old(new))
        scale = min((self.width() - 24) / both.width(), (self.height() - 24) / both.height())
        corner = QRectF(self.rect()).center() - both.center() * scale
        return QRectF(corner, new.size() * scale)

    def _old(self, new: QRectF) -> QRectF:
        width, height = new.width() / self.frame.size.x, new.height() / self.frame.size.y
        x, y = self.frame.shift
        if self.frame.wrap:
            x, y = x % self.frame.size.x, y % self.frame.size.y
        return QRectF(
            new.x() + x * width, new.y() + y * height, self._map.width * width, self._map.height * height
        )

    def paintEvent(self, event: QPaintEvent | None) -> None:
        new = self._new()
        old = self._old(new)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("void"))
            painter.fillRect(new, colour("base"))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self.frame.wrap:
                painter.setClipRect(new)
                for x, y in ((1, 0), (0, 1), (1, 1)):
                    painter.drawImage(old.translated(-x * new.width(), -y * new.height()), self._picture)
            painter.drawImage(old, self._picture)
            painter.setClipRegion(QRegion(self.rect()).subtracted(QRegion(new.toRect())))
            if not self.frame.wrap:
                painter.fillRect(old, QColor(40, 10, 20, 170))
                painter.fillRect(old, QBrush(colour("danger"), Qt.BrushStyle.BDiagPattern))
            painter.setClipping(False)
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawRect(new)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._grip = event.position(), self.frame.shift, self._new()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self._grip:
            start, shift, new = self._grip
            moved = event.position() - start
            dx = round(moved.x() * self.frame.size.x / new.width())
            dy = round(moved.y() * self.frame.size.y / new.height())
            self.dragged.emit(OrderedPair(shift.x + dx, shift.y + dy))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._grip = None
        self.update()


class ReframeDialog(Dialog):
    def __init__(self, parent: QWidget, verb: str, project: Project, game_map: Map, frame: MapFrame) -> None:
        super().__init__(parent, f"{verb} the map", verb)
        self._project, self._map, self._verb = project, game_map, verb
        self._anchor: tuple[int, int] | None = None if any(frame.shift) or verb == "Shift" else (0, 0)
        self._anchor_buttons: dict[tuple[int, int], QToolButton] = {}
        self.columns = number_box("Width", 1, MAX_MAP_SIDE, frame.size.x, "Cells across.")
        self.rows = number_box("Height", 1, MAX_MAP_SIDE, frame.size.y, "Cells down.")
        most, moves = MAX_MAP_SIDE, "By how many cells all that is on the map moves. Below zero is"
        self.right = number_box("Move right", -most, most, frame.shift.x, f"{moves} to the left.")
        self.down = number_box("Move down", -most, most, frame.shift.y, f"{moves} up.")
        self.wrap = with_help(
            QCheckBox("Wrap round the edges"), "What leaves one side enters the other, so nothing is cut off."
        )
        self.preview = FramePreview(project, game_map, frame)
        self.warning = label(wrap=True)
        self._counting = single_shot(self, self._warn)
        form = QFormLayout()
        if verb != "Shift":
            form.addRow("Size", row(self.columns, label("×"), self.rows, label("cells"), STRETCH))
            form.addRow("Keep at", self._anchors())
        form.addRow("Move right", self.right)
        form.addRow("Move down", self.down)
        if verb == "Shift":
            form.addRow(self.wrap)
        now = f"It is now {game_map.width} × {game_map.height} cells. Drag the picture to place it."
        side = as_widget(column(form, label(now, "muted", wrap=True), self.warning, STRETCH, spacing=12))
        side.setFixedWidth(330)
        self.lay_out(row(side, self.preview, spacing=14))
        self.resize(900, 560)
        for box in (self.columns, self.rows):
            box.valueChanged.connect(lambda: self._keep_at(self._anchor))
        for box in (self.right, self.down):
            box.valueChanged.connect(lambda: self._keep_at(None))
        self.wrap.toggled.connect(lambda: self._keep_at(None))
        self.preview.dragged.connect(self._move_by)
        first = self.right if verb == "Shift" else self.columns
        first.setFocus()
        first.selectAll()
        self._warn()

    @property
    def frame(self) -> MapFrame:
        size = OrderedPair(self.columns.value(), self.rows.value())
        return MapFrame(size, OrderedPair(self.right.value(), self.down.value()), self.wrap.isChecked())

    def answer(self) -> MapFrame:
        return self.frame

    def accept(self) -> None:
        """Not before a new warning has been shown."""
        seen = self.warning.text()
        self._warn()
        if self.warning.text() == seen or self.ok.text() == self._verb:
            super().accept()

    def _move_by(self, shift: OrderedPair) -> None:
        self.right.setValue(shift.x)
        self.down.setValue(shift.y)

    def _anchors(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(0)
        for number, name in enumerate(_ANCHORS):
            y, x = divmod(number, 3)
            tip = "Keep at the " + {"up": "top", "down": "bottom", "": "middle"}.get(
                name, name.replace("-", " ")
            )
            picture = f"mdi6.arrow-{name}" if name else "mdi6.circle-medium"
            button = self._anchor_buttons[x, y] = icon_button(picture, tip, partial(self._keep_at, (x, y)))
            button.setCheckable(True)
            button.setChecked((x, y) == self._anchor)
            grid.addWidget(button, y, x)
        grid.setColumnStretch(3, 1)
        return grid

    def _keep_at(self, anchor: tuple[int, int] | None) -> None:
        self._anchor = anchor
        for at, button in self._anchor_buttons.items():
            button.setChecked(at == anchor)
        spare = self.columns.value() - self._map.width, self.rows.value() - self._map.height
        for box, cells, halves in zip((self.right, self.down), spare, anchor or (), strict=False):
            with signals_blocked(box):
                box.setValue(cells * halves // 2)
        self.preview.frame = self.frame
        self.preview.update()
        try:
            check_map_size(*self.frame.size, len(self._map.tiles))
        except ValueError as error:
            self.show_problem(f"It cannot be that large: {error}.")
        else:
            self.show_problem(None)
        self._counting.start(120)  # counting a large map takes a moment

    def _warn(self) -> None:
        self._counting.stop()
        lost = losses(self._project, self._map, self.frame)
        text, tone, verb = "Nothing is cut off.", "text", self._verb
        if lost:
            text, tone, verb = "\n• ".join(["This cuts off:", *lost]), "danger", f"{verb} and cut off"
        self.warning.setText(text)
        self.warning.setStyleSheet(f"color: {colour(tone).name()}")
        self.ok.setText(verb)
