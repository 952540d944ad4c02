import pytest
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication

from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from editor.ui.project.actions import open_path
from editor.ui.prompts.qt_prompts import ProgressDialog
from engine.storage.folder import save_folder
from tests.window.designer import Designer
from tests.worlds import world


def pytest_itemcollected(item):
    """Opening the window takes a quarter of a second."""
    if "launch" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def no_dialog_left_waiting(qtbot):
    """A dialog that no one answers fails its test, where it would hang the whole run."""
    seen, unanswered = [None], []

    def look():
        front = QApplication.activeModalWidget()
        if front and front is seen[0] and not isinstance(front, ProgressDialog):
            unanswered.append(front.windowTitle())
            front.close()
        seen[0] = front

    timer = QTimer(interval=25_000, timeout=look)
    timer.start()
    yield
    timer.stop()
    assert not unanswered


@pytest.fixture
def launch(qtbot, tmp_path, no_dialog_left_waiting):
    """Opens the editor on its welcome page, with preferences that last for this test."""
    windows = []

    def start():
        preferences = IniPreferences(tmp_path / "editor.ini")
        for purpose in ("projects", "art", "exports"):
            preferences.remember_folder(purpose, tmp_path)
        windows.append(window := MainWindow(preferences))
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
        return Designer(qtbot, window)

    yield start
    for window in windows:
        window.session.open(None)
        window.close()
        window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def designer(launch, tmp_path):
    """At work on an 8 by 6 map of grass, with the start in its corner."""
    save_folder(world("@" + "." * 7, *["." * 8] * 5), tmp_path / "game")
    designer = launch()
    open_path(designer.window.session, tmp_path / "game")
    designer.settle()
    return designer
