"""What a painting tool is made of. It tells which cells a stroke covers; an ink does the rest.

All are pure functions, so a preview is simply a result that is not yet committed.
"""

from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from editor.document.blocks import Cells, whole
from editor.painting import shapes
from editor.painting.inks import Ink, PatternInk, TerrainInk
from editor.painting.regions import Region
from editor.painting.stamping import put_things
from editor.painting.surfaces import Surface
from editor.painting.terrain import as_terrains
from engine.model.geometry import ORIGIN, OrderedPair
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
        corner = shapes.squared(self.origin, self.current) if self.even else self.current
        return shapes.span(self.origin, corner)


class ToolContext(NamedTuple):
    """All that a tool works with, but the map."""

    project: Project
    surface: Surface
    ink: Ink
    width: int = 1  # of a brush, a line or a rim
    filled: bool = True
    selection: Region | None = None  # nothing outside it is covered
    span: int = 1  # cells are covered in whole blocks of so many a side

    @property
    def block(self) -> OrderedPair | None:
        """The size of a stamp that is laid whole, whatever the brush's width."""
        if isinstance(self.ink, PatternInk) and (self.ink.stamp.size != (1, 1) or self.ink.stamp.things):
            return self.ink.stamp.size
        return None


class ToolGesture(Enum):
    TRAIL = auto()  # paints as the pointer moves, and Shift+click goes on from the last stroke
    SHAPE = auto()  # shows during the drag, and is painted on letting go
    SPREAD = auto()  # one click, which covers the same from every cell that it covers


class CellTool(NamedTuple):
    """All that the editor knows of a tool that paints or selects cells."""

    title: str
    icon: str
    shortcut: str
    hint: str
    gesture: ToolGesture
    cover: Callable[[ToolContext, Map, Stroke], Region | None]
    verb: str = "Paint"  # the name of its undo step, before what was painted
    nib: bool = False  # it lays the brush's footprint, which is outlined under the pointer
    selects: bool = False  # what it covers is selected, not painted


def footprint(context: ToolContext, origin: OrderedPair, cell: OrderedPair) -> Rect:
    """A brush is centred on the pointer. Dragging lays whole stamps side by side."""
    if context.block is None:
        return Rect(cell.x - context.width // 2, cell.y - context.width // 2, context.width, context.width)
    x, y = (
        start - side // 2 + (now - start + side // 2) // side * side
        for start, now, side in zip(origin, cell, context.block, strict=True)
    )
    return Rect(x, y, *context.block)


def cells_to_match(context: ToolContext, game_map: Map, area: Rect) -> Cells:
    """Equal for cells that count as alike. With a terrain in hand, all tiles of one terrain do."""
    values = context.surface.values(context.project, game_map, area)
    return as_terrains(context.project, game_map, values) if isinstance(context.ink, TerrainInk) else values


def covered(tool: CellTool, context: ToolContext, game_map: Map, stroke: Stroke) -> Region | None:
    """The cells that the stroke would paint: those that the tool covers, within map and selection."""
    region = tool.cover(context, game_map, stroke)
    region = region and region.in_whole_blocks(context.span).clipped(whole(game_map.overrides))
    return region.within(context.selection) if region and context.selection else region


def paint(
    tool: CellTool, context: ToolContext, game_map: Map, stroke: Stroke, region: Region | None = None
) -> Map:
    """`region` is what the stroke covers, if that is known. A stamp's things come only with a brush's dab."""
    region = region or covered(tool, context, game_map, stroke)
    if region is None:
        return game_map
    origin = _pattern_origin(tool, context, stroke)
    painted = context.ink.lay(context.project, game_map, region, origin)
    is_dab = tool.gesture is ToolGesture.TRAIL and stroke.previous == stroke.current
    if is_dab and isinstance(context.ink, PatternInk):
        return put_things(context.project, painted, region, context.ink.stamp, origin)
    return painted


def _pattern_origin(tool: CellTool, context: ToolContext, stroke: Stroke) -> OrderedPair:
    # A fill's pattern is tied to the map, so that it holds still under the pointer and two fills match.
    if tool.gesture is ToolGesture.SPREAD:
        return ORIGIN
    box = footprint(context, stroke.origin, stroke.origin) if tool.nib else stroke.box
    return OrderedPair(box.x, box.y)
