"""What both ways of searching a race share: making a move, and leaving the race."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from editor.analysis.prover.actions import PlayerAction
from editor.analysis.prover.background.cues import TimedMove
from editor.analysis.prover.background.terrain import Cells
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Whereabouts
from editor.analysis.prover.ticks import ACTION
from editor.analysis.prover.timing.course import Course, Gesture
from editor.analysis.prover.timing.influence import Influence
from editor.analysis.prover.timing.race_graph import RaceGraph, RaceLeg, RaceNode
from editor.analysis.prover.timing.schedule import Cycle, Schedule, Stated
from engine.model.geometry import Compass, OrderedPair
from engine.model.search import PriorityQueue
from engine.rules.events.lookahead import by_action
from engine.state.game import GameState, Input
from engine.state.transaction import Transaction

RaceTrial = tuple[TimedMove, list[Branch], int]  # how it was begun, its ends, and its first tick


class RaceRules(Protocol):
    """What a race asks of the rest of a proof."""

    def course(self, where: Whereabouts, zone: Cells) -> Course: ...

    def settled(self, branch: Branch, facts: tuple[Fact, ...]) -> Iterator[Branch]: ...

    def anchored(self, branch: Branch, cycle: Cycle, facts: Stated) -> Branch: ...

    def steady_cycle(self, state: GameState) -> Cycle | None: ...


class StandingAction(NamedTuple):
    """On a cell the party stands, uses something from the menu, or lets a clock run down that stood still."""

    cell: OrderedPair | None  # None where it is all the same
    influence: Influence = Influence()
    using: PlayerAction | None = None
    wakes: str = ""
    meets_walkers: bool = False


@dataclass
class RaceMoves(ABC):
    model: Model
    rules: RaceRules
    schedule: Schedule
    action: PlayerAction
    maps: frozenset[str]  # on any other it is over
    uses: Sequence[tuple[PlayerAction, Influence]]
    spend: Callable[[], None]
    known: dict[Hashable, list[RaceTrial]]  # shared by all races
    clocks_at_once: set[str] = field(default_factory=set)  # those that were seen running beside another

    def __post_init__(self) -> None:
        self._clocks, self._facts = self.model.clocks, self.action.facts
        self._graph, self._waiting = RaceGraph(), PriorityQueue[Callable[[], None]]()
        self._states: dict[Hashable, GameState] = {}
        self._trials = 0
        self._offsets: dict[Hashable, set[Hashable]] = defaultdict(set)

    @abstractmethod
    def _arrive(
        self, branch: Branch, source: RaceNode, leg: RaceLeg | None, time: int, idly: bool = False
    ) -> None:
        """At the end of a trial, whose answers are in the leg."""

    def _essence(self, state: GameState) -> Hashable:
        return tuple(self.model.stated(state, self._facts).values()), self.model.situations.whereabouts(state)

    def _played(self, first: Branch, dawdles: bool = False) -> list[Branch]:
        self._trials += 1
        return list(self.model.trials.play(first, self._essence, dawdles))

    def _leave(self, branch: Branch, source: RaceNode, leg: RaceLeg | None, time: int) -> None:
        """Cues that the branch has already come after those of the race."""
        state, key = branch.state, None
        if state.ending is None:
            where = self.model.situations.whereabouts(state)
            where = where._replace(cell=self.model.layout(where).landmark(where.cell), held=branch.held)
            key = tuple(self.model.stated(state, self._facts).values()), where, branch.moment
        later = tuple(move._replace(at=move.at + time) for move in branch.answers)
        self._graph.add_exit(source, (key, branch.doubt), branch._replace(answers=later), leg)

    def _can_be_sooner(self, branch: Branch) -> bool:
        """Whoever has moved after the party in the last tick might not have, had the party moved."""
        state, party = branch.state, branch.state.party()
        moved = (e for e in self._clocks.walkers(state) if e.arrives_at - e.step_ticks == state.tick - 1)
        return branch.had_a_turn and not any(entity.id > party.id for entity in moved)

    def _standing_actions(self, cell: OrderedPair, state: GameState) -> Iterator[StandingAction]:
        yield from (StandingAction(cell, influence, using) for using, influence in self.uses)
        for name in self._clocks.standing_still(state):
            yield StandingAction(cell, Influence(by_the_clock=True), wakes=name)

    def _begun(self, branch: Branch, aim: Gesture | StandingAction) -> Iterator[tuple[Branch, TimedMove]]:
        if isinstance(aim, Gesture):
            key = ACTION if aim.acts else Input(direction=aim.way, run=True)
            if not aim.acts or self._answers(branch.state, aim.way):
                yield branch._replace(keys=(key,)), TimedMove(0, key=key)
        elif aim.using:
            begun = (
                each._replace(paused=False, may_pause=False) for each in self.model.begun(aim.using, branch)
            )
            yield from ((each, TimedMove(0, using=aim.using)) for each in begun)
        elif aim.wakes in self._clocks.standing_still(branch.state):
            yield branch._replace(state=self._clocks.woken(branch.state, aim.wakes)), TimedMove(0)

    def _answers(self, state: GameState, facing: Compass) -> bool:
        """Whether the action key would do anything that matters, with the party facing that way."""
        party, holders = state.party(), self.model.relevance.holders
        pages = by_action(Transaction(self.model.project, state), party, party.current_location, facing)
        if pages:
            return any(page.source in holders for page in pages)
        return bool(party.ride)

    def _press(
        self,
        branch: Branch,
        aim: Gesture | StandingAction,
        node: RaceNode,
        leg: RaceLeg | None,
        time: int,
        early: bool,
    ) -> None:
        """Where the party stands."""
        for first, move in self._begun(Branch(branch.state, doubt=branch.doubt), aim):
            if early and move.key:
                first = self.model.trials.ticks.sooner(branch, move.key)
            for end in self._played(first, aim.influence.is_late and not early):
                following = RaceLeg(leg, move._replace(at=time, early=early, answers=end.answers))
                self._arrive(end, node, following, time + end.state.tick - branch.state.tick)
