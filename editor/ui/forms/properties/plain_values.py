"""Editors for a property that holds one text, number, colour, file or choice."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PyQt6.QtGui import QColor, QIcon
from PyQt6.QtWidgets import QCheckBox, QColorDialog, QDoubleSpinBox, QInputDialog, QLineEdit, QSizePolicy

from editor.session.asserts import not_none
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree, shared_text, show_text
from editor.ui.widgets.combo_box import ListOption
from editor.ui.widgets.controls import icon_button, push_button, without_mnemonics
from editor.ui.widgets.layouts import column, discard
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import swatch
from engine.model.custom_properties import enum_named
from engine.model.custom_types import ClassField, CustomEnum
from engine.model.values import ColourValue, EnumValue, FileValue

_LARGEST = 10**15
_LONG_TEXT = 24


class TextValueField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.line = QLineEdit()
        self.line.setMaxLength(1 << 30)
        self.line.textEdited.connect(self.typed)
        self._more = icon_button("mdi6.text-long", "Edit in a larger box", self._edit, small=True)
        self.lay_out_row(self.line, self._more)

    def show_values(self, values: Sequence[Any]) -> None:
        text = shared_text(self.line, values)
        if self.line.text() != text:
            show_text(self.line, text)
        self._more.setVisible("\n" in text or len(text) > _LONG_TEXT)

    def _edit(self) -> None:
        text, accepted = QInputDialog.getMultiLineText(self, self.spec.title, "", self.line.text())
        if accepted:
            self.set(text)


class _ShortNumberBox(QDoubleSpinBox):
    def textFromValue(self, v: float) -> str:
        text = f"{v:.{self.decimals()}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
        return text.replace(".", self.locale().decimalPoint())


class NumberValueField(FieldEditor):
    def __init__(self, spec: FieldSpec, kind: type[int] | type[float]) -> None:
        super().__init__(spec)
        self.field: ClassField | None = None  # whose limits it keeps to
        self.box = _ShortNumberBox()
        self.box.setDecimals(0 if kind is int else 9)
        self.box.setSingleStep(1 if kind is int else 0.1)
        self.box.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.box.valueChanged.connect(lambda number: self.typed(kind(self._allowed(number))))
        self.lay_out_row(self.box)

    def _allowed(self, number: float) -> float:
        return self.field.within_limits(number) if self.field else number

    def show_values(self, values: Sequence[Any]) -> None:
        number, line = min(max(values[0], -_LARGEST), _LARGEST), not_none(self.box.lineEdit())
        line.setPlaceholderText("" if agree(values) else MIXED)
        # A value that came from elsewhere shows as it is, even past a limit.
        limits = min(number, self._allowed(-_LARGEST)), max(number, self._allowed(_LARGEST))
        with signals_blocked(self.box):
            if limits != (self.box.minimum(), self.box.maximum()):
                self.box.setRange(*limits)
            if self.box.value() != number or not line.text():
                self.box.setValue(number)
            if not agree(values):
                self.box.clear()


class ColourValueField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._colour = ""
        self.button = push_button("", self._choose)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._clear = icon_button(
            "mdi6.water-off-outline", "No colour", lambda: self.set(ColourValue()), True
        )
        self.lay_out_row(self.button, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        self._colour = values[0].colour if agree(values) else ""
        self.button.setText((self._colour or "None") if agree(values) else MIXED)
        self.button.setIcon(swatch(QColor(self._colour)) if self._colour else QIcon())
        self._clear.setVisible(bool(self._colour))

    def _choose(self) -> None:
        with_alpha = QColorDialog.ColorDialogOption.ShowAlphaChannel
        chosen = QColorDialog.getColor(QColor(self._colour or "#ffffff"), self, self.spec.title, with_alpha)
        if chosen.isValid():
            self.set(
                ColourValue(
                    chosen.name() if chosen.alpha() == 255 else chosen.name(QColor.NameFormat.HexArgb)
                )
            )


class FileValueField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.line = QLineEdit()
        self.line.textEdited.connect(lambda text: self.typed(FileValue(text)))
        self.lay_out_row(self.line, icon_button("mdi6.folder-outline", "Choose a file", self._choose, True))

    def show_values(self, values: Sequence[Any]) -> None:
        text = shared_text(self.line, [value.path for value in values])
        if self.line.text() != text:
            show_text(self.line, text)

    def _choose(self) -> None:
        home = self._home()
        for file in self.session.prompts.choose_files(
            self.spec.title, home or Path.home(), "All files (*)", False
        ):
            is_near = home and home.anchor == file.anchor
            self.set(FileValue(Path(os.path.relpath(file, home) if is_near else file).as_posix()))

    def _home(self) -> Path | None:
        """The folder that paths count from: the project's, or for Tiled's own files the map's."""
        document, here = self.session.document, self.session.map
        if document.folder and document.is_in_place and here:
            return document.folder / here.folder
        return document.folder


