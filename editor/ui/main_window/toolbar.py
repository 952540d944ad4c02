"""The toolbar along the top."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QAction, QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from editor.session.asserts import not_none
from editor.ui.widgets.controls import action_button

# What the mode with the most buttons needs.
_ICONS_WIDTH, _TITLE_LETTERS = 963, 53
_LARGE_ICONS_WIDTH = 1010


class MainToolbar(QToolBar):
    """In a narrow window its buttons give up their titles and then shrink, so that none is pushed out."""

    def __init__(self) -> None:
        super().__init__("Toolbar")
        self._titled: list[QToolButton] = []
        self.setObjectName("Toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(22, 22))

    def add_gap(self) -> None:
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)

    def add_button(self, action: QAction, titled: bool) -> QAction:
        """Returns its slot. Hiding that takes the button away, while the action keeps its key."""
        button = action_button(action)
        button.setIconSize(self.iconSize())
        if titled:
            self._titled.append(button)
        return not_none(self.addWidget(button))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        style = Qt.ToolButtonStyle.ToolButtonIconOnly
        if self.width() >= _ICONS_WIDTH + _TITLE_LETTERS * self.fontMetrics().averageCharWidth():
            style = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
        side = 22 if self.width() >= _LARGE_ICONS_WIDTH else 18
        self.setIconSize(QSize(side, side))
        for button in self._titled:
            button.setToolButtonStyle(style)
