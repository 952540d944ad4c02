"""What an outcome's answers say about timing, so that it can be played again."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from engine.model.geometry import Compass
from engine.state.game import Input


class AwaitPhase(NamedTuple):
    """Before the action, the party stands still until a cycle has come to this point."""

    interval: Hashable
    left: int


class Dawdle(NamedTuple):
    """A dialogue is left open from one tick to the other, counted from the key that began its script."""

    since: int
    until: int


class TimedMove(NamedTuple):
    """After the action the party runs along the path, waits until so many ticks have gone, and presses a key.

    If it is `early`, the key is already down in the tick in which the last script ends.
    """

    at: int
    path: tuple[Compass, ...] = ()
    key: Input | None = None
    early: bool = False
    answers: tuple[Any, ...] = ()  # to all that is asked or rolled meanwhile, and by what the key sets off
    using: Any = None  # a `PlayerAction` to do in place of a key


class HeldAfter(NamedTuple):
    """So many ticks after the action's key, scripts hold the party for good."""

    ticks: int


class BattleTime(NamedTuple):
    """A battle is taken to cost the timer so many ticks. What it costs less is waited out after it."""

    ticks: int
    runs_out: bool  # during the battle
