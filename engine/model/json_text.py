"""JSON that a record carries without understanding it."""

import json
import sys
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

_DEEPEST = 84 if sys.platform == "win32" else 240  # pydantic writes 99 levels there, and elsewhere 255


class JsonText(str):
    """Any JSON value, kept as text so that it cannot be changed."""

    __slots__ = ()


def _require_writable(value: Any) -> None:
    """Raises ValueError for JSON that could be read, but never saved."""
    level = [value]
    for _ in range(_DEEPEST):
        inner = [item for each in level if isinstance(each, list) for item in each]
        level = inner + [item for each in level if isinstance(each, dict) for item in each.values()]
        if not level:
            return
    raise ValueError("it is nested too deeply")


def _as_text(value: Any) -> JsonText:
    if isinstance(value, JsonText):
        return value
    _require_writable(value)
    return JsonText(json.dumps(value, ensure_ascii=False, allow_nan=False))


AnyJson = Annotated[
    str, PlainValidator(_as_text), PlainSerializer(lambda text: json.loads(text)), WithJsonSchema({})
]
