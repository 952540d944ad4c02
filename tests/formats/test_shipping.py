"""What goes into an export, where it may be put, and that the desktop program runs by itself."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from editor.cli.main import main
from editor.formats.output import WouldOverwriteError
from editor.formats.shipping.contents import game_icon, stripped
from editor.formats.shipping.destination import MANIFEST, replacing
from editor.formats.shipping.sources import plugin_sources
from editor.formats.shipping.tools import run_tool
from engine import FileError, load
from engine.model.fields import Kind
from engine.model.project import Switch
from engine.model.references import targets
from engine.session.network.protocol import Invitation
from engine.session.replay.replayer import replay
from engine.storage.folder import save_folder
from engine.storage.progress import no_progress
from tests.engine.test_public_api import WINDY, install, python
from tests.kingdom import kingdom
from tests.worlds import SPRITE_COLOUR

SAMPLE = Path(__file__).parents[2] / "sample_projects/lantern_isle"


@pytest.mark.slow
def test_an_export_plays_like_the_project_with_nothing_unused():
    project = load(SAMPLE)
    game, (recording,) = stripped(project), project.playtests.values()
    assert replay(game, recording).run.state == replay(project, recording).run.state
    assert (game.prefabs, game.playtests, game.starting_states) == ({}, {}, {})
    assert set(stripped(kingdom("@")).assets) == {"assets/tiles.png", "assets/doll.png"}


@pytest.mark.slow
def test_a_bundle_leaves_unused_art_behind_and_plays_like_the_project(tmp_path):
    assert main(["export", str(SAMPLE), "--to", "bundle", "-o", str(tmp_path / "game.twgame")]) == 0
    project, game = load(SAMPLE), load(tmp_path / "game.twgame")
    assert set(game.assets) == targets(game, Kind.ASSET) < set(project.assets)
    assert game == stripped(project)


def test_an_export_keeps_what_only_a_missing_plugin_refers_to():
    assert "lever" in stripped(WINDY.put(Switch(id="lever", name="Lever"))).switches


def test_the_icon_is_the_chosen_picture_or_else_the_leader():
    projects = kingdom("@"), kingdom("@").with_settings(icon="face")
    middles = [Image.open(io.BytesIO(game_icon(project))).getpixel((128, 128))[:3] for project in projects]
    assert middles == [SPRITE_COLOUR, (0, 128, 128)]


def export(folder, text, failure=None, force=False):
    with replacing(folder, force) as new:
        (new / f"{text}.txt").write_text(text)
        if failure:
            raise failure


def names_in(folder):
    return sorted(entry.name for entry in folder.rglob("*") if not entry.name.endswith("-export"))


def test_an_export_replaces_an_earlier_one_whole_or_not_at_all(tmp_path):
    export(tmp_path / "out", "first")
    with pytest.raises(FileError, match="no space left"):
        export(tmp_path / "out", "second", OSError(28, "No space left on device"))
    assert names_in(tmp_path) == ["first.txt", "out"]
    export(tmp_path / "out", "third")
    assert names_in(tmp_path) == ["out", "third.txt"]


@pytest.mark.parametrize(
    ("exported", "cause"), [(False, "is no earlier export"), (True, "it holds notes.txt")]
)
def test_a_folder_with_other_files_is_never_cleared(tmp_path, exported, cause):
    export(tmp_path / "out", "first") if exported else (tmp_path / "out").mkdir()
    (tmp_path / "out/notes.txt").write_text("mine")
    with pytest.raises(FileError, match=cause):
        export(tmp_path / "out", "second", force=True)
    assert "notes.txt" in names_in(tmp_path) and "second.txt" not in names_in(tmp_path)


@pytest.mark.parametrize("with_checksums", [True, False])
def test_an_exported_file_that_was_changed_is_replaced_only_by_force(tmp_path, with_checksums):
    out = tmp_path / "out"

    def export_first():
        export(out, "first")
        if not with_checksums:
            (out / MANIFEST).write_text(json.dumps(["first.txt"]))

    export_first()
    export_first()
    (out / "first.txt").write_text("mine!")
    os.utime(out / MANIFEST, (0, 0))
    with pytest.raises(WouldOverwriteError) as refusal:
        export(out, "second")
    assert (refusal.value.files, (out / "first.txt").read_text()) == ([out / "first.txt"], "mine!")
    export(out, "second", force=True)
    assert names_in(tmp_path) == ["out", "second.txt"]


def test_a_file_that_is_changed_while_the_export_is_built_is_not_replaced(tmp_path):
    export(tmp_path / "out", "first")
    with pytest.raises(WouldOverwriteError), replacing(tmp_path / "out"):
        (tmp_path / "out/first.txt").write_text("mine")
    assert (tmp_path / "out/first.txt").read_text() == "mine"


def as_package(site):
    """The guide's plug-in in a folder, with what a programmer leaves there."""
    install(site)
    (package := site / "tilewright_weather").mkdir()
    (site / "tilewright_weather.py").rename(package / "__init__.py")
    for name in ("winds.json", ".env", "__init__.py.orig"):
        (package / name).write_text("{}")
    (info := site / "tilewright_weather-1.0.dist-info").joinpath("direct_url.json").write_text(str(site))
    listed = (file.relative_to(site).as_posix() for file in (*info.iterdir(), package / "__init__.py"))
    (info / "RECORD").write_text("".join(f"{name},,\n" for name in listed))
    return site


