"""Which object or layer the mapping has a cell's passability or edges from."""

from engine.model.cells import EDGES_SHIFT, HAS_PASSABILITY
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK
from engine.model.layers import Layer
from engine.model.maps import Map
from engine.model.meaning.footprints import CellBox, corners_on, footprint_of
from engine.model.meaning.marks import MarkSheet, as_chunk
from engine.model.meaning.objects import meant_objects
from engine.model.meaning.tile_layers import CELLS, LayerMarks
from engine.model.meaning.tilesets import mapped_tilesets
from engine.model.objects import MapObject
from engine.model.project import Project


def laid_by(project: Project, game_map: Map, cell: OrderedPair, edges: bool) -> MapObject | Layer | None:
    """The topmost that gives the cell `edges`, or else a passability."""
    bits, key = 0xFFFF << EDGES_SHIFT if edges else HAS_PASSABILITY, (cell.x // CHUNK, cell.y // CHUNK)

    def marks_it(chunks: dict[tuple[int, int], int]) -> bool:
        return bool(
            CELLS.unpack(as_chunk(chunks.get(key, 0)))[cell.y % CHUNK * CHUNK + cell.x % CHUNK] & bits
        )

    around = CellBox(cell.x - 1, cell.y - 1, cell.x + 2, cell.y + 2)
    for thing, _, verdict in reversed(meant_objects(project, game_map)):
        sheet, corners = MarkSheet(game_map.size), corners_on(game_map, thing)
        sheet.add(footprint_of(corners, thing.shape != "polyline", game_map.cell_size, around), verdict)
        if marks_it(sheet.chunks()):
            return thing
    tilesets = list(map(mapped_tilesets(project).get, game_map.tilesets))
    for layer in reversed(game_map.tiles_in_effect):
        chunk = layer.cells.bands[key[1]][key[0]]
        if marks_it(LayerMarks(project, tilesets, game_map, layer).of_chunk(key, chunk)):
            return layer
    return None
