"""Reads what something else has changed in a folder."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.document.disk import Stamps, stamps_of
from editor.document.edits.record_edits import kind_of
from editor.document.tiled_folders import OWN_FOLDER, is_own, may_be_written
from editor.formats.importing.origins import MapOrigin, Origins, TilesetOrigin
from editor.formats.tiled.in_place.naming import Aliases, relative
from editor.formats.tiled.in_place.reading import (
    FolderReading,
    OwnData,
    additions_path,
    read_files,
    read_folder,
)
from editor.formats.tiled.in_place.saving import FolderState
from engine.model.custom_types import CustomClass, CustomEnum
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record, same
from engine.model.meaning.things import layer_names
from engine.model.project import Project
from engine.model.references import retarget
from engine.storage import layout
from engine.storage.layout import Part


class Rereading(NamedTuple):
    state: FolderState
    parts: dict[str, Part | None]  # those that may differ. None for one that is gone


def opened(reading: FolderReading) -> FolderState:
    """The state of a folder that has just been read."""
    return FolderState(
        reading, reading.aliases, {key: reading.origins.maps[key].path for key in reading.project.maps}
    )


def in_use(aliases: Aliases, project: Project) -> dict[str, str]:
    """An id that nothing has any more must not be given to what another program adds."""
    ids = {*project.maps, *project.tilesets, *project.custom_classes, *project.custom_enums, *project.prefabs}
    ids.update(project.rule_lists)
    for game_map in project.maps.values() if aliases else ():
        ids.update(part.id for part in (*game_map.all_layers, *game_map.objects))
    return {derived: key for derived, key in aliases.items() if key in ids}


def all_read_again(root: Path, bare: Project, state: FolderState, saved: Project) -> Rereading:
    """What cannot be read just now stays open as it was, and no save touches its file."""
    reading = read_folder(root, bare, in_use(state.aliases, saved) | state.reading.unstored)
    found, had = layout.parts_of(reading.project), layout.parts_of(saved)
    unread = {key: path for key, path in state.paths.items() if path in reading.damaged}
    is_whole = not unread and reading.damaged.keys() <= state.reading.damaged.keys()
    gone = had.keys() - found.keys()
    if not is_whole:  # any tileset, art or record may be missing only for now
        gone = {
            path
            for path in gone
            if layout.kind_at(path) in (Kind.MAP, Kind.RULE_LIST) and Path(path).stem not in unread
        }
    spoilt = {Path(path).name for path in reading.damaged if is_own(path)}
    parts = {path: part for path, part in found.items() if path not in had or Path(path).name not in spoilt}
    for path in parts.keys() & had.keys():
        if f"{OWN_FOLDER}/{path}" not in reading.own:
            parts[path] = _with_members_known(parts[path], had[path])
    # Undo may bring back what was deleted here, which is then written from the text that it had.
    earlier = state.reading.origins
    tilesets = {
        path: each for path, each in earlier.tilesets.items() if not is_whole or each.id not in saved.tilesets
    }
    origins = Origins(earlier.maps, tilesets, art=earlier.art).merged(reading.origins)
    fresh = opened(replace(reading, origins=origins))
    return Rereading(replace(fresh, paths={**unread, **fresh.paths}), {**dict.fromkeys(gone), **parts})


def without_outdone_guesses(read: Rereading, saved: Project, edited: Project) -> Rereading:
    """A start or a mapping that is only guessed anew is no rival to the one that the designer has chosen."""
    settings = read.parts.get(layout.SETTINGS_FILE)
    if not isinstance(settings, Record) or f"{OWN_FOLDER}/{layout.SETTINGS_FILE}" in read.state.reading.own:
        return read
    before = {name: getattr(saved.settings, name) for name in ("start", "mapping")}
    kept = {name: value for name, value in before.items() if value != getattr(edited.settings, name)}
    return read._replace(parts=read.parts | {layout.SETTINGS_FILE: settings.swap(**kept)})


def _with_members_known(read: Part, known: Part) -> Part:
    """Tiled's files have no ids for fields and choices, so one that was renamed here would pass for new."""
    if not (isinstance(read, CustomClass | CustomEnum) and isinstance(known, CustomClass | CustomEnum)):
        return read
    name = "fields" if isinstance(read, CustomClass) else "choices"
    by_name = {each.name: each for each in getattr(known, name)}
    members = [
        each.swap(id=old.id, former_names=old.former_names) if (old := by_name.get(each.name)) else each
        for each in getattr(read, name)
    ]
    if len({each.id for each in members}) < len(members):
        return read
    return read.swap(former_names=known.former_names, **{name: tuple(members)})


