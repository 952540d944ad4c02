"""`engine.model.ground.ground_at` for many cells at once. A property test keeps the two alike."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from editor.document.blocks import Cells, read_blocks
from editor.document.caches import by_equality
from editor.painting.cell_table import CellTable
from engine.model.cells import (
    EDGES_BITS,
    HAS_EDGES,
    HAS_PASSABILITY,
    PASSABILITY_BITS,
    REGION_BITS,
    in_slot,
    pack_override,
    unpack_tile,
)
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.grid import CHUNK, Grid
from engine.model.ground import with_mapped_ground, with_mapped_tiles
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.scene.draw import Rect
from engine.scene.placement import Tilesets, tilesets_of

GROUND_BITS = PASSABILITY_BITS | EDGES_BITS  # of an override; the others are its region
_EXISTS = HAS_PASSABILITY | HAS_EDGES
_CELLS_AT_ONCE = 1 << 16
_A_TILE, _HIDES_EDGES = 1 << 31, 1 << 30
_PASSABILITY_WIDTH = HAS_PASSABILITY.bit_length() - 1


def overlay(under: Cells, over: Cells) -> Cells:
    """Override cells, with whatever `over` states in place of what `under` does."""
    stated = (over & HAS_PASSABILITY != 0) * np.uint32(PASSABILITY_BITS)
    stated |= (over & HAS_EDGES != 0) * np.uint32(EDGES_BITS)
    stated |= (over & REGION_BITS != 0) * np.uint32(REGION_BITS)
    merged: Cells = under & ~stated | over
    return merged


def _table_of(tilesets: Tilesets) -> CellTable:
    def stated_by(cell: int) -> int:
        if not cell:
            return 0
        slot, place, flip = unpack_tile(cell)
        tileset = in_slot(tilesets, slot)
        tile = tileset.stored(place) if tileset else MapTile(place=place)
        return (
            _A_TILE
            | _HIDES_EDGES * tile.hides_edges
            | pack_override(tile.passability, tile.edges.turned(flip))
        )

    return CellTable(stated_by)


class GroundReader:
    """Remembers what each tile states for as long as it is asked about the same tilesets."""

    def __init__(self) -> None:
        self._table_for = by_equality(_table_of)

    def read(self, project: Project, game_map: Map, area: Rect) -> Cells:
        """Each cell's passability and edges, packed as an override is; 0 where there is no cell."""
        rows = max(CHUNK, _CELLS_AT_ONCE // area.width)
        tops = range(area.y, area.bottom, rows)
        bands = (Rect(area.x, y, area.width, min(rows, area.bottom - y)) for y in tops)
        game_map = with_drawn_tiles(project, game_map, area)
        return np.concatenate([self.sample(project, game_map, partial(read_blocks, area=b)) for b in bands])

    def sample(
        self, project: Project, game_map: Map, part: Callable[[Sequence[Grid]], Cells], mark: int = 0
    ) -> Cells:
        """`part` reads the wanted cells from grids. Those that were painted also get `mark`."""
        game_map = with_drawn_tiles(project, game_map)
        mapped = with_mapped_ground(project, game_map).overrides
        cells = part([mapped, *(layer.cells for layer in game_map.layers_underfoot())])
        overrides = cells[0] & np.uint32(GROUND_BITS)
        stated = self._table_for(tilesets_of(with_mapped_tiles(project), game_map))(cells[1:])
        kept_bits = ~((stated >> _PASSABILITY_WIDTH & 1) * np.uint32(PASSABILITY_BITS))
        kept_bits[stated & _HIDES_EDGES != 0] &= ~np.uint32(EDGES_BITS)
        ground = np.zeros(overrides.shape, np.uint32)
        for kept, added in zip(kept_bits, stated, strict=True):
            ground &= kept
            ground |= added
        if overrides.any():
            painted = overrides
            if mark and mapped is not game_map.overrides:
                painted = part([game_map.overrides])[0] & np.uint32(GROUND_BITS)
            ground = overlay(ground, overrides) | (painted != 0) * np.uint32(mark)
        ground |= np.uint32(_EXISTS) if game_map.open_ground else (ground != 0) * np.uint32(_EXISTS)
        return ground & ~np.uint32(_A_TILE | _HIDES_EDGES)
