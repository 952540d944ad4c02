"""Shows on the canvas who can go where."""

from PyQt6.QtGui import QPainter

from editor.render.overlays.passability import PassabilityRenderer
from editor.render.viewport import Viewport
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.viewers.map_view import MapView
from editor.ui.viewers.session_overlay import SessionOverlay
from engine.model.maps import Map
from engine.model.project import Project


class PassabilityOverlay(SessionOverlay):
    topics = Change.MODE, Change.OVERLAYS

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self._renderer = PassabilityRenderer()

    def is_wanted(self) -> bool:
        return self.session.tools.mode is Mode.PASSABILITY or self.session.overlays.passability

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        """Over the colours of reachability it draws only marks, since two washes could not be read."""
        self._renderer.paint(painter, project, game_map, viewport, marks_only=self.session.overlays.reach)
