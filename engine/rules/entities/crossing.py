"""Takes a party across the border between two maps of a world, by the stages of the move pipeline."""

from dataclasses import replace

from engine.model.geometry import ORIGIN, Compass, Edges, OrderedPair
from engine.model.ground import can_stand, ground_at
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import JoinedMaps, MapArea, Neighbour, joined_to
from engine.rules.entities.movement import (
    Move,
    MoveStage,
    Refusal,
    RunningMap,
    is_played_in_turns,
    open_and_free,
)
from engine.rules.entities.population import settle
from engine.rules.events.lookahead import by_leaving, by_pressing_on
from engine.rules.events.triggers import start_script
from engine.state.entities import MapEntity, Party, Trail
from engine.state.rides import is_flying, steps_ashore
from engine.state.transaction import Transaction
from engine.state.tuning import leave_map

_BY_A_DOOR = Refusal(MoveStage.CAN_ENTER, "an event on this cell answers a step that way")


def walkable_world(project: Project, game_map: Map) -> JoinedMaps | None:
    """The maps that a party can walk on to. A game that is played in turns keeps to one board."""
    joined = joined_to(project, game_map)
    return None if joined and is_played_in_turns(project) else joined


def running_map_of(transaction: Transaction, party: MapEntity) -> RunningMap:
    """For the steps that its Intelligence chooses. Other entities, and scripts' routes, keep to their map."""
    if type(party) is Party:
        game_map = transaction.project.maps[party.map_id]
        if game_map.world and (joined := walkable_world(transaction.project, game_map)):
            return RunningWorld(transaction, game_map.id, joined)
    return RunningMap(transaction, party.map_id)


def as_on_arrival(transaction: Transaction, seat: int, map_id: str, cell: OrderedPair) -> Transaction:
    """A draft of its own, in which that map has come to life because the party is there."""
    inputs = [transaction.inputs[number] for number in range(len(transaction.seats))]
    draft = Transaction(transaction.authored, transaction.commit(), inputs)
    draft.population.place(draft.party(seat), cell, map_id=map_id)
    settle(draft)
    return draft


def why_not_leave(project: Project, game_map: Map, cell: OrderedPair, way: Compass) -> str | None:
    """Why the cell's edge marks refuse a step off it, or None."""
    ground = ground_at(project, game_map, cell)
    return f"this cell cannot be left to the {way}" if ground and ground.edges & Edges.no_leave(way) else None


def _can_leave(move: Move) -> str | None:
    """The part of `open_and_free` that asks about the map which is left."""
    transaction, game_map, actor, source, way = move
    project = transaction.project
    if is_flying(project, actor):
        return None
    is_held = project.settings.walls_hold and not (isinstance(actor, Party) and actor.ride)
    if is_held and not can_stand(project, game_map, source, actor.travel_power):
        return "it stands on a cell that it could not enter"
    return why_not_leave(project, game_map, source, way)


