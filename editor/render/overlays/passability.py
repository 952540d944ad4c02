"""The passability overlay: a colour for each level, its number, and the marks on each side."""

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from editor.document.blocks import Cells
from editor.painting.ground import GroundReader
from editor.render.overlays.swatches import INK, OUTLINE, SMALLEST_NUMBERED, Swatches, paint_number
from editor.render.raster import DraftCells
from editor.render.viewport import Viewport
from engine.model.cells import EDGES_SHIFT, unpack_override
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import STRAIGHT, Edges, OrderedPair
from engine.model.grid import CHUNK
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.settings import PassabilityLevel
from engine.player.qt.art import blank_image

_PAINTED = 1 << 25
_SMALLEST_LABELLED = 6  # pixels a side for edge marks
_MARK = QColor("#ffd84a")
_TEXT_HEIGHTS = {1: (9, 0.5), 2: (6, 0.5), 3: (6, 0.36)}  # by length: in pixels at least, and in sides


def level_colour(levels: tuple[PassabilityLevel, ...], passability: int) -> QColor:
    """A number that the project has not named still gets a colour of its own."""
    named = next((level.colour for level in levels if level.value == passability), None)
    return QColor(named) if named else QColor.fromHsv((270 + passability * 47) % 360, 170, 230)


def paint_edges(painter: QPainter, cell: QRectF, edges: Edges) -> None:
    """A fence is a bar. A one-way side is a thin bar with an arrow that shows the way that is open."""
    half = cell.width() / 2
    for quarter_turns, side in enumerate(STRAIGHT):
        no_enter, no_leave = bool(edges & Edges.no_enter(side)), bool(edges & Edges.no_leave(side))
        if not (no_enter or no_leave):
            continue
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(cell.center())
        painter.rotate(90 * quarter_turns)
        painter.setPen(QPen(OUTLINE, half / 16))
        painter.setBrush(_MARK)
        if no_enter and no_leave:
            painter.drawRect(QRectF(-half, -half, 2 * half, half * 0.3))
        else:
            painter.drawRect(QRectF(-half, -half, 2 * half, half * 0.14))
            tip, base = (-half, -half * 0.45) if no_enter else (-half * 0.35, -half * 0.9)
            arrow = [QPointF(0, tip), QPointF(-half * 0.45, base), QPointF(half * 0.45, base)]
            painter.drawPolygon(QPolygonF(arrow))
        painter.restore()


def paint_level_mark(
    painter: QPainter, tile: QRectF, levels: tuple[PassabilityLevel, ...], passability: int
) -> None:
    """A corner for Solid and a dot for any other level, rimmed to show on art of their own colour."""
    side = max(6.0, tile.width() / 3.5)
    mark = QRectF(tile.right() - side - 1, tile.top() + 1, side, side)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(OUTLINE)
    painter.setBrush(level_colour(levels, passability))
    if passability == SOLID:
        painter.drawPolygon(QPolygonF([mark.topLeft(), mark.topRight(), mark.bottomRight()]))
    else:
        painter.drawEllipse(mark.adjusted(1, 0, 0, -1))
    painter.restore()


def passability_image(ground: int, levels: tuple[PassabilityLevel, ...], size: OrderedPair) -> QImage:
    """How one cell looks. An open one has no number.

    `ground` is packed as an override is, with a mark if it has one.
    """
    passability, edges = unpack_override(ground)
    painted = ground & _PAINTED
    image, side = blank_image(*size), min(size)
    if passability is None:
        return image
    wash = level_colour(levels, passability)
    wash.setAlpha(135 if passability else 25)
    if passability == SOLID:  # dark as well, since to many eyes red over grass is just more grass
        wash = wash.darker(200)
        wash.setAlpha(185)
    image.fill(wash)
    if side < _SMALLEST_LABELLED:
        return image
    with QPainter(image) as painter:
        painter.translate((size.x - side) // 2, (size.y - side) // 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if side >= SMALLEST_NUMBERED and passability:
            text = "×" if passability == SOLID else str(passability)
            least, share = _TEXT_HEIGHTS[len(text)]
            paint_number(painter, text, side, max(least, round(side * share)))
        if painted and side >= SMALLEST_NUMBERED:
            painter.setPen(OUTLINE)
            painter.setBrush(INK)
            painter.drawPolygon(QPolygonF([QPointF(0, 0), QPointF(side / 4, 0), QPointF(0, side / 4)]))
        paint_edges(painter, QRectF(0, 0, side, side), edges or Edges.NONE)
    return image


class PassabilityRenderer:
    def __init__(self) -> None:
        self._ground = GroundReader()
        self._swatches = Swatches(passability_image)

    def paint(
        self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport, marks_only: bool = False
    ) -> None:
        """`marks_only` shows just the edge marks and the painted cells."""
        game_map = with_drawn_tiles(project, game_map, viewport.cells(game_map).widened(CHUNK // 2))

        def read(patch: DraftCells) -> Cells:
            ground = self._ground.sample(project, game_map, patch.read, mark=_PAINTED)
            return ground * (ground & (_PAINTED | 0xFF << EDGES_SHIFT) != 0) if marks_only else ground

        self._swatches.paint(painter, game_map, viewport, read, project.settings.levels)
