"""Writes the maps' names in the world view, as many as can be read."""

from collections.abc import Iterable, Iterator
from itertools import product

from PyQt6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter

from editor.ui.widgets.theme import colour

_WIDEST = 180  # pixels, unless the map itself is wider
_SQUARE = 6  # pixels a side of the squares in which room is kept
_ROOMY = 48  # from this width on, a map's name asks for no empty space around it


class NameWriter:
    """No name covers another. Those that are written first get the room."""

    def __init__(self, painter: QPainter, within: QRect) -> None:
        self._painter = painter
        self._within = within
        self._taken: set[tuple[int, int]] = set()
        self._spared: set[tuple[int, int]] = set()
        self._centre = QPointF()
        self.written: dict[str, QRect] = {}  # by map id

    def stress(self, centre: QRectF, others: Iterable[QRectF]) -> None:
        """Stressed names face away from the `centre`, and spare it and the `others` where they can."""
        self._centre = centre.center()
        for place in (centre, *others):
            if max(place.width(), place.height()) < _WIDEST:
                self._spared.update(_squares(place.toRect().adjusted(3, 3, -3, -3)))

    def write(self, key: str, name: str, place: QRectF, stressed: bool) -> None:
        """Above the map or else under it, if there is room. A `stressed` name tries more places."""
        rect = place.intersected(QRectF(self._within)).toAlignedRect()
        crowded = not stressed and rect.width() < _ROOMY
        if crowded and not self._taken.isdisjoint(_squares(QRect(rect.center(), QSize(1, 1)))):
            return
        metrics = self._painter.fontMetrics()
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, max(_WIDEST, rect.width()))
        size = QSize(metrics.horizontalAdvance(text) + 6, metrics.height())
        boxes = list(self._boxes(rect, size, stressed))
        if stressed:
            boxes[:4] = sorted(boxes[:4], key=lambda box: -self._outwardness(rect, box))
            boxes.sort(key=lambda box: not self._spared.isdisjoint(_squares(box)))
        else:
            boxes = [box for box in boxes if self._spared.isdisjoint(_squares(box))]
        for box in boxes:
            if self._taken.isdisjoint(_squares(box)):
                # Small maps leave space around their names, or the names would hide them all.
                margin = size.height() if crowded else 0
                self._taken.update(_squares(box.adjusted(-margin, -margin, margin, margin)))
                self.written[key] = box
                self._paint(text, box, stressed)
                return

    def _outwardness(self, rect: QRect, box: QRect) -> float:
        way = QLineF(QPointF(rect.center()), QPointF(box.center())).unitVector()
        outwards = QPointF(rect.center()) - self._centre
        return way.dx() * outwards.x() + way.dy() * outwards.y() if outwards.manhattanLength() > 3 else 0

    def _boxes(self, rect: QRect, size: QSize, stressed: bool) -> Iterator[QRect]:
        width, height = size.width(), size.height()
        left, top = rect.center().x() - width // 2, rect.center().y() - height // 2
        corners = [(left, rect.top() - height - 3), (left, rect.bottom() + 4)]
        if stressed:
            corners += [(rect.right() + 4, top), (rect.left() - width - 3, top)]
            corners += [(left, top), (left, rect.top() - 2 * height - 8), (left, rect.bottom() + height + 9)]
        for x, y in corners:
            x = max(0, min(x, self._within.width() - width))
            y = max(0, min(y, self._within.height() - height))
            yield QRect(x, y, width, height)

    def _paint(self, text: str, box: QRect, stressed: bool) -> None:
        backing = QColor(colour("wash" if stressed else "void"))
        backing.setAlpha(255 if stressed else 200)
        self._painter.fillRect(box, backing)
        self._painter.setPen(colour("text"))
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)


def _squares(box: QRect) -> Iterable[tuple[int, int]]:
    across = range(box.left() // _SQUARE, box.right() // _SQUARE + 1)
    return product(across, range(box.top() // _SQUARE, box.bottom() // _SQUARE + 1))
