"""What the eraser and a selection mean, while it is left to the editor which layers they work on."""

from editor.analysis.finding.map_uses import all_uses
from editor.document.blocks import whole
from editor.document.edits.houses import doorsteps
from editor.document.edits.map_edits import things_on
from editor.painting.inks import SceneryRubber
from editor.painting.moving import Lifted
from editor.painting.regions import Region
from editor.painting.surfaces import RaisedSurface, TileSurface
from editor.ui.common.modes import Tool
from editor.ui.state.view import View, has_usual_layers, implied_ground
from engine.model.actors import Marker
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.scene.draw import Rect


def _is_named(project: Project, marker: Marker) -> bool:
    return any(use.target == marker.id and use.kind is Kind.MARKER for use in all_uses(project))


def scenery_rubber(view: View, game_map: Map, first: OrderedPair | None) -> SceneryRubber | None:
    """An eraser spares the ground if it sets out on what stands there, or with such a thing in hand."""
    if (ground := implied_ground(view, game_map)) is None:
        return None
    rubber, on_ground = SceneryRubber(RaisedSurface(ground.id), _is_named), view.layer_id == ground.id
    if view.with_terrain and not on_ground:
        return None  # such as a fence, whose ends must fit again
    homes = [home for _, home in view.tile_stamp.planes] if view.tile_stamp and not view.with_terrain else []
    if not on_ground or (homes and all(home and home.name != ground.name for home in homes)):
        return rubber
    cell = first and Rect(*first, 1, 1).clipped(whole(game_map.overrides))
    return rubber if cell and rubber.surface.tiled_part(game_map, Region.of(cell)) else None


def left_standing(surface: RaisedSurface, before: Map, after: Map) -> str:
    """A warning, if the eraser has taken the tiles of an event or a locked door."""

    def is_tiled(game_map: Map, cell: OrderedPair) -> bool:
        return any(layer.cells.get(*cell) for layer in game_map.tiles if layer.id != surface.layer_id)

    locks = [entity for entity in after.actors if entity.pages[0].trigger is Trigger.BUMP]
    for things, mode in ((after.events, "Events mode (F7)"), (locks, "Entities mode (F8)")):
        for thing in things:
            if is_tiled(before, thing.position) and not is_tiled(after, thing.position):
                return f"“{thing.label}” is still there. Delete it in {mode}."
    return ""


def raised_in(view: View, game_map: Map, region: Region) -> RaisedSurface | None:
    """A rectangle around a house means the house, and not the grass under it."""
    ground = implied_ground(view, game_map) if view.tool is Tool.MARQUEE else None
    return raised if ground and (raised := RaisedSurface(ground.id)).tiled_part(game_map, region) else None


def with_doorsteps(project: Project, view: View, game_map: Map, region: Region) -> Region:
    """Whoever left a house that had moved without its doorstep would come out at the old place."""
    if view.tool is Tool.MARQUEE and (view.all_layers or raised_in(view, game_map, region)):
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
    layer = game_map.layer(lifted.layer_id)
    if type(lifted.surface) is TileSurface and view.layer_chosen and layer and has_usual_layers(game_map):
        others = RaisedSurface(layer.id).tiled_part(game_map.swap(tiles=game_map.tiles[1:]), lifted.source)
        if others:
            return f"Only {layer.label} has moved. Layer › Choose layers for me moves a house whole."
    return ""
