"""Decodes assets and paints blits. Needs no display."""

from collections.abc import Mapping
from weakref import WeakValueDictionary

from PyQt6.QtCore import QBuffer, QByteArray, QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QImageReader, QPainter, QTransform

from engine.model import limits, media_formats
from engine.model.geometry import Flip
from engine.scene.draw import PLACEHOLDER, Batch, Blit

FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_in_use: WeakValueDictionary[bytes, QImage] = WeakValueDictionary()  # so that caches share one decoding


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, FORMAT)
    image.fill(Qt.GlobalColor.transparent)
    return image


def decode(content: bytes) -> QImage | None:
    """None for what is no image that the engine takes, or is past the limit."""
    if media_formats.declared_size(content) is None:
        return None  # Qt would also take an SVG, which can name files outside the project
    buffer = QBuffer()
    buffer.setData(QByteArray(content.ljust(64, b"\0")))  # Qt takes a shorter WebP for a torn one
    QImageReader.setAllocationLimit(limits.MAX_IMAGE_SIDE**2 * 8 >> 20)
    reader = QImageReader(buffer)
    if max(reader.size().width(), reader.size().height()) > limits.MAX_IMAGE_SIDE:
        return None
    image = reader.read()
    return None if image.isNull() else image.convertToFormat(FORMAT)


def _shared(content: bytes) -> QImage | None:
    image = _in_use.get(content)
    if image is None and (image := decode(content)) is not None:
        _in_use[content] = image
    return image


def tinted(image: QImage, tint: str) -> QImage:
    """Multiplied by a colour, alpha included."""
    colour = QColor(tint)
    result = image.copy()
    with QPainter(result) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.fillRect(result.rect(), QColor(colour.rgb()))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, image)
        painter.fillRect(result.rect(), colour)
    return result


class ArtCache:
    """The decoded images of one set of assets."""

    def __init__(self) -> None:
        self.assets: Mapping[str, bytes] = {}
        self._images: dict[str, QImage | None] = {}

    def use(self, assets: Mapping[str, bytes]) -> bool:
        """Returns whether these are other assets than before. Images that are the same stay decoded."""
        if assets is self.assets:
            return False
        self._images = {
            path: image for path, image in self._images.items() if assets.get(path) is self.assets.get(path)
        }
        self.assets = assets
        return True

    def image(self, path: str) -> QImage | None:
        """None if the asset is missing or is no image. It is shared, and must not be drawn on."""
        if path not in self._images:
            self._images[path] = _shared(self.assets[path]) if path in self.assets else None
        return self._images[path]

    def paint(self, painter: QPainter, blit: Blit, instead: QImage | None = None) -> None:
        """Art that is missing, or too small for the source, shows a placeholder.

        An image that is given `instead` takes the place of the source.
        """
        if blit.angle:
            middle = QRectF(*blit.target).center()
            painter.save()
            painter.translate(middle)
            painter.rotate(blit.angle)
            painter.translate(-middle)
            self.paint(painter, blit._replace(angle=0), instead)
            painter.restore()
            return
        image, source, target = self.image(blit.art_path), QRect(*blit.source), QRect(*blit.target)
        if instead is not None:
            image, source = instead, instead.rect()
        if image is None or not image.rect().contains(source):
            _paint_placeholder(painter, target)
        elif blit.flip:
            painter.drawImage(target, _flipped(image.copy(source), blit.flip))
        else:
            painter.drawImage(target, image, source)

    def flatten(self, batch: Batch) -> QImage:
        """An image of the batch's bounds."""
        image = blank_image(batch.bounds.width, batch.bounds.height)
        with QPainter(image) as painter:
            painter.translate(-batch.bounds.x, -batch.bounds.y)
            opacity = 1.0
            for blit in batch.blits:
                if blit.opacity != opacity:
                    painter.setOpacity(opacity := blit.opacity)
                self.paint(painter, blit)
        return image


def _flipped(image: QImage, flip: Flip) -> QImage:
    horizontal, vertical = bool(flip & Flip.HORIZONTAL), bool(flip & Flip.VERTICAL)
    if flip & Flip.DIAGONAL:
        image, horizontal = image.transformed(QTransform().rotate(90)), not horizontal
    return image.mirrored(horizontal, vertical)


def _paint_placeholder(painter: QPainter, target: QRect) -> None:
    bright, dark = map(QColor, PLACEHOLDER)
    half_width, half_height = target.width() // 2, target.height() // 2
    painter.fillRect(target, dark)
    painter.fillRect(target.x(), target.y(), half_width, half_height, bright)
    painter.fillRect(target.adjusted(half_width, half_height, 0, 0), bright)
