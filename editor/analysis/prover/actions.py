"""What a player can do at a spot, and what comes of it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from editor.analysis.prover.branch import Branch
from editor.analysis.prover.dependence import FactUse, PlacedHolder
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.situations import Facts, Whereabouts
from engine.model.frozen import FrozenMap
from engine.model.geometry import Compass, OrderedPair
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import Keys
from engine.state.game import GameState
from engine.state.transaction import Transaction


@dataclass(eq=False)
class Spot:
    """A region, with the vehicles and entities standing as they do."""

    where: Whereabouts
    number: int
    actions: "list[PlayerAction] | None" = None  # once it has been visited


class ActionOutcome(NamedTuple):
    answers: tuple[Any, ...]  # recorded steps, and an extension's own cues
    changes: FrozenMap[Fact, Hashable]  # None for a fact that is back as it was at first
    spot: Spot | None  # None for an ending
    doubt: str = ""  # why it may not be possible in real play
    adds: FrozenMap[Fact, int] = FrozenMap()  # to the counts that it only shifts, but for their limits


@dataclass(eq=False)
class PlayerAction:
    """One thing that a player can do at a spot. `what` is a troop to meet, or an item or ability to use.

    To "leave" is to close a script's menu. From a stance, the player can "press" the action key or "go on".
    """

    spot: Spot
    kind: str  # one of those, "start", "push" or "act", or its extension's own
    cell: OrderedPair
    needs: FactUse
    way: Compass | None = None
    what: str = ""
    sites: tuple[PlacedHolder, ...] = ()
    by: "Extension | None" = None
    portable: bool = False  # it comes to the same at any spot that has it
    resumes: bool = False  # scripts go on from where they have paused

    def __post_init__(self) -> None:
        self.facts = tuple(sorted(self.needs.facts))


def after(facts: Facts, outcome: ActionOutcome) -> Facts:
    """The facts with the outcome's changes."""
    if not outcome.changes:
        return facts
    return FrozenMap({fact: value for fact, value in (facts | outcome.changes).items() if value is not None})


class Transition(NamedTuple):
    action: PlayerAction
    outcome: ActionOutcome


class Extension:
    """A part of the game that a proof follows with facts and actions of its own, such as battles or time."""

    abouts: tuple[str, ...] = ()  # of the facts that are its own

    def value(self, game: Transaction, fact: Fact) -> Hashable:
        """Of one of its own facts."""
        raise NotImplementedError

    def restore(self, game: Transaction, fact: Fact, value: Hashable) -> None:
        """Makes one of its own facts so. The party is in its place, and has all the other facts."""
        raise NotImplementedError

    def actions(self, spot: Spot) -> Iterable[PlayerAction]:
        """Those that it adds there. Each is `by` this extension."""
        return ()

    def races(self, spot: Spot) -> Iterable[PlayerAction]:
        """All that can be done at a spot where the party is `racing`."""
        return ()

    def ends(
        self, action: PlayerAction, state: GameState, essence: Callable[[GameState], Hashable]
    ) -> Iterable[Branch] | None:
        """All the ways in which any action can end from that state. None leaves it to a plain trial."""
        return None

    def actions_in_a_menu(self, spot: Spot) -> Iterable[PlayerAction]:
        """The same at a spot where a script has paused."""
        return ()

    def begun(self, action: PlayerAction, branch: Branch) -> Iterable[Branch]:
        """The ways to set one of its actions going in a trial. There are none if it cannot be done."""
        raise NotImplementedError

    def fought(self, branch: Branch) -> Iterable[Branch]:
        """For a branch in which a battle has just opened: each with that battle decided."""
        return ()

    def refined(self, action: PlayerAction, start: GameState, end: Branch) -> Iterable[Branch]:
        """What stands for one of the ways in which a trial of any action has ended."""
        return (end,)

    def keys(self, action: PlayerAction, outcome: ActionOutcome, run: Playtest) -> Keys:
        """The same in real play, with the party on the action's cell."""
        raise NotImplementedError

    def words(self, action: PlayerAction) -> str:
        """For one of its actions. They can follow “Softlock after”."""
        raise NotImplementedError
