"""The painting tools. Each is a pure function, so its preview is simply its result, not yet committed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from editor.document.blocks import Mask, whole, window
from editor.painting.stamps import Stamp
from editor.painting.surfaces import Surface
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect


class Stroke(NamedTuple):
    """The pointer went down on `origin`, and has now moved from `previous` to `current`."""

    origin: OrderedPair
    previous: OrderedPair
    current: OrderedPair

    @staticmethod
    def at(cell: OrderedPair) -> "Stroke":
        return Stroke(cell, cell, cell)

    def to(self, cell: OrderedPair) -> "Stroke":
        return Stroke(self.origin, self.current, cell)

    def cells(self) -> Iterator[OrderedPair]:
        """The line between the last two positions, so that a quick hand leaves no gaps."""
        (x, y), dx, dy = self.previous, self.current.x - self.previous.x, self.current.y - self.previous.y
        steps = max(abs(dx), abs(dy), 1)
        for n in range(steps + 1):
            yield OrderedPair(
                x + (2 * dx * n + steps) // (2 * steps), y + (2 * dy * n + steps) // (2 * steps)
            )


Paint = Callable[[Project, Map, Surface, Stamp, Stroke], Map]


def span(one: OrderedPair, other: OrderedPair) -> Rect:
    return Rect(min(one.x, other.x), min(one.y, other.y), abs(one.x - other.x) + 1, abs(one.y - other.y) + 1)


def footprint(size: OrderedPair, origin: OrderedPair, cell: OrderedPair) -> Rect:
    """A stamp is centred on the pointer, and dragging lays whole stamps side by side."""
    x, y = (
        start - side // 2 + (now - start + side // 2) // side * side
        for start, now, side in zip(origin, cell, size, strict=True)
    )
    return Rect(x, y, *size)


def _covered(game_map: Map, size: OrderedPair, stroke: Stroke) -> tuple[Rect, Mask] | None:
    ends = [footprint(size, stroke.origin, cell) for cell in (stroke.previous, stroke.current)]
    area = ends[0].united(ends[1]).clipped(whole(game_map.overrides))
    if area is None:
        return None
    mask = np.zeros((area.height, area.width), np.bool_)
    for cell in stroke.cells():
        if part := footprint(size, stroke.origin, cell).clipped(area):
            mask[window(part, area)] = True
    return area, mask


def _pattern_origin(stamp: Stamp, stroke: Stroke) -> OrderedPair:
    return OrderedPair(*footprint(stamp.size, stroke.origin, stroke.origin)[:2])


def brush(project: Project, game_map: Map, surface: Surface, stamp: Stamp, stroke: Stroke) -> Map:
    covered = _covered(game_map, stamp.size, stroke)
    return (
        surface.paint(project, game_map, *covered, stamp, _pattern_origin(stamp, stroke))
        if covered
        else game_map
    )


def eraser(project: Project, game_map: Map, surface: Surface, stamp: Stamp, stroke: Stroke) -> Map:
    covered = _covered(game_map, OrderedPair(1, 1), stroke)
    return surface.erase(game_map, *covered) if covered else game_map


def fill(project: Project, game_map: Map, surface: Surface, stamp: Stamp, stroke: Stroke) -> Map:
    """Covers the connected cells that are like the one clicked. Dragging adds nothing."""
    if stroke != Stroke.at(stroke.origin) or not game_map.contains(stroke.origin):
        return game_map
    from scipy import ndimage

    x, y = stroke.origin
    values = surface.values(project, game_map, whole(game_map.overrides))
    regions, _ = ndimage.label(values == values[y, x])
    mask = regions == regions[y, x]
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    area = span(OrderedPair(int(columns[0]), int(rows[0])), OrderedPair(int(columns[-1]), int(rows[-1])))
    inside = mask[area.y : area.bottom, area.x : area.right]
    return surface.paint(project, game_map, area, inside, stamp, _pattern_origin(stamp, stroke))
