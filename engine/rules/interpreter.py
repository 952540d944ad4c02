"""Runs scripts. A script's place is data in the state, so it can be saved at any tick."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.commands.base import EventCommand, Jump, Next, Pause
from engine.commands.context import (
    AbsentEntityError,
    CommandError,
    PlayerBusyError,
    ScriptContext,
    report_failure,
)
from engine.model.scripts import Trigger
from engine.rules import cleanup, modes, ways_out
from engine.rules.entities.population import settle
from engine.rules.events import addresses, triggers
from engine.rules.frames import Frames, frames_after, goes_back, with_arguments
from engine.rules.watchdog import note_answer, note_holding, note_waiting
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND, awaited_walkers
from engine.state.line_ups import follow_the_party
from engine.state.members import is_defeated
from engine.state.notes import Halt, Note, Ran, Running
from engine.state.threads import Frame, Thread
from engine.state.transaction import Transaction

# A script that never waits goes on at the next tick, so it cannot hang the game.
_COMMANDS_PER_TICK = 1000
_MOST_WITHOUT_REST = 100_000


def run_scripts(transaction: Transaction, seat: int) -> None:
    """The seat's own scripts, one after another, and then each parallel one."""
    _end_what_was_walked_away_from(transaction, seat)
    budget = _COMMANDS_PER_TICK
    while budget > 0 and (threads := transaction.seats[seat].threads):
        note_holding(transaction, seat, threads[0])
        run = _Run(transaction, seat, threads[0], budget)
        budget = run.go() - 1
        run.note_what_it_watched()
        if run.thread.frames:
            break
        _end(transaction, seat, run)
    if transaction.seats[seat].away:
        _rest_parallel(transaction, seat)
        return
    for thread in transaction.seats[seat].parallel:
        if _is_cut_off(transaction, seat, thread):
            continue
        _run_parallel(transaction, seat, thread)


def _end_what_was_walked_away_from(transaction: Transaction, number: int) -> None:
    """A map's own parallel scripts get no further tick once the party has walked over its border."""
    seat = transaction.seats[number]
    if not seat.parallel:
        return
    party, shared = transaction.party(number), transaction.project.events
    if seat.entered in (None, party.map_id) or party.transferred_at == transaction.tick:
        return
    kept = (each for each in seat.parallel if each.asking or each.finishing or each.origin.owner in shared)
    transaction.seats.change(number, parallel=tuple(kept))


def _is_cut_off(transaction: Transaction, seat: int, thread: Thread) -> bool:
    """Whether it is a parallel one that ends because the party has left the map on which it began."""
    if transaction.project.settings.event_rules.parallel_scripts_finish or thread.asking:
        return False
    return thread.trigger is Trigger.PARALLEL and thread.origin.map_id != transaction.party(seat).map_id


def _rest_parallel(transaction: Transaction, seat: int) -> None:
    """Their waits stand still too, so that a countdown does not run out in a menu or a battle."""
    threads, tick = transaction.seats[seat].parallel, transaction.tick
    if any(thread.waits_until >= tick for thread in threads):
        later = (changed(t, waits_until=t.waits_until + 1) if t.waits_until >= tick else t for t in threads)
        transaction.seats.change(seat, parallel=tuple(later))


def _run_parallel(transaction: Transaction, seat: int, thread: Thread) -> None:
    facts, before = transaction.activity.facts_written, transaction.party(seat)
    mode = modes.mode_of(transaction.globals)
    phase = mode.phase(transaction)
    run = _Run(transaction, seat, thread, _COMMANDS_PER_TICK)
    may_finish = transaction.project.settings.event_rules.parallel_scripts_finish
    if thread.asking and not may_finish and not run.is_active():
        run = _Run(transaction, seat, thread, 1)  # it takes the answer that it is owed, and no more
    run.go()
    run.note_whom_it_may_free()
    party = transaction.party(seat)
    if party.transferred_at != before.transferred_at or mode.phase(transaction) != phase:
        note_holding(transaction, seat, thread, party.step_ticks + 1)  # a step that is undone is no step
    elif party.forced_route and party.forced_route is not before.forced_route:
        note_holding(transaction, seat, thread)
    if not run.thread.frames:
        _end(transaction, seat, run)
    elif may_finish and (facts, before.map_id) != (transaction.activity.facts_written, party.map_id):
        run.finish_if_inactive()


