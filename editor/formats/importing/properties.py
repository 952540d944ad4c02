"""Custom properties, as other programs write them."""

from contextlib import suppress

from engine.model.meaning.doors import ORIGIN_PROPERTIES as ORIGIN_PROPERTIES
from engine.model.meaning.doors import first_cell as first_cell


def whole_number(value: object) -> int | None:
    """Old files have every property as text."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if float(value).is_integer():
                return int(float(value))
    return None
