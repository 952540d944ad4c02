"""What the commands share that change the screen over time."""

from typing import Any

from pydantic import Field

from engine.commands.base import Next, Pause
from engine.commands.context import ScriptContext
from engine.state.copying import changed
from engine.state.entities import ticks_in
from engine.state.stage import Shown, Stage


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


def pictures_of(context: ScriptContext) -> tuple[Shown, ...]:
    """Those that the script can move and hide. A battle has its own, which end with it."""
    seat = context.transaction.seats[context.seat]
    return seat.battle.pictures if seat.battle else seat.stage.pictures


def put_pictures(context: ScriptContext, pictures: tuple[Shown, ...]) -> None:
    """In place of those of `pictures_of`."""
    if battle := context.transaction.seats[context.seat].battle:
        context.transaction.seats.change(context.seat, battle=changed(battle, pictures=pictures))
    else:
        change_stage(context, pictures=pictures)


def pause_for(seconds: float, wait: bool) -> Next:
    """What a command returns that takes so long, and may be waited for."""
    return Pause(ticks_in(seconds)) if wait and ticks_in(seconds) else None
