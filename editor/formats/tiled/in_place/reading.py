"""Reads a folder of Tiled's files, and our own data in it, as a project."""

import os
import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from editor.document.disk import Stamps, stamps_of
from editor.document.edits.map_edits import with_layers
from editor.document.tiled_folders import (
    ADDITIONS,
    OWN_FOLDER,
    REMOVED,
    is_fixed,
    is_own,
    may_be_written,
    stamps_in_place,
)
from editor.files import real_path
from editor.formats.catalogue import OF_ANY_PROGRAM
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about, plain_path
from editor.formats.importing.finishing import ImportResult, finish_import
from editor.formats.importing.guesses import guess
from editor.formats.importing.kept_files import with_origins_kept
from editor.formats.importing.origins import Origins
from editor.formats.importing.rule_lists import mark_rule_maps
from editor.formats.importing.staged import StagedImport
from editor.formats.tiled.automapping.in_place import joined_rule_lists
from editor.formats.tiled.automapping.read import read_rules_of_project
from editor.formats.tiled.in_place import additions, renamed_files
from editor.formats.tiled.in_place.class_additions import CLASSES, AllClassAdditions, with_class_additions
from editor.formats.tiled.in_place.naming import Aliases, FolderNaming, relative, with_ids_replaced
from editor.formats.tiled.read import read
from editor.formats.tiled.type_files import type_numbers
from editor.shipped_projects import bare_project
from engine.model.conflicts import Conflict
from engine.model.fields import Kind
from engine.model.following import up_to_date
from engine.model.frozen import Record
from engine.model.ids import fixed_id, repeatable_ids
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.storage import layout
from engine.storage.canonical import dump_document, load_document
from engine.storage.errors import FileError, TooNewError, os_errors_about
from engine.storage.folder import interrupted_inside, read_file
from engine.storage.layout import Contested, Part
from engine.storage.progress import Progress, no_progress
from engine.storage.save_lock import wait_for_save

Contents = Mapping[str, bytes | None]  # by path from the folder; None for a file that is not there
_NAMES_OF_ANY_GAME = ("maps", "map", "levels", "tiled", "assets", "data")


@dataclass
class FolderReading:
    """Paths count from the folder."""

    project: Project
    origins: Origins
    stamps: Stamps
    watched: frozenset[str]  # the files that maps and tilesets name, wherever they lie and even if missing
    contents: dict[str, bytes]  # of the files that a save may write
    own: dict[str, bytes]  # our own data, with the ids that are in use
    given: dict[str, Part]  # what the project has with no data of our own, by the paths of a project
    damaged: dict[str, FileError] = field(default_factory=dict)
    aliases: Aliases = field(default_factory=dict)  # those that it was read with

    @property
    def unstored(self) -> dict[str, str]:
        """Our files that are only remembered, as long as the folder has no use for them."""
        if any(map(is_own, self.contents)):
            return {}
        return {path: content.decode() for path, content in self.own.items()}


class _Removed(Record):
    removed: tuple[str, ...] = ()


class _Conflicts(Record):
    conflicts: tuple[Conflict, ...] = ()


def project_for(root: Path) -> Project:
    """What a folder is given before its files are read: the starter's party and database."""
    named = root.parent if root.name.casefold() in _NAMES_OF_ANY_GAME and root.parent.name else root
    return bare_project(named.name).with_settings(id=fixed_id(named.name, str(real_path(root))))


def stamps_now(root: Path, watched: Iterable[str]) -> Stamps:
    return stamps_of(root, watched) | stamps_in_place(root)


def read_files(
    root: Path,
    project: Project,
    paths: Iterable[str],
    aliases: Aliases,
    standing_in: Contents,
    frames: Mapping[str, Rect],
    progress: Progress = no_progress,
    is_whole: bool = False,
) -> tuple[ImportResult, StagedImport]:
    """These of Tiled's files and what they need, with the guesses. The result's origins count from `root`.

    `standing_in` is read in place of the disk. `frames` are areas that infinite maps cover at least.
    """
    files = dict.fromkeys((root / path for path in paths), False)
    staged = StagedImport(project, [root], FolderNaming(root, aliases))
    staged.sources.standing_in = {root / path: content for path, content in standing_in.items()}
    staged.is_in_place = True
    staged.frames = {root / path: frame for path, frame in frames.items()}

    def read_one(batch: ImportBatch, file: Path, named: bool) -> None:
        """A world may name maps that lie elsewhere. Those could not be saved, and stay out.

        Rule maps come in from anywhere, since the maps here need them.
        """
        try:
            with errors_about(file):
                if file in files or file in staged.rule_map_files:
                    read(batch, file)
        except ForeignFileError:
            if file.suffix.lower() not in OF_ANY_PROGRAM:
                raise FileError(file, "this is not a map, tileset or world of Tiled") from None

    with repeatable_ids():
        batch = ImportBatch(staged, files, read_one, progress)
        batch.read()
        for file in [Path(each) for each in staged.type_files if is_whole and Path(each) not in files]:
            read_rules_of_project(batch, file)
        for draft in staged.maps:
            if folder := posixpath.dirname(path := relative(root, draft.file)):
                draft.map = draft.map.swap(
                    folder=draft.map.folder or folder.replace("..", "Outside", 1).replace("/..", "")[:1000]
                )
            if not may_be_written(path):
                draft.map = with_layers(draft.map, [each.swap(locked=True) for each in draft.map.all_layers])
        mark_rule_maps(staged)
        result = finish_import(staged, guess(staged), keeps_files=False)
    return result._replace(origins=result.origins.moved(lambda path: relative(root, path))), staged


