"""The editor for the behaviours that plug-ins offer to an entity's page."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QCheckBox

from editor.ui.forms.choice_fields import plugin_name_in_words
from editor.ui.forms.field import FieldEditor, FieldSpec
from editor.ui.widgets.controls import without_mnemonics
from editor.ui.widgets.layouts import column
from engine.rules.entities.dispatch import behaviours_on_offer


class BehavioursField(FieldEditor):
    """A tick for each. One whose plug-in is missing is listed too, so that it can be taken off."""

    wide = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.boxes: dict[str, QCheckBox] = {}
        self._layout = column(spacing=2)
        self.setLayout(self._layout)

    def has_use_for(self, values: Sequence[Any]) -> bool:
        """Without plug-ins the form is spared it."""
        return bool(behaviours_on_offer() or any(values))

    def show_values(self, values: Sequence[Any]) -> None:
        offered = behaviours_on_offer()
        for name in (*offered, *values[0]):
            if name not in self.boxes:
                self._add_box(name, plugin_name_in_words(name, offered))
        for name, box in self.boxes.items():
            box.setChecked(name in values[0])

    def _add_box(self, name: str, words: str) -> None:
        box = self.boxes[name] = QCheckBox(without_mnemonics(words))
        box.clicked.connect(lambda ticked: self.edited.emit(partial(_with_or_without, name, ticked), None))
        self._layout.addWidget(box)
        self.focus_on(self.first_control or box)


def _with_or_without(name: str, wanted: bool, names: tuple[str, ...]) -> tuple[str, ...]:
    if wanted:
        return (*names, name)
    return tuple(other for other in names if other != name)
