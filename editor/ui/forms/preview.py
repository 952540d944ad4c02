"""A command's dialogue, in the game's own box."""

from functools import reduce

from PyQt6.QtCore import QRect, QSize, Qt
from PyQt6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.ui.widgets.controls import icon_button, label
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from engine.commands.base import EventCommand
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.scene.draw import Box, DrawList, Image, Rect
from engine.scene.rehearsal import rehearse

_SCALE = 2
_painter = DrawListPainter()


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Preview")

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.setFixedHeight(self._size().height())
        self.update()

    def _size(self) -> QSize:
        width = min(self.width(), self.image.width())
        return QSize(width, self.image.height() * width // max(1, self.image.width()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.setFixedHeight(self._size().height())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRect(self.rect().topLeft(), self._size()), self.image)


class DialoguePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[DrawList] = []
        self._project: Project | None = None
        self._number = 0
        self.picture = _Picture()
        self.count = label(role="muted")
        back = icon_button("mdi6.chevron-left", "Previous page", lambda: self._show(self._number - 1))
        on = icon_button("mdi6.chevron-right", "Next page", lambda: self._show(self._number + 1))
        self._turner = as_widget(row(STRETCH, back, self.count, on, STRETCH))
        self.setLayout(column(self.picture, self._turner, spacing=0))

    def show_command(self, project: Project, command: EventCommand) -> None:
        """When the text grows a page, it turns to that one."""
        before = len(self.pages)
        self._project = project
        self.pages = rehearse(project, command, _SCALE)
        self.setVisible(bool(self.pages))
        if self.pages:
            grown = 0 < before < len(self.pages)
            self._show(len(self.pages) - 1 if grown else min(self._number, len(self.pages) - 1))

    def _show(self, number: int) -> None:
        assert self._project
        self._number = number % len(self.pages)
        page = self.pages[self._number]
        areas = [item.rect for item in page.items if isinstance(item, Box)]
        areas += [item.target for item in page.items if isinstance(item, Image)]
        area = reduce(Rect.united, areas).clipped(page.screen) or page.screen
        image = blank_image(area.width, area.height)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.translate(-area.x, -area.y)
            _painter.paint(painter, page, self._project.assets)
        self.picture.show_image(image)
        self.count.setText(f"Page {self._number + 1} of {len(self.pages)}")
        self._turner.setVisible(len(self.pages) > 1)
