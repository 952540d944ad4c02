"""Paints along the line between the last two positions, so that a quick hand leaves no gaps."""

from editor.document.blocks import whole
from editor.painting import shapes
from editor.painting.inks import Landscape
from editor.painting.regions import Region
from editor.painting.strokes import CellTool, Gesture, Kit, Stroke, footprint
from engine.model.maps import Map


def cover(kit: Kit, game_map: Map, stroke: Stroke) -> Region | None:
    cells = shapes.cells_between(stroke.previous, stroke.current)
    cells = shapes.without_diagonals(cells) if isinstance(kit.ink, Landscape) else cells
    return shapes.covering([footprint(kit, stroke.origin, cell) for cell in cells], whole(game_map.overrides))


TOOL = CellTool(
    title="Brush",
    icon="mdi6.brush",
    shortcut="B",
    hint="Drag to paint; Shift+click draws a line. Right-click or right-drag picks.",
    gesture=Gesture.TRAIL,
    cover=cover,
    nib=True,
)
