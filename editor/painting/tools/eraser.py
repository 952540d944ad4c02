"""The brush, with a rubber for its ink."""

from editor.painting.strokes import CellTool, ToolGesture
from editor.painting.tools import brush

TOOL = CellTool(
    title="Eraser",
    icon="mdi6.eraser",
    shortcut="E",
    hint="Drag to erase.",
    gesture=ToolGesture.TRAIL,
    cover=brush.cover,
    verb="Erase",
    nib=True,
)