def test_a_plugin_goes_to_the_web_without_its_programmers_own_files(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(as_package(tmp_path))
    monkeypatch.setattr("editor.formats.shipping.sources.plugin_modules", lambda _: ["tilewright_weather"])
    assert sorted(plugin_sources(WINDY)) == [
        "tilewright_weather/__init__.py",
        "tilewright_weather/winds.json",
    ]


@pytest.mark.parametrize("target", ["desktop", "web", "bundle"])
def test_errors_stop_an_export(tmp_path, target):
    save_folder(kingdom("@").with_settings(start=None), tmp_path / "game")
    assert main(["export", str(tmp_path / "game"), "--to", target, "-o", str(tmp_path / "out")]) == 1
    assert not (tmp_path / "out").exists()


def test_a_tool_that_fails_is_named_with_its_last_words(tmp_path):
    with pytest.raises(FileError, match=r"pip: fetching failed\. It says: no way out"):
        run_tool(
            "pip", [sys.executable, "-c", "raise SystemExit('no way out')"], "Fetching", no_progress, tmp_path
        )


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it is started with an empty environment")
def test_the_desktop_program_plays_with_its_plugin_and_no_python(tmp_path):
    title = "Ada's <b>game"
    save_folder(WINDY.with_settings(name=title, move_rules="weather.gale"), tmp_path / "game")
    done = python(
        "-m",
        "editor",
        "export",
        tmp_path / "game",
        "--to",
        "desktop",
        "-o",
        tmp_path / "out",
        site=as_package(tmp_path / "site"),
    )
    assert done.returncode == 0, done.stderr
    names = set(names_in(tmp_path / "out"))
    assert "winds.json" in names and not names & {"editor", "numpy", ".env", "direct_url.json"}
    assert "Permission is hereby granted" in (tmp_path / "out/Ada's bgame licence.txt").read_text()
    assert [name for name in names if "SDL2" in name] == ["libSDL2-2.0.so"]
    assert "zlib licence" in (tmp_path / "out/Ada's bgame licence.txt").read_text()
    env = {"PATH": "", "HOME": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
    command = [tmp_path / "out/Ada's bgame", "--host", "--port", "0"]
    with subprocess.Popen(command, env=env, cwd="/", stdout=subprocess.PIPE, text=True) as host:
        try:
            # It could not start without the plug-in's move rules.
            invitation = Invitation.read(host.stdout.readline().split()[-1])
            guest = [command[0], "--join", str(invitation._replace(code="WRONG"))]
            refused = subprocess.run(guest, env=env, capture_output=True, text=True, timeout=60)
        finally:
            host.kill()
    assert (refused.returncode, "the join code is wrong" in refused.stderr) == (2, True)
