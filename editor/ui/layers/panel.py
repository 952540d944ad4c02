"""The current map's layers, top one first."""

from functools import partial

from PyQt6.QtCore import QEvent, QModelIndex, QPoint, QRect, Qt
from PyQt6.QtGui import QDropEvent, QHelpEvent, QMouseEvent, QPainter, QResizeEvent
from PyQt6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.layers.actions import choose_layer, move_layer, toggle_locked, toggle_visible
from editor.ui.widgets.list_filter import ListFilter
from editor.ui.widgets.row_list import ListRow, RowList, ignore_drop
from editor.ui.widgets.theme import icon
from engine.model.maps import Depth, Layer

_DEPTHS = {
    Depth.BELOW_ACTORS: ("mdi6.layers-outline", ""),
    Depth.AMONG_ACTORS: ("mdi6.pine-tree", "  (among actors)"),
    Depth.ABOVE_ACTORS: ("mdi6.home-roof", "  (above actors)"),
}
_TICK_WIDTH = _LOCK_WIDTH = 26


def _title(layer: Layer) -> str:
    return layer.label + (_DEPTHS[layer.depth][1] if layer.in_game else "  (not in the game)")


class _WithLock(QStyledItemDelegate):
    def __init__(self, layers: "LayerList") -> None:
        super().__init__(layers)
        self._layers = layers

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        shorter, rect = QStyleOptionViewItem(option), option.rect
        shorter.rect = rect.adjusted(0, 0, -_LOCK_WIDTH, 0)
        super().paint(painter, shorter, index)
        locked = any(layer.locked for layer in self._layers.layers()[index.row() :][:1])
        lock = icon("mdi6.lock") if locked else icon("mdi6.lock-open-variant-outline", "faint")
        lock.paint(painter, QRect(rect.right() - _LOCK_WIDTH + 6, rect.center().y() - 8, 17, 17))


class LayerList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__("Layers", "No layers. Add one with the + button.")
        self._session = session
        self._pressed_a_switch = False
        self._listed: list[Layer] = []
        self.filter = ListFilter(session, "Filter layers", self)
        self.filter.changed.connect(self._refresh)
        self.filter.returnPressed.connect(self._take_first)
        self.setProperty("role", "compact")
        self.setItemDelegate(_WithLock(self))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.chosen.connect(partial(choose_layer, session))
        self.toggled.connect(lambda key, _: toggle_visible(session, not_none(session.current_map.layer(key))))
        session.watch(self._refresh, Change.LAYERS, Change.LAYER)

    def layers(self) -> list[Layer]:
        """One for each row, as the map has them now."""
        game_map = self._session.map
        return [(game_map and game_map.layer(each.id)) or each for each in self._listed]

    def _refresh(self) -> None:
        session = self._session
        every = session.map.tiles[::-1] if session.map else ()
        map_id = session.view.map_id
        self.filter.keep((map_id, session.selection.layer_id))  # the tools and the buttons work on that one
        self._listed = [each for each in every if self.filter.shows((map_id, each.id), _title(each))]
        rows = [
            ListRow(each.id, _title(each), icon(_DEPTHS[each.depth][0]), each.visible)
            for each in self._listed
        ]
        self.show_rows(rows, session.selection.layer_id)
        self.filter.offer_for(len(every))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """The current layer stays in sight when the panel, or its filter, takes room from the list."""
        super().resizeEvent(event)
        if event and event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def _take_first(self) -> None:
        if first := next((each for each in self._listed if self.filter.matches(_title(each))), None):
            choose_layer(self._session, first.id)
            self.setFocus()

    def _lock_at(self, event: QMouseEvent | QHelpEvent) -> Layer | None:
        return self._layer_at(
            event.pos(), range(not_none(self.viewport()).width() - _LOCK_WIDTH + 1, self.width())
        )

    def _tick_at(self, event: QMouseEvent) -> Layer | None:
        return self._layer_at(event.pos(), range(_TICK_WIDTH))

    def _layer_at(self, point: QPoint, across: range) -> Layer | None:
        index = self.indexAt(point)
        return self.layers()[index.row()] if index.isValid() and point.x() in across else None

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        """The tick and the lock choose no layer, so the editor goes on choosing them if it did."""
        assert event
        left = event.button() is Qt.MouseButton.LeftButton
        self._pressed_a_switch = True
        if left and (layer := self._lock_at(event)):
            toggle_locked(self._session, layer)
        elif left and (layer := self._tick_at(event)):
            toggle_visible(self._session, layer)
        else:
            self._pressed_a_switch = False
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if not (self._pressed_a_switch and event and event.buttons()):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        if not self._pressed_a_switch:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        """On the name it renames. On the tick or the lock it is a second click."""
        assert event
        if self._lock_at(event) or self._tick_at(event):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def viewportEvent(self, event: QEvent | None) -> bool:
        if isinstance(event, QHelpEvent) and (layer := self._lock_at(event)):
            tip = "Unlock" if layer.locked else "Lock, so that no tool changes it"
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().viewportEvent(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        assert event
        ignore_drop(self, event)
        layer, y = not_none(self._session.layer), event.position().y()
        rows = [(other.id, self.visualItemRect(self.item(n))) for n, other in enumerate(self._listed)]
        under = [key for key, rect in rows if key != layer.id and rect.center().y() > y]
        over = [key for key, rect in rows if key != layer.id and rect.center().y() <= y]
        # A filter may hide layers in between. The layer passes as few of them as it can.
        order = [each.id for each in self._session.current_map.tiles]
        index = now = order.index(layer.id)
        order.remove(layer.id)
        if under:
            index = max(index, order.index(under[0]) + 1)
        if over:
            index = min(index, order.index(over[-1]))
        if index != now:
            move_layer(self._session, index)
        not_none(self.viewport()).update()
