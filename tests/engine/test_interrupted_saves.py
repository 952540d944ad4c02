"""A save that is killed or refused leaves the project wholly old or wholly new."""

import errno
import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine import FileError, load
from engine.storage import atomic
from engine.storage.folder import save_folder
from tests.engine.test_storage import much_edited, on_disk
from tests.refusals import refusing
from tests.worlds import world

pytestmark = pytest.mark.slow

OLD = world("@.#", "~~~")
NEW = much_edited(OLD)
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic, "RETRY_PAUSES", (0,) * len(atomic.RETRY_PAUSES))
    save_folder(OLD, tmp_path / "old")
    return tmp_path / "old"


def after_kills(folder, kills):
    save_folder(NEW, new := folder.with_name("new"))
    command = [sys.executable, "-m", "tests.engine.killed_saves", folder, new, folder.parent, kills]
    told = subprocess.run(
        command, cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE, text=True
    )
    return [line.split()[0] for line in told.stdout.splitlines()]


@forks
def test_a_save_killed_at_each_step(folder):
    """Shielded: some files are new already, and the save's journal makes the project read as old."""
    assert [outcome for outcome, _ in itertools.groupby(after_kills(folder, "steps"))] == [
        "old",
        "shielded",
        "new",
    ]


@forks
def test_a_save_killed_at_200_random_moments(folder):
    outcomes = after_kills(folder, "200")
    assert len(outcomes) == 200 and "shielded" in outcomes and "mixed" not in outcomes


@pytest.mark.parametrize("lasting", [False, True])
@pytest.mark.parametrize(
    ("calls", "code"),
    [("fsync", errno.ENOSPC), ("mkdir link replace unlink", errno.EROFS), ("replace", errno.EIO)],
)
def test_a_save_refused_at_each_call_is_old_if_it_says_so_and_else_new(tmp_path, calls, code, lasting):
    """A lasting refusal also defeats the putting back of the old files."""
    failures = 0
    for first in itertools.count():
        save_folder(OLD, folder := tmp_path / str(first))
        before = on_disk(folder)
        try:
            with refusing(folder, calls, code, range(first, 999 if lasting else first + 1)) as refused:
                save_folder(NEW, folder, OLD)
        except FileError as error:
            failures += 1
            assert os.strerror(code).lower() in str(error) and str(folder) in str(error)
            assert load(folder) == OLD and (lasting or on_disk(folder) == before)
            save_folder(NEW, folder, OLD)
        assert load(folder) == NEW
        if not refused:
            break
    assert failures >= 4


@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY])
@pytest.mark.parametrize("first", range(4))
def test_a_rename_that_is_refused_for_a_while_is_tried_again(folder, code, first):
    with refusing(folder, "replace", code, range(first, first + 5)) as refused:
        save_folder(NEW, folder, OLD)
    assert (len(refused), load(folder)) == (5, NEW)
