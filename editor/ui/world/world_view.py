"""The view of all maps: it zooms and pans, opens and arranges maps, and takes the two ends of a door."""

from typing import NamedTuple

from PyQt6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent
from PyQt6.QtWidgets import QApplication, QWidget

from editor.analysis.world_layout.joining import Docking, joined_at, nearest_docking
from editor.analysis.world_layout.layout import dragged
from editor.document.edits.doors import DoorEnd
from editor.document.edits.subjects import InTable
from editor.session.asserts import not_none
from editor.session.modes import TOOLS, Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.entities.editing import click_door_end
from editor.ui.viewers.marks import paint_caption, paint_outline
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import NO_MAPS, paint_placeholder
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.theme import colour
from editor.ui.widgets.watching import watch_while_shown
from editor.ui.widgets.wheel import PlainWheel, WheelMotion, WheelReader
from editor.ui.world.arrows import paint_arrows
from editor.ui.world.state import WorldMemory, WorldOptions
from editor.ui.world.world_picture import WorldPicture
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.worlds import is_joined
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.projection import in_pixels, nearest_corner

_MARGIN = 36
_ZOOMS = 1e-4, 8
_NOTCH = 1.3
_RESTS_MS = 150
_PULL = 24  # pixels on screen, from which a map is drawn up to another


class _Grip(NamedTuple):
    point: QPointF
    corner: QPointF
    held: tuple[str, Rect] | None  # the map that is dragged, and where it lay; with none, the view pans
    moved: bool = False
    docking: Docking | None = None


