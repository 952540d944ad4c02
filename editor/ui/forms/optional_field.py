"""The editor for a number or a record that may be left unset: a tick box, and its own editor beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PyQt6.QtWidgets import QCheckBox

from editor.session.asserts import not_none
from editor.ui.forms.field import FieldEditor, FieldSpec
from editor.ui.widgets.controls import label
from editor.ui.widgets.layouts import Grow, row
from engine.model.fields import NoneMeans, StartsAs


class OptionalField(FieldEditor):
    """For a field that is annotated with `NoneMeans` and `StartsAs`."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._first = not_none(spec.shape.note(StartsAs)).value
        # Not the box's own text, which would read as what a tick means.
        self.unset = label(f"({not_none(spec.shape.note(NoneMeans)).text.lower()})", "muted")
        self.box = QCheckBox()
        self.box.setAccessibleName(f"Set {spec.title.lower()}")
        self.box.clicked.connect(lambda ticked: self.set(self._first if ticked else None))
        notes = tuple(note for note in spec.shape.notes if not isinstance(note, StartsAs))
        self.inner = spec.make(
            spec._replace(title="", shape=replace(spec.shape, notes=notes, optional=False))
        )
        if (control := self.inner.first_control) and not control.accessibleName():
            control.setAccessibleName(spec.title)
        self.inner.edited.connect(self._edited)
        self.setLayout(row(self.box, Grow(self.unset), Grow(self.inner), spacing=2))
        self.focus_on(self.box)

    def show_values(self, values: Sequence[Any]) -> None:
        given = [value for value in values if value is not None]
        self.box.setChecked(bool(given))
        self.unset.setVisible(not given)
        self.inner.setVisible(bool(given))
        if given:
            self.inner.show_values(given)

    def _edited(self, change: Any, gesture: object) -> None:
        self.edited.emit(lambda old: change(self._first if old is None else old), gesture)
