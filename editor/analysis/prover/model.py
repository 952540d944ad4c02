"""The game as a graph: spots, the actions that lead on from each, and what the engine makes of those."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from editor.analysis.prover.actions import ActionOutcome, Extension, PlayerAction, Spot
from editor.analysis.prover.ailments import with_ailments_walked_off
from editor.analysis.prover.background.clocks import Clocks
from editor.analysis.prover.background.survey import BackgroundSurvey
from editor.analysis.prover.battle_footprints import Care
from editor.analysis.prover.blind_spots import blind_spots
from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.clauses import clauses_of
from editor.analysis.prover.crossings import crossings_from
from editor.analysis.prover.dependence import Dependence, FactUse, PlacedHolder, heeding
from editor.analysis.prover.footprints import NO_RUNNING, Fact
from editor.analysis.prover.layout import Layout, is_solid_when_used
from editor.analysis.prover.map_links import MapConnections
from editor.analysis.prover.moving_doubts import lasting_changes
from editor.analysis.prover.outcome_table import OutcomeTable, Trial
from editor.analysis.prover.regions import Regions
from editor.analysis.prover.relevance import Relevance, blocks
from editor.analysis.prover.situations import PausedScript, Situations, Whereabouts, paused_script
from editor.analysis.prover.slicing import Slicer
from editor.analysis.prover.stances import faced_sites, is_a_rare_stance
from editor.analysis.prover.ticks import ACTION
from editor.analysis.prover.trials import Trials
from editor.analysis.walking import Steps, Traveller, steps_on
from engine.model.frozen import FrozenMap
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.recordings import CANCEL, RecordedStep
from engine.rules.events import lookahead
from engine.state.game import GameState, Input
from engine.state.transaction import Transaction

Placed = tuple[tuple[str, OrderedPair], ...]  # as `Whereabouts.placed` gives them
_Stated = Mapping[Fact, Hashable]


class _End(NamedTuple):
    """An outcome before it is given its spot."""

    answers: tuple[RecordedStep, ...]
    changes: FrozenMap[Fact, Hashable]
    where: Whereabouts | None
    doubt: str
    variables: Mapping[str, int]  # as the game has them, however high


def _is_entered(game_map: Map, steps: Steps, cell: OrderedPair) -> bool:
    before = ((mask, game_map.beside(cell, way.opposite)) for way, mask in steps.onward.items())
    return any(game_map.contains(near) and mask[near.y, near.x] for mask, near in before)


def _is_alike_from_any_side(action: PlayerAction, ahead: OrderedPair) -> bool:
    """Such as opening a chest."""
    where = action.spot.where
    if action.kind != "act" or action.needs.walks or where.ride or where.hidden or not action.sites:
        return False
    return all(site.cell == ahead and is_solid_when_used(site) for site in action.sites)


class Model:
    def __init__(
        self,
        project: Project,
        spend: Callable[[], None],
        extensions: Iterable[Callable[["Model"], Extension]],
        care: Care = Care.THRIFTY,
    ) -> None:
        """Each extension is made with it, and at first asks it only for its relevance and bounds."""
        for counts_wounds in (False, True):
            self.relevance = Relevance(project, care, counts_wounds)
            self.survey, self.spend = BackgroundSurvey(self.relevance), spend
            if not self.relevance.misses_wounds:
                break
        self.clocks = Clocks(self.relevance, self.survey)
        self.bounds = Bounds(self.relevance)
        self.extensions = [kind(self) for kind in extensions]
        self.situations = Situations(self.relevance, self.bounds, self.extensions)
        self.project = self.situations.project
        self.trials = Trials(self.project, self.relevance, self.bounds, self.clocks, spend)
        self.trials.fought = lambda branch: (end for each in self.extensions for end in each.fought(branch))
        self.dependence, self.links = Dependence(self.relevance), MapConnections(self.relevance)
        self.at_first = cache(self.situations.at_first)
        self._slicer = Slicer(self.relevance, self.dependence, self.bounds)
        self._ask(self._tried)
        self.clauses = cache(partial(clauses_of, self._slicer))
        self.needs_after: dict[PausedScript, FactUse] = {}  # of all that may follow once its menu is left
        self._most_points = cache(self.situations.most_points)
        self._written = {fact for each in self.relevance.every_footprint for fact in each.writes}
        self.spots: dict[Whereabouts, Spot] = {}
        self._ends: dict[Hashable, list[_End]] = {}
        self.blind_spots = dict.fromkeys(blind_spots(self.relevance, self.survey, self.bounds.texts))
        self._layout, self._steps = cache(self._lay_out), cache(self._steps_on)
        self._regions = cache(self._regions_of)
        where = self.situations.whereabouts(self.situations.new_game)
        self.start = PlayerAction(Spot(where, -1), "start", where.cell, self.dependence.of_map(where.map_id))

    def _ask(self, trial: Trial) -> None:
        table = OutcomeTable(self._slicer, self.at_first, trial)
        self.slice, self.outcomes, self.outcomes_in = table.slice, table.outcomes, table.outcomes_in

    def ending_at(self, is_the_goal: Callable[[Spot], bool]) -> "Model":
        """The same game, but that it is won by coming to such a spot. They share what the engine has said."""

        def tried(*case: Any) -> Iterator[ActionOutcome]:
            for each in self._tried(*case):
                yield each._replace(spot=None) if each.spot and is_the_goal(each.spot) else each

        other = copy(self)
        other._ask(tried)
        return other

    def layout(self, where: Whereabouts) -> Layout:
        vehicle = where.ride.vehicle if where.ride else ""
        return self._layout(where.map_id, where.on_foot, vehicle, where.placed, where.hidden)

    def _steps_on(self, map_id: str, on_foot: int, vehicle: str) -> Steps:
        who = Traveller(on_foot, self.project.vehicles.get(vehicle))
        return steps_on(self.project, self.project.maps[map_id], who)

    def _regions_of(self, map_id: str, on_foot: int, vehicle: str, barred: frozenset[OrderedPair]) -> Regions:
        return Regions(self.project.maps[map_id], self._steps(map_id, on_foot, vehicle), barred)

    def _lay_out(self, map_id: str, on_foot: int, vehicle: str, placed: Placed, hidden: bool) -> Layout:
        game_map, holders = self.project.maps[map_id], self.relevance.holders
        alterable = self.dependence.alterable[map_id]
        sites = {cell: list[PlacedHolder]() for cell in sorted(alterable) if game_map.contains(cell)}
        for site in (*self.dependence.sites[map_id], *self._moved(map_id, placed)):
            if game_map.contains(site.cell) and (site.holder.home or not site.holder.automatic):
                sites.setdefault(site.cell, []).append(site)
        walls = (actor.position for actor in game_map.actors if actor.id not in holders and blocks(actor))
        # A boat on water bars no walk, so all its moorings share their regions.
        steps = self._steps(map_id, on_foot, vehicle)
        who = Traveller(on_foot, self.project.vehicles.get(vehicle))
        passes = hidden or (who.vehicle and who.vehicle.flies)
        barred = frozenset(c for c in (*sites, *(() if passes else walls)) if _is_entered(game_map, steps, c))
        afoot = self._layout(map_id, on_foot, "", placed, hidden) if vehicle else None
        regions = self._regions(map_id, on_foot, vehicle, barred)
        return Layout(self.project, who, regions, sites, alterable, afoot)

    def _moved(self, map_id: str, placed: Placed) -> list[PlacedHolder]:
        holders = self.relevance.holders
        return [PlacedHolder(holders[key], map_id, cell) for key, cell in placed if key in holders]

    def spot_of(self, state: GameState) -> Spot:
        """One and the same object for all states in which the party can do the same."""
        return self.spot_at(self.situations.whereabouts(state))

    def spot_at(self, where: Whereabouts) -> Spot:
        """Likewise."""
        where = where._replace(cell=self.layout(where).landmark(where.cell))
        if where not in self.spots:
            self.spots[where] = Spot(where, len(self.spots))
        return self.spots[where]

    def actions(self, spot: Spot) -> list[PlayerAction]:
        """They are worked out at the first visit."""
        if spot.where.held:
            spot.actions = []
        if spot.actions is None and spot.where.racing:
            spot.actions = [action for extension in self.extensions for action in extension.races(spot)]
        if spot.actions is None and spot.where.stance:
            spot.actions = self._from_a_stance(spot, *spot.where.stance)
        if spot.actions is None and (paused := spot.where.paused):
            spot.actions = [
                PlayerAction(spot, "leave", spot.where.cell, self.needs_after[paused], resumes=True)
            ]
            spot.actions += (action for each in self.extensions for action in each.actions_in_a_menu(spot))
        if spot.actions is None:
            spot.actions = [
                *self._gestures(spot),
                *self._crossings(spot),
                *(action for extension in self.extensions for action in extension.actions(spot)),
            ]
        return spot.actions

    def automatic(self, spot: Spot) -> FactUse:
        """Of what starts by itself there, also where it has been spawned or moored."""
        moved = self._moved(spot.where.map_id, spot.where.placed)
        own = (self.dependence.of(site) for site in moved if site.holder.starts_by_itself)
        pace = heeding(self.bans(NO_RUNNING) if self.relevance.has(NO_RUNNING) else ())
        return self.dependence.of_map(spot.where.map_id).plus(pace, *own)

    def _from_a_stance(self, spot: Spot, cell: OrderedPair, way: Compass) -> list[PlayerAction]:
        layout, depends = self.layout(spot.where), self.dependence
        sites = tuple(faced_sites(self.project, layout, cell, way))
        needs = depends.ground(layout.map.id, lookahead.within_reach(self.project, layout.map, cell, way))
        needs = needs.plus(self.automatic(spot), *map(depends.of, sites))
        if needs.walks:
            needs = needs.plus(depends.surroundings(layout.map.id))
        return [
            PlayerAction(spot, "press", cell, needs, sites=sites),
            PlayerAction(spot, "go on", cell, FactUse()),
        ]

    def _gestures(self, spot: Spot) -> Iterator[PlayerAction]:
        layout, map_id, depends = self.layout(spot.where), spot.where.map_id, self.dependence
        approached, fixtures = set(), self.relevance.fixtures
        for kind, cell, way in layout.gestures(spot.where.cell):
            cells = [cell, beyond := layout.map.beside(cell, way)]
            if kind == "act":
                for stand in (cell, beyond):
                    cells += lookahead.within_reach(self.project, layout.map, stand, way)
                if layout.may_be_a_ladder(beyond):
                    cells += lookahead.within_reach(self.project, layout.map, beyond, Compass.NORTH)
            sites = tuple(dict.fromkeys(site for each in cells for site in layout.sites.get(each, ())))
            needs = depends.ground(map_id, cells).plus(self.automatic(spot), *map(depends.of, sites))
            if needs.walks and spot.where.placed:  # whoever has been moved may be anywhere
                needs = needs.plus(depends.surroundings(map_id))
            action = PlayerAction(spot, kind, cell, needs, way, sites=sites)
            there = {site.holder.id for site in layout.sites.get(beyond, ())}
            if kind == "push" and there and there <= fixtures and not spot.where.hidden:
                continue
            if _is_alike_from_any_side(action, beyond):
                if sites in approached:
                    continue
                approached.add(sites)
            yield action

    def _crossings(self, spot: Spot) -> Iterator[PlayerAction]:
        """Each also with the action key after it, if the party then faces something."""
        depends, where = self.dependence, spot.where
        for cell, way, arrival in crossings_from(self.project, where, self.layout):
            there = self.layout(arrival)
            faced = lookahead.within_reach(self.project, there.map, arrival.cell, way)
            if there.may_be_a_ladder(arrival.cell):
                faced += lookahead.within_reach(self.project, there.map, arrival.cell, Compass.NORTH)
            beyond = [site for each in faced for site in there.sites.get(each, ())]
            sites = tuple(dict.fromkeys((*self.layout(where).sites.get(cell, ()), *beyond)))
            needs = FactUse(maps=frozenset([arrival.map_id])).plus(
                depends.ground(where.map_id, [cell]),
                depends.ground(arrival.map_id, faced),
                self.automatic(spot),
                self.automatic(Spot(arrival, -1)),
                *map(depends.of, sites),
            )
            yield PlayerAction(spot, "push", cell, needs, way, sites=sites)
            if beyond:
                yield PlayerAction(spot, "act", cell, needs, way, sites=sites)

    def bans(self, fact: Fact) -> list[Fact]:
        """That fact, if any script can forbid what it is about."""
        return [fact] if fact in self._written else []

    def count(self, facts: _Stated, fact: Fact) -> int:
        """Of a fact that is a number."""
        count = self.at_first(fact) if facts.get(fact) is None else facts[fact]
        assert isinstance(count, int)
        return count

    @property
    def _may_lie_fallen(self) -> bool:
        return self.relevance.party.can_fall and len(self.project.characters) > 1

    def least_points(self, fact: Fact, facts: _Stated) -> int:
        """The least value of a fact about a member's HP or MP with which the game goes on."""
        own = {f: value for f, value in facts.items() if f.key == fact.key and value is not None}
        return -self._most_points(fact, FrozenMap(own)) + (fact.about == "hp" and not self._may_lie_fallen)

    def at_their_worst(self, facts: _Stated, lows: dict[Fact, int], highs: _Stated) -> list[dict[Fact, int]]:
        """The `lows`, with no less than no HP and MP, for each way to leave just one member standing."""
        lows, fallen = dict(lows), dict[Fact, int]()
        for fact in (fact for fact in lows if fact.about in ("hp", "mp") and lows[fact]):
            lows[fact] = max(lows[fact], least := self.least_points(fact, facts))
            if fact.about == "hp" and lows[fact] == least and self._may_lie_fallen:
                fallen[fact] = least + 1
        present = [f for f in lows if f.about == "hp" and self.count(facts, Fact("member", f.key))]
        if not present or not fallen.keys() >= set(present):
            return [lows]
        return [lows | {fact: fallen[fact]} for fact in present if self.count(highs, fact) >= fallen[fact]]

    def stated(self, state: GameState, facts: tuple[Fact, ...]) -> dict[Fact, Hashable]:
        """None for those that are as in a new game."""
        game = Transaction(self.project, state)
        values = ((fact, self.situations.value(game, fact)) for fact in facts)
        return {fact: None if value == self.at_first(fact) else value for fact, value in values}

    def _tried(
        self, whole: PlayerAction, facts: _Stated, needed: tuple[Fact, ...], shifted: frozenset[Fact]
    ) -> Iterator[ActionOutcome]:
        """Actions share a trial if they differ only in where vehicles lie on maps that it never runs."""
        action = (
            whole
            if needed == whole.facts
            else replace(whole, needs=whole.needs._replace(facts=frozenset(needed)))
        )
        where = action.spot.where._replace(cell=action.cell)
        running = {None, where.map_id, *action.needs.maps}  # a vehicle that is ridden lies on none
        if action.kind == "meet" and sum(len(site.holder.prints) for site in action.needs.sites) == 1:
            running = {None}  # nothing runs but the battle
        anywhere = action.needs.walks  # as a plug-in's command may lead
        far = {key: each for key, each in where.parked if not anywhere and each.map_id not in running}
        near = where._replace(parked=tuple(each for each in where.parked if each[0] not in far))
        case = near, tuple(far), action.kind, action.way, action.what, action.facts, tuple(facts.items())
        if case not in self._ends:
            self._ends[case] = list(self._played(action, where, facts))
        seen: set[Hashable] = {(FrozenMap(), FrozenMap(), action.spot)}
        for answers, changes, end, doubt, variables in sorted(
            self._ends[case], key=lambda end: bool(end.doubt)
        ):
            if end and far:
                end = end._replace(parked=tuple((key, far.get(key, parking)) for key, parking in end.parked))
            if end and end.paused:
                self.needs_after.setdefault(end.paused, whole.needs._replace(counters=()))
            adds = FrozenMap(self._amounts(facts, changes, variables, shifted) if end else ())
            if not shifted.isdisjoint(changes):
                changes = FrozenMap({fact: value for fact, value in changes.items() if fact not in shifted})
            if (key := (changes, adds, spot := end and self.spot_at(end))) not in seen:
                seen.add(key)
                yield ActionOutcome(answers, changes, spot, doubt, adds)

    def _amounts(
        self, facts: _Stated, changes: _Stated, variables: Mapping[str, int], shifted: frozenset[Fact]
    ) -> Iterator[tuple[Fact, int]]:
        for fact in sorted(shifted):
            before = self.count(facts, fact)
            if fact.about == "variable":
                now = variables.get(fact.key, self.project.variables[fact.key].start)
                before = before if fact in facts else self.project.variables[fact.key].start
            else:
                now = self.count(changes, fact) if fact in changes else before
            if now != before:
                yield fact, now - before

    def _played(self, action: PlayerAction, where: Whereabouts, facts: _Stated) -> Iterator[_End]:
        def essence(state: GameState) -> Hashable:
            return tuple(self.stated(state, action.facts).values()), self.situations.whereabouts(state)

        if action.kind == "go on":
            yield _End((), FrozenMap(), where._replace(stance=None), "", {})
            return
        within = [action.cell]
        while action.way and len(within) <= 3:  # a step, a counter, and what stands behind it
            within.append(self.project.maps[where.map_id].beside(within[-1], action.way))
        within += (site.cell for site in action.sites)  # also what is above a ladder
        entered = action.kind != "start"
        state = self.situations.game(
            where, facts, entered, None if action.needs.walks else within, action.facts
        )
        taken_over = (extension.ends(action, state, essence) for extension in self.extensions)
        if (ends := next((each for each in taken_over if each is not None), None)) is None:
            ends = (
                end for first in self.begun(action, Branch(state)) for end in self.trials.play(first, essence)
            )
        for extension in self.extensions:
            ends = [each for end in ends for each in extension.refined(action, state, end)]
        if any(fact.about == "status" for fact in action.facts):
            ends = [
                each for end in ends for each in with_ailments_walked_off(self.project, action.facts, end)
            ]
        if self.trials.ticks.placeholders.is_wary:
            ends = self.trials.ticks.placeholders.covering(state, ends)
        for end in ends:
            there = None if end.state.ending is not None else self._whereabouts_after(action, end)
            if not end.held:
                self._look_for_strange_cells(end.state)
            now = self.stated(end.state, action.facts) if there else {}
            changes = FrozenMap({fact: value for fact, value in now.items() if value != facts.get(fact)})
            yield _End(end.answers, changes, there, end.doubt, end.state.variables)

    def _whereabouts_after(self, action: PlayerAction, end: Branch) -> Whereabouts:
        if end.paused and not end.may_pause:  # it was all done in a menu
            return action.spot.where
        paused = paused_script(end.state, action.needs.walks) if end.paused else None
        where, party = self.situations.whereabouts(end.state), end.state.party()
        if (end.has_run or action.kind == "start") and not (paused or end.held or end.racing):
            stance = where.cell, party.facing
            where = where._replace(
                stance=stance if is_a_rare_stance(self.project, self.layout(where), *stance) else None
            )
        return where._replace(
            paused=paused, held=end.held, moment=end.moment, racing=end.racing, fleeting=end.fleeting
        )

    def _look_for_strange_cells(self, state: GameState) -> None:
        if state.ending is None:
            self.blind_spots |= dict.fromkeys(lasting_changes(self.relevance, state))
            for each in state.alterations.values():
                if not each.tileset and each.cell not in self.dependence.alterable[each.map]:
                    where = self.project.maps[each.map].label
                    why = f"something that moves about changes the cell that it stands on, on {where}"
                    self.blind_spots[why] = None

    def begun(self, action: PlayerAction, branch: Branch) -> Iterator[Branch]:
        """The ways to set it going in a trial."""
        branch = branch._replace(may_pause=True, began=branch.state)
        if action.by:
            yield from action.by.begun(action, branch)
            return
        if action.kind == "press" and action.spot.where.stance:
            game = Transaction(self.project, branch.state)
            game.change(game.party(0), facing=action.spot.where.stance[1])
            yield branch._replace(state=game.commit(), keys=(ACTION,))
        elif action.kind == "leave":
            yield from filter(None, [self.trials.answers.picked(branch, CANCEL)])
        else:
            keys = (Input(direction=action.way, run=True), ACTION)[
                : ("start", "push", "act").index(action.kind)
            ]
            yield branch._replace(keys=keys)
