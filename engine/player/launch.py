"""Starts the runtime alone."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from engine.model.project import Project
from engine.player.isolation import in_neutral_folder
from engine.player.system import SystemLacksError, require_display
from engine.rules.entities.population import CannotStartError
from engine.scene.draw import Rect
from engine.session.network.protocol import LOOPBACK, PORT, Invitation
from engine.session.runs import run_from_the_title
from engine.storage import loading, plugins
from engine.storage.errors import FileError
from engine.storage.save_stores import FolderSaveStore, saves_folder

_Loader = Callable[[Path], Project]


def play(
    path: Path, host: bool = False, address: str = LOOPBACK, port: int = PORT, load: _Loader = loading.load
) -> int:
    """Play a project or bundle until its window is closed. Raises FileError or SystemLacksError."""
    try:
        project = load(path)
        run = run_from_the_title(project, FolderSaveStore(saves_folder(project).absolute()))
    except CannotStartError as error:
        raise FileError(path, str(error)) from None
    with in_neutral_folder():
        require_display()
        from engine.player.qt import runtime

        return runtime.run_host(run, address, port) if host else runtime.run_window(run)


def join(invitation: Invitation, within: Rect | None = None) -> int:
    """Raises SystemLacksError."""
    with in_neutral_folder():
        require_display()
        from engine.player.qt import runtime

        return runtime.run_guest(invitation, within)


def main(
    arguments: list[str] | None = None, name: str = "python -m engine", load: _Loader = loading.load
) -> int:
    """The options of `tilewright play` too."""
    parser = argparse.ArgumentParser(prog=name, description="Play a project or a bundle without the editor.")
    what, option = parser.add_mutually_exclusive_group(required=True), parser.add_argument
    what.add_argument("game", nargs="?", type=Path, metavar="PROJECT", help="a project folder or a bundle")
    what.add_argument("--join", metavar="CODE@HOST:PORT", help="join a hosted game; no copy of it is needed")
    option("--host", action="store_true", help="let up to three others join")
    option("--listen", default=LOOPBACK, metavar="ADDRESS", help="0.0.0.0 lets in other computers")
    option("--port", type=int, default=PORT, help=f"to host on, by default {PORT}; 0 is any free one")
    rectangle = "X", "Y", "WIDTH", "HEIGHT"
    option("--within", type=int, nargs=4, metavar=rectangle, help="where a guest's window opens")
    given = parser.parse_args(arguments)
    plugins.installed()
    has_an_address = (given.listen, given.port) != (LOOPBACK, PORT)
    if (given.host and given.join is not None) or (has_an_address and not given.host):
        parser.error("--listen and --port go with --host, and --host with a project")
    within = given.within and Rect(*given.within)
    if within and (given.join is None or min(within[2:]) < 1 or max(map(abs, within)) >= 1 << 16):
        parser.error("--within goes with --join, and takes a part of the screen in pixels")
    if not 0 <= given.port < 1 << 16:
        parser.error("--port must be 0 to 65535")
    try:
        invitation = None if given.join is None else Invitation.read(given.join)
    except ValueError as error:
        parser.error(str(error))
    try:
        if invitation:
            return join(invitation, within)
        return play(given.game, given.host, given.listen, given.port, load)
    except (FileError, SystemLacksError) as error:
        print(error, file=sys.stderr)
        return 2
