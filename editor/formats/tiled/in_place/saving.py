"""Works out which files of a folder a save changes, and what they then hold."""

import json
import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from editor.document.edits.record_edits import kind_of
from editor.document.tiled_folders import OWN_FOLDER, REMOVED, is_fixed, may_be_written
from editor.formats.importing.origins import MapOrigin
from editor.formats.importing.properties import first_cell
from editor.formats.tiled import own_data
from editor.formats.tiled.automapping.in_place import new_rule_files, written_rule_lists
from editor.formats.tiled.in_place import additions, copied_maps, new_files, renamed_files
from editor.formats.tiled.in_place.class_additions import CLASSES, classes_file
from editor.formats.tiled.in_place.naming import (
    Aliases,
    derived_ids,
    id_of_file,
    with_ids_replaced,
    with_part_aliases,
)
from editor.formats.tiled.in_place.reading import FolderReading, additions_path, is_named_by_id
from editor.formats.tiled.in_place.reading_back import ReadBack, read_back
from editor.formats.tiled.patching.linked_files import LinkedFiles, OutputFolder
from editor.formats.tiled.patching.map_file import (
    NewNumbers,
    WrittenMap,
    corner_cell,
    numbers_in,
    written_map,
)
from editor.formats.tiled.patching.template_files import (
    add_template_file,
    template_content,
    templates_made_here,
)
from editor.formats.tiled.patching.type_lists import WrittenTypes
from editor.formats.tiled.patching.world_files import written_worlds
from editor.formats.tiled.property_values import REFERENCE
from editor.formats.tiled.type_files import type_id
from editor.formats.tiled.write_types import custom_types
from engine.model.autotiling.jobs import slots_for_rules
from engine.model.fields import Kind
from engine.model.following import followed
from engine.model.frozen import same
from engine.model.maps import WorldPlace
from engine.model.objects import STRETCHED, MapObject
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.references import targets
from engine.model.settings import Settings
from engine.model.tiles import Tileset
from engine.storage import layout
from engine.storage.canonical import dump_document
from engine.storage.errors import FileError
from engine.storage.progress import Progress

_NAMES_IDS = REFERENCE.encode()  # a file that has this holds ids of ours


@dataclass(frozen=True)
class FolderState:
    """What is known of a folder since it was last read or saved.

    A file is always written from the version that was read, so taking back all edits gives that very text.
    """

    reading: FolderReading
    aliases: Aliases
    paths: Mapping[str, str]  # of the maps, and of the tilesets and templates that were made here, by id
    numbers: Mapping[str, NewNumbers] = field(default_factory=dict)  # by map
    new_worlds: frozenset[str] = frozenset()


class PlannedSave(NamedTuple):
    changes: dict[str, bytes | None]  # None deletes a file
    state: FolderState  # once they are made
    kept_apart: list[str]  # the names of edited tilesets and rule maps whose files may not be written


def planned_save(
    root: Path, state: FolderState, saved: Project, project: Project, progress: Progress
) -> PlannedSave:
    """`saved` is what the folder holds. Raises FileError."""
    return _Plan(root, state, saved, project, progress).made()


def _is_for_tiled(place: WorldPlace) -> bool:
    """Maps that are only arranged in the world view need no file of Tiled's."""
    return bool(place.world) or place.joined


