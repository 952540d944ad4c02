"""Shows on the canvas who can go where."""

from functools import cached_property

from PyQt6.QtGui import QPainter

from editor.render.overlays.passability import PassabilityRenderer
from editor.render.viewport import Viewport
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.ui.viewers.map_view import SessionOverlay
from engine.model.maps import Map
from engine.model.project import Project


class PassabilityOverlay(SessionOverlay):
    topics = Change.MODE, Change.OVERLAYS

    _renderer = cached_property(lambda self: PassabilityRenderer())

    def is_wanted(self) -> bool:
        return self.session.tools.mode is Mode.PASSABILITY or self.session.overlays.passability

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        """Over the colours of reachability it draws only marks, since two washes could not be read."""
        self._renderer.paint(painter, project, game_map, viewport, marks_only=self.session.overlays.reach)
