"""Draws what is not tiles: entities, markers, events, the start, routes and outlines."""

from PyQt6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.document.edits.map_edits import middle_of
from editor.document.edits.thing_edits import PlacedThing
from editor.render.figures import paint_figure, party_sprite
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.icon_names import DOOR_EMBLEM, emblem
from editor.ui.widgets.theme import icon
from engine.model.actors import Marker, Placement
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.player.qt.art import ArtCache
from engine.scene.draw import Rect
from engine.scene.looks import Look

_LIGHT, _DARK, _ROUTE = QColor("#ffffff"), QColor("#16141f"), QColor("#ffd84a")
_OUTLINE = [QPen(ink, width, join=Qt.PenJoinStyle.MiterJoin) for ink, width in ((_DARK, 4), (_LIGHT, 2))]


def on_screen(game_map: Map, viewport: Viewport, cell: OrderedPair) -> QRect:
    return viewport.cells_to_device(game_map, Rect(*cell, 1, 1))


def paint_outline(painter: QPainter, rect: QRect) -> None:
    """Light on dark, so that it shows on any art."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in _OUTLINE:
        painter.setPen(pen)
        painter.drawRect(rect)


def paint_caption(painter: QPainter, text: str, above: QRect) -> None:
    ratio = not_none(painter.device()).devicePixelRatioF()
    painter.save()
    painter.translate(above.center().x(), above.top())
    painter.scale(ratio, ratio)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, 240)
    width, height = metrics.horizontalAdvance(text) + 12, metrics.height() + 4
    box = QRectF(-width / 2, -height - 6, width, height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(22, 20, 31, 220))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(_LIGHT)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def paint_standing(
    painter: QPainter,
    art: ArtCache,
    project: Project,
    game_map: Map,
    viewport: Viewport,
    standing: PlacedThing,
    bold: bool,
    page: int = 0,
) -> None:
    """Unless `bold`, a mark shrinks into a corner and leaves the tiles to be seen."""
    cell, thing = on_screen(game_map, viewport, standing.position), standing.thing
    if isinstance(thing, CellEvent) and thing.size != ONE_CELL:
        _paint_area(
            painter, viewport.cells_to_device(game_map, standing.area), QColor(emblem(thing)[1]), bold
        )
        cell = on_screen(game_map, viewport, middle_of(thing))
    is_figure = thing is None or isinstance(thing, Placement)
    if not (is_figure or cell.adjusted(-4, -4, 4, 4).intersects(QRect(*viewport.area))):
        return
    icon_name, fill = emblem(thing)
    if thing is None or isinstance(thing, Placement):
        look = (
            Look.of(thing.pages[page])
            if thing
            else Look(party_sprite(project), project.settings.party.facing)
        )
        if bold and not look.is_blank(project):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(fill), 2))
            painter.drawRect(cell.adjusted(1, 1, -1, -1))
        if paint_figure(painter, art, project, game_map, viewport, look, standing.position):
            if thing:
                return
            bold = False
    _paint_badge(painter, cell, icon_name, fill, bold, on_the_left=isinstance(thing, Marker))


def paint_door(painter: QPainter, game_map: Map, viewport: Viewport, cells: Rect, bold: bool) -> None:
    """For an object that is a door, the mark that an event would have."""
    if cells[2:] != ONE_CELL:
        _paint_area(painter, viewport.cells_to_device(game_map, cells), QColor(DOOR_EMBLEM[1]), bold)
    _paint_badge(painter, on_screen(game_map, viewport, cells.middle_cell), *DOOR_EMBLEM, bold)


def _paint_badge(
    painter: QPainter, cell: QRect, icon_name: str, fill: str, bold: bool, on_the_left: bool = False
) -> None:
    side = max(4, round(min(cell.width(), cell.height()) * (0.8 if bold else 0.45)))
    badge = QRect(0, 0, side, side)
    badge.moveCenter(cell.center())
    if not bold and on_the_left:
        badge.moveBottomLeft(cell.bottomLeft())
    elif not bold:
        badge.moveBottomRight(cell.bottomRight())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(painter.opacity() * 0.88)
    painter.setPen(QPen(_LIGHT, 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(badge, side / 5, side / 5)
    if side >= 9:
        icon(icon_name, "white").paint(painter, badge.adjusted(1, 1, -1, -1))
    painter.restore()


def _paint_area(painter: QPainter, rect: QRect, colour: QColor, bold: bool) -> None:
    if bold:
        painter.fillRect(rect, QColor(colour.red(), colour.green(), colour.blue(), 70))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(_LIGHT, 1 + 2 * bold), QPen(colour, 1 + bold, Qt.PenStyle.DashLine)):
        painter.setPen(pen)
        painter.drawRect(rect.adjusted(1, 1, -2, -2))


def paint_route(painter: QPainter, game_map: Map, viewport: Viewport, stops: list[OrderedPair]) -> None:
    """The first stop is the entity's own place; the others are numbered."""
    cells = [on_screen(game_map, viewport, stop) for stop in stops]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen_colour, width in ((_DARK, 5), (_ROUTE, 2.5)):
        painter.setPen(QPen(pen_colour, width, cap=Qt.PenCapStyle.RoundCap, join=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(QPolygonF([QPointF(cell.center()) for cell in cells]))
    radius = max(8, cells[0].width() // 4)
    font = painter.font()
    font.setPixelSize(round(radius * 1.3))
    painter.setFont(font)
    painter.setPen(QPen(_DARK, 1.5))
    painter.setBrush(_ROUTE)
    for number, cell in enumerate(cells[1:], 1):
        disc = QRect(cell.center() - QPoint(radius, radius), cell.center() + QPoint(radius, radius))
        painter.drawEllipse(disc)
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))
