"""What the pointer does in Events and Entities modes."""

from collections.abc import Callable
from functools import partial

from editor.document.edits import thing_edits
from editor.document.edits.doors import DoorEnd
from editor.document.edits.subjects import Subject
from editor.document.edits.thing_edits import PlacedThing, standing_on, thing_of
from editor.generators.passages import join
from editor.session.callbacks import Callbacks
from editor.session.modes import TOOLS, Mode, Tool
from editor.session.session import Session
from editor.session.tool import PointerTool, RouteDrawing
from editor.ui.entities.editing import add_copy, place
from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.scene.draw import Rect
from engine.scene.placement import sprite_reach


class PlaceTool(PointerTool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu_wanted = Callbacks[OrderedPair]()  # by a right-click on this cell

        self.dragged: Subject | None = None
        self._grip = 0, 0  # from the pointer to the cell of what it drags
        self._copying = False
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
        elif tool is not Tool.SELECT:
            # On release, since placing a door opens a dialog that would swallow it.
            self._on_release = partial(place, session, tool, cell)
        else:
            self._select(cell)
            self._copying = session.pointer.control or session.pointer.alt
            if secondary:
                self.dragged = None
                self._on_release = partial(self.menu_wanted.emit, cell)

    def move(self) -> None:
        """A whole drag is one undo step. With Ctrl or Alt it drags a copy."""
        session, game_map, pointer = self.session, self.session.map, self.session.pointer.cell
        cell = pointer and OrderedPair(pointer.x + self._grip[0], pointer.y + self._grip[1])
        if not (self.dragged and cell and game_map and game_map.contains(cell)):
            return
        self._on_release = None
        if self._copying and (original := thing_of(session.project, self.dragged)):
            add_copy(session, "Copy", original, cell, self._gesture)
            self.dragged = session.selection.subject
            self._copying = False
        elif selected := session.selected_thing:
            moved = thing_edits.move_to(session.project, game_map, self.dragged, cell)
            session.document.commit(f"Move {selected.name}", moved, self._gesture)

    def release(self) -> None:
        act = self._on_release
        self._on_release = self.dragged = None
        if act and self.session.map:
            act()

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
        if first and cell and game_map.contains(cell) and first != DoorEnd(game_map.id, cell):
            project = join(project, first, DoorEnd(game_map.id, cell))
        return project, project.maps[game_map.id]

    def marked(self) -> None:
        """Captions and routes reach anywhere."""

    def things_at(self, cell: OrderedPair) -> list[PlacedThing]:
        """Those that the mode is about come first. An empty cell means a tall figure that covers it."""
        project, game_map, art = self.session.project, self.session.current_map, self.session.art
        here = [standing for standing in standing_on(project, game_map) if standing.position == cell]
        if not here:
            near = standing_on(project, game_map, False, Rect(*cell, 1, 1).widened(sprite_reach(project)))
            for each in near:
                if isinstance(each.thing, Placement) and art.covers(project, game_map, each.thing, cell):
                    here.append(each)
        if self.session.tools.mode is not Mode.EVENTS:
            here.reverse()
        return sorted(here, key=lambda standing: isinstance(standing.thing, MapObject))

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
