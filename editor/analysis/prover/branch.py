"""One of the ways in which a trial can go, as far as it has been played."""

from collections.abc import Hashable
from typing import NamedTuple

from engine.model.recordings import RecordedStep
from engine.state.game import GameState, Input
from engine.state.threads import Thread


class IdleSince(NamedTuple):
    """Since when nothing has changed, while scripts run in the background."""

    since: int
    stood: Hashable
    threads: tuple[Thread, ...]
    rounds: tuple[str, ...] = ()  # a thread's run key for each time that it has come to its top


class Branch(NamedTuple):
    state: GameState
    answers: tuple[RecordedStep, ...] = ()
    keys: tuple[Input, ...] = ()  # still to be pressed
    ticks: int = 0
    rest: IdleSince | None = None
    in_the_background: int = 0  # the ticks in which no other script ran
    doubt: str = ""  # why it may not be possible in real play, in words that can follow “since”
    held: bool = False  # scripts keep the party from moving for ever
