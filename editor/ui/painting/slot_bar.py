"""The nine slots, as buttons."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QToolButton, QWidget

from editor.painting.stamps import Stamp
from editor.painting.terrain_sets import Terrain
from editor.render.thumbnails import stamp_map, terrain_thumbnail, thumbnail
from editor.session.notices import Change
from editor.ui.painting.slots import SLOTS, Slots
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.layouts import row
from editor.ui.widgets.theme import icon, picture_icon
from editor.ui.widgets.watching import watch_while_shown

_SIDE = 48
_LARGEST_DRAWN = 512


class SlotBar(QWidget):
    def __init__(self, slots: Slots) -> None:
        super().__init__()
        self._session, self._slots = slots.session, slots
        self.buttons = [self._button(number) for number in SLOTS]
        self.setLayout(row(*self.buttons, spacing=1))
        watch_while_shown(self, slots.session, self._refresh, Slots, Change.ART)

    def _button(self, number: int) -> QToolButton:
        button, slots = QToolButton(), self._slots
        button.setText(str(number))
        button.setAccessibleName(f"Slot {number}")
        button.setIconSize(QSize(24, 24))
        button.setFixedSize(30, 30)
        button.setProperty("role", "slot")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        with_help(button, f"Ctrl+{number} keeps here what you paint with. {number} takes it up again.")
        button.clicked.connect(lambda: slots.recall(number) if slots.get(number) else slots.store(number))
        return button

    def _refresh(self) -> None:
        for number, button in zip(SLOTS, self.buttons, strict=True):
            held = self._slots.get(number)
            button.setIcon(self._picture(held) if held else QIcon())

    def _picture(self, held: Stamp | Terrain) -> QIcon:
        project, renderer = self._session.project, renderer_of(self._session)
        if isinstance(held, Terrain):
            return picture_icon(terrain_thumbnail(renderer, project, held, _SIDE))
        if max(held.size) > _LARGEST_DRAWN:
            return icon("mdi6.stamper")
        return picture_icon(thumbnail(renderer, project, stamp_map(project, held), _SIDE))
