"""Marks the cells that have problems."""

from collections.abc import Mapping

from PyQt6.QtCore import QPointF, QRect, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from editor.analysis.checks.dismissing import Findings
from editor.analysis.checks.problem import Problem
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.ui.problems.state import Problems
from editor.ui.viewers.map_view import SessionOverlay
from editor.ui.viewers.marks import on_screen
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project

ERROR, WARNING, _DARK = QColor("#e5352b"), QColor("#ffc531"), QColor("#16141f")
_SIDE = 18


class ProblemOverlay(SessionOverlay):
    topics = Findings, Change.MAP
    _cells: Mapping[OrderedPair, Problem] = FrozenMap()

    def at(self, cell: OrderedPair) -> Problem | None:
        """The worst on this cell of the current map."""
        return self._cells.get(cell)

    def is_wanted(self) -> bool:
        return bool(self._cells)

    def refresh(self) -> None:
        findings, cells = Problems.of(self.session).findings, dict[OrderedPair, Problem]()
        for problem in findings.problems if findings else ():
            if problem.place.cell and problem.place.map_id == self.session.view.map_id:
                cells.setdefault(problem.place.cell, problem)
        if cells != self._cells:
            self._cells = cells
            super().refresh()

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        ratio, area = not_none(painter.device()).devicePixelRatioF(), QRect(*viewport.area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cell, problem in self._cells.items():
            box = on_screen(game_map, viewport, cell)
            side = round(min(_SIDE * ratio, max(12 * ratio, box.width() * 0.6)))
            badge = QRect(box.right() - side * 3 // 4, box.top() - side // 4, side, side)
            if not badge.adjusted(-2, -2, 2, 2).intersects(area):
                continue
            # The shapes differ too, for those who cannot tell the colours apart.
            ink, fill, corner = _DARK, WARNING, side / 6
            if problem.is_error:
                ink, fill, corner = QColor("white"), ERROR, side / 2
            painter.setPen(QPen(ink, ratio))
            painter.setBrush(fill)
            painter.drawRoundedRect(badge, corner, corner)
            x, top = badge.x() + side / 2, badge.y()
            painter.setPen(QPen(ink, side / 7, cap=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(x, top + side * 0.25), QPointF(x, top + side * 0.53))
            painter.drawPoint(QPointF(x, top + side * 0.77))
