"""The references of a project's records, walked again only where something has changed."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from typing import Generic, TypeVar

from engine.model.maps import Map
from engine.model.project import TABLES, Project
from engine.model.references import Use, uses

T = TypeVar("T")


class Memo(Generic[T]):
    """One result for each id, kept while what it was worked out from stays equal."""

    def __init__(self) -> None:
        self._known: dict[object, tuple[object, T]] = {}

    def get(self, key: object, source: object, work_out: Callable[[], T]) -> T:
        known = self._known.get(key)
        if known is None or (known[0] is not source and known[0] != source):
            known = self._known[key] = source, work_out()
        return known[1]

    def keep_only(self, keys: Container[object]) -> None:
        self._known = {key: known for key, known in list(self._known.items()) if key in keys}


_uses: Memo[list[Use]] = Memo()


def uses_on(game_map: Map) -> list[Use]:
    """Trails start at the map without its cells, so that painting changes nothing here."""
    source = (
        game_map.name,
        game_map.tilesets,
        game_map.actors,
        game_map.markers,
        game_map.events,
        game_map.objects,
    )
    return _uses.get(game_map.id, source, lambda: uses(game_map.swap(tiles=(), overrides=None)))


def all_uses(project: Project) -> Iterator[Use]:
    yield from uses(project.settings)
    seen: set[object] = set()
    for kind in TABLES:
        for record in project.all_of(kind).values():
            seen.add(record.id)
            yield from (
                uses_on(record)
                if isinstance(record, Map)
                else _uses.get(record.id, record, partial(uses, record))
            )
    _uses.keep_only(seen)
