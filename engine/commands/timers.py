"""The commands of the timer."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand
from engine.commands.context import ScriptContext
from engine.commands.effects import ChangesTimer, Effects
from engine.commands.exits import ON, Exit, Exits, Flow
from engine.commands.fields import formula_words
from engine.model.fields import Kind, Ref, only_if
from engine.model.formulas.evaluation import clock
from engine.model.formulas.fields import NumberOrFormula, NumberWithin
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import TICKS_PER_SECOND
from engine.state.timer import InBattle, Timer

_LONGEST = 100 * 60 * 60 - 1  # seconds


def _duration(project: Project, seconds: int | str) -> str:
    return f"({formula_words(project, seconds)}) s" if isinstance(seconds, str) else clock(abs(seconds))


def _set(context: ScriptContext, timer: Timer | None) -> None:
    if timer != context.transaction.globals.timer:
        context.transaction.globals.timer = timer
        context.transaction.activity.facts_written += 1


@register
class StartTimer(EventCommand):
    """Starts a countdown, in place of any other. It goes on from map to map, and stands still in menus."""

    kind, title, group = "start_timer", "Start the timer", "Memory"
    icon = "mdi6.timer-outline"
    also = "control countdown clock time limit escape"

    time: Annotated[NumberOrFormula, NumberWithin(0, _LONGEST)] = Field(
        default=60, title="Seconds", description="How long it runs."
    )
    event: Annotated[str, Ref(Kind.EVENT, none_means="Nothing")] | None = Field(
        default=None, title="At 0, call", description="A shared event that runs when the time is up."
    )
    shown: bool = Field(default=True, description="The player sees it at the top right.")
    in_battle: InBattle = Field(
        default="goes_on", description="If it ends a battle by running out, the party counts as having fled."
    )

    def summary(self, project: Project) -> str:
        then = "" if self.event is None else f", then call {project.name_of(Kind.EVENT, self.event)}"
        return f"Count down from {_duration(project, self.time)}{then}"

    def declared_effects(self) -> Effects:
        return (ChangesTimer(self.event, self.in_battle == "ends_the_battle"),)

    def control_flow(self) -> Exits:
        """Its event runs later, if at all. To whatever reads scripts, it may be called here."""
        return (ON,) if self.event is None else (ON, Exit(Flow.CALL, self.event))

    def run(self, context: ScriptContext) -> None:
        if self.event is not None:
            context.require(Kind.EVENT, self.event)
        ticks = max(0, min(_LONGEST, context.number(self.time))) * TICKS_PER_SECOND
        timer = Timer(context.transaction.tick + ticks, context.origin, context.seat, self.event)
        _set(context, replace(timer, shown=self.shown, in_battle=self.in_battle))


@register
class ChangeTimer(EventCommand):
    """Stops, pauses or lengthens the countdown. While there is none, it does nothing."""

    kind, title, group = "change_timer", "Stop or change the timer", "Memory"
    icon = "mdi6.timer-off-outline"
    also = "control countdown clock pause resume add time hide show"

    change: Literal["stop", "pause", "resume", "add_time", "hide", "show"] = Field(
        default="stop", description="A timer that is stopped is gone, and calls nothing."
    )
    time: Annotated[NumberOrFormula, only_if("change", "add_time")] = Field(
        default=10, title="Seconds", description="Above 0 gives time; below 0 takes some."
    )

    def summary(self, project: Project) -> str:
        if self.change != "add_time":
            return f"{self.change.capitalize()} the timer"
        takes = isinstance(self.time, int) and self.time < 0
        return ("Take {} off the timer" if takes else "Add {} to the timer").format(
            _duration(project, self.time)
        )

    def declared_effects(self) -> Effects:
        return (ChangesTimer(),)

    def run(self, context: ScriptContext) -> None:
        timer, tick = context.transaction.globals.timer, context.transaction.tick
        if self.change == "stop":
            _set(context, None)
        elif timer and not (timer.ran_out and timer.event is None):  # it is in time until its event has begun
            _set(context, self._changed(context, replace(timer, ran_out=False), tick))

    def _changed(self, context: ScriptContext, timer: Timer, tick: int) -> Timer:
        left = timer.ticks_left(tick)
        match self.change:
            case "pause":
                return replace(timer, ends_at=tick + left, paused_at=tick)
            case "resume":
                return replace(timer, ends_at=tick + left, paused_at=None)
            case "add_time":
                seconds = context.number(self.time)
                wanted = max(0, min(_LONGEST * TICKS_PER_SECOND, left + seconds * TICKS_PER_SECOND))
                return replace(timer, ends_at=(tick if timer.paused_at is None else timer.paused_at) + wanted)
        return replace(timer, shown=self.change == "show")
