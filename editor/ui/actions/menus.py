"""Where each action appears."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QToolButton, QWidget

from editor.ui.actions import editing, exchange, files, maps, records, tilesets, viewing
from editor.ui.actions.action import Action, Context
from editor.ui.common.modes import TOOLS, Tool
from editor.ui.common.theme import icon
from editor.ui.common.widgets import add_entry, present, tooltip, without_mnemonics

ACTIONS = {
    action.id: action
    for module in (files, exchange, editing, maps, tilesets, records, viewing)
    for action in module.ACTIONS
}

# "-" is a separator; a word with a colon is a submenu that `Menus` fills.
_MODES = "mode.tiles mode.passability mode.events mode.entities"
_PAINTING = "tool.brush tool.eraser tool.fill tool.pick"
_PLACING = "tool.select tool.event tool.door tool.npc tool.marker tool.start"
_CLIPBOARD = "edit.cut edit.copy edit.paste edit.duplicate edit.delete"
_ZOOM = "view.zoom_in view.zoom_out view.actual_size view.fit"
_NEW_RECORDS = "database.character database.event database.switch database.level"
_MENUS = {
    "&File": "file.new file.open :Recent - file.save file.save_as - "
    "file.import file.import_folder - file.export_bundle file.export_tiled file.export_csv - "
    "file.close file.quit",
    "&Edit": f"edit.undo edit.redo - {_CLIPBOARD} edit.deselect",
    "&View": f"{_ZOOM} - view.grid - :Theme :Panels view.reset_layout",
    "&Map": "map.new map.inspect map.delete - layer.new layer.raise layer.lower layer.delete - "
    "tileset.sheet tileset.images tileset.inspect tileset.image tileset.delete",
    "&Tools": f"{_MODES} - {_PAINTING} - {_PLACING}",
    "&Game": f"game.play game.stop - database.show {_NEW_RECORDS}",
}
_TOOLBAR = (
    f"file.save edit.undo edit.redo - {_MODES} - {_PAINTING} {_PLACING} ~ view.grid view.fit - game.play"
)
_PANELS = {
    "Maps": "map.new map.inspect map.delete",
    "Palette": "tileset.sheet tileset.images tileset.inspect tileset.delete",
    "Database": f"{_NEW_RECORDS} database.delete",
    "Layers": "layer.new layer.raise layer.lower layer.delete",
    "Playtest": "game.play game.stop",
}


class Menus:
    def __init__(self, context: Context, bar: QMenuBar) -> None:
        self._context = context
        self.actions = {key: self._make(action) for key, action in ACTIONS.items()}
        self._tool_buttons: dict[Tool, QAction] = {}
        for title, entries in _MENUS.items():
            self._fill(present(bar.addMenu(title)), entries)
        self._fill_toolbar()
        for title, entries in _PANELS.items():
            context.bench.panels[title].offer([self.actions[key] for key in entries.split()])
        for signal in (
            context.workspace.changed,
            context.bench.playtest.started,
            context.bench.playtest.stopped,
        ):
            signal.connect(self.refresh)
        context.workspace.notice.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        context = self._context
        for key, action in ACTIONS.items():
            made = self.actions[key]
            made.setEnabled(bool(action.enabled(context)))
            if action.checked:
                made.setChecked(bool(action.checked(context)))
            if action.detail:
                made.setText(without_mnemonics(f"{action.title} {action.detail(context)}".strip()))
        for tool, slot in self._tool_buttons.items():
            slot.setVisible(tool in TOOLS[context.workspace.view.mode])

    def _make(self, action: Action) -> QAction:
        made = QAction(action.title, self._context.window)
        if action.icon:
            made.setIcon(icon(action.icon))
        made.setCheckable(action.checked is not None)
        made.setShortcuts(QKeySequence.listFromString(action.shortcut) if action.shortcut else [])
        keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        heading = action.title.rstrip("…") + (f" ({keys})" if keys else "")
        made.setToolTip(tooltip(f"{heading}. {action.help}" if action.help else heading))
        made.triggered.connect(lambda: self._run(action))
        if action.keys_in:
            made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            for widget in action.keys_in(self._context.bench):
                widget.addAction(made)
        return made

    def _run(self, action: Action) -> None:
        action.function(self._context)
        self.refresh()

    def _fill(self, menu: QMenu, entries: str) -> None:
        for entry in entries.split():
            if entry == "-":
                menu.addSeparator()
            elif entry.startswith(":"):
                submenu = present(menu.addMenu(entry[1:]))
                submenu.aboutToShow.connect(partial(self._fill_submenu, submenu))
            else:
                menu.addAction(self.actions[entry])

    def _fill_submenu(self, menu: QMenu) -> None:
        context = self._context
        menu.clear()
        if menu.title() == "Theme":
            menu.addActions([made for key, made in self.actions.items() if key.startswith("theme.")])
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
        for entry in _TOOLBAR.split():
            if entry == "-":
                toolbar.addSeparator()
            elif entry == "~":
                gap = QWidget()
                gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                toolbar.addWidget(gap)
            else:
                # A button of our own can leave the toolbar while its action keeps its key and menu entry.
                button = QToolButton()
                button.setDefaultAction(self.actions[entry])
                button.setIconSize(toolbar.iconSize())
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                family, _, name = entry.partition(".")
                if family in ("mode", "tool", "game"):
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
                slot = present(toolbar.addWidget(button))
                if family == "tool":
                    self._tool_buttons[Tool[name.upper()]] = slot
