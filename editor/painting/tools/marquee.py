"""Selects a rectangle."""

from editor.painting.strokes import CellTool, ToolGesture
from editor.painting.tools import COMBINING, rectangle

TOOL = CellTool(
    title="Select a rectangle",
    icon="mdi6.selection",
    shortcut="R",
    hint=f"Drag to select. {COMBINING}",
    gesture=ToolGesture.SHAPE,
    cover=rectangle.cover,
    selects=True,
)
