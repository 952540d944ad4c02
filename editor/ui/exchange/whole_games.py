"""Importing a whole RPG Maker game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from editor.document.document import Document
from editor.session.prompts import REPORT
from editor.session.session import Session
from editor.shipped_projects import is_untouched
from editor.ui.project.actions import may_drop_project
from engine.model.project import Project
from engine.model.settings import Settings
from engine.storage.errors import FileError

_REFUSED = "The game cannot be imported."
_AS_NEW, _ADD = "Make it a project of its own", "Add it to this project"


def choose_game(session: Session) -> None:
    """Asks for the game's folder, and imports it."""
    folder = session.prompts.choose_folder("Import an RPG Maker game", session.preferences.folder("imports"))
    if folder and not import_if_game(session, [folder]):
        cause = f"{folder} holds no game of RPG Maker MV or MZ. Choose the folder that has “data” and “img”."
        session.prompts.show_error(_REFUSED, cause)


def import_if_game(session: Session, paths: Sequence[Path]) -> bool:
    """Returns whether the paths stand for an RPG Maker game, be it one that is refused."""
    from editor.formats.rpgmaker.recognising import game_at

    try:
        games = list(dict.fromkeys(filter(None, map(game_at, paths))))
        if len(games) > 1:
            raise FileError(games[1], "import one game at a time")
        if games:
            _import(session, games[0])
    except FileError as error:
        session.prompts.show_error(_REFUSED, error)
        return True
    return bool(games)


def _import(session: Session, folder: Path) -> None:
    from editor.formats.rpgmaker.adding import add_game

    session.preferences.remember_folder("imports", folder.parent)
    is_new = not session.is_open
    if session.is_open and not is_untouched(session.project):
        text = (
            "As a project of its own, it plays as it did. Added to this one, it brings its maps and "
            "database, and this project keeps its title, start, party and rules."
        )
        answer = session.prompts.ask(f"Import the RPG Maker game in “{folder.name}”?", text, _AS_NEW, _ADD)
        is_new = answer == _AS_NEW
        if answer is None or (is_new and not may_drop_project(session)):
            return
    game = session.prompts.run("Importing", partial(add_game, folder, None if is_new else session.project))
    if game is None:
        return
    if is_new:
        settings = game.project.settings
        session.open(Document(Project.empty(Settings(name=settings.name, id=settings.id))))
    added = sorted(game.project.maps.keys() - session.project.maps.keys())
    session.document.commit("Import an RPG Maker game", game.project)
    start = game.project.settings.start
    if added:
        session.show_map(start.map if start and start.map in added else added[0])
    session.prompts.open(REPORT, f"Imported the game in “{folder.name}”.", game.report)
