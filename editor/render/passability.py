"""The passability overlay: a colour for each level, its number, and the marks on each side."""

import math
from functools import lru_cache, partial

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF, qPremultiply

from editor.document.blocks import chunks_under, read_block, whole
from editor.painting.ground import GroundReader
from editor.render.figures import cell_rect
from editor.render.page_cache import PageCache
from editor.render.pixels import Pixels, to_image
from editor.render.viewport import Viewport
from engine.model.cells import PASSABILITY_BITS, unpack_override
from engine.model.geometry import STRAIGHT, Edges
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import PassabilityLevel, Project
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect
from engine.scene.placement import tilesets_of

_PAGE_PIXELS = 256
_SMALLEST_LABELLED = 6  # pixels a side for edge marks
_SMALLEST_NUMBERED = 12
_INK, _OUTLINE, _MARK = QColor("#ffffff"), QColor("#16141f"), QColor("#ffd84a")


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
        painter.setPen(QPen(_OUTLINE, half / 16))
        painter.setBrush(_MARK)
        painter.drawRect(QRectF(-half, -half, 2 * half, half * (0.3 if no_enter and no_leave else 0.14)))
        if no_enter != no_leave:
            tip, base = (-half, -half * 0.45) if no_enter else (-half * 0.35, -half * 0.9)
            painter.drawPolygon(
                QPolygonF([QPointF(0, tip), QPointF(-half * 0.45, base), QPointF(half * 0.45, base)])
            )
        painter.restore()


@lru_cache(256)
def _label(ground: int, painted: bool, side: int) -> QImage:
    passability, edges = unpack_override(ground)
    image = blank_image(side, side)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = QFont()
        font.setBold(True)
        text = "×" if passability == SOLID and side < 30 else str(passability)
        font.setPixelSize(max(9 if len(text) == 1 else 6, round(side * (0.5 if len(text) < 3 else 0.36))))
        number = QPainterPath()
        number.addText(0, 0, font, text if side >= _SMALLEST_NUMBERED else "")
        number.translate(QPointF(side / 2, side / 2) - number.boundingRect().center())
        painter.setOpacity(1 if passability or painted else 0.45)
        painter.strokePath(number, QPen(_OUTLINE, max(1.5, side / 12), join=Qt.PenJoinStyle.RoundJoin))
        painter.fillPath(number, _INK)
        painter.setOpacity(1)
        if painted and side >= _SMALLEST_NUMBERED:
            painter.setPen(_OUTLINE)
            painter.setBrush(_INK)
            painter.drawPolygon(QPolygonF([QPointF(0, 0), QPointF(side / 4, 0), QPointF(0, side / 4)]))
        paint_edges(painter, QRectF(0, 0, side, side), edges or Edges.NONE)
    return image


@lru_cache(2)
def _washes(levels: tuple[PassabilityLevel, ...]) -> Pixels:
    """By a cell's passability bits, which are 0 where there is no cell."""
    washes = np.zeros(PASSABILITY_BITS + 1, np.uint32)
    for passability in range(256):
        colour = level_colour(levels, passability)
        colour.setAlpha(135 if passability else 25)
        washes[256 + passability] = qPremultiply(colour.rgba())
    return washes


class PassabilityRenderer:
    def __init__(self) -> None:
        self._pages = PageCache(32 << 20)
        self._ground = GroundReader()

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        cell_width, cell_height = game_map.cell_size
        across = 1 << max(0, round(math.log2(_PAGE_PIXELS / (max(game_map.cell_size) * viewport.scale))))
        grids = [game_map.overrides, *(layer.cells for layer in game_map.layers_underfoot())]
        common = tilesets_of(project, game_map), project.settings.levels, viewport.scale, game_map.cell_size
        for page in viewport.pages(
            cell_rect(game_map, whole(grids[0])), across * cell_width, across * cell_height
        ):
            cells = Rect(page.x // cell_width, page.y // cell_height, across, across).clipped(whole(grids[0]))
            assert cells
            target = viewport.to_device(
                Rect(page.x, page.y, cells.width * cell_width, cells.height * cell_height)
            )
            source = common, [chunks_under(grid, cells) for grid in grids]
            render = partial(self._render, project, game_map, cells, target.width(), target.height())
            painter.drawImage(target, self._pages.get((game_map.id, cells), source, render))

    def _render(self, project: Project, game_map: Map, cells: Rect, width: int, height: int) -> QImage:
        ground = self._ground.read(project, game_map, cells, stride=max(1, cells.width // max(1, width)))
        wash = to_image(_washes(project.settings.levels).take(ground & PASSABILITY_BITS))
        cell_width, cell_height = width / cells.width, height / cells.height
        side = int(min(cell_width, cell_height))
        if side < _SMALLEST_LABELLED:
            return wash.copy()
        image = wash.scaled(width, height).copy()
        painted = (read_block(game_map.overrides, cells) != 0).tolist()
        with QPainter(image) as painter:
            for y, row in enumerate(ground.tolist()):
                top = round((y + 0.5) * cell_height - side / 2)
                for x, cell in enumerate(row):
                    if cell:
                        painter.drawImage(
                            round((x + 0.5) * cell_width - side / 2), top, _label(cell, painted[y][x], side)
                        )
        return image
