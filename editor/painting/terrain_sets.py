"""Which tile of a terrain set fits where.

In a set of 47 or 16 tiles a terrain owns cells, and a tile follows from which neighbours are alike. In a
corner set a terrain owns the points between cells, and a tile follows from its four corners.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from editor.document.blocks import Cells
from editor.document.caches import by_identity
from editor.painting import weighted_choice
from editor.painting.cell_table import CellTable
from engine.model import tiles
from engine.model.cells import pack_tile
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.scene.draw import Rect

MAX_KINDS = 254


class Terrain(NamedTuple):
    tileset_id: str
    set_index: int
    kind: int  # from 1

    def find(self, project: Project) -> tiles.TerrainKind | None:
        """None if the project no longer has it."""
        tileset = project.tilesets.get(self.tileset_id)
        sets = tileset.terrains[self.set_index : self.set_index + 1] if tileset else ()
        return next((kind for each in sets for kind in each.kinds[self.kind - 1 : self.kind]), None)


def terrains_of(tileset: tiles.Tileset) -> list[Terrain]:
    return [
        Terrain(tileset.id, index, kind)
        for index, each in enumerate(tileset.terrains)
        for kind in range(1, min(len(each.kinds), MAX_KINDS) + 1)
    ]


def shape_of(tile: tiles.TerrainTile, kind: int) -> int:
    """A bit for each of the eight places around the tile at which it is marked with this kind."""
    return sum(1 << at for at, found in enumerate(tile.around) if found == kind)


def owner_of(tile: tiles.TerrainTile) -> int:
    """Wang sets do not say. Their tile belongs to the kind that lies on the other, not the one around it."""
    if tile.centre:
        return tile.centre
    kinds = set(tile.around) - {0}
    on_top = {kind for kind in kinds if tiles.settled(shape_of(tile, kind)) == shape_of(tile, kind)}
    return max(on_top or kinds, default=0)


def coverage(terrain_set: tiles.TerrainSet, kind: int) -> tuple[int, int]:
    """How many of the shapes that a complete set has are marked for a kind, and how many those are."""
    if terrain_set.matches == "corner":
        return len({shape_of(tile, kind) & ~tiles.SIDES for tile in terrain_set.tiles} - {0}), 15
    shapes = {shape_of(tile, kind) for tile in terrain_set.tiles if owner_of(tile) == kind}
    wanted = tiles.EDGE_SHAPES if terrain_set.matches == "edge" else tiles.BLOB_SHAPES
    return len(shapes.intersection(wanted)), len(wanted)


class TileFitter:
    """Tiles that are marked alike form a group, and are variants of each other. Group 0 is the empty cell."""

    def __init__(self, tileset: tiles.Tileset, terrain_set: tiles.TerrainSet) -> None:
        self.set = terrain_set
        self.by_corners = terrain_set.matches == "corner"
        self.marks: list[tiles.TerrainTile] = [tiles.TerrainTile(place=OrderedPair(0, 0), around=(0,) * 8)]
        self.group_at: dict[OrderedPair, int] = {}
        self.groups = CellTable(self._nearest_corners if self.by_corners else self._nearest_shape)
        alike: dict[object, list[tiles.TerrainTile]] = {}
        for tile in terrain_set.tiles:
            if 0 < max(tile.centre, *tile.around) <= min(len(terrain_set.kinds), MAX_KINDS):
                key = tile.around[1::2] if self.by_corners else (tile.around, owner_of(tile))
                alike.setdefault(key, []).append(tile)
        cells, ends = [0], [1.0]
        for group, variants in enumerate(alike.values(), 1):
            self.marks.append(variants[0])
            self.group_at |= {tile.place: group for tile in variants}
            cells += [pack_tile(0, tile.place) for tile in variants]
            weights = [tileset.stored(tile.place).weight for tile in variants]
            ends += (group + weighted_choice.shares(weights)).tolist()
        self.owners = [owner_of(mark) for mark in self.marks]
        self._cells, self._ends = np.array(cells, np.uint32), np.array(ends)

    def tiles(self, groups: Cells, area: Rect) -> Cells:
        """For each cell of an area a tile of its group, with no slot yet."""
        if len(self._cells) == len(self.marks):
            return self._cells.take(groups)
        return self._cells.take(weighted_choice.choose(self._ends, groups + weighted_choice.noise(area)))

    def kind_of(self, group: int) -> int:
        """The kind that a group's tiles count as. An edge of a corner set counts as what lies on top."""
        if not self.by_corners:
            return self.owners[group]
        corners = set(self.marks[group].around[1::2])
        return max(corners - {self.background} or corners)

    def has_tile_for(self, kind: int) -> bool:
        """Whether a cell can be painted with it."""
        if self.by_corners:
            return kind in self.meetings
        return kind in self.owners

    def places_of(self, kind: int) -> list[OrderedPair]:
        """Its tiles, the most enclosed first."""
        marks = {place: self.marks[group] for place, group in self.group_at.items()}
        if self.by_corners:
            own = [p for p, mark in marks.items() if set(mark.around[1::2]) - {self.background} <= {kind}]
            own = [place for place in own if kind in marks[place].around[1::2]]
        else:
            own = [place for place, mark in marks.items() if owner_of(mark) == kind]
        return sorted(own, key=lambda place: -marks[place].around.count(kind))

    @cached_property
    def meetings(self) -> dict[int, set[int]]:
        """For each kind of a corner set, those that share a tile with it. 0 stands for no terrain."""
        met: dict[int, set[int]] = {}
        for mark in self.marks[1:]:
            for kind in mark.around[1::2]:
                met.setdefault(kind, set()).update(mark.around[1::2])
        return met

    @cached_property
    def background(self) -> int:
        """What the kinds of a corner set lie on: nothing, or else the kind that meets the most others."""
        return min(self.meetings, key=lambda kind: (kind != 0, -len(self.meetings[kind]), kind), default=0)

    def _nearest_shape(self, key: int) -> int:
        """The key's bytes are the shape, the kind that lies around it, and its own kind."""
        shape, outside, kind = tiles.settled(key & 0xFF), key >> 8 & 0xFF, key >> 16

        def misfit(group: int) -> tuple[int, int, bool, int]:
            wrong = shape_of(mark := self.marks[group], kind) ^ shape
            beside = max(found for found in (0, *mark.around) if found != kind)
            return (wrong & tiles.SIDES).bit_count(), wrong.bit_count(), beside != outside, beside

        return min((n for n, owner in enumerate(self.owners) if owner == kind), key=misfit, default=0)

    def _nearest_corners(self, key: int) -> int:
        """Where no tile fits, one that lacks a corner is better than one that has a corner too many."""
        wanted = key.to_bytes(4, "little")

        def misfit(group: int) -> tuple[bool, int, int]:
            pairs = zip(self.marks[group].around[1::2], wanted, strict=True)
            wrong = [found for found, kind in pairs if found != kind]
            misses_a_dab = len(set(wanted)) == 1 and len(wrong) == len(wanted)
            return misses_a_dab, len(wrong) - wrong.count(self.background), len(wrong)

        return min(range(bool(self.background), len(self.marks)), key=misfit)


# By the tileset's identity, since hashing one takes longer than painting with it.
fittings_of: Callable[[tiles.Tileset], list[TileFitter]]
fittings_of = by_identity(lambda tileset: [TileFitter(tileset, each) for each in tileset.terrains], most=16)
