"""Marks a sheet's tiles as terrains."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from editor.document.edits.map_edits import with_changes
from editor.media.assets import tile_pixels
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.tiles import AROUND, TerrainKind, TerrainSet, TerrainTile, Tileset, settled
from engine.scene.draw import Rect

Zone = tuple[int, int]  # a ninth of a tile: -1, 0 or 1 across and down
Marks = Mapping[OrderedPair, Iterable[Zone]]
CENTRE = (0, 0)
_COLOURS = ("#ff3df0", "#00d5ff", "#ff4030", "#8a5cff", "#f0e442", "#00e08a", "#ff9a1f", "#2a6ae0")
_CLEARLY_UNLIKE = 12  # in mean levels of colour


def zones_of(terrain_set: TerrainSet) -> list[Zone]:
    """Those that can be marked in a set of its type."""
    zones = {"corner": list(AROUND[1::2]), "edge": [CENTRE, *AROUND[::2]], "mixed": [CENTRE, *AROUND]}
    return zones[terrain_set.matches]


def add_kind(terrain_set: TerrainSet, name: str, others: int = 0) -> TerrainSet:
    """`others` is how many terrains the tileset has, so that this one gets another colour."""
    kind = TerrainKind(name=name, colour=_COLOURS[others % len(_COLOURS)])
    return terrain_set.evolve(kinds=(*terrain_set.kinds, kind))


def change_kind(terrain_set: TerrainSet, number: int, **changes: object) -> TerrainSet:
    """Kinds are numbered from 1."""
    kinds = enumerate(terrain_set.kinds, 1)
    return terrain_set.evolve(kinds=tuple(k.evolve(**changes) if n == number else k for n, k in kinds))


def remove_kind(terrain_set: TerrainSet, number: int) -> TerrainSet:
    """Its marks are cleared, and the later kinds move down by one."""

    def renumbered(kind: int) -> int:
        return 0 if kind == number else kind - (kind > number)

    kinds = tuple(
        kind.evolve(joins=tuple(filter(None, map(renumbered, kind.joins))))
        for n, kind in enumerate(terrain_set.kinds, 1)
        if n != number
    )
    tiles = (
        tile.evolve(centre=renumbered(tile.centre), around=tuple(map(renumbered, tile.around)))
        for tile in terrain_set.tiles
    )
    return terrain_set.evolve(kinds=kinds, tiles=tuple(t for t in tiles if t.centre or any(t.around)))


def mark(terrain_set: TerrainSet, marks: Marks, kind: int, alone: bool = False) -> TerrainSet:
    """Kind 0 clears. With `alone`, the kind keeps no other zone of these tiles."""
    tiles = {tile.place: tile for tile in terrain_set.tiles}
    allowed = zones_of(terrain_set)
    for place, zones in marks.items():
        old = tiles.get(place) or TerrainTile(place=place, around=(0,) * 8)
        kinds = dict(zip((CENTRE, *AROUND), (old.centre, *old.around), strict=True))
        kinds = {zone: 0 if alone and found == kind else found for zone, found in kinds.items()}
        kinds |= {zone: kind for zone in zones if zone in allowed}
        tiles[place] = old.evolve(centre=kinds[CENTRE], around=tuple(kinds[zone] for zone in AROUND))
    marked = tuple(tile for tile in tiles.values() if tile.centre or any(tile.around))
    return with_changes(terrain_set, tiles=marked)


def patch_marks(block: Rect) -> Marks:
    """For tiles that together show one patch of the terrain, with its rim all round."""

    def inside(place: OrderedPair, zone: Zone) -> bool:
        return block.x <= place.x + zone[0] < block.right and block.y <= place.y + zone[1] < block.bottom

    return {place: [zone for zone in (CENTRE, *AROUND) if inside(place, zone)] for place in block.cells()}


def hole_marks(block: Rect) -> Marks:
    """For tiles that together show the terrain around a hole: its inner corners."""
    holes = patch_marks(block)
    marks = {place: [z for z in AROUND if z not in holes[place]] for place in holes}
    for zones in marks.values():
        if len(zones) == 5:  # a corner of the block, where only the point towards the hole is missing
            zones += [zone for zone in AROUND[::2] if zone not in zones]
    return {place: [CENTRE, *zones] for place, zones in marks.items() if zones}


def guessed_marks(terrain_set: TerrainSet, art: Mapping[OrderedPair, NDArray[np.uint8]]) -> Marks:
    """Sorts the rims of these tiles into two looks. The terrain is the one more like their middles."""
    art = {place: pixels for place, pixels in art.items() if pixels[..., 3].any()}
    zones = [zone for zone in zones_of(terrain_set) if zone != CENTRE]
    if not art:
        return {}
    colours = np.array([[_colour_at(pixels, zone) for zone in (CENTRE, *zones)] for pixels in art.values()])
    middle, rims = np.median(colours[:, 0], axis=0), colours[:, 1:]
    distances = abs(rims - middle).mean(-1)
    inside = distances <= max(_CLEARLY_UNLIKE, (distances.min() + distances.max()) / 2)
    if not inside.all():
        for _ in range(8):
            near, far = (abs(rims - rims[which].mean(0)).mean(-1) for which in (inside, ~inside))
            inside = near <= far
    marks = {}
    for place, found in zip(art, inside, strict=True):
        shape = sum(1 << AROUND.index(zone) for zone in compress(zones, found))
        if terrain_set.matches != "corner":
            shape = settled(shape)
        marks[place] = [CENTRE, *(zone for bit, zone in enumerate(AROUND) if shape >> bit & 1)]
    return marks


def with_owners(project: Project, tileset: Tileset) -> Tileset:
    """A Wang set of edges does not say whether a tile is road on grass or grass on road. Its middle does."""

    def owned(terrain_set: TerrainSet) -> TerrainSet:
        sides = {tile.place: set(tile.around[::2]) for tile in terrain_set.tiles if not tile.centre}
        if terrain_set.matches != "edge" or not any(len(kinds - {0}) > 1 for kinds in sides.values()):
            return terrain_set
        art = tile_pixels(project, tileset, sides)
        middles = {place: _colour_at(pixels, CENTRE) for place, pixels in art.items() if pixels.size}
        plain = {min(sides[place]): colour for place, colour in middles.items() if len(sides[place]) == 1}
        votes = Counter(
            min(sides[place], key=lambda kind: abs(plain[kind] - colour).sum())
            for place, colour in middles.items()
            if len(sides[place]) > 1 and sides[place] <= plain.keys()
        )
        tiles = []
        for tile in terrain_set.tiles:
            kinds = sides.get(tile.place, set()) - {0}
            tiles.append(tile.evolve(centre=max(kinds, key=lambda k: (votes[k], k), default=tile.centre)))
        return terrain_set.evolve(tiles=tuple(tiles))

    return with_changes(tileset, terrains=tuple(map(owned, tileset.terrains)))


def _colour_at(pixels: NDArray[np.uint8], zone: Zone) -> NDArray[np.float64]:
    """The mean colour at the very rim of a zone, where a border is surest to show."""

    def part(side: int, towards: int) -> slice:
        rim = max(1, side // 10)
        parts = {-1: slice(rim), 0: slice(side * 3 // 8, -(-side * 5 // 8)), 1: slice(side - rim, side)}
        return parts[towards]

    rows, columns = part(pixels.shape[0], zone[1]), part(pixels.shape[1], zone[0])
    sample = pixels[rows, columns].reshape(-1, 4).astype(float)
    sample[:, :3] *= sample[:, 3:] / 255
    colour: NDArray[np.float64] = sample.mean(0)
    return colour
