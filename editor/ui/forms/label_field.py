"""The editor for the label that a jump goes to."""

from typing import Any

from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.widgets.combo_box import ListOption


class LabelField(ChoiceField):
    """It offers the labels of the script, and takes the name of one that is yet to come."""

    def options(self) -> list[ListOption]:
        names = dict.fromkeys(self.spec.labels() if self.spec.labels else ())
        return [*(ListOption(name, name) for name in names), ListOption("Another name…", self._ask)]

    def describe(self, value: Any) -> str:
        return f"{value} (no such label yet)"

    def _ask(self) -> None:
        if name := self.session.prompts.ask_name("Jump to a label"):
            self.set(name)
