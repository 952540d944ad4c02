"""A picture of a cell whose sides are clicked to mark them."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QPoint, QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from editor.render.overlays.passability import paint_edges
from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree
from editor.ui.widgets.arrow_keys import side_for
from editor.ui.widgets.controls import label
from editor.ui.widgets.layouts import row
from editor.ui.widgets.theme import colour
from engine.model.geometry import STRAIGHT, Compass, Edges, OrderedPair
from engine.player.qt.signals import Signal

_SIDE = 64


def _states(side: Compass) -> dict[Edges, str]:
    return {
        Edges.NONE: "open",
        Edges.fence(side): "fence",
        Edges.no_enter(side): "out only",
        Edges.no_leave(side): "in only",
    }


def with_marks(edges: Edges, side: Compass, marks: Edges) -> Edges:
    return edges & ~Edges.fence(side) | marks


class EdgePad(QWidget):
    """Each click, or arrow key, takes a side from open to fence, to out only, to in only."""

    marked = Signal(object, object)  # side, its new marks

    def __init__(self) -> None:
        super().__init__()
        self.edges = Edges.NONE
        self.caption = label(role="muted", wrap=True)
        self.setFixedSize(_SIDE + 4, _SIDE + 4)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Edges")

    def show_edges(self, edges: Edges) -> None:
        self.edges = edges
        marks = {side: edges & Edges.fence(side) for side in STRAIGHT}
        lines = [f"{side.capitalize()}: {_states(side)[mark]}" for side, mark in marks.items() if mark]
        self.caption.setText("\n".join(lines) or "All open. Click a side to block it.")
        self.update()

    def point_of(self, side: Compass) -> QPoint:
        return self.rect().center() + QPoint(*side.offset) * (_SIDE // 3)

    def _cycle(self, side: Compass) -> None:
        states = list(_states(side))
        self.marked.emit(side, states[(states.index(self.edges & Edges.fence(side)) + 1) % len(states)])

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        offset = event.pos() - self.rect().center()
        self._cycle(Compass.between(OrderedPair(0, 0), OrderedPair(offset.x(), offset.y())))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if side := side_for(event):
            self._cycle(side)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        cell = QRectF(2, 2, _SIDE, _SIDE)
        with QPainter(self) as painter:
            painter.fillRect(cell, colour("base"))
            painter.setPen(QPen(colour("line"), 1, Qt.PenStyle.DotLine))
            painter.drawLine(cell.topLeft(), cell.bottomRight())
            painter.drawLine(cell.topRight(), cell.bottomLeft())
            painter.setPen(colour("accent" if self.hasFocus() else "faint"))
            painter.drawRect(cell)
            paint_edges(painter, cell, self.edges)


class EdgesField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.pad = EdgePad()
        self.pad.marked.connect(
            lambda side, marks: self.edited.emit(lambda old: with_marks(old, side, marks), None)
        )
        self.setLayout(row(self.pad, self.pad.caption, spacing=8))
        self.focus_on(self.pad)

    def show_values(self, values: Sequence[Any]) -> None:
        common = Edges.NONE
        for side in STRAIGHT:
            if agree([edges & Edges.fence(side) for edges in values]):
                common |= values[0] & Edges.fence(side)
        self.pad.show_edges(common)
        if not agree(values):
            self.pad.caption.setText(MIXED)
