"""Icons drawn from the Material Design font that qtawesome ships.

Using qtawesome itself adds a fifth of a second to every launch, as `benchmarks.icons` shows.
"""

import importlib.util
import json
from functools import cache, lru_cache
from pathlib import Path

from PyQt6.QtCore import QRect, QSize, Qt
from PyQt6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

_PREFIX = "mdi6."


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and the code of each icon."""
    spec = importlib.util.find_spec("qtawesome")
    assert spec and spec.origin
    folder = Path(spec.origin).with_name("fonts")
    font, names = (max(folder.glob(f"materialdesignicons6-*.{suffix}")) for suffix in ("ttf", "json"))
    family = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(font)))[0]
    return family, json.loads(names.read_bytes())


@lru_cache(1024)
def _drawn(character: str, width: int, height: int, rgba: int) -> QPixmap:
    pixmap, font = QPixmap(width, height), QFont(_font()[0])
    pixmap.fill(Qt.GlobalColor.transparent)
    font.setPixelSize(max(1, min(width, height)))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias | QFont.StyleStrategy.NoFontMerging)
    with QPainter(pixmap) as painter:
        painter.setFont(font)
        painter.setPen(QColor.fromRgba(rgba))
        painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, character)
    return pixmap.copy()  # without its paint engine, which is several times its size


class Glyph(QIconEngine):
    """It holds on to its colours, so changing them in place recolours it."""

    def __init__(self, name: str, colour: QColor, disabled: QColor) -> None:
        super().__init__()
        self._name, self._colour, self._disabled = name, colour, disabled
        self._character = chr(int(_font()[1][name.removeprefix(_PREFIX)], 16))

    def clone(self) -> "Glyph":
        return Glyph(self._name, self._colour, self._disabled)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colour = self._disabled if mode is QIcon.Mode.Disabled else self._colour
        return _drawn(self._character, max(1, size.width()), max(1, size.height()), colour.rgba())

    def paint(self, painter: QPainter | None, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        assert painter
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.deviceTransform().m11(), mode, state))
