"""Editors for a record within a record."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import Qt

from editor.ui.forms.field import FieldEditor, FieldSpec, caption
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of
from editor.ui.widgets.controls import label, tooltip
from editor.ui.widgets.layouts import Grow, column, row
from engine.model.fields import NoneMeans
from engine.model.shapes import shapes
from engine.model.tagged import StandIn, Tagged


def help_of(member: type[Tagged] | None) -> str:
    return " ".join(((member and member.__doc__) or "").split())


class GroupField(FieldEditor):
    """A record's fields, under its title if it has one."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.form = spec.nest()
        self.form.edited.connect(self.edited)
        self._heading = label(spec.title, "group")
        self._layout = column(self._heading, self.form)
        self.setLayout(self._layout)
        self.focus_on(self.form)

    def close_off(self) -> None:
        """With a line, so that the fields after it are not taken for its own."""
        end = label(role="group")
        end.setFixedHeight(6)
        self._layout.addWidget(end)

    def show_values(self, values: Sequence[Any]) -> None:
        self._heading.setVisible(bool(self.spec.title) and values[0] is not None)
        self.form.show_values(values)


class KindField(FieldEditor):
    """Any member of a family: a choice of kind, and below it that kind's own fields."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._options = [ListOption(member.title, member) for member in spec.shape.base.kinds().values()]
        if unset := spec.shape.note(NoneMeans):
            self._options.insert(0, ListOption(unset.text, None))
        self.box = choice_box(spec.title or "Kind")
        self.filter_events_of(self.box)
        fill_box(self.box, self._options, 0)
        for number, option in enumerate(self._options):
            self.box.setItemData(number, tooltip(help_of(option.value)), Qt.ItemDataRole.ToolTipRole)
        self.box.activated.connect(self._chosen)
        self.form = spec.nest()
        self.form.edited.connect(self.edited)
        choice = row(Grow(self.box), spacing=6)
        if spec.title:
            choice.insertWidget(0, label(spec.title) if spec.listed else caption(spec.title))
        self.setLayout(column(choice, self.form))
        self.focus_on(self.box)

    def show_values(self, values: Sequence[Any]) -> None:
        member = None if values[0] is None else type(values[0])
        self.box.setPlaceholderText(values[0].lack if isinstance(values[0], StandIn) else "")
        self.box.setCurrentIndex(index_of(self._options, member))
        self.box.setToolTip(tooltip(help_of(member)))
        self.form.show_values(values[:1])
        self.form.setVisible(bool(member and member.model_fields and self.box.currentIndex() >= 0))

    def _chosen(self, index: int) -> None:
        member = self._options[index].value
        self.edited.emit(lambda old: member and (old if type(old) is member else _around(member, old)), None)


def _around(member: type[Tagged], old: Tagged | None) -> Tagged:
    """A kind that holds others of its family, as “All of” does, takes in what was there."""
    for name, shape in shapes(member).items():
        held = shape.item or shape
        if old is not None and held.is_a(Tagged) and isinstance(old, held.base):
            return member(**{name: getattr(old, name, (old,)) if shape.item else old})
    return member()
