"""All maps, in their folders."""

from PyQt6.QtCore import QItemSelectionModel, Qt
from PyQt6.QtGui import QDropEvent, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem, QTreeWidgetItemIterator

from editor.document.edits import folders
from editor.document.edits.record_edits import by_name
from editor.session.asserts import not_none
from editor.session.icon_names import KIND_ICONS
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.maps.state import MapFolders
from editor.ui.widgets.controls import paint_placeholder
from editor.ui.widgets.list_filter import ListFilter
from editor.ui.widgets.pyqt import DATA, signals_blocked
from editor.ui.widgets.row_list import ignore_drop
from editor.ui.widgets.theme import icon
from engine.model.fields import Kind
from engine.model.maps import Map

_MAP = DATA + 1


class MapTree(QTreeWidget):
    """An item holds its folder, and a map's also its id."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._filing = MapFolders.of(session)
        self._listed: object = None
        self._folders: dict[str, QTreeWidgetItem] = {}
        self._maps: dict[str, QTreeWidgetItem] = {}
        self._closed: set[str] = set()  # folders; a filter opens them only while it lasts
        self._current: str | None = None
        self.filter = ListFilter(session, "Filter maps", self)
        self.setAccessibleName("Maps")
        self.setProperty("role", "compact")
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
        self.itemExpanded.connect(self._note_closed)
        self.itemCollapsed.connect(self._note_closed)
        self.filter.changed.connect(self._follow_filter)
        self.filter.returnPressed.connect(self._open_first)
        session.watch(self._refresh, Change.MAP_LIST, Change.SETTINGS, Change.RECORDS, MapFolders)
        session.watch(self._show_current, Change.MAP)

    def _folder_item(self, folder: str) -> QTreeWidgetItem:
        """It is added, after all that its parent holds so far, if it is not there yet."""
        if folder not in self._folders:
            parent = self._folder_item(folders.parent_of(folder))
            self._folders[folder] = _item(parent, folders.name_of(folder), "mdi6.folder-outline", folder)
        return self._folders[folder]

    def _add_map(self, game_map: Map, is_start: bool) -> None:
        picture = "mdi6.flag-outline" if is_start else "mdi6.map-outline"
        if game_map.id in self._session.project.rule_maps:
            picture = KIND_ICONS[Kind.RULE_LIST]
        item = _item(self._folder_item(game_map.folder), game_map.label, picture, game_map.folder)
        item.setData(0, _MAP, game_map.id)
        self._maps[game_map.id] = item

    def _refresh(self) -> None:
        project, filing = self._session.project, self._filing
        start = project.settings.start and project.settings.start.map
        maps = sorted(project.maps.values(), key=lambda each: (each.order, by_name(each)))
        listed = [(each.id, each.label, each.folder) for each in maps], filing.all(), start, project.rule_maps
        if listed == self._listed:
            return
        self._listed = listed
        self._closed &= set(filing.all())
        added = filing.on_folder and filing.folder not in self._folders
        bar = not_none(self.verticalScrollBar())
        scrolled = bar.value()
        with signals_blocked(self):
            self.clear()
            self._folders, self._maps = {"": not_none(self.invisibleRootItem())}, {}
            for each in maps:
                if each.order:
                    self._add_map(each, each.id == start)
            for folder in filing.all():
                self._folder_item(folder)
            for each in maps:
                if not each.order:
                    self._add_map(each, each.id == start)
            self.setRootIsDecorated(len(self._folders) > 1)
        if added:
            self.filter.keep(("folder", filing.folder))
        self._narrow()
        self.filter.offer_for(len(maps))
        self.executeDelayedItemsLayout()
        bar.setValue(scrolled)
        if added:
            self.setCurrentItem(self._folders[filing.folder])
        else:
            self._show_current()

    def _narrow(self) -> None:
        """A map is found by its name and its folder's, and shows with the folders that it is in."""
        wanted = {folder for folder in self._folders if self.filter.shows(("folder", folder), folder)}
        with signals_blocked(self):
            for key, item in self._maps.items():
                shown = self.filter.shows(key, _words_of(item))
                if item.isHidden() == shown:
                    item.setHidden(not shown)
                if shown:
                    wanted.add(item.data(0, DATA))
            for folder in tuple(wanted):
                while folder := folders.parent_of(folder):
                    wanted.add(folder)
            for folder, item in self._folders.items():
                if folder:
                    item.setHidden(folder not in wanted)
                    item.setExpanded(self.filter.is_active or folder not in self._closed)

    def _follow_filter(self) -> None:
        """A folder that was selected may be hidden now, so the selection goes back to the current map."""
        self._narrow()
        self._mark(self._maps.get(self._current or ""))
        self._report_selection()
        if self.filter.is_active:
            self.scrollToTop()
        elif (item := self.currentItem()) and not self._is_folded_away(item):
            self.scrollToItem(item)

    def _is_folded_away(self, item: QTreeWidgetItem) -> bool:
        return any(folders.is_within(item.data(0, DATA), folder) for folder in self._closed)

    def _note_closed(self, item: QTreeWidgetItem) -> None:
        self._closed.discard(item.data(0, DATA))
        if not item.isExpanded():
            self._closed.add(item.data(0, DATA))

    def _open_first(self) -> None:
        walker = QTreeWidgetItemIterator(self)
        while item := walker.value():
            if item.data(0, _MAP) and self.filter.matches(_words_of(item)):
                self._session.show_map(item.data(0, _MAP))
                self.setFocus()
                return
            walker += 1

    def _mark(self, item: QTreeWidgetItem | None) -> None:
        with signals_blocked(self):
            self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _show_current(self) -> None:
        key = self._session.view.map_id
        item = self._maps.get(key or "")
        is_another = key != self._current
        if item and is_another:
            self.filter.keep(key)
            if item.isHidden() or self._is_folded_away(item):
                self._closed = {
                    each for each in self._closed if not folders.is_within(item.data(0, DATA), each)
                }
                self._narrow()
        self._current = key if item else None
        if item and not item.isSelected() and (is_another or not self.selectedItems()):
            self._mark(item)
        self._report_selection()

    def _report_selection(self) -> None:
        item, filing = self.currentItem(), self._filing
        if item and not item.isSelected():  # a row can be current and not selected, as after a Ctrl+click
            item = next(iter(self.selectedItems()), None)
        filing.folder = item.data(0, DATA) if item else ""
        filing.on_folder = item is not None and item.data(0, _MAP) is None
        filing.selected_maps = [each.data(0, _MAP) for each in self.selectedItems() if each.data(0, _MAP)]
        filing.changed()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """The panel gets its height only after the project has opened."""
        super().resizeEvent(event)
        if event and event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def _choose(self) -> None:
        self._report_selection()
        if len(self._filing.selected_maps) == 1:
            self._session.show_map(self._filing.selected_maps[0])

    def dropEvent(self, event: QDropEvent | None) -> None:
        assert event
        ignore_drop(self, event)
        onto, gesture = self.itemAt(event.position().toPoint()), object()
        target: str = onto.data(0, DATA) if onto else ""
        dragged = [item.data(0, DATA) for item in self.selectedItems() if item.data(0, _MAP) is None]
        maps = self._session.project.maps
        chosen = self._filing.selected_maps
        outside = [key for key in chosen if not any(folders.is_within(maps[key].folder, f) for f in dragged)]
        self._filing.file_maps(outside, target, gesture)
        for folder in sorted(dragged):
            if not folders.is_within(target, folder):
                name = folders.name_of(folder)
                self._filing.move(folder, folders.joined(target, name), f"Move {name}", gesture)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_placeholder(not_none(self.viewport()), "No maps yet. Add one with the + button.")
        elif self.filter.is_active and all(item.isHidden() for item in self._top_level()):
            paint_placeholder(not_none(self.viewport()), "No map has that in its name or folder.")

    def _top_level(self) -> list[QTreeWidgetItem]:
        return [not_none(self.topLevelItem(number)) for number in range(self.topLevelItemCount())]


def _words_of(item: QTreeWidgetItem) -> str:
    return f"{item.data(0, DATA)} {item.text(0)}"


def _item(parent: QTreeWidgetItem, text: str, icon_name: str, folder: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setIcon(0, icon(icon_name))
    item.setData(0, DATA, folder)
    return item
