"""Paints a draw list."""

from collections.abc import Mapping
from functools import lru_cache
from weakref import WeakKeyDictionary

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QColor, QFont, QImage, QPainter

from engine.model.font import LINE_HEIGHT, advance, glyph_rows
from engine.player.qt.art import ArtCache, blank_image, tinted
from engine.scene.draw import Art, Batch, Box, DrawList, Text


class DrawListPainter:
    def __init__(self) -> None:
        self._art = ArtCache()
        # The scene decides how long a batch lives, which bounds this cache too.
        self._flattened: WeakKeyDictionary[Batch, dict[str | None, QImage]] = WeakKeyDictionary()

    def paint(self, painter: QPainter, draw_list: DrawList, assets: Mapping[str, bytes]) -> None:
        if self._art.use(assets):
            self._flattened.clear()
        painter.setClipRect(QRect(*draw_list.screen))
        for item in draw_list.items:
            if isinstance(item, Art):
                self._paint_art(painter, item)
            elif isinstance(item, Box):
                painter.fillRect(QRect(*item.rect), QColor(item.colour))
            else:
                _paint_text(painter, item)

    def _paint_art(self, painter: QPainter, art: Art) -> None:
        images = self._flattened.setdefault(art.batch, {})
        if art.tint not in images:
            image = self._art.flatten(art.batch)
            images[art.tint] = tinted(image, art.tint) if art.tint else image
        x, y, width, height = (number * art.scale for number in art.batch.bounds)
        painter.setOpacity(art.opacity)
        painter.drawImage(QRect(art.x + x, art.y + y, width, height), images[art.tint])
        painter.setOpacity(1)


def _paint_text(painter: QPainter, text: Text) -> None:
    x = text.x
    for character in text.text:
        box = QRect(x, text.y, advance(character) * text.scale, LINE_HEIGHT * text.scale)
        if glyph := _glyph(character, text.colour):
            painter.drawImage(box, glyph)
        else:
            font = QFont()
            font.setPixelSize((LINE_HEIGHT - 2) * text.scale)
            painter.setFont(font)
            painter.setPen(QColor(text.colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, character)
        x += box.width()


@lru_cache(2048)
def _glyph(character: str, colour: str) -> QImage | None:
    rows = glyph_rows(character)
    if rows is None:
        return None
    image = blank_image(advance(character), LINE_HEIGHT)
    for y, row in enumerate(rows):
        for x in range(image.width()):
            if row >> x & 1:
                image.setPixelColor(x, y, QColor(colour))
    return image
