"""The plug-ins that a game had turned on."""

import json
from pathlib import Path

from editor.formats.importing.files import errors_about
from editor.formats.rpgmaker.documents import MakerData
from editor.formats.rpgmaker.game_folder import GameFolder
from engine.storage.errors import FileError


class _PluginData(MakerData):
    name: str
    status: bool = False


def active_plugins(game: GameFolder, reports: bool = True) -> list[str] | None:
    """None if their list cannot be read, which it `reports` unless it is simply not there."""
    file = game.find("js", "plugins.js")
    try:
        return game.sources.read(file, _active) if file else None
    except FileError as error:
        if reports:
            game.refuse(error)
        return None


def _active(file: Path, content: bytes) -> list[str]:
    """The file is `var $plugins =`, and then a list in JSON."""
    with errors_about(file):
        rest = content.decode(errors="replace").partition("$plugins")[2].partition("=")[2]
        try:
            entries, _ = json.JSONDecoder().raw_decode(rest.lstrip())
        except json.JSONDecodeError:
            entries = None
        if not isinstance(entries, list):
            raise ValueError("it should hold the list of plug-ins, as RPG Maker writes it")
        plugins = map(_PluginData.model_validate, filter(None, entries))
        # Designers part the list with entries such as “------”.
        return [each.name for each in plugins if each.status and any(map(str.isalnum, each.name))]
