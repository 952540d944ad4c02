"""Selects what a fill would paint."""

from editor.painting.strokes import CellTool, ToolGesture
from editor.painting.tools import COMBINING, fill

TOOL = CellTool(
    title="Wand",
    icon="mdi6.auto-fix",
    shortcut="W",
    hint=f"Click to select an area that is all alike. {COMBINING}",
    gesture=ToolGesture.SPREAD,
    cover=fill.cover,
    selects=True,
)