class RunningWorld(RunningMap):
    """A party's map and those around it. Cells are counted as on its own, also where they lie past that."""

    def __init__(self, transaction: Transaction, map_id: str, joined: JoinedMaps) -> None:
        super().__init__(transaction, map_id)
        self.joined = joined

    def holding(self, cell: OrderedPair) -> Neighbour | None:
        """The map that has the cell, which may be the party's own."""
        if self.map.contains(cell):
            return Neighbour(self.map.id, ORIGIN)
        return next(iter(self.joined.within(self.map.id, MapArea(*cell, cell.x + 1, cell.y + 1))), None)

    def check(
        self, actor: MapEntity, direction: Compass, source: OrderedPair | None = None
    ) -> Refusal | None:
        source = source or actor.current_location
        start = self.holding(source)
        if start is None or not isinstance(actor, Party):
            return super().check(actor, direction, source)
        cell = start.own_cell(source)
        if beyond := self.joined.across(start.map_id, cell, direction):
            move = Move(self.transaction, self.transaction.project.maps[start.map_id], actor, cell, direction)
            return self._check_on(beyond.map_id, actor, beyond.own_cell(cell), direction) or self._leaving(
                move
            )
        if start.map_id == self.map.id:
            return super().check(actor, direction, source)
        return self._check_on(start.map_id, actor, cell, direction)

    def _leaving(self, move: Move) -> Refusal | None:
        if self.rules.can_enter is not open_and_free:
            return None
        return replace(self.rules, can_enter=_can_leave).check_entry(move)

    def _check_on(self, map_id: str, party: Party, source: OrderedPair, way: Compass) -> Refusal | None:
        """By all the stages, against that map as the party would find it."""
        transaction, target = self.transaction, source.towards(way)
        if map_id not in transaction.globals.running_maps and self._is_taken(map_id, target):
            transaction = as_on_arrival(transaction, party.seat, map_id, source)
            for other in transaction.entities_at(map_id, target):
                if other.control.roams and other.placement:  # it could never step aside while its map waits
                    transaction.change(other, solid=False)
        other_map = RunningMap(transaction, map_id, self.rules)
        if refusal := other_map.check(party, way, source):
            return refusal
        is_crossing = not other_map.map.contains(source)
        if is_crossing and steps_ashore(transaction.project, other_map.map, party, source, way):
            return Refusal(MoveStage.CAN_ENTER, "its vehicle would be left out of reach, on another map")
        return None

    def _is_taken(self, map_id: str, cell: OrderedPair) -> bool:
        moored = ((each.map_id, each.cell) for each in self.transaction.parked.rows.values())
        placed = (actor.position for actor in self.transaction.project.maps[map_id].actors)
        return (map_id, cell) in moored or cell in placed

    def move(self, actor: MapEntity, direction: Compass, source: OrderedPair | None = None) -> Refusal | None:
        transaction, rules = self.transaction, self.rules
        party = transaction.entity(actor.id)
        beyond = party and not source and self.joined.across(self.map.id, party.current_location, direction)
        if not (beyond and isinstance(party, Party)):
            return super().move(actor, direction, source)
        cell = party.current_location
        is_a_door = by_pressing_on(transaction, party, cell, direction)
        if refusal := _BY_A_DOOR if is_a_door else self.check(party, direction):
            rules.handler_for(refusal.stage)(Move(transaction, self.map, party, cell, direction), refusal)
            return refusal
        for ready in by_leaving(transaction, party, cell, cell.towards(direction)):
            start_script(transaction, party.seat, ready)
        _count_from(transaction, party, beyond)
        for stage in (rules.pre_move, rules.move, rules.consequences, rules.post_move):
            now, game_map = transaction.party(party.seat), transaction.project.maps[beyond.map_id]
            stage(Move(transaction, game_map, now, beyond.own_cell(cell), direction))
        return None


def _count_from(transaction: Transaction, party: Party, beyond: Neighbour) -> None:
    """Makes the other map the party's, and leaves everyone where they are seen: just past its edge."""
    trail = party.trail if party.trail and party.trail.map_id == party.map_id else None
    if trail:
        trail = Trail(beyond.map_id, tuple(map(beyond.own_cell, trail.cells)), trail.settles_at)
    cell = beyond.own_cell(party.current_location)
    transaction.population.place(party, cell, map_id=beyond.map_id, trail=trail)
    leave_map(transaction, party.seat, party.map_id, transaction.project.maps[beyond.map_id])
    if destination := transaction.seats[party.seat].destination:
        goal = replace(destination.goal, cell=beyond.own_cell(destination.goal.cell))
        keys = tuple(replace(key, source=beyond.own_cell(key.source)) for key in destination.keys or ())
        # Only now can it be seen what there is to talk to or to go round.
        looks_again = keys and transaction.project.maps[beyond.map_id].contains(goal.cell)
        moved = replace(destination, map_id=beyond.map_id, goal=goal, keys=None if looks_again else keys)
        transaction.seats.change(party.seat, destination=moved)
    settle(transaction)
