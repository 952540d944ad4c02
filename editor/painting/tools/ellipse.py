"""An ellipse, filled or as an outline of the brush's width."""

from editor.document.blocks import whole
from editor.painting import shapes
from editor.painting.regions import Region
from editor.painting.strokes import CellTool, Gesture, Kit, Stroke
from engine.model.maps import Map


def cover(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    return shapes.ellipse(stroke.box, whole(game_map.overrides), None if kit.filled else kit.width)


TOOL = CellTool(
    title="Ellipse",
    icon="mdi6.ellipse-outline",
    shortcut="O",
    hint="Drag from corner to corner. Shift makes a circle.",
    gesture=Gesture.SHAPE,
    cover=cover,
    verb="Draw an ellipse of",
)
