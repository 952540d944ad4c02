"""What can be used or worn, and what that does."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields, limits
from engine.model.battle_look import AnimationRef, AttackAnimationRef
from engine.model.formulas.fields import Formula
from engine.model.frozen import Record
from engine.model.ids import Named

STATISTICS = ("attack", "defence", "magic", "agility")
_Figure = Annotated[int, Field(ge=-limits.MAX_STATISTIC, le=limits.MAX_STATISTIC)]
_Description = Annotated[fields.Words, Field(description="A line that players read in menus.")]
_Icon = Annotated[fields.IconRef | None, Field(description="Stands before its name in the game.")]
_Percent = Annotated[int, Field(ge=0, le=1000), fields.Unit("%")]


class Statistics(Record):
    attack: _Figure = Field(default=0, description="Adds to the damage of plain attacks.")
    defence: _Figure = Field(default=0, description="Takes from that damage.")
    magic: _Figure = Field(default=0, description="For the formulas of abilities.")
    agility: _Figure = Field(default=0, description="The quicker act first, and flee more easily.")


class Element(Named):
    """A kind of damage, such as fire, that some are weak to and others resist."""

    weak: _Percent = Field(default=200, title="To the weak", description="The damage that they take.")
    resisted: _Percent = Field(default=50, title="If resisted", description="The damage that gets through.")


class Affinities(Record):
    weak_to: tuple[fields.ElementRef, ...] = Field(default=(), description="These elements hurt more.")
    resists: tuple[fields.ElementRef, ...] = Field(default=(), description="These elements hurt less.")
    immune_to: tuple[fields.StatusRef, ...] = Field(
        default=(), description="These status effects never take hold."
    )


class StatusEffect(Named):
    """A condition that lasts for some turns, such as poison or sleep."""

    name_is_shown = True

    icon: _Icon = None
    turns: int = Field(default=3, ge=0, le=99, description="How many it lasts. With 0, until it is cured.")
    hp_each_turn: Annotated[int, fields.Unit("%")] = Field(
        default=0, ge=-100, le=100, title="HP each turn", description="Of the maximum. Below 0 hurts."
    )
    prevents: Literal["nothing", "abilities", "acting"] = Field(
        default="nothing", description="What its bearer cannot do."
    )
    change: Statistics = Field(
        default=Statistics(), title="Change in percent", description="50 raises a figure by half."
    )
    ends_when_hit: bool = Field(default=False, description="Damage ends it, as it ends sleep.")
    outlasts_battle: bool = Field(
        default=False, description="It stays until it is cured or its turns are up."
    )
    colour: fields.Colour = Field(default="#c792ea", description="Of its name in the game.")


class Aim(StrEnum):
    ONE_FOE = "one_foe"
    ALL_FOES = "all_foes"
    ONE_ALLY = "one_ally"
    ALL_ALLIES = "all_allies"
    FALLEN_ALLY = "fallen_ally"
    SELF = "self"

    @property
    def hostile(self) -> bool:
        return self in (Aim.ONE_FOE, Aim.ALL_FOES)

    @property
    def single(self) -> bool:
        """Someone must be chosen."""
        return self in (Aim.ONE_FOE, Aim.ONE_ALLY, Aim.FALLEN_ALLY)


class Effect(Record):
    aim: Aim = Field(
        default=Aim.ONE_ALLY, title="Aimed at", description="Foes can be aimed at only in battle."
    )
    does: Literal["damage", "heal_hp", "heal_mp", "nothing"] = Field(
        default="heal_hp", description="Healing a fallen ally revives them."
    )
    formula: Annotated[Formula, fields.unless("does", "nothing")] = Field(
        default="20", title="Amount", description="A number, or a formula."
    )
    spread: Annotated[fields.Chance, fields.unless("does", "nothing")] = Field(
        default=0, description="How far the amount strays either way, at random."
    )
    element: Annotated[fields.ElementRef | None, fields.only_if("does", "damage")] = Field(
        default=None, description="The kind of damage."
    )
    accuracy: fields.Chance = Field(default=100, description="How often it hits a foe.")
    inflicts: fields.GivenStatus | None = Field(default=None, description="A status effect for the target.")
    chance: Annotated[fields.Chance, fields.unless("inflicts", None)] = Field(
        default=100, description="How often the status effect takes hold."
    )
    cures: tuple[fields.GivenStatus, ...] = Field(default=(), description="Status effects that it ends.")
    event: fields.EventRef | None = Field(
        default=None, title="Calls", description="A shared event that runs when it is used."
    )
    calls_in_battle: Annotated[bool, fields.unless("event", None)] = Field(
        default=True, title="In battle too", description="Otherwise the event is called only on the map."
    )
    sound: fields.SoundRef | None = Field(default=None, description="Plays when it is used.")
    animation: AnimationRef | None = Field(default=None, description="Plays on its targets in battle.")
    usable: Literal["anywhere", "in_battle", "on_the_map"] = Field(
        default="anywhere", description="Where the player can use it."
    )

    @property
    def event_in_battle(self) -> str | None:
        """The shared event that it calls there."""
        return self.event if self.calls_in_battle and self.works(in_battle=True) else None

    def works(self, in_battle: bool) -> bool:
        """Whether it can be used in battle, or else on the map."""
        if in_battle:
            return self.usable != "on_the_map"
        return self.usable != "in_battle" and not self.aim.hostile


class Ability(Named):
    """A spell or a skill, of a character or an enemy."""

    name_is_shown = True

    icon: _Icon = None
    description: _Description = ""
    cost: fields.Count = Field(default=3, title="MP cost", description="What each use takes.")
    effect: Effect = Field(
        default=Effect(aim=Aim.ONE_FOE, does="damage", formula="a.magic * 2 + 6 - b.magic", spread=10),
        description="What it does.",
    )


class Role(StrEnum):
    CONSUMABLE = "consumable"
    KEY_ITEM = "key_item"
    WEAPON = "weapon"
    SHIELD = "shield"
    HELMET = "helmet"
    ARMOUR = "armour"
    ACCESSORY = "accessory"


SLOTS = (Role.WEAPON, Role.SHIELD, Role.HELMET, Role.ARMOUR, Role.ACCESSORY)
_WORN = fields.only_if("role", *SLOTS)


class Item(Named):
    """Anything that the party can carry. Weapons and armour are items that take a slot."""

    name_is_shown = True

    role: Role = Field(
        default=Role.CONSUMABLE, title="Kind", description="A key item cannot be used up or sold."
    )
    icon: _Icon = None
    description: _Description = ""
    price: fields.Count = Field(
        default=10, description="In shops. It sells for half; with 0 it cannot be sold."
    )
    category: fields.Words = Field(
        default="", description="Its tab in the bag, such as “Herbs”. With none, that of its kind."
    )
    effect: Annotated[Effect, fields.only_if("role", Role.CONSUMABLE)] = Field(
        default=Effect(), description="What it does when it is used."
    )
    event: Annotated[fields.EventRef | None, fields.only_if("role", Role.KEY_ITEM)] = Field(
        default=None, title="Calls", description="A shared event that runs when it is used from the menu."
    )
    bonus: Annotated[Statistics, _WORN] = Field(default=Statistics(), description="Added while it is worn.")
    element: Annotated[fields.ElementRef | None, fields.only_if("role", Role.WEAPON)] = Field(
        default=None, description="The kind of damage that its attacks do."
    )
    animation: Annotated[AttackAnimationRef | None, fields.only_if("role", Role.WEAPON)] = Field(
        default=None, description="Plays on whoever it strikes."
    )
    affinities: Annotated[Affinities, _WORN] = Field(default=Affinities(), description="While it is worn.")
    worn_by: Annotated[tuple[fields.CharacterRef, ...], _WORN] = Field(
        default=(), title="Only for", description="Who can wear it. With nobody listed, everyone can."
    )

    @property
    def sells_for(self) -> int | None:
        """None if it cannot be sold."""
        return self.price // 2 if self.price and self.role is not Role.KEY_ITEM else None

    def suits(self, character_id: str) -> bool:
        """Whether that character can wear it."""
        return self.role in SLOTS and (not self.worn_by or character_id in self.worn_by)
