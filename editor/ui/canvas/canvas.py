"""The main map view: follows the workspace, and hands the pointer to the current tool."""

import threading
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QEnterEvent, QFocusEvent, QPainter, QPaintEvent

from editor.analysis.debugging.supposing import active_pages, pages_rest_on
from editor.document.edits.thing_edits import Standing, standing_on
from editor.painting.regions import load_labelling
from editor.render.overlays.encounter_regions import RegionRenderer
from editor.render.overlays.highlight import SELECTED, paint_region
from editor.render.overlays.passability import PassabilityRenderer
from editor.render.viewport import Viewport, cell_rect, cells_under
from editor.ui.canvas.conflict_marks import ConflictMarks
from editor.ui.canvas.empty_note import EmptyNote
from editor.ui.canvas.live_figures import LiveFigures
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.marks import paint_standing
from editor.ui.canvas.measuring import PathPainter, choose_end
from editor.ui.canvas.painting import Painting
from editor.ui.canvas.place_picker import ask_marker
from editor.ui.canvas.placing import AskRecipe, Placing
from editor.ui.canvas.reach_overlay import ReachOverlay
from editor.ui.canvas.scout import Scout
from editor.ui.canvas.selecting import Selecting
from editor.ui.common.modes import SELECTING, Mode, Tool
from editor.ui.common.widgets import NO_MAPS, paint_advice
from editor.ui.state.workspace import Workspace
from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.scene.placement import sprite_reach

_DIMMED = _GHOST = 0.3


