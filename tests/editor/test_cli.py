import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from editor.cli.main import main
from engine import load
from engine.commands.conditions import SwitchIs
from engine.commands.party import Transfer
from engine.commands.switches import SetSwitch
from engine.player import system
from engine.storage.folder import save_folder
from tests.side_quests import SECRETS
from tests.worlds import SPRITE_COLOUR, TILES, E, Live, event, layer, world


@pytest.fixture
def run(capsys):
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def good(tmp_path):
    save_folder(world("@.#"), tmp_path / "good")
    return tmp_path / "good"


@pytest.fixture
def flawed(tmp_path):
    save_folder(world("@.", events=(event((1, 0), "enter", Transfer(marker="gone")),)), tmp_path / "flawed")
    (tmp_path / "flawed/assets/doll.png").unlink()
    return tmp_path / "flawed"


@pytest.mark.slow
def test_new_makes_a_game_that_passes_check_and_overwrites_nothing(run, tmp_path):
    assert run("new", tmp_path / "a/Quest")[0] == 0
    assert load(tmp_path / "a/Quest").settings.name == "Quest"
    assert run("check", tmp_path / "a/Quest") == (0, "No problems.\n", "")
    assert run("new", tmp_path / "a/Quest")[::2] == (
        2,
        f"{tmp_path / 'a/Quest'}: the folder is not empty; choose a new or empty one\n",
    )


@pytest.mark.slow
def test_new_makes_an_empty_project_with_the_starters_art(run, tmp_path):
    assert run("new", tmp_path / "a", "--empty")[0] == 0
    project = load(tmp_path / "a")
    (only,) = project.maps.values()
    assert project.tilesets and not only.tilesets and not only.actors
    assert run("check", tmp_path / "a") == (0, "No problems.\n", "")


def test_info(run, good):
    assert json.loads(run("info", good, "--json")[1])["maps"] == [
        {"id": "here", "name": "here", "width": 3, "height": 1}
    ]
    assert "here  3x1" in run("info", good)[1]


@pytest.mark.parametrize(
    ("options", "size", "colour"),
    [((), (48, 16), SPRITE_COLOUR), (("--tiles-only", "--scale", 2), (96, 32), TILES["."][0])],
)
def test_render(run, good, tmp_path, options, size, colour):
    assert run("render", good, "here", "-o", tmp_path / "map.png", *options)[0] == 0
    with Image.open(tmp_path / "map.png") as image:
        assert (image.size, image.getpixel((8, 8))[:3]) == (size, colour)


def test_render_names_missing_tiles(run, good, tmp_path):
    assert run("render", good, "here", "-o", tmp_path / "map.png")[2] == ""
    (good / "assets/tiles.png").unlink()
    assert "assets/tiles.png is missing" in run("render", good, "here", "-o", tmp_path / "map.png")[2]


def test_check_lists_problems_with_their_places(run, flawed):
    code, out, _ = run("check", flawed, "--json")
    found = [(p["code"], p["severity"], p["map"], p["x"], p["y"]) for p in json.loads(out)["problems"]]
    assert (code, found) == (
        1,
        [("broken-reference", "error", "here", 1, 0), ("missing-asset", "error", None, None, None)],
    )
    assert "assets/doll.png" in run("check", flawed)[1]


@pytest.mark.slow
def test_check_finds_unseen_dialogue_if_asked(run, tmp_path):
    save_folder(SECRETS, tmp_path / "game")
    assert "unseen-dialogue" not in run("check", tmp_path / "game")[1]
    assert "nobody can ever see “You pulled the lever.”" in run("check", tmp_path / "game", "--dialogue")[1]


def test_export_stops_on_errors_unless_forced(run, flawed, tmp_path):
    bundle = tmp_path / "game.twgame"
    assert (run("export", flawed, "--to", "bundle", "-o", bundle)[0], bundle.exists()) == (1, False)
    assert run("export", flawed, "--to", "bundle", "-o", bundle, "--force")[0] == 0
    assert load(bundle).maps == load(flawed).maps


def test_schema(run):
    assert "Say" in json.loads(run("schema")[1])["$defs"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("info {0}/nowhere", "nowhere: no such file or directory"),
        ("check {0}/maps", "it has no project.json"),
        ("play {0}/maps/here.json", "not a Tilewright bundle"),
        ("render {0} there -o {0}/x.png", "there is no map “there”"),
        ("render {0} here -o {0}/x.png --scale 0", "--scale"),
        ("render {0} here -o {0}/x.png --scale 999", "the limit is 16384"),
        ("render {0} here -o {0}/no/x.png", "x.png: no such file or directory"),
        ("export {0} --to bundle -o {0}", "good: "),
        ("render {0} here -o {0}/x.jpg", "should end in .png"),
        ("export {0} --to moon -o x", "moon"),
        ("export {0} --to bundle -o {0}/project.json", "one of a project's own files"),
        ("render {0} here -o {0}/assets/tiles.png", "one of a project's own files"),
        ("info {0}/" + "x" * 300, "xxx: "),
        ("chekc", "no such command"),
    ],
)
def test_bad_input_exits_2_with_a_plain_message(run, good, words, message):
    code, out, err = run(*(word.format(good) for word in words.split()))
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")
@pytest.mark.parametrize(
    ("platform", "message"), [("", "There is no display"), ("nonsense", "No window can be opened")]
)
@pytest.mark.parametrize("module", ["editor", "engine"])
def test_a_missing_display_is_named_and_nothing_aborts(good, module, platform, message):
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k} | {"QT_QPA_PLATFORM": platform}
    done = subprocess.run(
        [sys.executable, "-m", module, good], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr[: len(message)]) == (2, message)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")
def test_a_missing_library_is_named_with_its_package(run, good, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(system, "load_error", lambda library: "absent" if "cursor" in library else None)
    message = "This system lacks libxcb-cursor.so.0. On Debian or Ubuntu: sudo apt install libxcb-cursor0\n"
    assert run("play", good) == (2, "", message)


def test_test_replays_the_playtests_and_says_where_one_went_another_way(run, good):
    assert run("test", good) == (0, "The project has no recorded playtests.\n", "")
    project = world("@..", events=(event((2, 0), "enter", SetSwitch(switch="lever")),))
    project = project.put(Live(project).walk(E, E).recording(expects=(SwitchIs(switch="lever"),)))
    save_folder(project, good)
    assert run("test", good) == (0, "passed  Run\n1 of 1 passed.\n", "")
    save_folder(project.put(project.maps["here"].evolve(tiles=(layer(".#."),))), good)
    code, said, _ = run("test", good)
    assert code == 1 and said.startswith("FAILED  Run\n  Step 1, ") and "Solid (255)" in said
    (good / "playtests/run.json").write_text("{")
    code, said, error = run("test", good)
    assert (code, said, error.count("\n")) == (2, "", 1) and str(good / "playtests/run.json") in error
