"""Chooses for each cell the layer that a tile goes on, so that what is painted is seen on any map."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from editor.document.blocks import Cells, Mask
from editor.document.edits.map_edits import GROUND, OBJECTS, new_layer, place_over, unused_name, write_layer
from editor.painting.layer_roles import is_ground, is_objects, seen_layers, usual_layers
from editor.painting.layer_stack import NO_LAYER, LayerStack, Levels, is_under_scenery
from editor.painting.regions import Region
from editor.painting.surfaces import open_layer
from editor.painting.tile_art import FULL_COVER
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.scene.draw import Rect


@dataclass(frozen=True)
class AutoLayer:
    """In place of a layer's id.

    A solid tile replaces the ground that is seen, and a see-through one goes on a layer of objects above it.
    Both pass under scenery, unless `over_scenery` makes that count as ground. With None, it does so
    where nothing of the stroke would be seen otherwise.
    """

    see_through: bool = False
    over_scenery: bool | None = None
    keeps_details: bool = False  # a solid tile leaves the see-through tiles of the ground layers above it


LayerChoice = str | AutoLayer


def settle(project: Project, game_map: Map, choice: LayerChoice, region: Region | None) -> LayerChoice:
    """With `over_scenery` decided for this region. A layer's id if that does for every cell."""
    if isinstance(choice, str):
        return choice
    if choice.over_scenery is None:
        choice = replace(choice, over_scenery=bool(region and is_under_scenery(project, game_map, region)))
    usual = usual_layers(game_map)
    return usual[choice.see_through].id if usual and not choice.over_scenery else choice


def require_open_layer(game_map: Map) -> None:
    """Raises RefusedError for a map that is locked or hidden throughout, which no added layer should undo."""
    if not any(layer.visible and not layer.locked for layer in game_map.tiles_in_effect):
        open_layer(game_map, next((layer.id for layer in game_map.tiles), None))


class LayerChooser:
    """Writes into `map`, which gets a layer wherever it has none that will do."""

    def __init__(self, project: Project, game_map: Map, area: Rect, choice: AutoLayer) -> None:
        self.map, self._choice = game_map, choice
        self.stack = LayerStack(project, game_map, area)
        self.floor = self.stack.floor_of_all() if choice.over_scenery else self.stack.floor(is_ground)

    @cached_property
    def _ground_top(self) -> Levels:
        """What a see-through tile must lie above."""
        return np.maximum(self.floor, self.stack.top(is_ground))

    def sources(self) -> Levels:
        """The layers of the tiles that painting would replace."""
        if not self._choice.see_through:
            return self.floor
        objects = self.stack.top(is_objects)
        return np.where(objects > self._ground_top, objects, np.int16(NO_LAYER))

    def hidden_on(self, layer: Layer) -> Mask:
        """The cells in which a tile on this layer would not be seen."""
        return self.floor > [each.id for each in self.stack.layers].index(layer.id)

    def write(self, layer: Layer, block: Cells, where: Mask) -> None:
        """On this very layer, or what has become of it."""
        layer = next(each for each in self.map.tiles if each.id == layer.id)
        self.map = write_layer(self.map, layer, self.stack.area, block, where)

    def erase_ground(self, where: Mask, keep_floor: bool = False) -> None:
        """Empties these cells of the ground layers that are not locked."""
        for level, layer in enumerate(self.stack.layers):
            if is_ground(layer) and not layer.locked:
                erased = where & (self.floor < level) if keep_floor else where
                self.write(layer, np.zeros(where.shape, np.uint32), erased)

    def lay(self, block: Cells, where: Mask) -> None:
        if self._choice.see_through:
            self.lay_objects(block, where)
        else:
            self.clear_details(where)
            self.lay_ground(block, where)

    def lay_ground(self, block: Cells, where: Mask, taken: Collection[str] = ()) -> None:
        """In place of the floor or, if that takes no paint, on a layer above it that is not `taken`."""
        for floor, cells in self.stack.by_layer(self.floor, where):
            if floor and self.stack.takes_paint(floor):
                self.write(floor, block, cells)
            elif floor and not is_ground(floor):
                self.write(self._objects_above(floor, taken), block, cells)
            else:
                self.write(self._ground_above(floor, taken), block, cells)

    def lay_objects(self, block: Cells, where: Mask, taken: Collection[str] = ()) -> None:
        """Not on the layers that are `taken`. A solid tile among them replaces solid scenery."""
        for under, cells in self.stack.by_layer(self._ground_top, where):
            rest = cells
            if under and self.stack.takes_paint(under) and not is_ground(under):
                rest = cells & (self.stack.art.cover(block) != FULL_COVER)
                self.write(under, block, cells & ~rest)
            if rest.any():
                self.write(self._objects_above(under, taken), block, rest)

    def clear_details(self, where: Mask) -> None:
        """Takes the see-through tiles off the ground that is seen."""
        if not self._choice.keeps_details:
            self.erase_ground(where, keep_floor=True)

    def _ground_above(self, under: Layer | None, taken: Collection[str]) -> Layer:
        found = (layer for layer in self._layers_above(under) if is_ground(layer) and layer.id not in taken)
        grounds = [layer for layer in seen_layers(self.map) if is_ground(layer)]
        return next(found, None) or self._add(GROUND, Depth.BELOW_ACTORS, grounds[-1:])

    def _objects_above(self, under: Layer | None, taken: Collection[str]) -> Layer:
        depth = under.depth if under else Depth.BELOW_ACTORS
        for layer in self._layers_above(under):
            if is_objects(layer) and layer.id not in taken and layer.depth in (depth, Depth.AMONG_ACTORS):
                return layer
        return self._add(
            OBJECTS,
            depth,
            [each for each in (*self.map.tiles, *seen_layers(self.map)) if each.depth is depth],
        )

    def _layers_above(self, under: Layer | None) -> list[Layer]:
        layers = seen_layers(self.map)
        first = [layer.id for layer in layers].index(under.id) + 1 if under else 0
        return [layer for layer in layers[first:] if self.stack.takes_paint(layer)]

    def _add(self, name: str, depth: Depth, above: Sequence[Layer]) -> Layer:
        layer = new_layer(unused_name(name, self.map.tiles), self.map.width, self.map.height, depth)
        ids = {each.id for each in above}
        under = next((each for each in reversed(self.map.all_layers) if each.id in ids), None)
        self.map = place_over(self.map, layer, under)
        return layer
