"""In RPG Maker, a formula that reads `v[n]` gives 0 until that variable is first set. Ours begin at 0."""

import re
from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import MakerData, Table
from engine.commands.switches import SetSwitch
from engine.model.fields import Kind
from engine.model.project import Switch
from engine.model.references import mention

_READ = re.compile(r"\bv\s*\[\s*([0-9]{1,9})\s*\]")
_CONTROL_VARIABLES = 122
_SETTING_ONE = (103, 104, 285)  # Input Number, Select Item and Get Location Info
_SET, _ADD, _CONSTANT, _RANDOM = 0, 1, 0, 2


class _EventsData(MakerData):
    events: Any = None


class UnsetVariables:
    """Where a command may set such a variable to 0, a switch tells that from never having been set."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion, game = conversion, conversion.game
        rows = (row for table in (Table.SKILLS, Table.ITEMS) for row in game.raw_rows(table))
        damages = (row.get("damage") for row in rows if isinstance(row, dict))
        formulas = (
            str(each.get("formula")) for each in damages if isinstance(each, dict) and each.get("type")
        )
        self._read = sorted({int(number) for each in formulas for number in _READ.findall(each)})
        self._may_be_zeroed: set[int] = set()
        if not self._read:
            return
        self._note([game.raw_rows(Table.COMMON_EVENTS), game.raw_rows(Table.TROOPS)])
        for done, number in enumerate(conversion.maps):
            conversion.progress("Variables in formulas", done, len(conversion.maps))
            if found := game.document(f"Map{number:03}.json", _EventsData):
                self._note(found.events)

    def is_unset(self, number: int) -> str:
        """As a formula."""
        is_zero = f"{mention(Kind.VARIABLE, self._conversion.ids.of(Table.VARIABLES, number))} = 0"
        if number not in self._may_be_zeroed:
            return is_zero
        return f"{is_zero} and not {mention(Kind.SWITCH, self._switch(number))}"

    def marks_for(self, code: int, parameters: list[Any]) -> list[SetSwitch]:
        """What has to follow that command."""
        return [SetSwitch(switch=self._switch(number)) for number in self._zeroed_by(code, parameters)]

    def _switch(self, number: int) -> str:
        ids = self._conversion.ids
        name = f"{ids.name(Table.VARIABLES, number)[:180]} has been set"
        self._conversion.add(switch := Switch(id=ids.made("added switch", number), name=name))
        return switch.id

    def _note(self, rows: Any) -> None:
        for code, parameters in _commands(rows):
            self._may_be_zeroed.update(self._zeroed_by(code, parameters))

    def _zeroed_by(self, code: Any, parameters: list[Any]) -> list[int]:
        if code != _CONTROL_VARIABLES and code not in _SETTING_ONE:
            return []
        numbers = [each if isinstance(each, int | float) else -1 for each in (*parameters, *[0] * 5)]
        first, last, operation, operand, least = numbers[:5]
        if code in _SETTING_ONE:
            last = first
        elif operation in (_SET, _ADD) and operand in (_CONSTANT, _RANDOM) and least > 0:
            return []
        return [number for number in self._read if first <= number <= last]


def _commands(rows: Any) -> Iterator[tuple[Any, list[Any]]]:
    waiting = [rows]
    while waiting:
        row = waiting.pop()
        if isinstance(row, list):
            waiting += row
        elif isinstance(row, dict):
            waiting += [row.get("pages"), row.get("list")]
            if isinstance(row.get("parameters"), list):
                yield row.get("code"), row["parameters"]
