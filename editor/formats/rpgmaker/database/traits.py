"""RPG Maker's traits as ours. One that changes nothing stays behind."""

from collections.abc import Iterable
from typing import Any

from editor.formats.rpgmaker.database.documents import TraitData
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import (
    ATTACK_SKILL,
    DEATH_STATE,
    GUARD_SKILL,
    TP,
    figure_fields,
    statistic_id,
)
from editor.formats.rpgmaker.slots import role_of
from engine.model.equipment import SLOTS
from engine.model.limits import MAX_STATISTIC
from engine.model.traits import Trait

EXTRA_PARAMETER, HIT, HP_REGENERATION = 22, 0, 7
WEAPON_TYPE, ARMOR_TYPE, SEALED_SLOT, SLOT_TYPE, COLLAPSE = 51, 52, 54, 55, 63
_MOST_TRAITS = 200
_Fields = dict[str, Any]

_SHARES = (
    "hit_chance", "evasion", "critical", "critical_evasion", "magic_evasion", "reflect", "counter",
    "hp_regeneration", "mp_regeneration", "resource_regeneration",
)  # fmt: skip
_RATES = (
    "target_rate", "guard", "healing_received", "item_healing", "mp_cost", "resource_gain",
    "physical_damage_taken", "magical_damage_taken", "ground_damage", "experience",
)  # fmt: skip
_FLAGS: tuple[_Fields, ...] = (
    {"sort": "acts_alone"},
    {"sort": "always_defends"},
    {"sort": "substitute", "share": 100},
    {"sort": "keeps_resource"},
)
_PARTY_ABILITIES = (
    ("random_battles", 50), ("random_battles", 0), ("ambushes", 0), ("first_strikes", 400), ("gold", 200),
    ("drops", 200),
)  # fmt: skip
# By code: our sort, the field that names a row and its table, and the field that takes the value.
_ABOUT_A_ROW = {
    11: ("element_rate", "element", Table.ELEMENTS, "rate"),
    13: ("status_rate", "status", Table.STATES, "rate"),
    14: ("immune", "status", Table.STATES, ""),
    31: ("attack_element", "element", Table.ELEMENTS, ""),
    32: ("attack_status", "status", Table.STATES, "share"),
    35: ("attacks_with", "ability", Table.SKILLS, ""),
    41: ("grants_ability_type", "ability_type", Table.SKILL_TYPES, ""),
    42: ("seals_ability_type", "ability_type", Table.SKILL_TYPES, ""),
    43: ("grants_ability", "ability", Table.SKILLS, ""),
    44: ("seals_ability", "ability", Table.SKILLS, ""),
    WEAPON_TYPE: ("wears_type", "equipment_type", Table.WEAPON_TYPES, ""),
    ARMOR_TYPE: ("wears_type", "equipment_type", Table.ARMOR_TYPES, ""),
}
_SPECIAL_ROWS = {
    (14, DEATH_STATE): "cannot_fall",
    (44, ATTACK_SKILL): "seals_attack",
    (44, GUARD_SKILL): "seals_defending",
}


def traits(place: RowPlace, given: Iterable[TraitData], *, first: Iterable[Trait] = ()) -> tuple[Trait, ...]:
    """`first` are put before them."""
    made = list(first)
    for trait in given:
        for fields in _split(_fields(place, trait)):
            if "resource" in fields["sort"]:
                if not place.tables.has_tp:
                    continue
                fields = fields | {"resource": statistic_id(place.conversion, TP)}
            made.append(Trait(**fields))
    if len(made) > _MOST_TRAITS:
        place.note(f"only the first {_MOST_TRAITS} of its traits came in.")
    return tuple(made[:_MOST_TRAITS])


def from_no_chance_to_hit(given: Iterable[TraitData]) -> list[TraitData]:
    """For a class or an enemy. RPG Maker's hit rates add up from 0, and ours from 100%."""
    hits, others = parted(given, EXTRA_PARAMETER, HIT)
    total = sum(each.value for each in hits) - 1
    return [TraitData.model_construct(code=EXTRA_PARAMETER, data_id=HIT, value=total), *others]


