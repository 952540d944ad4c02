"""Saves of one project take turns."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

from engine import FileError, load
from engine.storage import save_lock as locks
from engine.storage.folder import save_folder
from tests.worlds import as_text, world

WIDTH = 40


@pytest.mark.slow
def test_processes_that_save_at_the_same_instant_lose_nothing(tmp_path):
    save_folder(world("@" + "." * (WIDTH - 1), *["." * WIDTH] * 2), tmp_path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    command = [sys.executable, "-m", "tests.editor.rival_saver", tmp_path]
    rivals = [subprocess.Popen([*command, str(row)], **pipes) for row in range(3)]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        rival.stdin.close()
    for rival in rivals:
        with rival:
            assert rival.wait() == 0
    project = load(tmp_path)
    assert (as_text(project.maps["here"]), len(project.switches)) == (["#" * WIDTH] * 3, 1 + 3 * WIDTH)
    assert not project.conflicts and not (tmp_path / ".tilewright").exists()


def test_a_save_that_never_ends_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "LONGEST_WAIT", 0.05)
    holding, done = threading.Event(), threading.Event()

    def hold():
        with locks.save_lock(tmp_path):
            holding.set()
            done.wait()

    (holder := threading.Thread(target=hold)).start()
    holding.wait()
    try:
        with pytest.raises(FileError, match="another program has been saving it"):
            save_folder(world("@"), tmp_path)
    finally:
        done.set()
        holder.join()
    assert not list(tmp_path.iterdir())
