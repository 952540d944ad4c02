"""Brings entities to life: the parties of a new game, and a map's placements while a party is on it."""

from engine.model.actors import Placement
from engine.model.project import Project
from engine.rules.behaviours import FIRES_EVENTS, RESPONDS, THINKS
from engine.rules.intelligences import Human
from engine.rules.movement import MOVE_RULES
from engine.state.entities import MapEntity, Party, entity_id, party_id, step_ticks
from engine.state.game import GameState, Seat
from engine.state.transaction import Transaction


class CannotStartError(ValueError):
    """The project lacks something that a game cannot begin without."""


def new_game(project: Project, seats: int = 1, seed: int = 0) -> GameState:
    """The state at tick 0, with one party for each seat."""
    start, setup = project.settings.start, project.settings.party
    if start is None or start.map not in project.maps:
        raise CannotStartError("The party has no start. Place one in Entities mode.")
    if not project.maps[start.map].contains(start.position):
        raise CannotStartError("The party's start lies outside its map. Place it again in Entities mode.")
    if project.settings.move_rules not in MOVE_RULES:
        raise CannotStartError(
            f"The game needs the move rules “{project.settings.move_rules}”, which are not installed."
        )
    characters = [project.characters[member] for member in setup.members if member in project.characters]
    members = tuple(c.evolve(current_hp=min(c.current_hp, c.maximum_hp)) for c in characters)
    transaction = Transaction(project, GameState(seed=seed, seats=(Seat(),) * seats))
    for seat in range(seats):
        transaction.add(
            Party(
                id=party_id(seat),
                seat=seat,
                members=members,
                map_id=start.map,
                current_location=start.position,
                last_location=start.position,
                control=Human(seat=seat),
                behaviours=(THINKS, FIRES_EVENTS),
                facing=setup.facing,
                sprite=members[0].sprite if members else None,
                travel_power=setup.travel_power,
                step_ticks=step_ticks(setup.speed),
            )
        )
    populate(transaction)
    return transaction.commit()


def populate(transaction: Transaction) -> None:
    """A map that the last party leaves is forgotten, and starts afresh when it is entered again."""
    occupied = tuple(sorted({party.map_id for party in transaction.parties()}))
    if occupied == transaction.running_maps:
        return
    for entity in transaction.entities():
        if entity.map_id not in occupied:
            transaction.remove(entity)
    for map_id in occupied:
        if map_id not in transaction.running_maps:
            for placement in transaction.project.maps[map_id].actors:
                transaction.add(_spawn(map_id, placement))
    transaction.set_running_maps(occupied)


def _spawn(map_id: str, placement: Placement) -> MapEntity:
    return MapEntity(
        id=entity_id(map_id, placement.id),
        placement=placement.id,
        map_id=map_id,
        current_location=placement.position,
        last_location=placement.position,
        control=placement.control,
        behaviours=(THINKS, RESPONDS),
        facing=placement.facing,
        sprite=placement.sprite,
        travel_power=placement.travel_power,
        solid=placement.solid,
        step_ticks=step_ticks(placement.speed),
    )
