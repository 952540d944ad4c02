"""What the eraser and a selection mean, while it is left to the editor which layers they work on."""

from editor.analysis.finding.map_uses import all_uses
from editor.document.blocks import whole
from editor.document.edits.houses import doorsteps
from editor.document.edits.map_edits import GROUND, cells_of, things_on
from editor.painting.inks import SceneryEraserInk
from editor.painting.layer_roles import is_ground, seen_layers
from editor.painting.layer_stack import LayerStack, any_layer, is_under_scenery
from editor.painting.moving import FloatingCells
from editor.painting.regions import Region
from editor.painting.stamps import Stamp
from editor.painting.surfaces import RaisedSurface, TileSurface
from editor.painting.terrain import terrain_of
from editor.painting.terrain_sets import Terrain
from editor.session.model import SessionModel
from editor.session.modes import Tool
from editor.session.state import Selection
from editor.session.surfaces import layer_choice, spares_ground
from engine.model.actors import Marker
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect


def _is_named(project: Project, marker: Marker) -> bool:
    return any(use.target == marker.id and use.kind is Kind.MARKER for use in all_uses(project))


def _above_the_ground(game_map: Map) -> RaisedSurface:
    grounds = [layer for layer in seen_layers(game_map) if is_ground(layer)]
    painted = [layer for layer in grounds if not layer.cells.is_empty()]
    return RaisedSurface(next((layer.id for layer in painted + grounds), ""))


def _above_what_carries(project: Project, game_map: Map, cell: Rect) -> RaisedSurface:
    """The layers above the ground that the cell's topmost tile lies on."""
    stack = LayerStack(project, game_map, cell)
    under = {layer.id for layer in stack.layers[: max(0, stack.top(any_layer).item())] if is_ground(layer)}
    floor = stack.floor(lambda layer: layer.id in under).item()
    return _above_the_ground(game_map) if floor <= 0 else RaisedSurface(stack.layers[floor].id)


def _is_terrain(project: Project, game_map: Map, cell: Rect, held: Terrain) -> bool:
    """Whether its topmost tile is of the held terrain's set."""
    stack = LayerStack(project, game_map, cell)
    found = terrain_of(project, game_map, stack.tiles_at(stack.top(any_layer)).item())
    return found is not None and found[:2] == held[:2]


def scenery_rubber(model: SessionModel, first: OrderedPair | None) -> SceneryEraserInk | None:
    """An eraser spares the ground if it sets out on what stands there, or with such a thing in hand."""
    choice = layer_choice(model)
    if isinstance(choice, str) or not spares_ground(model):
        return None
    project, game_map = model.project, model.current_map
    cell = first and Rect(*first, 1, 1).clipped(whole(game_map.overrides))
    surface = _above_what_carries(project, game_map, cell) if cell else _above_the_ground(game_map)
    on_scenery = cell and surface.tiled_part(game_map, Region.of(cell))
    if not model.terrain:
        spares = on_scenery or choice.see_through or _is_scenery(model.stamp)
    elif cell and on_scenery:  # unless it is the held terrain, such as a fence, whose ends must fit again
        on_ground = not surface.tiled_part(game_map, Region.of(cell), lambda layer: not is_ground(layer))
        spares = not (
            (choice.see_through or on_ground) and _is_terrain(project, game_map, cell, model.terrain)
        )
    else:
        spares = False
    return SceneryEraserInk(surface, _is_named) if spares else None


def _is_scenery(stamp: Stamp | None) -> bool:
    return bool(stamp and stamp.planes and all(home and home.name != GROUND for _, home in stamp.planes))


def left_standing(surface: RaisedSurface, before: Map, after: Map) -> str:
    """A warning, if the eraser has taken the tiles of an event or a locked door."""

    def is_tiled(game_map: Map, cell: OrderedPair) -> bool:
        return game_map.contains(cell) and bool(surface.tiled_part(game_map, Region.of(Rect(*cell, 1, 1))))

    if before is after:
        return ""
    locks = [entity for entity in after.actors if entity.opens_on_bump]
    for things, mode in ((after.events, "Events mode (F7)"), (locks, "Entities mode (F8)")):
        for thing in things:
            if is_tiled(before, thing.position) and not is_tiled(after, thing.position):
                return f"“{thing.label}” is still there. Delete it in {mode}."
    return ""


def raised_in(model: SessionModel, region: Region) -> RaisedSurface | None:
    """A rectangle around a house means the house, and not the grass under it. So does a wand on its roof."""
    if not spares_ground(model):
        return None
    game_map = model.current_map
    raised = _above_the_ground(game_map)
    if model.tools.tool is Tool.MARQUEE:
        meant = bool(raised.tiled_part(game_map, region))
    else:
        meant = not model.brush.see_through and is_under_scenery(model.project, game_map, region)
    return raised if meant else None


def with_doorsteps(model: SessionModel, region: Region) -> Region:
    """Whoever left a house that had moved without its doorstep would come out at the old place."""
    game_map = model.current_map
    if model.tools.tool is Tool.MARQUEE and (model.tools.all_layers or raised_in(model, region)):
        cells = set[OrderedPair]()
        for covered in (cells_of(thing) for thing in things_on(game_map) if thing.position in region):
            if all(cell in region for cell in covered):
                cells.update(covered)
        for step in doorsteps(model.project, game_map, cells):
            if step.position not in region and game_map.contains(step.position):
                region = region.plus(Region.of(Rect(*step.position, 1, 1)))
    return region


def remark_on_move(selection: Selection, lifted: FloatingCells) -> str:
    """What has stayed behind that the designer may have meant to go along."""
    if isinstance(lifted.surface, RaisedSurface):
        return "The ground has stayed. All layers (A) would take it along."
    game_map = lifted.project.maps[lifted.map_id]
    layer = game_map.layer(selection.layer_id or "")
    if type(lifted.surface) is TileSurface and selection.layer_chosen and layer:
        others = _above_the_ground(game_map).tiled_part(
            game_map, lifted.source, lambda each: each is not layer
        )
        if others:
            return f"Only {layer.label} has moved. Layer › Choose layers for me moves a house whole."
    return ""
