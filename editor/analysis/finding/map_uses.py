"""The references of a project's records, walked again only where something has changed."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from editor.analysis.memo import Memo
from engine.model.frozen import FrozenMap
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import TABLES, Project
from engine.model.references import Use, uses

_uses: Memo[list[Use]] = Memo()
# A map's fields that painting leaves as they are.
without_cells = attrgetter(*(name for name in Map.model_fields if name not in ("tiles", "overrides")))


def uses_on(game_map: Map) -> list[Use]:
    """Trails start at the map without its cells, so that painting changes nothing here."""
    source = without_cells(game_map)
    return _uses.get(game_map.id, source, lambda: uses(game_map.swap(tiles=(), overrides=None)))


def _uses_of_layers(game_map: Map, seen: set[object]) -> list[Use]:
    """The values and rule sets that its layers name, which a played map no longer does."""
    layers = tuple(
        layer.swap(cells=None, drawn=(), properties=FrozenMap())
        for layer in game_map.tiles
        if layer.values or layer.rules
    )
    if not layers:
        return []

    def walk() -> list[Use]:
        bare = game_map.swap(tiles=(), overrides=None)
        return [use._replace(trail=(bare, *use.trail)) for layer in layers for use in uses(layer)]

    seen.add(key := (game_map.id, "layers"))
    return _uses.get(key, (game_map.name, layers), walk)


def all_uses(project: Project) -> Iterator[Use]:
    """Those of the settings, and then of each record table by table, as it is played."""
    yield from uses(project.settings)
    stored, project = project, played(project)
    seen: set[object] = set()
    for kind in TABLES:
        for record in project.all_of(kind).values():
            seen.add(record.id)
            if isinstance(record, Map):
                yield from uses_on(record)
                yield from _uses_of_layers(stored.maps[record.id], seen)
            else:
                yield from _uses.get(record.id, record, partial(uses, record))
    _uses.keep_only(seen)
