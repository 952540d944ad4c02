"""Numbers as spreadsheets of any country show them. One file has one decimal mark."""

import re
from collections.abc import Iterable
from decimal import Decimal

from engine.model.fields import Hint, Unit
from engine.model.shapes import Shape

POINT, COMMA = ".", ","
_MARK_NAMES = {POINT: "a decimal point", COMMA: "a decimal comma"}
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,'’\s])\d{3}((?P=mark)\d{3})*")
_FULL_WIDTH = str.maketrans("．，＋－−％", ".,+--%")
_MOST_WITH_FRACTIONS = 999  # in any field but a formula


def holds_number(shape: Shape, text: str) -> bool:
    """A formula does if it is nothing more."""
    if shape.hinted(Hint.FORMULA):
        return bool(re.fullmatch(r"[\d.,'’\s]+([eE][+-]?\d+)?", _digits(shape, text)))
    return shape.base in (int, float)


def read_number(shape: Shape, text: str, mark: str | None = None) -> int | float:
    """`mark` is the file's decimal mark, if that is known. Raises ValueError with the cause."""
    readings = _readings(shape, text)
    if not readings:
        whole = "whole " if any(_with_mark(_digits(shape, text), each) for each in _MARK_NAMES) else ""
        raise ValueError(f"“{text[:40]}” is not a {whole}number")
    numbers = [readings[mark]] if mark in readings else sorted(set(readings.values()))
    if len(numbers) > 1:
        small, large = (f"{number.normalize():f}" for number in numbers)
        plainly = f"{small}0" if len(small.partition(".")[2]) == 3 else small
        raise ValueError(f"“{text}” may be {small} or {large}; write {plainly} or {large}")
    return int(numbers[0]) if shape.base is int else float(numbers[0])


def decimal_mark(cells: Iterable[tuple[Shape, str, str]]) -> str | None:
    """The mark that some of these cells cannot do without. Each is a field, a text and words for its place.

    Raises ValueError if some need a point and others a comma.
    """
    first: dict[str, str] = {}
    for shape, text, place in cells:
        if (POINT in text or COMMA in text) and holds_number(shape, text):
            readings = _readings(shape, text)
            if len(readings) == 1:
                first.setdefault(next(iter(readings)), f"“{text}” ({place})")
    if len(first) > 1:
        ways = " and ".join(f"{cell} goes with {_MARK_NAMES[mark]}" for mark, cell in first.items())
        raise ValueError(f"numbers are written in two ways: {ways}; write them all alike")
    return next(iter(first), None)


def _digits(shape: Shape, text: str) -> str:
    unit = shape.note(Unit)
    text = text.translate(_FULL_WIDTH)
    return (text.removesuffix(unit.text) if unit else text).strip()


def _readings(shape: Shape, text: str) -> dict[str, Decimal]:
    """By decimal mark, those that the field could hold."""
    digits = _digits(shape, text)
    tried = {mark: _with_mark(digits, mark) for mark in _MARK_NAMES}
    found = {mark: number for mark, number in tried.items() if number is not None}
    if shape.base is int:
        return {mark: number for mark, number in found.items() if number == int(number)}
    if shape.base is float:
        return {mark: number for mark, number in found.items() if number <= _MOST_WITH_FRACTIONS} or found
    return found


def _with_mark(digits: str, mark: str) -> Decimal | None:
    whole, point, fraction = digits.partition(mark)
    if grouped := _GROUPED.fullmatch(whole):
        whole = whole.replace(grouped["mark"], "")
    plain = whole + point.replace(mark, POINT) + fraction
    if POINT in whole or len(plain) > 40 or not _PLAIN.fullmatch(plain):
        return None
    return Decimal(plain)
