"""Wang sets, new and old, and the terrains that came before them."""

from collections.abc import Callable, Iterator
from itertools import chain, repeat

from editor.formats.tiled import own_data
from editor.formats.tiled.documents import TiledTileset, WangColour, WangSet
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import OrderedPair
from engine.model.tiles import TerrainKind, TerrainSet, TerrainTile

PlaceOf = Callable[[int], OrderedPair | None]


class _OwnData(Record):
    centres: FrozenMap[str, int] = FrozenMap()
    joins: tuple[tuple[int, ...], ...] = ()


def read_terrains(
    tileset: TiledTileset, place_of: PlaceOf, note: Callable[[str], None]
) -> Iterator[TerrainSet]:
    """`place_of` finds a tile by its id. What cannot be carried is told to `note`."""
    if tileset.terrains:
        # Stored as top left, top right, bottom left, bottom right, with -1 for none.
        marked = (tile for tile in tileset.tiles if len(tile.terrain) == 4)
        corners = {tile.id: [max(0, n + 1) for n in tile.terrain] for tile in marked}
        arounds = [(key, [0, c[1], 0, c[3], 0, c[2], 0, c[0]]) for key, c in corners.items()]
        yield _terrain_set(WangSet(name="Terrains", type="corner"), tileset.terrains, arounds, place_of)
    for wang in tileset.wangsets:
        upright = [tile for tile in wang.wangtiles if not (tile.hflip or tile.vflip or tile.dflip)]
        if len(upright) < len(wang.wangtiles):
            note(f"The flipped tiles of the Wang set “{wang.name}” were left out.")
        arounds = [(tile.tileid, list(tile.wangid)) for tile in upright]
        for _, around in arounds:
            # In old files a corner's number counts in its own list, which here follows the edges' list.
            around[1::2] = [n and n + len(wang.edgecolors) for n in around[1::2]]
        yield _terrain_set(wang, wang.colors or wang.edgecolors + wang.cornercolors, arounds, place_of)


def _terrain_set(
    wang: WangSet, colours: list[WangColour], arounds: list[tuple[int, list[int]]], place_of: PlaceOf
) -> TerrainSet:
    matches = wang.type
    if matches not in ("corner", "edge", "mixed"):
        sides, corners = (any(any(around[first::2]) for _, around in arounds) for first in (0, 1))
        matches = {(True, False): "edge", (False, True): "corner"}.get((sides, corners), "mixed")
    own = _OwnData.model_validate(own_data.unpack(wang.kept()))
    kinds = [
        TerrainKind(name=c.name, colour=c.color, weight=c.probability, joins=joins, properties=c.kept())
        for c, joins in zip(colours, chain(own.joins, repeat(())), strict=False)
    ]
    tiles = []
    for key, around in arounds:
        if place := place_of(key):
            tiles.append(TerrainTile(place=place, around=tuple(around), centre=own.centres.get(str(key), 0)))
    fields = {"name": wang.name, "matches": matches, "kinds": kinds, "tiles": tiles}
    return TerrainSet.model_validate({**fields, "properties": own_data.designers_own(wang.kept())})
