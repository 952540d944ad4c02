"""What the eraser and a selection mean, while it is left to the editor which layers they work on."""

from editor.analysis.finding.map_uses import all_uses
from editor.document.blocks import whole
from editor.document.edits.houses import doorsteps
from editor.document.edits.map_edits import GROUND, things_on
from editor.painting.inks import SceneryRubber
from editor.painting.layer_roles import is_ground, seen_layers
from editor.painting.layer_stack import LayerStack, any_layer, is_under_scenery
from editor.painting.moving import Lifted
from editor.painting.regions import Region
from editor.painting.surfaces import RaisedSurface, TileSurface
from editor.painting.terrain import terrain_of
from editor.painting.terrain_sets import Terrain
from editor.ui.common.modes import Tool
from editor.ui.state.view import View, layer_choice, spares_ground
from engine.model.actors import Marker
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.scene.draw import Rect


def _is_named(project: Project, marker: Marker) -> bool:
    return any(use.target == marker.id and use.kind is Kind.MARKER for use in all_uses(project))


def _above_the_ground(game_map: Map) -> RaisedSurface:
    grounds = [layer for layer in seen_layers(game_map) if is_ground(layer)]
    lowest = next((layer for layer in grounds if not layer.cells.is_empty()), grounds[0] if grounds else None)
    return RaisedSurface(lowest.id if lowest else "")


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


def scenery_rubber(
    project: Project, view: View, game_map: Map, first: OrderedPair | None
) -> SceneryRubber | None:
    """An eraser spares the ground if it sets out on what stands there, or with such a thing in hand."""
    choice = layer_choice(view, game_map)
    if isinstance(choice, str) or not spares_ground(view):
        return None
    cell = first and Rect(*first, 1, 1).clipped(whole(game_map.overrides))
    surface = _above_what_carries(project, game_map, cell) if cell else _above_the_ground(game_map)
    rubber = SceneryRubber(surface, _is_named)
    on_scenery = cell and surface.tiled_part(game_map, Region.of(cell))
    if view.terrain and view.with_terrain:  # such as a fence, whose ends must fit again
        if not (cell and on_scenery):
            return None
        on_ground = not surface.tiled_part(game_map, Region.of(cell), lambda layer: not is_ground(layer))
        is_held = (choice.see_through or on_ground) and _is_terrain(project, game_map, cell, view.terrain)
        return None if is_held else rubber
    homes = [home for _, home in view.tile_stamp.planes] if view.tile_stamp else []
    holds_scenery = choice.see_through or (homes and all(home and home.name != GROUND for home in homes))
    return rubber if holds_scenery or on_scenery else None


def left_standing(surface: RaisedSurface, before: Map, after: Map) -> str:
    """A warning, if the eraser has taken the tiles of an event or a locked door."""

    def is_tiled(game_map: Map, cell: OrderedPair) -> bool:
        return game_map.contains(cell) and bool(surface.tiled_part(game_map, Region.of(Rect(*cell, 1, 1))))

    if before is after:
        return ""
    locks = [entity for entity in after.actors if entity.pages[0].trigger is Trigger.BUMP]
    for things, mode in ((after.events, "Events mode (F7)"), (locks, "Entities mode (F8)")):
        for thing in things:
            if is_tiled(before, thing.position) and not is_tiled(after, thing.position):
                return f"“{thing.label}” is still there. Delete it in {mode}."
    return ""


def raised_in(project: Project, view: View, game_map: Map, region: Region) -> RaisedSurface | None:
    """A rectangle around a house means the house, and not the grass under it. So does a wand on its roof."""
    if not spares_ground(view):
        return None
    raised = _above_the_ground(game_map)
    if view.tool is Tool.MARQUEE:
        return raised if raised.tiled_part(game_map, region) else None
    return raised if not view.see_through and is_under_scenery(project, game_map, region) else None


def with_doorsteps(project: Project, view: View, game_map: Map, region: Region) -> Region:
    """Whoever left a house that had moved without its doorstep would come out at the old place."""
    if view.tool is Tool.MARQUEE and (view.all_layers or raised_in(project, view, game_map, region)):
        cells = {thing.position for thing in things_on(game_map) if thing.position in region}
        for step in doorsteps(project, game_map, cells):
            if step.position not in region and game_map.contains(step.position):
                region = region.plus(Region.of(Rect(*step.position, 1, 1)))
    return region


def remark_on_move(view: View, lifted: Lifted) -> str:
    """What has stayed behind that the designer may have meant to go along."""
    if isinstance(lifted.surface, RaisedSurface):
        return "The ground has stayed. All layers (A) would take it along."
    game_map = lifted.project.maps[lifted.map_id]
    layer = game_map.layer(view.layer_id or "")
    if type(lifted.surface) is TileSurface and view.layer_chosen and layer:
        others = _above_the_ground(game_map).tiled_part(
            game_map, lifted.source, lambda each: each is not layer
        )
        if others:
            return f"Only {layer.label} has moved. Layer › Choose layers for me moves a house whole."
    return ""
