"""Draws new objects, by a drag, a click or a click on each corner."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from editor.document.edits.object_edits import placed_at
from editor.painting.object_handles import REACH, Snap
from editor.render.parallax_preview import with_parallax
from editor.session.modes import Tool
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.tool import PointerTool
from editor.ui.objects import drawing, editing
from editor.ui.objects.editing import put_objects, select_objects
from engine.model.geometry import ORIGIN
from engine.model.ids import new_id
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.scene.projection import Spot, cell_middle


@dataclass
class HeldPress:
    spot: Spot
    dragged: Callable[[Spot], Sequence[MapObject]]  # the objects as they are with the pointer there
    dropped: Callable[[Sequence[MapObject]], object]
    clicked: Callable[[], object] | None = None  # if the pointer does not move
    is_a_drag: bool = False
    last_spot: Spot = (0, 0)


class ShapeDrawer(PointerTool):
    """The part of `ObjectTool` that adds objects."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.drafts: Sequence[MapObject] = ()  # new or changed, and not yet committed
        self.clicks: list[Spot] = []  # of the polygon or line that is being drawn, on its layer
        self._press: HeldPress | None = None

    @property
    def _map(self) -> Map:
        """As it is seen, so that a click hits a layer where its parallax has put it."""
        return with_parallax(self.session.current_map, self.session.pointer.view_middle)

    @property
    def spot(self) -> Spot | None:
        """Of the pointer. A picture of the map that tells only of cells means their middles."""
        pointer = self.session.pointer
        if pointer.spot or pointer.cell is None:
            return pointer.spot
        return cell_middle(self.session.current_map.cell_size, pointer.cell)

    def _snapped(self, spot: Spot) -> Spot:
        """Ctrl turns snapping to the grid off, or on."""
        snap = self.session.tools.snap
        if self.session.pointer.control:
            snap = Snap.PIXEL if snap in (Snap.CELL, Snap.FINE) else Snap.CELL
        return snap.nearest(spot, self.session.current_map.cell_size)

    def _on_layer(self, spot: Spot) -> Spot:
        layer = self.session.object_layer
        dx, dy = self._map.in_effect[layer.id].offset if layer else ORIGIN
        return spot[0] - dx, spot[1] - dy

    def _drafted(self, thing: MapObject) -> list[MapObject]:
        layer = self.session.object_layer
        return [thing.swap(layer=layer.id if layer else None)]

    def _hovering(self, spot: Spot | None) -> Sequence[MapObject]:
        """What a click would add."""
        tool, size = self.session.tools.tool, self.session.current_map.cell_size
        if tool in drawing.BY_VERTICES and self.clicks:
            last = [self._snapped(self._on_layer(spot))] if spot else []
            return self._drafted(drawing.through(tool, [*self.clicks, *last], size))
        if spot is None or tool in drawing.BY_CORNERS:
            return ()
        x, y = self._on_layer(spot)
        if tool is not Tool.TILE_OBJECT:
            return self._drafted(drawing.through(Tool.POINT, [self._snapped((x, y))], size))
        if (tile := drawing.held_tile(self.session)) is None:
            return ()
        left, foot = self._snapped((x - tile.width / 2, y + tile.height / 2))
        return self._drafted(placed_at(tile, size, (left, foot - tile.height)))

    def _begin_drawing(self, spot: Spot) -> None:
        session, tool = self.session, self.session.tools.tool
        size, start = session.current_map.cell_size, self._on_layer(spot)

        def dragged(to: Spot) -> Sequence[MapObject]:
            if tool not in drawing.BY_CORNERS:
                return self._hovering(to)
            first, last = self._snapped(start), self._snapped(self._on_layer(to))
            if to == spot:  # a click means the cell that it is in, and not the nearest corner
                half = self._snapped((start[0] - size.x / 2, start[1] - size.y / 2))
                first = last = half if session.tools.snap is Snap.CELL else first
            return self._drafted(drawing.between(tool, first, last, size, session.pointer.shift))

        if editing.layer_to_draw_on(session):
            self.drafts = dragged(spot)
            if self.drafts:
                self._press = HeldPress(spot, dragged, lambda drafts: self._add(drafts[0]))
            else:
                session.notify("Choose a tile in the palette first.")

    def _click_vertex(self, spot: Spot) -> None:
        """A click on the first one closes a polygon. A drag from the first makes a line of two."""
        own, reach = self._on_layer(spot), REACH / self.session.pointer.zoom
        new, tool = self._snapped(own), self.session.tools.tool
        closes = len(self.clicks) > 2 and (new == self.clicks[0] or math.dist(own, self.clicks[0]) <= reach)
        if closes and tool is Tool.POLYGON:
            self.finish()
        elif editing.layer_to_draw_on(self.session) and self.clicks[-1:] != [new]:
            self.clicks.append(new)
            self.drafts = self._hovering(spot)
            if len(self.clicks) == 1 and tool is Tool.LINE:
                self._press = HeldPress(spot, self._hovering, self._end_dragged_line, lambda: None)
            self.changed()

    def _end_dragged_line(self, drafts: Sequence[MapObject]) -> None:
        if len(set(drafts[0].points)) > 1:
            self.clicks = []
            self._add(drafts[0])

    def finish(self) -> bool:
        """Ends the polygon or the line that is being drawn. Returns whether there was one."""
        clicks, self.clicks = self.clicks, []
        if len(clicks) > 1:
            tool = self.session.tools.tool if len(clicks) > 2 else Tool.LINE
            self._add(drawing.through(tool, clicks, self.session.current_map.cell_size))
        if clicks:
            self.drafts = ()
            self.changed()
        return bool(clicks)

    def _add(self, draft: MapObject) -> None:
        self.drafts = ()
        if home := editing.layer_to_draw_on(self.session):
            category = drawing.usual_class(self.session.project, home[1].name, draft)
            thing = draft.swap(id=new_id("object"), layer=home[1].id, category=category)
            if put_objects(self.session, f"Add {thing.label}", [thing], home[0]):
                select_objects(self.session, [thing])
                if thing.shape == "text":
                    self._write_in(thing)

    def _write_in(self, text: MapObject) -> None:
        select_objects(self.session, [text])
        self.session.requests.show_panel.emit(WindowArea.INSPECTOR)
        self.session.requests.edit_words.emit()
