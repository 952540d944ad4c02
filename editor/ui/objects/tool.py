"""What the pointer does in Objects mode. A drag is only previewed, and letting go commits it."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from editor.document.edits.copies import with_open_object_layer
from editor.document.edits.object_edits import Bounds, bounds_of, moved_by, with_objects
from editor.painting import object_handles
from editor.painting.object_handles import REACH, Handle, SelectionFrame, frame_of, handles_of
from editor.painting.object_index import ObjectIndex
from editor.session.callbacks import Callbacks
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.objects import drawing, editing
from editor.ui.objects.editing import put_objects, select_objects, title_of
from editor.ui.objects.shape_drawer import HeldPress, ShapeDrawer
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.scene.objects import corner_of
from engine.scene.projection import Spot, cell_middle

_DRAG_BEGINS = 4  # pixels of the screen
_MOST_PREVIEWED = 300  # of more objects, only some are shown moving until the drag ends


class ObjectTool(ShapeDrawer):
    """It selects and changes the objects that there are, and hands all other presses to the drawing tools."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu_wanted = Callbacks[()]()
        self.index = ObjectIndex()
        self.band: Bounds | None = None
        self.hovered: MapObject | None = None
        self.handle: Handle | None = None  # under the pointer, or held
        self.vertices: frozenset[int] = frozenset()  # the selected ones, of the one selected object
        self._frame: tuple[object, SelectionFrame] | None = None
        self._previewed: tuple[Map, Sequence[MapObject], Map] | None = None
        session.notices.subscribe(self._start_afresh, Change.MAP, Change.MODE, Change.TOOL, Change.DOCUMENT)
        session.notices.subscribe(self._drop_vertices, Change.SUBJECT, Change.HISTORY)

    def _start_afresh(self) -> None:
        self.cancel()
        self.clicks, self.hovered = [], None

    def _drop_vertices(self) -> None:
        self.vertices = frozenset()

    def cancel(self) -> None:
        self._press, self.drafts, self.band, self.handle = None, (), None, None

    def has_committed(self) -> bool:
        return False

    def frame(self, game_map: Map, things: Sequence[MapObject]) -> SelectionFrame:
        """Kept, since that of thousands takes a while."""
        source = game_map.object_layers, game_map.groups, game_map.cell_size, things
        if self._frame is None or self._frame[0] != source:
            self._frame = source, frame_of(game_map, things)
        return self._frame[1]

    def handles(self, game_map: Map, things: Sequence[MapObject]) -> list[Handle]:
        """Of these selected objects. Those of a locked or hidden layer have none."""
        layers = filter(None, map(game_map.in_effect.get, {thing.layer or "" for thing in things}))
        if not things or self.session.tools.tool is not Tool.SELECT:
            return []
        if any(layer.locked or not layer.visible for layer in layers):
            return []
        return handles_of(game_map, things, self.frame(game_map, things), self.session.pointer.zoom)

    def _handle_at(self, spot: Spot) -> Handle | None:
        reach = REACH / self.session.pointer.zoom
        handles = self.handles(self._map, self.session.selected_objects)
        near = [handle for handle in handles if math.dist(handle.spot, spot) <= reach]
        return min(near, key=lambda handle: math.dist(handle.spot, spot), default=None)

    def _objects_at(self, spot: Spot) -> list[MapObject]:
        return self.index.at(self._map, spot, REACH / self.session.pointer.zoom)

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        session, spot = self.session, self.spot or cell_middle(self.session.current_map.cell_size, cell)
        tool = session.tools.tool
        if secondary:
            self._press_secondary(spot)
        elif tool in drawing.BY_VERTICES:
            self._click_vertex(spot)
        elif tool in drawing.SHAPES:
            self._begin_drawing(spot)
        elif handle := self._handle_at(spot):
            self._take_handle(spot, handle)
        else:
            self._take_object(spot)
        if self._press and not secondary:
            session.set_drag(self)

    def move(self) -> None:
        press, spot = self._press, self.spot
        if press and spot:
            press.is_a_drag |= math.dist(spot, press.spot) * self.session.pointer.zoom >= _DRAG_BEGINS
            if press.is_a_drag:
                press.last_spot = spot
                with suppress(ValueError):  # too far off the map; it stays where it was
                    self.drafts = press.dragged(spot)
        elif self.session.tools.tool in drawing.SHAPES:
            self.drafts = self._hovering(spot)
        elif not press:
            self.handle = self._handle_at(spot) if spot else None
            self.hovered = next(iter(self._objects_at(spot)), None) if spot and not self.handle else None

    def release(self) -> None:
        press, drafts, band = self._press, self.drafts, self.band
        if press is None:
            return
        self.cancel()
        if press.is_a_drag and len(self.session.selected_objects) > _MOST_PREVIEWED:
            with suppress(ValueError):
                drafts = press.dragged(press.last_spot)
            self.band = None
        self.session.set_drag(None)
        if band:
            self._select_band(band)
        elif press.clicked and not press.is_a_drag:
            press.clicked()
        elif drafts:
            press.dropped(drafts)
        self.move()

    def double_click(self, cell: OrderedPair) -> None:
        if not self.finish() and self.session.tools.tool is Tool.SELECT and self.spot:
            texts = [thing for thing in self._objects_at(self.spot) if thing.shape == "text"]
            if texts:
                self.cancel()
                self.session.set_drag(None)
                self._write_in(texts[0])

    def preview(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        if not self.drafts:
            return project, game_map
        if not (self._previewed and self._previewed[0] is game_map and self._previewed[1] is self.drafts):
            shown, drafts = game_map, self.drafts
            if drafts[0].layer is None and drafts[0].id == drawing.DRAFT:
                shown, layer = with_open_object_layer(game_map)
                drafts = [drafts[0].swap(layer=layer.id)]
            self._previewed = game_map, self.drafts, with_objects(shown, drafts)
        return project, self._previewed[2]

    def _press_secondary(self, spot: Spot) -> None:
        """It ends a polygon, puts down a drawing tool, deletes a vertex, or opens the menu."""
        if self.clicks:
            self.finish()
        elif self.session.tools.tool is not Tool.SELECT:
            self.session.set_tool(Tool.SELECT)
        elif (handle := self._handle_at(spot)) and handle.kind == "vertex":
            self.vertices = frozenset([handle.vertex])
            self.delete()
        else:
            here = self._objects_at(spot)
            if here and editing.selected_ids(self.session).isdisjoint(thing.id for thing in here):
                select_objects(self.session, here[:1])
            self._press = HeldPress(spot, lambda _: (), lambda _: None, self.menu_wanted.emit)

    def _take_object(self, spot: Spot) -> None:
        """A drag moves what is selected there, or the topmost. A click goes on to what lies under."""
        session, here = self.session, self._objects_at(spot)
        pointer, ids = session.pointer, editing.selected_ids(session)
        chosen = next((thing for thing in here if thing.id in ids), None)
        if not here or pointer.shift:
            clicked = (
                partial(self._toggle, here[:1]) if pointer.shift else partial(select_objects, session, ())
            )
            self._press = HeldPress(spot, partial(self._stretch_band, spot), lambda _: None, clicked)
            return
        if chosen is None:
            before = session.selected_objects if pointer.control else ()
            select_objects(session, here[:1])
            clicked = partial(select_objects, session, [*before, here[0]])
        elif pointer.control:
            clicked = partial(self._toggle, [chosen])
        else:
            following = here[(here.index(chosen) + 1) % len(here)] if len(ids) == 1 else chosen
            clicked = partial(select_objects, session, [following])
        self.vertices, things = frozenset(), session.selected_objects
        moved = partial(self._moved, things, chosen or here[0], spot)
        if pointer.alt:
            dropped = partial(editing.add_object_copies, session, "Copy", onto=session.current_map)
            self._press = HeldPress(
                spot, lambda to: _as_copies(moved(to)), lambda drafts: dropped(_as_originals(drafts)), clicked
            )
        else:
            self._press = HeldPress(
                spot, moved, partial(put_objects, session, f"Move {title_of(things)}"), clicked
            )

    def _toggle(self, things: Sequence[MapObject]) -> None:
        ids = editing.selected_ids(self.session) ^ {thing.id for thing in things}
        select_objects(self.session, [thing for thing in self.session.current_map.objects if thing.id in ids])

    def _stretch_band(self, start: Spot, end: Spot) -> Sequence[MapObject]:
        self.band = bounds_of([start, end])
        return ()

    def _select_band(self, band: Bounds) -> None:
        """Shift adds to the selection, and Ctrl takes from it."""
        pointer, before = self.session.pointer, self.session.selected_objects
        found = {thing.id: thing for thing in self.index.touching(self._map, band)}
        others = [thing for thing in before if thing.id not in found]
        if pointer.control:
            select_objects(self.session, others)
        else:
            select_objects(self.session, [*(others if pointer.shift else ()), *found.values()])

    def _moved(self, things: Sequence[MapObject], held: MapObject, start: Spot, end: Spot) -> list[MapObject]:
        """The held one's corner snaps, or a tile's foot. Shift keeps the move to one direction."""
        size = self.session.current_map.cell_size
        (x, y), dx, dy = corner_of(held, size), end[0] - start[0], end[1] - start[1]
        y += held.height if held.tile and not held.rotation else 0
        to = self._snapped((x + dx, y + dy))
        step = [to[0] - x, to[1] - y]
        if self.session.pointer.shift:
            step[abs(dx) > abs(dy)] = 0
        return [moved_by(thing, size, *step) for thing in self._followers(things)]

    def _followers(self, things: Sequence[MapObject]) -> Sequence[MapObject]:
        """All of them once the button is up."""
        return things[:: math.ceil(len(things) / _MOST_PREVIEWED)] if self._press else things

    def _take_handle(self, spot: Spot, handle: Handle) -> None:
        session, game_map, things = self.session, self._map, self.session.selected_objects
        frame, pointer, self.handle = self.frame(game_map, things), session.pointer, handle

        def snapped(origin: Spot, to: Spot) -> Spot:
            """Where something that was at `origin` goes. The grid is that of its layer."""
            moved = origin[0] + to[0] - spot[0], origin[1] + to[1] - spot[1]
            own = object_handles.on_layer(game_map, things[0], moved)
            x, y = self._snapped(own)
            return x + moved[0] - own[0], y + moved[1] - own[1]

        def resized(to: Spot) -> list[MapObject]:
            corner = snapped(frame.at(*handle.shares), to)
            return object_handles.resized(
                game_map, self._followers(things), frame, handle.shares, corner, pointer.shift
            )

        def rotated(to: Spot) -> list[MapObject]:
            angle = object_handles.angle_dragged(frame, spot, to, pointer.shift or pointer.control)
            return object_handles.turned_about(game_map, self._followers(things), frame.at(0.5, 0.5), angle)

        if handle.kind in ("resize", "rotate"):
            label = f"{handle.kind.capitalize()} {title_of(things)}"
            self._press = HeldPress(
                spot, resized if handle.kind == "resize" else rotated, partial(put_objects, session, label)
            )
        else:
            self._take_vertex(spot, handle, partial(snapped, handle.spot))

    def _take_vertex(self, spot: Spot, handle: Handle, target: Callable[[Spot], Spot]) -> None:
        """Shift adds it to the selected vertices, or takes it from them."""
        game_map, (thing,), label = self._map, self.session.selected_objects, "Move a vertex"
        if handle.kind == "new vertex":
            thing, label = object_handles.with_vertex_added(game_map, thing, handle), "Add a vertex"
            self.drafts, self.vertices = [thing], frozenset([handle.vertex])
        elif self.session.pointer.shift:
            self.vertices ^= {handle.vertex}
        elif handle.vertex not in self.vertices:
            self.vertices = frozenset([handle.vertex])
        chosen = self.vertices | {handle.vertex}

        def dragged(to: Spot) -> list[MapObject]:
            return [object_handles.with_vertices_moved(game_map, thing, chosen, handle.vertex, target(to))]

        def dropped(drafts: Sequence[MapObject]) -> None:
            put_objects(self.session, label, drafts)
            self.vertices = chosen

        self._press = HeldPress(spot, dragged, dropped)

    def can_delete(self) -> bool:
        return bool(self.clicks or self.session.selected_objects)

    def delete(self) -> None:
        """The last click of a polygon, or else the selected vertices, or else the selected objects."""
        things = self.session.selected_objects
        if self.clicks:
            self.clicks.pop()
        elif self.vertices and (rest := object_handles.without_vertices(things[0], self.vertices)):
            put_objects(self.session, "Delete a vertex", [rest])
        else:
            editing.remove_objects(self.session)
        self.move()
        self.changed()


def _as_copies(things: Sequence[MapObject]) -> list[MapObject]:
    """Under ids that no object has, so that the originals stay in the preview."""
    return [thing.swap(id=f"+{thing.id}") for thing in things]


def _as_originals(copies: Sequence[MapObject]) -> list[MapObject]:
    return [thing.swap(id=thing.id[1:]) for thing in copies]
