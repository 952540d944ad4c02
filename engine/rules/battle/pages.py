"""Starts a battle's scripts: the events that abilities and items call, and the troop's pages."""

from dataclasses import replace

from engine.commands.base import holds
from engine.commands.context import ScriptContext, report_failure
from engine.commands.flow import Call
from engine.model.enemy_numbers import new_places
from engine.model.fields import Kind
from engine.model.limits import MAX_FOES
from engine.model.project import Project
from engine.model.scripts import Script
from engine.rules.battle.due_pages import may_run
from engine.rules.events.addresses import page_for, scripts_of
from engine.rules.watchdog import note_waiting
from engine.state.battle import FOES, Battle, PageRun
from engine.state.copying import changed
from engine.state.line_ups import lend_to_the_party
from engine.state.threads import Address, Frame, Origin, Thread
from engine.state.transaction import Transaction

_MOST_CALLS = 100  # in one turn


def start_next_script(transaction: Transaction, seat: int, battle: Battle) -> bool:
    """For a battle that stands at a moment. It is put in the seat. Returns False if no script is due."""
    battle = lend_to_the_party(transaction, seat, battle)
    transaction.seats.change(seat, battle=battle)
    if battle.called_off:
        return False
    return _start_call(transaction, seat, battle) or _start_page(transaction, seat)


def _origin(transaction: Transaction, seat: int, battle: Battle, owner: str) -> Origin:
    party, name = transaction.party(seat), transaction.project.name_of(Kind.TROOP, battle.troop)
    return Origin(name, party.map_id, party.current_location, owner)


def _start_call(transaction: Transaction, seat: int, battle: Battle) -> bool:
    """Its own switches are the party's, as they are when it is called from the menu."""
    if not battle.calls:
        return False
    origin, event = _origin(transaction, seat, battle, transaction.party(seat).id), battle.calls[0]
    if battle.calls_this_turn >= _MOST_CALLS:
        place = f"{origin.place(transaction.project)} › {transaction.project.name_of(Kind.EVENT, event)}"
        cause = f"abilities have called events {_MOST_CALLS} times in one turn, and would never stop"
        transaction.report(place, cause, Address(event))
        transaction.seats.change(seat, battle=changed(battle, calls=()))
        return False
    after = changed(battle, calls=battle.calls[1:], calls_this_turn=battle.calls_this_turn + 1)
    transaction.seats.change(seat, battle=after)
    _start(transaction, seat, origin, (Call(event=event),))
    return True


def _start_page(transaction: Transaction, seat: int) -> bool:
    battle = transaction.seats[seat].battle
    assert battle
    troop, origin = (
        transaction.project.troops.get(battle.troop),
        _origin(transaction, seat, battle, battle.troop),
    )
    runs, context = {run.page: run for run in battle.pages_run}, ScriptContext(transaction, seat, origin)
    for number, page in enumerate(troop.pages if troop else ()):
        if not (page.script and may_run(battle, page, runs.get(number))):
            continue
        try:
            failed = False
            if not holds(page.condition, context):
                continue
        except Exception as error:  # a plug-in's condition may raise anything
            failed = True
            place = f"{origin.place(transaction.project)}, page {number + 1}"
            report_failure(transaction, place, error, Address(battle.troop, number))
        runs[number] = PageRun(number, battle.round, battle.turn, failed)
        transaction.seats.change(seat, battle=changed(battle, pages_run=tuple(runs.values())))
        if not failed:
            _start(transaction, seat, origin, page.script, battle.troop, number)
            return True
    return False


def _start(
    transaction: Transaction, seat: int, origin: Origin, script: Script, source: str = "", page: int = 0
) -> None:
    """Before the script that began the battle, which waits for its end."""
    frames = (Frame(script, kind="call", source=source),)
    thread = Thread(frames, origin, page=page, in_battle=True, heard_at=transaction.tick)
    transaction.seats.change(seat, threads=(thread, *transaction.seats[seat].threads))
    note_waiting(transaction, seat)  # a page that runs at every turn is no endless repetition


def _follow_enemies(transaction: Transaction, seat: int, before: Project) -> None:
    """Each takes its new number, as the pages do. One that was removed fights on, under none."""
    if (battle := transaction.seats[seat].battle) is None:
        return
    old, new = before.troops.get(battle.troop), transaction.project.troops.get(battle.troop)
    if old and new and old is not new:
        moved, foes = new_places(old, new), enumerate(battle.side(FOES))
        places = tuple(moved.get(battle.place_of(who), MAX_FOES + n) for n, who in foes)
        if places != tuple(map(battle.place_of, battle.side(FOES))):
            transaction.seats.change(seat, battle=changed(battle, places=places))


def follow_pages(transaction: Transaction, seat: int, before: Project) -> None:
    """After an edit, a page that has run is still known to have, wherever it has moved."""
    _follow_enemies(transaction, seat, before)
    battle = transaction.seats[seat].battle
    if not (battle and battle.pages_run):
        return
    old, new = scripts_of(before, battle.troop), scripts_of(transaction.project, battle.troop)
    runs = []
    for run in (run for run in battle.pages_run if run.page < len(old)):
        page = page_for(old[run.page], run.page, new)
        if page is not None and new[page] == old[run.page]:
            runs.append(replace(run, page=page))
        elif page is not None and new[page] not in old and not run.failed:  # one that failed may be mended
            runs.append(run)
    transaction.seats.change(seat, battle=changed(battle, pages_run=tuple(runs)))
