"""Paints light, shifted colours and scattered shapes. Needs no display."""

from array import array
from functools import cache, lru_cache

from PyQt6.QtCore import QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QColorSpace, QImage, QPainter

from engine.player.qt.art import FORMAT, blank_image
from engine.scene.draw import GLOW_RADIUS, Box, ColourShift, Glow, Lighting, Mixing, Scatter, glow_rings

_Mode = QPainter.CompositionMode
MODES: dict[Mixing, QPainter.CompositionMode] = {
    "normal": _Mode.CompositionMode_SourceOver,
    "add": _Mode.CompositionMode_Plus,
    "multiply": _Mode.CompositionMode_Multiply,
    "screen": _Mode.CompositionMode_Screen,
}
_OPAQUE = QImage.Format.Format_RGB32
_SMOOTH = QPainter.RenderHint.SmoothPixmapTransform


def paint_box(painter: QPainter, box: Box) -> None:
    """Leaves the painter blending normally."""
    if box.blend == "normal":
        painter.fillRect(QRect(*box.rect), QColor(box.colour))
        return
    painter.setCompositionMode(MODES[box.blend])
    painter.fillRect(QRect(*box.rect), QColor(box.colour))
    painter.setCompositionMode(MODES["normal"])


@lru_cache(64)
def _glow_image(colour: str) -> QImage:
    image = QImage(2 * GLOW_RADIUS, 2 * GLOW_RADIUS, _OPAQUE)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for radius, ring in glow_rings(colour):
            painter.setBrush(QColor(ring))
            painter.drawEllipse(QPointF(GLOW_RADIUS, GLOW_RADIUS), radius, radius)
    return image


def paint_glow(painter: QPainter, *glows: Glow, smooth: bool = True) -> None:
    """Leaves the painter as it was."""
    painter.save()
    painter.setRenderHint(_SMOOTH, smooth)
    painter.setCompositionMode(MODES["screen"])
    for x, y, radius, colour, strength in glows:
        painter.setOpacity(strength)
        painter.drawImage(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), _glow_image(colour))
    painter.restore()


def paint_lighting(painter: QPainter, lighting: Lighting) -> None:
    """Leaves the painter as it was."""
    rect, ambient, glows, grain = lighting
    light = QImage(*lighting.samples, _OPAQUE)
    light.fill(QColor(ambient))
    with QPainter(light) as lamp:
        lamp.scale(1 / grain, 1 / grain)
        lamp.translate(-rect.x, -rect.y)
        paint_glow(lamp, *glows)
    painter.save()
    painter.setRenderHint(_SMOOTH)
    painter.setCompositionMode(MODES["multiply"])
    painter.drawImage(QRectF(*rect), light, QRectF(0, 0, rect.width / grain, rect.height / grain))
    painter.restore()


@lru_cache(64)
def _shape_image(shape: tuple[Box, ...], scale: int) -> QImage:
    width, height = Scatter(shape, [], scale).size
    image = blank_image(width * scale, height * scale)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        for box in shape:
            paint_box(painter, box)
    return image


def paint_scatter(painter: QPainter, scatter: Scatter) -> None:
    """Leaves the painter as it was."""
    image = _shape_image(scatter.shape, scatter.scale)
    for x, y in scatter.points:
        painter.drawImage(x, y, image)


@cache
def _grey_weights() -> QColorSpace:
    """Qt greys by an image's colour space. This one weighs the channels as a browser does: 30, 59 and 11%."""
    white, red = QPointF(0.3457, 0.3585), QPointF(0.67, 0.324)
    green, blue = QPointF(0.235, 0.70), QPointF(0.14, 0.109)
    return QColorSpace(white, red, green, blue, QColorSpace.TransferFunction.Linear)


def shift_colours(image: QImage, tone: ColourShift) -> None:
    """Changes an opaque image in place. Qt cannot subtract, so it adds to the negative."""
    if tone.grey:
        image.setColorSpace(_grey_weights())
        grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
        for each in (image, grey):
            each.setColorSpace(QColorSpace())
        with QPainter(image) as painter:
            painter.setOpacity(tone.grey / 255)
            painter.drawImage(0, 0, grey)
    if added := tone.added:
        _add(image, added)
    if taken := tone.taken:
        image.invertPixels()
        _add(image, taken)
        image.invertPixels()


def _add(image: QImage, colour: str) -> None:
    with QPainter(image) as painter:
        painter.setCompositionMode(MODES["add"])
        painter.fillRect(image.rect(), QColor(colour))


def _turned(pixel: int, sixths: float) -> int:
    """As painting.js does it."""
    red, green, blue = pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255
    most = max(red, green, blue)
    if not (range_ := most - min(red, green, blue)):
        return pixel
    if most == red:
        hue = (green - blue) / range_
    elif most == green:
        hue = (blue - red) / range_ + 2
    else:
        hue = (red - green) / range_ + 4
    result = 255
    for start in (5, 3, 1):
        along = (start + hue + sixths) % 6
        result = result << 8 | round(most - range_ * max(0, min(along, 4 - along, 1)))
    return result


def _with_turned_hue(image: QImage, degrees: int) -> QImage:
    """A copy of an opaque image. Each of its colours is worked out once."""
    bits = image.constBits()
    assert bits is not None
    pixels = array("I", bits.asstring(image.sizeInBytes()))
    table = {pixel: _turned(pixel, degrees / 60) for pixel in set(pixels)}
    turned = array("I", map(table.__getitem__, pixels)).tobytes()
    return QImage(turned, image.width(), image.height(), _OPAQUE).copy()


def with_shifted_colours(image: QImage, tone: ColourShift) -> QImage:
    """A copy, which is clear where the image is."""
    result = image.convertToFormat(QImage.Format.Format_ARGB32).convertToFormat(_OPAQUE)
    if tone.hue:
        result = _with_turned_hue(result, tone.hue)
    shift_colours(result, tone)
    return _cut_out(result.convertToFormat(FORMAT), image)


def faded(image: QImage, opacity: float) -> QImage:
    """A copy that is so much fainter."""
    result = blank_image(image.width(), image.height())
    with QPainter(result) as painter:
        painter.setOpacity(opacity)
        painter.drawImage(0, 0, image)
    return result


def silhouette(image: QImage, colour: str) -> QImage:
    """Its shape, all in one colour."""
    result = QImage(image.size(), FORMAT)
    result.fill(QColor(colour))
    return _cut_out(result, image)


def _cut_out(image: QImage, shape: QImage) -> QImage:
    with QPainter(image) as painter:
        painter.setCompositionMode(_Mode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, shape)
    return image
