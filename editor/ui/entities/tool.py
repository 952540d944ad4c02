"""What the pointer does in Events and Entities modes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from editor.document.edits import thing_edits
from editor.document.edits.doors import DoorEnd
from editor.document.edits.subjects import OnMap, Subject
from editor.document.edits.thing_edits import PlacedThing, standing_on, thing_of
from editor.generators.passages import join
from editor.painting.shapes import span
from editor.session.callbacks import Callbacks
from editor.session.modes import TOOLS, Mode, Tool
from editor.session.session import Session
from editor.session.tool import PointerTool, RouteDrawing
from editor.ui.entities.editing import AREA_TOOLS, add_copy, place
from engine.model.actors import Placement
from engine.model.geometry import ONE_CELL, ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.scripts import CellEvent, within_event_limit
from engine.scene.draw import Rect
from engine.scene.placement import sprite_reach


class PlaceTool(PointerTool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu_wanted = Callbacks[OrderedPair]()  # by a right-click on this cell

        self.dragged: Subject | None = None
        self._grip = 0, 0  # from the pointer to the cell of what it drags
        self._copying = False
        self._corner: OrderedPair | None = None  # of the area that is being dragged out, the cell that stays
        self._drawn: Rect | None = None
        self._on_release: Callable[[], object] | None = None
        self._gesture = object()

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        session, tool = self.session, self.session.tools.tool
        self._gesture = object()
        if secondary and tool is not Tool.SELECT:
            session.set_tool(Tool.SELECT)
        elif not session.current_map.contains(cell):
            return
        elif tool is Tool.ROUTE:
            RouteDrawing.of(session).stop_clicked.emit(cell)
        elif tool in AREA_TOOLS:
            self._corner, self._drawn = cell, span(cell, cell)
            self._on_release = self._place_area
            session.set_drag(self)
        elif tool is not Tool.SELECT:
            # On release, since placing a door opens a dialog that would swallow it.
            self._on_release = partial(place, session, tool, cell)
        elif session.pointer.shift and not secondary and (event := self._event_at(cell)):
            session.select(OnMap(session.current_map.id, event.id))
            self.dragged, self._corner = session.selection.subject, _far_corner(event, cell)
        else:
            self._select(cell)
            self._copying = session.pointer.control or session.pointer.alt
            if secondary:
                self.dragged = None
                self._on_release = partial(self.menu_wanted.emit, cell)

    def move(self) -> None:
        """A whole drag is one undo step. Ctrl or Alt drags a copy, and Shift an event's corner."""
        session, game_map, pointer = self.session, self.session.map, self.session.pointer.cell
        if pointer and game_map and self._corner:
            self._stretch(span(self._corner, game_map.nearest_cell(pointer)))
            return
        selected = session.selected_thing
        if not (self.dragged and selected and pointer and game_map):
            return
        cell = OrderedPair(pointer.x + self._grip[0], pointer.y + self._grip[1])
        if isinstance(selected.thing, CellEvent) and game_map.contains(pointer):
            cell = thing_edits.corner_inside(game_map, Rect(*cell, *selected.thing.size))
        if not game_map.contains(cell) or (self._copying and cell == selected.position):
            return
        self._on_release = None
        if self._copying and (original := thing_of(session.project, self.dragged)):
            add_copy(session, "Copy", original, cell, self._gesture)
            self.dragged = session.selection.subject
            self._copying = False
        else:
            moved = thing_edits.move_to(session.project, game_map, self.dragged, cell)
            session.document.commit(f"Move {selected.name}", moved, self._gesture)

    def _stretch(self, area: Rect) -> None:
        session = self.session
        try:
            within_event_limit(OrderedPair(area.width, area.height))
        except ValueError as error:
            session.notify(f"That is too large: {error}.")
            return
        if isinstance(event := thing_of(session.project, self.dragged), CellEvent):
            stretched = thing_edits.cover(session.project, session.current_map, event, area)
            session.document.commit(f"Resize {event.label}", stretched, self._gesture)
        elif self._drawn:
            self._drawn = area

    def release(self) -> None:
        act = self._on_release
        self._on_release = self.dragged = self._corner = None
        if act and self.session.map:
            act()

    def _place_area(self) -> None:
        cell, size = self.to_place(ORIGIN)
        self.session.cancel_drag()
        place(self.session, self.session.tools.tool, cell, size)

    def cancel(self) -> None:
        """Drops the area that is being dragged out."""
        self._on_release = self._corner = self._drawn = None

    def has_committed(self) -> bool:
        return False

    def to_place(self, pointer: OrderedPair) -> tuple[OrderedPair, OrderedPair]:
        """The first cell and the size of what letting go, or else a click, would place."""
        x, y, width, height = self._drawn or span(pointer, pointer)
        return OrderedPair(x, y), OrderedPair(width, height)

    def double_click(self, cell: OrderedPair) -> None:
        """Opens the script of what stands there. On an empty cell it first adds the mode's usual thing."""
        session = self.session
        if session.current_map.contains(cell) and session.tools.tool is Tool.SELECT:
            self._on_release = None
            if not self.things_at(cell):
                place(session, TOOLS[session.tools.mode][1], cell)
            if isinstance(thing_of(session.project, session.selection.subject), Placement | CellEvent):
                session.requests.edit_script.emit()
                session.requests.reveal.emit(cell)

    def preview(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """With the far end of a two-way door, and the marker that comes with it."""
        first, cell = self.session.tools.door_from, self.session.pointer.cell
        if first and cell:
            second = DoorEnd(game_map.id, *self.to_place(cell))
            if game_map.contains(second.cell) and not first.overlaps(second):
                with suppress(ValueError):  # the click says why
                    project = join(project, first, second)
        return project, project.maps[game_map.id]

    def marked(self) -> None:
        """Captions and routes reach anywhere."""

    def things_at(self, cell: OrderedPair) -> list[PlacedThing]:
        """Those that the mode is about come first. An empty cell means a tall figure that covers it.

        An event that covers an area comes after whatever stands in it.
        """
        project, game_map, art = self.session.project, self.session.current_map, self.session.art
        here = [
            each for each in standing_on(project, game_map) if each.position == cell and not _is_area(each)
        ]
        if not here:
            near = standing_on(project, game_map, False, Rect(*cell, 1, 1).widened(sprite_reach(project)))
            for each in near:
                if isinstance(each.thing, Placement) and art.covers(project, game_map, each.thing, cell):
                    here.append(each)
        if self.session.tools.mode is not Mode.EVENTS:
            here.reverse()
        areas = [each for each in standing_on(project, game_map, False, span(cell, cell)) if _is_area(each)]
        here += sorted(areas, key=lambda each: each.area.width * each.area.height)
        return sorted(here, key=lambda standing: isinstance(standing.thing, MapObject))

    def _event_at(self, cell: OrderedPair) -> CellEvent | None:
        """The selected one, if it is among those there."""
        here = self.session.current_map.events_at(cell)
        selected = thing_of(self.session.project, self.session.selection.subject)
        return min(here, key=lambda event: event is not selected, default=None)

    def _select(self, cell: OrderedPair) -> None:
        """A click on what is already selected goes on to the next thing on that cell; a drag does not."""
        here = {standing.subject: standing.position for standing in self.things_at(cell)}
        subjects, current = list(here), self.session.selection.subject
        if current in subjects:
            self.dragged = current
            following = subjects[(subjects.index(current) + 1) % len(subjects)]
            self._on_release = partial(self.session.select, following)
        else:
            self.dragged = next(iter(subjects), None)
            self.session.select(self.dragged)
        if self.dragged:
            self._grip = here[self.dragged].x - cell.x, here[self.dragged].y - cell.y


def _is_area(standing: PlacedThing) -> bool:
    return standing.area[2:] != ONE_CELL


def _far_corner(event: CellEvent, cell: OrderedPair) -> OrderedPair:
    first, last = event.position, event.last_cell
    x = last.x if cell.x - first.x < last.x - cell.x else first.x
    y = last.y if cell.y - first.y < last.y - cell.y else first.y
    return OrderedPair(x, y)
