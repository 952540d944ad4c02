"""Labels, buttons and other small widgets. Text passed through here is shown as typed, never as markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PyQt6.QtWidgets import (
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolBar,
    QToolButton,
    QWidget,
)

from editor.ui.common.theme import colour, icon

W = TypeVar("W", bound=QWidget)

NO_MAPS = "No maps yet. Choose Map › New map."


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def action_tip(title: str, keys: str, help_text: str = "") -> str:
    heading = title.rstrip("…") + f" ({keys})" * bool(keys)
    return tooltip(f"{heading}. {help_text}" if help_text else heading)


def with_help(widget: W, text: str, name: str = "") -> W:
    """As its tooltip, and for screen readers. `name` is for one that has no words of its own."""
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(text)
    if name:
        widget.setAccessibleName(name)
    return widget


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


class ElidedLabel(QLabel):
    """One line that gives way, so that a long name cannot widen the window or cause a new layout."""

    def __init__(self, role: str = "") -> None:
        super().__init__(" ")
        self._text = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def text(self) -> str:
        return self._text

    def setText(self, text: str | None) -> None:
        if text != self._text:
            self._text = text or ""
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        area = self.contentsRect()
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, self.alignment().value, text)


def icon_button(icon_name: str, tip: str, clicked: Callable[[], object], small: bool = False) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(icon_name))
    button.setIconSize(QSize(14, 14) if small else QSize(18, 18))
    button.setFixedSize(QSize(20, 24) if small else QSize(26, 26))
    button.setToolTip(tooltip(tip))
    button.setAccessibleName(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: clicked())
    return button


def push_button(text: str, clicked: Callable[[], object], icon_name: str = "", tip: str = "") -> QPushButton:
    button = with_help(QPushButton(without_mnemonics(text)), tip)
    button.setAutoDefault(False)
    if icon_name:
        button.setIcon(icon(icon_name))
    button.clicked.connect(lambda: clicked())
    return button


def button_strip() -> QToolBar:
    strip = QToolBar()
    strip.setIconSize(QSize(18, 18))
    strip.setProperty("role", "strip")
    return strip


class _SearchLine(QLineEdit):
    """What is typed here is no part of the project, so the keys for undo and redo stay the project's."""

    def event(self, event: QEvent | None) -> bool:
        overriding = event is not None and event.type() is QEvent.Type.ShortcutOverride
        return (overriding and is_undo_or_redo(event)) or super().event(event)


def is_undo_or_redo(event: QEvent | None) -> bool:
    keys = QKeySequence.StandardKey
    return isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo))


def search_line(prompt: str) -> QLineEdit:
    line = _SearchLine()
    line.setPlaceholderText(prompt)
    line.setAccessibleName(prompt)
    line.setClearButtonEnabled(True)
    return line


def paint_advice(surface: QWidget, text: str) -> None:
    """What an empty list says in place of its rows."""
    with QPainter(surface) as painter:
        painter.setPen(colour("muted"))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(surface.rect().adjusted(12, 4, -12, -4), flags, text)


def number_box(name: str, low: int, high: int, value: int, help_text: str) -> QSpinBox:
    box = with_help(QSpinBox(), help_text, name)
    box.setRange(low, high)
    box.setValue(value)
    return box
