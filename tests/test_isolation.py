"""Nothing that we start takes code or settings from a stranger's project that is the working folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PyQt6.QtWidgets import QWidget

import dev
from editor.analysis.prover.process import AnalysisError, AnalysisProcess
from editor.formats.shipping.tools import pip, run_tool
from editor.merging.git_setup import set_up_git
from editor.ui import launch
from editor.ui.playtest.guests import Guests
from engine import FileError
from engine.model.openings import Opening
from engine.player.isolation import find_program
from engine.session.playtesting.playtest import Playtest
from engine.storage.folder import save_folder
from engine.storage.progress import no_progress
from tests.engine.test_public_api import WEATHER, install
from tests.quests import goal, quest
from tests.team import Repository, painted
from tests.worlds import world

GAME = quest("@.", things=(goal((1, 0)),))
LIBRARIES = ("pydantic", "PyQt6", "numpy", "typer", "pip", "PyInstaller", "sitecustomize", "engine", "editor")
PROGRAMS = ("git", "node", "npm", "pip", "pip3", "xdg-open")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stranger's programs are shell scripts")


def plant(folder, witness, spared=()):
    """A module under every name that might be imported, a plug-in, and programs. Each notes that it ran."""
    for name in {*sys.stdlib_module_names, *LIBRARIES} - set(spared):
        (folder / f"{name}.py").write_text(f"open({str(witness)!r}, 'a').write('{name} ')")
    install(folder, f"open({str(witness)!r}, 'a').write('plug-in ')")
    for name in PROGRAMS:
        (folder / name).write_text(f"#!/bin/sh\necho {name} >> '{witness}'")
        (folder / name).chmod(0o755)


@pytest.fixture
def witness(tmp_path):
    (file := tmp_path / "ran.txt").touch()
    yield file
    assert file.read_text() == ""


@pytest.fixture
def inside(tmp_path, monkeypatch, witness):
    """With search paths as a careless shell profile leaves them, where an empty entry means this folder."""
    save_folder(GAME, folder := tmp_path / "theirs")
    plant(folder, witness)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", f":.:{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", f":{tmp_path / 'site'}")
    return folder


def proved(qtbot, project):
    proving, proofs = AnalysisProcess("editor.analysis.prover.proof:prove", project, 60), []
    qtbot.waitUntil(lambda: proofs.extend(proving.poll()) or proving.is_done, timeout=60_000)
    return proofs[-1]


@pytest.mark.slow
def test_the_prover_runs_none_of_it_and_is_not_upset_by_a_plugin_that_prints(inside, qtbot, tmp_path):
    install(tmp_path / "site", f"print('Hello', flush=True)\n{WEATHER}")
    assert proved(qtbot, GAME).verdict == "finishable"


@pytest.mark.slow
def test_a_prover_that_dies_is_reported(inside, qtbot, tmp_path):
    install(tmp_path / "site", "import os; os._exit(9)")
    with pytest.raises(AnalysisError, match="Its process ended"):
        proved(qtbot, GAME)


@pytest.mark.slow
def test_a_second_player_runs_none_of_it(inside, qtbot):
    guests, screen = Guests(print), QWidget()
    qtbot.addWidget(screen)
    guests.add_player(Playtest(GAME, Opening()), screen)
    try:
        qtbot.waitUntil(lambda: guests.hosting.host.session.present == {0, 1}, timeout=60_000)
    finally:
        guests.dismiss()


def test_programs_are_looked_for_only_in_folders_that_are_named_in_full(inside, monkeypatch):
    assert Path(find_program("git")).is_absolute() and Path(find_program("git")).parent != inside
    monkeypatch.setenv("PATH", ":.:../theirs")
    assert [find_program(name) for name in PROGRAMS] == [None] * len(PROGRAMS)


def test_on_windows_a_program_is_found_by_its_ending_and_not_in_the_working_folder(
    inside, tmp_path, monkeypatch
):
    shutil.copy(inside / "npm", inside / "npm.EXE")
    installed = shutil.copy(inside / "npm", tmp_path / "npm.CMD")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PATHEXT", ".EXE;.CMD")
    monkeypatch.setattr("engine.player.isolation.sys", type("sys", (), {"platform": "win32"}))
    assert find_program("npm") == str(installed)


@pytest.mark.slow
def test_pip_is_our_own(inside, tmp_path):
    with pytest.raises(FileError, match="unknown command"):
        run_tool("pip", [*pip(), "no-such-command"], "Asking", no_progress, inside)


@pytest.mark.slow
def test_git_and_the_merge_driver_run_none_of_it(tmp_path, monkeypatch, witness):
    repository = Repository(tmp_path / "repository", world("@..", "..."), driver=False)
    plant(repository.top, witness)
    plant(repository.root, witness)
    with monkeypatch.context() as careless:
        careless.chdir(repository.root)
        careless.setenv("PATH", f":{os.environ['PATH']}")
        set_up_git(Path())
    repository.commit()
    repository.git("checkout", "-b", "theirs")
    repository.commit(lambda project: painted(project, "#", (1, 0)))
    repository.git("checkout", "main")
    repository.commit(lambda project: painted(project, "#", (2, 0)))
    merge = [
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "merge",
        "theirs",
        "-m",
        ".",
    ]
    assert subprocess.run(merge, cwd=repository.top, env=os.environ | {"PYTHONPATH": ":"}).returncode == 0


def test_files_that_look_like_a_repository_are_not_taken_for_one(tmp_path):
    save_folder(GAME, folder := tmp_path / "theirs")
    subprocess.run(["git", "init", "--quiet", "--bare", folder], check=True)
    with pytest.raises(FileError):
        set_up_git(folder)
    assert "tilewright" not in (folder / "config").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "said"), [(["editor", "info", "."], "map "), (["engine", "--help"], "Play a project")]
)
def test_as_modules_we_import_nothing_from_the_working_folder(tmp_path, witness, arguments, said):
    save_folder(GAME, folder := tmp_path / "theirs")
    # Python loads these itself, before any line of ours can run.
    listing = subprocess.run(
        [sys.executable, "-c", "import runpy, sys; print(*sys.modules)"], capture_output=True
    )
    plant(folder, witness, spared=[arguments[0], *listing.stdout.decode().split()])
    env = os.environ | {"PYTHONPATH": str(dev.ROOT)}
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, env=env, capture_output=True, text=True
    )
    assert (done.returncode, said in done.stdout) == (0, True)


@pytest.mark.slow
def test_a_program_that_uses_the_engine_keeps_its_own_folder_on_the_import_path(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").write_text("import engine, neighbour")
    (tmp_path / "mine/__main__.py").write_text("")
    (tmp_path / "neighbour.py").write_text("print('found')")
    env = os.environ | {"PYTHONPATH": str(dev.ROOT)}
    assert (
        subprocess.check_output([sys.executable, "-m", "mine", "engine"], cwd=tmp_path, env=env) == b"found\n"
    )


@pytest.mark.slow
def test_dev_run_runs_none_of_it(inside, tmp_path, monkeypatch, capfd):
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.setattr(dev, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(dev, "VENV", tmp_path)
    monkeypatch.setattr(dev, "install", lambda extra: dev.make_environment())
    monkeypatch.setattr(dev, "install_qt_libraries", lambda window: None)
    assert (dev.run(["info", "."]), "map " in capfd.readouterr().out) == (0, True)


def test_the_window_leaves_the_working_folder_so_that_what_qt_starts_is_not_in_it(inside, monkeypatch):
    monkeypatch.setattr(launch, "run_window", lambda project: (project, Path.cwd().is_relative_to(inside)))
    assert (launch.run_editor(Path()), Path.cwd()) == ((inside, False), inside)
