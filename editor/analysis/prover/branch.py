"""One of the ways in which a trial can go, as far as it has been played."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from engine.state.copying import changed
from engine.state.game import GameState, Input


class Branch(NamedTuple):
    state: GameState
    answers: tuple[Any, ...] = ()  # recorded steps, and an extension's own cues
    keys: tuple[Input, ...] = ()  # still to be pressed
    ticks: int = 0
    doubt: str = ""  # why it may not be possible in real play, in words that can follow “since”
    began: GameState | None = None  # the game before the action
    held: bool = False  # the party is kept from getting anywhere for ever
    may_pause: bool = False  # where a script opens a menu whose use matters
    paused: bool = False  # it ends here: in such a menu if it `may_pause`, and else where it began
    had_a_turn: bool = False  # the party could have moved in the last tick, in which a script ended
    has_run: bool = False  # a script that holds the party has run a command
    has_counted: bool = False  # and one that matters
    by_cell: bool = False  # a command has run that works differently from cell to cell
    # What goes on by itself, if that is more than the facts say:
    moment: Hashable = None
    racing: bool = False
    fleeting: bool = False


def anything_after(branch: Branch, doubt: str) -> Iterator[Branch]:
    """The best and the worst that could come of it."""
    yield branch._replace(state=changed(branch.state, ending=""), doubt=doubt)
    yield branch._replace(held=True, doubt=doubt)
