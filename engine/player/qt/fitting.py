"""How the game's screen is scaled into a widget. All sizes are in the display's own pixels."""

import math
from typing import NamedTuple

from PyQt6.QtCore import QPoint, QPointF, QRect, QSize

from engine.model.geometry import OrderedPair
from engine.player.fitting import fill_window

_EVEN_ENOUGH = 3  # from this scale on, it does not show that some pixels are one wider than others


class ScreenFit(NamedTuple):
    """The game is composed for a `window`, whose picture goes to the `target` in the widget."""

    window: OrderedPair
    target: QRect
    blends: bool = False  # the game's pixels are so small that their seams must be blended, to keep them even

    @property
    def shrink(self) -> float:
        return self.target.width() / max(1, self.window.x)

    def in_window(self, point: QPointF) -> OrderedPair:
        """The pixel of the window that shows at a point of the widget."""
        x = (point.x() - self.target.x()) * self.window.x / max(1, self.target.width())
        y = (point.y() - self.target.y()) * self.window.y / max(1, self.target.height())
        return OrderedPair(math.floor(x), math.floor(y))

    def in_widget(self, x: int, y: int) -> QPoint:
        """Where a pixel of the window shows."""
        return self.target.topLeft() + QPoint(round(x * self.shrink), round(y * self.shrink))


def filling(game: OrderedPair, room: QSize, nearly: float) -> ScreenFit:
    """As `fill_window`. At a whole scale the scene itself centres the game, and nothing is stretched."""
    size = OrderedPair(room.width(), room.height())
    window, target = fill_window(game, size, nearly)
    if window == (target.width, target.height):
        return ScreenFit(size, QRect(QPoint(), room))
    return ScreenFit(window, QRect(*target), blends=window.x < game.x * _EVEN_ENOUGH)
