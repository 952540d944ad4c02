"""What the pointer does in Events and Entities modes."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QCursor, QPainter
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.usage import as_sought
from editor.document.edits import thing_edits
from editor.document.edits.copies import add_copies, ids_now_free, shifted_onto
from editor.document.edits.doors import End, put_door
from editor.document.edits.houses import put_new
from editor.document.edits.map_edits import Thing, parts_like, put_part
from editor.document.edits.subjects import OnMap, Subject, TheParty
from editor.document.edits.thing_edits import Standing, standing_on, thing_of
from editor.document.passages import join
from editor.document.recipes import Made, Recipe
from editor.render.figures import covers
from editor.render.viewport import Viewport
from editor.ui.canvas.door_ends import click_door_end
from editor.ui.canvas.marks import on_screen, paint_caption, paint_outline, paint_route, paint_standing
from editor.ui.canvas.offers import OFFERED, RECIPES
from editor.ui.common.binding import present
from editor.ui.common.modes import TOOLS, Mode, Tool
from editor.ui.common.popups import add_entry, popup_menu
from editor.ui.state.workspace import Workspace
from editor.ui.uses.questions import CUT
from engine.model.actors import Intelligence, Placement, route_field
from engine.model.frozen import within
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.scene.draw import Rect
from engine.scene.placement import sprite_reach

# Asks for a destination and returns its marker, which it may add under the gesture that it is given.
AskMarker = Callable[[object], str | None]
AskRecipe = Callable[[type[Recipe], OrderedPair], Made | None]


class Placing:
    def __init__(
        self, workspace: Workspace, canvas: QWidget, ask_marker: AskMarker, ask_recipe: AskRecipe
    ) -> None:
        self._workspace = workspace
        self._canvas = canvas
        self._ask_marker = ask_marker
        self._ask_recipe = ask_recipe
        self._pointer: OrderedPair | None = None
        self._dragged: Subject | None = None
        self._grip = 0, 0  # from the pointer to the cell of what it drags
        self._copying = False
        self._on_release: Callable[[], object] | None = None
        self._gesture = object()
        self.clipboard: Thing | None = None

    def press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        workspace, game_map, tool = self._workspace, self._workspace.map, self._workspace.view.tool
        right = button is Qt.MouseButton.RightButton
        self._gesture = object()
        if right and tool is not Tool.SELECT:
            workspace.set(tool=Tool.SELECT)
        elif game_map is None or not game_map.contains(cell):
            return
        elif tool is Tool.ROUTE:
            workspace.stop_clicked.emit(cell)
        elif tool is not Tool.SELECT:
            # On release, since placing a door opens a dialog that would swallow it.
            self._on_release = partial(self.place, tool, cell)
        else:
            here = self._at(game_map, cell)
            self._select(here)
            held = next((each.position for each in here if each.subject == self._dragged), cell)
            self._grip = held.x - cell.x, held.y - cell.y
            self._copying = bool(
                modifiers & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
            )
            if right:
                self._dragged, self._on_release = None, partial(self._show_menu, cell)

    def point(self, cell: OrderedPair | None) -> None:
        self._pointer = cell
        workspace, game_map = self._workspace, self._workspace.map
        cell = cell and OrderedPair(cell.x + self._grip[0], cell.y + self._grip[1])
        if not (self._dragged and cell and game_map and game_map.contains(cell)):
            return
        self._on_release = None
        if self._copying and (original := thing_of(workspace.project, self._dragged)):
            self._add_copy("Copy", original, cell)
            self._dragged, self._copying = workspace.view.subject, False
        elif selection := workspace.selection:
            moved = thing_edits.move_to(workspace.project, game_map, self._dragged, cell)
            workspace.document.commit(f"Move {selection.name}", moved, self._gesture)

    def release(self) -> None:
        act, self._on_release, self._dragged = self._on_release, None, None
        if act:
            act()

    def double_click(self, cell: OrderedPair) -> None:
        workspace, game_map = self._workspace, self._workspace.map
        if game_map and game_map.contains(cell) and workspace.view.tool is Tool.SELECT:
            self._on_release = None
            if not self._at(game_map, cell):
                self.place(TOOLS[workspace.view.mode][1], cell)
            if hasattr(thing_of(workspace.project, workspace.view.subject), "pages"):
                workspace.opened.emit()
                workspace.reveal.emit(cell)

    def shown(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """With the far end of a two-way door, and the marker that comes with it."""
        first, cell = self._workspace.view.door_from, self._pointer
        if first and cell and game_map.contains(cell) and first != End(game_map.id, cell):
            project = join(project, first, End(game_map.id, cell))
        return project, project.maps[game_map.id]

    def marked(self, game_map: Map) -> list[Rect]:
        """Captions and routes reach anywhere, so the canvas draws all again."""
        return []

    def place(self, tool: Tool, cell: OrderedPair) -> None:
        workspace, game_map = self._workspace, self._workspace.map
        assert game_map
        if tool is Tool.START:
            workspace.document.commit(
                "Place the start", thing_edits.place_start(workspace.project, game_map, cell)
            )
            workspace.set(subject=TheParty(), tool=Tool.SELECT)
        elif tool is Tool.TWO_WAY:
            click_door_end(workspace, End(game_map.id, cell))
        elif tool in RECIPES:
            if made := self._ask_recipe(
                RECIPES[tool], RECIPES[tool].cell_for(workspace.project, game_map, cell)
            ):
                self._take(made)
        elif tool is not Tool.DOOR:
            thing = self._new_thing(tool, game_map, cell)
            self._add(f"Add {thing.name}", thing, put_new(workspace.project, game_map, thing))
        elif marker_id := self._ask_marker(self._gesture):
            door = thing_edits.new_door(workspace.project, game_map, cell, marker_id)
            self._add("Add a door", door, put_door(present(workspace.map), door))

    def _take(self, made: Made) -> None:
        workspace, added, here = self._workspace, made.added, present(self._workspace.map)
        if not workspace.commit(f"Add {added.name}", made.project):
            return
        workspace.set(tool=Tool.SELECT, mode=Mode.ENTITIES)
        if isinstance(added, Map):
            workspace.show_map(added.id)
            workspace.notice.emit(f"{added.label} is the inside. Its door leads back to {here.label}.")
        else:
            home, _ = present(made.project.find_placement(added.id))
            if home.id != here.id:
                workspace.show_map(home.id)
                workspace.notice.emit(f"{added.label} stands inside, on {home.label}.")
            workspace.set(subject=OnMap(home.id, added.id))

    def copy(self) -> None:
        if (selection := self._workspace.selection) and selection.thing:
            self.clipboard = selection.thing
            self._workspace.notice.emit(f"Copied {selection.name}. Point at a cell and paste.")

    def paste(self, cell: OrderedPair | None = None, beside: bool = False) -> None:
        """Under the pointer, or else beside where the original stood."""
        game_map, original = self._workspace.map, self.clipboard
        if game_map and original:
            x, y = cell or (not beside and self._pointer) or (original.position.x + 1, original.position.y)
            cell = OrderedPair(min(max(0, x), game_map.width - 1), min(max(0, y), game_map.height - 1))
            self._gesture = object()
            self._add_copy("Paste", original, cell)

    def cut(self) -> None:
        """It is pasted under the same id, so that its uses work again."""
        selection = self._workspace.selection
        if selection and selection.thing and self._remove(CUT):
            self.clipboard = selection.thing
            self._workspace.notice.emit(f"Cut {selection.name}. Point at a cell and paste.")

    def delete(self) -> None:
        self._remove("Delete")

    def _remove(self, verb: str) -> bool:
        workspace, selection = self._workspace, self._workspace.selection
        if not (workspace.map and selection):
            return False
        removed = thing_edits.remove(workspace.project, workspace.map, selection)
        return workspace.commit(f"{verb} {selection.name}", removed, verb=verb)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        tool, selection = self._workspace.view.tool, self._workspace.selection
        pointer = self._pointer if self._pointer and game_map.contains(self._pointer) else None
        if (first := self._workspace.view.door_from) and first.map_id == game_map.id:
            paint_outline(painter, on_screen(game_map, viewport, first.cell))
        if selection:
            paint_outline(painter, on_screen(game_map, viewport, selection.position))
        for stops in self._routes(pointer):
            painter.save()
            paint_route(painter, game_map, viewport, stops)
            painter.restore()
        if pointer and tool is Tool.SELECT and not self._dragged:
            if names := ", ".join(standing.name for standing in self._at(game_map, pointer)):
                paint_caption(painter, names, on_screen(game_map, viewport, pointer))
        elif pointer and tool not in (Tool.SELECT, Tool.ROUTE):
            ghost = None if tool is Tool.START else self._new_thing(tool, game_map, pointer)
            painter.setOpacity(0.7)
            self._workspace.art.use(project.assets)
            standing = Standing(TheParty(), "", ghost.position if ghost else pointer, ghost)
            paint_standing(painter, self._workspace.art, project, game_map, viewport, standing, bold=True)

    def _routes(self, pointer: OrderedPair | None) -> list[list[OrderedPair]]:
        """The one that is being drawn, or else those of the selected page. Each begins at its own place."""
        workspace, selection = self._workspace, self._workspace.selection
        if workspace.view.tool is Tool.ROUTE:
            stops = [*workspace.route, *filter(None, [pointer])]
            return [[selection.position if selection else stops[0], *stops]] if stops else []
        if not (selection and isinstance(selection.thing, Placement | CellEvent)):
            return []
        minds = (
            r for r in within(selection.thing.pages[workspace.view.page :][:1]) if isinstance(r, Intelligence)
        )
        return [[selection.position, *getattr(mind, field)] for mind in minds if (field := route_field(mind))]

    def _new_thing(self, tool: Tool, game_map: Map, cell: OrderedPair) -> Thing:
        project = self._workspace.project
        if tool is Tool.NPC:
            return thing_edits.new_npc(project, game_map, cell)
        if tool in RECIPES:
            return RECIPES[tool].likeness(project, RECIPES[tool].cell_for(project, game_map, cell))
        if tool in (Tool.DOOR, Tool.TWO_WAY):
            return thing_edits.new_door(project, game_map, cell, "")
        return (
            thing_edits.new_marker(game_map, cell)
            if tool is Tool.MARKER
            else thing_edits.new_event(project, game_map, cell)
        )

    def _add(self, label: str, thing: Thing, game_map: Map) -> None:
        workspace = self._workspace
        if not workspace.commit_map(label, game_map, self._gesture):
            return
        mode = Mode.EVENTS if isinstance(thing, CellEvent) else Mode.ENTITIES
        workspace.set(subject=OnMap(game_map.id, thing.id), tool=Tool.SELECT, mode=mode)

    def _add_copy(self, verb: str, original: Thing, cell: OrderedPair) -> None:
        moved = shifted_onto(
            present(self._workspace.map), original, cell.x - original.position.x, cell.y - original.position.y
        )
        kept = ids_now_free(self._workspace.project, [original])
        copy = parts_like(add_copies(present(self._workspace.map), [moved], kept), moved)[-1]
        assert isinstance(copy, Thing)
        self._add(f"{verb} {original.name}", copy, put_part(present(self._workspace.map), copy))

    def _at(self, game_map: Map, cell: OrderedPair) -> list[Standing]:
        """Those that the mode is about come first. An empty cell means a tall figure that covers it."""
        project = self._workspace.project
        here = [standing for standing in standing_on(project, game_map) if standing.position == cell]
        if not here:
            near = standing_on(project, game_map, False, Rect(*cell, 1, 1).widened(sprite_reach(project)))
            here = [
                s for s in near if isinstance(s.thing, Placement) and covers(project, game_map, s.thing, cell)
            ]
        ordered = here if self._workspace.view.mode is Mode.EVENTS else here[::-1]
        return sorted(ordered, key=lambda standing: isinstance(standing.thing, MapObject))

    def _select(self, here: list[Standing]) -> None:
        """A click on what is already selected goes on to the next thing on that cell; a drag does not."""
        subjects, current = [standing.subject for standing in here], self._workspace.view.subject
        if current in subjects:
            following = subjects[(subjects.index(current) + 1) % len(subjects)]
            self._dragged, self._on_release = current, partial(self._workspace.set, subject=following)
        else:
            self._dragged = subjects[0] if subjects else None
            self._workspace.set(subject=self._dragged)

    def _show_menu(self, cell: OrderedPair) -> None:
        menu, selection = popup_menu(self._canvas), self._workspace.selection
        for group in OFFERED:
            for tool, text in group.items():
                add_entry(menu, text, partial(self.place, tool, cell), tool.entry.icon)
            menu.addSeparator()
        if selection and (sought := as_sought(self._workspace.project, selection.subject)):
            find = partial(self._workspace.sought.emit, sought)
            add_entry(menu, f"Find uses of {selection.name}", find, "mdi6.link-variant")
        if selection and selection.thing:
            add_entry(menu, f"Copy {selection.name}", self.copy, "mdi6.content-copy")
        if self.clipboard:
            add_entry(menu, f"Paste {self.clipboard.name}", partial(self.paste, cell), "mdi6.content-paste")
        if selection:
            add_entry(menu, f"Delete {selection.name}", self.delete, "mdi6.delete-outline")
        menu.popup(QCursor.pos())
