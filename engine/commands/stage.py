"""Commands that change what is seen over the map."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, Pause, no_effects, waits_if_told
from engine.commands.context import CommandError, ScriptContext
from engine.commands.fields import OnThePartysMap, wait_field
from engine.model.fields import (
    Chance,
    Colour,
    Hint,
    Kind,
    PictureRef,
    Presets,
    Ref,
    Seconds,
    only_if,
)
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import ticks_in
from engine.state.stage import CELL_PARTS, Anchor, Shown, Stage, Tween

TINTS = Presets(
    FrozenMap(
        {
            "no tint": "#ffffff",
            "dawn": "#ffd8c0",
            "dusk": "#e89c78",
            "night": "#7080d0",
            "midnight": "#404878",
            "storm": "#98a4b4",
            "cave": "#887868",
            "underwater": "#70c0e0",
            "memory": "#e0c490",
            "danger": "#ff7868",
        }
    )
)


def _lasts(seconds: float) -> Any:
    return Field(default=seconds, title="Takes", description="How long it takes.")


def _stage(context: ScriptContext) -> Stage:
    return context.transaction.seats[context.seat].stage


def _channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[-6:]))


def _tween(
    context: ScriptContext, name: str, start: Tween, end: tuple[int, ...], seconds: float, wait: bool
) -> Next:
    ticks = ticks_in(seconds)
    tween = start.towards(end, context.transaction.tick, ticks)
    context.transaction.seats.change_stage(context.seat, **{name: tween})
    return Pause(ticks) if wait and ticks else None


@register
class Fade(EventCommand):
    """Fades the map out to a colour, or back in. Dialogue still shows on top."""

    kind, title, group = "fade", "Fade", "Screen"
    icon = "mdi6.circle-half-full"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "black out flash"

    way: Literal["out", "in"] = Field(default="out", description="It stays out until it is faded in.")
    colour: Annotated[Colour, only_if("way", "out")] = Field(
        default="#000000", description="What it fades to."
    )
    seconds: Seconds = _lasts(0.5)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Fade {self.way} over {self.seconds:g} s"

    def run(self, context: ScriptContext) -> Next:
        alpha, *colour = _stage(context).fade.at(context.transaction.tick)
        end = (255, *_channels(self.colour)) if self.way == "out" else (0, *colour)
        start = Tween.still(alpha, *(colour if alpha else end[1:]))
        return _tween(context, "fade", start, end, self.seconds, self.wait)


@register
class Tint(EventCommand):
    """Colours the map, as for dusk or night, until it is tinted again. White is no tint."""

    kind, title, group = "tint", "Tint", "Screen"
    icon = "mdi6.palette-outline"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "screen night dark colour"

    colour: Annotated[Colour, Hint.TINT, TINTS] = Field(
        default="#7080d0", description="What the map is multiplied by."
    )
    seconds: Seconds = _lasts(1)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        if self.colour.endswith("ffffff"):
            return "Remove the tint"
        return f"Tint the screen: {TINTS.name_of(self.colour) or self.colour}"

    def run(self, context: ScriptContext) -> Next:
        return _tween(context, "tint", _stage(context).tint, _channels(self.colour), self.seconds, self.wait)


@register
class Shake(EventCommand):
    """Shakes the screen, less and less."""

    kind, title, group = "shake", "Shake", "Screen"
    icon = "mdi6.vibrate"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "screen quake"

    strength: int = Field(default=5, ge=1, le=24, description="How far, in pixels.")
    seconds: Seconds = _lasts(0.8)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Shake the screen for {self.seconds:g} s"

    def run(self, context: ScriptContext) -> Next:
        return _tween(context, "shake", Tween.still(self.strength), (0,), self.seconds, self.wait)


@register
class Pan(EventCommand):
    """Moves the camera to a place on this map, or back to the party."""

    kind, title, group = "pan", "Pan", "Screen"
    icon = "mdi6.pan"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "camera scroll map look"

    marker: Annotated[str, Ref(Kind.MARKER, none_means="The party"), OnThePartysMap()] | None = Field(
        default=None, title="To", description="What to look at."
    )
    seconds: Seconds = _lasts(1)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Pan to {'the party' if self.marker is None else project.name_of(Kind.MARKER, self.marker)}"

    def run(self, context: ScriptContext) -> Next:
        here = there = context.party.current_location
        if self.marker is not None:
            game_map, marker = context.marker(self.marker)
            if game_map.id != context.party.map_id:
                raise CommandError(f"the marker “{marker.name}” is not on the party's map")
            there = game_map.nearest_image(marker.position, here)
        end = ((there.x - here.x) * CELL_PARTS, (there.y - here.y) * CELL_PARTS)
        return _tween(context, "pan", _stage(context).pan, end, self.seconds, self.wait)


@register
class ShowPicture(EventCommand):
    """Shows a picture over the map, until it is hidden."""

    kind, title, group = "show_picture", "Show a picture", "Screen"
    icon = "mdi6.image-outline"
    declared_effects = no_effects
    also = "image"

    picture: PictureRef = Field(default="", description="Later pictures lie on top.")
    anchor: Anchor = Field(default="centre", title="At", description="Where on the screen.")
    opacity: Chance = Field(default=100, description="How much of the map it covers.")
    seconds: Seconds = _lasts(0.3)

    def summary(self, project: Project) -> str:
        return f"Show the picture {project.name_of(Kind.PICTURE, self.picture)}"

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.PICTURE, self.picture)
        pictures = {shown.picture: shown for shown in _stage(context).pictures}
        old = pictures.pop(self.picture, None)
        start, end = old.opacity if old else Tween.still(0), (self.opacity * 255 // 100,)
        opacity = start.towards(end, context.transaction.tick, ticks_in(self.seconds))
        shown = Shown(self.picture, self.anchor, opacity)
        context.transaction.seats.change_stage(context.seat, pictures=(*pictures.values(), shown))


@register
class HidePicture(EventCommand):
    """Takes a picture off the screen."""

    kind, title, group = "hide_picture", "Hide a picture", "Screen"
    icon = "mdi6.image-off-outline"
    declared_effects = no_effects
    also = "erase image"

    picture: Annotated[str, Ref(Kind.PICTURE, none_means="All")] | None = Field(
        default=None, description="Which."
    )
    seconds: Seconds = _lasts(0.3)

    def summary(self, project: Project) -> str:
        if self.picture is None:
            return "Hide all pictures"
        return f"Hide the picture {project.name_of(Kind.PICTURE, self.picture)}"

    def run(self, context: ScriptContext) -> None:
        tick, ticks = context.transaction.tick, ticks_in(self.seconds)
        pictures = list(_stage(context).pictures)
        for number, shown in enumerate(pictures):
            if self.picture in (None, shown.picture):
                pictures[number] = replace(shown, opacity=shown.opacity.towards((0,), tick, ticks))
        context.transaction.seats.change_stage(context.seat, pictures=tuple(pictures))
