"""Brings a file of an earlier format up to date as it is read. It changes on disk only once it is edited."""

from collections.abc import Callable
from typing import Any

from engine.model.items import Ability, Item
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.storage.object_migration import with_object_layers
from engine.storage.text_migration import escape_texts

Fields = dict[str, Any]
Step = Callable[[type, Fields], Fields]


def _to_format_2(held: type, fields: Fields) -> Fields:
    """Format 1 left a hidden layer out of the game too. Layers also lie in prefabs and in conflicts."""
    waiting: list[Any] = [fields] if held in (Map, Prefab) else []
    holders: list[Fields] = []
    while waiting:
        match waiting.pop():
            case {"cells": {"rows": _}} as layer if isinstance(layer, dict):
                layer.setdefault("in_game", layer.get("visible", True))
            case dict() as holder:
                holders.append(holder)
                waiting += holder.values()
            case list() as entries:
                waiting += entries
    for holder in holders:
        if "overrides" in holder and isinstance(holder.get("objects"), list):
            with_object_layers(holder)
        elif "position" in holder and "id" in holder:
            holder.pop("group", None)  # an object that a conflict holds
    if held in (Ability, Item) and fields.get("effect", {}).get("event"):
        fields["effect"].setdefault("calls_in_battle", False)  # format 1 called events only on the map
    return escape_texts(held, fields)


# The first takes format 1 to 2, and so on, so adding one raises the format number. Each is given what the
# file holds (Settings, Map, Recording, GameState…) and its JSON, not yet validated and with any `conflicts`.
STEPS: list[Step] = [_to_format_2]


def current_format() -> int:
    return len(STEPS) + 1


def migrated(held: type, fields: Fields, version: int) -> Fields:
    """Raises ValueError."""
    for number, step in enumerate(STEPS[version - 1 :], version):
        try:
            fields = step(held, fields)
        except (LookupError, TypeError, AttributeError):
            cause = f"it is not as format {number} should be, and cannot be brought up to date"
            raise ValueError(cause) from None
    return fields
