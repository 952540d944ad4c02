"""Dumps nested commands to any depth. Pydantic stops at 255 levels, on Windows at 99, in a browser at 49.

So at every eighth command inside another, a text stands in for the rest until pydantic has finished.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

_EVERY = 8  # a choice takes four levels


class _Dump:
    def __init__(self) -> None:
        self.depth = 0
        self.set_aside: dict[str, Any] = {}

    def restored(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.restored(self.set_aside[value]) if value in self.set_aside else value
        if isinstance(value, dict):
            return {key: self.restored(item) for key, item in value.items()}
        return type(value)(map(self.restored, value)) if type(value) in (list, tuple) else value


_under_way: ContextVar[_Dump | None] = ContextVar("dump", default=None)


def dumped_whole(dump: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """What that function of pydantic gives, however deep it is."""
    if _under_way.get():
        return dump(*arguments, **options)
    token = _under_way.set(own := _Dump())
    try:
        fields = dump(*arguments, **options)
    finally:
        _under_way.reset(token)
    return own.restored(fields) if own.set_aside else fields


def dumped_within(dump: Callable[[], Any]) -> Any:
    """For a serializer whose values may hold others of their kind: what it should hand to pydantic."""
    if not (outer := _under_way.get()):
        return dump()
    outer.depth += 1
    fields = dump()
    outer.depth -= 1
    if (outer.depth + 1) % _EVERY:
        return fields
    stand_in = f"\0{id(outer)}:{len(outer.set_aside)}"
    outer.set_aside[stand_in] = fields
    return stand_in
