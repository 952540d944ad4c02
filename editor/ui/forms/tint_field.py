"""The editor for a tint: presets or any colour, shown on the canvas for as long as the field shows."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QEvent, QObject
from PyQt6.QtGui import QColor, QHideEvent, QShowEvent
from PyQt6.QtWidgets import QColorDialog

from editor.session.asserts import not_none
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import FieldSpec
from editor.ui.tint.state import TintPreview
from editor.ui.widgets.combo_box import ListOption
from editor.ui.widgets.theme import swatch
from engine.model.fields import Presets


class TintField(ChoiceField):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.box.highlighted.connect(lambda index: self._preview(self.options()[index].value))
        not_none(self.box.view()).installEventFilter(self)

    def options(self) -> list[ListOption]:
        presets = not_none(self.spec.shape.note(Presets))
        names = {value: name.capitalize() for name, value in presets.values.items()}
        names.setdefault(self.values[0], self.values[0])
        options = [ListOption(name, value, swatch(QColor(value))) for value, name in names.items()]
        return [*options, ListOption("Another colour…", self._ask)]

    def show_values(self, values: Sequence[Any]) -> None:
        super().show_values(values)
        self._preview()

    def _preview(self, tried: object = None) -> None:
        """The colour that is being tried, or else the field's own."""
        colour = tried if isinstance(tried, str) else next(iter(self.values), None)
        TintPreview.of(self.session).show(self, colour if self.isVisible() else None)

    def _ask(self) -> None:
        dialog = QColorDialog(QColor(self.values[0]), self)
        dialog.setWindowTitle("Tint")
        dialog.currentColorChanged.connect(lambda colour: self._preview(colour.name()))
        if dialog.exec():
            self.set(dialog.selectedColor().name())
        dialog.deleteLater()
        self._preview()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QHideEvent) and watched is not self.box:  # its list has closed
            self._preview()
        return watched is self.box and super().eventFilter(watched, event)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._preview()

    def hideEvent(self, event: QHideEvent | None) -> None:
        TintPreview.of(self.session).show(self, None)
