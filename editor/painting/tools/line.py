"""One straight stroke of the brush."""

from editor.painting import shapes
from editor.painting.regions import Region
from editor.painting.strokes import CellTool, Stroke, ToolContext, ToolGesture
from editor.painting.tools import brush
from engine.model.maps import Map


def cover(context: ToolContext, game_map: Map, stroke: Stroke) -> Region | None:
    end = shapes.straightened(stroke.origin, stroke.current) if stroke.even else stroke.current
    return brush.cover(context, game_map, Stroke.at(stroke.origin).to(end))


TOOL = CellTool(
    title="Line",
    icon="mdi6.vector-line",
    shortcut="L",
    hint="Drag from end to end. Shift keeps it straight; Esc cancels.",
    gesture=ToolGesture.SHAPE,
    cover=cover,
    verb="Draw a line of",
    nib=True,
)
