"""The columns of a table, which follow from its record's fields."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from editor.analysis.finding.search import folded
from editor.document.edits.record_edits import CREATABLE
from editor.formats.tables.labelled_entries import fields_that_apply, is_choice, is_labelled
from engine.model.fields import Hint, Kind, Ref
from engine.model.frozen import Record
from engine.model.project import TABLES
from engine.model.shapes import Shape, shapes, title_of
from engine.model.tagged import Tagged

R = TypeVar("R", bound=Record)

_TYPES = Kind.CUSTOM_CLASS, Kind.CUSTOM_ENUM
# Those that a row can add to, and that are more than a script or a list of translations.
TABULAR = tuple(
    kind
    for kind in CREATABLE
    if kind not in (Kind.EVENT, Kind.QUEST, Kind.HUD, Kind.ANIMATION, Kind.LANGUAGE, *_TYPES)
)
ID, NAME = ("id",), ("name",)


@dataclass(frozen=True, eq=False)  # `columns_of` makes each only once
class Column:
    path: tuple[str, ...]
    title: str
    shape: Shape

    @property
    def is_number(self) -> bool:
        return self.shape.base in (int, float)

    def value_in(self, record: Record) -> Any:
        for name in self.path:
            record = getattr(record, name)
        return record

    def applies_to(self, record: Record) -> bool:
        """A weapon has no use for a potion's columns."""
        for name in self.path:
            if not shapes(type(record))[name].applies_to(record):
                return False
            record = getattr(record, name)
        return True

    def put(self, record: R, value: object, depth: int = 0) -> R:
        """The record with this value in the column. Raises ValueError if it cannot have it."""
        name = self.path[depth]
        if depth + 1 < len(self.path):
            value = self.put(getattr(record, name), value, depth + 1)
        elif isinstance(value, tuple) and self.shape.item and is_labelled(self.shape.item):
            alike = {tuple(fields_that_apply(old).items()): old for old in getattr(record, name)}
            value = tuple(alike.get(tuple(fields_that_apply(new).items()), new) for new in value)
        elif isinstance(value, tuple) and self.shape.item and self.shape.item.is_a(Record):
            value = keeping_rare_fields(getattr(record, name), value)
        return record.evolve(**{name: value})


def table_name(kind: Kind) -> str:
    return TABLES[kind][0]


def word_key(text: str) -> str:
    """Without what differs between two ways to type a heading or a choice."""
    return "".join(filter(str.isalnum, folded(text)))


@cache
def columns_of(kind: Kind) -> tuple[Column, ...]:
    """The name comes first and the id last, out of the way."""
    record = TABLES[kind][1]
    return (*_columns(record, (), ""), Column(ID, "Id", shapes(record)["id"]))


@cache
def columns_by_heading(kind: Kind) -> dict[str, Column]:
    """By `word_key`. A column answers to its fields' names too, and to its own title without its group's."""
    columns, found = columns_of(kind), dict[str, Column]()
    titles = [column.title.partition(" (")[0] for column in columns]
    for column, title in zip(columns, titles, strict=True):
        # “HP” alone is not taken for “Growth: HP” while there is a “Maximum HP”.
        own = word_key(title.rpartition(": ")[2])
        if sum(word_key(other).endswith(own) for other in titles) == 1:
            found.setdefault(own, column)
        found |= {word_key(spelling): column for spelling in (" ".join(column.path), title, column.title)}
    return found


def _columns(record: type[Record], path: tuple[str, ...], group: str) -> Iterator[Column]:
    for name, shape in shapes(record).items():
        title = group + title_of(record, name)
        if shape.hinted(Hint.HIDDEN):
            continue
        if shape.is_a(Record) and not (shape.optional or shape.is_a(Tagged)):
            yield from _columns(shape.base, (*path, name), f"{title}: ")
        elif _is_plain(shape) or (shape.base is tuple and shape.item and _is_plain(shape.item)):
            yield Column((*path, name), title, shape)
        elif shape.base is tuple and shape.item and _is_counted(shape.item):
            numbers = [title_of(shape.item.base, field).lower() for field in cell_fields(shape.item.base)][1:]
            yield Column((*path, name), f"{title} ({', '.join(numbers)})", shape)
        elif shape.item and is_labelled(shape.item) and all(map(_is_plain, shapes(shape.item.base).values())):
            yield Column((*path, name), title, shape)


def _is_plain(shape: Shape) -> bool:
    if ref := shape.note(Ref):
        return ref.kind in TABLES
    return shape.base in (str, int, float, bool) or is_choice(shape)


@cache
def cell_fields(entry: type[Record]) -> dict[str, Shape]:
    """Those of a list's entry that a cell shows. A rare one, such as a move's condition, is left out."""
    fields = shapes(entry).items()
    return {
        name: shape for name, shape in fields if not (shape.hinted(Hint.RARE) or shape.hinted(Hint.HIDDEN))
    }


def keeping_rare_fields(old: tuple[Record, ...], new: tuple[Record, ...]) -> tuple[Record, ...]:
    """Each new entry, with what no cell shows taken from the next old one that is about the same thing."""
    left, kept = list(old), []
    for entry in new:
        shown = cell_fields(type(entry))
        subject = next(iter(shown))
        earlier = next((each for each in left if getattr(each, subject) == getattr(entry, subject)), None)
        if earlier:
            left.remove(earlier)
        kept.append(earlier.evolve(**{name: getattr(entry, name) for name in shown}) if earlier else entry)
    return tuple(kept)


def _is_counted(shape: Shape) -> bool:
    """A reference and its numbers, such as an item that drops and how often."""
    if not shape.is_a(Record) or len(shapes(shape.base)) < 2:
        return False
    first, *numbers = cell_fields(shape.base).values()
    return bool(first.note(Ref)) and _is_plain(first) and all(field.base is int for field in numbers)
