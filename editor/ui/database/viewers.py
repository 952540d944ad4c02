"""Widgets that show a screen of the game, a picture, or a sprite walking."""

from collections.abc import Callable, Mapping

from PyQt6.QtCore import QRect, QSize, QTimer
from PyQt6.QtGui import QColor, QHideEvent, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.ui.widgets.theme import colour
from engine.model.actors import Sprite
from engine.model.geometry import Compass, OrderedPair
from engine.player.qt.art import ArtCache
from engine.player.qt.painting import DrawListPainter
from engine.scene.draw import DrawList, Rect
from engine.scene.hud import WIDTH
from engine.scene.placement import place_sprite

_MEADOW = "#5d8a58"  # stands for the map under a dialogue box
_WALK = (0, 1, 2, 1)  # of a sprite with three frames
_FACINGS = (Compass.SOUTH, Compass.WEST, Compass.EAST, Compass.NORTH)


def _fitted(size: QSize, room: QRect) -> QRect:
    """In the middle. What is enlarged is so by a whole number."""
    times = min(room.width() / size.width(), room.height() / size.height())
    target = QRect(room.topLeft(), size * (min(6, int(times)) or times))
    target.moveCenter(room.center())
    return target


class SceneViewer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumWidth(WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.scene: DrawList | None = None
        self._draw: Callable[[int], DrawList] | None = None
        self._assets: Mapping[str, bytes] = {}
        self._painter = DrawListPainter()

    def show_scene(self, draw: Callable[[int], DrawList], assets: Mapping[str, bytes]) -> None:
        """`draw` is given the scale."""
        self._draw, self._assets = draw, assets
        self.scene = draw(min(2, max(1, self.width() // WIDTH)))
        self.setFixedHeight(self.scene.screen.height)
        self.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._draw:
            self.show_scene(self._draw, self._assets)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self.scene:
            with QPainter(self) as painter:
                painter.translate(0, -self.scene.screen.y)
                painter.fillRect(QRect(*self.scene.screen), QColor(_MEADOW))
                self._painter.paint(painter, self.scene, self._assets)


class PictureViewer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName("Picture")
        self.setFixedHeight(250)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("void"))
            if not self.image.isNull():
                target = _fitted(self.image.size(), self.rect().adjusted(4, 4, -4, -4))
                shrinks = target.width() < self.image.width()
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinks)
                painter.drawImage(target, self.image)


class WalkViewer(QWidget):
    """All four directions, side by side."""

    def __init__(self) -> None:
        super().__init__()
        self._sprite: Sprite | None = None
        self._art = ArtCache()
        self._step = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.setAccessibleName("Walking")

    def show_sprite(self, sprite: Sprite, assets: Mapping[str, bytes], height: int) -> None:
        self._sprite = sprite
        self._art.use(assets)
        self.setFixedHeight(height)
        self.update()

    def _advance(self) -> None:
        self._step += 1
        self.update()

    def showEvent(self, event: QShowEvent | None) -> None:
        self._timer.start(180)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_MEADOW))
            width = self.width() // len(_FACINGS)
            if self._sprite is None:
                return
            walk = _WALK if self._sprite.frames == 3 else range(self._sprite.frames)
            for number, facing in enumerate(_FACINGS):
                blit = place_sprite(self._sprite, facing, OrderedPair(1, 1), walk[self._step % len(walk)])
                room = QRect(number * width + 4, 4, width - 8, self.height() - 8)
                at = _fitted(QSize(*self._sprite.frame_size), room)
                self._art.paint(painter, blit._replace(target=Rect(at.x(), at.y(), at.width(), at.height())))
