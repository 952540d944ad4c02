"""The list that is being converted: what its numbers stand for, and where its losses are told."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.outline import Statement
from editor.formats.rpgmaker.scripts.places import ScriptPlace
from engine.commands.conditions import AllOf, AnyOf, Comparison, VariableIs
from engine.model.fields import Kind
from engine.model.references import mention
from engine.model.scripts import Command, Condition

Commands = tuple[Command, ...]
Branches = Mapping[int, Commands]  # by outcome
Handler = Callable[["ListSource", ListLine], Iterable[Command]]
StatementHandler = Callable[["ListSource", Statement, Branches], Iterable[Command]]
ALWAYS, NEVER = AllOf.model_construct(), AnyOf.model_construct()
ITEM_TABLES = (Table.ITEMS, Table.WEAPONS, Table.ARMORS)


class NoEffectError(Exception):
    """The runtime would pass the command over. The message can follow “since”."""


def equals(variable: str, number: int) -> Condition:
    return VariableIs(variable=variable, comparison=Comparison.EXACTLY, number=number)


def value_of(variable: str) -> str:
    """As a formula."""
    return mention(Kind.VARIABLE, variable)


class ListSource:
    def __init__(self, conversion: Conversion, place: ScriptPlace, lines: Sequence[ListLine] = ()) -> None:
        self.conversion, self.place, self.lines = conversion, place, lines
        self.game, self.ids = conversion.game, conversion.ids
        self.may_have_transferred = False  # somewhere above in the list
        self.camera_may_be_moving = False

    def note(self, text: str) -> None:
        self.conversion.report.note(self.place.file, f"{self.place.where}: {text}")

    def require_the_map(self) -> None:
        """Raises NoEffectError in a troop's page."""
        if self.place.troop:
            raise NoEffectError("it works only on the map")

    def has(self, table: Table, number: int) -> bool:
        if table in (Table.SWITCHES, Table.VARIABLES):
            return 0 < number < len(self.game.raw_rows(table))
        return self.game.name_of(table, number) is not None

    def id_of(self, table: Table, number: int) -> str:
        """Raises NoEffectError if there is no such row."""
        if not self.has(table, number):
            raise NoEffectError(f"{table} {number} does not exist")
        return self.ids.of(table, number)

    def row(self, table: Table, number: int) -> dict[str, Any]:
        """As it is in the file, or empty."""
        row = self.game.raw_rows(table)[number] if self.has(table, number) else None
        return row if isinstance(row, dict) else {}

    def numbers(self, table: Table) -> list[int]:
        """Of all its rows."""
        return [number for number in range(len(self.game.raw_rows(table))) if self.has(table, number)]

    def variable(self, number: int) -> str:
        """For reading. One that does not exist is never set, and so stays 0."""
        return self.ids.of(Table.VARIABLES, number)

    def operand(self, line: ListLine, place: int, is_variable: bool) -> int | str:
        """A number, or the formula for the variable with that number."""
        return value_of(self.variable(line.number(place))) if is_variable else line.number(place)

    def amount(self, line: ListLine, first: int) -> int | str:
        """Of the three parameters that say Increase or Decrease, Constant or Variable, and which."""
        operand = self.operand(line, first + 2, line.number(first + 1) != 0)
        if line.number(first) == 0:
            return operand
        return -operand if isinstance(operand, int) else f"-{operand}"

    def scaled(self, line: ListLine, first: int) -> dict[str, Any]:
        """The same, as the fields `amount` and `times`."""
        if line.number(first + 1) == 0:
            return {"amount": self.amount(line, first)}
        return {"amount": -1 if line.number(first) else 1, "times": self.variable(line.number(first + 2))}
