"""Asks for a prefab's name, and what of the selection goes into it."""

from dataclasses import replace
from itertools import compress

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QLabel, QLineEdit, QListWidget, QListWidgetItem, QWidget

from editor.painting.stamps import Stamp
from editor.render.thumbnails import stamp_map, thumbnail
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column, row
from editor.ui.common.widgets import label, with_help
from editor.ui.state.workspace import Workspace

_SIDE = 280


class NewPrefabDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, stamp: Stamp, name: str) -> None:
        super().__init__(parent, "Save as a prefab", "Save")
        self._workspace = workspace
        self._whole = stamp
        self.name = QLineEdit(name)
        with_help(self.name, "What the Prefabs page calls it.", "Name")
        self.name.setMaxLength(200)
        self.name.selectAll()
        self.parts = QListWidget()
        self.parts.setAccessibleName("What it holds")
        self._planes = [
            self._offer(f"Layer {home.name}" if home else "Tiles") for _, home in stamp.planes[::-1]
        ][::-1]
        self._ground = None if stamp.ground is None else self._offer("Painted passability and regions")
        self._things = [self._offer(thing.label) for thing in stamp.things]
        self._preview = QLabel()
        self._preview.setFixedSize(_SIDE, _SIDE)
        advice = label("Untick the ground layer to stamp it on any kind of ground.", "muted", wrap=True)
        self.lay_out(
            row(
                column(label("Name"), self.name, label("It holds"), self.parts, advice),
                self._preview,
                spacing=14,
            )
        )
        self.parts.itemChanged.connect(self._show)
        self.name.textChanged.connect(self._show)
        self.name.setFocus()
        self._show()

    def _offer(self, text: str) -> QListWidgetItem:
        item = QListWidgetItem(text, self.parts)
        item.setCheckState(Qt.CheckState.Checked)
        return item

    @property
    def stamp(self) -> Stamp:
        def wanted(item: QListWidgetItem | None) -> bool:
            return item is not None and item.checkState() is Qt.CheckState.Checked

        return replace(
            self._whole,
            planes=tuple(compress(self._whole.planes, map(wanted, self._planes))),
            ground=self._whole.ground if wanted(self._ground) else None,
            things=tuple(compress(self._whole.things, map(wanted, self._things))),
        )

    def _show(self) -> None:
        project, stamp = self._workspace.project, self.stamp
        self._preview.setPixmap(
            QPixmap.fromImage(thumbnail(self._workspace.renderer, project, stamp_map(project, stamp), _SIDE))
        )
        self.show_problem(
            "Tick something for it to hold."
            if stamp.is_empty
            else None
            if self.name.text().strip()
            else "Give it a name."
        )
