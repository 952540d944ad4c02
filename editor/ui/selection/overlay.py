"""Draws the selected cells, and those that a click would select."""

from PyQt6.QtGui import QPainter

from editor.render.overlays.highlight import OFFERED, SELECTED, paint_region
from editor.render.viewport import Viewport
from editor.session.modes import SELECTING
from editor.session.notices import Change
from editor.ui.selection.tool import SelectTool
from editor.ui.viewers.map_view import SessionOverlay
from engine.model.maps import Map
from engine.model.project import Project


class SelectionOverlay(SessionOverlay):
    topics = Change.REGION, Change.MODE, Change.TOOL

    def is_wanted(self) -> bool:
        tools = self.session.tools
        return tools.mode.paints and (tools.tool in SELECTING or self.session.selection.region is not None)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        tool, selected = SelectTool.of(self.session), self.session.selection.region
        if self.session.tools.tool in SELECTING:
            selected = tool.selected
            if tool.offered:
                paint_region(painter, game_map, viewport, tool.offered, OFFERED)
        if selected:
            paint_region(painter, game_map, viewport, selected, SELECTED)
