"""Starts the editor."""

import sys
from pathlib import Path

from PyQt6.QtCore import QTimer

from editor.ui.actions.files import open_path
from editor.ui.actions.recovering import offer_recovery
from editor.ui.common.binding import present
from editor.ui.common.preferences import Preferences
from editor.ui.common.theme import apply_theme
from editor.ui.keeping.faults import FaultReporter
from editor.ui.window import MainWindow
from engine.player.isolation import in_neutral_folder
from engine.player.qt.application import start_application
from engine.storage.collector import collector_paused


def run_editor(project: Path | None) -> int:
    """Returns the exit code once the window has closed."""
    project = project and project.absolute()
    with in_neutral_folder():
        return run_window(project)


def run_window(project: Path | None) -> int:
    application = start_application()
    preferences = Preferences()
    with collector_paused():
        window = MainWindow(preferences)
    present(application.styleHints()).colorSchemeChanged.connect(
        lambda: apply_theme(preferences.text("theme", "system"))
    )
    FaultReporter(window, preferences.store_room)
    if project:
        try:
            open_path(window.context, project)
        except Exception as error:  # outside the event loop, it would end the editor
            sys.excepthook(type(error), error, error.__traceback__)
    window.appear()
    QTimer.singleShot(0, lambda: offer_recovery(window.context))
    return application.exec()
