"""Takes a record's field types apart, for forms, tables and the reference walker."""

import types
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from engine.model.fields import Hint, OnlyIf, Ref
from engine.model.frozen import FrozenMap
from engine.model.values import TypedValue

M = TypeVar("M")


@dataclass(frozen=True, eq=False)
class Shape:
    """A field's type, taken apart."""

    base: Any
    notes: tuple[Any, ...]
    optional: bool
    item: "Shape | None"  # of a tuple's entries or a FrozenMap's values
    key: "Shape | None" = None  # of a FrozenMap's keys

    def note(self, kind: type[M]) -> M | None:
        """The first of its annotations of that class."""
        for note in self.notes:
            if isinstance(note, kind):
                return note
        return None

    @cached_property
    def ref(self) -> Ref | None:
        """What it refers to, if it is a reference."""
        return self.note(Ref)

    def hinted(self, hint: Hint) -> bool:
        return any(note is hint for note in self.notes)

    def applies_to(self, record: BaseModel) -> bool:
        """Whether the field matters in that record, by its `OnlyIf` annotations."""
        return not self._provisos or all(proviso.met_by(record) for proviso in self._provisos)

    @cached_property
    def _provisos(self) -> list[OnlyIf]:
        return [note for note in self.notes if isinstance(note, OnlyIf)]

    def is_a(self, kind: type) -> bool:
        return isinstance(self.base, type) and issubclass(self.base, kind)


def shape_of(annotation: Any, notes: tuple[Any, ...] = (), optional: bool = False) -> Shape:
    """Raises TypeError for a container whose references could not be followed."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        for note in arguments[1:]:
            notes += tuple(note.metadata) if isinstance(note, FieldInfo) else (note,)
        return shape_of(arguments[0], notes, optional)
    if origin in (Union, types.UnionType) and len(arguments) == 2 and types.NoneType in arguments:
        return shape_of(next(a for a in arguments if a is not types.NoneType), notes, True)
    if origin is tuple and arguments[1:] == (...,):
        return Shape(tuple, notes, optional, shape_of(arguments[0]))
    if origin is FrozenMap:
        return Shape(FrozenMap, notes, optional, shape_of(arguments[1]), shape_of(arguments[0]))
    if origin not in (None, Literal) and not set(arguments) <= {bool, int, float, str, TypedValue}:
        advice = "use a record, tuple or FrozenMap"
        raise TypeError(f"references inside {annotation} could not be followed; {advice}")
    return Shape(annotation, notes, optional, None)


@cache
def shapes(record: type[BaseModel]) -> dict[str, Shape]:
    """By field name, in their order."""
    fields = record.model_fields.items()
    return {name: shape_of(info.annotation, tuple(info.metadata)) for name, info in fields}


def title_of(record: type[BaseModel], field: str) -> str:
    """What a form calls the field."""
    return record.model_fields[field].title or field.replace("_", " ").capitalize()


@cache
def hinted_fields(record: type[BaseModel], hint: Hint) -> dict[str, Shape]:
    return {name: shape for name, shape in shapes(record).items() if shape.hinted(hint)}


def only_in_play(record: type[BaseModel]) -> set[str]:
    """The names of the fields that only a running game has."""
    return set(hinted_fields(record, Hint.IN_PLAY))
