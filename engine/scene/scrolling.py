"""Shows a line that is too long for its room bit by bit, so that the player can read all of it."""

from bisect import bisect_left

from engine.model.font import shortened, text_width
from engine.model.media import Font

_TICKS_PER_LETTER = 8
_REST = 15  # at either end, for as long as so many letters take


def scrolled(text: str, room: int, font: Font | None, tick: int) -> str:
    """The part of the text that shows at this tick, with “…” where there is more."""
    text = " ".join(text.split())
    if text_width(text, font) <= room:
        return text
    hidden = bisect_left(range(len(text)), True, key=lambda n: text_width(f"…{text[n:]}", font) <= room)
    start = min(hidden, tick // _TICKS_PER_LETTER % (hidden + 2 * _REST) - _REST)
    return shortened(f"…{text[start:]}" if start > 0 else text, room, font)
