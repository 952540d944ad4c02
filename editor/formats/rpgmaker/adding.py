"""Brings a game into a project, as the window and the command line do."""

from pathlib import Path

from editor.formats.rpgmaker.importing import ImportedGame, import_game
from editor.formats.rpgmaker.joining import joined_to
from editor.formats.rpgmaker.summary import summary_of
from editor.shipped_projects import is_untouched
from engine.model.project import Project
from engine.model.settings import Settings
from engine.storage.collector import collector_paused
from engine.storage.progress import Progress, no_progress


def add_game(root: Path, project: Project | None, progress: Progress = no_progress) -> ImportedGame:
    """The game takes the place of a project that nobody has worked on. Any other gains its maps and database,
    and keeps its own settings. Raises FileError if nothing comes in.
    """
    if project is None:
        base = Project.empty()
    elif is_untouched(project):
        base = Project.empty(Settings(name="", id=project.settings.id))
    else:
        base = project
    joins = base is project
    with collector_paused():
        game = import_game(root, base, progress)
    if joins:
        game = game._replace(project=joined_to(base, game.project))
    game.report.summary = summary_of(game, base, joins)
    return game
