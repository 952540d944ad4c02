"""Makes menus, toolbars and shortcuts from the actions, and keeps them up to date."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QMenuBar

from editor.ui.actions import (
    brush,
    checking,
    clipboard,
    editing,
    exchange,
    files,
    finding,
    layers,
    manual,
    maps,
    placement,
    playing,
    prefabs,
    proving,
    recording,
    records,
    recovering,
    selection,
    shipping,
    tables,
    teamwork,
    tilesets,
    translations,
    uses,
    viewing,
)
from editor.ui.actions.action import Action, Context
from editor.ui.common.binding import present
from editor.ui.common.keymap import Bound
from editor.ui.common.modes import TOOLS, Mode, Tool
from editor.ui.common.popups import add_entry
from editor.ui.common.theme import icon
from editor.ui.common.widgets import without_mnemonics
from editor.ui.panels.panel import is_dragging_a_panel

_MODULES = (
    files,
    exchange,
    tables,
    translations,
    editing,
    selection,
    clipboard,
    prefabs,
    brush,
    maps,
    layers,
    tilesets,
    records,
    finding,
    uses,
    viewing,
    playing,
    recording,
    proving,
    checking,
    teamwork,
    shipping,
    recovering,
    manual,
)
ACTIONS = {action.id: action for module in _MODULES for action in module.ACTIONS}


class Menus:
    def __init__(self, context: Context, bar: QMenuBar) -> None:
        self._context = context
        self.actions = {key: self._make(action) for key, action in ACTIONS.items()}
        self._tool_buttons: dict[Tool, QAction] = {}
        self._states: dict[str, tuple[bool, bool, str]] = {}
        self._mode: Mode | None = None
        bench = context.bench
        for title, entries in placement.MENUS.items():
            self._fill(present(bar.addMenu(title)), entries)
        self._fill_toolbar()
        bench.tool_options.addActions(self._listed(placement.TOOL_OPTIONS))
        bench.palettes.ready_made.offer(self._listed(placement.READY_MADE))
        bench.playtest.transport.addActions(self._listed(placement.TRANSPORT))
        bench.world_options.addActions(self._listed(placement.WORLD_OPTIONS))
        for title, (buttons, menu) in placement.PANELS.items():
            bench.offer(title, self._listed(buttons), self._listed(menu or buttons))
        bench.layers.itemDoubleClicked.connect(lambda: self.actions["layer.rename"].trigger())
        for signal in (
            context.workspace.changed,
            context.workspace.notice,
            bench.canvas.pressed,
            bench.canvas.released,
            bench.problems.refreshed,
            context.workspace.live.changed,
            bench.panels["Playtest"].topLevelChanged,
        ):
            signal.connect(self.refresh)
        self.refresh()

    def _listed(self, entries: str) -> list[QAction]:
        listed = [self.actions.get(entry) or QAction(self._context.window) for entry in entries.split()]
        for entry, made in zip(entries.split(), listed, strict=True):
            made.setSeparator(entry == "-")
        return listed

    def refresh(self) -> None:
        context = self._context
        for key, action in ACTIONS.items():
            title = f"{action.title} {action.detail(context)}".strip() if action.detail else action.title
            state = bool(action.enabled(context)), bool(action.checked and action.checked(context)), title
            if state != self._states.get(key):
                made, self._states[key] = self.actions[key], state
                made.setEnabled(state[0])
                made.setChecked(state[1])
                made.setText(without_mnemonics(title))
        if self._mode is not context.workspace.view.mode:
            self._mode = context.workspace.view.mode
            for tool, slot in self._tool_buttons.items():
                slot.setVisible(tool in TOOLS[self._mode])

    def _make(self, action: Action) -> QAction:
        made = QAction(action.title, self._context.window)
        if action.icon:
            made.setIcon(icon(action.icon))
        made.setCheckable(action.checked is not None)
        self._context.keymap.add(action.id, Bound(action.title, action.help, action.shortcut, made))
        made.triggered.connect(lambda: self._run(action))
        if action.keys_in:
            made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            for widget in action.keys_in(self._context.bench):
                widget.addAction(made)
        else:
            self._context.window.addAction(made)
        return made

    def _run(self, action: Action) -> None:
        self._states.pop(action.id, None)  # Qt has ticked or unticked it by itself
        if not is_dragging_a_panel():
            action.function(self._context)
            if action.focuses_map:
                self._context.bench.keys.focus_map()
        self.refresh()

    def _fill(self, menu: QMenu, entries: str) -> None:
        for entry in entries.split():
            if entry == "-":
                menu.addSeparator()
            elif entry[1:] in placement.SUBMENUS:
                self._fill(present(menu.addMenu(entry[1:])), placement.SUBMENUS[entry[1:]])
            elif entry.startswith(":"):
                submenu = present(menu.addMenu(entry[1:]))
                submenu.aboutToShow.connect(partial(self._fill_submenu, submenu))
            else:
                menu.addAction(self.actions[entry])
                self._context.keymap.menus.setdefault(entry, menu.title().replace("&", ""))

    def _fill_submenu(self, menu: QMenu) -> None:
        context = self._context
        menu.clear()
        if menu.title() == "Theme":
            menu.addActions([made for key, made in self.actions.items() if key.startswith("theme.")])
        elif menu.title() == "Slots":
            for prefix in ("slot.recall", "slot.store"):
                menu.addActions([made for key, made in self.actions.items() if key.startswith(prefix)])
                menu.addSeparator()
        elif menu.title() == "Panels":
            menu.addActions(
                [
                    present(p.toggleViewAction())
                    for title, p in context.bench.panels.items()
                    if title != "Playtest"
                ]
            )
        else:
            for folder in context.preferences.recent_projects():
                add_entry(menu, str(folder), partial(files.open_path, context, folder))
            if menu.isEmpty():
                present(menu.addAction("None yet")).setEnabled(False)

    def _fill_toolbar(self) -> None:
        toolbar = self._context.bench.toolbar
        for entry in placement.TOOLBAR.split():
            if entry == "-":
                toolbar.addSeparator()
            elif entry == "~":
                toolbar.add_gap()
            else:
                family, _, name = entry.partition(".")
                placing = family == "tool" and Tool[name.upper()] not in TOOLS[Mode.TILES]
                slot = toolbar.add_button(self.actions[entry], titled=placing or family in ("mode", "game"))
                if family == "tool":
                    self._tool_buttons[Tool[name.upper()]] = slot
