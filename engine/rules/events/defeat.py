"""Ends the game of a party in which nobody stands, whatever has brought that about."""

from engine.commands.endings import GameOver
from engine.rules.events.triggers import is_scenery, start_for_party
from engine.rules.modes import mode_of
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Seat
from engine.state.members import is_defeated
from engine.state.screens import END_SCREENS
from engine.state.transaction import Transaction

_TIME_TO_HELP = 5 * TICKS_PER_SECOND  # for a parallel event that watches for it, or has only just begun


def end_game_if_defeated(transaction: Transaction, number: int) -> None:
    """Scripts that are under way finish first, since they may be swapping members or about to heal them.

    The party takes no step of its own meanwhile.
    """
    party, seat = transaction.party(number), transaction.seats[number]
    if not is_defeated(transaction.project, party):
        if seat.defeated_for:
            transaction.seats.change(number, defeated_for=0)
        return
    if mode_of(transaction.globals).is_out(transaction, number):
        return
    is_prompt = transaction.project.settings.event_rules.defeat_comes_at_a_pause
    if is_prompt and _has_been_felled(seat):
        transaction.seats.change(number, threads=(), parallel=(), menus=(), prompt=None)
        start_for_party(transaction, party, "Defeat", (GameOver(),))
        return
    if seat.threads or seat.battle or any(thread.asking for thread in seat.parallel):
        return
    if seat.menus and seat.menus[0].name != "party":
        return
    transaction.seats.change(number, menus=(), prompt=None, defeated_for=seat.defeated_for + 1)
    if is_prompt or not _may_get_help(seat):
        start_for_party(transaction, party, "Defeat", (GameOver(),))
    elif not party.forced_route:
        transaction.change(party, ready_at=max(party.ready_at, transaction.tick + 2))  # past the next tick


def _has_been_felled(seat: Seat) -> bool:
    """By a script that has now paused, on the map."""
    if seat.battle or seat.first_menu in END_SCREENS:
        return False
    return any(thread.defeated_party for thread in seat.all_threads)


def _may_get_help(seat: Seat) -> bool:
    if seat.defeated_for < _TIME_TO_HELP:
        return not all(map(is_scenery, seat.parallel))
    frames = (frame for thread in seat.parallel if thread.defeated_party for frame in thread.frames)
    return any(frame.index < len(frame.block) for frame in frames)
