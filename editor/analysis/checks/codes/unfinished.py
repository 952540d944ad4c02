"""`unfinished-text`: lines of a screenplay that could not be read as commands."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from engine.commands.flow import Unfinished
from engine.commands.graph import graph_of


def _unfinished(facts: RecordFacts) -> Iterator[Problem]:
    if not any(type(node.command) is Unfinished for node in facts.nodes):
        return
    for trail, holder in facts.holders:
        for page in holder.pages:
            on_page = trail if page is holder else (*trail, page)
            for node in graph_of(page.script).nodes:
                if isinstance(node.command, Unfinished):
                    cause = "its text has a mistake, and the script would end there"
                    yield error("unfinished-text", (*on_page, *node.trail), cause)


def check(survey: Survey) -> list[Problem]:
    return survey.each(_unfinished)
