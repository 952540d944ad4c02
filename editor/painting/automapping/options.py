"""The custom properties by which a rule map, its layers and its rectangles steer automapping."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from engine.model.values import PropertyValue

Options = Mapping[str, tuple[str, Callable[[PropertyValue], Any]]]  # by folded name: a field and its reader
_LARGEST = (1 << 31) - 1


class RuleOptions(NamedTuple):
    probability: float = 1.0
    mod_x: int = 1
    mod_y: int = 1
    offset_x: int = 0
    offset_y: int = 0
    disabled: bool = False
    no_overlap: bool = False
    ignores_lock: bool = False


class RuleMapOptions(NamedTuple):
    deletes_tiles: bool = False
    radius: int = 0
    matches_outside: bool = False
    overflows: bool = False
    wraps: bool = False
    in_order: bool = False
    ignores_lock: bool = False


class InputOptions(NamedTuple):
    auto_empty: bool = False
    ignores_horizontal: bool = False
    ignores_vertical: bool = False
    ignores_diagonal: bool = False
    ignores_hex_turn: bool = False  # no square cell has such a turn


def truth(value: PropertyValue) -> bool:
    """As Tiled reads a text: all but an empty one, “0” and “false” are true."""
    return value.casefold() not in ("", "0", "false") if isinstance(value, str) else bool(value)


def number(value: PropertyValue) -> float:
    """0 for what is none."""
    try:
        found = float(value) if isinstance(value, str | int | float) else 0.0
    except (ValueError, OverflowError):
        return 0.0
    return found if math.isfinite(found) else 0.0


def _whole(value: PropertyValue) -> int:
    return min(max(-_LARGEST, math.floor(number(value) + 0.5)), _LARGEST)


def _step(value: PropertyValue) -> int:
    return max(1, _whole(value))


def _distance(value: PropertyValue) -> int:
    return max(0, _whole(value))


OF_RULES: Options = {
    "probability": ("probability", number),
    "modx": ("mod_x", _step),
    "mody": ("mod_y", _step),
    "offsetx": ("offset_x", _whole),
    "offsety": ("offset_y", _whole),
    "disabled": ("disabled", truth),
    "nooverlappingoutput": ("no_overlap", truth),
    "ignorelock": ("ignores_lock", truth),
}
# The older name comes first, so that the newer one counts where a map has both.
OF_ALL_RULES: Options = {"nooverlappingrules": ("no_overlap", truth), **OF_RULES}
OF_RULE_MAPS: Options = {
    "deletetiles": ("deletes_tiles", truth),
    "automappingradius": ("radius", _distance),
    "matchoutsidemap": ("matches_outside", truth),
    "overflowborder": ("overflows", truth),
    "wrapborder": ("wraps", truth),
    "matchinorder": ("in_order", truth),
    "ignorelock": ("ignores_lock", truth),
}
OF_INPUTS: Options = {
    "autoempty": ("auto_empty", truth),
    "strictempty": ("auto_empty", truth),
    "ignorehorizontalflip": ("ignores_horizontal", truth),
    "ignoreverticalflip": ("ignores_vertical", truth),
    "ignorediagonalflip": ("ignores_diagonal", truth),
    "ignorehexrotate120": ("ignores_hex_turn", truth),
}


def stated_options(properties: Mapping[str, PropertyValue], known: Options) -> dict[str, Any]:
    """The fields that the properties set. Capitals in their names do not matter."""
    folded = {name.casefold(): value for name, value in properties.items()}
    return {field: read(folded[name]) for name, (field, read) in known.items() if name in folded}
