"""Tells whether a file or folder stands for an RPG Maker game."""

import os
from pathlib import Path

from editor.formats.catalogue import MAP_SUFFIXES, OF_ANY_PROGRAM
from engine.storage.errors import FileError

_PROJECT_FILES = (".rpgproject", ".rmmzproject")
_DATA_FILES = {"system.json", "mapinfos.json", "tilesets.json", "commonevents.json", "actors.json"}
_OF_MAP_EDITORS = {*MAP_SUFFIXES} - {*OF_ANY_PROGRAM}
_STARTERS = ("game.exe", "index.html")
_OLDER = {
    "2000 or 2003": (".ldb", ".lmt", ".lmu"),
    "XP": (".rxproj", ".rxdata", ".rgssad"),
    "VX": (".rvproj", ".rvdata", ".rgss2a"),
    "VX Ace": (".rvproj2", ".rvdata2", ".rgss3a"),
}
_DEEPEST = 4  # a game deployed for macOS lies in Game.app/Contents/Resources/app.nw


def game_at(path: Path) -> Path | None:
    """The folder that holds the game's `data`, or None if this is no RPG Maker game.

    The path may be that folder, one around it, its project file, or its data. Raises FileError for a game of
    an older RPG Maker, and for a folder of several games.
    """
    path = Path(os.path.normpath(path.absolute()))
    if not os.path.isdir(path):
        return _game_of_file(path) if os.path.exists(path) else None
    if path.name.lower() == "data" and _is_game(path.parent):
        return path.parent
    games = _games_within(path)
    if len(games) > 1:
        names = ", ".join(str(game.relative_to(path)) for game in games[:5])
        raise FileError(path, f"it holds {len(games)} RPG Maker games; choose one, such as {names}")
    if not games:
        return None
    (game,) = games
    if not _is_game(game):
        for name in (*_names_in(game), *_names_in_data(game)):
            _refuse_older(game, name)
    return game


def _game_of_file(file: Path) -> Path | None:
    name = file.name.lower()
    _refuse_older(file, name)
    if name.endswith(_PROJECT_FILES):
        return file.parent
    if name in _STARTERS or (name.endswith(".json") and file.parent.name.lower() == "data"):
        return game_at(file.parent)
    return None


def _games_within(top: Path) -> list[Path]:
    """Empty if maps of another editor lie outside them, since those are then what the folder is about."""
    games = []
    for name, subfolders, files in os.walk(top):
        folder = Path(name)
        if _is_game(folder) or any(map(_older_maker, (*files, *_names_in_data(folder)))):
            games.append(folder)
            subfolders.clear()
        elif any(Path(file.lower()).suffix in _OF_MAP_EDITORS for file in files):
            return []
        elif len(folder.relative_to(top).parts) >= _DEEPEST:
            subfolders.clear()
        subfolders[:] = sorted(each for each in subfolders if not each.startswith((".", "__MACOSX")))
    return games


def _is_game(folder: Path) -> bool:
    has_project_file = any(name.endswith(_PROJECT_FILES) for name in _names_in(folder))
    return has_project_file or len(_DATA_FILES.intersection(_names_in_data(folder))) >= 3


def _older_maker(name: str) -> str | None:
    name = name.lower()
    if name.endswith(".ldb") and name != "rpg_rt.ldb":  # browsers keep their storage in such files
        return None
    return next((maker for maker, endings in _OLDER.items() if name.endswith(endings)), None)


def _refuse_older(about: Path, name: str) -> None:
    if maker := _older_maker(name):
        raise FileError(
            about, f"this is a game of RPG Maker {maker}; only those of MV and MZ can be imported"
        )


def _names_in(folder: Path) -> list[str]:
    """In lower case."""
    _, subfolders, files = next(os.walk(folder), ("", list[str](), list[str]()))
    return [name.lower() for name in (*subfolders, *files)]


def _names_in_data(folder: Path) -> list[str]:
    return [name for data in ("data", "Data", "DATA") for name in _names_in(folder / data)]
