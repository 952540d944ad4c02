"""Runs a seat's scripts. A script's place is data in the state, so it can be saved at any tick."""

from dataclasses import replace

from engine.commands.base import EventCommand, ScriptContext
from engine.rules.dispatch import Phase, dispatch_pair
from engine.rules.faults import report_failure
from engine.state.entities import party_id
from engine.state.game import Frame, Prompt, Thread
from engine.state.transaction import Transaction

# A script that never waits goes on at the next tick, so it cannot hang the game.
_COMMANDS_PER_TICK = 1000
_LETTERS_PER_TICK = 2


def start_script(transaction: Transaction, seat: int, thread: Thread) -> None:
    """It runs after those that the seat already has, once the party stands still."""
    transaction.change_seat(seat, threads=(*transaction.seat(seat).threads, thread))


def advance_seat(transaction: Transaction, seat: int) -> None:
    if prompt := transaction.seat(seat).prompt:
        transaction.change_seat(seat, prompt=_read_on(prompt, transaction.input(seat).action))
        transaction.consume_input(seat)
    for _ in range(_COMMANDS_PER_TICK):
        now = transaction.seat(seat)
        if now.prompt or not now.threads or transaction.party(seat).arrives_at > transaction.tick:
            return
        _run_next_command(transaction, seat, now.threads[0])


def _read_on(prompt: Prompt, pressed: bool) -> Prompt | None:
    """The action key first completes the page, and then turns it."""
    if prompt.page_complete:
        if not pressed:
            return prompt
        return Prompt(prompt.speaker, prompt.pages[1:]) if prompt.pages[1:] else None
    return replace(
        prompt, revealed=sum(map(len, prompt.pages[0])) if pressed else prompt.revealed + _LETTERS_PER_TICK
    )


def _run_next_command(transaction: Transaction, seat: int, thread: Thread) -> None:
    if not thread.frames:
        _end_script(transaction, seat, thread)
        return
    *outer, frame = thread.frames
    if frame.index == len(frame.block):
        _set_frames(transaction, seat, *outer)
        return
    # The script moves on first, so that a command is free to send it elsewhere.
    _set_frames(transaction, seat, *outer, Frame(frame.block, frame.index + 1))
    command = frame.block[frame.index]
    if error := transaction.attempt(_run, transaction, seat, command):
        report_failure(transaction, thread.map_id, thread.position, f"{thread.name}, {command.title}", error)
        _set_frames(transaction, seat)


def _run(transaction: Transaction, seat: int, command: EventCommand) -> None:
    if block := command.run(ScriptContext(transaction, seat)):
        _set_frames(transaction, seat, *transaction.seat(seat).threads[0].frames, Frame(block))


def _set_frames(transaction: Transaction, seat: int, *frames: Frame) -> None:
    running, *waiting = transaction.seat(seat).threads
    transaction.change_seat(seat, threads=(replace(running, frames=frames), *waiting))


def _end_script(transaction: Transaction, seat: int, thread: Thread) -> None:
    transaction.change_seat(seat, threads=transaction.seat(seat).threads[1:])
    pair = thread.entity, party_id(seat)
    if thread.entity and (
        error := transaction.attempt(dispatch_pair, transaction, Phase.END_INTERACTION, *pair)
    ):
        report_failure(transaction, thread.map_id, thread.position, thread.name, error)
