"""Lets a designer choose a place, such as where a door leads, by clicking a cell of any map."""

from PyQt6.QtGui import QKeyEvent, QPainter
from PyQt6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.analysis.finding.search import folded
from editor.document.edits.doors import DoorEnd
from editor.document.edits.record_edits import by_name
from editor.document.edits.thing_edits import standing_on
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.navigation import FOR_A_DOOR, PlacePurpose
from editor.ui.viewers.map_painter import Overlay
from editor.ui.viewers.map_view import MapView
from editor.ui.viewers.marks import on_screen, paint_outline, paint_standing
from editor.ui.widgets.arrow_keys import side_for, stepped
from editor.ui.widgets.controls import SearchLine, label
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.list_filter import FEW_ROWS
from editor.ui.widgets.pyqt import DATA
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import ground_at
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.art import ArtCache
from engine.player.qt.signals import Signal


class _Cells(MapView):
    arrowed = Signal(object)  # the side

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if side := side_for(event):
            self.arrowed.emit(side)
        else:
            super().keyPressEvent(event)


class _Marks(Overlay):
    def __init__(self, art: ArtCache) -> None:
        self._art = art
        self.cell: OrderedPair | None = None

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        for standing in standing_on(project, game_map, objects=False):
            paint_standing(painter, self._art, project, game_map, viewport, standing, bold=True)
        if self.cell:
            paint_outline(painter, on_screen(game_map, viewport, self.cell))


class PlacePicker(Dialog):
    def __init__(
        self, parent: QWidget, project: Project, first: Map, purpose: PlacePurpose = FOR_A_DOOR
    ) -> None:
        super().__init__(parent, purpose.title, purpose.verb)
        self._project = project
        self.map = first
        self.cell: OrderedPair | None = None
        self.filter = SearchLine("Filter maps")
        self.filter.setFixedWidth(190)
        self.filter.textChanged.connect(self._narrow)
        self.maps = QListWidget()
        self.maps.setAccessibleName("Maps")
        self.maps.setFixedWidth(190)
        places = (each for each in project.maps.values() if each is first or each.id not in project.rule_maps)
        for game_map in sorted(places, key=by_name):
            item = QListWidgetItem(game_map.label, self.maps)
            item.setData(DATA, game_map.id)
            if game_map is first:
                self.maps.setCurrentItem(item)
        self.view = _Cells(LayerRenderer())
        self.view.setProperty("role", "picker")
        self.view.arrowed.connect(self._step)
        self._marks = _Marks(self.view.renderer.art)
        self.view.painter.overlays.append(self._marks)
        self.verdict = label(role="muted")
        heading = row(label(purpose.title, "heading"), Grow(label(purpose.advice, wrap=True)), spacing=12)
        body = row(column(self.filter, self.maps), self.view, spacing=8)
        self.lay_out(column(heading, Grow(body), self.verdict, spacing=8))
        self.filter.setVisible(len(project.maps) > FEW_ROWS)
        self.resize(920, 620)
        self.maps.currentItemChanged.connect(lambda item: self._show(project.maps[item.data(DATA)]))
        self.view.pressed.connect(self.choose)
        self.view.double_clicked.connect(lambda: self.ok.click())
        self._show(first)

    def _narrow(self, text: str) -> None:
        """To the maps that have every word in their name or folder. The first of them is shown."""
        words, found = folded(text).split(), []
        for item in (not_none(self.maps.item(number)) for number in range(self.maps.count())):
            name = folded(f"{item.text()} {self._project.maps[item.data(DATA)].folder}")
            item.setHidden(not all(word in name for word in words))
            if not item.isHidden():
                found.append(item)
        if words and found:
            self.maps.setCurrentItem(found[0])

    def _show(self, game_map: Map) -> None:
        self.map = game_map
        self.cell = self._marks.cell = None
        self.view.show_map(self._project, game_map)
        first_step = "Choose a map, then click" if len(self._project.maps) > 1 else "Click"
        self.verdict.setText(f"{first_step} a cell, or Tab to the map and use the arrows.")
        self.ok.setEnabled(False)

    def _step(self, side: Compass) -> None:
        """The first key starts from the middle of the view."""
        middle = self.view.sight().center()
        cell = self.cell or OrderedPair(int(middle.x()), int(middle.y()))
        cell = stepped(cell, side, (self.map.width, self.map.height))
        self.choose(cell)
        self.view.scroll_into_view(cell)

    def choose(self, cell: OrderedPair) -> None:
        """As a click on it does."""
        if not self.map.contains(cell):
            return
        self.cell = self._marks.cell = cell
        about = "nothing painted yet"
        if ground := ground_at(self._project, self.map, cell):
            about = f"passability {self._project.settings.level_name(ground.passability)}"
        self.verdict.setText(f"{self.map.name}, cell {cell.x}, {cell.y}: {about}.")
        self.ok.setEnabled(True)
        self.view.surface.update()

    def answer(self) -> DoorEnd:
        return DoorEnd(self.map.id, not_none(self.cell))
