"""Paints a draw list."""

from collections.abc import Mapping
from functools import lru_cache
from weakref import WeakKeyDictionary

from PyQt6.QtCore import QByteArray, QPointF, QRect, Qt
from PyQt6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QImage, QPainter, QRawFont

from engine.model.font import LINE_HEIGHT, advance, glyph_rows, runs_backwards
from engine.player.lettering import BASELINE, FALLBACK_SIZE, runs_of
from engine.player.qt.art import ArtCache, blank_image, tinted
from engine.scene.draw import Art, Batch, Blit, Box, DrawList, Image, Text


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
                _paint_box(painter, item)
            elif isinstance(item, Image):
                self._paint_image(painter, item)
            else:
                paint_text(painter, item, assets)

    def _paint_image(self, painter: QPainter, item: Image) -> None:
        """Pixel art stays crisp when it is enlarged; anything that is shrunk is smoothed."""
        painter.save()
        painter.setOpacity(item.opacity)
        shrinks = item.target.width < item.source.width
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinks)
        self._art.paint(painter, Blit(item.art_path, item.source, item.target))
        if item.flash and (image := self._art.image(item.art_path)):
            white = image.copy(*item.source)
            with QPainter(white) as brush:
                brush.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
                brush.fillRect(white.rect(), Qt.GlobalColor.white)
            painter.setOpacity(item.flash)
            painter.drawImage(QRect(*item.target), white)
        painter.restore()

    def _paint_art(self, painter: QPainter, art: Art) -> None:
        batch, left, top, scale, opacity, tint = art
        images = self._flattened.get(batch)
        if images is None:
            images = self._flattened[batch] = {}
        if tint not in images:
            image = self._art.flatten(batch)
            images[tint] = tinted(image, tint) if tint else image
        x, y, width, height = batch.bounds
        target = QRect(left + x * scale, top + y * scale, width * scale, height * scale)
        if opacity == 1:
            painter.drawImage(target, images[tint])
        else:
            painter.setOpacity(opacity)
            painter.drawImage(target, images[tint])
            painter.setOpacity(1)


def _paint_box(painter: QPainter, box: Box) -> None:
    if box.multiplies:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
    painter.fillRect(QRect(*box.rect), QColor(box.colour))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)


def paint_text(painter: QPainter, text: Text, assets: Mapping[str, bytes]) -> None:
    """By the pixel font where that has the letters, and otherwise by a real one."""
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
