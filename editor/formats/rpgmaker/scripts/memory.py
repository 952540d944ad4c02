"""Switches, variables and the timer."""

import re
from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.harmless import only_asks
from editor.formats.rpgmaker.scripts.game_data import Operand, game_data, location_info
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import Handler, ListSource, NoEffectError, value_of
from engine.commands.flow import If
from engine.commands.placeholders import Placeholder
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.scripts import Command

_OPERATIONS = dict(enumerate(("set_to", "add", "subtract", "multiply_by", "divide_by", "remainder_by")))
_SIGNS = dict(enumerate(("", "+ ", "- ", "* ", "/ ", "% ")))
_CONSTANT, _VARIABLE, _RANDOM, _GAME_DATA, _SCRIPT = range(5)
_PLAIN_NUMBER = re.compile(r"\s*-?(0|[1-9][0-9]{0,7})(\.[0-9]{1,6})?\s*")
_LONGEST_TIMER = 100 * 60 * 60 - 1


def _range(source: ListSource, table: Table, line: ListLine) -> list[str]:
    """Numbers past the end of the game's list cannot be set."""
    numbers = range(max(1, line.number(0)), min(line.number(1) + 1, len(source.game.raw_rows(table))))
    if not numbers:
        raise NoEffectError(f"{table} {line.number(0)} does not exist")
    return [source.ids.of(table, number) for number in numbers]


def _switches(source: ListSource, line: ListLine) -> Iterator[Command]:
    for switch in _range(source, Table.SWITCHES, line):
        yield SetSwitch(switch=switch, to="off" if line.number(2) else "on")


def _self_switch(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    yield SetOwnSwitch(letter=line.raw(0), to="off" if line.number(1) else "on")


def _operands(source: ListSource, line: ListLine) -> list[Operand]:
    sort = line.number(3)
    if sort == _VARIABLE:
        return [Operand.of_variable(source.variable(line.number(4)))]
    if sort == _RANDOM and line.number(5) > line.number(4):
        low, high = line.number(4), line.number(5)
        return [Operand(f"random({low}, {high})", {"value": "random_number", "number": low, "up_to": high})]
    if sort == _SCRIPT:
        return [Operand.of_number(float(line.text(4)))]
    if sort == _GAME_DATA:
        return game_data(source, line.number(4), line.number(5), line.number(6))
    return [Operand.of_number(line.fraction(4) if sort in (_CONSTANT, _RANDOM) else 0)]


def _setting(variable: str, operation: str, operand: Operand) -> Command:
    """Their remainder has the dividend's sign, and dividing by 0 is no fault."""
    fields: dict[str, Any] = operand.fields or {"value": "formula", "formula": operand.formula}
    is_whole_number = set(fields) == {"number"}
    if operation == "remainder_by":
        formula = f"remainder({value_of(variable)}, {operand.formula})"
    elif operation == "divide_by" and not (is_whole_number and fields["number"]):
        formula = f"{value_of(variable)} / ({operand.formula})"
    elif operation == "multiply_by" and not operand.fields:
        formula = f"{value_of(variable)} * ({operand.formula})"
    else:
        return SetVariable.model_validate({"variable": variable, "operation": operation, **fields})
    return SetVariable(variable=variable, value="formula", formula=formula)


def _settings(variables: list[str], operation: str, operands: list[Operand]) -> Iterator[Command]:
    for operand in operands:
        read_last = sorted(variables, key=lambda variable: value_of(variable) in operand.formula)
        commands = (*operand.before, *(_setting(variable, operation, operand) for variable in read_last))
        if operand.only_if:
            yield If(condition=operand.only_if, then=commands)
        else:
            yield from commands


def _variables(source: ListSource, line: ListLine) -> Iterator[Command]:
    variables, operation = _range(source, Table.VARIABLES, line), line.number(2)
    if line.number(3) == _SCRIPT and not _PLAIN_NUMBER.fullmatch(line.text(4)):
        placeholder = Placeholder(
            source=_SIGNS[operation] + line.text(4),
            does="only_sets_the_variable" if only_asks(line.text(4)) else "not_known",
        )
        yield from (placeholder.evolve(variable=each) for each in variables)
    else:
        yield from _settings(variables, _OPERATIONS[operation], _operands(source, line))


def _location(source: ListSource, line: ListLine) -> Iterator[Command]:
    variable = source.id_of(Table.VARIABLES, line.number(0))
    if operands := location_info(source, line):
        yield from _settings([variable], "set_to", operands)
    else:
        yield Placeholder(
            source=f"Get Location Info {line.parameters[1:]!a}",
            variable=variable,
            does="only_sets_the_variable",
        )


def _timer(source: ListSource, line: ListLine) -> Iterator[Command]:
    if line.number(0):
        yield ChangeTimer(change="stop")
    else:
        yield StartTimer(time=within(line.fraction(1), 0, _LONGEST_TIMER), in_battle="ends_the_battle")


HANDLERS: dict[int, Handler] = {
    121: _switches,
    122: _variables,
    123: _self_switch,
    124: _timer,
    285: _location,
}
