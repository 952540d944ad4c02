"""Tells for each cell of an area which layers of a map are seen there."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Cells, Mask, read_block, read_blocks, window
from editor.document.edits.map_edits import write_layer
from editor.painting.layer_roles import is_ground, seen_layers, takes_paint
from editor.painting.regions import Region
from editor.painting.surfaces import RefusedError
from editor.painting.tile_art import FULL_COVER, HIDING_ALPHA, art_of
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import ORIGIN
from engine.model.layers import ImageLayer
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.layer_art import image_blit
from engine.scene.objects import place_object
from engine.scene.projection import nearest_corner

Levels = NDArray[np.int16]  # for each cell a layer of the stack, by its index
NO_LAYER = -1
_FEW_CELLS = 256  # all layers are then read in one go, since the calls are the cost


class LayerStack:
    def __init__(self, project: Project, game_map: Map, area: Rect) -> None:
        self.layers, self.area = seen_layers(game_map), area
        self._drawn = with_drawn_tiles(project, game_map, area)
        self.art = art_of(project, self._drawn)
        self._project, self._map = project, game_map
        self._is_small = area.width * area.height <= _FEW_CELLS
        self._pictured = {layer.id for layer in (*game_map.object_layers, *game_map.image_layers)}

    def takes_paint(self, layer: Layer) -> bool:
        """Only a layer of tiles does."""
        return takes_paint(layer) and layer.id not in self._pictured

    def cells(self, level: int) -> Cells:
        if self._is_small:
            cells: Cells = self._all_cells[level]
            return cells
        return read_block(self.layers[level].cells, self.area)

    @cached_property
    def _all_cells(self) -> Cells:
        return read_blocks([layer.cells for layer in self.layers], self.area)

    def floor(self, counts: Callable[[Layer], bool], pictures: bool = False) -> Levels:
        """The lowest of the counted layers that is seen: together with those above, it hides all under it."""
        floor = self._no_layer()
        cover = np.zeros(floor.shape, np.uint32)
        for level, layer in reversed(list(enumerate(self.layers))):
            if not counts(layer) or layer.opacity * 255 < HIDING_ALPHA:
                continue
            if self._hides_all(level):
                floor[floor == NO_LAYER] = level
                break
            cells, pictured = self.cells(level), pictures and layer.id in self._pictured
            if not (pictured or layer.rules or np.count_nonzero(cells)):
                continue
            if layer.rules and (drawn := self._drawn.layer(layer.id)):
                for plane in drawn.drawn:
                    cover |= self.art.cover(read_block(plane.cells, self.area))
            cover |= self.art.cover(cells)
            if pictured:
                self._cover_by_pictures(cover, layer)
            floor[(floor == NO_LAYER) & (cover == FULL_COVER)] = level
        return floor

    def _hides_all(self, level: int) -> bool:
        """Nothing lies under the lowest ground, and the tiles of a ground with an offset may lie anywhere."""
        layer = self.layers[level]
        if level == 0 and self.takes_paint(layer):
            return is_ground(layer)
        return layer.offset != ORIGIN and is_ground(layer) and not layer.cells.is_empty()

    def floor_of_all(self) -> Levels:
        """With scenery and pictures counted."""
        return self.floor(any_layer, pictures=True)

    def top(self, counts: Callable[[Layer], bool], wanted: Callable[[Cells], Mask] | None = None) -> Levels:
        """The highest of the counted layers that has a tile, or a wanted one."""
        top = self._no_layer()
        for level, layer in enumerate(self.layers):
            if counts(layer):
                top[wanted(self.cells(level)) if wanted else self.cells(level) != 0] = level
        return top

    def tiles_at(self, levels: Levels) -> Cells:
        """For each cell, the tile on the layer that `levels` gives for it."""
        tiles = np.zeros(levels.shape, np.uint32)
        for level in range(len(self.layers)):
            if (there := levels == level).any():
                np.copyto(tiles, self.cells(level), where=there)
        return tiles

    def by_layer(self, levels: Levels, where: Mask) -> Iterator[tuple[Layer | None, Mask]]:
        """The cells, sorted into the layers that `levels` gives for them."""
        found = set(levels[where].tolist()) if self._is_small else None
        for level, layer in enumerate((None, *self.layers), NO_LAYER):
            if (found is None or level in found) and np.count_nonzero(there := where & (levels == level)):
                yield layer, there

    def _cover_by_pictures(self, cover: Cells, layer: Layer) -> None:
        """A picture is taken to hide each cell whose middle lies in its box."""
        own = self._map.in_effect[layer.id]
        things = (thing for thing in self._map.objects if thing.layer == layer.id)
        blits = [place_object(self._project, self._map, thing) for thing in things]
        for blit in filter(None, [image_blit(own)] if isinstance(own, ImageLayer) else blits):
            box = blit.bounds.moved(*layer.offset)
            left, top = nearest_corner(self._map.cell_size, box.x, box.y)
            right, bottom = nearest_corner(self._map.cell_size, box.right, box.bottom)
            if inside := Rect(left, top, right - left, bottom - top).clipped(self.area):
                cover[window(inside, self.area)] = FULL_COVER

    def _no_layer(self) -> Levels:
        return np.full((self.area.height, self.area.width), NO_LAYER, np.int16)


def any_layer(layer: Layer) -> bool:
    return True


def is_under_scenery(project: Project, game_map: Map, region: Region) -> bool:
    """Whether nothing of the ground is seen in the whole region."""
    first = Rect(region.area.x + int(region.mask[0].argmax()), region.area.y, 1, 1)
    scenery = (layer for layer in game_map.tiles_in_effect if not is_ground(layer))
    if not (
        game_map.objects
        or game_map.image_layers
        or any(layer.cells.get(first.x, first.y) for layer in scenery)
    ):
        return False
    parts = [region] if region.area == first else [Region.of(first), region]
    for part in parts:  # one cell mostly settles it
        stack = LayerStack(project, game_map, part.area)
        if not (stack.floor_of_all() > stack.floor(is_ground))[part.mask].all():
            return False
    return True


def without_unseen_erasing(project: Project, before: Map, after: Map, area: Rect) -> Map:
    """Gives back the tiles that locked layers hide. Raises RefusedError if a lock left nothing to erase."""
    if not any(layer.locked for layer in before.tiles_in_effect):
        return after
    stack, kept = LayerStack(project, before, area), after
    floor = stack.floor(lambda layer: layer.locked)
    for level, old in enumerate(stack.layers):
        if (new := kept.layer(old.id)) and new.cells is not old.cells:
            kept = write_layer(kept, new, area, stack.cells(level), floor > level)
    locked = stack.top(lambda layer: layer.locked).max()
    if kept == before and locked != NO_LAYER:
        raise RefusedError(f"The layer “{stack.layers[locked].name}” is locked. Unlock it to change it.")
    return kept
