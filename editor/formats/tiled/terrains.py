"""Wang sets, new and old, and the terrains that came before them."""

from collections.abc import Callable, Iterator
from itertools import chain, repeat

from editor.formats.tiled import documents, own_data
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import OrderedPair
from engine.model.tiles import TerrainKind, TerrainSet, TerrainTile

PlaceOf = Callable[[int], OrderedPair | None]


class _OwnData(Record):
    centres: FrozenMap[str, int] = FrozenMap()
    joins: tuple[tuple[int, ...], ...] = ()


def read_terrains(
    tileset: documents.Tileset, place_of: PlaceOf, note: Callable[[str], None]
) -> Iterator[TerrainSet]:
    if tileset.terrains:
        # Stored as top left, top right, bottom left, bottom right, with -1 for none.
        corners = {
            tile.id: [max(0, n + 1) for n in tile.terrain] for tile in tileset.tiles if len(tile.terrain) == 4
        }
        arounds = [(key, [0, c[1], 0, c[3], 0, c[2], 0, c[0]]) for key, c in corners.items()]
        yield _terrain_set(
            documents.WangSet(name="Terrains", type="corner"), tileset.terrains, arounds, place_of
        )
    for wang in tileset.wangsets:
        upright = [tile for tile in wang.wangtiles if not (tile.hflip or tile.vflip or tile.dflip)]
        if len(upright) < len(wang.wangtiles):
            note(f"The flipped tiles of the Wang set “{wang.name}” were left out.")
        # In old files a corner's number counts in its own list, which here follows the edges' list.
        arounds = [
            (
                tile.tileid,
                [n + len(wang.edgecolors) if n and at % 2 else n for at, n in enumerate(tile.wangid)],
            )
            for tile in upright
        ]
        yield _terrain_set(wang, wang.colors or wang.edgecolors + wang.cornercolors, arounds, place_of)


def _terrain_set(
    wang: documents.WangSet,
    colours: list[documents.WangColour],
    arounds: list[tuple[int, list[int]]],
    place_of: PlaceOf,
) -> TerrainSet:
    sides, corners = (any(any(around[first::2]) for _, around in arounds) for first in (0, 1))
    found = "mixed" if sides == corners else "edge" if sides else "corner"
    own = _OwnData.model_validate(own_data.unpack(wang.kept()))
    return TerrainSet.model_validate(
        {
            "name": wang.name,
            "matches": wang.type if wang.type in ("corner", "edge", "mixed") else found,
            "kinds": [
                TerrainKind(
                    name=c.name, colour=c.color, weight=c.probability, joins=joins, properties=c.kept()
                )
                for c, joins in zip(colours, chain(own.joins, repeat(())), strict=False)
            ],
            "tiles": [
                TerrainTile(place=place, around=tuple(around), centre=own.centres.get(str(key), 0))
                for key, around in arounds
                if (place := place_of(key))
            ],
            "properties": own_data.theirs(wang.kept()),
        }
    )
