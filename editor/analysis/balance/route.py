"""The way through a game that all three players take, and a game in which to try it out."""

from dataclasses import dataclass, field

from editor.analysis.balance.quick_game import DefeatedError, QuickGame
from editor.analysis.balance.styles import HASTY, PlayerStyle
from editor.analysis.balance.workload import Workload
from engine.commands.scenes import Fight
from engine.model import recordings
from engine.model.enemies import Outcome
from engine.model.project import Project
from engine.model.recordings import RecordedStep
from engine.rules.battle.tactics import COMPUTER, Tactics
from engine.session.replay.menu_driver import StuckError
from engine.state.game import GameState


@dataclass
class RouteLeg:
    """A walk, and one thing that is done at its end."""

    steps: tuple[RecordedStep, ...] = ()
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # of its battles in the walkthrough, by troop
    fallbacks: dict[str, Outcome] = field(default_factory=dict)  # that will do as well as a win
    losable: set[str] = field(default_factory=set)  # troops after whose victory the game goes on
    is_guessed: bool = False  # no walkthrough has it, so it is left out if it does not work
    has_battle: bool = False
    costs: int = 0
    reserve: int = 0  # the gold that is needed before it, for it and all later legs

    @property
    def calls_up_a_battle(self) -> bool:
        """A random one, for its spoils."""
        return any(isinstance(each, recordings.Combat) for each in self.steps)

    @property
    def may_be_left_out(self) -> bool:
        return self.is_guessed or any(isinstance(each, recordings.OpenMenu) for each in self.steps)


@dataclass
class PlannedRoute:
    start: GameState
    legs: list[RouteLeg] = field(default_factory=list)  # the first is the game's opening
    states: list[GameState] = field(default_factory=list)  # after each
    kept: set[str] = field(default_factory=set)  # items that the story asks for
    leaps: int = 0  # legs that are not walked, as they need the right moment
    stuck: str = ""  # why the walkthrough was not followed to its end

    @property
    def has_ending(self) -> bool:
        return bool(self.states) and self.states[-1].ending is not None

    @property
    def sources(self) -> set[str]:
        """The ids of all that it sets off."""
        steps = (step for leg in self.legs for step in leg.steps)
        return {step.source for step in steps if isinstance(step, recordings.SetOff)}


class Rehearsal(QuickGame):
    """No battle comes at random, and the others end as the walkthrough has them or are won at once."""

    def __init__(
        self, project: Project, state: GameState, work: Workload, style: PlayerStyle = HASTY
    ) -> None:
        super().__init__(project, state, style, work)
        self._leg = RouteLeg()

    def walk(self, leg: RouteLeg) -> None:
        """Raises StuckError, also for a game over."""
        self._leg = leg
        try:
            self.follow(leg.steps)
        except DefeatedError:
            raise StuckError("the game is over") from None
        finally:
            self._leg = RouteLeg()

    def attempt(self, *steps: RecordedStep) -> bool:
        """If they cannot be followed, the game is as before."""
        before = self.state
        try:
            self.walk(RouteLeg(steps))
        except StuckError:
            self.state = before
            return False
        return True

    def tactics_for(self, fight: Fight, is_random: bool) -> Tactics:
        self._leg.has_battle |= not is_random
        if fight.can_lose:
            self._leg.losable.add(fight.troop)
        if (outcome := self._leg.outcomes.get(fight.troop, "won")) != "won":
            self.decide_battle(outcome)
        return COMPUTER
