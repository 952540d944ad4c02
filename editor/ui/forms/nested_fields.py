"""Editors for a record within a record."""

from collections.abc import Sequence
from typing import Any

from editor.ui.common.widgets import column, label, row
from editor.ui.forms.choice_fields import Option, choice_box, fill_box
from editor.ui.forms.field import FieldEditor, Spec, caption
from engine.model.tagged import Tagged


def help_of(member: type[Tagged]) -> str:
    return " ".join((member.__doc__ or "").split())


class KindField(FieldEditor):
    """Any member of a family: a choice of kind, and below it that kind's own fields."""

    wide = True
    titled = True

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._members: list[type[Tagged]] = list(spec.shape.base.kinds().values())
        self.box = choice_box()
        self.box.setAccessibleName(spec.title)
        self.tame(self.box)
        fill_box(self.box, [Option(member.title, member) for member in self._members], 0)
        self.box.activated.connect(self._chosen)
        self._help = label(role="muted", wrap=True)
        self.form = spec.nest()
        self.form.edited.connect(self.edited)
        choice = row(caption(spec.title), self.box, spacing=6)
        choice.setStretch(1, 1)
        self.setLayout(column(choice, self._help, self.form))
        self.focus_on(self.box)

    def show_values(self, values: Sequence[Any]) -> None:
        self.box.setCurrentIndex(self._members.index(type(values[0])))
        self._help.setText(help_of(type(values[0])))
        self.form.show_values(values[:1])

    def _chosen(self, index: int) -> None:
        member = self._members[index]
        self.edited.emit(lambda old: old if type(old) is member else member(), None)
