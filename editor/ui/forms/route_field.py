"""The editor for a route, which is drawn on the map itself."""

from collections.abc import Sequence
from typing import Any

from editor.ui.common.modes import Mode, Tool
from editor.ui.common.widgets import icon_button, push_button
from editor.ui.forms.field import FieldEditor, Spec
from engine.model.geometry import OrderedPair


class RouteField(FieldEditor):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._drawing = False
        self.draw = push_button("", self._toggle, Tool.ROUTE.entry.icon)
        self.draw.setCheckable(True)
        self._shorten = icon_button(
            "mdi6.backspace-outline",
            "Remove the last stop",
            lambda: self.edited.emit(lambda old: old[:-1], None),
        )
        self._clear = icon_button("mdi6.close", "Remove all stops", lambda: self.set(()))
        self.hold(self.draw, self._shorten, self._clear)
        self.workspace.stop_clicked.connect(self._add_stop)

    def show_values(self, values: Sequence[Any]) -> None:
        self._drawing &= self.workspace.view.tool is Tool.ROUTE
        if self._drawing:
            self.workspace.route = values[0]
        self.draw.setChecked(self._drawing)
        self.draw.setText("Done" if self._drawing else "Add stops" if values[0] else "Draw")
        self._shorten.setEnabled(bool(values[0]))
        self._clear.setEnabled(bool(values[0]))

    def _toggle(self) -> None:
        drawing = not self._drawing
        self.workspace.set(tool=Tool.SELECT)  # any other route is done
        self._drawing = drawing
        self.workspace.set(mode=Mode.ENTITIES, tool=Tool.ROUTE if drawing else Tool.SELECT)

    def _add_stop(self, cell: OrderedPair) -> None:
        if self._drawing and self.isVisible():
            self.edited.emit(lambda old: old if old[-1:] == (cell,) else (*old, cell), None)
