"""The pane in which the game is played. It is handed the project as a value, and so cannot change it."""

from PyQt6.QtCore import QSize
from PyQt6.QtWidgets import QWidget

from editor.ui.common.widgets import ElidedLabel, column, label
from editor.ui.workspace import Workspace
from engine.player.qt.signals import Signal
from engine.player.qt.widget import GameWidget
from engine.scene.compose import screen_size
from engine.session.game_session import GameSession


class PlaytestPane(QWidget):
    started = Signal()
    stopped = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.game = GameWidget()
        self.advice = ElidedLabel("muted")
        self.fault = label(role="error", wrap=True)
        layout = column(self.game, column(self.advice, self.fault, margin=4), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.game.faulted.connect(self._show_fault)
        self.game.focus_changed.connect(self._advise)
        workspace.watch(self._outdated, self._advise)
        workspace.watch(lambda: workspace.document, self.stop)

    @property
    def playing(self) -> bool:
        return self.game.session is not None

    def play(self) -> None:
        """From the start, as the project is now. Raises CannotStartError."""
        self.game.play(GameSession(self._workspace.project))
        self.fault.hide()
        self.started.emit()
        self.game.setFocus()
        self._advise()

    def stop(self) -> None:
        if self.playing:
            self.game.stop()
            self.stopped.emit()

    def best_width(self, room: QSize) -> int:
        """The width at which the game has the largest whole scale that fits the room."""
        session = self.game.session
        assert session
        size = screen_size(session.project, session.project.maps[session.state.party().map_id])
        width, height = (side / self.devicePixelRatioF() for side in size)
        scale = max(1, min(room.width() // width, room.height() // height))
        return min(room.width(), int(width * scale) + 2)

    def _outdated(self) -> bool:
        return self.game.session is not None and self.game.session.project is not self._workspace.project

    def _advise(self) -> None:
        if self._outdated():
            self.advice.setText("The project has changed. Play again to see the changes.")
        elif self.game.hasFocus():
            self.advice.setText("Keys go to the game: arrows or WASD walk, Space or Enter acts.")
        else:
            self.advice.setText("Keys go to the editor. Click the game to play on.")

    def _show_fault(self, message: str) -> None:
        self.fault.setText(message)
        self.fault.show()
