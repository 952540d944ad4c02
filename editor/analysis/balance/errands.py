"""What a player does beside the walkthrough: chests, quests, shops and inns. Each is tried out first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.balance.route import PlannedRoute, Rehearsal, RouteLeg
from editor.analysis.balance.sites import Distances, NearbyEvent, sites_of
from editor.analysis.balance.styles import HASTY, PlayerStyle
from editor.analysis.balance.upkeep import Store, store_of
from editor.analysis.balance.workload import Workload
from engine.model.geometry import STRAIGHT
from engine.model.project import Project
from engine.model.recordings import RecordedStep, Walk
from engine.session.replay.menu_driver import StuckError
from engine.state.belongings import set_members
from engine.state.game import GameState
from engine.state.rides import is_flying

_TO_A_SERVICE = 40  # steps that anyone goes for a shop or an inn, and through one door
_MOST_RETRACTIONS, _MOST_TRIES = 12, 60
_FIRST_EFFORT, _EFFORT_A_LEG = 250_000, 2500  # that looking for errands may take


@dataclass(frozen=True)
class Errand:
    """With neither a store, a price of rest nor `inner` errands, it is always worth the way."""

    steps: tuple[RecordedStep, ...]
    store: Store | None = None
    rest_price: int | None = None
    has_battle: bool = False
    inner: tuple["Errand", ...] = ()  # behind the door that its steps lead through
    back: tuple[RecordedStep, ...] = ()

    def each(self) -> Iterator["Errand"]:
        """Those that it comes down to."""
        if not self.inner:
            yield self
        for errand in self.inner:
            yield from errand.each()


def _story_facts(state: GameState) -> dict[str, object]:
    facts: dict[str, object] = {**state.switches, **state.variables, **state.alterations}
    return facts | {member.id: True for member in state.party().members}


def _changed_facts(before: GameState, after: GameState) -> set[str]:
    old, new = _story_facts(before), _story_facts(after)
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


class ErrandPlanner:
    """It `was_cut_short` if there were more places to look at than it could."""

    def __init__(self, project: Project, route: PlannedRoute, style: PlayerStyle, work: Workload) -> None:
        self._project, self._route, self._style = project, route, style
        self._own_style = style
        self._game = Rehearsal(project, route.start, work)
        self._sources = route.sources
        states = [route.start, *route.states]
        self._of_the_story = set[str]().union(*map(_changed_facts, states, states[1:]))
        self._route_maps = {state.party().map_id for state in states}
        self._done: set[object] = set()
        self._banned: set[str] = set()  # they have got in the walkthrough's way
        self._suspects: list[tuple[int, str]] = []  # legs and sources of errands that changed the world
        self._effort_before = work.effort
        self.was_cut_short = False
        self._number = 0  # of the leg
        self._nearby: set[object] = set()  # shops, inns and doors that were tried on this stay on a map

    def plan(self) -> list[tuple[Errand, ...]]:
        """Those before each leg. With all of them done, the route still works."""
        game, legs = self._game, self._route.legs
        plans: list[tuple[Errand, ...]] = []
        before: list[tuple[GameState, set[object]]] = []
        retractions = 0
        while len(plans) < len(legs):
            leg, map_id = legs[len(plans)], game.state.party().map_id
            before.append((game.state, set(self._done)))
            self._number = len(plans)
            is_at_leisure = plans and not game.is_racing
            plans.append(self._errands_here(()) if is_at_leisure and retractions <= _MOST_RETRACTIONS else ())
            if not self._goes_as_rehearsed(leg, len(plans) - 1):
                retractions += 1
                blamed = 0 if retractions > _MOST_RETRACTIONS else self._ban_the_latest(plans)
                if not any(plans):
                    break
                game.state, self._done = before[blamed]
                del plans[blamed:], before[blamed:]
                self._suspects = [each for each in self._suspects if each[0] < blamed]
                self._nearby.clear()
            elif game.state.party().map_id != map_id:
                self._nearby.clear()
        return plans + [()] * (len(legs) - len(plans))

    def _goes_as_rehearsed(self, leg: RouteLeg, number: int) -> bool:
        before, expected = self._game.state, self._route.states[number]
        try:
            self._game.walk(leg)
        except StuckError:
            self._game.state = before
            return leg.may_be_left_out
        now = self._game.state
        return (now.party().map_id, now.ending is None) == (expected.party().map_id, expected.ending is None)

    def _ban_the_latest(self, plans: list[tuple[Errand, ...]]) -> int:
        """The last errand that changed the world, or else all of the last leg with any. Returns the leg."""
        if self._suspects:
            number, source = self._suspects[-1]
            self._banned.add(source)
            return number
        number = max((n for n, errands in enumerate(plans) if errands), default=0)
        for errand in plans[number]:
            self._banned.update(getattr(step, "source", "") for step in errand.steps)
        return number

    def _reach_for(self, site: NearbyEvent, behind: tuple[str, ...]) -> int:
        """In steps, or -1. `behind` are the maps that the party has come through."""
        style, offers = self._style, site.offers
        if site.step.source in self._banned or site.key in self._nearby or "vehicle" in offers:
            return -1
        if "door" in offers:
            here = self._game.state.party().map_id
            is_aside = site.leads_to and site.leads_to.isdisjoint((*behind, here))
            is_open = is_aside and len(behind) < max(1, style.doors) and not self._is_of_the_route(site)
            return max(style.detour, _TO_A_SERVICE) if is_open and self._is_promising(site) else -1
        if self._is_a_service(site):
            return max(style.detour, _TO_A_SERVICE)
        is_new = self._mark_of(site) not in self._done and site.step.source not in self._sources
        if not is_new or len(behind) > style.doors:
            return -1
        if offers & {"story", "fight"}:
            return style.detour if style.takes_quests or offers == {"story", "treasure"} else -1
        return style.detour if offers or style.talks_to_all else -1

    def _is_a_service(self, site: NearbyEvent) -> bool:
        """A shop or an inn, unless using it would be a step of the story."""
        is_of_the_story = "story" in site.offers and site.step.source in self._sources
        return bool(site.offers & {"shop", "rest"}) and not (
            site.offers & {"door", "fight"} or is_of_the_story
        )

    def _is_of_the_route(self, door: NearbyEvent) -> bool:
        """The walkthrough's own dungeons are not explored ahead of it, nor again afterwards."""
        maps = (self._project.maps[key] for key in door.leads_to & self._route_maps)
        return any(game_map.encounters for game_map in maps)

    def _is_promising(self, door: NearbyEvent) -> bool:
        """It was not tried as the story stands, or has led to a shop or an inn."""
        return self._mark_of(door) not in self._done or ("serves", door.leads_to) in self._done

    def _mark_of(self, site: NearbyEvent) -> object:
        """Whoever gives a quest is asked again once the party has done something."""
        state = self._game.state
        if not self._style.takes_quests or not site.offers & {"story", "door"}:
            return site.leads_to or site.key
        shared = frozenset(key for key in state.switches if key in self._project.switches)
        keys = frozenset(k for k in state.party().items if self._project.items[k].sells_for is None)
        return site.leads_to or site.key, shared - self._of_the_story, keys

    def _nearest(self, behind: tuple[str, ...]) -> NearbyEvent | None:
        state, project = self._game.state, self._project
        distances = Distances(project, state, self._game.work)
        here = state.party().current_location
        for site in sorted(sites_of(project, state), key=lambda each: here.distance(each.step.cell)):
            reach = self._reach_for(site, behind)
            if reach >= 0 and (near := distances.within(site, reach)):
                return near
            if reach >= self._style.detour > _TO_A_SERVICE:
                self._nearby.add(site.key)
        return None

    def _errands_here(self, behind: tuple[str, ...]) -> tuple[Errand, ...]:
        errands, game = [], self._game
        for _ in range(_MOST_TRIES):
            spent = (game.work.effort - self._effort_before) / (_FIRST_EFFORT + _EFFORT_A_LEG * self._number)
            self.was_cut_short |= spent > 1
            self._style = HASTY if spent > 1 else self._own_style  # which still looks for shops and inns
            if spent > 2:
                break
            if (site := self._nearest(behind)) is None:
                break
            before, done = game.state, set(self._done)
            self._nearby.add(site.key)
            errand = self._tried(site, behind)
            if errand and self._is_harmless(before):
                errands.append(errand)
                changes = _changed_facts(before, game.state)
                if not errand.inner and any("#" not in key for key in changes):  # own switches aside
                    self._suspects.append((self._number, site.step.source))
            else:
                game.state = before
                self._done = done
            self._done.add(self._mark_of(site))
        return tuple(errands)

    def _is_harmless(self, before: GameState) -> bool:
        """To the walkthrough, as far as can be told now."""
        now = self._game.state
        old, new = before.party(), now.party()
        takes = any(new.count_of(key) < old.count_of(key) for key in self._route.kept)
        has_left = new.map_id != old.map_id or new.ride != old.ride or now.ending is not None
        disturbs = self._of_the_story & _changed_facts(before, now)
        return not (takes or has_left or disturbs or new.gold < old.gold or self._game.is_racing)

    def _tried(self, site: NearbyEvent, behind: tuple[str, ...]) -> Errand | None:
        game, before = self._game, self._game.state
        party = before.party()
        errand = self._service(site) if self._is_a_service(site) else self._visit(site)
        if errand and "door" in site.offers:
            errand = self._behind_the_door(errand, site, (*behind, party.map_id))
        if errand and party.ride and not game.state.party().ride:
            left = (each for each in sites_of(self._project, game.state) if "vehicle" in each.offers)
            own = next((e.step for e in left if (party.ride.entity or "").endswith(e.step.source)), None)
            return replace(errand, back=(*errand.back, own)) if own and game.attempt(own) else None
        return errand

    def _ways_to(self, site: NearbyEvent) -> Iterator[tuple[RecordedStep, ...]]:
        """An airship must first be landed beside it."""
        party = self._game.state.party()
        if not is_flying(self._project, party):
            yield (site.step,)
            return
        game_map = self._project.maps[party.map_id]
        for way in STRAIGHT:
            if game_map.contains(cell := game_map.beside(site.step.cell, way)):
                yield Walk(map=party.map_id, cell=cell, aboard=True), site.step

    def _visit(self, site: NearbyEvent) -> Errand | None:
        for steps in self._ways_to(site):
            if self._game.attempt(*steps):
                return Errand(steps, has_battle="fight" in site.offers)
        return None

    def _service(self, site: NearbyEvent) -> Errand | None:
        """It is tried by a rich and wounded party, which then is as it was."""
        game, party = self._game, self._game.state.party()
        draft, wealth = game.draft(), self._project.settings.most_gold // 2
        draft.change(party, gold=wealth)
        set_members(draft, 0, (member.swap(current_hp=1) for member in party.members))
        game.state, game.shop = draft.commit(), None
        errand, after = self._visit(site), game.state.party()
        draft = game.draft()
        draft.change(after, gold=party.gold, items=party.items, members=party.members)
        game.state = draft.commit()
        has_rested = any(member.current_hp > 1 for member in after.members)
        if not (errand and (game.shop or has_rested)):
            return None
        store = game.shop and store_of(self._project, game.shop)
        return replace(errand, store=store, rest_price=max(0, wealth - after.gold) if has_rested else None)

    def _behind_the_door(self, errand: Errand, door: NearbyEvent, behind: tuple[str, ...]) -> Errand | None:
        game = self._game
        if game.has_ended or game.state.party().map_id in behind:
            return None
        came_in = game.state.party().current_location
        if not (inner := self._errands_here(behind)):
            return None
        exits = [each for each in sites_of(self._project, game.state) if behind[-1] in each.leads_to]
        for way_out in sorted(exits, key=lambda each: came_in.distance(each.step.cell))[:3]:
            if game.attempt(way_out.step):
                errand = replace(errand, inner=inner, back=(way_out.step,))
                if any(each.store or each.rest_price is not None for each in errand.each()):
                    self._done.add(("serves", door.leads_to))
                return errand
        return None
