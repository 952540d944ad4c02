"""Editors for a record within a record."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import Qt

from editor.ui.common.binding import present
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.layouts import column, row
from editor.ui.common.widgets import label, tooltip
from editor.ui.forms.field import FieldEditor, Spec, caption
from engine.model.fields import NoneMeans
from engine.model.shapes import shapes
from engine.model.tagged import StandIn, Tagged


def help_of(member: type[Tagged]) -> str:
    return " ".join((member.__doc__ or "").split())


class GroupField(FieldEditor):
    """A record's fields, under its title if it has one."""

    wide = True
    titled = True

    def __init__(self, spec: Spec) -> None:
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

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        unset = spec.shape.note(NoneMeans)
        self._members: list[type[Tagged] | None] = [*[None] * bool(unset), *spec.shape.base.kinds().values()]
        self.box = choice_box()
        self.box.setAccessibleName(spec.title or "Kind")
        self.tame(self.box)
        fill_box(self.box, [Option(m.title if m else present(unset).text, m) for m in self._members], 0)
        for number, member in enumerate(self._members):
            self.box.setItemData(
                number, tooltip(help_of(member)) if member else "", Qt.ItemDataRole.ToolTipRole
            )
        self.box.activated.connect(self._chosen)
        self.form = spec.nest()
        self.form.edited.connect(self.edited)
        titles = [label(spec.title) if spec.listed else caption(spec.title)] if spec.title else []
        choice = row(*titles, self.box, spacing=6)
        choice.setStretch(len(titles), 1)
        self.setLayout(column(choice, self.form))
        self.focus_on(self.box)

    def show_values(self, values: Sequence[Any]) -> None:
        member = None if values[0] is None else type(values[0])
        self.box.setPlaceholderText(values[0].lack if isinstance(values[0], StandIn) else "")
        self.box.setCurrentIndex(self._members.index(member) if member in self._members else -1)
        self.box.setToolTip(tooltip(help_of(member)) if member else "")
        self.form.show_values(values[:1])
        self.form.setVisible(bool(member and member.model_fields and member in self._members))

    def _chosen(self, index: int) -> None:
        member = self._members[index]
        self.edited.emit(lambda old: member and (old if type(old) is member else _around(member, old)), None)


def _around(member: type[Tagged], old: Tagged | None) -> Tagged:
    """A kind that holds others of its family, as “All of” does, takes in what was there."""
    for name, shape in shapes(member).items():
        held = shape.item or shape
        if old is not None and held.is_a(Tagged) and isinstance(old, held.base):
            return member(**{name: getattr(old, name, (old,)) if shape.item else old})
    return member()
