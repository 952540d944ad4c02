"""Shows which template a thing follows, and what of the thing is its own."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QWidget

from editor.document.edits import template_edits
from editor.document.edits.template_edits import OfTemplate, overrides_of
from editor.document.edits.template_links import pattern_of
from editor.ui.forms.field import FieldEditor, FieldSpec, agree
from editor.ui.widgets.controls import ElidedLabel, icon_button, label, push_button
from editor.ui.widgets.layouts import Grow, as_widget, column, discard, row
from engine.model.project import Project
from engine.model.wording import counted


class TemplateField(FieldEditor):
    """Its buttons change more than one field, so they commit by themselves."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._things: Sequence[Any] = ()
        self._listed: dict[str, str] = {}
        self.resets: dict[str, QWidget] = {}
        self._name = ElidedLabel()
        self.edit = icon_button("mdi6.pencil-outline", "Edit the template", self._edit)
        detach = partial(self._commit, "Detach from the template", template_edits.detach)
        self.detach = icon_button("mdi6.link-off", "Detach it from the template", detach)
        self._note = label(role="muted", wrap=True)
        self._rows = QWidget()
        apply = partial(self._commit, "Change the template", template_edits.apply_to_template)
        self.apply = push_button("Apply to all", apply, tip="Makes the template like this one.")
        self.reset_all = push_button("Reset all", lambda: self._reset(list(self._listed)))
        self._buttons = as_widget(row(self.apply, self.reset_all))
        top = row(label("Template:"), Grow(self._name), self.edit, self.detach)
        self._layout = column(top, self._note, self._rows, self._buttons, spacing=2)
        self.setLayout(self._layout)
        self.focus_on(self.edit)

    def has_use_for(self, values: Sequence[Any]) -> bool:
        return agree(values) and values[0] in self.session.project.prefabs

    def follow_records(self, records: Sequence[Any]) -> None:
        self._things = records

    def show_values(self, values: Sequence[Any]) -> None:
        project, first = self.session.project, self._things[0]
        pattern = pattern_of(project, first)
        is_template = pattern is None or pattern.id == first.id
        self._name.setText(project.prefabs[values[0]].label)
        listed = {path: words for thing in self._things for path, words in overrides_of(thing).items()}
        if is_template:
            things: Iterable[Any] = (
                thing for each in project.maps.values() for thing in (*each.objects, *each.actors)
            )
            count = sum(thing.template == values[0] for thing in things)
            self._note.setText(f"What you change here changes {counted(count, 'linked thing')}.")
        else:
            self._note.setText("Changed on this one:" if listed else "It follows the template in everything.")
        for button in (self.edit, self.detach):
            button.setVisible(not is_template)
        self._buttons.setVisible(bool(listed))
        self.apply.setEnabled(len(self._things) == 1)
        if listed != self._listed:
            self._show_rows(listed)

    def _show_rows(self, listed: dict[str, str]) -> None:
        self._listed, self.resets, lines = listed, {}, []
        for path, words in listed.items():
            name = ElidedLabel()
            name.setText(words)
            name.setContentsMargins(10, 0, 0, 0)
            reset = partial(self._reset, [path])
            self.resets[path] = icon_button("mdi6.restore", f"Reset {words}", reset, small=True)
            lines.append(row(Grow(name), self.resets[path]))
        rows = as_widget(column(*lines, spacing=0))
        self._layout.replaceWidget(self._rows, rows)
        discard(self._rows)
        self._rows = rows
        rows.show()

    def _edit(self) -> None:
        self.session.select(OfTemplate(self._things[0].template, self._things[0].position))

    def _reset(self, paths: list[str]) -> None:
        self._commit("Reset to the template", partial(template_edits.reset, paths=paths))

    def _commit(self, label: str, edit: Callable[..., Project]) -> None:
        project, key = self.session.project, self.session.current_map.id
        for thing in self._things:
            project = edit(project, project.maps[key], project.maps[key].things_by_id[thing.id])
        self.session.commit(label, project)
