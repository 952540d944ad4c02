"""Turns what rules have drawn into plain layers, with the same picture."""

from collections.abc import Callable
from itertools import groupby, takewhile

from editor.document.autotiling.free_tiles import FreeTile, spread, tiles_of_planes
from editor.document.edits.map_edits import with_layers
from engine.model.cells import in_slot, unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.ids import fixed_id
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, DrawnLayer, ObjectLayer
from engine.model.limits import MAX_LAYERS
from engine.model.maps import Layer, Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.tiles import TileChoice
from engine.scene.loose_tiles import is_loose
from engine.scene.objects import anchored
from engine.scene.placement import place_cell, reach, tilesets_of

_MOST_LAYERS_FOR_EDITING = 12


def bake_layer(project: Project, game_map: Map, layer: Layer) -> Map:
    """Ends its rules, whose tiles go on new layers just under it. Its values still count over those.

    Tiles that would take many layers stay together under its own.
    """
    drawn_map = with_drawn_tiles(project, game_map)
    drawn = drawn_map.layer(layer.id)
    assert drawn
    own = layer.swap(rules=None, drawn=(), drawn_from=drawn.drawn_from)
    most = min(_MOST_LAYERS_FOR_EDITING, MAX_LAYERS - len(game_map.tiles))
    under = _tile_layers(project, drawn_map, drawn, None, most)
    made = [own.swap(drawn=drawn.drawn)] if under is None else [*under, own]
    flat = [each for other in game_map.all_layers for each in (made if other.id == layer.id else [other])]
    return with_layers(game_map.swap(tilesets=drawn_map.tilesets), flat)


def with_plain_layers(project: Project, game_map: Map, marked: Callable[[AnyLayer, Layer], AnyLayer]) -> Map:
    """For another program: what rules draw lies under each rule layer, on new layers that are `marked`.

    That is given each with the layer that it comes from, which keeps its `rules`. Tiles that would take too
    many layers become objects.
    """
    drawn_map = with_drawn_tiles(project, game_map)
    if not any(layer.drawn for layer in drawn_map.tiles):
        return game_map.swap(tilesets=drawn_map.tilesets) if drawn_map is not game_map else game_map
    flat, objects, room = list[AnyLayer](), list(game_map.objects), MAX_LAYERS - len(game_map.tiles)
    for layer in game_map.all_layers:
        if isinstance(layer, Layer) and (drawn := drawn_map.layer(layer.id)) and drawn.drawn:
            made: list[AnyLayer] = []
            if (plain := _tile_layers(project, drawn_map, drawn, None, max(room, len(drawn.drawn)))) is None:
                plain, pictures, things = _with_objects(project, drawn_map, drawn)
                made += pictures
                objects += things
            room -= len(plain)
            flat += [marked(each, layer) for each in (*plain, *made)]
            layer = layer.swap(drawn=())
        flat.append(layer)
    return game_map.swap(tilesets=drawn_map.tilesets, objects=tuple(objects), **layer_fields(flat))


def _like(layer: Layer, number: int, **fields: object) -> Layer:
    name = f"{layer.name[:190]} {number}"
    plain = layer.swap(drawn=(), drawn_from="", rules=None, category="", properties=type(layer.properties)())
    return plain.swap(id=fixed_id(name, f"{layer.id} {number}"), name=name, **fields)


def _tile_layers(
    project: Project, game_map: Map, layer: Layer, tiles: list[FreeTile] | None, most: int
) -> list[Layer] | None:
    """For these of its drawn tiles, or all. None if it would take more than `most`."""
    if not is_loose(layer):
        planes = [_like(layer, number, cells=each.cells) for number, each in enumerate(layer.drawn, 1)]
        return planes if len(planes) <= most else None
    tiles = tiles_of_planes(layer.drawn, game_map.cell_size) if tiles is None else tiles
    tilesets = tilesets_of(project, game_map)
    slots = {unpack_tile(cell)[0] for cell in {tile.cell for tile in tiles}}
    side = OrderedPair(*reach(tuple(in_slot(tilesets, slot) for slot in slots), game_map.cell_size)[2:])
    in_rows = game_map.draw_order == "right-down"
    sublayers = spread(tiles, side, game_map.cell_size, game_map.size, most, in_rows)
    if sublayers is None:
        return None
    return [
        _like(
            layer,
            number,
            cells=Grid.empty(*game_map.size).with_cells(each.cells),
            offset=OrderedPair(layer.offset.x + each.offset.x, layer.offset.y + each.offset.y),
            opacity=layer.opacity * each.opacity,
        )
        for number, each in enumerate(sublayers, 1)
    ]


def _with_objects(
    project: Project, game_map: Map, layer: Layer
) -> tuple[list[Layer], list[ObjectLayer], list[MapObject]]:
    """Tile layers for all that is drawn before the first loose tile, and objects for the rest."""
    tiles, (width, height) = tiles_of_planes(layer.drawn, game_map.cell_size), game_map.cell_size
    plain = list(takewhile(lambda tile: not (tile.x % width or tile.y % height) and tile.opacity == 1, tiles))
    layers = _tile_layers(project, game_map, layer, plain, len(layer.drawn))
    rest = tiles if layers is None else tiles[len(plain) :]
    layers, tilesets = layers or [], tilesets_of(project, game_map)
    homes, objects = list[ObjectLayer](), list[MapObject]()
    for opacity, run in groupby(rest, lambda tile: tile.opacity):
        model = _like(layer, len(layers) + len(homes) + 1, opacity=layer.opacity * opacity)
        shared = {name: getattr(model, name) for name in DrawnLayer.model_fields}
        homes.append(ObjectLayer(**shared, draw_order="as_listed"))
        for x, y, cell, _ in run:
            (slot, place, flip), box = (
                unpack_tile(cell),
                place_cell(tilesets, cell, game_map.cell_size).target,
            )
            if tileset := in_slot(tilesets, slot):
                thing = MapObject(
                    id=f"{model.id}-{len(objects)}",
                    name="",
                    layer=model.id,
                    tile=TileChoice(tileset=tileset.id, place=place),
                    flip=int(flip),
                    width=box.width,
                    height=box.height,
                    **anchored(
                        x + box.x - tileset.offset.x, y + box.y - tileset.offset.y, game_map.cell_size
                    ),
                )
                objects.append(thing)
    return layers, homes, objects
