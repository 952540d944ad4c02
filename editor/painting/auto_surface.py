"""What fills, selections and the eraser work on while the editor chooses the layers."""

from dataclasses import dataclass

from editor.document.blocks import Cells
from editor.painting.auto_layers import AutoLayer, LayerChoice, LayerChooser, require_open_layer
from editor.painting.layer_roles import is_ground, is_objects, seen_layers
from editor.painting.layer_stack import LayerStack, any_layer
from editor.painting.regions import Region
from editor.painting.stamps import Stamp, block_stamp
from editor.painting.surfaces import Surface, TileSurface, erase_tiles, planes_of
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.scene.draw import Rect


@dataclass(frozen=True)
class AutoSurface:
    """All the ground layers or, with something see-through in hand, all the layers of objects."""

    choice: AutoLayer

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        chooser = LayerChooser(project, game_map, area, self.choice)
        return chooser.stack.tiles_at(chooser.floor if self.choice.over_scenery else chooser.sources())

    def lift(self, project: Project, game_map: Map, region: Region) -> Stamp:
        """Tiles of a single layer belong to none, and go wherever they suit."""
        planes = planes_of(self._layers(game_map), region)
        if len(planes) == 1:
            return block_stamp(planes[0].cells, game_map.tilesets)
        return Stamp(OrderedPair(*region.area[2:]), planes, game_map.tilesets)

    def erase(self, game_map: Map, region: Region) -> Map:
        require_open_layer(game_map)
        return erase_tiles(game_map, self._layers(game_map), region)

    def pick(self, project: Project, game_map: Map, region: Region) -> Stamp:
        """One cell gives its topmost tile, since no layer can be chosen to reach it."""
        if region.count > 1 and not self.choice.over_scenery:
            return self.lift(project, game_map, region)
        stack = LayerStack(project, game_map, region.area)
        return block_stamp(stack.tiles_at(stack.top(any_layer)) * region.mask, game_map.tilesets)

    def _layers(self, game_map: Map) -> list[Layer]:
        suits = is_objects if self.choice.see_through else is_ground
        return [layer for layer in seen_layers(game_map) if suits(layer) and not layer.locked]


def surface_for(choice: LayerChoice) -> Surface:
    return TileSurface(choice) if isinstance(choice, str) else AutoSurface(choice)
