"""A tileset as a grid of tiles to choose from."""

from collections.abc import Collection

from PyQt6.QtCore import QEvent, QPoint, QRect, QRectF, Qt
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
    QWheelEvent,
)
from PyQt6.QtWidgets import QAbstractScrollArea, QLabel, QToolTip

from editor.painting.shapes import span
from editor.render.overlays.passability import paint_edges, paint_level_mark
from editor.session.asserts import not_none
from editor.ui.widgets.arrow_keys import side_for, stepped
from editor.ui.widgets.controls import label, paint_placeholder, tooltip
from editor.ui.widgets.theme import colour
from engine.model.geometry import STRAIGHT, OrderedPair
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.player.qt.art import ArtCache
from engine.player.qt.signals import Signal
from engine.scene.draw import Blit, Rect
from engine.scene.placement import looks_of

_LARGEST = 64
_MOST_PATCHES, _OUTLINE = 40, 3


def _changed_marks(old: tuple[Project, Tileset], new: tuple[Project, Tileset]) -> set[OrderedPair] | None:
    """The tiles whose marks may differ. None if more than that does."""
    before, after = (
        (project.assets, project.settings.levels, looks_of((tileset,))) for project, tileset in (old, new)
    )
    if before != after:
        return None
    marks = [{(t.place, t.passability, t.edges) for t in tileset.tiles} for _, tileset in (old, new)]
    return {place for place, _, _ in marks[0] ^ marks[1]}


class SheetView(QAbstractScrollArea):
    """Drag for a block; Ctrl or Shift adds to what is selected. Ctrl+wheel zooms."""

    selected = Signal(object)  # a tuple of places
    keys_help = "By keyboard: arrows move, Shift+arrows span a block, Space chooses."

    def __init__(self, art: ArtCache, smallest: int = 16) -> None:
        super().__init__()
        self._smallest = smallest
        self._art = art
        self._shown: tuple[Project, Tileset] | None = None
        self._extent = OrderedPair(0, 0)
        self._selection: set[OrderedPair] = set()
        self._drag: tuple[OrderedPair, set[OrderedPair]] | None = None
        self._magnification = 1.0
        self._marks_all = False
        self.cursor_place = self._anchor = OrderedPair(0, 0)  # the corners of the block that the keys are on
        self._across, self._down = not_none(self.horizontalScrollBar()), not_none(self.verticalScrollBar())
        self.surface = not_none(self.viewport())
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("role", "picker")
        self.setAccessibleName("Tiles")
        self.setAccessibleDescription(self.keys_help)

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
        self._set_ranges()
        if selection and set(selection) != self._selection and not self._drag:
            self.scroll_into_view(min(selection))
            if self.cursor_place not in selection:
                self.cursor_place = self._anchor = min(selection)
        places = before and self._shown and _changed_marks(before, self._shown)
        if places is not None:
            places |= self._selection | set(selection)
        if places is None or len(places) > _MOST_PATCHES:
            self.surface.update()
        else:
            for place in places:
                self.surface.update(self.rect_of(place).adjusted(-_OUTLINE, -_OUTLINE, _OUTLINE, _OUTLINE))
        self._selection = set(selection)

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
        """As large as lets a whole row be seen, within reason."""
        fitting = self.surface.width() // max(1, self._extent.x)
        width = round(min(max(fitting, self._smallest), _LARGEST) * self._magnification)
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
        places = (
            OrderedPair(x, y) for y in range(inside.y, inside.bottom) for x in range(inside.x, inside.right)
        )
        return [tile for tile in map(self._shown[1].tile, places) if tile.art_path]

    def _set_ranges(self) -> None:
        views = self.surface.width(), self.surface.height()
        bars = self._across, self._down
        for bar, count, side, view in zip(bars, self._extent, self._cell(), views, strict=True):
            bar.setRange(0, max(0, count * side - view))
            bar.setPageStep(view)
            bar.setSingleStep(side)

    def scroll_into_view(self, place: OrderedPair) -> None:
        rect = self.rect_of(place)
        if not self.surface.rect().contains(rect.center()):
            offset = rect.center() - self.surface.rect().center()
            self._across.setValue(self._across.value() + offset.x())
            self._down.setValue(self._down.value() + offset.y())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._set_ranges()

    def showEvent(self, event: QShowEvent | None) -> None:
        self._set_ranges()
        if self._selection:
            self.scroll_into_view(min(self._selection))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self.surface) as painter:
            painter.fillRect(self.surface.rect(), colour("base"))
            if self._shown:
                self._paint_tiles(painter, self._shown[0], not_none(event).region())
            if self._shown and self.hasFocus():
                block = self.rect_of(self._anchor).united(self.rect_of(self.cursor_place))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for pen in (QPen(colour("white"), 2), QPen(Qt.GlobalColor.black, 2, Qt.PenStyle.DotLine)):
                    painter.setPen(pen)
                    painter.drawRect(block.adjusted(1, 1, -1, -1))
        if self._shown is None:
            paint_placeholder(self.surface, "No tileset yet. Add one with the + button.")

    def _paint_tiles(self, painter: QPainter, project: Project, region: QRegion) -> None:
        area = region.boundingRect()
        places = span(self.place_at(area.topLeft()), self.place_at(area.bottomRight()))
        visible = self.tiles_in(places.widened(1))
        first = self.rect_of(OrderedPair(0, 0))
        for tile in visible:
            rect = first.translated(tile.place.x * first.width(), tile.place.y * first.height())
            if region.intersects(rect.adjusted(-_OUTLINE, -_OUTLINE, _OUTLINE, _OUTLINE)):
                self._paint_tile(painter, project, tile, rect)
        for tile in visible:
            if tile.place in self._selection:
                self._paint_selected(painter, tile.place)

    def _paint_tile(self, painter: QPainter, project: Project, tile: MapTile, rect: QRect) -> None:
        source = Rect(*tile.art_origin, *(tile.art_resolution or (1, 1)))
        scale = min(rect.width() / source.width, rect.height() / source.height)
        width, height = round(source.width * scale), round(source.height * scale)
        target = Rect(rect.x() + (rect.width() - width) // 2, rect.bottom() + 1 - height, width, height)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1)
        self._art.paint(painter, Blit(tile.art_path or "", source, target))
        painter.setPen(QColor(70, 70, 90, 70))
        painter.drawLine(rect.topLeft(), rect.topRight())
        painter.drawLine(rect.topLeft(), rect.bottomLeft())
        if not (self._marks_all or tile.place in self._selection):
            return
        if tile.edges:
            paint_edges(painter, QRectF(rect), tile.edges)
        if tile.passability:
            paint_level_mark(painter, QRectF(rect), project.settings.levels, tile.passability)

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

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            wanted = self._magnification * 1.25 ** (event.angleDelta().y() / 120)
            self._magnification = min(max(wanted, 0.5), 6)
            self._set_ranges()
            self.surface.update()
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent | None) -> bool:
        if isinstance(event, QHelpEvent) and self._shown:
            for tile in self.tiles_in(Rect(*self.place_at(event.pos()), 1, 1)):
                words = [tile.description]
                if tile.passability is not None:
                    words.append(self._shown[0].settings.level_name(tile.passability))
                QToolTip.showText(event.globalPos(), tooltip(" · ".join(filter(None, words))), self)
            return True
        return super().viewportEvent(event)
