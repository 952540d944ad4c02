"""Paints a line of text: by the pixel font where that has the letters, and otherwise by a real one."""

from collections.abc import Mapping
from functools import lru_cache

from PyQt6.QtCore import QByteArray, QPointF, QRect, Qt
from PyQt6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QImage, QPainter, QRawFont

from engine.model.font import LINE_HEIGHT, advance, glyph_rows, runs_backwards
from engine.player.lettering import BASELINE, FALLBACK_SIZE, runs_of
from engine.player.qt.art import blank_image
from engine.scene.draw import Text


def paint_text(painter: QPainter, text: Text, assets: Mapping[str, bytes]) -> None:
    for run, x, width, in_pixels in runs_of(text):
        if in_pixels:
            image = _pixel_run(run, text.colour)
            painter.drawImage(QRect(round(x), text.y, round(width), LINE_HEIGHT * text.scale), image)
        else:
            _paint_shaped(painter, text._replace(text=run), x, width, assets)


def _paint_shaped(painter: QPainter, text: Text, x: float, room: float, assets: Mapping[str, bytes]) -> None:
    """Squeezed, if it comes out wider than the stored widths allow."""
    font = QFont()
    if text.font and (face := _face_of(assets.get(text.font.path, b""))):
        font.setFamily(face[0])
        font.setStyleName(face[1])
    font.setPixelSize((text.font.size if text.font else FALLBACK_SIZE) * text.scale)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    width, backwards = QFontMetricsF(font).horizontalAdvance(text.text), runs_backwards(text.text)
    painter.save()
    painter.setFont(font)
    painter.setPen(QColor(text.colour))
    directions = Qt.LayoutDirection
    painter.setLayoutDirection(directions.RightToLeft if backwards else directions.LeftToRight)
    painter.translate(x + max(0, room - width) * backwards, text.y + BASELINE * text.scale)
    if width > room > 0:
        painter.scale(room / width, 1)
    painter.drawText(QPointF(), text.text)
    painter.restore()


@lru_cache(32)
def _face_of(content: bytes) -> tuple[str, str] | None:
    """Makes a font file known to Qt, and gives its family and style. None if it is no font.

    By its family alone, a bold file would be drawn in another face than the one that was measured.
    """
    number = QFontDatabase.addApplicationFontFromData(QByteArray(content)) if content else -1
    families = QFontDatabase.applicationFontFamilies(number) if number >= 0 else []
    return (families[0], QRawFont(QByteArray(content), FALLBACK_SIZE).styleName()) if families else None


@lru_cache(1024)
def _pixel_run(run: str, colour: str) -> QImage:
    image, x = blank_image(max(1, int(sum(map(advance, run)))), LINE_HEIGHT), 0
    with QPainter(image) as painter:
        for character in run:
            painter.drawImage(x, 0, _glyph(character, colour))
            x += int(advance(character))
    return image


@lru_cache(2048)
def _glyph(character: str, colour: str) -> QImage:
    image = blank_image(int(advance(character)), LINE_HEIGHT)
    for y, row in enumerate(glyph_rows(character) or ()):
        for x in range(image.width()):
            if row >> x & 1:
                image.setPixelColor(x, y, QColor(colour))
    return image
