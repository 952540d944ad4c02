"""A tileset as a grid of tiles to choose from."""

from collections.abc import Callable, Collection

from PyQt6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRegion,
    QResizeEvent,
    QShowEvent,
)
from PyQt6.QtWidgets import QAbstractScrollArea, QLabel, QToolTip

from editor.painting.shapes import span
from editor.render.overlays.passability import paint_edges, paint_level_mark
from editor.render.sheets import paint_tiles
from editor.session.asserts import not_none
from editor.ui.viewers.sheet_position import LARGEST_TILE, SMALLEST_TILE, SheetPosition
from editor.ui.widgets.arrow_keys import side_for, stepped
from editor.ui.widgets.controls import label, paint_placeholder, tooltip
from editor.ui.widgets.theme import colour
from editor.ui.widgets.wheel import WheelMotion, WheelReader
from engine.model.geometry import STRAIGHT, OrderedPair
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.player.qt.art import ArtCache
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.placement import looks_of

_LARGEST_FITTED = 64
_NOTCH = 1.25
_MOST_PATCHES, _OUTLINE = 40, 3


def _changed_marks(old: tuple[Project, Tileset], new: tuple[Project, Tileset]) -> set[OrderedPair] | None:
    """The tiles whose marks may differ. None if more than that does."""
    if (old[0].assets, old[0].settings.levels) != (new[0].assets, new[0].settings.levels):
        return None
    if old[1] is new[1]:
        return set()
    if looks_of((old[1],)) != looks_of((new[1],)):
        return None
    marks = [{(t.place, t.passability, t.edges) for t in tileset.tiles} for _, tileset in (old, new)]
    return {place for place, _, _ in marks[0] ^ marks[1]}


