"""Further players of a playtest. Each has a window and a process of their own, and joins on this computer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, QPoint, QProcess, QProcessEnvironment, QRect
from PyQt6.QtWidgets import QWidget

from editor.session.asserts import not_none
from editor.ui.widgets.pyqt import untyped
from engine.player.isolation import NEUTRAL_FOLDER, python_command, python_path
from engine.session.game_session import GameSession
from engine.session.playtesting.playtest import Playtest

if TYPE_CHECKING:
    from engine.player.qt.sockets import Hosting

_CASCADE = 60


def room_beside(game: QWidget, earlier: int) -> QRect:
    """On the side of the screen that has more, and a little off the windows of `earlier` guests."""
    screen, left = not_none(game.screen()).availableGeometry(), game.mapToGlobal(QPoint()).x()
    before, after = QRect(screen), QRect(screen)
    before.setRight(left - 1)
    after.setLeft(left + game.width())
    room = max(before, after, key=QRect.width)
    if room.width() < game.minimumWidth():
        room = screen
    return room.adjusted(0, earlier * _CASCADE, -earlier * _CASCADE, 0)


class Guests(QObject):
    def __init__(self, notify: Callable[[str], object]) -> None:
        super().__init__()
        self._notify = notify
        self.hosting: Hosting | None = None
        self._guests: list[QProcess] = []

    def session_for(self, run: Playtest) -> GameSession:
        """Those who have joined stay for the next run."""
        if self.hosting is None:
            return GameSession(run)
        self.hosting.host.session.run, run.opening = run, None  # a recording is of one player
        return self.hosting.host.session

    def add_player(self, run: Playtest, game: QWidget) -> None:
        """Their window opens clear of the `game`. Raises SystemLacksError."""
        from engine.player.qt.sockets import Hosting

        if self.hosting is None:
            self.hosting = Hosting(run)
            self.hosting.told.connect(self._notify)
        guest = QProcess(untyped(self))
        guest.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedChannels)
        guest.setWorkingDirectory(str(NEUTRAL_FOLDER))
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", python_path())
        guest.setProcessEnvironment(environment)
        within = map(str, room_beside(game, len(self._guests)).getRect())
        command = python_command("engine", "--join", str(self.hosting.invitation), "--within", *within)
        guest.start(command[0], command[1:])
        self._guests.append(guest)

    def dismiss(self) -> None:
        if self.hosting:
            self.hosting.end()
            self.hosting.deleteLater()
        for guest in self._guests:
            guest.kill()
            guest.waitForFinished()
            guest.deleteLater()
        self.hosting, self._guests = None, []

    def share(self) -> None:
        """Sends them the game as it stands. While it runs, its next tick does that."""
        if self.hosting:
            self.hosting.host.session.share()
