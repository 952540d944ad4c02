import pytest

from editor.ui.actions.files import open_path
from editor.ui.common.preferences import Preferences
from editor.ui.window import MainWindow
from engine.storage.folder import save_folder
from tests.window.designer import Designer
from tests.worlds import world


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens the editor on its welcome page, with preferences that last for this test."""
    windows = []

    def start():
        preferences = Preferences(tmp_path / "editor.ini")
        for purpose in ("projects", "art", "exports"):
            preferences.remember_folder(purpose, tmp_path)
        windows.append(window := MainWindow(preferences))
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
        return Designer(qtbot, window)

    yield start
    for window in windows:
        window.workspace.open(None)
        window.close()
        window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def designer(launch, tmp_path):
    """At work on an 8 by 6 map of grass, with the start in its corner."""
    save_folder(world("@" + "." * 7, *["." * 8] * 5), tmp_path / "game")
    designer = launch()
    open_path(designer.window.context, tmp_path / "game")
    designer.settle()
    return designer
