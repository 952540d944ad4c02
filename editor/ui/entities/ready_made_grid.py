"""The ready-made events, as buttons with titles above the list of what is on the map."""

from collections.abc import Sequence

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from editor.ui.widgets.controls import action_button

_COLUMNS = 3


class ReadyMadeGrid(QWidget):
    def offer(self, tools: Sequence[QAction]) -> None:
        """Call it once."""
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 2)
        grid.setSpacing(0)
        for number, tool in enumerate(tools):
            button = action_button(tool)
            button.setIconSize(QSize(18, 18))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            button.setMinimumWidth(28)  # its title is shortened before the panel is widened
            grid.addWidget(button, *divmod(number, _COLUMNS))
