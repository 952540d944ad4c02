"""An ellipse, filled or as an outline of the brush's width."""

from editor.document.blocks import whole
from editor.painting import shapes
from editor.painting.regions import Region
from editor.painting.strokes import CellTool, Stroke, ToolContext, ToolGesture
from engine.model.maps import Map


def cover(context: ToolContext, game_map: Map, stroke: Stroke) -> Region | None:
    return shapes.ellipse(stroke.box, whole(game_map.overrides), None if context.filled else context.width)


TOOL = CellTool(
    title="Ellipse",
    icon="mdi6.ellipse-outline",
    shortcut="O",
    hint="Drag from corner to corner. Shift makes a circle.",
    gesture=ToolGesture.SHAPE,
    cover=cover,
    verb="Draw an ellipse of",
)
