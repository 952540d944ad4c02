"""Icons made of a colour or an image."""

from PyQt6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap


def swatch(fill: QColor) -> QIcon:
    """A square of this colour, with a darker rim."""
    pixmap = QPixmap(32, 32)
    pixmap.fill(fill.darker(170))
    with QPainter(pixmap) as painter:
        painter.fillRect(2, 2, 28, 28, fill)
    return picture_icon(pixmap.toImage())


def picture_icon(image: QImage) -> QIcon:
    """Enlarged without blur, and not recoloured when its row is selected."""
    times = max(1, 96 // max(image.width(), image.height()))
    pixmap: QPixmap = QPixmap.fromImage(image.scaled(image.size() * times))
    picture = QIcon(pixmap)
    picture.addPixmap(pixmap, QIcon.Mode.Selected)
    return picture
