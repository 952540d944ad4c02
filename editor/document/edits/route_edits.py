"""Edits to the list of a route's steps."""

from collections.abc import Iterable

from engine.model.routes import CHANGES, RouteStep

_MOST_TIMES = 999
RouteList = tuple[RouteStep, ...]


def _can_join(first: RouteStep, second: RouteStep) -> bool:
    alike = first.go not in CHANGES and first.swap(times=1) == second.swap(times=1)
    return alike and first.times + second.times <= _MOST_TIMES


def with_step_after(steps: RouteList, at: int, step: RouteStep) -> tuple[RouteList, int]:
    """With the step after number `at`, which is -1 for none, and its number. One like that is counted up."""
    if 0 <= at < len(steps) and _can_join(steps[at], step):
        joined = steps[at].swap(times=steps[at].times + step.times)
        return (*steps[:at], joined, *steps[at + 1 :]), at
    return (*steps[: at + 1], step, *steps[at + 1 :]), at + 1


def one_by_one(steps: Iterable[RouteStep]) -> list[RouteStep]:
    """Each as often as it is taken."""
    return [single for step in steps for single in [step.swap(times=1)] * step.count]


def joined_steps(steps: Iterable[RouteStep]) -> RouteList:
    """Equal steps in a row are written as one."""
    joined: list[RouteStep] = []
    for step in steps:
        if joined and _can_join(joined[-1], step):
            joined[-1] = joined[-1].swap(times=joined[-1].times + step.times)
        else:
            joined.append(step)
    return tuple(joined)