class WorldView(QWidget):
    zoomed = Signal(float)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pointer: DoorEnd | None = None
        self._grip: _Grip | None = None
        self._more = single_shot(self, self.update)
        self._resting = single_shot(self, self._rest)
        self._memory = WorldMemory.of(session)
        self._stale = True  # the maps are to be laid out, even if the project is the same
        self._chosen: str | None = None  # the map whose links stand out
        self.setAccessibleName("World")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        WheelReader(self, self._follow_wheel, PlainWheel.ZOOMS_UNLESS_TRACKPAD)
        session.watch(self._begin, Change.DOCUMENT)
        session.notices.subscribe(self._start_afresh, WorldMemory)
        watch_while_shown(self, session, self._refresh, Change.PROJECT, Change.TOOL_OPTIONS, WorldMemory)
        watch_while_shown(self, session, lambda: self._choose(session.view.map_id), Change.MAP)

    @property
    def zoom(self) -> float:
        return self.picture.zoom

    def _begin(self) -> None:
        self._pointer = self._grip = None
        self.picture = WorldPicture(renderer_of(self._session), self._session.project)
        self._fits = True  # until the designer zooms, pans or drags

    def _start_afresh(self) -> None:
        self._stale = self._fits = True

    def _choose(self, map_id: str | None) -> None:
        self._chosen = map_id
        self.update()

    def _refresh(self) -> None:
        project = self._session.project
        if self._stale or project is not self.picture.project:
            self._pointer = None
            self._let_go()
            ready = self._memory.prepare()
            self.picture.follow(project if ready else Project.empty(), self._memory.value, gather=self._stale)
            self._stale = False
            if self._fits:
                self.fit()
        self.update()

    def cancel(self) -> None:
        """Puts a dragged map back."""
        if self._grip and self._grip.held:
            self.picture.put(*self._grip.held)
        self._grip = None
        self.update()

    def has_committed(self) -> bool:
        return False

    def _let_go(self) -> None:
        self._grip = None
        if self._session.drag is self:
            self._session.set_drag(None)

    def fit(self) -> None:
        """Shows all maps, and goes on doing so until the designer zooms, pans or drags."""
        around = self.picture.bounds()
        width, height = (max(32, side - 2 * _MARGIN) for side in (self.width(), self.height()))
        zoom = min(width / around.width(), height / around.height(), 2)
        self._look(zoom, around.center(), QRectF(self.rect()).center())
        self._fits = True

    def set_zoom(self, zoom: float, anchor: QPointF | None = None) -> None:
        """What is under `anchor`, or in the middle, stays there."""
        anchor = QRectF(self.rect()).center() if anchor is None else anchor
        self._look(min(max(zoom, _ZOOMS[0]), _ZOOMS[1]), (anchor - self.picture.corner) / self.zoom, anchor)

    def zoom_step(self, steps: float, anchor: QPointF | None = None) -> None:
        """In, or below zero out. Parts of a step count."""
        self.set_zoom(self.zoom * _NOTCH**steps, anchor)

    def _look(self, zoom: float, spot: QPointF, anchor: QPointF) -> None:
        self.picture.zoom, self.picture.corner = zoom, anchor - spot * zoom
        self._fits = False
        self.zoomed.emit(zoom)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        picture, view, pointer = self.picture, self._session.view, self._pointer
        with QPainter(self) as painter:
            picture.paint(
                painter, self.size(), self.devicePixelRatioF(), self._chosen, pointer and pointer.map_id
            )
            if view.map_id in picture.places:
                painter.setPen(QPen(colour("accent"), 3))
                painter.drawRect(
                    picture.rect_of(view.map_id).intersected(QRectF(self.rect()).adjusted(-9, -9, 9, 9))
                )
            cells = []
            if self._session.tools.tool is Tool.TWO_WAY:
                cells = [
                    picture.cell_of(end)
                    for end in (self._session.tools.door_from, pointer)
                    if end and end.map_id in picture.places
                ]
            for cell in cells:
                paint_outline(painter, cell.toRect())
            if len(cells) == 2:
                ends = cells[0].center(), cells[1].center()
                paint_arrows(painter, [QLineF(*ends), QLineF(*ends[::-1])], lit=True)
            if pointer and not self._grip:
                paint_caption(painter, self._caption(pointer), picture.cell_of(pointer).toRect())
        if not picture.places:
            paint_placeholder(self, "Laying out the maps…" if self._session.project.maps else NO_MAPS)
        if picture.waiting and not picture.moving:
            self._more.start(0)

    def _caption(self, end: DoorEnd) -> str:
        name = self.picture.project.maps[end.map_id].label
        if self._session.tools.tool is Tool.TWO_WAY:
            return f"{name}  {end.cell.x}, {end.cell.y}"
        leading = (link.name for link in self.picture.links_at.get(end.map_id, ()) if link.start == end)
        return " › ".join((name, *leading))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        end, left = self.picture.end_at(event.position()), event.button() is Qt.MouseButton.LeftButton
        arranges = left and self._session.tools.tool is not Tool.TWO_WAY
        held = (end.map_id, self.picture.places[end.map_id]) if end and arranges else None
        self._grip = self._grip or _Grip(event.position(), self.picture.corner, held)
        self._session.set_drag(self)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        grip = self._grip
        if grip is None:
            self._point_at(self.picture.end_at(event.position()))
            return
        way = event.position() - grip.point
        if not grip.moved and way.manhattanLength() < QApplication.startDragDistance():
            return
        if grip.held:
            map_id, place = grip.held
            cell_size = self.picture.project.maps[map_id].cell_size
            cells = nearest_corner(cell_size, way.x() / self.zoom, way.y() / self.zoom)
            wanted = place.moved(*in_pixels(cell_size, cells))
            grip = grip._replace(docking=self._docking_near(map_id, wanted))
            self.picture.put(map_id, grip.docking.place if grip.docking else wanted)
        else:
            self._move()
            self.picture.corner = grip.corner + way
        self._grip = grip._replace(moved=True)
        self._fits = False
        self.update()

    def _docking_near(self, map_id: str, wanted: Rect) -> Docking | None:
        """Unless Join maps is on, only maps that are joined already draw each other up."""
        project, places = self.picture.project, self.picture.places
        game_map, joins = project.maps[map_id], WorldOptions.of(self._session).joins
        if not (joins or is_joined(game_map)):
            return None
        docking = nearest_docking(
            project, places, map_id, wanted, max(_PULL / self.zoom, *game_map.cell_size)
        )
        return docking if docking and (joins or is_joined(project.maps[docking.other_id])) else None

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        assert event
        grip = self._grip
        self._let_go()
        if grip and not grip.moved:
            self._click(self.picture.end_at(event.position()), event.button())
        elif grip and grip.held:
            map_id, old = grip.held
            game_map, now = self._session.project.maps[map_id], self.picture.places[map_id]
            if grip.docking:
                pair = joined_at(self._session.project, self.picture.places, map_id, grip.docking)
                if pair[0] != game_map or pair[1] is not self._session.project.maps[pair[1].id]:
                    self._session.commit(
                        f"Join {game_map.name} to {pair[1].name}", self._session.project.put(*pair)
                    )
            elif now != old:
                by = OrderedPair(now.x - old.x, now.y - old.y)
                self._session.put(f"Arrange {game_map.name}", dragged(game_map, old, by))
        self.update()

    def _click(self, end: DoorEnd | None, button: Qt.MouseButton) -> None:
        session = self._session
        if button is Qt.MouseButton.RightButton and session.tools.tool is Tool.TWO_WAY:
            session.set_tool(TOOLS[session.tools.mode][0])
        elif end and session.tools.tool is Tool.TWO_WAY:
            click_door_end(session, end)
        elif end:
            session.turn_to_map(end.map_id, world=True)
            session.select(InTable(Kind.MAP, end.map_id))
            self._choose(end.map_id)
        else:
            self._choose(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        end = self.picture.end_at(not_none(event).position())
        if end and self._session.tools.tool is not Tool.TWO_WAY:
            self._session.show_map(end.map_id)
            self._session.requests.reveal.emit(end.cell)

    def _follow_wheel(self, motion: WheelMotion) -> None:
        if self._grip:
            return
        self._move()
        if (factor := motion.zoom_factor(_NOTCH)) != 1:
            self.set_zoom(self.zoom * factor, motion.position)
        elif not motion.shift.isNull():
            self.picture.corner = self.picture.corner + QPointF(motion.shift)
            self._fits = False
            self.update()
        self._point_at(self.picture.end_at(motion.position))

    def _move(self) -> None:
        self.picture.moving = True
        self._resting.start(_RESTS_MS)

    def _rest(self) -> None:
        self.picture.moving = False
        self.update()

    def leaveEvent(self, event: QEvent | None) -> None:
        self._point_at(None)

    def _point_at(self, end: DoorEnd | None) -> None:
        if end != self._pointer:
            self._pointer = end
            self.update()

    def showEvent(self, event: QShowEvent | None) -> None:
        self.zoomed.emit(self.zoom)

    def hideEvent(self, event: QHideEvent | None) -> None:
        """Maps that a door has joined move up to each other while nobody is looking."""
        if event and not event.spontaneous():
            self._stale = True

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._fits:
            self.fit()
