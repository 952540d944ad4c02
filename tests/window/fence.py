"""Keeps the monkey in its folder and its project, and away from other programs, sockets and Quit."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from PyQt6.QtGui import QDesktopServices
from PyQt6.QtWidgets import QFileDialog

from editor.shipped_projects import sample_folders
from editor.ui.prover.running import BackgroundAnalysis

_BARRED = (
    "file.new file.open file.save_as file.close file.quit team.git game.guest prove.run "
    "file.export_game file.preview_in_browser"
)
_SPEAKERS = "engine.player.qt.speaker", "editor.ui.media.listening"
# So that a new action which leads out is a fault until it is barred.
_WAYS_OUT = (
    "subprocess.Popen.__init__",
    "socket.socket.__init__",
    "multiprocessing.process.BaseProcess.start",
    "PyQt6.QtCore.QProcess.start",
)


def _refuse(*_, **__):
    raise AssertionError("the monkey reached a program or a socket: bar that action in tests/window/fence.py")


@contextmanager
def fenced(window, scratch, chance):
    """No file dialog opens. One that reads is given a file from `scratch`, and any other is cancelled."""
    shutil.copytree(sample_folders()[0] / "assets", offered := scratch / "offered")
    files = sorted(str(file) for file in offered.rglob("*.*"))
    for key in _BARRED.split():
        window.menus.actions[key].triggered.disconnect()
    stand_ins = (
        patch.object(QFileDialog, "getOpenFileName", lambda *_: (chance.choice(files), "")),
        patch.object(QFileDialog, "getOpenFileNames", lambda *_: (chance.sample(files, 2), "")),
        patch.object(QFileDialog, "getExistingDirectory", lambda *_: ""),
        patch.object(QFileDialog, "exec", lambda _: 0),
        patch.object(QDesktopServices, "openUrl", lambda _: False),
        patch.object(BackgroundAnalysis, "launch", lambda *_: None),
        patch("editor.ui.main_window.menus.open_path", lambda *_: None),
        patch.dict(os.environ, XDG_DATA_HOME=str(scratch), APPDATA=str(scratch), HOME=str(scratch)),
        *(patch(way, _refuse) for way in _WAYS_OUT),
        *(patch(f"{module}.why_silent", lambda: "the monkey has none.") for module in _SPEAKERS),
    )
    with ExitStack() as stack:
        for stand_in in stand_ins:
            stack.enter_context(stand_in)
        yield
