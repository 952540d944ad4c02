"""`engine.model.ground.ground_at` for a whole rectangle at once. A property test keeps the two alike."""

import numpy as np

from editor.document.blocks import Cells, read_block
from editor.painting.cell_table import CellTable
from engine.model.cells import EDGES_BITS, HAS_EDGES, HAS_PASSABILITY, PASSABILITY_BITS, pack_override
from engine.model.ground import tile_in
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.placement import Tilesets, tilesets_of

_EXISTS = HAS_PASSABILITY | HAS_EDGES
_A_TILE = 1 << 31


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

    def read(self, project: Project, game_map: Map, area: Rect, stride: int = 1) -> Cells:
        """Each cell's passability and edges, packed as an override is; 0 where there is no cell."""
        table = self._table_for(project, game_map)
        overrides = read_block(game_map.overrides, area)[::stride, ::stride]
        ground = np.zeros(overrides.shape, np.uint32)
        for layer in game_map.layers_underfoot():
            stated = table(read_block(layer.cells, area)[::stride, ::stride])
            ground[stated & HAS_PASSABILITY != 0] &= ~np.uint32(PASSABILITY_BITS)
            ground |= stated
        ground = overlay(ground, overrides)
        return np.where(ground != 0, ground & ~np.uint32(_A_TILE) | _EXISTS, ground)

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
