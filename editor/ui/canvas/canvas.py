"""The main map view: follows the workspace, and hands the pointer to the current mode."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QEnterEvent, QPainter
from PyQt6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox

from editor.document.thing_edits import standing_on
from editor.render.passability import PassabilityRenderer
from editor.render.viewport import Viewport
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.marks import paint_standing
from editor.ui.canvas.painting import Painting
from editor.ui.canvas.place_picker import ask_marker
from editor.ui.canvas.placing import Placing
from editor.ui.common.modes import Mode
from editor.ui.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect


class Canvas(MapView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._view = workspace.view
        self._outline: Rect | None = None
        self._passability = PassabilityRenderer()
        self.painting = Painting(workspace)
        self.placing = Placing(workspace, self, partial(ask_marker, self, workspace))
        self.renderer.art = workspace.art
        self.overlays.append(self._paint_overlays)
        self.pressed.connect(self._press)
        self.pointed.connect(self._point)
        self.released.connect(self._release)
        self.double_clicked.connect(lambda cell: self._hand().double_click(cell))
        workspace.changed.connect(self._refresh)
        workspace.reveal.connect(self.bring_into_sight)

    def _hand(self) -> Painting | Placing:
        return self.painting if self._workspace.view.mode.paints else self.placing

    def _press(self, cell: OrderedPair, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        self._hand().press(cell, button, modifiers)
        self._refresh()

    def _point(self, cell: OrderedPair | None) -> None:
        self.painting.point(cell)
        self.placing.point(cell)
        self._refresh()

    def _release(self) -> None:
        # Both, since the mode may have changed while the button was down.
        self.painting.release()
        self.placing.release()
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        self.show_grid = workspace.view.grid
        shown = self._hand().shown(workspace.map) if workspace.map else None
        self.show_map(workspace.project, shown)
        outline = self.painting.outline(shown) if shown else None
        if workspace.view != self._view or not workspace.view.mode.paints:
            self.surface.update()
        elif outline != self._outline:
            for area in filter(None, (self._outline, outline)):
                self.redraw(area)
        self._view, self._outline = workspace.view, outline

    def _paint_overlays(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        mode = self._workspace.view.mode
        if mode is Mode.PASSABILITY:
            self._passability.paint(painter, project, game_map, viewport)
            painter.setOpacity(0.5)
        for standing in standing_on(project, game_map, objects=not mode.paints):
            paint_standing(
                painter, self.renderer.art, project, game_map, viewport, standing, bold=not mode.paints
            )
        painter.setOpacity(1)
        self._hand().paint(painter, project, game_map, viewport)

    def enterEvent(self, event: QEnterEvent | None) -> None:
        # So that Space pans after a click in a panel. Text fields and the game keep the keys.
        focus = QApplication.focusWidget()
        if self._workspace.view.mode.paints and isinstance(
            focus, QAbstractButton | QAbstractItemView | QComboBox | None
        ):
            self.setFocus()
