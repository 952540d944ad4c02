"""Draws what custom properties say about the map: references as arrows, points, paths and classes' icons."""

import math
from typing import NamedTuple

from PyQt6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.document.edits.map_edits import Thing, area_of
from editor.document.edits.thing_edits import thing_of
from editor.render.viewport import Viewport
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.ui.custom_types.points import PointTool, point_runs
from editor.ui.forms.record_icons import record_icon
from editor.ui.viewers.map_view import SessionOverlay
from editor.ui.viewers.marks import on_screen, paint_caption, paint_outline, paint_route
from engine.model.actors import Marker
from engine.model.custom_properties import class_of
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.values import ReferenceValue, TypedValue, values_within
from engine.scene.objects import as_placed, box_around, outline
from engine.scene.projection import cell_rect

_DARK, _USUAL = QColor("#16141f"), "#8fc1ff"
_HEAD, _STUB, _BADGE = 11, 28, 16  # pixels on the screen


class _Marked(NamedTuple):
    thing: Thing
    colour: str
    icon: str | None
    references: list[ReferenceValue]
    paths: list[list[OrderedPair]]


def _marked_on(project: Project, game_map: Map) -> list[_Marked]:
    found = []
    shown = [each for each in game_map.objects if each.visible and _is_on_show(game_map, each)]
    things: list[Thing] = [*shown, *game_map.actors, *game_map.events]
    for thing in things:
        assert not isinstance(thing, Marker)
        defined = class_of(project, thing)
        typed = [value for value in thing.properties.values() if isinstance(value, TypedValue)]
        if typed or (defined and defined.icon):
            values = (inner for value in typed for inner in values_within(value))
            references = [each for each in values if isinstance(each, ReferenceValue) and each.thing]
            paths = [list(run.stops.values()) for run in point_runs(thing.properties)]
            colour = (defined.colour if defined else None) or _USUAL
            found.append(_Marked(thing, colour, defined.icon if defined else None, references, paths))
    return found


def _is_on_show(game_map: Map, thing: MapObject) -> bool:
    layer = game_map.in_effect.get(thing.layer or "")
    return layer is None or layer.visible


def _box_of(game_map: Map, viewport: Viewport, thing: Thing) -> QRect:
    if isinstance(thing, MapObject):
        return viewport.to_device(box_around(outline(as_placed(game_map, thing), game_map.cell_size)))
    return viewport.to_device(cell_rect(game_map, area_of(thing)))


def _paint_arrow(painter: QPainter, line: QLineF, colour: QColor) -> None:
    if line.length() < 1:
        return
    angle, tip = math.atan2(line.dy(), line.dx()), line.p2()
    wings = [tip - QPointF(math.cos(angle + turn), math.sin(angle + turn)) * _HEAD for turn in (-0.45, 0.45)]
    for ink, width in ((_DARK, 4), (colour, 2)):
        painter.setPen(QPen(ink, width, cap=Qt.PenCapStyle.RoundCap, join=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(ink)
        painter.drawLine(line)
        painter.drawPolygon(QPolygonF([tip, *wings]))


class PropertyOverlay(SessionOverlay):
    """While a mode paints, only the selected thing's are drawn."""

    topics = (
        Change.THINGS,
        Change.LAYERS,
        Change.RECORDS,
        Change.SUBJECT,
        Change.MODE,
        Change.TOOL,
        Change.PROJECT,
    )
    _source: object = None

    def is_wanted(self) -> bool:
        session, game_map = self.session, self.session.map
        if game_map is None:
            return False
        source = game_map.objects, game_map.actors, game_map.events, game_map.other_layers
        if (source, session.project.custom_classes) != self._source:
            self._source = source, session.project.custom_classes
            self._marked = _marked_on(session.project, game_map)
        return bool(self._marks() or PointTool.of(session).runs())

    def _marks(self) -> list[_Marked]:
        if not self.session.tools.mode.paints:
            return self._marked
        selected = thing_of(self.session.project, self.session.selection.subject)
        return [each for each in self._marked if selected and each.thing.id == selected.id]

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        selected = thing_of(project, self.session.selection.subject)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self._marks():
            box = _box_of(game_map, viewport, mark.thing)
            is_selected = selected is not None and selected.id == mark.thing.id
            painter.setOpacity(1 if is_selected else 0.7)
            self._paint_references(painter, project, game_map, viewport, mark, is_selected)
            for stops in () if is_selected else mark.paths:
                spots = [box, *(on_screen(game_map, viewport, stop) for stop in stops)]
                painter.setPen(QPen(QColor(mark.colour), 2, Qt.PenStyle.DashLine))
                painter.drawPolyline(QPolygonF([QRectF(spot).center() for spot in spots]))
            picture = project.pictures.get(mark.icon or "")
            if picture and (icon := record_icon(project, picture)):
                side = max(_BADGE, on_screen(game_map, viewport, mark.thing.position).width() // 2)
                painter.setOpacity(1)
                icon.paint(painter, QRect(box.left() - side // 3, box.top() - side // 3, side, side))
        painter.setOpacity(1)
        if self.session.tools.tool is not Tool.ROUTE:  # which draws the path itself
            self._paint_handles(painter, game_map, viewport, selected)

    def _paint_references(
        self,
        painter: QPainter,
        project: Project,
        game_map: Map,
        viewport: Viewport,
        mark: _Marked,
        named: bool,
    ) -> None:
        """One that leads to another map is a short arrow, which names that map while it is selected."""
        start = QRectF(_box_of(game_map, viewport, mark.thing)).center()
        for reference in mark.references:
            if reference.map == game_map.id and (target := game_map.things_by_id.get(reference.thing)):
                end = QRectF(_box_of(game_map, viewport, target)).center()
                _paint_arrow(painter, QLineF(start, end), QColor(mark.colour))
            elif reference.map != game_map.id and (elsewhere := project.maps.get(reference.map)):
                end = start + QPointF(_STUB, -_STUB)
                _paint_arrow(painter, QLineF(start, end), QColor(mark.colour))
                if named:
                    paint_caption(painter, elsewhere.label, QRect(end.toPoint(), end.toPoint()))

    def _paint_handles(
        self, painter: QPainter, game_map: Map, viewport: Viewport, thing: Thing | None
    ) -> None:
        for run in PointTool.of(self.session).runs():
            stops = list(run.stops.values())
            painter.save()
            if thing:
                line = _box_of(game_map, viewport, thing), on_screen(game_map, viewport, stops[0])
                for pen in (QPen(_DARK, 3), QPen(QColor("#ffd84a"), 1.5, Qt.PenStyle.DashLine)):
                    painter.setPen(pen)
                    painter.drawLine(*(QRectF(box).center() for box in line))
            if run.is_path:
                paint_route(painter, game_map, viewport, [stops[0], *stops])
            else:
                paint_outline(painter, on_screen(game_map, viewport, stops[0]))
                paint_caption(painter, run.name, on_screen(game_map, viewport, stops[0]))
            painter.restore()
