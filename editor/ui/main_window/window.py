"""The main window. It makes the session, and wires the parts together."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PyQt6.QtWidgets import QMainWindow

from editor.document.edits.subjects import Subject
from editor.session.asserts import not_none
from editor.session.navigation import go_to_rules
from editor.session.notices import Change
from editor.session.preferences import Preferences
from editor.session.requests import WindowCommand
from editor.session.session import Session
from editor.shipped_projects import ICON
from editor.ui.automapping.actions import go_to_rule_maps
from editor.ui.exchange.actions import take_dropped
from editor.ui.main_window.actions import theme_of
from editor.ui.main_window.features import all_actions
from editor.ui.main_window.menus import Menus
from editor.ui.main_window.workbench import Workbench
from editor.ui.media.file_watch import watch_art
from editor.ui.project.actions import may_drop_project, open_path
from editor.ui.project.welcome import WelcomePage
from editor.ui.prompts.qt_prompts import QtPrompts
from editor.ui.recovery.locks import Locks
from editor.ui.teamwork.disk_watch import DiskWatch
from editor.ui.viewers.renderer import art_probe
from editor.ui.widgets.controls import stacked
from editor.ui.widgets.memory import limit_memory
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.theme import apply_theme, use_fusion_style
from editor.ui.widgets.windows import accept_files, bring_forward, take_drop, title_for

if TYPE_CHECKING:
    from editor.ui.database.window import DatabaseWindow
    from editor.ui.help.window import HelpWindow
_BUSY_MS, _IDLE_MS = 3, 500  # between two looks for the results of other threads
_ROOMY_SCREEN, _LARGEST_AT_FIRST = 1900, QSize(1800, 1000)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        limit_memory()
        use_fusion_style()
        all_actions()  # the widgets look them up
        self._prompts = QtPrompts(self)
        self.session = session = Session(self._prompts, preferences)
        self._delivery = single_shot(self, self._deliver)
        self._delivery.setTimerType(Qt.TimerType.PreciseTimer)
        self._deliver()
        session.background.started.connect(partial(self._delivery.start, _BUSY_MS))
        session.art = art_probe(session)
        self.welcome = WelcomePage(preferences)
        self.bench = Workbench(session)
        self.menus = Menus(session, self, self.bench)
        self.art_watch, self.originals_watch = watch_art(self, session)
        self.disk_watch = DiskWatch(self, session)
        self._locks = Locks(self, session)
        # These two are loaded and built on first use, which spares every launch that.
        self.database: DatabaseWindow | None = None
        self.help: HelpWindow | None = None
        self._pages = stacked(self.welcome, self.bench)
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(ICON)))
        self.welcome.action_chosen.connect(self.menus.trigger)
        self.welcome.folder_chosen.connect(partial(open_path, session))
        self.bench.canvas.scrolled.connect(self.disk_watch.put_off)
        session.requests.look_up.connect(self._look_up)
        session.requests.find_uses.connect(lambda sought: bring_forward(self))
        session.requests.open_manual.connect(self._open_manual)
        session.requests.window.connect(self._obey)
        session.watch(self._show_page, Change.DOCUMENT)
        session.watch(self._show_title, Change.MODIFIED, Change.SETTINGS)
        # Only now: under a style sheet, Qt styles a widget again whenever it gets a new parent.
        self._obey(WindowCommand.APPLY_THEME)
        self._fills_the_screen = False
        if not self.restoreGeometry(preferences.blob("window/geometry")):
            room = not_none(self.screen()).availableSize()
            self._fills_the_screen = room.width() < _ROOMY_SCREEN
            self.resize(room if self._fills_the_screen else (room * 0.92).boundedTo(_LARGEST_AT_FIRST))

    def appear(self) -> None:
        """Maximised the first time on a laptop's screen, which has nothing to spare."""
        if self._fills_the_screen:
            self.showMaximized()
        else:
            self.show()

    def _deliver(self) -> None:
        self._delivery.start(_BUSY_MS if self.session.background.busy else _IDLE_MS)
        self.session.background.deliver()

    def _obey(self, command: WindowCommand) -> None:
        view, docks = self.bench.in_front, self.bench.docks
        commands: dict[WindowCommand, Callable[[], object]] = {
            WindowCommand.ZOOM_IN: lambda: view.zoom_step(1),
            WindowCommand.ZOOM_OUT: lambda: view.zoom_step(-1),
            WindowCommand.ACTUAL_SIZE: lambda: view.set_zoom(1),
            WindowCommand.FIT: view.fit,
            WindowCommand.RESET_LAYOUT: docks.reset,
            WindowCommand.APPLY_THEME: lambda: apply_theme(theme_of(self.session.preferences)),
            WindowCommand.QUIT: self.close,
        }
        commands[command]()

    def _look_up(self, subject: Subject | None) -> None:
        from editor.ui.database.window import DatabaseWindow

        if go_to_rules(self.session, subject) or go_to_rule_maps(self.session, subject):
            bring_forward(self)
            return
        if self.database is None:
            self.database = DatabaseWindow(self.session, self._prompts, self)
            self.destroyed.connect(self.database.deleteLater)
        self.database.look_up(subject)

    def _open_manual(self, page: str) -> None:
        from editor.ui.help.window import HelpWindow

        if self.help is None:
            self.help = HelpWindow()  # with a parent, it could not go behind the editor
            self.help.setWindowIcon(self.windowIcon())
            self.destroyed.connect(self.help.deleteLater)
        self.help.open_at(page)

    def _show_title(self) -> None:
        title = title_for(self.session.document, "{} – Tilewright")
        self.setWindowTitle(title if self.session.is_open else "Tilewright")

    def _show_page(self) -> None:
        if self.session.is_open:
            self._pages.setCurrentWidget(self.bench)
            self.bench.canvas.setFocus()
        else:
            self._pages.setCurrentWidget(self.welcome)
            self.welcome.new.setFocus()

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if not_none(event).type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self._prompts.window = self

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        self._prompts.window = self
        take_drop(event, partial(take_dropped, self.session))

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self._prompts.window = self
        if not may_drop_project(self.session):
            not_none(event).ignore()
            return
        self.bench.docks.remember()
        self.session.close()
        self._locks.release()
        for window in (self.help, self.database):
            if window:
                window.close()
        self.session.preferences.store("window/geometry", self.saveGeometry().data())
