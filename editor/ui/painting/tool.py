"""What the pointer does with a painting tool."""

from contextlib import suppress
from dataclasses import replace

from editor.analysis.finding.removals import Removed, put_back, removed_in_use, take_away
from editor.document.blocks import whole
from editor.document.edits.doors import destination_of, plain_door_at
from editor.document.edits.rule_layers import block_side
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting.auto_layers import AutoLayer, LayerChoice
from editor.painting.auto_surface import AutoSurface
from editor.painting.inks import EraserInk, Ink, PatternInk, ScatterInk, SceneryEraserInk, TerrainInk
from editor.painting.layer_stack import is_under_scenery, without_unseen_erasing
from editor.painting.regions import Region
from editor.painting.shapes import span
from editor.painting.strokes import Stroke, ToolContext, ToolGesture, covered, footprint, paint
from editor.painting.surfaces import RefusedError, pick, refusal
from editor.painting.terrain import terrain_of
from editor.session.asserts import not_none
from editor.session.holding import hold_stamp, hold_terrain
from editor.session.modes import PAINTING, Tool
from editor.session.previews import Preview, PreviewCache, PreviewTask
from editor.session.scenery import left_standing, scenery_rubber
from editor.session.session import Session
from editor.session.surfaces import layer_choice, layer_choice_at, spares_ground, surface_at
from editor.session.tool import PointerTool
from editor.session.wording import some_of
from editor.ui.automapping.state import Automapping
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

_LONGEST_STEP = 48  # a long move is painted in pieces, since the work follows the box around it


def _remark(project: Project, before: Map, after: Map) -> str:
    """What a stroke did that the designer may not expect."""
    for key in after.tilesets[len(before.tilesets) :]:
        tileset, (width, height) = project.tilesets[key], after.cell_size
        size = usual_tile_size(tileset)
        if size and size != (width, height) and not tileset.fit_to_cell:
            return f"These tiles are {size.x}×{size.y}, but this map's cells are {width}×{height}."
    doors = (plain_door_at(after, event.position) for event in after.events[len(before.events) :])
    if any(door and not destination_of(door) for door in doors):
        return "To go inside, choose Place › Interior and click the door."
    if added := [layer.label for layer in after.tiles if not before.layer(layer.id)]:
        return f"The map got the layers that this needs: {some_of(added)}."
    return ""


