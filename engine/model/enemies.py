"""What the party fights."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields
from engine.model.battle_look import HUE_HELP, AttackAnimationRef, Hue
from engine.model.characters import Level
from engine.model.fields import Kind, Ref
from engine.model.formulas.fields import BattleCondition
from engine.model.frozen import Record
from engine.model.ids import Named
from engine.model.items import Affinities, Statistics
from engine.model.limits import MAX_POINTS
from engine.model.statistics import StatisticValue
from engine.model.traits import Traits

BattleAction = Literal["attack", "ability", "item", "defend", "flee"]
Outcome = Literal["won", "lost", "fled"]
_Weight = Annotated[int, Field(ge=0, le=1000, description="How often it is chosen, against the others.")]


class EnemyMove(Record):
    ability: Annotated[str, Ref(Kind.ABILITY, none_means="Attack")] | None = Field(
        default=None, description="What it does. It needs the MP for it."
    )
    weight: _Weight = 1
    below_hp: fields.Chance = Field(
        default=100, title="At HP up to", description="Only when it is this hurt."
    )
    when: Annotated[BattleCondition, fields.Hint.RARE] = Field(
        default="true",
        title="Only if",
        description="Such as a.turn % 3 = 0. The enemy is a, and aims only at a b for whom this holds.",
    )


class Drop(Record):
    item: fields.GivenItem = Field(default="", description="What it leaves behind.")
    chance: fields.Chance = Field(default=25, description="How often.")
    one_in: Annotated[int, fields.Hint.RARE] = Field(
        default=1,
        ge=1,
        le=100_000,
        title="Divided by",
        description="For a rare thing: 100% by 256 is one in 256.",
    )


class Enemy(Named):
    name_is_shown = True

    picture: Annotated[str, Ref(Kind.PICTURE, roles=("enemy",))] | None = Field(
        default=None, description="How it looks in battle."
    )
    animation: AttackAnimationRef | None = Field(
        default=None, title="Attack animation", description="Plays on whoever its plain attack strikes."
    )
    hue: Annotated[Hue, fields.unless("picture", None)] = Field(default=0, description=HUE_HELP)
    collapse: Literal["fades", "crumbles", "vanishes", "stays"] = Field(
        default="fades", title="When it falls", description="A boss crumbles: it shakes, glows and sinks."
    )
    level: Level = Field(default=1, description="For formulas that ask.")
    maximum_hp: int = Field(default=20, ge=1, le=MAX_POINTS, title="Maximum HP", description="As it appears.")
    maximum_mp: int = Field(
        default=0, ge=0, le=MAX_POINTS, title="Maximum MP", description="For its abilities."
    )
    statistics: Statistics = Field(
        default=Statistics(attack=4, defence=3, magic=2, agility=4), description="As for characters."
    )
    other_statistics: Annotated[tuple[StatisticValue, ...], fields.Hint.RARE] = Field(
        default=(), description="Its values for the statistics that you have added."
    )
    experience: fields.Count = Field(default=4, description="For each member who is standing at the end.")
    gold: fields.Count = Field(default=5, description="Won by beating it.")
    intelligence: Literal[
        "random", "picks_on_the_weak", "goes_for_the_strong", "cunning", "wholly_random"
    ] = Field(
        default="random",
        description="Whom it aims at. A cunning one also chooses the move that would do the most. "
        "All help the weakest ally, unless wholly random.",
    )
    moves: tuple[EnemyMove, ...] = Field(default=(), description="What it can do. With none it attacks.")
    weight_gap: Annotated[int, fields.Hint.RARE] = Field(
        default=0,
        ge=0,
        le=1000,
        description="Its heaviest possible move then weighs this, and others as much less. 0 is off.",
    )
    drops: tuple[Drop, ...] = Field(default=(), description="Items that it may leave.")
    affinities: Affinities = Field(default=Affinities(), description="Weaknesses and resistances.")
    traits: Traits = Field(default=(), description="What sets it apart, such as countering.")
    properties: Annotated[fields.Properties, fields.Hint.RARE] = fields.properties_field()


class Encounter(Record):
    troop: fields.TroopRef = Field(default="", description="What is met.")
    weight: _Weight = 1


class EncounterTable(Named):
    """Random battles. A map names it for all its cells, or for a painted region."""

    steps: int = Field(default=24, ge=1, le=9999, description="Between battles, on average.")
    in_bushes: Annotated[int, fields.Unit("%")] = Field(
        default=100, ge=0, le=1000, description="At 200% battles come twice as often on bush tiles."
    )
    troops: tuple[Encounter, ...] = Field(default=(), description="One of these is met each time.")
    background: fields.BackgroundRef | None = Field(default=None, description="In place of the map's.")
