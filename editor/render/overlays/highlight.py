"""Draws a region of any shape and size as a wash with an outline."""

import numpy as np
from PyQt6.QtGui import QPainter

from editor.painting.regions import Region
from editor.render.pixels import Pixels, to_image
from editor.render.viewport import Viewport
from engine.model.maps import Map
from engine.scene.draw import Rect
from engine.scene.projection import zoomed_cell

# Outside, inside, and the outline's outer and inner pixel: dark and light, so that it shows on any art.
SELECTED = np.array([0, 0x48162848, 0xFF16141F, 0xFFFFFFFF], np.uint32)
OFFERED = np.array([0, 0x30303030, 0x80000000, 0xA0A0A0A0], np.uint32)


def paint_region(painter: QPainter, game_map: Map, viewport: Viewport, region: Region, look: Pixels) -> None:
    """`look` is SELECTED or OFFERED."""
    on_screen = Rect(*viewport.cells_to_device(game_map, region.area).getRect())
    area = on_screen.widened(1).clipped(viewport.area)
    if area is None:
        return
    inside = region.mask
    across, down = zoomed_cell(game_map, viewport.scale)
    for axis, first, length, side, start in (
        (0, area.y - viewport.top, area.height, down, region.area.y),
        (1, area.x - viewport.left, area.width, across, region.area.x),
    ):
        middles = np.arange(first - 1, first + length + 1) + 0.5
        cells = np.floor(middles / side).astype(int) - start
        within = (cells >= 0) & (cells < inside.shape[axis])
        inside = inside.take(cells, axis, mode="clip") & np.expand_dims(within, 1 - axis)
    middle = inside[1:-1, 1:-1]
    rim = (inside[:-2, 1:-1] != middle) | (inside[2:, 1:-1] != middle)
    rim |= (inside[1:-1, :-2] != middle) | (inside[1:-1, 2:] != middle)
    painter.drawImage(area.x, area.y, to_image(look.take(middle.view(np.uint8) | rim.view(np.uint8) << 1)))
