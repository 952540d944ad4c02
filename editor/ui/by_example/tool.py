"""What the pointer does while an example is held. A stroke is gathered whole, and painted on letting go."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from editor.by_example.example import Example
from editor.by_example.ink import ExampleInk
from editor.document.blocks import Cells, read_block, whole
from editor.painting.regions import Region
from editor.painting.stamps import Stamp
from editor.painting.strokes import CellTool, Stroke, ToolContext, ToolGesture, covered, footprint
from editor.painting.surfaces import Surface, refusal
from editor.painting.terrain import as_terrains
from editor.session.asserts import not_none
from editor.session.modes import PAINTING
from editor.session.previews import MOST_CELLS_AT_ONCE, Preview, PreviewCache, PreviewTask
from editor.session.session import Session
from editor.session.surfaces import surface_at
from editor.session.tool import PointerTool
from editor.session.wording import some_of
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

_LABEL = "Paint by example"
_MIXER = 0x9E3779B1  # odd, so that cells which differ still do
Outcome = Map | str  # or why nothing can be painted


@dataclass(frozen=True)
class _TerrainsAlike:
    """A fill takes a terrain with all its edges, and stops where the values differ."""

    surface: Surface

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        alike = as_terrains(project, game_map, self.surface.values(project, game_map, area))
        for layer in game_map.tiles:
            if layer.values:
                alike = alike * _MIXER + read_block(layer.cells, area)
        return alike

    def lift(self, project: Project, game_map: Map, region: Region) -> Stamp:
        return self.surface.lift(project, game_map, region)

    def erase(self, game_map: Map, region: Region) -> Map:
        return self.surface.erase(game_map, region)


class _LastStroke(NamedTuple):
    before: Map
    region: Region
    example: Example
    gesture: object
    after: Project  # it can be rolled again for as long as this is the project


def _outcome(ink: ExampleInk, project: Project, game_map: Map, region: Region) -> Outcome:
    try:
        return ink.lay(project, game_map, region, ORIGIN)
    except ValueError as error:
        return refusal(error)


class ExampleTool(PointerTool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stroke: Stroke | None = None
        self._trail: Region | None = None  # all that a brush has gone over
        self._last_dab: tuple[str | None, OrderedPair] | None = None
        self._last: _LastStroke | None = None
        self._previews = PreviewCache[Outcome](session)
        self._pointed_at: Project | None = None  # as it was when the pointer last moved

    @property
    def _tool(self) -> CellTool:
        return PAINTING[self.session.tools.tool]

    @property
    def _ink(self) -> ExampleInk:
        return ExampleInk(not_none(self.session.brush.example), self.session.brush.example_seed)

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        self._stroke, self._trail = self._intent() or Stroke.at(cell), None
        if self._tool.gesture is ToolGesture.SPREAD:
            self.release()
        else:
            self.session.set_drag(self)

    def move(self) -> None:
        self._pointed_at = self.session.project
        cell = self.session.pointer.cell
        if not (self._stroke and cell):
            return
        before, self._stroke = self._stroke, self._stroke.to(cell)
        if self._tool.gesture is ToolGesture.TRAIL:
            for stroke in (before, self._stroke):
                region = covered(self._tool, self._context(stroke), self.session.current_map, stroke)
                if region and (self._trail is None or region.minus(self._trail)):
                    self._trail = self._trail.plus(region) if self._trail else region

    def release(self) -> None:
        stroke = self._stroke and self._intent()
        if stroke is None:
            return
        session, game_map = self.session, self.session.current_map
        task = self._task(game_map, stroke)
        self._last_dab = game_map.id, stroke.current
        self.cancel()
        done = self._previews.wait_for(task)
        session.set_drag(None)
        if done and done.region:
            self._commit(game_map, done.region, self._ink.example, done.result, object())
        elif done and session.selection.region:
            session.notify("Only the selection can be painted. Esc clears it.")

    def cancel(self) -> None:
        self._stroke = self._trail = None

    def has_committed(self) -> bool:
        return False

    def fill(self, region: Region) -> None:
        """As one stroke."""
        self._paint(self.session.current_map, region, self._ink, object())

    def roll_again(self) -> None:
        """Takes the next seed. The last stroke is made anew with it, if nothing has been done since."""
        session, last = self.session, self._last
        session.update(brush=replace(session.brush, example_seed=session.brush.example_seed + 1))
        if last and last.after is session.project and last.before.id == session.view.map_id:
            self._paint(last.before, last.region, replace(self._ink, example=last.example), last.gesture)
        else:
            session.notify("Rolled again. The next stroke gets other ground.")

    def _paint(self, before: Map, region: Region, ink: ExampleInk, gesture: object) -> None:
        project = self.session.project
        if project.maps[before.id] is not before:
            project = project.put(before)
        if outcome := self.session.prompts.run(_LABEL, lambda _: _outcome(ink, project, before, region)):
            self._commit(before, region, ink.example, outcome, gesture)

    def _commit(
        self, before: Map, region: Region, example: Example, outcome: Outcome, gesture: object
    ) -> None:
        """A stroke that was refused can be rolled again too."""
        session = self.session
        if isinstance(outcome, str):
            session.notify(outcome)
        else:
            session.document.commit(_LABEL, session.project.put(outcome), gesture)
            if added := [layer.label for layer in outcome.tiles if not before.layer(layer.id)]:
                session.notify(f"The map got the layers that this needs: {some_of(added)}.")
        self._last = _LastStroke(before, region, example, gesture, session.project)
        self._pointed_at = None

    def preview(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """After a stroke the map shows as it is, until the pointer moves."""
        stroke = self._intent()
        if stroke and self.session.example and (self._stroke or self._pointed_at is project):
            preview = self._previews.peek(self._task(game_map, stroke))
            return project, preview.result if preview and isinstance(preview.result, Map) else game_map
        self._previews.forget()
        return project, game_map

    def marked(self) -> list[Rect]:
        """The brush's footprint or the shape's box, which the preview may lag behind."""
        stroke = self._intent()
        if stroke is None or self.session.example is None:
            return []
        cells = stroke.box
        if self._tool.nib:
            cells = footprint(self._context(stroke), stroke.current, stroke.current)
        return list(filter(None, [cells.clipped(whole(self.session.current_map.overrides))]))

    def _intent(self) -> Stroke | None:
        """The stroke that is under way, or else the one that a click would make."""
        pointer = self.session.pointer
        if self._stroke:
            return self._stroke._replace(even=pointer.shift)
        if pointer.cell is None or self.session.tools.tool not in PAINTING:
            return None
        goes_on = pointer.shift and self._tool.gesture is ToolGesture.TRAIL
        if goes_on and self._last_dab and self._last_dab[0] == self.session.view.map_id:
            return Stroke.at(self._last_dab[1]).to(pointer.cell)
        return Stroke.at(pointer.cell)

    def _context(self, stroke: Stroke) -> ToolContext:
        session, tools = self.session, self.session.tools
        start = stroke.current if self._tool.gesture is ToolGesture.SPREAD else None
        surface = _TerrainsAlike(surface_at(session, start))
        return ToolContext(
            session.project, surface, self._ink, tools.width, tools.filled, session.selection.region
        )

    def _task(self, game_map: Map, stroke: Stroke) -> PreviewTask[Outcome]:
        tool, context, ink, trail = self._tool, self._context(stroke), self._ink, self._trail

        def work() -> Preview[Outcome]:
            region = trail or covered(tool, context, game_map, stroke)
            return Preview(region, _outcome(ink, context.project, game_map, region) if region else game_map)

        return PreviewTask(
            context.project,
            (tool, game_map.id, context[1:]),
            trail or stroke,
            work,
            MOST_CELLS_AT_ONCE + 1,  # even a dab is too slow to wait for at every move
            anywhere=tool.gesture is ToolGesture.SPREAD,
        )
