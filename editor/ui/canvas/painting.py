"""What the pointer does with a painting tool."""

from contextlib import suppress
from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from editor.document.blocks import whole
from editor.document.subjects import Tiles
from editor.painting import tools
from editor.painting.inks import Ink, Landscape, Pattern, Rubber, Scatter
from editor.painting.regions import Region
from editor.painting.shapes import span
from editor.painting.surfaces import RefusedError, pick
from editor.painting.terrain import terrain_of
from editor.painting.tools import Cover, Kit, Stroke, footprint
from editor.render.figures import cell_rect
from editor.render.highlight import OFFERED, paint_region
from editor.render.viewport import Viewport
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.marks import paint_outline
from editor.ui.common.background import run_with_progress
from editor.ui.common.modes import Tool
from editor.ui.common.widgets import present
from editor.ui.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.storage.errors import explain

_COVERS: dict[Tool, tuple[Cover, str]] = {
    Tool.BRUSH: (tools.brush, "Paint"),
    Tool.TERRAIN: (tools.brush, "Paint"),
    Tool.ERASER: (tools.brush, "Erase"),
    Tool.FILL: (tools.fill, "Fill"),
    Tool.LINE: (tools.line, "Draw a line of"),
    Tool.RECTANGLE: (tools.rectangle, "Draw a rectangle of"),
    Tool.ELLIPSE: (tools.ellipse, "Draw an ellipse of"),
}
# More cells than this are previewed only where they are in sight, and painted behind a progress bar.
_MOST_AT_ONCE: dict[type, int] = {Pattern: 1_500_000, Rubber: 1_500_000, Scatter: 500_000, Landscape: 300_000}


class _Preview(NamedTuple):
    project: Project
    settings: object
    stroke: Stroke
    region: Region | None
    result: Map | None  # None if it is too large to work out
    sight: Rect | None  # if the result is only of what is in sight


def _cells(area: Rect) -> int:
    return area.width * area.height


def refusal(error: ValueError) -> str:
    return (
        str(error)
        if isinstance(error, RefusedError)
        else f"This cannot be painted here: {explain(error)[1]}."
    )


