"""Troops, with their places and pages."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.database.documents import (
    TroopConditionsData,
    TroopData,
    TroopMemberData,
    TroopPageData,
)
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts import ScriptPlace, script
from engine.commands.base import EventCondition
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.conditions import AllOf, AnyOf, SwitchIs
from engine.commands.flow import Comment
from engine.commands.formulas import FormulaHolds
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_FOES
from engine.model.troops import Squad, Troop, TroopPage

_SPANS = ("once_a_battle", "once_a_round", "whenever")
_OF_AN_ENEMY = (331, 332, 333, 334, 335, 336, 337, 342)  # commands whose first parameter is an enemy's index


def troop(place: RowPlace, row: TroopData) -> Troop:
    """Here the hidden enemies come last, and the pages' numbers follow."""
    members = [each for each in row.members if each.enemy_id in place.tables.enemies]
    if len(members) > MAX_FOES:
        place.note(f"only the first {MAX_FOES} of its enemies came in.")
        del members[MAX_FOES:]
    order = sorted(range(len(members)), key=lambda index: members[index].hidden)
    indices = {old: new for new, old in enumerate(order)}
    file = place.conversion.game.data_file(Table.TROOPS.file_name)
    pages: list[TroopPage] = []
    for number, given in enumerate(row.pages, 1):
        where = ScriptPlace(file, f"{place.where}, page {number}", troop=place.number)
        with place.conversion.attempt(file, where.where):
            pages += _pages(place, TroopPageData.model_validate(given), where, indices)
    if not (members or pages) and place.number in place.conversion.ids.asked[Table.TROOPS]:
        pages.append(TroopPage(script=(Comment(note="With no enemies, the battle is won at once."),)))
    return Troop(
        **place.named(row),
        enemies=_squads(place, [each for each in members if not each.hidden]),
        hidden=_squads(place, [each for each in members if each.hidden]),
        pages=tuple(pages),
    )


def _squads(place: RowPlace, members: list[TroopMemberData]) -> tuple[Squad, ...]:
    width, height = place.conversion.shared(GameArt).screen.size
    squads = []
    for number, alike in groupby(members, key=lambda each: each.enemy_id):
        feet = tuple(
            OrderedPair(within(each.x * 320 / width, 0, 320), within(each.y * 216 / height, 0, 153))
            for each in alike
        )
        squads.append(Squad(enemy=place.id_of(Table.ENEMIES, number), count=len(feet), feet=feet))
    return tuple(squads)


def _pages(
    place: RowPlace, page: TroopPageData, where: ScriptPlace, indices: dict[int, int]
) -> Iterator[TroopPage]:
    """None for one that is empty. One that can never run is kept, with a condition that says so."""
    commands = script(place.conversion, [_renumbered(each, indices) for each in page.commands], where)
    if not commands:
        return
    given = page.conditions
    conditions = list(_conditions(place, given, indices))
    if not (conditions or given.turn_ending):
        conditions = [_NEVER]
    is_the_opening = given.turn_valid and not (given.turn_a or given.turn_b)
    # A turn is counted once its orders are given.
    moment = "after_orders" if given.turn_valid and not is_the_opening else "between_turns"
    fields: dict[str, Any] = {
        "condition": AllOf(conditions=tuple(conditions)) if conditions[1:] else next(iter(conditions), None),
        "moment": "end_of_round" if given.turn_ending else moment,
        "runs": _SPANS[0 if is_the_opening else within(page.span, 0, 2)],
    }
    yield TroopPage(**fields, script=commands)


_NEVER = FormulaHolds(formula="false")


def _conditions(
    place: RowPlace, given: TroopConditionsData, indices: dict[int, int]
) -> Iterator[EventCondition]:
    if given.turn_valid:
        # Turn 0 is before the first round, and has no end.
        first = given.turn_a or given.turn_b or int(not given.turn_ending)
        yield RoundIs(round=min(9999, first), every=within(given.turn_b, 0, 9999)) if first > 0 else _NEVER
    if given.enemy_valid and given.enemy_index in indices:
        fighter, hp = Fighters(number=indices[given.enemy_index] + 1), within(given.enemy_hp, 0, 100)
        fallen = FighterIs(fighter=fighter, state="fallen")
        yield AnyOf(conditions=(FighterIs(fighter=fighter, hp=hp), fallen)) if hp else fallen
    elif given.enemy_valid:
        yield _NEVER
    if given.actor_valid and place.has(Table.ACTORS, given.actor_id):
        who = f"{{character:{place.id_of(Table.ACTORS, given.actor_id)}}}"
        yield FormulaHolds(formula=f"{who}.hp * 100 <= {who}.max_hp * {math.floor(given.actor_hp)}")
    elif given.actor_valid:
        yield _NEVER
    if given.switch_valid:
        yield SwitchIs(switch=place.id_of(Table.SWITCHES, given.switch_id))


def _renumbered(command: Any, indices: dict[int, int]) -> Any:
    """With the index of any enemy that it names as ours."""
    if not (isinstance(command, dict) and isinstance(parameters := command.get("parameters"), list)):
        return command
    code = command.get("code")
    if code in _OF_AN_ENEMY:
        at = 0
    elif (code, parameters[:1]) in ((111, [5]), (339, [0])):
        at = 1
    elif code == 122 and parameters[3:5] == [3, 4]:
        at = 5
    else:
        return command
    if not (at < len(parameters) and isinstance(parameters[at], int | float) and parameters[at] in indices):
        return command
    return command | {"parameters": [*parameters[:at], indices[parameters[at]], *parameters[at + 1 :]]}
