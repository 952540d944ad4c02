"""Fits a state to a project that has been edited since, while it runs or while it lay saved."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from engine.model import altering, search
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import STRAIGHT, OrderedPair
from engine.model.ground import can_stand, ground_at
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.maps import Map
from engine.model.project import Project
from engine.rules import edited_scripts, modes, resized_maps
from engine.rules.battle.pages import follow_pages
from engine.rules.entities.population import add_missing, new_game, settle
from engine.rules.events.pages import placement_of, put_on_page
from engine.rules.events.triggers import STALLED, automatic_pages
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state import belongings, rides
from engine.state.copying import changed
from engine.state.entities import MapEntity, Party, entity_id
from engine.state.fighters import refitted
from engine.state.game import GameState
from engine.state.members import regrown
from engine.state.sound import SILENCE
from engine.state.transaction import Transaction
from engine.state.tuning import retune
from engine.state.voice import Voice

_MOST_CELLS_TRIED = 20_000


def reconciled(
    project: Project, state: GameState, before: Project | None = None, keeps_words: bool = False
) -> GameState:
    """What is gone is dropped, what has changed is taken as it is now, and the party stands somewhere it can.

    Given the project as it was `before`, a party whose ground has not changed stays even inside a wall.
    With `keeps_words`, an open dialogue stays as it is unless its command was edited.
    Raises CannotStartError if the party's map is gone and the project has no start.
    """
    if state.known_reframings != project.reframings:
        state, before = resized_maps.on_present_maps(project, state), None
    transaction = Transaction(project, state)
    if not project.has(Kind.LANGUAGE, state.language or ""):
        transaction.globals.language = None
    modes.mode_of(state).follow_edit(transaction)
    for key, parking in list(transaction.parked.rows.items()):
        moored = project.maps.get(parking.map_id or "")
        if parking.map_id and not (moored and moored.contains(parking.cell)):
            transaction.parked.put(key, None)
    for party in transaction.parties():
        _refresh(transaction, party)
        footing = _footing(transaction.project, transaction.party(party.seat))
        if not before or _footing(altering.altered(before, state.alterations), party) != footing:
            _find_footing(transaction, transaction.party(party.seat), was_edited=before is not None)
        edited_scripts.follow_scripts(transaction, party.seat, keeps_words)
        _refresh_battle(transaction, party.seat)
        if before:
            follow_pages(transaction, party.seat, before)
        _close_stale_menus(transaction, party.seat)
        if transaction.seats[party.seat].sound is not SILENCE:  # or else the next tick sees to it
            retune(transaction, party.seat)
    if not (before and _only_painted(before, project)):
        _follow_placements(transaction)
    settle(transaction)
    if any(runs >= STALLED for runs in state.autoruns.values()):
        _give_another_chance(transaction, Transaction(before, state) if before else None)
    return transaction.commit()


def _only_painted(before: Project, after: Project) -> bool:
    """Then no entity has anything to follow, which matters at each move of a brush."""
    if before.maps.keys() != after.maps.keys() or before.swap(maps=after.maps) != after:
        return False
    pairs = ((before.maps[key], new) for key, new in after.maps.items() if before.maps[key] is not new)
    return all(old.swap(tiles=new.tiles, overrides=new.overrides) == new for old, new in pairs)


def _follow_placements(transaction: Transaction) -> None:
    for entity in transaction.entities():
        if entity.placement:
            _follow_placement(transaction, entity)
    for map_id in transaction.globals.running_maps:
        if map_id in transaction.project.maps:
            add_missing(transaction, map_id)
    transaction.activity.invalidate_pages()


def _give_another_chance(transaction: Transaction, before: Transaction | None) -> None:
    """A script that was stopped starts again once it is edited. In a saved game, any may have been."""
    for party in transaction.parties():
        old = [ready.script for ready in automatic_pages(before, before.party(party.seat))] if before else []
        for ready in automatic_pages(transaction, party):
            if ready.script not in old:
                transaction.autoruns.put(ready.run_key, None)


def _refresh_battle(transaction: Transaction, seat: int) -> None:
    if (battle := transaction.seats[seat].battle) and not battle.settled:
        fighters = refitted(transaction.project, Voice(transaction, seat), battle, transaction.party(seat))
        transaction.seats.change(seat, battle=changed(battle, fighters=fighters))


def _close_stale_menus(transaction: Transaction, seat: int) -> None:
    """Those about an item or a member that is gone."""
    menus, prompt = transaction.seats[seat].menus, transaction.seats[seat].prompt
    if prompt and prompt.then and transaction.attempt(listing_of, Screen(transaction, seat, prompt.then)):
        transaction.seats.change(seat, prompt=replace(prompt, then=None))
    for depth, menu in enumerate(menus):
        if transaction.attempt(listing_of, Screen(transaction, seat, menu)):
            transaction.seats.change(seat, menus=menus[:depth])
            return


def _follow_placement(transaction: Transaction, entity: MapEntity) -> None:
    """It stays as scripts have left it, but for what was edited."""
    placement = placement_of(transaction.project, entity)
    game_map = transaction.project.maps.get(entity.map_id)
    if placement is None or game_map is None:
        transaction.remove(entity)
        return
    at_home = entity.id == entity_id(entity.map_id, placement.id)
    may_leave = transaction.project.settings.event_rules.entities_leave_the_map
    is_lost = not (may_leave or game_map.contains(entity.current_location))
    if at_home and (entity.placed_at != placement.position or is_lost):
        cell = placement.position
        transaction.parked.put(entity.id, None)
        entity = transaction.population.place(entity, cell, placed_at=cell, memory=(), forced_route=None)
    elif is_lost:
        transaction.remove(entity)
        return
    page = placement.page(entity.page)
    if entity.page is not None and (page is None or page.stamp != entity.page_stamp):
        put_on_page(transaction, replace(entity, page=None), placement, entity.page if page else None)


def _refresh(transaction: Transaction, party: Party) -> None:
    project = transaction.project
    members = [regrown(project, member) for member in party.members if member.id in project.characters]
    reserve = tuple(regrown(project, member) for member in party.reserve if member.id in project.characters)
    items = FrozenMap({key: count for key, count in party.items.items() if key in project.items})
    transaction.change(party, reserve=reserve, items=items)
    belongings.set_members(transaction, party.seat, members)
    before = {member.id: member for member in (*party.members, *party.reserve)}
    for member in (*members, *reserve):
        _bag_what_lost_its_slot(transaction, party.seat, before[member.id], member)
    menus = transaction.seats[party.seat].menus
    if len(members) < len(party.members) and menus and menus[0].name == "party":
        transaction.seats.change(party.seat, menus=menus[:1])  # its pages know members by their places
    if party.ride and (vehicle := project.vehicles.get(party.ride.vehicle)):
        transaction.change(party, travel_power=vehicle.travel_power)
    else:
        rides.get_off(transaction, party)


def _bag_what_lost_its_slot(transaction: Transaction, seat: int, old: Character, new: Character) -> None:
    """As when their class or the game's slots have been edited."""
    if old.equipment != new.equipment:
        for key, count in (Counter(old.equipment) - Counter(new.equipment)).items():
            if key in transaction.project.items:
                belongings.add_items(transaction, seat, key, count)
                if (battle := transaction.seats[seat].battle) and not battle.settled:  # it holds the bag
                    items = battle.items.set(key, min(MAX_OF_AN_ITEM, battle.items.get(key, 0) + count))
                    transaction.seats.change(seat, battle=changed(battle, items=items))


