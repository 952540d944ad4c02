"""The painting tools. A tool tells which cells a stroke covers; an ink does the rest.

All are pure functions, so a preview is simply a result that is not yet committed.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from editor.document.blocks import Cells, whole
from editor.painting import shapes
from editor.painting.inks import Ink, Landscape, Pattern
from editor.painting.regions import Region, connected
from editor.painting.stamping import put_things
from editor.painting.surfaces import Surface
from editor.painting.terrain import as_terrains
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect


class Stroke(NamedTuple):
    """The pointer went down on `origin`, and has now moved from `previous` to `current`."""

    origin: OrderedPair
    previous: OrderedPair
    current: OrderedPair
    even: bool = False  # a square, a circle, or a line at a multiple of 45°

    @staticmethod
    def at(cell: OrderedPair) -> "Stroke":
        return Stroke(cell, cell, cell)

    def to(self, cell: OrderedPair) -> "Stroke":
        return self._replace(previous=self.current, current=cell)

    def in_steps(self, most: int) -> list["Stroke"]:
        """The last move, cut into moves of at most so many cells."""
        cells = shapes.cells_between(self.previous, self.current)
        return [self._replace(previous=a, current=b) for a, b in pairwise([*cells[:-1:most], self.current])]

    @property
    def box(self) -> Rect:
        return shapes.span(
            self.origin, shapes.squared(self.origin, self.current) if self.even else self.current
        )


class Kit(NamedTuple):
    """All that a tool works with, but the map."""

    project: Project
    surface: Surface
    ink: Ink
    width: int = 1  # of a brush, a line or a rim
    filled: bool = True
    selection: Region | None = None  # nothing outside it is covered

    @property
    def block(self) -> OrderedPair | None:
        """The size of a stamp that is laid whole, whatever the brush's width."""
        stamp = self.ink.stamp if isinstance(self.ink, Pattern) else None
        return stamp.size if stamp and (stamp.size != (1, 1) or stamp.things) else None


Cover = Callable[[Kit, Map, Stroke], Region | None]


def footprint(kit: Kit, origin: OrderedPair, cell: OrderedPair) -> Rect:
    """A brush is centred on the pointer. Dragging lays whole stamps side by side."""
    if kit.block is None:
        return Rect(cell.x - kit.width // 2, cell.y - kit.width // 2, kit.width, kit.width)
    x, y = (
        start - side // 2 + (now - start + side // 2) // side * side
        for start, now, side in zip(origin, cell, kit.block, strict=True)
    )
    return Rect(x, y, *kit.block)


def brush(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    """Along the line between the last two positions, so that a quick hand leaves no gaps."""
    cells = shapes.cells_between(stroke.previous, stroke.current)
    cells = shapes.without_diagonals(cells) if isinstance(kit.ink, Landscape) else cells
    return shapes.covering([footprint(kit, stroke.origin, cell) for cell in cells], whole(game_map.overrides))


def line(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    end = shapes.straightened(stroke.origin, stroke.current) if stroke.even else stroke.current
    return brush(kit, game_map, Stroke.at(stroke.origin).to(end))


def rectangle(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    return shapes.rectangle(stroke.box, whole(game_map.overrides), None if kit.filled else kit.width)


def ellipse(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    return shapes.ellipse(stroke.box, whole(game_map.overrides), None if kit.filled else kit.width)


def _values(kit: Kit, game_map: Map, area: Rect) -> Cells:
    values = kit.surface.values(kit.project, game_map, area)
    return as_terrains(kit.project, game_map, values) if isinstance(kit.ink, Landscape) else values


def fill(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    """The connected cells that are like the one under the pointer."""
    if not game_map.contains(stroke.current):
        return None
    return connected(partial(_values, kit, game_map), whole(game_map.overrides), stroke.current)


def alike(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    """All cells of the map that are like the one under the pointer."""
    if not game_map.contains(stroke.current):
        return None
    values = _values(kit, game_map, whole(game_map.overrides))
    return Region.around(whole(game_map.overrides), values == values[stroke.current[::-1]])


def covered(cover: Cover, kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    region = cover(kit, game_map, stroke)
    return region.within(kit.selection) if region and kit.selection else region


def paint(cover: Cover, kit: Kit, game_map: Map, stroke: Stroke, region: Region | None = None) -> Map:
    """`region` is what the stroke covers, if that is known. A stamp's things come only with a brush's dab."""
    region = region or covered(cover, kit, game_map, stroke)
    if region is None:
        return game_map
    origin = OrderedPair(
        *(footprint(kit, stroke.origin, stroke.origin) if cover in (brush, line) else stroke.box)[:2]
    )
    # A fill's pattern is tied to the map, so that it holds still under the pointer and two fills match.
    origin = OrderedPair(0, 0) if cover is fill else origin
    painted = kit.ink.lay(kit.project, game_map, region, origin)
    if cover is brush and isinstance(kit.ink, Pattern) and stroke.previous == stroke.current:
        return put_things(kit.project, painted, region, kit.ink.stamp, origin)
    return painted
