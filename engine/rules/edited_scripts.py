"""Carries scripts that are under way, and their open dialogue, over into an edited project."""

from dataclasses import replace

from engine.commands.base import Block, EventCommand
from engine.commands.context import ScriptContext
from engine.model.project import Project
from engine.model.scripts import Command
from engine.rules.events.addresses import fate_of, key_of, page_for, scripts_of
from engine.rules.menus.asking import TYPED_INTO
from engine.state.screens import Prompt
from engine.state.threads import Frame, Thread
from engine.state.transaction import Transaction


class _RolledAgainError(Exception):
    """Saying a text again has drawn another random number."""


def follow_scripts(transaction: Transaction, number: int, keeps_words: bool = False) -> None:
    """For one seat. A dialogue that is open shows its new words.

    With `keeps_words` it does so only if its own command was edited, and not for a value that has changed.
    """
    seat = transaction.seats[number]
    for name in ("threads", "parallel"):
        old: tuple[Thread, ...] = getattr(seat, name)
        new = tuple(_followed(transaction.project, thread) for thread in old)
        if new != old:
            transaction.seats.change(number, **{name: new})
        for was, now in zip(old, new, strict=True):
            if was.asking and not now.asking:
                transaction.seats.change(number, prompt=None, menus=())
            elif now.asking and seat.occupied and _speaks(now.frames[-1].last_command):
                is_edited = was.frames[-1].last_command != now.frames[-1].last_command
                if is_edited or not keeps_words:
                    # If it cannot be said as it now is, the old words stay.
                    transaction.attempt(_say_again, transaction, number, now, is_edited)


def _speaks(command: Command) -> bool:
    return isinstance(command, EventCommand) and command.only_speaks


def _followed(project: Project, thread: Thread) -> Thread:
    """Each frame goes on below the command that it last ran. One whose block is gone ends as it began."""
    frames: list[Frame] = []
    page, asking, outer = thread.page, thread.asking, None
    for depth, frame in enumerate(thread.frames):
        block: Block | None = None
        if frame.kind == "call":
            pages = scripts_of(project, frame.source)
            if (found := page_for(frame.block, 0 if depth else page, pages)) is not None:
                block, page = pages[found], page if depth else found
        elif outer:
            block = outer[1].blocks().get(key_of(outer[0], frame.block) or "")
        fate = fate_of(frame.block, block, frame.index - 1) if block is not None and frame.index else None
        waits_here = asking and depth == len(thread.frames) - 1
        outer = None
        if block is not None and not frame.index:
            frame = replace(frame, block=block)
        elif block is not None and fate and (fate.survives or not waits_here or _speaks(frame.last_command)):
            outer = (frame.last_command, block[fate.number]) if fate.survives else None
            asking = asking and (fate.survives or not waits_here)
            frame = replace(frame, block=block, index=fate.number + fate.survives)
        frames.append(frame)
    return replace(thread, frames=tuple(frames), page=page, asking=asking)


def _as_far_as(old: Prompt, new: Prompt) -> Prompt:
    """A page that has changed shows whole, and a text that rolls goes on from where it is."""
    if old.movie and new.movie and old.movie.sound == new.movie.sound:
        return replace(new, movie=replace(new.movie, shown=old.movie.shown))
    if old.movie or new.movie:
        return new
    if old.scroll and new.scroll:
        return replace(new, scroll=replace(new.scroll, moved=old.scroll.moved, hurried=old.scroll.hurried))
    if (old.pages[0], old.page_marks) != (new.pages[0], new.page_marks):
        return new.typed_out()
    progress = {name: getattr(old, name) for name in ("revealed", "passed", "paused", "spare", "quiet_until")}
    return replace(new, **progress)


def _say_again(transaction: Transaction, number: int, thread: Thread, may_roll: bool) -> None:
    """On the page that the player was reading, with the cursor and what was typed kept."""
    old, command = transaction.seats[number], thread.frames[-1].last_command
    assert isinstance(command, EventCommand)
    transaction.seats.change(number, prompt=None, menus=(), threads=(), parallel=())
    source, rolls = thread.frames[-1].source, transaction.activity.rolls
    command.run(ScriptContext(transaction, number, thread.origin, source, arguments=thread.arguments))
    if transaction.activity.rolls != rolls and not may_roll:
        raise _RolledAgainError
    prompt, menus = transaction.seats[number].prompt, transaction.seats[number].menus
    if prompt and old.prompt:
        for _ in range(min(old.prompt.turned, len(prompt.pages))):
            prompt = prompt.at_next_page() or prompt
        prompt = _as_far_as(old.prompt, prompt)
        menus = prompt.menus_due if old.menus else ()
    if menus and old.menus and menus[0].name == old.menus[0].name:
        typed = menus[0].name in TYPED_INTO
        menus = old.menus if typed else (replace(menus[0], cursor=old.menus[0].cursor),)
    transaction.seats.change(number, prompt=prompt, menus=menus, threads=old.threads, parallel=old.parallel)
