"""A command's dialogue, in the game's own box."""

from collections.abc import Iterator
from functools import reduce

from PyQt6.QtCore import QRect, QSize, Qt, QTimer
from PyQt6.QtGui import QColor, QHideEvent, QImage, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.ui.widgets.controls import icon_button, label
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from engine.commands.base import EventCommand
from engine.commands.scrolling import ScrollText
from engine.model.dialogue_style import BoxStyle
from engine.model.markup import codes_in
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.scene.draw import Box, DrawList, Image, Rect
from engine.scene.rehearsal import rehearse, rehearse_in_time
from engine.state.entities import TICKS_PER_SECOND

_SCALE = 2
_TALLEST = 300  # pixels, so that the buttons under a whole screen stay in sight
_GROUND = "#43704e"  # stands for the map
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
        width = min(
            self.width(), self.image.width(), _TALLEST * self.image.width() // max(1, self.image.height())
        )
        return QSize(width, self.image.height() * width // max(1, self.image.width()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.setFixedHeight(self._size().height())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRect(self.rect().topLeft(), self._size()), self.image)


def _needs_the_screen(command: EventCommand) -> bool:
    """Whether it matters where on the screen it is, or what is behind it."""
    styles = (value for value in vars(command).values() if isinstance(value, BoxStyle))
    return isinstance(command, ScrollText) or any(style != type(style)() for style in styles)


def _area_of(page: DrawList) -> Rect:
    areas = [item.rect for item in page.items if isinstance(item, Box)]
    areas += [item.target for item in page.items if isinstance(item, Image)]
    return (reduce(Rect.united, areas).clipped(page.screen) if areas else None) or page.screen


class DialoguePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[DrawList] = []
        self._project: Project | None = None
        self._command: EventCommand | None = None
        self._number = 0
        self._frames: Iterator[DrawList] = iter(())
        self._clock = QTimer(self)
        self._clock.setInterval(1000 // TICKS_PER_SECOND)
        self._clock.setTimerType(Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._show_next_frame)
        self.picture = _Picture()
        self.count = label(role="muted")
        back = icon_button("mdi6.chevron-left", "Previous page", lambda: self._show(self._number - 1))
        on = icon_button("mdi6.chevron-right", "Next page", lambda: self._show(self._number + 1))
        self._turner = as_widget(row(back, self.count, on))
        self.play = icon_button("mdi6.play-pause", "Play it, with its pauses", self._play_or_stop)
        self.setLayout(column(self.picture, row(STRETCH, self._turner, self.play, STRETCH), spacing=0))

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def show_command(self, project: Project, command: EventCommand) -> None:
        """When the text grows a page, it turns to that one."""
        before = len(self.pages)
        self._project, self._command = project, command
        self.pages = rehearse(project, command, _SCALE)
        self.setVisible(bool(self.pages))
        self.play.setVisible(
            isinstance(command, ScrollText) or bool(codes_in(str(getattr(command, "text", ""))))
        )
        if self.pages:
            grown = 0 < before < len(self.pages)
            self._show(len(self.pages) - 1 if grown else min(self._number, len(self.pages) - 1))

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._clock.stop()

    def _show(self, number: int) -> None:
        self._clock.stop()
        self._number = number % len(self.pages)
        self._paint(self.pages[self._number], _area_of(self.pages[self._number]))
        self.count.setText(f"Page {self._number + 1} of {len(self.pages)}")
        self._turner.setVisible(len(self.pages) > 1)

    def _play_or_stop(self) -> None:
        assert self._project and self._command
        if self.is_playing:
            self._show(self._number)
        else:
            self._frames = rehearse_in_time(self._project, self._command, _SCALE)
            self._clock.start()

    def _show_next_frame(self) -> None:
        """In the room of the page that showed, so that the button stays under the pointer."""
        if frame := next(self._frames, None):
            self._paint(frame, _area_of(self.pages[self._number]))
        else:
            self._show(self._number)

    def _paint(self, page: DrawList, area: Rect) -> None:
        assert self._project and self._command
        whole = _needs_the_screen(self._command)
        area = page.screen if whole else area
        image = blank_image(area.width, area.height)
        image.fill(QColor(_GROUND) if whole else QColor(Qt.GlobalColor.transparent))
        with QPainter(image) as painter:
            painter.translate(-area.x, -area.y)
            _painter.paint(painter, page, self._project.assets)
        self.picture.show_image(image)
