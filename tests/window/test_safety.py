"""Crashes, failed saves, backups, locks and unexpected errors, as the designer meets them."""

import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PyQt6.QtCore import QTimer

from editor.recovery.journal import JournalWriter
from editor.ui.main_window import error_log as faults
from editor.ui.project.actions import open_path
from editor.ui.recovery.actions import offer_recovery
from editor.ui.recovery.state import Recovery
from engine import load
from engine.storage import atomic
from engine.storage.bundle import save_bundle
from engine.storage.folder import save_folder
from tests.engine.test_storage import on_disk
from tests.refusals import refusing
from tests.team import painted
from tests.window.test_projects import dab
from tests.window.victim import CELLS_IN_A_SECOND, PATH, SIDE
from tests.worlds import as_text, world

RECOVER = "File", "Recover unsaved edits…"


@pytest.mark.parametrize("name", ["game", "never saved.bundle"])
def test_a_killed_editor_loses_at_most_its_last_second(launch, tmp_path, name):
    start = world("@" + "." * (SIDE - 1), *["." * SIDE] * (SIDE - 1))
    (save_folder if name == "game" else save_bundle)(start, tmp_path / name)
    command = [sys.executable, "-m", "tests.window.victim", tmp_path / "editor.ini", tmp_path / name]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as victim:
        for line in victim.stdout:
            if (done := int(line)) == 2 * CELLS_IN_A_SECOND:
                victim.kill()
    assert victim.returncode and done >= 2 * CELLS_IN_A_SECOND
    designer = launch()
    with designer.answering(designer.clicking("Recover them", "“Test” has unsaved edits.")):
        offer_recovery(designer.window.session)
        designer.settle()  # the lock that it left is stale, so nothing is said of a second editor
    kept = "".join(as_text(designer.map)).count("~")
    assert kept >= done - CELLS_IN_A_SECOND
    assert designer.project == painted(start, "~", *PATH[:kept]) and load(tmp_path / name) == start
    assert designer.session.document.folder == (tmp_path / name if name == "game" else None)
    assert designer.window.windowTitle().startswith("•")


@pytest.fixture
def orphan(designer, tmp_path):
    writer = JournalWriter(tmp_path / "kept/recovery/left.journal")
    writer.write(tmp_path / "game", designer.project, painted(designer.project, "~", (1, 0)))
    return writer.file


def test_cancel_keeps_the_edits_and_recovering_is_one_step(designer, orphan, tmp_path):
    start = designer.project
    with designer.answering(designer.clicking("Cancel")):
        designer.menu(*RECOVER)
    assert designer.project is start
    with designer.answering(designer.clicking("Recover them")):
        designer.menu(*RECOVER)
    assert as_text(designer.map)[0] == ".~......"
    assert [file == orphan for file in orphan.parent.glob("*.journal")] == [False]
    designer.press("Ctrl+Z")
    assert designer.project == start
    designer.press("Ctrl+Y", "Ctrl+S", "Ctrl+Q")
    assert as_text(load(tmp_path / "game").maps["here"])[0] == ".~......"
    assert not list(orphan.parent.iterdir())


@pytest.mark.parametrize("readable", [True, False])
def test_discarded_edits_are_not_offered_again(designer, orphan, readable):
    if not readable:
        orphan.write_text("something else")
    with designer.answering(designer.clicking("Discard them", "has unsaved" if readable else orphan.name)):
        designer.menu(*RECOVER)
    with designer.answering():
        designer.menu(*RECOVER)
    assert not designer.session.document.modified and not orphan.exists()


def test_recovering_on_a_full_disk_keeps_the_old_journal(designer, orphan):
    notices = []
    designer.session.requests.message.connect(notices.append)
    with (
        refusing(orphan.parent, "fsync", errno.ENOSPC),
        designer.answering(designer.clicking("Recover them")),
    ):
        designer.menu(*RECOVER)
    assert orphan.exists() and as_text(designer.map)[0] == ".~......"
    assert "not protected" in notices[-1] and "no space left" in notices[-1]


def test_a_backup_is_restored_as_one_step_and_changes_no_file(designer, tmp_path):
    start = designer.project
    Recovery.of(designer.window.session).finish_backup()
    dab(designer)
    designer.press("Ctrl+S")
    saved = designer.project

    def take_the_older(dialog):
        assert [dialog.list.item(n).text().partition(" – ")[2] for n in (0, 1)] == [
            "changed here",
            "the oldest",
        ]
        designer.press("Down")
        designer.click_button(dialog, "Restore")

    with designer.answering(take_the_older):
        designer.menu("File", "Restore a backup…")
    assert (designer.project, load(tmp_path / "game")) == (start, saved)
    designer.press("Ctrl+Z")
    assert designer.project is saved


