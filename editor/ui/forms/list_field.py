"""The editor for a list of records."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QFrame, QToolButton, QWidget

from editor.session.asserts import not_none
from editor.ui.forms.field import BY_KEYBOARD, Edit, FieldEditor, FieldSpec, raised, replaced
from editor.ui.forms.plain_fields import limit
from editor.ui.widgets.controls import icon_button, label
from editor.ui.widgets.layouts import STRETCH, Grow, column, discard, row
from engine.model.tagged import Tagged


class _Entry(QFrame):
    def __init__(self, editor: FieldEditor, rise: QToolButton, remove: QToolButton) -> None:
        super().__init__()
        self.editor, self.rise, self.remove = editor, rise, remove
        self.setProperty("role", "entry")
        layout = row(Grow(editor), column(row(rise, remove, spacing=0), STRETCH), spacing=2)
        layout.setContentsMargins(6, 2, 0, 2)

        self.setLayout(layout)


class ListField(FieldEditor):
    """Entries are kept by position, so that the one being typed in keeps the focus."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._item = not_none(spec.shape.item)
        self._entries: list[_Entry] = []
        self.add = icon_button("mdi6.plus", f"Add to {spec.title}", self._add)
        self._empty = label("None", "muted")
        self._layout = column(row(label(spec.title), STRETCH, self._empty, self.add), spacing=4)
        self.setLayout(self._layout)
        self.focus_on(self.add)

    @property
    def editors(self) -> list[FieldEditor]:
        return [entry.editor for entry in self._entries]

    def show_values(self, values: Sequence[Any]) -> None:
        items = values[0]
        while len(self._entries) > len(items):
            self._layout.removeWidget(self._entries[-1])
            discard(self._entries.pop())
        for number in range(len(self._entries), len(items)):
            entry = self._new_entry(number)
            self._entries.append(entry)
            self._layout.addWidget(entry)
            entry.show()
        for number, (entry, item) in enumerate(zip(self._entries, items, strict=True)):
            entry.editor.show_values([item])
            entry.rise.setEnabled(number > 0)
            entry.rise.setVisible(len(items) > 1)
            entry.remove.setEnabled(len(items) > limit(self.spec.shape, "min_length", 0))
        self._empty.setVisible(not items)
        self.add.setEnabled(len(items) < limit(self.spec.shape, "max_length", len(items) + 1))

    def _new_entry(self, number: int) -> _Entry:
        editor = self.spec.make(self.spec._replace(title="", shape=self._item, listed=True))
        editor.edited.connect(partial(self._entry_edited, number))
        rise = icon_button("mdi6.arrow-up", "Move up", partial(self._rise, number), small=True)
        remove = icon_button("mdi6.close", "Remove", partial(self._remove, number), small=True)
        return _Entry(editor, rise, remove)

    def _entry_edited(self, at: int, change: Edit, gesture: object) -> None:
        self.edited.emit(lambda old: replaced(old, at, change(old[at])), gesture)

    def _rise(self, at: int) -> None:
        self.edited.emit(lambda old: raised(old, at), None)

    def may_remove(self, at: int) -> bool:
        """A list whose entries others refer to asks the designer here."""
        return True

    def _remove(self, at: int) -> None:
        if not self.may_remove(at):
            return
        self.add.setFocus()
        self.edited.emit(lambda old: replaced(old, at), None)

    def fresh_item(self, items: Sequence[Any]) -> Any:
        """What Add puts after these."""
        base = self._item.base
        return next(iter(base.kinds().values()))() if self._item.is_a(Tagged) else base()

    def _add(self) -> None:
        self.edited.emit(lambda old: (*old, self.fresh_item(old)), None)
        last: QWidget = self._entries[-1].editor if self._entries else self.add
        last.setFocus(BY_KEYBOARD)
