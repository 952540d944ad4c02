"""The tilesets that a map's file lists. Each keeps its first global id, and a new one comes last."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from editor.document.blocks import read_whole
from editor.formats.importing.origins import MapOrigin
from editor.formats.tiled.patching.layer_cells import StoredMap
from editor.formats.tiled.patching.linked_files import LinkedFiles, reference
from editor.formats.tiled.tile_numbers import GidTable, id_finder
from editor.formats.tiled.to_xml import element
from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject


class MapTilesets:
    def __init__(
        self, files: LinkedFiles, origin: MapOrigin, game_map: Map, stored: StoredMap, firsts: Sequence[int]
    ) -> None:
        """`firsts` are the file's first global ids, in the order of `origin.tilesets`."""
        self._files, self._origin, self._map, self._stored = files, origin, game_map, stored
        self._listed = list(zip(origin.tilesets, firsts, strict=True))
        self._uses = {use.id: use for use, _ in reversed(self._listed)}
        self._old_firsts = {use.id: first for use, first in reversed(self._listed)}
        self.old_numbers = {key: use.numbers for key, use in self._uses.items()}
        self.numbers = {key: files.numbers(key, use) for key, use in self._uses.items()}
        self.lost: set[str] = set()  # tilesets with a tile that the file cannot name
        wanted = {*game_map.tilesets, *(thing.tile.tileset for thing in game_map.objects if thing.tile)}
        had = {
            *origin.record.tilesets,
            *(thing.tile.tileset for thing in origin.record.objects if thing.tile),
        }
        self._dropped = {
            key for key in had - wanted if key in origin.record.tilesets or key not in files.project.tilesets
        }
        self._firsts = {key: first for key, first in self._old_firsts.items() if key not in self._dropped}
        self._placed: list[str] = []  # those that have got a first id here
        self._reach = 0  # the highest global id that is newly written
        for key, places in self._new_tiles().items():
            self._make_room(key, places)
        self.old_gids = GidTable(origin.record, self._old_firsts, self.old_numbers)
        self.gids = GidTable(game_map, self._firsts, self.numbers)

    @property
    def are_as_read(self) -> bool:
        """Whether a cell that is as it was has the global id that it had."""
        slots = self._origin.record.tilesets
        is_numbered_alike = all(self.numbers[key] == old for key, old in self.old_numbers.items())
        has_moved = any(key in self._old_firsts for key in self._placed)
        return is_numbered_alike and not has_moved and self._map.tilesets[: len(slots)] == slots

    def _new_tiles(self) -> dict[str, set[OrderedPair]]:
        """By tileset, those whose global ids are not known to be right."""
        base, found = self._origin.record, set[int]()
        for layer in self._map.tiles:
            was = base.layer(layer.id) if self.are_as_read and base.size == self._map.size else None
            if was is None or was.cells != layer.cells:
                now = read_whole(layer.cells)
                found.update(np.unique(now[now != (read_whole(was.cells) if was else 0)]).tolist())
        tiles: dict[str, set[OrderedPair]] = {}
        for slot, place, _ in map(unpack_tile, sorted(found - {0}, key=lambda cell: unpack_tile(cell)[0])):
            tiles.setdefault(in_slot(self._map.tilesets, slot) or "", set()).add(place)
        for thing in self._map.objects:
            if thing.tile and (thing.tile.tileset in self._uses or not self._has_tile_of_template(thing)):
                tiles.setdefault(thing.tile.tileset, set()).add(thing.tile.place)
        for layer in self._map.tiles:
            if layer.values and layer.values not in self._uses:  # it finds its set even while it is empty
                tiles.setdefault(layer.values, set())
        return tiles

    def _has_tile_of_template(self, thing: MapObject) -> bool:
        """Then the template's file names the tileset, and the map's need not."""
        is_linked = thing.template is not None and self._files.template_path(thing.template) is not None
        return is_linked and {"tile", "flip"}.isdisjoint(thing.overridden)

    def _make_room(self, key: str, places: set[OrderedPair]) -> None:
        """A tileset that has grown into the next one's ids moves behind the last."""
        if key not in self.numbers:
            if key not in self._files.project.tilesets:
                return
            self.numbers[key] = self._files.numbers(key, self._files.source_of(key))
        ids = list(map(id_finder(self.numbers[key]), places))
        if None in ids:
            self.lost.add(key)
        highest = max((number for number in ids if number is not None), default=0)
        first = self._firsts.get(key)
        others = [each for _, each in self._listed] + [self._firsts[each] for each in self._placed]
        if first is None or any(first < other <= first + highest for other in others):
            self._firsts[key] = self.first_free()
            self._placed.append(key)
        self._reach = max(self._reach, self._firsts[key] + highest)

    def first_free(self) -> int:
        """The first global id after all tilesets."""
        counts = {key: max(1, numbers.count_of_ids) for key, numbers in self.numbers.items()}
        ends = [first + counts[use.id] for use, first in self._listed]
        ends += [self._firsts[key] + counts[key] for key in self._placed]
        return max(*ends, self._reach + 1, self._stored.highest_gid() + 1)

    def add_to(
        self, old: Element, new: Element, keys: dict[Element, Hashable], nodes: Mapping[Hashable, Any]
    ) -> None:
        """The key of each that the file lists is `key_of` its place there."""
        path = self._origin.path
        moved = {}
        for index, (use, first) in enumerate(self._listed):
            was, now = (
                (Element("tileset"), Element("tileset"))
                if use.path
                else self._files.versions(use, path, nodes[key_of(index)])
            )
            keys[was] = keys[now] = key_of(index)
            old.append(was)
            if use.id in self._placed and first == self._old_firsts[use.id]:
                now.set("firstgid", str(self._firsts[use.id]))
                moved[use.id] = now
            elif use.id not in self._dropped:
                new.append(now)
        for key in self._placed:
            made = moved[key] if key in moved else self._new_use(key)
            keys.setdefault(made, key)
            new.append(made)

    def _new_use(self, key: str) -> Element:
        files, user, first = self._files, self._origin.path, self._firsts[key]
        tileset, source = files.project.tilesets[key], files.source_of(key)
        if source and not source.path:
            return files.element(tileset, self.numbers[key], user, as_read=False, firstgid=first)
        path = source.path if source else files.destination.tileset_path(tileset)
        return element(None, "tileset", firstgid=first, source=reference(user, path))

    def written(self) -> list[str]:
        """The ids of the tilesets that the file is to list, in its order."""
        is_moved = {(key, self._old_firsts.get(key)) for key in self._placed}
        kept = [
            use.id
            for use, first in self._listed
            if use.id not in self._dropped and (use.id, first) not in is_moved
        ]
        return [*kept, *self._placed]


def key_of(index: int) -> str:
    """Of a tileset's element in a map's file."""
    return f"tileset {index}"