def test_a_second_editor_is_told_and_is_not_offered_the_edits_of_the_first(designer, launch, tmp_path):
    dab(designer)
    assert Recovery.of(designer.window.session).is_journal_written()
    second = launch()
    with second.answering(second.clicking("OK", "also open in another Tilewright, on this computer")):
        open_path(second.window.session, tmp_path / "game")
        second.settle()
        assert not offer_recovery(second.window.session)


@pytest.mark.parametrize(("minutes", "told"), [(2, True), (11, False)])
def test_the_lock_of_another_computer_goes_stale_with_age(launch, tmp_path, minutes, told):
    save_folder(world("@."), tmp_path / "game")
    (lock := tmp_path / "game/.tilewright/editor.lock").parent.mkdir()
    lock.write_text("12\npython\nannas-laptop\nanother-machine\nanother-boot\n")
    os.utime(lock, (lock.stat().st_mtime - 60 * minutes,) * 2)
    designer = launch()
    with designer.answering(*[designer.clicking("OK", "on “annas-laptop”")] * told):
        open_path(designer.window.session, tmp_path / "game")
        designer.settle()
    assert ("annas-laptop" in lock.read_text()) == told


@pytest.mark.parametrize(
    ("calls", "code"), [("fsync", errno.ENOSPC), ("mkdir", errno.EROFS), ("replace", errno.EACCES)]
)
def test_a_refused_save_names_the_cause_and_can_be_tried_again(designer, tmp_path, monkeypatch, calls, code):
    monkeypatch.setattr(atomic, "RETRY_PAUSES", (0, 0))
    dab(designer)
    before, cause = on_disk(game := tmp_path / "game"), os.strerror(code).lower()
    with refusing(game, calls, code), designer.answering(designer.clicking("Cancel", cause)):
        designer.press("Ctrl+S")
    assert on_disk(game) == before and designer.window.windowTitle().startswith("•")
    turns = range(3 if code == errno.EACCES else 1)
    with refusing(game, calls, code, turns), designer.answering(designer.clicking("Try again", cause)):
        designer.press("Ctrl+S")
    assert load(game) == designer.project and not designer.session.document.modified


def test_a_save_that_fails_half_way_can_be_tried_again(designer, tmp_path):
    dab(designer)
    designer.session.document.commit("Rename", designer.project.with_settings(name="Other"))
    edited = designer.project
    refusal = refusing(tmp_path / "game", "replace", errno.EIO, (2, 3))
    with refusal, designer.answering(designer.clicking("Try again")):
        designer.press("Ctrl+S")
    assert load(tmp_path / "game") == designer.project == edited


def test_a_failed_save_on_quitting_keeps_the_editor_open(designer, tmp_path):
    dab(designer)
    answers = designer.clicking("Save"), designer.clicking("Cancel", "no space left")
    with refusing(tmp_path / "game", "fsync", errno.ENOSPC), designer.answering(*answers):
        designer.press("Ctrl+Q")
    assert designer.window.isVisible() and Recovery.of(designer.window.session).is_journal_written()


def fail():
    raise RuntimeError("<b>planted</b>")


def on_a_thread():
    (thread := threading.Thread(target=fail)).start()
    thread.join()


@pytest.fixture
def log(designer, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    return designer.window.session.preferences.data_folder / "errors.log"


@pytest.mark.parametrize("provoke", [lambda: QTimer.singleShot(0, fail), on_a_thread])
def test_an_unexpected_error_is_shown_once_and_logged_and_work_goes_on(designer, log, provoke):
    faults.FaultReporter(designer.window, designer.session.prompts, log.parent)
    with designer.answering(
        designer.clicking("OK", f"<b>planted</b>\n\nIf you report it, send this log along: {log}")
    ):
        for _ in range(2):
            provoke()
            designer.settle()
    assert log.read_text().count("in fail\n") == 1
    dab(designer)
    assert as_text(designer.map)[0] == ".~......"


def test_an_error_is_shown_even_if_it_cannot_be_logged(designer, log):
    log.mkdir(parents=True)
    faults.FaultReporter(designer.window, designer.session.prompts, log.parent)
    with designer.answering(designer.clicking("OK", "could not be written")):
        on_a_thread()
        designer.settle()


def test_the_log_is_bounded_and_keeps_the_latest(tmp_path):
    for number in range(150):
        faults.add_to_log(tmp_path / "errors.log", f"{'x' * 100_000}\ud800 fault {number}")
    assert [file.stat().st_size <= faults.MOST_BYTES for file in tmp_path.iterdir()] == [True, True]
    assert (tmp_path / "errors.log").read_text().endswith("fault 149\n")
