"""The strip over the canvas in Objects mode: snapping, the selection's place, and alignment."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import QSize
from PyQt6.QtWidgets import QAbstractSpinBox, QComboBox, QDoubleSpinBox, QToolBar

from editor.painting.object_handles import Snap
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.objects.editing import move_objects
from editor.ui.objects.tool import ObjectTool
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.watching import watch_while_shown
from engine.model.free_shapes import MAX_PIXELS
from engine.scene.objects import corner_of
from engine.scene.projection import Spot


class ObjectOptions(QToolBar):
    def __init__(self, session: Session) -> None:
        super().__init__("Object options")
        self._session = session
        self.setIconSize(QSize(18, 18))
        self.setProperty("role", "strip")
        self.snap = with_help(
            QComboBox(), "What drawing and dragging keep to. Ctrl does the opposite.", "Snapping"
        )
        self.snap.addItems(list(Snap))
        self.snap.activated.connect(self._choose_snap)
        self.addWidget(self.snap)
        self.fields = [self._add_field(axis, name) for axis, name in enumerate("XY")]
        watch_while_shown(self, session, self._refresh, Change.THINGS, Change.SUBJECT, Change.TOOL_OPTIONS)

    def _add_field(self, axis: int, name: str) -> QDoubleSpinBox:
        field = with_help(QDoubleSpinBox(), "Of the selection's corner, in pixels.", name)
        field.setPrefix(f"{name} ")
        field.setRange(-MAX_PIXELS, MAX_PIXELS)
        field.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        field.setKeyboardTracking(False)
        field.setFixedWidth(field.fontMetrics().horizontalAdvance("X -00000.00") + 16)
        field.valueChanged.connect(partial(self._move_to, axis))
        self.addWidget(field)
        return field

    def _choose_snap(self, number: int) -> None:
        self._session.update(tools=replace(self._session.tools, snap=list(Snap)[number]))

    def _corner(self) -> Spot | None:
        """One object's own, or that of the box around several."""
        session, things = self._session, self._session.selected_objects
        if len(things) > 1:
            return ObjectTool.of(session).frame(session.current_map, things).box[:2]
        return corner_of(things[0], session.current_map.cell_size) if things else None

    def _refresh(self) -> None:
        self.snap.setCurrentIndex(list(Snap).index(self._session.tools.snap))
        corner = self._corner()
        for field, value in zip(self.fields, corner or (0, 0), strict=True):
            with signals_blocked(field):
                field.setValue(value)
            field.setEnabled(corner is not None)

    def _move_to(self, axis: int, value: float) -> None:
        if corner := self._corner():
            distance = value - corner[axis]
            move_objects(self._session, distance * (1 - axis), distance * axis)
        self._refresh()
