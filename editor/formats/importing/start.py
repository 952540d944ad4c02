"""Chooses an open cell for the party to begin on."""

import numpy as np

from editor.document.blocks import read_block, whole
from editor.document.edits.thing_edits import standing_on
from editor.painting.ground import GroundReader
from engine.model.geometry import OrderedPair
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.scene.draw import Rect

_FIRST_LOOK = 256


def open_cell(project: Project, game_map: Map) -> OrderedPair | None:
    """Near the middle of the open region that has the most going on in it, or else of the largest.

    The largest alone is often the empty land around a walled town.
    """
    everything = whole(game_map.overrides)
    middle = Rect(
        (game_map.width - _FIRST_LOOK) // 2, (game_map.height - _FIRST_LOOK) // 2, _FIRST_LOOK, _FIRST_LOOK
    )
    for area in dict.fromkeys((middle.clipped(everything) or everything, everything)):
        ground = GroundReader().read(project, game_map, area)
        is_open = (ground != 0) & (ground & 0xFF <= project.settings.party.travel_power)
        if not is_open.any():
            continue
        cells = (each.position for each in standing_on(project, game_map) if each.thing)
        things = [(x - area.x, y - area.y) for x, y in cells]
        things = [(x, y) for x, y in things if 0 <= x < area.width and 0 <= y < area.height]
        if not is_open.all():
            from scipy import ndimage

            regions, count = ndimage.label(is_open)
            sizes = np.bincount(regions.ravel())
            busy = np.bincount([regions[y, x] for x, y in things], minlength=count + 1)
            is_open = regions == 1 + np.argmax((sizes * (1 + busy) ** 2)[1:])
        rows, columns = np.nonzero(is_open)
        # A cell that would set something off, or hide the party under a roof, comes last.
        awkward = np.zeros(is_open.shape, np.bool_)
        for x, y in things:
            awkward[y, x] = True
        for layer in game_map.layers_as_drawn():
            if layer.depth is not Depth.BELOW_ACTORS:
                awkward |= read_block(layer.cells, area) != 0
        best = np.lexsort((np.hypot(rows - rows.mean(), columns - columns.mean()), awkward[rows, columns]))[0]
        return OrderedPair(int(columns[best]) + area.x, int(rows[best]) + area.y)
    return None
