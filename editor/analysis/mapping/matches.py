"""Counts and lists what a row of the mapping matches."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.finding.places import Place, place_in, tile_name
from editor.analysis.walking import ground_of
from editor.document.blocks import read_whole
from editor.document.edits.subjects import OnMap, Tiles
from engine.model.cells import FLIP_SHIFT, in_slot, pack_tile, unpack_override, unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.layers import Layer
from engine.model.mapping import DOORS, MappingRow, Meaning, RowSubject
from engine.model.maps import Map
from engine.model.meaning import things
from engine.model.meaning.doors import object_doors
from engine.model.meaning.matching import name_fits, row_fits, rows_about
from engine.model.meaning.things import Description
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.model.wording import counted

MOST_LISTED = 200
_Tile = tuple[str, OrderedPair]


class RowMatch(NamedTuple):
    place: Place
    remark: str = ""
    is_faulty: bool = False


class RowMatches(NamedTuple):
    summary: str
    listed: list[RowMatch]  # the first of them, those with a fault before the others
    faults: int = 0


class MappingSurvey:
    """Of one version of a project, whatever rows are tried on it."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._known: dict[MappingRow, RowMatches] = {}
        self._on_layers: dict[tuple[str, str], Counter[_Tile]] = {}

    @cached_property
    def maps(self) -> list[Map]:
        drawn = (with_drawn_tiles(self.project, each) for each in self.project.maps.values())
        return sorted(drawn, key=lambda each: (each.name, each.id))

    @cached_property
    def objects(self) -> list[tuple[Map, MapObject, Description]]:
        return [(each, *pair) for each in self.maps for pair in things.described_objects(self.project, each)]

    @cached_property
    def tiles(self) -> list[tuple[Tileset, MapTile, Description]]:
        """Those that state anything."""
        stored = ((tileset, tile) for tileset in self.project.tilesets.values() for tile in tileset.tiles)
        return [(each, tile, things.describe_tile(self.project, each.id, tile)) for each, tile in stored]

    @cached_property
    def _painted(self) -> Counter[_Tile]:
        """On the layers that count as ground."""
        total = Counter[_Tile]()
        for game_map in self.maps:
            for layer in game_map.layers_underfoot():
                total.update(self._painted_on(game_map, layer))
        return total

    def _painted_on(self, game_map: Map, layer: Layer) -> Counter[_Tile]:
        key = game_map.id, layer.id
        if key not in self._on_layers:
            found = self._on_layers[key] = Counter()
            cells, counts = np.unique(read_whole(layer.cells), return_counts=True)
            for cell, count in zip(cells.tolist(), counts.tolist(), strict=True):
                slot, place, _ = unpack_tile(cell)
                if tileset := in_slot(game_map.tilesets, slot):
                    found[tileset, place] += count
        return self._on_layers[key]

    def matches(self, row: MappingRow) -> RowMatches:
        """Whatever other rows make of the same things."""
        if row not in self._known:
            self._known[row] = self._matches(row)
        return self._known[row]

    def summary_among(self, row: MappingRow, rows: tuple[MappingRow, ...]) -> str:
        """With how many cells of a row about tiles end up with its passability, if not all do."""
        summary = self.matches(row).summary
        if row.looks_for is not RowSubject.TILES or row.means is not Meaning.PASSABILITY or row.level is None:
            return summary
        project = self.project.swap(settings=self.project.settings.swap(mapping=rows))
        wanted = {(tileset.id, tile.place) for tileset, tile in self._fitting_tiles(row)}
        levels = Counter[int | None]()
        for game_map in self.maps:
            if (covered := self._cells_with(game_map, wanted)).any():
                grounds, counts = np.unique(ground_of(project, game_map)[covered], return_counts=True)
                for ground, count in zip(grounds.tolist(), counts.tolist(), strict=True):
                    levels[unpack_override(ground)[0] or 0] += count
        if levels[row.level] == levels.total():
            return summary
        return f"{summary}, {levels[row.level]:,} of them {project.settings.level_name(row.level)}"

    def _matches(self, row: MappingRow) -> RowMatches:
        needs_an_object = row.means in DOORS or row.means is Meaning.START
        if needs_an_object and not rows_about([row], RowSubject.OBJECTS):
            return RowMatches("Only objects can mean that", [], 1)
        if row.means in DOORS:
            return self._doors(row)
        finders = {
            RowSubject.TILES: self._of_tiles,
            RowSubject.OBJECTS: self._of_objects,
            RowSubject.TILE_LAYERS: self._of_tile_layers,
            RowSubject.TILE_SHAPES: self._of_shapes,
            RowSubject.IMAGE_LAYERS: self._of_images,
        }
        if needs_an_object:
            del finders[RowSubject.TILES]
        parts = [find(row) for subject, find in finders.items() if rows_about([row], subject)]
        summary = "; ".join(part.summary for part in parts if part.listed) or "Nothing"
        return RowMatches(summary, [match for part in parts for match in part.listed][:MOST_LISTED])

    def _doors(self, row: MappingRow) -> RowMatches:
        alone = self.project.swap(settings=self.project.settings.swap(mapping=(row,)))
        doors = [door for own in object_doors(alone).values() for door in own]
        doors.sort(key=lambda door: not door.fault)
        listed = []
        for door in doors[:MOST_LISTED]:
            remark = door.fault
            if goal := door.goal:
                remark = f"to {alone.maps[goal.map_id].label}, at {goal.cell.x}, {goal.cell.y}"
            listed.append(RowMatch(place_in((alone.maps[door.map_id], door.thing)), remark, bool(door.fault)))
        faults = sum(bool(door.fault) for door in doors)
        summary = counted(len(doors), "door") + (f", {faults:,} to nowhere" if faults else "")
        return RowMatches(summary if doors else "Nothing", listed, faults)

    def _of_objects(self, row: MappingRow) -> RowMatches:
        found = [(home, thing) for home, thing, told in self.objects if row_fits(row, told)]
        listed = [RowMatch(place_in(pair), pair[1].category) for pair in found[:MOST_LISTED]]
        return RowMatches(counted(len(found), "object"), listed)

    def _of_tiles(self, row: MappingRow) -> RowMatches:
        return self._listed_tiles(self._fitting_tiles(row))

    def _fitting_tiles(self, row: MappingRow) -> list[tuple[Tileset, MapTile]]:
        found = [(tileset, tile) for tileset, tile, told in self.tiles if row_fits(row, told)]
        if row.tile and not found and (tileset := self.project.tilesets.get(row.tile.tileset)):
            tile = tileset.stored(row.tile.place)
            if row_fits(row, things.describe_tile(self.project, tileset.id, tile)):
                found = [(tileset, tile)]
        return found

    def _of_shapes(self, row: MappingRow) -> RowMatches:
        def has_one(tile: MapTile) -> bool:
            shapes = things.outlined_shapes(tile)
            return any(row_fits(row, things.describe_shape(self.project, shape)) for shape in shapes)

        return self._listed_tiles([(tileset, tile) for tileset, tile, _ in self.tiles if has_one(tile)])

    def _listed_tiles(self, found: list[tuple[Tileset, MapTile]]) -> RowMatches:
        counts = [(self._painted[tileset.id, tile.place], tileset, tile) for tileset, tile in found]
        counts.sort(key=lambda each: -each[0])
        listed = []
        for count, tileset, tile in counts[:MOST_LISTED]:
            place = Place(f"{tileset.label} › {tile_name(tile)}", subject=Tiles(tileset.id, (tile.place,)))
            listed.append(RowMatch(place, counted(count, "cell")))
        wanted = {(tileset.id, tile.place) for count, tileset, tile in counts if count}
        cells = counted(sum(int(self._cells_with(game_map, wanted).sum()) for game_map in self.maps), "cell")
        return RowMatches(f"{counted(len(found), 'tile')} on {cells}", listed)

    def _cells_with(self, game_map: Map, tiles: set[_Tile]) -> NDArray[np.bool_]:
        """A cell with several of them counts once."""
        covered = np.zeros((game_map.height, game_map.width), np.bool_)
        for layer in game_map.layers_underfoot():
            if here := tiles & self._painted_on(game_map, layer).keys():
                wanted = [pack_tile(game_map.tilesets.index(key) + 1, place) for key, place in here]
                covered |= np.isin(read_whole(layer.cells) & np.uint32((1 << FLIP_SHIFT) - 1), wanted)
        return covered

    def _of_tile_layers(self, row: MappingRow) -> RowMatches:
        listed, total = [], 0
        for game_map in self.maps:
            for layer in game_map.tiles:
                told = things.describe_layer(self.project, game_map, layer)
                if any(name_fits(row.layer, name) for name in told.layer_names):
                    count = sum(self._fitting_cells(row, game_map, layer, told))
                    if count or row_fits(row, told):
                        listed.append(RowMatch(_place_of(game_map, layer.id), counted(count, "cell")))
                    total += count
        return RowMatches(f"{counted(total, 'cell')} on {counted(len(listed), 'layer')}", listed)

    def _fitting_cells(self, row: MappingRow, home: Map, layer: Layer, told: Description) -> Iterator[int]:
        for (key, place), count in self._painted_on(home, layer).items():
            tileset = self.project.tilesets.get(key)
            tile = tileset.stored(place) if tileset else MapTile(place=place)
            if row_fits(row, things.describe_painted(told, things.describe_tile(self.project, key, tile))):
                yield count

    def _of_images(self, row: MappingRow) -> RowMatches:
        listed = [
            RowMatch(_place_of(game_map, layer.id))
            for game_map in self.maps
            for layer in game_map.image_layers
            if row_fits(row, things.describe_layer(self.project, game_map, layer))
        ]
        return RowMatches(counted(len(listed), "layer"), listed)


def _place_of(game_map: Map, layer_id: str) -> Place:
    words = f"{game_map.label} › {game_map.in_effect[layer_id].label}"
    return Place(words, game_map.id, subject=OnMap(game_map.id, layer_id))
