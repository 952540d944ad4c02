"""Writes the cells that were edited into a map's file. All others keep their numbers, known here or not."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from editor.document.blocks import Cells, window
from editor.formats.importing.files import looks_like_xml
from editor.formats.importing.origins import MapOrigin
from editor.formats.tiled import cells
from editor.formats.tiled.documents import TiledLayer, TiledMap, parse_document
from editor.formats.tiled.patching.cell_text import CellFormat, CellPiece
from editor.formats.tiled.patching.file_text import FileText
from engine.scene.draw import Rect

_CHUNK = 16


class StoredMap:
    """A map's file as a document, which is read only once that is needed."""

    def __init__(self, origin: MapOrigin) -> None:
        self._origin = origin

    @cached_property
    def document(self) -> TiledMap:
        return TiledMap.model_validate(parse_document(Path(self._origin.path), self._origin.content or b""))

    @cached_property
    def layers(self) -> dict[str, TiledLayer]:
        """By the ids that they have here."""
        return dict(zip(self._origin.layers, _in_order(self.document.layers), strict=True))

    @cached_property
    def cell_format(self) -> CellFormat:
        """That of its first tile layer."""
        content = self._origin.content or b""
        for layer in self.layers.values():
            if layer.type == "tilelayer":
                is_stated = "encoding" in layer.model_fields_set or not looks_like_xml(content)
                return CellFormat(layer.encoding if is_stated else "", layer.compression or "")
        return CellFormat()

    def highest_gid(self) -> int:
        gids = [thing.gid & cells.GID_BITS for layer in self.layers.values() for thing in layer.objects]
        for layer in self.layers.values():
            pieces = cells.read_pieces(self.document, layer) if layer.type == "tilelayer" else []
            gids += [int((piece & cells.GID_BITS).max()) for _, piece in pieces]
        return max(gids, default=0)


def _in_order(layers: Sequence[TiledLayer]) -> Iterator[TiledLayer]:
    for layer in layers:
        yield layer
        if layer.type == "group":
            yield from _in_order(layer.layers)


def write_cells(
    text: FileText[Any],
    stored: StoredMap,
    key: str,
    old: cells.Piece | None,
    new: cells.Piece,
    style: CellFormat,
) -> None:
    """`old` and `new` are a layer's global ids as they were read and as they are, each where it lies.

    `style` is for a layer that is new.
    """
    if old and old[0] == new[0] and np.array_equal(old[1], new[1]):
        return
    layer = stored.layers[key] if old else None
    pieces = cells.read_pieces(stored.document, layer) if layer else []
    area = new[0].united(old[0]) if old else new[0]
    now = cells.assemble([new], area)
    if old:
        now = np.where(cells.assemble([old], area) == now, cells.assemble(pieces, area), now)
    if stored.document.infinite or (layer and layer.chunks):
        chunks = layer.chunks if layer and len(pieces) == len(layer.chunks) else []
        text.put_chunks(text.nodes[key], _chunks(pieces if chunks else [], area, now), style)
    elif pieces and pieces[0][0] == area == new[0]:
        text.put_data(text.nodes[key], CellPiece(area, now, 0, pieces[0][1]), style)
    else:
        text.put_data(text.nodes[key], CellPiece(new[0], now[window(new[0], area)]), style)


def _chunks(pieces: Sequence[cells.Piece], area: Rect, now: Cells) -> list[CellPiece]:
    """The file's chunks with `now` laid over them, and new ones for what they do not cover."""
    chunks, uncovered = [], now != 0
    for index, (place, before) in enumerate(pieces):
        after = before.copy()
        if inside := place.clipped(area):
            after[window(inside, place)] = now[window(inside, area)]
            uncovered[window(inside, area)] = False
        chunks.append(CellPiece(place, after, index, before))
    width, height = pieces[0][0][2:] if pieces else (_CHUNK, _CHUNK)
    rows, columns = np.nonzero(uncovered)
    corners = np.unique(np.stack([(rows + area.y) // height, (columns + area.x) // width], 1), axis=0)
    places = [Rect(x * width, y * height, width, height) for y, x in corners.tolist()]
    added = [CellPiece(place, cells.assemble([(area, now)], place)) for place in places]
    return sorted([*chunks, *added], key=lambda chunk: (chunk.area.y, chunk.area.x)) if added else chunks
