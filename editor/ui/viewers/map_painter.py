"""Paints what a map view shows of a map: backdrop, layers and grid, and keeps its animations going."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PyQt6.QtCore import QElapsedTimer, QObject, QPoint, QPointF, QRect
from PyQt6.QtGui import QBrush, QColor, QImage, QPainter, QRegion

from editor.render.atmosphere import paint_parallaxes
from editor.render.changes import changed_areas
from editor.render.image_cache import LayerImageCache, rects_of
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from editor.ui.widgets.pyqt import single_shot, untyped
from editor.ui.widgets.theme import colour
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.projection import cell_holding, in_pixels, map_rect, zoomed_cell

_SMALLEST_GRID = 8
_LARGEST_PATTERNED = 64  # a finer grid is quicker as one pattern than line by line
_MOST_CELLS_LIVE = 40_000  # with more in view, the picture is kept between paints and nothing is animated
_AHEAD = 768  # pixels
_WORTH_A_PASS = 16_000  # pixels that are quicker drawn along than left out
_SHORTEST_FRAME_MS, _LONGEST_WAIT_MS = 30, 1000
_STEP_MS = 5  # between two steps of rules that draw a far view
_GRID = QColor(70, 70, 90, 60)


def passes(region: QRegion) -> Iterator[QRect]:
    """Rectangles to paint one by one. Near ones are joined, since each pass has its cost."""
    if 0 < _pixels(region.boundingRect()) <= _WORTH_A_PASS:
        return iter([region.boundingRect()])
    joined: list[QRect] = []
    for rect in rects_of(region):
        for number, other in enumerate(joined):
            both = other.united(rect)
            if _pixels(both) <= _pixels(other) + _pixels(rect) + _WORTH_A_PASS:
                joined[number] = both
                break
        else:
            joined.append(rect)
    return iter(joined)


def is_far(game_map: Map, view: Viewport) -> bool:
    """Whether so many cells are in view that their picture is kept, and rules draw it bit by bit."""
    width, height = zoomed_cell(game_map, view.scale)
    across = min(view.area.width / width, game_map.width)
    return across * min(view.area.height / height, game_map.height) > _MOST_CELLS_LIVE


def _pixels(rect: QRect) -> int:
    return rect.width() * rect.height()


def _covers(region: QRegion, rect: QRect) -> bool:
    return QRegion(rect).subtracted(region).isEmpty()


class Overlay:
    """Something that is drawn over the map. While it is not `shown`, it costs nothing."""

    shown = True

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        """Called for each part of the view that is drawn again. It need not restore the painter."""


class _Ahead(NamedTuple):
    """Tiles that were drawn before a scroll came to them. Parts that were edited since are not used."""

    source: object
    of: tuple[Project, Map]
    rect: QRect  # in screen pixels from the map's corner
    image: QImage


class MapPainter(QObject):
    moved = Signal(object)  # an area of map pixels whose animation or drawing has gone on

    def __init__(self, parent: QObject, renderer: LayerRenderer) -> None:
        super().__init__(untyped(parent))
        self.renderer = renderer
        self.overlays: list[Overlay] = []
        self.show_grid = True
        self.animate = False
        self.milliseconds = 0
        self._snapshots = LayerImageCache(renderer)
        self._seen: tuple[Project, Map, Viewport] | None = None
        self._ahead: _Ahead | None = None
        self._clock = QElapsedTimer()
        self._clock.start()
        self._next_frame = single_shot(self, self._advance)
        self._unfinished = Rect(0, 0, 0, 0)
        self._next_step = single_shot(self, self._catch_up)

    def paint(
        self, painter: QPainter, project: Project, game_map: Map, view: Viewport, parts: Iterator[QRect]
    ) -> None:
        """`view` is all that is in sight."""
        far = is_far(game_map, view)
        drawn_ahead = None if far else self._look_ahead(project, game_map, view)
        if far:
            self._ahead = None
            self._snapshots.refresh(project, game_map, view)
            if self._snapshots.is_catching_up:
                self._unfinished = view.map_area()
                self._next_step.start(_STEP_MS)
        for part in parts:
            viewport = view.showing(part)
            painter.setClipRect(part)
            if self._ahead and drawn_ahead and _covers(drawn_ahead, part):
                painter.drawImage(self._ahead.rect.topLeft() + QPoint(view.left, view.top), self._ahead.image)
            else:
                self._paint_tiles(painter, project, game_map, viewport, far)
            for overlay in self.overlays:
                if overlay.shown:
                    painter.save()
                    overlay.paint(painter, project, game_map, viewport)
                    painter.restore()
        self._seen = None
        if not far:
            self._snapshots.clear()
            self._seen = project, game_map, view
        if not self._next_frame.isActive():
            self._wait()

    def _paint_tiles(
        self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport, far: bool
    ) -> None:
        part = QRect(*viewport.area)
        paper = viewport.to_device(map_rect(game_map))
        on_paper = paper.intersected(part)
        if on_paper != part:
            painter.fillRect(part, colour("void"))
        painter.setBrushOrigin(QPointF(paper.topLeft()))
        if game_map.background:
            painter.fillRect(on_paper, QColor(game_map.background))
        else:
            painter.fillRect(on_paper, _chequers(colour("base").rgb(), colour("window").rgb()))
        paint_parallaxes(painter, self.renderer.art, project, game_map, viewport, "behind_the_map")
        if far:
            self._snapshots.paint(painter)
        else:
            time = self.milliseconds * self.animate
            self.renderer.paint(painter, project, game_map, viewport, game_map.art_in_editor(), time)
        coarse = min(zoomed_cell(game_map, viewport.scale)) >= _SMALLEST_GRID
        if self.show_grid and coarse and not on_paper.isEmpty():
            _paint_grid(painter, game_map, viewport, on_paper)

    def _look_ahead(self, project: Project, game_map: Map, view: Viewport) -> QRegion | None:
        """While the view scrolls one way, several steps' worth is drawn at once, which is half the work.

        Returns the part of the view that can be taken from it, or None if the view has not scrolled so.
        """
        before = self._seen[2] if self._seen and self._seen[2].scale == view.scale else view
        dx, dy = before.left - view.left, before.top - view.top
        if bool(dx) == bool(dy) or abs(dx + dy) * 2 > _AHEAD:
            return None
        sight = QRect(*view.area).translated(-view.left, -view.top)
        uncovered = QRegion(sight).subtracted(QRegion(sight.translated(-dx, -dy))).boundingRect()
        source = view.scale, self.milliseconds * self.animate, self.show_grid, colour("base").rgb()
        valid = self._valid_ahead(source, project, game_map, view.scale)
        if not _covers(valid, uncovered):
            steps = _AHEAD // abs(dx + dy) - 1
            rect = uncovered.united(uncovered.translated(dx * steps, dy * steps))
            image = self._ahead.image if self._ahead else QImage()
            if image.size() != rect.size():
                image = QImage(rect.size(), QImage.Format.Format_RGB32)
            with QPainter(image) as painter:
                viewport = Viewport(-rect.x(), -rect.y(), view.scale, Rect(0, 0, rect.width(), rect.height()))
                self._paint_tiles(painter, project, game_map, viewport, far=False)
            self._ahead, valid = _Ahead(source, (project, game_map), rect, image), QRegion(rect)
        return valid.translated(view.left, view.top)

    def _valid_ahead(self, source: object, project: Project, game_map: Map, scale: float) -> QRegion:
        if self._ahead is None or self._ahead.source != source:
            return QRegion()
        from_corner = Viewport(0, 0, scale, Rect(*self._ahead.rect.getRect()))
        reach = self.renderer.atlas(project, game_map).reach
        areas = changed_areas(self._ahead.of, (project, game_map), reach, from_corner.map_area())
        if areas is None:
            return QRegion()
        valid = QRegion(self._ahead.rect)
        for area in areas:
            valid -= QRegion(from_corner.to_device(area).adjusted(-1, -1, 1, 1))
        return valid

    def _catch_up(self) -> None:
        self.moved.emit(self._unfinished)

    def pause(self) -> None:
        """Stops the animations until the next paint."""
        self._seen = self._ahead = None
        self._next_frame.stop()

    def _wait(self) -> None:
        if self._seen and self.animate:
            wait = self.renderer.atlas(*self._seen[:2]).next_frame_in(self.milliseconds)
            if wait is not None:
                self._next_frame.start(min(max(_SHORTEST_FRAME_MS, wait), _LONGEST_WAIT_MS))

    def _advance(self) -> None:
        if self._seen and self.animate:
            (project, game_map, view), then = self._seen, self.milliseconds
            self.milliseconds = self._clock.elapsed()
            for area in self.renderer.moving(project, game_map, view.map_area(), then, self.milliseconds):
                self.moved.emit(area)
            self._wait()


@lru_cache(2)
def _chequers(one: int, other: int) -> QBrush:
    image = QImage(256, 16, QImage.Format.Format_RGB32)
    image.fill(QColor(one))
    with QPainter(image) as painter:
        for x in range(0, image.width(), 8):
            painter.fillRect(x, x % 16, 8, 8, QColor(other))
    return QBrush(image)


@lru_cache(2)
def _grid(width: int, height: int) -> QBrush:
    image = blank_image(width * -(-256 // width), height)
    with QPainter(image) as painter:
        for x in range(0, image.width(), width):
            painter.fillRect(x, 0, 1, height, _GRID)
        painter.fillRect(0, 0, image.width(), 1, _GRID)
    return QBrush(image)


def _paint_grid(painter: QPainter, game_map: Map, viewport: Viewport, within: QRect) -> None:
    across, down = zoomed_cell(game_map, viewport.scale)
    if across == int(across) and down == int(down) and max(across, down) <= _LARGEST_PATTERNED:
        painter.fillRect(within, _grid(int(across), int(down)))
        return
    area, (width, height) = viewport.map_area(), game_map.cell_size
    first = game_map.nearest_cell(cell_holding(game_map.cell_size, area.x, area.y))
    left, top = in_pixels(game_map.cell_size, first)
    paper = map_rect(game_map)
    x, y, length, depth = within.getRect()
    for line in range(left, min(paper.right, area.right) + 1, width):
        painter.fillRect(viewport.left + round(line * viewport.scale), y, 1, depth, _GRID)
    for line in range(top, min(paper.bottom, area.bottom) + 1, height):
        painter.fillRect(x, viewport.top + round(line * viewport.scale), length, 1, _GRID)
