"""Which file holds which part of a project. Folders and bundles have the same layout."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from engine.model.conflicts import Conflict
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record
from engine.model.ids import Named
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.settings import Settings
from engine.model.shapes import only_in_play
from engine.storage import canonical, line_guards
from engine.storage.errors import FileError, TooNewError
from engine.storage.spelling import Speller, file_name

SETTINGS_FILE = "project.json"
ASSETS = "assets"
_BAD_NAME = re.compile(r"/[/.]|[\\:\0]")  # one that is empty or hidden, or has such a character
_AT_THE_TOP = (Kind.MAP, Kind.TILESET, Kind.EVENT, Kind.PREFAB, Kind.LANGUAGE, *FOR_TESTING)
FOLDERS = {kind: table if kind in _AT_THE_TOP else f"database/{table}" for kind, (table, _) in TABLES.items()}
_KINDS = {folder: kind for kind, folder in FOLDERS.items()}


class Contested(NamedTuple):
    record: Record
    conflicts: tuple[Conflict, ...]


class _Conflicts(Record):
    conflicts: tuple[Conflict, ...]


Part = Record | Contested | bytes
P = TypeVar("P", bound=Part | None)


def record_in(part: Part | None) -> Record | None:
    """None for an asset."""
    record = part.record if isinstance(part, Contested) else part
    return record if isinstance(record, Record) else None


@lru_cache(1 << 14)  # the editor asks of every file at every second
def is_part(path: str) -> bool:
    """Whether a relative path belongs to a project. Others are never read, written or deleted."""
    if _BAD_NAME.search(f"/{path}/"):
        return False
    if path.startswith(f"{ASSETS}/"):
        return True
    return path == SETTINGS_FILE or (path.endswith(".json") and path.rpartition("/")[0] in _KINDS)


def is_asset(path: str) -> bool:
    return path.startswith(f"{ASSETS}/") and is_part(path)


def parts_of(project: Project) -> dict[str, Part]:
    """By the path of their files. Raises FileError for an asset outside its folder."""
    parts: dict[str, Part] = {SETTINGS_FILE: project.settings}
    for kind, folder in FOLDERS.items():
        parts |= {f"{folder}/{key}.json": record for key, record in project.all_of(kind).items()}
    for path, conflicts in project.conflicts.items():
        if isinstance(record := parts.get(path), Record):
            parts[path] = Contested(record, conflicts)
    for path in project.assets:
        if not is_asset(path):
            raise FileError(path, f"an asset must lie inside the project's {ASSETS} folder")
    return parts | project.assets


def part_at(project: Project, path: str) -> Part | None:
    """One entry of `parts_of`."""
    kind = kind_at(path)
    if kind is None and path != SETTINGS_FILE:
        return project.assets.get(path)
    record = project.all_of(kind).get(_id_at(path)) if kind else project.settings
    return Contested(record, project.conflicts[path]) if record and path in project.conflicts else record


def path_of(kind: Kind, record_id: str) -> str:
    return f"{FOLDERS[kind]}/{record_id}.json"


def kind_at(path: str) -> Kind | None:
    """Of the record at that path. None for the settings and for assets."""
    return _KINDS.get(path.rpartition("/")[0])


def _id_at(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".json")


def _type_at(path: str) -> type[Record] | None:
    """None for an asset."""
    kind = kind_at(path)
    if path == SETTINGS_FILE:
        return Settings
    return TABLES[kind][1] if kind else None


def is_same(one: Part | None, other: Part | None) -> bool:
    """By identity, which is quick and is all that tells an edit."""
    if isinstance(one, Contested) and isinstance(other, Contested):
        return all(map(operator.is_, one, other))
    return one is other


def changes_between(before: Mapping[str, Part], after: Mapping[str, Part]) -> dict[str, Part | None]:
    """None for a part that is gone."""
    gone: dict[str, Part | None] = dict.fromkeys(sorted(before.keys() - after.keys()))
    return gone | {path: part for path, part in after.items() if not is_same(before.get(path), part)}


def edited_paths(before: Project, after: Project) -> list[str]:
    """Those at which `parts_of` the two differ. Tables that are the very same are not looked into."""
    paths = [] if before.settings is after.settings else [SETTINGS_FILE]
    for kind, (table, _) in TABLES.items():
        old, new = getattr(before, table), getattr(after, table)
        if old is not new:
            paths += [path_of(kind, key) for key in _edited_keys(old, new)]
    paths += _edited_keys(before.assets, after.assets)
    paths += _edited_keys(before.conflicts, after.conflicts)
    return [path for path in dict.fromkeys(paths) if not is_same(part_at(before, path), part_at(after, path))]


def _edited_keys(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    if old is new:
        return []
    gone = sorted(old.keys() - new.keys())
    return gone + [key for key, value in new.items() if old.get(key) is not value]


def content_of(part: Part) -> bytes:
    if isinstance(part, Contested):
        return canonical.dump_record(part.record, _Conflicts(conflicts=part.conflicts))
    return part if isinstance(part, bytes) else canonical.dump_record(part)


def read_record(file: str, content: bytes, held: type[Record]) -> Record | Contested:
    """`file` is its name in messages."""

    def validate(fields: dict[str, Any]) -> Record | Contested:
        fields = line_guards.unguarded(fields)
        conflicts = _Conflicts(conflicts=fields.pop("conflicts")).conflicts if "conflicts" in fields else ()
        if strays := sorted(only_in_play(held) & fields.keys()):
            raise FileError(file, "only a saved game has it", f"field {strays[0]}")
        record = held.model_validate(fields)
        return Contested(record, conflicts) if conflicts else record

    return canonical.load_document(file, content, held, validate)


def read_part(path: str, content: bytes, file: str) -> Part:
    """`file` is its name in messages. Raises FileError."""
    held = _type_at(path)
    if held is None:
        return content
    part = read_record(file, content, held)
    record = record_in(part)
    if isinstance(record, Named) and not path.endswith(f"/{record.id}.json"):
        cause = f"the id is “{record.id}”, so the file must be named {record.id}.json"
        raise FileError(file, cause, "field id")
    if isinstance(record, Named) and file_name(record.id) != record.id:
        raise FileError(file, f"Windows forbids a file named “{record.id}”; choose another id", "field id")
    return part


def with_parts(project: Project, changes: Mapping[str, Part | None]) -> Project:
    """None takes a part out, though never the settings. What is not named keeps its identity."""
    tables: dict[str, dict[str, Any]] = {}
    conflicts, settings = dict(project.conflicts), project.settings
    for path, part in changes.items():
        conflicts.pop(path, None)
        if isinstance(part, Contested):
            part, conflicts[path] = part
        if path == SETTINGS_FILE:
            settings = part if isinstance(part, Settings) else settings
            continue
        kind = kind_at(path)
        name, key = (TABLES[kind][0], _id_at(path)) if kind else ("assets", path)
        if name not in tables:
            tables[name] = dict(getattr(project, name))
        if part is None:
            tables[name].pop(key, None)
        else:
            tables[name][key] = part
    if conflicts != project.conflicts:
        tables["conflicts"] = conflicts
    frozen = {name: FrozenMap(table) for name, table in tables.items()}
    return project.swap(settings=settings, **frozen).following_maps() if changes else project


def from_files(
    paths: Iterable[str],
    read: Callable[[str], bytes],
    label: Callable[[str], str],
    damaged: dict[str, FileError] | None = None,
) -> Project:
    """`label` gives a path as error messages should show it.

    Given `damaged`, a file that cannot be read is noted there and left out. A project from a newer
    Tilewright is refused even so.
    """
    parts: dict[str, Part] = {}
    for path in dict.fromkeys((SETTINGS_FILE, *sorted(filter(is_part, paths)))):
        try:
            parts[path] = read_part(path, read(path), label(path))
        except FileError as error:
            if damaged is None or (path == SETTINGS_FILE and isinstance(error, TooNewError)):
                raise
            damaged[path] = error
    if damaged and SETTINGS_FILE in damaged and not any(map(kind_at, parts)):
        raise damaged[SETTINGS_FILE]  # there is nothing to save from it, and it may be another program's
    parts = with_true_paths(parts, filter(is_asset, parts))
    return with_parts(Project.empty(Settings(name="Untitled")), parts)


def with_true_paths(parts: Mapping[str, P], assets: Iterable[str]) -> dict[str, P]:
    """Each reference to an asset is spelled as its file is, so a project reads alike on every system."""
    speller = Speller(assets)

    def respelled(part: Any) -> Any:
        if isinstance(part, Contested):
            return part._replace(record=speller.respelled(part.record))
        return speller.respelled(part) if isinstance(part, Record) else part

    return {path: respelled(part) for path, part in parts.items()}
