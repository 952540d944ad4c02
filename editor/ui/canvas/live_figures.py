"""Shows on the canvas where the running game's entities are, and can keep the party in sight."""

from typing import NamedTuple

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QColor, QGuiApplication, QPainter, QPen

from editor.render.figures import figure_area, paint_figure
from editor.render.viewport import Viewport, cells_under
from editor.ui.canvas.map_scroller import MapScroller
from editor.ui.canvas.marks import on_screen
from editor.ui.state.workspace import Workspace
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.compose import sprite_of
from engine.state.entities import Party

_RING = QColor("#ffd84a")
_MOST_PATCHES = 40


class Figure(NamedTuple):
    cell: OrderedPair
    sprite: str | None
    facing: Compass
    is_party: bool


def _middle(cell: int, side: int, seen: float) -> float:
    """As the game's camera has it: never more of the void than need be."""
    return side / 2 if seen >= side else max(seen / 2, min(side - seen / 2, cell + 0.5))


class LiveFigures:
    def __init__(self, workspace: Workspace, canvas: MapScroller) -> None:
        self._workspace, self._canvas = workspace, canvas
        self.figures: frozenset[Figure] = frozenset()
        self.reach = 1  # how many cells a sprite may cover around its own
        self._source: tuple[object, object] = None, None
        self._party_at: object = None
        workspace.live.moved.connect(self._follow)
        workspace.live.moved.connect(self._refresh)
        workspace.changed.connect(self._refresh)

    def _follow(self) -> None:
        workspace, run = self._workspace, self._workspace.live.run
        party = run.state.party() if run and workspace.live.follow else None
        at = party and (party.map_id, party.current_location, self._canvas.surface.size())
        # Never under a brush that is down.
        if at != self._party_at and QGuiApplication.mouseButtons() is Qt.MouseButton.NoButton:
            self._party_at = at
            if party and party.map_id in workspace.project.maps:
                if workspace.view.map_id != party.map_id:
                    workspace.set(map_id=party.map_id)
                game_map, sight = workspace.project.maps[party.map_id], self._canvas.sight()
                x, y = party.current_location
                self._canvas.centre_on(
                    QPointF(
                        _middle(x, game_map.width, sight.width()), _middle(y, game_map.height, sight.height())
                    )
                )

    def _refresh(self) -> None:
        run, game_map = self._workspace.live.run, self._workspace.map
        source = run and run.state.entities, game_map and game_map.id
        if source[0] is self._source[0] and source[1] == self._source[1]:
            return
        self._source, old, self.figures = source, self.figures, frozenset()
        if run and game_map:
            self.figures = frozenset(
                Figure(e.current_location, sprite.id if sprite else None, e.facing, isinstance(e, Party))
                for e in run.state.entities.values()
                if e.map_id == game_map.id and not e.hidden
                if (sprite := sprite_of(run.project, game_map, e)) or isinstance(e, Party)
            )
        moved = old ^ self.figures
        if game_map is None or bool(old) != bool(self.figures) or len(moved) > _MOST_PATCHES:
            self._canvas.surface.update()
        else:
            for figure in moved:
                self._canvas.redraw(
                    figure_area(self._workspace.project, game_map, figure.sprite, figure.cell)
                )

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        near, art = cells_under(game_map, viewport.map_area()).widened(self.reach), self._workspace.art
        across, down = range(near.x, near.right), range(near.y, near.bottom)
        in_sight = (figure for figure in self.figures if figure.cell.x in across and figure.cell.y in down)
        art.use(project.assets)
        for figure in sorted(in_sight, key=lambda figure: (figure.cell.y, figure.is_party, figure.cell.x)):
            if figure.is_party:
                painter.setPen(QPen(_RING, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(on_screen(game_map, viewport, figure.cell).adjusted(1, 1, -1, -1))
            paint_figure(painter, art, project, game_map, viewport, figure.sprite, figure.cell, figure.facing)
