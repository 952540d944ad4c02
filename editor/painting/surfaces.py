"""What tools paint on. Every tool works on every surface."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from editor.document.blocks import Cells, Mask, read_block, write_block
from editor.document.map_edits import with_cells
from editor.document.tileset_edits import usual_tile_size
from editor.painting.ground import GroundReader, overlay
from editor.painting.stamps import Stamp
from engine.model.cells import EDGES_BITS, HAS_EDGES, PASSABILITY_BITS
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_CELL_SIDE
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.scene.draw import Rect


class Surface(Protocol):
    """Areas lie inside the map. An edit that changes nothing returns the very same map."""

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        """A fill spreads over cells that are equal in this."""

    def pick(self, project: Project, game_map: Map, area: Rect) -> Stamp: ...

    def paint(
        self, project: Project, game_map: Map, area: Rect, mask: Mask, stamp: Stamp, origin: OrderedPair
    ) -> Map: ...

    def erase(self, game_map: Map, area: Rect, mask: Mask) -> Map: ...


@dataclass(frozen=True)
class TileSurface:
    layer_id: str

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        return read_block(self._layer(game_map).cells, area)

    def pick(self, project: Project, game_map: Map, area: Rect) -> Stamp:
        """From this layer or, where that has nothing, from the topmost one that has."""
        for layer in (self._layer(game_map), *reversed(game_map.layers_as_drawn())):
            cells = read_block(layer.cells, area)
            if cells.any():
                break
        return Stamp(cells.copy(), game_map.tilesets)

    def paint(
        self, project: Project, game_map: Map, area: Rect, mask: Mask, stamp: Stamp, origin: OrderedPair
    ) -> Map:
        needed = [name for name in stamp.used_tilesets if name in project.tilesets]
        slots = game_map.tilesets + tuple(
            name for name in dict.fromkeys(needed) if name not in game_map.tilesets
        )
        cells = stamp.for_slots(slots).repeated(area, origin)
        layer = self._layer(game_map)
        painted = with_cells(game_map, layer, write_block(layer.cells, area, cells, mask & (cells != 0)))
        if painted is game_map:
            return game_map
        if slots != game_map.tilesets:
            painted = painted.evolve(tilesets=slots)
        size = usual_tile_size(project.tilesets[needed[0]]) if needed else None
        if size and size != game_map.cell_size and max(size) <= MAX_CELL_SIDE and is_unpainted(game_map):
            painted = painted.evolve(cell_size=size)
        return painted

    def erase(self, game_map: Map, area: Rect, mask: Mask) -> Map:
        layer = self._layer(game_map)
        return with_cells(
            game_map, layer, write_block(layer.cells, area, np.zeros(mask.shape, np.uint32), mask)
        )

    def _layer(self, game_map: Map) -> Layer:
        layer = game_map.layer(self.layer_id)
        assert layer
        return layer


def is_unpainted(game_map: Map) -> bool:
    """Such a map adopts the cell size of the first tileset that is painted on it."""
    return all(layer.cells.is_empty() for layer in game_map.tiles)


@dataclass(frozen=True)
class GroundSurface:
    """Passability and edges, painted as overrides. Erasing hands a cell back to its tiles."""

    _reader: GroundReader = field(default_factory=GroundReader)

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        return self._reader.read(project, game_map, area) & np.uint32(PASSABILITY_BITS)

    def pick(self, project: Project, game_map: Map, area: Rect) -> Stamp:
        ground = self._reader.read(project, game_map, area)
        return Stamp(np.where(ground & EDGES_BITS == HAS_EDGES, ground & PASSABILITY_BITS, ground))

    def paint(
        self, project: Project, game_map: Map, area: Rect, mask: Mask, stamp: Stamp, origin: OrderedPair
    ) -> Map:
        return self._write(
            game_map, area, overlay(read_block(game_map.overrides, area), stamp.repeated(area, origin)), mask
        )

    def erase(self, game_map: Map, area: Rect, mask: Mask) -> Map:
        return self._write(game_map, area, np.zeros(mask.shape, np.uint32), mask)

    @staticmethod
    def _write(game_map: Map, area: Rect, cells: Cells, mask: Mask) -> Map:
        overrides = write_block(game_map.overrides, area, cells, mask)
        return game_map if overrides is game_map.overrides else game_map.evolve(overrides=overrides)
