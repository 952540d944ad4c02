"""What the pointer does in Tiles and Passability modes."""

from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from editor.document.blocks import whole
from editor.document.subjects import Tiles
from editor.painting import tools
from editor.painting.stamps import Stamp
from editor.painting.surfaces import GroundSurface, Surface, TileSurface
from editor.painting.tools import Paint, Stroke, footprint, span
from editor.render.figures import cell_rect
from editor.render.viewport import Viewport
from editor.ui.canvas.marks import paint_outline
from editor.ui.common.modes import Mode, Tool
from editor.ui.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.storage.errors import explain

_PAINTS: dict[Tool, Paint] = {Tool.BRUSH: tools.brush, Tool.ERASER: tools.eraser, Tool.FILL: tools.fill}


class _Preview(NamedTuple):
    source: object
    stroke: Stroke
    result: Map


def _differ_at(one: Map, other: Map, cell: OrderedPair) -> bool:
    grids = ([game_map.overrides, *(layer.cells for layer in game_map.tiles)] for game_map in (one, other))
    return any(a.get(*cell) != b.get(*cell) for a, b in zip(*grids, strict=True))


class Painting:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._ground = GroundSurface()
        self._pointer: OrderedPair | None = None
        self._stroke: Stroke | None = None
        self._picking = False
        self._gesture = object()
        self._preview: _Preview | None = None

    def press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        if self._stroke:
            return
        self._picking = button is Qt.MouseButton.RightButton or self._workspace.view.tool is Tool.PICK
        if not self._picking and (obstacle := self._obstacle()):
            self._workspace.notice.emit(obstacle)
            return
        self._stroke, self._gesture = Stroke.at(cell), object()
        self._apply()

    def point(self, cell: OrderedPair | None) -> None:
        self._pointer = cell
        if self._stroke and cell:
            self._stroke = self._stroke.to(cell)
            self._apply()

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and self._picking:
            self._pick(span(stroke.origin, stroke.current))

    def double_click(self, cell: OrderedPair) -> None:
        """Just a second dab."""

    def shown(self, game_map: Map) -> Map:
        """The map as a click would leave it."""
        if self._stroke or not self._pointer or not game_map.contains(self._pointer) or self._obstacle():
            return game_map
        try:
            return self._result(game_map, Stroke.at(self._pointer))
        except ValueError:
            return game_map

    def outline(self, game_map: Map) -> Rect | None:
        """What the pointer covers, in map pixels."""
        if self._stroke and self._picking:
            cells = span(self._stroke.origin, self._stroke.current)
        elif self._pointer:
            brushing = self._workspace.view.tool is Tool.BRUSH
            origin = self._stroke.origin if self._stroke else self._pointer
            cells = footprint(self._stamp().size if brushing else OrderedPair(1, 1), origin, self._pointer)
        else:
            return None
        inside = cells.clipped(whole(game_map.overrides))
        return cell_rect(game_map, inside) if inside else None

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        if area := self.outline(game_map):
            paint_outline(painter, viewport.to_device(area))

    def _obstacle(self) -> str | None:
        view, layer = self._workspace.view, self._workspace.layer
        if view.mode is Mode.PASSABILITY:
            return None
        if layer is None:
            return "This map has no layer to paint on. Add one in the Layers panel."
        if not layer.visible:
            return f"The layer “{layer.name}” is hidden. Show it to paint on it."
        if view.tile_stamp is None and view.tool is not Tool.ERASER:
            return "Choose a tile in the palette first, or right-click one on the map."
        return None

    def _surface(self) -> Surface:
        view = self._workspace.view
        return self._ground if view.mode is Mode.PASSABILITY else TileSurface(view.layer_id or "")

    def _stamp(self) -> Stamp:
        view = self._workspace.view
        return view.tile_stamp if view.mode is Mode.TILES and view.tile_stamp else view.ground_stamp

    def _result(self, game_map: Map, stroke: Stroke) -> Map:
        """The latest result is kept, so a click commits the very map that was previewed."""
        paint = _PAINTS.get(self._workspace.view.tool)
        if paint is None:
            return game_map
        arguments = self._workspace.project, game_map, self._surface(), self._stamp()
        if self._preview and self._preview.source == (paint, arguments):
            result, origin = self._preview.result, stroke.origin
            # A fill with one tile is the same from any cell that it covers.
            same_fill = (
                paint is tools.fill and arguments[3].size == (1, 1) and _differ_at(game_map, result, origin)
            )
            if same_fill or stroke == self._preview.stroke:
                return result
        self._preview = _Preview((paint, arguments), stroke, paint(*arguments, stroke))
        return self._preview.result

    def _apply(self) -> None:
        workspace = self._workspace
        if self._picking or not self._stroke or not workspace.map or self._obstacle():
            return
        verb = {Tool.ERASER: "Erase", Tool.FILL: "Fill"}.get(workspace.view.tool, "Paint")
        try:
            painted = self._result(workspace.map, self._stroke)
        except ValueError as error:
            workspace.notice.emit("This cannot be painted here: {}: {}".format(*explain(error)))
        else:
            workspace.commit_map(f"{verb} {workspace.view.mode.value.title.lower()}", painted, self._gesture)

    def _pick(self, cells: Rect) -> None:
        workspace, game_map = self._workspace, self._workspace.map
        area = cells.clipped(whole(game_map.overrides)) if game_map else None
        if not game_map or not area or (workspace.view.mode is Mode.TILES and not workspace.layer):
            return
        stamp = self._surface().pick(workspace.project, game_map, area)
        if not stamp.cells.any():
            workspace.set_tool(Tool.ERASER)
        elif workspace.view.mode is Mode.PASSABILITY:
            workspace.hold(ground_stamp=stamp)
        elif stamp.used_tilesets:
            tileset_id = stamp.used_tilesets[0]
            subject = Tiles(tileset_id, stamp.places_in(tileset_id))
            workspace.hold(tile_stamp=stamp, tileset_id=tileset_id, subject=subject)
