"""Applies the answers about layers, tiles and collision to what was read."""

from collections.abc import Callable
from functools import partial

import numpy as np

from editor.document.blocks import whole, window
from editor.document.edits.map_edits import with_layers
from editor.document.edits.tileset_edits import put_tiles
from editor.formats.importing import collision, guesses
from editor.formats.importing.guesses import Answers, LayerRole, ObjectRole, Usage
from editor.formats.importing.outlines import outline_of
from editor.formats.importing.properties import whole_number
from editor.formats.importing.staged import DraftMap, DraftTileset, StagedImport
from editor.formats.report import Report
from editor.painting.ground import GroundReader
from engine.model.cells import EDGES_SHIFT
from engine.model.geometry import STRAIGHT, Edges, OrderedPair
from engine.model.grid import Grid
from engine.model.layers import AnyLayer, ImageLayer, LayerGroup
from engine.model.limits import SOLID
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.scene.draw import Rect
from engine.scene.layer_art import image_blit
from engine.scene.objects import as_placed
from engine.scene.placement import tilesets_of
from engine.scene.projection import cell_holding

_SIDES = dict(zip(("up", "right", "down", "left"), STRAIGHT, strict=True))


def playable_tileset(staged: StagedImport, source: DraftTileset, answers: Answers, report: Report) -> Tileset:
    """With the passability and edges that its IntGrid values, properties and shapes stand for."""
    tileset, note = source.tileset, partial(report.note, source.file)
    tiles = {tile.place: tile for tile in tileset.tiles}
    for place, value in source.grid_values.items():
        question = guesses.about_value(value)
        tiles[place] = tile = tiles[place].evolve(passability=answers.get(question))
        if tile.passability is not None:
            level = staged.project.settings.level_name(tile.passability)
            note(f"The IntGrid value “{question.about}” became {level}.")
    tiles = {place: _with_properties_used(tile, answers, note) for place, tile in tiles.items()}
    shapes_of = f"The collision shapes of “{tileset.name}”"
    if source.shapes and answers.get(guesses.SHAPES) is Usage.USE:
        note(f"{shapes_of} became passability and edges.")
        cell_sizes = {draft.map.cell_size for draft in staged.maps if tileset.id in draft.map.tilesets}
        for place, shapes in source.shapes.items():
            size = tileset.tile(place).art_resolution or OrderedPair(1, 1)
            if not any(tileset.offset) and (tileset.fit_to_cell or size in cell_sizes or not cell_sizes):
                tile = tiles.get(place) or tileset.stored(place)
                tiles[place] = collision.tile_with_shapes(tile, size, shapes)
    return put_tiles(tileset, tiles.values())


def _with_properties_used(tile: MapTile, answers: Answers, note: Callable[[str], None]) -> MapTile:
    stated = {
        name.casefold(): value
        for name, value in tile.properties.items()
        if answers.get(guesses.about_property(name.casefold())) is Usage.USE
    }
    if any(str(stated.get(flag)).casefold() in ("true", "1") for flag in guesses.SOLID_FLAGS):
        tile = tile.evolve(passability=SOLID)
    # Each of these lists the sides that are open.
    for name, mark in zip(guesses.SIDE_LISTS, (Edges.no_enter, Edges.no_leave), strict=True):
        if name in stated:
            closed = (side for word, side in _SIDES.items() if word not in str(stated[name]).casefold())
            tile = tile.evolve(edges=tile.edges | Edges(sum(map(mark, closed))))
    if (number := whole_number(stated.get("passability"))) is not None and 0 <= number <= SOLID:
        others = {name: value for name, value in tile.properties.items() if name.casefold() != "passability"}
        tile = tile.evolve(passability=number, properties=others)
    elif "passability" in stated:
        note(f"A tile's passability “{stated['passability']}” is not 0 to {SOLID}, and stays a property.")
    return tile


def playable_map(
    project: Project, staged: StagedImport, draft: DraftMap, answers: Answers, report: Report
) -> Map:
    """`project` has the tilesets as `playable_tileset` made them."""
    game_map = _with_layer_roles(project, draft, answers, report)
    game_map = _with_open_ground(project, draft, game_map)
    obstacles = collision.Obstacles(game_map.width, game_map.height)
    if answers.get(guesses.SHAPES) is Usage.USE:
        collision.add_tile_shapes(obstacles, project, game_map, staged.tilesets)
    kept = []
    for thing in game_map.objects:
        if answers.get(guesses.about_object(draft, thing)) is not ObjectRole.COLLISION:
            kept.append(thing)
            continue
        obstacles.add(outline_of(as_placed(game_map, thing), game_map.cell_size), game_map.cell_size)
        report.note(draft.file, "A collision object became passability or blocked edges.")
        if thing.properties or not (thing.name == "Object" or guesses.names_collision(thing.name)):
            kept.append(thing.evolve(visible=False))
    return obstacles.onto(project, game_map.evolve(objects=tuple(kept)))