class Canvas(MapView):
    entered = Signal()  # by the pointer

    def __init__(self, workspace: Workspace, ask_recipe: AskRecipe) -> None:
        super().__init__(workspace.renderer)
        self._workspace = workspace
        self.setProperty("role", "map")
        self._view = workspace.view
        self._marked: tuple[list[Rect], object] = [], None
        self._passability = PassabilityRenderer()
        self._active_pages: dict[str, int | None] = {}
        self._regions = RegionRenderer()
        self.painting = Painting(workspace, self)
        self.selecting = Selecting(workspace, self)
        self.placing = Placing(workspace, self, partial(ask_marker, self, workspace), ask_recipe)
        self.live_figures = LiveFigures(workspace, self)
        self.empty_note = EmptyNote(workspace, self)
        self.scout = Scout(self, workspace)
        self._reach = ReachOverlay(self, self.scout)
        self.painter.overlays += (ConflictMarks().paint, self._paint_overlays)
        self.painter.overlays.append(PathPainter(workspace, self.scout).paint)
        workspace.watch(lambda: id(workspace.project.conflicts), self.surface.update)
        self.pressed.connect(self._press)
        self.pointed.connect(self._point)
        self.released.connect(self._release)
        self.modified.connect(self._refresh)
        self.double_clicked.connect(lambda cell: self._measuring or self.hand().double_click(cell))
        workspace.watch(lambda: workspace.project.sprites, self._measure_sprites)
        workspace.watch(self._footing, self.drop_drag)
        workspace.watch(self._supposition, self._turn_pages)
        workspace.changed.connect(self._refresh)
        workspace.live.changed.connect(self._refresh)
        workspace.reveal.connect(self.bring_into_sight)
        workspace.watch(lambda: workspace.view.tool in (Tool.FILL, Tool.WAND), self._prepare_tool)

    def hand(self) -> Painting | Selecting | Placing:
        view = self._workspace.view
        if not view.mode.paints:
            return self.placing
        return self.selecting if view.tool in SELECTING and not self.painting.busy else self.painting

    @property
    def _measuring(self) -> bool:
        return self._workspace.view.tool is Tool.PATH

    @property
    def dragging(self) -> bool:
        return self.painting.busy or self.selecting.busy

    def drop_drag(self) -> bool:
        """Ends a drag with nothing more done. Returns whether there was one."""
        dragging = self.dragging
        for hand in (self.painting, self.selecting):
            hand.cancel()
        if dragging:
            self._workspace.set()
        return dragging

    def _measure_sprites(self) -> None:
        self._figure_reach = self.live_figures.reach = sprite_reach(self._workspace.project)

    def _supposition(self) -> object:
        workspace, view = self._workspace, self._workspace.view
        return view.switches and (view.supposed, pages_rest_on(workspace.project, workspace.map))

    def _turn_pages(self) -> None:
        workspace, view, game_map = self._workspace, self._workspace.view, self._workspace.map
        shown = active_pages(workspace.project, game_map, view.supposed) if game_map and view.switches else {}
        if shown != self._active_pages:
            self._active_pages = shown
            self.surface.update()

    def _page_shown(self, standing: Standing) -> tuple[int, bool]:
        """And whether it is faint: under the chosen switches it would be away, or have no sprite."""
        view, thing = self._workspace.view, standing.thing
        edited = view.page if standing.subject == view.subject else 0
        page = self._active_pages.get(thing.id, edited) if thing else 0
        if page is None or not isinstance(thing, Placement) or page >= len(thing.pages):
            return 0, page is None
        return page, view.switches and thing.pages[page].sprite is None

    def _footing(self) -> object:
        """A drag does not outlast any of this."""
        view = self._workspace.view
        return self._workspace.document, view.map_id, view.layer_id, view.mode, view.tool, view.world

    def _prepare_tool(self) -> None:
        if self._workspace.view.tool in (Tool.FILL, Tool.WAND):
            threading.Thread(target=load_labelling).start()

    def _press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        hand, workspace = self.hand(), self._workspace
        wanted = button is Qt.MouseButton.LeftButton and workspace.map and workspace.map.contains(cell)
        if workspace.live.take_click(workspace.view.map_id or "", cell if wanted else None):
            return
        if self._measuring:
            choose_end(workspace, cell, button)
        elif not self.drop_drag():  # a second button cancels
            picks = hand is self.selecting and button is Qt.MouseButton.RightButton
            (self.painting if picks else hand).press(cell, button, modifiers)
        self._refresh()

    def _point(self, cell: OrderedPair | None) -> None:
        for hand in (self.painting, self.selecting, self.placing):
            hand.point(None if self._measuring else cell)
        self._refresh()

    def _release(self) -> None:
        # All, since the tool may have changed while the button was down.
        for hand in (self.painting, self.selecting, self.placing):
            hand.release()
        self._refresh()

    def _refresh(self) -> None:
        workspace, view, hand = self._workspace, self._workspace.view, self.hand()
        if workspace.map is None:
            self.show_map(workspace.project, None)
            return
        asked = workspace.live.asking or self._measuring
        project, shown = (
            (workspace.project, workspace.map) if asked else hand.shown(workspace.project, workspace.map)
        )
        if view.dim and view.mode is Mode.TILES:
            layers = (
                each if each.id == view.layer_id else each.swap(opacity=each.opacity * _DIMMED)
                for each in shown.tiles
            )
            shown = shown.swap(tiles=tuple(layers))
        self.painter.show_grid, self.painter.animate = view.grid, view.animate
        self.show_map(project, shown)
        marked = (
            [] if self._measuring else hand.marked(shown),
            self.selecting.drawn if hand is self.selecting else None,
        )
        if (view is not self._view and view != self._view) or hand is self.placing:
            self.surface.update()
        elif marked != self._marked:
            for cells in (*self._marked[0], *marked[0]):
                self.redraw(cell_rect(shown, cells))
        self._view, self._marked = view, marked
        grabs = hand is self.selecting and hand.would_grab()
        self.show_cursor(
            Qt.CursorShape.CrossCursor if asked else Qt.CursorShape.SizeAllCursor if grabs else None
        )

    def _paint_overlays(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        view, hand = self._workspace.view, self.hand()
        self._reach.paint(painter, game_map, viewport)
        if view.mode is Mode.PASSABILITY or view.overlay:
            # Two washes, one over the other, could not be read.
            self._passability.paint(painter, project, game_map, viewport, marks_only=view.reach)
        if view.mode is Mode.REGIONS:
            self._regions.paint(painter, game_map, viewport)
        opacity = 0.5 if view.mode in (Mode.PASSABILITY, Mode.REGIONS) else 1
        near = cells_under(game_map, viewport.map_area()).widened(self._figure_reach)
        for standing in standing_on(project, game_map, not view.mode.paints, near):
            page, faint = self._page_shown(standing)
            # While the game runs here, a figure's place is only where it began.
            faint |= bool(self.live_figures.figures) and isinstance(standing.thing, Placement | None)
            painter.setOpacity(opacity * _GHOST if faint else opacity)
            paint_standing(
                painter,
                self.renderer.art,
                project,
                game_map,
                viewport,
                standing,
                not view.mode.paints,
                page,
            )
        painter.setOpacity(1)
        self.live_figures.paint(painter, project, game_map, viewport)
        if view.region and hand is self.painting:
            paint_region(painter, game_map, viewport, view.region, SELECTED)
        if not self._measuring:
            hand.paint(painter, project, game_map, viewport)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if self._workspace.map is None:
            paint_advice(self.surface, NO_MAPS)

    def enterEvent(self, event: QEnterEvent | None) -> None:
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        super().focusOutEvent(event)
        self.update()  # its frame shows whether it has the keys
