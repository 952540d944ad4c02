"""What the pointer does with a selection tool: it selects cells, and drags what is selected."""

from contextlib import suppress

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from editor.painting import tools
from editor.painting.inks import Rubber
from editor.painting.moving import kept_inside, move
from editor.painting.regions import Region
from editor.painting.tools import Cover, Kit, Stroke
from editor.render.highlight import OFFERED, SELECTED, paint_region
from editor.render.pixels import Pixels
from editor.render.viewport import Viewport
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.painting import refusal
from editor.ui.common.modes import Tool
from editor.ui.common.widgets import present
from editor.ui.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

COVERS: dict[Tool, Cover] = {Tool.MARQUEE: tools.rectangle, Tool.WAND: tools.fill, Tool.SAME: tools.alike}
_ADD, _SUBTRACT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Selecting:
    def __init__(self, workspace: Workspace, canvas: MapView) -> None:
        self._workspace = workspace
        self._canvas = canvas
        self._pointer: OrderedPair | None = None
        self._stroke: Stroke | None = None
        self._modifiers = Qt.KeyboardModifier.NoModifier
        self._grabbed = False
        self._offer: tuple[Project, object, Region | None] | None = None

    @property
    def busy(self) -> bool:
        return self._stroke is not None

    def press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        self._stroke, self._modifiers = Stroke.at(cell), modifiers
        self._grabbed = self.would_grab()

    def would_grab(self) -> bool:
        region, combining = self._workspace.view.region, self._canvas.modifiers & (_ADD | _SUBTRACT)
        return bool(region and self._pointer and self._pointer in region and not combining)

    def point(self, cell: OrderedPair | None) -> None:
        self._pointer = cell
        if self._stroke and cell:
            self._stroke = self._stroke.to(cell)

    def release(self) -> None:
        workspace, game_map, stroke = self._workspace, self._workspace.map, self._stroke
        if not (stroke and game_map and workspace.view.tool in COVERS):
            self._stroke = None
            return
        region, old = self.selection(game_map), workspace.view.region
        try:
            moved = self._moved(workspace.project, game_map)
        except ValueError as error:
            workspace.notice.emit(refusal(error))
            moved, region = workspace.project, old
        clicked = stroke.origin == stroke.current == stroke.previous and not self._modifiers & (
            _ADD | _SUBTRACT
        )
        if clicked and old and workspace.view.tool is Tool.MARQUEE:
            region = None
        elif clicked:
            region = self._offered(game_map)
        self._stroke = None
        workspace.document.commit("Move the selection", moved)
        workspace.set(region=region)

    def cancel(self) -> None:
        self._stroke = None
        self._workspace.set()

    def double_click(self, cell: OrderedPair) -> None:
        """Just a second click."""

    def selection(self, game_map: Map) -> Region | None:
        """As letting go would leave it."""
        old, stroke = self._workspace.view.region, self._stroke
        if stroke is None:
            return old
        if self._grabbed and old:
            dx, dy = stroke.current.x - stroke.origin.x, stroke.current.y - stroke.origin.y
            return kept_inside(old.moved(dx, dy), game_map)
        new = self._offered(game_map)
        if self._modifiers & _SUBTRACT:
            return old.minus(new) if old and new else old
        if self._modifiers & _ADD and old:
            return old.plus(new) if new else old
        return new

    def shown(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        with suppress(ValueError):
            project = self._moved(project, game_map)
        return project, project.maps[game_map.id]

    def marked(self, game_map: Map) -> list[Rect]:
        return [region.area for region, _ in self._regions()]

    def state(self) -> object:
        """Differs whenever what is drawn does."""
        return self._stroke, [region for region, _ in self._regions()]

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        for region, look in self._regions():
            paint_region(painter, game_map, viewport, region, look)

    def _regions(self) -> list[tuple[Region, Pixels]]:
        game_map = present(self._workspace.map)
        offered = None if self._stroke or self.would_grab() else self._offered(game_map)
        return [(r, look) for r, look in ((offered, OFFERED), (self.selection(game_map), SELECTED)) if r]

    def _offered(self, game_map: Map) -> Region | None:
        """What the tool takes in, before it is added to or taken from the selection."""
        workspace, tool = self._workspace, self._workspace.view.tool
        stroke = self._stroke or (Stroke.at(self._pointer) if self._pointer else None)
        if stroke is None or tool not in COVERS:
            return None
        settings = tool, game_map.id, workspace.surface, stroke if tool is Tool.MARQUEE else None
        if self._offer and self._offer[0] is workspace.project and self._offer[1] == settings:
            known = self._offer[2]
            if tool is Tool.MARQUEE or (known and stroke.current in known):
                return known
        kit = Kit(workspace.project, workspace.surface, Rubber(workspace.surface))
        self._offer = workspace.project, settings, COVERS[tool](kit, game_map, stroke)
        return self._offer[2]

    def _moved(self, project: Project, game_map: Map) -> Project:
        workspace, source = self._workspace, self._workspace.view.region
        target = self.selection(game_map) if self._stroke and self._grabbed else None
        if not (source and target) or target.area == source.area:
            return project
        return move(project, game_map, workspace.surface, workspace.view.layer_id or "", source, target)
