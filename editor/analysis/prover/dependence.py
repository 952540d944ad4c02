"""The facts of a game that setting off an event may read or write."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from editor.analysis.prover.battle_footprints import CALM, RandomBattle, random_troops
from editor.analysis.prover.counters import CounterUse
from editor.analysis.prover.footprints import (
    ABOUT,
    ANYTHING,
    GOLD,
    NO_ENCOUNTERS,
    SELF,
    TIMER,
    Fact,
    Footprint,
    effects_in,
    facts_named,
    read_by,
)
from editor.analysis.prover.relevance import Holder, Relevance, pages_of
from editor.analysis.prover.situations import cell_fact
from editor.analysis.transfers import cells_naming
from engine.commands import effects
from engine.model.actors import Placement
from engine.model.fields import THE_PARTY
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.scripts import CellEvent, SpecialEvent, Trigger
from engine.rules.events.pages import event_origin
from engine.state.entities import entity_id, party_id

_AT_HAND = 4  # steps: from where the party stands to what it sets off across a counter, and off a vehicle
_COMPANIONS = {
    "hp": ("member", "growth", "worn", "status"),
    "mp": ("member", "growth", "worn"),
    "status": ("member", "hp"),
    "worn": ("member",),
    "growth": ("member",),
}


class PlacedHolder(NamedTuple):
    """A holder where it stands."""

    holder: Holder
    map_id: str
    cell: OrderedPair

    @property
    def owner(self) -> str:
        """The key of its own switches."""
        holder, thing = self.holder, self.holder.thing
        if holder.home and isinstance(thing, Placement):
            return entity_id(holder.home.id, thing.id)
        if isinstance(thing, CellEvent) or (isinstance(thing, SpecialEvent) and not holder.automatic):
            return event_origin(thing, self.map_id, self.cell).owner
        return thing.id if holder.automatic else party_id(0)


class FactUse(NamedTuple):
    facts: frozenset[Fact] = frozenset()  # read or written
    writes: frozenset[Fact] = frozenset()
    walks: bool = False  # someone is moved, so anyone may be in the way
    maps: frozenset[str] = frozenset()  # those that it may take the party to
    sites: frozenset[PlacedHolder] = frozenset()  # whose scripts may run
    counters: tuple[tuple[Fact, CounterUse], ...] = ()  # what is done with counts outside those scripts
    lazy: frozenset[Fact] = frozenset()  # the facts that it uses only as `sites` and `counters` say
    exact: frozenset[Fact] = frozenset()  # those of which each value counts, whatever its scripts say

    def plus(self, *others: "FactUse") -> "FactUse":
        uses = [each for each in (self, *others) if each is not _NOTHING]
        if len(uses) < 2:
            return uses[0] if uses else self
        none = frozenset[Any]()
        facts = none.union(*(each.facts for each in uses))
        return FactUse(
            facts,
            none.union(*(each.writes for each in uses)),
            any(each.walks for each in uses),
            none.union(*(each.maps for each in uses)),
            none.union(*(each.sites for each in uses)),
            tuple(counter for each in uses for counter in each.counters),
            facts.difference(*(each.facts - each.lazy for each in uses)),
            none.union(*(each.exact for each in uses)),
        )


_NOTHING = FactUse()


def heeding(facts: Iterable[Fact], writes: bool = False) -> FactUse:
    """The use of what goes by these facts, and with `writes` also changes them."""
    found = frozenset(facts)
    return FactUse(found, found if writes else frozenset()) if found else _NOTHING


def counting(fact: Fact, use: CounterUse) -> FactUse:
    """The use of what changes one count in a way that is known."""
    facts = frozenset([fact])
    return FactUse(facts, facts, counters=((fact, use),), lazy=facts)


class Dependence:
    def __init__(self, relevance: Relevance) -> None:
        self._relevance, self._project = relevance, relevance.project
        self.sites: dict[str, list[PlacedHolder]] = {key: [] for key in self._project.maps}
        self.alterable: dict[str, set[OrderedPair]] = {key: set() for key in self._project.maps}
        for key, hazardous in relevance.hazards.items():  # so that each step onto one is tried
            self.alterable[key] |= hazardous
        for holder in relevance.holders.values():
            if holder.home:
                self.sites[holder.home.id] += (PlacedHolder(holder, *place) for place in holder.places)
            elif holder.automatic:
                for key, sites in self.sites.items():
                    sites.append(PlacedHolder(holder, key, ORIGIN))
            elif isinstance(holder.thing, SpecialEvent):
                for key, game_map in self._project.maps.items():
                    cells = cells_naming(self._project, game_map, holder.id)
                    self.sites[key] += (PlacedHolder(holder, key, cell) for cell in cells)
        usable = (PlacedHolder(each, "", ORIGIN) for each in relevance.holders.values() if not each.triggers)
        changing = [*(site for sites in self.sites.values() for site in sites), *usable]
        for holder in relevance.holders.values():
            if holder.home and isinstance(holder.thing, Placement):
                bridges = any(page.options.passability is not None for page in holder.thing.pages)
                self.alterable[holder.home.id].update([holder.thing.position] * bridges)
        # A tile that is put down brings its own events, which may change the cell again.
        known = set(changing)
        for site in changing:
            for change, map_id, cell in self._altered_by(site):
                self.alterable[map_id].add(cell)
                brought = (PlacedHolder(each, map_id, cell) for each in self._brought_by(change))
                news = [each for each in brought if each not in known]
                known.update(news)
                self.sites[map_id] += news
                changing += news
        relocations = effects_in(relevance.every_footprint, effects.Relocates)
        self._relocated = list(filter(None, (relevance.holders.get(each.who or "") for each in relocations)))
        self.of_meeting = cache(self._of_meeting)
        self.alone, self.of, self.of_map = cache(self._needs_alone), cache(self._of), cache(self._of_map)

    def _altered_by(self, site: PlacedHolder) -> Iterator[tuple[effects.ChangesCell, str, OrderedPair]]:
        for change in effects_in(site.holder.prints, effects.ChangesCell):
            if change.marker is None and site.map_id:
                cells = (site.cell, *self._relevance.stands_on.get(site.holder.id, ()))
                yield from ((change, site.map_id, cell) for cell in dict.fromkeys(cells))
            elif found := self._project.find_marker(change.marker or ""):
                yield change, found[0].id, found[1].position

    def _brought_by(self, change: effects.ChangesCell) -> list[Holder]:
        tile = change.tile if isinstance(change, effects.SetsTile) else None
        if tile is None or tile.tileset not in self._project.tilesets:
            return []
        named = self._project.tilesets[tile.tileset].tile(tile.place).specials
        holders = filter(None, map(self._relevance.holders.get, named))
        return [holder for holder in holders if not holder.automatic]

    def in_a_game(self, site: PlacedHolder, facts: frozenset[Fact]) -> Iterator[Fact]:
        """Those of a script's facts that matter, as a game has them when it runs at that site."""
        for fact in facts:
            if fact.about == "own":
                whose, _, letter = fact.key.partition("#")
                other = self._relevance.holders.get(whose)
                if self._relevance.has(*site.holder.own(frozenset([fact]))) and (other or whose == SELF):
                    placed = PlacedHolder(other, "", ORIGIN) if other else site
                    yield Fact("switch", f"{placed.owner}#{letter}")
            elif fact != ANYTHING and fact.about != "unfollowed" and self._relevance.has(fact):
                yield fact

    def _needs_alone(self, site: PlacedHolder) -> FactUse:
        holder = site.holder
        reads = holder.asks.union(*(each.reads for each in holder.prints))
        writes = set(self.in_a_game(site, frozenset().union(*(each.writes for each in holder.prints))))
        writes |= {cell_fact(map_id, cell) for _, map_id, cell in self._altered_by(site)}
        if ANYTHING in reads:
            for kind, about in ABOUT.items():
                writes |= {Fact(about, key) for key in self._project.all_of(kind)}
            writes.add(GOLD)
        facts = frozenset(self.with_companions({*self.in_a_game(site, reads), *writes}))
        if ANYTHING in reads:
            return FactUse(facts, frozenset(writes))
        lazy = frozenset(fact for fact in facts if fact.about != "cell")
        exact = frozenset(writes if Trigger.PARALLEL in holder.triggers else ())
        return FactUse(facts, frozenset(writes), sites=frozenset([site]), lazy=lazy, exact=exact)

    def with_companions(self, facts: Iterable[Fact]) -> set[Fact]:
        """With those that matter and give them their meaning, as a member's level does their HP."""
        found, party = set(facts), self._relevance.party
        for fact in filter(party.may_be_worn, list(found)):
            found.update(
                Fact("worn", key) for key in party.dressed if self._project.items[fact.key].suits(key)
            )
        if self._gear_changes_points:
            points = facts_named((about, f.key) for f in found if f.about == "worn" for about in ("hp", "mp"))
            found.update(filter(self._relevance.has, points))
        members = {fact.key for fact in found if fact.about in _COMPANIONS}
        companions = facts_named(
            (other, fact.key) for fact in found for other in _COMPANIONS.get(fact.about, ())
        )
        return found | set(filter(self._relevance.has, companions)) if members else found

    @cached_property
    def _gear_changes_points(self) -> bool:
        traits = (trait for item in self._project.items.values() for trait in item.traits)
        return any(each.sort == "statistic" and each.figure in ("max_hp", "max_mp") for each in traits)

    def with_the_party(self, needs: FactUse) -> FactUse:
        """With the companions of its facts."""
        return needs.plus(heeding(self.with_companions(needs.facts) - needs.facts))

    def _of(self, site: PlacedHolder) -> FactUse:
        """With what starts by itself wherever it leads, and with what stands in the way of its routes."""
        needs, sites, maps, walks = _NOTHING, {site: None}, {site.map_id}, False
        waiting, is_placed = [site], False  # whether the very cell that the party is on matters
        for site in waiting:
            needs = needs.plus(self.alone(site))
            walks = walks or site.holder.looks_around
            for each in site.holder.prints:
                walks = walks or each.has(effects.Anything, effects.Walks, effects.Places, effects.Disembarks)
                others = [*self._spawned_by(each, site), *self._fired_by_a_route(each, site)]
                if each.impact == "party":
                    for game_map, marker in filter(None, map(self._project.find_marker, each.markers)):
                        maps.add(game_map.id)
                        others += (
                            other for other in self.sites[game_map.id] if other.holder.starts_by_itself
                        )
                        # The ground there decides whether the party keeps its vehicle.
                        needs = needs.plus(self.ground(game_map.id, [marker.position]))
                for transfer in effects_in([each], effects.MovesPartyAnywhere):
                    is_placed = True
                    for key in self.sites if transfer.any_map else self.sites.keys() & {transfer.map}:
                        maps.add(key)
                        others += (other for other in self.sites[key] if other.holder.starts_by_itself)
                waiting += (other for other in dict.fromkeys(others) if other not in sites)
                sites |= dict.fromkeys(others)
        is_placed |= any(site.holder.id in self._relevance.locating for site in sites)
        needs = needs.plus(FactUse(walks=walks or is_placed, maps=frozenset(maps)))
        for key in filter(None, maps):
            if walks:
                needs = needs.plus(self.surroundings(key, self._reach_of(list(sites), key)))
            elif is_placed:
                needs = needs.plus(self.ground(key, self.alterable[key]))
        return needs

    def _reach_of(self, sites: list[PlacedHolder], map_id: str) -> Callable[[OrderedPair], bool] | None:
        """Tells the cells that their routes may come to, if everyone starts where they were put."""
        game_map, starts, steps = self._project.maps[map_id], list[OrderedPair](), _AT_HAND
        for site in sites:
            if site.holder.starts_by_itself and any(each.has(effects.Walks) for each in site.holder.prints):
                return None  # the party may be anywhere
            if site.holder.home is None and not isinstance(site.holder.thing, SpecialEvent):
                return None
            starts += [site.cell] * (site.map_id == map_id)
            for each in site.holder.prints:
                if each.has(effects.Anything, effects.Places, effects.MovesPartyAnywhere) or each.may_repeat:
                    return None
                starts += (marker.position for marker in game_map.markers if marker.id in each.markers)
                starts += (
                    game_map.placements[key].position for key in game_map.placements.keys() & each.cast
                )
                for walk in effects_in([each], effects.Walks):
                    if walk.repeats or walk.passes_walls or not walk.steps:
                        return None
                    steps += sum(2 * step.times for step in walk.steps if step.moves)
        return lambda cell: any(
            game_map.nearest_image(cell, start).distance(start) <= steps for start in starts
        )

    @cached_property
    def of_the_timer(self) -> FactUse:
        """Of its running out, with whatever event it may then call."""
        usable = (
            PlacedHolder(each, "", ORIGIN) for each in self._relevance.holders.values() if not each.triggers
        )
        sites = (*(site for sites in self.sites.values() for site in sites), *usable)
        return heeding([TIMER], writes=True).plus(*map(self.of, filter(None, map(self._late_part, sites))))

    def _late_part(self, site: PlacedHolder) -> PlacedHolder | None:
        """The site with only those of its commands that run when the time is up."""
        holder, under = site.holder, self._relevance.prints.under
        starts = (each for each in holder.prints if each.has(effects.ChangesTimer))
        late = [inner for each in starts for inner in under(each.command)[1:]]
        asks = holder.asks if any(each.cast for each in late) else frozenset()
        return site._replace(holder=replace(holder, prints=late, asks=asks)) if late else None

    def _spawned_by(self, footprint: Footprint, site: PlacedHolder) -> Iterator[PlacedHolder]:
        for copy in effects_in([footprint], effects.Spawns):
            if original := self._relevance.holders.get(copy.who or ""):
                yield site._replace(holder=original)

    def _fired_by_a_route(self, footprint: Footprint, site: PlacedHolder) -> Iterator[PlacedHolder]:
        """Under rules by which a route's steps fire events while no script holds the party."""
        holder, project = site.holder, self._project
        is_awaited = footprint.command.declared_wait() and Trigger.PARALLEL not in holder.triggers
        if is_awaited or not project.settings.event_rules.routes_fire_events:
            return
        for walk in effects_in([footprint], effects.Walks):
            walker = self._relevance.holders.get(holder.named(walk.who or SELF))
            if walker and walker.home and Trigger.TOUCH in walker.triggers:
                yield from (PlacedHolder(walker, *place) for place in walker.places)
            if walk.who != THE_PARTY or (walk.steps and not any(step.moves for step in walk.steps)):
                continue
            walks = [each for each in effects_in(holder.prints, effects.Walks) if each.who == THE_PARTY]
            steps = [step for each in walks for step in each.steps if step.moves]
            far = 3 + sum(step.count * max(2, abs(step.by.x) + abs(step.by.y)) for step in steps)
            is_open = any(not each.steps or each.repeats for each in walks) or not holder.home
            is_open |= holder.starts_by_itself or any(each.command.kind == "loop" for each in holder.prints)
            markers = (project.find_marker(key) for each in holder.prints for key in each.markers)
            starts = [
                (site.map_id, site.cell),
                *((home.id, at.position) for home, at in filter(None, markers)),
            ]
            anywhere = {
                each.map or site.map_id for each in effects_in(holder.prints, effects.MovesPartyAnywhere)
            }
            for map_id, cell in (*starts, *((key, ORIGIN) for key in sorted(anywhere))):
                for other in self.sites.get(map_id, ()):
                    is_near = is_open or map_id in anywhere or other.cell.distance(cell) <= far
                    if is_near and not other.holder.triggers <= {Trigger.ACTION}:
                        yield other

    def ground(self, map_id: str, cells: Iterable[OrderedPair]) -> FactUse:
        """The use of those of the cells that scripts can alter."""
        found = [cell for cell in cells if cell in self.alterable[map_id]]
        needs = heeding(cell_fact(map_id, cell) for cell in found)
        if found and not self._relevance.hazards.get(map_id, set()).isdisjoint(found):
            troops = sorted(random_troops(self._project, self._project.maps[map_id]))
            needs = needs.plus(
                heeding([CALM], writes=True), *(self.of_meeting(map_id, key) for key in troops)
            )
        return needs

    def _of_meeting(self, map_id: str, troop: str) -> FactUse:
        """Of a random battle with that troop."""
        relevance, zones = self._relevance, self._project.maps[map_id].encounters
        read = (fact for zone in zones for fact in read_by(zone.condition, self._project))
        asked = [fact for fact in read if fact.about in ABOUT.values() or fact == TIMER]
        site = PlacedHolder(relevance.holders[RandomBattle.id_for(troop)], map_id, ORIGIN)
        own = self.alone(site) if map_id in relevance.hazards else self.of(site)
        return own.plus(heeding(asked + [NO_ENCOUNTERS] * self._encounters_can_be_banned))

    @cached_property
    def _encounters_can_be_banned(self) -> bool:
        return any(NO_ENCOUNTERS in each.writes for each in self._relevance.every_footprint)

    def _of_map(self, map_id: str) -> FactUse:
        """Of what starts there by itself, which any change may set going."""
        sites = self.sites[map_id]
        # A page that turns undoes what a route has changed, and so it has to be seen turning.
        routed = (site for site in sites if site.holder.id in self._relevance.routed)
        turning = (site for site in routed if any(page.condition for page in pages_of(site.holder)))
        pages = heeding(fact for site in turning for fact in self.in_a_game(site, site.holder.asks))
        return pages.plus(*(self.of(site) for site in sites if site.holder.starts_by_itself))

    def surroundings(self, map_id: str, is_near: Callable[[OrderedPair], bool] | None = None) -> FactUse:
        """The use of all that decides where someone can walk on that map, or on the cells that are near."""
        entities = [site for site in self.sites[map_id] if isinstance(site.holder.thing, Placement)]
        entities = [site for site in entities if site.holder.id not in self._relevance.fixtures]
        entities = [site for site in entities if not is_near or is_near(site.cell) or site.holder.moves]
        entities += (PlacedHolder(holder, map_id, ORIGIN) for holder in self._relocated)
        if self._project.settings.event_rules.entities_block_each_other:
            entities += (site for site in self.sites[map_id] if isinstance(site.holder.thing, CellEvent))
        facts = {fact for site in entities for fact in self.in_a_game(site, site.holder.asks)}
        return heeding(facts).plus(self.ground(map_id, filter(is_near, self.alterable[map_id])))
