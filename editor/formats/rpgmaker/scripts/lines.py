"""One command of a list, as it is in the file. Its parameters are read as leniently as the runtime does."""

import json
import math
from typing import Any, NamedTuple

from editor.formats.rpgmaker.texts import as_text
from engine.model.limits import MAX_NUMBER

DAMAGED = -1  # the code of an entry that is no command


def as_fraction(value: object, default: float = 0) -> float:
    """Raises ValueError for what is neither a number nor left out."""
    if value is None or value == "":
        return default
    if isinstance(value, int):
        return max(-MAX_NUMBER, min(MAX_NUMBER, int(value)))
    if not isinstance(value, float | str) or math.isnan(number := float(value)):
        raise ValueError("a parameter should be a number")
    return max(-MAX_NUMBER, min(MAX_NUMBER, number))


def as_json(value: object) -> str:
    return as_text(json.dumps(value, ensure_ascii=False))


class ListLine(NamedTuple):
    at: int  # its index in the list
    code: int
    indent: int
    parameters: list[Any]

    def raw(self, place: int) -> Any:
        """None if it is left out."""
        return self.parameters[place] if place < len(self.parameters) else None

    def fraction(self, place: int, default: float = 0) -> float:
        return as_fraction(self.raw(place), default)

    def number(self, place: int, default: int = 0) -> int:
        """Rounded down."""
        return math.floor(self.fraction(place, default))

    def flag(self, place: int) -> bool:
        return bool(self.raw(place))

    def text(self, place: int) -> str:
        return as_text(self.raw(place))

    def seconds(self, place: int) -> float:
        """Of a number of frames. Two decimals tell all frames apart."""
        return round(max(0, min(600, self.fraction(place) / 60)), 2)

    def channels(self, place: int) -> list[float]:
        """The four numbers of a tone or a colour."""
        return [as_fraction(each) for each in (*(self.raw(place) or ()), 0, 0, 0, 0)[:4]]

    @property
    def source(self) -> str:
        """For a placeholder."""
        written = as_json(self.parameters)
        return written if self.code == DAMAGED else f"Command {self.code} {written}"


def lines_of(commands: object) -> list[ListLine]:
    """They end at a null, as the runtime's do."""
    lines: list[ListLine] = []
    for at, entry in enumerate(commands if isinstance(commands, list | tuple) else ()):
        if entry is None:
            break
        try:
            code, indent = (int(as_fraction(entry.get(key))) for key in ("code", "indent"))
            parameters = entry.get("parameters")
            lines.append(ListLine(at, code, indent, parameters if isinstance(parameters, list) else []))
        except (AttributeError, ValueError):
            lines.append(ListLine(at, DAMAGED, lines[-1].indent if lines else 0, [entry]))
    return lines
