"""The screen as a command for pictures leaves it. A drag on it places the picture."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRect, QSize, Qt
from PyQt6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.ui.widgets.controls import with_help
from engine.commands.pictures import ChangePicture, ShowPicture
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.scripts import Command
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.player.qt.signals import Signal
from engine.scene.rehearsal import rehearse_pictures

PLACES_A_PICTURE = (ShowPicture, ChangePicture)
_HEIGHT = 180
_GROUND = "#43704e"  # stands for the map
_painter = DrawListPainter()


class PicturePreview(QWidget):
    edited = Signal(object, object)  # a change to the command, and its gesture

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._command: ShowPicture | ChangePicture | None = None
        self._drag: tuple[object, OrderedPair] | None = None  # its gesture; from the pointer to the position
        self._corner = QPointF()  # on the desktop, as the drag began: a longer line above may move the widget
        self.setFixedHeight(_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        with_help(self, "The screen after this command. Drag on it to place the picture.", "Preview")

    def show_command(
        self, project: Project, before: Sequence[Command], command: ShowPicture | ChangePicture
    ) -> None:
        """`before` are the commands that have run, whose pictures may still show."""
        self._command = command
        drawn = rehearse_pictures(project, (*before, command))
        self.setVisible(drawn is not None)
        if drawn:
            self.image = blank_image(drawn.screen.width, drawn.screen.height)
            self.image.fill(QColor(_GROUND))
            with QPainter(self.image) as painter:
                _painter.paint(painter, drawn, project.assets)
            self.update()

    def screen_area(self) -> QRect:
        """Where the game's screen is drawn."""
        size = (
            self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
        return QRect((self.width() - size.width()) // 2, 0, size.width(), size.height())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.screen_area(), self.image)

    def _pixel_at(self, point: QPointF) -> OrderedPair:
        area = self.screen_area()
        times = self.image.width() / area.width()
        return OrderedPair(round((point.x() - area.x()) * times), round((point.y() - area.y()) * times))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        """A picture that has a position moves with the pointer, and any other comes to it. Formulas stay."""
        command, self._drag = self._command, None
        if not (event and command and event.button() == Qt.MouseButton.LeftButton):
            return
        pointer, self._corner = self._pixel_at(event.position()), event.globalPosition() - event.position()
        if command.anchor != "a_position":
            self._drag = object(), OrderedPair(0, 0)
        elif isinstance(command.x, int) and isinstance(command.y, int):
            self._drag = object(), OrderedPair(command.x - pointer.x, command.y - pointer.y)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if not (event and self._drag and self._command):
            return
        (gesture, offset), pointer = self._drag, self._pixel_at(event.globalPosition() - self._corner)
        changes: dict[str, object] = {"x": pointer.x + offset.x, "y": pointer.y + offset.y}
        if self._command.anchor != "a_position":
            changes |= {"anchor": "a_position", "origin": "centre"}
        self.edited.emit(lambda old: old.evolve(**changes), gesture)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._drag = None
