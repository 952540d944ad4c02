"""What is wrong with a project. Each module of `codes` has a `check(survey)` that yields problems."""

import pkgutil
import threading
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from editor.analysis.checks import codes
from editor.analysis.checks.dismissing import Findings, sift
from editor.analysis.checks.problem import Problem, fingerprint
from editor.analysis.checks.survey import Survey
from engine.model.fields import Kind
from engine.model.project import Project

_one_at_a_time = threading.Lock()  # checks remember their last results, and run on any thread


@cache
def _checks() -> list[Callable[[Survey], Iterable[Problem]]]:
    names = sorted(module.name for module in pkgutil.iter_modules(codes.__path__))
    return [import_module(f"{codes.__name__}.{name}").check for name in names]


def examine(project: Project) -> Findings:
    """Errors come first. Only what has changed since the last call is looked into again."""
    with _one_at_a_time:
        survey = Survey(project)
        found = [problem for check in _checks() for problem in check(survey)]
    if unplayed := {key for key in project.rule_maps if (Kind.MAP, key) not in survey.in_play}:
        found = [each for problem in found for each in _as_about_rules(problem, unplayed)]
    return sift(project, sorted(found, key=lambda problem: not problem.is_error))


def _as_about_rules(problem: Problem, unplayed: set[str]) -> list[Problem]:
    """Nobody walks on a rule map, so only what it lacks is told, and that stops no export."""
    if problem.place.map_id not in unplayed or problem.code.startswith("rule-") or problem.code == "conflict":
        return [problem]
    if problem.code not in ("broken-reference", "missing-asset"):
        return []
    return [problem._replace(severity="warning", about=problem.about or fingerprint(problem.message))]


def find_problems(project: Project) -> list[Problem]:
    """Without the dismissed ones."""
    return examine(project).problems


def errors_in(project: Project) -> list[Problem]:
    return [problem for problem in find_problems(project) if problem.is_error]
