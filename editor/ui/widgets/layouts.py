"""Rows and columns, and what has to follow a layout: scrolling and the order of Tab."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar, cast

from PyQt6.QtCore import QEvent, QPoint, Qt
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from editor.session.asserts import not_none
from editor.ui.widgets.memory import note_discard
from editor.ui.widgets.pyqt import single_shot

B = TypeVar("B", bound=QBoxLayout)

_DEEPEST_FORM = 16

_BY_TAB = Qt.FocusPolicy.TabFocus.value
STRETCH = None  # in a row or a column, empty room


class Grow(NamedTuple):
    """A part of a row or a column that takes the spare room, by this share."""

    part: QWidget | QLayout
    share: int = 1


Part = QWidget | QLayout | Grow | None


def _fill(layout: B, parts: tuple[Part, ...], margin: int, spacing: int) -> B:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for each in parts:
        part, share = each if isinstance(each, Grow) else (each, 0)
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 4) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 4) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def scrolling(layout: QLayout) -> QScrollArea:
    """Without a frame, and passed over by Tab."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(as_widget(layout))
    return area


def _scroller_of(widget: QWidget) -> QScrollArea | None:
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return cast(QScrollArea | None, area)


def room_around(widget: QWidget) -> int:
    """How much height shows at once of the scroll area that the widget is in, or else of its window."""
    return (_scroller_of(widget) or not_none(widget.window())).height()


def as_widget(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def discard(widget: QWidget) -> None:
    """Safe from within one of the widget's own signals."""
    widget.hide()
    widget.deleteLater()
    note_discard()


def scroll_to_point(widget: QWidget, point: QPoint, margin: int) -> None:
    """Scrolls the area around the widget, if there is one, until this point of it shows."""
    if (area := _scroller_of(widget)) and (content := area.widget()):
        area.ensureVisible(0, widget.mapTo(content, point).y(), 0, margin)


def scroll_to(widget: QWidget) -> None:
    """Bring a widget into sight in the scroll area around it, once the layout has settled."""
    if area := _scroller_of(widget):
        after_layout(widget, partial(area.ensureWidgetVisible, widget, 0, 60))


def _finish_layouts() -> None:
    """A request climbs one level of a nested form at each turn of the event loop; a timer is quicker."""
    for _ in range(_DEEPEST_FORM):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def after_layout(widget: QWidget, act: Callable[[], object]) -> None:
    """Calls `act` once the layout has settled, unless the widget is gone by then."""
    settled = single_shot(widget, _finish_layouts)
    settled.timeout.connect(act)
    settled.timeout.connect(settled.deleteLater)
    settled.start(30)


def order_tabs(parent: QWidget, *before: QWidget) -> None:
    """Make Tab follow the layout. Qt follows the order of creation, and forms are rebuilt piece by piece.

    Tab leads from those `before` into it.
    """

    def stops(layout: QLayout | None) -> Iterator[QWidget]:
        if layout is None:
            return
        for number in range(layout.count()):
            item = not_none(layout.itemAt(number))
            widget = item.widget()
            if widget is None:  # an empty list is false too
                yield from stops(item.layout())
            elif isinstance(widget, QScrollArea):
                yield from stops(not_none(widget.widget()).layout())
            elif isinstance(widget, QDialogButtonBox) or not widget.focusPolicy().value & _BY_TAB:
                yield from stops(widget.layout())
            else:
                yield widget

    for first, second in itertools.pairwise((*before, *stops(parent.layout()))):
        QWidget.setTabOrder(first, second)
