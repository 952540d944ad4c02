"""Walks a party to where its player has pointed, by pressing the keys for them."""

from dataclasses import replace

from engine.model.geometry import Compass
from engine.rules.entities.crossing import RunningWorld, running_map_of
from engine.rules.entities.destination_search import DestinationSearch
from engine.rules.entities.movement import Move, RunningMap
from engine.state.entities import TICKS_PER_SECOND, Party
from engine.state.pointer import Destination, PointedCell
from engine.state.transaction import Transaction

_PATIENCE = 3 * TICKS_PER_SECOND  # with a script, or with somebody in the way
_LOOKS_AGAIN_EVERY = 20  # ticks, while it is held up
_LONGEST = 60 * TICKS_PER_SECOND  # such as after somebody who keeps running away
_WALKS_UP_TO = 2  # keys; it runs if there are more, since a pointer has no key for that


def walk_to_destination(transaction: Transaction, seat: int) -> None:
    """Call it before anything reads the keys, if the seat has a destination or its input a goal."""
    keys, party = transaction.inputs[seat], transaction.party(seat)
    destination = transaction.seats[seat].destination
    if keys.goal:
        destination = Destination(party.map_id, _on_the_map(transaction, party, keys.goal), transaction.tick)
    elif keys.direction or keys.action or keys.cancel:
        destination = None
    if destination:
        destination = _go_on(transaction, party, destination)
    if destination is not transaction.seats[seat].destination:
        transaction.seats.change(seat, destination=destination)


def _on_the_map(transaction: Transaction, party: Party, goal: PointedCell) -> PointedCell:
    game_map = transaction.project.maps[party.map_id]
    entity = goal.entity if transaction.entity(goal.entity or "") else None
    world = running_map_of(transaction, party)
    if isinstance(world, RunningWorld) and world.holding(goal.cell):
        return PointedCell(goal.cell, entity, goal.dragged)
    return PointedCell(game_map.nearest_cell(game_map.wrapped(goal.cell)), entity, goal.dragged)


def _is_called_off(transaction: Transaction, party: Party, destination: Destination) -> bool:
    was_sent_away = party.transferred_at is not None and party.transferred_at >= destination.since
    if was_sent_away or party.map_id != destination.map_id or party.forced_route:
        return True
    is_too_long = destination.held_up > _PATIENCE or transaction.tick > destination.since + _LONGEST
    return is_too_long or transaction.seats[party.seat].occupied


def _go_on(transaction: Transaction, party: Party, destination: Destination) -> Destination | None:
    """Presses this tick's key, if one is due. None once there is no more to do."""
    if _is_called_off(transaction, party, destination):
        return None
    if transaction.seats[party.seat].busy:
        return replace(destination, held_up=destination.held_up + 1)
    if max(party.ready_at, party.arrives_at) > transaction.tick:
        return destination
    world = running_map_of(transaction, party)
    if world.rules.prerequisites_met(
        Move(transaction, world.map, party, party.current_location, party.facing)
    ):
        return None  # as in a board game, when the steps are used up
    destination = _with_a_way(world, party, destination)
    if not destination.keys:
        return None
    key = destination.keys[0]
    _press(transaction, party.seat, key.direction, destination.runs)
    if _is_blocked(world, party, destination):  # pushing makes a follower give way
        return replace(destination, held_up=destination.held_up + 1)
    if len(destination.keys) == 1 and not key.moves:
        return None
    return replace(destination, keys=destination.keys[1:], held_up=0)


def _is_blocked(world: RunningMap, party: Party, destination: Destination) -> bool:
    key = destination.keys[0] if destination.keys else None
    return bool(key and key.direction and key.moves and world.check(party, key.direction))


def _with_a_way(world: RunningMap, party: Party, destination: Destination) -> Destination:
    """The way that it has, for as long as that holds."""
    goal, keys = destination.goal, destination.keys
    entity = world.transaction.entity(goal.entity or "")
    if keys != () and entity and entity.map_id == party.map_id and entity.current_location != goal.cell:
        goal, keys = replace(goal, cell=entity.current_location), None
    if keys and keys[0].source != party.current_location:
        keys = None
    if keys and destination.held_up % _LOOKS_AGAIN_EVERY == 0 and _is_blocked(world, party, destination):
        keys = None
    if keys is not None:
        return destination
    keys = DestinationSearch(world.transaction, party.seat, goal).keys()
    return replace(destination, goal=goal, keys=keys, runs=destination.runs or len(keys) > _WALKS_UP_TO)


def _press(transaction: Transaction, seat: int, direction: Compass | None, runs: bool) -> None:
    runs = runs or transaction.seats[seat].options.always_run
    pressed = replace(transaction.inputs[seat], direction=direction, action=direction is None, run=runs)
    transaction.inputs.put(seat, pressed)
