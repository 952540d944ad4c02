"""`missing-plugin`: what needs a plug-in that is not installed."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from engine.model.tagged import not_installed, registered_kinds, with_its_plugin
from engine.rules.entities import dispatch, movement
from engine.storage.plugins import kinds_from_plugins


def _missing(facts: RecordFacts, installed: set[str]) -> Iterator[Problem]:
    for trail in [trail for trail, _ in facts.holders] or [(facts.record,)]:
        for kind in dict.fromkeys(kinds_from_plugins(trail[-1])):
            if kind not in installed:
                yield error("missing-plugin", trail, not_installed(kind))


def check(survey: Survey) -> Iterator[Problem]:
    settings = survey.project.settings
    if (name := settings.move_rules) not in movement.MOVE_RULES:
        cause = f"the move rules {with_its_plugin(name)} are not installed"
        yield error("missing-plugin", (settings,), cause)
    yield from survey.each(_missing, {*registered_kinds(), *dispatch.behaviours_on_offer()})
