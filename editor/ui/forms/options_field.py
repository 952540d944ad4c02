"""The editor for an entity's options, which stay folded away until they are wanted."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtWidgets import QSizePolicy

from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree, caption
from editor.ui.widgets.controls import push_button
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.theme import icon
from engine.model.entity_options import USUAL_OPTIONS, EntityOptions
from engine.model.shapes import title_of


def options_in_words(options: EntityOptions) -> str:
    """The titles of those that are not as usual."""
    names = EntityOptions.model_fields
    changed = [name for name in names if getattr(options, name) != getattr(USUAL_OPTIONS, name)]
    return ", ".join(title_of(EntityOptions, name) for name in changed) or "As usual"


class OptionsField(FieldEditor):
    """Its form is built when it is first unfolded, since most pages never need it."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.form: FieldEditor | None = None
        self._values: Sequence[Any] = ()
        self.button = push_button("", self._fold, "mdi6.chevron-right")
        self.button.setCheckable(True)
        self.button.setAccessibleName(spec.title)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._layout = column(row(caption(spec.title), Grow(self.button), spacing=6), spacing=6)
        self.setLayout(self._layout)
        self.focus_on(self.button)

    def show_values(self, values: Sequence[Any]) -> None:
        self._values = values
        self.button.setText(options_in_words(values[0]) if agree(values) else MIXED)
        if self.form and self.button.isChecked():
            self.form.show_values(values)

    def _fold(self) -> None:
        is_open = self.button.isChecked()
        if self.form is None:
            self.form = self.spec.nest()
            self.form.edited.connect(self.edited)
            self._layout.addWidget(self.form)
        self.button.setIcon(icon("mdi6.chevron-down" if is_open else "mdi6.chevron-right"))
        self.show_values(self._values)
        self.form.setVisible(is_open)
