"""Packs a part against its last version, so that a stroke costs only the chunks that it changed."""

import json
from itertools import compress, count
from operator import ne
from typing import Any, BinaryIO

from engine.model.frozen import Record, same
from engine.model.grid import EMPTY_CHUNK, Grid
from engine.model.maps import Map
from engine.storage.canonical import stored_fields
from engine.storage.layout import Contested, Part, content_of, read_part, record_in
from engine.storage.migrations import current_format


def _map_in(part: Part | None) -> Map | None:
    return record if isinstance(record := record_in(part), Map) else None


def _grids(part: Part | None) -> dict[str, Grid]:
    game_map = _map_in(part)
    return game_map.grids() if game_map else {}


def _with_grids(part: Part, grids: dict[str, Grid]) -> Part:
    if (game_map := _map_in(part)) is None:
        return part
    layers = tuple(layer.swap(cells=grids[layer.id]) for layer in game_map.tiles)
    game_map = game_map.swap(tiles=layers, overrides=grids[""])
    return part._replace(record=game_map) if isinstance(part, Contested) else game_map


def _bases(part: Part, last: Part | None) -> dict[str, Grid]:
    """For each grid, what its chunks are told against."""
    old, bases = _grids(last), {}
    for key, grid in _grids(part).items():
        fits = key in old and (old[key].width, old[key].height) == (grid.width, grid.height)
        bases[key] = old[key] if fits else Grid.empty(grid.width, grid.height)
    return bases


def _is_only_painted(part: Part, last: Part | None) -> bool:
    if not (isinstance(part, Map) and isinstance(last, Map)):
        return False
    if len(part.tiles) != len(last.tiles):
        return False
    for name in Map.__pydantic_fields__.keys() - {"tiles", "overrides"}:
        if part.__dict__[name] is not last.__dict__[name]:
            return False
    layers = zip(part.tiles, last.tiles, strict=True)
    return all(new is old or same(new.swap(cells=None), old.swap(cells=None)) for new, old in layers)


def _content_without_cells(part: Part) -> bytes:
    bare = _with_grids(part, _bases(part, None))
    if not isinstance(bare, Record):
        return content_of(bare)
    # Nobody reads or merges this, and laying it out as in its file takes ten times as long.
    return json.dumps({"format": current_format(), **stored_fields(bare)}).encode()


def pack(part: Part | None, last: Part | None, blobs: list[bytes]) -> dict[str, Any] | None:
    """Returns what is to be told in JSON, and adds the rest to `blobs`."""
    if part is None:
        return None
    told: dict[str, Any] = {"chunks": {}}
    if not _is_only_painted(part, last):
        blobs.append(_content_without_cells(part))
        told["size"] = len(blobs[-1])
    for (key, grid), base in zip(_grids(part).items(), _bases(part, last).values(), strict=True):
        if grid is base:
            continue
        places = [
            (column, row)
            for row, (band, old) in enumerate(zip(grid.bands, base.bands, strict=True))
            if band is not old
            for column in compress(count(), map(ne, band, old))
        ]
        if places:
            told["chunks"][key] = places
            blobs += [grid.bands[row][column] for column, row in places]
    return told


def unpack(path: str, told: dict[str, Any] | None, last: Part | None, blobs: BinaryIO) -> Part | None:
    """Raises FileError, or ValueError and its like if `told` makes no sense."""
    if told is None:
        return None
    part = read_part(path, blobs.read(told["size"]), path) if "size" in told else last
    if part is None:
        raise ValueError("it changes a part that it never gave")
    grids = _bases(part, last)
    for key, places in told["chunks"].items():
        chunks = {(column, row): blobs.read(len(EMPTY_CHUNK)) for column, row in places}
        if any(len(chunk) != len(EMPTY_CHUNK) for chunk in chunks.values()):
            raise ValueError("its cells are cut short")
        if not all(grids[key].can_hold(*place, chunk) for place, chunk in chunks.items()):
            raise ValueError("it has cells outside the map")
        grids[key] = grids[key].with_chunks(chunks)
    return _with_grids(part, grids)
