"""Saving, journals and backups follow a project's folder, and a copy is a game of its own."""

import shutil
import sys

import pytest

from editor.recovery.backups import Backups
from editor.recovery.journal import JournalWriter
from editor.shipped_projects import sample_folders
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.project.actions import open_path
from editor.ui.recovery.state import Recovery
from engine import load
from engine.storage.folder import save_folder
from engine.storage.save_stores import saves_folder
from tests.team import painted
from tests.window.test_projects import dab
from tests.worlds import as_text, world

RECOVER = "File", "Recover unsaved edits…"
GAME = world("@...").with_settings(id="quest")


@pytest.mark.skipif(sys.platform == "win32", reason="an open project's folder cannot be renamed")
@pytest.mark.parametrize("new", ["renamed", "elsewhere/deep/moved"])
def test_saving_follows_a_folder_that_is_moved_while_it_is_open(designer, tmp_path, new):
    safekeeping = Recovery.of(designer.window.session)
    safekeeping.finish_backup()
    dab(designer)
    (tmp_path / new).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / "game").rename(tmp_path / new)
    with designer.answering():
        designer.press("Ctrl+S")
    assert (load(tmp_path / new), (tmp_path / "game").exists()) == (designer.project, False)
    safekeeping.finish_backup()
    assert len(safekeeping.backups.listed()) == 2


@pytest.mark.parametrize("bin_folder", [None, "Trash/files"])
def test_a_folder_that_cannot_be_followed_is_asked_for(designer, tmp_path, bin_folder):
    dab(designer)
    shutil.copytree(tmp_path / "game", tmp_path / "other disk", ignore=shutil.ignore_patterns(".tilewright"))
    if bin_folder:
        (tmp_path / bin_folder).mkdir(parents=True)
        (tmp_path / "game").rename(tmp_path / bin_folder / "game")
    else:
        shutil.rmtree(tmp_path / "game")
    find = designer.clicking("Find its folder…", "no longer in")
    with designer.answering(find, designer.entering(tmp_path / "other disk")):
        designer.press("Ctrl+S")
    assert (load(tmp_path / "other disk"), (tmp_path / "game").exists()) == (designer.project, False)


@pytest.fixture
def crashed(tmp_path):
    """A project with a backup and unsaved edits, whose editor is gone."""
    save_folder(GAME, folder := tmp_path / "games/quest")
    Backups(tmp_path / "kept/backups", folder).make()
    JournalWriter(tmp_path / "kept/recovery/left.journal").write(folder, GAME, painted(GAME, "~", (1, 0)))
    return folder


@pytest.mark.parametrize(("old", "new"), [("games/quest", "games/quest 2"), ("games", "old games")])
def test_edits_and_backups_find_a_project_that_was_renamed_after_a_crash(launch, crashed, tmp_path, old, new):
    shutil.copytree(crashed, crashed.with_name("a copy"))
    (tmp_path / old).rename(tmp_path / new)
    folder, designer = tmp_path / new / crashed.relative_to(tmp_path / old), launch()
    with designer.answering(designer.clicking("Recover them", str(folder))):
        designer.menu(*RECOVER)
    designer.press("Ctrl+S")
    assert load(folder) == painted(GAME, "~", (1, 0))
    backups = Recovery.of(designer.window.session).backups
    Recovery.of(designer.window.session).finish_backup()
    assert as_text(backups.load(backups.listed()[-1], {}).maps["here"]) == ["...."]


def test_with_its_folder_lost_a_project_is_recovered_whole_and_stays_the_same_game(launch, crashed, tmp_path):
    shutil.rmtree(crashed)
    designer = launch()
    with designer.answering(designer.clicking("Recover them", "comes from its last backup")):
        designer.menu(*RECOVER)
    with designer.answering(designer.entering("FinderEntry")):
        designer.press("Ctrl+S")
    assert load(tmp_path / "FinderEntry") == painted(GAME, "~", (1, 0))


def test_a_project_that_went_far_away_can_be_pointed_out(launch, crashed, tmp_path):
    shutil.copytree(crashed, far := tmp_path / "far/away/quest")
    shutil.rmtree(crashed)
    designer = launch()
    answers = lambda _: designer.press("Return"), designer.entering(far)
    with designer.answering(*answers, designer.clicking("Recover them", str(far))):
        designer.menu(*RECOVER)
    assert (designer.session.document.folder, as_text(designer.map)) == (far, [".~.."])


def test_backups_stay_with_their_game_when_another_takes_its_place(crashed, tmp_path):
    crashed.rename(moved := tmp_path / "moved")
    save_folder(world("@").with_settings(id="other"), crashed)
    (other := Backups(tmp_path / "kept/backups", crashed)).make()
    own = Backups(tmp_path / "kept/backups", moved)
    found = [[each.load(backup, {}).settings.id for backup in each.listed()] for each in (own, other)]
    assert found == [["quest"], ["other"]]


def test_games_begun_from_one_project_share_no_saved_games(designer, tmp_path):
    open_path(designer.window.session, sample := sample_folders()[1])
    assert saves_folder(designer.project) != saves_folder(load(sample))
    for name in ("One", "Two"):
        with designer.answering(designer.entering(name)):
            designer.press("Ctrl+Shift+S")
    assert len({saves_folder(load(folder)) for folder in (sample, tmp_path / "One", tmp_path / "Two")}) == 3
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert (designer.project.settings.name, saves_folder(designer.project)) == (
        load(sample).settings.name,
        saves_folder(load(tmp_path / "Two")),
    )

    def as_the_same_game(dialog):
        designer.click_button(dialog, "The same game, which goes on with its players' saved games")
        designer.entering("Two, version 2")(dialog)

    with designer.answering(as_the_same_game):
        designer.press("Ctrl+Shift+S")
    assert saves_folder(load(tmp_path / "Two, version 2")) == saves_folder(load(tmp_path / "Two"))


def test_a_new_game_takes_the_name_that_it_is_saved_as(designer, tmp_path):
    with designer.answering(designer.entering("Sequel")):
        designer.press("Ctrl+Shift+S")
    assert [load(tmp_path / name).settings.name for name in ("game", "Sequel")] == ["Test", "Sequel"]
    assert designer.window.windowTitle() == "Sequel – Tilewright"


def test_a_save_as_that_fails_leaves_the_title(designer, tmp_path):
    def into_a_file(dialog):
        designer.entering("Sequel")(dialog)
        (tmp_path / "Sequel").write_text("in the way")

    with designer.answering(into_a_file, designer.clicking("Cancel", "was not saved")):
        designer.press("Ctrl+Shift+S")
    assert (designer.project.settings.name, designer.session.document.modified) == ("Test", False)


def test_two_editors_keep_each_others_recent_projects(tmp_path):
    for name in ("own", "other"):
        (tmp_path / name).mkdir()
    preferences = IniPreferences(file := tmp_path / "editor.ini")
    assert preferences.recent_projects() == []
    file.write_text(f"[General]\nrecent={(tmp_path / 'other').as_posix()}\n")
    preferences.remember_project(tmp_path / "own")
    assert preferences.recent_projects() == [tmp_path / "own", tmp_path / "other"]
