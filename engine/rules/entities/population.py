"""Brings entities to life: the players' parties, and a map's placements while a party is on it."""

from collections.abc import Iterable, Set
from dataclasses import replace
from operator import attrgetter

from engine.model.actors import Placement, Start
from engine.model.entity_options import USUAL_OPTIONS
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.project import Project
from engine.model.tagged import with_its_plugin
from engine.rules.entities.bridges import lay_bridges
from engine.rules.entities.intelligences import Human, Networked
from engine.rules.entities.movement import MOVE_RULES
from engine.rules.events.pages import FIRES_EVENTS, THINKS, turn_pages
from engine.rules.modes import mode_of
from engine.state.entities import MapEntity, Party, entity_id, party_id, step_ticks
from engine.state.game import GameState, Seat, with_options_of
from engine.state.members import joined
from engine.state.screens import Menu
from engine.state.threads import GONE, own_switch
from engine.state.title import UNMOVED
from engine.state.transaction import Transaction

_map_of = attrgetter("map_id")


class CannotStartError(ValueError):
    """The project lacks something that a game cannot begin without."""


class NoStartError(CannotStartError):
    """What it lacks is a place for the party."""


def new_game(project: Project, seats: int = 1, seed: int = 0) -> GameState:
    """The state at tick 0, with one party for each seat."""
    start = project.settings.start
    if start is None or start.map not in project.maps:
        raise NoStartError("The party has no start. Place one in Entities mode.")
    if not project.maps[start.map].contains(start.position):
        raise NoStartError("The party's start lies outside its map. Place it again in Entities mode.")
    if project.settings.move_rules not in MOVE_RULES:
        name = with_its_plugin(project.settings.move_rules)
        raise CannotStartError(f"The game needs the move rules {name}, which are not installed.")
    transaction = Transaction(project, parties_alone(project, seats, seed))
    settle(transaction)
    return transaction.commit()


def at_the_title(state: GameState) -> GameState:
    """A new game waits behind its title screen."""
    first, *others = state.seats
    title = Menu("title", cursor=UNMOVED)
    return replace(state, seats=(replace(first, menus=(title,)), *others))


def parties_alone(project: Project, seats: int = 1, seed: int = 0) -> GameState:
    """With no map brought to life. It is enough for a preview or a battle, and needs no start."""
    setup, start = project.settings.party, project.settings.start or Start(map="", position=ORIGIN)
    members = tuple(joined(project, project.characters[m]) for m in setup.members if m in project.characters)
    items: dict[str, int] = {}
    for stock in setup.items:
        if stock.item in project.items:
            items[stock.item] = min(MAX_OF_AN_ITEM, items.get(stock.item, 0) + stock.count)
    parties = []
    for seat in range(seats):
        lined_up = members[seat:] + members[:seat]  # another leads, so that players can be told apart
        party = Party(
            id=party_id(seat),
            seat=seat,
            members=lined_up,
            had_members=bool(members),
            gold=setup.gold,
            items=FrozenMap(items),
            map_id=start.map,
            current_location=start.position,
            last_location=start.position,
            control=Networked().swap(seat=seat) if seat else Human(),
            behaviours=(THINKS, FIRES_EVENTS),
            facing=setup.facing,
            sprite=lined_up[0].sprite if members else None,
            options=USUAL_OPTIONS.swap(invisible=True) if setup.invisible else USUAL_OPTIONS,
            travel_power=setup.travel_power,
            step_ticks=step_ticks(setup.speed),
        )
        parties.append(party)
    by_id = FrozenMap[str, MapEntity]({party.id: party for party in parties})
    return GameState(seed=seed, seats=(Seat(),) * seats, entities=by_id, known_reframings=project.reframings)


def is_seated(state: GameState, present: Set[int]) -> bool:
    """Whether the state has just these players present."""
    as_they_are = all(seat.absent != (number in present) for number, seat in enumerate(state.seats))
    return as_they_are and max(present) < len(state.seats)


def with_new_party(project: Project, state: GameState, seat: int) -> GameState:
    """As a new game has it, beside the first one unless that is on a vehicle."""
    party, first = parties_alone(project, seat + 1).party(seat), state.party()
    if not first.ride or party.map_id not in project.maps:
        party = replace(party, map_id=first.map_id, current_location=first.current_location)
    party = replace(party, last_location=party.current_location)
    seats = (*state.seats[:seat], Seat(entered=party.map_id), *state.seats[seat + 1 :])
    state = with_options_of(state, replace(state, seats=seats, entities=state.entities.set(party.id, party)))
    transaction = Transaction(project, state)
    settle(transaction)
    return transaction.commit()


def seated(project: Project, state: GameState, present: Set[int]) -> GameState:
    """Whoever has left keeps their party, which is unseen and in nobody's way until they are back."""
    for seat in range(len(state.seats), max(present) + 1):
        state = with_new_party(project, state, seat)
    transaction = Transaction(project, state)
    for seat in range(len(transaction.seats)):
        if transaction.seats[seat].absent == (seat in present):
            transaction.seats.change(seat, absent=seat not in present, parallel=())
            if not mode_of(state).takes_turns:
                transaction.change(transaction.party(seat), hidden=seat not in present)
    return transaction.commit()


def settle(transaction: Transaction) -> None:
    """Bring the entities up to date with where the parties are, and with what their pages ask about."""
    _populate(transaction)
    activity = transaction.activity
    if activity.pages_updated_at != activity.facts_written:
        _bring_back_vehicles(transaction)
        turn_pages(transaction)
        lay_bridges(transaction)
        activity.pages_updated_at = activity.facts_written


def _populate(transaction: Transaction) -> None:
    """A map that the last party leaves is forgotten, and starts afresh when it is entered again."""
    party_maps = tuple(map(_map_of, transaction.parties()))
    if party_maps == transaction.globals.running_maps:  # as nearly always with one player
        return
    occupied = tuple(sorted(set(party_maps)))
    if occupied == transaction.globals.running_maps:
        return
    for entity in transaction.entities():
        if entity.map_id not in occupied:
            transaction.remove(entity)
    for map_id in occupied:
        if map_id not in transaction.globals.running_maps:
            add_missing(transaction, map_id)
    transaction.globals.running_maps = occupied
    transaction.activity.invalidate_pages()


def add_missing(transaction: Transaction, map_id: str, among: Iterable[Placement] | None = None) -> None:
    """Those of a map's placements that are not alive, moored elsewhere or removed for good."""
    for placement in transaction.project.maps[map_id].actors if among is None else among:
        key = entity_id(map_id, placement.id)
        is_elsewhere = key in transaction.parked.rows or transaction.switch(own_switch(key, GONE))
        if not (is_elsewhere or transaction.entity(key)):
            transaction.add(MapEntity.without_page(key, map_id, placement, map_id, placement.position))


def _bring_back_vehicles(transaction: Transaction) -> None:
    for key, parking in sorted(transaction.parked.rows.items()):
        home = transaction.project.maps.get(parking.home)
        placement = home.placements.get(parking.placement) if home else None
        is_due = parking.map_id in transaction.globals.running_maps and not transaction.entity(key)
        if placement and parking.map_id and is_due:
            entity = MapEntity.without_page(key, parking.home, placement, parking.map_id, parking.cell)
            transaction.add(replace(entity, facing=parking.facing))
