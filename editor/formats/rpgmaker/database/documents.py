"""The rows of RPG Maker's database, as typed documents."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from editor.formats.rpgmaker.documents import DataWithNulls


def _as_number(value: object) -> object:
    return 0 if value is None or value == "" else value


def _as_whole(value: object) -> object:
    return int(value) if isinstance(value, float) and abs(value) < 1e15 else _as_number(value)


Number = Annotated[float, BeforeValidator(_as_number), Field(ge=-1e15, le=1e15)]
Whole = Annotated[int, BeforeValidator(_as_whole), Field(ge=-(10**15), le=10**15)]


class _Lenient(DataWithNulls):
    """A null in place of the whole is one with all its defaults."""

    @model_validator(mode="before")
    @classmethod
    def _null_as_empty(cls, given: Any) -> Any:
        return {} if given is None else given


class TraitData(_Lenient):
    code: Whole = 0
    data_id: Whole = 0
    value: Number = 0


class RowData(_Lenient):
    name: str = ""
    note: str = ""
    traits: tuple[TraitData, ...] = ()

    @property
    def is_blank(self) -> bool:
        """Whether it is as the editor made it when the list was lengthened."""
        return not self.name.strip()


class ActorData(RowData):
    nickname: str = ""
    profile: str = ""
    class_id: Whole = 1
    initial_level: Whole = 1
    max_level: Whole = 99
    equips: tuple[Whole, ...] = ()
    character_name: str = ""
    character_index: Whole = 0
    face_name: str = ""
    face_index: Whole = 0
    battler_name: str = ""

    @property
    def is_blank(self) -> bool:
        """Never, since a variable can name any actor to a command."""
        return False


class LearningData(_Lenient):
    level: Whole = 1
    skill_id: Whole = 0


class ClassData(RowData):
    exp_params: tuple[Number, Number, Number, Number] = (30, 20, 30, 30)
    params: tuple[tuple[Number | None, ...], ...] = ()
    learnings: tuple[LearningData, ...] = ()


class DamageData(_Lenient):
    type: Whole = 0
    element_id: Whole = 0
    formula: str = "0"
    variance: Number = 0
    critical: bool = False


class EffectData(_Lenient):
    code: Whole = 0
    data_id: Whole = 0
    value1: Number = 0
    value2: Number = 0


class UsableData(RowData):
    """What skills and items have in common."""

    description: str = ""
    icon_index: Whole = 0
    scope: Whole = 0
    occasion: Whole = 0
    speed: Number = 0
    success_rate: Number = 100
    repeats: Whole = 1
    tp_gain: Number = 0
    hit_type: Whole = 0
    animation_id: Whole = 0
    damage: DamageData = Field(default_factory=DamageData)
    effects: tuple[EffectData, ...] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.name.strip() or self.damage.type or self.effects)


class SkillData(UsableData):
    stype_id: Whole = 0
    mp_cost: Number = 0
    tp_cost: Number = 0
    message1: str = ""
    message2: str = ""
    required_wtype_id1: Whole = 0
    required_wtype_id2: Whole = 0


class ItemData(UsableData):
    itype_id: Whole = 1
    price: Number = 0
    consumable: bool = True


class GearData(RowData):
    """A weapon or a piece of armour."""

    description: str = ""
    icon_index: Whole = 0
    price: Number = 0
    etype_id: Whole = 1
    wtype_id: Whole = 0
    atype_id: Whole = 0
    animation_id: Whole = 0
    params: tuple[Number, ...] = ()


class EnemyActionData(_Lenient):
    skill_id: Whole = 0
    rating: Number = 5
    condition_type: Whole = 0
    condition_param1: Number = 0
    condition_param2: Number = 0


class DropData(_Lenient):
    kind: Whole = 0
    data_id: Whole = 0
    denominator: Number = 1


class EnemyData(RowData):
    battler_name: str = ""
    battler_hue: Number = 0
    params: tuple[Number, ...] = ()
    exp: Number = 0
    gold: Number = 0
    actions: tuple[EnemyActionData, ...] = ()
    drop_items: tuple[DropData, ...] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.name.strip() or self.battler_name)


class TroopMemberData(_Lenient):
    enemy_id: Whole = 0
    x: Number = 0
    y: Number = 0
    hidden: bool = False


class TroopConditionsData(_Lenient):
    turn_ending: bool = False
    turn_valid: bool = False
    turn_a: Whole = 0
    turn_b: Whole = 0
    enemy_valid: bool = False
    enemy_index: Whole = 0
    enemy_hp: Number = 50
    actor_valid: bool = False
    actor_id: Whole = 1
    actor_hp: Number = 50
    switch_valid: bool = False
    switch_id: Whole = 1


class TroopPageData(_Lenient):
    conditions: TroopConditionsData = Field(default_factory=TroopConditionsData)
    span: Whole = 0
    commands: list[Any] = Field(default_factory=list, alias="list")


class TroopData(RowData):
    members: tuple[TroopMemberData, ...] = ()
    pages: tuple[Any, ...] = ()  # each is read alone

    @property
    def is_blank(self) -> bool:
        return not self.members


class StateData(RowData):
    icon_index: Whole = 0
    restriction: Whole = 0
    motion: Whole = 0
    overlay: Whole = 0
    remove_at_battle_end: bool = False
    remove_by_restriction: bool = False
    auto_removal_timing: Whole = 0
    min_turns: Whole = 1
    max_turns: Whole = 1
    remove_by_damage: bool = False
    chance_by_damage: Number = 100
    remove_by_walking: bool = False
    steps_to_remove: Whole = 100
    message1: str = ""
    message2: str = ""
    message3: str = ""
    message4: str = ""


class WeaponMotionData(_Lenient):
    type: Whole = 0
    weapon_image_id: Whole = 0


class ParameterTermsData(_Lenient):
    basic: tuple[str | None, ...] = ()
    params: tuple[str | None, ...] = ()


class BattleSystemData(_Lenient):
    """What System.json says about fighting."""

    battle_system: Whole = 0
    opt_display_tp: bool = False
    opt_slip_death: bool = False
    opt_extra_exp: bool = False
    magic_skills: tuple[Whole, ...] = ()
    attack_motions: tuple[WeaponMotionData, ...] = ()
    terms: ParameterTermsData = Field(default_factory=ParameterTermsData)
