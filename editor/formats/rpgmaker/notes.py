"""The Note box of a row, map or event, as properties."""

import re

from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap

_TAG = re.compile(r"<([^<>:]+)(?::([^<>]*(?:<[^<>]*){0,20}))?>")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?")


def properties_of(note: str | None) -> FrozenMap[str, PropertyValue]:
    """`<tag:value>` and `<tag>` each give one, of which the last counts. Any other text is under “note”."""
    found: dict[str, PropertyValue] = {}
    for tag in _TAG.finditer(note or ""):
        found[tag[1]] = True if tag[2] is None else _value(tag[2].strip())
    if rest := _TAG.sub("", note or "").strip():
        found["note"] = f"{found['note']}\n{rest}" if "note" in found else rest
    return FrozenMap(found)


def _value(text: str) -> PropertyValue:
    if not _NUMBER.fullmatch(text):
        return text
    return float(text) if "." in text else int(text)
