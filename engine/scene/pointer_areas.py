"""The parts of a picture that answer a mouse or a finger, in the window's own pixels."""

from typing import NamedTuple

from engine.scene.draw import Rect
from engine.state.game import Input


class Hotspot(NamedTuple):
    """Where a click or a tap presses keys."""

    rect: Rect
    keys: Input
    entry: int | None = None  # of the open menu: the cursor goes there first
    first_shown: int = 0  # and the list is scrolled to this one
    hovers: bool = True  # the cursor goes there without a click too
    explained: bool = False  # the cursor brings up something to read, so a finger's first tap only moves it


class ScrollArea(NamedTuple):
    """Where the wheel or a drag scrolls the open menu."""

    rect: Rect
    shown: range
    total: int
    cursor: int
    row_height: int


PointerArea = Hotspot | ScrollArea
