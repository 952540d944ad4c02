"""The whole map in small, with a frame around what the canvas shows."""

from PyQt6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QWidget

from editor.render.image_cache import LayerImageCache
from editor.render.thumbnails import fitting_scale
from editor.render.viewport import Viewport
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.viewers.map_view import MapView
from editor.ui.viewers.marks import paint_outline
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import NO_MAPS, paint_placeholder
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.theme import colour
from editor.ui.widgets.throttle import Throttle
from editor.ui.widgets.wheel import PlainWheel, WheelReader
from engine.model.maps import Map
from engine.scene.draw import Rect
from engine.scene.projection import map_rect

_FRAME_MS = 125  # how far the frame may lag behind a scroll
_STROKE_MS = 50  # and the picture behind a stroke
_STEP_MS = 100  # between two steps of rules that draw a large map
_MOST_BYTES = 16 << 20


class Minimap(QWidget):
    def __init__(self, session: Session, canvas: MapView) -> None:
        super().__init__()
        self._session = session
        self._canvas = canvas
        self._pictures = LayerImageCache(renderer_of(session), _MOST_BYTES)
        self._frame = QRect()
        self._background: str | None = None
        self._laid_out: tuple[object, Viewport, QRectF] | None = None
        self._scrolls = Throttle(self, self._follow_canvas, _FRAME_MS)
        self.setAccessibleName("Minimap")
        self.setMinimumHeight(60)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        WheelReader(self, canvas.zoom_by, PlainWheel.ZOOMS)
        self._strokes = Throttle(self, self._follow_edits, _STROKE_MS)
        self._next_step = single_shot(self, self._follow_edits)
        session.watch(self._follow_edits, Change.CELLS, Change.ART, Change.RECORDS)
        session.notices.subscribe(self._strokes.ask, Change.STROKE)
        canvas.scrolled.connect(self._scrolls.ask)

    def sizeHint(self) -> QSize:
        return QSize(200, 130)

    def _layout(self, game_map: Map) -> tuple[Viewport, QRectF]:
        """How the map lies in this widget's device pixels, and where in its own."""
        ratio = self.devicePixelRatioF()
        source = game_map.width, game_map.height, game_map.cell_size, self.size(), ratio
        if self._laid_out is None or self._laid_out[0] != source:
            width, height = round(self.width() * ratio), round(self.height() * ratio)
            scale = fitting_scale(game_map, width, height)
            pixels = map_rect(game_map)
            left = (width - round(pixels.width * scale)) // 2
            top = (height - round(pixels.height * scale)) // 2
            viewport = Viewport(left, top, scale, Rect(0, 0, width, height))
            paper = QRectF(*(n / ratio for n in viewport.to_device(pixels).getRect()))
            self._laid_out = source, viewport, paper
        return self._laid_out[1:]

    def paper(self, game_map: Map) -> QRectF:
        return self._layout(game_map)[1]

    def _follow_edits(self) -> None:
        game_map = self._session.map
        if game_map is None or game_map.background != self._background or self.visibleRegion().isEmpty():
            self._background = game_map.background if game_map else None
            self.update()
            return
        ratio = self.devicePixelRatioF()
        for rect in self._pictures.refresh(self._session.project, game_map, self._layout(game_map)[0]):
            self.update(QRectF(*(n / ratio for n in rect.getRect())).toAlignedRect())
        self._go_on()

    def _go_on(self) -> None:
        if self._pictures.is_catching_up:
            self._next_step.start(_STEP_MS)

    def _framed(self, game_map: Map) -> QRect:
        paper, sight = self.paper(game_map), self._canvas.sight()
        across, down = paper.width() / game_map.width, paper.height() / game_map.height
        frame = QRectF(
            paper.x() + sight.x() * across,
            paper.y() + sight.y() * down,
            sight.width() * across,
            sight.height() * down,
        )
        return frame.intersected(paper.adjusted(1, 1, -1, -1)).toRect()

    def _follow_canvas(self) -> None:
        if (game_map := self._session.map) and (frame := self._framed(game_map)) != self._frame:
            self.update(frame.united(self._frame).adjusted(-3, -3, 3, 3))
            self._frame = frame

    def paintEvent(self, event: QPaintEvent | None) -> None:
        game_map = self._session.map
        if game_map is None:
            paint_placeholder(self, NO_MAPS)
            return
        with QPainter(self) as painter:
            viewport, paper = self._layout(game_map)
            painter.fillRect(self.rect(), colour("void"))
            painter.fillRect(paper, QColor(game_map.background or colour("base")))
            if not (self._strokes.is_waiting or self._next_step.isActive()):
                self._pictures.refresh(self._session.project, game_map, viewport)
                self._go_on()
            painter.save()
            painter.scale(1 / self.devicePixelRatioF(), 1 / self.devicePixelRatioF())
            self._pictures.paint(painter)
            painter.restore()
            paint_outline(painter, self._frame)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._follow_canvas()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and (game_map := self._session.map):
            paper = self.paper(game_map)
            at = event.position() - paper.topLeft()
            x = at.x() * game_map.width / max(1, paper.width())
            y = at.y() * game_map.height / max(1, paper.height())
            self._canvas.centre_on(QPointF(x, y))
            self._scrolls.run()
