"""Puts together the canvas and the panels of an open project, and answers the session's requests."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QApplication, QMainWindow, QWidget

from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.ui.balance.panel import BalancePanel
from editor.ui.balance.state import Balance
from editor.ui.cutscenes.panel import StagePanel
from editor.ui.entities.switch_bar import SwitchBar
from editor.ui.forms.inspector import Inspector
from editor.ui.history.panel import HistoryList
from editor.ui.keyboard.plain_keys import MapKeys
from editor.ui.layers.panel import LayerList
from editor.ui.main_window.docks import Docks
from editor.ui.main_window.status_bar import StatusBar
from editor.ui.main_window.toolbar import MainToolbar
from editor.ui.map_editor.canvas import Canvas
from editor.ui.map_editor.game_picture import GamePicture
from editor.ui.map_editor.minimap import Minimap
from editor.ui.map_editor.palettes import Palettes
from editor.ui.maps.tabs import MapTabs
from editor.ui.maps.tree import MapTree
from editor.ui.objects.options import ObjectOptions
from editor.ui.painting.tool_options import ToolOptions
from editor.ui.playtest.debugger import DebuggerPages
from editor.ui.playtest.pane import PlaytestPane
from editor.ui.playtest.state import Playback
from editor.ui.problems.checker import Checker
from editor.ui.problems.panel import ProblemList
from editor.ui.problems.state import Problems
from editor.ui.prover.panel import ProverPanel
from editor.ui.prover.state import Prover
from editor.ui.reach.legend import ReachLegend
from editor.ui.reach.path_bar import PathBar
from editor.ui.recordings.panel import RecordingList
from editor.ui.recordings.state import Recordings
from editor.ui.rules.inspecting import RuleInspection
from editor.ui.teamwork.conflict_panel import ConflictPanel
from editor.ui.uses.panel import UsesPanel
from editor.ui.widgets.controls import button_strip, stacked
from editor.ui.widgets.layouts import Grow, as_widget, column, row
from editor.ui.widgets.panel import Panel
from editor.ui.world.world_view import WorldView


class Workbench(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self._session = session
        self.canvas = Canvas(session)
        self.world = WorldView(session)
        self.tabs = MapTabs(session)
        self.tool_options = ToolOptions(session)
        self.object_options = ObjectOptions(session)
        self.switch_bar = SwitchBar(session)
        self.legend = ReachLegend(self.canvas.reach, self.canvas)
        self.path_bar = PathBar(self.canvas.reach)
        self.stage = StagePanel(session)
        self.world_options = button_strip()
        self.world_options.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toolbar = MainToolbar()
        self.status = StatusBar(session, self.canvas, self.world)
        self.checker = Checker(self, session)
        self.panels = self._make_panels()
        self._page_buttons: dict[str, Sequence[QAction]] = {}
        self._centre = stacked(self.canvas, self.world)
        strip = row(Grow(self.tabs), self.tool_options, self.world_options)
        centre = column(
            strip,
            self.object_options,
            self.switch_bar,
            self.legend,
            self.path_bar,
            self._centre,
            self.stage,
            spacing=0,
        )
        self.setCentralWidget(as_widget(centre))
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.docks = Docks(session, self, self.panels, self.playtest, self.canvas)
        self.game_picture = GamePicture(session, self.playtest.game, self.canvas, self.focused_area)
        self.keys = MapKeys(lambda: self.in_front, self, *self.panels.values())
        pickers = self.maps, self.palettes, self.palettes.tabs, self.layers, self.minimap, self.history
        self.keys.watch_pickers((*pickers, self.tabs, self.tool_options, self.object_options.snap))
        self.palettes.page_made.connect(lambda page: self.keys.watch_pickers([page]))
        self.palettes.turned.connect(self._show_palette)
        self.canvas.entered.connect(self._pointer_entered)
        session.watch(self._show_centre, Change.VIEW, Change.MODE)
        session.requests.edit_script.connect(self.inspector.focus_script)
        session.requests.edit_words.connect(self.inspector.focus_words)
        session.requests.show_script.connect(self.inspector.show_script)
        session.requests.focus.connect(self._focus)

    def _make_panels(self) -> dict[WindowArea, Panel]:
        session = self._session
        self.maps = MapTree(session)
        self.palettes = Palettes(session)
        self.layers = LayerList(session)
        self.playtest = PlaytestPane(Playback.of(session))
        self.debugger = DebuggerPages(Playback.of(session))
        self.inspector = Inspector(session)
        self.rules = RuleInspection(session, self.inspector)
        self.minimap = Minimap(session, self.canvas)
        self.history = HistoryList(session)
        self.problems = ProblemList(Problems.of(session))
        self.playtests = RecordingList(Recordings.of(session))
        self.prover = ProverPanel(Prover.of(session))
        self.balance = BalancePanel(Balance.of(session))
        self.uses = UsesPanel(session)
        self.conflicts = ConflictPanel(session)
        contents = {
            WindowArea.MAPS: self.maps,
            WindowArea.PALETTE: self.palettes,
            WindowArea.LAYERS: self.layers,
            WindowArea.PLAYTEST: self.playtest,
            WindowArea.DEBUGGER: self.debugger,
            WindowArea.INSPECTOR: self.inspector,
            WindowArea.MINIMAP: self.minimap,
            WindowArea.HISTORY: self.history,
            WindowArea.PROBLEMS: self.problems,
            WindowArea.PLAYTESTS: self.playtests,
            WindowArea.PROVER: self.prover,
            WindowArea.BALANCE: self.balance,
            WindowArea.USES: self.uses,
            WindowArea.CONFLICTS: self.conflicts,
        }
        panels = {area: Panel(area, content) for area, content in contents.items()}
        panels[WindowArea.MAPS].put_above(self.maps.filter)
        panels[WindowArea.LAYERS].put_above(self.layers.filter)
        panels[WindowArea.PALETTE].heading.insertWidget(0, self.palettes.tabs)
        panels[WindowArea.PLAYTEST].heading.insertWidget(1, self.playtest.choosers.starts)
        self.playtest.crowded.connect(panels[WindowArea.PLAYTEST].caption.setHidden)
        panels[WindowArea.DEBUGGER].heading.insertWidget(0, self.debugger.tabs)
        panels[WindowArea.DEBUGGER].caption.hide()
        panels[WindowArea.PROVER].heading.insertWidget(1, self.prover.tabs)
        panels[WindowArea.BALANCE].heading.insertWidget(1, self.balance.tabs)
        panels[WindowArea.PROBLEMS].heading.insertWidget(2, self.problems.filters)
        return panels

    @property
    def in_front(self) -> Canvas | WorldView:
        return self.world if self._session.view.world else self.canvas

    def offer(self, title: str, buttons: Sequence[QAction], menu: Sequence[QAction]) -> None:
        """For a panel or a page of the palette: buttons in its title bar, and the menu of its content."""
        if title in tuple(PalettePage):
            self._page_buttons[title] = buttons
            self.palettes.offer_menu(PalettePage(title), menu)
            self._show_palette()
        else:
            self.panels[WindowArea(title)].buttons.addActions(buttons)
            self.panels[WindowArea(title)].content.addActions(menu)

    def widgets_of(self, area: WindowArea) -> Sequence[QWidget]:
        """Those in which the keys of an action for this area work."""
        if area is WindowArea.MAP:
            return self.canvas, self.palettes.things
        return [self.panels[area].content]

    def focused_area(self) -> WindowArea | None:
        focus = QApplication.focusWidget()
        areas = {WindowArea.MAP: self._centre, WindowArea.GAME: self.playtest.game, **self.panels}
        return next((area for area, widget in areas.items() if widget.isAncestorOf(focus)), None)

    def _focus(self, area: WindowArea) -> None:
        if area is WindowArea.MAP:
            self.keys.focus_map()
        elif area is WindowArea.GAME:
            self.panels[WindowArea.PLAYTEST].raise_()
            if self.playtest.window() is not QApplication.activeWindow():
                self.playtest.activateWindow()
            self.playtest.game.setFocus()
        elif area is WindowArea.INSPECTOR:
            self.rules.focus()
        elif area is WindowArea.PROVER:
            self.prover.focus()
        elif area is WindowArea.BALANCE:
            self.balance.focus()
        elif area is WindowArea.RULE_LIST:
            self.palettes.content_of(PalettePage.RULES).setFocus()
        else:
            search = {
                WindowArea.TILE_SEARCH: self.palettes.tiles.search,
                WindowArea.TEXT_SEARCH: self.uses.search,
            }[area]
            search.setFocus()
            search.selectAll()

    def _pointer_entered(self) -> None:
        if self._session.tools.mode.paints or self._session.tools.mode is Mode.OBJECTS:
            self.keys.pointer_entered_map()

    def _show_centre(self) -> None:
        world = self._session.view.world
        self._centre.setCurrentWidget(self.in_front)
        self.tool_options.setVisible(self._session.tools.mode.paints and not world)
        self.object_options.setVisible(self._session.tools.mode is Mode.OBJECTS and not world)
        self.world_options.setVisible(world)

    def _show_palette(self) -> None:
        panel = self.panels[WindowArea.PALETTE]
        panel.caption.setText(self._session.tools.mode.value.title)
        panel.caption.hide()  # first, or the two together would widen the panel
        self.palettes.tabs.setVisible(self.palettes.page is not None)
        panel.caption.setVisible(self.palettes.page is None)
        panel.buttons.clear()
        panel.buttons.addActions(self._page_buttons.get(self.palettes.page or "", ()))
        panel.raise_()
