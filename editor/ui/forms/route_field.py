"""The editor for a route, which is drawn on the map itself."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from editor.session.modes import Mode, Tool
from editor.session.navigation import take_select_tool
from editor.session.tool import RouteDrawing
from editor.ui.forms.field import FieldEditor, FieldSpec
from editor.ui.widgets.controls import icon_button, push_button
from editor.ui.widgets.watching import connect_while_alive
from engine.model.geometry import OrderedPair


class RouteField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._drawing = False
        self.draw = push_button("", self._toggle, Tool.ROUTE.info.icon)
        self.draw.setCheckable(True)
        shorten = partial(self.edited.emit, lambda old: old[:-1], None)
        self._shorten = icon_button("mdi6.backspace-outline", "Remove the last stop", shorten)
        self._clear = icon_button("mdi6.close", "Remove all stops", lambda: self.set(()))
        self.lay_out_row(self.draw, self._shorten, self._clear)
        connect_while_alive(self, RouteDrawing.of(self.session).stop_clicked, self._add_stop)

    def show_values(self, values: Sequence[Any]) -> None:
        self._drawing &= self.session.tools.tool is Tool.ROUTE
        self.draw.setChecked(self._drawing)
        if self._drawing:
            RouteDrawing.of(self.session).stops = values[0]
            self.draw.setText("Done")
        else:
            self.draw.setText("Add stops" if values[0] else "Draw")
        self._shorten.setEnabled(bool(values[0]))
        self._clear.setEnabled(bool(values[0]))

    def _toggle(self) -> None:
        drawing = not self._drawing
        # Any other route is done.
        if self.session.tools.mode is Mode.OBJECTS:
            self.session.set_tool(Tool.SELECT)
        else:
            take_select_tool(self.session, None)
        self._drawing = drawing
        if drawing:
            self.session.set_tool(Tool.ROUTE, self.session.tools.mode)

    def _add_stop(self, cell: OrderedPair) -> None:
        if self._drawing and self.isVisible():
            self.edited.emit(lambda old: old if old[-1:] == (cell,) else (*old, cell), None)
