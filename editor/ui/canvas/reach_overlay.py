"""Lays the scout's latest chart over the canvas."""

from PyQt6.QtGui import QPainter

from editor.render.overlays.reach import ReachRenderer
from editor.render.viewport import Viewport, cell_rect
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.scout import Scout
from engine.model.maps import Map


class ReachOverlay:
    def __init__(self, canvas: MapView, scout: Scout) -> None:
        self._canvas, self._scout, self._renderer = canvas, scout, ReachRenderer()
        scout.charted.connect(self._redraw)
        scout.measured.connect(canvas.surface.update)

    def _redraw(self) -> None:
        if (chart := self._scout.chart) and chart.changed:
            self._canvas.redraw(cell_rect(chart.project.maps[chart.map_id], chart.changed))

    def paint(self, painter: QPainter, game_map: Map, viewport: Viewport) -> None:
        chart = self._scout.chart
        if chart and (chart.map_id, *chart.graded.cells.shape) == (
            game_map.id,
            game_map.height,
            game_map.width,
        ):
            self._renderer.paint(painter, game_map, viewport, chart.graded.cells, chart.key)
