"""Rows and columns, and what has to follow a layout: scrolling and the order of Tab."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from PyQt6.QtCore import QEvent, QPoint, Qt, QTimer
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialogButtonBox,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from editor.ui.common.binding import present

B = TypeVar("B", bound=QBoxLayout)

_DEEPEST_FORM = 16

_BY_TAB = Qt.FocusPolicy.TabFocus.value

STRETCH = None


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
