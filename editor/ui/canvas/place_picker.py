"""Lets a designer choose where a transfer leads by clicking a cell of any map."""

from PyQt6.QtGui import QKeyEvent, QPainter
from PyQt6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.document.edits.record_edits import by_name
from editor.document.edits.thing_edits import marker_at, standing_on
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from editor.ui.canvas.map_view import MapView
from editor.ui.canvas.marks import on_screen, paint_outline, paint_standing
from editor.ui.common.arrow_keys import side_for, stepped
from editor.ui.common.binding import DATA
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column, row
from editor.ui.common.widgets import label
from editor.ui.state.workspace import Workspace
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import ground_at
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.signals import Signal


class _Cells(MapView):
    arrowed = Signal(object)  # the side

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if side := side_for(event):
            self.arrowed.emit(side)
        else:
            super().keyPressEvent(event)


class PlacePicker(Dialog):
    def __init__(self, parent: QWidget, project: Project, first: Map) -> None:
        super().__init__(parent, "Where does it lead?", "Lead here")
        self._project = project
        self.map = first
        self.cell: OrderedPair | None = None
        self.maps = QListWidget()
        self.maps.setAccessibleName("Maps")
        self.maps.setFixedWidth(190)
        for game_map in sorted(project.maps.values(), key=by_name):
            item = QListWidgetItem(game_map.label, self.maps)
            item.setData(DATA, game_map.id)
            if game_map is first:
                self.maps.setCurrentItem(item)
        self.view = _Cells(LayerRenderer())
        self.view.setProperty("role", "picker")
        self.view.arrowed.connect(self._step)
        self.view.painter.overlays.append(self._paint)
        self._verdict = label(role="muted")
        self.lay_out(column(row(self.maps, self.view, spacing=8), self._verdict, spacing=8))
        self.resize(920, 620)
        self.maps.currentItemChanged.connect(lambda item: self._show(project.maps[item.data(DATA)]))
        self.view.pressed.connect(self._choose)
        self.view.double_clicked.connect(lambda: self.ok.click())
        self._show(first)

    def _show(self, game_map: Map) -> None:
        self.map, self.cell = game_map, None
        self.view.show_map(self._project, game_map)
        self._verdict.setText(
            "Choose a map, then the cell where the party arrives: click it, or Tab and use the arrows."
        )
        self.ok.setEnabled(False)

    def _step(self, side: Compass) -> None:
        """The first key starts from the middle of the view."""
        middle = self.view.sight().center()
        cell = self.cell or OrderedPair(int(middle.x()), int(middle.y()))
        self._choose(cell := stepped(cell, side, (self.map.width, self.map.height)))
        self.view.bring_into_sight(cell)

    def _choose(self, cell: OrderedPair) -> None:
        if not self.map.contains(cell):
            return
        self.cell = cell
        ground = ground_at(self._project, self.map, cell)
        about = (
            f"passability {self._project.settings.level_name(ground.passability)}"
            if ground
            else "nothing painted yet"
        )
        self._verdict.setText(f"{self.map.name}, cell {cell.x}, {cell.y}: {about}.")
        self.ok.setEnabled(True)
        self.view.surface.update()

    def _paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        for standing in standing_on(project, game_map, objects=False):
            paint_standing(painter, self.view.renderer.art, project, game_map, viewport, standing, bold=True)
        if self.cell:
            paint_outline(painter, on_screen(game_map, viewport, self.cell))


def ask_marker(parent: QWidget, workspace: Workspace, gesture: object) -> str | None:
    """The marker on the chosen cell. If there was none, one is added as part of `gesture`."""
    if workspace.map is None:
        return None
    picker = PlacePicker(parent, workspace.project, workspace.map)
    if not picker.run() or picker.cell is None:
        return None
    project, marker_id = marker_at(workspace.project, picker.map, picker.cell)
    workspace.document.commit("Set a destination", project, gesture)
    return marker_id