def _end(transaction: Transaction, seat: int, run: "_Run") -> None:
    thread, origin = run.thread, run.thread.origin
    if run.failed and thread.trigger is not Trigger.PARALLEL:
        cleanup.restore_view(transaction, seat)
    if run.failed and thread.trigger in (Trigger.AUTORUN, Trigger.PARALLEL):
        transaction.autoruns.put(thread.run_key, triggers.STALLED)
    elif thread.trigger is Trigger.AUTORUN and _would_repeat_for_ever(transaction, seat, run):
        transaction.autoruns.put(thread.run_key, triggers.STALLED)
        cause = "this autorun would never end, so it was stopped; let it turn a switch that changes its page"
        transaction.report(origin.place(transaction.project), cause)
    if thread.in_battle and run.failed:
        cleanup.give_up_battle_script(transaction, seat, thread)
    cleanup.end_interaction(transaction, seat, thread)
    if transaction.project.settings.event_rules.fire_by_depth and transaction.seats[seat].threads:
        settle(transaction)
        cleanup.drop_outdated_scripts(transaction, seat)


def _would_repeat_for_ever(transaction: Transaction, seat: int, run: "_Run") -> bool:
    """Whether that is sure after one run: it has changed nothing, and nobody else is about who could."""
    if not transaction.project.settings.event_rules.stops_endless_scripts:
        return False
    if run.thread.progressed or transaction.seats[seat].threads:
        return False
    return not ways_out.may_be_ended_by_others(transaction, seat) and run.is_active()


def _run_or_skip(command: EventCommand, context: ScriptContext) -> Next:
    try:
        return command.run(context)
    except AbsentEntityError:
        if context.project.settings.event_rules.skips_absent_entities:
            return None
        raise