def parted(
    given: Iterable[TraitData], code: int, data_id: int | None = None
) -> tuple[list[TraitData], list[TraitData]]:
    """Those with that code and id, and the others."""
    parts: tuple[list[TraitData], list[TraitData]] = [], []
    for trait in given:
        parts[not (trait.code == code and data_id in (None, trait.data_id))].append(trait)
    return parts


def _split(fields: _Fields | None) -> list[_Fields]:
    """A percentage past 100 becomes several, since they add up."""
    if (
        fields is None
        or fields.get("rate") == 100
        or 0 in (fields.get(n) for n in ("share", "plus", "count"))
    ):
        return []
    if "share" not in fields:
        return [fields]
    hundreds, rest = divmod(abs(fields["share"]), 100)
    sign = 1 if fields["share"] > 0 else -1
    return [fields | {"share": sign * part} for part in [100] * hundreds + [rest] if part]


def _percent(place: RowPlace, field: str, value: float) -> _Fields:
    if not field:
        return {}
    return {field: place.held("trait's percentage", value * 100, 0 if field == "rate" else -1000, 1000)}


def _fields(place: RowPlace, trait: TraitData) -> _Fields | None:
    code, number, value = trait.code, trait.data_id, trait.value
    if (code, number) in _SPECIAL_ROWS:
        return {"sort": _SPECIAL_ROWS[code, number]}
    if code in _ABOUT_A_ROW:
        sort, subject, table, amount = _ABOUT_A_ROW[code]
        fields = {"sort": sort} | _percent(place, amount, value)
        # A type or an element works by its number, whether or not it is listed.
        is_there = (
            (number > 0 or code in (WEAPON_TYPE, ARMOR_TYPE))
            if table.system_key
            else place.has(table, number)
        )
        return fields | {subject: place.id_of(table, number)} if is_there and _split(fields) else None
    if code in (12, 21) and 0 <= number < TP:
        sort = "weakening_rate" if code == 12 else "statistic"
        return {"sort": sort} | figure_fields(place.conversion, number) | _percent(place, "rate", value)
    if code == EXTRA_PARAMETER and 0 <= number < len(_SHARES):
        return {"sort": _SHARES[number]} | _percent(place, "share", value)
    if code == 23 and 0 <= number < len(_RATES):
        if _RATES[number] == "guard":  # it divides the damage
            return {"sort": "damage_when_defending"} | _percent(place, "rate", 1 / max(0.1, value))
        return {"sort": _RATES[number]} | _percent(place, "rate", value)
    return _other_fields(place, trait)


def _other_fields(place: RowPlace, trait: TraitData) -> _Fields | None:
    number, value = trait.data_id, trait.value
    match trait.code:
        case 33:
            return {
                "sort": "attack_speed",
                "plus": place.held("attack speed", value, -MAX_STATISTIC, MAX_STATISTIC),
            }
        case 34:
            return {"sort": "extra_attacks", "count": place.held("number of extra attacks", int(value), 0, 9)}
        case 53 | 54 if 1 <= number <= place.tables.slot_count:
            return {
                "sort": "locks_equipment" if trait.code == 53 else "seals_slot",
                "slot": role_of(number),
                "slot_type": place.id_of(Table.EQUIP_TYPES, number) if number > len(SLOTS) else None,
            }
        case 55 if number == 1:
            return {"sort": "two_weapons"}
        case 61:
            return {"sort": "extra_action"} | _percent(place, "share", max(0, min(1, value)))
        case 62 if 0 <= number < len(_FLAGS):
            return _FLAGS[number]
        case 64 if 0 <= number < len(_PARTY_ABILITIES):
            return dict(zip(("sort", "rate"), _PARTY_ABILITIES[number], strict=True))
    return None
