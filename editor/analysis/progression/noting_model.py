"""The prover's model of a game, which also tells the steps that each outcome has passed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from copy import copy
from functools import reduce
from operator import or_
from typing import NamedTuple

from editor.analysis.progression.goals import Goal
from editor.analysis.progression.probes import PROBE_ID, Probe, noting, probed
from editor.analysis.prover.actions import ActionOutcome, PlayerAction
from editor.analysis.prover.extensions import EXTENSIONS
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.proof import unfollowed
from editor.analysis.prover.search.analysis import Analysis
from engine.commands.switches import SetSwitch
from engine.model.frozen import FrozenMap
from engine.model.project import Project, Switch

_Outcomes = Callable[..., tuple[ActionOutcome, ...]]


class _Passed(NamedTuple):
    """The last of an outcome's answers."""

    steps: int
    is_idle: bool  # the outcome does nothing else


class Tried(NamedTuple):
    action: PlayerAction
    facts: Mapping[Fact, Hashable]
    outcomes: tuple[ActionOutcome, ...]
    ran: set[int]  # the steps, in whichever outcome


def _switch(number: int) -> str:
    return f"{PROBE_ID}-step-{number}"


def with_steps_noted(project: Project, goals: Sequence[Goal], ends: bool) -> Project:
    """For a `NotingModel`. Nothing asks for the switches, so the search need not tell their cases apart."""
    probes = ((goal, [Probe(number=n), SetSwitch(switch=_switch(n))]) for n, goal in enumerate(goals))
    switches = (Switch(id=_switch(number), name="Step") for number in range(len(goals)))
    return probed(project, probes, ends).put(*switches)


def passed_by(outcome: ActionOutcome) -> int:
    """A bit for each step. An ending has none."""
    last = outcome.answers[-1] if outcome.answers else None
    return last.steps if isinstance(last, _Passed) else 0


class NotingModel(Model):
    """It keeps all that it has tried. Search it only through `analysis`."""

    def __init__(self, project: Project, spend: Callable[[], None]) -> None:
        self.tried: list[Tried] = []
        self._ran: dict[Hashable, set[int]] = defaultdict(set)  # actions may share one play in the engine
        super().__init__(project, spend, EXTENSIONS)

    def analysis(self, change: Callable[[ActionOutcome], ActionOutcome | None]) -> Analysis:
        """Of the game with other outcomes. The engine is not asked again about what it has been asked."""

        def kept(outcome: ActionOutcome) -> ActionOutcome | None:
            new, last = change(outcome), outcome.answers[-1] if outcome.answers else None
            return None if new and new.spot and isinstance(last, _Passed) and last.is_idle else new

        def wrapped(outcomes: _Outcomes) -> _Outcomes:
            return lambda *arguments: tuple(filter(None, map(kept, outcomes(*arguments))))

        view = copy(self)
        view.outcomes, view.outcomes_in = wrapped(self.outcomes), wrapped(self.outcomes_in)
        return Analysis(view, self.spend)

    def ended_by(self, is_the_goal: Callable[[ActionOutcome], bool]) -> Analysis:
        """Of the game that is won by those outcomes, and by no other."""

        def change(outcome: ActionOutcome) -> ActionOutcome | None:
            if is_the_goal(outcome):
                return outcome._replace(spot=None, changes=FrozenMap(), adds=FrozenMap())
            return outcome if outcome.spot else None

        return self.analysis(change)

    def try_everything(self, endings: Set[int] = frozenset()) -> list[str]:
        """Returns why `tried` may still lack something. `endings` are the steps that end the game."""
        self.ended_by(lambda _: False).walkthrough()
        # Where the prover gives up, it says that the game may end.
        outcomes = (each for tried in self.tried if tried.ran.isdisjoint(endings) for each in tried.outcomes)
        return [*unfollowed(self), *(each.doubt for each in outcomes if each.spot is None and each.doubt)]

    def cut_short(self) -> set[int]:
        """The steps that may happen as the game ends, well or badly, so that no outcome tells of them."""
        found = set[int]()
        for tried in self.tried:
            passed = reduce(or_, map(passed_by, tried.outcomes), 0)
            may_end = any(each.spot is None for each in tried.outcomes)
            found.update(step for step in tried.ran if may_end or not passed >> step & 1)
        return found

    def _tried(
        self,
        whole: PlayerAction,
        facts: Mapping[Fact, Hashable],
        needed: tuple[Fact, ...],
        shifted: frozenset[Fact],
    ) -> Iterator[ActionOutcome]:
        """What has run any step is played again, with the switches of those among its facts."""
        with noting() as noted:
            outcomes = tuple(super()._tried(whole, facts, needed, shifted))
        ran = self._ran[
            whole.spot.where.map_id, whole.cell, whole.kind, whole.way, whole.what, *facts.items()
        ]
        ran |= noted
        if bits := {Fact("switch", _switch(number)): 1 << number for number in ran}:
            again = super()._tried(whole, facts, tuple(sorted((*needed, *bits))), shifted)
            outcomes = tuple(_labelled(whole, each, bits) for each in again)
        self.tried.append(Tried(whole, facts, outcomes, ran))
        return iter(outcomes)


def _labelled(action: PlayerAction, outcome: ActionOutcome, bits: Mapping[Fact, int]) -> ActionOutcome:
    if not (steps := sum(bits.get(fact, 0) for fact in outcome.changes)):
        return outcome
    changes = FrozenMap({fact: value for fact, value in outcome.changes.items() if fact not in bits})
    is_idle = not (changes or outcome.adds) and outcome.spot is action.spot
    return outcome._replace(changes=changes, answers=(*outcome.answers, _Passed(steps, is_idle)))