def maps_read_again(
    root: Path, state: FolderState, saved: Project, changed: Collection[str], stamps: Stamps
) -> Rereading | None:
    """The quick way, for when only these maps' files have changed. None if that reaches any further."""
    earlier, aliases = state.reading, in_use(state.aliases, saved)
    keys = {key for key, path in state.paths.items() if path in changed and key in saved.maps}
    if not all(map(may_be_written, changed)):
        return None
    if len(keys) < len(changed) or any(path in earlier.damaged or path not in stamps for path in changed):
        return None
    own = OwnData(root, {})
    for path in earlier.own.keys() & set(map(additions_path, keys)):
        own.read(path, earlier.own[path])
    paths = [*changed, *earlier.origins.worlds, *state.new_worlds]
    base = saved.swap(maps=FrozenMap(), tilesets=FrozenMap())
    result, staged = read_files(root, base, paths, aliases, {}, own.frames)
    project, read = result.project, result.origins
    has_own_settings = f"{OWN_FOLDER}/{layout.SETTINGS_FILE}" in earlier.own  # no guess changes those
    has_same_start = project.settings.start == saved.settings.start
    is_guessed_alike = has_same_start and _names_in(project) <= _names_in(saved)
    is_only_maps = (has_own_settings or is_guessed_alike) and read.art.items() <= earlier.origins.art.items()
    has_new_records = not all(saved.has(kind_of(each), each.id) for each in staged.records.values())
    has_new_records |= bool(staged.links) or not read.templates.keys() <= earlier.origins.templates.keys()
    if result.report.refused or has_new_records or project.maps.keys() != keys or not is_only_maps:
        return None
    origins = replace(earlier.origins, maps=dict(earlier.origins.maps))
    for key, origin in read.maps.items():
        if (known := _with_known_tilesets(origin, earlier.origins, saved)) is None:
            return None
        origins.maps[key] = known
    project = project.put(*(origins.maps[key].record for key in keys))
    parts: dict[str, Part | None] = {layout.path_of(Kind.MAP, key): project.maps[key] for key in keys}
    parts |= own.with_additions(project, origins)
    if own.damaged:
        return None
    named = frozenset(relative(root, file) for file in staged.sources.asked_for) - stamps.keys()
    contents = earlier.contents | {origin.path: origin.content or b"" for origin in read.maps.values()}
    stamps = stamps_of(root, named) | stamps
    reading = replace(
        earlier, origins=origins, contents=contents, stamps=stamps, watched=earlier.watched | named
    )
    numbers = {key: given for key, given in state.numbers.items() if key not in keys}
    return Rereading(replace(state, reading=reading, aliases=aliases, numbers=numbers), parts)


def _names_in(project: Project) -> set[tuple[object, ...]]:
    """Those that the mapping is guessed from: of each kind of layer, and of each class of objects on it."""
    names: set[tuple[object, ...]] = set()
    for game_map in project.maps.values():
        layers = {layer.id: (type(layer), *layer_names(game_map, layer.id)) for layer in game_map.all_layers}
        names.update(layers.values())
        names.update((*layers.get(thing.layer or "", ()), None, thing.category) for thing in game_map.objects)
    return names


def _with_known_tilesets(origin: MapOrigin, known: Origins, saved: Project) -> MapOrigin | None:
    """With the ids that its tilesets have in the whole folder. None if one is new or has changed."""
    before = known.maps[origin.record.id].tilesets if origin.record.id in known.maps else ()
    uses: list[TilesetOrigin] = []
    for use in origin.tilesets:
        alike = (
            each
            for each in before
            if not each.path and each.record and same(each.record.swap(id=use.id), use.record)
        )
        twin = known.tilesets.get(use.path) if use.path else next(alike, None)
        if twin is None or twin.id not in saved.tilesets:
            return None
        uses.append(twin._replace(numbers=use.numbers))
    ids: dict[str, str | None] = {use.id: twin.id for use, twin in zip(origin.tilesets, uses, strict=True)}
    return origin._replace(record=retarget(origin.record, Kind.TILESET, ids), tilesets=tuple(uses))
