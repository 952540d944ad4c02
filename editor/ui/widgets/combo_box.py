"""Drop-down lists whose options are given as values."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QWheelEvent
from PyQt6.QtWidgets import QComboBox

from editor.render.overlays.passability import level_colour
from editor.session.asserts import not_none
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import swatch
from engine.model.ids import Named
from engine.model.settings import Settings


class ListOption(NamedTuple):
    """A callable `value` is run when the option is chosen, and sets the field itself."""

    text: str
    value: Any
    icon: QIcon | None = None


class ChoiceBox(QComboBox):
    """Long options do not widen it, and the wheel does not change it."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        """Scrolling a list of these must not change the ones that pass under the pointer."""
        not_none(event).ignore()


def choice_box(name: str, help_text: str = "") -> QComboBox:
    """`name` is for screen readers."""
    return with_help(ChoiceBox(), help_text, name)


def options_for(records: Iterable[Named]) -> list[ListOption]:
    return [ListOption(record.label, record.id) for record in records]


def level_options(settings: Settings, numbers: Iterable[int | None]) -> list[ListOption]:
    """The project's passability levels and these further numbers, in order."""
    every = {level.value for level in settings.levels} | {n for n in numbers if n is not None}
    return [
        ListOption(settings.level_name(n), n, swatch(level_colour(settings.levels, n))) for n in sorted(every)
    ]


def index_of(options: Sequence[ListOption], value: object, default: int = -1) -> int:
    return next((n for n, option in enumerate(options) if option.value == value), default)


def fill_box(box: QComboBox, options: list[ListOption], current: int) -> None:
    """Replaces its options, and sends no signal."""
    with signals_blocked(box):
        box.clear()
        for option in options:
            box.addItem(option.icon or QIcon(), option.text)
        box.setCurrentIndex(current)
    if view := box.view():
        view.setMinimumWidth(min(420, view.sizeHintForColumn(0) + 28))
