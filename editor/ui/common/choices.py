"""Drop-down lists whose options are given as values."""

from typing import Any, NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QWheelEvent
from PyQt6.QtWidgets import QComboBox

from editor.ui.common.binding import quiet


class Option(NamedTuple):
    """A callable `value` is run when the option is chosen, and sets the field itself."""

    text: str
    value: Any
    icon: QIcon | None = None


class _ChoiceBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent | None) -> None:
        """Scrolling a list of these must not change the ones that pass under the pointer."""
        if event:
            event.ignore()


def choice_box() -> QComboBox:
    box = _ChoiceBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(6)
    box.setMaxVisibleItems(20)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return box


def fill_box(box: QComboBox, options: list[Option], current: int) -> None:
    with quiet(box):
        box.clear()
        for option in options:
            box.addItem(option.icon or QIcon(), option.text)
        box.setCurrentIndex(current)
    if view := box.view():
        view.setMinimumWidth(min(420, view.sizeHintForColumn(0) + 28))
