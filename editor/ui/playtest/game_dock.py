"""Floats the game's panel or lets it fill the window, whatever the layout."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from PyQt6.QtCore import QByteArray, QSize
from PyQt6.QtWidgets import QMainWindow

from editor.session.asserts import not_none
from editor.session.callbacks import Callbacks
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.ui.playtest.pane import PlaytestPane
from editor.ui.playtest.state import GameLayout
from editor.ui.widgets.panel import Panel

_KEY = "layouts/floating-game"


class GameDock:
    def __init__(
        self, session: Session, bench: QMainWindow, panels: Mapping[WindowArea, Panel], pane: PlaytestPane
    ) -> None:
        self.moved = Callbacks[()]()  # the game has left its place among the panels, or is back in it
        self._session, self._layout = session, GameLayout.of(session)
        self._bench, self._pane, self._panels = bench, pane, panels
        self._game = panels[WindowArea.PLAYTEST]
        self._reported_floating = False
        self._before_filling: QByteArray | None = None  # the layout, while the game fills the window
        self._from_last_launch = session.preferences.blob(_KEY)
        session.notices.subscribe(self._follow_layout, GameLayout)
        self._game.topLevelChanged.connect(self._report_floating)

    @property
    def filling(self) -> bool:
        return self._before_filling is not None

    def stop_filling(self) -> None:
        if self._layout.filling:
            self._layout.filling = False
            self._layout.changed()

    def dock(self) -> None:
        self._game.setFloating(False)

    def remember(self) -> None:
        """Where it floats, if it does, for the next launch."""
        if self._where_it_floats() != self._session.preferences.blob(_KEY):
            self._session.preferences.store(_KEY, self._where_it_floats() or None)

    @contextmanager
    def staying_afloat(self) -> Iterator[None]:
        """After the panels are rearranged, the game floats where it did, or else is docked."""
        afloat, geometry = self._game.isFloating(), self._game.geometry()
        earlier, self._from_last_launch = self._from_last_launch, b""
        yield
        self._game.setFloating(afloat or bool(earlier))
        if afloat:
            self._game.setGeometry(geometry)
        elif earlier:
            self._game.restoreGeometry(earlier)

    def _where_it_floats(self) -> bytes:
        return self._game.saveGeometry().data() if self._game.isFloating() else self._from_last_launch

    def _follow_layout(self) -> None:
        floating = self._layout.floating
        asked_to_move = floating != self._reported_floating
        if self._layout.filling != self.filling:
            self._toggle_filling()
        if asked_to_move:
            self._float(floating)
        self._report_floating(self._game.isFloating())

    def _report_floating(self, floating: bool) -> None:
        """Only the menus hear of it: Qt crashes if a panel is moved while the designer drags it."""
        self._layout.floating = self._reported_floating = floating
        self._session.notices.announce(FeatureState)

    def _toggle_filling(self) -> None:
        if self._before_filling is None:
            self._before_filling = self._bench.saveState()
            self._game.setFloating(False)
            self._bench.activateWindow()
            self._pane.game.setFocus()
            for other in (*self._panels.values(), not_none(self._bench.centralWidget())):
                other.setVisible(other is self._game)
        else:
            not_none(self._bench.centralWidget()).show()
            self._bench.restoreState(self._before_filling)
            self._before_filling = None
            not_none(self._bench.layout()).activate()
        self._session.requests.focus.emit(WindowArea.GAME)

    def _float(self, floating: bool) -> None:
        self._game.setFloating(floating)
        if floating:
            frame = QSize(8, self._game.heading.sizeHint().height() + 4)
            self._game.resize(self._pane.best_size(self._bench.size() * 0.9 - frame) + frame)
            self._game.move(self._bench.mapToGlobal(self._bench.rect().center()) - self._game.rect().center())
            self._game.activateWindow()
        else:
            self._bench.activateWindow()
            self._game.raise_()
        self._pane.game.setFocus()
        self.moved.emit()
