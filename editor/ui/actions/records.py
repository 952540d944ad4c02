"""Opening the database, and deleting from it."""

from editor.document.edits.record_edits import delete_record
from editor.document.edits.subjects import InTable, Level, TheSettings
from editor.render.overlays.passability import level_colour
from editor.ui.actions.action import Action, Context
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import ask
from editor.ui.uses.questions import ask_to_delete
from engine.model.fields import Kind
from engine.model.limits import SOLID
from engine.model.project import PassabilityLevel


def confirm_and_delete(context: Context, kind: Kind, record_id: str) -> None:
    workspace = context.workspace
    name = workspace.project.name_of(kind, record_id)
    project = ask_to_delete(context.window, workspace, f"“{name}”", [InTable(kind, record_id)])
    if project and (
        deleted := run_with_progress(
            context.window, "Deleting", lambda _: delete_record(project, kind, record_id)
        )
    ):
        workspace.document.commit(f"Delete {name}", deleted)


def add_level(context: Context) -> None:
    workspace, settings = context.workspace, context.workspace.project.settings
    value = next((n for n in range(SOLID + 1) if settings.level(n) is None), None)
    if value is None:
        workspace.notice.emit("Every number has a level already.")
        return
    level = PassabilityLevel(
        value=value, name="New level", colour=level_colour(settings.levels, value).name()
    )
    levels = tuple(sorted((*settings.levels, level), key=lambda each: each.value))
    workspace.document.commit("Add a level", workspace.project.with_settings(levels=levels))
    workspace.looked_up.emit(Level(levels.index(level)))


def delete_level(context: Context, level: Level) -> None:
    workspace = context.workspace
    levels = list(workspace.project.settings.levels)
    gone = levels.pop(level.index)
    kept = f"Tiles and cells keep the number {gone.value}. It loses its name, colour and sprite."
    if ask(context.window, f"Delete the level “{gone.name}”?", kept, "Delete"):
        workspace.document.commit(f"Delete {gone.name}", workspace.project.with_settings(levels=levels))


ACTIONS = (
    Action(
        "database.show",
        "Database",
        "mdi6.database-outline",
        "F9",
        lambda context: context.workspace.looked_up.emit(None),
        help="Opens the characters, items, enemies, art, sounds and the game's settings.",
    ),
    Action(
        "database.settings",
        "Game settings",
        "mdi6.cog-outline",
        "",
        lambda context: context.workspace.looked_up.emit(TheSettings()),
        help="Opens the game's own settings in the Database window.",
    ),
)
