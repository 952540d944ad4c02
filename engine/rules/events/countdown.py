"""Keeps the timer: holds it in menus, and acts when it runs out."""

from dataclasses import replace

from engine.commands.flow import Call
from engine.model.scripts import Trigger
from engine.rules.events.pages import active_seat
from engine.rules.events.triggers import STALLED, ActivePage, automatic_pages, start_script
from engine.state.game import Seat
from engine.state.timer import Timer
from engine.state.transaction import Transaction

_QUESTIONS = ("choices", "forced_choices", "number", "name", "pick_item")


def advance_timer(transaction: Transaction, timer: Timer) -> None:
    """Call it at each tick while the game has one. It stands still only while it does so for all players."""
    if timer.is_running:
        if all(seat.absent or _stands_still_for(seat, timer) for seat in transaction.seats):
            transaction.globals.timer = replace(timer, ends_at=timer.ends_at + 1)
        elif transaction.tick >= timer.ends_at:
            transaction.globals.timer = timer = replace(timer, ran_out=True)
            _run_out(transaction, timer)
    if timer.ran_out and timer.event is not None:
        _call_event(transaction, timer, timer.event)


def _stands_still_for(seat: Seat, timer: Timer) -> bool:
    """A question is part of the story, and may be asked against the clock."""
    if seat.battle:
        return timer.in_battle == "stands_still"
    return bool(seat.menus) and seat.first_menu not in _QUESTIONS


def _run_out(transaction: Transaction, timer: Timer) -> None:
    transaction.activity.facts_written += 1
    for number, seat in enumerate(transaction.seats):
        if timer.in_battle == "ends_the_battle" and seat.battle and seat.battle.outcome is None:
            transaction.seats.change(number, battle=replace(seat.battle, outcome="fled", queue=()), menus=())


def _call_event(transaction: Transaction, timer: Timer, event: str) -> None:
    """It waits for the script that is running and those that this sets off, which may yet stop the timer."""
    present = [number for number, seat in enumerate(transaction.seats) if not seat.absent]
    runner = timer.seat if timer.seat in present else present[0]
    if not (transaction.seats[runner].busy or _is_about_to_be_busy(transaction, runner)):
        transaction.globals.timer = replace(timer, event=None)
        start_script(
            transaction, runner, ActivePage(timer.origin, "", 0, Trigger.ACTION, (Call(event=event),))
        )


def _is_about_to_be_busy(transaction: Transaction, number: int) -> bool:
    """Whether a map's entry scripts are due, or an autorun's first run."""
    seat, party = transaction.seats[number], transaction.party(number)
    if seat.entered != party.map_id:
        return True
    if seat.hold is None or active_seat(transaction, party.map_id) != number:
        return False
    pages = (page for page in automatic_pages(transaction, party) if page.script)
    keys = (page.run_key for page in pages if page.trigger is Trigger.AUTORUN)
    due = next((key for key in keys if transaction.autoruns.rows.get(key, 0) < STALLED), None)
    return due is not None and due not in seat.hold.scripts
