"""Labels, buttons and other small widgets. Text passed through here is shown as typed, never as markup."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QAction, QFont, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PyQt6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStackedWidget,
    QTabBar,
    QToolBar,
    QToolButton,
    QTreeWidget,
    QWidget,
)

from editor.session.asserts import not_none
from editor.ui.widgets.theme import colour, icon

W = TypeVar("W", bound=QWidget)

NO_MAPS = "No maps yet. Choose Map › New map."


def tooltip(text: str) -> str:
    """Markup that shows the text as typed, and wraps it."""
    return text and f"<qt>{html.escape(text)}</qt>"


def action_tip(title: str, keys: str, help_text: str = "") -> str:
    """As in "Save (Ctrl+S). Writes…"."""
    heading = title.rstrip("…")
    if keys:
        heading += f" ({keys})"
    return tooltip(". ".join(filter(None, (heading, help_text))))


def show_or_hide(widget: QLabel, text: str) -> None:
    """Sets a label's text. With none, the label takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def name_line(text: str, help_text: str) -> QLineEdit:
    """For a record's name. The text is selected, to be typed over."""
    line = with_help(QLineEdit(text), help_text, "Name")
    line.setMaxLength(200)
    line.selectAll()
    return line


def page_tabs(name: str, titles: Iterable[str] = ()) -> QTabBar:
    """Flat tabs that choose between pages. `name` is for screen readers."""
    tabs = QTabBar()
    tabs.setAccessibleName(name)
    tabs.setProperty("role", "pages")
    tabs.setDrawBase(False)
    tabs.setExpanding(False)
    for title in titles:
        tabs.addTab(title)
    return tabs


def action_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def bold(font: QFont) -> QFont:
    font.setBold(True)
    return font


def stacked(*pages: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack


def with_help(widget: W, text: str, name: str = "") -> W:
    """As its tooltip, and for screen readers. `name` is for one that has no words of its own."""
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(text)
    if name:
        widget.setAccessibleName(name)
    return widget


def without_mnemonics(text: str) -> str:
    """For a button or a menu, where Qt would take “&” for a mark."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text. The `role` chooses its style in the theme."""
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
            if self.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent):  # so no parent is drawn under it
                painter.fillRect(self.rect(), colour("window"))
            text, metrics = self._text, self.fontMetrics()
            if len(text) * metrics.height() > area.width():  # else it fits, and measuring is half the work
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, self.alignment().value, text)


def icon_button(icon_name: str, tip: str, clicked: Callable[[], object], small: bool = False) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(icon_name))
    button.setIconSize(QSize(18, 18))
    button.setFixedSize(26, 26)
    if small:
        button.setIconSize(QSize(14, 14))
        button.setFixedSize(20, 24)
    button.setToolTip(tooltip(tip))
    button.setAccessibleName(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: clicked())
    return button


def push_button(text: str, clicked: Callable[[], object], icon_name: str = "", tip: str = "") -> QPushButton:
    """In a dialog, Enter does not press it."""
    button = with_help(QPushButton(without_mnemonics(text)), tip)
    button.setAutoDefault(False)
    if icon_name:
        button.setIcon(icon(icon_name))
    button.clicked.connect(lambda: clicked())
    return button


def button_strip() -> QToolBar:
    """A toolbar without padding, for a panel's title bar or the like."""
    strip = QToolBar()
    strip.setIconSize(QSize(18, 18))
    strip.setProperty("role", "strip")
    return strip


class SearchLine(QLineEdit):
    """What is typed here is no part of the project, so the keys for undo and redo stay the project's."""

    def __init__(self, prompt: str) -> None:
        super().__init__()
        self.setPlaceholderText(prompt)
        self.setAccessibleName(prompt)
        self.setClearButtonEnabled(True)

    def event(self, event: QEvent | None) -> bool:
        overriding = event is not None and event.type() is QEvent.Type.ShortcutOverride
        return (overriding and is_undo_or_redo(event)) or super().event(event)


def is_undo_or_redo(event: QEvent | None) -> bool:
    keys = QKeySequence.StandardKey
    return isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo))


def search_line(prompt: str) -> QLineEdit:
    """With a button that clears it. It leaves undo and redo to the project."""
    return SearchLine(prompt)


def paint_placeholder(surface: QWidget, text: str) -> None:
    """What an empty list says in place of its rows."""
    with QPainter(surface) as painter:
        painter.setPen(colour("muted"))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(surface.rect().adjusted(12, 4, -12, -4), flags, text)


def number_box(name: str, low: int, high: int, value: int, help_text: str) -> QSpinBox:
    box = with_help(QSpinBox(), help_text, name)
    box.setRange(low, high)
    box.setValue(value)
    box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)  # as wide as its longest number
    return box


def plain_tree(name: str, *headers: str) -> QTreeWidget:
    """Rows in columns. Headers that are all empty are not shown. `name` is for screen readers."""
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setHeaderLabels(headers)
    tree.setHeaderHidden(not any(headers))
    return tree


def stretch_first_column(tree: QTreeWidget) -> QHeaderView:
    header = not_none(tree.header())
    header.setStretchLastSection(False)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return header


class Banner(QFrame):
    """A strip above the canvas."""

    def lay_out(self, layout: QLayout, bottom: int = 4) -> None:
        layout.setContentsMargins(8, 2, 2, bottom)
        self.setLayout(layout)
        self.setProperty("role", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
