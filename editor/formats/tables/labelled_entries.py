"""Entries of a list whose fields depend on their sort, as traits do: “critical (percent: 5)”."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, get_origin

from engine.model.frozen import Record
from engine.model.shapes import Shape, shapes

_QUOTED = r'"(?:[^"]|"")*"'
_NEEDS_QUOTES = re.compile(r'[;|"\n]|^\s|\s$')


def is_choice(shape: Shape) -> bool:
    """Whether its value is one of a few words."""
    return shape.is_a(StrEnum) or get_origin(shape.base) is Literal


def is_labelled(entry: Shape) -> bool:
    """Whether it is a record that begins with its sort."""
    return entry.is_a(Record) and any(map(is_choice, list(shapes(entry.base).values())[:1]))


def fields_that_apply(entry: Record) -> dict[str, object]:
    """Their values by name, the sort first."""
    return {
        name: getattr(entry, name) for name, shape in shapes(type(entry)).items() if shape.applies_to(entry)
    }


def written(sort: str, labelled: Iterable[tuple[str, str]]) -> str:
    """`parts_of` reads it back."""
    parts = [f"{label}: {_quoted(text)}".rstrip() for label, text in labelled]
    return f"{sort} ({'; '.join(parts)})" if parts else sort


def split(text: str, at: str) -> list[str]:
    """At any of these characters, unless it is in quotes. Empty pieces are left out."""
    pieces = re.findall(f"(?:{_QUOTED}|[^{re.escape(at)}])+", text)
    return [piece.strip() for piece in pieces if piece.strip()]


def parts_of(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The sort, and each label with its text. Raises ValueError."""
    sort, bracket, rest = text.partition("(")
    if bracket and not rest.endswith(")"):
        raise ValueError(f"“{text[:60]}” should end with a bracket")
    labelled = []
    for part in split(rest[:-1], ";"):
        label, colon, value = map(str.strip, part.partition(":"))
        if not colon:
            raise ValueError(f"“{part[:40]}” should say what it is, as in “rate: 50”")
        labelled.append((label, value[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, value) else value))
    return sort.strip(), labelled


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
