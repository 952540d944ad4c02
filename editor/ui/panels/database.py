"""Everything in the project that is not on a map, for the inspector to edit."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QTreeWidget, QTreeWidgetItem

from editor.document.subjects import InTable, Level, Subject, TheParty, TheSettings
from editor.ui.common.theme import icon
from editor.ui.common.widgets import quiet
from editor.ui.view import by_name
from editor.ui.workspace import Workspace
from engine.model.fields import Kind

TABLES_SHOWN = (
    (Kind.CHARACTER, "Characters", "mdi6.account-outline"),
    (Kind.EVENT, "Shared events", "mdi6.lightning-bolt-outline"),
    (Kind.SWITCH, "Switches", "mdi6.toggle-switch-outline"),
    (Kind.TILESET, "Tilesets", "mdi6.view-grid-outline"),
    (Kind.SPRITE, "Sprites", "mdi6.human-handsdown"),
)


class DatabaseTree(QTreeWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName("Database")
        self.setHeaderHidden(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._fixed: list[tuple[QTreeWidgetItem, Subject]] = [
            (self._heading("Game settings", "mdi6.cog-outline"), TheSettings()),
            (self._heading("The party", "mdi6.account-group-outline"), TheParty()),
        ]
        self._groups = [self._heading(title, icon_name) for _, title, icon_name in TABLES_SHOWN]
        self._groups.append(self._heading("Passability levels", "mdi6.walk"))
        self._subjects = self._fixed
        self.itemSelectionChanged.connect(self._choose)
        self.itemClicked.connect(lambda item: item.setExpanded(True))
        workspace.watch(self._entries, self._refresh)
        workspace.watch(lambda: workspace.view.subject, self._show_subject)

    def _heading(self, title: str, icon_name: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [title])
        item.setIcon(0, icon(icon_name))
        return item

    def _entries(self) -> list[list[tuple[str, Subject]]]:
        project = self._workspace.project
        groups: list[list[tuple[str, Subject]]] = [
            [
                (record.label, InTable(kind, record.id))
                for record in sorted(project.all_of(kind).values(), key=by_name)
            ]
            for kind, _, _ in TABLES_SHOWN
        ]
        return [
            *groups,
            [(f"{level.name} ({level.value})", Level(n)) for n, level in enumerate(project.settings.levels)],
        ]

    def _refresh(self) -> None:
        with quiet(self):
            self._subjects = list(self._fixed)
            for group, entries in zip(self._groups, self._entries(), strict=True):
                group.takeChildren()
                self._subjects += [(QTreeWidgetItem(group, [name]), subject) for name, subject in entries]
        self._show_subject()

    def _show_subject(self) -> None:
        with quiet(self):
            self.setCurrentItem(
                next((i for i, subject in self._subjects if subject == self._workspace.view.subject), None)
            )

    def _choose(self) -> None:
        if subject := next((subject for item, subject in self._subjects if item.isSelected()), None):
            self._workspace.set(subject=subject)
