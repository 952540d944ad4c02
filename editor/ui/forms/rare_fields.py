"""Keeps a long form's rare fields out of sight until they are wanted."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy, QToolButton, QWidget

from editor.ui.widgets.controls import ElidedLabel, with_help
from editor.ui.widgets.layouts import Grow, row
from editor.ui.widgets.theme import icon
from engine.model.frozen import Record
from engine.model.shapes import title_of


class RareFields(QWidget):
    """The last line of a form: a button that shows those fields, and their titles."""

    def __init__(self, record_class: type[Record]) -> None:
        super().__init__()
        self._class = record_class
        self._in_use: set[str] = set()
        self._hidden: dict[str, str] = {}  # the titles, by name
        self.button = with_help(QToolButton(), "Shows the settings that are seldom needed.", "More settings")
        self.button.setText("More")
        self.button.setIcon(icon("mdi6.plus"))
        self.button.setCheckable(True)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.titles = ElidedLabel("muted")
        self.setLayout(row(self.button, Grow(self.titles), spacing=6))

    def lets_show(self, name: str, values: Sequence[object], applies: bool, is_needed: bool) -> bool:
        """A field that is not at its default always shows, and stays when it is set back."""
        default = self._class.model_fields[name].default
        if any(value != default for value in values):
            self._in_use.add(name)
        shows = applies and (is_needed or name in self._in_use or self.button.isChecked())
        self._hidden[name] = title_of(self._class, name) if applies and not shows else ""
        return shows

    def follow(self) -> bool:
        """Call it once every field has been asked about. Returns whether this line is of any use."""
        titles = ", ".join(filter(None, self._hidden.values()))
        self.titles.setText(titles)
        if self.button.text() != (text := "Less" if self.button.isChecked() else "More"):
            self.button.setText(text)
            self.button.setIcon(icon("mdi6.minus" if self.button.isChecked() else "mdi6.plus"))
        return bool(titles) or self.button.isChecked()
