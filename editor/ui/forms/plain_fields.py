"""Editors for text, numbers, flags and colours."""

from collections.abc import Sequence
from typing import Any, cast

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QColor, QIcon, QShowEvent
from PyQt6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QColorDialog,
    QDoubleSpinBox,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
)

from editor.session.asserts import not_none
from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree, shared_text, show_text
from editor.ui.widgets.controls import icon_button, label, push_button
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import swatch
from engine.model.fields import Unit
from engine.model.geometry import OrderedPair
from engine.model.shapes import Shape

_LARGE = 999_999
_NARROWEST, _ARROWS = 56, 30  # pixels of a number's box, and of the arrows in it


def limit(shape: Shape, name: str, default: int) -> Any:
    """A pydantic constraint such as `ge` or `max_length`."""
    found = (getattr(note, name, None) for note in shape.notes)
    return next((value for value in found if value is not None), default)


class TextField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.line = QLineEdit()
        self.line.setMaxLength(limit(spec.shape, "max_length", 32767))
        self.line.textEdited.connect(lambda text: self.typed(self.parse(text)))
        self.lay_out_row(self.line)

    def parse(self, text: str) -> Any:
        """The value that this typed text stands for."""
        return text

    def format(self, value: Any) -> str:
        """The reverse of `parse`."""
        return str(value)

    def show_values(self, values: Sequence[Any]) -> None:
        text = shared_text(self.line, [self.format(value) for value in values])
        if self.parse(self.line.text()) != self.parse(text):
            show_text(self.line, text)


class WordsField(TextField):
    def parse(self, text: str) -> Any:
        return tuple(word.strip() for word in text.split(",") if word.strip())

    def format(self, value: Any) -> str:
        return ", ".join(value)


def spin_box(shape: Shape) -> QSpinBox | QDoubleSpinBox:
    box = QDoubleSpinBox() if shape.base is float else QSpinBox()
    box.setRange(limit(shape, "ge", -_LARGE), limit(shape, "le", _LARGE))
    if isinstance(box, QDoubleSpinBox):
        box.setSingleStep(0.1)
    if unit := shape.note(Unit):
        box.setSuffix(f" {unit.text}")
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    box.setMinimumWidth(_NARROWEST)
    # Its own hint has room for its longest number and its unit.
    box.setMaximumWidth(max(box.sizeHint().width(), box.fontMetrics().horizontalAdvance(MIXED) + _ARROWS))
    return box


def _keep_left(editor: FieldEditor) -> None:
    """The room that its boxes do not take stays empty, on their right."""
    cast(QBoxLayout, editor.layout()).addStretch()


def show_number(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    """It sends no signal, and leaves alone what is being typed if that is the same number."""
    if box.value() != value:
        with signals_blocked(box):
            box.setValue(value)


class NumberField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.box = spin_box(spec.shape)
        self.box.valueChanged.connect(self.typed)
        self._line = not_none(self.box.lineEdit())
        self._line.textEdited.connect(self._typed_over_mixed)
        self.lay_out_row(self.box)
        _keep_left(self)

    def show_values(self, values: Sequence[Any]) -> None:
        was_mixed = bool(self._line.placeholderText())
        show_number(self.box, values[0])
        self._line.setPlaceholderText("" if agree(values) else MIXED)
        with signals_blocked(self.box):
            if not agree(values):
                self.box.clear()
            elif was_mixed and not self._line.text():
                self.box.setValue(values[0])

    def _typed_over_mixed(self) -> None:
        """The box itself sees no change if what is typed is the first record's value."""
        typed = self._line.placeholderText() and self.box.hasAcceptableInput()
        if typed and self.box.valueFromText(self._line.text()) == self.box.value():
            self.typed(self.box.value())

    def showEvent(self, event: QShowEvent | None) -> None:
        if self._line.placeholderText():
            QTimer.singleShot(0, self.box.clear)  # Qt writes the value back in when the box is shown


class PairField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.boxes = spin_box(spec.shape), spin_box(spec.shape)
        for box in self.boxes:
            box.valueChanged.connect(lambda: self.typed(OrderedPair(*(int(b.value()) for b in self.boxes))))
        self.lay_out_row(self.boxes[0], label("×" if limit(spec.shape, "ge", -1) > 0 else ","), self.boxes[1])
        _keep_left(self)
        for box, way in zip(self.boxes, ("across", "down"), strict=True):
            box.setAccessibleName(f"{spec.title}, {way}")

    def show_values(self, values: Sequence[Any]) -> None:
        for box, number in zip(self.boxes, values[0], strict=True):
            show_number(box, number)


class FlagField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.box = QCheckBox()
        self.box.clicked.connect(self.set)
        self.lay_out_row(self.box)

    def show_values(self, values: Sequence[Any]) -> None:
        self.box.setChecked(values[0])
        if not agree(values):
            self.box.setCheckState(Qt.CheckState.PartiallyChecked)
            self.box.setTristate(False)


class ColourField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._colour: str | None = None
        self.button = push_button("", self._choose)
        self._clear = icon_button("mdi6.close", "No colour", lambda: self.set(None))
        self.lay_out_row(self.button, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        self._colour = values[0]
        self.button.setText(self._colour or "None")
        self.button.setIcon(swatch(QColor(self._colour)) if self._colour else QIcon())
        self._clear.setVisible(self.spec.shape.optional and self._colour is not None)

    def _choose(self) -> None:
        chosen = QColorDialog.getColor(QColor(self._colour or "#ffffff"), self, self.spec.title)
        if chosen.isValid():
            self.set(chosen.name())
