"""Lists all that is on the current map, grouped by kind."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPaintEvent
from PyQt6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from editor.document.edits.subjects import Subject
from editor.document.edits.thing_edits import PlacedThing, standing_on
from editor.session.asserts import not_none
from editor.session.icon_names import DOOR_EMBLEM, emblem, is_door
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.entities.mapped_doors import mapped_doors
from editor.ui.widgets.controls import bold, paint_placeholder, stretch_first_column
from editor.ui.widgets.list_filter import ListFilter
from editor.ui.widgets.pyqt import DATA, signals_blocked
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.actors import Placement
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent

_EMPTY = "Nothing is on this map yet. Double-click a cell to add something."


class _Group(StrEnum):
    """In the order of the list."""

    ENTITIES = "Entities"
    DOORS = "Doors"
    EVENTS = "Events"
    MARKERS = "Markers"  # with the party's start
    OBJECTS = "Objects"


class _ThingRow(NamedTuple):
    subject: Subject
    group: _Group
    name: str
    cell: str
    icon: str


def _group_of(placed: PlacedThing) -> _Group:
    match placed.thing:
        case Placement():
            return _Group.ENTITIES
        case CellEvent():
            return _Group.DOORS if is_door(placed.thing) else _Group.EVENTS
        case MapObject():
            return _Group.OBJECTS
    return _Group.MARKERS


def _row_for(placed: PlacedThing, doors: Container[str]) -> _ThingRow:
    x, y = placed.position
    if placed.thing and placed.thing.id in doors:
        return _ThingRow(placed.subject, _Group.DOORS, placed.name, f"{x}, {y}", DOOR_EMBLEM[0])
    return _ThingRow(placed.subject, _group_of(placed), placed.name, f"{x}, {y}", emblem(placed.thing)[0])


class ThingList(QTreeWidget):
    """A group that the designer has closed stays closed, on every map."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: dict[Subject, _ThingRow] = {}
        self._items: dict[Subject, QTreeWidgetItem] = {}
        self._closed: set[_Group] = set()
        self._current: Subject | None = None
        self._groups = {group: self._add_heading(group) for group in _Group}
        self.filter = ListFilter(session, "Filter what is on this map", self)
        self.setAccessibleName("On this map")
        self.setColumnCount(2)
        self.setProperty("role", "compact")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setMinimumHeight(60)
        self.setExpandsOnDoubleClick(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        stretch_first_column(self).setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.itemSelectionChanged.connect(self._choose)
        self.itemClicked.connect(self._click)
        self.itemExpanded.connect(self._note_closed)
        self.itemCollapsed.connect(self._note_closed)
        self.filter.changed.connect(self._narrow)
        self.filter.returnPressed.connect(self._take_first)
        watch_while_shown(self, session, self._refresh, Change.THINGS, Change.SETTINGS)
        watch_while_shown(self, session, self._show_current, Change.SUBJECT)

    def _add_heading(self, group: _Group) -> QTreeWidgetItem:
        heading = QTreeWidgetItem(self, [group])
        heading.setFont(0, bold(self.font()))
        heading.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        heading.setHidden(True)
        return heading

    def _refresh(self) -> None:
        session = self._session
        placed = standing_on(session.project, session.map) if session.map else []
        placed.sort(key=lambda each: each.name.casefold())
        doors = mapped_doors(session)
        rows = {each.subject: _row_for(each, doors) for each in placed}
        if rows == self._rows:
            return
        before, self._rows = self._rows, rows
        with signals_blocked(self):
            if [row[:2] for row in rows.values()] != [row[:2] for row in before.values()]:
                self._make_items()
                before = {}
            for subject, row in rows.items():
                if row != before.get(subject):
                    self._items[subject].setText(0, row.name)
                    self._items[subject].setText(1, row.cell)
                    self._items[subject].setIcon(0, icon(row.icon))
        self.filter.offer_for(len(rows))
        self._narrow()
        self._show_current()

    def _make_items(self) -> None:
        self.setCurrentItem(None)
        self._items = {}
        members: dict[_Group, list[QTreeWidgetItem]] = {group: [] for group in _Group}
        for subject, row in self._rows.items():
            item = self._items[subject] = QTreeWidgetItem()
            item.setData(0, DATA, row)
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            members[row.group].append(item)
        for group, heading in self._groups.items():
            heading.takeChildren()
            heading.addChildren(members[group])

    def _narrow(self) -> None:
        counts = dict.fromkeys(_Group, 0)
        with signals_blocked(self):
            for subject, row in self._rows.items():
                shown = self.filter.shows(subject, f"{row.name} {row.group}")
                counts[row.group] += shown
                if self._items[subject].isHidden() == shown:
                    self._items[subject].setHidden(not shown)
            for group, heading in self._groups.items():
                heading.setHidden(not counts[group])
                heading.setText(1, f"({counts[group]:,})")
                heading.setExpanded(self.filter.is_active or group not in self._closed)
        not_none(self.viewport()).update()

    def _show_current(self) -> None:
        subject = self._session.selection.subject
        item = self._items.get(subject) if subject else None
        if item and subject != self._current:
            self.filter.keep(subject)
            if item.isHidden():
                self._narrow()
        self._current = subject if item else None
        with signals_blocked(self):
            # Scrolling to a row would open the group that it is in.
            self.setAutoScroll(item is not None and not_none(item.parent()).isExpanded())
            self.setCurrentItem(item)
            self.setAutoScroll(True)

    def _note_closed(self, heading: QTreeWidgetItem) -> None:
        group = _Group(heading.text(0))
        self._closed.discard(group)
        if not heading.isExpanded():
            self._closed.add(group)

    def _click(self, item: QTreeWidgetItem) -> None:
        if item.parent() is None:
            item.setExpanded(not item.isExpanded())
        else:
            self._choose()

    def _choose(self) -> None:
        for item in self.selectedItems():
            self._select(item.data(0, DATA).subject)

    def _take_first(self) -> None:
        found = [row for row in self._rows.values() if self.filter.matches(f"{row.name} {row.group}")]
        if found:
            self._select(min(found, key=lambda row: list(_Group).index(row.group)).subject)
            self.setFocus()

    def _select(self, subject: Subject) -> None:
        self._session.select(subject)
        if selection := self._session.selected_thing:
            self._session.requests.reveal.emit(selection.position)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if all(heading.isHidden() for heading in self._groups.values()):
            text = "Nothing on this map has that in its name." if self._rows else _EMPTY
            paint_placeholder(not_none(self.viewport()), text)
