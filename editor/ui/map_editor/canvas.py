"""The main map view: follows the session, and reports the pointer to its tools."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent

from editor.document.edits.thing_edits import standing_as, thing_of
from editor.painting.regions import Region
from editor.render.parallax_preview import has_parallax, with_parallax
from editor.render.viewport import Viewport
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.previews import PreviewCache
from editor.session.session import Session
from editor.ui.custom_types.overlay import PropertyOverlay
from editor.ui.cutscenes.overlay import StageOverlay
from editor.ui.entities.cell_menu import show_cell_menu
from editor.ui.entities.overlay import PlacingOverlay, ThingOverlay
from editor.ui.entities.tool import PlaceTool
from editor.ui.lighting.overlay import LightingOverlay
from editor.ui.map_editor.tool import ToolInput
from editor.ui.objects.overlay import ObjectOverlay
from editor.ui.objects.tool import ObjectTool
from editor.ui.objects.view_input import ObjectInput
from editor.ui.painting.empty_note import EmptyNote
from editor.ui.passability.overlay import PassabilityOverlay
from editor.ui.playtest.overlay import LiveOverlay
from editor.ui.playtest.state import Playback
from editor.ui.problems.overlay import ProblemOverlay
from editor.ui.reach.actions import MeasureTool
from editor.ui.reach.analysis import ReachAnalysis
from editor.ui.reach.overlay import PathOverlay, ReachOverlay
from editor.ui.regions.overlay import RegionOverlay
from editor.ui.rules.overlay import RuleOverlay, ValueOverlay
from editor.ui.rules.tool import RuleTool
from editor.ui.selection.overlay import SelectionOverlay
from editor.ui.selection.tool import SelectTool
from editor.ui.teamwork.overlay import ConflictOverlay
from editor.ui.tint.overlay import TintOverlay
from editor.ui.viewers.map_painter import Overlay
from editor.ui.viewers.map_view import MapView, SessionOverlay
from editor.ui.viewers.marks import paint_outline
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import NO_MAPS, paint_placeholder
from editor.ui.world.neighbours import NeighbourOverlay
from engine.model.geometry import OrderedPair
from engine.model.layer_tree import layer_fields
from engine.model.layers import LayerGroup
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.projection import cell_rect

_DIMMED = 0.3


class Outlines(Overlay):
    """Around the brush's footprint, or what is being picked."""

    marks: Sequence[Rect | Region] = ()

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        for cells in self.marks:
            if isinstance(cells, Rect):
                paint_outline(painter, viewport.cells_to_device(game_map, cells))


class _FoundThing(SessionOverlay):
    """Outlines what the inspector shows while a mode paints, since going to a thing changes no mode."""

    topics = Change.SUBJECT, Change.MODE

    def is_wanted(self) -> bool:
        session = self.session
        return session.tools.mode.paints and thing_of(session.project, session.selection.subject) is not None

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        if found := standing_as(project, game_map, self.session.selection.subject):
            paint_outline(painter, viewport.to_device(cell_rect(game_map, found.area)))


