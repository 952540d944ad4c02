"""Installed packages that add commands, conditions, Intelligences and move rules."""

import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from engine.model.frozen import FrozenMap, Record, within
from engine.model.project import Project
from engine.model.tagged import StandIn, Tagged, plugin_of, registered_kinds
from engine.rules.entities.movement import MOVE_RULES
from engine.storage.layout import Contested, parts_of

GROUP = "tilewright.plugins"


class Plugin(NamedTuple):
    name: str
    module: str
    failure: str = ""  # why it could not be loaded


def _load(name: str, module: str) -> Plugin:
    before = {*registered_kinds(), *MOVE_RULES}
    try:
        import_module(module)
    except Exception as error:
        return Plugin(name, module, f"{type(error).__name__}: {error}")
    added = {*registered_kinds(), *MOVE_RULES} - before
    if strays := sorted(kind for kind in added if plugin_of(kind) is None):
        return Plugin(name, module, f"“{strays[0]}” should be named “{name}.{strays[0]}”")
    return Plugin(name, module)


@cache
def installed() -> dict[str, Plugin]:
    """Loads them, once. One that fails does not stop the others."""
    from importlib.metadata import entry_points

    points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    return {point.name: _load(point.name, point.module) for point in points}


def report_failures() -> None:
    for plugin in installed().values():
        if plugin.failure:
            print(f"The plug-in “{plugin.name}” is faulty: {plugin.failure}", file=sys.stderr)


def kinds_from_plugins(record: Record) -> Iterator[str]:
    tags = (
        each.tag if isinstance(each, StandIn) else each.kind
        for each in within(record)
        if isinstance(each, Tagged)
    )
    return (tag for tag in tags if plugin_of(tag))


def needed_by(project: Project) -> set[str]:
    """The plug-ins' names. Prefabs do not count, since no game reads them."""
    parts = parts_of(project.swap(prefabs=FrozenMap())).values()
    records = (
        part.record if isinstance(part, Contested) else part for part in parts if not isinstance(part, bytes)
    )
    kinds = (
        project.settings.move_rules,
        *(kind for record in records for kind in kinds_from_plugins(record)),
    )
    return set(filter(None, map(plugin_of, kinds)))
