"""Those who can be in the party, and how they grow."""

from bisect import bisect_right
from typing import Annotated, Literal

from pydantic import Field

from engine.model.battle_look import PosesRef
from engine.model.equipment import EquipmentSlots, EquipmentTypeRef
from engine.model.fields import (
    GivenAbility,
    GivenStatus,
    Hint,
    Kind,
    NoneMeans,
    PortraitRef,
    Properties,
    Ref,
    SpriteRef,
    StartsAs,
    Words,
    only_if,
    properties_field,
)
from engine.model.frozen import FrozenMap, Record
from engine.model.ids import Name, Named
from engine.model.items import SLOTS, Affinities, Statistics
from engine.model.limits import MAX_LEVEL, MAX_NUMBER, MAX_POINTS
from engine.model.statistics import Figure, GrowingValue, OtherFigure
from engine.model.traits import Traits

Level = Annotated[int, Field(ge=1, le=MAX_LEVEL)]
GearRef = Annotated[str, Ref(Kind.ITEM, writes=True, roles=SLOTS)]
_Gain = Annotated[float, Field(ge=0, le=999)]
_Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
_Step = Annotated[int, Field(ge=1, le=MAX_NUMBER // MAX_LEVEL)]
_Steps = Annotated[tuple[_Step, ...], Hint.BY_LEVEL, Field(min_length=1, max_length=MAX_LEVEL)]
_FIRST_STEPS = StartsAs(tuple(range(20, 20 * MAX_LEVEL, 20)))

ClassRef = Annotated[str, Ref(Kind.CLASS)]
_USUAL_STATISTICS = Statistics(attack=6, defence=4, magic=4, agility=5)
_CLASSLESS = only_if("character_class", None)


class LevelTable(Record):
    """A figure's value at each level."""

    figure: Figure = "attack"
    statistic: OtherFigure = ""
    values: Annotated[tuple[_Points, ...], Hint.BY_LEVEL] = Field(
        default=tuple(range(5, 5 + MAX_LEVEL)),
        min_length=1,
        max_length=MAX_LEVEL,
        description="Draw the curve, or type a number for each level. The last one holds from there on.",
    )

    def at(self, level: int) -> int:
        return self.values[min(level, len(self.values)) - 1]


class Growth(Record):
    """What a level adds, on average."""

    hp: _Gain = Field(default=6, title="HP", description="Gained with a level.")
    mp: _Gain = Field(default=2, title="MP", description="Gained with a level.")
    attack: _Gain = Field(default=1.5, description="Gained with a level.")
    defence: _Gain = Field(default=1, description="Gained with a level.")
    magic: _Gain = Field(default=1, description="Gained with a level.")
    agility: _Gain = Field(default=1, description="Gained with a level.")
    curve: Literal["steady", "early", "late"] = Field(
        default="steady", description="When the gains come. All curves meet at the last level."
    )
    experience: int = Field(
        default=12, ge=1, le=5000, description="What level 2 takes. Later levels take more and more."
    )
    experience_steps: Annotated[_Steps | None, _FIRST_STEPS, NoneMeans("As above"), Hint.RARE] = Field(
        default=None,
        title="Experience by level",
        description="In its place: what leads from level 1 to 2, then to 3, and so on. The last repeats.",
    )
    others: Annotated[tuple[GrowingValue, ...], Hint.RARE] = Field(
        default=(), title="Other statistics", description="Values for the statistics that you have added."
    )
    tables: Annotated[tuple[LevelTable, ...], Hint.RARE] = Field(
        default=(),
        title="Drawn curves",
        description="Each gives a figure at every level, whatever stands above.",
    )

    def _halves(self, level: int) -> int:
        levels, last = level - 1, MAX_LEVEL - 1
        return levels * {"steady": 2 * last, "early": 3 * last - levels, "late": last + levels}[self.curve]

    def reached(self, value: GrowingValue, level: int) -> int:
        """Its value at that level."""
        return value.first + (value.last - value.first) * self._halves(level) // self._halves(MAX_LEVEL)

    def gained(self, figure: str, level: int) -> int:
        """Since level 1. `figure` is “hp”, “mp” or a statistic."""
        hundredths: int = round(getattr(self, figure) * 100)
        return hundredths * self._halves(level) // (200 * (MAX_LEVEL - 1))

    def experience_for(self, level: int) -> int:
        """In all."""
        if steps := self.experience_steps:
            return sum(steps[: level - 1]) + steps[-1] * max(0, level - 1 - len(steps))
        return self.experience * (level - 1) * level * (level + 4) // 12

    def level_with(self, experience: int) -> int:
        return 1 + bisect_right(range(2, MAX_LEVEL + 1), experience, key=self.experience_for)


class Lesson(Record):
    ability: GivenAbility = Field(default="", description="What is learnt.")
    level: Level = Field(default=2, description="When it is learnt.")


class Ailment(Record):
    """A status effect that someone has."""

    status: GivenStatus
    turns: int = 0  # that are left; 0 lasts until it is cured
    steps: int = 0  # that have been walked with it, if they count


class CharacterClass(Named):
    """A calling, such as knight. It gives its members their figures, and abilities as they grow."""

    name_is_shown = True

    maximum_hp: _Points = Field(default=30, ge=1, title="Maximum HP", description="At level 1.")
    maximum_mp: _Points = Field(default=8, title="Maximum MP", description="At level 1.")
    statistics: Statistics = Field(default=_USUAL_STATISTICS, description="At level 1, with no equipment.")
    growth: Growth = Field(default=Growth(), description="What each level adds.")
    lessons: tuple[Lesson, ...] = Field(
        default=(), title="Learns", description="Abilities that levels bring."
    )
    wears: tuple[EquipmentTypeRef, ...] = Field(
        default=(), description="The types of equipment that it can wear. With none listed, all."
    )
    slots: EquipmentSlots = Field(default=(), description="In place of the game's, as for two weapons.")
    traits: Traits = Field(default=(), description="What sets it apart, such as critical hits.")
    properties: Annotated[Properties, Hint.RARE] = properties_field()


class Character(Named):
    """Someone who can be in the party. In the project its figures are those of level 1.

    A member of a running party is a copy, grown to its level by `engine.state.members`.
    """

    name_is_shown = True

    sprite: SpriteRef | None = Field(
        default=None, description="How the party looks when this character leads it."
    )
    portrait: PortraitRef | None = Field(default=None, description="Shows in menus.")
    poses: PosesRef | None = Field(
        default=None, description="How they look in battles that are seen from the side."
    )
    nickname: Words = Field(default="", description="Follows their name on the status page.")
    profile: Words = Field(default="", description="Two lines about them, on the status page.")
    character_class: ClassRef | None = Field(
        default=None, title="Class", description="It gives them their figures and growth."
    )
    level: Level = Field(default=1, title="Starting level", description="When they first join.")
    highest_level: Annotated[Level, Hint.RARE] = Field(default=MAX_LEVEL, description="They grow no further.")
    number: Annotated[int, Hint.RARE] = Field(
        default=0, ge=0, le=9999, description="By it a variable can name them to a command. 0 is none."
    )
    maximum_hp: Annotated[_Points, _CLASSLESS] = Field(
        default=30, ge=1, title="Maximum HP", description="At level 1."
    )
    maximum_mp: Annotated[_Points, _CLASSLESS] = Field(
        default=8, title="Maximum MP", description="At level 1."
    )
    statistics: Annotated[Statistics, _CLASSLESS] = Field(
        default=_USUAL_STATISTICS,
        description="At level 1, with no equipment.",
    )
    growth: Annotated[Growth, _CLASSLESS] = Field(default=Growth(), description="What each level adds.")
    equipment: tuple[GearRef, ...] = Field(default=(), description="What they wear at first, one to a slot.")
    starts_off_handed: Annotated[bool, Hint.RARE] = Field(
        default=False,
        title="Starts off-handed",
        description="One who can hold two weapons, and begins with one, has it in the second hand.",
    )
    abilities: tuple[GivenAbility, ...] = Field(default=(), description="What they know from the start.")
    lessons: tuple[Lesson, ...] = Field(
        default=(), title="Learns", description="Abilities that levels bring."
    )
    affinities: Affinities = Field(default=Affinities(), description="Weaknesses and resistances.")
    traits: Traits = Field(default=(), description="What sets them apart, beside those of their class.")
    properties: Annotated[Properties, Hint.RARE] = properties_field()
    # These matter only in a running game: everyone joins in full health.
    current_hp: Annotated[int, Hint.HIDDEN, Hint.IN_PLAY] = Field(default=30, ge=0)
    current_mp: Annotated[int, Hint.HIDDEN, Hint.IN_PLAY] = Field(default=0, ge=0)
    experience: Annotated[int, Hint.HIDDEN, Hint.IN_PLAY] = Field(default=0, ge=0)
    ailments: Annotated[tuple[Ailment, ...], Hint.HIDDEN, Hint.IN_PLAY] = ()
    taught: Annotated[tuple[GivenAbility, ...], Hint.HIDDEN, Hint.IN_PLAY] = ()
    forgotten: Annotated[tuple[GivenAbility, ...], Hint.HIDDEN, Hint.IN_PLAY] = ()
    given_name: Annotated[Name, Hint.HIDDEN, Hint.IN_PLAY] = ""
    given_nickname: Annotated[str | None, Hint.HIDDEN, Hint.IN_PLAY] = None
    given_profile: Annotated[str | None, Hint.HIDDEN, Hint.IN_PLAY] = None
    given_poses: Annotated[str | None, Hint.HIDDEN, Hint.IN_PLAY] = None
    given_portrait: Annotated[str | None, Hint.HIDDEN, Hint.IN_PLAY] = None
    given_class: Annotated[ClassRef | None, Hint.HIDDEN, Hint.IN_PLAY] = None
    # The keys of slots that stay empty though a later one of their sort is filled.
    skipped_slots: Annotated[tuple[str, ...], Hint.HIDDEN, Hint.IN_PLAY] = ()
    # What they had in each class when they last left it.
    class_experience: Annotated[FrozenMap[str, int], Hint.HIDDEN, Hint.IN_PLAY] = Field(
        default_factory=FrozenMap
    )
    # What they have gained for good, by figure, and what they hold of each resource.
    gains: Annotated[FrozenMap[str, int], Hint.HIDDEN, Hint.IN_PLAY] = Field(default_factory=FrozenMap)
    resources: Annotated[FrozenMap[str, int], Hint.HIDDEN, Hint.IN_PLAY] = Field(default_factory=FrozenMap)
