"""All maps, in their folders."""

from PyQt6.QtCore import QItemSelectionModel, Qt
from PyQt6.QtGui import QDropEvent, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from editor.document.edits import folders
from editor.document.edits.record_edits import by_name
from editor.ui.common.binding import DATA, present, quiet
from editor.ui.common.rows import keep_rows
from editor.ui.common.theme import icon
from editor.ui.common.widgets import paint_advice
from editor.ui.state.workspace import Workspace

_MAP = DATA + 1


class MapTree(QTreeWidget):
    """An item holds its folder, and a map's also its id. An empty folder lasts until the project closes."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._empty: set[str] = set()
        self._folders: dict[str, QTreeWidgetItem] = {}
        self._maps: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Maps")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setMinimumHeight(76)
        self.setExpandsOnDoubleClick(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.itemSelectionChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)
        workspace.watch(lambda: workspace.document, self._empty.clear)
        workspace.watch(self._inputs, self._refresh)
        workspace.watch(lambda: workspace.view.map_id, self._show_current)

    @property
    def folder(self) -> str:
        """The one that is selected, or that holds the selected map."""
        item = self.currentItem()
        return str(item.data(0, DATA)) if item else ""

    @property
    def on_folder(self) -> bool:
        item = self.currentItem()
        return item is not None and item.data(0, _MAP) is None

    def all_folders(self) -> list[str]:
        return sorted(filter(None, self._folders), key=str.casefold)

    def selected_maps(self) -> list[str]:
        return [key for item in self.selectedItems() if (key := item.data(0, _MAP))]

    def add_folder(self, folder: str) -> None:
        self._empty.add(folder)
        self._refresh()
        self.setCurrentItem(self._folders[folder])

    def move_folder(self, old: str, new: str, label: str, gesture: object = None) -> None:
        moved = {folders.after_move(folder, old, new) for folder in self._empty}
        self._empty.clear()
        self._empty.update(moved)
        self._workspace.document.commit(
            label, folders.move_folder(self._workspace.project, old, new), gesture
        )
        self._refresh()

    def file_maps(self, map_ids: list[str], folder: str, gesture: object = None) -> None:
        project = folders.file_maps(self._workspace.project, map_ids, folder)
        self._workspace.document.commit(f"Move to {folder or 'the top level'}", project, gesture)

    def _inputs(self) -> object:
        project = self._workspace.project
        start = project.settings.start
        return (
            self._workspace.document,
            {m.id: (m.name, m.folder) for m in project.maps.values()},
            start and start.map,
        )

    def _refresh(self) -> None:
        project = self._workspace.project
        start = project.settings.start.map if project.settings.start else None
        closed = {folder for folder, item in self._folders.items() if folder and not item.isExpanded()}
        bar = present(self.verticalScrollBar())
        scrolled = bar.value()
        with quiet(self):
            self.clear()
            self._folders, self._maps = {"": present(self.invisibleRootItem())}, {}
            for folder in sorted({m.folder for m in project.maps.values()} | self._empty, key=str.casefold):
                self._folder_item(folder)
            for game_map in sorted(project.maps.values(), key=by_name):
                picture = "mdi6.flag-outline" if game_map.id == start else "mdi6.map-outline"
                item = self._maps[game_map.id] = _item(
                    self._folders[game_map.folder], game_map.label, picture, game_map.folder
                )
                item.setData(0, _MAP, game_map.id)
            for folder, item in self._folders.items():
                item.setExpanded(folder not in closed)
            self.setRootIsDecorated(len(self._folders) > 1)
        bar.setValue(scrolled)
        self._show_current()

    def _folder_item(self, folder: str) -> QTreeWidgetItem:
        if folder not in self._folders:
            parent = self._folder_item(folders.parent_of(folder))
            self._folders[folder] = _item(parent, folders.name_of(folder), "mdi6.folder-outline", folder)
        return self._folders[folder]

    def _show_current(self) -> None:
        item = self._maps.get(self._workspace.view.map_id or "")
        if item and not item.isSelected():
            with quiet(self):
                self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """The panel gets its height only after the project has opened."""
        super().resizeEvent(event)
        if event and event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def _choose(self) -> None:
        if len(chosen := self.selected_maps()) == 1:
            self._workspace.show_map(chosen[0])
        else:
            self._workspace.set()  # actions ask what is selected here

    def dropEvent(self, event: QDropEvent | None) -> None:
        assert event
        keep_rows(self, event)
        onto, gesture = self.itemAt(event.position().toPoint()), object()
        target: str = onto.data(0, DATA) if onto else ""
        dragged = [item.data(0, DATA) for item in self.selectedItems() if item.data(0, _MAP) is None]
        maps = self._workspace.project.maps
        loose = [
            key
            for key in self.selected_maps()
            if not any(folders.is_within(maps[key].folder, f) for f in dragged)
        ]
        self.file_maps(loose, target, gesture)
        for folder in sorted(dragged):
            if not folders.is_within(target, folder):
                name = folders.name_of(folder)
                self.move_folder(folder, folders.joined(target, name), f"Move {name}", gesture)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_advice(present(self.viewport()), "No maps yet. Add one with the + button.")


def _item(parent: QTreeWidgetItem, text: str, icon_name: str, folder: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setIcon(0, icon(icon_name))
    item.setData(0, DATA, folder)
    return item
