"""Paints what object layers and image layers show: pictures, texts and repeated images."""

import sys
from functools import cache, lru_cache

from PyQt6.QtCore import QByteArray, QRectF, Qt
from PyQt6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QPainter,
    QTextOption,
    QTransform,
)

from engine.model.geometry import OrderedPair
from engine.model.layers import ImageLayer
from engine.model.objects import MapObject, ObjectText
from engine.model.project import Project
from engine.player.qt.art import ArtCache
from engine.scene.draw import Batch, Rect
from engine.scene.layer_art import image_blit
from engine.scene.object_text import font_named
from engine.scene.objects import corner_of

_Align = Qt.AlignmentFlag
_ACROSS = {
    "left": _Align.AlignLeft,
    "centre": _Align.AlignHCenter,
    "right": _Align.AlignRight,
    "justify": _Align.AlignJustify,
}
_DOWN = {"top": _Align.AlignTop, "centre": _Align.AlignVCenter, "bottom": _Align.AlignBottom}


def paint_image_layer(painter: QPainter, art: ArtCache, layer: ImageLayer, area: Rect) -> None:
    """The painter and the area are in the layer's own pixels."""
    if (blit := image_blit(layer)) is None:
        return
    if not (layer.repeat_across or layer.repeat_down):
        art.paint(painter, blit)
        return
    image = art.image(blit.art_path)
    if image is None or blit.source != image.rect().getRect():
        image = art.flatten(Batch.of(blit._replace(target=Rect(0, 0, *blit.source[2:]))))
    brush = QBrush(image)
    brush.setTransform(
        QTransform.fromScale(blit.target.width / image.width(), blit.target.height / image.height())
    )
    x, width = (area.x, area.width) if layer.repeat_across else (0, blit.target.width)
    y, height = (area.y, area.height) if layer.repeat_down else (0, blit.target.height)
    painter.fillRect(QRectF(x, y, width, height), brush)


@lru_cache(16)
def _family_in(content: bytes) -> str:
    families = QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFontFromData(QByteArray(content))
    )
    return families[0] if families else ""


def font_of(project: Project, text: ObjectText) -> QFont:
    """One of the game's fonts, or else of this computer's."""
    own = font_named(project, text.font)
    family = _family_in(project.assets[own.path]) if own and own.path in project.assets else text.font
    font = QFont(family or "sans-serif")
    font.setPixelSize(text.size)
    font.setBold(text.bold)
    font.setItalic(text.italic)
    font.setUnderline(text.underline)
    font.setStrikeOut(text.strikeout)
    font.setKerning(text.kerning)
    return font


@cache
def _require_fonts() -> object:
    """Qt has no fonts without an application. One that is made here needs no display, and is kept."""
    from PyQt6.QtWidgets import QApplication  # a window may follow in the same process

    platform = ["-platform", "offscreen"] if sys.platform.startswith("linux") else []
    return QGuiApplication.instance() or QApplication(["tilewright", *platform])


def paint_text(painter: QPainter, project: Project, thing: MapObject, cell_size: OrderedPair) -> None:
    """The painter is in the pixels of the object's layer. What does not fit in its box is cut off."""
    _require_fonts()
    text, box = thing.text, QRectF(0, 0, thing.width, thing.height)
    option = QTextOption(_ACROSS[text.across] | _DOWN[text.down])
    modes = QTextOption.WrapMode
    option.setWrapMode(modes.WrapAtWordBoundaryOrAnywhere if text.wrap else modes.ManualWrap)
    painter.save()
    painter.translate(*corner_of(thing, cell_size))
    painter.rotate(thing.rotation)
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setFont(font_of(project, text))
    painter.setPen(QColor(text.colour))
    painter.drawText(box, text.words, option)
    painter.restore()
