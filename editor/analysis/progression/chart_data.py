"""A chart of progression, as a value. It loads nothing of the prover."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from editor.analysis.progression.goals import Goal
from engine.model.search import reachable

StepKind = Literal["ending", "quest", "item", "member", "battle", "travel", "way", "switch", "map"]


class ChartStep(NamedTuple):
    """It names other steps by their numbers in the chart. What is None is not known."""

    title: str
    deed: str
    kind: StepKind
    goal: Goal
    needs: tuple[int, ...] = ()  # each of these has always happened before it, as has all that they need
    helped_by: tuple[int, ...] = ()  # they give something that it asks for, but no one of them is needed
    never: bool = False
    optional: bool | None = None
    missable: bool | None = None

    @property
    def standing(self) -> str:
        """Such as “optional, can be missed”."""
        if self.never:
            return "never happens"
        words = [
            {True: "optional", False: "required", None: ""}[self.optional],
            "can be missed" * bool(self.missable),
        ]
        return ", ".join(filter(None, words))


class Chart(NamedTuple):
    steps: tuple[ChartStep, ...] = ()
    notes: tuple[str, ...] = ()
    is_proved: bool = True
    has_easy_battles: bool = False  # a step is optional or missable if the battles on the way can be won
    out_of_time: bool = False

    @property
    def links(self) -> list[tuple[int, int]]:
        """Each from the earlier step to the later. The needs come first."""
        needs = [(each, n) for n, step in enumerate(self.steps) for each in step.needs]
        return needs + [(each, n) for n, step in enumerate(self.steps) for each in step.helped_by]

    def leading_to(self, numbers: Iterable[int]) -> set[int]:
        """Those steps, and all that they need or are helped by."""
        return set(reachable(numbers, lambda n: (*self.steps[n].needs, *self.steps[n].helped_by)))

    def around(self, number: int) -> set[int]:
        """The step, with all that leads to it and all that it leads to."""
        later = defaultdict(list)
        for start, end in self.links:
            later[start].append(end)
        return self.leading_to([number]).union(reachable([number], later.__getitem__))
