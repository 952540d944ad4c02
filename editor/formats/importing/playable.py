"""Applies those answers that are settings of a tile, a layer or a map. The others join the mapping."""

from collections.abc import Callable
from functools import partial

from editor.document.blocks import whole
from editor.document.edits.map_edits import with_layers
from editor.document.edits.tileset_edits import put_tiles
from editor.formats.importing import guesses
from editor.formats.importing.guesses import Answers, LayerRole, Usage
from editor.formats.importing.properties import whole_number
from editor.formats.importing.staged import DraftMap, DraftTileset, StagedImport
from editor.formats.report import Report
from editor.painting.ground import GroundReader
from engine.model.cells import EDGES_SHIFT
from engine.model.grid import Grid
from engine.model.ground import with_mapped_tiles
from engine.model.layers import AnyLayer, LayerGroup
from engine.model.limits import SOLID
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset
from engine.scene.placement import tilesets_of


def playable_tileset(staged: StagedImport, source: DraftTileset, answers: Answers, report: Report) -> Tileset:
    """With the passability that its IntGrid values and the property of that name stand for."""
    tileset, note = source.tileset, partial(report.note, source.file)
    tiles = {tile.place: tile for tile in tileset.tiles}
    for place, value in source.grid_values.items():
        question = guesses.about_value(value)
        tiles[place] = tile = tiles[place].evolve(passability=answers.get(question))
        if tile.passability is not None:
            level = staged.project.settings.level_name(tile.passability)
            note(f"The IntGrid value “{question.about}” became {level}.")
    if answers.get(guesses.about_property(guesses.PASSABILITY)) is Usage.USE:
        tiles = {place: _with_own_passability(tile, note) for place, tile in tiles.items()}
    return put_tiles(tileset, tiles.values())


def _with_own_passability(tile: MapTile, note: Callable[[str], None]) -> MapTile:
    """An export writes a tile's passability as this property, so it goes back there."""
    name = next((name for name in tile.properties if name.casefold() == guesses.PASSABILITY), None)
    if name is None:
        return tile
    if (number := whole_number(tile.properties[name])) is not None and 0 <= number <= SOLID:
        return tile.evolve(passability=number, properties=tile.properties.without(name))
    note(f"A tile's passability “{tile.properties[name]}” is not 0 to {SOLID}, and stays a property.")
    return tile


def playable_map(draft: DraftMap, answers: Answers, report: Report) -> Map:
    """With its layers at their depths. Its cells and objects stay as they were drawn."""
    layers = list[AnyLayer]()
    for layer in draft.map.all_layers:
        if not isinstance(layer, LayerGroup):
            role = guesses.role_of(draft, layer, answers)
            if role is LayerRole.COLLISION:
                layer = layer.evolve(in_game=False, depth=Depth.ABOVE_ACTORS)
                report.note(draft.file, f"“{layer.name}” is the passability. Players do not see it.")
            elif role:
                layer = layer.evolve(depth=guesses.DEPTHS.get(role, Depth.BELOW_ACTORS))
        layers.append(layer)
    game_map = with_layers(draft.map, layers)
    art = game_map.art_in_game()
    drawn = [layer.id for layer in art if isinstance(layer, Layer) or layer.id in draft.layer_names]
    if drawn != [layer.id for layer in layers if layer.id in drawn]:
        words = "Layers are drawn by depth first, so some now cover others that covered them."
        report.note(draft.file, words)
    return game_map.swap(open_ground=True) if _needs_open_ground(draft, game_map) else game_map


def _needs_open_ground(draft: DraftMap, game_map: Map) -> bool:
    """A cell with no tile does not exist here. Where the ground is a colour, it has to."""
    if draft.open_ground:
        return True
    if not draft.layer_names or any(layer.image for layer in game_map.image_layers):
        return False
    return all(layer.cells.is_empty() for layer in game_map.layers_underfoot() if layer.in_game)


def note_lost_blocking(project: Project, drafts: list[DraftMap], report: Report) -> None:
    """Tells of tiles that would block, but for the depth or the offset of their layer."""
    project, reader = with_mapped_tiles(project), GroundReader()
    blocking = {
        key for key, each in project.tilesets.items() if any(t.passability or t.edges for t in each.tiles)
    }
    for draft in drafts:
        game_map = draft.map
        if blocking.isdisjoint(tileset.id for tileset in filter(None, tilesets_of(project, game_map))):
            continue
        for layer in game_map.tiles_in_effect:
            is_above = layer.depth is Depth.ABOVE_ACTORS
            is_moved = any(
                2 * abs(by) >= side for by, side in zip(layer.offset, game_map.cell_size, strict=True)
            )
            if not ((is_above or is_moved) and layer.in_game and layer.id in draft.layer_names):
                continue
            underfoot = layer.swap(depth=Depth.BELOW_ACTORS)
            alone = game_map.swap(tiles=(underfoot,), overrides=Grid.empty(*game_map.size))
            if (reader.read(project, alone, whole(layer.cells)) & (0xFF << EDGES_SHIFT | 0xFF)).any():
                what = (
                    "nothing, as it is above the actors"
                    if is_above
                    else "their own cells, whatever its offset"
                )
                report.note(draft.file, f"The tiles of “{layer.name}” block {what}.")
