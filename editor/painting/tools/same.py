"""Selects all cells of the map that are like the one under the pointer."""

from editor.document.blocks import whole
from editor.painting.regions import Region
from editor.painting.strokes import CellTool, Stroke, ToolContext, ToolGesture, cells_to_match
from editor.painting.tools import COMBINING
from engine.model.maps import Map


def cover(context: ToolContext, game_map: Map, stroke: Stroke) -> Region | None:
    if not game_map.contains(stroke.current):
        return None
    values = cells_to_match(context, game_map, whole(game_map.overrides))
    return Region.around(whole(game_map.overrides), values == values[stroke.current[::-1]])


TOOL = CellTool(
    title="Select the same",
    icon="mdi6.select-group",
    shortcut="S",
    hint=f"Click to select all cells like it. {COMBINING}",
    gesture=ToolGesture.SPREAD,
    cover=cover,
    selects=True,
)
