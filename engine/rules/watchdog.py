"""Stops whatever would keep a player from moving for ever, however many scripts take turns at it.

A scene of any length keeps coming to commands that it has not yet run. Only repetition can be endless: it is
stopped soon if nothing changes from round to round, and after a long while if something does.
"""

import zlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from engine.commands.base import EventCommand
from engine.commands.context import ScriptContext
from engine.model.routes import count_of
from engine.model.scripts import Trigger
from engine.rules import cleanup, modes
from engine.rules.entities.switching_routes import switching_walkers
from engine.rules.events import addresses, triggers
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND, MapEntity, awaited_walkers
from engine.state.game import GameState, Seat
from engine.state.threads import ChecksumHistory, Hold, Thread
from engine.state.transaction import Transaction

_UNWATCHED = 2 * TICKS_PER_SECOND  # most holds are over sooner, and cost nothing
_WITHOUT_CHANGE = 10 * TICKS_PER_SECOND
_WITHOUT_CHANGE_WITH_OTHERS = 120 * TICKS_PER_SECOND  # another player may be about to pull a lever
_WITHOUT_A_NEW_COMMAND = 600 * TICKS_PER_SECOND
_A_DIALOGUE = 3 * TICKS_PER_SECOND  # what it counts for, however long the player takes to read it
_MOST_REPEATED_ANSWERS = 20
_REMEMBERED = 512  # situations or answers

_ADVICE = {
    Trigger.AUTORUN: "let it turn a switch that changes its page",
    Trigger.MAP_ENTRY: "let it turn a switch that changes its page",
    Trigger.PARALLEL: "let it turn its page off, or add a Wait in which the player can move",
}


def has_other_players(transaction: Transaction) -> bool:
    """Whether several players can act at once."""
    present = sum(not seat.absent for seat in transaction.seats)
    return present > 1 and not modes.mode_of(transaction.globals).takes_turns


def note_holding(transaction: Transaction, seat: int, thread: Thread, ticks: int = 0) -> None:
    """The thread keeps the player from moving, for so many ticks from now at the least."""
    hold = transaction.seats[seat].hold or Hold(since=transaction.tick)
    key, until = thread.run_key, transaction.tick + ticks if ticks else 0
    if key not in hold.scripts or until > hold.until:
        scripts = tuple(dict.fromkeys((*hold.scripts, key)))
        transaction.seats.change(seat, hold=changed(hold, scripts=scripts, until=max(until, hold.until)))


def note_waiting(transaction: Transaction, seat: int) -> None:
    """The script that holds the player has looked at the keys or a running timer, so all counts as new."""
    if hold := transaction.seats[seat].hold:
        fresh = ChecksumHistory()
        transaction.seats.change(seat, hold=changed(hold, commands=fresh, situations=fresh))


def end_hold_if_free(transaction: Transaction, number: int) -> None:
    """Call it when the seat's party is ready to take a step."""
    seat = transaction.seats[number]
    is_over = seat.hold and transaction.tick >= seat.hold.until
    if is_over and not (seat.busy or transaction.party(number).forced_route):
        transaction.seats.change(number, hold=None)


def note_answer(
    context: ScriptContext, thread: Thread, command: EventCommand, answer: int | str | None
) -> None:
    """The screen that the command opened has closed. Once the player has had a say, all counts as new."""
    transaction = context.transaction
    note_holding(transaction, context.seat, thread, ticks=1)  # the screen has taken this tick's keys
    hold = transaction.seats[context.seat].hold
    if hold is None or transaction.tick < hold.since + _UNWATCHED:
        return
    if command.asks and len(command.offered_answers(context)) != 1:
        hold = _after_question(context, hold, thread, command, answer)
    else:
        hold = changed(hold, commands=_aged(hold.commands), situations=_aged(hold.situations))
    transaction.seats.change(context.seat, hold=hold)


def _aged(history: ChecksumHistory) -> ChecksumHistory:
    return replace(history, stale_ticks=history.stale_ticks + _A_DIALOGUE)


