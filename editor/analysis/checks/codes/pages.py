"""`page-never-active`. A switch or an item that never comes has a warning of its own instead."""

from collections.abc import Iterator, Mapping

from editor.analysis.checks.logic import can_be_active
from editor.analysis.checks.problem import Problem, fingerprint, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.scripts import may_set
from engine.commands import conditions as asks
from engine.model.fields import Kind
from engine.model.frozen import within
from engine.model.troops import Troop
from engine.rules.events.pages import AnyPage


def check(survey: Survey) -> list[Problem]:
    written = {use.target for use in survey.played(Kind.VARIABLE) if may_set(use)}
    variables = survey.project.variables
    constants = {key: variable.start for key, variable in variables.items() if key not in written}
    names = {key: variables[key].label for key in constants}
    return survey.each(_pages, constants, names)


def _pages(facts: RecordFacts, constants: Mapping[str, int], names: Mapping[str, str]) -> Iterator[Problem]:
    for trail, holder in facts.holders:
        pages: tuple[AnyPage, ...] = holder.pages
        for number, page in enumerate(pages):
            if can_be_active(
                page, later := () if isinstance(holder, Troop) else pages[number + 1 :], constants
            ):
                continue
            if not can_be_active(page, (), {}):
                why = "its condition can never hold"
            elif can_be_active(page, later, {}):
                asked = within(tuple(each.condition for each in pages[number:]))
                variables = (each.variable for each in asked if isinstance(each, asks.VariableIs))
                key = next(key for key in variables if key in names)
                why = f"nothing changes the variable {names[key]} from {constants[key]}"
            else:
                numbered = enumerate(later, number + 2)
                hiders = (n for n, each in numbered if not can_be_active(page, [each], {}))
                hider = next((f"page {n}" for n in hiders), "a later page")
                why = f"{hider} is active whenever it would be, and hides it"
            which = f"page {number + 1}" if len(pages) > 1 else "it"
            # By its condition, since its number changes when pages are added or moved.
            detail = fingerprint(page.condition.model_dump_json() if page.condition else "")
            on_page = trail if page is holder else (*trail, page)
            yield warning("page-never-active", on_page, f"{which} is never active: {why}", detail)
