"""Moves a cursor over a grid by the arrow keys."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeyEvent

from editor.session.asserts import not_none
from engine.model.geometry import STRAIGHT, Compass, OrderedPair

_KEYS: dict[int, Compass] = dict(
    zip((Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left), STRAIGHT, strict=True)
)


def side_for(event: QKeyEvent | None) -> Compass | None:
    """None for any key but an arrow."""
    return _KEYS.get(not_none(event).key())


def stepped(cell: OrderedPair, side: Compass, extent: tuple[int, int]) -> OrderedPair:
    """It stops at the edges."""
    x, y = (max(0, min(n, count - 1)) for n, count in zip(cell.towards(side), extent, strict=True))
    return OrderedPair(x, y)
