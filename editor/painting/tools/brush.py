"""Paints along the line between the last two positions, so that a quick hand leaves no gaps."""

from editor.document.blocks import whole
from editor.painting import shapes
from editor.painting.inks import PatternInk, TerrainInk
from editor.painting.regions import Region
from editor.painting.strokes import CellTool, Stroke, ToolContext, ToolGesture, footprint
from editor.painting.value_planes import holds_values
from engine.model.maps import Map


def _paints_ground(context: ToolContext) -> bool:
    """A terrain or a value, of which a slanting path has to be walkable."""
    if isinstance(context.ink, PatternInk) and context.block is None:
        return any(holds_values(context.project, context.ink.stamp))
    return isinstance(context.ink, TerrainInk)


def cover(context: ToolContext, game_map: Map, stroke: Stroke) -> Region | None:
    cells = shapes.cells_between(stroke.previous, stroke.current)
    cells = shapes.without_diagonals(cells) if _paints_ground(context) else cells
    footprints = [footprint(context, stroke.origin, cell) for cell in cells]
    return shapes.covering(footprints, whole(game_map.overrides))


TOOL = CellTool(
    title="Brush",
    icon="mdi6.brush",
    shortcut="B",
    hint="Drag to paint; Shift+click draws a line. Right-click or right-drag picks.",
    gesture=ToolGesture.TRAIL,
    cover=cover,
    nib=True,
)
