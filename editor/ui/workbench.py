"""Arranges the canvas and the panels of an open project."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtCore import QByteArray, Qt
from PyQt6.QtGui import QAction, QResizeEvent, QShowEvent
from PyQt6.QtWidgets import QMainWindow, QStackedWidget, QTabWidget

from editor.analysis.finding.usage import Sought
from editor.document.edits.subjects import Tiles
from editor.ui.canvas.canvas import Canvas
from editor.ui.common.binding import present
from editor.ui.common.layouts import column, holding, row
from editor.ui.common.modes import Mode
from editor.ui.common.plain_keys import MapKeys
from editor.ui.common.preferences import Preferences
from editor.ui.common.widgets import button_strip, icon_button
from editor.ui.common.windows import bring_forward
from editor.ui.dialogs.ready_made import ask_ready_made
from editor.ui.panels.conflicts import ConflictPanel
from editor.ui.panels.history import HistoryList
from editor.ui.panels.inspector import Inspector
from editor.ui.panels.layers import LayerList
from editor.ui.panels.map_tabs import MapTabs
from editor.ui.panels.map_tree import MapTree
from editor.ui.panels.minimap import Minimap
from editor.ui.panels.palettes import PAGES, Palettes
from editor.ui.panels.panel import Panel
from editor.ui.panels.path_bar import PathBar
from editor.ui.panels.reach_legend import Legend
from editor.ui.panels.status import StatusBar
from editor.ui.panels.switch_bar import SwitchBar
from editor.ui.panels.tool_options import ToolOptions
from editor.ui.panels.toolbar import MainToolbar
from editor.ui.playtest.pane import PlaytestPane
from editor.ui.playtest.proofs import ProofPanel
from editor.ui.playtest.recordings import PlaytestList
from editor.ui.playtest.room import INSPECTOR_WIDTH, PALETTE_WIDTH, PlayRoom
from editor.ui.problems.badges import Badges
from editor.ui.problems.checker import Checker
from editor.ui.problems.panel import ProblemList
from editor.ui.state.slots import Slots
from editor.ui.state.workspace import Workspace
from editor.ui.uses.panel import UsesPanel
from editor.ui.uses.questions import confirm_removals
from editor.ui.world.world_view import WorldView

_Area = Qt.DockWidgetArea
# In a wide window the game gets a column of its own. If it is also low, so does the inspector.
_WIDE, _LOW = 1270, 800
_VAST = 1720  # from this width on, the palette is wider
_REPORTS = ("Problems", "Playtests", "Prover", "Uses", "Conflicts")  # under the canvas, once asked for
_SPREAD_FROM, _SPREAD_TO, _LEAST_CANVAS = 660, 860, 300
_LAYOUT_VERSION = 8  # a layout saved with other panels is not restored


class Workbench(QMainWindow):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setAnimated(False)  # Qt loses a panel if the layout changes while that glides into place
        self._workspace = workspace
        workspace.confirm_removals = partial(confirm_removals, self, workspace)
        self.canvas = Canvas(workspace, partial(ask_ready_made, self, workspace))
        self.tabs = MapTabs(workspace)
        self.world = WorldView(workspace)
        self.tool_options = ToolOptions(workspace)
        self.switch_bar = SwitchBar(workspace)
        self.legend = Legend(workspace, self.canvas)
        self.path_bar = PathBar(workspace, self.canvas.scout)
        self.world_options = button_strip()
        self.world_options.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.maps = MapTree(workspace)
        self.layers = LayerList(workspace)
        self.slots = Slots(workspace, preferences)
        self.palettes = Palettes(workspace, self.slots)
        self.minimap = Minimap(workspace, self.canvas)
        self.history = HistoryList(workspace)
        self.inspector = Inspector(workspace)
        self.playtest = PlaytestPane(workspace)
        self.playtests = PlaytestList(workspace, self.playtest.controls)
        self.prover = ProofPanel(workspace)
        self.uses = UsesPanel(workspace)
        self.checker = Checker(workspace, self)
        self.problems = ProblemList(workspace, self.checker)
        self.badges = Badges(self.checker, self.canvas)
        self.status = StatusBar(workspace, self.canvas, self.world, self.checker, self.badges)
        self.conflicts = ConflictPanel(workspace)
        self.toolbar = MainToolbar()
        self._centre = QStackedWidget()
        self._centre.addWidget(self.canvas)
        self._centre.addWidget(self.world)
        self._put_away: list[Panel] = []
        self._heights: list[int] = []  # of the inspector and of those, before it was spread
        self._spread_unasked = False
        self._page_buttons: dict[str, Sequence[QAction]] = {}
        contents = {
            "Maps": self.maps,
            "Palette": self.palettes,
            "Layers": self.layers,
            "Playtest": self.playtest,
            "Inspector": self.inspector,
            "Minimap": self.minimap,
            "History": self.history,
            "Problems": self.problems,
            "Playtests": self.playtests,
            "Prover": self.prover,
            "Uses": self.uses,
            "Conflicts": self.conflicts,
        }
        self.panels = {title: Panel(title, content) for title, content in contents.items()}
        self.play_room = PlayRoom(self, self.panels, self.playtest, self.canvas)
        self.keys = MapKeys(lambda: self.in_front, self, *self.panels.values())
        pickers = self.maps, self.palettes, self.palettes.tabs, self.layers, self.minimap, self.history
        self.keys.watch_pickers((*pickers, self.tabs, self.tool_options))
        self._layout_to_restore: QByteArray | None = preferences.blob("window/layout")
        self.panels["Palette"].heading.insertWidget(0, self.palettes.tabs)

        self.panels["Playtest"].heading.insertWidget(1, self.playtest.starts)
        self.panels["Problems"].heading.insertWidget(2, self.problems.filters)
        self.status.problems.clicked.connect(lambda: self.show_report("Problems"))
        for title in _REPORTS:
            self.panels[title].heading.addWidget(icon_button("mdi6.close", "Close", self.panels[title].hide))
        self.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        strip = row(self.tabs, self.tool_options, self.world_options)
        strip.setStretch(0, 1)
        self.setCentralWidget(
            holding(column(strip, self.switch_bar, self.legend, self.path_bar, self._centre, spacing=0))
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.reset_layout()
        self.palettes.turned.connect(self._show_palette)
        workspace.watch(lambda: (workspace.view.world, workspace.view.mode.paints), self._show_centre)
        for jump in (workspace.reveal, workspace.live.pointed_out):
            jump.connect(lambda: self.play_room.fill(False))
        workspace.sought.connect(self._show_uses)
        workspace.opened.connect(self._spread_for_a_script)
        workspace.watch(lambda: (workspace.view.mode.paints, workspace.document), self._end_the_script)
        workspace.opened.connect(self.inspector.focus_script)
        self.canvas.entered.connect(self._pointer_entered)
        workspace.watch(lambda: workspace.view.subject, self._show_selection)
        workspace.watch(lambda: workspace.document, self.panels["Prover"].hide)
        self.conflicts.grew.connect(lambda: self.show_report("Conflicts"))

    @property
    def in_front(self) -> Canvas | WorldView:
        return self.world if self._workspace.view.world else self.canvas

    def offer(self, title: str, buttons: Sequence[QAction], menu: Sequence[QAction]) -> None:
        """For a panel or a page of the palette: buttons in its title bar, and the menu of its content."""
        if title in PAGES:
            self._page_buttons[title] = buttons
            self.palettes.content_of(title).addActions(menu)
            self._show_palette()
        else:
            self.panels[title].buttons.addActions(buttons)
            self.panels[title].content.addActions(menu)

    @property
    def inspector_is_spread(self) -> bool:
        """Other panels may keep it a little short of the width that it asked for."""
        return self.panels["Inspector"].width() >= _SPREAD_FROM - 80

    def spread_inspector(self, wide: bool = True) -> None:
        """As wide as leaves some of the canvas. The panels under it make way meanwhile."""
        panel, self._spread_unasked = self.panels["Inspector"], False
        panel.bring_up()
        if wide == self.inspector_is_spread or panel.isFloating() or self.playtest.playing:
            return
        room = min(_SPREAD_TO, panel.width() + self._centre.width() - _LEAST_CANVAS)
        self.resizeDocks(
            [panel], [max(_SPREAD_FROM, room) if wide else INSPECTOR_WIDTH], Qt.Orientation.Horizontal
        )
        if wide:
            self._put_away = self.play_room.under_the_inspector()[::-1]
            self._heights = self.play_room.column_heights()
        for other in self._put_away:
            other.setVisible(not wide)
            other.raise_()
        if not wide and self._put_away:
            self.resizeDocks([panel, self._put_away[-1]], self._heights, Qt.Orientation.Vertical)

    def _spread_for_a_script(self) -> None:
        if not self.inspector_is_spread:
            self.spread_inspector()
            self._spread_unasked = True

    def _end_the_script(self) -> None:
        """What a double-click has widened is narrow again for painting, another project or the next start."""
        if self._spread_unasked:
            self.spread_inspector(False)

    def show_report(self, title: str) -> None:
        first = all(self.panels[each].isHidden() for each in _REPORTS)
        self.play_room.fill(False)
        self.panels[title].bring_up()
        if first:
            self.resizeDocks([self.panels[title]], [self.height() // 3], Qt.Orientation.Vertical)

    def _show_uses(self, sought: Sought) -> None:
        bring_forward(present(self.window()))
        self.show_report("Uses")
        self.uses.seek(sought)
        self._workspace.set()

    def reset_layout(self) -> None:
        self.playtest.stop()
        panels, window = self.panels, present(self.window())
        wide = window.width() >= _WIDE
        front, *behind = ("Inspector", "Minimap", "History")[0 if wide and window.height() < _LOW else 1 :]
        for panel in panels.values():
            panel.setFloating(False)
            self.removeDockWidget(panel)
        for title, panel in panels.items():
            if title in _REPORTS:
                self.addDockWidget(_Area.BottomDockWidgetArea, panel)
            elif title in ("Playtest", "Inspector", front):
                way = Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical
                self.addDockWidget(_Area.RightDockWidgetArea, panel, way)
            elif title not in behind:
                self.addDockWidget(_Area.LeftDockWidgetArea, panel)
        if front != "Inspector":
            self.splitDockWidget(panels["Inspector"], panels[front], Qt.Orientation.Vertical)
        for first, *others in (_REPORTS, (front, *behind)):
            for title in others:
                self.tabifyDockWidget(panels[first], panels[title])
        for title, panel in panels.items():
            panel.setVisible(title not in ("Playtest", *_REPORTS))
        panels[front].raise_()
        self._size_panels()

    def showEvent(self, event: QShowEvent | None) -> None:
        # Qt drops sizes that are asked for before the window has its own.
        if self._layout_to_restore is not None:
            if not self.restoreState(self._layout_to_restore, _LAYOUT_VERSION):
                self.reset_layout()
            for title in ("Playtest", "Prover", "Uses"):  # what they showed has not lasted
                self.panels[title].hide()
            self._layout_to_restore = None

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Qt takes all that the window loses from the canvas."""
        super().resizeEvent(event)
        shrank = event and event.size().width() < event.oldSize().width()
        if shrank and self.inspector_is_spread and self._centre.width() < _LEAST_CANVAS:
            self.spread_inspector(False)

    def _size_panels(self) -> None:
        panels, window = self.panels, present(self.window())
        left = 412 if window.width() >= _VAST else PALETTE_WIDTH  # sixteen tiles of 24 or of 18 pixels
        maps = 132 if window.height() < _LOW else 204
        self.resizeDocks(
            [panels["Maps"], panels["Inspector"]], [left, INSPECTOR_WIDTH], Qt.Orientation.Horizontal
        )
        self.resizeDocks(
            [panels["Maps"], panels["Palette"], panels["Layers"]],
            [maps, self.height() - maps - 248, 138],
            Qt.Orientation.Vertical,
        )
        if panels["Minimap"] in self.play_room.under_the_inspector():
            self.resizeDocks(
                [panels["Inspector"], panels["Minimap"]], [self.height() - 300, 200], Qt.Orientation.Vertical
            )

    def layout_state(self) -> QByteArray:
        self._end_the_script()
        present(self.layout()).activate()
        return self.saveState(_LAYOUT_VERSION) if self._layout_to_restore is None else self._layout_to_restore

    def _pointer_entered(self) -> None:
        if self._workspace.view.mode.paints:
            self.keys.pointer_entered_map()

    def _show_centre(self) -> None:
        view = self._workspace.view
        self._centre.setCurrentWidget(self.in_front)
        self.tool_options.setVisible(view.mode.paints and not view.world)
        self.world_options.setVisible(view.world)

    def _show_palette(self) -> None:
        mode, panel = self._workspace.view.mode, self.panels["Palette"]
        panel.caption.setText(mode.value.title)
        # One goes before the other comes, or the two together would widen the panel.
        (panel.caption if mode is Mode.TILES else self.palettes.tabs).hide()
        (self.palettes.tabs if mode is Mode.TILES else panel.caption).show()
        panel.buttons.clear()
        panel.buttons.addActions(self._page_buttons.get(self.palettes.page or "", ()))
        panel.raise_()

    def _show_selection(self) -> None:
        """Another panel may be in front of the inspector. Choosing tiles to paint with leaves it there."""
        if not isinstance(self._workspace.view.subject, Tiles):
            self.panels["Inspector"].raise_()