def _with_layer_roles(project: Project, draft: DraftMap, answers: Answers, report: Report) -> Map:
    game_map, layers = draft.map, list[AnyLayer]()
    for layer in game_map.all_layers:
        if isinstance(layer, LayerGroup):
            layers.append(layer)
            continue
        role = answers.get(guesses.about_layer(draft, layer)) if layer.id in draft.layer_names else None
        if role in (LayerRole.COLLISION, LayerRole.WALLS) and isinstance(layer, Layer):
            game_map = collision.overlaid(game_map, collision.layer_as_overrides(project, game_map, layer))
        if role is LayerRole.COLLISION:
            # Hidden and above the actors it has no effect at all, yet can still be looked at.
            layer = layer.evolve(visible=False, in_game=False, depth=Depth.ABOVE_ACTORS)
            report.note(draft.file, f"“{layer.name}” became passability, and is now hidden.")
        elif isinstance(role, LayerRole):
            layer = layer.evolve(depth=guesses.DEPTHS.get(role, Depth.BELOW_ACTORS))
        layers.append(layer)
        if role is not LayerRole.COLLISION and isinstance(layer, Layer):
            _note_lost_blocking(project, draft, layer, report)
    game_map = with_layers(game_map, layers)
    drawn = [
        layer.id
        for layer in game_map.art_in_game()
        if isinstance(layer, Layer) or layer.id in draft.layer_names
    ]
    if drawn != [layer.id for layer in layers if layer.id in drawn]:
        words = "Layers are drawn by depth first, so some now cover others that covered them."
        report.note(draft.file, words)
    return game_map


def _has_blocking_tiles(project: Project, game_map: Map) -> bool:
    tilesets = filter(None, tilesets_of(project, game_map))
    return any(tile.passability or tile.edges for tileset in tilesets for tile in tileset.tiles)


def _note_lost_blocking(project: Project, draft: DraftMap, layer: Layer, report: Report) -> None:
    above, shifted = layer.depth is Depth.ABOVE_ACTORS, any(collision.offset_in_cells(draft.map, layer))
    if (above or shifted) and layer.id in draft.layer_names and _has_blocking_tiles(project, draft.map):
        underfoot = layer.evolve(depth=Depth.BELOW_ACTORS)
        alone = draft.map.evolve(tiles=(underfoot,), overrides=Grid.empty(*draft.map.size))
        if (GroundReader().read(project, alone, whole(layer.cells)) & (0xFF << EDGES_SHIFT | 0xFF)).any():
            what = "nothing, as it is above the actors" if above else "their own cells, whatever its offset"
            report.note(draft.file, f"The tiles of “{layer.name}” block {what}.")


def _with_open_ground(project: Project, draft: DraftMap, game_map: Map) -> Map:
    """A cell with no tile does not exist here. Where the ground is a picture or a colour, it has to."""
    underfoot = [layer for layer in game_map.art_in_game() if layer.depth is not Depth.ABOVE_ACTORS]
    tiled = [layer for layer in underfoot if isinstance(layer, Layer) and layer.underfoot]
    has_images = any(layer.image for layer in game_map.image_layers)
    no_ground = draft.layer_names and not has_images and all(layer.cells.is_empty() for layer in tiled)
    if draft.open_ground or no_ground:
        return collision.open_up(project, game_map, True)
    covered, everything = np.zeros((game_map.height, game_map.width), np.bool_), whole(game_map.overrides)
    for layer in underfoot:
        if isinstance(layer, ImageLayer) and layer.id in draft.layer_names and (blit := image_blit(layer)):
            box = blit.target.moved(*layer.offset)
            left, top = cell_holding(game_map.cell_size, *_past_middle(game_map, box.x, box.y))
            right, bottom = cell_holding(game_map.cell_size, *_past_middle(game_map, box.right, box.bottom))
            left, right = (0, game_map.width) if layer.repeat_across else (left, right)
            top, bottom = (0, game_map.height) if layer.repeat_down else (top, bottom)
            if area := Rect(left, top, right - left, bottom - top).clipped(everything):
                covered[window(area, everything)] = True
    return collision.open_up(project, game_map, covered) if covered.any() else game_map


def _past_middle(game_map: Map, x: int, y: int) -> tuple[float, float]:
    """A pixel in the first cell whose middle is not before this one."""
    return x + (game_map.cell_size.x - 1) / 2, y + (game_map.cell_size.y - 1) / 2
