"""Text, bars and pointers with a dark rim, which can be read on any background."""

from collections.abc import Sequence

from engine.scene.draw import Rect
from engine.scene.hud import GREEN, RED, SHADOW, WIDTH, Hud
from engine.state.battle import Buff

_AROUND = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
_TROUGH = "#4c4a6b"
_POINTER_ROWS = 5


def rimmed_text(hud: Hud, text: str, middle: int, y: int, colour: str, size: int = 1) -> None:
    """It is kept on the screen."""
    width = hud.measure(text) * size
    beside = max(0, hud.units(hud.screen.width) - WIDTH) // 2
    x = max(2 - beside, min(WIDTH + beside - 2 - width, middle - width // 2))
    for dx, dy in _AROUND:
        hud.text(text, x + dx, y + dy, SHADOW, size=size, shadow=False)
    hud.text(text, x, y, colour, size=size, shadow=False)


def rimmed_bar(hud: Hud, rect: Rect, value: int, most: int, colour: str) -> None:
    """The rim lies outside the rectangle."""
    hud.box(rect.widened(1), SHADOW)
    hud.box(rect, _TROUGH)
    if most and value > 0:
        hud.box(rect._replace(width=-(-rect.width * min(value, most) // most)), colour)


def rimmed_pointer(hud: Hud, middle: int, bottom: int) -> None:
    """Points down, and bobs."""
    bottom -= 2 + hud.tick // 15 % 2
    rows = [Rect(middle - row, bottom - row, 2 * row + 1, 1) for row in range(_POINTER_ROWS)]
    _rimmed(hud, rows, hud.skin.accent)


def draw_buffs(hud: Hud, buffs: Sequence[Buff], x: int, y: int) -> None:
    """An arrow up if any figure is raised, and below it one down if any is lowered."""
    for sign, colour in ((1, GREEN), (-1, RED)):
        if any(buff.steps * sign > 0 for buff in buffs):
            rows = [Rect(x - row, y - sign * (4 - row), 2 * row + 1, 1) for row in range(3)]
            _rimmed(hud, rows, colour)


def _rimmed(hud: Hud, rows: Sequence[Rect], colour: str) -> None:
    for row in rows:
        hud.box(row.widened(1), SHADOW)
    for row in rows:
        hud.box(row, colour)