def _footing(project: Project, party: Party) -> object:
    game_map = project.maps.get(party.map_id)
    inside = game_map and game_map.contains(party.current_location)
    return inside, game_map and ground_at(project, game_map, party.current_location), party.travel_power


def _is_placed_by_a_script(transaction: Transaction, party: Party, was_edited: bool) -> bool:
    """Whether it may be meant to be where no walk leads, as on a bed or on its way through a wall."""
    game_map = transaction.project.maps.get(party.map_id)
    if game_map is None:
        return False
    if not game_map.contains(party.current_location):
        may_leave = transaction.project.settings.event_rules.entities_leave_the_map
        return may_leave and bool(party.forced_route or transaction.seats[party.seat].threads)
    if party.options.through or rides.is_flying(transaction.project, party):
        return True
    is_in_a_scene = transaction.seats[party.seat].threads and party.last_location == party.current_location
    if was_edited or not (party.forced_route or is_in_a_scene):  # one that walked there had open ground
        return False
    around = (game_map.beside(party.current_location, way) for way in STRAIGHT)
    return any(can_stand(transaction.project, game_map, cell, party.travel_power) for cell in around)


def _find_footing(transaction: Transaction, party: Party, was_edited: bool) -> None:
    if _is_placed_by_a_script(transaction, party, was_edited):
        return
    if modes.mode_of(transaction.globals).may_stand_in_a_wall(transaction, party):
        return
    project = transaction.project
    game_map = project.maps.get(party.map_id)
    cell = None
    if game_map:
        cell = _nearest_footing(project, game_map, party.current_location, party.travel_power)
        if cell is None and game_map.contains(party.current_location):
            return  # the whole map is closed to it, as it is halfway through repainting
    if cell is None:
        fresh = new_game(transaction.authored).party()
        party = transaction.change(rides.get_off(transaction, party), map_id=fresh.map_id)
        cell = fresh.current_location
    if cell != party.current_location:
        transaction.population.place(party, cell, forced_route=None)


def _nearest_footing(project: Project, game_map: Map, cell: OrderedPair, power: int) -> OrderedPair | None:
    def beside(here: OrderedPair) -> Iterable[OrderedPair]:
        return filter(game_map.contains, map(here.towards, STRAIGHT))

    cells = islice(search.reachable([game_map.nearest_cell(cell)], beside), _MOST_CELLS_TRIED)
    return next((each for each in cells if can_stand(project, game_map, each, power)), None)
