"""Counts and lists, as messages put them."""

from collections.abc import Sequence


def some_of(names: Sequence[str], most: int = 6) -> str:
    """As in "Ann, Bob and 3 more"."""
    shown = ", ".join(names[:most])
    if len(names) > most:
        return f"{shown} and {len(names) - most} more"
    return shown


def shortened(lines: Sequence[str], most: int) -> list[str]:
    """The first lines, and then one that counts the others."""
    if len(lines) > most:
        return [*lines[:most], f"and {len(lines) - most:,} more"]
    return list(lines)


def as_sentence(text: str) -> str:
    text = text[:1].upper() + text[1:]
    return text if text.endswith("?") else f"{text}."
