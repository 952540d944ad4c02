"""Starts the runtime alone."""

from pathlib import Path

from engine.player.system import require_display
from engine.rules.population import CannotStartError
from engine.session.game_session import GameSession
from engine.storage.bundle import load
from engine.storage.errors import FileError


def play(path: Path) -> int:
    """Play a project or bundle until its window is closed. Raises FileError or SystemLacksError."""
    try:
        session = GameSession(load(path))
    except CannotStartError as error:
        raise FileError(path, str(error)) from None
    require_display()
    from engine.player.qt.runtime import run_window

    return run_window(session)
