"""Drives the tools from the running game's picture. It is told of pixels, and finds cells and figures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from editor.painting.regions import Region
from editor.session.callbacks import Callbacks
from editor.session.modes import PAINTING, Tool
from editor.session.notices import Change
from editor.session.previews import PreviewCache
from editor.session.session import Session
from editor.ui.entities.tool import PlaceTool
from editor.ui.map_editor.figure_drag import FigureDrag, subject_of
from editor.ui.map_editor.tool import ToolInput
from editor.ui.painting.tool import PaintTool
from editor.ui.playtest.actions import edit_running_command
from editor.ui.playtest.state import GameChange, GameLayout, Playback
from editor.ui.selection.tool import SelectTool
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.compose import Framing, framing_of
from engine.scene.draw import Rect
from engine.scene.pointing import covered_areas, figure_at
from engine.state.entities import MapEntity
from engine.state.game import GameState


class EditedView(NamedTuple):
    """The game as the tools see it: with the latest edits, even at a moment that was rewound to."""

    project: Project
    state: GameState
    framing: Framing


class ToolPreview(NamedTuple):
    project: Project
    map: Map
    marks: Sequence[Rect | Region]


class GameInput:
    """Pointing changes nothing, even if the canvas shows another map. A press turns it to the game's."""

    def __init__(self, session: Session) -> None:
        self.changed = Callbacks[()]()  # the picture should be drawn again
        self.view: EditedView | None = None  # while the pointer is on the game's map, or drags
        self.figure: MapEntity | None = None  # whom a click would select
        self.preview: ToolPreview | None = None
        self.may_paint = False  # if not, a click in a mode that paints only gives the game the keys
        self._session, self._playback, self._tools = session, Playback.of(session), ToolInput.of(session)
        self._window = OrderedPair(1, 1)
        self._pixel: OrderedPair | None = None
        self._map_id = ""
        self._cell: OrderedPair | None = None  # as the tool was last told
        self._held: Framing | None = None  # the camera stands still while the button is down
        self._offset = OrderedPair(0, 0)  # of a drag, from the cell under the pointer to the one it means
        self._figure_drag: FigureDrag | None = None
        previewed = (
            Change.PROJECT,
            Change.LAYER,
            Change.TOOL_OPTIONS,
            Change.BRUSH,
            Change.REGION,
            Change.DRAG,
        )
        self._watchers = (
            session.notices.subscribe(self.abandon, GameChange.RUN),
            session.notices.subscribe(
                self._follow_game, GameChange.MOMENT, GameLayout, Change.MAP, Change.TOOL
            ),
            session.notices.subscribe(self._work_out_preview, *previewed, PreviewCache),
        )
        self.move(self._window, None)

    @property
    def is_pressed(self) -> bool:
        return self._held is not None

    def move(self, window: OrderedPair, pixel: OrderedPair | None) -> None:
        """To a pixel of the window that the game is composed for. None once the pointer has left."""
        self._window, self._pixel = window, pixel
        for watcher in self._watchers:
            watcher.active = bool(pixel or self._held)
        if self._held is None:
            self._hover()
        elif pixel:
            self._drag(self._held, pixel)
        self._work_out_preview()

    def press(self) -> None:
        """With the left button, where the pointer is."""
        session, view, pixel, cell = self._session, self.view, self._pixel, self._cell
        if view is None or pixel is None or self._held:
            return
        under = view.framing.cell_under(pixel)
        if figure := self.figure:
            self._held = view.framing
            self._offset = _between(under, figure.current_location)
            copying = session.pointer.alt and not session.tools.mode.paints
            self._figure_drag = FigureDrag(session, figure, copying)
            session.set_drag(self._figure_drag)
        elif cell and not self._would_only_deselect(cell):
            self._turn_canvas()
            self._held, self._offset = view.framing, _between(under, cell)
            self._tell(cell)
            self._tools.press(cell, secondary=False)
            if session.tools.tool is Tool.SELECT:
                session.requests.show_script.emit()
        self._after_input()

    def release(self) -> None:
        if self._held:
            drag, self._figure_drag, self._held = self._figure_drag, None, None
            if drag is None:
                self._tools.release()
            elif self._session.drag is drag:
                drag.release()
            self._hover()
            self._after_input()

    def abandon(self) -> None:
        """Ends any drag with nothing more done."""
        if self._held:
            self._session.cancel_drag()
            self.release()

    def double_click(self) -> None:
        """Follows the second press. If no tool or figure wants it, it opens the running command."""
        session, run, figure, cell = self._session, self._playback.run, self.figure, self._cell
        if figure and subject_of(figure):
            self.release()
            session.requests.edit_script.emit()
        elif not self._held and run and run.current_command():
            edit_running_command(session)
        elif cell and session.tools.tool is Tool.SELECT:
            self._held = None
            self._turn_canvas()
            self._tools.double_click(cell)

    @contextmanager
    def on_its_map(self) -> Iterator[None]:
        """Within it, tools and overlays find the game's map current and the pointer on it."""
        if self._map_id == self._session.view.map_id:
            yield
        else:
            with self._session.supposing_map(self._map_id, self._cell):
                yield

    def _look(self) -> EditedView | None:
        """None while the tools have no map to work on, as in a battle or a menu."""
        if self._session.tools.tool is Tool.STAGE:  # whose routes and figures only the canvas shows
            return None
        moment = GameLayout.of(self._session).editing and self._playback.with_latest_edits()
        if not moment or moment.state.seats[0].battle or moment.state.seats[0].menus:
            return None
        if moment.state.party().map_id not in self._session.project.maps:
            return None
        return EditedView(*moment, framing_of(*moment, self._window))

    def _hover(self) -> None:
        pixel, cell = self._pixel, None
        view = self._look() if pixel and not self._playback.asking else None
        self.view = self.figure = None
        if view and pixel and _shows_the_map(view, pixel):
            self.view = view = view._replace(framing=view.framing.of_map_under(view.project, pixel))
            if self._selects():
                self.figure = figure_at(*view, pixel)
            under = view.framing.map.wrapped(view.framing.cell_under(pixel))
            unarmed = self._holds_nothing() or (self._session.tools.mode.paints and not self.may_paint)
            if view.framing.map.contains(under) and not (self.figure or unarmed):
                cell = under
        map_id = self.view.framing.map.id if self.view else self._map_id
        elsewhere = cell is not None and map_id != self._session.view.map_id
        if (map_id, cell, elsewhere) != (self._map_id, self._cell, self._tools.elsewhere):
            self._map_id = map_id
            self._tell(cell)
            self._after_input()

    def _drag(self, framing: Framing, pixel: OrderedPair) -> None:
        """Nothing is done to what the picture does not show."""
        screen, game_map = framing.screen, framing.map
        x = min(max(screen.x, pixel.x), screen.right - 1)
        under = framing.cell_under(OrderedPair(x, min(max(screen.y, pixel.y), screen.bottom - 1)))
        cell = OrderedPair(under.x + self._offset.x, under.y + self._offset.y)
        wrapped = game_map.wrapped(cell)
        if self._figure_drag:
            if self._session.drag is self._figure_drag:
                self._figure_drag.move(wrapped)
            return
        if game_map.id != self._session.view.map_id:  # the canvas has turned away, which ended the drag
            return
        stretches = self._session.drag or self._session.pointer.shift  # an area, which ends at the edge
        if isinstance(self._tools.tool, PlaceTool) and not stretches:
            cell = wrapped
        if cell != self._cell:
            before = self._cell
            self._tell(cell)
            if before and cell != wrapped:
                self._cross_the_seam(before, under, wrapped, _between(cell, wrapped))
            self._session.notices.announce(ToolInput)

    def _cross_the_seam(
        self, before: OrderedPair, under: OrderedPair, wrapped: OrderedPair, lap: OrderedPair
    ) -> None:
        """A brush that has left a wrapping map comes in on the other side. A shape ends at the edge."""
        tool = self._tools.tool
        if isinstance(tool, PaintTool) and tool.go_on_from(OrderedPair(before.x + lap.x, before.y + lap.y)):
            self._offset = _between(under, wrapped)
            self._tell(wrapped)

    def _tell(self, cell: OrderedPair | None) -> None:
        self._cell = cell
        self._tools.elsewhere = cell is not None and self._map_id != self._session.view.map_id
        if self._tools.elsewhere:
            self._tools.move(None)
            with self.on_its_map():
                self._tools.move(cell)
        else:
            self._tools.move(cell)

    def _turn_canvas(self) -> None:
        if self._map_id != self._session.view.map_id:
            self._session.turn_to_map(self._map_id)

    def _after_input(self) -> None:
        self._session.notices.announce(ToolInput)
        self._work_out_preview()

    def _holds_nothing(self) -> bool:
        """A painting tool with nothing to paint with, as when a project has just been opened."""
        session, tool = self._session, self._session.tools.tool
        return tool in PAINTING and tool is not Tool.ERASER and not (session.stamp or session.terrain)

    def _selects(self) -> bool:
        return self._session.tools.tool is Tool.SELECT or self._holds_nothing()

    def _would_only_deselect(self, cell: OrderedPair) -> bool:
        """A click on bare ground is also how the game gets the keys, and must not close the script."""
        with self.on_its_map():
            return self._selects() and not PlaceTool.of(self._session).things_at(cell)

    def _follow_game(self) -> None:
        if self._held:
            view = self._look()
            was_on = self.view.state.party().map_id if self.view else self._held.map.id
            if view and (view.framing.map.id, view.framing.scale) == (was_on, self._held.scale):
                self.view = view._replace(framing=self._held)
            else:
                self.abandon()
        elif self._pixel and self._session.drag is None:
            before = self.view is None, self.figure is None
            self._hover()
            if before != (self.view is None, self.figure is None):
                self._work_out_preview()

    def _work_out_preview(self) -> None:
        session, tool, before = self._session, self._tools.tool, self.preview
        self.preview = None
        if self.view and self._map_id in session.project.maps:
            project, game_map = session.project, session.project.maps[self._map_id]
            marks: Sequence[Rect | Region] | None = None
            if self._figure_drag:
                marks = [Rect(*self._figure_drag.cell, 1, 1)]
            elif self._cell and self._tools.elsewhere and isinstance(tool, SelectTool):
                marks = [Rect(*self._cell, 1, 1)]  # its own preview is the canvas's selection too
            elif self._cell:
                with self.on_its_map():
                    project, game_map = tool.preview(project, game_map)
                    marks = tool.marked()
            self.preview = ToolPreview(project, game_map, marks or ())
        if before or self.preview:
            self.changed.emit()


def _shows_the_map(view: EditedView, pixel: OrderedPair) -> bool:
    return view.framing.screen.holds(pixel) and not any(area.holds(pixel) for area in covered_areas(*view))


def _between(start: OrderedPair, end: OrderedPair) -> OrderedPair:
    return OrderedPair(end.x - start.x, end.y - start.y)
