"""Getting on and off vehicles."""

from dataclasses import replace

from engine.model.actors import Vehicle
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import can_stand, ground_allows, tags_at, tiles_allow_landing
from engine.model.maps import Map
from engine.model.project import Project
from engine.state.entities import MapEntity, ParkedVehicle, Party, Ride, step_ticks
from engine.state.transaction import Transaction


def ridden(project: Project, entity: MapEntity) -> Vehicle | None:
    """None for anyone but a party that rides a vehicle which still exists."""
    return project.vehicles.get(entity.ride.vehicle) if isinstance(entity, Party) and entity.ride else None


def is_flying(project: Project, entity: MapEntity) -> bool:
    """Whether it is a party in a vehicle that flies."""
    vehicle = ridden(project, entity)
    return vehicle is not None and vehicle.flies


def pace(project: Project, party: Party, running: bool = False) -> int:
    """The ticks that its step takes."""
    vehicle, setup = ridden(project, party), project.settings.party
    if vehicle:
        return step_ticks(vehicle.speed)
    if party.speed:
        return max(1, step_ticks(party.speed * (setup.running_speed / setup.speed if running else 1)))
    return step_ticks(setup.running_speed if running else setup.speed)


def keeps_to_its_tiles(project: Project, game_map: Map, vehicle: Vehicle, cell: OrderedPair) -> bool:
    """Whether the cell has one of its tags. With no tags, any cell will do."""
    if vehicle.flies or not vehicle.tags:
        return True
    tags = {tag.casefold() for tag in tags_at(project, game_map, cell)}
    return any(tag.casefold() in tags for tag in vehicle.tags)


def leaves_it_for(project: Project, game_map: Map, party: Party, cell: OrderedPair) -> bool:
    """Whether the party would be on foot there: it can stand, and its vehicle has no business there."""
    vehicle = ridden(project, party)
    if not (vehicle and party.ride and can_stand(project, game_map, cell, party.ride.walking_power)):
        return False
    stays = project.settings.event_rules.vehicles_outlast_transfers and vehicle.leave_by == "action_key"
    if vehicle.flies or stays:
        return False
    if vehicle.tags:
        return not keeps_to_its_tiles(project, game_map, vehicle, cell)
    return vehicle.leave_by == "stepping_ashore"


def steps_ashore(project: Project, game_map: Map, party: Party, source: OrderedPair, way: Compass) -> bool:
    """Whether that step takes the party off its vehicle."""
    vehicle = ridden(project, party)
    if not (vehicle and party.ride and vehicle.leave_by == "stepping_ashore"):
        return False
    is_shore = leaves_it_for(project, game_map, party, game_map.beside(source, way))
    return is_shore and not ground_allows(project, game_map, source, way, party.walking_power)


def get_on(transaction: Transaction, party: Party, vehicle: Vehicle, entity: MapEntity | None) -> None:
    """The entity, if there is one, is the vehicle: the party goes onto its cell and takes it along."""
    party = get_off(transaction, party)
    ride = Ride(vehicle.id, party.travel_power)
    if entity and entity.home and entity.placement:
        ride = replace(ride, entity=entity.id)
        transaction.parked.put(entity.id, ParkedVehicle(entity.home, entity.placement))
        transaction.remove(entity)
        if entity.current_location != party.current_location:
            transaction.population.slide(party, entity.current_location)
    transaction.change(party, ride=ride, travel_power=vehicle.travel_power)


def get_off(transaction: Transaction, party: Party) -> Party:
    """The vehicle stays on the party's cell, and `engine.rules.entities.population` puts its entity back."""
    if party.ride is None:
        return party
    if parking := transaction.parked.rows.get(key := party.ride.entity or ""):
        parking = replace(parking, map_id=party.map_id, cell=party.current_location, facing=party.facing)
        transaction.parked.put(key, parking)
    return transaction.change(party, ride=None, travel_power=party.ride.walking_power)


def land(transaction: Transaction, party: Party) -> bool:
    """Get off onto the cell ahead or, failing that or in flight, its own. Returns whether it could."""
    project, here = transaction.project, party.current_location
    game_map = project.maps[party.map_id]
    if party.ride is None:
        return True
    if is_flying(project, party):
        is_open = can_stand(project, game_map, here, party.ride.walking_power)
        is_taken = transaction.population.blocker_at(game_map.id, here, party)
        if is_taken or not (is_open and tiles_allow_landing(project, game_map, here)):
            return False
        get_off(transaction, party)
        return True
    ahead = game_map.beside(here, party.facing)
    refusal = ground_allows(project, game_map, here, party.facing, party.walking_power)
    if not (refusal or transaction.population.blocker_at(game_map.id, ahead, party)):
        transaction.population.slide(get_off(transaction, party), ahead)
    elif can_stand(project, game_map, here, party.ride.walking_power):
        get_off(transaction, party)
    else:
        return False
    return True
