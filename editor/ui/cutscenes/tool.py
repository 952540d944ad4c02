"""What the pointer does on the stage: it draws routes, and drags the camera's frame."""

from dataclasses import dataclass, replace

from editor.analysis.cutscenes.timeline import CAMERA, Clip, CutsceneTimeline
from editor.document.edits.cutscene_edits import nearest_cell
from editor.document.edits.subjects import OnMap
from editor.session.asserts import not_none
from editor.session.callbacks import Callbacks
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.tool import PointerTool
from editor.ui.cutscenes.editing import StageEdit
from editor.ui.cutscenes.state import IN_A_CALLED_EVENT, StageChange, Staging
from editor.ui.entities.editing import place
from engine.commands.context import ScriptContext
from engine.commands.stage import Pan
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.rules.entities.dispatch import describe
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.paths import way_to
from engine.scene.compose import camera_frame
from engine.scene.draw import Rect
from engine.scene.projection import cell_holding, cell_rect
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState
from engine.state.stage import CELL_PARTS, Tween
from engine.state.transaction import Transaction

_SEARCH_BUDGET = 1500


@dataclass
class RouteSketch:
    """A route that is being drawn."""

    mover: MapEntity
    name: str
    cells: list[OrderedPair]
    clip: Clip | None  # the one that it redraws
    world: RunningMap
    has_changed: bool = False

    def extend(self, goal: OrderedPair) -> None:
        """By the engine's own way-finding, round whatever is in the way. Going back rubs out."""
        walker = replace(self.mover, current_location=self.cells[-1], arrives_at=0, partners=())
        if goal in self.cells[-4:-1]:
            while self.cells[-1] != goal:
                self.cells.pop()
            self.has_changed = True
            return
        way: list[OrderedPair] = []
        for direction in way_to(self.world, walker, goal, budget=_SEARCH_BUDGET):
            way.append(self.world.map.beside((way or self.cells)[-1], direction))
        if way[-1:] != [goal]:
            return  # it cannot get there, and waits for the pointer to come out on open ground
        self.has_changed = True
        for cell in way:
            if self.cells[-2:-1] == [cell]:
                self.cells.pop()
            else:
                self.cells.append(cell)


