"""The editor for a record's custom properties."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QLineEdit

from editor.document.edits.record_edits import by_name
from editor.document.edits.template_links import pattern_of, placed_like
from editor.ui.forms.field import FieldEditor, FieldSpec, agree
from editor.ui.forms.properties.any_value import PropertyRows
from editor.ui.widgets.controls import push_button
from editor.ui.widgets.layouts import STRETCH, column, order_tabs, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from engine.model.custom_properties import Values, blank_entry, class_of, inherited_properties
from engine.model.custom_types import ClassField
from engine.model.values import (
    ClassValue,
    ColourValue,
    FileValue,
    ListValue,
    PointValue,
    PropertyValue,
    ReferenceValue,
)

_NEW: dict[str, PropertyValue] = {
    "Text": "",
    "Whole number": 0,
    "Decimal number": 0.0,
    "Yes or no": False,
    "Colour": ColourValue(),
    "File": FileValue(),
    "Point": PointValue(),
    "Reference": ReferenceValue(),
}


class PropertiesField(FieldEditor):
    wide = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._records: Sequence[Any] = ()
        self.rows = PropertyRows(spec)
        self.rows.edited.connect(self.edited.emit)
        self.add = push_button("Add a property", self._offer, "mdi6.plus")
        self.setLayout(column(self.rows, row(self.add, STRETCH)))
        self.focus_on(self.add)

    def follow_records(self, records: Sequence[Any]) -> None:
        self._records = records

    def show_values(self, values: Sequence[Any]) -> None:
        project = self.session.project
        classes = [class_of(project, record) for record in self._records]
        inherited = [inherited_properties(project, record) for record in self._records]
        self.rows.show_rows(values, inherited, classes[0] if agree(classes) else None, self._linked())

    def _linked(self) -> Values | None:
        patterns = [pattern_of(self.session.project, record) for record in self._records]
        first = self._records[0]
        if patterns[0] is None or patterns[0].id == first.id or not agree(patterns):
            return None
        return placed_like(patterns[0], first, self.session.map).properties

    def _offer(self) -> None:
        project, menu = self.session.project, popup_menu(self)
        own: list[tuple[str, PropertyValue]] = []
        for enum in sorted(project.custom_enums.values(), key=by_name):
            own.append(
                (enum.label, blank_entry(project, ClassField(id="new", name="", holds="enum", enum=enum.id)))
            )
        for each in sorted(project.custom_classes.values(), key=by_name):
            if "fields" in each.serves:
                own.append((each.label, ClassValue(each.name)))
        lists = menu.addMenu("List of")
        assert lists
        menu.removeAction(lists.menuAction())
        for title, value in (*_NEW.items(), *own):
            add_entry(menu, title, partial(self._add, value))
            add_entry(lists, title, partial(self._add, ListValue((value,))))
        menu.addSeparator()
        menu.addMenu(lists)
        menu.popup(below(self.add))

    def _add(self, value: PropertyValue) -> None:
        taken = self.rows.rows
        name = next(f"property {n}" for n in range(1, len(taken) + 2) if f"property {n}" not in taken)
        self.edited.emit(lambda old: old.set(name, value), None)
        if (line := self.rows.rows.get(name)) and isinstance(line.title, QLineEdit):
            order_tabs(self)
            line.title.setFocus()
            line.title.selectAll()
