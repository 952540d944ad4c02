"""Paints a draw list."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QColor, QImage, QPainter

from engine.player.qt.art import ArtCache, tinted
from engine.player.qt.lettering import paint_text
from engine.scene.draw import Art, Batch, Blit, Box, DrawList, Image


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
        images = self._flattened.setdefault(art.batch, {})
        if art.tint not in images:
            image = self._art.flatten(art.batch)
            images[art.tint] = tinted(image, art.tint) if art.tint else image
        x, y, width, height = (number * art.scale for number in art.batch.bounds)
        painter.setOpacity(art.opacity)
        painter.drawImage(QRect(art.x + x, art.y + y, width, height), images[art.tint])
        painter.setOpacity(1)


def _paint_box(painter: QPainter, box: Box) -> None:
    if box.multiplies:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
    painter.fillRect(QRect(*box.rect), QColor(box.colour))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
