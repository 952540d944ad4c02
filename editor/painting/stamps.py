"""Blocks of cells to paint with: from the palette, the map, the clipboard or a prefab."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from editor.document.blocks import Cells, grid_of, read_whole
from editor.document.edits.copies import relocated
from editor.document.edits.map_edits import Thing, things_on, with_things
from editor.document.edits.object_edits import with_flip
from editor.painting.regions import turn_array
from engine.model.cells import (
    EDGES_SHIFT,
    FLIP_SHIFT,
    MAX_SLOTS,
    REGION_BITS,
    SLOT_BITS,
    SLOT_SHIFT,
    in_slot,
    pack_override,
    pack_region,
    pack_tile,
    unpack_tile,
)
from engine.model.geometry import ONE_CELL, ORIGIN, Edges, Flip, OrderedPair
from engine.model.grid import CHUNK, Grid
from engine.model.ids import new_id
from engine.model.layers import ObjectLayer
from engine.model.maps import Depth, Layer, Map
from engine.model.objects import MapObject

_MOST_LISTED = 1 << 18
_UNNAMED = "current-layer"


class SourceLayer(NamedTuple):
    """The layer that tiles came from. They go to one of its name, or to itself if it was renamed."""

    id: str
    name: str
    depth: Depth
    # What a layer that has to be added for them is like.
    in_game: bool = True
    opacity: float = 1.0
    tint: str | None = None
    offset: OrderedPair = ORIGIN


class Plane(NamedTuple):
    cells: Cells
    home: SourceLayer | None = None  # None: whichever layer is current


@dataclass(frozen=True, eq=False)
class Stamp:
    """A cell of 0 leaves the map as it is. Slots refer to the stamp's own tilesets."""

    size: OrderedPair
    planes: tuple[Plane, ...] = ()  # bottom first
    tilesets: tuple[str, ...] = ()
    ground: Cells | None = None  # overrides
    things: tuple[Thing, ...] = ()  # placed from the stamp's corner
    label: str = ""  # of the undo step that puts it down
    was_cut: bool = False  # its things keep their ids, as long as no map has them
    object_layers: tuple[ObjectLayer, ...] = ()  # that its objects came from
    cell_size: OrderedPair = ONE_CELL  # of that map, since objects are measured in pixels

    @property
    def is_empty(self) -> bool:
        return not (self.things or any(cells.any() for cells in self.grids()))

    @property
    def is_regions_alone(self) -> bool:
        """Whether it paints encounter regions and nothing else."""
        if self.planes or self.things or self.ground is None:
            return False
        return not (self.ground & ~np.uint32(REGION_BITS)).any()

    def grids(self) -> list[Cells]:
        """The cells of its planes, and then its overrides."""
        tiles = [plane.cells for plane in self.planes]
        return tiles if self.ground is None else [*tiles, self.ground]

    @cached_property
    def tiles(self) -> list[int]:
        """The distinct cells of its planes."""
        return sorted({cell for plane in self.planes for cell in np.unique(plane.cells).tolist()} - {0})

    @cached_property
    def used_tilesets(self) -> list[str]:
        seen = np.zeros(MAX_SLOTS + 1, np.bool_)
        for cells, _ in self.planes:
            for top in range(0, len(cells), CHUNK):
                seen[cells[top : top + CHUNK] >> SLOT_SHIFT & MAX_SLOTS] = True
        return list(compress(self.tilesets, seen[1:]))

    def places_in(self, tileset_id: str) -> tuple[OrderedPair, ...]:
        """Its distinct tiles from one tileset; none if it is too large to be worth showing in a palette."""
        if self.size.x * self.size.y > _MOST_LISTED:
            return ()
        tiles = map(unpack_tile, self.tiles)
        return tuple(dict.fromkeys(p for slot, p, _ in tiles if in_slot(self.tilesets, slot) == tileset_id))

    def for_slots(self, tilesets: tuple[str, ...]) -> "Stamp":
        """The same tiles under a map's slots. Tiles of tilesets that it does not list are left out."""
        if self.tilesets == tilesets[: len(self.tilesets)]:
            return self
        slots = np.zeros(MAX_SLOTS + 1, np.uint32)
        for slot, tileset in enumerate(self.tilesets, 1):
            if tileset in tilesets:
                slots[slot] = tilesets.index(tileset) + 1 << SLOT_SHIFT

        def renumbered(cells: Cells) -> Cells:
            new = slots[(cells & SLOT_BITS) >> SLOT_SHIFT]
            return np.asarray(np.where(new != 0, cells & ~np.uint32(SLOT_BITS) | new, new))

        return replace(self._with_planes(renumbered), tilesets=tilesets)

    def turned(self, flip: Flip) -> "Stamp":
        """As if the whole stamp were one tile with this flip."""
        size = OrderedPair(*self.size[::-1]) if flip & Flip.DIAGONAL else self.size
        flips = np.array([int(Flip(old).then(flip)) << FLIP_SHIFT for old in range(8)], np.uint32)
        edges = np.array([int(Edges(old).turned(flip)) << EDGES_SHIFT for old in range(256)], np.uint32)

        def tiles(cells: Cells) -> Cells:
            turned = cells & (1 << FLIP_SHIFT) - 1 | flips[cells >> FLIP_SHIFT]
            return turn_array(np.where(cells != 0, turned, cells), flip)

        ground = self.ground
        if ground is not None:
            marks = ground >> EDGES_SHIFT & 0xFF
            ground = turn_array(ground ^ marks << EDGES_SHIFT | edges[marks], flip)
        things = tuple(
            with_flip(thing, self.cell_size, flip, size)
            if isinstance(thing, MapObject)
            else relocated(thing, partial(flip.turn_cell, size=size), flip)
            for thing in self.things
        )
        return replace(self._with_planes(tiles), size=size, ground=ground, things=things)

    def _with_planes(self, change: Callable[[Cells], Cells]) -> "Stamp":
        return replace(self, planes=tuple(Plane(change(plane.cells), plane.home) for plane in self.planes))


