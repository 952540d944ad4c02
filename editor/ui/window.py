"""The main window. It only wires the parts together."""

from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QSize
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PyQt6.QtWidgets import QMainWindow, QStackedWidget

from editor.document.edits.subjects import Subject
from editor.document.shipped import ICON
from editor.ui.actions import exchange, files
from editor.ui.actions.action import Context
from editor.ui.actions.menus import Menus
from editor.ui.common.binding import present
from editor.ui.common.keymap import Keymap
from editor.ui.common.plain_keys import PlainKeyGuard
from editor.ui.common.preferences import Preferences
from editor.ui.common.theme import apply_theme, use_the_plain_style
from editor.ui.common.windows import accept_files, take_drop, title_for
from editor.ui.help.opener import Help
from editor.ui.keeping.art_watch import ArtWatch
from editor.ui.keeping.disk_watch import DiskWatch
from editor.ui.keeping.originals import Originals
from editor.ui.keeping.safekeeping import Safekeeping
from editor.ui.panels.welcome import WelcomePage
from editor.ui.state.workspace import Workspace
from editor.ui.workbench import Workbench

if TYPE_CHECKING:
    from editor.ui.database.window import DatabaseWindow

_ROOMY_SCREEN, _LARGEST_AT_FIRST = 1600, QSize(1800, 1000)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        use_the_plain_style()
        self.workspace = Workspace()
        self.welcome = WelcomePage(preferences)
        self.bench = Workbench(self.workspace, preferences)
        files_watched = (
            ArtWatch(self.workspace),
            Originals(self.workspace, preferences),
            DiskWatch(self, self.workspace),
        )
        self.context = Context(
            self,
            self.workspace,
            self.bench,
            preferences,
            Keymap(preferences),
            Help(self),
            *files_watched,
            Safekeeping(self.workspace, preferences.store_room),
        )
        self.menus = Menus(self.context, present(self.menuBar()))
        self.database: DatabaseWindow | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.bench)
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(ICON)))

        self.welcome.new_requested.connect(self.menus.actions["file.new"].trigger)
        self.welcome.open_requested.connect(self.menus.actions["file.open"].trigger)
        self.welcome.import_requested.connect(self.menus.actions["file.import"].trigger)
        self.welcome.tutorial_requested.connect(self.menus.actions["help.tutorial"].trigger)
        self.welcome.folder_chosen.connect(partial(files.open_path, self.context))
        self.bench.conflicts.merge_requested.connect(self.menus.actions["team.git"].trigger)
        self.context.safekeeping.shared.connect(partial(files.tell_of_other_editor, self.context))
        self.bench.canvas.scrolled.connect(self.context.disk.put_off)
        self.workspace.looked_up.connect(self._look_up)
        self.workspace.art_added.connect(self.context.originals.link)
        self.workspace.watch(lambda: self.workspace.document, self._show_page)
        self.workspace.watch(self._title, lambda: self.setWindowTitle(self._title()))
        # Only now: under a style sheet, Qt styles a widget again whenever it gets a new parent.
        apply_theme(preferences.text("theme", "system"))

        self._fills_the_screen = False
        if not self.restoreGeometry(preferences.blob("window/geometry")):
            room = present(self.screen()).availableSize()
            self._fills_the_screen = room.width() < _ROOMY_SCREEN
            self.resize(room if self._fills_the_screen else (room * 0.92).boundedTo(_LARGEST_AT_FIRST))

    def appear(self) -> None:
        """Maximised the first time on a laptop's screen, which has nothing to spare."""
        (self.showMaximized if self._fills_the_screen else self.show)()

    def _title(self) -> str:
        workspace = self.workspace
        return title_for(workspace.document, "{} – Tilewright") if workspace.is_open else "Tilewright"

    def _look_up(self, subject: Subject | None) -> None:
        """The Database window is loaded and built on first use, which spares every launch that."""
        from editor.ui.database.window import DatabaseWindow

        if self.database is None:
            self.database = DatabaseWindow(self.context, self.menus.actions)
            PlainKeyGuard(self.database)
            self.destroyed.connect(self.database.deleteLater)
        self.database.look_up(subject)

    def _show_page(self) -> None:
        self._pages.setCurrentWidget(self.bench if self.workspace.is_open else self.welcome)
        (self.bench.canvas if self.workspace.is_open else self.welcome.new).setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        take_drop(event, partial(exchange.take_dropped, self.context))

    def closeEvent(self, event: QCloseEvent | None) -> None:
        assert event
        if not files.may_drop_project(self.context):
            event.ignore()
            return
        self.bench.playtest.stop()
        self.bench.prover.cancel()
        self.context.safekeeping.close()
        self.context.help.close()
        if self.database:
            self.database.close()
        self.context.preferences.store("window/geometry", self.saveGeometry())
        self.context.preferences.store("window/layout", self.bench.layout_state())