class PaintTool(PointerTool):
    """With the right button, or as the Pick tool, it takes up what is on the map."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stroke: Stroke | None = None
        self._last_dab: tuple[str | None, OrderedPair] | None = None
        self._picking = False
        self._rubber: SceneryEraserInk | None = None  # as it was when the stroke began
        self._over_scenery: bool | None = None  # as the stroke's first dab has decided
        self._gesture = object()
        self._spared: dict[str, Removed] = {}  # things in use, which the stroke erases only after asking
        self._seed = 0
        self._previews = PreviewCache[Map](session)
        self._pointed_at: Project | None = None  # as it was when the pointer last moved

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        self._picking = secondary or self.session.tools.tool is Tool.PICK
        self._gesture = object()
        self._rubber = self._scenery_rubber()
        self._spared = {}
        self._over_scenery = None
        self._stroke = stroke = Stroke.at(cell) if self._picking else not_none(self._intent())
        if not (self._picking or self._works_by(ToolGesture.SHAPE)):
            self._apply(stroke)  # first, since a notice would drop the preview that this commits
        if self._stroke:
            self.session.set_drag(self)

    def move(self) -> None:
        """During a brush's stroke, only those who watch STROKE hear of what it paints."""
        self._pointed_at = self.session.project
        cell = self.session.pointer.cell
        if self._stroke and cell:
            self._stroke = self._stroke.to(cell)
            if self._works_by(ToolGesture.TRAIL) and not (self._picking or self._has_things()):
                with self.session.mid_stroke():
                    for step in self._stroke.in_steps(_LONGEST_STEP):
                        self._apply(step)
                if self._stroke is None:
                    self.session.set_drag(None)

    def go_on_from(self, cell: OrderedPair) -> bool:
        """Lifts a brush and sets it down there, in the same undo step. Returns False for any other drag."""
        if self._stroke is None or self._picking or not self._works_by(ToolGesture.TRAIL):
            return False
        dx, dy = cell.x - self._stroke.previous.x, cell.y - self._stroke.previous.y
        origin = OrderedPair(self._stroke.origin.x + dx, self._stroke.origin.y + dy)
        self._stroke = Stroke(origin, cell, cell)
        return True

    def release(self) -> None:
        """Asks now about any things in use that the stroke went over."""
        stroke = self._stroke and self._intent()
        if stroke and self._picking:
            self.session.cancel_drag()
            self._pick(span(stroke.origin, stroke.current))
        elif stroke:
            if self._rubber and not (self.has_committed() or self._spared or self.session.selection.region):
                self.session.notify("To erase the ground itself, first take up a ground tile.")
            self._stroke = None
            if self._works_by(ToolGesture.SHAPE):
                self._apply(stroke)
            self._end(stroke)
            self.session.set_drag(None)
        self._erase_spared()

    def cancel(self) -> None:
        """Drops a shape that is being drawn. What a brush has painted stays."""
        self._stroke = None
        self._spared = {}

    def has_committed(self) -> bool:
        return self.session.document.history.is_at(self._gesture)

    def preview(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """After an edit or an undo the map shows as it is, until the pointer moves."""
        drawing = self._stroke is not None and not self._picking and self._works_by(ToolGesture.SHAPE)
        hovering = self.session.pointer.cell and not self._stroke and self._pointed_at is project
        if (drawing or hovering) and self.session.tools.tool in PAINTING:
            with suppress(ValueError):
                preview = self._previews.peek(self._task(game_map, not_none(self._intent())))
                return project, preview.result if preview else game_map
        self._previews.forget()
        return project, game_map

    def marked(self) -> list[Rect]:
        """What is being picked, or else the brush's footprint."""
        pointer = self.session.pointer.cell
        if self._stroke and self._picking:
            return [span(self._stroke.origin, self._stroke.current)]
        if pointer is None or (self._stroke and self._works_by(ToolGesture.SHAPE)):
            return []
        cells = Rect(*pointer, 1, 1)
        if (tool := PAINTING.get(self.session.tools.tool)) and tool.nib and self._may_be_wide():
            with suppress(RefusedError):
                cells = footprint(self.context(), not_none(self._intent()).origin, pointer)
        inside = cells.clipped(whole(self.session.current_map.overrides))
        return [inside] if inside else []

    def _may_be_wide(self) -> bool:
        stamp = self.session.stamp
        return self.session.tools.width > 1 or (stamp is not None and stamp.size != (1, 1))

    def context(self, stroke: Stroke | None = None) -> ToolContext:
        """For this stroke, or else for the selection. Raises RefusedError with nothing to paint with."""
        session, tools = self.session, self.session.tools
        layer, start = layer_choice(session), None
        if stroke and self._works_by(ToolGesture.SPREAD):
            start = stroke.current
            layer = layer_choice_at(session, start)
            if not isinstance(layer, str):
                layer = replace(layer, keeps_details=True)
        elif isinstance(layer, AutoLayer) and tools.tool is Tool.ERASER:
            layer = replace(layer, over_scenery=False)
        elif isinstance(layer, AutoLayer) and stroke and self._stroke:
            layer = replace(layer, over_scenery=self._over_scenery)
        ink, surface = self._ink(layer), surface_at(session, start)
        values = session.value_layer
        side = block_side(session.current_map, values) if values else 1
        return ToolContext(
            session.project, surface, ink, tools.width, tools.filled, session.selection.region, side
        )

    def _ink(self, layer: LayerChoice) -> Ink:
        session, tools = self.session, self.session.tools
        erasing = tools.tool is Tool.ERASER
        rubber = self._rubber if self._stroke else self._scenery_rubber()
        if erasing and rubber:
            return rubber
        if session.terrain and not (erasing and tools.all_layers):
            return TerrainInk(layer, session.terrain, erasing)
        if erasing:
            return EraserInk(surface_at(session))
        if tools.tool is Tool.TERRAIN:
            raise RefusedError("No tileset has a terrain yet. Use Tileset › Mark up terrains.")
        if session.stamp is None and session.value_layer:
            raise RefusedError(
                "There is no value to paint with yet. Add one with the + button of the palette."
            )
        if session.stamp is None:
            raise RefusedError("Choose a tile in the palette first, or right-click one on the map.")
        if tools.random:
            return ScatterInk(layer, session.stamp, self._seed)
        return PatternInk(layer, session.stamp)

    def _scenery_rubber(self) -> SceneryEraserInk | None:
        if self.session.tools.tool is not Tool.ERASER:
            return None
        return scenery_rubber(self.session, self.session.pointer.cell)

    def _works_by(self, gesture: ToolGesture) -> bool:
        tool = PAINTING.get(self.session.tools.tool)
        return tool is not None and tool.gesture is gesture

    def _has_things(self) -> bool:
        """Such a stamp is put down once a click."""
        tools, stamp = self.session.tools, self.session.stamp
        other_ink = tools.tool in (Tool.ERASER, Tool.TERRAIN) or self.session.terrain or tools.random
        return not other_ink and stamp is not None and bool(stamp.things)

    def _intent(self) -> Stroke | None:
        """The stroke that is under way, or else the one that a click would make."""
        pointer = self.session.pointer
        if self._stroke:
            return self._stroke._replace(previous=self._stroke.current, even=pointer.shift)
        if pointer.cell is None:
            return None
        goes_on = pointer.shift and self._works_by(ToolGesture.TRAIL)
        if goes_on and self._last_dab and self._last_dab[0] == self.session.view.map_id:
            return Stroke.at(self._last_dab[1]).to(pointer.cell)
        return Stroke.at(pointer.cell)

    def _task(self, game_map: Map, stroke: Stroke) -> PreviewTask[Map]:
        context, tool = self.context(stroke), PAINTING[self.session.tools.tool]
        erases_what_is_seen = self.session.tools.tool is Tool.ERASER and spares_ground(self.session)
        automapping = Automapping.of(self.session)
        follow = automapping.follower(goes_on=self._stroke is not None and self.has_committed())

        def work() -> Preview[Map]:
            region = covered(tool, context, game_map, stroke)
            if region is None:
                return Preview(None, game_map)
            result = paint(tool, context, game_map, stroke, region)
            if erases_what_is_seen:
                result = without_unseen_erasing(context.project, game_map, result, region.area)
            return Preview(region, follow(context.project, game_map, result))

        reach, spreads = whole(game_map.overrides), tool.gesture is ToolGesture.SPREAD
        if not spreads:
            start = stroke.previous if tool.gesture is ToolGesture.TRAIL else stroke.origin
            reach = footprint(context, start, start).united(footprint(context, start, stroke.current))
        settings = tool, game_map.id, context[1:], automapping.is_on
        return PreviewTask(
            context.project, settings, stroke, work, reach.width * reach.height, anywhere=spreads
        )

    def _apply(self, stroke: Stroke) -> None:
        session, game_map = self.session, self.session.map
        if game_map is None or session.tools.tool not in PAINTING or not session.tools.mode.paints:
            return
        try:
            task = self._task(game_map, stroke)
            if task.is_slow:  # a progress dialog would swallow the button's release
                self._end(stroke)
            done = self._previews.wait_for(task)
        except ValueError as error:
            session.notify(refusal(error))
            return
        if done and session.selection.region and not done.region and stroke.previous == stroke.current:
            session.notify("Only the selection can be painted. Esc clears it.")
        elif done:
            self._note_first_dab(game_map, done.region)
            self._commit(game_map, done.result)
            left = self._rubber and left_standing(self._rubber.surface, game_map, done.result)
            if remark := left or _remark(session.project, game_map, done.result):
                session.notify(remark)

    def _note_first_dab(self, game_map: Map, region: Region | None) -> None:
        """A brush that sets out on open ground passes under a house. One that sets out on it paints it."""
        undecided = self._over_scenery is None and isinstance(layer_choice(self.session), AutoLayer)
        if undecided and region and self._works_by(ToolGesture.TRAIL):
            self._over_scenery = is_under_scenery(self.session.project, game_map, region)

    def _commit(self, game_map: Map, result: Map) -> None:
        """No question can be asked while the button is down, so things in use stay until it is released."""
        before = self.session.project
        project = before.put(result)
        if removed := removed_in_use(before, project):
            self._spared |= {each.thing.id: each for each in removed}
            project = put_back(project, removed, before)
            if project.maps[result.id] == game_map:
                return
        self.session.document.commit(self._label(), project, self._gesture)

    def _erase_spared(self) -> None:
        """If they are to stay, the stroke is undone, since they would be left on empty cells."""
        spared = list(self._spared.values())
        self._spared = {}
        if spared:
            erased = self.session.commit(
                self._label(), take_away(self.session.project, spared), self._gesture
            )
            if not erased and self.has_committed():
                self.session.document.undo()

    def _label(self) -> str:
        session, tool = self.session, self.session.tools.tool
        if tool is Tool.BRUSH and session.stamp and session.stamp.label:
            return session.stamp.label
        kind = session.terrain and session.terrain.find(session.project)
        if value_set := session.value_set:
            held = session.stamp.places_in(value_set.id) if session.stamp and tool is not Tool.ERASER else ()
            name = value_set.stored(held[0]).description if len(held) == 1 else ""
            return f"{PAINTING[tool].verb} {name or 'values'}"
        if kind and tool is not Tool.ERASER:
            return f"{PAINTING[tool].verb} {kind.name}"
        return f"{PAINTING[tool].verb} {session.tools.mode.value.title.lower()}"

    def _end(self, stroke: Stroke) -> None:
        self._stroke = None
        self._seed += 1
        self._last_dab = self.session.view.map_id, stroke.current

    def _pick(self, cells: Rect) -> None:
        session, project, game_map = self.session, self.session.project, self.session.current_map
        area = cells.clipped(whole(game_map.overrides))
        if area is None:
            return
        region = Region.of(area)
        surface, stamp = surface_at(session, region.corner), None
        if isinstance(surface, AutoSurface):
            stamp = surface.pick(project, game_map, region)
        if stamp is None or stamp.is_empty:
            stamp = pick(project, game_map, surface, region)
        terrain = None
        if session.terrain and stamp.size == (1, 1) and stamp.planes:
            terrain = terrain_of(project, game_map, int(stamp.planes[0].cells[0, 0]))
        if stamp.is_empty:
            session.set_tool(Tool.ERASER)
        elif terrain:
            hold_terrain(session, terrain)
        else:
            hold_stamp(session, stamp)
