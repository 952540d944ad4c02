"""Paints a draw list."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PyQt6.QtCore import QByteArray, QPointF, QRect, Qt
from PyQt6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QImage, QPainter, QRawFont

from engine.model.font import LINE_HEIGHT, advance, glyph_rows, runs_backwards
from engine.player.lettering import BASELINE, FALLBACK_SIZE, runs_of
from engine.player.qt.art import ArtCache, blank_image, tinted
from engine.player.qt.effects import (
    MODES,
    faded,
    paint_box,
    paint_glow,
    paint_lighting,
    paint_scatter,
    shift_colours,
    silhouette,
    with_shifted_colours,
)
from engine.scene.draw import (
    GLOW_RADIUS,
    Art,
    Batch,
    Blit,
    Box,
    ColourShift,
    DrawList,
    Drawn,
    Glow,
    Image,
    Lighting,
    MovieFrame,
    Rect,
    Text,
    Toned,
    Turned,
)

if TYPE_CHECKING:
    from engine.player.qt.movies import MovieScreen

_KEPT_RECOLOURED = 96


class DrawListPainter:
    def __init__(self, show_again: Callable[[], object] = lambda: None) -> None:
        """`show_again` is called when a movie that stands still has a new frame to paint."""
        self._show_again = show_again
        self._movie: MovieScreen | None = None
        self._art = ArtCache()
        # The scene decides how long a batch lives, which bounds this cache too.
        self._flattened: WeakKeyDictionary[Batch, dict[str | None, QImage]] = WeakKeyDictionary()
        self._recoloured: dict[object, QImage] = {}  # the one last used is last

    def paint(self, painter: QPainter, draw_list: DrawList, assets: Mapping[str, bytes]) -> None:
        if self._art.use(assets):
            self._flattened.clear()
            self._recoloured.clear()
        painter.setClipRect(QRect(*draw_list.screen))
        if self._movie and not any(isinstance(item, MovieFrame) for item in draw_list.items):
            self._close_movie()
        self._paint_items(painter, draw_list.items, draw_list.screen)

    def _paint_movie(self, painter: QPainter, frame: MovieFrame) -> None:
        content = self._art.assets[frame.path]
        if self._movie and self._movie.content != content:
            self._close_movie()
        if self._movie is None:
            try:
                from engine.player.qt.movies import MovieScreen
            except ImportError:  # the system lacks a library of Qt's multimedia, as the speaker tells
                return
            self._movie = MovieScreen(frame.path, content, self._show_again)
        self._movie.paint(painter, frame)

    def _close_movie(self) -> None:
        if self._movie:
            self._movie.close()
        self._movie = None

    def _paint_items(self, painter: QPainter, items: Iterable[Drawn], screen: Rect) -> None:
        for item in items:
            if isinstance(item, Art):
                self._paint_art(painter, item)
            elif isinstance(item, Box):
                paint_box(painter, item)
            elif isinstance(item, Image):
                self._paint_image(painter, item)
            elif isinstance(item, Text):
                paint_text(painter, item, self._art.assets)
            elif isinstance(item, Glow):
                paint_glow(painter, item, smooth=item.radius > GLOW_RADIUS)
            elif isinstance(item, Lighting):
                paint_lighting(painter, item)
            elif isinstance(item, MovieFrame):
                self._paint_movie(painter, item)
            elif isinstance(item, Turned):
                painter.save()
                painter.translate(item.x, item.y)
                painter.rotate(item.angle)
                painter.translate(-item.x, -item.y)
                self._paint_items(painter, item.items, screen)
                painter.restore()
            elif isinstance(item, Toned):
                self._paint_toned(painter, item, screen)
            else:
                paint_scatter(painter, item)

    def _paint_toned(self, painter: QPainter, toned: Toned, screen: Rect) -> None:
        """By way of an image, since what was painted on a widget cannot be read back."""
        image = QImage(screen.width, screen.height, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.black)
        with QPainter(image) as aside:
            aside.translate(-screen.x, -screen.y)
            self._paint_items(aside, toned.items, screen)
        shift_colours(image, toned.tone)
        painter.drawImage(screen.x, screen.y, image)

    def _paint_image(self, painter: QPainter, item: Image) -> None:
        """Pixel art stays crisp when it is enlarged; anything that is shrunk is smoothed."""
        painter.save()
        painter.setOpacity(item.opacity)
        shrinks = item.target.width < item.source.width
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinks)
        painter.setCompositionMode(MODES[item.blend])
        blit = Blit(item.art_path, item.source, item.target, item.flip, item.angle)
        if item.opacity:
            # Qt would apply the opacity after the sum has been cut off at white, which comes out dull.
            fades_first = item.blend == "add" and item.opacity < 1
            toned = self._recolour(blit, item.tone or ColourShift()) if item.tone or fades_first else None
            if toned and fades_first:
                toned = faded(toned, item.opacity)
                painter.setOpacity(1)
            self._art.paint(painter, blit, toned)
        if item.flash and (filled := self._recolour(blit, item.flash_colour)):
            painter.setOpacity(item.flash)
            self._art.paint(painter, blit, filled)
        painter.restore()

    def _recolour(self, blit: Blit, change: ColourShift | str) -> QImage | None:
        """The blit's source with its colours shifted, or all in one colour. None if the art is missing."""
        key = blit.art_path, blit.source, change
        image = self._recoloured.pop(key, None)
        if image is None:
            sheet = self._art.image(blit.art_path)
            if sheet is None or not sheet.rect().contains(QRect(*blit.source)):
                return None
            part = sheet.copy(*blit.source)
            image = (
                silhouette(part, change) if isinstance(change, str) else with_shifted_colours(part, change)
            )
            if len(self._recoloured) >= _KEPT_RECOLOURED:
                del self._recoloured[next(iter(self._recoloured))]
        self._recoloured[key] = image
        return image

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


def paint_text(painter: QPainter, text: Text, assets: Mapping[str, bytes]) -> None:
    """By the pixel font where that has the letters, and otherwise by a real one."""
    for run, x, width, in_pixels in runs_of(text):
        if in_pixels:
            image = _pixel_run(run, text.colour)
            painter.drawImage(QRect(round(x), text.y, round(width), round(LINE_HEIGHT * text.scale)), image)
        else:
            _paint_shaped(painter, text._replace(text=run), x, width, assets)


def _paint_shaped(painter: QPainter, text: Text, x: float, room: float, assets: Mapping[str, bytes]) -> None:
    """Squeezed, if it comes out wider than the stored widths allow."""
    font = QFont()
    if text.font and (face := _face_of(assets.get(text.font.path, b""))):
        font.setFamily(face[0])
        font.setStyleName(face[1])
    font.setPixelSize(round((text.font.size if text.font else FALLBACK_SIZE) * text.scale))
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
    return image.copy()  # without its paint engine, which is larger than most runs


@lru_cache(2048)
def _glyph(character: str, colour: str) -> QImage:
    image = blank_image(int(advance(character)), LINE_HEIGHT)
    for y, row in enumerate(glyph_rows(character) or ()):
        for x in range(image.width()):
            if row >> x & 1:
                image.setPixelColor(x, y, QColor(colour))
    return image
