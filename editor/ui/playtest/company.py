"""Further players of a playtest. Each has a window and a process of their own, and joins on this computer."""

from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, QPoint, QProcess, QProcessEnvironment, QRect
from PyQt6.QtWidgets import QWidget

from editor.ui.common.binding import loose, present
from editor.ui.state.workspace import Workspace
from engine.player.isolation import NEUTRAL_FOLDER, python_command, python_path
from engine.session.game_session import GameSession
from engine.session.playtesting.playtest import Playtest

if TYPE_CHECKING:
    from engine.player.qt.sockets import Hosting

_CASCADE = 60


def room_beside(game: QWidget, earlier: int) -> QRect:
    """On the side of the screen that has more, and a little off the windows of `earlier` guests."""
    screen, left = present(game.screen()).availableGeometry(), game.mapToGlobal(QPoint()).x()
    before, after = QRect(screen), QRect(screen)
    before.setRight(left - 1)
    after.setLeft(left + game.width())
    room = max(before, after, key=QRect.width)
    if room.width() < game.minimumWidth():
        room = screen
    return room.adjusted(0, earlier * _CASCADE, -earlier * _CASCADE, 0)


class Company(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.hosting: Hosting | None = None
        self._guests: list[QProcess] = []
        workspace.live.moved.connect(self._share)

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
            self.hosting.told.connect(self._workspace.notice)
        guest = QProcess(loose(self))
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

    def _share(self) -> None:
        """While the game runs, its next tick does that."""
        if self.hosting and self._workspace.live.paused:
            self.hosting.host.session.share()
