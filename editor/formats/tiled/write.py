"""A whole project as files for Tiled. What came from Tiled's files goes back into them."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath

from editor.document.edits.map_edits import with_changes
from editor.document.edits.template_links import pattern_of
from editor.document.tiled_folders import RULES_SUFFIX, may_be_written
from editor.formats.importing.added_objects import note_of_added
from editor.formats.importing.kept_files import KeptHeader, digest_of, kept_headers, kept_origins
from editor.formats.importing.origins import Origins
from editor.formats.numbering import GlobalIds, TileIds
from editor.formats.report import Report
from editor.formats.tiled.automapping.write import exported_rules
from editor.formats.tiled.file_links import with_links
from editor.formats.tiled.in_place.copied_maps import origin_of_copy, original_of
from editor.formats.tiled.patching.linked_files import LinkedFiles, OutputFolder
from editor.formats.tiled.patching.map_file import WrittenMap, has_new_start, written_map
from editor.formats.tiled.patching.template_files import (
    add_template_file,
    template_content,
    templates_made_here,
)
from editor.formats.tiled.patching.unknown_parts import OriginalParts
from editor.formats.tiled.patching.world_files import written_worlds
from editor.formats.tiled.rule_layers import as_for_tiled
from editor.formats.tiled.write_map import MapWriter
from editor.formats.tiled.write_tileset import tileset_files
from editor.formats.tiled.write_types import custom_types, types_file
from editor.media.assets import IMAGE_SUFFIXES
from engine.model.maps import Map
from engine.model.objects import STRETCHED, MapObject
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.spelling import file_name, folded

_Files = Iterator[
    tuple[str, bytes | None]
]  # art may come more than once, and has no content if it is missing
_LINKED = (*IMAGE_SUFFIXES, ".tx", ".tj", ".ase", ".aseprite")


def tiled_files(project: Project, report: Report) -> Iterator[tuple[str, bytes]]:
    """Each file once, by its relative path. What cannot travel is noted in the report."""
    seen = set()
    for name, content in _files(project, report):
        if name not in seen and content is None:
            noun = "image" if name.endswith(IMAGE_SUFFIXES) else "file"
            report.note(name, f"The {noun} is missing from the project, and so from the export.")
        elif name not in seen and content is not None:
            yield name, content
        seen.add(name)


def _files(project: Project, report: Report) -> _Files:
    headers = kept_headers(project)
    as_read = {digest for header in headers.values() for digest in header.types}
    has_edited_types = as_read != set(map(digest_of, custom_types(project)))
    if has_edited_types:  # one file of ours takes the place of those that they came from
        headers = {asset: header for asset, header in headers.items() if header.kind != "types"}
    origins = _origins(project, headers, report)
    files = LinkedFiles(project, origins, OutputFolder(True, lambda tileset: f"{tileset.id}.tsx"))
    paths: dict[str, str] = {}
    _add_templates(files)
    maps = dict(_imported_maps(files, paths, report))
    for key, written in maps.items():
        yield from note_of_added(paths[key], project.maps[key], written.numbers.objects)
    for origin in origins.tilesets.values():
        if origin.id in project.tilesets and origin.content is not None:
            yield origin.path, files.tileset_content(origin)
    yield from _made_here(files, paths, maps, report)
    yield from with_links(files, paths, maps)
    yield from written_worlds(project, origins, paths, lambda place: True).files.items()
    yield from files.art.items()  # before the images that it may replace
    yield from ((each.path, template_content(files, each)) for each in origins.templates.values())
    yield from exported_rules(project, origins, paths, report)
    yield from (pair for pair in origins.others.items() if pair[0] not in origins.rule_files.values())
    if has_edited_types and custom_types(project):
        yield "propertytypes.json", types_file(project)
    for key, prefab in project.prefabs.items():
        if isinstance(prefab.pattern, MapObject) and files.template_path(key) is None:
            report.note(
                prefab.label,
                "Its art is in no tileset's own file, so Tiled cannot have it as a template.",
            )
    for game_map in project.maps.values():
        if any(thing.fit.mode != "stretch" for thing in game_map.objects):
            report.note(game_map.name, "Tiled stretches each object's picture over its box.")
    for test in (*project.playtests.values(), *project.starting_states.values()):
        report.note("Playtests and starting states", f"“{test.label}” was left out.")


def _origins(project: Project, kept: Mapping[str, KeptHeader], report: Report) -> Origins:
    """The project may be a stranger's, so no file is written but such as Tiled's are, inside the folder."""
    headers = {}
    for asset, header in kept.items():
        is_linked = header.kind == "other" and header.path.lower().endswith(_LINKED)
        is_rules = header.id in project.rule_lists and header.path.lower().endswith(RULES_SUFFIX)
        if may_be_written(f"{header.path}.xml" if is_linked or is_rules else header.path):
            headers[asset] = header
        elif header.kind == "other":
            report.lose(header.path, "A file with such a name is not written.")
    origins = kept_origins(project, headers, report)
    origins.maps = {key: origin for key, origin in origins.maps.items() if origin.content}
    return origins


def _add_templates(files: LinkedFiles) -> None:
    """Those that were made here are called after their names."""
    taken = {folded(path) for path in files.origins.paths()}
    for template in templates_made_here(files):
        path = f"{file_name(template.name).lstrip('.') or template.id}.tx"
        path = f"{template.id}.tx" if folded(path) in taken else path
        taken.add(folded(path))
        add_template_file(files, template, path)


def _linkable(files: LinkedFiles, game_map: Map, has_own_tilesets: bool) -> Map:
    """With only such links as leave each object as it is. In Tiled none can lack its template's property."""
    objects = list(game_map.objects)
    for index, thing in enumerate(objects):
        pattern = pattern_of(files.project, thing)
        source = files.source_of(thing.tile.tileset) if thing.tile and has_own_tilesets else None
        lacks_fit = isinstance(pattern, MapObject) and pattern.fit != thing.fit == STRETCHED
        if lacks_fit or (pattern and not pattern.properties.keys() <= thing.properties.keys()):
            objects[index] = thing.swap(template=None, overridden=())
        elif pattern and source and source.numbers.alignment != "bottomleft":
            objects[index] = thing.swap(overridden=(*thing.overridden, "tile"))
    return with_changes(game_map, objects=tuple(objects))


