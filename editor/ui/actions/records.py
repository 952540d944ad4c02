"""Adding to the database, and deleting from it."""

from functools import partial

from editor.analysis.map_uses import all_uses
from editor.analysis.places import place_of
from editor.document.record_edits import delete_record, uses_from_outside
from editor.document.subjects import InTable, Level
from editor.render.passability import level_colour
from editor.ui.actions.action import Action, Context
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import ask
from editor.ui.forms.reference_fields import create
from engine.model.fields import Kind
from engine.model.limits import SOLID
from engine.model.project import PassabilityLevel

_MOST_USES_SHOWN = 8


def confirm_and_delete(context: Context, kind: Kind, record_id: str) -> None:
    project = context.workspace.project
    name = project.name_of(kind, record_id)
    found = uses_from_outside(project, kind, record_id, all_uses(project))
    places = list(dict.fromkeys(place_of(use).words for use in found))
    lines = [f"• {place}" for place in places[:_MOST_USES_SHOWN]] + ["• and more"] * (
        len(places) > _MOST_USES_SHOWN
    )
    intro = "Its tiles will be erased from:" if kind is Kind.TILESET else "It is used by:"
    text = "\n".join([intro, *lines, ""] if places else []) + "\nUndo brings it back."
    if not ask(context.window, f"Delete “{name}”?", text.strip(), "Delete"):
        return
    if deleted := run_with_progress(
        context.window, "Deleting", lambda _: delete_record(project, kind, record_id)
    ):
        context.workspace.document.commit(f"Delete {name}", deleted)


def _add(kind: Kind, context: Context) -> None:
    if created := create(context.window, context.workspace, kind, None):
        context.workspace.set(subject=InTable(kind, created))
        context.bench.panels["Database"].bring_up()


def _free_level(context: Context) -> int | None:
    return next((n for n in range(SOLID + 1) if context.workspace.project.settings.level(n) is None), None)


def _add_level(context: Context) -> None:
    workspace, value = context.workspace, _free_level(context) or 0
    old = workspace.project.settings.levels
    level = PassabilityLevel(value=value, name="New level", colour=level_colour(old, value).name())
    levels = tuple(sorted((*old, level), key=lambda each: each.value))
    workspace.document.commit("Add a level", workspace.project.with_settings(levels=levels))
    workspace.set(subject=Level(levels.index(level)))
    context.bench.panels["Database"].bring_up()


def _deletable(context: Context) -> bool:
    subject = context.workspace.view.subject
    return isinstance(subject, Level) or (isinstance(subject, InTable) and subject.kind is not Kind.MAP)


def _delete(context: Context) -> None:
    workspace, subject = context.workspace, context.workspace.view.subject
    if isinstance(subject, InTable):
        confirm_and_delete(context, subject.kind, subject.id)
    elif isinstance(subject, Level):
        levels = list(workspace.project.settings.levels)
        gone = levels.pop(subject.index)
        kept = f"Tiles and cells keep the number {gone.value}. It loses its name, colour and sprite."
        if ask(context.window, f"Delete the level “{gone.name}”?", kept, "Delete"):
            workspace.document.commit(f"Delete {gone.name}", workspace.project.with_settings(levels=levels))
            workspace.set(subject=None)


ACTIONS = (
    Action(
        "database.show",
        "Database",
        "mdi6.database-outline",
        "F9",
        lambda context: context.bench.panels["Database"].bring_up(),
    ),
    Action(
        "database.character", "New character…", "mdi6.account-plus-outline", "", partial(_add, Kind.CHARACTER)
    ),
    Action(
        "database.event", "New shared event…", "mdi6.lightning-bolt-outline", "", partial(_add, Kind.EVENT)
    ),
    Action("database.switch", "New switch…", "mdi6.toggle-switch-outline", "", partial(_add, Kind.SWITCH)),
    Action(
        "database.level",
        "New passability level",
        "mdi6.walk",
        "",
        _add_level,
        lambda context: context.workspace.is_open and _free_level(context) is not None,
    ),
    Action(
        "database.delete",
        "Delete from the database…",
        "mdi6.delete-outline",
        "Del",
        _delete,
        _deletable,
        keys_in=lambda bench: [bench.database],
    ),
)
