"""Packs a part against its last version, so that a stroke costs only the chunks that it changed."""

from typing import Any, BinaryIO

from engine.model.frozen import same
from engine.model.grid import EMPTY_CHUNK, Grid
from engine.model.maps import Map
from engine.storage.layout import Contested, Part, content_of, read_part, record_in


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
    names = Map.model_fields.keys() - {"tiles", "overrides"}
    others = all(getattr(part, name) is getattr(last, name) for name in names)
    layers = (tuple(layer.swap(cells=None) for layer in each.tiles) for each in (part, last))
    return others and same(*layers)


def pack(part: Part | None, last: Part | None, blobs: list[bytes]) -> dict[str, Any] | None:
    """Returns what is to be told in JSON, and adds the rest to `blobs`."""
    if part is None:
        return None
    told: dict[str, Any] = {"chunks": {}}
    if not _is_only_painted(part, last):
        blobs.append(content_of(_with_grids(part, _bases(part, None))))
        told["size"] = len(blobs[-1])
    for (key, grid), base in zip(_grids(part).items(), _bases(part, last).values(), strict=True):
        for row, (band, old) in enumerate(zip(grid.bands, base.bands, strict=True)):
            if band is not old:
                for column in range(len(band)):
                    if band[column] != old[column]:
                        told["chunks"].setdefault(key, []).append((column, row))
                        blobs.append(band[column])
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
