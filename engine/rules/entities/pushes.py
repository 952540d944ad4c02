"""What pressing a direction would do to a party, on any cell of its map."""

from typing import NamedTuple

from engine.model.geometry import Compass, OrderedPair
from engine.rules.entities.crossing import RunningWorld, running_map_of
from engine.rules.entities.movement import RunningMap, climbs
from engine.state.copying import changed
from engine.state.entities import Party
from engine.state.rides import steps_ashore
from engine.state.transaction import Transaction


class Push(NamedTuple):
    """One press of a direction."""

    source: OrderedPair
    direction: Compass
    cell: OrderedPair  # where the party is afterwards
    aboard: bool  # afterwards
    refusal: str | None


class PushPlanner:
    """For searches that go by the move pipeline's own checks. It changes nothing."""

    def __init__(self, transaction: Transaction, seat: int, crosses: bool = False) -> None:
        """If it `crosses` borders, cells of the maps around are counted as from the party's."""
        self.transaction = transaction
        self.party = party = changed(transaction.party(seat), arrives_at=0)
        self.world = running_map_of(transaction, party) if crosses else RunningMap(transaction, party.map_id)
        self._on_foot = changed(party, ride=None, travel_power=party.walking_power)

    def has_cell(self, cell: OrderedPair) -> bool:
        """Whether it lies on a map that is planned over."""
        return (
            bool(self.world.holding(cell))
            if isinstance(self.world, RunningWorld)
            else self.world.map.contains(cell)
        )

    def push(self, source: OrderedPair, aboard: bool, direction: Compass) -> Push:
        """What pressing a direction there would do."""
        world, party = self.world, self.traveller(aboard)
        if refusal := world.check(party, direction, source):
            return Push(source, direction, source, aboard, refusal.reason)
        stays = aboard and not steps_ashore(self.transaction.project, world.map, party, source, direction)
        return Push(source, direction, world.map.beside(source, direction), stays, None)

    def facing_after(self, push: Push) -> Compass:
        """The way that the party then looks."""
        if self.party.options.direction_fix:
            return self.party.facing
        project, party = self.transaction.project, self.traveller(push.aboard)
        is_climbing = not push.refusal and climbs(project, self.world.map, party, push.cell)
        return Compass.NORTH if is_climbing else push.direction

    def traveller(self, aboard: bool) -> Party:
        """The party, in its vehicle or on foot."""
        return self.party if aboard else self._on_foot
