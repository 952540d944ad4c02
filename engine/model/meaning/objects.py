"""What the mapping makes of a map's objects and image layers."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.model.geometry import Flip, OrderedPair
from engine.model.layers import Depth, ImageLayer
from engine.model.mapping import RowSubject
from engine.model.maps import Map
from engine.model.meaning.footprints import (
    CellBox,
    ShapeCells,
    as_drawn,
    cells_under,
    corners_on,
    footprint_of,
)
from engine.model.meaning.marks import ChunkKey, MarkSheet
from engine.model.meaning.matching import NO_MEANING, Verdict, rows_about, verdict_on
from engine.model.meaning.remembering import Remembered
from engine.model.meaning.things import (
    Description,
    definitions,
    describe_layer,
    describe_shape,
    described_objects,
    outlined_shapes,
)
from engine.model.objects import MapObject
from engine.model.outlines import to_map
from engine.model.project import Project


class MeantObject(NamedTuple):
    thing: MapObject
    description: Description
    verdict: Verdict


_tilesets = Remembered[list[str]]()
_meant = Remembered[list[MeantObject]]()
_marks = Remembered[dict[ChunkKey, int]]()


def objects_source(project: Project, game_map: Map) -> object:
    """All that the meaning of its objects depends on. Painting leaves it the same."""
    layers = game_map.object_layers, game_map.image_layers, game_map.groups
    objects = game_map.objects
    used = _tilesets.get(game_map.id, objects, lambda: sorted({t.tile.tileset for t in objects if t.tile}))
    tilesets = tuple(map(project.tilesets.get, used))
    return objects, layers, game_map.cell_size, game_map.size, tilesets, definitions(project)


def meant_objects(project: Project, game_map: Map) -> list[MeantObject]:
    """Those that mean anything, in their order. It is the very same list until they change."""

    def work_out() -> list[MeantObject]:
        rows = rows_about(project.settings.mapping, RowSubject.OBJECTS)
        described = described_objects(project, game_map) if rows else []
        judged = (MeantObject(thing, told, verdict_on(rows, told)) for thing, told in described)
        return [each for each in judged if each.verdict is not NO_MEANING]

    return _meant.get(game_map.id, objects_source(project, game_map), work_out)


def object_marks(project: Project, game_map: Map) -> dict[ChunkKey, int]:
    """Of its image layers, the shapes of its tile objects, and its objects; the later over the earlier."""

    def work_out() -> dict[ChunkKey, int]:
        sheet, box = MarkSheet(game_map.size), CellBox(0, 0, *game_map.size)
        for footprint, verdict in (*_of_images(project, game_map), *_of_tile_objects(project, game_map)):
            sheet.add(footprint, verdict)
        for thing, _, verdict in meant_objects(project, game_map):
            if verdict.bears_on_walking:
                corners, closed = corners_on(game_map, thing), thing.shape != "polyline"
                sheet.add(footprint_of(corners, closed, game_map.cell_size, box), verdict)
        return sheet.chunks()

    return _marks.get(game_map.id, objects_source(project, game_map), work_out)


def forget_other_objects(project: Project) -> None:
    """Those of maps that the project does not have."""
    _tilesets.keep_only(project.maps)
    _meant.keep_only(project.maps)
    _marks.keep_only(project.maps)


def _of_images(project: Project, game_map: Map) -> Iterator[tuple[ShapeCells, Verdict]]:
    rows = rows_about(project.settings.mapping, RowSubject.IMAGE_LAYERS)
    for layer in game_map.in_effect.values() if rows and game_map.image_layers else ():
        if not (isinstance(layer, ImageLayer) and layer.image):
            continue
        verdict = verdict_on(rows, describe_layer(project, game_map, layer))
        if not layer.in_game or layer.depth is Depth.ABOVE_ACTORS:
            verdict = verdict._replace(is_ground=False)
        (x, y), (width, height) = layer.offset, layer.size or layer.image.size
        box = cells_under([(x, y), (x + width, y + height)], game_map.cell_size)
        if layer.repeat_across:
            box = box._replace(left=0, right=game_map.width)
        if layer.repeat_down:
            box = box._replace(top=0, bottom=game_map.height)
        if verdict.bears_on_walking and (cells := box.within(game_map.size)):
            yield ShapeCells([(y, cells.left, cells.right) for y in range(cells.top, cells.bottom)]), verdict


def _of_tile_objects(project: Project, game_map: Map) -> Iterator[tuple[ShapeCells, Verdict]]:
    rows = rows_about(project.settings.mapping, RowSubject.TILE_SHAPES)
    above = {layer.id for layer in game_map.object_layers if layer.depth is Depth.ABOVE_ACTORS}
    cell_size, box = game_map.cell_size, CellBox(0, 0, *game_map.size)
    for thing in game_map.objects if rows else ():
        if not thing.tile or thing.layer in above or thing.tile.tileset not in project.tilesets:
            continue
        tile = project.tilesets[thing.tile.tileset].tile(thing.tile.place)
        natural: OrderedPair = tile.art_resolution or cell_size
        for shape in outlined_shapes(tile):
            if (verdict := verdict_on(rows, describe_shape(project, shape))).bears_on_walking:
                own = as_drawn(shape, natural, Flip(thing.flip), (thing.width, thing.height))
                corners = corners_on(game_map, thing, to_map(thing, cell_size, own))
                yield footprint_of(corners, shape.shape != "polyline", cell_size, box), verdict
