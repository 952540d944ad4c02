"""The game in a frame that lights up while it has the keys, and what clicks on it do."""

from functools import partial

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.places import place_at
from editor.ui.common.binding import loose, present
from editor.ui.common.layouts import column
from editor.ui.common.popups import add_entry, popup_menu
from editor.ui.common.theme import colour
from editor.ui.playtest.controls import Controls
from editor.ui.state.live import CellWanted
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.ground import specials_at
from engine.player.qt.widget import GameWidget
from engine.state.threads import Address

BORDER = 3
# With Ctrl these walk through walls, and must not close the map or duplicate an entity. Ctrl+S still saves.
_WALKING_LETTERS = (Qt.Key.Key_W, Qt.Key.Key_A, Qt.Key.Key_D)


class Screen(QWidget):
    def __init__(
        self, workspace: Workspace, game: GameWidget, controls: Controls, ask_why: CellWanted
    ) -> None:
        super().__init__()
        self._workspace, self._game, self._controls, self._ask_why = workspace, game, controls, ask_why
        self.setLayout(column(game, margin=BORDER))
        game.installEventFilter(loose(self))
        game.focus_changed.connect(lambda: self.update())
        workspace.live.changed.connect(self._show_cursor)

    def _show_cursor(self) -> None:
        self._game.setCursor(
            Qt.CursorShape.CrossCursor if self._workspace.live.asking else Qt.CursorShape.ArrowCursor
        )

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("accent" if self._game.hasFocus() else "window"))

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            if event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _WALKING_LETTERS:
                event.accept()
                return True
        elif isinstance(event, QMouseEvent) and (run := self._workspace.live.run):
            if event.type() is QEvent.Type.MouseButtonPress:
                self._press(run.state.party().map_id, event)
            elif event.type() is QEvent.Type.MouseButtonDblClick and run.current_command():
                self._controls.edit_command()
                return True
        return False

    def _press(self, map_id: str, event: QMouseEvent) -> None:
        cell, left = self._game.cell_at(event.pos()), event.button() is Qt.MouseButton.LeftButton
        if self._workspace.live.take_click(map_id, cell if left else None) or cell is None:
            return
        if left and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._controls.teleport(map_id, cell)
        elif event.button() is Qt.MouseButton.RightButton:
            self._offer(map_id, cell, event)

    def _offer(self, map_id: str, cell: OrderedPair, event: QMouseEvent) -> None:
        workspace, run, menu = self._workspace, present(self._workspace.live.run), popup_menu(self)
        if run.current_command():
            edit = self._controls.edit_command
            add_entry(menu, "Edit the running command", edit, "mdi6.message-draw", "Also by a double-click")
        add_entry(
            menu,
            "Teleport here",
            partial(self._controls.teleport, map_id, cell),
            "mdi6.account-arrow-right-outline",
            "Also by Ctrl+click",
        )
        add_entry(
            menu, "Why can't I walk here?", partial(self._ask_why, map_id, cell), "mdi6.help-circle-outline"
        )
        sources = {
            e.placement: e.page or 0
            for e in run.state.entities.values()
            if e.placement and (e.map_id, e.current_location) == (map_id, cell)
        } | {each.id: 0 for each in specials_at(run.project, run.project.maps[map_id], cell)}
        for source, page in sources.items():
            if place := place_at(workspace.project, source):
                show = partial(workspace.go_to_command, Address(source, page))
                add_entry(menu, f"Edit {place.words.rpartition(' › ')[2]}", show, "mdi6.pencil-outline")
        menu.popup(event.globalPosition().toPoint())
