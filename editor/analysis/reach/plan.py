"""All that decides the party's moves, apart from the maps' cells."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from editor.analysis.memo import Memo
from editor.analysis.reach.effects import ON_FOOT, TravelChange
from editor.analysis.reach.sites import ScriptSite, shared_sites, sites_on
from editor.analysis.scripts import Callees, calls_in, laid_by, spawned_by
from editor.analysis.walking import Traveller, tile_rules
from engine.model.actors import Placement
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.model.tiles import TileChoice
from engine.rules.entities.movement import rules_of
from engine.rules.events.addresses import Holder

START = ""  # stands for a marker's id


class Travellers(NamedTuple):
    """Every way for the party to be. Elsewhere a traveller is its number here; 0 starts the game."""

    travellers: tuple[Traveller, ...]
    moored: frozenset[str]  # the vehicles that wait where they are left

    def after(self, number: int, effect: TravelChange) -> int:
        """Whoever is only supposed to exist stays as it is."""
        who = self.travellers[number]
        power = who.on_foot if effect.power is None else effect.power
        ride = _ride_of(who) if effect.ride is None else effect.ride
        for found, other in enumerate(self.travellers):
            if (other.on_foot, _ride_of(other)) == (power, ride):
                return found
        return number

    def on_foot(self, number: int) -> int:
        return self.after(number, TravelChange(ride=ON_FOOT))


def _ride_of(who: Traveller) -> str:
    return who.vehicle.id if who.vehicle else ON_FOOT


class MapPlan(NamedTuple):
    sites: tuple[ScriptSite, ...]
    arrivals: tuple[tuple[str, OrderedPair], ...]  # markers, and the start
    openings: tuple[tuple[OrderedPair, int], ...]  # those that scripts name by a marker


class Plan(NamedTuple):
    cast: Travellers
    maps: dict[str, MapPlan]
    starts: tuple[str, ...]  # START, and the markers at which other parties begin


class _Named(NamedTuple):
    """By the scripts of one map."""

    spawned: set[str]
    called: frozenset[str]
    laid: set[TileChoice]

    @staticmethod
    def by(holders: tuple[Placement | CellEvent, ...]) -> "_Named":
        return _Named(spawned_by(holders), calls_in(holders), laid_by(holders))


class Planner:
    """Reads a map's scripts again only when they, or something that they name, have changed."""

    def __init__(self) -> None:
        self._plans, self._sites = Memo[Plan](), Memo[tuple[ScriptSite, ...]]()
        self._named = Memo[_Named]()

    def plan(self, project: Project, supposed: Iterable[Traveller] = ()) -> Plan:
        """`supposed` joins the cast, whether or not a script gives it."""
        things = [(m.id, m.width, m.height, m.actors, m.events, m.markers) for m in project.maps.values()]
        tables, extra = (project.vehicles, tile_rules(project, project.tilesets)), tuple(supposed)
        entrants = rules_of(project).entrants(project)
        party = project.settings.start, project.settings.party.travel_power, entrants
        source = (
            things,
            tables,
            project.events,
            project.items,
            project.abilities,
            project.troops,
            party,
            extra,
            project.settings.party_menu,
        )
        return self._plans.get(None, source, lambda: self._plan(project, tables, extra))

    def _plan(self, project: Project, tables: object, supposed: tuple[Traveller, ...]) -> Plan:
        def named_on(game_map: Map) -> _Named:
            return self._named.get(game_map.id, game_map.paged, lambda: _Named.by(game_map.paged))

        def sites_of(game_map: Map) -> tuple[ScriptSite, ...]:
            events = callees.of(named[game_map.id].called | called_by_copies)
            own = game_map.width, game_map.height, game_map.actors, game_map.events, arrivals[game_map.id]
            source = own, events, project.vehicles, laid, originals
            return self._sites.get(game_map.id, source, partial(read_sites, game_map))

        def read_sites(game_map: Map) -> tuple[ScriptSite, ...]:
            under = (event for _, cell in arrivals[game_map.id] for event in game_map.events_at(cell))
            return sites_on(project, game_map, {event.id for event in under if event.size != ONE_CELL})

        self._sites.keep_only({None, *project.maps})
        self._named.keep_only(project.maps)
        named = {key: named_on(game_map) for key, game_map in project.maps.items()}
        anywhere: list[Holder] = [*project.events.values(), *project.troops.values()]
        spawned = spawned_by(anywhere).union(*(each.spawned for each in named.values()))
        # Of the tiles, a map's scripts depend only on those that some script lays.
        laid = {
            tile: project.tilesets[tile.tileset].tile(tile.place).passability
            for tile in laid_by(anywhere).union(*(each.laid for each in named.values()))
            if tile.tileset in project.tilesets
        }
        originals = [found[1] for found in map(project.find_placement, sorted(spawned)) if found]
        callees, called_by_copies = Callees(project.events), calls_in(originals)
        usable = project.items, project.abilities, project.events, project.troops, project.settings.party_menu
        shared = self._sites.get(None, (tables, laid, originals, usable), lambda: shared_sites(project))
        arrivals = {key: _arrivals(project, game_map) for key, game_map in project.maps.items()}
        own = {key: sites_of(game_map) for key, game_map in project.maps.items()}
        every = [*shared, *(site for sites in own.values() for site in sites)]
        openings = defaultdict(list)
        at_markers = {opening for site in every for opening in site.outcomes.openings if opening.marker}
        for marker, passability in sorted(at_markers):
            if found := project.find_marker(marker or ""):
                openings[found[0].id].append((found[1].position, passability))
        maps = {key: MapPlan((*own[key], *shared), arrivals[key], tuple(openings[key])) for key in own}
        starts = (START, *(each.start for each in rules_of(project).entrants(project) if each.start))
        return Plan(_cast(project, every, supposed), maps, starts)


def _arrivals(project: Project, game_map: Map) -> tuple[tuple[str, OrderedPair], ...]:
    start = project.settings.start
    places = [(marker.id, marker.position) for marker in game_map.markers]
    if start and start.map == game_map.id:
        places.append((START, start.position))
    return tuple(place for place in places if game_map.contains(place[1]))


def _cast(project: Project, sites: list[ScriptSite], supposed: tuple[Traveller, ...]) -> Travellers:
    changes = [(site, e) for site in sites for e in site.outcomes.effects if e.ride or e.power is not None]
    powers = sorted({effect.power for _, effect in changes if effect.power is not None})
    vehicles = [project.vehicles[key] for key in sorted({e.ride for _, e in changes if e.ride})]
    powers = list(dict.fromkeys([project.settings.party.travel_power, *powers]))
    travellers = [Traveller(power, vehicle) for power in powers for vehicle in (None, *vehicles)]
    travellers += [who for who in supposed if who not in travellers]
    moored = {e.ride for site, e in changes if e.ride and site.is_entity and e.onto_entity}
    return Travellers(tuple(travellers), frozenset(moored))