def read_folder(
    root: Path,
    bare: Project,
    aliases: Aliases,
    progress: Progress = no_progress,
    instead: Mapping[str, bytes] | None = None,
) -> FolderReading:
    """A file that cannot be read is noted and left out. `instead` stands for all files that a save may write.

    Beside the `aliases` may stand what an earlier reading has left `unstored`.
    Raises FileError if our own data is from a newer Tilewright.
    """
    wait_for_save(root)
    stamps = stamps_in_place(root)
    standing_in = _before_interrupted_save(root) if instead is None else dict.fromkeys(stamps) | dict(instead)
    paths = [path for path in sorted({*stamps, *standing_in}) if standing_in.get(path, b"") is not None]
    unstored = {path: text for path, text in aliases.items() if is_own(path)}
    aliases = {derived: key for derived, key in aliases.items() if derived not in unstored}
    aliases = renamed_files.without_returned(aliases, paths)
    own = OwnData(root, aliases)
    for path, text in unstored.items():
        own.read(path, text.encode())
    own.on_disk.clear()
    for path in filter(is_own, paths):
        own.read(path, standing_in.get(path))
    base = layout.with_parts(bare, dict.fromkeys(own.removed) | own.parts)
    tiled = [path for path in paths if not is_own(path) and not _is_link_inside(root, path)]
    result, staged = read_files(root, base, tiled, aliases, standing_in, own.frames, progress, True)
    if instead is None and (followed := own.follow_renamed(result.origins)):
        aliases = followed
        result, staged = read_files(root, base, tiled, aliases, standing_in, own.frames, progress, True)
    origins = result.origins
    added = own.with_additions(result.project, origins)
    given = layout.parts_of(result.project) | layout.parts_of(bare)
    lists, joined = joined_rule_lists(result.project, origins, own.parts)
    if layout.SETTINGS_FILE not in own.parts:  # the start was guessed on the maps as they now are
        resized = {key: origin.record for key, origin in origins.maps.items()}
        given[layout.SETTINGS_FILE] = added[layout.SETTINGS_FILE] = up_to_date(
            result.project.settings, resized
        )
    given = {
        path: part for path, part in given.items() if path not in own.parts or layout.part_at(bare, path)
    }
    given |= lists
    project = layout.with_parts(result.project, dict.fromkeys(own.removed) | own.parts | added | joined)
    watched = frozenset(relative(root, file) for file in staged.sources.asked_for) - stamps.keys()
    contents = {origin.path: origin.content for origin in origins.maps.values()}
    contents |= {path: origin.content for path, origin in origins.tilesets.items()}
    writable = {
        path: content for path, content in (contents | origins.worlds).items() if content and path in paths
    }
    named = {path: origin.content for path, origin in origins.types.items()}
    named |= {origin.path: origin.content for origin in origins.templates.values()}
    named |= {path: origins.others[path] for path in origins.rule_files.values()}
    writable |= {path: content for path, content in named.items() if may_be_written(path)}
    damaged = {relative(root, error.file): error for error in result.report.refused} | own.damaged
    stamps = stamps_of(root, watched) | stamps
    return FolderReading(
        project, origins, stamps, watched, writable | own.on_disk, own.in_use, given, damaged, aliases
    )


def with_files_kept(project: Project, root: Path, reading: FolderReading) -> Project:
    """As if the folder's files had been imported into it."""
    origins = reading.origins.moved(lambda path: plain_path(root / path).as_posix())
    return with_origins_kept(project, origins, [root])


def _is_link_inside(root: Path, path: str) -> bool:
    """The file that it leads to is read by its own name."""
    return (
        (root / path).is_symlink()
        and (root / path).is_file()
        and real_path(root / path).is_relative_to(real_path(root))
    )


def _before_interrupted_save(root: Path) -> dict[str, bytes | None]:
    with os_errors_about(root):
        return {
            path: old.read_bytes() if old else None
            for path, old in interrupted_inside(root, may_be_written).items()
        }


def additions_path(key: str) -> str:
    return f"{OWN_FOLDER}/{ADDITIONS}/{key}.json"


def is_named_by_id(path: str) -> bool:
    """Whether it is a file of ours about one of Tiled's, and so has the id that follows from that."""
    key = Path(path).stem
    records = (f"{OWN_FOLDER}/{layout.path_of(kind, key)}" for kind in (Kind.PREFAB, Kind.RULE_LIST))
    return path == additions_path(key) or path in records