def block_stamp(cells: Cells, tilesets: tuple[str, ...]) -> Stamp:
    """Of one plane, which goes on whichever layer is current."""
    return Stamp(OrderedPair(cells.shape[1], cells.shape[0]), (Plane(cells),), tilesets)


def tile_stamp(tileset_id: str, places: Sequence[OrderedPair]) -> Stamp:
    """The tiles as they lie in their sheet."""
    columns, rows = zip(*places, strict=True)
    left, top = min(columns), min(rows)
    cells = np.zeros((max(rows) - top + 1, max(columns) - left + 1), np.uint32)
    for place in places:
        cells[place.y - top, place.x - left] = pack_tile(1, place)
    return block_stamp(cells, (tileset_id,))


def row_stamp(tiles: Sequence[tuple[str, OrderedPair]]) -> Stamp:
    """Tiles of any tilesets, side by side."""
    tilesets = tuple(dict.fromkeys(key for key, _ in tiles))
    cells = [pack_tile(tilesets.index(key) + 1, place) for key, place in tiles]
    return block_stamp(np.array([cells], np.uint32), tilesets)


def ground_stamp(passability: int | None = None, edges: Edges | None = None) -> Stamp:
    return Stamp(OrderedPair(1, 1), ground=np.array([[pack_override(passability, edges)]], np.uint32))


def region_stamp(region: int) -> Stamp:
    return Stamp(OrderedPair(1, 1), ground=np.array([[pack_region(region)]], np.uint32))


def as_map(stamp: Stamp, cell_size: OrderedPair) -> Map:
    """A small map of its own, which can be drawn and stored."""
    tilesets = tuple(stamp.used_tilesets)
    layers = tuple(
        Layer(**(home or SourceLayer(_UNNAMED, "", Depth.BELOW_ACTORS))._asdict(), cells=grid_of(cells))
        for cells, home in stamp.for_slots(tilesets).planes
    )
    content = Map(
        id=new_id("stamp"),
        name="",
        width=stamp.size.x,
        height=stamp.size.y,
        cell_size=cell_size,
        tilesets=tilesets,
        tiles=layers,
        object_layers=stamp.object_layers,
        overrides=Grid.empty(*stamp.size) if stamp.ground is None else grid_of(stamp.ground),
    )
    return with_things(content, stamp.things)


def as_stamp(content: Map) -> Stamp:
    """The reverse of `as_map`."""
    planes = tuple(
        Plane(read_whole(layer.cells), None if layer.id == _UNNAMED else source_layer(layer))
        for layer in content.tiles
    )
    ground = None if content.overrides.is_empty() else read_whole(content.overrides)
    return Stamp(
        content.size,
        planes,
        content.tilesets,
        ground,
        things_on(content),
        object_layers=content.object_layers,
        cell_size=content.cell_size,
    )


def source_layer(layer: Layer) -> SourceLayer:
    return SourceLayer(*(getattr(layer, field) for field in SourceLayer._fields))
