"""Two designers on two branches of a real git repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from editor.document.document import Document
from editor.merging.git_setup import set_up_git
from engine.model.cells import pack_tile
from engine.storage.folder import save_folder
from tests.worlds import place


def painted(project, symbol, *cells, map_id="here", slot=1):
    game_map = project.maps[map_id]
    first, *others = game_map.tiles
    layer = first.swap(cells=first.cells.with_cells(dict.fromkeys(cells, pack_tile(slot, place(symbol)))))
    return project.put(game_map.swap(tiles=(layer, *others)))


def require_git():
    if sys.platform == "win32" and not shutil.which("git"):
        pytest.skip("there is no git here, as under Wine")


class Repository:
    def __init__(self, top, project=None, driver=True):
        require_git()
        self.top, self.root = top, top / "our game"
        top.mkdir(exist_ok=True)
        self.git("init", "-b", "main")
        save_folder(project, self.root)
        if driver:
            set_up_git(self.root)
        self.commit()

    def git(self, *arguments, check=True):
        env = os.environ | {
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "PYTHONPATH": str(Path(__file__).parents[1]),
        }
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(command, cwd=self.top, env=env, check=check, capture_output=True, text=True)

    def commit(self, edit=None):
        if edit:
            document = Document.open(self.root)
            document.commit("Edit", edit(document.project))
            document.save()
        self.git("add", "-A")
        self.git("commit", "-m", "Edit")

    def merge(self, ours, theirs):
        self.git("checkout", "-b", "theirs")
        self.commit(theirs)
        self.git("checkout", "main")
        self.commit(ours)
        return self.git("merge", "theirs", "-m", "Merge", check=False)
