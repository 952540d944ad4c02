"""Finds the objects at a spot or in an area quickly, however many a map has."""

import math
from itertools import compress, count, pairwise
from operator import is_not

import numpy as np
from numpy.typing import NDArray

from editor.document.edits.object_edits import Bounds, bounds_of
from engine.model.geometry import ORIGIN
from engine.model.layers import ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.scene.objects import offset_of, outline, standing_row
from engine.scene.projection import Spot

_NO_LAYER = ObjectLayer.model_construct(id="", name="")  # for objects whose own a merge has removed


def shown_layers(game_map: Map) -> list[ObjectLayer]:
    """As they are in effect, in the order of drawing. The first stands in for any that is gone."""
    return [_NO_LAYER, *(layer for layer in game_map.art_in_editor() if isinstance(layer, ObjectLayer))]


class ObjectIndex:
    """Follows whichever map it is asked about. After an edit it measures only the objects that changed."""

    def __init__(self) -> None:
        self._objects: tuple[MapObject, ...] = ()
        self._cell_size = ORIGIN
        self._codes: dict[str | None, int] = {}  # a number for each layer's id
        self._rows = np.zeros((0, 7))  # bounds, standing row, layer's number, and 1 if visible

    def _follow(self, game_map: Map) -> None:
        old, new = self._objects, game_map.objects
        if game_map.cell_size != self._cell_size:
            self._cell_size, old = game_map.cell_size, ()
        if new is old:
            self._objects = new
            return
        if len(new) == len(old):
            changed = list(compress(count(), map(is_not, old, new)))
        else:
            was_at = {id(thing): at for at, thing in enumerate(old)}
            sources = np.array([was_at.get(id(thing), -1) for thing in new], int)
            self._rows = self._rows[sources] if old else np.zeros((len(new), 7))
            changed = np.flatnonzero(sources < 0).tolist()
        if changed:
            self._rows[changed] = [self._measured(new[at]) for at in changed]
        self._objects = new

    def _measured(self, thing: MapObject) -> tuple[float, ...]:
        code = self._codes.setdefault(thing.layer, len(self._codes))
        bounds = bounds_of(outline(thing, self._cell_size))
        return *bounds, standing_row(thing, self._cell_size), code, thing.visible

    def near(self, game_map: Map, layer: ObjectLayer, area: Bounds) -> tuple[list[int], NDArray[np.float64]]:
        """Of the layer's visible objects whose bounds touch an area of map pixels, in drawing order:
        their places in the map's list, and those bounds."""
        self._follow(game_map)
        if not game_map.objects:
            return [], np.zeros((0, 4))
        rows, offset = self._rows, np.array(layer.offset * 2)
        if layer is _NO_LAYER:
            homes = {each.id for each in game_map.object_layers}
            is_on_it = np.isin(rows[:, 5], [code for key, code in self._codes.items() if key not in homes])
        else:
            is_on_it = rows[:, 5] == self._codes.get(layer.id, -1)
        left, top, right, bottom = np.array(area) - offset
        touches = (rows[:, 0] <= right) & (rows[:, 2] >= left) & (rows[:, 1] <= bottom) & (rows[:, 3] >= top)
        found = np.flatnonzero(is_on_it & touches & (rows[:, 6] > 0))
        if layer.draw_order == "top_down":
            found = found[np.argsort(rows[found, 4], kind="stable")]
        return found.tolist(), rows[found, :4] + offset

    def touching(self, game_map: Map, area: Bounds) -> list[MapObject]:
        """Those that can be selected and that reach into an area of map pixels, the lowest first."""
        found = []
        for layer in shown_layers(game_map):
            if not layer.locked:
                places, bounds = self.near(game_map, layer, area)
                is_within = np.all((bounds[:, :2] >= area[:2]) & (bounds[:, 2:] <= area[2:]), axis=1)
                things = zip(map(game_map.objects.__getitem__, places), is_within.tolist(), strict=True)
                found += [thing for thing, within in things if within or _reaches(game_map, thing, area)]
        return found

    def at(self, game_map: Map, spot: Spot, reach: float) -> list[MapObject]:
        """Those under a spot, the topmost first, and then those that only come within reach of it.

        A line or a point has no inside, so being within reach is being on it.
        """
        x, y = spot
        near = self.touching(game_map, (x - reach, y - reach, x + reach, y + reach))[::-1]

        def is_beside(thing: MapObject) -> bool:
            has_inside = thing.shape == "polygon" or (not thing.points and thing.width and thing.height)
            return bool(has_inside) and not _reaches(game_map, thing, (x, y, x, y))

        return sorted(near, key=is_beside)


def _reaches(game_map: Map, thing: MapObject, area: Bounds) -> bool:
    dx, dy = offset_of(game_map, thing)
    corners = [(x + dx, y + dy) for x, y in outline(thing, game_map.cell_size)]
    is_closed = thing.shape != "polyline"
    sides = list(pairwise([*corners, corners[0 if is_closed else -1]]))
    if any(_crosses(start, end, area) for start, end in sides):
        return True
    x, y = area[:2]
    passed = (
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in sides
    )
    return is_closed and sum(passed) % 2 == 1


def _crosses(start: Spot, end: Spot, area: Bounds) -> bool:
    """Whether any of the line between two spots lies in the area."""
    first, last = 0.0, 1.0
    for axis in (0, 1):
        low, high, step = area[axis] - start[axis], area[axis + 2] - start[axis], end[axis] - start[axis]
        if math.isclose(step, 0, abs_tol=1e-9):
            if low > 0 or high < 0:
                return False
        else:
            first, last = max(first, min(low / step, high / step)), min(last, max(low / step, high / step))
    return first <= last
