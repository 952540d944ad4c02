"""Custom properties, as other programs write them."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from engine.model.fields import PropertyValue
from engine.model.geometry import OrderedPair
from engine.model.maps import Map

# Properties that tell how far an infinite map was moved, so that a later import can still aim warps at it.
ORIGIN_PROPERTIES = ("first column", "first row")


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


def property_named(properties: Mapping[str, PropertyValue], name: str) -> PropertyValue | None:
    """In any letter case."""
    return next((value for key, value in properties.items() if key.casefold() == name), None)


def whole_number(value: object) -> int | None:
    """Old files have every property as text."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if float(value).is_integer():
                return int(float(value))
    return None


def first_cell(game_map: Map) -> OrderedPair:
    """Where the map's corner lay in Tiled's coordinates, which only for an infinite map is not 0, 0."""
    return OrderedPair(*(whole_number(game_map.properties.get(name)) or 0 for name in ORIGIN_PROPERTIES))