class Painting:
    def __init__(self, workspace: Workspace, canvas: MapView) -> None:
        self._workspace = workspace
        self._canvas = canvas
        self._pointer: OrderedPair | None = None
        self._stroke: Stroke | None = None
        self._last_dab: tuple[str | None, OrderedPair] | None = None
        self._picking = False
        self._gesture = object()
        self._seed = 0
        self._preview: _Preview | None = None
        self._pointed_at: Project | None = None

    @property
    def busy(self) -> bool:
        return self._stroke is not None

    def press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        workspace = self._workspace
        if self._stroke:
            self.cancel()
            return
        self._picking = button is Qt.MouseButton.RightButton or workspace.view.tool is Tool.PICK
        self._pointer, self._gesture = cell, object()
        self._stroke = stroke = Stroke.at(cell) if self._picking else present(self._intent())
        if not (self._picking or self._shapes()):
            self._apply(stroke)

    def point(self, cell: OrderedPair | None) -> None:
        self._pointer, self._pointed_at = cell, self._workspace.project
        if self._stroke and cell:
            self._stroke = self._stroke.to(cell)
            if not (
                self._picking
                or self._shapes()
                or self._workspace.view.tool is Tool.FILL
                or self._has_things()
            ):
                with self._workspace.mid_stroke():
                    self._apply(self._stroke)

    def release(self) -> None:
        stroke = self._intent() if self._stroke else None
        if stroke and self._picking:
            self._stroke = None
            self._pick(span(stroke.origin, stroke.current))
        elif stroke:
            self._stroke = None
            if self._shapes():
                self._apply(stroke)
            self._seed, self._last_dab = self._seed + 1, (self._workspace.view.map_id, stroke.current)
            self._workspace.set()

    def cancel(self) -> None:
        """Drop a shape that is being drawn. What a brush has painted stays."""
        self._stroke = None
        self._workspace.set()

    def double_click(self, cell: OrderedPair) -> None:
        """Just a second dab."""

    def shown(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """The map as a click, or letting go, would leave it. After an edit or an undo it shows as it is."""
        drawing = self._stroke is not None and not self._picking and self._shapes()
        hovering = (
            self._pointer
            and not self._stroke
            and self._pointed_at is project
            and game_map.contains(self._pointer)
        )
        if (drawing or hovering) and self._workspace.view.tool in _COVERS:
            with suppress(ValueError):
                return project, self._previewed(game_map, present(self._intent())).result or game_map
        self._preview = None
        return project, game_map

    def marked(self, game_map: Map) -> list[Rect]:
        """What `paint` draws on, in cells."""
        if self._stroke and self._picking:
            return [span(self._stroke.origin, self._stroke.current)]
        if self._preview and self._preview.result is None and self._preview.region:
            return [self._preview.region.area]
        if self._pointer is None or (self._stroke and self._shapes()):
            return []
        cells = Rect(*self._pointer, 1, 1)
        if _COVERS.get(self._workspace.view.tool, (None,))[0] in (tools.brush, tools.line):
            with suppress(RefusedError):
                cells = footprint(self.kit(), present(self._intent()).origin, self._pointer)
        inside = cells.clipped(whole(game_map.overrides))
        return [inside] if inside else []

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        if self._preview and self._preview.result is None and self._preview.region:
            paint_region(painter, game_map, viewport, self._preview.region, OFFERED)
            return
        for cells in self.marked(game_map):
            paint_outline(painter, viewport.to_device(cell_rect(game_map, cells)))

    def kit(self) -> Kit:
        """Raises RefusedError while there is nothing to paint with."""
        workspace, view = self._workspace, self._workspace.view
        return Kit(workspace.project, workspace.surface, self._ink(), view.width, view.filled, view.region)

    def _ink(self) -> Ink:
        workspace, view = self._workspace, self._workspace.view
        layer_id, erasing = view.layer_id or "", view.tool is Tool.ERASER
        if workspace.terrain and not (erasing and view.all_layers):
            return Landscape(layer_id, workspace.terrain, erasing)
        if erasing:
            return Rubber(workspace.surface)
        if view.tool is Tool.TERRAIN:
            raise RefusedError("No tileset has a terrain yet. Use Tileset › Mark up terrains.")
        if workspace.stamp is None:
            raise RefusedError("Choose a tile in the palette first, or right-click one on the map.")
        return (
            Scatter(layer_id, workspace.stamp, self._seed)
            if view.random
            else Pattern(layer_id, workspace.stamp)
        )

    def _shapes(self) -> bool:
        return self._workspace.view.tool in (Tool.LINE, Tool.RECTANGLE, Tool.ELLIPSE)

    def _has_things(self) -> bool:
        """Such a stamp is put down once a click."""
        view, stamp = self._workspace.view, self._workspace.stamp
        return view.tool is Tool.BRUSH and not view.random and stamp is not None and bool(stamp.things)

    def _intent(self) -> Stroke | None:
        """The stroke that is under way, or else the one that a click would make."""
        shift, view = bool(self._canvas.modifiers & Qt.KeyboardModifier.ShiftModifier), self._workspace.view
        if self._stroke or not self._pointer:
            return self._stroke and self._stroke._replace(previous=self._stroke.current, even=shift)
        brushing = _COVERS.get(view.tool, (None,))[0] is tools.brush
        if shift and brushing and self._last_dab and self._last_dab[0] == view.map_id:
            return Stroke.at(self._last_dab[1]).to(self._pointer)
        return Stroke.at(self._pointer)

    def _previewed(self, game_map: Map, stroke: Stroke) -> _Preview:
        """The latest is kept, so that a click commits the very map that was shown."""
        kit, cover, old = self.kit(), _COVERS[self._workspace.view.tool][0], self._preview
        settings = cover, game_map.id, kit[1:]
        if (
            old
            and old.project is kit.project
            and old.settings == settings
            and (
                old.stroke == stroke or (cover is tools.fill and old.region and stroke.current in old.region)
            )
        ):
            if old.sight is None or old.sight == self._canvas.cells_in_sight():
                return old
            region = old.region
        else:
            region = tools.covered(cover, kit, game_map, stroke)
        most, part, sight = _MOST_AT_ONCE[type(kit.ink)], region, None
        if region and _cells(region.area) > most:
            sight = self._canvas.cells_in_sight()
            part = region.clipped(sight.widened(2))
        too_large = part and _cells(part.area) > most
        result = None if too_large else tools.paint(cover, kit, game_map, stroke, part) if part else game_map
        self._preview = _Preview(kit.project, settings, stroke, region, result, sight)
        return self._preview

    def _apply(self, stroke: Stroke) -> None:
        workspace, view, game_map = self._workspace, self._workspace.view, self._workspace.map
        if game_map is None or view.tool not in _COVERS or not view.mode.paints:
            return
        cover, verb = _COVERS[view.tool]
        try:
            preview = self._previewed(game_map, stroke)
            painted = preview.result
            if preview.sight:
                kit, self._stroke = self.kit(), None
                painted = run_with_progress(
                    self._canvas,
                    "Painting",
                    lambda _: tools.paint(cover, kit, game_map, stroke, preview.region),
                )
        except ValueError as error:
            workspace.notice.emit(refusal(error))
            return
        if view.region and not preview.region and stroke.previous == stroke.current:
            workspace.notice.emit("Only the selection can be painted. Esc clears it.")
        if painted:
            what = "terrain" if workspace.terrain else view.mode.value.title.lower()
            workspace.commit_map(f"{verb} {what}", painted, self._gesture)

    def _pick(self, cells: Rect) -> None:
        workspace, game_map = self._workspace, self._workspace.map
        area = cells.clipped(whole(game_map.overrides)) if game_map else None
        if not game_map or not area:
            return
        stamp = pick(workspace.project, game_map, workspace.surface, Region.of(area))
        single = stamp.size == (1, 1) and stamp.planes
        if stamp.is_empty:
            workspace.set_tool(Tool.ERASER)
        elif (
            workspace.terrain
            and single
            and (found := terrain_of(workspace.project, game_map, int(stamp.planes[0].cells[0, 0])))
        ):
            workspace.hold_terrain(found)
        elif stamp.used_tilesets:
            tileset_id = stamp.used_tilesets[0]
            workspace.hold(
                stamp, tileset_id=tileset_id, subject=Tiles(tileset_id, stamp.places_in(tileset_id))
            )
        else:
            workspace.hold(stamp)
