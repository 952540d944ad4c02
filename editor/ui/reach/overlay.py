"""Lays the latest grades over the canvas."""

from PyQt6.QtGui import QPainter

from editor.render.overlays.reach import ReachRenderer
from editor.render.viewport import Viewport, cell_rect
from editor.session.notices import Change
from editor.ui.reach.analysis import ReachAnalysis, ReachMap
from editor.ui.viewers.map_view import MapView
from editor.ui.viewers.session_overlay import SessionOverlay
from engine.model.maps import Map
from engine.model.project import Project


class ReachOverlay(SessionOverlay):
    topics = (Change.OVERLAYS,)

    def __init__(self, analysis: ReachAnalysis, view: MapView) -> None:
        super().__init__(analysis.session, view)
        self._analysis = analysis
        self._renderer = ReachRenderer()
        self.session.notices.subscribe(self._redraw, ReachMap)

    def is_wanted(self) -> bool:
        return self.session.overlays.reach

    def _redraw(self) -> None:
        if (grades := self._analysis.grades) and grades.changed:
            self.view.redraw(cell_rect(grades.project.maps[grades.map_id], grades.changed))

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        """Grades from before an edit show until the new ones come, unless the map's size has changed."""
        grades, shape = self._analysis.grades, (game_map.height, game_map.width)
        if grades and grades.map_id == game_map.id and grades.graded.cells.shape == shape:
            self._renderer.paint(painter, game_map, viewport, grades.graded.cells, grades.key)
