"""How the game's screen is scaled into a widget. All sizes are in the display's own pixels."""

import math
from typing import NamedTuple

from PyQt6.QtCore import QPoint, QPointF, QRect, QSize

from engine.model.geometry import OrderedPair

_NEARLY = 0.87  # a whole scale is crisper, and is taken if it gives so much of the size that would fit


class ScreenFit(NamedTuple):
    """The game is composed for a `window`, whose picture goes to the `target` in the widget."""

    window: OrderedPair
    target: QRect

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


def best_scale(game: OrderedPair, room: QSize) -> float:
    """The largest at which all of a game's screen shows, or a whole one that is nearly as large."""
    scale = min(max(1, room.width()) / game.x, max(1, room.height()) / game.y)
    return math.floor(scale) if math.floor(scale) >= scale * _NEARLY else scale


def at_whole_scale(room: QSize) -> ScreenFit:
    """The scene itself picks the scale, and centres the game."""
    return ScreenFit(OrderedPair(room.width(), room.height()), QRect(QPoint(), room))


def filling(game: OrderedPair, room: QSize) -> ScreenFit:
    """At the `best_scale`, in the middle of the room."""
    scale = best_scale(game, room)
    if scale == math.floor(scale):
        return at_whole_scale(room)
    width, height = max(1, round(game.x * scale)), max(1, round(game.y * scale))
    target = QRect((room.width() - width) // 2, (room.height() - height) // 2, width, height)
    return ScreenFit(OrderedPair(game.x * math.ceil(scale), game.y * math.ceil(scale)), target)
