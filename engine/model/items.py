"""What can be used or worn, and what that does."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields, limits
from engine.model.ability_types import AbilityTypeRef
from engine.model.battle_look import (
    ActionPose,
    AnimationRef,
    AttackAnimationRef,
    AttackPose,
    StatusPose,
    WeaponArtRef,
)
from engine.model.consequences import Consequence
from engine.model.equipment import SLOTS as SLOTS
from engine.model.equipment import EquipmentTypeRef
from engine.model.equipment import Role as Role
from engine.model.formulas.fields import Formula
from engine.model.frozen import Record
from engine.model.ids import Named
from engine.model.statistics import ResourceCost
from engine.model.traits import Traits

_RARE = fields.Hint.RARE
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
    fells: Annotated[bool, _RARE] = Field(
        default=False,
        title="Is falling",
        description="It takes all HP at once, and to cure it raises the fallen with 1. Nobody bears it.",
    )
    turns: int = Field(default=3, ge=0, le=99, description="How many it lasts. With 0, until it is cured.")
    extra_turns: Annotated[int, fields.unless("turns", 0), _RARE] = Field(
        default=0, ge=0, le=99, description="It lasts up to so many more, at random."
    )
    hp_each_turn: Annotated[int, fields.Unit("%")] = Field(
        default=0, ge=-100, le=100, title="HP each turn", description="Of the maximum. Below 0 hurts."
    )
    prevents: Literal["nothing", "abilities", "acting"] = Field(
        default="nothing", description="What its bearer cannot do."
    )
    compels: Annotated[
        Literal["nothing", "attack_foes", "attack_anyone", "attack_allies"],
        fields.unless("prevents", "acting"),
    ] = Field(default="nothing", description="What its bearer does at each turn, unasked, as in a rage.")
    change: Statistics = Field(
        default=Statistics(), title="Change in percent", description="50 raises a figure by half."
    )
    ends_when_hit: bool = Field(default=False, description="Damage ends it, as it ends sleep.")
    ending_chance: Annotated[int, fields.Unit("%"), fields.only_if("ends_when_hit", True)] = Field(
        default=100, ge=1, le=100, title="Chance of that", description="How often damage ends it."
    )
    ends_when_restricted: Annotated[bool, _RARE] = Field(
        default=False,
        description="A status effect that prevents acting or compels ends it, and keeps it off.",
    )
    outlasts_battle: bool = Field(
        default=False, description="It stays until it is cured or its turns are up."
    )
    steps: Annotated[int, fields.only_if("outlasts_battle", True)] = Field(
        default=0,
        ge=0,
        le=9999,
        title="Ends after steps",
        description="On the map. With 0, walking is no cure.",
    )
    acts_every: Annotated[int, fields.only_if("outlasts_battle", True), fields.unless("hp_each_turn", 0)] = (
        Field(
            default=0,
            ge=0,
            le=9999,
            title="Acts every so many steps",
            description="Walking then changes HP as a turn does, but leaves 1. With 0, it does not.",
        )
    )
    lasts_out_the_round: Annotated[bool, fields.unless("turns", 0), _RARE] = Field(
        default=False,
        description="Where statuses count rounds. Otherwise it ends with its bearer's last turn.",
    )
    is_quiet: Annotated[bool, _RARE] = Field(
        default=False,
        title="Only its own lines",
        description="The usual ones are left unsaid as it begins and ends.",
    )
    colour: fields.Colour = Field(default="#c792ea", description="Of its name in the game.")
    overlay: AnimationRef | None = Field(
        default=None, description="Plays over and over, in silence, on whoever has it in battle."
    )
    pose: Annotated[StatusPose, _RARE] = Field(
        default="automatic", description="How a member with it stands, in a battle seen from the side."
    )
    when_it_begins: Annotated[fields.Words, _RARE] = Field(
        default="", description="In place of the usual line, such as “{name} falls asleep.”"
    )
    when_it_ends: Annotated[fields.Words, _RARE] = Field(
        default="", description="In place of the usual line, such as “{name} wakes up.”"
    )
    while_it_lasts: Annotated[fields.Words, fields.only_if("prevents", "acting"), _RARE] = Field(
        default="", description="For a turn that is lost, such as “{name} is asleep.”"
    )
    traits: Traits = Field(default=(), description="While it lasts.")
    properties: Annotated[fields.Properties, _RARE] = fields.properties_field()

    @property
    def restricts(self) -> bool:
        return self.prevents == "acting" or self.compels != "nothing"

    @property
    def acts_on_the_map(self) -> bool:
        return bool(self.acts_every and self.hp_each_turn and self.outlasts_battle)


class Aim(StrEnum):
    ONE_FOE = "one_foe"
    ALL_FOES = "all_foes"
    RANDOM_FOE = "random_foe"
    ONE_ALLY = "one_ally"
    ALL_ALLIES = "all_allies"
    FALLEN_ALLY = "fallen_ally"
    ALL_FALLEN = "all_fallen"
    ALLY_EVEN_FALLEN = "ally_even_fallen"
    ALLIES_EVEN_FALLEN = "allies_even_fallen"
    EVERYONE = "everyone"
    SELF = "self"

    @property
    def hostile(self) -> bool:
        return self in _HOSTILE

    @property
    def single(self) -> bool:
        """Someone must be chosen."""
        return self in _SINGLE


_HOSTILE = frozenset({Aim.ONE_FOE, Aim.ALL_FOES, Aim.RANDOM_FOE, Aim.EVERYONE})
_SINGLE = frozenset({Aim.ONE_FOE, Aim.ONE_ALLY, Aim.FALLEN_ALLY, Aim.ALLY_EVEN_FALLEN})
AT_THE_FALLEN = frozenset({Aim.FALLEN_ALLY, Aim.ALL_FALLEN})
AT_THE_FALLEN_TOO = frozenset({Aim.ALLY_EVEN_FALLEN, Aim.ALLIES_EVEN_FALLEN})


class Effect(Record):
    aim: Aim = Field(
        default=Aim.ONE_ALLY, title="Aimed at", description="Foes can be aimed at only in battle."
    )
    does: Literal["damage", "heal_hp", "heal_mp", "damage_mp", "nothing"] = Field(
        default="heal_hp", description="Healing a fallen ally revives them."
    )
    formula: Annotated[Formula, fields.unless("does", "nothing")] = Field(
        default="20", title="Amount", description="A number, or a formula."
    )
    formula_to_rewrite: Annotated[str, fields.unless("formula_to_rewrite", "")] = Field(
        default="",
        title="Formula to rewrite",
        description="An imported game's script. It never runs: write the Amount anew, and clear this.",
    )
    spread: Annotated[fields.Chance, fields.unless("does", "nothing")] = Field(
        default=0, description="How far the amount strays either way, at random."
    )
    element: Annotated[fields.ElementRef | None, fields.only_if("does", "damage")] = Field(
        default=None, description="The kind of damage."
    )
    weapon_element: Annotated[bool, fields.only_if("does", "damage"), _RARE] = Field(
        default=False, title="Attack's element", description="It has that of its user's plain attack."
    )
    accuracy: fields.Chance = Field(default=100, description="How often it hits a foe.")
    inflicts: fields.GivenStatus | None = Field(default=None, description="A status effect for the target.")
    chance: Annotated[fields.Chance, fields.unless("inflicts", None)] = Field(
        default=100, description="How often the status effect takes hold."
    )
    cures: tuple[fields.GivenStatus, ...] = Field(default=(), description="Status effects that it ends.")
    also: tuple[Consequence, ...] = Field(
        default=(), max_length=50, description="More that it does, in this order."
    )
    nature: Annotated[Literal["plain", "physical", "magical"], _RARE] = Field(
        default="plain",
        description="The physical can be evaded and countered, and the magical evaded and reflected.",
    )
    repeats: Annotated[int, _RARE] = Field(
        default=1, ge=1, le=40, title="Times", description="A random foe is picked anew each time."
    )
    can_be_critical: Annotated[bool, fields.only_if("does", "damage"), _RARE] = Field(
        default=False, description="With the trait Critical, it sometimes does three times the damage."
    )
    drain: Annotated[fields.Chance, fields.only_if("does", "damage", "damage_mp"), _RARE] = Field(
        default=0, description="How much of what the target loses goes to the user."
    )
    speed: Annotated[int, _RARE] = Field(
        default=0, ge=-9999, le=9999, description="Added to agility, where all orders are given first."
    )
    event: fields.EventRef | None = Field(
        default=None, title="Calls", description="A shared event that runs when it is used."
    )
    calls_in_battle: Annotated[bool, fields.unless("event", None)] = Field(
        default=True, title="In battle too", description="Otherwise the event is called only on the map."
    )
    sound: fields.SoundRef | None = Field(default=None, description="Plays when it is used.")
    animation: AnimationRef | None = Field(default=None, description="Plays on its targets in battle.")
    attack_animation: Annotated[bool, fields.only_if("animation", None), _RARE] = Field(
        default=False, title="Weapon's animation", description="It plays that of its user's plain attack."
    )
    pose: Annotated[ActionPose, _RARE] = Field(
        default="automatic", description="Of a member who is seen from the side. Attacking shows the weapon."
    )
    usable: Literal["anywhere", "in_battle", "on_the_map", "never"] = Field(
        default="anywhere", description="Where the player can use it."
    )

    @property
    def event_in_battle(self) -> str | None:
        """The shared event that it calls there."""
        return self.event if self.calls_in_battle and self.works(in_battle=True) else None

    def works(self, in_battle: bool) -> bool:
        """Whether it can be used in battle, or else on the map."""
        if in_battle:
            return self.usable in ("anywhere", "in_battle")
        return self.usable in ("anywhere", "on_the_map") and not self.aim.hostile


class Ability(Named):
    """A spell or a skill, of a character or an enemy."""

    name_is_shown = True

    icon: _Icon = None
    description: _Description = ""
    ability_type: AbilityTypeRef | None = Field(
        default=None, title="Type", description="Its group in menus, which traits can grant and seal."
    )
    cost: fields.Count = Field(default=3, title="MP cost", description="What each use takes.")
    other_costs: tuple[ResourceCost, ...] = Field(
        default=(), description="Resources of your own that each use takes, such as TP."
    )
    needs: Annotated[tuple[EquipmentTypeRef, ...], _RARE] = Field(
        default=(), title="Needs one of", description="A member must wear equipment of one of these types."
    )
    announcement: Annotated[fields.Words, _RARE] = Field(
        default="", description="In place of the usual line, such as “{name} casts {thing}!”"
    )
    effect: Effect = Field(
        default=Effect(aim=Aim.ONE_FOE, does="damage", formula="a.magic * 2 + 6 - b.magic", spread=10),
        description="What it does.",
    )
    properties: Annotated[fields.Properties, _RARE] = fields.properties_field()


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
    used_up: Annotated[bool, fields.only_if("role", Role.CONSUMABLE), _RARE] = Field(
        default=True, description="Otherwise it can be used again and again."
    )
    event: Annotated[fields.EventRef | None, fields.only_if("role", Role.KEY_ITEM)] = Field(
        default=None, title="Calls", description="A shared event that runs when it is used from the menu."
    )
    hidden: Annotated[bool, fields.only_if("role", Role.KEY_ITEM), _RARE] = Field(
        default=False, description="The bag does not list it. Conditions and Choose an item still find it."
    )
    bonus: Annotated[Statistics, _WORN] = Field(default=Statistics(), description="Added while it is worn.")
    element: Annotated[fields.ElementRef | None, fields.only_if("role", Role.WEAPON)] = Field(
        default=None, description="The kind of damage that its attacks do."
    )
    animation: Annotated[AttackAnimationRef | None, fields.only_if("role", Role.WEAPON)] = Field(
        default=None, description="Plays on whoever it strikes."
    )
    pose: Annotated[AttackPose, fields.only_if("role", Role.WEAPON)] = Field(
        default="swinging", description="How a member attacks with it, in a battle seen from the side."
    )
    in_hand: Annotated[WeaponArtRef | None, fields.only_if("role", Role.WEAPON)] = Field(
        default=None, description="Its three frames, which show with that pose."
    )
    affinities: Annotated[Affinities, _WORN] = Field(default=Affinities(), description="While it is worn.")
    traits: Annotated[Traits, _WORN] = Field(default=(), description="While it is worn.")
    equipment_type: Annotated[EquipmentTypeRef | None, _WORN] = Field(
        default=None, title="Type", description="Such as a sword. With none, every class can wear it."
    )
    worn_by: Annotated[tuple[fields.CharacterRef, ...], _WORN] = Field(
        default=(), title="Only for", description="Who can wear it. With nobody listed, everyone can."
    )
    properties: Annotated[fields.Properties, _RARE] = fields.properties_field()

    @property
    def sells_for(self) -> int | None:
        """None if it cannot be sold."""
        return self.price // 2 if self.price and self.role is not Role.KEY_ITEM else None

    @property
    def is_listed(self) -> bool:
        """In the bag."""
        return not (self.hidden and self.role is Role.KEY_ITEM)

    def suits(self, character_id: str) -> bool:
        """Whether it is meant for that character. Their class and slots have a say too."""
        return self.role in SLOTS and (not self.worn_by or character_id in self.worn_by)
