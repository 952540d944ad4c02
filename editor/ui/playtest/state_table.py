"""The running game's switches, variables, party and items, to read and to change."""

from functools import partial

from PyQt6.QtCore import QModelIndex, Qt, QTimer
from PyQt6.QtWidgets import (
    QAbstractItemView,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidgetItem,
    QWidget,
)

from editor.analysis.debugging.readings import Reading, readings, readings_rest_on
from editor.session.asserts import not_none
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.widgets.controls import plain_tree, search_line, stretch_first_column, tooltip
from editor.ui.widgets.layouts import column
from editor.ui.widgets.popup_menus import add_entry, popup_menu
from editor.ui.widgets.pyqt import check_state, signals_blocked
from editor.ui.widgets.theme import colour, icon
from editor.ui.widgets.watching import watch_while_shown

NAME, VALUE, STOP = range(3)
_Edit = Qt.ItemDataRole.EditRole


class _Numbers(QStyledItemDelegate):
    def __init__(self, table: "StateTable") -> None:
        super().__init__()
        self._table = table

    def createEditor(
        self, parent: QWidget | None, option: QStyleOptionViewItem, index: QModelIndex
    ) -> QWidget | None:
        reading = self._table.reading_of(self._table.tree.itemFromIndex(index))
        if reading is None or index.column() != VALUE:
            return None
        box = QSpinBox(parent)
        box.setRange(reading.least, reading.most)
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        return box


class StateTable(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._shown: object = None
        self._readings: list[Reading] = []
        self.items: dict[str, QTreeWidgetItem] = {}
        self.search = search_line("Find a switch, variable or item")
        self.tree = tree = plain_tree("The game's state", "", "", "")
        self._numbers = _Numbers(self)

        tree.setIndentation(10)
        tree.setUniformRowHeights(True)
        tree.setItemDelegate(self._numbers)
        tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        header = stretch_first_column(tree)
        header.setMinimumSectionSize(20)
        header.resizeSection(VALUE, 56)
        header.resizeSection(STOP, 26)
        self.setLayout(column(self.search, tree))
        tree.itemClicked.connect(self._clicked)
        tree.itemActivated.connect(lambda item: self._clicked(item, VALUE))
        tree.itemChanged.connect(self._changed)
        self.search.textChanged.connect(self._refresh)
        watch_while_shown(self, playback.session, self._refresh, GameChange.READOUT)

    def reading_of(self, item: QTreeWidgetItem | None) -> Reading | None:
        return next((r for r in self._readings if self.items[r.key] is item), None)

    def _refresh(self) -> None:
        run, wanted = self._playback.run, self.search.text().casefold()
        if run is None or self.tree.state() is QAbstractItemView.State.EditingState:
            return
        source = readings_rest_on(run.project, run.state), wanted, self._playback.breakpoints
        if source == self._shown:
            return
        self._shown, old = source, self._readings
        self._readings = [r for r in readings(run.project, run.state) if wanted in r.title.casefold()]
        with signals_blocked(self.tree):
            if [r[:3] for r in old] != [r[:3] for r in self._readings]:
                self._rebuild()
            for reading in self._readings:
                self._show(reading, reading.key in run.project.switches)

    def _rebuild(self) -> None:
        scroll = not_none(self.tree.verticalScrollBar())
        place, groups = scroll.value(), dict[str, QTreeWidgetItem]()
        self.items = {}
        self.tree.clear()
        for reading in self._readings:
            if reading.group not in groups:
                group = groups[reading.group] = QTreeWidgetItem(self.tree, [reading.group])
                group.setForeground(NAME, colour("muted"))
            item = self.items[reading.key] = QTreeWidgetItem(groups[reading.group], [reading.title])
            item.setToolTip(NAME, tooltip(reading.title))
            if not (isinstance(reading.value, bool) or reading.choices):
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self.tree.expandAll()
        self.tree.executeDelayedItemsLayout()
        scroll.setValue(place)

    def _show(self, reading: Reading, can_stop: bool) -> None:
        item = self.items[reading.key]
        if isinstance(reading.value, bool):
            item.setCheckState(VALUE, check_state(reading.value))
        elif reading.choices:
            words = next(words for words, number in reading.choices if number == reading.value)
            item.setText(NAME, f"{reading.title}: {words}")  # a stage's name needs the room
            item.setToolTip(NAME, tooltip(item.text(NAME)))
            item.setFirstColumnSpanned(True)
        else:
            item.setData(VALUE, _Edit, reading.value)
        if can_stop:
            stops = reading.key in self._playback.breakpoints.switches
            item.setIcon(
                STOP, icon("mdi6.octagon", "danger") if stops else icon("mdi6.octagon-outline", "faint")
            )
            item.setToolTip(STOP, "Halt the game when this switch changes")

    def _clicked(self, item: QTreeWidgetItem, part: int) -> None:
        reading, run = self.reading_of(item), self._playback.run
        if reading and run and part == STOP and reading.key in run.project.switches:
            self._playback.toggle_breakpoint(reading.key)
        elif reading and reading.choices:
            self._offer_choices(item, reading)
        elif reading and not isinstance(reading.value, bool):
            self.tree.editItem(item, VALUE)
        else:
            self.tree.setCurrentItem(item, VALUE)  # so that Space ticks it

    def _offer_choices(self, item: QTreeWidgetItem, reading: Reading) -> None:
        menu = popup_menu(self)
        for words, number in reading.choices:
            add_entry(menu, words, partial(self._playback.adjust, reading.command(number)))
        menu.popup(not_none(self.tree.viewport()).mapToGlobal(self.tree.visualItemRect(item).bottomLeft()))

    def _changed(self, item: QTreeWidgetItem) -> None:
        if reading := self.reading_of(item):
            ticked = item.checkState(VALUE) is Qt.CheckState.Checked
            value = ticked if isinstance(reading.value, bool) else item.data(VALUE, _Edit)
            self._shown = None
            # Later, since the rows may be rebuilt, and this one's editor is still open.
            QTimer.singleShot(0, lambda: self._playback.adjust(reading.command(value), reading.owner))
