"""What a tick tells whoever watches it. Watching changes nothing, except that it may cut a tick short."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.scripts import Command
from engine.state.battle import Order
from engine.state.threads import Thread


class Started(NamedTuple):
    thread: Thread


class Running(NamedTuple):
    """Told before the command runs, which is the next one of the thread."""

    thread: Thread
    command: Command


class Ran(NamedTuple):
    """The thread is as it was before."""

    thread: Thread
    command: Command
    changed_facts: bool


class Picked(NamedTuple):
    menu: str
    key: str
    label: str = ""
    number: int = 0
    among: int = 0
    quantity: int = 1


class Ordered(NamedTuple):
    order: Order
    hesitation: int = 0  # as the battle's


class OrderTakenBack(NamedTuple):
    """The last one that was given."""


class Rolled(NamedTuple):
    stream: str
    results: Sequence[int]  # one of each kind


class KeyHeard(NamedTuple):
    """A formula has asked about the key, and found it down."""

    key: str
    owner: str  # of the formula's origin


Note = Started | Running | Ran | Picked | Ordered | OrderTakenBack | Rolled | KeyHeard


class Halt(BaseException):
    """Ends a tick between two commands, with the transaction as it stands. No handler catches it."""
