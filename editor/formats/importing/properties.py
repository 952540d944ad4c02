"""Custom properties, as other programs write them."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from engine.model.fields import PropertyValue
from engine.model.meaning.doors import ORIGIN_PROPERTIES as ORIGIN_PROPERTIES
from engine.model.meaning.doors import first_cell as first_cell


def flat_properties(values: Mapping[str, Any], prefix: str = "") -> dict[str, PropertyValue]:
    """Members of a nested value become `name.member`, and entries of a list `name.0`. Null becomes ""."""
    flat: dict[str, PropertyValue] = {}
    for name, value in values.items():
        if value and isinstance(value, list | dict):
            members = value if isinstance(value, dict) else {str(n): entry for n, entry in enumerate(value)}
            flat |= flat_properties(members, f"{prefix}{name}.")
        elif isinstance(value, float) and not math.isfinite(value):
            flat[prefix + name] = str(value)
        else:
            flat[prefix + name] = value if isinstance(value, bool | int | float | str) else ""
    return flat


def whole_number(value: object) -> int | None:
    """Old files have every property as text."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if float(value).is_integer():
                return int(float(value))
    return None
