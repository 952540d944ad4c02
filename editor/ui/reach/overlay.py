"""Draws over the canvas what can be reached, and the measured path."""

from itertools import pairwise
from typing import NamedTuple

from PyQt6.QtCore import QLineF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from editor.analysis.memo import Memo
from editor.analysis.reach.paths import Path
from editor.render.overlays.reach import ReachRenderer
from editor.render.overlays.swatches import INK, OUTLINE
from editor.render.viewport import Viewport
from editor.session.notices import Change
from editor.ui.reach.analysis import MeasuredPath, ReachAnalysis, ReachMap
from editor.ui.viewers.map_view import MapView, SessionOverlay
from editor.ui.viewers.marks import on_screen, paint_caption, paint_outline
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.projection import cell_rect, zoomed_cell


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


_LINE = QColor("#ffd84a")


class _Drawn(NamedTuple):
    """A path's part on one map, in cells."""

    on_foot: list[QLineF]
    riding: list[QLineF]
    captions: dict[OrderedPair, str]


def _drawn(path: Path, project: Project, game_map: Map) -> _Drawn:
    drawn = _Drawn([], [], {})
    for (here, _, _), (there, way, transferred) in pairwise(path.stops):
        if (transferred or here.map_id != there.map_id) and {
            here.map_id,
            there.map_id,
        } <= project.maps.keys():
            for end, other, word in ((here, there, "On to"), (there, here, "In from")):
                if end.map_id == game_map.id:
                    away = project.maps[other.map_id].label
                    if other.map_id == end.map_id:
                        away = "{}, {}".format(*other.cell)
                    drawn.captions[end.cell] = f"{word} {away}"
        elif here.map_id == there.map_id == game_map.id and not transferred:
            # A step round the edge of a wrapping map is drawn at both edges.
            ahead = game_map.nearest_image(there.cell, here.cell)
            behind = game_map.nearest_image(here.cell, there.cell)
            lines = drawn.riding if way.vehicle else drawn.on_foot
            for first, second in {(here.cell, ahead), (behind, there.cell)}:
                lines.append(QLineF(*first, *second).translated(0.5, 0.5))
    return drawn


class PathOverlay(SessionOverlay):
    topics = Change.PATH, MeasuredPath

    def __init__(self, analysis: ReachAnalysis, view: MapView) -> None:
        super().__init__(analysis.session, view)
        self._analysis = analysis
        self._drawn = Memo[_Drawn]()

    def is_wanted(self) -> bool:
        return bool(self.session.path.ends)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        captions = {}
        if path := self._analysis.measure and self._analysis.measure.path:
            drawn = self._drawn.get(None, (path, game_map.id), lambda: _drawn(path, project, game_map))
            self._paint_lines(painter, game_map, viewport, drawn)
            captions = dict(drawn.captions)
        ends = zip(self.session.path.ends, ("From", "To"), strict=False)
        captions |= {end.cell: word for end, word in ends if end.map_id == game_map.id}
        for cell, caption in captions.items():
            rect = on_screen(game_map, viewport, cell)
            paint_outline(painter, rect)
            paint_caption(painter, caption, rect)

    @staticmethod
    def _paint_lines(painter: QPainter, game_map: Map, viewport: Viewport, drawn: _Drawn) -> None:
        across, down = zoomed_cell(game_map, viewport.scale)
        painter.save()
        painter.translate(viewport.left, viewport.top)
        painter.scale(across, down)
        for lines, colour, width, style in (
            (drawn.on_foot + drawn.riding, OUTLINE, 7, Qt.PenStyle.SolidLine),
            (drawn.on_foot, _LINE, 3, Qt.PenStyle.SolidLine),
            (drawn.riding, INK, 3, Qt.PenStyle.DotLine),
        ):
            pen = QPen(colour, width if across >= 8 else width // 2 + 1, style)
            pen.setCosmetic(True)
            painter.setPen(pen)
            if lines:
                painter.drawLines(*lines)
        painter.restore()
