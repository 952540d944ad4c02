"""The project's prefabs, and the stamps in the nine slots."""

from functools import partial

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QToolButton, QWidget

from editor.document.subjects import InTable
from editor.painting.stamps import as_stamp
from editor.render.thumbnails import stamp_map, thumbnail
from editor.ui.common.modes import Tool
from editor.ui.common.widgets import column, picture_icon, row, tooltip
from editor.ui.panels.gallery import Exhibit, Gallery
from editor.ui.slots import SLOTS, Slots
from editor.ui.view import by_name
from editor.ui.workspace import Workspace
from engine.model.fields import Kind

_SIDE = 48


class StampPalette(QWidget):
    def __init__(self, workspace: Workspace, slots: Slots) -> None:
        super().__init__()
        self._workspace = workspace
        self._slots = slots
        self.prefabs = Gallery(
            "Prefabs", "No prefabs yet. Select a part of a map (R), then save it with the + button.", _SIDE
        )
        self.buttons = [self._slot_button(number) for number in SLOTS]
        self.setLayout(column(self.prefabs, row(*self.buttons, spacing=1)))
        self.prefabs.chosen.connect(lambda keys: hold_prefab(workspace, keys[0]))
        slots.changed.connect(self._show_slots)
        workspace.watch(self._inputs, self._refresh)
        workspace.watch(lambda: workspace.view.subject, self._show_current)

    def _inputs(self) -> object:
        project = self._workspace.project
        return project.prefabs, project.tilesets, project.assets

    def _slot_button(self, number: int) -> QToolButton:
        button = QToolButton()
        button.setText(str(number))
        button.setAccessibleName(f"Slot {number}")
        button.setIconSize(QSize(24, 24))
        button.setFixedSize(30, 30)
        button.setProperty("role", "slot")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setToolTip(
            tooltip(f"Slot {number}. Ctrl+{number} keeps the brush's stamp here; {number} takes it up.")
        )
        button.clicked.connect(
            lambda: (self._slots.recall if self._slots.get(number) else self._slots.store)(number)
        )
        return button

    def _refresh(self) -> None:
        project, renderer = self._workspace.project, self._workspace.renderer
        self.prefabs.show_exhibits(
            [
                Exhibit(
                    prefab.id, prefab.label, partial(thumbnail, renderer, project, prefab.content, 2 * _SIDE)
                )
                for prefab in sorted(project.prefabs.values(), key=by_name)
            ]
        )
        self._show_current()
        self._show_slots()

    def _show_current(self) -> None:
        subject = self._workspace.view.subject
        self.prefabs.show_current(subject.id if isinstance(subject, InTable) else None)

    def _show_slots(self) -> None:
        project, renderer = self._workspace.project, self._workspace.renderer
        for number, button in zip(SLOTS, self.buttons, strict=True):
            stamp = self._slots.get(number)
            button.setIcon(
                picture_icon(thumbnail(renderer, project, stamp_map(project, stamp), _SIDE))
                if stamp
                else QIcon()
            )


def hold_prefab(workspace: Workspace, prefab_id: str) -> None:
    stamp = as_stamp(workspace.project.prefabs[prefab_id].content)
    workspace.hold(stamp, subject=InTable(Kind.PREFAB, prefab_id), tool=Tool.BRUSH, random=False, region=None)