def _after_question(
    context: ScriptContext, hold: Hold, thread: Thread, command: EventCommand, answer: int | str | None
) -> Hold:
    """Questions with no way out are reported but not stopped, since the player may have missed the way."""
    facts = _facts_of(context.transaction.commit(), context.seat, hold.variables, [thread])
    question = _position_of(thread), facts
    given = _checksum(question, answer)
    offered = answer, *command.offered_answers(context)
    all_tried = all(_checksum(question, each) in hold.answers for each in offered)
    repeats = all_tried and not command.open_ended
    repeated = hold.repeated_answers + 1 if repeats else 0
    if repeated == _MOST_REPEATED_ANSWERS:
        cause = "every answer has led back to it with nothing changed, so the player may never move again"
        context.transaction.report(context.place_of(command), cause, addresses.address_of(thread, -1))
    answers = hold.answers if given in hold.answers else (*hold.answers, given)[-_REMEMBERED:]
    fresh = ChecksumHistory()
    return changed(hold, commands=fresh, situations=fresh, answers=answers, repeated_answers=repeated)


def watch_hold(transaction: Transaction, number: int) -> None:
    """Call it at the end of each tick. It stops the seat's scripts, with a fault, if they would never end."""
    seat = transaction.seats[number]
    if (hold := seat.hold) is None or not transaction.project.settings.event_rules.stops_endless_scripts:
        return
    read = transaction.activity.variables_read
    if not read.issubset(hold.variables):
        hold = changed(hold, variables=tuple(sorted(read.union(hold.variables))))
    waits_for_the_player = seat.awaits_the_player and hold.until != transaction.tick + 1
    watched_from = max(hold.since + _UNWATCHED, hold.commands.excused_until)
    if transaction.tick >= watched_from and not waits_for_the_player:
        hold = _observed(transaction, number, hold)
    if hold is not seat.hold:
        transaction.seats.change(number, hold=hold)
    if (cause := _why_it_is_endless(transaction, hold)) and not _has_a_say(seat):
        _stop(transaction, number, hold, cause)


def _has_a_say(seat: Seat) -> bool:
    """Whether a battle or a menu is open, or about to be. A choice of one is none."""
    menu = seat.menus[0] if seat.menus else seat.prompt and seat.prompt.then
    fights = bool(seat.battle) and not seat.in_battle_script
    if menu and menu.name.endswith("choices") and not fights:
        return len({*menu.numbers, menu.on_cancel} - {None}) > 1
    return fights or bool(menu)


def _observed(transaction: Transaction, number: int, hold: Hold) -> Hold:
    state = transaction.commit()
    threads = _threads_that_matter(state.seats[number], hold.scripts)
    positions = {_position_of(thread): thread.waits_until for thread in threads}
    awaited = (each for thread in threads for each in awaited_walkers(state.entities, thread.waits_for or ""))
    switching = switching_walkers(state.entities.values())
    for walker in (state.party(number), *awaited, *sorted(switching, key=lambda each: each.id)):
        if walker.forced_route or walker in switching:
            is_slow = walker.ready_at > state.tick + _UNWATCHED  # as in a long pause
            positions[_route_position_of(walker)] = walker.ready_at if is_slow else 0
    # What a plug-in goes by cannot be seen, so it may have changed.
    unknown = state.tick if transaction.activity.ran_undeclared else 0
    facts, party = _facts_of(state, number, hold.variables, threads), state.party(number)
    place = [(*party.current_location, party.facing.value)] if transaction.activity.polls else []
    situation = _checksum(list(positions), facts, unknown, *place)
    situations = _with(hold.situations, {situation: max(positions.values(), default=0)}, state.tick)
    situations = replace(situations, seen=situations.seen[-_REMEMBERED:])
    return changed(hold, commands=_with(hold.commands, positions, state.tick), situations=situations)


def _with(history: ChecksumHistory, current: Mapping[int, int], tick: int) -> ChecksumHistory:
    """One tick later. `current` gives each checksum with the tick until which it is bound to last."""
    if new := {key: until for key, until in current.items() if key not in history.seen}:
        return ChecksumHistory((*history.seen, *new), 0, max(history.excused_until, *new.values()))
    stale_ticks = 0 if tick < history.excused_until else history.stale_ticks + 1
    return replace(history, stale_ticks=stale_ticks)


