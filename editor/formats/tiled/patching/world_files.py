"""Writes the places of maps into `.world` files."""

import json
import posixpath
from collections.abc import Callable, Mapping
from typing import NamedTuple

from editor.formats.importing.origins import Origins
from editor.formats.tiled.documents import APART, WORLD_NAME
from editor.formats.tiled.patching.json_tree import JsonTree
from editor.formats.tiled.patching.linked_files import reference
from editor.formats.tiled.patching.map_file import corner_cell
from editor.formats.tiled.patching.text_encoding import TextEncoding
from engine.model.geometry import ORIGIN
from engine.model.maps import Map, WorldPlace
from engine.model.project import Project
from engine.scene.projection import in_pixels, map_rect
from engine.storage.spelling import file_name, folded

Entry = dict[str, int]  # x, y, width and height, and whether it is apart


class WrittenWorlds(NamedTuple):
    files: dict[str, bytes]
    placed: set[str]  # the ids of the maps that reading these files puts where they now are


def written_worlds(
    project: Project, origins: Origins, paths: Mapping[str, str], gets_a_file: Callable[[WorldPlace], bool]
) -> WrittenWorlds:
    """`paths` has each map's file by its id. `gets_a_file` is asked of each map whose world has none."""
    files, placed, named = {}, set[str](), set[str]()
    for path, content in origins.worlds.items():
        world = _WorldFile(path, content)
        files[path] = world.edited(project, origins, paths, placed)
        named.add(world.name)
    worlds: dict[str, list[Map]] = {}
    for game_map in project.maps.values():
        if game_map.world and game_map.world.world not in named and gets_a_file(game_map.world):
            worlds.setdefault(game_map.world.world, []).append(game_map)
    for name, maps in worlds.items():
        stem = file_name(name) or "world"
        while folded(f"{stem}.world") in map(folded, files):
            stem += "+"
        entries = [{"fileName": paths[each.id], **_entry(each, origins)} for each in maps]
        given = {} if stem == name else {WORLD_NAME: name}
        files[f"{stem}.world"] = json.dumps({"maps": entries, "type": "world", **given}, indent=2).encode()
        placed.update(each.id for each in maps)
    return WrittenWorlds(files, placed)


def _entry(game_map: Map, origins: Origins) -> Entry:
    """An infinite map is placed by its cell 0, 0."""
    origin = origins.maps.get(game_map.id)
    is_infinite = origin is not None and origin.is_infinite
    left, top = in_pixels(
        game_map.cell_size, corner_cell(origin.record, game_map) if origin and is_infinite else ORIGIN
    )
    x, y = game_map.world.position if game_map.world else ORIGIN
    apart = {APART: True} if game_map.world and not game_map.world.joined else {}
    return {**map_rect(game_map).moved(x - left, y - top)._asdict(), **apart}


class _WorldFile:
    def __init__(self, path: str, content: bytes) -> None:
        self._path, self._encoding = path, TextEncoding.of(content)
        self._tree = JsonTree(self._encoding.decode(content))
        name = self._tree.root.get(WORLD_NAME)
        self.name = name if isinstance(name, str) else posixpath.splitext(posixpath.basename(path))[0][:200]

    def _holds(self, game_map: Map | None) -> bool:
        return bool(game_map and game_map.world and game_map.world.world == self.name)

    def edited(self, project: Project, origins: Origins, paths: Mapping[str, str], placed: set[str]) -> bytes:
        root, folder = self._tree.root, posixpath.dirname(self._path)
        by_path = {folded(origin.path): origin.record for origin in origins.maps.values()}
        items, listed = [], set()
        for item in root.items("maps"):
            path = posixpath.normpath(posixpath.join(folder, str(item.get("fileName")).replace("\\", "/")))
            was = by_path.get(folded(path))
            now = project.maps.get(was.id) if was else None
            if was and (now is None or (self._holds(was) and not self._holds(now))):
                continue
            items.append(item)
            if was and now and self._holds(now):
                listed.add(now.id)
                old, new = _entry(was, origins), _entry(now, origins)
                for name in new | old:
                    if new.get(name) != old.get(name) or not self._holds(was):
                        item.set(name, new.get(name))
        for key, game_map in project.maps.items():
            was = origins.maps[key].record if key in origins.maps else None
            is_by_pattern = bool(root.items("patterns")) and self._holds(was)
            if key in listed or is_by_pattern or not self._holds(game_map):
                continue
            if root.member("maps") is None:
                root.set("maps", [])
            if holder := root.member("maps"):
                entry = {"fileName": reference(self._path, paths[key]), **_entry(game_map, origins)}
                items.append(holder.new_node(dict(sorted(entry.items()))))
                listed.add(key)
        if (holder := root.member("maps")) and items != holder.items():
            holder.set_items(items)
        placed |= listed
        return self._encoding.encode(self._tree.text())
