"""Asks before a delete, with the uses in view, and asks what should replace a thing."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.hits import Hit
from editor.analysis.finding.usage import (
    left_dangling,
    name_of,
    noun_of,
    references_to,
    sought_among,
    stand_ins,
)
from editor.document.edits.map_edits import Thing
from editor.document.edits.subjects import InTable, OnMap
from editor.document.edits.substitution import Substitution
from editor.ui.common.background import run_with_progress
from editor.ui.common.finder import Finder, Found
from editor.ui.common.kinds import KIND_ICONS
from editor.ui.common.messages import ask, show_error
from editor.ui.state.workspace import Workspace
from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage.errors import explain

_MOST_SHOWN, _LONGEST_LINE = 8, 90
_DELETE, _SHOW, _REPLACE = "Delete", "Show the uses", "Replace, then delete…"


def listing(hits: Sequence[Hit]) -> str:
    lines = [f"• {hit.place.words}: {hit.what}" for hit in hits[:_MOST_SHOWN]]
    lines = [line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines]
    return "\n".join(lines + [f"• and {len(hits) - _MOST_SHOWN:,} more"] * (len(hits) > _MOST_SHOWN))


def ask_to_delete(
    parent: QWidget,
    workspace: Workspace,
    name: str,
    doomed: Sequence[InTable | OnMap],
    always: bool = True,
    replaceable: bool = True,
) -> Project | None:
    """The project to delete them from, in which a replacement may have been made. None if they stay."""
    project = workspace.project
    hits = left_dangling(project, doomed)
    if not hits:
        agreed = not always or ask(
            parent, f"Delete {name}?", "Nothing uses it. Undo brings it back.", _DELETE
        )
        return project if agreed else None
    one = doomed[0] if len(doomed) == 1 and isinstance(doomed[0], InTable) else None
    intro = "Its tiles will be erased from:" if one and one.kind is Kind.TILESET else "It is used by:"
    answers = [_DELETE, _SHOW, *[_REPLACE] * bool(replaceable and one and stand_ins(project, one))]
    answer = ask(parent, f"Delete {name}?", f"{intro}\n{listing(hits)}\n\nUndo brings it back.", *answers)
    if answer == _SHOW:
        workspace.sought.emit(next(each for each in doomed if left_dangling(project, [each])))
    if answer == _REPLACE and one:
        return ask_to_replace(parent, project, one)
    return project if answer == _DELETE else None


def ask_to_delete_things(
    parent: QWidget, workspace: Workspace, name: str, things: Sequence[Thing], replaceable: bool = True
) -> Project | None:
    """Of the current map. It asks only if one of them is used."""
    doomed = sought_among(workspace.view.map_id or "", things)
    return ask_to_delete(parent, workspace, name, doomed, always=False, replaceable=replaceable)


def replace_throughout(parent: QWidget, workspace: Workspace, old: InTable) -> None:
    name = name_of(workspace.project, old)
    if project := ask_to_replace(parent, workspace.project, old):
        workspace.document.commit(f"Replace {name}", project)
        workspace.notice.emit(f"Replaced {name} throughout.")


def _ask_stand_in(parent: QWidget, project: Project, old: InTable) -> str | None:
    chosen: list[str] = []
    picture, noun = KIND_ICONS.get(old.kind, "mdi6.find-replace"), noun_of(old)
    entries = [
        Found(project.name_of(old.kind, key), noun.capitalize(), picture, partial(chosen.append, key))
        for key in stand_ins(project, old)
    ]
    if entries:
        entries.sort(key=lambda entry: entry.title.casefold())
        Finder(parent, f"Replace “{name_of(project, old)}” with", f"Another {noun}", entries).run()
    else:
        show_error(parent, "Nothing can take its place.", f"No other {noun} fits everywhere that it is used.")
    return next(iter(chosen), None)


def ask_to_replace(parent: QWidget, project: Project, old: InTable) -> Project | None:
    found = references_to(project, old)
    if not found:
        show_error(parent, "There is nothing to replace.", f"Nothing uses “{name_of(project, old)}”.")
    new = _ask_stand_in(parent, project, old) if found else None
    if new is None:
        return None
    substitution = Substitution(project, old.kind, old.id, new)
    try:
        result = run_with_progress(parent, "Replacing", lambda _: substitution.result())
    except ValueError as error:
        show_error(parent, "Nothing was replaced.", "{}: {}".format(*explain(error)))
        return None
    if result is None:
        return None
    count = sum(substitution.target_for(use) != use.target for use in found)
    lines = [f"This changes {count:,} reference{'s' * (count != 1)}. Undo takes it all back."]
    if old.kind is Kind.MAP:
        lines.append("Its markers, entities and events give way to those of the same names on the other map.")
    if left := left_dangling(result, [old]):
        lines.append(f"These stay as they are:\n{listing(left)}")
    headline = f"Replace “{name_of(project, old)}” with “{name_of(project, InTable(old.kind, new))}”?"
    return result if ask(parent, headline, "\n\n".join(lines), "Replace") else None
