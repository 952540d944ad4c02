"""Damage formulas: checked arithmetic. The text is parsed into a tree of known parts, and never executed."""

import ast
import difflib
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from engine.model.fields import Hint
from engine.model.limits import MAX_NUMBER

FIGURES = ("attack", "defence", "magic", "agility", "level", "hp", "mp", "max_hp", "max_mp")
_VARIABLE = re.compile(r"\{variable:([a-z0-9_-]+)\}")
_LONGEST = 400
_HUGE = 1e30  # every step is held within this, so nothing overflows


class Figures(NamedTuple):
    """What a formula may read: of the one who acts, of the target, and variables by id."""

    a: Mapping[str, int]
    b: Mapping[str, int]
    variable: Callable[[str], int]


Sum = Callable[[Figures], float]


def _or_zero(divide: Callable[[float, float], float]) -> Callable[[float, float], float]:
    return lambda left, right: divide(left, right) if right else 0


_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _or_zero(operator.truediv),
    ast.Mod: _or_zero(operator.mod),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
# Each with the number of values that it takes.
_FUNCTIONS: dict[str, tuple[Callable[..., float], int]] = {
    "min": (min, 2),
    "max": (max, 2),
    "abs": (abs, 1),
    "floor": (math.floor, 1),
    "sqrt": (lambda number: math.sqrt(max(0, number)), 1),
}
HELP = (
    f"a acts and b is the target; each has {', '.join(FIGURES)}. "
    f"Use + - * / %, brackets, comparisons (1 or 0) and {', '.join(_FUNCTIONS)}. Dividing by 0 gives 0."
)


def _unknown(word: str, known: list[str]) -> ValueError:
    likely = difflib.get_close_matches(word.lower(), known, 1, 0.5)
    return ValueError(f"“{word[:30]}” is not known" + (f"; did you mean {likely[0]}?" if likely else ""))


def _build(node: ast.expr, variables: dict[str, str]) -> Sum:
    figures = [f"{who}.{figure}" for who in "ab" for figure in FIGURES]
    match node:
        case ast.Constant(value=int() | float() as number) if abs(number) <= MAX_NUMBER:
            return lambda _: number
        case ast.Constant(value=int() | float()):
            raise ValueError(f"a number in it is larger than {MAX_NUMBER:,}")
        case ast.Name(id=name) if name in variables:
            return lambda given: given.variable(variables[name])
        case ast.Attribute(value=ast.Name(id=who), attr=figure) if f"{who}.{figure}" in figures:
            return lambda given: (given.a if who == "a" else given.b)[figure]
        case ast.Name() | ast.Attribute():
            raise _unknown(ast.unparse(node), figures)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            inner = _build(operand, variables)
            return (lambda given: -inner(given)) if isinstance(sign, ast.USub) else inner
        case (
            ast.BinOp(left=left, op=op, right=right) | ast.Compare(left=left, ops=[op], comparators=[right])
        ) if type(op) in _OPERATORS:
            apply, first, second = _OPERATORS[type(op)], _build(left, variables), _build(right, variables)
            return lambda given: max(-_HUGE, min(_HUGE, apply(first(given), second(given))))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            if name not in _FUNCTIONS:
                raise _unknown(name, list(_FUNCTIONS))
            function, wanted = _FUNCTIONS[name]
            if len(arguments) != wanted:
                raise ValueError(f"{name} takes {'one value' if wanted == 1 else 'two values'}")
            parts = [_build(argument, variables) for argument in arguments]
            return lambda given: function(*(part(given) for part in parts))
    raise ValueError(f"“{ast.unparse(node)[:40]}” is not arithmetic that a formula can do")


@lru_cache(1024)
def _parse(text: str) -> Sum:
    variables: dict[str, str] = {}

    def stand_in(mention: re.Match[str]) -> str:
        variables[name := f"_variable{len(variables)}"] = mention[1]
        return name

    plain = " ".join(_VARIABLE.sub(stand_in, text).replace("×", "*").replace("−", "-").split())
    if not plain:
        raise ValueError("the formula is empty; write 0 for none")
    if "#" in plain:
        raise ValueError("“#” has no meaning in a formula")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(plain, mode="eval")
    except (SyntaxError, ValueError, MemoryError):
        unmatched = plain.count("(") != plain.count(")")
        cause = "its brackets do not match" if unmatched else "a number or a sign is missing"
        raise ValueError(cause) from None
    return _build(tree.body, variables)


def checked(text: str) -> str:
    """Raises ValueError with the cause."""
    _parse(text)
    return text


def work_out(formula: str, given: Figures) -> int:
    """Rounded down, and from 0 up."""
    return max(0, min(MAX_NUMBER, math.floor(_parse(formula)(given))))


Formula = Annotated[str, Field(max_length=_LONGEST), AfterValidator(checked), Hint.FORMULA]
