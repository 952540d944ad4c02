"""Patterns such as “teleport {map},{x},{y}”, which say where a door's place stands in a text."""

import re
from collections.abc import Mapping
from functools import lru_cache

_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,20})?"
_WORDS = r"[^\s,;][^,;\n]*?"
_FIELDS = {"map": _WORDS, "x": _NUMBER, "y": _NUMBER, "object": _WORDS, "facing": "[a-z]+"}
_PIECES = re.compile(r"\{[^{}]*\}|\*+|\s+|\w+|.", re.DOTALL)
_LONGEST_TEXT = 400  # more of a text is never part of the place
_MOST_STARS = 4


def checked_pattern(pattern: str) -> str:
    """Raises ValueError for one that no text could be read by."""
    fields = [piece[1:-1].casefold() for piece in _PIECES.findall(pattern) if _is_field(piece)]
    for name in fields:
        if name not in _FIELDS:
            raise ValueError(f"{{{name}}} is none of {{map}}, {{x}}, {{y}}, {{object}} and {{facing}}")
        if fields.count(name) > 1:
            raise ValueError(f"{{{name}}} may stand only once")
    if pattern.count("*") > _MOST_STARS:
        raise ValueError(f"* may stand {_MOST_STARS} times at most")
    return pattern


def _is_field(piece: str) -> bool:
    return piece.startswith("{") and piece.endswith("}")


@lru_cache(256)
def _compiled(pattern: str) -> re.Pattern[str]:
    # Each run of plain text is a list, between the stars.
    runs: list[list[str]] = [[]]
    pieces = _PIECES.findall(pattern.strip())
    for piece in pieces:
        if _is_field(piece):
            name = piece[1:-1].casefold()
            runs[-1].append(f"(?P<{name}>{_FIELDS[name]})")
        elif piece.startswith("*"):
            runs.append([])
        elif piece.isspace():
            runs[-1].append(r"\s*+" if runs[-1] and runs[-1][-1].endswith("*+") else r"\s++")
        elif piece in ",;":
            runs[-1].append(rf"\s*+{piece}\s*+")
        else:
            runs[-1].append(re.escape(piece))
    if pieces and (_is_field(pieces[-1]) or pieces[-1][-1].isalnum()):
        ends_in_words = pieces[-1].casefold() in ("{map}", "{object}")
        runs[-1].append(r"(?=\s*+(?:[,;\n]|$))" if ends_in_words else r"(?![\w.])")
    # A star takes the least that it can and is not tried again, so that no text takes long.
    first, *later = ("".join(run) for run in runs)
    return re.compile(r"\s*+" + first + "".join(f"(?>.*?{run})" for run in later), re.IGNORECASE | re.DOTALL)


def read_by(pattern: str, text: str) -> dict[str, str] | None:
    """What stands for each field, or None if the text does not fit. More may follow in the text."""
    found = _compiled(pattern).match(text[:_LONGEST_TEXT]) if "{" in pattern else None
    return found and {name: value.strip() for name, value in found.groupdict().items()}


def begins_like(pattern: str, text: str) -> bool:
    """Whether the text begins with the words that the pattern has before its first field."""
    lead = re.split(r"[{*]", pattern, maxsplit=1)[0].lstrip().casefold()
    return any(map(str.isalpha, lead)) and text.lstrip().casefold().startswith(lead)


def filled_in(pattern: str, values: Mapping[str, str], example: str = "") -> str:
    """A text that gives these values. All else in it is as in the example, if that fits the pattern."""
    if found := _compiled(pattern).match(example[:_LONGEST_TEXT]):
        for name in sorted(found.groupdict().keys() & values.keys(), key=found.start, reverse=True):
            example = example[: found.start(name)] + values[name] + example[found.end(name) :]
        return example
    pieces = (piece for piece in _PIECES.findall(pattern) if not piece.startswith("*"))
    return "".join(values.get(piece[1:-1].casefold(), "") if _is_field(piece) else piece for piece in pieces)
