"""Enemies, with their actions and drops."""

import math
from typing import Any

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.database.documents import DropData, EnemyActionData, EnemyData
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.database.traits import COLLAPSE, from_no_chance_to_hit, traits
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import (
    ATTACK_SKILL,
    LUCK,
    MAGIC_DEFENCE,
    TP,
    USUAL_FIGURES,
    statistic_id,
)
from engine.model.enemies import Drop, Enemy, EnemyMove
from engine.model.items import Ability, Aim, Effect, Statistics
from engine.model.limits import MAX_NUMBER, MAX_POINTS, MAX_STATISTIC
from engine.model.statistics import StatisticValue

_RATING_GAP = 3  # an action that is rated so much below the best is never chosen
_COLLAPSES = {1: "crumbles", 2: "vanishes", 3: "stays"}
_DROPPED = {1: Table.ITEMS, 2: Table.WEAPONS, 3: Table.ARMORS}
_MEMBERS_WHO_FIGHT = 4


def enemy(place: RowPlace, row: EnemyData) -> Enemy:
    """It chooses by its ratings, and aims by chance alone."""
    given = (*row.params, *[0] * TP)
    figures = {n: place.held("figure", given[n], 0, MAX_STATISTIC) for n in range(2, TP)}
    collapse = max((trait.data_id for trait in row.traits if trait.code == COLLAPSE), default=0)
    moves = _moves(place, row)
    fields: dict[str, Any] = place.named(row) | {"collapse": _COLLAPSES.get(collapse, "fades")}
    return Enemy(
        **fields,
        picture=place.conversion.shared(GameArt).enemy(row.battler_name),
        hue=round(row.battler_hue) % 360,
        maximum_hp=place.held("maximum HP", max(1, given[0]), 1, MAX_POINTS),
        maximum_mp=place.held("maximum MP", given[1], 0, MAX_POINTS),
        statistics=Statistics(**{name: figures[n] for n, name in USUAL_FIGURES.items() if n in figures}),
        other_statistics=tuple(
            StatisticValue(statistic=statistic_id(place.conversion, n), value=figures[n])
            for n in (MAGIC_DEFENCE, LUCK)
        ),
        experience=place.held("experience", row.exp, 0, MAX_NUMBER),
        gold=place.held("gold", row.gold, 0, MAX_NUMBER),
        intelligence="wholly_random",
        moves=moves,
        weight_gap=_RATING_GAP if len(moves) > 1 else 0,
        drops=tuple(filter(None, (_drop(place, each) for each in row.drop_items))),
        traits=traits(place, from_no_chance_to_hit(row.traits)),
    )


def _drop(place: RowPlace, given: DropData) -> Drop | None:
    if given.kind not in _DROPPED or not place.has(_DROPPED[given.kind], given.data_id):
        return None
    item, one_in = place.id_of(_DROPPED[given.kind], given.data_id), within(given.denominator, 1, 100_000)
    return (
        Drop(item=item, chance=100, one_in=one_in) if 100 % one_in else Drop(item=item, chance=100 // one_in)
    )


def _moves(place: RowPlace, row: EnemyData) -> tuple[EnemyMove, ...]:
    """One of ours attacks when it can do nothing else, and so one that might not gets a move to wait."""
    skills = place.tables.skills
    actions = [each for each in row.actions if each.skill_id in skills]

    def is_always_possible(action: EnemyActionData) -> bool:
        skill = skills[action.skill_id]
        is_free = not (skill.mp_cost or skill.tp_cost or skill.stype_id) and skill.occasion in (0, 1)
        return is_free and not action.condition_type

    may_wait = not any(map(is_always_possible, actions))
    moves = [
        EnemyMove(
            ability=None if each.skill_id == ATTACK_SKILL else place.id_of(Table.SKILLS, each.skill_id),
            weight=within(each.rating, 1, 900) + _RATING_GAP * may_wait,
            **_condition(place, each),
        )
        for each in actions
    ]
    return (*moves, EnemyMove(ability=_waiting(place))) if may_wait else tuple(moves)


def _waiting(place: RowPlace) -> str:
    key, effect = place.conversion.ids.made("ability", name="Wait"), Effect(aim=Aim.SELF, does="nothing")
    place.conversion.add(Ability(id=key, name="Do nothing", cost=0, announcement="{name}…", effect=effect))
    return key


def _condition(place: RowPlace, action: EnemyActionData) -> dict[str, Any]:
    first, second = action.condition_param1, action.condition_param2
    low, high = round(first * 100), round(second * 100)
    match action.condition_type:
        case 1:
            return {"when": _on_turns(int(first), int(second), place.conversion.game.is_mz)}
        case 2:
            above = f"a.hp * 100 >= a.max_hp * {low}" if low > 0 else "true"
            return {"below_hp": within(high, 0, 100), "when": above}
        case 3:
            return {"when": f"{low} <= a.mp * 100 / a.max_mp <= {high}"}
        case 4:
            is_there = place.has(Table.STATES, int(first))
            return {
                "when": f"a.suffers({{status:{place.id_of(Table.STATES, int(first))}}})"
                if is_there
                else "false"
            }
        case 5:
            members = (f"member({n + 1}).level >= {math.ceil(first)}" for n in range(_MEMBERS_WHO_FIGHT))
            return {"when": " or ".join(members)}
        case 6:
            return {"when": f"{{switch:{place.id_of(Table.SWITCHES, int(first))}}}"}
    return {}


def _on_turns(first: int, every: int, is_mz: bool) -> str:
    """MV's enemies choose before it counts the turn, so there the first is turn 0."""
    if every > 0 and first < 1:
        first = first % every or every
    first += not is_mz
    if every <= 0:
        return f"a.turn = {first}"
    parts = [f"a.turn >= {first}"] * (first > every) + [f"a.turn % {every} = {first % every}"] * (every > 1)
    return " and ".join(parts) or "true"
