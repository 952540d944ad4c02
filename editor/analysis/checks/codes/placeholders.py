"""`placeholder`: a script or a plug-in call of an imported game has yet to be made anew."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, fingerprint, quoted, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.scripts import own_parts
from engine.commands.graph import graph_of
from engine.commands.placeholders import PlaceholderCondition, is_unsettled, placeholders_in
from engine.model.frozen import Record
from engine.model.items import Ability, Item


def _within(record: Record, trail: Trail) -> Iterator[Problem]:
    for part in own_parts(record):
        if is_unsettled(part):
            lack = "never holds" if isinstance(part, PlaceholderCondition) else "is passed over"
            cause = f"{quoted(part.source)} is a placeholder, and {lack}"
            yield warning("placeholder", trail, cause, fingerprint(part.source))


def _placeholders(facts: RecordFacts) -> Iterator[Problem]:
    for trail, holder in facts.holders:
        for page in holder.pages if any(placeholders_in(holder)) else ():
            on_page = trail if page is holder else (*trail, page)
            yield from _within(page, on_page)
            for node in graph_of(page.script).nodes:
                yield from _within(node.command, (*on_page, *node.trail))


def _formulas(survey: Survey) -> Iterator[Problem]:
    usable: list[Ability | Item] = [*survey.project.abilities.values(), *survey.project.items.values()]
    for thing in usable:
        if source := thing.effect.formula_to_rewrite:
            cause = f"the formula {quoted(source)} is a placeholder, and never runs"
            yield warning("placeholder", (thing,), cause, fingerprint(source))


def check(survey: Survey) -> list[Problem]:
    return [*survey.each(_placeholders), *_formulas(survey)]
