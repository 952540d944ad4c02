"""The standalone game window, alone, hosting or as a guest."""

import gc
import signal
import sys
from functools import cache

from PyQt6.QtCore import QRect, QSize, Qt
from PyQt6.QtGui import QIcon, QPixmap
from PyQt6.QtWidgets import QApplication

from engine.player.qt.application import start_application
from engine.player.qt.art import ArtCache
from engine.player.qt.full_screen import FullScreenSwitch
from engine.player.qt.kept_options import kept_options
from engine.player.qt.saved_games import look_after_saves
from engine.player.qt.widget import GameWidget
from engine.scene import compose, icon
from engine.scene.draw import Batch, Rect
from engine.session.game_session import GameSession
from engine.session.network.protocol import Invitation
from engine.session.runs import PlainRun


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _start() -> tuple[QApplication, GameWidget]:
    application = start_application()
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: application.quit())
    window = GameWidget()
    window.faulted.connect(_tell)
    window.crashed.connect(cache(_tell))
    window.speaker.noticed.connect(_tell)
    FullScreenSwitch(window)
    return application, window


def _show(window: GameWidget, session: GameSession, remark: str = "", within: Rect | None = None) -> None:
    title = " – ".join(filter(None, (session.project.settings.name, remark)))
    window.setWindowTitle(title.replace("[*]", "[*][*]"))
    session.on_quit = window.close
    session.options = kept_options(session.project, _tell)
    if blit := icon.icon_of(session.project):
        art = ArtCache()
        art.use(session.project.assets)
        image = art.flatten(Batch.of(blit))
        image = image.scaled(128, 128, Qt.AspectRatioMode.KeepAspectRatio)
        window.setWindowIcon(QIcon(QPixmap.fromImage(image)))
    width, height = compose.screen_size(session.project, session.project.maps[session.state.party().map_id])
    if not window.isVisible() and (screen := QApplication.primaryScreen()):
        ratio = screen.devicePixelRatio()
        room = (QSize(*within[2:]) if within else screen.availableSize()) * ratio * 0.9
        scale = max(1, min(room.width() // width, room.height() // height))
        size = QSize(width * scale, height * scale).boundedTo(room)
        window.resize(round(size.width() / ratio), round(size.height() / ratio))
        if within:
            window.move(QRect(*within).center() - window.rect().center())
    window.play(session)
    window.show()
    gc.freeze()  # a collection that walked the modules and the project would drop a frame


def run_window(run: PlainRun) -> int:
    application, window = _start()
    look_after_saves(window, run)
    _show(window, GameSession(run))
    return application.exec()


def run_host(run: PlainRun, address: str, port: int) -> int:
    """Raises SystemLacksError."""
    from engine.player.qt.sockets import Hosting

    application, window = _start()
    look_after_saves(window, run)
    hosting = Hosting(run, address, port)
    hosting.told.connect(_tell)
    print(f"Others join with: tilewright play --join {hosting.invitation}", flush=True)
    _show(window, hosting.host.session, f"join with {hosting.invitation}")
    application.aboutToQuit.connect(hosting.end)
    return application.exec()


def run_guest(invitation: Invitation, within: Rect | None) -> int:
    """Returns 2 if it never got in."""
    from engine.player.qt.sockets import Joining

    application, window = _start()

    def end(cause: str) -> None:
        _tell(f"{'The game is over' if window.session else 'The game cannot be joined'}: {cause}.")
        application.exit(0 if window.session else 2)

    joining = Joining(invitation)
    joining.joined.connect(lambda session: _show(window, session, f"player {session.seat + 1}", within))
    joining.interrupted.connect(lambda: window.setWindowTitle("The connection is lost. Trying again…"))
    joining.ended.connect(end)
    return application.exec()
