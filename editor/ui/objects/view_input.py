"""Gives the object tool what only a map view knows: the pointer's pixel, the zoom and the arrow keys."""

import math
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QCursor, QKeyEvent
from PyQt6.QtWidgets import QMenu

from editor.session.actions import ACTIONS
from editor.session.modes import Tool
from editor.session.session import Session
from editor.ui.objects.editing import in_objects_mode, move_objects, selected_ids
from editor.ui.objects.tool import ObjectTool
from editor.ui.viewers.map_view import MapView
from editor.ui.widgets.arrow_keys import side_for
from editor.ui.widgets.popup_menus import add_entry
from engine.model.geometry import ORIGIN

_Cursor = Qt.CursorShape
_RESIZING = _Cursor.SizeHorCursor, _Cursor.SizeFDiagCursor, _Cursor.SizeVerCursor, _Cursor.SizeBDiagCursor
_MENU = (
    "edit.cut edit.copy edit.paste edit.duplicate edit.delete - "
    "object.front object.raise object.lower object.back - "
    "object.flip_across object.flip_down object.turn object.close - object.layer - "
    "template.new template.edit template.detach"
)


class ObjectInput:
    def __init__(self, session: Session, view: MapView) -> None:
        self._session, self._view, self._tool = session, view, ObjectTool.of(session)
        self._shown: object = None
        self._nudging = object()
        self._tool.menu_wanted.connect(self._show_menu)

    def follow_pointer(self) -> bool:
        """Returns whether the view has anything new to show."""
        pointer, tool = self._session.pointer, self._tool
        pointer.spot, pointer.zoom = self._view.spot, self._view.zoom
        if not in_objects_mode(self._session):
            return False
        tool.move()
        before, self._shown = self._shown, (tool.drafts, tool.band, tool.hovered, tool.handle)
        self._view.show_cursor(self.cursor())
        if self._shown != before:
            self._view.surface.update()
        return self._shown != before

    def cursor(self) -> Qt.CursorShape | None:
        session, tool, handle = self._session, self._tool, self._tool.handle
        if session.tools.tool is not Tool.SELECT:
            return _Cursor.CrossCursor
        if handle is None:
            return (
                _Cursor.SizeAllCursor if tool.hovered and tool.hovered.id in selected_ids(session) else None
            )
        if handle.kind != "resize":
            return _Cursor.PointingHandCursor
        things = session.selected_objects
        angle = math.degrees(math.atan2(handle.shares[1] - 0.5, handle.shares[0] - 0.5))
        return _RESIZING[round((angle + (things[0].rotation if len(things) == 1 else 0)) / 45) % 4]

    def take_key(self, event: QKeyEvent) -> bool:
        """Arrows move the selection by a pixel, or with Shift by a cell. A held key is one undo step."""
        session = self._session
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and session.tools.tool is Tool.ROUTE:  # as it ends a line
            session.set_tool(Tool.SELECT)
            return True
        if not in_objects_mode(session) or session.drag:
            return False
        if is_enter:
            return self._tool.finish()
        if not ((side := side_for(event)) and session.selected_objects):
            return False
        if not event.isAutoRepeat():
            self._nudging = object()
        dx, dy = ORIGIN.towards(side)
        by_cells = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        width, height = session.current_map.cell_size if by_cells else (1, 1)
        move_objects(session, dx * width, dy * height, self._nudging)
        return True

    def _show_menu(self) -> None:
        menu = QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for key in _MENU.split():
            if key == "-":
                menu.addSeparator()
            elif (action := ACTIONS[key]).enabled(self._session):
                add_entry(menu, action.title, partial(action.run, self._session))
        if not menu.isEmpty():
            menu.popup(QCursor.pos())
        else:
            menu.deleteLater()
