"""Draws the things that stand on the map, and the marks of the tools that place them."""

from collections.abc import Callable

from PyQt6.QtGui import QPainter

from editor.analysis.debugging.supposing import active_pages
from editor.document.edits.subjects import TheParty
from editor.document.edits.thing_edits import PlacedThing, standing_on
from editor.render.figures import FigureSight, party_sprite
from editor.render.viewport import Viewport
from editor.session.modes import Mode, Tool
from editor.session.notices import Change
from editor.session.tool import RouteDrawing
from editor.ui.entities.editing import new_thing
from editor.ui.entities.mapped_doors import mapped_doors
from editor.ui.entities.tool import PlaceTool
from editor.ui.viewers.map_view import SessionOverlay
from editor.ui.viewers.marks import (
    on_screen,
    paint_caption,
    paint_door,
    paint_outline,
    paint_route,
    paint_standing,
)
from engine.model.actors import Intelligence, Placement, route_field
from engine.model.frozen import within
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.scene.looks import Look

PAGE_INPUTS = Change.THINGS, Change.SETTINGS, Change.RECORDS, Change.OVERLAYS  # decide which pages are active
_FAINT = 0.3
_DEPTHS = {"below_actors": -1, "above_actors": 1}


def _is_in_sight(project: Project, standing: PlacedThing, page: int, sight: FigureSight) -> bool:
    thing = standing.thing
    if thing is None:
        return sight.shows(Look(party_sprite(project)), standing.position)
    if isinstance(thing, Placement):
        return sight.shows(Look.of(thing.pages[page]), thing.position)
    return sight.cells.clipped(standing.area) is not None


def _depth_of(standing: PlacedThing, page: int) -> int:
    """Those that are drawn first have the lowest."""
    thing = standing.thing
    return _DEPTHS.get(thing.pages[page].options.depth, 0) if isinstance(thing, Placement) else 0


class ThingOverlay(SessionOverlay):
    topics = *PAGE_INPUTS, Change.MODE, Change.PAGE, Change.SUBJECT
    playing_here: Callable[[], object] = bool  # while it is true, a figure's place is only where it began

    def refresh(self) -> None:
        """Works out which page each thing would show under the chosen switches."""
        session = self.session
        self._doors = list(filter(None, mapped_doors(session).values()))
        self._active_pages: dict[str, int | None] = {}
        if session.map and session.overlays.switches:
            self._active_pages = active_pages(session.project, session.map, session.overlays.supposed)
        super().refresh()

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        mode, art = self.session.tools.mode, self.view.renderer.art
        bold = mode in (Mode.EVENTS, Mode.ENTITIES)
        opacity = 0.5 if mode in (Mode.PASSABILITY, Mode.REGIONS) else 1
        sight = FigureSight(project, game_map, viewport)
        near = ((each, *self._page_shown(each)) for each in standing_on(project, game_map, False, sight.near))
        shown = [
            (each, page, faint) for each, page, faint in near if _is_in_sight(project, each, page, sight)
        ]
        painter.setOpacity(opacity)
        for cells in self._doors if game_map.id == self.session.view.map_id else ():
            if sight.cells.clipped(cells):
                paint_door(painter, game_map, viewport, cells, bold)
        for standing, page, faint in sorted(shown, key=lambda entry: _depth_of(*entry[:2])):
            if faint or (self.playing_here() and isinstance(standing.thing, Placement | None)):
                painter.setOpacity(opacity * _FAINT)
            else:
                painter.setOpacity(opacity)
            paint_standing(painter, art, project, game_map, viewport, standing, bold, page)

    def _page_shown(self, standing: PlacedThing) -> tuple[int, bool]:
        """And whether it is faint: under the chosen switches it would be away, or have no sprite."""
        selection, thing = self.session.selection, standing.thing
        if thing is None:
            return 0, False
        edited = selection.page if standing.subject == selection.subject else 0
        page = self._active_pages.get(thing.id, edited)
        if page is None or not isinstance(thing, Placement) or page >= len(thing.pages):
            return 0, page is None
        shown = thing.pages[page]
        return page, self.session.overlays.switches and not (shown.sprite or shown.options.tile)


class PlacingOverlay(SessionOverlay):
    topics = Change.MODE, Change.TOOL

    def is_wanted(self) -> bool:
        tools = self.session.tools
        if tools.tool is Tool.ROUTE:
            return True
        return tools.mode in (Mode.EVENTS, Mode.ENTITIES) and tools.tool not in (Tool.PATH, Tool.STAGE)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        """The selected thing and its routes, and under the pointer names or what a click would place."""
        session, pointer = self.session, self.session.pointer.cell
        if pointer and not (game_map.contains(pointer) or session.drag):
            pointer = None
        if (first := session.tools.door_from) and first.map_id == game_map.id:
            paint_outline(painter, viewport.cells_to_device(game_map, first.area))
        if selected := session.selected_thing:
            paint_outline(painter, viewport.cells_to_device(game_map, selected.area))
        for stops in self._routes(pointer):
            painter.save()
            paint_route(painter, game_map, viewport, stops)
            painter.restore()
        tool, placing = session.tools.tool, PlaceTool.of(session)
        if pointer and tool is Tool.SELECT and not placing.dragged:
            if names := ", ".join(standing.name for standing in placing.things_at(pointer)):
                paint_caption(painter, names, on_screen(game_map, viewport, pointer))
        elif pointer and tool not in (Tool.SELECT, Tool.ROUTE):
            ghost = PlacedThing(TheParty(), "", pointer, None)
            if tool is not Tool.START:
                thing = new_thing(session.project, game_map, tool, *placing.to_place(pointer))
                ghost = PlacedThing(TheParty(), "", thing.position, thing)
            painter.setOpacity(0.7)
            self.view.renderer.art.use(project.assets)
            paint_standing(painter, self.view.renderer.art, project, game_map, viewport, ghost, bold=True)

    def _routes(self, pointer: OrderedPair | None) -> list[list[OrderedPair]]:
        """The one that is being drawn, or else those of the selected page. Each begins at its own place."""
        session, selected = self.session, self.session.selected_thing
        if session.tools.tool is Tool.ROUTE:
            stops = list(RouteDrawing.of(session).stops)
            if pointer and stops[-1:] != [pointer]:
                stops.append(pointer)
            if not stops:
                return []
            return [[selected.position if selected else stops[0], *stops]]
        routes = []
        if selected and isinstance(selected.thing, Placement | CellEvent):
            for record in within(selected.thing.pages[session.selection.page :][:1]):
                if isinstance(record, Intelligence) and (name := route_field(record)):
                    routes.append([selected.position, *getattr(record, name)])
        return routes
