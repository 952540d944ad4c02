"""Draws a few lines with colours and icons, outside the dialogue box."""

import math
from functools import lru_cache
from typing import NamedTuple

from engine.model.font import text_width
from engine.model.media import Font
from engine.model.typesetting import ICON_ROOM
from engine.scene.draw import Rect
from engine.scene.hud import Hud
from engine.scene.marked_text import SetLine, draw_line, set_lines
from engine.state.voice import Passage

_ALL = 1 << 30  # letters or marks


class SetPassage(NamedTuple):
    lines: tuple[SetLine, ...] = ()
    width: int = 0  # in pixels of the layout, as is the height
    height: int = 0


def set_passage(hud: Hud, passage: Passage | None, colour: str = "", size: int = 1) -> SetPassage:
    """`colour` is for the words that have none of their own."""
    if passage is None or not (any(passage.lines) or any(mark.icon for mark in passage.marks)):
        return SetPassage()
    return _set(passage, hud.voice.font, colour, hud.scale, size)


@lru_cache(128)
def _set(passage: Passage, font: Font | None, colour: str, scale: float, size: int) -> SetPassage:
    widest = 0.0
    for line in set_lines(*passage, font, _ALL, scale * size):
        for run in line.runs:
            widest = max(widest, run.x + run.scale * (ICON_ROOM if run.icon else text_width(run.text, font)))
    width = math.ceil(widest / (scale * size))
    # Set again, so that lines which are centred or at the right line up with the widest.
    lines = tuple(
        line._replace(runs=tuple(run._replace(colour=run.colour or colour) for run in line.runs))
        for line in set_lines(*passage, font, width, scale * size)
    )
    return SetPassage(lines, width * size, round((lines[-1].top + lines[-1].height) / scale))


def draw_set_passage(hud: Hud, passage: SetPassage, x: int, y: int, within: Rect | None = None) -> None:
    """With its top left corner there. Lines that do not lie wholly `within` are left out."""
    room, bounds = hud.placed(Rect(x, y, passage.width, 0)), hud.placed(within) if within else None
    for line in passage.lines:
        if bounds is None or bounds.y <= room.y + line.top <= bounds.bottom - line.height:
            draw_line(hud, line, room, _ALL, _ALL)
