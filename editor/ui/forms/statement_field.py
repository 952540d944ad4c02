"""States what a placeholder does, and offers to state the same for all that are like it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QMenu

from editor.document.edits.placeholder_edits import AlikePlaceholders, alike, stated_for_all
from editor.session.asserts import not_none
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import FieldSpec
from editor.ui.widgets.combo_box import ListOption
from editor.ui.widgets.controls import push_button, without_mnemonics
from engine.commands.placeholders import AnyPlaceholder


class StatementField(ChoiceField):
    wide = True

    def __init__(self, spec: FieldSpec) -> None:
        tip = "States the same, with whatever stands in its place, for the placeholders that are like it."
        button = push_button("For all alike", lambda: None, tip=tip)
        super().__init__(spec, button)
        self._placeholder: AnyPlaceholder | None = None
        self.for_all, self.menu = button, QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        button.setMenu(self.menu)

    def follow_records(self, records: Sequence[Any]) -> None:
        self._placeholder = records[0]
        self.for_all.setEnabled(len(records) == 1 and not self.spec.draft)

    def options(self) -> list[ListOption]:
        has_a_variable = bool(getattr(self._placeholder, "variable", None))
        return [
            each for each in super().options() if has_a_variable or each.value != "only_sets_the_variable"
        ]

    def _fill_menu(self) -> None:
        self.menu.clear()
        for group in alike(self.session.project, not_none(self._placeholder)):
            words = without_mnemonics(f"All {group.number} {group.words}")
            self.menu.addAction(words, partial(self._state_for, group))
        if self.menu.isEmpty():
            not_none(self.menu.addAction("No other is like it")).setEnabled(False)

    def _state_for(self, group: AlikePlaceholders) -> None:
        try:
            project = stated_for_all(self.session.project, not_none(self._placeholder), group)
        except ValueError:
            self.session.notify("Nothing was changed, since a script would be nested too deeply.")
            return
        self.session.commit("State what placeholders do", project)
        self.session.notify(f"All {group.number} {group.words} now do the same.")
