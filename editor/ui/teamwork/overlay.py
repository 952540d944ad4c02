"""Marks the cells of which a merge has kept two versions."""

from collections.abc import Sequence

import numpy as np
from PyQt6.QtGui import QPainter

from editor.painting.regions import Region
from editor.render.overlays.highlight import paint_region
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.ui.viewers.map_view import SessionOverlay
from engine.model.conflicts import Conflict
from engine.model.fields import Kind
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.storage.layout import path_of

DISPUTED = np.array([0, 0x50500050, 0xFF16141F, 0xFFFF5CF0], np.uint32)


def region_of(conflicts: Sequence[Conflict], game_map: Map) -> Region | None:
    cells = np.array([cell[:2] for conflict in conflicts for cell in conflict.cells], np.int64).reshape(-1, 2)
    x, y = cells[(cells < (game_map.width, game_map.height)).all(1)].T
    if not len(x):
        return None
    area = Rect(int(x.min()), int(y.min()), int(np.ptp(x)) + 1, int(np.ptp(y)) + 1)
    mask = np.zeros((area.height, area.width), bool)
    mask[y - area.y, x - area.x] = True
    return Region(area, mask)


class ConflictOverlay(SessionOverlay):
    topics = Change.DAMAGE, Change.MAP

    def refresh(self) -> None:
        game_map, conflicts = self.session.map, self.session.project.conflicts
        self._region = None
        if game_map and conflicts:
            self._region = region_of(conflicts.get(path_of(Kind.MAP, game_map.id), ()), game_map)
        super().refresh()

    def is_wanted(self) -> bool:
        return self._region is not None

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        paint_region(painter, game_map, viewport, not_none(self._region), DISPUTED)
