"""What happens by itself while the party stands aside, as intervals in which nothing changes.

It is worked out once for all cases of the facts that nothing in the background goes by.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from editor.analysis.graphs import Digraph
from editor.analysis.prover.actions import Spot
from editor.analysis.prover.background.clocks import NEVER, Clocks
from editor.analysis.prover.background.terrain import Cells
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Whereabouts
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.rules.entities.intelligences import Chase, Follow
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.transaction import Transaction

Stated = Mapping[Fact, Hashable]  # None for a fact that is as in a new game
_MOST_INTERVALS = 12_000  # that one state may lead to


class TooLongError(Exception):
    """Something in the background goes on and on, and does not repeat. The message can follow “since”."""


class IntervalChange(NamedTuple):
    """From the last tick of one interval into another, with the party left where it is."""

    to: "Interval"
    left: int  # ticks until that one's last
    ticks: int
    answers: tuple[Any, ...]
    facts: Stated


@dataclass(eq=False)
class Cycle:
    """Intervals that keep coming back for as long as the party stands still. There may be only one."""

    intervals: "list[Interval]"  # the first stands for all
    is_steady: bool  # nobody moves in it, so it is all the same where the party waits


@dataclass(eq=False)
class Interval:
    key: tuple[Hashable, Hashable]
    state: GameState
    last: int | None  # the tick of its state in which it ends
    where: Whereabouts  # without the party's cell, and without those who are on the move
    facts: Stated  # those of the background
    zone: Cells
    is_bustling: bool
    # The rest is known once it is explored.
    passages: list[IntervalChange] | None = None
    is_eventful: bool = False  # its end moves or holds the party, or ends the game well, and has no passages
    is_by_cell: bool = False  # and how it does so depends on the party's cell
    leads_to_by_cell: bool = False
    cycle: Cycle | None = None
    # Intervals in a row that differ only in facts and clocks are a stretch. Its last, and the ticks to that:
    stretch: "tuple[Interval, int] | None" = None
    following: "list[Interval]" = field(default_factory=list)

    @property
    def is_steady(self) -> bool:
        return bool(self.cycle and self.cycle.is_steady)


class Schedule:
    def __init__(self, model: Model, clocks: Clocks, running: str | None = None) -> None:
        """If one clock is named as `running`, the others stand still."""
        self._model, self._clocks, self.running = model, clocks, running
        self._intervals: dict[Hashable, Interval] = {}
        self._found: dict[Hashable, tuple[Interval, int]] = {}
        self._facts_of = cache(self._background_facts)
        self.most_steady_clocks = 1

    def _background_facts(self, where: Whereabouts, has_a_timer: bool) -> tuple[Fact, ...]:
        needs = self._model.automatic(Spot(where, -1))
        return tuple(
            sorted((needs.plus(self._model.dependence.of_the_timer) if has_a_timer else needs).facts)
        )

    def scene(self, state: GameState) -> tuple[Whereabouts, Stated]:
        """All that an interval goes by, beside the clocks."""
        where = self._model.situations.whereabouts(state)
        moving = {entity.id for entity in self._clocks.bustling(state)}
        still = tuple(each for each in where.changed_entities if each.id not in moving)
        where = where._replace(cell=ORIGIN, changed_entities=still)
        return where, self._model.stated(state, self._facts_of(where, bool(self._clocks.timer(state))))

    def _essence(self, state: GameState) -> Hashable:
        where, facts = self.scene(state)
        return where, tuple(facts.values())

    def idled(self, state: GameState, essence: Callable[[GameState], Hashable] | None = None) -> list[Branch]:
        """The ways in which a tick with no key can go, each until the party is free again."""
        return list(self._model.trials.play(Branch(state), essence or self._essence))

    def last_quiet_tick(self, state: GameState) -> int | None:
        """Until it nothing changes, and in it something may. None if nothing ever will."""
        clocks, now = self._clocks, state.tick
        wakes = [tick for tick in clocks.wakes(state) if tick < NEVER // 2]
        if any(tick <= now for tick in wakes):
            due = (each for each in clocks.bustling(state) if each.ready_at <= now)
            if any(each.forced_route or not isinstance(each.control, Follow | Chase) for each in due):
                return now
            ends = self.idled(state)
            if len(ends) != 1 or ends[0].answers or (after := ends[0].state).tick != now + 1:
                return now
            if after.ending is not None or after.party().transferred_at != state.party().transferred_at:
                return now
            same = clocks.marks(after, now) == clocks.marks(state, now)
            if not (same and self._essence(after) == self._essence(state)):
                return now
        return min((tick for tick in wakes if tick > now), default=None)

    def interval_of(self, state: GameState) -> tuple[Interval, int]:
        """With the ticks that are left of it. The party must be free, and outside the clocks' zone."""
        clocks = self._clocks
        if self.running:
            state = clocks.with_one_running(state, self.running)
        where, facts = self.scene(state)
        essence = where, tuple(facts.values())
        now = essence, clocks.marks(state, state.tick)
        if now not in self._found:
            last = self.last_quiet_tick(state)
            key = essence, (last is None, clocks.marks(state, state.tick if last is None else last))
            if key not in self._intervals:
                zone, is_bustling = clocks.zone(state) or frozenset(), bool(clocks.bustling(state))
                own = self.built(state, where, facts, state.party().current_location)
                self._intervals[key] = Interval(key, own, last, where, facts, zone, is_bustling)
            self._found[now] = self._intervals[key], NEVER if last is None else last - state.tick
        return self._found[now]

    def is_at(self, state: GameState, interval: Interval, left: int) -> bool:
        """Whether a state of real play lies in the interval, with so many ticks left."""
        assert interval.last is not None
        marks = self._clocks.marks(state, state.tick + left)
        wanted = self._clocks.marks(changed(interval.state, tick=interval.last - left), interval.last)
        return marks == wanted and self._essence(state) == interval.key[0]

    def built(self, source: GameState, where: Whereabouts, facts: Stated, cell: OrderedPair) -> GameState:
        """A whole state with the clocks of the source."""
        stated = {fact: value for fact, value in facts.items() if value is not None}
        return self._clocks.transplanted(
            source, self._model.situations.game(where._replace(cell=cell), stated)
        )

    def state_in(self, interval: Interval, facts: Stated) -> GameState:
        """With the other facts too. Its party is yet to be `placed`."""
        return self.built(interval.state, interval.where, {**facts, **interval.facts}, ORIGIN)

    def placed(
        self,
        state: GameState,
        interval: Interval,
        left: int,
        cell: OrderedPair,
        facing: Compass | None = None,
    ) -> GameState:
        """A state of the interval, with so many ticks left and the party on that cell."""
        if interval.last is not None:
            state = changed(state, tick=interval.last - left)
        game = Transaction(self._model.project, state)
        party = game.party(0)
        game.population.place(party, cell, facing=facing or party.facing, ready_at=0, arrives_at=0)
        return game.commit()

    def explore(self, first: Interval) -> None:
        """Works out all that it leads to. Raises TooLongError."""
        if first.stretch:
            return
        chains: list[list[Interval]] = []
        new, heads = dict[Interval, int](), [first]
        while heads:
            interval, chain = heads.pop(), list[Interval]()
            while not (interval.stretch or interval in new):
                if len(new) >= _MOST_INTERVALS:
                    raise TooLongError(f"{self.culprit(interval.state)} goes on for too long to follow")
                new[interval] = len(new)
                chain.append(interval)
                self._pass_on(interval)
                if not _goes_straight_on(interval):
                    heads += interval.following
                    break
                interval = interval.following[0]
            chains.append(chain)
        self._find_cycles(new)
        for chain in chains:
            _note_stretches(chain)
        marked = [each for each in new if each.is_by_cell or any(f.leads_to_by_cell for f in each.following)]
        before: dict[Interval, list[Interval]] = {}
        for interval in new if marked else ():
            for following in interval.following:
                before.setdefault(following, []).append(interval)
        for interval in marked:
            if not interval.leads_to_by_cell:
                interval.leads_to_by_cell = True
                marked += before.get(interval, ())

    def culprit(self, state: GameState) -> str:
        """The name of what goes on in the state."""
        project, clocks = self._model.project, self._clocks
        for entity in clocks.bustling(state):
            found = project.find_placement(entity.placement or "")
            return f"“{found[1].label if found else entity.id}” on {project.maps[entity.map_id].label}"
        if clocks.timer(state):
            return "the timer"
        here = project.maps[state.party().map_id].label
        return next(
            (f"“{thread.origin.name}” on {here}" for thread in clocks.threads(state)), "the play time"
        )

    def _pass_on(self, interval: Interval) -> None:
        if interval.passages is not None:
            return
        interval.passages = []
        if interval.last is None:
            return
        before = changed(interval.state, tick=interval.last)
        ends, party = self.idled(before), before.party()
        for end in ends:
            now, zone = end.state.party(), self._clocks.zone(end.state)
            has_walked = now.steps_taken != party.steps_taken or now.ride != party.ride
            is_moved = (
                now.transferred_at != party.transferred_at or now.current_location != party.current_location
            )
            is_stirred = self._has_stirred(interval, end.state) or zone is None or not zone <= interval.zone
            if end.state.ending is None and not end.held:
                is_by_cell = has_walked or (is_moved and bool(party.ride)) or (is_stirred and not is_moved)
                interval.is_by_cell |= is_by_cell or end.by_cell
            is_over = end.state.ending is not None or end.held or bool(end.doubt)
            interval.is_eventful |= is_over or is_moved or interval.is_by_cell
        for end in () if interval.is_eventful else ends:
            to, left = self.interval_of(end.state)
            facts = self._model.stated(end.state, tuple(interval.facts))
            interval.passages.append(
                IntervalChange(to, left, end.state.tick - before.tick, end.answers, facts)
            )
        interval.following = list(dict.fromkeys(passage.to for passage in interval.passages))

    def _has_stirred(self, interval: Interval, state: GameState) -> bool:
        """Whether someone has come to stand on a cell where the party might have been."""
        was, holders = interval.state.entities, self._model.relevance.holders
        for key, entity in state.entities.items():
            has_moved = key not in was or was[key].current_location != entity.current_location
            if has_moved and entity.placement in holders and entity.current_location not in interval.zone:
                return True
        return False

    def _find_cycles(self, new: dict[Interval, int]) -> None:
        edges = [(number, new[to]) for each, number in new.items() for to in each.following if to in new]
        parts = list(range(len(new)))
        if any(to < number for number, to in edges):
            parts = Digraph(np.array(edges, np.int32).T, len(new)).components().tolist()
        groups: dict[int, list[Interval]] = {}
        for interval, part in zip(new, parts, strict=True):
            groups.setdefault(part, []).append(interval)
        for group in groups.values():
            members = set(group)
            if all(
                (each.following or each.last is None) and members.issuperset(each.following) for each in group
            ):
                group.sort(key=_plainness)
                stands = any(self._clocks.standing_still(each.state) for each in group)
                cycle = Cycle(group, not (stands or any(each.is_bustling for each in group)))
                for interval in group:
                    interval.cycle = cycle
                if cycle.is_steady:
                    clocks = (len(self._clocks.sleeping(each.state)) for each in group)
                    self.most_steady_clocks = max(self.most_steady_clocks, *clocks)

    def ahead(self, first: Interval, left: int) -> Iterator[tuple[Interval, int, tuple[Any, ...], Stated]]:
        """Each interval that it leads to outside a cycle, and the first ones within.

        With each come the ticks until it begins, and the answers and changed facts on the way.
        """
        waiting, seen = [(first, left, 0, tuple[Any, ...](), dict[Fact, Hashable]())], {first}
        for interval, ticks_left, ticks, answers, facts in waiting:
            yield interval, ticks, answers, facts
            for passage in () if interval.cycle else interval.passages or ():
                if passage.to not in seen:
                    seen.add(passage.to)
                    later = ticks + ticks_left + passage.ticks
                    way = (*answers, *passage.answers), {**facts, **passage.facts}
                    waiting.append((passage.to, passage.left, later, *way))


def _plainness(interval: Interval) -> tuple[int, str]:
    """By which the same phase of a cycle comes first on every map."""
    stated = [(fact, value) for fact, value in interval.facts.items() if value is not None]
    return len(stated), repr((stated, interval.where.changed_entities))


def _goes_straight_on(interval: Interval) -> bool:
    if len(interval.passages or ()) != 1 or interval.is_bustling:
        return False
    assert interval.passages
    to, _, ticks, answers, _ = interval.passages[0]
    is_alike = to.where == interval.where and to.facts.keys() == interval.facts.keys() and not to.is_bustling
    return is_alike and ticks == 1 and not answers


def _note_stretches(chain: list[Interval]) -> None:
    later = None
    for interval in reversed(chain):
        if later is None or later.cycle or interval.cycle:
            interval.stretch = interval, 0
        else:
            assert later.stretch and interval.passages
            interval.stretch = later.stretch[0], later.stretch[1] + interval.passages[0].left + 1
        later = interval
