"""Conditions about the battle under way. Outside one, none of them holds."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCondition
from engine.commands.battle_fields import Fighters, battle_of
from engine.commands.context import ScriptContext
from engine.model.characters import Ailment
from engine.model.fields import Chance, Kind, Ref, only_if
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.members import suffers


@register
class InBattle(EventCondition):
    """Asks whether a battle is being fought, as for an event that is also called on the map."""

    kind, title = "in_battle", "In battle"
    is_plain = True

    def summary(self, project: Project) -> str:
        return "a battle is on"

    def holds(self, context: ScriptContext) -> bool:
        return battle_of(context) is not None


@register
class RoundIs(EventCondition):
    """Asks which round of a battle it is."""

    kind, title = "round", "Battle round"
    is_plain = True

    round: int = Field(default=1, ge=1, le=9999, description="The first is 1.")
    every: int = Field(
        default=0, ge=0, le=9999, title="Then every", description="So many rounds later again. 0 is never."
    )

    def summary(self, project: Project) -> str:
        if not self.every:
            return f"it is round {self.round}"
        return f"it is round {self.round}, {self.round + self.every}, {self.round + 2 * self.every}…"

    def holds(self, context: ScriptContext) -> bool:
        battle = battle_of(context)
        return battle is not None and self.is_true_in(battle.round)

    def is_true_in(self, number: int) -> bool:
        """In the round with that number."""
        since = number - self.round
        return since == 0 or (since > 0 and self.every > 0 and since % self.every == 0)


@register
class FighterIs(EventCondition):
    """Asks how a fighter in a battle is. Of several, one is enough."""

    kind, title = "fighter", "Fighter"
    is_plain = True

    fighter: Fighters = Field(default=Fighters(), description="Whom it asks about.")
    state: Literal["hurt", "standing", "fallen", "has_status"] = Field(
        default="hurt",
        title="Is",
        description="One who is hurt still stands. A hidden enemy is none of these.",
    )
    hp: Annotated[Chance, only_if("state", "hurt")] = Field(
        default=50, title="HP up to", description="Of the maximum."
    )
    status: Annotated[str, Ref(Kind.STATUS), only_if("state", "has_status")] = Field(
        default="", description="The status effect."
    )

    def summary(self, project: Project) -> str:
        who = self.fighter.words(project, "any")
        if self.state == "has_status":
            return f"{who} has {project.name_of(Kind.STATUS, self.status)}"
        if self.state == "hurt":
            return f"{who} has {self.hp}% HP or less"
        return f"{who} {'stands' if self.state == 'standing' else 'has fallen'}"

    def holds(self, context: ScriptContext) -> bool:
        if (battle := battle_of(context)) is None:
            return False
        fighters = (battle.fighters[n] for n in self.fighter.among(battle))
        return any(self.is_true_of(context.project, f.hp, f.max_hp, f.ailments) for f in fighters)

    def is_true_of(self, project: Project, hp: int, max_hp: int, ailments: Iterable[Ailment]) -> bool:
        """Of a fighter who has these."""
        if self.state == "hurt":
            return 0 < hp * 100 <= max_hp * self.hp
        if self.state == "has_status":
            return suffers(project, hp, ailments, self.status)
        return bool(hp) == (self.state == "standing")
