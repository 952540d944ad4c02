"""The references of a project's records, walked again only where something has changed."""

from collections.abc import Iterator
from functools import partial

from editor.analysis.memo import Memo
from engine.model.maps import Map
from engine.model.project import TABLES, Project
from engine.model.references import Use, uses

_uses: Memo[list[Use]] = Memo()


def uses_on(game_map: Map) -> list[Use]:
    """Trails start at the map without its cells, so that painting changes nothing here."""
    source = (
        game_map.name,
        game_map.music,
        game_map.battle_background,
        game_map.encounters,
        game_map.tilesets,
        game_map.actors,
        game_map.markers,
        game_map.events,
        game_map.objects,
    )
    return _uses.get(game_map.id, source, lambda: uses(game_map.swap(tiles=(), overrides=None)))


def all_uses(project: Project) -> Iterator[Use]:
    """Those of the settings, and then of each record table by table."""
    yield from uses(project.settings)
    seen: set[object] = set()
    for kind in TABLES:
        for record in project.all_of(kind).values():
            seen.add(record.id)
            if isinstance(record, Map):
                yield from uses_on(record)
            else:
                yield from _uses.get(record.id, record, partial(uses, record))
    _uses.keep_only(seen)
