"""`merge-conflict`: what a merge has left open."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem
from editor.analysis.checks.survey import Survey
from editor.analysis.disputes import disputes


def check(survey: Survey) -> Iterator[Problem]:
    for dispute in disputes(survey.project):
        cause = f"a merge has kept two versions ({dispute.about}); choose in the Conflicts panel"
        yield Problem("merge-conflict", "error", cause, dispute.place)
