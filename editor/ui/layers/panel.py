"""The current map's layers, top one first."""

from functools import partial

from PyQt6.QtCore import QEvent, QModelIndex, QPoint, QRect, Qt
from PyQt6.QtGui import QDropEvent, QHelpEvent, QMouseEvent, QPainter
from PyQt6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.layers.actions import choose_layer, move_layer, toggle_locked, toggle_visible
from editor.ui.widgets.row_list import ListRow, RowList, ignore_drop
from editor.ui.widgets.theme import icon
from engine.model.maps import Depth, Layer

_DEPTHS = {
    Depth.BELOW_ACTORS: ("mdi6.layers-outline", ""),
    Depth.AMONG_ACTORS: ("mdi6.pine-tree", "  (among actors)"),
    Depth.ABOVE_ACTORS: ("mdi6.home-roof", "  (above actors)"),
}
_TICK_WIDTH = _LOCK_WIDTH = 26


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
        self.setItemDelegate(_WithLock(self))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.chosen.connect(partial(choose_layer, session))
        self.toggled.connect(lambda key, _: toggle_visible(session, not_none(session.current_map.layer(key))))
        session.watch(self._refresh, Change.LAYERS, Change.LAYER)

    def layers(self) -> tuple[Layer, ...]:
        return self._session.map.tiles[::-1] if self._session.map else ()

    def _refresh(self) -> None:
        rows = []
        for layer in self.layers():
            picture, remark = _DEPTHS[layer.depth]
            if not layer.in_game:
                remark = "  (not in the game)"
            rows.append(ListRow(layer.id, layer.label + remark, icon(picture), layer.visible))
        self.show_rows(rows, self._session.selection.layer_id)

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
        rows = ((other, self.visualItemRect(self.item(n))) for n, other in enumerate(self.layers()))
        index = sum(other is not layer and rect.center().y() > y for other, rect in rows)
        if self._session.current_map.tiles[index] is not layer:
            move_layer(self._session, index)
        not_none(self.viewport()).update()
