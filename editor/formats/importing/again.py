"""Knows a file that was imported before, and merges its new version with what the designer has done since."""

import posixpath
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import Path

from editor.formats.importing.added_twice import with_ids_of_files
from editor.formats.importing.kept_files import KeptHeader, kept_headers, kept_origins, place_of
from editor.formats.importing.naming import Naming
from editor.formats.importing.origins import Origins
from editor.formats.importing.properties import first_cell
from editor.formats.report import Report
from editor.merging.parts import merge_part
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ids import Named, new_id
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import targets
from engine.model.reframings import Reframing
from engine.storage.layout import Contested, Part, part_at, path_of, with_parts
from engine.storage.spelling import file_name


class Updating(Enum):
    """Which files update the maps that they were imported as before."""

    NONE = "none"
    SAME_PLACE = "same place"
    SAME_NAME = "same name"  # also from another folder, and our own exports


class EarlierImports(Naming):
    updates = True

    def __init__(self, project: Project, files: Iterable[Path], updating: Updating) -> None:
        super().__init__()
        self._project, self._by_name = project, updating is Updating.SAME_NAME
        headers = kept_headers(project).values()
        self._maps: dict[str, list[KeptHeader]] = {}
        self._tilesets: dict[str, str] = {}
        for header in headers:
            if header.kind == "map" and header.id in project.maps:
                self._maps.setdefault(posixpath.basename(header.path), []).append(header)
            elif header.kind == "tileset" and header.tilesets:
                self._tilesets[header.place] = header.tilesets[0].id
        files = list(files)
        is_update = self._by_name and any(
            each.stem in project.maps or each.name in self._maps for each in files
        )
        with_files = {header.id for header in headers}
        made_here = (each for each in project.prefabs.values() if each.pattern and each.id not in with_files)
        self._templates = {file_name(each.name): each.id for each in made_here if is_update}
        self._coming = {place_of(file) for file in files} if headers else set()
        self._last: KeptHeader | None = None

    def map_id(self, file: Path, name: str) -> str:
        namesakes = (each for each in self._maps.get(file.name, ()) if each.name == name)
        free = [each for each in namesakes if each.id not in self.known]
        found = [each for each in free if each.place == place_of(file)]
        if self._by_name and not found:
            found = [each for each in free if each.place not in self._coming]
            found.sort(key=lambda each: not file.as_posix().endswith(f"/{each.path}"))
        self._last = next(iter(found), None)
        return self._take(self._last.id if self._last else None, self._project.maps) or new_id(name)

    def exported_map_id(self, own_id: str) -> str:
        self._take(own_id if self._by_name else None, self._project.maps)
        return own_id

    def tileset_id(self, file: Path | None, name: str, image: Path | None) -> str:
        """An embedded one that other maps share is theirs too, and stays as it is."""
        key = self._tilesets.get(place_of(file)) if file and self._tilesets else None
        for use in self._last.tilesets if self._last and not key else ():
            if (file and posixpath.basename(use.path) == file.name) or (
                not (file or use.path) and use.name == name and self._users(use.id) <= 1
            ):
                key = use.id
        return self._take(key, self._project.tilesets) or new_id(name)

    def template_id(self, file: Path) -> str:
        """A map that is updated from our own export still follows the template that was made here."""
        return self._templates.get(file.stem) or super().template_id(file)

    def _users(self, tileset_id: str) -> int:
        return sum(tileset_id in each.tilesets for each in self._project.maps.values())

    def _take(self, key: str | None, table: Mapping[str, Named]) -> str | None:
        if key is None or key not in table or key in self.known:
            return None
        self.known.add(key)
        return key


def without(project: Project, keys: set[str]) -> Project:
    """Without these maps and tilesets, so that their new versions can come in under the same ids."""
    if not keys:
        return project
    maps = FrozenMap({key: each for key, each in project.maps.items() if key not in keys})
    tilesets = FrozenMap({key: each for key, each in project.tilesets.items() if key not in keys})
    return project.swap(maps=maps, tilesets=tilesets)


def as_first_read(project: Project, keys: set[str], report: Report) -> dict[str, Named]:
    """These maps and tilesets, and those embedded in the maps, as their last import gave them."""
    if not keys:
        return {}
    headers = {
        asset: header
        for asset, header in kept_headers(project).items()
        if header.id in keys
        or (header.kind == "tileset" and any(each.id in keys for each in header.tilesets))
    }
    origins = kept_origins(project, headers, report)
    tilesets = [*origins.tilesets.values(), *(use for each in origins.maps.values() for use in each.tilesets)]
    found: dict[str, Named] = {key: origin.record for key, origin in origins.maps.items()}
    return found | {origin.id: origin.record for origin in tilesets if origin.record}


def with_own_work(
    before: Project,
    imported: Project,
    keys: set[str],
    first: Mapping[str, Named],
    read: Origins,
    report: Report,
) -> Project:
    """`imported` has the files' new versions under these ids. The designer's edits in `before` join them.

    The origins in `read` learn of each resize, so that the next update finds their cells too.
    """
    before, imported = with_ids_of_files(before, imported, first, read)
    merged: dict[str, Part | None] = {}
    for key in sorted(keys):
        kind = Kind.MAP if key in before.maps else Kind.TILESET
        path, ours = path_of(kind, key), before.all_of(kind)[key]
        base, theirs = first.get(key, ours), imported.all_of(kind).get(key)
        if isinstance(base, Map) and isinstance(theirs, Map) and key in first:
            theirs = _following(base, theirs)
            read.maps[key] = read.maps[key]._replace(record=theirs)
        merged[path] = merge_part(base, part_at(before, path), theirs or base)
        if isinstance(merged[path], Contested) and path not in before.conflicts:
            report.lose(
                ours.label, "It was changed both here and in its file. Choose in the Conflicts panel."
            )
    project = with_parts(imported, merged)
    unused = targets(before, Kind.ASSET) - targets(project, Kind.ASSET) if keys else set()
    return project.swap(assets=FrozenMap({p: art for p, art in project.assets.items() if p not in unused}))


def _following(base: Map, theirs: Map) -> Map:
    """With what no single file says: its resizes, and its place in a world."""
    (left, top), (x, y) = first_cell(base), first_cell(theirs)
    shift, steps = OrderedPair(left - x, top - y), base.reframings
    if base.size != theirs.size or shift != ORIGIN:
        steps = (*steps, Reframing(was=base.size, size=theirs.size, shift=shift))
    return theirs.swap(reframings=steps, world=theirs.world or base.world)
