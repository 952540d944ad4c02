"""Gives a seat's keys to whichever screen is open: a battle, a menu or a dialogue."""

from dataclasses import replace

from engine.rules.battle.showing import advance_battle, run_gauges_on
from engine.rules.dialogue import read_on
from engine.rules.entities.destinations import walk_to_destination
from engine.rules.menus import work_menu
from engine.state.game import Input
from engine.state.screens import Menu
from engine.state.transaction import Transaction

_REPEAT_AFTER, _REPEAT_EVERY = 20, 5


def read_keys(transaction: Transaction, number: int) -> None:
    """What a screen takes never reaches the map."""
    keys, seat = _as_presses(transaction, number), transaction.seats[number]
    if seat.destination or keys.goal:
        walk_to_destination(transaction, number)
    if seat.menus:
        work_menu(transaction, number, keys)
        if seat.battle and not (transaction.project.settings.gauges_wait or keys.marks.unhurried):
            run_gauges_on(transaction, number)
    elif seat.prompt:
        read_on(transaction, number, seat.prompt, keys)
    elif seat.battle:
        advance_battle(transaction, number, keys.action or keys.cancel)
        if seat.in_battle_script and not seat.battle.beats:
            return  # the script may be waiting for a key
    elif keys.cancel and not seat.busy and not transaction.party(number).forced_route:
        if "menu" in transaction.globals.turned_off:
            return
        transaction.seats.change(number, menus=(Menu("party"),))
        transaction.seats.play_sound(number, transaction.project.settings.sounds.confirm)
    else:
        return
    transaction.inputs.consume(number)


def _as_presses(transaction: Transaction, number: int) -> Input:
    """A held direction moves a cursor once, and again after a while. One held since the map does not."""
    keys, seat = transaction.inputs[number], transaction.seats[number]
    if keys.direction is not seat.held:
        since = transaction.tick if seat.menus else None
        transaction.seats.change(number, held=keys.direction, held_since=since)
        return keys
    if keys.direction is None:
        return keys
    held = 0 if seat.held_since is None else transaction.tick - seat.held_since
    return keys if held >= _REPEAT_AFTER and held % _REPEAT_EVERY == 0 else replace(keys, direction=None)
