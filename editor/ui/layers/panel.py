"""The current map's layers of all kinds as a tree, top one first."""

from functools import partial

from PyQt6.QtCore import QEvent, QModelIndex, QPoint, QRect, Qt
from PyQt6.QtGui import QColor, QDropEvent, QHelpEvent, QIcon, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PyQt6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from editor.document.edits.layer_moves import LayerPlace, rows_of
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.layers.actions import choose_layer, move_layer, toggle_locked, toggle_visible
from editor.ui.widgets.list_filter import ListFilter
from editor.ui.widgets.row_list import ListRow, RowList, ignore_drop
from editor.ui.widgets.theme import icon
from engine.model.layers import AnyLayer, LayerGroup, ObjectLayer
from engine.model.maps import Depth, Layer

_DEPTHS = {
    Depth.BELOW_ACTORS: ("mdi6.layers-outline", ""),
    Depth.AMONG_ACTORS: ("mdi6.pine-tree", "  (among actors)"),
    Depth.ABOVE_ACTORS: ("mdi6.home-roof", "  (above actors)"),
}
_TICK_WIDTH = _LOCK_WIDTH = 26
_ICON_WIDTH, _INDENT, _DEEPEST = 22, 14, 6


def _title(layer: AnyLayer) -> str:
    if isinstance(layer, Layer) and layer.values:
        return layer.label
    if not layer.in_game:
        return f"{layer.label}  (not in the game)"
    return layer.label if isinstance(layer, LayerGroup) else layer.label + _DEPTHS[layer.depth][1]


class _WithLock(QStyledItemDelegate):
    """Also indents a group's members, and marks a layer with its colour."""

    def __init__(self, layers: "LayerList") -> None:
        super().__init__(layers)
        self._layers = layers

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        assert painter
        shorter, rect = QStyleOptionViewItem(option), option.rect
        own, in_effect = self._layers.layer_in(index.row())
        shorter.rect = rect.adjusted(self._layers.indent_of(index.row()), 0, -_LOCK_WIDTH, 0)
        painter.save()
        painter.setOpacity(0.5 if own.visible and not in_effect.visible else 1)
        super().paint(painter, shorter, index)
        painter.restore()
        if in_effect.colour:
            painter.fillRect(rect.left(), rect.top() + 1, 3, rect.height() - 2, QColor(in_effect.colour))
        lock = icon("mdi6.lock" if in_effect.locked else "mdi6.lock-open-variant-outline", "faint")
        lock = icon("mdi6.lock") if own.locked else lock
        lock.paint(painter, QRect(rect.right() - _LOCK_WIDTH + 6, rect.center().y() - 8, 17, 17))


