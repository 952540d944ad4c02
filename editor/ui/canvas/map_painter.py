"""Paints what a map view shows of a map: backdrop, layers and grid, and keeps its animations going."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from PyQt6.QtCore import QElapsedTimer, QObject, QPointF, QRect, QTimer
from PyQt6.QtGui import QBrush, QColor, QImage, QPainter, QRegion

from editor.render.figures import cell_rect
from editor.render.layers import LayerRenderer
from editor.render.snapshot import Snapshot, rects_of
from editor.render.viewport import Viewport
from editor.ui.common.theme import colour
from editor.ui.common.widgets import loose
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect

Overlay = Callable[[QPainter, Project, Map, Viewport], None]
_SMALLEST_GRID = 8
_MOST_CELLS_LIVE = 40_000  # with more in view, the picture is kept between paints and nothing is animated
_WORTH_A_PASS = 16_000  # pixels that are quicker drawn along than left out
_SHORTEST_FRAME_MS, _LONGEST_WAIT_MS = 30, 1000
_GRID = QColor(70, 70, 90, 60)


def passes(region: QRegion) -> Iterator[QRect]:
    """Rectangles to paint one by one. Near ones are joined, since each pass has its cost."""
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


def _pixels(rect: QRect) -> int:
    return rect.width() * rect.height()


class MapPainter(QObject):
    moved = Signal(object)  # an area of map pixels whose animation has gone on

    def __init__(self, parent: QObject, renderer: LayerRenderer) -> None:
        super().__init__(loose(parent))
        self.renderer = renderer
        self.overlays: list[Overlay] = []
        self.show_grid = True
        self.animate = False
        self.milliseconds = 0
        self._snapshot = Snapshot(renderer)
        self._seen: tuple[Project, Map, Viewport] | None = None
        self._clock = QElapsedTimer()
        self._clock.start()
        self._next_frame = QTimer(self)
        self._next_frame.setSingleShot(True)
        self._next_frame.timeout.connect(self._advance)

    def paint(
        self, painter: QPainter, project: Project, game_map: Map, view: Viewport, parts: Iterator[QRect]
    ) -> None:
        """`view` is all that is in sight."""
        width, height = (side * view.scale for side in game_map.cell_size)
        far = (
            min(view.area.width / width, game_map.width) * min(view.area.height / height, game_map.height)
            > _MOST_CELLS_LIVE
        )
        paper = view.to_device(cell_rect(game_map, Rect(0, 0, game_map.width, game_map.height)))
        backdrop = (
            QBrush(QColor(game_map.background))
            if game_map.background
            else _chequers(colour("base").rgb(), colour("window").rgb())
        )
        painter.setBrushOrigin(QPointF(paper.topLeft()))
        for part in parts:
            viewport, on_paper = view._replace(area=Rect(*part.getRect())), paper.intersected(part)
            painter.setClipRect(part)
            if on_paper != part:
                painter.fillRect(part, colour("void"))
            painter.fillRect(on_paper, backdrop)
            if far:
                painter.drawImage(0, 0, self._snapshot.image(project, game_map, view))
            else:
                time = self.milliseconds * self.animate
                self.renderer.paint(painter, project, game_map, viewport, game_map.layers_as_drawn(), time)
            if self.show_grid and min(width, height) >= _SMALLEST_GRID and not on_paper.isEmpty():
                _paint_grid(painter, game_map, viewport, on_paper)
            for overlay in self.overlays:
                painter.save()
                overlay(painter, project, game_map, viewport)
                painter.restore()
        self._seen = None if far else (project, game_map, view)
        if not self._next_frame.isActive():
            self._wait()

    def rest(self) -> None:
        """Until the next paint."""
        self._seen = None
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


def _paint_grid(painter: QPainter, game_map: Map, viewport: Viewport, within: QRect) -> None:
    area, (width, height) = viewport.map_area(), game_map.cell_size
    columns = range(max(0, area.x // width), min(game_map.width, area.right // width) + 1)
    rows = range(max(0, area.y // height), min(game_map.height, area.bottom // height) + 1)
    x, y, across, down = within.getRect()
    for column in columns:
        painter.fillRect(viewport.left + round(column * width * viewport.scale), y, 1, down, _GRID)
    for row in rows:
        painter.fillRect(x, viewport.top + round(row * height * viewport.scale), across, 1, _GRID)
