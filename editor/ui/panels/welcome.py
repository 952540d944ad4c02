"""The page that shows while no project is open."""

from functools import cache
from pathlib import Path

from PyQt6.QtCore import QPoint, QRect, QSize, Qt
from PyQt6.QtGui import QIcon, QImage, QPixmap, QShowEvent
from PyQt6.QtWidgets import QLabel, QPushButton, QToolButton, QWidget

from editor.document.shipped import ICON, sample_folders
from editor.formats.catalogue import MAP_SOURCES
from editor.render.picture import render_map
from editor.ui.common.binding import present
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.preferences import Preferences
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import label, push_button, without_mnemonics
from engine.player.qt.signals import Signal
from engine.storage.folder import load_folder

_THUMBNAIL = QSize(320, 128)


class WelcomePage(QWidget):
    new_requested = Signal()
    open_requested = Signal()
    import_requested = Signal()
    tutorial_requested = Signal()
    folder_chosen = Signal(object)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        logo = QLabel()
        logo.setPixmap(QIcon(str(ICON)).pixmap(64, 64))
        self.new = _large(
            push_button(
                "  New project…",
                self.new_requested.emit,
                "mdi6.plus",
                tip="Makes a project in a folder of its own, with the starter art.",
            )
        )
        self.open = _large(
            push_button(
                "  Open a project…",
                self.open_requested.emit,
                "mdi6.folder-open-outline",
                tip="Opens a project that was saved before.",
            )
        )
        self.bring_in = _large(
            push_button(
                f"  Import maps from {MAP_SOURCES}…",
                self.import_requested.emit,
                "mdi6.import",
                tip="Makes a new project of them.",
            )
        )
        self.tutorial = _large(
            push_button(
                "  Make a first game in ten minutes",
                self.tutorial_requested.emit,
                "mdi6.school-outline",
                tip="Opens the tutorial.",
            )
        )
        self.recent = RowList("Recent projects", "Projects that you open or save will be listed here.")
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self.samples: list[QToolButton] = []
        self._samples = column(label("Samples", "heading"), spacing=8)
        name = column(
            label("Tilewright", "title"), label("Paint a world, fill it with people, and play it.", "muted")
        )
        own = column(
            label("Your games", "heading"),
            row(self.new, self.open, spacing=8),
            self.bring_in,
            self.tutorial,
            self.recent,
            spacing=8,
        )
        page = holding(
            column(
                row(logo, name, STRETCH, spacing=16),
                row(own, column(self._samples, STRETCH), spacing=32),
                spacing=28,
            )
        )
        page.setFixedSize(780, 470)
        self.setLayout(column(STRETCH, row(STRETCH, page, STRETCH), STRETCH, STRETCH))
        self._recent: list[Path] = []

    def showEvent(self, event: QShowEvent | None) -> None:
        self._recent = self._preferences.recent_projects()
        rows = [
            Row(path, f"{path.name}   ({path.parent})", icon("mdi6.folder-outline")) for path in self._recent
        ]
        self.recent.show_rows(rows, None)
        # Drawn only now, so that opening straight into a project does not pay for it.
        for folder in () if self.samples else sample_folders():
            self.samples.append(self._sample(folder))
            self._samples.addWidget(self.samples[-1])

    def _open_recent(self) -> None:
        if self.isVisible():
            self.folder_chosen.emit(self._recent[self.recent.currentRow()])

    def _sample(self, folder: Path) -> QToolButton:
        name, picture = _advertised(folder)
        button = QToolButton()
        button.setText(without_mnemonics(name))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(_THUMBNAIL)
        button.setToolTip("Opens a copy, which is yours to change.")
        button.setIcon(QIcon(QPixmap.fromImage(picture)))
        button.clicked.connect(lambda: self.folder_chosen.emit(folder))
        return button


@cache
def _advertised(sample: Path) -> tuple[str, QImage]:
    """Its name, and the middle of its first map."""
    project = load_folder(sample)
    picture = render_map(project, project.maps[present(project.settings.start).map], 2)
    corner = picture.rect().center() - QPoint(_THUMBNAIL.width(), _THUMBNAIL.height())
    return project.settings.name, picture.copy(QRect(corner, _THUMBNAIL * 2))


def _large(button: QPushButton) -> QPushButton:
    button.setProperty("role", "large")
    button.setAutoDefault(True)  # so that Enter presses it
    button.setIconSize(QSize(22, 22))
    return button
