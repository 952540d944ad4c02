"""One player's run along the route, with real dice, and how they stood at each point of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from editor.analysis.balance.adventurer import MOST_PRACTICE, Adventurer
from editor.analysis.balance.errands import Errand
from editor.analysis.balance.odds import Arrival, arrival_at
from editor.analysis.balance.quick_game import DefeatedError
from editor.analysis.balance.report import PointKind
from editor.analysis.balance.route import PlannedRoute, RouteLeg
from editor.analysis.balance.styles import PlayerStyle
from editor.analysis.balance.tactics import Yielding
from editor.analysis.balance.workload import Workload
from engine.commands.scenes import Fight
from engine.model.project import Project
from engine.model.recordings import RecordedStep
from engine.rules.battle.tactics import COMPUTER, Tactics
from engine.rules.events.addresses import address_of
from engine.session.replay.menu_driver import StuckError
from engine.state.battle import Battle
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.policy import Assumptions, PlaytestMarks
from engine.state.threads import Address

MOST_DEFEATS = 10  # at one place, before a player gives up


class _WithRandomBattles(Assumptions):
    wins_battles: bool = False

    def has_random_battles(self, marks: PlaytestMarks) -> bool:
        return True


class PointKey(NamedTuple):
    """Tells the same point of the game in different runs."""

    leg: int
    kind: PointKind
    subject: str = ""  # a troop or a map
    source: str = ""
    repeat: int = 0


@dataclass
class Visit:
    """How a run stood when it first came to a point."""

    level: float
    gold: int
    seconds: float
    health: float
    arrival: Arrival | None = None
    address: Address | None = None
    can_lose: bool = False  # and still get on
    defeats: int = 0  # there, or on the way since the last point
    gave_up: bool = False


class Playthrough(Adventurer):
    def __init__(
        self, project: Project, route: PlannedRoute, style: PlayerStyle, seed: int, work: Workload
    ) -> None:
        assert isinstance(route.start.policy, Assumptions)
        self._policy = _WithRandomBattles(movers=route.start.policy.movers)
        super().__init__(project, changed(route.start, policy=self._policy), style, work, seed, route.kept)
        self.visits: dict[PointKey, Visit] = {}
        self.stuck = ""
        self._route, self._number, self._leg = route, 0, RouteLeg()
        self._is_on_an_errand = False
        self._met = Counter[tuple[str, str]]()  # the scripted battles of this try
        self._fighting: Visit | None = None  # the last of them
        self._lost_on_the_way, self._gave_up_on_the_way = 0, False

    def play(self, errands: Sequence[Sequence[Errand]]) -> None:
        """Fills `visits`. If it cannot get to the route's end, `stuck` says why."""
        self._visit(PointKey(-1, "start"))
        maps = {self.state.party().map_id}
        for number, leg in enumerate(self._route.legs):
            self._number, self._leg, self.reserve = number, leg, leg.reserve
            map_id = self.state.party().map_id
            try:
                self._with_errands(errands[number])
            except StuckError as error:
                self.stuck = f"on {self.project.maps[map_id].label}, {error}"
                return
            if self.has_ended:
                break
            if (now := self.state.party().map_id) != map_id:
                self.battles_here = 0
            if now not in maps:
                maps.add(now)
                self._visit(PointKey(number, "map", now))
        if self._route.has_ending and not self.has_ended:
            self.stuck = "the walkthrough's last step led to no ending"
        else:
            self._visit(PointKey(len(self._route.legs), "end"))

    def _visit(self, key: PointKey) -> Visit:
        if key not in self.visits:
            visit = self.visits[key] = Visit(self.level, self.state.party().gold, self.seconds, self.health)
            visit.defeats, visit.gave_up = self._lost_on_the_way, self._gave_up_on_the_way
            self._lost_on_the_way, self._gave_up_on_the_way = 0, False
        return self.visits[key]

    def _with_errands(self, errands: Sequence[Errand]) -> None:
        """If the leg does not work after them, it is tried without."""
        before, seconds = self.state, self.seconds
        for errand in errands:
            self._run(errand)
        try:
            self._walk_the_leg()
        except StuckError:
            self.seconds = seconds
            self.reload(before)
            try:
                self._walk_the_leg()
            except StuckError:
                self.state = before
                if not self._leg.may_be_left_out:
                    raise

    def _walk_the_leg(self) -> None:
        leg = self._leg
        self.wants_battles = leg.calls_up_a_battle
        if self._number:
            self.practise_in_a_new_area()
            self._prepare(leg.has_battle)
            if self.health < self.style.turns_back_below:
                self.turn_back()
            self.grind(lambda: self.state.party().gold >= leg.costs, 10 * MOST_PRACTICE)
        for defeats in range(1, MOST_DEFEATS + 1):
            self._prepare(leg.has_battle)
            saved = self.state
            try:
                self.follow(leg.steps)
            except DefeatedError:
                self._recover(saved, defeats)
            else:
                return
        self._give_up()

    def _prepare(self, for_a_battle: bool) -> None:
        self.expects_a_boss, self._fighting = for_a_battle, None
        self._met.clear()
        if self._number:
            self.look_after_the_party()

    def _recover(self, saved: GameState, defeats: int) -> None:
        self.suffer_defeat(saved)
        style, fighting, self._fighting = self.style, self._fighting, None
        if self._number and defeats >= style.trains_from:
            level = self.level + style.trains_levels
            self.grind(lambda: self.level >= level)
        if self._number and defeats > style.blind_retries:
            self.turn_back()
        self._fighting = fighting

    def suffer_defeat(self, saved: GameState) -> None:
        if self._fighting:
            self._fighting.defeats += 1
        else:
            self._lost_on_the_way += 1
        super().suffer_defeat(saved)

    def _give_up(self) -> None:
        """The leg's battles are counted as won, so that the rest of the game can still be measured."""
        if self._fighting:
            self._fighting.gave_up = True
        else:
            self._gave_up_on_the_way = True
        self.heal_fully()
        self._met.clear()
        self.state = changed(self.state, policy=self._route.start.policy)
        try:
            self.follow(self._leg.steps)
        except DefeatedError:
            raise StuckError("the game is over whatever the party does") from None
        self.state = changed(self.state, policy=self._policy)

    def _run(self, errand: Errand) -> None:
        """One that goes wrong is given up."""
        if not [each for each in errand.each() if self._is_worth_it(each)]:  # each is looked at, and noted
            return
        self._prepare(errand.has_battle)
        saved, seconds, self.wants_battles = self.state, self.seconds, False
        try:
            self._follow_aside(errand.steps)
            self.tally["rests"] += errand.rest_price is not None
            if errand.store:
                self.shop_at(errand.store)
            for each in errand.inner:
                self._run(each)
            if errand.back:
                self._follow_aside(errand.back)
            self.tally["errands"] += not (errand.inner or errand.store or errand.rest_price is not None)
        except DefeatedError:
            self._recover(saved, 0)
        except StuckError:
            self.state, self.seconds = saved, seconds

    def _follow_aside(self, steps: Sequence[RecordedStep]) -> None:
        self._is_on_an_errand = True
        try:
            self.follow(steps)
        finally:
            self._is_on_an_errand = False

    def _is_worth_it(self, errand: Errand) -> bool:
        if errand.store is None and errand.rest_price is None:
            return True
        rests = errand.rest_price is not None and self.would_rest(errand.rest_price)
        return bool(errand.store and self.would_shop(errand.store)) or rests

    def tactics_for(self, fight: Fight, is_random: bool) -> Tactics:
        if is_random:
            self._fighting = None
            return self.tactics_on_the_way()
        thread = next(each for each in self.seat_now.all_threads if each.asking)
        leg, met = RouteLeg() if self._is_on_an_errand else self._leg, (fight.troop, thread.frames[0].source)
        self._met[met] += 1
        kind: PointKind = "optional" if self._is_on_an_errand else "battle"
        visit = self._fighting = self._visit(PointKey(self._number, kind, *met, self._met[met]))
        outcome, fallback = leg.outcomes.get(fight.troop, "won"), leg.fallbacks.get(fight.troop)
        if visit.arrival is None:
            visit.arrival, visit.address = arrival_at(self.state, fight), address_of(thread, -1)
            visit.can_lose = "lost" in (outcome, fallback) or (self._is_on_an_errand and fight.can_lose)
        if fallback == "fled" and visit.defeats:
            outcome = "fled"
        if outcome != "won" and self.state.policy is self._route.start.policy:
            self.decide_battle(outcome)
        return COMPUTER if outcome == "won" else Yielding(outcome=outcome)

    def after_battle(self, fight: Fight, battle: Battle, is_random: bool) -> None:
        """A player loads the game also after a defeat that leaves them alive with no way on."""
        self.tally["fled"] += is_random and battle.outcome == "fled"
        must_win = self._fighting and not (self._fighting.can_lose or self._is_on_an_errand)
        if battle.outcome == "lost" and must_win:
            raise DefeatedError