@dataclass
class FrameSketch:
    """The camera's frame, while it is dragged."""

    project: Project
    state: GameState
    grip: OrderedPair
    clip: Clip | None  # the pan that it aims anew
    moved: OrderedPair = ORIGIN

    @property
    def target(self) -> OrderedPair:
        """The cell that the camera would look at."""
        game_map, frame = self.project.maps[self.state.party().map_id], camera_frame(self.project, self.state)
        x, y = cell_holding(game_map.cell_size, frame.x + frame.width // 2, frame.y + frame.height // 2)
        return nearest_cell(game_map, OrderedPair(x + self.moved.x, y + self.moved.y))

    @property
    def frame(self) -> Rect:
        """As the game would then have it, which never looks past the map's edge."""
        party, seat = self.state.party(), self.state.seats[0]
        here = party.current_location
        there = self.project.maps[party.map_id].nearest_image(self.target, here)
        pan = Tween.still((there.x - here.x) * CELL_PARTS, (there.y - here.y) * CELL_PARTS)
        panned = replace(seat, stage=replace(seat.stage, pan=pan))
        return camera_frame(
            self.project, replace(self.state, seats=(panned,), tick=max(self.state.tick, party.arrives_at))
        )


class StageTool(PointerTool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sketch: RouteSketch | FrameSketch | None = None
        self.menu_wanted = Callbacks[OrderedPair]()  # by a right-click on this cell
        self._staging = Staging.of(session)
        self._pressed_at: OrderedPair | None = None
        self._is_secondary = self._has_moved = False
        self._edits = session.notices.subscribe(self._drop_sketch, Change.PROJECT)
        self._edits.active = False

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        self._pressed_at, self._is_secondary, self._has_moved = cell, secondary, False
        if secondary or self._staging.staged is None or self._staging.ready_timeline() is None:
            return
        self._staging.preview(False)
        self.sketch = self.sketch_from(cell)
        if self.sketch:
            self._edits.active = True
            self.session.set_drag(self)

    def move(self) -> None:
        cell, sketch = self.session.pointer.cell, self.sketch
        if not (cell and sketch):
            return
        self._has_moved |= cell != self._pressed_at
        if isinstance(sketch, FrameSketch):
            sketch.moved = OrderedPair(cell.x - sketch.grip.x, cell.y - sketch.grip.y)
        elif sketch.world.map.contains(cell):
            sketch.extend(cell)
        self.session.notices.announce(StageChange.SKETCH)

    def release(self) -> None:
        cell, sketch, staging = self._pressed_at, self.sketch, self._staging
        self._drop_sketch()
        if cell is None or not ((self.session.map and self.session.map.contains(cell)) or sketch):
            return
        if staging.staged is None:
            self._choose_script(cell)
        elif sketch and self._has_moved and (timeline := staging.ready_timeline()):
            self._finish(sketch, timeline)
        else:
            if clip := self._route_through(cell):
                staging.select(clip)
            if self._is_secondary:
                self.menu_wanted.emit(cell)

    def double_click(self, cell: OrderedPair) -> None:
        """Opens the form of the route there."""
        if clip := self._route_through(cell):
            self._drop_sketch()
            self._staging.select(clip, to_edit=True)

    def cancel(self) -> None:
        self.sketch = self._pressed_at = None
        self._edits.active = False

    def has_committed(self) -> bool:
        return False

    def marked(self) -> None:
        """Routes and captions reach anywhere."""

    def sketch_from(self, cell: OrderedPair) -> RouteSketch | FrameSketch | None:
        """What a drag from this cell would draw: someone's route, a route from there on, or a pan."""
        staging, game_map = self._staging, self.session.map
        timeline, state = staging.timeline, staging.state
        if not (timeline and state and game_map) or state.party().map_id != game_map.id:
            return None
        game = Transaction(timeline.project, state)
        mover, clip = _mover_on(game, timeline, game_map, cell), None
        if mover:
            clip = self._under_way(mover.id)
        elif clip := self._route_through(cell):
            mover = game.entity(clip.track) or timeline.state_at(clip.start).entities.get(clip.track)
        if mover:
            cells = [cell]
            if clip:
                steps = [step for step in clip.footsteps if step.cell == cell]
                last = min(steps, key=lambda step: abs(step.tick - staging.tick), default=clip.footsteps[0])
                cells = [step.cell for step in clip.footsteps[: clip.footsteps.index(last) + 1]]
            return RouteSketch(mover, describe(game, mover), cells, clip, RunningMap(game, game_map.id))
        if camera_frame(timeline.project, state).clipped(cell_rect(game_map, Rect(*cell, 1, 1))):
            return FrameSketch(timeline.project, state, cell, self._under_way(CAMERA))
        return None

    def _under_way(self, track: str) -> Clip | None:
        """The route or pan at the playhead. What only begins where the selected one ends is not."""
        tick, selected = self._staging.tick, self._staging.selected_clip
        clips = not_none(self._staging.timeline).clips
        tick = next((clip.end for clip in clips if clip.stays_put and clip.start <= tick < clip.end), tick)
        latest = tick
        if selected and selected.start < tick and not selected.stays_put:
            latest = tick - 1
        for clip in reversed(clips):
            can_be_drawn = clip.footsteps or (isinstance(clip.command, Pan) and clip.command.marker)
            if clip.track == track and can_be_drawn and clip.start <= latest and tick < clip.end:
                return clip
        return None

    def _route_through(self, cell: OrderedPair) -> Clip | None:
        """The selected one if it passes there, or else the one that is nearest in time."""
        staging = self._staging
        clips = staging.timeline.clips if staging.timeline else []
        here = [clip for clip in clips if clip.map_id == self.session.view.map_id and not clip.stays_put]
        through = [clip for clip in here if any(step.cell == cell for step in clip.footsteps)]
        return min(
            through,
            key=lambda clip: (clip.line != staging.selected, abs(clip.start - staging.tick)),
            default=None,
        )

    def _finish(self, sketch: RouteSketch | FrameSketch, timeline: CutsceneTimeline) -> None:
        edit, clip = StageEdit(self._staging, timeline), sketch.clip
        if clip and not clip.is_own:
            self.session.notify(IN_A_CALLED_EVENT)
        elif isinstance(sketch, FrameSketch):
            self._finish_pan(sketch, edit)
        elif not sketch.has_changed:
            self.session.notify(f"There is no way there for {sketch.name}.")
        elif clip:
            edit.redraw_route(clip, sketch.cells)
        elif len(sketch.cells) > 1:
            edit.add_route(sketch.mover, sketch.name, sketch.cells, self.session.pointer.shift)

    def _finish_pan(self, sketch: FrameSketch, edit: StageEdit) -> None:
        if sketch.moved == (0, 0):
            return
        now, then = camera_frame(sketch.project, sketch.state), sketch.frame
        game_map = self.session.current_map
        across, down = cell_holding(game_map.cell_size, now.width, now.height)
        is_all_in_sight = across >= game_map.width and down >= game_map.height
        if now == then and is_all_in_sight:
            self.session.notify("The whole map fits on the screen. To pan, make it larger with Resize map.")
        elif now == then:
            self.session.notify("The camera cannot go that way: it never looks past the edge of the map.")
        elif sketch.clip:
            edit.aim_pan(sketch.clip, sketch.target)
        else:
            moved = cell_holding(game_map.cell_size, abs(then.x - now.x), abs(then.y - now.y))
            edit.add_pan(sketch.target, max(moved))

    def _choose_script(self, cell: OrderedPair) -> None:
        """That of whoever is on the cell. An empty cell gets a new event."""
        session, game_map = self.session, self.session.current_map
        here = [event.id for event in game_map.events if event.covers(cell)]
        here += [actor.id for actor in game_map.actors if actor.position == cell]
        if self._is_secondary:
            session.set_tool(Tool.SELECT)
        elif here:
            session.select(OnMap(game_map.id, here[-1]))
        else:
            place(session, Tool.EVENT, cell)
            session.set_tool(Tool.STAGE, session.tools.mode)

    def _drop_sketch(self) -> None:
        self.cancel()
        if self.session.drag is self:
            self.session.set_drag(None)


def _mover_on(
    game: Transaction, timeline: CutsceneTimeline, game_map: Map, cell: OrderedPair
) -> MapEntity | None:
    """Whoever is seen there and can be named by a command, the party first. A spawned twin cannot."""
    context = ScriptContext(game, 0, timeline.opening.page.origin)
    for entity in sorted(game.entities_at(game_map.id, cell), key=lambda each: not isinstance(each, Party)):
        if isinstance(entity, Party):
            return entity
        if (
            entity.page is not None
            and not entity.removed
            and context.entity(entity.placement).id == entity.id
        ):
            return entity
    return None
