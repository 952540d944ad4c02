"""Players who come and go while a game runs."""

from collections.abc import Set
from dataclasses import replace

from engine.model.project import Project
from engine.rules.entities.population import parties_alone, settle
from engine.rules.modes import mode_of
from engine.state.game import GameState, Seat
from engine.state.transaction import Transaction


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
    state = replace(state, seats=seats, entities=state.entities.set(party.id, party))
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