def _why_it_is_endless(transaction: Transaction, hold: Hold) -> str | None:
    if hold.commands.stale_ticks > _WITHOUT_A_NEW_COMMAND:
        minutes = _WITHOUT_A_NEW_COMMAND // TICKS_PER_SECOND // 60
        return f"it has kept the player waiting for {minutes} minutes with the same commands"
    patience = _WITHOUT_CHANGE_WITH_OTHERS if has_other_players(transaction) else _WITHOUT_CHANGE
    if hold.situations.stale_ticks > patience:
        return "it has kept the player waiting, and would never end"
    return None


def _stop(transaction: Transaction, number: int, hold: Hold, cause: str) -> None:
    """Those that start by themselves do not start again until their page changes or their map is left."""
    seat, party = transaction.seats[number], transaction.party(number)
    holding = [thread for thread in seat.parallel if thread.run_key in hold.scripts]
    if culprit := next(iter((*seat.threads, *holding)), None):
        advice = f"; {_ADVICE[culprit.trigger]}" if culprit.trigger in _ADVICE else ""
        place = culprit.origin.place(transaction.project)
        transaction.report(place, f"{cause}, so it was stopped{advice}", addresses.address_of(culprit, -1))
    elif party.forced_route:
        transaction.report(party.forced_route.place, f"{cause}, so it was stopped")
    if seat.in_battle_script:  # the battle goes on without it, and so does the script that began the battle
        transaction.seats.change(number, hold=None, threads=seat.threads[1:], prompt=None, menus=())
        cleanup.give_up_battle_script(transaction, number, seat.threads[0])
        cleanup.restore_view(transaction, number)
        return
    for key in hold.scripts:
        transaction.autoruns.put(key, triggers.STALLED)
    others = tuple(thread for thread in seat.parallel if thread not in holding)
    transaction.seats.change(number, hold=None, threads=(), parallel=others, prompt=None, menus=())
    transaction.change(party, forced_route=None)
    cleanup.restore_view(transaction, number)
    for thread in seat.threads:
        cleanup.end_interaction(transaction, number, thread)


def _checksum(*values: object) -> int:
    """Of numbers, texts and sequences of them. It is the same on every machine."""
    return zlib.crc32(ascii(values).encode())


def _threads_that_matter(seat: Seat, holding: Container[str]) -> list[Thread]:
    """All but the parallel ones that are scenery and whose run keys are not among `holding`."""
    parallel = (t for t in seat.parallel if t.run_key in holding or not triggers.is_scenery(t))
    return [*seat.threads, *parallel]


def _position_of(thread: Thread) -> int:
    """Of the command that it has got to."""
    places = [(frame.source, frame.index) for frame in thread.frames]
    return _checksum(thread.origin.owner, thread.page, places)


def _route_position_of(walker: MapEntity) -> int:
    """Of how far the entity has got with the steps that a script has set it, or else with its own."""
    forced_route = walker.forced_route
    if forced_route is None:
        return _checksum(walker.id, walker.memory)
    cell = tuple(walker.current_location) if forced_route.goal else ()
    return _checksum(walker.id, count_of(forced_route.steps), cell)


def _facts_of(state: GameState, seat: int, variables: Iterable[str], threads: Iterable[Thread]) -> int:
    """Of all that can decide the course of these threads: what conditions ask about, health and chance."""
    party, battle = state.party(seat), state.seats[seat].battle
    return _checksum(
        sorted(state.switches),
        [state.variables.get(key, state.texts.get(key)) for key in variables],
        [sorted(frame.arguments.items()) for thread in threads for frame in thread.frames if frame.arguments],
        state.timer and (state.timer.ran_out or state.timer.seconds_left(state.tick)),
        [state.random.get(f"script/{thread.origin.owner}") for thread in threads],
        (party.map_id, party.gold, party.travel_power, party.ride.vehicle if party.ride else None),
        sorted(party.items.items()),
        [(member.id, member.current_hp, member.experience, member.equipment) for member in party.members],
        [member.current_mp for member in party.members],
        *((battle.turn, [(each.hp, each.mp) for each in battle.fighters]) if battle else ()),
    )
