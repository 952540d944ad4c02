"""What a skill or an item does."""

import math
from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.art import Animations
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.database.documents import EffectData, UsableData
from editor.formats.rpgmaker.database.formulas import damage_formula
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.javascript import UnreadableFormula
from editor.formats.rpgmaker.parameters import DEATH_STATE, TP, figure_fields, statistic_id
from engine.commands.flow import Call
from engine.model.consequences import Consequence
from engine.model.items import Aim, Effect
from engine.model.scripts import SpecialEvent, Trigger

COMMON_EVENT, NEVER = 44, 3
_REMOVE_STATE = 22
_MOST_CONSEQUENCES, _MOST_REPEATS = 50, 40
_AIMS = {
    1: Aim.ONE_FOE, 2: Aim.ALL_FOES, **dict.fromkeys((3, 4, 5, 6), Aim.RANDOM_FOE), 7: Aim.ONE_ALLY,
    8: Aim.ALL_ALLIES, 9: Aim.FALLEN_ALLY, 10: Aim.ALL_FALLEN, 11: Aim.SELF, 12: Aim.ALLY_EVEN_FALLEN,
    13: Aim.ALLIES_EVEN_FALLEN, 14: Aim.EVERYONE,
}  # fmt: skip
_DOES = {1: "damage", 2: "damage_mp", 3: "heal_hp", 4: "heal_mp", 5: "damage", 6: "damage_mp"}
_NATURES = {1: "physical", 2: "magical"}
_OCCASIONS = {0: "anywhere", 1: "in_battle", 2: "on_the_map"}
_BUFFS = {31: "strengthen", 32: "weaken", 33: "end_strengthening", 34: "end_weakening"}
_Fields = dict[str, Any]


def effect(place: RowPlace, row: UsableData, pose: str) -> Effect:
    """`pose` is the user's, in a battle that is seen from the side."""
    aim = _AIMS.get(row.scope, Aim.SELF)
    also = list(_consequences(place, row)) if row.scope in _AIMS else []
    if len(also) > _MOST_CONSEQUENCES:
        place.note(f"only the first {_MOST_CONSEQUENCES} of its effects came in.")
    repeats = row.repeats * (row.scope - 2 if aim is Aim.RANDOM_FOE else 1)
    fields: _Fields = {
        "aim": aim,
        "does": "nothing",
        "accuracy": within(row.success_rate, 0, 100),
        "nature": _NATURES.get(row.hit_type, "plain"),
        "repeats": place.held("number of repeats", repeats, 1, _MOST_REPEATS),
        "speed": within(row.speed, -9999, 9999),
        "usable": _OCCASIONS.get(row.occasion, "never"),
        "event": called_event(place, row),
        "animation": place.conversion.shared(Animations).animation(row.animation_id),
        "attack_animation": row.animation_id < 0,
        "pose": pose,
    }
    if row.damage.type in _DOES:
        fields |= _damage(place, row)
        if row.scope not in _AIMS and row.occasion != NEVER:
            fields["accuracy"] = 0  # with no scope it reaches nobody
    elif fields["nature"] == "plain" and also and also[0].does in ("heal_hp", "heal_mp"):
        main = also.pop(0)  # as a designer would write a potion
        fields |= {"does": main.does, "formula": main.formula}
    return Effect(**fields, also=tuple(also[:_MOST_CONSEQUENCES]))


def called_event(place: RowPlace, row: UsableData) -> str | None:
    """Of several, MV runs the last, and MZ all."""
    numbers = [each.data_id for each in row.effects if each.code == COMMON_EVENT]
    numbers = numbers if place.conversion.game.is_mz else numbers[-1:]
    events = [place.id_of(Table.COMMON_EVENTS, n) for n in numbers if place.has(Table.COMMON_EVENTS, n)]
    if len(events) <= 1:
        return next(iter(events), None)
    key = place.conversion.ids.made(f"{place.table} events", place.number, name=row.name)
    name = place.conversion.ids.name(place.table, place.number)
    calls = tuple(Call(event=each) for each in events)
    place.conversion.add(SpecialEvent(id=key, name=name, trigger=Trigger.CALLED, script=calls))
    return key


