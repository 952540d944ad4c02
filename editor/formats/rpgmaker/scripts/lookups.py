"""Shared events for the few commands that take a map, an event or a troop as a number in a variable."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts.characters import on_map
from editor.formats.rpgmaker.scripts.source import ListSource, equals, value_of
from editor.formats.rpgmaker.scripts.survey import MapSurvey
from engine.commands.flow import Argument, Call, If, Stop
from engine.commands.formulas import FormulaHolds
from engine.commands.switches import SetVariable
from engine.model.fields import Kind
from engine.model.project import Variable
from engine.model.references import mention
from engine.model.scripts import Command, SpecialEvent, Trigger


def own_variable(
    source: ListSource, name: str, *numbers: int, role: Literal["number", "text"] = "number"
) -> str:
    """The id of one that the import adds for its own use."""
    key = source.ids.made("added variable", *numbers, name=name)
    source.conversion.add(Variable(id=key, name=name, role=role))
    return key


def call_of(
    source: ListSource, name: str, script: Callable[[], Iterable[Command]], given: dict[str, int | str]
) -> Call:
    """The shared event is made at the first call. `given` are the values of its variables, by their ids."""
    key = source.ids.made("added event", name=name)
    if (SpecialEvent, key) not in source.conversion.records:
        made = tuple(script())
        source.conversion.add(
            SpecialEvent(id=key, name=name, trigger=Trigger.CALLED, parameters=tuple(given), script=made)
        )
    return Call(event=key, arguments=tuple(Argument(variable=k, value=str(v)) for k, v in given.items()))


def find_map_number(source: ListSource) -> tuple[Call, str]:
    """The call, and the variable that then holds the number of the party's map."""
    found = own_variable(source, "Number found")

    def script() -> Iterator[Command]:
        for number in source.conversion.shared(MapSurvey).numbers:
            yield If(
                condition=on_map(source, number), then=(SetVariable(variable=found, number=number), Stop())
            )

    return call_of(source, "Find this map's number", script, {}), found


def find_map(source: ListSource, number: int | str) -> tuple[Call, str]:
    """The call, and the formula that then gives the id of the map with that number."""
    wanted, found = own_variable(source, "Number wanted"), own_variable(source, "Map found", role="text")

    def script() -> Iterator[Command]:
        for each in source.conversion.shared(MapSurvey).numbers:
            formula = f"{mention(Kind.MAP, source.ids.of(Table.MAP_INFOS, each))}.id"
            setting = SetVariable(variable=found, value="formula", formula=formula)
            yield If(condition=equals(wanted, each), then=(setting, Stop()))
        yield SetVariable(variable=found, value="formula", formula=value_of(wanted))

    return call_of(source, "Find a map by its number", script, {wanted: number}), value_of(found)


def find_event_number(source: ListSource, map_number: int, x: int | str, y: int | str) -> tuple[Call, str]:
    """The call, and the variable that then holds the number of the first event on that cell, or 0."""
    column, row = own_variable(source, "Column wanted"), own_variable(source, "Row wanted")
    found = own_variable(source, "Number found")

    def script() -> Iterator[Command]:
        for number in source.conversion.shared(MapSurvey).events(map_number):
            event = mention(Kind.ENTITY, source.ids.event(map_number, number))
            is_there = FormulaHolds(formula=f"{event} = cell({value_of(column)}, {value_of(row)})")
            yield If(condition=is_there, then=(SetVariable(variable=found, number=number), Stop()))
        yield SetVariable(variable=found, number=0)

    name = f"Find an event's number on map {map_number}"
    return call_of(source, name, script, {column: x, row: y}), found
