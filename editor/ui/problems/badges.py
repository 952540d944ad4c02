"""Marks the cells that have problems."""

from PyQt6.QtCore import QPointF, QRect, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from editor.analysis.checks.problem import Problem
from editor.render.viewport import Viewport
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.marks import on_screen
from editor.ui.common.binding import present
from editor.ui.problems.checker import Checker
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project

ERROR, WARNING, _DARK = QColor("#e5352b"), QColor("#ffc531"), QColor("#16141f")
_SIDE = 18


class Badges:
    def __init__(self, checker: Checker, canvas: MapView) -> None:
        self._checker, self._canvas = checker, canvas
        self._cells: dict[str, dict[OrderedPair, Problem]] = {}
        canvas.painter.overlays.append(self._paint)
        checker.found.connect(self._gather)

    def at(self, map_id: str, cell: OrderedPair) -> Problem | None:
        """The worst there."""
        return self._cells.get(map_id, {}).get(cell)

    def _gather(self) -> None:
        before, self._cells, findings = self._cells, {}, self._checker.findings
        for problem in findings.problems if findings else ():
            if problem.place.map_id and problem.place.cell:
                self._cells.setdefault(problem.place.map_id, {}).setdefault(problem.place.cell, problem)
        if self._cells != before:
            self._canvas.surface.update()

    def _paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        ratio, area = present(painter.device()).devicePixelRatioF(), QRect(*viewport.area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cell, problem in self._cells.get(game_map.id, {}).items():
            box = on_screen(game_map, viewport, cell)
            side = round(min(_SIDE * ratio, max(12 * ratio, box.width() * 0.6)))
            badge = QRect(box.right() - side * 3 // 4, box.top() - side // 4, side, side)
            if not badge.adjusted(-2, -2, 2, 2).intersects(area):
                continue
            ink = QColor("white") if problem.is_error else _DARK
            painter.setPen(QPen(ink, ratio))
            painter.setBrush(ERROR if problem.is_error else WARNING)
            # The shapes differ too, for those who cannot tell the colours apart.
            corner = side / 2 if problem.is_error else side / 6
            painter.drawRoundedRect(badge, corner, corner)
            x, top = badge.x() + side / 2, badge.y()
            painter.setPen(QPen(ink, side / 7, cap=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(x, top + side * 0.25), QPointF(x, top + side * 0.53))
            painter.drawPoint(QPointF(x, top + side * 0.77))
