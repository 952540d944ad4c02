"""The strip over the canvas that sets how the painting tools work."""

from functools import partial

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtWidgets import QSpinBox, QToolBar

from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.painting.actions import MAX_WIDTH, set_width
from editor.ui.widgets.pyqt import signals_blocked


class ToolOptions(QToolBar):
    def __init__(self, session: Session) -> None:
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
        self.brush_size.valueChanged.connect(partial(set_width, session))
        self._session = session
        session.watch(self._show_width, Change.TOOL_OPTIONS)

    def _show_width(self) -> None:
        with signals_blocked(self.brush_size):
            self.brush_size.setValue(self._session.tools.width)