class _Plan:
    def __init__(
        self, root: Path, state: FolderState, saved: Project, project: Project, progress: Progress
    ) -> None:
        self._root, self._state, self._progress = root, state, progress
        self._saved, self._project = saved, project
        self._reading = state.reading
        self._edited = layout.edited_paths(saved, project)
        self._aliases, self._numbers = dict(state.aliases), dict(state.numbers)
        self._tiled: dict[str, bytes | None] = {}  # Tiled's files that may differ
        self._own: dict[str, bytes | None] = dict(self._reading.own)
        self._written: dict[str, WrittenMap] = {}
        self._outside: list[str] = []  # edited rule maps whose files may not be written
        self._paths: dict[str, str] = {}
        self._settled: set[str] = set()  # the paths of classes and enums that need no file of ours
        self._origins = replace(
            self._reading.origins,
            maps=dict(self._reading.origins.maps),
            templates=dict(self._reading.origins.templates),
        )
        self._models: dict[str, MapOrigin | None] = {}  # for each map that is new
        fixed, prefix = partial(is_fixed, root), f"{OWN_FOLDER}/"
        folder = OutputFolder(False, lambda each: self._paths[each.id], prefix, fixed, repaints=False)
        self._files = LinkedFiles(project, self._origins, folder)
        has_new_art = any(path in self._origins.art for path in self._edited)
        self._tilesets = {
            key
            for key in {*saved.tilesets, *project.tilesets}
            if has_new_art or layout.path_of(Kind.TILESET, key) in self._edited
        }

    def made(self) -> PlannedSave:
        self._choose_paths()
        self._write_maps()
        self._write_tilesets()
        self._write_templates()
        self._write_types()
        # The entry of a map that something else has deleted or renamed is not ours to take out.
        known = {
            key: each
            for key, each in self._origins.maps.items()
            if key in self._paths or key in self._reading.project.maps
        }
        worlds = written_worlds(self._project, replace(self._origins, maps=known), self._paths, _is_for_tiled)
        new_worlds = frozenset(worlds.files.keys() - self._origins.worlds.keys())
        self._tiled |= dict.fromkeys(self._state.new_worlds) | worlds.files
        self._write_own_parts()
        self._write_rule_lists()
        self._own |= {path: content for path, content in self._files.art.items() if content is not None}
        kept_apart = self._write_additions(worlds.placed)
        own = {path: content for path, content in self._own.items() if content is not None}
        contents = {
            path: content
            for path, content in self._reading.contents.items()
            if not path.startswith(f"{OWN_FOLDER}/")
        }
        contents = {
            path: content for path, content in (contents | self._tiled).items() if content is not None
        } | self._as_stored(own)
        derived = derived_ids(self._aliases)
        for path in (path for path, content in self._tiled.items() if content and _NAMES_IDS in content):
            contents[path] = with_ids_replaced(contents[path], derived)
        before = self._reading.contents
        changes = {
            path: contents.get(path)
            for path in sorted({*before, *contents})
            if contents.get(path) != before.get(path)
        }
        rule_files = {self._paths[key] for key in self._project.rule_lists if key in self._paths}
        reading = replace(
            self._reading, contents=contents, own=own, watched=self._reading.watched | rule_files
        )
        return PlannedSave(
            changes, FolderState(reading, self._aliases, self._paths, self._numbers, new_worlds), kept_apart
        )

    def _choose_paths(self) -> None:
        """A map that was read keeps its file. One that was made since is called after its name."""
        project, origins = self._project, self._origins
        read = {
            key: origins.maps[key].path
            for key in sorted(project.maps, key=lambda key: key in self._state.paths)
            if key in origins.maps
        }
        self._paths = {key: path for path, key in {path: key for key, path in read.items()}.items()}
        taken = [*self._paths.values(), *origins.tilesets, *origins.worlds]
        names = new_files.FreeNames(self._root, taken, set(self._state.paths.values()))
        others = [each for each in self._reading.origins.maps.values() if may_be_written(each.path)]
        models = [each for each in others if each.record.id not in project.rule_maps] or others
        for key in sorted(
            project.maps.keys() - self._paths.keys(), key=lambda key: (key not in self._state.paths, key)
        ):
            game_map = project.maps[key]
            original = copied_maps.original_of(game_map, others)
            model = origins.maps.get(key) or original or new_files.model_for(game_map.folder, models)
            folder, suffix = (
                (posixpath.dirname(model.path), Path(model.path).suffix) if model else ("", ".tmx")
            )
            path = self._paths[key] = names.take(folder, game_map.name, suffix)
            if key in origins.maps:
                origins.maps[key] = origins.maps[key]._replace(path=path)
            elif original:
                origins.maps[key], self._models[key] = copied_maps.origin_of_copy(original, key, path), model
            else:
                origins.maps[key], self._models[key] = new_files.empty_origin(game_map, path, model), model
            self._alias(id_of_file(path), key)
        inside = [path for path in origins.tilesets if not is_fixed(self._root, path)]
        beside = posixpath.dirname(min(inside or filter(may_be_written, self._paths.values()), default=""))
        for key in sorted(project.tilesets, key=lambda key: (key not in self._state.paths, key)):
            if self._files.source_of(key) is None:
                self._paths[key] = names.take(beside, project.tilesets[key].name or "tileset", ".tsx")
                self._alias(id_of_file(self._paths[key]), key)
        self._tilesets |= {
            key for key in project.tilesets if self._paths.get(key) != self._state.paths.get(key)
        }
        self._add_templates(names)
        lists = new_rule_files(
            project, origins, self._paths, self._state.paths, lambda path: os.path.lexists(self._root / path)
        )
        for key, path in lists.items():
            self._paths[key] = path
            self._alias(id_of_file(path), key)
        self._tiled |= dict.fromkeys(set(self._state.paths.values()) - set(self._paths.values()))

    def _add_templates(self, names: new_files.FreeNames) -> None:
        """One that was made here is called after its name, and lies beside the others, or else the maps."""
        read = [each.path for each in self._origins.templates.values() if not is_fixed(self._root, each.path)]
        model = min(
            read or filter(may_be_written, (self._paths[key] for key in self._project.maps)), default=""
        )
        suffix = ".tj" if model.lower().endswith((".tj", ".tmj", ".json")) else ".tx"
        for template in sorted(
            templates_made_here(self._files), key=lambda each: each.id not in self._state.paths
        ):
            path = self._paths[template.id] = names.take(
                posixpath.dirname(model), template.name or "template", suffix
            )
            self._tiled[path] = add_template_file(self._files, template, path)
            self._alias(id_of_file(path), template.id)
        for key in self._project.prefabs:
            if self._paths.get(key) != self._state.paths.get(key):
                self._edited = [*self._edited, layout.path_of(Kind.PREFAB, key)]
                if key not in self._paths:
                    self._aliases = {old: each for old, each in self._aliases.items() if each != key}

    def _alias(self, derived: str, key: str) -> None:
        if derived != key and self._aliases.get(derived) != key:
            self._aliases = {old: other for old, other in self._aliases.items() if other != key} | {
                derived: key
            }

    def _write_maps(self) -> None:
        edited = set(self._edited)
        for number, (key, game_map) in enumerate(self._project.maps.items()):
            origin, path = self._origins.maps[key], self._paths[key]
            used = {
                *slots_for_rules(self._project, game_map),
                *(use.id for use in origin.tilesets),
                *(each.tile.tileset for each in game_map.objects if each.tile),
            }
            is_in_place = path == self._state.paths.get(key)
            templates = {
                layout.path_of(Kind.PREFAB, each.template) for each in game_map.objects if each.template
            }
            rules = {
                layout.path_of(Kind.RULE_SET, each.rules.rule_set) for each in game_map.tiles if each.rules
            }
            if (
                is_in_place
                and (templates | rules).isdisjoint(edited)
                and layout.path_of(Kind.MAP, key) not in edited
                and used.isdisjoint(self._tilesets)
            ):
                continue
            if key in self._reading.project.rule_maps and not may_be_written(path):
                if layout.path_of(Kind.MAP, key) in edited:
                    self._outside.append(key)
                continue
            self._progress(path, number, len(self._project.maps))
            style = new_files.cell_format_of(self._models[key]) if key in self._models else None
            is_copy = key in self._models and own_data.DATA.encode() in (origin.content or b"")
            written = self._written[key] = written_map(
                self._files, origin, game_map, self._numbers.get(key), style, is_copy
            )
            if written.lost:
                name = self._project.name_of(Kind.TILESET, min(written.lost))
                cause = f"it uses a tile that the file of “{name}” lacks, which lies outside the folder"
                raise FileError(
                    self._root / path, f"{cause}; add the tile there with Tiled, or paint over it"
                )
            self._tiled[path] = written.content
            earlier = self._numbers.get(key, NewNumbers({}, {}))
            self._numbers[key] = NewNumbers(
                {**earlier.layers, **written.numbers.layers}, {**earlier.objects, **written.numbers.objects}
            )
            if written.content is not origin.content or written.content != self._reading.contents.get(path):
                self._alias_parts(path, written)

    def _write_rule_lists(self) -> None:
        given, fixed = self._reading.given, partial(is_fixed, self._root)
        files, parts = written_rule_lists(self._project, self._origins, self._paths, given, fixed)
        self._tiled |= files
        self._own |= {
            f"{OWN_FOLDER}/{path}": layout.content_of(part) if part else None for path, part in parts.items()
        }

    def _alias_parts(self, path: str, written: WrittenMap) -> None:
        """Also of those that were read: with no number in the file, they are known by their places."""
        layers, objects = numbers_in(written.content)
        self._aliases = with_part_aliases(self._aliases, path, "layer", written.layers, layers)
        self._aliases = with_part_aliases(self._aliases, path, "object", written.objects, objects)

    def _write_tilesets(self) -> None:
        for path, origin in self._origins.tilesets.items():
            if origin.id in self._tilesets and origin.content is not None and not is_fixed(self._root, path):
                self._tiled[path] = (
                    self._files.tileset_content(origin) if origin.id in self._project.tilesets else None
                )
        for key in self._tilesets & self._paths.keys():
            self._tiled[self._paths[key]] = self._files.new_tileset_content(self._project.tilesets[key])

    def _write_templates(self) -> None:
        for key, origin in self._origins.templates.items():
            template = self._project.prefabs.get(key)
            has_new_tileset = template and not self._tilesets.isdisjoint(targets(template, Kind.TILESET))
            is_due = has_new_tileset or layout.path_of(Kind.PREFAB, key) in self._edited
            if is_due and not is_fixed(self._root, origin.path):
                self._tiled[origin.path] = template_content(self._files, origin)

    def _write_types(self) -> None:
        written = WrittenTypes(self._project, self._origins, partial(is_fixed, self._root))
        self._tiled |= written.files
        if any(layout.kind_at(path) is Kind.CUSTOM_CLASS for path in self._edited):
            path = additions_path(CLASSES)
            self._own[path] = classes_file(
                self._own.get(path), self._saved, self._project, self._origins, written
            )
        kinds = Kind.CUSTOM_CLASS, Kind.CUSTOM_ENUM
        self._settled = {layout.path_of(kind, key) for kind in kinds for key in written.settled}
        for record in custom_types(self._project):
            if record.id in written.settled and layout.path_of(kind_of(record), record.id) in self._edited:
                self._alias(type_id(record.name, written.serves.get(record.id)), record.id)
            elif record.id not in written.settled:  # a file of ours has its id for a name
                self._aliases = {old: key for old, key in self._aliases.items() if key != record.id}

    def _is_in_its_file(self, part: object) -> bool:
        """Whether it is a template that needs no file of ours."""
        if not (isinstance(part, Prefab) and self._files.template_path(part.id)):
            return False
        is_stretched = isinstance(part.pattern, MapObject) and part.pattern.fit == STRETCHED
        return is_stretched and part.name == self._origins.templates[part.id].record.name

    def _write_own_parts(self) -> None:
        """All but maps and tilesets, where they differ from what the folder is given."""
        given = dict(self._reading.given)
        if isinstance(guessed := given.get(layout.SETTINGS_FILE), Settings):
            given[layout.SETTINGS_FILE] = followed(guessed, self._project.maps)
        for path in self._edited:
            if layout.kind_at(path) not in (Kind.MAP, Kind.TILESET):
                part = layout.part_at(self._project, path)
                is_stored = not (
                    same(part, given.get(path)) or path in self._settled or self._is_in_its_file(part)
                )
                self._own[f"{OWN_FOLDER}/{path}"] = (
                    layout.content_of(part) if part is not None and is_stored else None
                )
        lasting = (path for path in given if layout.kind_at(path) not in (Kind.MAP, Kind.TILESET))
        removed = sorted(
            path
            for path in lasting
            if path not in self._origins.art
            and path not in self._settled
            and layout.part_at(self._project, path) is None
        )
        if any(path in given for path in self._edited):
            self._own[f"{OWN_FOLDER}/{REMOVED}"] = dump_document({"removed": removed}) if removed else None

    def _read_again(self) -> ReadBack:
        origins = self._origins
        paths = {
            self._paths[key]
            for key, written in self._written.items()
            if written.content != origins.maps[key].content or key in self._models
        }
        paths |= {
            path
            for path, origin in origins.tilesets.items()
            if self._tiled.get(path) not in (None, origin.content)
        }
        paths |= {self._paths[key] for key in self._tilesets & self._paths.keys()}
        art = {path: content for path, content in self._own.items() if content is not None}
        contents = {**self._reading.contents, **self._tiled, **art}
        ids = {path: origin.id for path, origin in origins.tilesets.items()}
        ids |= {path: key for key, path in self._paths.items()}
        listed = {key: written.tilesets for key, written in self._written.items()}
        back = read_back(self._root, self._project, paths, contents, self._aliases, ids, listed)
        for key in back.embedded:
            self._follow_new_image(key, back.tilesets[key])
        return back

    def _follow_new_image(self, key: str, read: Tileset) -> None:
        """An embedded tileset is known by its image."""
        source = self._files.source_of(key)
        before = source.record.sheet if source and source.record else None
        has_another = read.sheet and before and read.sheet.art_path != before.art_path
        if has_another and read.id not in self._project.tilesets:
            self._alias(read.id, key)

    def _write_additions(self, placed: set[str]) -> list[str]:
        project, kept_apart = self._project, []
        maps, tilesets, _ = self._read_again()
        for key in {*self._saved.maps, *self._saved.tilesets} - {*project.maps, *project.tilesets}:
            self._own[additions_path(key)] = None
        for key in self._written:
            game_map, origin = project.maps[key], self._origins.maps[key]
            was, read = origin.record, maps.get(key, origin.record)
            world = game_map.world if key in placed else was.world if game_map.world else None
            fields = additions.map_additions(read.swap(world=world, reframings=()), game_map)
            frame = [*corner_cell(was, game_map), *game_map.size]
            if origin.is_infinite and (fields or frame != [*first_cell(read), *read.size]):
                fields = {additions.FRAME: frame, **fields}
            self._put_additions(Kind.MAP, key, self._paths[key], fields)
        for key in self._outside:
            fields = additions.all_that_differs(self._origins.maps[key].record, project.maps[key])
            self._put_additions(Kind.MAP, key, self._paths[key], fields)
            kept_apart += [project.maps[key].label] if fields else []
        for key in sorted(self._tilesets & project.tilesets.keys()):
            source = self._files.source_of(key)
            if tileset := tilesets.get(key) or (source and source.record):
                fields = additions.tileset_additions(tileset, project.tilesets[key])
                self._put_additions(Kind.TILESET, key, source.path if source else self._paths[key], fields)
                if fields and source and source.path and is_fixed(self._root, source.path):
                    kept_apart.append(project.tilesets[key].label)
        return kept_apart

    def _put_additions(self, kind: Kind, key: str, file: str, fields: dict[str, Any]) -> None:
        if conflicts := self._project.conflicts.get(layout.path_of(kind, key)):
            fields["conflicts"] = [each.model_dump(mode="json", exclude_defaults=True) for each in conflicts]
        self._own[additions_path(key)] = dump_document(self._about(key, file) | fields) if fields else None

    def _about(self, key: str, file: str) -> dict[str, Any]:
        """By which additions know their file. An embedded tileset has none."""
        now = renamed_files.contents_in(self._origins) | self._reading.contents | self._tiled
        paths = {*self._paths.values(), *self._origins.tilesets}
        contents = {path: content for path in paths if (content := now.get(path))}
        if file not in contents:
            return {additions.FILE: file} if file else {}
        earlier = json.loads(self._own.get(additions_path(key)) or "{}").get(additions.FINGERPRINT, "")
        fingerprint = renamed_files.fingerprint_of(file, contents, str(earlier))
        return {additions.FILE: file} | ({additions.FINGERPRINT: fingerprint} if fingerprint else {})

    def _as_stored(self, own: Mapping[str, bytes]) -> dict[str, bytes]:
        """With the ids that the next reading will give."""
        if all(
            path == additions_path(Path(path).stem) and additions.tell_only_of_resizes(content)
            for path, content in own.items()
        ):
            return {}
        derived = derived_ids(self._aliases)
        stored = {}
        for path, content in own.items():
            key = Path(path).stem
            name = Path(path).with_stem(derived.get(key, key)).as_posix() if is_named_by_id(path) else path
            is_asset = layout.is_asset(path.removeprefix(f"{OWN_FOLDER}/"))
            ids = derived_ids(self._aliases, self._paths[key]) if key in self._paths else derived
            stored[name] = content if is_asset else with_ids_replaced(content, ids)
        return stored
