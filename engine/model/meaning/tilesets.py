"""Tilesets whose tiles state the passability and edges that the mapping gives them."""

from engine.model.frozen import FrozenMap
from engine.model.geometry import Compass, Edges, Flip, OrderedPair
from engine.model.limits import SOLID
from engine.model.mapping import MappingRow, RowSubject
from engine.model.meaning.footprints import CellBox, as_drawn, footprint_of
from engine.model.meaning.matching import rows_about, verdict_on
from engine.model.meaning.remembering import Remembered
from engine.model.meaning.things import definitions, describe_shape, describe_tile, outlined_shapes
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset

_AROUND = CellBox(-1, -1, 2, 2)
_tilesets = Remembered[Tileset]()
_tables = Remembered[FrozenMap[str, Tileset]]()


def mapped_tilesets(project: Project) -> FrozenMap[str, Tileset]:
    """The very same table for as long as nothing that bears on it changes."""
    sizes: dict[str, set[OrderedPair]] = {}
    if rows_about(project.settings.mapping, RowSubject.TILE_SHAPES):
        for tilesets, size in {(each.tilesets, each.cell_size) for each in project.maps.values()}:
            for key in tilesets:
                sizes.setdefault(key, set()).add(size)
    context = definitions(project)

    def of(tileset: Tileset) -> Tileset:
        used_at = sizes.get(tileset.id, set())
        return _tilesets.get(
            tileset.id, (tileset, context, used_at), lambda: _mapped(project, tileset, used_at)
        )

    def table() -> FrozenMap[str, Tileset]:
        _tilesets.keep_only(project.tilesets)
        return FrozenMap({key: of(tileset) for key, tileset in project.tilesets.items()})

    return _tables.get("", (project.tilesets, context, sizes), table)


def fills_a_cell(tileset: Tileset, tile: MapTile, cell_size: OrderedPair) -> bool:
    """Whether its art is just its cell, so that the tile itself can state what its shapes do."""
    size = tileset.tile(tile.place).art_resolution or cell_size
    return not any(tileset.offset) and (tileset.fit_to_cell or size == cell_size)


def _mapped(project: Project, tileset: Tileset, cell_sizes: set[OrderedPair]) -> Tileset:
    rows = rows_about(project.settings.mapping, RowSubject.TILES)
    shape_rows = rows_about(project.settings.mapping, RowSubject.TILE_SHAPES)
    places = {tile.place for tile in tileset.tiles}
    places |= {row.tile.place for row in rows if row.tile and row.tile.tileset == tileset.id}
    tiles, is_changed = [], False
    for place in sorted(places, key=lambda place: place[::-1]):
        tile = tileset.stored(place)
        level, edges = verdict_on(rows, describe_tile(project, tileset.id, tile))[:2]
        if tile.shapes and any(fills_a_cell(tileset, tile, size) for size in cell_sizes):
            by_shapes, fences = _by_shapes(project, shape_rows, tileset.tile(place))
            level, edges = by_shapes if level is None else level, edges | fences
        if (level is not None and tile.passability is None) or edges:
            level = level if tile.passability is None else tile.passability
            tile, is_changed = tile.swap(passability=level, edges=tile.edges | edges), True
        tiles.append(tile)
    return tileset.swap(tiles=tuple(tiles)) if is_changed else tileset


def _by_shapes(project: Project, rows: tuple[MappingRow, ...], tile: MapTile) -> tuple[int | None, Edges]:
    size = tile.art_resolution or OrderedPair(1, 1)
    level, edges, fences = None, Edges.NONE, Edges.NONE
    for shape in outlined_shapes(tile):
        verdict = verdict_on(rows, describe_shape(project, shape))
        corners = as_drawn(shape, size, Flip.NONE, size)
        runs, east, south = footprint_of(corners, shape.shape != "polyline", size, _AROUND)
        if any(y == 0 and first <= 0 < past for y, first, past in runs):
            level, edges = level if verdict.level is None else verdict.level, edges | verdict.edges
        elif verdict.level == SOLID:
            crossed = (0, -1) in south, (0, 0) in east, (0, 0) in south, (-1, 0) in east
            for side, is_crossed in zip(Compass, crossed, strict=False):
                if is_crossed:
                    fences |= Edges.fence(side)
    return level, edges if level == SOLID else edges | fences
