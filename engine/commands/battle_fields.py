"""How commands and conditions name fighters, and the effect of a command that changes a battle's course."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.context import ScriptContext
from engine.commands.effects import CommandEffect
from engine.model.enemies import Outcome
from engine.model.fields import Hint, Kind, NoneMeans, Ref, StartsAs, only_if
from engine.model.frozen import Record
from engine.model.limits import MAX_FOES
from engine.model.project import Project
from engine.state.battle import FOES, PARTY, Battle

EnemyNumber = Annotated[int, Field(ge=1, le=MAX_FOES), Hint.ENEMY_NUMBER]
NUMBER_HELP = "Its place in the troop, from 1, with the hidden ones last."


class ChangesBattle(CommandEffect):
    """Who is fought, or how it ends. Outside a battle it is nothing."""

    enemy: str | None = None  # that a foe becomes
    ends: Outcome | None = None


def battle_of(context: ScriptContext) -> Battle | None:
    """The one that is still being fought, if any."""
    battle = context.transaction.seats[context.seat].battle
    return None if battle is None or battle.outcome else battle


def foes_numbered(battle: Battle, number: int | None) -> list[int]:
    """The fighter of the enemy with that number, if it has appeared. None gives all."""
    foes = battle.side(FOES)
    if number is None:
        return foes
    if battle.places:
        return [who for who, place in zip(foes, battle.places, strict=True) if place + 1 == number]
    return foes[number - 1 : number]


def enemy_words(number: int | None, without: str = "every enemy") -> str:
    return without if number is None else f"enemy {number}"


class Fighters(Record):
    """One fighter, or a whole side."""

    who: Literal["enemy", "member", "last_user", "last_target"] = Field(
        default="enemy",
        description="The last user and target are those of the latest attack, ability or item.",
    )
    number: Annotated[EnemyNumber | None, StartsAs(1), NoneMeans("All"), only_if("who", "enemy")] = Field(
        default=None, description=NUMBER_HELP
    )
    member: Annotated[
        Annotated[str, Ref(Kind.CHARACTER, none_means="Whole party")] | None, only_if("who", "member")
    ] = Field(default=None, description="One member, or all of them.")
    place: Annotated[
        Annotated[int, Field(ge=1, le=99)] | None,
        StartsAs(1),
        NoneMeans("Any"),
        only_if("who", "member"),
        only_if("member", None),
    ] = Field(default=None, description="Only the member in this place of the party, from 1.")

    def words(self, project: Project, all_are: str = "every") -> str:
        """Such as “enemy 2”."""
        if self.who == "enemy":
            return enemy_words(self.number, f"{all_are} enemy")
        if self.who == "member" and self.place and not self.member:
            return f"member {self.place}"
        if self.who == "member":
            return project.name_of(Kind.CHARACTER, self.member) if self.member else f"{all_are} member"
        return f"the {self.who.replace('_', ' ')}"

    def among(self, battle: Battle) -> list[int]:
        """Their numbers in `Battle.fighters`, the fallen too, but none who has escaped."""
        return [n for n in self._named(battle) if not battle.fighters[n].escaped_with]

    def _named(self, battle: Battle) -> list[int]:
        if self.who == "enemy":
            return foes_numbered(battle, self.number)
        if self.who == "member" and self.place and not self.member:
            return battle.side(PARTY)[self.place - 1 : self.place]
        if self.who == "member":
            return [n for n in battle.side(PARTY) if self.member in (None, battle.fighters[n].record)]
        last = battle.last_user if self.who == "last_user" else battle.last_target
        return [] if last is None else [last]
