"""The two immutable containers that all content is built from."""

import operator
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import cache, cached_property
from types import NoneType
from typing import Annotated, Any, Literal, NoReturn, Self, TypeVar, cast, get_args, get_origin

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.model.deep_dumps import dumped_whole

K = TypeVar("K")
V = TypeVar("V")
R = TypeVar("R", bound="Record")


class FrozenMap(dict[K, V]):
    """A dict that refuses changes. pydantic's `frozen` alone would leave a dict field mutable."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a FrozenMap cannot be changed; use set(), merged() or without()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)

    def set(self, key: K, value: V) -> "FrozenMap[K, V]":
        return self.merged({key: value})

    def merged(self, changes: Mapping[K, V]) -> "FrozenMap[K, V]":
        merged = FrozenMap(self)
        dict.update(merged, changes)
        return merged

    def without(self, key: K) -> "FrozenMap[K, V]":
        return FrozenMap({k: v for k, v in self.items() if k != key})

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        keys, values = get_args(source)
        entries = core_schema.dict_schema(handler.generate_schema(keys), handler.generate_schema(values))
        return core_schema.no_info_after_validator_function(cls, entries)


class _RecordCache(cached_property[Any]):
    """Gives the record a new `__dict__` with the value, since another thread may be reading the old one."""

    def __get__(self, record: Any, owner: type | None = None) -> Any:
        if record is None:
            return self
        value = self.func(record)
        object.__setattr__(record, "__dict__", record.__dict__ | {self.attrname: value})
        return value


class Record(BaseModel):
    """An immutable, validated value. A field's description is its help, in forms and in the schema."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, member in list(vars(cls).items()):
            if type(member) is cached_property:
                cache = _RecordCache(member.func)
                cache.__set_name__(cls, name)
                setattr(cls, name, cache)

    def model_dump(self, **options: Any) -> dict[str, Any]:
        fields: dict[str, Any] = dumped_whole(super().model_dump, **options)
        return fields

    def evolve(self, **changes: Any) -> Self:
        """A validated copy. Fields that do not change keep their identity, which views rely on."""
        kept = {name: self.__dict__[name] for name in type(self).__pydantic_fields__ if name not in changes}
        copy = type(self)(**kept, **changes)
        copy.__dict__.update(kept)
        return copy

    def swap(self, **changes: Any) -> Self:
        """`evolve` without the validation, for changes that cannot make a valid record invalid."""
        kind, fields = type(self), self.__dict__
        if len(fields) > len(kind.__pydantic_fields__):  # cached properties stay behind
            fields = {name: fields[name] for name in kind.__pydantic_fields__}
        # Not by pydantic's copy, which takes several times as long: each move of a brush makes a few.
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", fields | changes)
        object.__setattr__(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        object.__setattr__(copy, "__pydantic_extra__", self.__pydantic_extra__)
        object.__setattr__(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


def same(one: object, other: object) -> bool:
    """Equal as stored. To Python, 1, 1.0 and True are equal; to a custom property they are not."""
    if isinstance(one, int | float) and type(one) is not type(other):
        return False
    return one is other or (one == other and _same_property_types(one, other))


def _same_property_types(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if isinstance(one, Record):
        fields = type(one).__pydantic_fields__
        return all(_same_property_types(one.__dict__[name], other.__dict__[name]) for name in fields)
    if isinstance(one, FrozenMap):
        pairs = ((value, other[key]) for key, value in one.items())
        return all(type(own) is type(theirs) and _same_property_types(own, theirs) for own, theirs in pairs)
    return not isinstance(one, tuple) or all(map(_same_property_types, one, other))


def as_tuple(value: Any) -> tuple[Any, ...]:
    """The entries of a field that is a list, or else its one value."""
    return value if type(value) is tuple else (value,)


def _may_hold_records(annotation: Any) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal or annotation is ...:
        return False
    if origin is not None:
        return any(map(_may_hold_records, arguments[:1] if origin is Annotated else arguments))
    return not (isinstance(annotation, type) and issubclass(annotation, (str, int, float, Enum, NoneType)))


@cache
def _nesting_fields(record: type[Record]) -> tuple[str, ...]:
    """Last first."""
    fields = reversed(record.__pydantic_fields__.items())
    return tuple(name for name, info in fields if _may_hold_records(info.annotation))


def within(value: object) -> Iterator[Record]:
    """A record, or a tuple's, and all that they hold, outermost first."""
    waiting: list[Any] = [value]
    while waiting:
        if type(each := waiting.pop()) is tuple:
            waiting += each[::-1]
        elif isinstance(each, Record):
            yield each
            waiting += map(each.__dict__.__getitem__, _nesting_fields(type(each)))


def rebuilt(value: V, change: Callable[[Record], Record]) -> V:
    """With `change` applied to each record `within` it, innermost first. The rest keeps its identity."""
    result: Any = value
    if isinstance(value, Record):
        fields = ((name, value.__dict__[name]) for name in type(value).__pydantic_fields__)
        changes = {name: new for name, old in fields if (new := rebuilt(old, change)) is not old}
        result = change(value.evolve(**changes) if changes else value)
    elif type(result) is tuple:
        items = tuple(rebuilt(item, change) for item in result)
        result = result if all(map(operator.is_, items, result)) else items
    return cast(V, result)
