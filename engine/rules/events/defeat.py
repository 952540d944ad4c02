"""Ends the game of a party in which nobody stands, whatever has brought that about."""

from engine.commands.endings import GameOver
from engine.rules.events.triggers import start_for_party
from engine.state.members import is_defeated
from engine.state.transaction import Transaction


def end_game_if_defeated(transaction: Transaction, number: int) -> None:
    """Scripts that are under way finish first, since they may be swapping members or about to heal them."""
    party, seat, turn = transaction.party(number), transaction.seat(number), transaction.turn
    if not is_defeated(transaction.project, party):
        return
    if turn and (turn.over or number in turn.out or number >= len(turn.cast)):
        return
    if seat.threads or seat.battle or any(thread.asking or thread.defeated_party for thread in seat.parallel):
        return
    if not seat.menus or seat.menus[0].name == "party":
        transaction.change_seat(number, menus=(), prompt=None)
        start_for_party(transaction, party, "Defeat", (GameOver(),))
