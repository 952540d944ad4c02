"""A player's options on the desktop."""

from collections.abc import Callable

from PyQt6.QtCore import QLocale

from engine.model.project import Project
from engine.session.player_options import PlayerOptions, in_system_language
from engine.state.options import Options
from engine.storage.errors import FileError
from engine.storage.options_file import read_options, write_options
from engine.storage.save_stores import saves_folder


def kept_options(project: Project, tell: Callable[[str], object]) -> PlayerOptions:
    """As they were last left for this game. If a change cannot be kept, it holds for this run and is told."""
    folder = saves_folder(project)

    def keep(options: Options) -> None:
        try:
            write_options(folder, options)
        except FileError as error:
            tell(f"The options cannot be kept. {error}")

    code = next(iter(QLocale.system().uiLanguages()), "")
    options = in_system_language(read_options(folder), project, code)
    return PlayerOptions(options, keep)
