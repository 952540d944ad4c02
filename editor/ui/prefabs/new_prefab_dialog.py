"""Asks for a prefab's name, and what of the selection goes into it."""

from dataclasses import replace
from itertools import compress

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QWidget

from editor.painting.stamps import Stamp
from editor.render.thumbnails import stamp_map, thumbnail
from editor.session.session import Session
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import label, name_line
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column, row

_SIDE = 280


class NewPrefabDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, stamp: Stamp, name: str) -> None:
        super().__init__(parent, "Save as a prefab", "Save")
        self._session = session
        self._whole = stamp
        self.name = name_line(name, "What the Prefabs page calls it.")
        self.parts = QListWidget()
        self.parts.setAccessibleName("What it holds")
        titles = [f"Layer {home.name}" if home else "Tiles" for _, home in stamp.planes]
        self._planes = [self._offer(title) for title in reversed(titles)][::-1]  # listed top first
        self._ground = None if stamp.ground is None else self._offer("Painted passability and regions")
        self._things = [self._offer(thing.label) for thing in stamp.things]
        self._preview = QLabel()
        self._preview.setFixedSize(_SIDE, _SIDE)
        advice = label("Untick the ground layer to stamp it on any kind of ground.", "muted", wrap=True)
        fields = column(label("Name"), self.name, label("It holds"), self.parts, advice)
        self.lay_out(row(fields, self._preview, spacing=14))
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
        project, stamp = self._session.project, self.stamp
        picture = thumbnail(renderer_of(self._session), project, stamp_map(project, stamp), _SIDE)
        self._preview.setPixmap(QPixmap.fromImage(picture))
        with self.checking():
            if stamp.is_empty:
                raise ValueError("Tick something for it to hold.")
            if not self.name.text().strip():
                raise ValueError("Give it a name.")

    def answer(self) -> tuple[str, Stamp]:
        return self.name.text().strip(), self.stamp
