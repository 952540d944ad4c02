"""Asks before something goes that is in use."""

from collections.abc import Callable, Sequence
from functools import partial

from editor.analysis.finding.hits import Hit
from editor.analysis.finding.removals import put_back, removed_in_use, take_away
from editor.analysis.finding.usage import left_dangling, name_of, noun_of, references_to, stand_ins
from editor.document.edits.subjects import InTable, OnMap
from editor.document.edits.substitution import Substitution
from editor.session.icon_names import KIND_ICONS
from editor.session.prompts import FINDER, FinderEntry, Prompts
from editor.session.requests import Requests
from editor.session.wording import shortened, some_of
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.wording import counted
from engine.storage.errors import explain
from engine.storage.progress import Progress

_MOST_SHOWN, _LONGEST_LINE = 8, 90
CUT = "Cut"
_SHOW, _REPLACE = "Show the uses", "Replace, then delete…"


def listing(hits: Sequence[Hit]) -> str:
    """The first few, one to a line."""
    lines = []
    for line in shortened([f"{hit.place.words}: {hit.what}" for hit in hits], _MOST_SHOWN):
        if len(line) > _LONGEST_LINE:
            line = line[:_LONGEST_LINE] + "…"
        lines.append(f"• {line}")
    return "\n".join(lines)


def confirm_removals(
    prompts: Prompts, requests: Requests, before: Project, edited: Project, verb: str
) -> Project | None:
    """Asks if an edit removes things that are in use. Returns the project to commit, or None for no edit."""
    removed = removed_in_use(before, edited)
    if not removed:
        return edited
    names = some_of([f"“{each.thing.label}”" for each in removed], 3)
    whole = put_back(edited, removed, before)
    agreed = ask_with_uses(prompts, requests, whole, verb, names, [each.sought for each in removed])
    if agreed is whole:
        return edited
    return agreed and take_away(agreed, removed)


def ask_with_uses(
    prompts: Prompts,
    requests: Requests,
    project: Project,
    verb: str,
    name: str,
    doomed: Sequence[InTable | OnMap],
) -> Project | None:
    """The project to remove them from, in which a replacement may have been made. None if they stay."""
    first, answers = doomed[0], [verb, _SHOW]
    if doomed[1:]:
        intro = "They are used by:"
    elif isinstance(first, InTable) and first.kind is Kind.TILESET:
        intro = "Its tiles will be erased from:"
    else:
        intro = "It is used by:"
    way_back = "Undo brings it back."
    if verb == CUT:
        way_back = "These work again once you paste it."
    elif not doomed[1:] and isinstance(first, InTable) and stand_ins(project, first):
        answers.append(_REPLACE)
    text = f"{intro}\n{listing(left_dangling(project, doomed))}\n\n{way_back}"
    answer = prompts.ask(f"{verb} {name}?", text, *answers)
    if answer == _SHOW:
        requests.find_uses.emit(next(each for each in doomed if left_dangling(project, [each])))
    if answer == _REPLACE and isinstance(first, InTable):
        return ask_to_replace(prompts, project, first)
    return project if answer == verb else None


def _ask_stand_in(prompts: Prompts, project: Project, old: InTable) -> str | None:
    chosen: list[str] = []
    picture, noun = KIND_ICONS.get(old.kind, "mdi6.find-replace"), noun_of(old)
    entries = [
        FinderEntry(project.name_of(old.kind, key), noun.capitalize(), picture, partial(chosen.append, key))
        for key in stand_ins(project, old)
    ]
    if entries:
        entries.sort(key=lambda entry: entry.title.casefold())
        prompts.open(FINDER, f"Replace “{name_of(project, old)}” with", f"Another {noun}", entries)
    else:
        prompts.show_error("Nothing can take its place.", f"No other {noun} fits everywhere that it is used.")
    return next(iter(chosen), None)


def ask_to_replace(prompts: Prompts, project: Project, old: InTable) -> Project | None:
    """The project with another record of the designer's choice wherever this one was named."""
    found = references_to(project, old)
    if not found:
        prompts.show_error("There is nothing to replace.", f"Nothing uses “{name_of(project, old)}”.")
        return None
    new = _ask_stand_in(prompts, project, old)
    if new is None:
        return None
    substitution = Substitution(project, old.kind, old.id, new)
    result = run_replacement(prompts, lambda _: substitution.result())
    if result is None:
        return None
    count = sum(substitution.target_for(use) != use.target for use in found)
    lines = [f"This changes {counted(count, 'reference')}. Undo takes it all back."]
    if old.kind is Kind.MAP:
        lines.append("Its markers, entities and events give way to those of the same names on the other map.")
    if left := left_dangling(result, [old]):
        lines.append(f"These stay as they are:\n{listing(left)}")
    headline = f"Replace “{name_of(project, old)}” with “{name_of(project, InTable(old.kind, new))}”?"
    return result if prompts.ask(headline, "\n\n".join(lines), "Replace") else None


def run_replacement(prompts: Prompts, replace_all: Callable[[Progress], Project]) -> Project | None:
    """None if it was cancelled, or if a record refused it, which is reported."""
    try:
        return prompts.run("Replacing", replace_all)
    except ValueError as error:
        prompts.show_error("Nothing was replaced.", "{}: {}".format(*explain(error)))
        return None