class OwnData:
    """What the files in our own folder say."""

    def __init__(self, root: Path, aliases: Aliases) -> None:
        self._root, self._aliases = root, aliases
        self.on_disk: dict[str, bytes] = {}
        self.in_use: dict[str, bytes] = {}
        self.parts: dict[str, Part] = {}
        self.removed: tuple[str, ...] = ()
        self.frames: dict[str, Rect] = {}
        self.damaged: dict[str, FileError] = {}
        self._of_classes = AllClassAdditions()
        self._additions: dict[str, tuple[str, dict[str, Any]]] = {}  # by id: the file and its fields

    def read(self, path: str, content: bytes | None) -> None:
        """Without `content`, from the disk."""
        try:
            content = read_file(self._root, path) if content is None else content
            if content is not None:
                self._take(path, content)
        except TooNewError:
            raise
        except FileError as error:
            self.damaged[path] = error

    def _take(self, path: str, stored: bytes) -> None:
        inner, file = path.removeprefix(f"{OWN_FOLDER}/"), str(self._root / path)
        content = stored if layout.is_asset(inner) else with_ids_replaced(stored, self._aliases)
        in_use = path
        if inner == REMOVED:
            listed = load_document(file, content, _Removed, _Removed.model_validate).removed
            self.removed = tuple(filter(layout.is_part, listed))
        elif path == additions_path(CLASSES):
            self._of_classes = load_document(
                file, content, AllClassAdditions, AllClassAdditions.model_validate
            )
        elif inner.startswith(f"{ADDITIONS}/"):
            key = self._aliases.get(Path(inner).stem, Path(inner).stem)
            fields, frame = load_document(
                file, content, Map, lambda given: (given, additions.frame_in(given))
            )
            self._additions[key], in_use = (path, fields), additions_path(key)
            if frame:
                self.frames[str(fields.get(additions.FILE))] = frame
        else:
            if is_named_by_id(path):
                stem = Path(path).stem
                in_use = Path(path).with_stem(self._aliases.get(stem, stem)).as_posix()
                inner = in_use.removeprefix(f"{OWN_FOLDER}/")
            self.parts[inner] = layout.read_part(inner, content, file)
        self.on_disk[path], self.in_use[in_use] = stored, content

    def follow_renamed(self, origins: Origins) -> Aliases | None:
        """The aliases to read the files with again, if any additions have found their file by a new name."""
        read = {each.path: key for key, each in origins.maps.items()}
        read |= {path: each.id for path, each in origins.tilesets.items() if each.content}
        waiting = {
            key: fields
            for key, (_, fields) in self._additions.items()
            if fields.keys() >= {additions.FILE, additions.FINGERPRINT}
            and not os.path.lexists(self._root / str(fields[additions.FILE]))
        }
        if not waiting:
            return None
        contents = renamed_files.contents_in(origins)
        free = {
            path: contents[path] for path, key in read.items() if key in waiting or key not in self._additions
        }
        aliases = None
        for key, path in renamed_files.new_paths(waiting, free).items():
            fields = waiting[key]
            aliases = renamed_files.aliases_after(aliases or self._aliases, key, fields, path, origins)
            if frame := self.frames.get(str(fields[additions.FILE])):
                self.frames[path] = frame
            fields[additions.FILE] = path
            self.in_use[additions_path(key)] = dump_document(fields)
        return aliases

    def with_additions(self, project: Project, origins: Origins) -> dict[str, Part]:
        """The records that have any. Those of a file that is not there wait for it to come back."""
        parts: dict[str, Part] = {}
        stored = self._of_classes.classes
        numbers = type_numbers({path: each.content for path, each in origins.types.items() if stored})
        for record in with_class_additions(project, stored, numbers):
            if (path := layout.path_of(Kind.CUSTOM_CLASS, record.id)) not in self.parts:
                parts[path] = record
        for key, template in origins.templates.items():
            own = self.parts.get(path := layout.path_of(Kind.PREFAB, key))
            if isinstance(own, Prefab) and not is_fixed(self._root, template.path):
                parts[path] = additions.with_template_additions(template.record, own, origins)
        for key, (path, fields) in self._additions.items():
            try:
                with errors_about(self._root / path):
                    parts |= _with_additions(project, origins, key, dict(fields))
            except (FileError, TypeError) as error:
                self.damaged[path] = (
                    error if isinstance(error, FileError) else FileError(self._root / path, str(error))
                )
        return parts


def _with_additions(project: Project, origins: Origins, key: str, fields: dict[str, Any]) -> dict[str, Part]:
    conflicts = _Conflicts(conflicts=fields.pop("conflicts", ())).conflicts
    record: Record
    if key in project.maps:
        path, record = layout.path_of(Kind.MAP, key), additions.with_map_additions(project.maps[key], fields)
        # Its file is as all these resizes have left it.
        read = origins.maps[key].record.swap(reframings=record.reframings)
        origins.maps[key] = origins.maps[key]._replace(record=read)
    elif key in project.tilesets:
        path, record = (
            layout.path_of(Kind.TILESET, key),
            additions.with_tileset_additions(project.tilesets[key], fields),
        )
    else:
        return {}
    return {path: Contested(record, conflicts) if conflicts else record}
