"""Which layers the tools work on."""

from editor.painting.auto_layers import AutoLayer, LayerChoice, settle
from editor.painting.auto_surface import surface_for
from editor.painting.layer_roles import is_objects
from editor.painting.regions import Region
from editor.painting.surfaces import EncounterSurface, Surface, WholeSurface
from editor.session.model import SessionModel
from editor.session.modes import Mode
from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect


def keeps_to_layer(model: SessionModel) -> bool:
    """Whether tools work on the current layer alone. A rule map has no ground and no scenery to choose by."""
    return model.selection.layer_chosen or model.view.map_id in model.project.rule_maps


def layer_choice(model: SessionModel) -> LayerChoice:
    """Where tiles go. For a stamp that brings its own layers, the current one says what the eraser means."""
    if values := model.value_layer:
        return values.id
    if model.map is None or keeps_to_layer(model):
        return model.selection.layer_id or ""
    if model.brush.see_through is None:
        return AutoLayer(bool(model.layer and is_objects(model.layer)))
    return AutoLayer(model.brush.see_through)


def layer_choice_at(model: SessionModel, cell: OrderedPair | None = None) -> LayerChoice:
    """For a stroke that this cell decides about."""
    game_map = model.map
    if game_map is None:
        return ""
    region = None
    if cell and game_map.contains(cell):
        region = Region.of(Rect(*cell, 1, 1))
    return settle(model.project, game_map, layer_choice(model), region)


def surface_at(model: SessionModel, cell: OrderedPair | None = None) -> Surface:
    """What a tool works on that spreads from this cell, or picks there."""
    if model.tools.mode is Mode.PASSABILITY:
        return model.ground_surface
    if model.tools.mode is Mode.REGIONS:
        return EncounterSurface()
    if model.tools.all_layers:
        return WholeSurface(model.value_layer.id if model.value_layer else model.selection.layer_id or "")
    return surface_for(layer_choice_at(model, cell))


def spares_ground(model: SessionModel) -> bool:
    """Whether the eraser and selections tell the ground from what stands on it."""
    return model.tools.mode is Mode.TILES and not (keeps_to_layer(model) or model.tools.all_layers)
