"""A tileset on which the parts of each tile that show a terrain are marked."""

from enum import Enum

from PyQt6.QtCore import QPoint, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from editor.document.edits.terrain_edits import CENTRE, Zone, zones_of
from editor.painting.shapes import span
from editor.painting.terrain_sets import owner_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.widgets.theme import colour
from engine.model.geometry import OrderedPair
from engine.model.tiles import AROUND, TerrainKind, TerrainSet, TerrainTile
from engine.player.qt.art import ArtCache
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect

_ZONE_KEYS = {key: (n % 3 - 1, n // 3 - 1) for n, key in enumerate("789456123")}


class Marking(Enum):
    DRAW = ("Draw", "Drag over the parts of each tile that show the terrain. The right button clears.")
    PATCH = (
        "Patch",
        "Drag over tiles that together show one patch of it, such as a 3×3 block, a strip or one tile.",
    )
    HOLE = ("Hole", "Drag over tiles that together show it around a hole, such as four inner corners.")
    GUESS = ("Guess", "Drag over all its tiles. They are marked by their colours; mend the rest with Draw.")


def kind_colour(kind: TerrainKind) -> QColor:
    return QColor(kind.colour or "#ff3df0")


def _kinds_on(tile: TerrainTile) -> dict[Zone, int]:
    return dict(zip((CENTRE, *AROUND), (owner_of(tile), *tile.around), strict=True))


class TerrainSheet(SheetView):
    zone_drawn = Signal(object, object, bool, object)  # place, zone, whether it is cleared, gesture
    block_dragged = Signal(object, bool)  # a Rect of tiles, whether they are cleared
    keys_help = (
        "By keyboard: arrows move. With Draw, 1 to 9 mark the parts of a tile, as on a number pad. "
        "Otherwise Shift+arrows span a block and Space marks it. Del clears."
    )

    def __init__(self, art: ArtCache) -> None:
        super().__init__(art, smallest=36)
        self.marking = Marking.DRAW
        self._set: TerrainSet | None = None
        self._marks: dict[OrderedPair, TerrainTile] = {}
        self._kind = 0
        self._block: tuple[OrderedPair, OrderedPair] | None = None
        self._last = QPoint()
        self._gesture = object()

    def show_marks(self, terrain_set: TerrainSet | None, kind: int) -> None:
        """`kind` counts the set's terrains from 1, and is the one that stands out."""
        self._set, self._kind = terrain_set, kind
        self._marks = {tile.place: tile for tile in terrain_set.tiles} if terrain_set else {}
        self.surface.update()

    def zone_rect(self, place: OrderedPair, zone: Zone) -> QRectF:
        """Ninths of the tile; in a corner set, quarters."""
        rect = QRectF(self.rect_of(place))
        parts = 2 if self._set and self._set.matches == "corner" else 3
        x, y = (min(n + 1, parts - 1) for n in zone)
        width, height = rect.width() / parts, rect.height() / parts
        return QRectF(rect.x() + x * width, rect.y() + y * height, width, height)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        with QPainter(self.surface) as painter:
            for place, tile in self._marks.items():
                if self._set and self.rect_of(place).intersects(self.surface.rect()):
                    self._paint_marks(painter, self._set, tile)
            if self._block:
                painter.setPen(QPen(colour("accent"), 3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect_of(self._block[0]).united(self.rect_of(self._block[1])))

    def _paint_marks(self, painter: QPainter, terrain_set: TerrainSet, tile: TerrainTile) -> None:
        """The current terrain's are filled and outlined; the others' are dots."""
        kinds = _kinds_on(tile)
        for zone in zones_of(terrain_set):
            if not 0 < kinds[zone] <= len(terrain_set.kinds):
                continue
            rect, fill = self.zone_rect(tile.place, zone), kind_colour(terrain_set.kinds[kinds[zone] - 1])
            inset, rim = rect.width() * 0.36, 120
            if kinds[zone] == self._kind:
                inset, rim = 1.5, 230
                fill.setAlpha(150)
            rect.adjust(inset, inset, -inset, -inset)
            painter.setPen(QColor(22, 20, 31, rim))
            painter.setBrush(fill)
            painter.drawRect(rect)
            if kinds[zone] == self._kind:
                painter.setPen(colour("white"))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(rect.adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._gesture, self._last = object(), event.pos()
        self._block = None if self.marking is Marking.DRAW else (self.place_at(event.pos()),) * 2
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if self._block:
            self._block = self._block[0], self.place_at(event.pos())
            self.surface.update()
            return
        way = event.pos() - self._last
        drawn: dict[tuple[OrderedPair, Zone], None] = {}
        steps = way.manhattanLength() // 3 + 1
        for point in (self._last + way * (step / steps) for step in range(steps + 1)):
            place = self.place_at(point)
            if self._set and self.tiles_in(Rect(*place, 1, 1)):
                for zone in zones_of(self._set):
                    if self.zone_rect(place, zone).contains(QPointF(point)):
                        drawn[place, zone] = None
        self._last = event.pos()
        clear = Qt.MouseButton.RightButton in event.buttons()
        for place, zone in drawn:
            self.zone_drawn.emit(place, zone, clear, self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        block, self._block = self._block, None
        self.surface.update()
        if event and block:
            self._mark_block(span(*block), event.button() is Qt.MouseButton.RightButton)

    def _mark_block(self, block: Rect, clear: bool) -> None:
        if tiles := self.tiles_in(block):
            self.block_dragged.emit(span(tiles[0].place, tiles[-1].place), clear)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        place, zone, drawing = self.cursor_place, _ZONE_KEYS.get(event.text()), self.marking is Marking.DRAW
        if drawing and self._set and zone in zones_of(self._set) and self.tiles_in(Rect(*place, 1, 1)):
            marked = place in self._marks and _kinds_on(self._marks[place])[zone] == self._kind
            self.zone_drawn.emit(place, zone, marked, object())
        elif event.key() == Qt.Key.Key_Delete or (event.key() == Qt.Key.Key_Space and not drawing):
            self._mark_block(self.cursor_block, event.key() == Qt.Key.Key_Delete)
        else:
            super().keyPressEvent(event)
