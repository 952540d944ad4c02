"""The guide's examples. They run in processes of their own, since what is registered stays so."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from editor.analysis.checks import errors_in
from engine import load
from engine.commands.dialogue import Say
from engine.storage.folder import save_folder
from engine.storage.plugins import needed_by
from tests.worlds import Game, event, npc, to_files, world

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/plugins.md").read_text("utf-8")
STEPPING, WEATHER = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
STORM = {"kind": "weather.storm", "shelter": "lever"}
WINDY = world(
    ".@..", "....", events=(event((1, 0), "action", STORM),), actors=(npc((0, 1), {"kind": "weather.drift"}),)
)


def install(site, source=WEATHER):
    """As pip would."""
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1])["project"]
    ((group, points),) = project["entry-points"].items()
    ((name, module),) = points.items()
    (info := site / f"{module}-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {module}\n")
    (site / f"{module}.py").write_text(source, "utf-8")
    return site


def python(*arguments, site=""):
    env = os.environ | {"PYTHONPATH": str(site), "QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=ROOT, env=env, capture_output=True, encoding="utf-8"
    )


@pytest.fixture
def game(tmp_path):
    save_folder(WINDY.with_settings(move_rules="weather.gale"), tmp_path / "game")
    return tmp_path / "game"


@pytest.mark.slow
def test_a_program_loads_and_steps_a_game():
    assert python("-c", STEPPING).stdout == "OrderedPair(x=12, y=12)\n"  # two steps, to the lamp post


@pytest.mark.slow
def test_an_installed_plugin_plays_and_gets_forms_and_references(game, tmp_path):
    program = f"""
import engine
from PyQt6.QtWidgets import QApplication
from editor.ui.forms.form import new_form
from tests.session.scripted import new_session
from engine.model.references import uses
from tests.worlds import Game, W
project = engine.load({str(game)!r})
played = Game(project).act().walk(W).wait(120)
storm = project.maps["here"].events[0].pages[0].script[0]
application, form = QApplication([]), new_form(new_session())
form.show_values([storm])
print(played.hp, *played.at, *played.npc().current_location, end=" ")
print(type(form.editors["shelter"]).__name__, uses(storm)[0].target)
"""
    done = python("-c", program, site=install(tmp_path / "site"))
    assert done.stdout == "[10, 5] 1 0 3 1 ReferenceField lever\n", done.stderr


def test_without_its_plugin_a_project_names_it_and_loses_nothing(game):
    project = load(game)
    assert needed_by(project) == {"weather"}
    assert [(p.code, "plug-in “weather”" in p.cause) for p in errors_in(project)] == [
        ("missing-plugin", True)
    ] * 3
    renamed = project.put(project.maps["here"].evolve(name="Renamed"))
    assert json.loads(to_files(renamed)["maps/here.json"])["events"][0]["pages"][0]["script"] == [STORM]
    faults = Game(WINDY).act().faults
    assert len(faults) == 2 and all("needs the plug-in “weather”" in fault for fault in faults)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        (WEATHER.replace("weather.drift", "drift"), "should be named “weather.drift”"),
        (WEATHER.replace("weather.drift", "wind.drift"), "should be named “weather.drift”"),
    ],
)
def test_a_faulty_plugin_is_named_and_stops_nothing(game, tmp_path, source, cause):
    done = python("-m", "editor", "info", game, site=install(tmp_path / "site", source))
    assert (done.returncode, "The plug-in “weather” is faulty" in done.stderr, cause in done.stderr) == (
        0,
        True,
        True,
    )


@pytest.mark.slow
def test_a_page_gives_its_entity_a_plugins_behaviour(tmp_path):
    program = """
from engine.rules.entities.dispatch import behaviours_on_offer
from engine.storage.plugins import installed
from tests.worlds import Game, npc, world
installed()
for behaviours in ((), behaviours_on_offer()):
    drifter = npc((1, 0), {"kind": "weather.drift"}, behaviours=behaviours)
    print(*behaviours, Game(world("@" + "." * 9, actors=(drifter,))).wait(110).npc().current_location.x)
"""
    done = python("-c", program, site=install(tmp_path / "site"))
    # A step takes 20 ticks and the drift's rest 10; the rust adds 30.
    assert done.stdout == "5\nweather.rusty 3\n", done.stderr


def test_a_behaviour_whose_plugin_is_missing_is_kept_and_reported(tmp_path):
    rusty = npc((0, 1), behaviours=("weather.rusty",), script=(Say(text="Creak."),))
    save_folder(world("@", ".", actors=(rusty,)), tmp_path / "game")
    project = load(tmp_path / "game")
    message = "“weather.rusty” needs the plug-in “weather”, which is not installed"
    assert (project.maps["here"].actors, needed_by(project)) == ((rusty,), {"weather"})
    assert [(problem.code, problem.cause) for problem in errors_in(project)] == [("missing-plugin", message)]
    played = Game(project).act()
    assert (played.page, played.faults) == ("Creak.", [f"here (0, 1), npc: {message}"])
    with pytest.raises(ValueError, match="no plug-in's behaviour"):
        npc((0, 1), behaviours=("thinks",))
