"""Hides warnings one place at a time, and shows them again."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from editor.analysis.checks.problem import Problem
from engine.model.dismissals import Dismissal
from engine.model.frozen import FrozenMap
from engine.model.project import Project


class Findings(NamedTuple):
    problems: list[Problem]
    dismissed: list[Problem]
    spent: list[Dismissal]  # their warnings no longer arise


def dismissal_of(problem: Problem) -> Dismissal:
    """Its file follows from the warning alone, so two branches that dismiss the same write the same."""
    digest = hashlib.sha256(problem.about.encode(errors="replace")).hexdigest()[:12]
    return Dismissal(id=f"{problem.code}-{digest}", name=problem.code, about=problem.about)


def sift(project: Project, found: Iterable[Problem]) -> Findings:
    """Sets apart the warnings that are dismissed, and the dismissals that hide nothing any more."""
    hidden = {(each.name, each.about) for each in project.dismissals.values()}
    findings = Findings([], [], [])
    for problem in found:
        is_hidden = not problem.is_error and (problem.code, problem.about) in hidden
        listed = findings.dismissed if is_hidden else findings.problems
        listed.append(problem)
    spent = hidden - {(problem.code, problem.about) for problem in findings.dismissed}
    findings.spent.extend(d for _, d in sorted(project.dismissals.items()) if (d.name, d.about) in spent)
    return findings


def dismiss(project: Project, problems: Iterable[Problem]) -> Project:
    """Errors stay."""
    return project.put(*(dismissal_of(problem) for problem in problems if not problem.is_error))


def restore(project: Project, dismissals: Iterable[Dismissal]) -> Project:
    gone = {(each.name, each.about) for each in dismissals}
    kept = {key: each for key, each in project.dismissals.items() if (each.name, each.about) not in gone}
    return project.swap(dismissals=FrozenMap(kept))
