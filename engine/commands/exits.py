"""Where a script may go on after a command."""

from enum import Enum, auto
from typing import NamedTuple

from engine.model.scripts import Condition


class Flow(Enum):
    ON = auto()  # to the next command
    BLOCK = auto()  # into one of the command's blocks, and then on
    LOOP = auto()  # into one of its blocks, over and over
    WIND_UP = auto()  # on, but only in a parallel script whose page has ceased to be active
    BREAK = auto()  # out of the innermost loop
    RETURN = auto()  # out of the event's script
    CALL = auto()  # through a shared event, and then on
    JUMP = auto()  # to a label of the same script
    WIN = auto()  # the game ends well
    LOSE = auto()


class Exit(NamedTuple):
    flow: Flow
    target: str = ""  # the block's key, the shared event or the label
    # It can be taken only while the condition is as `holds` says.
    condition: Condition | None = None
    holds: bool = True


Exits = tuple[Exit, ...]
ON = Exit(Flow.ON)
