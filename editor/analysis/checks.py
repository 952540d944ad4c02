"""What is wrong with a project."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from editor.analysis.places import Place, place_of
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.references import uses


class Problem(NamedTuple):
    code: str
    severity: Literal["error", "warning"]
    cause: str
    place: Place

    @property
    def message(self) -> str:
        return f"{self.place.words}: {self.cause}"


def _references(project: Project) -> Iterator[Problem]:
    missing_files = set()
    for use in uses(project):
        if project.has(use.kind, use.target):
            continue
        if use.kind is not Kind.ASSET:
            cause = f"its {use.kind} no longer exists" if use.target else f"no {use.kind} is chosen"
            yield Problem("broken-reference", "error", cause, place_of(use))
        elif use.target not in missing_files:
            missing_files.add(use.target)
            yield Problem("missing-asset", "error", f"the file {use.target} is missing", place_of(use))


def _start(project: Project) -> Iterator[Problem]:
    start = project.settings.start
    if start is None:
        yield Problem("no-start", "error", "it has no start; place one in Entities mode", Place("The party"))
    elif start.map in project.maps and not project.maps[start.map].contains(start.position):
        yield Problem("no-start", "error", "its start lies outside the map", Place("The party", start.map))


_CHECKS: tuple[Callable[[Project], Iterator[Problem]], ...] = (_start, _references)


def find_problems(project: Project) -> list[Problem]:
    return [problem for check in _CHECKS for problem in check(project)]


def errors_in(project: Project) -> list[Problem]:
    return [problem for problem in find_problems(project) if problem.severity == "error"]
