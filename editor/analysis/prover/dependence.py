"""The facts of a game that setting off an event may read or write."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from editor.analysis.prover.footprints import ABOUT, ANYTHING, GOLD, SELF, TIMER, Fact, Footprint, effects_in
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.prover.situations import cell_fact
from editor.analysis.transfers import cells_naming
from engine.commands import effects
from engine.model.actors import Placement
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.scripts import CellEvent, SpecialEvent
from engine.rules.events.pages import event_origin
from engine.state.entities import entity_id, party_id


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
    gold: bool = False
    heeds: frozenset[Fact] = frozenset()  # all but those that it only counts up
    counts: frozenset[Fact] = frozenset()  # those that one of its scripts only counts up
    walks: bool = False  # someone is moved, so anyone may be in the way
    maps: frozenset[str] = frozenset()  # those that it may take the party to

    def plus(self, *others: "FactUse") -> "FactUse":
        return FactUse(
            self.facts.union(*(other.facts for other in others)),
            self.writes.union(*(other.writes for other in others)),
            self.gold or any(other.gold for other in others),
            self.heeds.union(*(other.heeds for other in others)),
            self.counts.union(*(other.counts for other in others)),
            self.walks or any(other.walks for other in others),
            self.maps.union(*(other.maps for other in others)),
        )


def heeding(facts: Iterable[Fact], writes: bool = False) -> FactUse:
    """The use of what goes by these facts, and with `writes` also changes them."""
    found = frozenset(facts)
    return FactUse(found, found if writes else frozenset(), heeds=found)


def _counts_up(footprint: Footprint) -> bool:
    match footprint.effects:
        case [effects.SetsVariable(adds=int(amount))] | [effects.ChangesItem(amount=amount, varies=False)]:
            return amount > 0
    return False


class Dependence:
    def __init__(self, relevance: Relevance) -> None:
        self._relevance, self._project = relevance, relevance.project
        self.sites: dict[str, list[PlacedHolder]] = {key: [] for key in self._project.maps}
        self.alterable: dict[str, set[OrderedPair]] = {key: set() for key in self._project.maps}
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
        self.alone, self.of, self.of_map = cache(self._needs_alone), cache(self._of), cache(self._of_map)

    def _altered_by(self, site: PlacedHolder) -> Iterator[tuple[effects.ChangesCell, str, OrderedPair]]:
        for change in effects_in(site.holder.prints, effects.ChangesCell):
            if change.marker is None and site.map_id:
                yield change, site.map_id, site.cell
            elif found := self._project.find_marker(change.marker or ""):
                yield change, found[0].id, found[1].position

    def _brought_by(self, change: effects.ChangesCell) -> list[Holder]:
        tile = change.tile if isinstance(change, effects.SetsTile) else None
        if tile is None or tile.tileset not in self._project.tilesets:
            return []
        named = self._project.tilesets[tile.tileset].tile(tile.place).specials
        holders = filter(None, map(self._relevance.holders.get, named))
        return [holder for holder in holders if not holder.automatic]

    def _in_a_game(self, site: PlacedHolder, facts: frozenset[Fact]) -> Iterator[Fact]:
        for fact in facts:
            if fact.about == "own":
                whose, _, letter = fact.key.partition("#")
                other = self._relevance.holders.get(whose)
                if self._relevance.has(*site.holder.own(frozenset([fact]))) and (other or whose == SELF):
                    placed = PlacedHolder(other, "", ORIGIN) if other else site
                    yield Fact("switch", f"{placed.owner}#{letter}")
            elif fact not in (GOLD, ANYTHING) and fact.about != "unfollowed" and self._relevance.has(fact):
                yield fact

    def _needs_alone(self, site: PlacedHolder) -> FactUse:
        holder = site.holder
        reads = holder.asks.union(*(each.reads for each in holder.prints))
        writes = set(self._in_a_game(site, frozenset().union(*(each.writes for each in holder.prints))))
        writes |= {cell_fact(map_id, cell) for _, map_id, cell in self._altered_by(site)}
        if ANYTHING in reads:
            for kind, about in ABOUT.items():
                writes |= {Fact(about, key) for key in self._project.all_of(kind)}
        read = frozenset(self._in_a_game(site, reads))
        counted = {fact for each in holder.prints if _counts_up(each) for fact in each.writes}
        counted -= {fact for each in holder.prints if not _counts_up(each) for fact in each.writes}
        heeded = writes if ANYTHING in reads else writes - counted
        counts = frozenset(writes - heeded)
        return FactUse(read | writes, frozenset(writes), GOLD in reads, read | heeded, counts)

    def _of(self, site: PlacedHolder) -> FactUse:
        """With what starts by itself wherever it leads, and with what stands in the way of its routes."""
        needs, sites, maps, walks = FactUse(), {site: None}, {site.map_id}, False
        waiting = [site]
        for site in waiting:
            needs = needs.plus(self.alone(site))
            for each in site.holder.prints:
                walks = walks or each.has(effects.Anything, effects.Walks, effects.Places, effects.Disembarks)
                others = list(self._spawned_by(each, site))
                if each.impact == "party":
                    for game_map, marker in filter(None, map(self._project.find_marker, each.markers)):
                        maps.add(game_map.id)
                        others += (
                            other for other in self.sites[game_map.id] if other.holder.starts_by_itself
                        )
                        # The ground there decides whether the party keeps its vehicle.
                        needs = needs.plus(self.ground(game_map.id, [marker.position]))
                for transfer in effects_in([each], effects.MovesPartyAnywhere):
                    walks = True  # so that the ground of every cell counts
                    if transfer.map in self.sites:
                        maps.add(transfer.map)
                        others += (
                            other for other in self.sites[transfer.map] if other.holder.starts_by_itself
                        )
                waiting += (other for other in dict.fromkeys(others) if other not in sites)
                sites |= dict.fromkeys(others)
        needs = needs.plus(FactUse(walks=walks, maps=frozenset(maps)))
        return needs.plus(*map(self.surroundings, filter(None, maps))) if walks else needs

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

    def ground(self, map_id: str, cells: Iterable[OrderedPair]) -> FactUse:
        """The use of those of the cells that scripts can alter."""
        return heeding(cell_fact(map_id, cell) for cell in cells if cell in self.alterable[map_id])

    def _of_map(self, map_id: str) -> FactUse:
        """Of what starts there by itself, which any change may set going."""
        return FactUse().plus(*(self.of(site) for site in self.sites[map_id] if site.holder.starts_by_itself))

    def surroundings(self, map_id: str) -> FactUse:
        """The use of all that decides where someone can walk on that map."""
        entities = [site for site in self.sites[map_id] if isinstance(site.holder.thing, Placement)]
        entities = [site for site in entities if site.holder.id not in self._relevance.fixtures]
        entities += (PlacedHolder(holder, map_id, ORIGIN) for holder in self._relocated)
        facts = {fact for site in entities for fact in self._in_a_game(site, site.holder.asks)}
        return heeding(facts).plus(self.ground(map_id, self.alterable[map_id]))
