"""Works a formula out. Whatever it reads of a game, it asks of a `Reader`."""

import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from engine.model.formulas.parsing import FormulaError, Phrase, parse
from engine.model.formulas.vocabulary import FIGHTER, NUMBER, VALUE
from engine.model.limits import MAX_NUMBER, MAX_TEXT
from engine.model.statistics import own_key

_HUGE = 1e30  # every step is held within this, so nothing overflows
_SUMS = ("+", "-", "*", "/", "add_or_join")


class Reader(Protocol):
    def read(self, key: str, *values: Any) -> Any:
        """For a key of `WORDS` with what it takes, or for "record" with a kind and an id."""


_Compiled = Callable[[Reader], Any]


def as_text(value: float | str) -> str:
    """As a player reads it: a number has two decimals at most."""
    if isinstance(value, str):
        return value
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".").replace("-0", "0", round(value, 2) == 0)


def whole(number: float) -> int:
    """Rounded down, and within the limit of numbers."""
    return max(-MAX_NUMBER, min(MAX_NUMBER, math.floor(number)))


def clock(seconds: float) -> str:
    """Such as 1:05, or 1:00:05."""
    minutes, second = divmod(max(0, whole(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def _as_number(value: float | str) -> float:
    if isinstance(value, str):
        raise FormulaError("it has a text where a number is needed")
    return value


def _held(number: float) -> float:
    return max(-_HUGE, min(_HUGE, number))


def _join(left: float | str, right: float | str) -> str:
    return (as_text(left) + as_text(right))[:MAX_TEXT]


def _add_or_join(left: float | str, right: float | str) -> float | str:
    return _join(left, right) if isinstance(left, str) or isinstance(right, str) else _held(left + right)


def _power(base: float, exponent: float) -> float:
    try:
        return _held(math.pow(base, exponent))
    except OverflowError:
        return -_HUGE if base < 0 and exponent % 2 else _HUGE
    except ValueError:  # as for a root of less than nothing
        return 0


def _remainder(left: float, right: float) -> float:
    size = abs(left) % abs(right) if right else 0
    return -size if left < 0 else size


_PURE: dict[str, Callable[..., Any]] = {
    "+": lambda left, right: _held(left + right),
    "-": lambda left, right: _held(left - right),
    "*": lambda left, right: _held(left * right),
    "/": lambda left, right: _held(left / right) if right else 0,
    "%": lambda left, right: left % right if right else 0,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
    "not": operator.not_,
    "negate": operator.neg,
    "as_number": _as_number,
    "as_text": as_text,
    "join": _join,
    "add_or_join": _add_or_join,
    "min": min,
    "max": max,
    "abs": abs,
    "round": lambda number: math.floor(number + 0.5),
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "remainder": _remainder,
    "sqrt": lambda number: math.sqrt(max(0, number)),
    # Rounded, since the last digits differ between machines that must stay in step.
    "power": lambda base, exponent: float(f"{_power(base, exponent):.12g}"),
    "sin": lambda degrees: round(math.sin(math.radians(degrees % 360)), 9),
    "cos": lambda degrees: round(math.cos(math.radians(degrees % 360)), 9),
    "clock": clock,
    "digits": lambda number, count: str(whole(number)).zfill(min(20, whole(count))),
    "length": len,
    "upper": str.upper,
    "lower": str.lower,
    "contains": operator.contains,
}


def suffering_key(status_id: str) -> str:
    """Among a fighter's figures, this is 1 while they have that status effect."""
    return f"suffers {status_id}"


def _compile(node: Phrase, decimal: bool, is_in_a_sum: bool = False) -> _Compiled:
    """With `decimal`, a sum comes out as on paper: 100 * 1.15 is 115, and not a hair less."""
    is_a_sum = node.key in _SUMS
    work = _operation(node, [_compile(part, decimal, is_a_sum) for part in node.parts])
    if is_in_a_sum or not (decimal and is_a_sum):
        return work
    return lambda reader: round(result, 9) if type(result := work(reader)) is float else result


def _operation(node: Phrase, parts: list[_Compiled]) -> _Compiled:
    key, value = node.key, node.value
    if key == "constant":
        return lambda _: value
    if key == "record":
        return lambda reader: reader.read(key, node.kind, value)
    if key in ("and", "or"):
        combine = all if key == "and" else any
        return lambda reader: combine(part(reader) for part in parts)
    if key == "if":
        return lambda reader: parts[1 if parts[0](reader) else 2](reader)
    if parts and node.parts[0].type == FIGHTER and key not in _PURE:
        who, figure = node.parts[0].key, key.partition(".")[2]
        if figure == "statistic":
            figure = own_key(str(node.parts[1].value))
        elif figure == "suffers":
            figure = suffering_key(str(node.parts[1].value))
        elif figure in ("trait", "status_rate"):
            figure = f"{figure} {node.parts[1].value}"
        return lambda reader: reader.read(FIGHTER, who, figure)
    if (function := _PURE.get(key)) is None:
        return lambda reader: reader.read(key, *[part(reader) for part in parts])
    if len(parts) == 2:
        left, right = parts
        return lambda reader: function(left(reader), right(reader))
    return lambda reader: function(*[part(reader) for part in parts])


@lru_cache(4096)
def _compiled(formula: str, gives: str, decimal: bool = True) -> _Compiled:
    return _compile(parse(formula, gives), decimal)


def evaluate(formula: str, reader: Reader, gives: str = VALUE) -> Any:
    """Its value, of the type that `parse` is asked for. Raises FormulaError."""
    return _compiled(formula, gives)(reader)


class Figures(NamedTuple):
    """What a damage formula reads: of the one who acts, of the target, and of the game around them."""

    a: Mapping[str, int]
    b: Mapping[str, int]
    game: Reader

    def read(self, key: str, *values: Any) -> Any:
        if key == FIGHTER:
            return (self.a if values[0] == "a" else self.b).get(values[1], 0)
        return self.game.read(key, *values)


def work_out(formula: str, given: Reader) -> int:
    """Damage or healing: rounded down, and from 0 up. A formula that fails gives 0."""
    try:
        # Not decimal, or recorded battles would go otherwise.
        return max(0, whole(_compiled(formula, NUMBER, decimal=False)(given)))
    except FormulaError:
        return 0


def work_out_exactly(formula: str, given: Reader) -> float:
    """`work_out` with its fraction kept."""
    try:
        return float(max(0, min(MAX_NUMBER, _compiled(formula, NUMBER, decimal=False)(given))))
    except FormulaError:
        return 0
