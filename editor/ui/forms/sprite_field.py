"""The editor for a reference to a sprite, which is picked from a grid."""

from functools import partial
from pathlib import PurePosixPath

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QComboBox

from editor.document.edits.record_edits import by_name
from editor.render.figures import record_image
from editor.session.asserts import not_none
from editor.ui.forms.field import agree, searches
from editor.ui.forms.record_icons import record_icon
from editor.ui.forms.reference_fields import ReferenceField
from editor.ui.prompts.picture_picker import PickerButton, PicturePicker
from editor.ui.widgets.combo_box import ChoiceBox, ListOption
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.gallery import GalleryItem
from engine.player.qt.signals import Signal

_LARGEST = 96  # pixels a side
_ARROWS = Qt.Key.Key_Up, Qt.Key.Key_Down


class _GridBox(ChoiceBox):
    """It looks like any drop-down list, and leaves the dropping down to its field."""

    opened = Signal()

    def showPopup(self) -> None:
        self.opened.emit()


class SpriteField(ReferenceField):
    """Its box holds only the sprite that is chosen, so that thousands are not drawn for each form."""

    def make_box(self) -> QComboBox:
        box = with_help(_GridBox(), "", self.spec.title)
        box.opened.connect(self._open)
        return box

    def options(self) -> list[ListOption]:
        project = self.session.project
        if self.values[0] is None:
            return self._unset(self._ref.none_means)
        if sprite := project.sprites.get(self.values[0]):
            return [ListOption(sprite.label, sprite.id, record_icon(project, sprite))]
        return []

    def _open(self, typed: str = "") -> None:
        project, entries = self.session.project, []
        for sprite in sorted(project.sprites.values(), key=by_name):
            draw = partial(record_image, sprite, project.assets.get(sprite.art_path), _LARGEST)
            sheet = PurePosixPath(sprite.art_path).stem
            entries.append(GalleryItem(sprite.id, sprite.label, draw, also=sheet))
        unset = self._unset(self._ref.none_means)
        buttons = [PickerButton(each.text, "Chooses no sprite.", partial(self.set, None)) for each in unset]
        buttons.append(PickerButton("Add from file…", "Adds a sheet to the project.", self._add_from_file))
        picker = PicturePicker(
            self, "sprites", entries, self.values[0] if agree(self.values) else None, buttons
        )
        picker.picked.connect(self.set)
        picker.pop_up(self.box, typed)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """A letter begins a search, and the arrows that would step through a list open the grid."""
        pressed = watched is self.box and not_none(event).type() is QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and (searches(event) or event.key() in _ARROWS):
            self._open(event.text() if searches(event) else "")
            return True
        return super().eventFilter(watched, event)
