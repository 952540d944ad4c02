"""What the pointer does with a selection tool: it selects cells, and drags what is selected."""

from contextlib import suppress

from editor.painting.inks import EraserInk, Ink, TerrainInk
from editor.painting.moving import kept_inside
from editor.painting.regions import Region
from editor.painting.strokes import Stroke, ToolContext, ToolGesture
from editor.painting.surfaces import refusal
from editor.session.asserts import not_none
from editor.session.modes import SELECTING, Tool
from editor.session.previews import Preview, PreviewCache, PreviewTask
from editor.session.scenery import with_doorsteps
from editor.session.selection_moves import SelectionMoves
from editor.session.session import Session
from editor.session.surfaces import surface_at
from editor.session.tool import PointerTool
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project


class SelectTool(PointerTool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._previews = PreviewCache[Project](session)
        self._stroke: Stroke | None = None
        self._adding = self._subtracting = self._grabbed = False  # as it was when the stroke began
        self.offered: Region | None = None  # what a click would select
        self.selected: Region | None = None  # as letting go would leave it

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        """With Shift it adds to the selection, and with Ctrl it takes away."""
        self._stroke = Stroke.at(cell)
        self._adding, self._subtracting = self.session.pointer.shift, self.session.pointer.control
        self._grabbed = self.would_grab()
        self.session.set_drag(self)

    def would_grab(self) -> bool:
        region, pointer = self.session.selection.region, self.session.pointer
        return bool(
            region and pointer.cell and pointer.cell in region and not (pointer.shift or pointer.control)
        )

    def move(self) -> None:
        if self._stroke and self.session.pointer.cell:
            self._stroke = self._stroke.to(self.session.pointer.cell)

    def release(self) -> None:
        session, stroke = self.session, self._stroke
        if stroke is None:
            return
        self._stroke = None
        old, clicked = session.selection.region, stroke == Stroke.at(stroke.origin)
        if clicked and old and session.tools.tool is Tool.MARQUEE and not (self._adding or self._subtracting):
            session.select_cells(None)
        elif self._grabbed and old and not clicked:
            self._put_down(stroke, old)
        elif covered := self._previews.wait_for(self._covering(stroke)):
            session.select_cells(self._combined(covered.region))
        session.set_drag(None)

    def _put_down(self, stroke: Stroke, source: Region) -> None:
        moves = SelectionMoves.of(self.session)
        try:
            if moved := self._previews.wait_for(self._moving(stroke, source)):
                moves.commit("Move the selection", moves.lifted(), moved.result, not_none(moved.region))
        except ValueError as error:
            self.session.notify(refusal(error))

    def cancel(self) -> None:
        self._stroke = None

    def has_committed(self) -> bool:
        return False

    def preview(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """Also works out what is `offered` and `selected`."""
        stroke, pointer = self._stroke, self.session.pointer.cell
        self.offered = None
        self.selected = old = self.session.selection.region
        if stroke and self._grabbed and old:
            with suppress(ValueError):
                if moved := self._previews.peek(self._moving(stroke, old)):
                    self.selected = moved.region
                    project = moved.result
        elif stroke and (covered := self._previews.peek(self._covering(stroke))):
            self.selected = self._combined(covered.region)
        elif not stroke and pointer and not self.would_grab():
            covered = self._previews.peek(self._covering(Stroke.at(pointer)))
            self.offered = covered and covered.region
        return project, project.maps[game_map.id]

    def marked(self) -> list[Region]:
        return [region for region in (self.offered, self.selected) if region]

    def _combined(self, new: Region | None) -> Region | None:
        old = self.session.selection.region
        if new is None:
            return old if self._adding or self._subtracting else None
        if self._subtracting:
            return old and old.minus(new)
        if self._adding and old:
            return old.plus(new)
        return with_doorsteps(self.session, new)

    def _covering(self, stroke: Stroke) -> PreviewTask[Project]:
        """With a terrain in hand, a terrain's edges and variants count as alike."""
        session, game_map, tool = self.session, self.session.current_map, SELECTING[self.session.tools.tool]
        ink: Ink = TerrainInk("", session.terrain) if session.terrain else EraserInk(surface_at(session))
        spreads = tool.gesture is ToolGesture.SPREAD
        start, cells = None, 0
        if spreads:
            start, cells = stroke.current, game_map.width * game_map.height
        context = ToolContext(session.project, surface_at(session, start), ink)

        def work() -> Preview[Project]:
            return Preview(tool.cover(context, game_map, stroke), context.project)

        return PreviewTask(
            context.project, (tool, game_map.id, context[1:]), stroke, work, cells, anywhere=spreads
        )

    def _moving(self, stroke: Stroke, source: Region) -> PreviewTask[Project]:
        project, lifted = self.session.project, SelectionMoves.of(self.session).lifted()
        dx, dy = stroke.current.x - stroke.origin.x, stroke.current.y - stroke.origin.y
        target = kept_inside(source.moved(dx, dy), self.session.current_map)

        def work() -> Preview[Project]:
            return Preview(target, project if target.area == source.area else lifted.put_down(target))

        return PreviewTask(project, (source, lifted.home), Stroke.at(target.corner), work, source.mask.size)
