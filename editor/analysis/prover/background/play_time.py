"""How formulas go by the play time, and so how much of it has to be kept."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from engine.model.formulas.parsing import COMPARISONS, Phrase, parse
from engine.state.entities import TICKS_PER_SECOND

_ROUNDINGS = ("floor", "round", "as_number")


class PlayTime(NamedTuple):
    """In seconds."""

    marks: tuple[int, ...] = ()  # at which a comparison may change, in their order
    period: int = 0  # after which all remainders repeat

    def __bool__(self) -> bool:
        return bool(self.marks or self.period)

    def plus(self, other: "PlayTime") -> "PlayTime":
        period = math.lcm(self.period, other.period) or self.period or other.period
        return PlayTime(tuple(sorted({*self.marks, *other.marks})), period)

    def kept(self, ticks: int) -> int:
        """The least play time, in ticks, from which all goes on in the same way."""
        last = self.marks[-1] * TICKS_PER_SECOND if self.marks else 0
        if ticks < last:
            return ticks
        return last + (ticks - last) % (self.period * TICKS_PER_SECOND) if self.period else last

    def next_change(self, ticks: int) -> int | None:
        """The next play time, in ticks, at which a formula may give something else."""
        seconds = ticks // TICKS_PER_SECOND + 1
        if self.period:
            return seconds * TICKS_PER_SECOND
        return next((mark * TICKS_PER_SECOND for mark in self.marks if mark >= seconds), None)


def _number(phrase: Phrase) -> float | None:
    return float(phrase.value) if phrase.key == "constant" and not isinstance(phrase.value, str) else None


def _unit(phrase: Phrase) -> float | None:
    """The seconds that go to one of it, if it is the play time, perhaps divided and rounded."""
    if phrase.key == "play_time":
        return 1
    if phrase.key in _ROUNDINGS and len(phrase.parts) == 1:
        return _unit(phrase.parts[0])
    if phrase.key == "/" and (unit := _unit(phrase.parts[0])) and (_number(phrase.parts[1]) or 0) > 0:
        return unit * (_number(phrase.parts[1]) or 1)
    return None


def _read_by(phrase: Phrase) -> PlayTime | None:
    if phrase.key == "play_time":
        return None
    if len(phrase.parts) == 2:
        for side, other in (phrase.parts, phrase.parts[::-1]):
            unit, number = _unit(side), _number(other)
            if unit is None or number is None:
                continue
            if phrase.key in COMPARISONS.values():
                near = [number] if side.key == "play_time" else [number + half / 2 for half in range(-2, 3)]
                seconds = (math.floor(each * unit) + more for each in near for more in (0, 1))
                return PlayTime(tuple(sorted({each for each in seconds if each > 0})))
            if phrase.key == "%" and side is phrase.parts[0] and number > 0 and (number * unit).is_integer():
                return PlayTime(period=int(number * unit))
    return _together(map(_read_by, phrase.parts))


def _together(parts: Iterable[PlayTime | None]) -> PlayTime | None:
    found = PlayTime()
    for part in parts:
        if part is None:
            return None
        found = found.plus(part)
    return found


def play_time_in(formulas: Iterable[str]) -> PlayTime | None:
    """None unless they only hold it against numbers, or take its remainder. They must have no mistake."""
    return _together(_read_by(parse(formula)) for formula in formulas)
