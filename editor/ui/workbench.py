"""Arranges the canvas and the panels of an open project."""

from collections.abc import Sequence

from PyQt6.QtCore import QByteArray, QSize, Qt
from PyQt6.QtGui import QAction, QShowEvent
from PyQt6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabWidget, QToolBar, QWidget

from editor.document.subjects import Tiles
from editor.ui.canvas.canvas import Canvas
from editor.ui.common.modes import Mode
from editor.ui.common.widgets import STRETCH, column, holding, label, row
from editor.ui.panels.database import DatabaseTree
from editor.ui.panels.ground_palette import GroundPalette
from editor.ui.panels.inspector import Inspector
from editor.ui.panels.layers import LayerList
from editor.ui.panels.maps import MapList, MapTabs
from editor.ui.panels.playtest import PlaytestPane
from editor.ui.panels.status import StatusBar
from editor.ui.panels.things import ThingList
from editor.ui.panels.tile_palette import TilePalette
from editor.ui.workspace import Workspace

_Area = Qt.DockWidgetArea
_LEAST_CANVAS = 240


class Panel(QDockWidget):
    """A dock whose title bar holds its buttons."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self.content = content
        self.caption = label(title, "heading")
        self.buttons = QToolBar()
        self.buttons.setIconSize(QSize(18, 18))
        self.buttons.setStyleSheet("QToolBar { padding: 0; spacing: 0; }")
        heading = holding(row(self.caption, STRETCH, self.buttons))
        heading.setContentsMargins(6, 2, 2, 2)
        self.caption.setMinimumHeight(26)
        self.setTitleBarWidget(heading)
        body = holding(column(content))
        body.setContentsMargins(4, 0, 2, 2)
        self.setWidget(body)

    def offer(self, actions: Sequence[QAction]) -> None:
        """As buttons, and in the content's own menu."""
        self.buttons.addActions(actions)
        self.content.addActions(actions)

    def bring_up(self) -> None:
        self.show()
        self.raise_()


class Workbench(QMainWindow):
    def __init__(self, workspace: Workspace, layout: QByteArray) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self._workspace = workspace
        self.canvas = Canvas(workspace)
        self.tabs = MapTabs(workspace)
        self.maps = MapList(workspace)
        self.layers = LayerList(workspace)
        self.tiles = TilePalette(workspace)
        self.ground = GroundPalette(workspace)
        self.things = ThingList(workspace)
        self.database = DatabaseTree(workspace)
        self.inspector = Inspector(workspace)
        self.playtest = PlaytestPane(workspace)
        self.status = StatusBar(workspace, self.canvas)
        self.toolbar = QToolBar("Toolbar")
        self.toolbar.setObjectName("Toolbar")
        self.toolbar.setMovable(False)
        self.toolbar.setIconSize(QSize(22, 22))
        self._palettes = QStackedWidget()
        for palette in (self.tiles, self.ground, self.things):
            self._palettes.addWidget(palette)
        contents = {
            "Maps": self.maps,
            "Palette": self._palettes,
            "Database": self.database,
            "Layers": self.layers,
            "Inspector": self.inspector,
            "Playtest": self.playtest,
        }
        self.panels = {title: Panel(title, content) for title, content in contents.items()}
        self._width_before_play = 0
        self._layout_to_restore: QByteArray | None = layout

        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.setCentralWidget(holding(column(self.tabs, self.canvas, spacing=0)))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.reset_layout()
        self.maps.itemClicked.connect(lambda: self.canvas.setFocus())
        self.tabs.tabBarClicked.connect(lambda: self.canvas.setFocus())
        self.playtest.started.connect(self._make_room_to_play)
        self.playtest.stopped.connect(self._put_game_away)
        workspace.watch(lambda: workspace.view.mode, self._show_palette)
        workspace.watch(lambda: workspace.view.subject, self._show_selection)

    def reset_layout(self) -> None:
        self.playtest.stop()
        panels = self.panels
        for title, panel in panels.items():
            self.removeDockWidget(panel)
            panel.setFloating(False)
            if title not in ("Database", "Playtest"):
                self.addDockWidget(
                    _Area.RightDockWidgetArea if title == "Inspector" else _Area.LeftDockWidgetArea, panel
                )
        self.tabifyDockWidget(panels["Palette"], panels["Database"])
        self.tabifyDockWidget(panels["Inspector"], panels["Playtest"])
        for title, panel in panels.items():
            panel.setVisible(title != "Playtest")
        panels["Palette"].raise_()
        self._size_panels()

    def showEvent(self, event: QShowEvent | None) -> None:
        # Qt drops sizes that are asked for before the window has its own.
        if self._layout_to_restore is not None:
            if not self.restoreState(self._layout_to_restore):
                self._size_panels()
            self.panels["Playtest"].hide()
            self._layout_to_restore = None

    def _size_panels(self) -> None:
        panels = self.panels
        self.resizeDocks([panels["Maps"], panels["Inspector"]], [316, 330], Qt.Orientation.Horizontal)
        self.resizeDocks(
            [panels["Maps"], panels["Palette"], panels["Layers"]],
            [132, self.height() - 380, 138],
            Qt.Orientation.Vertical,
        )

    def layout_state(self) -> QByteArray:
        return self.saveState() if self._layout_to_restore is None else self._layout_to_restore

    def _show_palette(self) -> None:
        mode = self._workspace.view.mode
        self._palettes.setCurrentWidget(
            {Mode.TILES: self.tiles, Mode.PASSABILITY: self.ground}.get(mode, self.things)
        )
        panel = self.panels["Palette"]
        panel.caption.setText(mode.value.title if mode.paints else f"{mode.value.title} on this map")
        panel.buttons.setVisible(mode is Mode.TILES)
        panel.raise_()

    def _show_selection(self) -> None:
        """The game may be in front of the inspector. Choosing tiles to paint with leaves it there."""
        if not isinstance(self._workspace.view.subject, Tiles):
            self.panels["Inspector"].raise_()

    def _make_room_to_play(self) -> None:
        panel, inspector = self.panels["Playtest"], self.panels["Inspector"]
        first = panel.isHidden()
        panel.bring_up()
        if first and not panel.isFloating():
            self._width_before_play = inspector.width()
            room = QSize(self.canvas.width() + inspector.width() - _LEAST_CANVAS, self.canvas.height() - 50)
            width = max(self.playtest.best_width(room) + 6, self._width_before_play)
            self.resizeDocks([panel], [width], Qt.Orientation.Horizontal)
        if panel.isFloating():
            panel.activateWindow()

    def _put_game_away(self) -> None:
        self.panels["Playtest"].hide()
        if self._width_before_play:
            self.resizeDocks([self.panels["Inspector"]], [self._width_before_play], Qt.Orientation.Horizontal)
        self.canvas.setFocus()
