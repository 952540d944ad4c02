"""Installed packages that add commands, conditions, Intelligences, behaviours and move rules."""

import sys
from collections.abc import Container, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from engine.model.actors import EntityPage
from engine.model.frozen import FrozenMap, Record, within
from engine.model.project import Project
from engine.model.tagged import StandIn, Tagged, plugin_of, registered_kinds
from engine.rules.entities.movement import MOVE_RULES
from engine.storage.layout import parts_of, record_in

GROUP = "tilewright.plugins"


class Plugin(NamedTuple):
    name: str
    module: str
    failure: str = ""  # why it could not be loaded


def _load(name: str, module: str, known: Container[str | None]) -> Plugin:
    before = {*registered_kinds(), *MOVE_RULES}
    try:
        import_module(module)
    except Exception as error:
        return Plugin(name, module, f"{type(error).__name__}: {error}")
    added = {*registered_kinds(), *MOVE_RULES} - before
    # One plug-in may import another. A name that is neither's would be missing from exports.
    if strays := sorted(kind for kind in added if plugin_of(kind) not in known):
        return Plugin(name, module, f"“{strays[0]}” should be named “{name}.{strays[0].rpartition('.')[2]}”")
    return Plugin(name, module)


@cache
def installed() -> dict[str, Plugin]:
    """Loads them, once. One that fails does not stop the others."""
    from importlib.metadata import entry_points

    points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    names = {point.name for point in points}
    return {point.name: _load(point.name, point.module, names) for point in points}


def report_failures() -> None:
    """On standard error, one line for each plug-in that could not be loaded."""
    for plugin in installed().values():
        if plugin.failure:
            print(f"The plug-in “{plugin.name}” is faulty: {plugin.failure}", file=sys.stderr)


def kinds_from_plugins(record: Record) -> Iterator[str]:
    """The commands, conditions, Intelligences and behaviours within a record that plug-ins have added."""
    for each in within(record):
        if isinstance(each, EntityPage):
            yield from each.behaviours
        elif isinstance(each, StandIn):
            yield each.tag
        elif isinstance(each, Tagged) and plugin_of(each.kind):
            yield each.kind


def needed_by(project: Project) -> set[str]:
    """The plug-ins' names. Prefabs do not count, since no game reads them."""
    parts = parts_of(project.swap(prefabs=FrozenMap())).values()
    records = filter(None, map(record_in, parts))
    kinds = {project.settings.move_rules}.union(*map(kinds_from_plugins, records))
    return set(filter(None, map(plugin_of, kinds)))
