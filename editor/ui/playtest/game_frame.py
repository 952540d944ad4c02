"""The game in a frame that lights up while it has the keys, and what clicks on it do."""

from functools import partial

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.places import place_at
from editor.session.asserts import not_none
from editor.session.navigation import go_to_command
from editor.ui.playtest.actions import edit_running_command
from editor.ui.playtest.state import Playback
from editor.ui.widgets.layouts import column
from editor.ui.widgets.popup_menus import add_entry, popup_menu
from editor.ui.widgets.pyqt import untyped
from editor.ui.widgets.theme import colour
from editor.ui.widgets.watching import watch_while_shown
from engine.model.geometry import OrderedPair
from engine.model.ground import specials_at
from engine.player.qt.widget import GameWidget
from engine.state.threads import Address

BORDER = 3
# With Ctrl these walk through walls, and must not close the map or duplicate an entity. Ctrl+S still saves.
_WALKING_LETTERS = (Qt.Key.Key_W, Qt.Key.Key_A, Qt.Key.Key_D)


class GameFrame(QWidget):
    def __init__(self, playback: Playback, game: GameWidget) -> None:
        super().__init__()
        self._session, self._playback, self._game = playback.session, playback, game
        self.setLayout(column(game, margin=BORDER))
        game.installEventFilter(untyped(self))
        game.focus_changed.connect(lambda: self.update())
        watch_while_shown(self, playback.session, self._show_cursor, Playback)

    def _show_cursor(self) -> None:
        self._game.setCursor(
            Qt.CursorShape.CrossCursor if self._playback.asking else Qt.CursorShape.ArrowCursor
        )

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("accent" if self._game.hasFocus() else "window"))

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            if event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _WALKING_LETTERS:
                event.accept()
                return True
        elif isinstance(event, QMouseEvent) and (run := self._playback.run):
            if event.type() is QEvent.Type.MouseButtonPress:
                self._press(run.state.party().map_id, event)
            elif event.type() is QEvent.Type.MouseButtonDblClick and run.current_command():
                edit_running_command(self._session)
                return True
        return False

    def _press(self, map_id: str, event: QMouseEvent) -> None:
        cell, left = self._game.cell_at(event.pos()), event.button() is Qt.MouseButton.LeftButton
        if self._playback.take_click(map_id, cell if left else None) or cell is None:
            return
        if left and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._playback.teleport(map_id, cell)
        elif event.button() is Qt.MouseButton.RightButton:
            self._offer(map_id, cell, event)

    def _offer(self, map_id: str, cell: OrderedPair, event: QMouseEvent) -> None:
        session, playback = self._session, self._playback
        run = not_none(playback.run)
        menu = popup_menu(self)
        if run.current_command():
            edit = partial(edit_running_command, session)
            add_entry(menu, "Edit the running command", edit, "mdi6.message-draw", "Also by a double-click")
        teleport = partial(playback.teleport, map_id, cell)
        ask = partial(playback.why_asked.emit, map_id, cell)
        add_entry(menu, "Teleport here", teleport, "mdi6.account-arrow-right-outline", "Also by Ctrl+click")
        add_entry(menu, "Why can't I walk here?", ask, "mdi6.help-circle-outline")
        here = (e for e in run.state.entities.values() if (e.map_id, e.current_location) == (map_id, cell))
        pages = {entity.placement: entity.page or 0 for entity in here if entity.placement}
        pages |= {each.id: 0 for each in specials_at(run.project, run.project.maps[map_id], cell)}
        for source, page in pages.items():
            if place := place_at(session.project, source):
                show = partial(go_to_command, session, Address(source, page))
                add_entry(menu, f"Edit {place.words.rpartition(' › ')[2]}", show, "mdi6.pencil-outline")
        menu.popup(event.globalPosition().toPoint())
