"""Families of records that are told apart by a tag, such as commands, conditions and Intelligences."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.model.deep_dumps import dumped_within
from engine.model.fields import Hint
from engine.model.frozen import Record
from engine.model.json_text import AnyJson, JsonText

T = TypeVar("T", bound="Tagged")

FAMILY_KEY = "x-family"

_MEMBERS: list[type["Tagged"]] = []


class Tagged(Record):
    """The class's docstring is its help. `kind` is its tag in files and must never change."""

    kind: ClassVar[str]
    title: ClassVar[str]
    starts_blank: ClassVar[bool] = True  # a form makes one before any field is filled in

    @classmethod
    def flaws(cls) -> Iterator[str]:
        """What keeps the class from being registered. Otherwise it would fail later, inside a form."""
        yield from (f"it has no {name}" for name in ("kind", "title") if not getattr(cls, name, ""))
        yield from (f"it has no {name} method" for name in sorted(cls.__abstractmethods__))
        for name, field in cls.model_fields.items():
            if cls.starts_blank and field.is_required():
                yield f"its field “{name}” has no default"

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        """The registered members of this family."""
        return dict(_members_of(cls))


@cache
def _members_of(family: type[Tagged]) -> dict[str, Any]:
    return {member.kind: member for member in _MEMBERS if issubclass(member, family)}


class StandIn(Tagged):
    """Keeps a member of a plug-in that is not installed, just as its file has it."""

    kind, title = "", "Missing plug-in"

    tag: Annotated[str, Hint.HIDDEN] = ""
    held: Annotated[AnyJson, Hint.HIDDEN] = JsonText("{}")

    @property
    def lack(self) -> str:
        return not_installed(self.tag)


def plugin_of(kind: str) -> str | None:
    """What a plug-in adds is named "plugin.something"."""
    return kind.partition(".")[0] if "." in kind else None


def not_installed(kind: str) -> str:
    """The message for something of a plug-in that is missing."""
    return f"“{kind}” needs the plug-in “{plugin_of(kind)}”, which is not installed"


def with_its_plugin(kind: str) -> str:
    """Such as: “weather.gale” of the plug-in “weather”."""
    return f"“{kind}” of the plug-in “{plugin_of(kind)}”" if plugin_of(kind) else f"“{kind}”"


def registered_kinds() -> list[str]:
    return [member.kind for member in _MEMBERS]


def register(member: type[T]) -> type[T]:
    """Class decorator that makes a command, condition or Intelligence known to files and forms."""
    if flaws := "; ".join(member.flaws()):
        raise TypeError(f"{member.__name__} cannot be registered: {flaws}")
    family = next(base for base in member.__mro__ if Tagged in base.__bases__)
    if any(issubclass(other, family) and other.kind == member.kind for other in _MEMBERS):
        raise ValueError(f"a {family.__name__} of kind “{member.kind}” is already registered")
    _MEMBERS.append(member)
    _members_of.cache_clear()
    return member


@dataclass(frozen=True)
class ByTag:
    """Annotates a field that holds any member of a family; plain pydantic would dump it as {}."""

    def __get_pydantic_core_schema__(self, family: type[Tagged], _: GetCoreSchemaHandler) -> CoreSchema:
        noun = re.sub(r"\B(?=[A-Z])", " ", family.__name__).lower()

        def read(value: Any) -> Tagged:
            if isinstance(value, family):
                return value
            if not isinstance(value, dict) or not isinstance(value.get("kind"), str):
                raise ValueError(f"expected an object with the “kind” of a {noun}")
            fields = dict(value)
            member: type[Tagged] | None = _members_of(family).get(kind := fields.pop("kind"))
            if member:
                return member.model_validate(fields)
            stand_in = next((each for each in StandIn.__subclasses__() if issubclass(each, family)), None)
            if stand_in and plugin_of(kind):
                return stand_in.model_validate({"tag": kind, "held": fields})
            raise ValueError(f"“{kind}” is no kind of {noun}; known: {', '.join(family.kinds())}")

        def write(value: Tagged, info: core_schema.SerializationInfo) -> Any:
            if isinstance(value, StandIn):
                return {"kind": value.tag, **json.loads(value.held)}
            options = {"mode": info.mode, "exclude_defaults": info.exclude_defaults}
            return dumped_within(lambda: {"kind": value.kind, **value.model_dump(**options)})

        writer = core_schema.plain_serializer_function_ser_schema(write, info_arg=True)
        metadata = {FAMILY_KEY: family.__name__}
        return core_schema.no_info_plain_validator_function(read, serialization=writer, metadata=metadata)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, _: GetJsonSchemaHandler) -> dict[str, Any]:
        # A placeholder: the members are known only when the whole schema is put together.
        return {FAMILY_KEY: schema["metadata"][FAMILY_KEY]}
