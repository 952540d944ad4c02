"""Starts the editor."""

import gc
import sys
from pathlib import Path

from PyQt6.QtCore import QTimer

from editor.document.folder_tracking import holds_project
from editor.session.asserts import not_none
from editor.ui.exchange.whole_games import import_if_game
from editor.ui.main_window.actions import theme_of
from editor.ui.main_window.error_log import FaultReporter
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from editor.ui.project.actions import open_path
from editor.ui.recovery.actions import offer_recovery
from editor.ui.widgets.theme import apply_theme
from engine.player.isolation import in_neutral_folder
from engine.player.qt.application import start_application
from engine.storage.collector import collector_paused
from engine.storage.folder import project_root


def run_editor(project: Path | None) -> int:
    """Returns the exit code once the window has closed."""
    project = project and project.absolute()
    with in_neutral_folder():
        return run_window(project)


def run_window(project: Path | None) -> int:
    """As `run_editor`, but in the working folder as it is."""
    application = start_application()
    preferences = IniPreferences()
    with collector_paused():
        window = MainWindow(preferences)
        gc.freeze()  # the window lasts for good, so no collection need look at its parts
    not_none(application.styleHints()).colorSchemeChanged.connect(lambda: apply_theme(theme_of(preferences)))
    FaultReporter(window, window.session.prompts, preferences.data_folder)
    if project:
        try:
            if holds_project(project_root(project)) or not import_if_game(window.session, [project]):
                open_path(window.session, project)
        except Exception as error:  # outside the event loop, it would end the editor
            sys.excepthook(type(error), error, error.__traceback__)
    window.appear()
    QTimer.singleShot(0, lambda: offer_recovery(window.session))
    return application.exec()
