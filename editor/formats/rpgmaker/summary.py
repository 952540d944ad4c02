"""The opening of the report: what came in whole, what did not, and what to do next."""

from editor.formats.rpgmaker.art.files import MISSING
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.importing import ImportedGame
from editor.formats.rpgmaker.plugins import active_plugins
from engine.commands.placeholders import placeholders_in
from engine.model.ids import Named
from engine.model.project import Project
from engine.model.wording import counted

_NEXT = "Next, look at Problems, play the game (Ctrl+R), prove it (Ctrl+F9) and save it."
_NO_ENDING = (
    "Nothing in it looks like an ending. Where it is won, put an Ending command, or tick "
    "“The game is won here” in a Game over or To the title."
)
_MOST_ENDINGS = 5
_TERMS = (
    "Check the terms of the art, sounds and fonts before you share the game. "
    "Some may be used only in RPG Maker."
)
_JOINED = (
    "The project keeps its own title, start, party and rules, and nothing leads to the new maps yet. "
    "To play the game as it was, import it as a project of its own."
)


def summary_of(game: ImportedGame, base: Project, joins: bool) -> list[str]:
    """`base` is the project as it was before. `joins` says that it kept its own settings."""
    project, folder = game.project, game.ids.game
    maps = [each for key, each in project.maps.items() if key not in base.maps]
    events: list[Named] = [thing for each in maps for thing in each.paged if thing.id.startswith("event-")]
    events += [
        each for key, each in project.events.items() if key.startswith("common-") and key not in base.events
    ]
    troops = [each for key, each in project.troops.items() if key not in base.troops]
    counts = [len(list(placeholders_in(event))) for event in events]
    placeholders = sum(counts) + sum(len(list(placeholders_in(troop))) for troop in troops)
    plugins = active_plugins(folder)

    maker = "MZ" if folder.is_mz else "MV"
    lines = [f"An RPG Maker {maker} game of {counted(len(maps), 'map')}. {_share(counts)}".strip()]
    if refused := {error.file for error in game.report.refused}:
        lines.append(f"{counted(len(refused), 'file')} of the game could not be read, or only in part.")
    if missing := len(game.report.notes().get(MISSING, ())):
        lines.append(f"The folder lacks {counted(missing, 'file')} of art or sound that the game uses.")
    lines += game.report.summary
    if plugins:
        lines.append(f"Plug-ins do not run here. These were active: {', '.join(plugins)}.")
    elif plugins is not None:
        lines.append("No plug-ins were active.")
    if joins:
        lines.append(_JOINED)
    if placeholders:
        lines.append(
            f"Scripts and plug-in calls became {counted(placeholders, 'placeholder')}, which show "
            "their source and never run. Problems lists those that the game uses, unless they "
            "are plainly harmless. State in their forms what they do."
        )
    return [*lines, _endings(game), _NEXT, _TERMS]


def _endings(game: ImportedGame) -> str:
    if not game.endings:
        return _NO_ENDING
    places = [
        f"{game.ids.name(Table.MAP_INFOS, each.map)}, {each.where}" if each.map else each.where
        for each in game.endings[:_MOST_ENDINGS]
    ]
    more = f"; and {len(game.endings) - _MOST_ENDINGS} more" if game.endings[_MOST_ENDINGS:] else ""
    return (
        f"It is taken to be won at: {'; '.join(places)}{more}. To change that, tick or clear "
        "“The game is won here” in a Game over or To the title."
    )


def _share(placeholders_by_event: list[int]) -> str:
    whole, total = placeholders_by_event.count(0), len(placeholders_by_event)
    if not total:
        return ""
    # Rounded down, so that 100% means all.
    return f"{whole:,} of {counted(total, 'event')} came in whole ({100 * whole // total}%)."
