"""Where the party stands when a script begins."""

from itertools import islice
from typing import NamedTuple

from editor.analysis.finding.map_uses import all_uses
from engine.commands.party import Transfer
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ground import ground_at, is_counter
from engine.model.maps import Map
from engine.model.scripts import CellEvent, Trigger
from engine.model.search import AStar
from engine.state.transaction import Transaction

_FROM_BELOW_FIRST = (Compass.NORTH, Compass.EAST, Compass.WEST, Compass.SOUTH)
_MOST_CELLS_TRIED = 2000


class PartyPlace(NamedTuple):
    cell: OrderedPair
    facing: Compass


def _is_free(game: Transaction, game_map: Map, cell: OrderedPair) -> bool:
    party = game.party(0)
    ground = ground_at(game.project, game_map, cell) if game_map.contains(cell) else None
    if ground is None or ground.passability > party.travel_power:
        return False
    return not game.population.blocker_at(game_map.id, cell, party)


def beside(game: Transaction, game_map: Map, target: OrderedPair, trigger: Trigger) -> list[PartyPlace]:
    """Each place from which the party sets off what is on a cell. There is always one."""
    places = []
    for facing in _FROM_BELOW_FIRST:
        cell = game_map.beside(target, facing.opposite)
        if trigger is Trigger.ACTION and is_counter(game.project, game_map, cell):
            cell = game_map.beside(cell, facing.opposite)
        if _is_free(game, game_map, cell):
            places.append(PartyPlace(cell, facing.opposite if trigger is Trigger.LEAVE else facing))
    on_it = PartyPlace(target, places[0].facing if places else Compass.NORTH)
    is_walked_onto = trigger in (Trigger.BUMP, Trigger.TOUCH) and _is_free(game, game_map, target)
    if trigger is Trigger.ENTER or is_walked_onto or not places:
        return [on_it]
    if trigger is Trigger.ACTION and _is_free(game, game_map, target):
        places.append(on_it)
    return places


def around(game: Transaction, game_map: Map, event: CellEvent, trigger: Trigger) -> list[PartyPlace]:
    """As `beside`, for an event of any size. Those nearest to the middle of its lower edge come first."""
    (left, top), (right, bottom) = event.position, event.last_cell
    rim = {OrderedPair(x, y) for x in range(left, right + 1) for y in (top, bottom)}
    rim |= {OrderedPair(x, y) for x in (left, right) for y in range(top, bottom + 1)}
    middle = OrderedPair((left + right) // 2, bottom)
    cells = sorted(filter(game_map.contains, rim), key=lambda cell: (cell.distance(middle), cell))
    places = [place for cell in cells or [event.position] for place in beside(game, game_map, cell, trigger)]
    usable = [place for place in places if _is_free(game, game_map, place.cell)]
    if trigger is Trigger.ENTER:
        ways_in = [_way_in(game, game_map, event, place.cell) for place in usable]
        usable = list(filter(None, ways_in)) or usable
    if trigger is Trigger.LEAVE:
        usable = [place for place in usable if not event.covers(place.cell)]
    return usable or places[:1]


def _way_in(game: Transaction, game_map: Map, event: CellEvent, cell: OrderedPair) -> PartyPlace | None:
    """None if no step from outside the event leads onto that cell of it."""
    for facing in _FROM_BELOW_FIRST:
        source = game_map.beside(cell, facing.opposite)
        if not event.covers(source) and _is_free(game, game_map, source):
            return PartyPlace(cell, facing)
    return None


def cell_set_off(game_map: Map, event: CellEvent, trigger: Trigger, place: PartyPlace) -> OrderedPair:
    """Which of the event's cells the party sets off from that place. Commands call it “this cell”."""
    way = place.facing.opposite if trigger is Trigger.LEAVE else place.facing
    (left, top), (right, bottom) = event.position, event.last_cell
    nearest = OrderedPair(max(left, min(right, place.cell.x)), max(top, min(bottom, place.cell.y)))
    beyond = game_map.beside(place.cell, way)
    return beyond if trigger is not Trigger.ENTER and event.covers(beyond) else nearest


def entrances(game: Transaction, game_map: Map) -> list[PartyPlace]:
    """The start, and where transfers arrive. A map with neither is entered near its middle."""
    settings = game.project.settings
    places = []
    if settings.start and settings.start.map == game_map.id and game_map.contains(settings.start.position):
        places.append(PartyPlace(settings.start.position, settings.party.facing))
    arrivals = {use.target for use in all_uses(game.authored) if isinstance(use.trail[-1], Transfer)}
    for marker in game_map.markers:
        if marker.id in arrivals and game_map.contains(marker.position):
            places.append(PartyPlace(marker.position, marker.facing or settings.party.facing))
    return places or [PartyPlace(_near_the_middle(game, game_map), settings.party.facing)]


def _near_the_middle(game: Transaction, game_map: Map) -> OrderedPair:
    middle = OrderedPair(game_map.width // 2, game_map.height // 2)
    search = AStar[OrderedPair, Compass](middle, lambda cell: 0)
    for cell in islice(search, _MOST_CELLS_TRIED):
        if _is_free(game, game_map, cell):
            return cell
        for way in STRAIGHT:
            if search.improves(cell.towards(way), search.costs[cell] + 1):
                search.reach(cell.towards(way), search.costs[cell] + 1, cell, way)
    return middle
