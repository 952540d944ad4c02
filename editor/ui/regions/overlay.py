"""Shows the regions on the canvas, while they are being painted."""

from functools import cached_property

from PyQt6.QtGui import QPainter

from editor.render.overlays.encounter_regions import RegionRenderer
from editor.render.viewport import Viewport
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.ui.viewers.map_view import SessionOverlay
from engine.model.maps import Map
from engine.model.project import Project


class RegionOverlay(SessionOverlay):
    topics = (Change.MODE,)
    _renderer = cached_property(lambda self: RegionRenderer())

    def is_wanted(self) -> bool:
        return self.session.tools.mode is Mode.REGIONS

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        self._renderer.paint(painter, game_map, viewport)
