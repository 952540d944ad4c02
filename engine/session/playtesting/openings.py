"""Begins a game from a starting state, and makes one of a game under way."""

from collections.abc import Iterator
from dataclasses import replace

from engine.model.actors import Start, Stock
from engine.model.characters import Character
from engine.model.frozen import FrozenMap
from engine.model.ids import new_id
from engine.model.openings import Mooring, Opening, Recruit, StartingState, Tally
from engine.model.project import Project
from engine.model.quests import QuestProgress, lacks_its_stage
from engine.rules.entities.population import at_the_title, new_game, settle
from engine.state.belongings import add_items, set_members
from engine.state.entities import MapEntity, ParkedVehicle, Ride, entity_id
from engine.state.game import GameState
from engine.state.members import growth_of, healed, regrown
from engine.state.quests import in_the_log, passed_stages, put_at
from engine.state.rides import get_off, get_on, leaves_it_for
from engine.state.transaction import Transaction


def opened(project: Project, opening: Opening, seats: int = 1) -> GameState:
    """Whatever the starting state names that is gone is left out. Raises CannotStartError."""
    wanted = project.starting_states.get(opening.state or "")
    own = wanted.place if wanted and wanted.place and wanted.place.map in project.maps else None
    place = opening.place or own or project.settings.start
    state = replace(new_game(project.with_settings(start=place), seats, opening.seed), playtest=True)
    if wanted:
        # With no map alive, so that entities are born into the story as it stands.
        parties = FrozenMap[str, MapEntity]({party.id: party for party in map(state.party, range(seats))})
        transaction = Transaction(project, replace(state, entities=parties, running_maps=()))
        _set_the_world(transaction, wanted)
        for seat in range(seats):
            _fit_out(transaction, seat, wanted)
        settle(transaction)
        state = transaction.commit()
    return at_the_title(state) if opening.title else state


def _set_the_world(transaction: Transaction, wanted: StartingState) -> None:
    for switch in (*wanted.switches, *wanted.own_switches):
        transaction.set_switch(switch, True)
    for tally in wanted.variables:
        if getattr(transaction.project.variables.get(tally.variable), "role", "") == "text":
            transaction.globals.texts = transaction.globals.texts.set(tally.variable, tally.text)
        else:
            transaction.set_variable(tally.variable, tally.value)
    transaction.globals.turned_off = wanted.turned_off
    quests = transaction.project.quests
    for progress in wanted.quests:
        if progress.quest in quests and not lacks_its_stage(quests, progress):
            put_at(transaction, quests[progress.quest], progress.stage)
    for alteration in wanted.alterations:
        transaction.alter(alteration)
    for mooring in wanted.moorings:
        found = transaction.project.find_placement(mooring.entity)
        if found and (mooring.map in transaction.project.maps or (not mooring.map and wanted.vehicle)):
            parking = ParkedVehicle(found[0].id, mooring.entity, mooring.map, mooring.cell)
            transaction.parked.put(entity_id(found[0].id, mooring.entity), parking)


def _fit_out(transaction: Transaction, seat: int, wanted: StartingState) -> None:
    project = transaction.project
    party = transaction.party(seat)
    party = transaction.change(party, gold=wanted.gold, items=FrozenMap(), travel_power=wanted.travel_power)
    for stock in wanted.items:
        if stock.item in project.items:
            add_items(transaction, seat, stock.item, stock.count)
    recruits = {each.who: each for each in wanted.members if each.who in project.characters}
    if recruits:
        set_members(transaction, seat, (_recruited(project, recruit) for recruit in recruits.values()))
    if vehicle := project.vehicles.get(wanted.vehicle or ""):
        get_on(transaction, party, vehicle, None)
        ridden = [key for key, parking in transaction.parked.rows.items() if seat == 0 and not parking.map_id]
        ride = Ride(vehicle.id, wanted.travel_power, min(ridden, default=None))
        party = transaction.change(party, ride=ride)
        if leaves_it_for(project, project.maps[party.map_id], party, party.current_location):
            get_off(transaction, party)


def _recruited(project: Project, recruit: Recruit) -> Character:
    character = project.characters[recruit.who].swap(given_class=recruit.given_class, gains=recruit.gains)
    least, next_level = (
        growth_of(project, character).experience_for(recruit.level + more) for more in (0, 1)
    )
    member = character.swap(
        experience=min(least + recruit.experience, next_level - 1),
        equipment=recruit.equipment,
        taught=recruit.taught,
        forgotten=recruit.forgotten,
        given_name=recruit.given_name,
    )
    return healed(project, regrown(project, member))


def _as_recruit(member: Character) -> Recruit:
    return Recruit(
        who=member.id,
        level=member.level,
        equipment=member.equipment,
        taught=member.taught,
        forgotten=member.forgotten,
        given_name=member.given_name,
        given_class=member.given_class,
        gains=member.gains,
        experience=member.experience - member.growth.experience_for(member.level),
    )


def _progress_in(transaction: Transaction) -> Iterator[QuestProgress]:
    for quest in in_the_log(transaction):
        passed = [stage.id for stage in passed_stages(transaction, quest)]
        for stage in (*passed, quest.key_at(transaction.variable(quest.id))):
            yield QuestProgress(quest=quest.id, stage=stage)


def captured(project: Project, state: GameState, name: str) -> StartingState:
    """The first party and the story as they stand, under a new id."""
    party, variables, parked = state.party(), sorted(state.variables.items()), sorted(state.parked.items())
    tallies = [Tally(variable=key, value=number) for key, number in variables]
    tallies += [Tally(variable=key, text=text) for key, text in sorted(state.texts.items())]
    return StartingState(
        id=new_id(name),
        name=name,
        members=tuple(map(_as_recruit, party.members)),
        gold=party.gold,
        items=tuple(Stock(item=item, count=count) for item, count in sorted(party.items.items())),
        travel_power=party.walking_power,
        vehicle=party.ride.vehicle if party.ride else None,
        switches=tuple(sorted(state.switches.keys() & project.switches.keys())),
        variables=tuple(each for each in tallies if each.variable in project.variables),
        turned_off=state.turned_off,
        quests=tuple(_progress_in(Transaction(project, state))),
        place=Start(map=party.map_id, position=party.current_location),
        own_switches=tuple(sorted(key for key in state.switches if "#" in key)),
        alterations=tuple(alteration for _, alteration in sorted(state.alterations.items())),
        moorings=tuple(Mooring(entity=each.placement, map=each.map_id, cell=each.cell) for _, each in parked),
    )
