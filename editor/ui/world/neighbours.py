"""Shows the maps of a world beside the one on the canvas, and goes to one that is clicked."""

from PyQt6.QtCore import QEvent, QObject, QRectF, Qt
from PyQt6.QtGui import QMouseEvent, QPainter, QRegion

from editor.render.viewport import Viewport
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.viewers.map_view import MapView, SessionOverlay
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.theme import colour
from editor.ui.world.map_pictures import MapPictures
from editor.ui.world.state import WorldOptions
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import is_joined
from engine.scene.draw import Rect
from engine.scene.projection import map_rect

_VEIL = 130  # of 255
_PRESSES = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick


def _places_around(project: Project, game_map: Map) -> dict[str, Rect]:
    """Of the other joined maps of its world, in pixels from its corner."""
    if not (game_map.world and is_joined(game_map)):
        return {}
    name, (x, y), places = game_map.world.world, game_map.world.position, {}
    for key, other in project.maps.items():
        if other.world and other.world.world == name and is_joined(other) and key != game_map.id:
            places[key] = map_rect(other).moved(other.world.position.x - x, other.world.position.y - y)
    return places


class NeighbourOverlay(SessionOverlay):
    topics = Change.PROJECT, Change.MAP, WorldOptions

    def __init__(self, session: Session, view: MapView) -> None:
        self.places: dict[str, Rect] = {}
        self._pictures = MapPictures(view.renderer)
        self._more = single_shot(view, view.surface.update)
        super().__init__(session, view)
        view.surface.installEventFilter(_Clicks(self))

    def is_wanted(self) -> bool:
        session = self.session
        is_on = session.map and WorldOptions.of(session).shows_neighbours
        self.places = _places_around(session.project, session.current_map) if is_on else {}
        return bool(self.places)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        area, paper = viewport.map_area(), map_rect(game_map)
        if paper.clipped(area) == area:
            return
        in_sight = {
            key: place for key, place in self.places.items() if place.clipped(area) and key in project.maps
        }
        part = QRegion(*viewport.area).subtracted(QRegion(viewport.to_device(paper)))
        painter.setClipRegion(part, Qt.ClipOperation.IntersectClip)
        ratio, veil = self.view.devicePixelRatioF(), colour("void").toRgb()
        veil.setAlpha(_VEIL)
        painter.scale(ratio, ratio)
        within = QRectF(*(side / ratio for side in viewport.area)).adjusted(-1, -1, 1, 1)
        # By the whole view, so that each part of it is drawn from pictures of the same size.
        self._pictures.begin(len(self.places) if self.view.zoom < 1 / 4 else 1)
        for key, place in in_sight.items():
            rect = QRectF(*(side / ratio for side in viewport.to_device(place).getRect()))
            if not self._pictures.paint(painter, project, project.maps[key], rect, within):
                self._more.start(0)
            painter.fillRect(rect.intersected(within), veil)

    def go_to_map_at(self, event: QMouseEvent) -> bool:
        """Returns whether a neighbour lies under the pointer."""
        if not self.shown:
            return False
        pixel = self.view.map_pixel_at(event.position())
        found = next((key for key, place in reversed(self.places.items()) if place.holds(pixel)), None)
        if found is None or map_rect(self.session.current_map).holds(pixel):
            return False
        with self.view.held_still(OrderedPair(self.places[found].x, self.places[found].y)):
            self.session.turn_to_map(found)
        return True


class _Clicks(QObject):
    """Keeps a click on a neighbour from the tool in hand, and so the second half of a double click."""

    def __init__(self, overlay: NeighbourOverlay) -> None:
        super().__init__(overlay.view)
        self._overlay, self._has_gone = overlay, False

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() in _PRESSES):
            return False
        if self._has_gone and event.type() is QEvent.Type.MouseButtonDblClick:
            return True
        overlay = self._overlay
        is_plain = event.buttons() == Qt.MouseButton.LeftButton and not overlay.view.would_pan
        self._has_gone = is_plain and overlay.go_to_map_at(event)
        return self._has_gone
