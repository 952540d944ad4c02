"""The desktop game's window: closing it, and its file dialogs."""

import pytest
from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from engine.player.qt.saved_games import look_after_saves
from tests.engine.test_saves import continued, land
from tests.sittings import Sitting
from tests.worlds import E

pytestmark = pytest.mark.slow


def in_a_window(qtbot, folder):
    game, window = Sitting(land(), folder).walk(E, E), QWidget()
    qtbot.addWidget(window)
    look_after_saves(window, game.session.run)
    window.show()
    return game, window


def name_the_file(qtbot, window, file):
    (dialog,) = (each for each in window.findChildren(QFileDialog) if each.isVisible())
    line = dialog.findChild(QLineEdit, "fileNameEdit")
    line.setText(str(file))
    qtbot.keyClick(line, Qt.Key.Key_Return)


def test_closing_keeps_the_game(qtbot, tmp_path):
    assert in_a_window(qtbot, tmp_path)[1].close()
    assert continued(land(), tmp_path).at == (2, 0)


def test_the_window_stays_open_if_the_game_cannot_be_kept(qtbot, tmp_path):
    (blocked := tmp_path / "saves").touch()
    _, window = in_a_window(qtbot, blocked)
    QTimer.singleShot(0, lambda: qtbot.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Escape))
    assert not window.close()
    blocked.unlink()
    assert window.close() and continued(land(), blocked).at == (2, 0)


def test_a_saved_game_is_exported_and_imported_through_dialogs(qtbot, tmp_path):
    game, window = in_a_window(qtbot, tmp_path / "saves")
    game.cancel().choose("Save").act().choose("Export…").act()
    name_the_file(qtbot, window, tmp_path / "mine")
    assert game.wait().seat.menus[-1].note == "It is exported as mine.twsave."
    game.cancel().choose("Import…")
    name_the_file(qtbot, window, tmp_path / "mine.twsave")
    assert game.wait().menu[:3] == ["1. here", "2. here", "3. Empty"]
