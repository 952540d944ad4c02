"""Addresses of records in a project. They stay valid across edits, so a form can hold on to one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from editor.document.edits.map_edits import find_part, put_part
from editor.document.edits.object_edits import with_objects
from editor.document.edits.tileset_edits import put_tiles
from editor.document.edits.value_tags import with_tags_followed
from engine.model.enemy_numbers import with_pages_following
from engine.model.fields import Kind
from engine.model.frozen import Record, same
from engine.model.geometry import OrderedPair
from engine.model.project import Project


class Subject(Protocol):
    def read(self, project: Project) -> Sequence[Record]:
        """One record, or several of one class; none if it is gone."""

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        """Puts these in place of the records that `read` gives."""


def edit(project: Project, subject: Subject, change: Callable[[Any], Record]) -> Project:
    """Change each of a subject's records. Raises ValueError if one of them refuses."""
    records = list(subject.read(project))
    changed = [change(record) for record in records]
    return project if all(map(same, changed, records)) else subject.write(project, changed)


@dataclass(frozen=True)
class InTable:
    kind: Kind
    id: str

    def read(self, project: Project) -> Sequence[Record]:
        record = project.all_of(self.kind).get(self.id)
        return [record] if record else []

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        table = project.all_of(self.kind)
        return project.put(*(with_pages_following(table.get(each.id), each) for each in records))


@dataclass(frozen=True)
class OnMap:
    """A layer, entity, marker or cell event."""

    map_id: str
    id: str

    def read(self, project: Project) -> Sequence[Record]:
        game_map = project.maps.get(self.map_id)
        part = game_map and find_part(game_map, self.id)
        return [part] if part else []

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        return project.put(put_part(project.maps[self.map_id], records[0]))


@dataclass(frozen=True)
class SeveralObjects:
    map_id: str
    ids: frozenset[str]

    def read(self, project: Project) -> Sequence[Record]:
        game_map = project.maps.get(self.map_id)
        return [thing for thing in game_map.objects if thing.id in self.ids] if game_map else []

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        return project.put(with_objects(project.maps[self.map_id], records))


@dataclass(frozen=True)
class Tiles:
    tileset_id: str
    places: tuple[OrderedPair, ...]

    def read(self, project: Project) -> Sequence[Record]:
        tileset = project.tilesets.get(self.tileset_id)
        return [tileset.stored(place) for place in self.places] if tileset else []

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        tileset = project.tilesets[self.tileset_id]
        project = project.put(put_tiles(tileset, records))
        return with_tags_followed(project, tileset) if tileset.holds_values else project


@dataclass(frozen=True)
class TheSettings:
    def read(self, project: Project) -> Sequence[Record]:
        return [project.settings]

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        return project.evolve(settings=records[0])


@dataclass(frozen=True)
class InSettings:
    """A record within the settings, such as the terms."""

    field: str

    def read(self, project: Project) -> Sequence[Record]:
        return [getattr(project.settings, self.field)]

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        return project.with_settings(**{self.field: records[0]})


@dataclass(frozen=True)
class TheParty(InSettings):
    field: str = "party"


@dataclass(frozen=True)
class Level:
    index: int

    def read(self, project: Project) -> Sequence[Record]:
        return project.settings.levels[self.index : self.index + 1]

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        levels = project.settings.levels
        return project.with_settings(levels=(*levels[: self.index], records[0], *levels[self.index + 1 :]))


def in_database(subject: Subject | None) -> bool:
    """Whether it is edited in the Database window, and not beside the map."""
    if isinstance(subject, InTable):
        return subject.kind not in (Kind.MAP, Kind.TILESET, Kind.PREFAB)
    return isinstance(subject, TheSettings | InSettings | Level)


def home_of(subject: Subject | None) -> str | None:
    """The id of the map that the subject is, or is on."""
    if isinstance(subject, InTable) and subject.kind is Kind.MAP:
        return subject.id
    return subject.map_id if isinstance(subject, OnMap | SeveralObjects) else None
