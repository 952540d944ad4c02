"""Multiplies the map by a tint, as the game does."""

from PyQt6.QtGui import QColor, QPainter

from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.ui.tint.state import TintPreview
from editor.ui.viewers.map_view import SessionOverlay
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect


class TintOverlay(SessionOverlay):
    topics = (TintPreview,)

    def is_wanted(self) -> bool:
        return TintPreview.of(self.session).colour is not None

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        tint = not_none(TintPreview.of(self.session).colour)
        whole_map = viewport.cells_to_device(game_map, Rect(0, 0, game_map.width, game_map.height))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.fillRect(whole_map, QColor(f"#{tint[-6:]}"))
