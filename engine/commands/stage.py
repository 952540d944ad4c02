"""Commands that change what is seen over the map."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, no_effects, waits_if_told
from engine.commands.context import CommandError, ScriptContext
from engine.commands.fields import OnThePartysMap, wait_field
from engine.commands.flow import Wait
from engine.commands.tweening import change_stage, easing_field, pause_for, stage_of, takes_field
from engine.model.atmosphere import NO_TONE, TINTS, TintColour, Tone, channels_of
from engine.model.fields import (
    Chance,
    Colour,
    Hint,
    Kind,
    Position,
    Ref,
    Seconds,
    only_if,
)
from engine.model.geometry import ORIGIN
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.stage import CELL_PARTS, Easing, Tween

_LookedAt = Annotated[str, Ref(Kind.MARKER, none_means="The party"), OnThePartysMap()]


def _tween(
    context: ScriptContext, name: str, start: Tween, end: tuple[int, ...], seconds: float, wait: bool
) -> Next:
    change_stage(context, **{name: start.towards(end, context.transaction.tick, ticks_in(seconds))})
    return pause_for(seconds, wait)


@register
class Fade(EventCommand):
    """Fades the map out to a colour, or back in. Dialogue still shows on top."""

    kind, title, group = "fade", "Fade", "Screen"
    icon = "mdi6.circle-half-full"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "black out fadeout fadein"

    way: Literal["out", "in"] = Field(default="out", description="It stays out until it is faded in.")
    colour: Annotated[Colour, only_if("way", "out")] = Field(
        default="#000000", description="What it fades to."
    )
    seconds: Seconds = takes_field(0.5)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Fade {self.way} over {self.seconds:g} s"

    def run(self, context: ScriptContext) -> Next:
        alpha, *colour = stage_of(context).fade.at(context.transaction.tick)
        end = (255, *channels_of(self.colour)) if self.way == "out" else (0, *colour)
        start = Tween.still(alpha, *(colour if alpha else end[1:]))
        return _tween(context, "fade", start, end, self.seconds, self.wait)


@register
class Flash(EventCommand):
    """Covers the screen with a colour that fades at once, as for lightning or a blow."""

    kind, title, group = "flash", "Flash", "Screen"
    icon = "mdi6.flash-outline"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "screen lightning"

    colour: Colour = Field(default="#ffffff", description="What it flashes in.")
    strength: Chance = Field(default=70, description="How much it covers at first.")
    seconds: Seconds = takes_field(0.4)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Flash the screen for {self.seconds:g} s"

    def run(self, context: ScriptContext) -> Next:
        colour = channels_of(self.colour)
        start = Tween.still(self.strength * 255 // 100, *colour)
        return _tween(context, "flash", start, (0, *colour), self.seconds, self.wait)


@register
class Tint(EventCommand):
    """Colours the map, as for dusk or a memory, until it is tinted again. White is no tint."""

    kind, title, group = "tint", "Tint", "Screen"
    icon = "mdi6.palette-outline"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "screen night dark colour tone grey sepia brighten"

    colour: TintColour = Field(default="#7080d0", description="What the map is multiplied by.")
    seconds: Seconds = takes_field(1)
    wait: bool = wait_field()
    tone: Annotated[Tone, Hint.FOLDED] = Field(
        default=NO_TONE, description="Brightens or greys the map, after the colour."
    )

    def summary(self, project: Project) -> str:
        if self.colour.endswith("ffffff"):
            return "Remove the tint" if self.tone == NO_TONE else "Change the screen's tone"
        return f"Tint the screen: {TINTS.name_of(self.colour) or self.colour}"

    def run(self, context: ScriptContext) -> Next:
        stage = stage_of(context)
        if any(self.tone.channels) or any(stage.tone.at(context.transaction.tick)) or any(stage.tone.end):
            _tween(context, "tone", stage.tone, self.tone.channels, self.seconds, self.wait)
        return _tween(
            context, "tint", stage_of(context).tint, channels_of(self.colour), self.seconds, self.wait
        )


@register
class Shake(EventCommand):
    """Shakes the screen from side to side."""

    kind, title, group = "shake", "Shake", "Screen"
    icon = "mdi6.vibrate"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "screen quake"

    strength: int = Field(default=5, ge=1, le=24, description="How far, in pixels.")
    seconds: Seconds = takes_field(0.8)
    wait: bool = wait_field()
    speed: int = Field(default=10, ge=1, le=20, description="How many times a second it goes to and fro.")
    dies_down: bool = Field(default=True, description="It gets weaker and weaker, and does not stop at once.")

    def summary(self, project: Project) -> str:
        return f"Shake the screen for {self.seconds:g} s"

    def run(self, context: ScriptContext) -> Next:
        easing: Easing = "steady" if self.dies_down else "at_the_end"
        shake = Tween((self.strength,), (0,), context.transaction.tick, ticks_in(self.seconds), easing)
        change_stage(context, shake=shake, sway_ticks=round(TICKS_PER_SECOND / self.speed))
        return pause_for(self.seconds, self.wait)


@register
class Pan(EventCommand):
    """Moves the camera to a place on this map, by so many cells, or back to the party."""

    kind, title, group = "pan", "Pan", "Screen"
    icon = "mdi6.pan"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "camera scroll map look"

    marker: Annotated[_LookedAt | None, only_if("relative", False)] = Field(
        default=None, title="To", description="What to look at."
    )
    relative: bool = Field(default=False, description="It moves on from where it is, by so many cells.")
    by: Annotated[Position, only_if("relative", True)] = Field(
        default=ORIGIN, description="Cells to the right and down. It stops at the map's edge."
    )
    seconds: Seconds = takes_field(1)
    wait: bool = wait_field()
    easing: Easing = easing_field()
    queued: Annotated[bool, Hint.RARE] = Field(
        default=False, description="If the camera is still moving, the script first waits until it stops."
    )

    @property
    def returns(self) -> bool:
        """Whether it brings the camera back to the party."""
        return self.marker is None and not self.relative

    def summary(self, project: Project) -> str:
        if self.relative:
            return f"Pan by {self.by.x}, {self.by.y}"
        return f"Pan to {'the party' if self.marker is None else project.name_of(Kind.MARKER, self.marker)}"

    def run(self, context: ScriptContext) -> Next:
        tick, ticks, last = context.transaction.tick, ticks_in(self.seconds), stage_of(context).pan
        if self.queued and (left := last.began + last.ticks - tick) > 0:
            return Wait(seconds=left / TICKS_PER_SECOND), self.swap(queued=False)
        if self.relative:
            start, aim, end = zip(*(self._along(context, axis) for axis in (0, 1)), strict=True)
            pan = Tween(start, end, tick, ticks, self.easing, aim)
        else:
            pan = stage_of(context).pan.towards(self._to_the_marker(context), tick, ticks, self.easing)
        change_stage(context, pan=pan)
        return pause_for(self.seconds, self.wait)

    def _along(self, context: ScriptContext, axis: int) -> tuple[int, int, int]:
        """A relative pan's start, aim and end. Near an edge the camera is not on the party to begin with."""
        game_map = context.project.maps[context.party.map_id]
        now, step = stage_of(context).pan.at(context.transaction.tick)[axis], self.by[axis] * CELL_PARTS
        if (game_map.wraps_across, game_map.wraps_down)[axis]:
            return now, now + step, now + step
        pixels = context.project.settings.screen_size(game_map.cell_size)[axis]
        screen = pixels * CELL_PARTS // game_map.cell_size[axis]
        least = (screen - CELL_PARTS) // 2 - context.party.current_location[axis] * CELL_PARTS
        most = least + max(0, game_map.size[axis] * CELL_PARTS - screen)
        start = min(max(least, now), most)
        aim = min(max(least, start + step), most)
        return start, aim, 0 if aim == min(max(least, 0), most) else aim

    def _to_the_marker(self, context: ScriptContext) -> tuple[int, int]:
        here = there = context.party.current_location
        if self.marker is not None:
            game_map, marker = context.marker(self.marker)
            if game_map.id != context.party.map_id:
                raise CommandError(f"the marker “{marker.name}” is not on the party's map")
            there = game_map.nearest_image(marker.position, here)
        return (there.x - here.x) * CELL_PARTS, (there.y - here.y) * CELL_PARTS