class Canvas(MapView):
    entered = Signal()  # by the pointer

    def __init__(self, session: Session) -> None:
        super().__init__(renderer_of(session))
        self._session = session
        self._input, self._playback = ToolInput.of(session), Playback.of(session)
        self.setProperty("role", "map")
        self.empty_note = EmptyNote(session, self)
        self.reach = ReachAnalysis(self, session)
        self._outlines = Outlines()
        self._objects = ObjectInput(session, self)
        self._add_overlays()
        self.traced.connect(self._trace)
        self.scrolled.connect(self._follow_scroll)
        self.pressed.connect(self._press)
        self.pointed.connect(self._move)
        self.released.connect(self._release)
        self.modified.connect(self._follow_keys)
        self.double_clicked.connect(self._input.double_click)
        session.requests.reveal.connect(self.scroll_into_view)
        PlaceTool.of(session).menu_wanted.connect(partial(show_cell_menu, self, session))
        session.notices.subscribe(self.surface.update, Change.OVERLAYS)
        shown = Change.PROJECT, Change.MAP, Change.LAYER, Change.OVERLAYS
        previewed = Change.TOOL_OPTIONS, Change.BRUSH, Change.REGION, Change.DRAG, PreviewCache, Playback
        session.watch(self._refresh, *shown, *previewed, Change.MODE, ToolInput, ObjectTool, RuleTool)

    def _add_overlays(self) -> None:
        """The lowest first."""
        session = self._session
        self.neighbours = NeighbourOverlay(session, self)
        TintOverlay(session, self)
        under_things = LightingOverlay(session, self, over_things=False)
        ConflictOverlay(session, self)
        ReachOverlay(self.reach, self)
        PassabilityOverlay(session, self)
        RegionOverlay(session, self)
        ValueOverlay(session, self)
        ObjectOverlay(session, self)
        things, live = ThingOverlay(session, self), LiveOverlay(session, self)
        self._lighting = under_things, LightingOverlay(session, self, over_things=True)
        stage = StageOverlay(session, self)
        things.playing_here = lambda: self._is_played() or live.shown or stage.shown
        live.stands_back = lambda: stage.shown
        SelectionOverlay(session, self)
        self.painter.overlays.append(self._outlines)
        RuleOverlay(session, self)
        PropertyOverlay(session, self)
        PlacingOverlay(session, self)
        PathOverlay(self.reach, self)
        _FoundThing(session, self)
        self.problems = ProblemOverlay(session, self)

    def tool_overlays(self, elsewhere: bool) -> list[Overlay]:
        """Those that the mode and the tool in hand need, for a picture of this map or one `elsewhere`."""
        kinds: tuple[type[Overlay], ...] = PassabilityOverlay, RegionOverlay, PlacingOverlay, PathOverlay
        if not elsewhere:
            kinds += (SelectionOverlay, ValueOverlay)
        if not self._session.tools.mode.paints:
            kinds += (ThingOverlay, ObjectOverlay)
        return [each for each in self.painter.overlays if each.shown and isinstance(each, kinds)]

    def _is_played(self) -> bool:
        run = self._playback.run
        return run is not None and run.state.party().map_id == self._session.view.map_id

    def _press(self, cell: OrderedPair, secondary: bool) -> None:
        self._input.press(cell, secondary)
        self._refresh()

    def _move(self, cell: OrderedPair | None) -> None:
        self._input.move(cell)
        self._refresh()

    def _release(self) -> None:
        self._input.release()
        self._refresh()

    def _follow_keys(self) -> None:
        self.tell_keys(self._session.pointer)
        self._objects.follow_pointer()
        self._refresh()

    def _trace(self) -> None:
        if self._objects.follow_pointer():
            self._refresh()

    def _follow_scroll(self) -> None:
        """Layers with parallax move by another distance than the rest, so all is drawn again."""
        session = self._session
        session.pointer.zoom = self.zoom
        if session.map and session.overlays.parallax and has_parallax(session.map):
            self._refresh()

    def _with_parallax(self, game_map: Map) -> Map:
        """A tile layer that was chosen to paint on lies on its cells."""
        session, pointer = self._session, self._session.pointer
        pointer.view_middle = None
        if not (session.overlays.parallax and has_parallax(game_map)):
            return game_map
        middle, (width, height) = self.sight().center(), game_map.cell_size
        pointer.view_middle = middle.x() * width, middle.y() * height
        is_painted = session.tools.mode is Mode.TILES and session.selection.layer_chosen
        held = session.marked_layer if is_painted else None
        return with_parallax(game_map, pointer.view_middle, held.id if isinstance(held, Layer) else None)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if not (event and self._objects.take_key(event)):
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        session, tool = self._session, self._input.tool
        project, shown = session.project, session.map
        if shown is None:
            self.show_map(project, None)
            return
        if not (self._playback.asking or self._input.elsewhere):
            project, shown = tool.preview(project, shown)
        if session.overlays.dim and session.tools.mode is Mode.TILES:
            shown = _dimmed(shown, but=session.selection.layer_id)
        elif session.overlays.dim and session.tools.mode is Mode.OBJECTS and session.object_layer:
            shown = _dimmed(shown, but=session.object_layer.id)
        shown = self._with_parallax(shown)
        self.painter.show_grid, self.painter.animate = session.overlays.grid, session.overlays.animate
        self.show_map(project, shown)
        for lighting in self._lighting:
            lighting.follow(project, shown)
        self._show_marks(shown, tool.marked())
        if self._playback.asking or isinstance(tool, MeasureTool | RuleTool):
            self.show_cursor(Qt.CursorShape.CrossCursor)
        elif isinstance(tool, ObjectTool):
            self.show_cursor(self._objects.cursor())
        elif isinstance(tool, SelectTool) and tool.would_grab():
            self.show_cursor(Qt.CursorShape.SizeAllCursor)
        else:
            self.show_cursor(None)

    def _show_marks(self, game_map: Map, marks: Sequence[Rect | Region] | None) -> None:
        if marks is None:
            self.surface.update()
        elif marks != self._outlines.marks:
            for cells in (*self._outlines.marks, *marks):
                self.redraw(cell_rect(game_map, cells.area if isinstance(cells, Region) else cells))
        self._outlines.marks = marks or ()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if self._session.view.map_id is None:
            paint_placeholder(self.surface, NO_MAPS)

    def enterEvent(self, event: QEnterEvent | None) -> None:
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        super().focusOutEvent(event)
        self.update()  # its frame shows whether it has the keys


def _dimmed(game_map: Map, but: str | None) -> Map:
    layers = [
        each if each.id == but or isinstance(each, LayerGroup) else each.swap(opacity=each.opacity * _DIMMED)
        for each in game_map.all_layers
    ]
    return game_map.swap(**layer_fields(layers))
