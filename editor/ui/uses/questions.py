"""Asks before a delete, with the uses in view, and asks what should replace a thing."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.hits import Hit
from editor.analysis.finding.removals import put_back, removed_in_use, take_away
from editor.analysis.finding.usage import left_dangling, name_of, noun_of, references_to, stand_ins
from editor.document.edits.subjects import InTable, OnMap
from editor.document.edits.substitution import Substitution
from editor.ui.common.background import run_with_progress
from editor.ui.common.finder import Finder, Found
from editor.ui.common.kinds import KIND_ICONS
from editor.ui.common.messages import ask, show_error, some_of
from editor.ui.state.workspace import Workspace
from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage.errors import explain

_MOST_SHOWN, _LONGEST_LINE = 8, 90
CUT = "Cut"
_DELETE, _SHOW, _REPLACE = "Delete", "Show the uses", "Replace, then delete…"


def listing(hits: Sequence[Hit]) -> str:
    lines = [f"• {hit.place.words}: {hit.what}" for hit in hits[:_MOST_SHOWN]]
    lines = [line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines]
    return "\n".join(lines + [f"• and {len(hits) - _MOST_SHOWN:,} more"] * (len(hits) > _MOST_SHOWN))


def ask_to_delete(
    parent: QWidget, workspace: Workspace, name: str, doomed: Sequence[InTable | OnMap]
) -> Project | None:
    """The project to delete them from, in which a replacement may have been made. None if they stay."""
    if left_dangling(workspace.project, doomed):
        return _ask_with_uses(parent, workspace, workspace.project, _DELETE, name, doomed)
    agreed = ask(parent, f"Delete {name}?", "Nothing uses it. Undo brings it back.", _DELETE)
    return workspace.project if agreed else None


def confirm_removals(parent: QWidget, workspace: Workspace, edited: Project, verb: str) -> Project | None:
    """Asks if an edit removes things that are in use. Returns the project to commit, or None for no edit."""
    removed = removed_in_use(workspace.project, edited)
    if not removed:
        return edited
    whole, names = put_back(edited, removed, workspace.project), [f"“{r.thing.label}”" for r in removed]
    agreed = _ask_with_uses(parent, workspace, whole, verb, some_of(names, 3), [r.sought for r in removed])
    if agreed is None:
        return None
    return edited if agreed is whole else take_away(agreed, removed)


def _ask_with_uses(
    parent: QWidget,
    workspace: Workspace,
    project: Project,
    verb: str,
    name: str,
    doomed: Sequence[InTable | OnMap],
) -> Project | None:
    one = doomed[0] if len(doomed) == 1 and isinstance(doomed[0], InTable) else None
    intro = "It is used by:" if len(doomed) == 1 else "They are used by:"
    if one and one.kind is Kind.TILESET:
        intro = "Its tiles will be erased from:"
    answers, way_back = [verb, _SHOW], "Undo brings it back."
    if verb == CUT:
        way_back = "These work again once you paste it."
    elif one and stand_ins(project, one):
        answers.append(_REPLACE)
    text = f"{intro}\n{listing(left_dangling(project, doomed))}\n\n{way_back}"
    answer = ask(parent, f"{verb} {name}?", text, *answers)
    if answer == _SHOW:
        workspace.sought.emit(next(each for each in doomed if left_dangling(project, [each])))
    if answer == _REPLACE and one:
        return ask_to_replace(parent, project, one)
    return project if answer == verb else None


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
