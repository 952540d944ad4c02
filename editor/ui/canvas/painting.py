"""What the pointer does with a painting tool."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from editor.analysis.finding.removals import Removed, put_back, removed_in_use, take_away
from editor.document.blocks import whole
from editor.document.edits.doors import destination_of, plain_door_at
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting.auto_layers import AutoLayer, LayerChoice
from editor.painting.auto_surface import AutoSurface
from editor.painting.inks import Ink, Landscape, Pattern, Rubber, Scatter, SceneryRubber
from editor.painting.layer_stack import is_under_scenery, without_unseen_erasing
from editor.painting.regions import Region
from editor.painting.shapes import span
from editor.painting.strokes import Gesture, Kit, Stroke, covered, footprint, paint
from editor.painting.surfaces import RefusedError, pick, refusal
from editor.painting.terrain import terrain_of
from editor.render.viewport import Viewport, cell_rect
from editor.ui.canvas.foresight import MOST_AT_ONCE, Answer, Foresight, Question
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.marks import paint_outline
from editor.ui.common.binding import present
from editor.ui.common.messages import some_of
from editor.ui.common.modes import PAINTING, Tool
from editor.ui.state.scenery import left_standing, scenery_rubber
from editor.ui.state.view import spares_ground
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

_LONGEST_STEP = 48  # a long move is painted in pieces, since the work follows the box around it


def _remark(project: Project, before: Map, after: Map) -> str:
    """What a stroke did that the designer may not expect."""
    for key in after.tilesets[len(before.tilesets) :]:
        tileset, (width, height) = project.tilesets[key], after.cell_size
        if (size := usual_tile_size(tileset)) and size != (width, height) and not tileset.fit_to_cell:
            return f"These tiles are {size.x}×{size.y}, but this map's cells are {width}×{height}."
    doors = (plain_door_at(after, event.position) for event in after.events[len(before.events) :])
    if any(door and not destination_of(door) for door in doors):
        return "To go inside, choose Place › Interior and click the door."
    added = [layer.label for layer in after.tiles if not before.layer(layer.id)]
    return f"The map got the layers that this needs: {some_of(added)}." if added else ""


class Painting:
    def __init__(self, workspace: Workspace, canvas: MapView) -> None:
        self._workspace = workspace
        self._canvas = canvas
        self._pointer: OrderedPair | None = None
        self._stroke: Stroke | None = None
        self._last_dab: tuple[str | None, OrderedPair] | None = None
        self._picking = False
        self._rubber: SceneryRubber | None = None  # as it was when the stroke began
        self._over_scenery: bool | None = None  # as the stroke's first dab has decided
        self._gesture = object()
        self._spared: dict[str, Removed] = {}  # things in use, which the stroke erases only after asking
        self._seed = 0
        self._foresight: Foresight[Map] = Foresight(canvas)
        self._pointed_at: Project | None = None

    @property
    def busy(self) -> bool:
        return self._stroke is not None

    @property
    def has_painted(self) -> bool:
        """The stroke under way is already the latest undo step."""
        return self.busy and self._workspace.document.history.is_at(self._gesture)

    def press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        workspace = self._workspace
        self._picking = button is Qt.MouseButton.RightButton or workspace.view.tool is Tool.PICK
        self._pointer, self._gesture = cell, object()
        self._rubber, self._spared, self._over_scenery = self._scenery(), {}, None
        self._stroke = stroke = Stroke.at(cell) if self._picking else present(self._intent())
        if not (self._picking or self._works_by(Gesture.SHAPE)):
            self._apply(stroke)

    def point(self, cell: OrderedPair | None) -> None:
        self._pointer, self._pointed_at = cell, self._workspace.project
        if self._stroke and cell:
            self._stroke = self._stroke.to(cell)
            if self._works_by(Gesture.TRAIL) and not (self._picking or self._has_things()):
                with self._workspace.mid_stroke():
                    for step in self._stroke.in_steps(_LONGEST_STEP):
                        self._apply(step)
                if self._stroke is None:
                    self._workspace.set()

    def release(self) -> None:
        stroke = self._intent() if self._stroke else None
        if stroke and self._picking:
            self._stroke = None
            self._pick(span(stroke.origin, stroke.current))
        elif stroke:
            if self._rubber and not (self.has_painted or self._spared or self._workspace.view.region):
                self._workspace.notice.emit("To erase the ground itself, first take up a ground tile.")
            self._stroke = None
            if self._works_by(Gesture.SHAPE):
                self._apply(stroke)
            self._end(stroke)
            self._workspace.set()
        self._erase_spared()

    def cancel(self) -> None:
        """Drop a shape that is being drawn. What a brush has painted stays."""
        self._stroke, self._spared = None, {}

    def double_click(self, cell: OrderedPair) -> None:
        """Just a second dab."""

    def shown(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """The map as a click, or letting go, would leave it. After an edit or an undo it shows as it is."""
        drawing = self._stroke is not None and not self._picking and self._works_by(Gesture.SHAPE)
        hovering = self._pointer and not self._stroke and self._pointed_at is project
        if (drawing or hovering) and self._workspace.view.tool in PAINTING:
            with suppress(ValueError):
                preview = self._foresight.peek(*self._task(game_map, present(self._intent())))
                return project, preview.result if preview else game_map
        self._foresight.forget()
        return project, game_map

    def marked(self, game_map: Map) -> list[Rect]:
        """What `paint` draws on, in cells."""
        if self._stroke and self._picking:
            return [span(self._stroke.origin, self._stroke.current)]
        if self._pointer is None or (self._stroke and self._works_by(Gesture.SHAPE)):
            return []
        cells = Rect(*self._pointer, 1, 1)
        if (tool := PAINTING.get(self._workspace.view.tool)) and tool.nib:
            with suppress(RefusedError):
                cells = footprint(self.kit(), present(self._intent()).origin, self._pointer)
        inside = cells.clipped(whole(game_map.overrides))
        return [inside] if inside else []

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        for cells in self.marked(game_map):
            paint_outline(painter, viewport.to_device(cell_rect(game_map, cells)))

    def kit(self, stroke: Stroke | None = None) -> Kit:
        """For this stroke, or else for the selection. Raises RefusedError with nothing to paint with."""
        workspace, view = self._workspace, self._workspace.view
        layer, start = workspace.layer_choice, None
        if stroke and self._works_by(Gesture.SPREAD):
            start = stroke.current
            layer = workspace.layer_choice_at(start)
            layer = layer if isinstance(layer, str) else replace(layer, keeps_details=True)
        elif isinstance(layer, AutoLayer) and view.tool is Tool.ERASER:
            layer = replace(layer, over_scenery=False)
        elif isinstance(layer, AutoLayer) and stroke and self._stroke:
            layer = replace(layer, over_scenery=self._over_scenery)
        ink = self._ink(layer)
        return Kit(workspace.project, workspace.surface_at(start), ink, view.width, view.filled, view.region)

    def _ink(self, layer: LayerChoice) -> Ink:
        workspace, view = self._workspace, self._workspace.view
        erasing = view.tool is Tool.ERASER
        if erasing and (rubber := self._rubber if self._stroke else self._scenery()):
            return rubber
        if workspace.terrain and not (erasing and view.all_layers):
            return Landscape(layer, workspace.terrain, erasing)
        if erasing:
            return Rubber(workspace.surface)
        if view.tool is Tool.TERRAIN:
            raise RefusedError("No tileset has a terrain yet. Use Tileset › Mark up terrains.")
        if workspace.stamp is None:
            raise RefusedError("Choose a tile in the palette first, or right-click one on the map.")
        return Scatter(layer, workspace.stamp, self._seed) if view.random else Pattern(layer, workspace.stamp)

    def _scenery(self) -> SceneryRubber | None:
        view, game_map = self._workspace.view, self._workspace.map
        if game_map is None or view.tool is not Tool.ERASER:
            return None
        return scenery_rubber(self._workspace.project, view, game_map, self._pointer)

    def _works_by(self, gesture: Gesture) -> bool:
        tool = PAINTING.get(self._workspace.view.tool)
        return tool is not None and tool.gesture is gesture

    def _has_things(self) -> bool:
        """Such a stamp is put down once a click."""
        view, stamp = self._workspace.view, self._workspace.stamp
        other_ink = view.tool in (Tool.ERASER, Tool.TERRAIN) or self._workspace.terrain or view.random
        return not other_ink and stamp is not None and bool(stamp.things)

    def _intent(self) -> Stroke | None:
        """The stroke that is under way, or else the one that a click would make."""
        shift, view = bool(self._canvas.modifiers & Qt.KeyboardModifier.ShiftModifier), self._workspace.view
        if self._stroke or not self._pointer:
            return self._stroke and self._stroke._replace(previous=self._stroke.current, even=shift)
        brushing = self._works_by(Gesture.TRAIL)
        if shift and brushing and self._last_dab and self._last_dab[0] == view.map_id:
            return Stroke.at(self._last_dab[1]).to(self._pointer)
        return Stroke.at(self._pointer)

    def _task(self, game_map: Map, stroke: Stroke) -> tuple[Question, Callable[[], Answer[Map]], bool]:
        view = self._workspace.view
        kit, tool = self.kit(stroke), PAINTING[view.tool]
        erases_what_is_seen = view.tool is Tool.ERASER and spares_ground(view)

        def work() -> Answer[Map]:
            region = covered(tool, kit, game_map, stroke)
            result = paint(tool, kit, game_map, stroke, region) if region else game_map
            if region and erases_what_is_seen:
                result = without_unseen_erasing(kit.project, game_map, result, region.area)
            return Answer(region, result)

        reach, spreads = whole(game_map.overrides), tool.gesture is Gesture.SPREAD
        if not spreads:
            start = stroke.previous if tool.gesture is Gesture.TRAIL else stroke.origin
            reach = footprint(kit, start, start).united(footprint(kit, start, stroke.current))
        question = Question(kit.project, (tool, game_map.id, kit[1:]), stroke, anywhere=spreads)
        return question, work, reach.width * reach.height > MOST_AT_ONCE

    def _apply(self, stroke: Stroke) -> None:
        workspace, view, game_map = self._workspace, self._workspace.view, self._workspace.map
        if game_map is None or view.tool not in PAINTING or not view.mode.paints:
            return
        try:
            question, work, slow = self._task(game_map, stroke)
            if slow:  # a progress dialog would swallow the button's release
                self._end(stroke)
            answer = self._foresight.settle(question, work, slow)
        except ValueError as error:
            workspace.notice.emit(refusal(error))
            return
        if answer and view.region and not answer.region and stroke.previous == stroke.current:
            workspace.notice.emit("Only the selection can be painted. Esc clears it.")
        elif answer:
            self._note_first_dab(game_map, answer.region)
            self._commit(answer.result)
            left = self._rubber and left_standing(self._rubber.surface, game_map, answer.result)
            if remark := left or _remark(workspace.project, game_map, answer.result):
                workspace.notice.emit(remark)

    def _note_first_dab(self, game_map: Map, region: Region | None) -> None:
        """A brush that sets out on open ground passes under a house. One that sets out on it paints it."""
        chosen_for_it = isinstance(self._workspace.layer_choice, AutoLayer)
        if self._over_scenery is None and region and chosen_for_it and self._works_by(Gesture.TRAIL):
            self._over_scenery = is_under_scenery(self._workspace.project, game_map, region)

    def _commit(self, result: Map) -> None:
        """No question can be asked while the button is down, so things in use stay until it is released."""
        workspace, before = self._workspace, self._workspace.project
        project = before.put(result)
        if removed := removed_in_use(before, project):
            self._spared |= {each.thing.id: each for each in removed}
            project = put_back(project, removed, before)
            project = before if project.maps[result.id] == before.maps[result.id] else project
        workspace.document.commit(self._label(), project, self._gesture)

    def _erase_spared(self) -> None:
        """If they are to stay, the stroke is undone, since they would be left on empty cells."""
        workspace, spared, self._spared = self._workspace, list(self._spared.values()), {}
        if not spared:
            return
        erased = workspace.commit(self._label(), take_away(workspace.project, spared), self._gesture)
        if not erased and workspace.document.history.is_at(self._gesture):
            workspace.document.undo()

    def _label(self) -> str:
        workspace, view = self._workspace, self._workspace.view
        kind = workspace.terrain.find(workspace.project) if workspace.terrain else None
        if view.tool is Tool.BRUSH and workspace.stamp and workspace.stamp.label:
            return workspace.stamp.label
        what = kind.name if kind and view.tool is not Tool.ERASER else view.mode.value.title.lower()
        return f"{PAINTING[view.tool].verb} {what}"

    def _end(self, stroke: Stroke) -> None:
        self._stroke, self._seed = None, self._seed + 1
        self._last_dab = self._workspace.view.map_id, stroke.current

    def _pick(self, cells: Rect) -> None:
        workspace, game_map = self._workspace, self._workspace.map
        area = cells.clipped(whole(game_map.overrides)) if game_map else None
        if not game_map or not area:
            return
        given, surface = (workspace.project, game_map), workspace.surface_at(Region.of(area).corner)
        stamp = surface.pick(*given, Region.of(area)) if isinstance(surface, AutoSurface) else None
        if stamp is None or stamp.is_empty:
            stamp = pick(*given, surface, Region.of(area))
        single = stamp.size == (1, 1) and stamp.planes
        if stamp.is_empty:
            workspace.set_tool(Tool.ERASER)
        elif (
            workspace.terrain
            and single
            and (found := terrain_of(workspace.project, game_map, int(stamp.planes[0].cells[0, 0])))
        ):
            workspace.hold_terrain(found)
        else:
            workspace.hold(stamp)
