"""The strip over the canvas that sets how the painting tools work."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtWidgets import QSpinBox, QToolBar

from editor.ui.common.binding import quiet
from editor.ui.state.workspace import Workspace

MAX_WIDTH = 32


class ToolOptions(QToolBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Tool options")
        self.setIconSize(QSize(18, 18))
        self.setProperty("role", "strip")
        self.brush_size = QSpinBox()
        self.brush_size.setAccessibleName("Brush size")
        self.brush_size.setToolTip("How wide the brush, the eraser, lines and outlines are ([ and ])")
        self.brush_size.setPrefix("Size ")
        self.brush_size.setRange(1, MAX_WIDTH)
        self.brush_size.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.addWidget(self.brush_size)
        self.brush_size.valueChanged.connect(lambda width: workspace.set(width=width))
        self._workspace = workspace
        workspace.watch(lambda: workspace.view.width, self._show_width)

    def _show_width(self) -> None:
        with quiet(self.brush_size):
            self.brush_size.setValue(self._workspace.view.width)
