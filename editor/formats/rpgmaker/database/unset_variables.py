"""In RPG Maker, a formula that reads `v[n]` gives 0 until that variable is first set. Ours begin at 0."""

from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import MakerData, Table

_CONTROL_VARIABLES = 122
_SETTING_ONE = (103, 104, 285)  # Input Number, Select Item and Get Location Info
_SET, _ADD, _CONSTANT, _RANDOM = 0, 1, 0, 2


class _EventsData(MakerData):
    events: Any = None


class UnsetVariables:
    """It reads every command of the game, so it is made only for a game with such a formula."""

    def __init__(self, conversion: Conversion) -> None:
        game = conversion.game
        self._may_be_zeroed: set[tuple[float, float]] = set()  # the first and last of some variables
        self._note([game.raw_rows(Table.COMMON_EVENTS), game.raw_rows(Table.TROOPS)])
        for done, number in enumerate(conversion.maps):
            conversion.progress("Variables in formulas", done, len(conversion.maps))
            if found := game.document(f"Map{number:03}.json", _EventsData):
                self._note(found.events)

    def is_unset_at_zero(self, number: int) -> bool:
        """Whether no command can set it to 0, so that 0 means that it has never been set."""
        return not any(first <= number <= last for first, last in self._may_be_zeroed)

    def _note(self, rows: Any) -> None:
        for code, parameters in _commands(rows):
            numbers = [each if isinstance(each, int | float) else -1 for each in (*parameters, *[0] * 5)]
            first, last, operation, operand, least = numbers[:5]
            is_above_zero = operation in (_SET, _ADD) and operand in (_CONSTANT, _RANDOM) and least > 0
            if code in _SETTING_ONE:
                self._may_be_zeroed.add((first, first))
            elif code == _CONTROL_VARIABLES and not is_above_zero:
                self._may_be_zeroed.add((first, last))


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
