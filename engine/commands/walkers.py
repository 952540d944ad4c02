"""Commands about all who walk: waiting for them, and the party's followers and sprites."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, Pause, Waiting, no_effects
from engine.commands.context import ScriptContext
from engine.commands.fields import wait_field
from engine.model.fields import AlteredMember, Hint, Kind, Ref, VehicleRef, only_if
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import all_movers_on
from engine.state.followers import following_members, gathered_trail


@register
class WaitForMovers(EventCommand):
    """Waits until everyone on the party's map has finished their Move route or Walk to, unless it repeats."""

    kind, title, group = "wait_for_movers", "Wait for all movers", "Movement"
    icon = "mdi6.account-clock-outline"
    declared_effects = no_effects
    also = "movement completion routes finish everyone"

    def declared_wait(self) -> Waiting:
        return "time"

    def run(self, context: ScriptContext) -> Next:
        return Pause(entity=all_movers_on(context.party.map_id))


@register
class ChangeFollowers(EventCommand):
    """Shows or hides the members who walk behind the leader, or gathers them on the leader's cell."""

    kind, title, group = "change_followers", "Followers", "Movement"
    icon = "mdi6.account-multiple-outline"
    declared_effects = no_effects
    also = "gather show hide party caterpillar change player"

    change: Literal["gather", "hide", "show"] = Field(
        default="gather", description="Hiding and showing last until they are changed again."
    )
    wait: Annotated[bool, only_if("change", "gather")] = wait_field()

    def summary(self, project: Project) -> str:
        return f"{self.change.capitalize()} the followers"

    def declared_wait(self) -> Waiting | None:
        return "time" if self.change == "gather" and self.wait else None

    def run(self, context: ScriptContext) -> Next:
        transaction, party = context.transaction, context.party
        if self.change != "gather":
            transaction.change(party, followers_shown=self.change == "show")
            return None
        ticks = 1
        if followers := following_members(context.project, party):
            trail = gathered_trail(party, len(followers), transaction.tick)
            transaction.change(party, trail=trail)
            ticks = max(1, trail.settles_at - transaction.tick)
        return Pause(ticks) if self.wait else None


@register
class ChangeSprite(EventCommand):
    """Gives a character or a vehicle another sprite for the rest of the game."""

    kind, title, group = "change_sprite", "Change a sprite", "Party"
    icon = "mdi6.tshirt-crew-outline"
    declared_effects = no_effects
    also = "actor image vehicle look costume disguise images"

    of: Literal["character", "vehicle"] = Field(default="character", description="Whose sprite it is.")
    character: Annotated[AlteredMember, only_if("of", "character")] = Field(
        default="", description="They need not be in the party."
    )
    vehicle: Annotated[VehicleRef, only_if("of", "vehicle")] = Field(default="", description="Which one.")
    sprite: Annotated[str, Ref(Kind.SPRITE, none_means="Their own")] | None = Field(
        default=None, description="How they look from now on."
    )
    unseen: Annotated[bool, only_if("sprite", None), Hint.RARE] = Field(
        default=False, title="No sprite", description="Nothing shows in their place."
    )

    @property
    def _owner(self) -> tuple[Kind, str]:
        return (Kind.CHARACTER, self.character) if self.of == "character" else (Kind.VEHICLE, self.vehicle)

    def summary(self, project: Project) -> str:
        without = "none" if self.unseen else "their own"
        sprite = without if self.sprite is None else project.name_of(Kind.SPRITE, self.sprite)
        return f"Change the sprite of {project.name_of(*self._owner)} to {sprite}"

    def run(self, context: ScriptContext) -> None:
        kind, key = self._owner
        context.require(kind, key)
        given = context.party.given_sprites.without(key)
        if self.sprite is not None:
            context.require(Kind.SPRITE, self.sprite)
            given = given.set(key, self.sprite)
        elif self.unseen:
            given = given.set(key, "")
        context.transaction.change(context.party, given_sprites=given)
