"""The cells of one part of a map, as rules read and write them.

Each layer is one flat array, so a rule's cell is a fixed distance from any place that the rule is tried at.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Cells, Mask, read_block, whole, window
from editor.painting.automapping.places import bits_of, lattice, mask_of, spread
from editor.painting.automapping.rules import CellTest
from engine.model.layers import AnyLayer, Layer, ObjectLayer
from engine.model.maps import Map
from engine.scene.draw import Rect

Border = Literal["empty", "overflow", "wrap"]
Places = NDArray[np.int32]
NOWHERE = -1  # each layer has one cell more at its end, which takes what is written off the map


def layer_named(game_map: Map, name: str, kind: type[Layer | ObjectLayer]) -> AnyLayer | None:
    """The lowest of that kind, as it is stored."""
    for layer in game_map.tiles if kind is Layer else game_map.all_layers:
        if layer.name == name and isinstance(layer, kind):
            return layer
    return None


class WorkingBox:
    """A rectangle that overlaps a map, and may reach past it. Where rules wrap, it holds all they wrap to."""

    def __init__(self, game_map: Map, area: Rect) -> None:
        self.area, self.stride, self.size = area, area.width, area.width * area.height
        self.map_size, self.is_infinite = game_map.size, game_map.infinite
        self.shared = area.clipped(whole(game_map.overrides)) or area  # the part that is on the map
        self.on_map = self.places_of(self.shared)
        self._sources: dict[Border, Places] = {}

    def places_of(self, area: Rect) -> int:
        """Those of the box that lie in the area."""
        inside = area.clipped(self.area)
        return lattice(self.stride, *inside.moved(-self.area.x, -self.area.y)) if inside else 0

    def mask_of(self, places: int) -> Mask:
        """By row and column."""
        return mask_of(places, self.size).reshape(-1, self.stride)

    def spread(self, places: int, left: int, up: int, right: int = 0, down: int = 0) -> int:
        """With all that lie so far from any of them."""
        return spread(places, self.stride, self.area.height, left, up, right, down) if left or up else places

    def sources(self, border: Border) -> Places:
        """For each place, the one whose cell a rule sees there. Past an empty border, that is NOWHERE."""
        if border not in self._sources:
            self._sources[border] = self._plain() if border == "empty" else self._folded(border)
        return self._sources[border]

    def targets(self, border: Border) -> Places:
        """For each place, the one that a rule writes to there."""
        return self.sources("wrap" if border == "wrap" else "empty")

    def _plain(self) -> Places:
        places = np.arange(self.size, dtype=np.int32)
        if self.shared != self.area and not self.is_infinite:
            places[~mask_of(self.on_map, self.size)] = NOWHERE
        return places

    def _folded(self, border: Border) -> Places:
        lines = []
        for first, count, side in zip(self.area[:2], self.area[2:], self.map_size, strict=True):
            own = np.arange(first, first + count, dtype=np.int32)
            on_map = own % side if border == "wrap" else own.clip(0, side - 1)
            lines.append((on_map - first).clip(0, count - 1))
        places: Places = (lines[1][:, None] * self.stride + lines[0]).ravel()
        return places


class RuleWorkspace:
    def __init__(self, game_map: Map, box: WorkingBox) -> None:
        self.map, self.box = game_map, box
        self.written: set[str] = set()
        self._cells: dict[str, Cells] = {}
        self._planes: dict[str, dict[tuple[object, ...], int]] = {}
        self._seen: dict[tuple[str, Border], Cells] = {}
        self._locked: dict[tuple[str, type], bool] = {}

    def cells(self, name: str) -> Cells:
        """Flat. A layer that the map lacks is empty. Whoever writes to it calls `note_written`."""
        if name not in self._cells:
            box = self.box
            self._cells[name] = np.zeros(box.size + 1, np.uint32)
            if isinstance(layer := layer_named(self.map, name, Layer), Layer):
                self.block(name)[window(box.shared, box.area)] = read_block(layer.cells, box.shared)
        return self._cells[name]

    def block(self, name: str) -> Cells:
        """The same cells, by row and column."""
        return self.cells(name)[:-1].reshape(-1, self.box.stride)

    def note_written(self, name: str) -> None:
        self.written.add(name)
        if self._planes.pop(name, None):
            self._seen = {key: cells for key, cells in self._seen.items() if key[0] != name}

    def is_locked(self, name: str, kind: type[Layer | ObjectLayer] = Layer) -> bool:
        """By itself or by a group."""
        if (name, kind) not in self._locked:
            layer = layer_named(self.map, name, kind)
            if layer and layer.group:
                layer = self.map.in_effect[layer.id]
            self._locked[name, kind] = layer is not None and layer.locked
        return self._locked[name, kind]

    def passing(self, test: CellTest, border: Border) -> int:
        """The places whose own cell passes the test."""
        planes = self._planes.setdefault(test.layer, {})
        key = test.values, test.wanted, border
        if (found := planes.get(key)) is None:
            found = 0
            for value in test.values:
                if (value, border) not in planes:
                    planes[value, border] = bits_of(self._as_seen(test.layer, border) == value)
                found |= planes[value, border]
            found = planes[key] = found if test.wanted else found ^ (1 << self.box.size) - 1
        return found

    def _as_seen(self, name: str, border: Border) -> Cells:
        if border == "empty":
            return self.cells(name)[:-1]
        if (name, border) not in self._seen:
            self._seen[name, border] = self.cells(name).take(self.box.sources(border))
        return self._seen[name, border]
