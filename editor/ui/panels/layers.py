"""The current map's layers, top one first."""

from typing import Literal

from PyQt6.QtCore import QEvent, QModelIndex, QRect, Qt
from PyQt6.QtGui import QDropEvent, QHelpEvent, QMouseEvent, QPainter
from PyQt6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from editor.document.edits.map_edits import place_layer, put_part
from editor.document.edits.subjects import OnMap
from editor.ui.common.binding import present
from editor.ui.common.rows import Row, RowList, keep_rows
from editor.ui.common.theme import icon
from editor.ui.state.workspace import Workspace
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
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Layers", "No layers. Add one with the + button.")
        self._workspace = workspace
        self._pressed_a_switch = False
        self.setItemDelegate(_WithLock(self))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.chosen.connect(
            lambda key: workspace.set(
                layer_id=key, layer_chosen=True, subject=OnMap(present(workspace.map).id, key)
            )
        )
        self.toggled.connect(
            lambda key, _: toggle(workspace, present(present(workspace.map).layer(key)), "visible")
        )
        workspace.watch(self._inputs, self._refresh)

    def layers(self) -> tuple[Layer, ...]:
        return self._workspace.map.tiles[::-1] if self._workspace.map else ()

    def _inputs(self) -> object:
        shown = [layer.swap(cells=None) for layer in self.layers()]
        return shown, self._workspace.view.layer_id

    def _refresh(self) -> None:
        rows = [
            Row(
                layer.id,
                layer.label + (_DEPTHS[layer.depth][1] if layer.in_game else "  (not in the game)"),
                icon(_DEPTHS[layer.depth][0]),
                layer.visible,
            )
            for layer in self.layers()
        ]
        self.show_rows(rows, self._workspace.view.layer_id)

    def _lock_at(self, event: QMouseEvent | QHelpEvent) -> Layer | None:
        index, on_lock = (
            self.indexAt(event.pos()),
            event.pos().x() > present(self.viewport()).width() - _LOCK_WIDTH,
        )
        return self.layers()[index.row()] if index.isValid() and on_lock else None

    def _tick_at(self, event: QMouseEvent) -> Layer | None:
        index = self.indexAt(event.pos())
        return self.layers()[index.row()] if index.isValid() and event.pos().x() < _TICK_WIDTH else None

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        """The tick and the lock choose no layer, so the editor goes on choosing them if it did."""
        assert event
        left = event.button() is Qt.MouseButton.LeftButton
        self._pressed_a_switch = True
        if left and (layer := self._lock_at(event)):
            toggle(self._workspace, layer, "locked")
        elif left and (layer := self._tick_at(event)):
            toggle(self._workspace, layer, "visible")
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
            QToolTip.showText(
                event.globalPos(), "Unlock" if layer.locked else "Lock, so that no tool changes it", self
            )
            return True
        return super().viewportEvent(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        assert event
        keep_rows(self, event)
        layer, y = present(self._workspace.layer), event.position().y()
        rows = ((other, self.visualItemRect(self.item(n))) for n, other in enumerate(self.layers()))
        index = sum(other is not layer and rect.center().y() > y for other, rect in rows)
        game_map = present(self._workspace.map)
        if game_map.tiles[index] is not layer:
            self._workspace.commit_map(f"Move {layer.name}", place_layer(game_map, layer, index))
        present(self.viewport()).update()


def toggle(workspace: Workspace, layer: Layer, flag: Literal["visible", "locked"]) -> None:
    was_set = getattr(layer, flag)
    verb = {"visible": ("Show", "Hide"), "locked": ("Lock", "Unlock")}[flag][was_set]
    workspace.commit_map(
        f"{verb} {layer.name}", put_part(present(workspace.map), layer.evolve(**{flag: not was_set}))
    )
