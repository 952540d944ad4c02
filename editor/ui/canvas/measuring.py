"""The path tool: two clicks choose the ends, and the path is drawn on whichever map is shown."""

from itertools import pairwise
from typing import NamedTuple

from PyQt6.QtCore import QLineF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from editor.analysis.memo import Memo
from editor.analysis.reach.paths import Path
from editor.document.edits.doors import End
from editor.render.overlays.swatches import INK, OUTLINE
from editor.render.viewport import Viewport
from editor.ui.canvas.marks import on_screen, paint_caption, paint_outline
from editor.ui.canvas.scout import Scout
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project

_LINE = QColor("#ffd84a")


def choose_end(workspace: Workspace, cell: OrderedPair, button: Qt.MouseButton) -> None:
    """A third click begins another path, and a right-click takes it away."""
    game_map, ends = workspace.map, workspace.view.path_ends
    if button is Qt.MouseButton.RightButton:
        workspace.set(path_ends=())
    elif game_map and game_map.contains(cell):
        workspace.set(path_ends=(*(ends if len(ends) == 1 else ()), End(game_map.id, cell)))


class Drawn(NamedTuple):
    """A path's part on one map, in cells."""

    on_foot: list[QLineF]
    riding: list[QLineF]
    captions: dict[OrderedPair, str]


def _drawn(path: Path, project: Project, game_map: Map) -> Drawn:
    drawn = Drawn([], [], {})
    for (here, _, _), (there, way, transferred) in pairwise(path.stops):
        if transferred and {here.map_id, there.map_id} <= project.maps.keys():
            for end, other, word in ((here, there, "On to"), (there, here, "In from")):
                if end.map_id == game_map.id:
                    away = (
                        project.maps[other.map_id].label
                        if other.map_id != end.map_id
                        else "{}, {}".format(*other.cell)
                    )
                    drawn.captions[end.cell] = f"{word} {away}"
        elif here.map_id == game_map.id and not transferred:
            # A step round the edge of a wrapping map is drawn at both edges.
            ahead, behind = (
                game_map.nearest_image(there.cell, here.cell),
                game_map.nearest_image(here.cell, there.cell),
            )
            for first, second in {(here.cell, ahead), (behind, there.cell)}:
                (drawn.riding if way.vehicle else drawn.on_foot).append(
                    QLineF(*first, *second).translated(0.5, 0.5)
                )
    return drawn


class PathPainter:
    def __init__(self, workspace: Workspace, scout: Scout) -> None:
        self._workspace, self._scout, self._drawn = workspace, scout, Memo[Drawn]()

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        captions = {}
        if path := self._scout.measure and self._scout.measure.path:
            drawn = self._drawn.get(None, (path, game_map.id), lambda: _drawn(path, project, game_map))
            self._paint_lines(painter, game_map, viewport, drawn)
            captions = dict(drawn.captions)
        ends = zip(self._workspace.view.path_ends, ("From", "To"), strict=False)
        captions |= {end.cell: word for end, word in ends if end.map_id == game_map.id}
        for cell, caption in captions.items():
            paint_outline(painter, rect := on_screen(game_map, viewport, cell))
            paint_caption(painter, caption, rect)

    @staticmethod
    def _paint_lines(painter: QPainter, game_map: Map, viewport: Viewport, drawn: Drawn) -> None:
        across, down = (side * viewport.scale for side in game_map.cell_size)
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
