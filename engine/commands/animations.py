"""The command that plays an animation on the map or in a battle."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, no_effects, waits_if_told
from engine.commands.battle_fields import Fighters
from engine.commands.context import CommandError, ScriptContext
from engine.commands.fields import THIS_CELL, OnThePartysMap, Whom, wait_field, who_words
from engine.commands.tweening import pause_for
from engine.model.fields import THE_PARTY, Kind, Ref, only_if
from engine.model.geometry import ORIGIN
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.battle import FOES, PARTY
from engine.state.copying import changed
from engine.state.missing_art import report_missing_art
from engine.state.scenery import OnFighters, RunningAnimation

MOST_ANIMATIONS = 64  # at once; the oldest makes way
_Cell = Annotated[str, Ref(Kind.MARKER, none_means=THIS_CELL), OnThePartysMap()]


@register
class PlayAnimation(EventCommand):
    """Plays an effect, such as a burst of fire, on someone, on a cell or on fighters in a battle."""

    kind, title, group = "play_animation", "Animation", "Screen"
    icon = "mdi6.creation-outline"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "show effect explosion sparkle battle"

    animation: Annotated[str, Ref(Kind.ANIMATION)] = Field(default="", description="Which animation.")
    on: Literal["someone", "a_cell", "fighters"] = Field(
        default="someone", description="It follows someone who moves. Outside a battle there are no fighters."
    )
    who: Annotated[Whom | None, only_if("on", "someone")] = Field(
        default=None, description="If they are not on the map, it is not seen."
    )
    marker: Annotated[_Cell | None, only_if("on", "a_cell")] = Field(
        default=None, title="At", description="Which cell."
    )
    fighter: Annotated[Fighters, only_if("on", "fighters")] = Field(
        default=Fighters(), description="One fighter, or a whole side. It passes over fallen enemies."
    )
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        if self.on == "someone":
            target = f"on {who_words(project, self.who)}"
        elif self.on == "fighters":
            target = f"on {self.fighter.words(project)}"
        else:
            target = "here" if self.marker is None else f"at {project.name_of(Kind.MARKER, self.marker)}"
        return f"Play the animation {project.name_of(Kind.ANIMATION, self.animation)} {target}"

    def run(self, context: ScriptContext) -> Next:
        context.require(Kind.ANIMATION, self.animation)
        animation = context.project.animations[self.animation]
        place = f"{context.place_of(self)} “{animation.label}”"
        report_missing_art(context.transaction, place, (part.picture for part in animation.frames))
        new = self._on_fighters(context) if self.on == "fighters" else self._begun(context)
        if new is None and self.on == "fighters":
            return None
        if new:
            scenery = context.transaction.globals.scenery
            running = (*scenery.animations, new)[-MOST_ANIMATIONS:]
            context.transaction.globals.scenery = changed(scenery, animations=running)
        return pause_for(animation.seconds, self.wait)

    def _on_fighters(self, context: ScriptContext) -> RunningAnimation | None:
        """None if none of them is there."""
        if self.fighter.who == "member" and self.fighter.member:
            context.require(Kind.CHARACTER, self.fighter.member)
        if (battle := context.transaction.seats[context.seat].battle) is None:
            return None
        meant = {number: battle.fighters[number] for number in self.fighter.among(battle)}
        members = tuple(each.record for each in meant.values() if each.side == PARTY)
        places = tuple(battle.place_of(n) for n, each in meant.items() if each.side == FOES and each.hp)
        if not (members or places):
            return None
        fighters = OnFighters(context.seat, members, places)
        return RunningAnimation(self.animation, context.transaction.tick, "", ORIGIN, fighters=fighters)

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
