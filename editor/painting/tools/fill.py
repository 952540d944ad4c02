"""Paints the connected cells that are like the one under the pointer."""

from functools import partial

from editor.document.blocks import whole
from editor.painting.regions import Region, connected
from editor.painting.strokes import CellTool, Stroke, ToolContext, ToolGesture, cells_to_match
from engine.model.maps import Map


def cover(context: ToolContext, game_map: Map, stroke: Stroke) -> Region | None:
    if not game_map.contains(stroke.current):
        return None
    return connected(partial(cells_to_match, context, game_map), whole(game_map.overrides), stroke.current)


TOOL = CellTool(
    title="Fill",
    icon="mdi6.format-color-fill",
    shortcut="F",
    hint="Click to fill an area that is all alike.",
    gesture=ToolGesture.SPREAD,
    cover=cover,
    verb="Fill",
)
