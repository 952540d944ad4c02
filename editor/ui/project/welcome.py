"""The page that shows while no project is open."""

from functools import cache, partial
from pathlib import Path

from PyQt6.QtCore import QPoint, QRect, QSize, Qt
from PyQt6.QtGui import QIcon, QImage, QPixmap, QShowEvent
from PyQt6.QtWidgets import QLabel, QPushButton, QToolButton, QWidget

from editor.formats.catalogue import MAP_SOURCES
from editor.render.picture import render_map
from editor.session.actions import ACTIONS
from editor.session.asserts import not_none
from editor.session.preferences import Preferences
from editor.shipped_projects import ICON, sample_folders
from editor.ui.widgets.controls import label, push_button, with_help, without_mnemonics
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from engine.player.qt.signals import Signal
from engine.storage.folder import load_folder

_THUMBNAIL = QSize(320, 128)


class WelcomePage(QWidget):
    action_chosen = Signal(str)  # its id
    folder_chosen = Signal(object)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        logo = QLabel()
        logo.setPixmap(QIcon(str(ICON)).pixmap(64, 64))
        self.new = self._button("file.new", "New project…", "mdi6.plus")
        self.open = self._button("file.open", "Open a project…", "mdi6.folder-open-outline")
        self.bring_in = self._button("file.import", f"Import maps from {MAP_SOURCES}…", "mdi6.import")
        self.in_place = self._button(
            "file.open_folder", "Edit a folder of Tiled maps…", "mdi6.folder-edit-outline"
        )
        self.bring_game = self._button("file.import_game", "Import an RPG Maker game…", "mdi6.sword-cross")
        self.tutorial = self._button(
            "help.tutorial", "Make a first game in ten minutes", "mdi6.school-outline"
        )
        with_help(self.bring_in, "Makes a new project of them.")
        self.recent = RowList("Recent projects", "Projects that you open or save will be listed here.")
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self.samples: list[QToolButton] = []
        self._samples = column(label("Samples", "heading"), spacing=8)
        motto = label("Paint a world, fill it with people, and play it.", "muted")
        name = column(label("Tilewright", "title"), motto)
        imports = self.in_place, self.bring_in, self.bring_game
        ways_in = row(self.new, self.open, spacing=8), *imports, self.tutorial, self.recent
        own = column(label("Your games", "heading"), *ways_in, spacing=8)
        body = row(own, column(self._samples, STRETCH), spacing=32)
        page = as_widget(column(row(logo, name, STRETCH, spacing=16), body, spacing=28))
        page.setFixedSize(780, 510)
        self.setLayout(column(STRETCH, row(STRETCH, page, STRETCH), STRETCH, STRETCH))
        self._recent: list[Path] = []

    def showEvent(self, event: QShowEvent | None) -> None:
        self._recent = self._preferences.recent_projects()
        folder = icon("mdi6.folder-outline")
        self.recent.show_rows([ListRow(p, f"{p.name}   ({p.parent})", folder) for p in self._recent], None)
        # Drawn only now, so that opening straight into a project does not pay for it.
        if not self.samples:
            self.samples = [self._sample(folder) for folder in sample_folders()]
            for button in self.samples:
                self._samples.addWidget(button)

    def _open_recent(self) -> None:
        if self.isVisible():
            self.folder_chosen.emit(self._recent[self.recent.currentRow()])

    def _sample(self, folder: Path) -> QToolButton:
        name, picture = _name_and_picture(folder)
        button = QToolButton()
        button.setText(without_mnemonics(name))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(_THUMBNAIL)
        button.setToolTip("Opens a copy, which is yours to change.")
        button.setIcon(QIcon(QPixmap.fromImage(picture)))
        button.clicked.connect(lambda: self.folder_chosen.emit(folder))
        return button

    def _button(self, key: str, text: str, icon_name: str) -> QPushButton:
        button = push_button(f"  {text}", partial(self.action_chosen.emit, key), icon_name, ACTIONS[key].help)
        button.setProperty("role", "large")
        button.setAutoDefault(True)  # so that Enter presses it
        button.setIconSize(QSize(22, 22))
        return button


@cache
def _name_and_picture(sample: Path) -> tuple[str, QImage]:
    """Its name, and the middle of its first map."""
    project = load_folder(sample)
    picture = render_map(project, project.maps[not_none(project.settings.start).map], 2)
    corner = picture.rect().center() - QPoint(_THUMBNAIL.width(), _THUMBNAIL.height())
    return project.settings.name, picture.copy(QRect(corner, _THUMBNAIL * 2))
