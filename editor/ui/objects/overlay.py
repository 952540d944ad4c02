"""Draws objects' outlines and names, the selection with its handles, and the band."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.document.edits.object_edits import Bounds, map_bounds
from editor.painting.object_handles import Handle, frame_margin
from editor.painting.object_index import shown_layers
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.ui.objects.editing import selected_ids
from editor.ui.objects.tool import ObjectTool
from editor.ui.viewers.map_view import SessionOverlay
from editor.ui.viewers.marks import paint_caption
from engine.model.custom_properties import class_of
from engine.model.layers import ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.scene.objects import offset_of, outline
from engine.scene.projection import Spot

USUAL_COLOUR = "#c8d0dc"
_LIGHT, _DARK, _CHOSEN = QColor("#ffffff"), QColor("#16141f"), QColor("#2f8cff")
_MOST_IN_DETAIL = 1200  # in view on one layer; of more, only the bounds are drawn
_FAINTEST = 0.25  # an outline can always be found
_MOST_NAMED = 60
_UNNAMED = ("", "Object")  # the second is what an import of format 1 called one without a name
_MARGIN = 130  # pixels of the screen that a name may reach past its object


class ObjectOverlay(SessionOverlay):
    topics = (
        Change.RECORDS,
        Change.THINGS,
        Change.LAYERS,
        Change.LAYER,
        Change.MODE,
        Change.TOOL,
        Change.SUBJECT,
        ObjectTool,
    )

    def is_wanted(self) -> bool:
        """While tiles are painted, only a layer's art shows."""
        session = self.session
        has_objects = bool(session.map and session.map.objects)
        return session.tools.mode is Mode.OBJECTS or (has_objects and session.tools.mode is not Mode.TILES)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        tool, is_edited = ObjectTool.of(self.session), self.session.tools.mode is Mode.OBJECTS
        pen = _Pen(painter, project, game_map, viewport)
        view = viewport.map_area().widened(round(_MARGIN * pen.ratio / viewport.scale) + 1)
        area = view.x, view.y, view.right, view.bottom
        # How much is drawn goes by all that is in sight, so that a part which is drawn again looks alike.
        sight, (width, height) = self.view.sight(), game_map.cell_size
        seen = sight.left() * width, sight.top() * height, sight.right() * width, sight.bottom() * height
        chosen = selected_ids(self.session) if is_edited else frozenset()
        for layer in shown_layers(game_map):
            is_dimmed = self.session.overlays.dim and layer.id != self.session.selection.object_layer_id
            painter.setOpacity(max(_FAINTEST, layer.opacity) * (1 if is_edited and not is_dimmed else 0.45))
            places, bounds = tool.index.near(game_map, layer, area)
            things = [game_map.objects[at] for at in places]
            crowd = len(tool.index.near(game_map, layer, seen)[0]) if things else 0
            if crowd > _MOST_IN_DETAIL:
                pen.boxes(bounds.tolist(), [thing.id in chosen for thing in things], layer)
                continue
            pen.shapes(
                [thing for thing in things if not thing.has_art or (is_edited and thing.shape == "text")],
                layer,
            )
            painter.setOpacity(1)
            pen.highlight([thing for thing in things if thing.id in chosen], _CHOSEN)
            if is_edited and crowd <= _MOST_NAMED:
                pen.names([thing for thing in things if thing.name not in _UNNAMED])
        painter.setOpacity(1)
        if is_edited:
            self._paint_tool(pen, tool, game_map)

    def _paint_tool(self, pen: "_Pen", tool: ObjectTool, game_map: Map) -> None:
        ids, things = selected_ids(self.session), self.session.selected_objects
        if tool.drafts:
            things = [thing for thing in tool.drafts if thing.id in ids]
        elif tool.hovered and tool.hovered.id not in ids and game_map.in_effect.get(tool.hovered.layer or ""):
            pen.highlight([tool.hovered], _LIGHT)
            pen.names([tool.hovered])
        if handles := tool.handles(game_map, things):
            frame, margin = tool.frame(game_map, things), frame_margin(things, self.session.pointer.zoom)
            pen.dashes([frame.at(*shares, margin) for shares in ((0, 0), (1, 0), (1, 1), (0, 1))])
            pen.dashes([frame.at(0.5, 0, margin), *(each.spot for each in handles if each.kind == "rotate")])
            for handle in reversed(handles):
                is_chosen = handle.kind == "vertex" and handle.vertex in tool.vertices
                pen.handle(handle, is_chosen or handle == tool.handle)
        if tool.band:
            left, top, right, bottom = tool.band
            pen.painter.fillRect(
                QRectF(pen.point((left, top)), pen.point((right, bottom))), _faded(_CHOSEN, 50)
            )
            pen.dashes([(left, top), (right, top), (right, bottom), (left, bottom)])


