"""Whether haste can make a difference, and to how much of the game."""

from collections.abc import Hashable
from functools import cache

from editor.analysis.prover.actions import PlayerAction, Spot
from editor.analysis.prover.dependence import FactUse, PlacedHolder
from editor.analysis.prover.footprints import TIMER, Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Whereabouts
from editor.analysis.prover.timing.influence import Influence, Influences
from editor.analysis.prover.timing.schedule import Cycle, Interval, Schedule
from engine.model.routes import Gait
from engine.model.scripts import Trigger
from engine.model.search import reachable
from engine.rules.entities.crossing import walkable_world
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.rides import pace

_A_MOMENT = 5 * TICKS_PER_SECOND  # a game over that comes within it follows from the last choice
_AT_HAND = 3  # steps: across a counter, and one that was begun a tick sooner


class RaceStakes:
    def __init__(self, model: Model, influences: Influences, schedule: Schedule) -> None:
        self._model, self._influences, self._schedule, self._clocks = (
            model,
            influences,
            schedule,
            model.clocks,
        )
        self._of_map, self._others = cache(self._needs_on), cache(self._other_actions)
        survey, holders = model.survey, model.relevance.holders.values()
        shared = (each for each in holders if not each.home and influences.is_slow(each))
        self._countdowns = [each for each in shared if survey.can_be_started(each)]

    def may_be_waited_out(self, state: GameState) -> bool:
        """Whether no timer runs, and whoever is on the move only walks where it is in nobody's way."""
        zone = self._clocks.zone(state)
        if self._clocks.timer(state) or zone is None or state.party().current_location in zone:
            return False
        terrain = self._model.survey.movers.terrain(state.party().map_id)
        for entity in self._clocks.bustling(state):
            route = entity.forced_route
            if route is None or entity.trigger is Trigger.TOUCH:
                return False
            if any(step.go in (Gait.SWITCH, Gait.THROUGH) for step in route.steps):
                return False
            if entity.is_obstacle and terrain.is_small_around(entity.current_location):
                return False
            if entity.is_obstacle and any(map(terrain.is_a_narrows, filter(terrain.map.contains, zone))):
                return False
        return True

    def is_worth_racing(self, state: GameState, first: Interval, left: int) -> bool:
        """Whether the party could get to anything in time that goes otherwise once all is at rest."""
        ahead = list(self._schedule.ahead(first, left))
        intervals = [each for each, *_ in ahead]
        if not all(each.is_steady if each.cycle else each.passages for each in intervals):
            return True
        if any(not each.zone <= first.zone for each in intervals):
            return True
        model, party = self._model, state.party()
        is_straight = all(len(each.following) == 1 for each in intervals if not each.cycle)
        steps = max(ticks for _, ticks, *_ in ahead) // pace(model.project, party, True) + _AT_HAND
        walkers = {entity.id for entity in self._clocks.bustling(state)}
        scenes = {_without(each.where, walkers) for each in intervals}
        changing = {
            fact for each in intervals for fact, value in each.facts.items() if value != first.facts.get(fact)
        }
        game_map, layout = model.project.maps[party.map_id], model.layout(first.where)
        if len(scenes) > 1 or (changing and game_map.world):
            return True

        def is_at_stake(influence: Influence) -> bool:
            return bool(influence.stirs or influence.by_the_clock or not changing.isdisjoint(influence.reads))

        near, far = list[Influence](), list[Influence]()
        for cell, sites in layout.sites.items():
            ground = model.dependence.ground(game_map.id, [cell]).facts
            distance = game_map.nearest_image(cell, party.current_location).distance(party.current_location)
            (near if distance <= steps or not is_straight else far).append(
                self._influences.of(game_map.id, tuple(sites), ground)
            )
        usable = (each for each in model.relevance.holders.values() if not each.triggers)
        sites_in_hand = tuple(PlacedHolder(each, game_map.id, party.current_location) for each in usable)
        near += [self._influences.of(game_map.id, sites_in_hand, frozenset())] if sites_in_hand else []
        return any(map(is_at_stake, near + far if any(each.travels for each in near) else near))

    def is_shared(self, cycle: Cycle, influence: Influence) -> bool:
        """Whether an action writes what the scripts that run in the cycle go by."""
        if not influence.stirs:
            return False
        threads = (thread for each in cycle.intervals for thread in self._clocks.threads(each.state))
        holders = {self._model.survey.background[id(thread.frames[0].block)] for thread in threads}
        sites = self._model.dependence.sites[cycle.intervals[0].where.map_id]
        used = (self._model.dependence.alone(site).facts for site in sites if site.holder in holders)
        return any(not facts.isdisjoint(influence.stirs) for facts in used)

    def wound_up(self, state: GameState) -> tuple[tuple[Fact, Hashable], ...]:
        """The values of what the slow scripts that are running write, such as a countdown's variable."""
        model = self._model
        holders = {
            model.survey.background[id(thread.frames[0].block)] for thread in self._clocks.threads(state)
        }
        sites = (site for site in model.dependence.sites[state.party().map_id] if site.holder in holders)
        slow = (site for site in sites if self._influences.is_slow(site.holder))
        written = {fact for site in slow for fact in model.dependence.alone(site).writes}
        facts = (fact for fact in written if fact.about in ("switch", "variable"))
        return tuple(model.stated(state, tuple(sorted(facts))).items())

    def is_about_to_be_lost(self, state: GameState) -> bool:
        """Whether standing still ends in a game over within a few seconds."""
        until, seen = state.tick + _A_MOMENT, set[Hashable]()
        while (last := self._schedule.last_quiet_tick(state)) is not None and last <= until:
            party, time = state.party(), self._clocks.marks(state, last)
            facts = state.switches, state.variables, party.members, party.items, party.gold
            if (moment := (self._schedule.scene(state)[0], party.current_location, time, facts)) in seen:
                break  # it goes round and round
            seen.add(moment)
            if not (ends := self._schedule.idled(changed(state, tick=last))):
                return True
            if ends[0].held or (state := ends[0].state).ending is not None:
                break
        return False

    def maps(self, spot: Spot, state: GameState) -> frozenset[str]:
        """Those on which a race that starts so has to go on, since its clock may be running there."""
        here, survey = spot.where.map_id, self._model.survey
        shared = {
            fact for each in self._countdowns for fact in each.asks.union(*(p.reads for p in each.prints))
        }
        is_counting = any(
            survey.background[id(t.frames[0].block)] in self._countdowns for t in self._clocks.threads(state)
        )
        starts = self._own_writes(here) & {*shared, TIMER}
        if self._clocks.timer(state) or survey.play_time or is_counting or starts:
            return frozenset(reachable([here], self._neighbours))

        def with_the_same_clock(map_id: str) -> list[str]:
            return [
                key for key in self._neighbours(map_id) if self._counted_on(key) & self._counted_on(map_id)
            ]

        return frozenset(reachable([here], with_the_same_clock))

    def _own_writes(self, map_id: str) -> set[Fact]:
        depends = self._model.dependence
        return {
            fact for site in depends.sites[map_id] if site.holder.home for fact in depends.alone(site).writes
        }

    def _counted_on(self, map_id: str) -> set[Fact]:
        depends = self._model.dependence
        slow = (s for s in depends.sites[map_id] if s.holder.home and self._influences.is_slow(s.holder))
        return {fact for site in slow for fact in depends.alone(site).writes}

    def _neighbours(self, map_id: str) -> list[str]:
        project = self._model.project
        joined = walkable_world(project, project.maps[map_id])
        beside = (border.neighbour.map_id for border in joined.borders[map_id]) if joined else ()
        return sorted({*self._of_map(map_id).maps, *beside} & project.maps.keys())

    def _needs_on(self, map_id: str) -> FactUse:
        depends = self._model.dependence
        return depends.surroundings(map_id).plus(*map(depends.of, depends.sites[map_id]))

    def _other_actions(self, spot: Spot) -> list[PlayerAction]:
        """What can be done there with no gesture."""
        calm = self._model.spot_at(spot.where._replace(moment=None, racing=False, fleeting=False))
        return [each for each in self._model.actions(calm) if each.kind not in ("push", "act", "risk")]

    def uses(self, spot: Spot) -> list[tuple[PlayerAction, Influence]]:
        """What can be used from the menu during a race: what calls an event, or is asked for by one."""
        uses = {each.what: each for each in self._others(spot) if self._is_used_in_haste(each)}.values()
        return [(each, self._influences.of(spot.where.map_id, each.sites, frozenset())) for each in uses]

    def _is_used_in_haste(self, action: PlayerAction) -> bool:
        is_asked = self._model.relevance.is_asked(Fact("item", action.what))
        return action.kind == "use" and not action.way and (bool(action.sites) or is_asked)

    def left_out(self, race: PlayerAction) -> str:
        """Why more might be won in the race than it finds, if so."""
        depends, automatic = self._model.dependence, self._model.automatic(race.spot).writes
        sites = (site for key in race.needs.maps for site in depends.sites.get(key, ()))
        heeded = {fact for site in sites for fact in depends.alone(site).facts}
        for each in self._others(race.spot):
            if not self._is_used_in_haste(each) and not heeded.isdisjoint(each.needs.writes - automatic):
                return "random battles or the party menu may help while time is running"
        return ""

    def needs(self, spot: Spot, state: GameState) -> FactUse:
        """Of a race that starts so."""
        model, maps = self._model, self.maps(spot, state)
        depends = model.dependence
        beyond = {key for map_id in maps for key in self._neighbours(map_id)}
        moved = (depends.of(site) for sites in model.layout(spot.where).sites.values() for site in sites)
        needs = model.automatic(spot).plus(*map(self._of_map, maps), *map(depends.of_map, beyond), *moved)
        needs = needs.plus(*(each.needs for each, _ in self.uses(spot)))
        if TIMER in model.relevance.facts:
            needs = needs.plus(depends.of_the_timer)
        facts = needs.facts
        return needs._replace(facts=facts, lazy=frozenset(), exact=facts, walks=True, maps=needs.maps | maps)


def _without(where: Whereabouts, entities: set[str]) -> Whereabouts:
    others = tuple(each for each in where.changed_entities if each.id not in entities)
    return where._replace(changed_entities=others)
