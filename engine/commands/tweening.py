"""What the commands share that change the screen over time."""

from typing import Any

from pydantic import Field

from engine.commands.base import Next, Pause
from engine.commands.context import ScriptContext
from engine.state.entities import ticks_in
from engine.state.stage import Stage


def takes_field(seconds: float) -> Any:
    return Field(default=seconds, title="Takes", description="How long it takes.")


def easing_field() -> Any:
    return Field(default="steady", description="How its speed changes on the way.")


def stage_of(context: ScriptContext) -> Stage:
    """That of the seat whose script it is."""
    return context.transaction.seats[context.seat].stage


def change_stage(context: ScriptContext, **changes: object) -> None:
    """Sets fields of that seat's stage."""
    context.transaction.seats.change_stage(context.seat, **changes)


def pause_for(seconds: float, wait: bool) -> Next:
    """What a command returns that takes so long, and may be waited for."""
    return Pause(ticks_in(seconds)) if wait and ticks_in(seconds) else None
