"""Draws the staged script on the map: the routes, and everyone and the camera's frame at the playhead."""

from collections.abc import Sequence
from itertools import pairwise

from PyQt6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QRegion

from editor.analysis.cutscenes.timeline import Clip, CutsceneTimeline
from editor.render.figures import paint_parts
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.cutscenes.colours import INK, TROUBLE, track_colour
from editor.ui.cutscenes.state import StageChange, Staging
from editor.ui.cutscenes.tool import FrameSketch, RouteSketch, StageTool
from editor.ui.viewers.map_view import MapView, SessionOverlay
from editor.ui.viewers.marks import on_screen, paint_caption, paint_outline
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.compose import camera_frame
from engine.scene.figures import drawn_figures
from engine.state.entities import Party
from engine.state.game import GameState

_OUT_OF_FRAME, _BOX, _WHITE = QColor(12, 10, 20, 95), QColor(22, 20, 31, 215), QColor("#ffffff")
_MOST_FADE = 150  # of 255, so that the map can still be drawn on
_ROUND = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin


class StageOverlay(SessionOverlay):
    topics = Staging, StageChange.PLAYHEAD, StageChange.SKETCH, Change.MAP, Change.DRAG

    def __init__(self, session: Session, view: MapView) -> None:
        self._staging, self._tool = Staging.of(session), StageTool.of(session)
        super().__init__(session, view)

    def is_wanted(self) -> bool:
        state = self._staging.state
        return state is not None and state.party().map_id == self.session.view.map_id

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        timeline, state, sketch = self._staging.timeline, self._staging.state, self._tool.sketch
        if not (timeline and state and game_map.id in timeline.project.maps):
            return
        frame = sketch.frame if isinstance(sketch, FrameSketch) and any(sketch.moved) else None
        framed = viewport.to_device(frame or camera_frame(timeline.project, state))
        _paint_frame(painter, viewport, framed, state)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for clip in _routes(timeline, game_map):
            if not (sketch and sketch.clip and sketch.clip.address == clip.address):
                self._paint_clip(painter, game_map, viewport, timeline, clip)
        if isinstance(sketch, RouteSketch):
            _paint_route(
                painter, game_map, viewport, sketch.cells, track_colour(timeline, sketch.mover.id), True
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._paint_figures(painter, timeline, state, game_map, viewport)
        self._paint_dialogue(painter, framed, state)
        pointer = self.session.pointer.cell
        if pointer and not sketch and isinstance(grabbed := self._tool.sketch_from(pointer), RouteSketch):
            paint_outline(painter, on_screen(game_map, viewport, pointer))
            words = "Redraw the route of" if grabbed.clip else "Draw a route for"
            paint_caption(painter, f"{words} {grabbed.name}", on_screen(game_map, viewport, pointer))

    def _paint_clip(
        self, painter: QPainter, game_map: Map, viewport: Viewport, timeline: CutsceneTimeline, clip: Clip
    ) -> None:
        cells, is_selected = [step.cell for step in clip.footsteps], clip.line == self._staging.selected
        _paint_route(painter, game_map, viewport, cells, track_colour(timeline, clip.track), is_selected)
        if clip.blocked_at:
            cross = QRectF(on_screen(game_map, viewport, clip.blocked_at))
            cross.adjust(*(side * cross.width() / 5 for side in (1, 1, -1, -1)))
            for pen in (QPen(_WHITE, 6), QPen(TROUBLE, 3)):
                painter.setPen(pen)
                painter.drawLine(cross.topLeft(), cross.bottomRight())
                painter.drawLine(cross.topRight(), cross.bottomLeft())

    def _paint_figures(
        self,
        painter: QPainter,
        timeline: CutsceneTimeline,
        state: GameState,
        game_map: Map,
        viewport: Viewport,
    ) -> None:
        art, project = self.view.renderer.art, timeline.project
        art.use(self.session.project.assets)
        in_sight = viewport.map_area()
        for entity, area, parts in drawn_figures(project, state, project.maps[game_map.id]):
            covered = (area, *(blit.bounds.moved(area.x, area.y) for blit, _ in parts))
            if not any(each.clipped(in_sight) for each in covered):
                continue
            if entity.id in timeline.movers or isinstance(entity, Party):
                painter.setPen(QPen(track_colour(timeline, entity.id), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(viewport.to_device(area).adjusted(1, 1, -1, -1))
            paint_parts(painter, art, viewport, parts, OrderedPair(area.x, area.y), entity.options.blend)
            if entity.balloon and entity.balloon.until > state.tick:
                paint_caption(painter, entity.balloon.sign, viewport.to_device(area))

    def _paint_dialogue(self, painter: QPainter, frame: QRect, state: GameState) -> None:
        """Along the lower edge of as much of the frame as is in sight."""
        prompt = state.seats[0].prompt
        if prompt is None:
            return
        ratio = not_none(painter.device()).devicePixelRatioF()
        painter.save()
        painter.scale(ratio, ratio)
        room = QRectF(*(side / ratio for side in frame.getRect())).intersected(
            QRectF(self.view.surface.rect())
        )
        text = f"{prompt.speaker}: " * bool(prompt.speaker) + " ".join(prompt.pages[0])
        flags = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
        box = painter.boundingRect(room.adjusted(14, 0, -14, -12), flags, text)
        painter.fillRect(box.adjusted(-6, -4, 6, 4), _BOX)
        painter.setPen(_WHITE)
        painter.drawText(room.adjusted(14, 0, -14, -12), flags, text)
        painter.restore()


def _routes(timeline: CutsceneTimeline, game_map: Map) -> list[Clip]:
    return [clip for clip in timeline.clips if clip.footsteps and clip.map_id == game_map.id]


def _paint_frame(painter: QPainter, viewport: Viewport, frame: QRect, state: GameState) -> None:
    painter.save()
    painter.setClipRegion(
        QRegion(QRect(*viewport.area)).subtracted(QRegion(frame)), Qt.ClipOperation.IntersectClip
    )
    painter.fillRect(QRect(*viewport.area), _OUT_OF_FRAME)
    painter.restore()
    alpha, red, green, blue = state.seats[0].stage.fade.at(state.tick)
    if alpha:
        painter.fillRect(frame, QColor(red, green, blue, alpha * _MOST_FADE // 255))
    paint_outline(painter, frame)


def _paint_route(
    painter: QPainter,
    game_map: Map,
    viewport: Viewport,
    cells: Sequence[OrderedPair],
    fill: QColor,
    bold: bool,
) -> None:
    """A line with an arrowhead. It breaks off at the seam of a map that wraps."""
    points = [QRectF(on_screen(game_map, viewport, cell)).center() for cell in cells]
    path = QPainterPath(points[0])
    for (before, cell), point in zip(pairwise(cells), points[1:], strict=True):
        if game_map.nearest_image(cell, before) != cell:
            path.moveTo(point)
        path.lineTo(point)
    width = (4 if bold else 2.5) * not_none(painter.device()).devicePixelRatioF()
    painter.strokePath(path, QPen(INK, width + 3, Qt.PenStyle.SolidLine, *_ROUND))
    painter.strokePath(path, QPen(fill, width, Qt.PenStyle.SolidLine, *_ROUND))
    painter.setPen(QPen(INK, 1.5))
    painter.setBrush(fill)
    painter.drawEllipse(points[0], width + 1, width + 1)
    if len(points) > 1:
        along = QLineF(points[-2], points[-1]).unitVector()
        ahead = QPointF(along.dx(), along.dy()) * (width + 4)
        aside = QPointF(-ahead.y(), ahead.x())
        painter.drawPolygon(
            QPolygonF([points[-1] + ahead, points[-1] - ahead + aside, points[-1] - ahead - aside])
        )
