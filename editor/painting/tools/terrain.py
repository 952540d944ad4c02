"""The brush, with a terrain for its ink."""

from editor.painting.strokes import CellTool, ToolGesture
from editor.painting.tools import brush

TOOL = CellTool(
    title="Terrain",
    icon="mdi6.terrain",
    shortcut="T",
    hint="Drag to paint a terrain; its edges fit themselves. Right-click picks.",
    gesture=ToolGesture.TRAIL,
    cover=brush.cover,
    nib=True,
)
