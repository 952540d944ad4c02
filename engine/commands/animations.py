"""The command that plays an animation on the map."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, no_effects, waits_if_told
from engine.commands.context import CommandError, ScriptContext
from engine.commands.fields import THIS_CELL, OnThePartysMap, Whom, wait_field, who_words
from engine.commands.tweening import pause_for
from engine.model.fields import THE_PARTY, Kind, Ref, only_if
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.copying import changed
from engine.state.missing_art import report_missing_art
from engine.state.scenery import RunningAnimation

MOST_ANIMATIONS = 64  # at once; the oldest makes way
_Cell = Annotated[str, Ref(Kind.MARKER, none_means=THIS_CELL), OnThePartysMap()]


@register
class PlayAnimation(EventCommand):
    """Plays an effect, such as a burst of fire, on someone or on a cell."""

    kind, title, group = "play_animation", "Animation", "Screen"
    icon = "mdi6.creation-outline"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "show effect explosion sparkle"

    animation: Annotated[str, Ref(Kind.ANIMATION)] = Field(default="", description="Which animation.")
    on: Literal["someone", "a_cell"] = Field(default="someone", description="It follows someone who moves.")
    who: Annotated[Whom | None, only_if("on", "someone")] = Field(
        default=None, description="If they are not on the map, it is not seen."
    )
    marker: Annotated[_Cell | None, only_if("on", "a_cell")] = Field(
        default=None, title="At", description="Which cell."
    )
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        if self.on == "someone":
            target = f"on {who_words(project, self.who)}"
        else:
            target = "here" if self.marker is None else f"at {project.name_of(Kind.MARKER, self.marker)}"
        return f"Play the animation {project.name_of(Kind.ANIMATION, self.animation)} {target}"

    def run(self, context: ScriptContext) -> Next:
        context.require(Kind.ANIMATION, self.animation)
        animation = context.project.animations[self.animation]
        place = f"{context.place_of(self)} “{animation.label}”"
        report_missing_art(context.transaction, place, (part.picture for part in animation.frames))
        if new := self._begun(context):
            scenery = context.transaction.globals.scenery
            running = (*scenery.animations, new)[-MOST_ANIMATIONS:]
            context.transaction.globals.scenery = changed(scenery, animations=running)
        return pause_for(animation.seconds, self.wait)

    def _begun(self, context: ScriptContext) -> RunningAnimation | None:
        """None if its entity is away, which is no reason to end the script."""
        tick = context.transaction.tick
        if self.on == "a_cell" or (self.who is None and context.origin.entity is None):
            game_map, cell = context.place(self.marker if self.on == "a_cell" else None)
            return RunningAnimation(self.animation, tick, game_map.id, cell)
        if self.who not in (None, THE_PARTY):
            context.require(Kind.ENTITY, self.who or "")
        with suppress(CommandError):
            entity = context.entity(self.who)
            return RunningAnimation(self.animation, tick, entity.map_id, entity.current_location, entity.id)
        return None
