"""Takes the manual's pictures, of the window as it stands with its dialogs and menus."""

from PIL import Image
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF
from PyQt6.QtWidgets import QApplication

from editor.shipped_projects import README

IMAGES = README.parent / "docs/images"
_POINTER = (0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)


def picture_of(window, pointer=None):
    """A test's screen has neither a window manager nor a pointer, so both are drawn in."""
    picture = window.grab().toImage()
    with QPainter(picture) as painter:
        if (dialog := QApplication.activeModalWidget()) and dialog is not window:
            painter.fillRect(picture.rect(), QColor(0, 0, 0, 70))
            frame = dialog.rect().translated(picture.rect().center() - dialog.rect().center())
            painter.fillRect(frame.adjusted(-1, -1, 1, 1), QColor("gray"))
            painter.drawPixmap(frame, dialog.grab())
        if pointer is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(Qt.GlobalColor.black))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon(QPolygonF([QPointF(pointer + QPoint(*corner)) for corner in _POINTER]))
    return Image.fromqimage(picture).convert("RGB")


class Camera:
    """Unless it is writing, it only makes sure that the manual has each picture."""

    def __init__(self, writing):
        self.writing, self._frames = writing, []

    def take(self, name, window, pointer=None):
        if self.writing:
            picture_of(window, pointer).save(IMAGES / f"{name}.png", optimize=True)
        assert (IMAGES / f"{name}.png").is_file(), "run: python3 dev.py manual"

    def film(self, window, milliseconds, pointer=None):
        if self.writing:
            self._frames.append((picture_of(window, pointer), milliseconds))

    def cut(self, name):
        """With one palette for all frames, so that each holds only what has changed."""
        if self.writing:
            pictures, durations = zip(*self._frames, strict=True)
            some = pictures[:: len(pictures) // 6]
            strip = Image.new("RGB", (some[0].width, some[0].height * len(some)))
            for number, picture in enumerate(some):
                strip.paste(picture, (0, number * picture.height))
            palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
            first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
            first.save(IMAGES / f"{name}.gif", append_images=rest, save_all=True, duration=durations, loop=0)
        assert (IMAGES / f"{name}.gif").is_file(), "run: python3 dev.py manual"
