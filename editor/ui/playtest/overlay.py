"""Shows on the canvas where the running game's entities are, and can keep the party in sight."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import NamedTuple

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QColor, QGuiApplication, QPainter, QPen

from editor.render.figures import FigureSight, figure_area, paint_figure
from editor.render.viewport import Viewport
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.viewers.map_view import MapView, SessionOverlay
from editor.ui.viewers.marks import on_screen
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import joined_to
from engine.scene.figures import sprite_of
from engine.scene.looks import Look
from engine.session.playtesting.playtest import Playtest
from engine.state.entities import Party

_RING = QColor("#ffd84a")
_MOST_PATCHES = 40


class Figure(NamedTuple):
    cell: OrderedPair
    look: Look
    is_party: bool


def _figures(run: Playtest, game_map: Map) -> Iterator[Figure]:
    for entity in run.state.entities.values():
        if entity.map_id == game_map.id and not entity.hidden:
            sprite, is_party = sprite_of(run.project, game_map, entity), isinstance(entity, Party)
            if sprite or is_party or entity.options.tile:
                look = Look(sprite.id if sprite else None, entity.facing, entity.options)
                yield Figure(entity.current_location, look, is_party)


def _middle(cell: int, side: int, seen: float) -> float:
    """As the game's camera has it: never more of the void than need be."""
    return side / 2 if seen >= side else max(seen / 2, min(side - seen / 2, cell + 0.5))


class LiveOverlay(SessionOverlay):
    topics = GameChange.MOMENT, Change.MAP
    stands_back: Callable[[], object] = bool  # while it is true, another overlay shows the same figures

    def __init__(self, session: Session, view: MapView) -> None:
        self._playback = Playback.of(session)
        self.figures: frozenset[Figure] = frozenset()
        self._source: tuple[object, object] = None, None
        self._party_at: object = None
        super().__init__(session, view)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        if self.stands_back():
            return
        sight, art = FigureSight(project, game_map, viewport), self.view.renderer.art
        across, down = range(sight.near.x, sight.near.right), range(sight.near.y, sight.near.bottom)
        near = [figure for figure in self.figures if figure.cell.x in across and figure.cell.y in down]
        in_sight = (figure for figure in near if sight.shows(figure.look, figure.cell))
        art.use(project.assets)
        for figure in sorted(in_sight, key=lambda figure: (figure.cell.y, figure.is_party, figure.cell.x)):
            if figure.is_party:
                painter.setPen(QPen(_RING, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(on_screen(game_map, viewport, figure.cell).adjusted(1, 1, -1, -1))
            paint_figure(painter, art, project, game_map, viewport, figure.look, figure.cell)

    def refresh(self) -> None:
        """Only where figures have moved is the canvas drawn again."""
        run, game_map = self._playback.run, self.session.map
        source = run and run.state.entities, game_map and game_map.id
        if source[0] is not self._source[0] or source[1] != self._source[1]:
            self._source = source
            self._show(frozenset(_figures(run, game_map) if run and game_map else ()))
        if run and self._playback.follow:
            self._follow(run.state.party())
        else:
            self._party_at = None

    def _show(self, figures: frozenset[Figure]) -> None:
        moved, was_shown = self.figures ^ figures, self.shown
        self.figures, self.shown = figures, bool(figures)
        if was_shown != self.shown or len(moved) > _MOST_PATCHES:
            self.view.surface.update()
        else:
            for figure in moved:
                self.view.redraw(
                    figure_area(self.session.project, self.session.current_map, figure.look, figure.cell)
                )

    def _follow(self, party: Party) -> None:
        """Never under a brush that is down."""
        at = party.map_id, party.current_location, self.view.surface.size()
        if at == self._party_at or QGuiApplication.mouseButtons() is not Qt.MouseButton.NoButton:
            return
        self._party_at = at
        if game_map := self.session.project.maps.get(party.map_id):
            joined = joined_to(self.session.project, game_map)
            if self.session.view.map_id != game_map.id:
                is_beside = joined and self.session.view.map_id in joined.areas
                with self.view.held_still(ORIGIN) if is_beside else nullcontext():  # keeps the zoom
                    self.session.turn_to_map(game_map.id, self.session.view.world)
            (x, y), sight = party.current_location, self.view.sight()
            if joined:
                self.view.centre_on(QPointF(x + 0.5, y + 0.5))
                return
            across = _middle(x, game_map.width, sight.width())
            self.view.centre_on(QPointF(across, _middle(y, game_map.height, sight.height())))
