"""One player's run through the game, with real dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from editor.analysis.balance import upkeep
from editor.analysis.balance.errands import Errand
from editor.analysis.balance.odds import Arrival, arrival_at
from editor.analysis.balance.quick_game import DefeatedError, QuickGame
from editor.analysis.balance.report import PointKind
from editor.analysis.balance.route import Leg, PlannedRoute
from editor.analysis.balance.styles import PlayerStyle
from editor.analysis.balance.tactics import Thrifty, Yielding
from editor.analysis.balance.workload import Workload
from engine.commands.scenes import Fight
from engine.model.enemies import EncounterTable
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.recordings import RecordedStep
from engine.rules.battle.tactics import COMPUTER, Tactics
from engine.rules.events import encounters
from engine.rules.events.addresses import address_of
from engine.session.replay.menu_driver import StuckError
from engine.state.battle import Battle
from engine.state.belongings import add_gold, set_members
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.members import fighting_members, healed
from engine.state.policy import Assumptions, PlaytestMarks
from engine.state.rides import pace
from engine.state.threads import Address

MOST_DEFEATS = 10  # at one place, before a player gives up
_MOST_PRACTICE = 40  # battles in a row, for levels or gold
_LONGEST_WAY_BACK, _REST_SECONDS, _RELOAD_SECONDS = 150, 15, 20
_MOST_BATTLES_BACK = 4
_TOO_WEAK_TO_GRIND = 0.5  # of the party's HP, with no inn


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
    defeats: int = 0  # there, or on the way since the last point
    gave_up: bool = False


class Playthrough(QuickGame):
    def __init__(
        self, project: Project, route: PlannedRoute, style: PlayerStyle, seed: int, work: Workload
    ) -> None:
        assert isinstance(route.start.policy, Assumptions)
        self._policy = _WithRandomBattles(movers=route.start.policy.movers)
        self._dice = Random(f"{style.name}/{seed}")
        super().__init__(project, route.start, style, work)
        self._reload(changed(route.start, policy=self._policy))
        self.visits: dict[PointKey, Visit] = {}
        self.tally = Counter[str]()
        self.stuck = ""
        self._route, self._number, self._leg = route, 0, Leg()
        self._is_on_an_errand = self._expects_a_battle = False
        self._met = Counter[tuple[str, str]]()  # scripted battles of this try
        self._fighting: Visit | None = None
        self._lost_on_the_way, self._gave_up_on_the_way = 0, False
        self._extra_steps, self._battles_here = 0.0, 0
        self._tables: list[EncounterTable] = []  # in the order in which they were met
        self._practice_due = 0
        self._inn_price: int | None = None
        self._store: upkeep.Store | None = None
        self._left_the_inn = 0.0
        self._sorted_out: object = None

    def play(self, errands: Sequence[Sequence[Errand]]) -> None:
        """Fills `visits`. If it cannot get to the route's end, `stuck` says why."""
        self._visit(PointKey(-1, "start"))
        maps = {self.state.party().map_id}
        for number, leg in enumerate(self._route.legs):
            self._number, self._leg = number, leg
            map_id = self.state.party().map_id
            try:
                self._with_errands(errands[self._number])
            except StuckError as error:
                self.stuck = f"on {self.project.maps[map_id].label}, {error}"
                return
            if (now := self.state.party().map_id) != map_id:
                self._battles_here = 0
            if now not in maps and not self.has_ended:
                maps.add(now)
                self._visit(PointKey(self._number, "map", now))
        if self._route.has_ending and not self.has_ended:
            self.stuck = "the walkthrough's last step led to no ending"
        else:
            self._visit(PointKey(len(self._route.legs), "end"))

    def _visit(self, key: PointKey) -> Visit:
        if key not in self.visits:
            health = upkeep.hp_share(self.project, self.state)
            visit = self.visits[key] = Visit(self._level, self.state.party().gold, self.seconds, health)
            visit.defeats, visit.gave_up = self._lost_on_the_way, self._gave_up_on_the_way
            self._lost_on_the_way, self._gave_up_on_the_way = 0, False
        return self.visits[key]

    @property
    def _level(self) -> float:
        return fmean([each.level for each in fighting_members(self.project, self.state.party())] or [0])

    # The route

    def _with_errands(self, errands: Sequence[Errand]) -> None:
        """If the leg does not work after them, it is tried without."""
        before, seconds = self.state, self.seconds
        for errand in errands:
            self._run(errand)
        try:
            self._walk_the_leg()
        except StuckError:
            self.seconds = seconds
            self._reload(before)
            try:
                self._walk_the_leg()
            except StuckError:
                self.state = before
                if not self._leg.may_be_left_out:
                    raise

    def _walk_the_leg(self) -> None:
        leg = self._leg
        if self._number and not self.is_racing:
            self._get_ready(leg)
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

    def _give_up(self) -> None:
        """The leg's battles are counted as won, so that the rest of the game can still be measured."""
        if self._fighting:
            self._fighting.gave_up = True
        else:
            self._gave_up_on_the_way = True
        self._heal_fully()
        self._met.clear()
        self.state = changed(self.state, policy=self._route.start.policy)
        try:
            self.follow(self._leg.steps)
        except DefeatedError:
            raise StuckError("the game is over whatever the party does") from None
        self.state = changed(self.state, policy=self._policy)

    def _get_ready(self, leg: Leg) -> None:
        due, self._practice_due = self._practice_due, 0
        battles = self.tally["random_battles"] + due
        self._practise(lambda: self.tally["random_battles"] >= battles)
        self._prepare(leg.has_battle)
        if upkeep.hp_share(self.project, self.state) < self.style.turns_back_below:
            self._turn_back()
        self._practise(lambda: self.state.party().gold >= leg.costs, most=10 * _MOST_PRACTICE)

    def _run(self, errand: Errand) -> None:
        """One that goes wrong is given up."""
        if not [each for each in errand.each() if self._is_worth_it(each)]:
            return
        self._prepare(errand.has_battle)
        saved, seconds = self.state, self.seconds
        try:
            self._follow_aside(errand.steps)
            if errand.rest_price is not None:
                self.tally["rests"] += 1
            if errand.store:
                self._apply(self._shopping(errand.store))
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
        """It also notes the inn and the shop, to come back to."""
        if errand.store is None and errand.rest_price is None:
            return True
        if errand.rest_price is not None:
            self._inn_price, self._left_the_inn = errand.rest_price, self.seconds
            can_pay = errand.rest_price <= max(0, self.state.party().gold - self._leg.reserve)
            if can_pay and upkeep.needs_rest(self.project, self.state, self.style.rests_below):
                return True
        self._store = errand.store or self._store
        return bool(errand.store and self._shopping(errand.store).choices)

    # Keeping fit

    def _apply(self, changes: upkeep.Changes) -> None:
        self.state = changes.state
        self.seconds += 2 * changes.choices * self.style.choice_seconds

    def _shopping(self, store: upkeep.Store) -> upkeep.Changes:
        reserve = self._leg.reserve + (self._inn_price or 0)
        return upkeep.shopped(self.project, self.state, store, self.style, reserve, self._route.kept)

    def _prepare(self, for_a_battle: bool) -> None:
        self._expects_a_battle, self._fighting = for_a_battle, None
        self._met.clear()
        if self._number:
            self.after_random_battle()

    def after_random_battle(self) -> None:
        party, style, kept = self.state.party(), self.style, self._route.kept
        if (belongings := (set(party.items), len(party.members))) != self._sorted_out:
            self._sorted_out = belongings
            self._apply(upkeep.equipped(self.project, self.state, kept))
        below = style.heals_for_a_boss_below if self._expects_a_battle else style.heals_below
        self._apply(upkeep.patched_up(self.project, self.state, below, kept, self._expects_a_battle))

    def _heal_fully(self) -> None:
        draft = self.draft()
        set_members(draft, 0, (healed(self.project, member) for member in self.state.party().members))
        self.state = draft.commit()

    def _rest(self) -> bool:
        """At the last inn and shop, if it can pay. The way is counted and not walked."""
        price = self._inn_price
        if price is None or price > self.state.party().gold or self.is_racing:
            return False
        add_gold(draft := self.draft(), 0, -price)
        self.state = draft.commit()
        self._heal_fully()
        self.tally["rests"] += 1
        self.seconds += _REST_SECONDS + min(_LONGEST_WAY_BACK, self.seconds - self._left_the_inn)
        if self._store:
            self._apply(self._shopping(self._store))
        return True

    def _turn_back(self) -> None:
        """Coming back from the inn, it meets as many battles as it has met on this map."""
        if upkeep.needs_rest(self.project, self.state, self.style.rests_below) and self._rest():
            for _ in range(min(_MOST_BATTLES_BACK, self._battles_here)):
                self._seek_a_battle()

    # Defeats and grinding

    def _reload(self, saved: GameState) -> None:
        """With other dice."""
        self.state = changed(saved, seed=self._dice.getrandbits(31), random=FrozenMap())

    def _count_defeat(self, saved: GameState) -> None:
        self.tally["defeats"] += 1
        if self._fighting:
            self._fighting.defeats += 1
        else:
            self._lost_on_the_way += 1
        self.seconds += _RELOAD_SECONDS + self.seconds % self.style.saves_every
        self._reload(saved)

    def _recover(self, saved: GameState, defeats: int) -> None:
        self._count_defeat(saved)
        style, fighting, self._fighting = self.style, self._fighting, None
        if self._number and defeats >= style.trains_from:
            level = self._level + style.trains_levels
            self._practise(lambda: self._level >= level)
        if self._number and defeats > style.blind_retries:
            self._turn_back()
        self._fighting = fighting

    def _practise(self, is_enough: Callable[[], bool], most: int = _MOST_PRACTICE) -> None:
        """In the latest area with random battles, or after each defeat in an earlier one."""
        area, self._expects_a_battle = len(self._tables) - 1, False
        for _ in range(most):
            if area < 0 or is_enough() or self.is_racing or self.has_ended:
                return
            health = upkeep.hp_share(self.project, self.state)
            if health < self.style.heals_below and not self._rest() and health < _TOO_WEAK_TO_GRIND:
                return
            area -= not self._seek_a_battle(area)

    def _seek_a_battle(self, area: int = -1) -> bool:
        """Returns whether the party has lived through it."""
        if not self._tables:
            return True
        table, saved, draft = self._tables[area], self.state, self.draft()
        (met,) = self._dice.choices(table.troops, [each.weight for each in table.troops])
        encounters.meet(draft, saved.party(), met.troop)
        self.state, here = draft.commit(), self._battles_here
        self.seconds += table.steps * self._step_seconds
        self._is_on_an_errand = True
        try:
            self.settle()
        except DefeatedError:
            self._count_defeat(saved)
            return False
        finally:
            self._is_on_an_errand, self._battles_here = False, here
        return True

    # What the game asks

    @property
    def _step_seconds(self) -> float:
        return pace(self.project, self.state.party(), self.style.runs) / TICKS_PER_SECOND

    def after_step(self) -> None:
        """Nobody takes the shortest way, and the further steps bring battles too."""
        self._extra_steps += 0 if self.is_racing else self.style.straying
        if self._extra_steps >= 1:
            self._extra_steps -= 1
            self.seconds += self._step_seconds
            if self.project.maps[self.state.party().map_id].encounters:
                self._note_the_area()
                encounters.risk_encounter(draft := self.draft(), self.state.party())
                self.state = draft.commit()

    def _note_the_area(self) -> None:
        draft, party = self.draft(), self.state.party()
        table = encounters.table_at(draft, party)
        if table and table not in self._tables and encounters.troops_at(draft, party):
            self._tables.append(table)
            self._practice_due = self.style.practice

    def tactics_for(self, fight: Fight, is_random: bool) -> Tactics:
        if is_random:
            return self._tactics_on_the_way()
        thread = next(each for each in self.seat_now.all_threads if each.asking)
        source = thread.frames[0].source
        self._met[fight.troop, source] += 1
        kind: PointKind = "optional" if self._is_on_an_errand else "battle"
        visit = self._visit(PointKey(self._number, kind, fight.troop, source, self._met[fight.troop, source]))
        if visit.arrival is None:
            visit.arrival, visit.address = arrival_at(self.state, fight), address_of(thread, -1)
        self._fighting = visit
        outcome = "won" if self._is_on_an_errand else self._leg.outcomes.get(fight.troop, "won")
        battle = self.seat_now.battle
        if battle and outcome != "won" and self.state.policy is self._route.start.policy:
            seat = changed(self.seat_now, battle=changed(battle, outcome=outcome))
            self.state = changed(self.state, seats=(seat,))
        return COMPUTER if outcome == "won" else Yielding(outcome=outcome)

    def _tactics_on_the_way(self) -> Tactics:
        self.tally["random_battles"] += 1
        self._battles_here, self._fighting = self._battles_here + 1, None
        self._note_the_area()
        is_sought = self._is_on_an_errand or self._leg.calls_up_a_battle
        flees = not is_sought and self._dice.randrange(100) < self.style.flees_anyway
        return Thrifty(flees_below=2 if flees else self.style.flees_below)

    def after_battle(self, fight: Fight, battle: Battle, is_random: bool) -> None:
        """A player reloads a battle that could be lost, if the walkthrough needs it won."""
        self.tally["fled"] += is_random and battle.outcome == "fled"
        must_win = not (is_random or self._is_on_an_errand) and self._leg.outcomes.get(fight.troop) == "won"
        if battle.outcome == "lost" and must_win:
            raise DefeatedError
