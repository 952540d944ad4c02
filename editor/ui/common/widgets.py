"""Small widgets and layouts. Text passed through here is shown as typed, never as markup."""

import html
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PyQt6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer
from PyQt6.QtGui import (
    QColor,
    QDropEvent,
    QIcon,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.ui.common.theme import colour, icon

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)

_DEEPEST_FORM = 16
_BY_TAB = Qt.FocusPolicy.TabFocus.value
NO_MAPS = "No maps yet. Choose Map › New map."
STRETCH = None
DATA = Qt.ItemDataRole.UserRole


def present(value: T | None) -> T:
    """For the parts of a widget that Qt's stubs call optional, but that always exist."""
    assert value is not None
    return value


def loose(thing: QObject) -> Any:
    """For arguments where some releases' stubs take only an object of the receiver's own class."""
    return thing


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


def _fill(layout: B, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> B:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 4) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 4) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def discard(widget: QWidget) -> None:
    """Safe from within one of the widget's own signals."""
    widget.hide()
    widget.deleteLater()


def _scroller_of(widget: QWidget) -> QScrollArea | None:
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area if isinstance(area, QScrollArea) else None


def scroll_to_point(widget: QWidget, point: QPoint, margin: int) -> None:
    if (area := _scroller_of(widget)) and (content := area.widget()):
        area.ensureVisible(0, widget.mapTo(content, point).y(), 0, margin)


def scroll_to(widget: QWidget) -> None:
    """Bring a widget into sight in the scroll area around it, once the layout has settled."""
    if area := _scroller_of(widget):
        once_settled(widget, partial(area.ensureWidgetVisible, widget, 0, 60))


def _finish_layouts() -> None:
    """A request climbs one level of a nested form at each turn of the event loop; a timer is quicker."""
    for _ in range(_DEEPEST_FORM):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def once_settled(widget: QWidget, act: Callable[[], object]) -> None:
    """After the layout has, unless the widget is gone by then."""
    settled = QTimer(widget)
    settled.setSingleShot(True)
    settled.timeout.connect(_finish_layouts)
    settled.timeout.connect(act)
    settled.timeout.connect(settled.deleteLater)
    settled.start(30)


def order_tabs(parent: QWidget) -> None:
    """Make Tab follow the layout. Qt follows the order of creation, and forms are rebuilt piece by piece."""

    def stops(layout: QLayout | None) -> Iterator[QWidget]:
        for item in (present(layout.itemAt(n)) for n in range(layout.count())) if layout else ():
            widget = item.widget()
            if widget is None:  # an empty list is false too
                yield from stops(item.layout())
            elif isinstance(widget, QScrollArea):
                yield from stops(present(widget.widget()).layout())
            elif isinstance(widget, QDialogButtonBox) or not widget.focusPolicy().value & _BY_TAB:
                yield from stops(widget.layout())
            else:
                yield widget

    for first, second in itertools.pairwise(stops(parent.layout())):
        QWidget.setTabOrder(first, second)


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def add_entry(
    menu: QMenu, text: str, chosen: Callable[[], object], icon_name: str = "", tip: str = ""
) -> None:
    entry = present(menu.addAction(without_mnemonics(text)))
    if icon_name:
        entry.setIcon(icon(icon_name))
    if tip:
        entry.setToolTip(tooltip(tip))
    # Only once the menu is gone, since it deletes itself and `chosen` may open a dialog.
    entry.triggered.connect(lambda: QTimer.singleShot(0, chosen))


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def local_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in present(event.mimeData()).urls() if url.isLocalFile()]


def below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height()))


def swatch(fill: QColor) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(fill.darker(170))
    with QPainter(pixmap) as painter:
        painter.fillRect(2, 2, 28, 28, fill)
    return picture_icon(pixmap.toImage())


def picture_icon(image: QImage) -> QIcon:
    """Enlarged without blur, and not recoloured when its row is selected."""
    times = max(1, 96 // max(image.width(), image.height()))
    pixmap: QPixmap = QPixmap.fromImage(image.scaled(image.size() * times))
    picture = QIcon(pixmap)
    picture.addPixmap(pixmap, QIcon.Mode.Selected)
    return picture


@contextmanager
def quiet(source: QObject) -> Iterator[None]:
    """Showing a value must not count as editing it."""
    was_blocked = source.blockSignals(True)
    try:
        yield
    finally:
        source.blockSignals(was_blocked)
