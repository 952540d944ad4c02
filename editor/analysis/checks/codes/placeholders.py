"""`placeholder`: a script or a plug-in call of an imported game has yet to be made anew."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, fingerprint, quoted, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.scripts import own_parts
from engine.commands.graph import graph_of
from engine.commands.placeholders import Placeholder, PlaceholderCondition
from engine.model.frozen import Record


def _within(record: Record | None, trail: Trail) -> Iterator[Problem]:
    for part in own_parts(record) if record else ():
        if isinstance(part, Placeholder | PlaceholderCondition):
            lack = "is passed over" if isinstance(part, Placeholder) else "never holds"
            cause = f"{quoted(part.source)} is a placeholder, and {lack}"
            yield warning("placeholder", trail, cause, fingerprint(part.source))


def _placeholders(facts: RecordFacts) -> Iterator[Problem]:
    for trail, holder in facts.holders:
        for page in holder.pages:
            on_page = trail if page is holder else (*trail, page)
            yield from _within(page.condition, on_page)
            for node in graph_of(page.script).nodes:
                if isinstance(node.command, Placeholder) or any(edge.by.condition for edge in node.edges):
                    yield from _within(node.command, (*on_page, *node.trail))


def check(survey: Survey) -> list[Problem]:
    return survey.each(_placeholders)
