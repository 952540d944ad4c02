"""The dock that every panel sits in."""

from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QDockWidget, QWidget

from editor.ui.widgets.controls import button_strip, label
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from editor.ui.widgets.theme import colour


class Panel(QDockWidget):
    """Its title bar holds its buttons."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self.content = content
        self.caption = label(title, "heading")
        self.buttons = button_strip()
        self.heading = row(self.caption, STRETCH, self.buttons)
        self.heading.setContentsMargins(6, 2, 2, 2)
        self.caption.setMinimumHeight(26)
        self.setTitleBarWidget(as_widget(self.heading))
        self._body = column(content)
        body = as_widget(self._body)
        body.setContentsMargins(4, 0, 2, 2)
        self.setWidget(body)

    def put_above(self, widget: QWidget) -> None:
        """Between the title bar and the content."""
        self._body.insertWidget(0, widget)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        """Afloat it has no frame of the system's, and would melt into the window behind it."""
        super().paintEvent(event)
        if self.isFloating():
            with QPainter(self) as painter:
                painter.setPen(colour("muted"))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def bring_up(self) -> None:
        self.show()
        self.raise_()


def is_dragging_a_panel() -> bool:
    """Qt crashes if the panels are rearranged meanwhile, and a dialog would swallow the drop."""
    return isinstance(QWidget.mouseGrabber(), Panel)
