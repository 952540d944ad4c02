"""The way through a game that all three players take, cut into legs and tried with every battle won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from editor.analysis.balance.quick_game import DefeatedError, QuickGame
from editor.analysis.balance.sites import Distances, Site, sites_of
from editor.analysis.balance.styles import HASTY, PlayerStyle
from editor.analysis.balance.workload import Workload
from engine.commands.scenes import Fight
from engine.model import recordings
from engine.model.enemies import Outcome
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.recordings import RecordedStep, Recording
from engine.model.references import uses
from engine.model.scripts import Condition
from engine.rules.battle.tactics import COMPUTER, Tactics
from engine.rules.entities.population import new_game
from engine.rules.events.addresses import find_holder
from engine.session.playtesting.step_words import step_words
from engine.session.replay.menu_driver import StuckError
from engine.session.replay.replayer import replay
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.policy import Assumptions

_ANSWERS = (recordings.Pick, recordings.TypeIn, recordings.PressKeys)
_ON_THE_WAY = (recordings.Walk, recordings.Luck)
_MOST_EXPLORING_TICKS, _MOST_EXPLORING_TRIES, _FURTHEST_SITE = 60_000, 250, 300
_MOST_PASSAGES = 3  # through one door, while exploring


@dataclass
class Leg:
    """A walk, and one thing that is done at its end."""

    steps: tuple[RecordedStep, ...] = ()
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # of its battles in the walkthrough, by troop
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
    legs: list[Leg] = field(default_factory=list)  # the first is the game's opening
    states: list[GameState] = field(default_factory=list)  # after each
    kept: set[str] = field(default_factory=set)  # items that the story asks for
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
        self._leg = Leg()

    def walk(self, leg: Leg) -> None:
        """Raises StuckError, also for a game over."""
        self._leg = leg
        try:
            self.follow(leg.steps)
        except DefeatedError:
            raise StuckError("the game is over") from None
        finally:
            self._leg = Leg()

    def attempt(self, *steps: RecordedStep) -> bool:
        """If they cannot be followed, the game is as before."""
        before = self.state
        try:
            self.walk(Leg(steps))
        except StuckError:
            self.state = before
            return False
        return True

    def tactics_for(self, fight: Fight, is_random: bool) -> Tactics:
        self._leg.has_battle |= not is_random
        outcome, battle = self._leg.outcomes.get(fight.troop, "won"), self.seat_now.battle
        if battle and outcome != "won":
            seat = changed(self.seat_now, battle=changed(battle, outcome=outcome))
            self.state = changed(self.state, seats=(seat,))
        return COMPUTER


def _legs_of(steps: Sequence[RecordedStep]) -> list[Leg]:
    """Without what only a playtest grants, but for luck outside battles."""
    legs, is_done = [Leg()], True
    for step in steps:
        if isinstance(step, recordings.Combat) and not step.random:
            legs[-1].outcomes[step.troop] = step.outcome or "won"
        elif isinstance(step, recordings.Luck) and step.stream.startswith("battle/"):
            continue
        elif isinstance(step, _ANSWERS):
            legs[-1].steps += (step,)
        elif not isinstance(step, recordings.Assume | recordings.Train | recordings.Earn):
            if is_done:
                legs.append(Leg())
            legs[-1].steps += (step,)
            is_done = not isinstance(step, _ON_THE_WAY)
    return legs


def _meant_steps(project: Project, recording: Recording, work: Workload) -> Sequence[RecordedStep]:
    """Keys that are held for so many ticks would go astray at the first random battle."""
    if not any(isinstance(step, recordings.HoldKeys) for step in recording.steps):
        return recording.steps
    run = replay(project, recording, lambda *_: work.spend(), past_faults=True).run
    return run.recorder.steps(run.frame, run.state) if run else ()


def _rehearsed(project: Project, legs: list[Leg], movers: tuple[str, ...], work: Workload) -> PlannedRoute:
    route = PlannedRoute(changed(new_game(project), policy=Assumptions(movers=movers)))
    game = Rehearsal(project, route.start, work)
    for leg in legs:
        before = game.state
        try:
            game.walk(leg)
        except StuckError as error:
            game.state = before
            if leg.may_be_left_out:
                continue
            last = next((each for each in reversed(leg.steps) if not isinstance(each, _ANSWERS)), None)
            route.stuck = f"{step_words(project, last) if last else 'The opening'}: {error}"
            break
        route.legs.append(leg)
        route.states.append(game.state)
        if game.has_ended:
            break
    return route


def _worth_exploring(project: Project, state: GameState, tried: Counter[object]) -> Iterator[Site]:
    """What may move the story on, the nearest first; then doors, the least used first."""
    distances, here = Distances(project, state), state.party().current_location

    def rank(site: Site) -> tuple[bool, int, int, int]:
        visits = min((tried[each] for each in site.leads_to), default=0)
        return "door" in site.offers, tried[site.key], visits, here.distance(site.step.cell)

    for site in sorted(sites_of(project, state), key=rank):
        tries = _MOST_PASSAGES if "door" in site.offers else bool(site.offers & {"story", "fight"})
        if tried[site.key] < tries and (near := distances.within(site, _FURTHEST_SITE)):
            yield near


def _explore(project: Project, route: PlannedRoute, work: Workload) -> None:
    """Adds legs for as long as it finds something new. Doors that led to nothing more are left off."""
    game, tried = Rehearsal(project, route.states[-1], work), Counter[object]()
    tried.update({state.party().map_id for state in route.states})
    worthwhile = len(route.legs)
    for _ in range(_MOST_EXPLORING_TRIES):
        if game.has_ended or game.frame > _MOST_EXPLORING_TICKS:
            break
        before, site = game.state, next(_worth_exploring(project, game.state, tried), None)
        if site is None:
            break
        tried[site.key] += 1
        try:
            game.walk(leg := Leg((site.step,), is_guessed=True))
        except StuckError:
            game.state, tried[site.key] = before, _MOST_PASSAGES
            continue
        now, map_id = game.state, game.state.party().map_id
        is_news = leg.has_battle or game.has_ended or not tried[map_id]
        is_news |= (now.switches, now.variables, now.alterations) != (
            before.switches,
            before.variables,
            before.alterations,
        )
        if not is_news and "door" not in site.offers:
            game.state = before
            continue
        tried[map_id] += map_id != before.party().map_id
        route.legs.append(leg)
        route.states.append(now)
        worthwhile = len(route.legs) if is_news else worthwhile
    del route.legs[worthwhile:], route.states[worthwhile:]


def _note_needs(project: Project, route: PlannedRoute) -> None:
    """The gold and the items that a player must not spend on anything else."""
    parties, reserve = [state.party() for state in (route.start, *route.states)], 0
    for leg, before, after in reversed(list(zip(route.legs, parties, parties[1:], strict=False))):
        spent = before.gold - after.gold
        leg.costs = 0 if leg.is_guessed else max(0, spent)
        leg.reserve = reserve = max(0, reserve + (min(0, spent) if leg.is_guessed else spent))
        if not leg.may_be_left_out:
            route.kept.update(key for key in before.items if after.count_of(key) < before.count_of(key))
    for found in filter(None, (find_holder(project, source) for source in route.sources)):
        asked = (use for use in uses(found[1]) if isinstance(use.trail[-1], Condition))
        route.kept.update(use.target for use in asked if use.kind is Kind.ITEM)


def route_of(project: Project, recording: Recording | None, work: Workload) -> PlannedRoute:
    """Along the recording. Unless that reaches an ending, it goes on with whatever it finds to do."""
    steps = recording.steps if recording else ()
    movers = next((step.movers for step in steps if isinstance(step, recordings.Assume)), ())
    legs = _legs_of(_meant_steps(project, recording, work) if recording else ())
    route = _rehearsed(project, legs, (), work)
    if movers and (route.stuck or not route.has_ending):
        route = max(route, _rehearsed(project, legs, movers, work), key=lambda r: (r.has_ending, len(r.legs)))
    if route.states and not route.has_ending:
        _explore(project, route, work)
    _note_needs(project, route)
    route.start = changed(route.start, random=FrozenMap())
    return route