class EnumValueField(ChoiceField):
    def options(self) -> list[ListOption]:
        enum = not_none(enum_named(self.session.project, self.values[0].enum))
        return [ListOption(c.label, EnumValue(enum.name, enum.value_of([c.name]))) for c in enum.choices]

    def describe(self, value: Any) -> str:
        enum = not_none(enum_named(self.session.project, value.enum))
        return ", ".join(enum.chosen(value.value)) or "None"


class TickBoxes(FieldEditor):
    """A box for each name. Subclasses say what a tick does to the value."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.boxes: dict[str, QCheckBox] = {}
        self._layout = column(spacing=2)
        self.setLayout(self._layout)

    def show_ticks(self, titles: dict[str, str], ticked: Sequence[Sequence[str]]) -> None:
        """A name is ticked if all the records have it."""
        if list(titles) != list(self.boxes):
            for box in self.boxes.values():
                self._layout.removeWidget(box)
                discard(box)
            self.boxes = {name: QCheckBox(without_mnemonics(title)) for name, title in titles.items()}
            for name, box in self.boxes.items():
                box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                box.clicked.connect(partial(self._clicked, name))
                self._layout.addWidget(box)
            self.focus_on(next(iter(self.boxes.values()), None))
        for name, box in self.boxes.items():
            box.setChecked(all(name in each for each in ticked))

    def with_tick(self, old: Any, name: str, on: bool) -> Any:
        raise NotImplementedError

    def _clicked(self, name: str, on: bool) -> None:
        self.edited.emit(lambda old: self.with_tick(old, name, on), None)


class FlagsValueField(TickBoxes):
    _enum: CustomEnum

    def show_values(self, values: Sequence[Any]) -> None:
        self._enum = enum = not_none(enum_named(self.session.project, values[0].enum))
        ticked = [enum.chosen(value.value) for value in values]
        names = [*(choice.name for choice in enum.choices), *ticked[0]]
        self.show_ticks({name: name for name in names}, ticked)

    def with_tick(self, old: Any, name: str, on: bool) -> Any:
        others = [each for each in self._enum.chosen(old.value) if each != name]
        return EnumValue(old.enum, self._enum.value_of([*others, name] if on else others))


class UndefinedEnumField(FieldEditor):
    """For a value whose enum the project lacks: its text or number is typed."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.line = QLineEdit()
        self.line.textEdited.connect(lambda text: self.edited.emit(partial(_retyped, text), self._typing))
        self.lay_out_row(self.line)

    def show_values(self, values: Sequence[Any]) -> None:
        text = shared_text(self.line, [str(value) for value in values])
        if self.line.text() != text and not (self.line.hasFocus() and text == "0"):
            show_text(self.line, text)


def _retyped(text: str, old: EnumValue) -> EnumValue:
    is_number = isinstance(old.value, int) and len(text) < 16 and (text.isdecimal() or not text)
    return EnumValue(old.enum, int(text or 0) if is_number else text)
