"""The game as a graph: spots, the actions that lead on from each, and what the engine makes of those."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from editor.analysis.prover.actions import ActionOutcome, Extension, PlayerAction, Spot
from editor.analysis.prover.blind_spots import blind_spots
from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.crossings import crossings_from
from editor.analysis.prover.dependence import Dependence, FactUse, PlacedHolder, heeding
from editor.analysis.prover.footprints import ABOUT, NO_ENCOUNTERS, NO_MENU, TIMER, Fact, dropped_by, read_by
from editor.analysis.prover.layout import Layout, is_solid_when_used
from editor.analysis.prover.menus import USING
from editor.analysis.prover.moving_doubts import lasting_changes
from editor.analysis.prover.regions import Regions
from editor.analysis.prover.relevance import Relevance, blocks
from editor.analysis.prover.situations import Facts, Situations, Whereabouts, only_stated
from editor.analysis.prover.ticks import ACTION
from editor.analysis.prover.timing.clocks import Clocks
from editor.analysis.prover.timing.survey import Survey
from editor.analysis.prover.trials import Trials
from editor.analysis.walking import Steps, Traveller, steps_on
from engine.commands.members import ChangeHp, ChangeMp
from engine.commands.party import ChangeItems
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.items import Aim, Item, Role
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.recordings import Adjust, RecordedStep
from engine.model.references import mention
from engine.rules.events import encounters, lookahead
from engine.session.playtesting.cheats import grant
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks
from engine.state.screens import Menu
from engine.state.transaction import Transaction

Placed = tuple[tuple[str, OrderedPair], ...]  # as `Whereabouts.placed` gives them
_Stated = Mapping[Fact, Hashable]
SCRATCH = Adjust(script=(ChangeHp(amount=-1), ChangeMp(amount=-1)))


class _End(NamedTuple):
    """An outcome before it is given its spot."""

    answers: tuple[RecordedStep, ...]
    changes: FrozenMap[Fact, Hashable]
    where: Whereabouts | None
    doubt: str


def _is_entered(game_map: Map, steps: Steps, cell: OrderedPair) -> bool:
    before = ((mask, game_map.beside(cell, way.opposite)) for way, mask in steps.onward.items())
    return any(game_map.contains(near) and mask[near.y, near.x] for mask, near in before)


def _needs_a_battle(item: Item) -> bool:
    """A scratch is not enough for it to be used from the party menu."""
    effect = item.effect
    heals = effect.works(in_battle=False) and effect.does == "heal_hp" and effect.aim is not Aim.FALLEN_ALLY
    return effect.works(in_battle=True) and not heals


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
    ) -> None:
        """Each extension is made with it, and at first asks it only for its relevance and bounds."""
        self.relevance = Relevance(project)
        self.survey, self.spend = Survey(self.relevance), spend
        self.clocks = Clocks(self.relevance, self.survey)
        self.bounds = Bounds(self.relevance)
        self.extensions = [kind(self) for kind in extensions]
        self.situations = Situations(self.relevance, self.bounds, self.extensions)
        self.project = self.situations.project
        self.trials = Trials(self.project, self.relevance, self.bounds, self.clocks, spend)
        self.dependence = Dependence(self.relevance)
        self.at_first = cache(self.situations.at_first)
        self.values_seen: dict[Fact, set[Hashable]] = defaultdict(set)
        self._written = {fact for each in self.relevance.every_footprint for fact in each.writes}
        self.spots: dict[Whereabouts, Spot] = {}
        self._ends: dict[Hashable, list[_End]] = {}
        self.blind_spots = dict.fromkeys(blind_spots(self.relevance, self.survey))
        self._layout, self._steps = cache(self._lay_out), cache(self._steps_on)
        self._regions = cache(self._regions_of)
        where = self.situations.whereabouts(self.situations.new_game)
        self.start = PlayerAction(Spot(where, -1), "start", where.cell, self.dependence.of_map(where.map_id))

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
        if spot.actions is None:
            spot.actions = [
                *self._gestures(spot),
                *self._crossings(spot),
                *self._hunts(spot),
                *self._uses(spot),
                *(action for extension in self.extensions for action in extension.actions(spot)),
            ]
        return spot.actions

    def automatic(self, spot: Spot) -> FactUse:
        """Of what starts by itself there, also where it has been spawned or moored."""
        moved = self._moved(spot.where.map_id, spot.where.placed)
        own = (self.dependence.of(site) for site in moved if site.holder.starts_by_itself)
        return self.dependence.of_map(spot.where.map_id).plus(*own)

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

    def _hunts(self, spot: Spot) -> Iterator[PlayerAction]:
        game_map = self.project.maps[spot.where.map_id]
        for troop in sorted(self.relevance.troops_worth_meeting(game_map)):
            loot = frozenset(dropped_by(self.project, troop))
            read = (fact for zone in game_map.encounters for fact in read_by(zone.condition, self.project))
            asked = (fact for fact in read if fact.about in ABOUT.values() or fact == TIMER)
            needs = heeding(loot, writes=True).plus(
                heeding([*asked, *self.bans(NO_ENCOUNTERS)]), self.automatic(spot)
            )
            for cell in self.layout(spot.where).hunting_grounds(spot.where.cell):
                yield PlayerAction(spot, "meet", cell, needs, what=troop)

    def bans(self, fact: Fact) -> list[Fact]:
        """That fact, if any script can forbid what it is about."""
        return [fact] if fact in self._written else []

    def _uses(self, spot: Spot) -> Iterator[PlayerAction]:
        where, holders = spot.where, self.relevance.holders
        relevant = (key for key in self.bounds.enough if self.relevance.has(Fact("item", key)))
        edible = map(self.project.items.get, relevant)
        keys = {item.id for item in edible if item and item.role is Role.CONSUMABLE}
        in_the_menu = self.automatic(spot).plus(heeding(self.bans(NO_MENU)))
        if USING in holders:
            in_the_menu = in_the_menu.plus(
                self.dependence.of(PlacedHolder(holders[USING], where.map_id, ORIGIN))
            )
        for key in sorted(keys | {key for key, holder in holders.items() if not holder.triggers} - {USING}):
            item = self.project.items.get(key)
            needs = heeding([Fact("item", key)] if item else [], writes=True).plus(in_the_menu)
            sites = (PlacedHolder(holders[key], where.map_id, ORIGIN),) if key in holders else ()
            # A vehicle stays behind where the party leaves it by a transfer.
            leaves = where.ride and sites and any(each.impact == "party" for each in holders[key].prints)
            for cell in self.layout(where).moorings(where.cell) if leaves else [where.cell]:
                with_its_event = needs.plus(*map(self.dependence.of, sites))
                yield PlayerAction(spot, "use", cell, with_its_event, what=key, sites=sites)
            if item and item.role is Role.CONSUMABLE and self.bounds.has_battles and _needs_a_battle(item):
                yield PlayerAction(spot, "throw", where.cell, needs, what=key)

    def outcomes(self, action: PlayerAction, facts: _Stated) -> tuple[ActionOutcome, ...]:
        """Without those that change nothing or end in a game over. The engine is asked once for each case."""
        case = tuple(map(facts.get, action.facts))
        known = action.known.get(case)
        if known is None:
            stated = only_stated(action.facts, case)
            known = action.known[case] = tuple(self._tried(action, stated))
        return known

    def count(self, facts: Facts, fact: Fact) -> int:
        """Of an item or a variable."""
        count = facts.get(fact, self.at_first(fact))
        assert isinstance(count, int)
        return count

    def stated(self, state: GameState, facts: tuple[Fact, ...]) -> dict[Fact, Hashable]:
        """None for those that are as in a new game."""
        game = Transaction(self.project, state)
        values = ((fact, self.situations.value(game, fact)) for fact in facts)
        return {fact: None if value == self.at_first(fact) else value for fact, value in values}

    def _tried(self, action: PlayerAction, facts: _Stated) -> Iterator[ActionOutcome]:
        """Actions share a trial if they differ only in where vehicles lie on maps that it never runs."""
        where = action.spot.where._replace(cell=action.cell)
        running = {None, where.map_id, *action.needs.maps}  # a vehicle that is ridden lies on none
        anywhere = action.needs.walks  # as a plug-in's command may lead
        far = {key: each for key, each in where.parked if not anywhere and each.map_id not in running}
        near = where._replace(parked=tuple(each for each in where.parked if each[0] not in far))
        case = near, tuple(far), action.kind, action.way, action.what, action.facts, tuple(facts.items())
        if case not in self._ends:
            self._ends[case] = list(self._played(action, where, facts))
        seen: set[tuple[Facts, Spot | None]] = {(FrozenMap(), action.spot)}
        for answers, changes, end, doubt in self._ends[case]:
            if end and far:
                end = end._replace(parked=tuple((key, far.get(key, parking)) for key, parking in end.parked))
            if (changes, spot := end and self.spot_at(end)) not in seen:
                seen.add((changes, spot))
                for fact, value in changes.items():
                    self.values_seen[fact].add(value)
                yield ActionOutcome(answers, changes, spot, doubt)

    def _played(self, action: PlayerAction, where: Whereabouts, facts: _Stated) -> Iterator[_End]:
        def essence(state: GameState) -> Hashable:
            return tuple(self.stated(state, action.facts).values()), self.situations.whereabouts(state)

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
        for end in ends:
            there = None if end.state.ending is not None else self.situations.whereabouts(end.state)
            if not end.held:
                self._look_for_strange_cells(end.state)
            now = self.stated(end.state, action.facts) if there else {}
            changes = FrozenMap({fact: value for fact, value in now.items() if value != facts.get(fact)})
            if end.doubt:
                self.blind_spots[end.doubt] = None
                continue
            there = there and there._replace(
                held=end.held, moment=end.moment, racing=end.racing, fleeting=end.fleeting
            )
            yield _End(end.answers, changes, there, end.doubt)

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
        if action.by:
            yield from action.by.begun(action, branch)
            return
        game = Transaction(self.project, branch.state)
        if {"meet": NO_ENCOUNTERS.key, "use": NO_MENU.key}.get(action.kind) in game.globals.turned_off:
            return
        if action.kind == "meet":
            table = encounters.table_at(game, game.party(0))
            if table and any(each.troop == action.what and each.weight for each in table.troops):
                yield branch._replace(keys=(Input(marks=PlaytestMarks(meet=action.what)),))
        elif action.kind == "throw":
            if action.what in game.party(0).items and (loss := self.adjustment(action)):
                grant(game, loss)
                yield branch._replace(state=game.commit())
        elif action.kind == "use":
            if scratch := self.adjustment(action):
                grant(game, scratch)
            game.seats.change(0, menus=(Menu("party"),))
            branch = branch._replace(state=game.commit())
            if action.what in self.project.items:
                ways: list[tuple[str, ...]] = [("items", mention(Kind.ITEM, action.what))]
            elif action.what not in self.project.abilities:
                ways = [(action.what,)]  # an entry of the designer's own
            else:
                users = (mention(Kind.CHARACTER, member.id) for member in game.party(0).members)
                ways = [("abilities", user, mention(Kind.ABILITY, action.what)) for user in users]
            yield from filter(None, (self.trials.answers.picked(branch, *way) for way in ways))
        else:
            keys = (Input(direction=action.way), ACTION)[: ("start", "push", "act").index(action.kind)]
            yield branch._replace(keys=keys)

    def adjustment(self, action: PlayerAction) -> Adjust | None:
        """What stands for a battle or a trap: a potion can be drunk only by someone who is hurt."""
        if action.kind == "throw":
            return Adjust(script=(ChangeItems(item=action.what, amount=-1),))
        item = self.project.items.get(action.what) if action.kind == "use" else None
        return SCRATCH if item and item.role is Role.CONSUMABLE and self.bounds.can_be_hurt else None