class LayerList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__("Layers", "No layers. Add one with the + button.")
        self._session = session
        self._pressed_a_switch = False
        self._listed: list[tuple[AnyLayer, int]] = []  # each with the number of groups around it
        self._folded: set[str] = set()
        self._marked: str | None = None
        self.filter = ListFilter(session, "Filter layers", self)
        self.filter.changed.connect(self._refresh)
        self.filter.returnPressed.connect(self._take_first)
        self.setProperty("role", "compact")
        self.setItemDelegate(_WithLock(self))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.chosen.connect(partial(choose_layer, session))
        self.toggled.connect(
            lambda key, _: toggle_visible(session, not_none(session.current_map.any_layer(key)))
        )
        session.watch(self._refresh, Change.LAYERS, Change.LAYER)

    def layer_in(self, row: int) -> tuple[AnyLayer, AnyLayer]:
        """As the map has it now, and as it is in effect."""
        game_map, (listed, _) = self._session.map, self._listed[row]
        if game_map is None or listed.id not in game_map.in_effect:
            return listed, listed
        return not_none(game_map.any_layer(listed.id)), game_map.in_effect[listed.id]

    def indent_of(self, row: int) -> int:
        return min(self._listed[row][1], _DEEPEST) * _INDENT

    def _icon_of(self, layer: AnyLayer) -> QIcon:
        if isinstance(layer, LayerGroup):
            return icon("mdi6.folder" if layer.id in self._folded else "mdi6.folder-open-outline")
        if isinstance(layer, Layer) and (layer.values or layer.rules):
            return icon("mdi6.palette-swatch-outline" if layer.values else "mdi6.puzzle-outline")
        if isinstance(layer, Layer):
            return icon(_DEPTHS[layer.depth][0])
        return icon("mdi6.shape-outline" if isinstance(layer, ObjectLayer) else "mdi6.image-outline")

    def _refresh(self) -> None:
        session, game_map, marked = self._session, self._session.map, self._session.marked_layer
        inner = game_map.in_effect[marked.id] if game_map and marked and marked.id != self._marked else None
        while game_map and inner and inner.group:  # the current layer comes into sight
            self._folded.discard(inner.group)
            inner = game_map.in_effect[inner.group]
        self._marked, map_id = marked.id if marked else None, session.view.map_id
        every = rows_of(game_map, set() if self.filter.is_active else self._folded) if game_map else []
        self.filter.keep((map_id, self._marked))  # the tools and the buttons work on that one
        self._listed = [row for row in every if self.filter.shows((map_id, row[0].id), _title(row[0]))]
        rows = [ListRow(each.id, _title(each), self._icon_of(each), each.visible) for each, _ in self._listed]
        self.show_rows(rows, self._marked)
        self.filter.offer_for(len(game_map.all_layers) if game_map else 0)

    def _fold(self, group: AnyLayer, folded: bool) -> None:
        self._folded = self._folded | {group.id} if folded else self._folded - {group.id}
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """Left folds a group, and Right opens it."""
        key, marked = not_none(event).key(), self._session.marked_layer
        if isinstance(marked, LayerGroup) and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fold(marked, key == Qt.Key.Key_Left)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """The current layer stays in sight when the panel, or its filter, takes room from the list."""
        super().resizeEvent(event)
        if event and event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def _take_first(self) -> None:
        if first := next((each for each, _ in self._listed if self.filter.matches(_title(each))), None):
            choose_layer(self._session, first.id)
            self.setFocus()

    def _lock_at(self, event: QMouseEvent | QHelpEvent) -> AnyLayer | None:
        index, left = self.indexAt(event.pos()), not_none(self.viewport()).width() - _LOCK_WIDTH
        return self.layer_in(index.row())[0] if index.isValid() and event.pos().x() > left else None

    def _tick_at(self, event: QMouseEvent) -> AnyLayer | None:
        return self._layer_at(event.pos(), range(_TICK_WIDTH))

    def _folder_at(self, event: QMouseEvent) -> LayerGroup | None:
        layer = self._layer_at(event.pos(), range(_TICK_WIDTH, _TICK_WIDTH + _ICON_WIDTH))
        return layer if isinstance(layer, LayerGroup) else None

    def _layer_at(self, point: QPoint, across: range) -> AnyLayer | None:
        """`across` counts from the row's indent."""
        row = self.indexAt(point).row()
        return self.layer_in(row)[0] if row >= 0 and point.x() - self.indent_of(row) in across else None

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        """The tick and the lock choose no layer, so the editor goes on choosing them if it did."""
        assert event
        left = event.button() is Qt.MouseButton.LeftButton
        self._pressed_a_switch = True
        if left and (layer := self._lock_at(event)):
            toggle_locked(self._session, layer)
        elif left and (layer := self._tick_at(event)):
            toggle_visible(self._session, layer)
        elif left and (group := self._folder_at(event)):
            self._fold(group, group.id not in self._folded)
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
        if self._lock_at(event) or self._tick_at(event) or self._folder_at(event):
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
        if self._listed:
            move_layer(self._session, self._place_at(event.position().toPoint()))
        not_none(self.viewport()).update()

    def _place_at(self, point: QPoint) -> LayerPlace:
        """Over or under the row there. But for its rims, a group's row leads into the group."""
        row = self.indexAt(point).row()
        if row < 0:
            return self._session.current_map.members(None)[0], "under"
        layer, rect = self._listed[row][0], self.visualItemRect(self.item(row))
        share = (point.y() - rect.top()) / rect.height()
        if not isinstance(layer, LayerGroup):
            return layer, "over" if share < 0.5 else "under"
        if share > 0.75 and (layer.id in self._folded or not self._session.current_map.members(layer.id)):
            return layer, "under"
        return layer, "over" if share < 0.25 else "top"
