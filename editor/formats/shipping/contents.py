"""The game without what only the editor needs."""

from editor.analysis.checks.survey import Survey
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.project import TABLES, Project
from engine.model.references import targets
from engine.storage.plugins import installed, needed_by


def stripped(project: Project) -> Project:
    """Only what its settings, maps, self-starting events and languages lead to."""
    in_play = Survey(project).in_play
    tables = {
        table: FrozenMap(
            {key: record for key, record in project.all_of(kind).items() if (kind, key) in in_play}
        )
        for kind, (table, _) in TABLES.items()
    }
    game = project.swap(**tables, conflicts=FrozenMap())
    if needed_by(game) - {name for name, plugin in installed().items() if not plugin.failure}:
        # Only the absent plug-in could say what its commands refer to.
        return project.swap(conflicts=FrozenMap())
    # The game reads only the finished sheet of an RPG Maker tileset.
    game = game.put(*(tileset.swap(autotiles=None, terrains=()) for tileset in game.tilesets.values()))
    used = targets(game, Kind.ASSET)
    return game.swap(
        assets=FrozenMap({path: content for path, content in game.assets.items() if path in used})
    )
