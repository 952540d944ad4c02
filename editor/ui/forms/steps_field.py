"""The editor for a route's steps: a list, a pad of arrows that add to it, and the chosen step's own form."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QFrame, QGridLayout, QMenu

from editor.document.edits.route_edits import with_step_after
from editor.session.asserts import not_none
from editor.ui.forms.field import Edit, FieldEditor, FieldSpec, raised, replaced
from editor.ui.widgets.controls import icon_button, label, push_button
from editor.ui.widgets.layouts import STRETCH, Grow, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from engine.model.route_words import route_step_words
from engine.model.routes import CHANGES, COMPASS_STEPS, MOVES, ON_THE_SPOT, Gait, RouteStep

_LIST_HEIGHT = 150
_ICONS = {
    Gait.NORTH: "mdi6.arrow-up",
    Gait.EAST: "mdi6.arrow-right",
    Gait.SOUTH: "mdi6.arrow-down",
    Gait.WEST: "mdi6.arrow-left",
    Gait.NORTH_EAST: "mdi6.arrow-top-right",
    Gait.SOUTH_EAST: "mdi6.arrow-bottom-right",
    Gait.SOUTH_WEST: "mdi6.arrow-bottom-left",
    Gait.NORTH_WEST: "mdi6.arrow-top-left",
    Gait.PAUSE: "mdi6.timer-sand",
}
_GROUPS = (
    ("Move", MOVES, "mdi6.shoe-print"),
    ("Turn", ON_THE_SPOT, "mdi6.compass-outline"),
    ("Change", CHANGES, "mdi6.tune-variant"),
)
_BY_KEY: dict[int, Gait] = {
    Qt.Key.Key_Up: Gait.NORTH,
    Qt.Key.Key_Right: Gait.EAST,
    Qt.Key.Key_Down: Gait.SOUTH,
    Qt.Key.Key_Left: Gait.WEST,
}


def _title(gait: Gait) -> str:
    return gait.replace("_", " ").capitalize()


def _icon_name(gait: Gait) -> str:
    return _ICONS.get(gait) or next(name for _, gaits, name in _GROUPS if gait in gaits)


def _place_on_pad(gait: Gait) -> tuple[int, int]:
    """Its row and column. A pause is in the middle."""
    x, y = COMPASS_STEPS[gait].offset if gait in COMPASS_STEPS else (0, 0)
    return y + 1, x + 1


class StepsField(FieldEditor):
    """A new step goes after the chosen one."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._steps: tuple[RouteStep, ...] = ()
        self._at = -1  # the chosen step
        self.list = RowList(spec.title, "Add steps with the arrows.")
        self.list.setFixedHeight(_LIST_HEIGHT)
        self.list.setToolTip("Shift and an arrow key adds a step. Delete removes one.")
        self.list.chosen.connect(self._choose)
        self.filter_events_of(self.list)
        pad = QGridLayout()
        pad.setSpacing(0)
        self.buttons = {}
        for gait in sorted(_ICONS, key=_place_on_pad):  # which is Tab's order
            tip = f"Add a step: {_title(gait)}"
            self.buttons[gait] = icon_button(_ICONS[gait], tip, partial(self.add, gait))
            pad.addWidget(self.buttons[gait], *_place_on_pad(gait))
        self.more = push_button(
            "More", lambda: None, tip="Adds a jump, a turn, or a change of speed or look."
        )
        self.more.setMenu(self._menu())
        self.rise = icon_button("mdi6.chevron-up", "Move up", partial(self._shift, -1))
        self.sink = icon_button("mdi6.chevron-down", "Move down", partial(self._shift, 1))
        self.remove = icon_button("mdi6.close", "Remove", self._remove)
        self.form = spec.nest()
        self.form.edited.connect(self._step_edited)
        self._card = QFrame()  # sets the step's fields apart from the route's
        self._card.setProperty("role", "entry")
        self._card.setLayout(column(self.form))
        self._card.setContentsMargins(8, 0, 0, 0)
        tools = column(pad, self.more, STRETCH, row(self.rise, self.sink, self.remove, spacing=0), spacing=4)
        self.setLayout(
            column(label(spec.title), row(Grow(self.list), tools, spacing=4), self._card, spacing=4)
        )
        self.focus_on(self.list)

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        for title, gaits, name in _GROUPS:
            inner = not_none(menu.addMenu(icon(name), title))
            for gait in gaits:
                if gait not in _ICONS and gait is not Gait.PLACEHOLDER:
                    inner.addAction(_title(gait), partial(self.add, gait))
        return menu

    def show_values(self, values: Sequence[Any]) -> None:
        self._steps = steps = values[0]
        if not 0 <= self._at < len(steps):
            self._at = len(steps) - 1
        lines = ((route_step_words(self.session.project, step), step.go) for step in steps)
        rows = [
            ListRow(n, words[0].upper() + words[1:], icon(_icon_name(go)))
            for n, (words, go) in enumerate(lines)
        ]
        self.list.show_rows(rows, self._at)
        self.rise.setEnabled(self._at > 0)
        self.sink.setEnabled(self._at < len(steps) - 1)
        self.remove.setEnabled(bool(steps))
        self._card.setVisible(bool(steps))
        if steps:
            self.form.show_values([steps[self._at]])

    def add(self, gait: Gait) -> None:
        """The same again only counts up."""
        at, step = self._at, RouteStep(go=gait)
        self._at = with_step_after(self._steps, at, step)[1]
        self.edited.emit(lambda old: with_step_after(old, at, step)[0], None)

    def _choose(self, at: int) -> None:
        self._at = at
        self.show_values([self._steps])

    def _step_edited(self, change: Edit, gesture: object) -> None:
        at = self._at
        self.edited.emit(lambda old: replaced(old, at, change(old[at])) if at < len(old) else old, gesture)

    def _shift(self, by: int) -> None:
        lower = max(self._at, self._at + by)
        self._at += by
        self.edited.emit(lambda old: raised(old, lower) if lower < len(old) else old, None)

    def _remove(self) -> None:
        if (at := self._at) >= 0:
            self.list.setFocus()
            self.edited.emit(lambda old: replaced(old, at), None)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """The list takes Delete, which would otherwise remove the whole command or entity."""
        if watched is self.list and isinstance(event, QKeyEvent):
            key = event.key()
            gait = _BY_KEY.get(key) if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
            if gait or key == Qt.Key.Key_Delete:
                if event.type() is QEvent.Type.KeyPress and gait:
                    self.add(gait)
                elif event.type() is QEvent.Type.KeyPress:
                    self._remove()
                event.accept()
                return True
        return super().eventFilter(watched, event)
