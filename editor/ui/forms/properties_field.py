"""The editor for custom properties."""

import json
import math
from collections.abc import Sequence
from typing import Any

from PyQt6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from editor.session.asserts import not_none
from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree
from editor.ui.widgets.controls import icon_button, push_button
from editor.ui.widgets.layouts import STRETCH, column, row
from editor.ui.widgets.pyqt import signals_blocked
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap


def parse_value(text: str) -> PropertyValue:
    """Numbers, true and false are taken as such. Quotes keep them text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if isinstance(value, bool | int | str) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return text


def format_value(value: PropertyValue) -> str:
    """The reverse of `parse_value`."""
    if isinstance(value, str) and parse_value(value) == value:
        return value
    return json.dumps(value, ensure_ascii=False)


class PropertiesField(FieldEditor):
    wide = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._names: list[str] = []
        self.table = QTableWidget(0, 2)
        self.table.setAccessibleName(spec.title)
        self.table.setWordWrap(False)
        self.table.setTabKeyNavigation(False)
        self.table.setHorizontalHeaderLabels(["Name", "Value"])
        not_none(self.table.horizontalHeader()).setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        not_none(self.table.verticalHeader()).hide()
        self.table.itemChanged.connect(self._changed)
        self.add = push_button("Add a property", self._add, "mdi6.plus")
        self._remove = icon_button(
            "mdi6.delete-outline", "Remove the selected property", self._remove_selected
        )
        self.setLayout(column(self.table, row(self.add, STRETCH, self._remove)))
        self.focus_on(self.add)

    def show_values(self, values: Sequence[Any]) -> None:
        self._names = sorted({name for properties in values for name in properties})
        with signals_blocked(self.table):
            self.table.setRowCount(len(self._names))
            for number, name in enumerate(self._names):
                found = [properties.get(name) for properties in values]
                for place, text in enumerate((name, format_value(found[0]) if agree(found) else MIXED)):
                    if item := self.table.item(number, place):
                        item.setText(text)
                    else:
                        self.table.setItem(number, place, QTableWidgetItem(text))
        header = not_none(self.table.horizontalHeader()).sizeHint().height()
        self.table.setFixedHeight(header + 4 + min(8, len(self._names)) * self.table.rowHeight(0))
        self.table.setVisible(bool(self._names))
        self._remove.setVisible(bool(self._names))

    def _changed(self, item: QTableWidgetItem) -> None:
        name, text = self._names[item.row()], item.text()

        def rename(old: FrozenMap[str, PropertyValue]) -> FrozenMap[str, PropertyValue]:
            if text in self._names or not text:
                raise ValueError("each property needs a name of its own")
            return old.without(name).set(text, old[name]) if name in old else old

        if item.column() == 0:
            self.edited.emit(rename, None)
        else:
            self.edited.emit(lambda old: old.set(name, parse_value(text)), None)

    def _add(self) -> None:
        name = next(
            f"property {n}" for n in range(1, len(self._names) + 2) if f"property {n}" not in self._names
        )
        self.edited.emit(lambda old: old.set(name, ""), None)
        self.table.setCurrentCell(self._names.index(name), 0)
        self.table.editItem(self.table.currentItem())

    def _remove_selected(self) -> None:
        name = self._names[self.table.currentRow()]
        self.edited.emit(lambda old: old.without(name), None)
