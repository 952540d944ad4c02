"""The editor for a record whose fields are seldom changed."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy, QToolButton

from editor.ui.forms.field import FieldEditor, FieldSpec
from editor.ui.widgets.controls import ElidedLabel, with_help
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.theme import icon
from engine.model.fields import Ref, Unit
from engine.model.frozen import Record
from engine.model.shapes import shapes, title_of


class FoldedField(FieldEditor):
    """One line that says what is not as usual, and opens into the record's form."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.form: FieldEditor | None = None  # made when it is first opened
        self._values: Sequence[Any] = ()
        self.button = with_help(QToolButton(), spec.help, spec.title)
        self.button.setText(spec.title)
        self.button.setIcon(icon("mdi6.chevron-right"))
        self.button.setCheckable(True)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.button.toggled.connect(self._unfold)
        self.summary = ElidedLabel("muted")
        self._layout = column(row(self.button, Grow(self.summary), spacing=6), spacing=4)
        self.setLayout(self._layout)
        self.focus_on(self.button)

    def show_values(self, values: Sequence[Any]) -> None:
        self._values = values
        self.summary.setText(self._unusual(values[0]) or "As usual")
        if self.form:
            self.form.show_values(values)

    def _unusual(self, record: Record) -> str:
        parts = []
        for name, shape in shapes(type(record)).items():
            value = getattr(record, name)
            if value != type(record).model_fields[name].default and shape.applies_to(record):
                ref = shape.note(Ref)
                shown = self.session.project.name_of(ref.kind, value) if ref else value
                if unit := shape.note(Unit):
                    shown = f"{shown} {unit.text}"
                if value is False:
                    shown = "off"
                title = title_of(type(record), name)
                is_short = isinstance(value, str | int | float) and value is not True
                parts.append(f"{title}: {shown}" if is_short else title)
        return ". ".join(parts)

    def _unfold(self, is_open: bool) -> None:
        if self.form is None:
            self.form = self.spec.nest()
            self.form.edited.connect(self.edited)
            self.form.show_values(self._values)
            self._layout.addWidget(self.form)
        self.form.setVisible(is_open)
        self.button.setIcon(icon("mdi6.chevron-down" if is_open else "mdi6.chevron-right"))
