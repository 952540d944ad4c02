"""Commands that show, change and hide pictures over the map."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from engine.commands.base import EventCommand, Next, no_effects, waits_if_told
from engine.commands.context import ScriptContext
from engine.commands.fields import wait_field
from engine.commands.tweening import easing_field, pause_for, pictures_of, put_pictures, takes_field
from engine.model.atmosphere import BLEND_HELP, NO_TONE, Tone
from engine.model.entity_options import Blend
from engine.model.fields import (
    BothWithin,
    Chance,
    Hint,
    Kind,
    NoneMeans,
    PictureRef,
    Ref,
    Seconds,
    StartsAs,
    Unit,
    only_if,
)
from engine.model.formulas.fields import NumberOrFormula
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.missing_art import report_missing_art
from engine.state.stage import Anchor, Easing, PictureOrigin, Shown, Tween, place_at

MAX_PICTURE_NUMBER = 1000
_FARTHEST = 1 << 20  # pixels
_PLACED, _UNCHANGED = only_if("anchor", "a_position"), NoneMeans("Unchanged")
_Number = Annotated[int, Field(ge=0, le=MAX_PICTURE_NUMBER), Hint.RARE]
_Which = Annotated[str, Ref(Kind.PICTURE, none_means="All")]
_Size = Annotated[OrderedPair, BothWithin(-2000, 2000), Unit("%")]
_Angle = Annotated[int, Field(ge=-3600, le=3600), Unit("°"), Hint.RARE]
_Spin = Annotated[int, Field(ge=-3600, le=3600), Unit("° a second"), Hint.RARE]
_SIZE_HELP = "Its width and its height. Below 0 it is mirrored."
_NUMBER_HELP = "Only the one that was shown with this number. 0 is any."


def _coordinate(side: str) -> Any:
    return Field(default=0, description=f"Pixels from the screen's {side} edge, as large as the map's.")


def _origin() -> Any:
    return Field(
        default="top_left", description="The point of the picture that lies there. It turns about it."
    )


def _place(context: ScriptContext, command: "ShowPicture | ChangePicture", anchor: Anchor) -> tuple[int, ...]:
    if anchor != "a_position":
        return place_at(anchor)
    x, y = (min(max(-_FARTHEST, context.number(each)), _FARTHEST) for each in (command.x, command.y))
    return place_at(anchor, x, y, command.origin)


def _has_formula(command: "ShowPicture | ChangePicture") -> bool:
    return command.anchor == "a_position" and (isinstance(command.x, str) or isinstance(command.y, str))


def _place_words(command: "ShowPicture | ChangePicture") -> str:
    if _has_formula(command):
        return "a formula's position"
    if command.anchor == "a_position":
        return f"({command.x}, {command.y})"
    return "the centre" if command.anchor == "fill_the_screen" else f"the {command.anchor}".replace("_", " ")


def _is_meant(command: "ChangePicture | HidePicture", shown: Shown) -> bool:
    return command.picture in (None, shown.picture) and command.number in (0, shown.number)


def _which_words(command: "ChangePicture | HidePicture", project: Project) -> str:
    if command.picture is None:
        return f"picture {command.number}" if command.number else "all pictures"
    name = f"the picture {project.name_of(Kind.PICTURE, command.picture)}"
    return f"{name}, number {command.number}" if command.number else name


@register
class ShowPicture(EventCommand):
    """Shows a picture over the map, until it is hidden."""

    kind, title, group = "show_picture", "Show a picture", "Screen"
    icon = "mdi6.image-outline"
    declared_effects = no_effects
    also = "image"

    picture: PictureRef = Field(default="", description="Later pictures lie on top.")
    anchor: Anchor = Field(default="centre", title="At", description="Where on the screen.")
    x: Annotated[NumberOrFormula, _PLACED] = _coordinate("left")
    y: Annotated[NumberOrFormula, _PLACED] = _coordinate("top")
    origin: Annotated[PictureOrigin, _PLACED] = _origin()
    opacity: Chance = Field(default=100, description="How much of the map it covers.")
    seconds: Seconds = takes_field(0.3)
    number: _Number = Field(
        default=0,
        description="Give numbers to show one picture several times. "
        "Higher numbers lie on top, and a picture takes the place of one with its number.",
    )
    size: _Size = Field(default=OrderedPair(100, 100), description=_SIZE_HELP)
    angle: _Angle = Field(default=0, description="Clockwise.")
    spin: _Spin = Field(default=0, description="It keeps turning, clockwise above 0.")
    blend: Annotated[Blend, Hint.RARE] = Field(default="normal", description=BLEND_HELP)
    under_fades: Annotated[bool, Hint.RARE] = Field(
        default=False, description="A fade covers it too, and not only the map."
    )
    tone: Annotated[Tone, Hint.FOLDED, Hint.RARE] = Field(
        default=NO_TONE, description="Brightens or greys it."
    )

    def summary(self, project: Project) -> str:
        words = f"Show the picture {project.name_of(Kind.PICTURE, self.picture)}"
        if self.number:
            words += f" as number {self.number}"
        if self.anchor == "fill_the_screen":
            return f"{words} over the whole screen"
        return words if self.anchor == "centre" else f"{words} at {_place_words(self)}"

    def may_raise(self) -> bool:
        return _has_formula(self)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.PICTURE, self.picture)
        report_missing_art(context.transaction, context.place_of(self), [self.picture])
        tick, opacity, others = context.transaction.tick, Tween.still(0), []
        for shown in pictures_of(context):
            if shown.number == self.number and (self.number or shown.picture == self.picture):
                opacity = shown.opacity
            elif not shown.hidden or shown.opacity.at(tick)[0]:
                others.append(shown)
        angle = (self.angle * TICKS_PER_SECOND,)
        new = Shown(
            self.picture,
            self.anchor,
            opacity.towards((self.opacity * 255 // 100,), tick, ticks_in(self.seconds)),
            number=self.number,
            place=Tween.still(*_place(context, self, self.anchor)) if self.anchor == "a_position" else None,
            size=Tween.still(self.size.x * 10, self.size.y * 10),
            angle=Tween(angle, angle, tick if self.spin else 0),
            spin=self.spin,
            blend=self.blend,
            tone=Tween.still(*self.tone.channels),
            under_fades=self.under_fades,
        )
        put_pictures(context, tuple(sorted((*others, new), key=lambda shown: shown.number)))


@register
class ChangePicture(EventCommand):
    """Moves, scales, turns, fades or colours a picture that is showing. What is not ticked stays as it is."""

    kind, title, group = "change_picture", "Change a picture", "Screen"
    icon = "mdi6.image-move"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "move rotate tint zoom tween image"

    picture: _Which | None = Field(default=None, description="Which. Nothing happens if it is not showing.")
    number: _Number = Field(default=0, description=_NUMBER_HELP)
    anchor: Anchor | None = Field(default=None, title="To", description="Where on the screen.")
    x: Annotated[NumberOrFormula, _PLACED] = _coordinate("left")
    y: Annotated[NumberOrFormula, _PLACED] = _coordinate("top")
    origin: Annotated[PictureOrigin, _PLACED] = _origin()
    size: Annotated[_Size | None, _UNCHANGED, StartsAs(OrderedPair(100, 100))] = Field(
        default=None, description=_SIZE_HELP
    )
    angle: Annotated[_Angle | None, _UNCHANGED, StartsAs(0)] = Field(
        default=None, description="Clockwise from upright."
    )
    spin: Annotated[_Spin | None, _UNCHANGED, StartsAs(0)] = Field(
        default=None, description="0 stops it where it is."
    )
    opacity: Annotated[Chance | None, _UNCHANGED, StartsAs(100)] = Field(
        default=None, description="How much it covers."
    )
    blend: Annotated[Blend | None, Hint.RARE] = Field(default=None, description=BLEND_HELP)
    tone: Annotated[Tone | None, _UNCHANGED, StartsAs(NO_TONE), Hint.RARE] = Field(
        default=None, description="Brightens or greys it."
    )
    seconds: Seconds = takes_field(1)
    easing: Easing = easing_field()
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        parts = [f"to {_place_words(self)}"] if self.anchor else []
        if self.size is not None:
            across, down = self.size
            parts.append(f"size {across}%" if across == down else f"size {across}% × {down}%")
        for name, unit in (("angle", "°"), ("spin", "°"), ("opacity", "%"), ("blend", "")):
            if getattr(self, name) is not None:
                parts.append(f"{name} {getattr(self, name)}{unit}")
        if self.tone is not None:
            parts.append("tone")
        if parts and self.seconds:
            parts.append(f"over {self.seconds:g} s")
        return f"Change {_which_words(self, project)}: {', '.join(parts) or 'nothing'}"

    def may_raise(self) -> bool:
        return _has_formula(self)

    def run(self, context: ScriptContext) -> Next:
        if self.picture is not None:
            context.require(Kind.PICTURE, self.picture)
        place = _place(context, self, self.anchor) if self.anchor else None
        pictures = list(pictures_of(context))
        for at, shown in enumerate(pictures):
            if _is_meant(self, shown) and not shown.hidden:
                pictures[at] = self._changed(shown, place, context.transaction.tick)
        put_pictures(context, tuple(pictures))
        return pause_for(self.seconds, self.wait)

    def _changed(self, shown: Shown, place: tuple[int, ...] | None, tick: int) -> Shown:
        def towards(tween: Tween, *end: int) -> Tween:
            return tween.towards(end, tick, ticks_in(self.seconds), self.easing)

        changes: dict[str, Any] = {"blend": self.blend or shown.blend}
        if place:
            changes["place"] = towards(shown.place_now(), *place)
        if self.size is not None:
            changes["size"] = towards(shown.size, self.size.x * 10, self.size.y * 10)
        if self.opacity is not None:
            changes["opacity"] = towards(shown.opacity, self.opacity * 255 // 100)
        if self.tone is not None:
            changes["tone"] = towards(shown.tone, *self.tone.channels)
        if self.angle is not None or self.spin is not None:
            now = shown.angle_at(tick)
            if shown.spin:  # or it would unwind all the turns that it has made
                now %= 360 * TICKS_PER_SECOND
            end = now if self.angle is None else self.angle * TICKS_PER_SECOND
            changes["angle"] = towards(Tween.still(now), end)
            changes["spin"] = shown.spin if self.spin is None else self.spin
        return replace(shown, **changes)


@register
class HidePicture(EventCommand):
    """Takes a picture off the screen."""

    kind, title, group = "hide_picture", "Hide a picture", "Screen"
    icon = "mdi6.image-off-outline"
    declared_effects = no_effects
    also = "erase image"

    picture: _Which | None = Field(default=None, description="Which.")
    seconds: Seconds = takes_field(0.3)
    number: int = Field(default=0, ge=0, le=MAX_PICTURE_NUMBER, description=_NUMBER_HELP)

    def summary(self, project: Project) -> str:
        return f"Hide {_which_words(self, project)}"

    def run(self, context: ScriptContext) -> None:
        tick, ticks = context.transaction.tick, ticks_in(self.seconds)
        pictures = list(pictures_of(context))
        for at, shown in enumerate(pictures):
            if _is_meant(self, shown):
                pictures[at] = replace(shown, opacity=shown.opacity.towards((0,), tick, ticks), hidden=True)
        put_pictures(context, tuple(pictures))
