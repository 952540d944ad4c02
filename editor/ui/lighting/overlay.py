"""Shows a map's fog, darkness, lights and tint on the canvas."""

import math
from collections import Counter

from PyQt6.QtCore import QRect
from PyQt6.QtGui import QColor, QPainter

from editor.analysis.debugging.supposing import active_pages
from editor.render.atmosphere import paint_darkness, paint_parallaxes
from editor.render.rules_in_sight import cells_showing_in
from editor.render.viewport import Viewport
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.entities.overlay import PAGE_INPUTS
from editor.ui.tint.state import TintPreview
from editor.ui.viewers.map_view import MapView, SessionOverlay
from engine.model.atmosphere import NO_TINT
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.lights import MAX_LIGHT_OFFSET, MAX_LIGHT_RADIUS, Light
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.lights import Lamp, TileLamps, lamp_on, light_of
from engine.scene.projection import map_rect

_SMALLEST_CELL = 4  # pixels on the screen; below it, finding the lit tiles would take too long


class LightingOverlay(SessionOverlay):
    """The canvas has two. In Tiles mode the one `over_things` shows; else marks and figures stay bright."""

    topics = *PAGE_INPUTS, Change.MAP, Change.MODE, Change.PAGE, Change.SUBJECT, TintPreview

    def __init__(self, session: Session, view: MapView, over_things: bool) -> None:
        self._over_things, self._tile_lamps = over_things, TileLamps()
        self._last: Map | None = None  # that `follow` was told of
        self._pages: dict[str, int | None] = {}
        super().__init__(session, view)

    def is_wanted(self) -> bool:
        session = self.session
        if not (session.map and session.overlays.lighting):
            return False
        own = session.map.atmosphere
        has_any = bool(own.darkness or own.parallaxes or own.tint != NO_TINT)
        return has_any and self._over_things == (session.tools.mode is Mode.TILES)

    def refresh(self) -> None:
        """Works out which page each entity shows, as the overlay of things does."""
        session, self._pages = self.session, {}
        super().refresh()
        if self.shown and session.overlays.switches:
            self._pages = active_pages(session.project, session.current_map, session.overlays.supposed)
        elif self.shown and (selected := session.selected_thing) and selected.thing:
            self._pages = {selected.thing.id: session.selection.page}

    def follow(self, project: Project, game_map: Map) -> None:
        """Is told each map that the canvas shows, and has it draw again where a tile's light changed."""
        if self.shown != self.is_wanted():
            self.refresh()
        if not (self.shown and game_map.atmosphere.darkness):
            self._last = None
            return
        if self._last is game_map:
            return
        sight, (width, height) = self.view.sight().toAlignedRect(), game_map.cell_size
        area = Rect(sight.x() * width, sight.y() * height, sight.width() * width, sight.height() * height)
        scale = self.view.zoom * self.view.devicePixelRatioF()
        now = Counter(self._painted(project, game_map, area, scale))
        if self._last:
            before = Counter(self._painted(project, self._last, area, scale))
            for lamp in (now - before) + (before - now):
                x, y, radius = lamp.disc(game_map.cell_size)
                self.view.redraw(
                    Rect(round(x), round(y), 0, 0).widened(math.ceil(radius) + game_map.cell_size.x)
                )
        self._last = game_map

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        own = game_map.atmosphere
        paint_parallaxes(painter, self.view.renderer.art, project, game_map, viewport, "over_the_map")
        if own.darkness:
            lamps = self._painted(project, game_map, viewport.map_area(), viewport.scale)
            lamps += self._carried(project, game_map)
            paint_darkness(painter, game_map, viewport, lamps)
        if own.tint != NO_TINT and TintPreview.of(self.session).colour is None:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            area = viewport.to_device(map_rect(game_map)) & QRect(*viewport.area)
            painter.fillRect(area, QColor(f"#{own.tint[-6:]}"))

    def _painted(self, project: Project, game_map: Map, area: Rect, scale: float) -> list[Lamp]:
        if min(game_map.cell_size) * scale < _SMALLEST_CELL:
            return []
        shining = cells_showing_in(game_map, area, Rect(0, 0, 0, 0))
        game_map = with_drawn_tiles(project, game_map, shining.widened(MAX_LIGHT_RADIUS + MAX_LIGHT_OFFSET))
        layers = [layer for layer in game_map.layers_in_game() if layer.visible]
        return list(self._tile_lamps.near(project, game_map, layers, area.widened(game_map.cell_size.x)))

    def _carried(self, project: Project, game_map: Map) -> list[Lamp]:
        lights: list[tuple[tuple[int, int], Light]] = []
        for actor in game_map.actors:
            if page := actor.page(self._pages.get(actor.id, 0)):
                lights.append((actor.position, light_of(project, page.light, page.sprite, page.options.tile)))
        if (start := project.settings.start) and start.map == game_map.id:
            lights.append((start.position, project.settings.party.light))
        return [lamp_on(game_map, cell, light) for cell, light in lights if light.radius]