def _faded(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)


class _Pen:
    """Draws what is given in map pixels, with lines that are as thick at any zoom."""

    def __init__(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        self._project = project
        self.painter, self._map, self._viewport = painter, game_map, viewport
        self.ratio = not_none(painter.device()).devicePixelRatioF()

    def point(self, spot: Spot) -> QPointF:
        left, top, scale, _ = self._viewport
        return QPointF(left + spot[0] * scale, top + spot[1] * scale)

    def _outline(self, thing: MapObject) -> QPolygonF:
        dx, dy = offset_of(self._map, thing)
        return QPolygonF([self.point((x + dx, y + dy)) for x, y in outline(thing, self._map.cell_size)])

    def _draw(self, thing: MapObject, corners: QPolygonF) -> None:
        if thing.shape == "polyline":
            self.painter.drawPolyline(corners)
        elif thing.points or thing.width or thing.height:
            self.painter.drawPolygon(corners)
        else:
            self.painter.drawEllipse(corners[0], 4 * self.ratio, 4 * self.ratio)

    def shapes(self, things: Sequence[MapObject], layer: ObjectLayer) -> None:
        """Over a dark shadow, so that they show on any art. A text's box is not filled."""
        painter, opacity, shadow = self.painter, self.painter.opacity(), QPen(_DARK, self.ratio)
        for thing in things:
            kind = class_of(self._project, thing)
            colour = QColor((kind and kind.colour) or layer.colour or USUAL_COLOUR)
            line, fill = QPen(colour, self.ratio), _faded(colour, 60)
            painter.setOpacity(opacity * max(_FAINTEST, thing.opacity))
            corners = self._outline(thing)
            painter.setRenderHint(
                QPainter.RenderHint.Antialiasing, thing.shape != "rectangle" or bool(thing.rotation)
            )
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if not thing.has_art:
                painter.setPen(shadow)
                if thing.shape == "rectangle" and not thing.rotation:
                    self._draw(thing, corners.translated(self.ratio, self.ratio))
                else:  # a slanting line would cover a shadow that slants as it does
                    self._draw(thing, corners.translated(self.ratio, 0))
                    self._draw(thing, corners.translated(0, self.ratio))
                painter.setBrush(colour if thing.shape == "point" else fill)
            painter.setPen(QPen(_faded(colour, 110), self.ratio) if thing.has_art else line)
            self._draw(thing, corners)

    def boxes(self, bounds: Sequence[Bounds], chosen: Sequence[bool], layer: ObjectLayer) -> None:
        left, top, scale, _ = self._viewport
        rects: tuple[list[QRect], list[QRect]] = [], []
        for (x, y, right, bottom), is_chosen in zip(bounds, chosen, strict=True):
            size = int((right - x) * scale) or 1, int((bottom - y) * scale) or 1
            rects[is_chosen].append(QRect(left + int(x * scale), top + int(y * scale), *size))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        for some, colour in zip(rects, (QColor(layer.colour or USUAL_COLOUR), _CHOSEN), strict=True):
            if some:
                self.painter.setPen(colour)
                self.painter.drawRects(*some)

    def highlight(self, things: Sequence[MapObject], colour: QColor) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.setPen(QPen(colour, 2 * self.ratio))
        for thing in things:
            self._draw(thing, self._outline(thing))

    def names(self, things: Sequence[MapObject]) -> None:
        for thing in things:
            left, top, right, bottom = map_bounds(self._map, [thing])
            box = QRectF(self.point((left, top)), self.point((right, bottom))).toRect()
            paint_caption(self.painter, thing.label, box)

    def dashes(self, spots: Sequence[Spot]) -> None:
        corners = QPolygonF(list(map(self.point, spots)))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(_DARK, self.ratio), QPen(_LIGHT, self.ratio, Qt.PenStyle.DashLine)):
            self.painter.setPen(pen)
            self.painter.drawPolygon(corners)

    def handle(self, handle: Handle, lit: bool) -> None:
        radius = (3 if handle.kind == "new vertex" else 4.5 if handle.kind != "resize" else 3.5) * self.ratio
        middle = self.point(handle.spot)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setPen(QPen(_DARK, self.ratio))
        self.painter.setBrush(_CHOSEN if lit else _faded(_LIGHT, 150 if handle.kind == "new vertex" else 255))
        if handle.kind == "resize":
            self.painter.drawRect(QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius))
        else:
            self.painter.drawEllipse(middle, radius, radius)
