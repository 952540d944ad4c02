"""`missing-label`: a jump has nowhere to go."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error, quoted
from editor.analysis.checks.survey import RecordFacts, Survey
from engine.commands.exits import Flow
from engine.commands.graph import End, graph_of


def check(survey: Survey) -> list[Problem]:
    return survey.each(_jumps)


def _jumps(facts: RecordFacts) -> Iterator[Problem]:
    if not any(edge.to is End.FAULT for node in facts.nodes for edge in node.edges):
        return
    for trail, holder in facts.holders:
        for page in holder.pages:
            on_page = trail if page is holder else (*trail, page)
            for node in graph_of(page.script).nodes:
                for by, to in node.edges:
                    if by.flow is Flow.JUMP and to is End.FAULT:
                        cause = f"its script has no label {quoted(by.target)}"
                        yield error("missing-label", (*on_page, *node.trail), cause)