class SheetView(QAbstractScrollArea):
    """Drag for a block; Ctrl or Shift adds to what is selected. Ctrl+wheel zooms, the middle button pans.

    Each tileset is shown as it was left.
    """

    selected = Signal(object)  # a tuple of places
    keys_help = "By keyboard: arrows move, Shift+arrows span a block, Space chooses."

    def __init__(
        self,
        art: ArtCache,
        smallest: int = 16,
        positions: Callable[[], dict[str, SheetPosition]] | None = None,
    ) -> None:
        """`positions` gives the table, by tileset, to keep them in. By default it has one of its own."""
        super().__init__()
        own: dict[str, SheetPosition] = {}
        self._positions = positions or (lambda: own)
        self._smallest = smallest
        self._art = art
        self._shown: tuple[Project, Tileset] | None = None
        self._extent = OrderedPair(0, 0)
        self._selection: set[OrderedPair] = set()
        self._drag: tuple[OrderedPair, set[OrderedPair]] | None = None
        self._position = SheetPosition()
        self._placing = False  # the scroll bars are being set from the position
        self._panning_from: QPoint | None = None
        self._revealed: tuple[str, set[OrderedPair]] | None = None  # the latest selection, with its tileset
        self._to_reveal: OrderedPair | None = None  # once it is shown, and has its size
        self._marks_all = False
        self.cursor_place = self._anchor = OrderedPair(0, 0)  # the corners of the block that the keys are on
        self._across, self._down = not_none(self.horizontalScrollBar()), not_none(self.verticalScrollBar())
        self.surface = not_none(self.viewport())
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("role", "picker")
        self.setAccessibleName("Tiles")
        self.setAccessibleDescription(self.keys_help)
        WheelReader(self.surface, self._follow_wheel)

    def keys_note(self) -> QLabel:
        return label(self.keys_help, "muted", wrap=True)

    def show_tileset(
        self, project: Project, tileset: Tileset | None, selection: Collection[OrderedPair]
    ) -> None:
        """Scrolls to a new selection. If only marks have changed, little is drawn again."""
        before = self._shown
        self._shown = (project, tileset) if tileset else None
        self._art.use(project.assets)
        self._extent = self._measure(tileset) if tileset else OrderedPair(0, 0)
        position = self._positions().get(tileset.id, SheetPosition()) if tileset else SheetPosition()
        turned = not (before and tileset and before[1].id == tileset.id and position == self._position)
        self._position = position
        self._place_bars()
        if turned:
            self.cursor_place = self._anchor = min(
                selection, default=OrderedPair(int(position.left), int(position.top))
            )
            self._to_reveal = None
        if tileset and selection and (tileset.id, set(selection)) != self._revealed:
            self._revealed = tileset.id, set(selection)
            if not self._drag:
                self._reveal(selection)
        places = None
        if before and self._shown and not turned:
            places = _changed_marks(before, self._shown)
        if places is not None:
            places |= self._selection | set(selection)
        if places is None or len(places) > _MOST_PATCHES:
            self.surface.update()
        else:
            for place in places:
                self.surface.update(self.rect_of(place).adjusted(-_OUTLINE, -_OUTLINE, _OUTLINE, _OUTLINE))
        self._selection = set(selection)

    def _reveal(self, selection: Collection[OrderedPair]) -> None:
        if self.cursor_place not in selection:
            self.cursor_place = self._anchor = min(selection)
        if not self.isVisible():
            self._to_reveal = min(selection)
        elif not any(self.surface.rect().contains(self.point_of(place)) for place in selection):
            self.scroll_into_view(min(selection))

    @property
    def tile_width(self) -> float | None:
        """On the screen. None while a row is fitted to the view."""
        return self._position.tile_width

    def set_tile_width(self, width: float | None, anchor: QPointF | None = None) -> None:
        """What is under `anchor`, or in the top left corner, stays there."""
        anchor, before = anchor or QPointF(), self._cell()
        left, top = self._position.left, self._position.top
        if abs(left * before.x - self._across.value()) > 1:  # the sheet ends before that
            left = self._across.value() / before.x
        if abs(top * before.y - self._down.value()) > 1:
            top = self._down.value() / before.y
        width = width and min(max(width, SMALLEST_TILE), LARGEST_TILE)
        self._position = SheetPosition(width)
        after = self._cell()
        left += anchor.x() / before.x - anchor.x() / after.x
        top += anchor.y() / before.y - anchor.y() / after.y
        self._keep(SheetPosition(width, max(0, left), max(0, top)))
        self._place_bars()
        self.surface.update()

    def _keep(self, position: SheetPosition) -> None:
        self._position = position
        if self._shown:
            self._positions()[self._shown[1].id] = position

    def _follow_wheel(self, motion: WheelMotion) -> None:
        if (factor := motion.zoom_factor(_NOTCH)) != 1:
            self.set_tile_width((self.tile_width or self._cell().x) * factor, motion.position)
        self._across.setValue(self._across.value() - motion.shift.x())
        self._down.setValue(self._down.value() - motion.shift.y())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._placing:
            width, height = self._cell()
            self._keep(
                SheetPosition(self.tile_width, self._across.value() / width, self._down.value() / height)
            )
        self.surface.update()

    def mark_all(self, marking: bool) -> None:
        """Otherwise only the selected tiles show their passability, so that the art can be seen."""
        if marking != self._marks_all:
            self._marks_all = marking
            self.surface.update()

    def point_of(self, place: tuple[int, int]) -> QPoint:
        return self.rect_of(OrderedPair(*place)).center()

    def _measure(self, tileset: Tileset) -> OrderedPair:
        if tileset.sheet and (image := self._art.image(tileset.sheet.art_path)):
            return tileset.sheet.extent((image.width(), image.height()))
        return OrderedPair(
            *(max((tile.place[axis] + 1 for tile in tileset.tiles), default=1) for axis in (0, 1))
        )

    def _cell(self) -> OrderedPair:
        """Unless it is zoomed, as large as lets a whole row be seen, within reason."""
        fitting = self.surface.width() // max(1, self._extent.x)
        width = round(self.tile_width or min(max(fitting, self._smallest), _LARGEST_FITTED))
        if self._shown and (sheet := self._shown[1].sheet):
            return OrderedPair(width, max(1, width * sheet.art_resolution.y // sheet.art_resolution.x))
        return OrderedPair(width, width)

    def rect_of(self, place: OrderedPair) -> QRect:
        """Of the tile at this column and row, on the surface."""
        width, height = self._cell()
        return QRect(
            place.x * width - self._across.value(), place.y * height - self._down.value(), width, height
        )

    def place_at(self, point: QPoint) -> OrderedPair:
        """The column and row under a point of the surface, even outside the sheet."""
        width, height = self._cell()
        return OrderedPair(
            (point.x() + self._across.value()) // width, (point.y() + self._down.value()) // height
        )

    def tiles_in(self, area: Rect) -> list[MapTile]:
        """Those that have art, row by row."""
        inside = area.clipped(Rect(0, 0, *self._extent))
        if not inside or not self._shown:
            return []
        return [tile for tile in map(self._shown[1].tile, inside.cells()) if tile.art_path]

    def _place_bars(self) -> None:
        """A view that is too large for the position only for a while does not lose it."""
        views = self.surface.width(), self.surface.height()
        bars, hidden = (self._across, self._down), (self._position.left, self._position.top)
        was_placing, self._placing = self._placing, True
        for bar, count, side, view, tiles in zip(
            bars, self._extent, self._cell(), views, hidden, strict=True
        ):
            bar.setRange(0, max(0, count * side - view))
            bar.setPageStep(view)
            bar.setSingleStep(side)
            bar.setValue(min(round(tiles * side), bar.maximum()))
        self._placing = was_placing

    def scroll_into_view(self, place: OrderedPair) -> None:
        rect = self.rect_of(place)
        if not self.surface.rect().contains(rect.center()):
            offset = rect.center() - self.surface.rect().center()
            self._across.setValue(self._across.value() + offset.x())
            self._down.setValue(self._down.value() + offset.y())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._place_bars()

    def showEvent(self, event: QShowEvent | None) -> None:
        self._place_bars()
        if self._to_reveal:
            self.scroll_into_view(self._to_reveal)
            self._to_reveal = None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self.surface) as painter:
            painter.fillRect(self.surface.rect(), colour("base"))
            if self._shown:
                self._paint_tiles(painter, *self._shown, not_none(event).region())
            if self._shown and self.hasFocus():
                block = self.rect_of(self._anchor).united(self.rect_of(self.cursor_place))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for pen in (QPen(colour("white"), 2), QPen(Qt.GlobalColor.black, 2, Qt.PenStyle.DotLine)):
                    painter.setPen(pen)
                    painter.drawRect(block.adjusted(1, 1, -1, -1))
        if self._shown is None:
            paint_placeholder(self.surface, "No tileset yet. Add one with the + button.")

    def _paint_tiles(self, painter: QPainter, project: Project, tileset: Tileset, region: QRegion) -> None:
        area = region.boundingRect()
        places = span(self.place_at(area.topLeft()), self.place_at(area.bottomRight()))
        visible = places.widened(1).clipped(Rect(0, 0, *self._extent))
        if visible is None:
            return
        first = self.rect_of(OrderedPair(0, 0))
        paint_tiles(painter, self._art, tileset, visible, first)
        for tile in tileset.tiles:
            is_marked = self._marks_all or tile.place in self._selection
            if is_marked and visible.holds(tile.place) and (tile.art_path or tileset.sheet):
                rect = QRectF(first.translated(tile.place.x * first.width(), tile.place.y * first.height()))
                if tile.edges:
                    paint_edges(painter, rect, tile.edges)
                if tile.passability:
                    paint_level_mark(painter, rect, project.settings.levels, tile.passability)
        for place in sorted(filter(visible.holds, self._selection), key=lambda place: (place.y, place.x)):
            if tileset.tile(place).art_path:
                self._paint_selected(painter, place)

    def _paint_selected(self, painter: QPainter, place: OrderedPair) -> None:
        """Only the outer sides are drawn, so that a block reads as one."""
        rect = QRectF(self.rect_of(place))
        painter.fillRect(rect, QColor(77, 141, 246, 50))
        corners = rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft(), rect.topLeft()
        for number, side in enumerate(STRAIGHT):
            if place.towards(side) not in self._selection:
                for pen in (QPen(colour("accent"), 4), QPen(colour("white"), 1.5)):
                    painter.setPen(pen)
                    painter.drawLine(corners[number], corners[number + 1])

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        adding = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
        self._drag = self.place_at(event.pos()), set(self._selection) if adding else set()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self._drag:
            first, kept = self._drag
            block = {tile.place for tile in self.tiles_in(span(first, self.place_at(event.pos())))}
            self._selection = (kept - block if first in kept else kept | block) or self._selection
            self.surface.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        if self._drag and self._selection:
            self.selected.emit(tuple(sorted(self._selection)))
        self._drag = None

    @property
    def cursor_block(self) -> Rect:
        return span(self._anchor, self.cursor_place)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if side := side_for(event):
            self.cursor_place = stepped(self.cursor_place, side, self._extent)
            if Qt.KeyboardModifier.ShiftModifier not in event.modifiers():
                self._anchor = self.cursor_place
            self.scroll_into_view(self.cursor_place)
            self.surface.update()
        elif event.key() == Qt.Key.Key_Space and (tiles := self.tiles_in(self.cursor_block)):
            self.selected.emit(tuple(sorted(tile.place for tile in tiles)))
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent | None) -> None:
        super().focusInEvent(event)
        self.surface.update()

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        super().focusOutEvent(event)
        self.surface.update()

    def _pans(self, event: QMouseEvent) -> bool:
        """Whether the event belongs to a drag with the middle button."""
        scrolled = QPoint(self._across.value(), self._down.value())
        if event.button() is Qt.MouseButton.MiddleButton:
            if event.type() is not QEvent.Type.MouseButtonRelease:
                self._panning_from = event.pos() + scrolled
                self.surface.setCursor(Qt.CursorShape.ClosedHandCursor)
            else:
                self._panning_from = None
                self.surface.unsetCursor()
            return True
        if self._panning_from is None or event.type() is not QEvent.Type.MouseMove:
            return False
        self._across.setValue(self._panning_from.x() - event.pos().x())
        self._down.setValue(self._panning_from.y() - event.pos().y())
        return True

    def viewportEvent(self, event: QEvent | None) -> bool:
        if isinstance(event, QMouseEvent) and self._pans(event):
            return True
        if isinstance(event, QHelpEvent) and self._shown:
            for tile in self.tiles_in(Rect(*self.place_at(event.pos()), 1, 1)):
                words = [tile.description]
                if tile.passability is not None:
                    words.append(self._shown[0].settings.level_name(tile.passability))
                QToolTip.showText(event.globalPos(), tooltip(" · ".join(filter(None, words))), self)
            return True
        return super().viewportEvent(event)
