"""Moves an open dialogue on by one tick: types its letters, keeps its pauses and turns its pages."""

from dataclasses import replace

from engine.model.typesetting import INSTANT, USUAL
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.game import Input
from engine.state.screens import Prompt, Scroll
from engine.state.transaction import Transaction

_LETTER = 100  # the parts that a letter has, so that less than one can be typed in a tick
_PARTS_PER_TICK = {"slow": 50, "normal": 200, "fast": 400, "instant": INSTANT}
_TICKS_BETWEEN_SOUNDS = 4
_HURRIED = 4  # times as fast


def read_on(transaction: Transaction, number: int, prompt: Prompt, keys: Input) -> None:
    """The key first completes the page, as far as its next wait for a key, and then turns it."""
    seats, pressed = transaction.seats, keys.action or keys.cancel
    if movie := prompt.movie:
        is_skipped = pressed and movie.can_skip and movie.shown >= TICKS_PER_SECOND
        movie = replace(movie, shown=movie.shown + 1)
        seats.change(
            number, prompt=None if is_skipped or movie.shown >= movie.ticks else replace(prompt, movie=movie)
        )
    elif prompt.scroll:
        scroll = _scrolled(prompt.scroll, pressed)
        seats.change(number, prompt=scroll and replace(prompt, scroll=scroll))
    elif prompt.at_a_key_wait:
        if pressed:
            seats.change(number, prompt=replace(prompt, passed=prompt.passed + 1))
    elif not prompt.page_complete:
        typed = _typed(prompt, _PARTS_PER_TICK[seats[number].options.text_speed], pressed)
        if prompt.sound and not pressed and _is_heard(prompt, typed, transaction.tick):
            seats.play_sound(number, prompt.sound)
            typed = replace(typed, quiet_until=transaction.tick + _TICKS_BETWEEN_SOUNDS)
        seats.change(number, prompt=typed)
    elif prompt.menus_due:
        seats.change(number, menus=prompt.menus_due)
    elif pressed or prompt.turns_by_itself:
        seats.change(number, prompt=prompt.at_next_page())


def _typed(prompt: Prompt, parts: int, hurried: bool) -> Prompt:
    """Hurrying passes over timed pauses, but not the last of a page that would then vanish unread."""
    if prompt.paused and not hurried:
        return replace(prompt, paused=prompt.paused - 1)
    marks, length = prompt.page_marks, prompt.page_length
    revealed, passed, spare, paused = prompt.revealed, prompt.passed, prompt.spare + parts, 0
    speed = next((mark.number for mark in reversed(marks[:passed]) if mark.name == "speed"), USUAL)
    while not paused:
        mark = marks[passed] if passed < len(marks) else None
        letters = max(0, (mark.at if mark else length) - revealed)
        cost = 0 if hurried or INSTANT in (speed, parts) else max(1, _LETTER * USUAL // speed)
        if letters * cost > spare:
            return replace(
                prompt, revealed=revealed + spare // cost, passed=passed, spare=spare % cost, paused=0
            )
        revealed, spare = revealed + letters, spare - letters * cost
        if mark is None or mark.name == "key":
            break
        passed += 1
        if mark.name == "speed":
            speed = mark.number
        elif mark.name == "pause" and (not hurried or (revealed >= length and prompt.turns_by_itself)):
            paused = ticks_in(mark.number / 1000)
    return replace(prompt, revealed=revealed, passed=passed, spare=0, paused=paused)


def _is_heard(before: Prompt, after: Prompt, tick: int) -> bool:
    return tick >= before.quiet_until and bool(
        "".join(before.pages[0])[before.revealed : after.revealed].strip()
    )


def _scrolled(scroll: Scroll, pressed: bool) -> Scroll | None:
    """None once it has left the screen."""
    hurried = scroll.hurried or (pressed and scroll.can_hurry)
    moved = scroll.moved + scroll.speed * (_HURRIED if hurried else 1)
    return (
        replace(scroll, moved=moved, hurried=hurried) if moved < scroll.distance * TICKS_PER_SECOND else None
    )
