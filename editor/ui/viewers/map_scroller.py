"""Shows one map at some zoom and place."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PyQt6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PyQt6.QtGui import QHideEvent, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from editor.render.changes import changed_areas
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.ui.viewers.map_painter import MapPainter, is_far, passes
from editor.ui.widgets.theme import colour
from editor.ui.widgets.wheel import WheelMotion
from engine.model.drawn_tiles import undrawn_part
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import is_joined
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.projection import cell_middle, map_rect

ZOOMS = (1 / 128, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 3 / 4, 1, 1.5, 2, 3, 4, 6, 8, 12, 16)
_NEARLY = 0.03  # of a step


def _stepped(zoom: float, steps: float) -> float:
    rungs, logarithms = range(len(ZOOMS)), np.log(ZOOMS)
    rung = float(np.interp(math.log(zoom), logarithms, rungs)) + steps
    if steps == round(steps):
        rung = math.floor(rung + _NEARLY) if steps > 0 else math.ceil(rung - _NEARLY)
    if rung <= 0:
        return min(zoom, ZOOMS[0])  # a vast map that was fitted is smaller still
    if math.isclose(rung, round(rung), abs_tol=1e-6):
        return ZOOMS[min(round(rung), len(ZOOMS) - 1)]
    return math.exp(np.interp(rung, rungs, logarithms))


class _Surface(QWidget):
    left = Signal()

    def leaveEvent(self, event: QEvent | None) -> None:
        self.left.emit()


class MapScroller(QAbstractScrollArea):
    zoomed = Signal(float)
    scrolled = Signal()

    def __init__(self, renderer: LayerRenderer) -> None:
        super().__init__()
        self.renderer = renderer
        self.painter = MapPainter(self, renderer)
        self.painter.moved.connect(self.redraw)
        self._shown: tuple[Project, Map] | None = None
        # Kept as a cell's width on screen, so the view holds still when a map adopts another cell size.
        self._cell_pixels = 32.0
        self._places: dict[str, tuple[float, QPointF]] = {}
        self._zoomed_at = QPointF()  # in cells
        self._untouched = True  # the view still fits the map by itself
        self._jumping = False  # the scroll bars are being set for a view that is drawn anew
        self._next_corner: OrderedPair | None = None  # see `held_still`
        self._across, self._down = not_none(self.horizontalScrollBar()), not_none(self.verticalScrollBar())
        self.surface = _Surface()
        self.setViewport(self.surface)
        self.surface.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAccessibleName("Map")
        for bar in (self._across, self._down):
            bar.setSingleStep(24)
            bar.actionTriggered.connect(self._touch)

    @property
    def zoom(self) -> float:
        return self._cell_pixels / self._shown[1].cell_size.x if self._shown else 1

    def show_map(self, project: Project, game_map: Map | None) -> None:
        """Each map is shown as it was last left. Of a map that was only painted on, little is drawn again."""
        before = self._shown
        if game_map is None:
            self._shown = None
            self.painter.pause()
            self.surface.update()
        elif before is None or before[1].id != game_map.id:
            self._turn_to(project, game_map)
        elif before[0] is not project or before[1] is not game_map:
            self._shown = project, game_map
            self._follow_size(before[1], game_map)
            areas = self._changed_since(before, project, game_map)
            if areas is None:
                self.surface.update()
            for area in areas or ():
                self.redraw(area)

    def _changed_since(
        self, before: tuple[Project, Map], project: Project, game_map: Map
    ) -> list[Rect] | None:
        """As `changed_areas`. Rules draw what is in sight now, unless that is so much that it takes steps."""
        surface = Rect(0, 0, self.surface.width(), self.surface.height())
        view = Viewport(-self._across.value(), -self._down.value(), self.zoom, surface)
        seen = view.map_area()
        if is_far(game_map, view):
            if undrawn_part(project, game_map, view.cells(game_map)):
                return None
            seen = Rect(0, 0, 0, 0)
        return changed_areas(before, (project, game_map), self.renderer.atlas(project, game_map).reach, seen)

    @contextmanager
    def held_still(self, corner: OrderedPair) -> Iterator[None]:
        """A map that is turned to meanwhile has its corner at this pixel of the present one, at this zoom."""
        self._next_corner = corner
        try:
            yield
        finally:
            self._next_corner = None

    def map_pixel_at(self, point: QPointF) -> OrderedPair:
        """Under a point of the surface."""
        x, y = point.x() + self._across.value(), point.y() + self._down.value()
        return OrderedPair(math.floor(x / self.zoom), math.floor(y / self.zoom))

    def _turn_to(self, project: Project, game_map: Map) -> None:
        zoom = self.zoom
        if self._shown and not self._untouched:
            self._places[self._shown[1].id] = self._cell_pixels, self._cell_point(self._middle())
        self._shown = project, game_map
        if corner := self._next_corner:
            x, y = round(corner.x * zoom) - self._across.value(), round(corner.y * zoom) - self._down.value()
            self._look_at(zoom * game_map.cell_size.x, QPointF(0, 0), QPointF(x, y))
        elif game_map.id in self._places:
            self._look_at(*self._places[game_map.id])
        else:
            self._first_look()

    def _follow_size(self, old: Map, new: Map) -> None:
        if (new.width, new.height) != (old.width, old.height):
            self._first_look()
        elif new.cell_size != old.cell_size:
            self._set_ranges()
            self.scrolled.emit()
            self.zoomed.emit(self.zoom)

    def _middle(self) -> QPointF:
        return QPointF(self.surface.rect().center())

    def redraw(self, area: Rect) -> None:
        """An area in map pixels, with room for an outline around it."""
        viewport = Viewport(-self._across.value(), -self._down.value(), self.zoom, area)
        self.surface.update(viewport.to_device(area).adjusted(-4, -4, 4, 4))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._jumping:
            return
        # What is on screen is moved, and only the strip that comes into sight is drawn.
        if self.devicePixelRatioF().is_integer():
            self.surface.scroll(dx, dy)
        else:
            self.surface.update()
        self.scrolled.emit()

    def set_zoom(self, zoom: float, anchor: QPointF | None = None) -> None:
        """What is under `anchor`, or in the middle, stays there."""
        if self._shown:
            anchor = self._middle() if anchor is None else anchor
            zoom = min(max(zoom, ZOOMS[0] / 4), ZOOMS[-1])
            # Scroll bars hold whole pixels, and a pinch's many small steps would add up what that loses.
            drift = self._cell_point(anchor) - self._zoomed_at
            width, height = self._cell_size()
            if abs(drift.x()) * width > 1 or abs(drift.y()) * height > 1:
                self._zoomed_at = self._cell_point(anchor)
            self._look_at(zoom * self._shown[1].cell_size.x, self._zoomed_at, anchor)

    def zoom_step(self, steps: float, anchor: QPointF | None = None) -> None:
        """Along the usual zooms: in, or below zero out. Whole steps end on one, and parts of a step count."""
        self.set_zoom(_stepped(self.zoom, steps), anchor)

    def zoom_by(self, motion: WheelMotion, anchor: QPointF | None = None) -> None:
        """As a wheel or a pinch asks, if it asks for a zoom at all."""
        if motion.notches:
            self.zoom_step(motion.notches, anchor)
        elif motion.pinch != 1:
            self.set_zoom(self.zoom * motion.pinch, anchor)

    def fit(self) -> None:
        """Zooms until all of the map is in sight."""
        if self._shown:
            game_map = self._shown[1]
            middle = QPointF(game_map.width, game_map.height) / 2
            self._look_at(self._fitting_zoom(game_map) * game_map.cell_size.x, middle)

    def scroll_into_view(self, cell: OrderedPair) -> None:
        if not self.surface.rect().adjusted(16, 16, -16, -16).contains(self.point_of(cell)):
            self._look_at(self._cell_pixels, QPointF(cell.x + 0.5, cell.y + 0.5))

    def centre_on(self, cell_point: QPointF) -> None:
        """The point is given in cells."""
        self._look_at(self._cell_pixels, cell_point)

    def sight(self) -> QRectF:
        """What the surface shows, in cells."""
        area = QRectF(self.surface.rect())
        return QRectF(self._cell_point(area.topLeft()), self._cell_point(area.bottomRight()))

    def point_of(self, cell: tuple[int, int]) -> QPoint:
        """The middle of a cell, on the surface."""
        x, y = cell_middle(self._cell_size(), cell)
        return QPoint(int(x) - self._across.value(), int(y) - self._down.value())

    def _fitting_zoom(self, game_map: Map) -> float:
        _, _, width, height = map_rect(game_map)
        zoom = min(max(32, self.surface.width() - 16) / width, max(32, self.surface.height() - 16) / height)
        return min(math.floor(zoom * 4) / 4, ZOOMS[-1]) if zoom >= 1 else zoom

    def _first_look(self) -> None:
        """The whole map if that leaves its cells large enough to work on; else the part around the start."""
        assert self._shown
        project, game_map = self._shown
        pixels = min(self._fitting_zoom(game_map) * game_map.cell_size.x, 64)
        middle = QPointF(game_map.width, game_map.height) / 2
        if pixels < 12:
            pixels = max(16, min(game_map.cell_size.x, 32))
            if (start := project.settings.start) and start.map == game_map.id:
                middle = QPointF(*start.position)
        self._look_at(pixels, middle)
        self._untouched = True

    def _look_at(self, cell_pixels: float, cell_point: QPointF, anchor: QPointF | None = None) -> None:
        anchor = self._middle() if anchor is None else anchor
        self._cell_pixels, self._jumping = cell_pixels, True
        self._set_ranges()
        width, height = self._cell_size()
        self._across.setValue(round(cell_point.x() * width - anchor.x()))
        self._down.setValue(round(cell_point.y() * height - anchor.y()))
        self._jumping = False
        self._touch()
        self.surface.update()
        self.scrolled.emit()
        self.zoomed.emit(self.zoom)

    def _touch(self) -> None:
        self._untouched = False

    def _cell_size(self) -> tuple[float, float]:
        return self._cell_pixels, self.zoom * self._shown[1].cell_size.y if self._shown else self._cell_pixels

    def _cell_point(self, point: QPointF) -> QPointF:
        width, height = self._cell_size()
        return QPointF((point.x() + self._across.value()) / width, (point.y() + self._down.value()) / height)

    def _set_ranges(self) -> None:
        """The map may be pushed aside until only its rim is left in sight; in a world, to its very edge."""
        most = 0 if self._shown and is_joined(self._shown[1]) else 48
        cells = (self._shown[1].width, self._shown[1].height) if self._shown else (0, 0)
        views = self.surface.width(), self.surface.height()
        bars = self._across, self._down
        for bar, count, side, view in zip(bars, cells, self._cell_size(), views, strict=True):
            rim = min(most, round(count * side))
            bar.setRange(rim - view, round(count * side) - rim)
            bar.setPageStep(view)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self.surface) as painter:
            if self._shown is None or event is None:
                painter.fillRect(self.surface.rect(), colour("void"))
                return
            ratio, parts = self.devicePixelRatioF(), passes(event.region())
            if ratio != 1:
                painter.scale(1 / ratio, 1 / ratio)
                parts = (QRectF(*(n * ratio for n in part.getRect())).toAlignedRect() for part in parts)
            left, top = round(-self._across.value() * ratio), round(-self._down.value() * ratio)
            area = Rect(
                0, 0, math.ceil(self.surface.width() * ratio), math.ceil(self.surface.height() * ratio)
            )
            self.painter.paint(painter, *self._shown, Viewport(left, top, self.zoom * ratio, area), parts)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.painter.pause()

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if event and event.type() is QEvent.Type.PaletteChange and (surface := self.viewport()):
            surface.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._set_ranges()
        if self._shown and self._untouched:
            self._first_look()
        self.scrolled.emit()
