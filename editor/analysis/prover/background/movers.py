"""Which of the entities that move by themselves have to be followed step by step.

The others stand still in a proof, let the party through, and are met where they were placed. That is true
to the game where the party can walk round them, or they can make way and nothing makes that last.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from editor.analysis.prover.background.terrain import Cells, WalkingRoom
from editor.analysis.prover.footprints import SELF, Fact, effects_in
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands.effects import Walks
from engine.model.actors import EntityPage, Intelligence, Placement
from engine.model.geometry import OrderedPair
from engine.model.routes import BY_THE_PARTY, COMPASS_STEPS, Gait, RouteStep
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Chase, Flee, Follow, OwnRoute, Patrol, Wander

_MOST_CELLS = 300  # of a range that is looked at
_MOST_PLACINGS = 150  # of those who are followed only because their map is small
_AIMLESS = (Gait.AT_RANDOM, *BY_THE_PARTY)
_GO_BY_THE_PARTY = (*BY_THE_PARTY, Gait.FACE_THE_PARTY, Gait.FACE_AWAY_FROM_THE_PARTY)


def heeds_the_party(control: Intelligence) -> bool:
    """Whether where it goes depends on where the party is, however far away."""
    if isinstance(control, OwnRoute):
        return any(step.go in BY_THE_PARTY for step in control.steps) or (
            any(step.go in _GO_BY_THE_PARTY for step in control.steps)
            and any(step.go in (Gait.FORWARD, Gait.BACKWARD) for step in control.steps)
        )
    return not isinstance(control, Wander | Patrol)


class _Habit(NamedTuple):
    """One way in which an entity moves by itself."""

    page: EntityPage
    control: Intelligence

    @property
    def steps(self) -> tuple[RouteStep, ...]:
        return self.control.steps if isinstance(self.control, OwnRoute) else ()

    @property
    def is_aimless(self) -> bool:
        """Whether chance or the party can lead it anywhere, and back."""
        if isinstance(self.control, OwnRoute):
            moves = [step.go for step in self.steps if step.moves]
            return self.control.repeat and any(go in _AIMLESS for go in moves)
        return not isinstance(self.control, Patrol)


class Movers:
    def __init__(self, relevance: Relevance) -> None:
        self._relevance = relevance
        self.terrain = cache(lambda key: WalkingRoom(relevance, relevance.project.maps[key]))
        self.ranges: dict[str, Cells] = {}  # of those that are followed
        self.risks: dict[str, str] = {}  # by map, what may shut the party in and is too much to follow
        self._habits: dict[str, list[_Habit]] = defaultdict(list)
        for holder in relevance.every.values():
            for key, habit in self._habits_in(holder):
                self._habits[key].append(habit)

    def _habits_in(self, holder: Holder) -> Iterator[tuple[str, _Habit]]:
        if isinstance(holder.thing, Placement):
            for page in holder.thing.pages:
                is_known = isinstance(page.control, Wander | Patrol | Chase | Flee | Follow)
                if isinstance(page.control, OwnRoute) or (is_known and page.control.roams):
                    yield holder.id, _Habit(page, page.control)
        for walk in (each for each in effects_in(holder.prints, Walks) if each.goes_on):
            walker = self._relevance.every.get(holder.named(walk.who or SELF))
            if walker and isinstance(walker.thing, Placement):
                route = OwnRoute().swap(steps=walk.steps, repeat=walk.repeats)
                yield from ((walker.id, _Habit(page, route)) for page in walker.thing.pages)

    def find_more(self) -> bool:
        """Adds to `ranges` and `risks` by what matters so far. Returns whether any more are followed."""
        before, small = len(self.ranges), defaultdict[str, dict[str, Cells]](dict)
        for key, habits in self._habits.items():
            holder = self._relevance.every[key]
            if key in self.ranges or not self._may_matter(holder, habits):
                continue
            assert holder.home and isinstance(holder.thing, Placement)
            terrain, home = self.terrain(holder.home.id), holder.thing.position
            if any(self._must_be_followed(terrain, holder, home, habit) for habit in habits):
                self.ranges[key] = self._range(terrain, home, habits)
            elif terrain.is_small_around(home) and self._is_entangled(terrain, holder, habits):
                small[holder.home.id][key] = self._range(terrain, home, habits)
            elif self._may_stay_in_the_way(terrain, holder, home, habits):
                self.risks[holder.home.id] = f"“{holder.thing.label}” may come to stand in the way for good"
        for map_id, ranges in small.items():
            placings = 1
            for cells in ranges.values():
                placings *= len(cells)
            if placings <= _MOST_PLACINGS:
                self.ranges |= ranges
            else:
                name = self._relevance.project.maps[map_id].label
                self.risks[map_id] = f"too many move about in too little room on {name}"
        return len(self.ranges) > before

    def steps_of(self, key: str) -> tuple[RouteStep, ...]:
        """Of all the routes that the entity takes by itself."""
        return tuple(step for habit in self._habits[key] for step in habit.steps)

    def _counting_triggers(self, holder: Holder) -> set[Trigger]:
        """Of its pages whose scripts matter."""
        assert isinstance(holder.thing, Placement)
        pages = holder.thing.pages if holder.id in self._relevance.holders else ()
        return {page.trigger for page in pages if self._relevance.script_counts(holder, page.script)}

    def _turns_what_matters(self, holder: Holder, habit: _Habit) -> bool:
        for step in habit.steps:
            if step.go is Gait.SWITCH and self._relevance.has(Fact("switch", step.switch)):
                return True
            if step.go is Gait.THROUGH and habit.page.solid:
                return True
        return bool(habit.steps) and holder.id in self._relevance.go_by_facing and not habit.is_aimless

    def _may_matter(self, holder: Holder, habits: list[_Habit]) -> bool:
        if any(self._turns_what_matters(holder, habit) for habit in habits):
            return True
        if not any(habit.control.roams for habit in habits):
            return False
        assert isinstance(holder.thing, Placement)
        is_solid = any(page.is_obstacle for page in holder.thing.pages)
        return is_solid or bool(self._counting_triggers(holder)) or holder.id in self._relevance.watched

    def _must_be_followed(
        self, terrain: WalkingRoom, holder: Holder, home: OrderedPair, habit: _Habit
    ) -> bool:
        if self._turns_what_matters(holder, habit):
            return True
        if not habit.control.roams:
            return False
        if holder.id in self._relevance.watched:
            return True
        triggers = self._counting_triggers(holder)
        cells = frozenset(self._cells(terrain, home, habit, through_doors=False))
        is_whole = len(cells) < _MOST_CELLS and cells == frozenset(self._cells(terrain, home, habit))
        if triggers and is_whole and not self._is_met_as_at_home(terrain, home, cells):
            return True
        if is_whole and not terrain.is_needed(cells, holder.id) and terrain.is_bypassed(cells):
            return False
        if not habit.is_aimless and not self._comes_back(terrain, home, habit):
            return True
        if Trigger.TOUCH in triggers or Trigger.BUMP in triggers:
            return not self._can_be_dodged(terrain, home, habit, cells)
        return habit.page.is_obstacle and not self._can_make_way(terrain, habit, cells)

    def _is_met_as_at_home(self, terrain: WalkingRoom, home: OrderedPair, cells: Cells) -> bool:
        """Whether a party that can get beside it anywhere can also get beside its place."""
        around = set(terrain.flood(home, None, lambda cell: cell not in terrain.doors, 4 * _MOST_CELLS))
        return cells <= around

    def _can_make_way(self, terrain: WalkingRoom, habit: _Habit, cells: Cells) -> bool:
        if not habit.is_aimless:
            return any(map(terrain.is_a_passing_place, cells))
        others = sum(actor.position in cells for actor in terrain.map.actors if actor.id in self._habits)
        has_room = any(terrain.is_a_fork(cell, cells) or terrain.is_a_passing_place(cell) for cell in cells)
        return has_room and len(cells) >= others + 3

    def _can_be_dodged(self, terrain: WalkingRoom, home: OrderedPair, habit: _Habit, cells: Cells) -> bool:
        """One who is slower than the party, and does not keep to a corridor."""
        party = self._relevance.project.settings.party
        pace = party.running_speed if terrain.map.allows_running else party.speed
        is_by_chance = habit.is_aimless and not heeds_the_party(habit.control)
        if terrain.is_a_narrows(home) or (habit.page.speed >= pace and not is_by_chance):
            return False
        if habit.is_aimless:
            return self._can_make_way(terrain, habit, cells)
        narrows = set(filter(terrain.is_a_narrows, cells))
        return not any(there in narrows for cell in narrows for there in terrain.beside(cell))

    def _is_entangled(self, terrain: WalkingRoom, holder: Holder, habits: list[_Habit]) -> bool:
        """Whether anything but walking round it may come of it. On a small map that is simply tried."""
        assert isinstance(holder.thing, Placement)
        if not any(habit.control.roams for habit in habits):
            return False
        cells = self._range(terrain, holder.thing.position, habits)
        if self._counting_triggers(holder) - {Trigger.ACTION} or not cells.isdisjoint(terrain.gates):
            return True
        is_stirred = any(actor.id in self._relevance.acted_on for actor in terrain.map.actors)
        is_stirred |= terrain.map.id in self._relevance.timed_maps
        stays = self._may_stay_in_the_way(terrain, holder, holder.thing.position, habits)
        return is_stirred or stays or any(heeds_the_party(habit.control) for habit in habits)

    def _may_stay_in_the_way(
        self, terrain: WalkingRoom, holder: Holder, home: OrderedPair, habits: list[_Habit]
    ) -> bool:
        """By a ledge, by fleeing into a corner, or by a page on which it stands still."""
        assert isinstance(holder.thing, Placement)
        solid = [habit for habit in habits if habit.page.is_obstacle and habit.control.roams]
        stops = any(isinstance(habit.control, Flee) for habit in solid) or self._may_stop(holder)
        has_ledges = any(habit.is_aimless and terrain.has_ledges(habit.page.travel_power) for habit in solid)
        if not (solid and (stops or has_ledges)):
            return False
        cells = self._range(terrain, home, solid)
        if stops:
            if any(map(terrain.is_a_narrows, cells - {home})) or not terrain.is_bypassed(frozenset([home])):
                return True
            is_crowded = terrain.is_needed(cells, holder.id) or self._has_company(terrain, holder)
            return is_crowded and home in terrain.doors
        power = solid[0].page.travel_power
        steps = ((cell, there) for cell in cells for there in terrain.beside(cell, power) if there in cells)
        landings = (there for cell, there in steps if cell not in terrain.beside(there, power))
        below = (frozenset(terrain.flood(cell, power, cells.__contains__, _MOST_CELLS)) for cell in landings)
        return not all(self._can_make_way(terrain, solid[0], each) for each in below)

    def _has_company(self, terrain: WalkingRoom, holder: Holder) -> bool:
        """Whether another may come to stand on its map too, so that the two could shut a wider way."""
        keys = {actor.id for actor in terrain.map.actors} - {holder.id}
        if any(key in self._relevance.acted_on for key in keys):
            return True
        return any(
            self._may_stop(self._relevance.every[key])
            or any(isinstance(habit.control, Flee) for habit in self._habits[key])
            for key in keys & self._habits.keys()
        )

    def _may_stop(self, holder: Holder) -> bool:
        """Whether a page on which it stands in the way may become active while the party is on its map."""
        assert holder.home and isinstance(holder.thing, Placement)
        if not any(page.is_obstacle and not page.control.roams for page in holder.thing.pages):
            return False
        asks, every = holder.own(holder.asks), self._relevance.every.values()
        near = (other for other in every if other.home is holder.home or other.home is None)
        return any(not asks.isdisjoint(other.own(each.writes)) for other in near for each in other.prints)

    def _comes_back(self, terrain: WalkingRoom, home: OrderedPair, habit: _Habit) -> bool:
        """Whether it keeps going round, with nothing on the ground to hold it up."""
        if not isinstance(route := habit.control, OwnRoute):
            return all(stop in self._cells(terrain, home, habit, False) for stop in _stops(home, habit))
        cells = self._cells(terrain, home, habit)
        steps = sum(step.count * len(COMPASS_STEPS[step.go].parts) for step in _compass_steps(route))
        is_plain = all(step.go in COMPASS_STEPS for step in route.steps if step.moves)
        return route.repeat and is_plain and len(cells) == steps + 1 and cells[-1] == home

    def _range(self, terrain: WalkingRoom, home: OrderedPair, habits: list[_Habit]) -> Cells:
        roaming = (habit for habit in habits if habit.control.roams)
        return frozenset(cell for habit in roaming for cell in self._cells(terrain, home, habit))

    def _cells(
        self, terrain: WalkingRoom, home: OrderedPair, habit: _Habit, through_doors: bool = True
    ) -> list[OrderedPair]:
        """Where it goes if nobody is in its way. Those of a fixed route are in their order."""
        control, power = habit.control, habit.page.travel_power
        barred = set() if through_doors else terrain.doors - {home}
        if habit.is_aimless:
            radius = control.radius if isinstance(control, Wander) else terrain.map.width + terrain.map.height

            def allowed(cell: OrderedPair) -> bool:
                return cell not in barred and terrain.map.nearest_image(cell, home).distance(home) <= radius

            return terrain.flood(home, power, allowed, _MOST_CELLS)
        cells = [home]
        if isinstance(control, OwnRoute):
            for step in _compass_steps(control):
                for way in COMPASS_STEPS[step.go].parts * step.count:
                    there = terrain.map.beside(cells[-1], way)
                    if not (habit.page.options.through or there in terrain.beside(cells[-1], power)):
                        return cells
                    cells.append(there)
            return cells
        stops = _stops(home, habit)
        for start, goal in pairwise(stops):
            out, back = terrain.distances(start, goal, power), terrain.distances(goal, start, power)
            cells += (cell for cell in out if cell in back and out[cell] + back[cell] == out.get(goal))
        return [cell for cell in cells if cell not in barred]


def _stops(home: OrderedPair, habit: _Habit) -> list[OrderedPair]:
    assert isinstance(habit.control, Patrol)
    return [home, *habit.control.route, *[home] * (not habit.control.back_and_forth)]


def _compass_steps(route: OwnRoute) -> list[RouteStep]:
    return [step for step in route.steps if step.go in COMPASS_STEPS]