class _Run:
    """One thread's share of a tick."""

    def __init__(self, transaction: Transaction, seat: int, thread: Thread, budget: int) -> None:
        self._transaction, self._seat, self._budget = transaction, seat, budget
        self._first = self._stored = self.thread = thread
        self._parallel = thread.trigger is Trigger.PARALLEL
        self._facts_at_last_turn = transaction.activity.facts_written
        self._polls_at_first = self._polls_at_last_turn = (
            transaction.activity.polls,
            transaction.activity.waits,
        )
        self._live_polls_at_first = transaction.activity.live_polls
        self._ran: set[int] = set()  # the identities of the commands that have run in this tick
        self.failed = False

    def go(self) -> int:
        """Returns what is left of the budget. A thread that has ended has no frames left."""
        while self._budget > 0 and self.thread.frames and not self._is_held():
            self._budget -= 1
            *outer, frame = self.thread.frames
            if self.thread.asking:
                self._resume(frame)
            elif frame.index < len(frame.block):
                following = Frame(
                    frame.block, frame.index + 1, frame.kind, frame.source, frame.arguments, frame.ownerless
                )
                self._run(frame.block[frame.index], (*outer, following))
            elif frame.kind == "loop" and not self.thread.finishing:
                self.thread = changed(self.thread, frames=(*outer, replace(frame, index=0)))
                self._go_round()
            else:
                self.thread = changed(self.thread, frames=tuple(outer))
        self._store()
        return self._budget

    def is_active(self) -> bool:
        settle(self._transaction)
        pages = triggers.automatic_pages(self._transaction, self._transaction.party(self._seat))
        return any(page.run_key == self.thread.run_key for page in pages)

    def note_what_it_watched(self) -> None:
        """A script that holds the player may be waiting for something that changes by itself."""
        transaction, first, (polls, waits) = self._transaction, self._first, self._polls_at_first
        has_waited, has_polled = transaction.activity.waits != waits, transaction.activity.polls != polls
        if has_waited and not self.thread.frames:
            transaction.inputs.consume(self._seat)  # the key that ends a script must not start it again
        if has_polled and ways_out.has_no_way_out(transaction, self._seat, first):
            return
        if has_waited:
            note_waiting(transaction, self._seat)
        is_live = transaction.activity.live_polls != self._live_polls_at_first
        if first.trigger is Trigger.AUTORUN and not (is_live or self.thread.frames):
            is_live = ways_out.page_turns_by_itself(transaction.project, first)
        if is_live or has_polled:
            transaction.activity.ran_undeclared |= is_live
            self.thread = changed(self.thread, progressed=True)
            self._store()

    def note_whom_it_may_free(self) -> None:
        """A script in the background may be waiting on behalf of the one that holds the player."""
        transaction, activity = self._transaction, self._transaction.activity
        if activity.live_polls == self._live_polls_at_first:
            return
        seat = transaction.seats[self._seat]
        if not (seat.hold and seat.threads and seat.hold.situations.stale_ticks > TICKS_PER_SECOND):
            return
        if ways_out.may_end(transaction.project, self._first, seat.threads[0]):
            activity.ran_undeclared = True
            if activity.waits != self._polls_at_first[1]:
                note_waiting(transaction, self._seat)

    def finish_if_inactive(self) -> None:
        """A parallel script that transfers the party, or turns off its own page, still gets to its end."""
        if not self.is_active():
            self.thread = changed(self.thread, finishing=True)
            self._store()

    def _is_held(self) -> bool:
        transaction, thread = self._transaction, self.thread
        if thread.waits_until > transaction.tick:
            return True
        seat = transaction.seats[self._seat]
        if thread.in_battle and seat.battle:  # the map stands still, so nobody on it is waited for
            return bool(seat.prompt or seat.menus or seat.battle.beats or seat.battle.pending)
        if thread.waits_for:
            if awaited_walkers(transaction.population.rows, thread.waits_for):
                return True
            self.thread = changed(thread, waits_for=None)
        if self._parallel and not thread.asking:
            return _is_cut_off(transaction, self._seat, thread)
        party = transaction.party(self._seat)
        is_in_mid_step = party.arrives_at > transaction.tick and not party.forced_route
        return is_in_mid_step or seat.occupied

    def _context(self, parallel: bool) -> ScriptContext:
        transaction, frame = self._transaction, self.thread.frames[-1]
        origin, update = self.thread.origin, partial(settle, transaction)
        return ScriptContext(
            transaction,
            self._seat,
            origin,
            frame.source,
            parallel,
            update,
            self.thread.arguments,
            frame.ownerless,
        )

    def _run(self, command: object, frames: Frames) -> None:
        assert isinstance(command, EventCommand)
        context, thread, activity = self._context(self._parallel), self.thread, self._transaction.activity
        facts = activity.facts_written
        self._ran.add(id(command))
        self._tell(Running(thread, command))
        activity.ran_undeclared |= type(command).declared_effects is EventCommand.declared_effects
        self._carry_out(command, context, frames, lambda: _run_or_skip(command, context))
        if self.thread is not thread and not self.failed:
            self._tell(Ran(thread, command, facts != activity.facts_written))

    def _tell(self, note: Note) -> None:
        if self._transaction.tell(self._seat, note):
            self._store()
            raise Halt

    def _resume(self, frame: Frame) -> None:
        command, context = frame.last_command, self._context(parallel=False)
        assert isinstance(command, EventCommand)
        answer = self._transaction.seats[self._seat].answer
        progressed, tick = self.thread.progressed or answer is not None, self._transaction.tick
        self.thread = changed(self.thread, asking=False, heard_at=tick, progressed=progressed)
        self._transaction.attempt(note_answer, context, self.thread, command, answer)
        self._store()
        self._carry_out(command, context, self.thread.frames, lambda: command.resume(context, answer))

    def _carry_out(
        self, command: EventCommand, context: ScriptContext, frames: Frames, work: Callable[[], Next]
    ) -> None:
        transaction = self._transaction
        activity, was_occupied = transaction.activity, transaction.seats[self._seat].awaits_the_player
        before = activity.facts_written, activity.rolls

        def carry_out() -> None:
            party = context.party
            following = work()
            if self.thread.in_battle:
                follow_the_party(transaction, self._seat)
            after = frames_after(with_arguments(frames, context.arguments), following)
            asking = not was_occupied and transaction.seats[self._seat].awaits_the_player
            pause = following if isinstance(following, Pause) else Pause()
            rests = asking or isinstance(following, Pause)
            self.thread = changed(
                self.thread,
                frames=after,
                asking=asking,
                waits_until=transaction.tick + pause.ticks,
                waits_for=pause.entity,
                unrested=0 if rests else self.thread.unrested + 1,
                progressed=self.thread.progressed or before != (activity.facts_written, activity.rolls),
            )
            notes_defeat = self._parallel or context.project.settings.event_rules.defeat_comes_at_a_pause
            if notes_defeat and context.party.members is not party.members:
                self.thread = changed(self.thread, defeated_party=is_defeated(context.project, context.party))
            if isinstance(following, Jump) and goes_back(frames, after):
                self._go_round()

        error = transaction.attempt(carry_out)
        if isinstance(error, PlayerBusyError):
            self._budget = 0
        elif error:
            self._fail(context.place_of(command), error, frames is self.thread.frames)
        elif (
            self.thread.unrested > _MOST_WITHOUT_REST
            and context.project.settings.event_rules.stops_endless_scripts
        ):
            cause = f"the script ran {_MOST_WITHOUT_REST:,} commands without a pause, so it was stopped"
            self._fail(context.place_of(command), CommandError(cause))

    def _go_round(self) -> None:
        """The thread has come back to the top of a loop, or to a label. It may have to rest for this tick."""
        activity, thread = self._transaction.activity, self.thread
        if thread.finishing:  # no loop gets here then, and a round of jumps has no end to get to
            self.thread = changed(thread, frames=())
            return
        block, index = thread.frames[-1].block, thread.frames[-1].index
        (polls, waits), self._polls_at_last_turn = self._polls_at_last_turn, (activity.polls, activity.waits)
        has_written = activity.facts_written != self._facts_at_last_turn
        self._facts_at_last_turn = activity.facts_written
        if activity.polls != polls:
            # It looks once in each tick, so that it neither misses a key nor counts one twice.
            rests = (
                bool(block) and id(block[index]) in self._ran and (activity.waits != waits or not has_written)
            )
        else:
            # What it watches for cannot happen within this tick.
            rests = self._parallel and not has_written and bool(thread.unrested or not block)
        self.thread = changed(thread, defeated_party=False)
        if rests:
            self.thread = changed(self.thread, waits_until=self._transaction.tick + 1, unrested=0)

    def _fail(self, place: str, error: Exception, resuming: bool = False) -> None:
        report_failure(self._transaction, place, error, addresses.address_of(self.thread, -resuming))
        self.thread, self.failed = changed(self.thread, frames=()), True

    def _store(self) -> None:
        if self.thread is not self._stored:
            name = "parallel" if self._parallel else "threads"
            threads = getattr(self._transaction.seats[self._seat], name)
            now = tuple(self.thread if thread is self._stored else thread for thread in threads)
            self._transaction.seats.change(self._seat, **{name: tuple(t for t in now if t.frames)})
            self._stored = self.thread