def _imported_maps(
    files: LinkedFiles, paths: dict[str, str], report: Report
) -> Iterator[tuple[str, WrittenMap]]:
    """And their duplicates. They come by their ids, and each is put in `paths`."""
    imported = list(files.origins.maps.values())
    for key, game_map in files.project.maps.items():
        if key not in files.origins.maps and (original := original_of(game_map, imported)):
            path = PurePosixPath(original.path).with_stem(key).as_posix()
            files.origins.maps[key] = origin_of_copy(original, key, path)
    for key, game_map in files.project.maps.items():
        if origin := files.origins.maps.get(key):
            is_copy = PurePosixPath(origin.path).stem == key  # or else an earlier export has written it
            try:
                written = written_map(files, origin, _linkable(files, game_map, False), is_copy=is_copy)
            except (FileError, ValueError, LookupError, StopIteration):
                report.lose(
                    origin.path, "The project's copy of this file is damaged, so the map is written afresh."
                )
                continue
            if written.lost:
                report.lose(game_map.name, "A tile that is not in its tileset was left out.")
            if game_map.name != origin.record.name and not is_copy:
                report.note(
                    game_map.name, f"Its file is still {origin.path}, as other files may call it that."
                )
            paths[key] = origin.path
            yield key, written


def _made_here(
    files: LinkedFiles, paths: dict[str, str], maps: dict[str, WrittenMap], report: Report
) -> _Files:
    """All other maps and tilesets, named by their ids. The maps go into `paths` and `maps` instead."""
    project, start = files.project, files.project.settings.start
    own_tilesets = {key for key in project.tilesets if files.source_of(key) is None}

    def source_of(key: str) -> str:
        """An imported sheet's file counts its tiles as ours do."""
        source = files.source_of(key)
        if (
            source
            and source.content
            and project.tilesets[key].sheet
            and source.numbers.alignment == "bottomleft"
        ):
            return source.path
        own_tilesets.add(key)
        return f"{key}.tsx"

    ids_of = cache(lambda key: TileIds(project, project.tilesets[key]))
    made = [key for key in project.maps if key not in paths]
    home = start.map if start and start.map in project.maps else None
    has_start = home is not None and (
        PurePosixPath(paths.get(home, home)).stem == home or has_new_start(files, files.origins.maps[home])
    )
    originals = OriginalParts(files.origins.maps.values())
    for key in made:
        game_map = _linkable(files, as_for_tiled(project, project.maps[key]), True)
        used = {*game_map.tilesets, *(thing.tile.tileset for thing in game_map.objects if thing.tile)}
        ids = GlobalIds(game_map, {each: ids_of(each) for each in used if each in project.tilesets}, report)
        writer = MapWriter(project, game_map, ids, source_of, files.template_path)
        written = writer.written(key == (home if has_start else min(made)))
        maps[key] = written._replace(
            content=originals.passed_on(written.content, written.layers + written.objects)
        )
        yield from writer.art.items()
        paths[key] = f"{key}.tmx"
    for key in sorted(own_tilesets):
        yield from tileset_files(project, ids_of(key))
    if not has_start:
        lost = "They were left out" if made else "They, the database and the prefabs were left out"
        why = "it lies where the import put it" if home else "the game has none"
        report.note("Game settings", f"{lost}: they travel with the start, and {why}.")
