"""Plays one gesture out in the engine, through every answer and turn of chance, until the party is free."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from editor.analysis.prover.answers import Answers
from editor.analysis.prover.background.clocks import NEVER, Clocks, place_of
from editor.analysis.prover.background.cues import BattleTime, Dawdle, HeldAfter
from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.branch import Branch, anything_after
from editor.analysis.prover.relevance import Relevance
from editor.analysis.prover.ticks import NOTHING, Ticks, is_free
from engine.commands.flow import Wait
from engine.model.project import Project
from engine.model.recordings import Luck
from engine.model.search import PriorityQueue, reachable
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState

_MOST_TICKS = 40_000  # a little longer than the engine lets a script repeat itself
_UNWATCHED = 30  # ticks that are played before a script is suspected of going round
_FOR_A_ROUTE = 100  # more of them, while it waits for one
_FOR_A_BATTLE, _FOR_A_ROUND = 600, 60  # ticks, well over what it takes to press on through one
_FEWEST_ROUNDS = 10  # that are counted, since many a battle's end is known without its rounds
_Essence = Callable[[GameState], Hashable]
_FREE: Hashable = "free"


class _Lead(NamedTuple):
    """A branch that is yet to be followed."""

    branch: Branch
    came_from: Hashable = None  # the last point that it has passed
    is_quiet: bool = False  # its last tick changed nothing
    may_dawdle: bool = False  # a dialogue has just opened, or has been left open so far


class _Points:
    """Those that a trial may come to more than once, such as a question, and which leads to which."""

    def __init__(self) -> None:
        self.first: dict[Hashable, Branch] = {}
        self.asking: set[Hashable] = set()  # where the player has a say
        self._before: dict[Hashable, list[Hashable]] = defaultdict(list)

    def link(self, earlier: Hashable, later: Hashable) -> None:
        self._before[later].append(earlier)

    def is_new(self, point: Hashable, lead: _Lead) -> bool:
        """It is noted either way."""
        self.link(lead.came_from, point)
        return self.first.setdefault(point, lead.branch) is lead.branch

    def endless(self) -> list[Hashable]:
        """Those from which the party is never free again, and need not lose the game either."""
        lost = self.first.keys() - set(reachable([_FREE], self._before.__getitem__))
        endless = lasting(lost, self._before)
        return [point for point in self.first if point in endless]


def lasting(nodes: set[Hashable], before: dict[Hashable, list[Hashable]]) -> set[Hashable]:
    """Those of the nodes from which a way leads on among them for ever. `before` has the edges to each."""
    onward = dict.fromkeys(nodes, 0)
    for node in nodes:
        for earlier in nodes.intersection(before.get(node, ())):
            onward[earlier] += 1
    for node in (ended := [node for node, count in onward.items() if not count]):
        for earlier in nodes.intersection(before.get(node, ())):
            onward[earlier] -= 1
            ended += [earlier] * (not onward[earlier])
    return nodes.difference(ended)


class Trials:
    def __init__(
        self,
        project: Project,
        relevance: Relevance,
        bounds: Bounds,
        clocks: Clocks,
        spend: Callable[[], None],
    ) -> None:
        """`spend` is called now and then, and may raise."""
        self._project, self._clocks, self._spend = project, clocks, spend
        self._relevance = relevance
        self._is_watched = project.settings.event_rules.stops_endless_scripts
        self.maps: set[str] = set()  # that the party has been on, if only during a script
        self.fought: Callable[[Branch], Iterable[Branch]] = lambda _: ()  # gives a new battle's ends
        self.ticks = Ticks(project, relevance, clocks, spend)
        self.answers = Answers(project, relevance, bounds, spend)

    def play(self, first: Branch, essence: _Essence, dawdles: bool = False) -> Iterator[Branch]:
        """Those that end with the party free, held for ever, or in an ending, each as soon as it can.

        `essence` is what matters of a state. If the player `dawdles`, time may pass in each dialogue.
        """
        dawdled: set[Hashable] = set()
        waiting, points, places = PriorityQueue[_Lead]([(0, 0, _Lead(first))]), _Points(), Counter[Hashable]()
        began = first.state.tick
        for _, _, lead in waiting:
            self._spend()
            branch = lead.branch
            state, seat = branch.state, branch.state.seats[0]
            self.maps.add(state.party().map_id)
            if state.ending is not None or branch.paused or _is_done(branch):
                points.link(lead.came_from, _FREE)
                yield branch
                continue
            if branch.ticks > _MOST_TICKS:
                points.link(lead.came_from, _FREE)
                yield from self._given_up(branch)
                continue
            following: list[_Lead] = []
            if dawdles and lead.may_dawdle:
                following += self._dawdled(lead, began, dawdled, essence)
            if (point := self._point(lead, essence, places)) is not None:
                point = point, bool(branch.doubt)
                lead = lead._replace(came_from=point) if points.is_new(point, lead) else lead
                if seat.menus or seat.battle:
                    points.asking.add(point)
            if point is None or points.first[point] is branch:
                following += self._following(lead)
            for each in following:
                waiting.push(each.branch.state.tick, each)
        if endless := points.endless():
            branch = points.first[endless[0]]
            if self._is_watched and points.asking.isdisjoint(endless):
                yield from self._given_up(branch)  # the engine will stop it, but nobody can tell where
            else:
                yield branch._replace(
                    held=True, answers=(*branch.answers, HeldAfter(branch.state.tick - began))
                )

    def _given_up(self, branch: Branch) -> Iterator[Branch]:
        threads = branch.state.seats[0].all_threads
        place = threads[0].origin.place(self._project) if threads else "a route of the party"
        return anything_after(branch, f"{place} never comes to rest")

    def _following(self, lead: _Lead) -> Iterator[_Lead]:
        branch, seat = lead.branch, lead.branch.state.seats[0]
        if seat.menus:
            yield from (_Lead(each, lead.came_from) for each in self.answers.to(branch))
            return
        if seat.battle and not seat.battle.outcome:
            branch = self.ticks.placeholders.before_a_battle(branch)
            yield from (
                _Lead(each, lead.came_from) for end in self.fought(branch) for each in self._timed(end)
            )
            return
        if seat.battle and seat.battle.beats:  # its rewards need not be read
            passed = changed(seat, battle=changed(seat.battle, beats=()))
            branch = branch._replace(state=changed(branch.state, seats=(passed, *branch.state.seats[1:])))
        for each, is_quiet in self.ticks.after(branch, lead.is_quiet):
            now = each.state.seats[0]
            has_opened = (
                each.ticks > branch.ticks and now.occupied and _asked(each.state) != _asked(branch.state)
            )
            yield _Lead(each, lead.came_from, is_quiet, has_opened)

    def _timed(self, end: Branch) -> Iterator[Branch]:
        """A battle that was settled in no time, with the time that it takes off a timer which goes on."""
        state, timer = end.state, self._clocks.timer(end.state)
        battle = state.seats[0].battle
        if (
            not (battle and timer and timer.is_running and timer.ends_at < NEVER // 2)
            or timer.in_battle == "stands_still"
        ):
            yield end
            return
        left = timer.ticks_left(state.tick)
        commands = self._relevance.prints.prospects.ingredients_of(battle.troop).commands
        scenes = round(TICKS_PER_SECOND * sum(each.seconds for each in commands if isinstance(each, Wait)))
        brisk = min(left, _FOR_A_BATTLE + _FOR_A_ROUND * max(_FEWEST_ROUNDS, battle.round) + scenes)
        for spent in sorted({brisk, left}):  # the player may also sit it out
            if spent < left or timer.in_battle == "goes_on" or battle.outcome == "fled":
                later = changed(state, timer=replace(timer, ends_at=timer.ends_at - spent))
                yield end._replace(state=later, answers=(*end.answers, BattleTime(spent, spent == left)))
        name = self._project.troops[battle.troop].label
        doubt = f"it is not known how long the battle with “{name}” takes, while the timer runs"
        yield end._replace(doubt=end.doubt or doubt)

    def _dawdled(self, lead: _Lead, began: int, dawdled: set[Hashable], essence: _Essence) -> Iterator[_Lead]:
        """The dialogue stays open until something has happened."""
        branch, seat = lead.branch, lead.branch.state.seats[0]
        if seat.battle or (seat.away and seat.parallel) or not (seat.prompt or seat.first_menu):
            return
        if seat.away and not self._clocks.timer(branch.state):
            return
        if self._clocks.are_stopped(branch.state) and not branch.state.party().forced_route:
            return
        for each, is_quiet in self.ticks.after(branch, lead.is_quiet, NOTHING):
            since = branch.state.tick - began
            if branch.answers and isinstance(last := branch.answers[-1], Dawdle) and last.until == since:
                since, each = (
                    last.since,
                    each._replace(answers=tuple(a for a in each.answers if a is not last)),
                )
            each = each._replace(answers=(*each.answers, Dawdle(since, each.state.tick - began)))
            time = self._clocks.marks(each.state, each.state.tick), is_quiet, each.state.loaded_dice
            if (moment := (self._key(each.state, essence), time)) not in dawdled:
                dawdled.add(moment)
                yield _Lead(each, lead.came_from, is_quiet, True)

    def _point(self, lead: _Lead, essence: _Essence, places: Counter[Hashable]) -> Hashable:
        """None unless other answers or luck may lead there too, or its script may be going round."""
        branch = lead.branch
        state, seat = branch.state, branch.state.seats[0]
        if seat.battle and not seat.battle.outcome:
            return self._key(state, essence)
        if seat.menus:
            menu = seat.menus[0]
            is_no_choice = menu.name.endswith("choices") and len({*menu.numbers, menu.on_cancel} - {None}) < 2
            return None if is_no_choice and self._is_watched else self._key(state, essence)
        if seat.occupied or not seat.threads:
            is_lucky = False
        else:
            is_lucky = bool(branch.answers) and isinstance(branch.answers[-1], Luck) and not state.loaded_dice
        goes_round = False
        if not (self._is_watched or seat.occupied) and branch.ticks > _UNWATCHED:
            places[place := tuple(map(place_of, seat.all_threads))] += 1
            goes_round = places[place] > (_FOR_A_ROUTE if seat.threads and seat.threads[0].waits_for else 1)
        if not (is_lucky or goes_round):
            return None
        waits = tuple(max(0, thread.waits_until - state.tick) for thread in seat.threads)
        walkers = (
            entity for entity in state.entities.values() if entity.forced_route or entity is state.party()
        )
        routes = tuple(
            (e.id, e.forced_route and e.forced_route.steps, max(0, e.ready_at - state.tick)) for e in walkers
        )
        stale = seat.hold.situations.stale_ticks if seat.hold and self._is_watched else 0
        time = self._clocks.marks(state, state.tick), waits, routes, stale, lead.is_quiet
        return self._key(state, essence), time, state.party().facing

    def _key(self, state: GameState, essence: _Essence) -> Hashable:
        seat = state.seats[0]
        menus = tuple((menu.name, menu.words) for menu in seat.menus)
        return essence(state), tuple(map(place_of, seat.all_threads)), menus, self._clocks.marks(state, None)


def _is_done(branch: Branch) -> bool:
    return bool(branch.ticks) and not (branch.keys or branch.state.loaded_dice) and is_free(branch.state)


def _asked(state: GameState) -> Hashable:
    seat = state.seats[0]
    return seat.occupied, tuple(place_of(thread) for thread in seat.all_threads if thread.asking)