def _damage(place: RowPlace, row: UsableData) -> _Fields:
    damage = row.damage
    fields: _Fields = {
        "does": _DOES[damage.type],
        "spread": within(damage.variance, 0, 100),
        "can_be_critical": damage.critical,
        "drain": 100 if damage.type > 4 else 0,
        "weapon_element": damage.element_id < 0,
        "element": place.id_of(Table.ELEMENTS, damage.element_id) if damage.element_id > 0 else None,
    }
    try:
        return fields | {"formula": damage_formula(place.conversion, damage.formula)}
    except UnreadableFormula:
        shown = " ".join(damage.formula.split())[:80]
        place.note(f"its formula is a script, “{shown}”. It gives 0 until you write it anew.")
        return fields | {"formula": "0", "formula_to_rewrite": damage.formula}


def _consequences(place: RowPlace, row: UsableData) -> Iterator[Consequence]:
    # Here the fallen must be raised before they can be healed.
    raising_first = sorted(row.effects, key=lambda e: (e.code, e.data_id) != (_REMOVE_STATE, DEATH_STATE))
    for each in raising_first:
        if (fields := _consequence(place, each)) and fields.get("chance") != 0:
            yield Consequence(**fields)
    if row.tp_gain >= 1 and place.tables.has_tp:
        resource = statistic_id(place.conversion, TP)
        yield Consequence(does="earn_resource", to="user", resource=resource, formula=str(int(row.tp_gain)))


def _consequence(place: RowPlace, given: EffectData) -> _Fields | None:
    code, number, amount = given.code, given.data_id, math.floor(given.value1)
    chance = within(given.value1 * 100, 0, 100)
    is_a_parameter = 0 <= number < TP
    match code:
        case 11 | 12:
            return _recovery("hp" if code == 11 else "mp", given)
        case 13 if amount and place.tables.has_tp:
            does = "give_resource" if amount > 0 else "take_resource"
            return {"does": does, "resource": statistic_id(place.conversion, TP), "formula": str(abs(amount))}
        case 21 if number == 0:
            return {"does": "attack_statuses", "chance": chance}
        case 21 | 22 if place.has(Table.STATES, number):
            status = place.id_of(Table.STATES, number)
            if code == 21:
                chance = within(given.value1 * 100, 0, 1000)  # past 100 it overcomes resistance
            return {"does": "inflict" if code == 21 else "cure", "status": status, "chance": chance}
        case 31 | 32 if is_a_parameter:
            # Where rounds count, it ends with its bearer's turn in the round after its last.
            turns = place.held("number of turns", max(1, amount + place.tables.counts_rounds), 1, 99)
            return {"does": _BUFFS[code], "turns": turns} | figure_fields(place.conversion, number)
        case 33 | 34 if is_a_parameter:
            return {"does": _BUFFS[code]} | figure_fields(place.conversion, number)
        case 41 if number == 0:
            return {"does": "escape"}
        case 42 if is_a_parameter and amount > 0:
            return {"does": "grow", "formula": str(amount)} | figure_fields(place.conversion, number)
        case 43 if place.has(Table.SKILLS, number):
            return {"does": "teach", "ability": place.id_of(Table.SKILLS, number)}
    return None


def _recovery(points: str, given: EffectData) -> _Fields | None:
    """One that is below 0 hurts."""
    percent, flat = round(given.value1 * 100), round(given.value2)
    if not (percent or flat):
        return None
    heals = percent > 0 or (percent == 0 and flat > 0)
    does = f"heal_{points}" if heals else {"hp": "damage", "mp": "damage_mp"}[points]
    percent, flat = (percent, flat) if heals else (-percent, -flat)
    if not percent:
        return {"does": does, "formula": str(flat)}
    share = f"b.max_{points}"
    if percent != 100:
        share = f"{'floor' if heals else 'ceil'}({share} * {percent} / 100)"
    return {"does": does, "formula": f"{share} {'+' if flat > 0 else '-'} {abs(flat)}" if flat else share}
