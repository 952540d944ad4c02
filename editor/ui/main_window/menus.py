"""Makes menus, toolbars and shortcuts from the actions, and keeps them up to date."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMainWindow, QMenu

from editor.session.actions import ACTIONS, Action
from editor.session.asserts import not_none
from editor.session.modes import DRAWING, TOOLS, Mode, Tool
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.ui.keyboard.keymap import Keymap
from editor.ui.main_window import menu_layout
from editor.ui.main_window.arrangements import WHILE_PLAYING
from editor.ui.main_window.features import all_actions
from editor.ui.main_window.workbench import Workbench
from editor.ui.project.actions import open_path
from editor.ui.widgets.controls import without_mnemonics
from editor.ui.widgets.panel import is_dragging_a_panel
from editor.ui.widgets.popup_menus import add_entry
from editor.ui.widgets.theme import icon


class Menus:
    def __init__(self, session: Session, window: QMainWindow, bench: Workbench) -> None:
        self._session, self._window, self._bench = session, window, bench
        self._keymap = Keymap.of(session)
        declared = (action for action in all_actions().values() if action.area is not WindowArea.DATABASE)
        self.actions = {action.id: self._make(action) for action in declared}
        self._tool_buttons: dict[Tool, QAction] = {}
        self._states: dict[str, tuple[bool, bool, str]] = {}
        for title, entries in menu_layout.MENUS.items():
            self._fill(not_none(not_none(window.menuBar()).addMenu(title)), entries)
        self._fill_toolbar()
        bench.tool_options.addActions(self._listed(menu_layout.TOOL_OPTIONS))
        bench.palettes.ready_made.offer(self._listed(menu_layout.READY_MADE))
        bench.playtest.transport.addActions(self._listed(menu_layout.TRANSPORT))
        bench.status.layouts.addActions(self._listed(menu_layout.LAYOUTS))
        bench.object_options.addActions(self._listed(menu_layout.OBJECT_OPTIONS))
        bench.world_options.addActions(self._listed(menu_layout.WORLD_OPTIONS))
        bench.stage.offer(self._listed(menu_layout.STAGE_BUTTONS), self._listed(menu_layout.STAGED_COMMAND))
        for title, (buttons, menu) in menu_layout.PANELS.items():
            bench.offer(title, self._listed(buttons), self._listed(menu or buttons))
        bench.layers.itemDoubleClicked.connect(lambda: self.trigger("layer.rename"))
        session.watch(
            self._refresh, *(change for change in Change if change is not Change.STROKE), FeatureState
        )
        session.watch(self._show_tools, Change.MODE)

    def trigger(self, key: str) -> None:
        self.actions[key].trigger()

    def _listed(self, entries: str) -> list[QAction]:
        listed = []
        for entry in entries.split():
            listed.append(self.actions.get(entry) or QAction(self._window))
            listed[-1].setSeparator(entry == "-")
        return listed

    def _refresh(self) -> None:
        session = self._session
        for key, made in self.actions.items():
            action = ACTIONS[key]
            title = f"{action.title} {action.detail(session)}".strip() if action.detail else action.title
            state = bool(action.enabled(session)), bool(action.checked and action.checked(session)), title
            if state != self._states.get(key):
                self._states[key] = state
                made.setEnabled(state[0])
                made.setChecked(state[1])
                made.setText(without_mnemonics(title))

    def _show_tools(self) -> None:
        for tool, slot in self._tool_buttons.items():
            slot.setVisible(tool in TOOLS[self._session.tools.mode])

    def _make(self, action: Action) -> QAction:
        made = QAction(action.title, self._window)
        if action.icon:
            made.setIcon(icon(action.icon))
        made.setCheckable(action.checked is not None)
        self._keymap.add(action.id, made)
        made.triggered.connect(lambda: self._run(action))
        if action.area:
            made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            for widget in self._bench.widgets_of(action.area):
                widget.addAction(made)
        else:
            self._window.addAction(made)
        return made

    def _run(self, action: Action) -> None:
        self._states.pop(action.id, None)  # Qt has ticked or unticked it by itself
        if not is_dragging_a_panel():
            action.run(self._session, self._bench.focused_area())
        self._refresh()

    def _fill(self, menu: QMenu, entries: str) -> None:
        for entry in entries.split():
            if entry == "-":
                menu.addSeparator()
            elif entry.startswith(":"):
                self._fill_submenu(not_none(menu.addMenu(entry[1:])))
            else:
                menu.addAction(self.actions[entry])
                self._keymap.menus.setdefault(entry, menu.title().replace("&", ""))

    def _fill_submenu(self, menu: QMenu) -> None:
        if menu.title() == "Recent":
            menu.aboutToShow.connect(partial(self._list_recent, menu))
        elif menu.title() == "Panels":
            for area, panel in self._bench.panels.items():
                if area not in WHILE_PLAYING:
                    menu.addAction(panel.toggleViewAction())
        else:
            self._fill(menu, menu_layout.SUBMENUS[menu.title()])

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for folder in self._session.preferences.recent_projects():
            add_entry(menu, str(folder), partial(open_path, self._session, folder))
        if menu.isEmpty():
            not_none(menu.addAction("None yet")).setEnabled(False)

    def _fill_toolbar(self) -> None:
        toolbar, tools = self._bench.toolbar, {tool.action_id: tool for tool in Tool}
        for entry in menu_layout.TOOLBAR.split():
            if entry == "-":
                toolbar.addSeparator()
            elif entry == "~":
                toolbar.add_gap()
            elif tool := tools.get(entry):
                self._tool_buttons[tool] = toolbar.add_button(
                    self.actions[entry], tool not in (*TOOLS[Mode.TILES], *DRAWING)
                )
            else:
                toolbar.add_button(self.actions[entry], titled=entry.startswith(("mode.", "game.")))
