"""Commands that change the party."""

from typing import Annotated

from pydantic import Field

from engine.commands.base import CommandError, EventCommand, ScriptContext
from engine.model.actors import Character
from engine.model.fields import Kind, MarkerRef, Ref, TravelPower
from engine.model.project import Project
from engine.model.tagged import register


@register
class Transfer(EventCommand):
    """Takes the party to a marker, on this map or another. This is how doors and stairs work."""

    kind = "transfer"
    title = "Transfer"
    icon = "mdi6.door-open"

    marker: MarkerRef = Field(default="", title="To", description="Where the party arrives.")

    def summary(self, project: Project) -> str:
        return f"Transfer to {project.name_of(Kind.MARKER, self.marker)}"

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.MARKER, self.marker)
        transaction, party = context.transaction, context.party
        destination = transaction.project.find_marker(self.marker)
        assert destination
        game_map, marker = destination
        if not game_map.contains(marker.position):
            raise CommandError(f"the marker “{marker.name}” lies outside its map")
        transaction.change(
            party,
            map_id=game_map.id,
            current_location=marker.position,
            last_location=marker.position,
            facing=marker.facing or party.facing,
            transferred_at=transaction.tick,
        )


@register
class ChangeHp(EventCommand):
    """Heals or hurts the party. Nobody is taken below 1 HP or above their maximum."""

    kind = "change_hp"
    title = "Change HP"
    icon = "mdi6.heart-pulse"

    amount: int = Field(default=-1, ge=-999_999, le=999_999, description="Above 0 heals; below 0 hurts.")
    who: Annotated[str, Ref(Kind.CHARACTER, none_means="Whole party")] | None = Field(
        default=None, description="One member, or all of them."
    )

    def summary(self, project: Project) -> str:
        who = "the party" if self.who is None else project.name_of(Kind.CHARACTER, self.who)
        return f"{'Hurt' if self.amount < 0 else 'Heal'} {who} by {abs(self.amount)} HP"

    def run(self, context: ScriptContext) -> None:
        if self.who is not None:
            context.require(Kind.CHARACTER, self.who)
        party = context.party
        members = tuple(self._changed(m) if self.who in (None, m.id) else m for m in party.members)
        context.transaction.change(party, members=members, hp_changed_at=context.transaction.tick)

    def _changed(self, member: Character) -> Character:
        least = min(1, member.current_hp)
        return member.evolve(current_hp=max(least, min(member.maximum_hp, member.current_hp + self.amount)))


@register
class SetTravelPower(EventCommand):
    """Sets which cells the party can enter, as when it is given a boat."""

    kind = "set_travel_power"
    title = "Set travel power"
    icon = "mdi6.sail-boat"

    power: TravelPower = Field(
        default=1, description="The party can then enter cells of this passability or lower."
    )

    def summary(self, project: Project) -> str:
        return f"Set travel power to {project.settings.level_name(self.power)}"

    def run(self, context: ScriptContext) -> None:
        context.transaction.change(context.party, travel_power=self.power)
