"""`rule-list`, `rule-map-layers`, `rule-tile-missing` and the other faults of automapping's rules."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem
from editor.analysis.checks.survey import Survey


def check(survey: Survey) -> Iterator[Problem]:
    if survey.as_stored.rule_lists:
        from editor.analysis.checks.rule_maps import automapping_problems  # few games need it

        yield from automapping_problems(survey.as_stored)
