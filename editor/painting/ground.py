"""`engine.model.ground.ground_at` for many cells at once. A property test keeps the two alike."""

from collections.abc import Callable
from functools import partial

import numpy as np

from editor.document.blocks import Cells, read_block
from editor.painting.cell_table import CellTable
from engine.model.cells import EDGES_BITS, HAS_EDGES, HAS_PASSABILITY, PASSABILITY_BITS, pack_override
from engine.model.grid import Grid
from engine.model.ground import tile_in
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.placement import Tilesets, tilesets_of

_EXISTS = HAS_PASSABILITY | HAS_EDGES
_A_TILE = 1 << 31
_PASSABILITY_WIDTH = HAS_PASSABILITY.bit_length() - 1


def overlay(under: Cells, over: Cells) -> Cells:
    """Override cells, with whatever `over` states in place of what `under` does."""
    stated = (over & HAS_PASSABILITY != 0) * np.uint32(PASSABILITY_BITS)
    stated |= (over & HAS_EDGES != 0) * np.uint32(EDGES_BITS)
    merged: Cells = under & ~stated | over
    return merged


class GroundReader:
    """Remembers what each tile states for as long as it is asked about the same tilesets."""

    def __init__(self) -> None:
        self._table: tuple[Tilesets, CellTable] | None = None

    def read(self, project: Project, game_map: Map, area: Rect) -> Cells:
        return self.sample(project, game_map, partial(read_block, area=area))

    def sample(self, project: Project, game_map: Map, part: Callable[[Grid], Cells], mark: int = 0) -> Cells:
        """Each cell's passability and edges, packed as an override is; 0 where there is no cell.

        `part` reads the wanted cells from a grid. Those that have an override also get the bits of `mark`.
        """
        table, overrides = self._table_for(project, game_map), part(game_map.overrides)
        ground = np.zeros(overrides.shape, np.uint32)
        for layer in game_map.layers_underfoot():
            if (cells := part(layer.cells)).any():
                stated = table(cells)
                ground &= ~((stated >> _PASSABILITY_WIDTH & 1) * np.uint32(PASSABILITY_BITS))
                ground |= stated
        if overrides.any():
            ground = overlay(ground, overrides) | (overrides != 0) * np.uint32(mark)
        ground |= (ground != 0) * np.uint32(_EXISTS)
        return ground & ~np.uint32(_A_TILE)

    def _table_for(self, project: Project, game_map: Map) -> CellTable:
        def stated_by(cell: int) -> int:
            if not cell:
                return 0
            tile, flip = tile_in(project, game_map, cell)
            return _A_TILE | pack_override(tile.passability, tile.edges.turned(flip))

        tilesets = tilesets_of(project, game_map)
        if self._table is None or self._table[0] != tilesets:
            self._table = tilesets, CellTable(stated_by)
        return self._table[1]
