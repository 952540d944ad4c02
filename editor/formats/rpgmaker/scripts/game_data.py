"""What Control Variables and Get Location Info can read of the game."""

from typing import Any, NamedTuple

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.maps.tilesets import ImportedTilesets
from editor.formats.rpgmaker.parameters import TP, figure_word
from editor.formats.rpgmaker.scripts import lookups
from editor.formats.rpgmaker.scripts.characters import characters, maps_of, on_map
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import ITEM_TABLES, Commands, ListSource, NoEffectError, value_of
from editor.formats.rpgmaker.scripts.survey import MapSurvey
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.switches import SetVariable
from engine.model.fields import Kind
from engine.model.references import mention
from engine.model.scripts import Condition

_ACTOR, _ENEMY, _CHARACTER, _PARTY, _OTHER, _LAST = range(3, 9)
_OTHERS = dict(
    enumerate(
        ("party_size", "gold", "steps", "play_time", "timer", "saves", "battles", "victories", "escapes"), 1
    )
)
_OWN_VALUES = {"party_size": "party_size", "gold": "gold", "steps": "steps_taken"}
_DIRECTION = "if({0}.facing = south, 2, if({0}.facing = west, 4, if({0}.facing = east, 6, 8)))"
_OF_A_CHARACTER = dict(enumerate(("{0}.x", "{0}.y", _DIRECTION, "{0}.screen_x", "{0}.screen_y")))
_SCREEN_Y, _LIFT = 4, 6
_LAST_FIGHTERS = {
    2: "if(last_user.is_enemy, 0, last_user.number)",
    3: "if(last_user.is_enemy, last_user.number, 0)",
    4: "if(last_target.is_enemy, 0, last_target.number)",
    5: "if(last_target.is_enemy, last_target.number, 0)",
}


class Operand(NamedTuple):
    formula: str
    fields: dict[str, Any] | None = None  # of Set variable, where that can say it with no formula
    before: Commands = ()  # that work it out
    only_if: Condition | None = None

    @staticmethod
    def of_number(number: float) -> "Operand":
        return (
            Operand(str(int(number)), {"number": int(number)}) if number % 1 == 0 else Operand(f"{number:f}")
        )

    @staticmethod
    def of_variable(variable: str, *before: Any) -> "Operand":
        return Operand(value_of(variable), {"value": "variable", "other": variable}, before)


def game_data(source: ListSource, sort: int, first: int, second: int) -> list[Operand]:
    """Of several, each applies on a map of its own. What does not exist gives 0."""
    try:
        if sort == _CHARACTER:
            return _of_a_character(source, first, second)
        return [_single(source, sort, first, second)]
    except (NoEffectError, LookupError):
        return [Operand.of_number(0)]


def _single(source: ListSource, sort: int, first: int, second: int) -> Operand:
    if 0 <= sort < len(ITEM_TABLES):
        item = source.id_of(ITEM_TABLES[sort], first)
        return Operand(f"{mention(Kind.ITEM, item)}.in_bag", {"value": "item_count", "item": item})
    if sort == _ACTOR:
        actor = mention(Kind.CHARACTER, source.id_of(Table.ACTORS, first))
        return Operand(f"{actor}.{_figure(source, ('level', 'experience', 'hp', 'mp'), second)}")
    if sort == _ENEMY:
        return Operand(f"enemy({first + 1}).{_figure(source, ('hp', 'mp'), second)}")
    if sort == _PARTY:
        return Operand(f"member({first + 1}).number" if first else "leader.number")
    if sort == _LAST:
        return Operand(_LAST_FIGHTERS[first]) if first > 1 else _last_used(source, first)
    if (sort, first) == (_OTHER, 0):
        if source.place.map and not source.may_have_transferred:
            return Operand.of_number(source.place.map)
        call, found = lookups.find_map_number(source)
        return Operand.of_variable(found, call)
    word = {_OTHER: _OTHERS}[sort][first]
    return Operand(word, {"value": _OWN_VALUES[word]} if word in _OWN_VALUES else None)


def _figure(source: ListSource, leading: tuple[str, ...], number: int) -> str:
    """After the leading ones come the eight parameters, and then TP."""
    if not 0 <= number <= len(leading) + TP:
        raise LookupError(number)
    return leading[number] if number < len(leading) else figure_word(source.conversion, number - len(leading))


def _of_a_character(source: ListSource, number: int, what: int) -> list[Operand]:
    operands, survey = [], source.conversion.shared(MapSurvey)
    for character in characters(source, number):
        formula = _OF_A_CHARACTER[what].format(character.formula)
        if what == _SCREEN_Y:
            is_object = character.map and survey.events(character.map).get(number or source.place.event)
            formula += "" if is_object else f" - {_LIFT}"
        operands.append(Operand(formula, only_if=character.only_if))
    return operands


def _last_used(source: ListSource, sort: int) -> Operand:
    table, kind = ((Table.SKILLS, Kind.ABILITY), (Table.ITEMS, Kind.ITEM))[sort]
    found = lookups.own_variable(source, "Number found")

    def script() -> Commands:
        named = (number for number in source.numbers(table) if source.game.name_of(table, number))
        asked = {
            n: FormulaHolds(formula=f"{mention(kind, source.id_of(table, n))}.was_just_used") for n in named
        }
        cases = (
            If(condition=each, then=(SetVariable(variable=found, number=n),)) for n, each in asked.items()
        )
        return SetVariable(variable=found, number=0), *cases

    return Operand.of_variable(found, lookups.call_of(source, f"Find the last {table}'s number", script, {}))


def location_info(source: ListSource, line: ListLine) -> list[Operand]:
    """Empty if it cannot be had."""
    if line.number(2) < 2:
        x, y = (source.operand(line, place, line.number(2) == 1) for place in (3, 4))
        return _of_a_cell(source, line.number(1), f"cell({x}, {y})", x, y)
    operands = []
    for character in characters(source, line.number(3)):
        cell = character.formula
        for each in _of_a_cell(source, line.number(1), cell, f"{cell}.x", f"{cell}.y", character.map):
            operands.append(each._replace(only_if=character.only_if or each.only_if))
    return operands


def _of_a_cell(
    source: ListSource, what: int, cell: str, x: int | str, y: int | str, map_number: int = 0
) -> list[Operand]:
    if what == 0:
        return [Operand(f"{cell}.terrain_tag")]
    if 2 <= what <= 5:
        formula = source.conversion.shared(ImportedTilesets).tile_id_formula(cell, what - 2)
        return [Operand(formula)] if formula else []
    if what != 1:
        return [Operand(f"{cell}.region")]
    operands = []
    for number in [map_number] if map_number else maps_of(source):
        call, found = lookups.find_event_number(source, number, x, y)
        only_if = None if source.place.map else on_map(source, number)
        operands.append(Operand.of_variable(found, call)._replace(only_if=only_if))
    return operands
