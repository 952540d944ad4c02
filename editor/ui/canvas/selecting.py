"""What the pointer does with a selection tool: it selects cells, and drags what is selected."""

from collections.abc import Callable
from contextlib import suppress

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from editor.painting.inks import Ink, Landscape, Rubber
from editor.painting.moving import kept_inside
from editor.painting.regions import Region
from editor.painting.strokes import Gesture, Kit, Stroke
from editor.painting.surfaces import refusal
from editor.render.overlays.highlight import OFFERED, SELECTED, paint_region
from editor.render.viewport import Viewport
from editor.ui.canvas.foresight import MOST_AT_ONCE, Answer, Foresight, Question
from editor.ui.canvas.map_view import MapView
from editor.ui.common.binding import present
from editor.ui.common.modes import SELECTING, Tool
from editor.ui.state.scenery import with_doorsteps
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

_ADD, _SUBTRACT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
Task = tuple[Question, Callable[[], Answer[Project]], bool]


class Selecting:
    def __init__(self, workspace: Workspace, canvas: MapView) -> None:
        self._workspace = workspace
        self._canvas = canvas
        self._foresight: Foresight[Project] = Foresight(canvas)
        self._pointer: OrderedPair | None = None
        self._stroke: Stroke | None = None
        self._modifiers = Qt.KeyboardModifier.NoModifier
        self._grabbed = False
        self.drawn: tuple[Region | None, Region | None] = None, None  # what is offered, and what is selected

    @property
    def busy(self) -> bool:
        return self._stroke is not None

    def press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        self._stroke, self._modifiers = Stroke.at(cell), modifiers & (_ADD | _SUBTRACT)
        self._grabbed = self.would_grab()

    def would_grab(self) -> bool:
        region, combining = self._workspace.view.region, self._canvas.modifiers & (_ADD | _SUBTRACT)
        return bool(region and self._pointer and self._pointer in region and not combining)

    def point(self, cell: OrderedPair | None) -> None:
        self._pointer = cell
        if self._stroke and cell:
            self._stroke = self._stroke.to(cell)

    def release(self) -> None:
        workspace, stroke, self._stroke = self._workspace, self._stroke, None
        if not (stroke and workspace.map and workspace.view.tool in SELECTING):
            return
        old, clicked = workspace.view.region, stroke == Stroke.at(stroke.origin)
        if clicked and old and workspace.view.tool is Tool.MARQUEE and not self._modifiers:
            workspace.set(region=None)
        elif self._grabbed and old and not clicked:
            try:
                if moved := self._foresight.settle(*self._moving(stroke, old)):
                    workspace.move_selection(
                        "Move the selection", workspace.lifted(), moved.result, present(moved.region)
                    )
            except ValueError as error:
                workspace.notice.emit(refusal(error))
        elif covered := self._foresight.settle(*self._covering(stroke)):
            workspace.set(region=self._combined(covered.region))

    def cancel(self) -> None:
        self._stroke = None

    def double_click(self, cell: OrderedPair) -> None:
        """Just a second click."""

    def shown(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """As letting go would leave it."""
        stroke, old = self._stroke, self._workspace.view.region
        self.drawn = None, old
        if stroke and self._grabbed and old:
            with suppress(ValueError):
                if moved := self._foresight.peek(*self._moving(stroke, old)):
                    self.drawn, project = (None, moved.region), moved.result
        elif stroke and (covered := self._foresight.peek(*self._covering(stroke))):
            self.drawn = None, self._combined(covered.region)
        elif not stroke and self._pointer and not self.would_grab():
            covered = self._foresight.peek(*self._covering(Stroke.at(self._pointer)))
            self.drawn = covered.region if covered else None, old
        return project, project.maps[game_map.id]

    def marked(self, game_map: Map) -> list[Rect]:
        return [region.area for region in self.drawn if region]

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        for region, look in zip(self.drawn, (OFFERED, SELECTED), strict=True):
            if region:
                paint_region(painter, game_map, viewport, region, look)

    def _combined(self, new: Region | None) -> Region | None:
        old = self._workspace.view.region
        if self._modifiers & _SUBTRACT:
            return old.minus(new) if old and new else old
        if self._modifiers & _ADD and old:
            return old.plus(new) if new else old
        workspace = self._workspace
        return new and with_doorsteps(workspace.project, workspace.view, present(workspace.map), new)

    def _covering(self, stroke: Stroke) -> Task:
        """With a terrain in hand, a terrain's edges and variants count as alike."""
        workspace, game_map, tool = self._workspace, present(self._workspace.map), self._workspace.view.tool
        ink: Ink = Landscape("", workspace.terrain) if workspace.terrain else Rubber(workspace.surface)
        spreads = SELECTING[tool].gesture is Gesture.SPREAD
        kit = Kit(workspace.project, workspace.surface_at(stroke.current if spreads else None), ink)
        return (
            Question(kit.project, (tool, game_map.id, kit[1:]), stroke, anywhere=spreads),
            lambda: Answer(SELECTING[tool].cover(kit, game_map, stroke), kit.project),
            spreads and game_map.width * game_map.height > MOST_AT_ONCE,
        )

    def _moving(self, stroke: Stroke, source: Region) -> Task:
        workspace, game_map = self._workspace, present(self._workspace.map)
        project, lifted = workspace.project, workspace.lifted()
        dx, dy = stroke.current.x - stroke.origin.x, stroke.current.y - stroke.origin.y
        target = kept_inside(source.moved(dx, dy), game_map)

        def work() -> Answer[Project]:
            return Answer(target, project if target.area == source.area else lifted.put_down(target))

        question = Question(project, (source, lifted.home), Stroke.at(target.corner))
        return question, work, source.mask.size > MOST_AT_ONCE
