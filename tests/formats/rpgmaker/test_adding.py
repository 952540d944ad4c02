import json

import pytest

from editor.cli.main import main
from editor.formats.rpgmaker.adding import add_game
from editor.formats.rpgmaker.recognising import game_at
from editor.shipped_projects import blank_project, is_untouched, starter_project
from engine.model.project import TABLES, Switch
from engine.storage.errors import FileError
from engine.storage.folder import load_folder
from tests.formats.rpgmaker.games import blank_map, write_game


def touch(root, *paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).touch()


def run(capsys, *arguments):
    return main([str(each) for each in arguments]), *capsys.readouterr()


@pytest.mark.parametrize("inside", [".", "www", "Game-main/src", "Game.app/Contents/Resources/app.nw"])
def test_a_game_is_found_by_its_folder_one_around_it_or_its_files(tmp_path, inside):
    game = write_game(tmp_path / inside, files={"Game.rpgproject": b"", "index.html": b""})
    touch(tmp_path, "User Data/000005.ldb", "package.json")
    ways = tmp_path, game / "data", game / "data/Map001.json", game / "Game.rpgproject", game / "index.html"
    assert {game_at(path) for path in ways} == {game}


def test_other_editors_maps_are_no_game_even_beside_one(tmp_path):
    write_game(tmp_path / "old", files={"maps/cave.tmx": b""})
    touch(tmp_path, "tiled/town.tmx", "tiled/data/system.json")
    paths = tmp_path, tmp_path / "tiled", tmp_path / "old/maps/cave.tmx", tmp_path / "tiled/data/system.json"
    assert [game_at(path) for path in paths] == [None] * 4
    assert game_at(tmp_path / "old") == tmp_path / "old"


def test_a_folder_of_several_games_names_them(tmp_path):
    write_game(tmp_path / "one")
    write_game(tmp_path / "two")
    with pytest.raises(FileError, match="it holds 2 RPG Maker games; choose one, such as one, two"):
        game_at(tmp_path)


@pytest.mark.parametrize(
    ("file", "maker"),
    [
        ("Game.rxproj", "XP"),
        ("Data/Map001.rxdata", "XP"),
        ("Game.rvproj", "VX"),
        ("GAME.RGSS2A", "VX"),
        ("Data/System.rvdata2", "VX Ace"),
        ("RPG_RT.ldb", "2000 or 2003"),
    ],
)
def test_older_makers_are_refused_by_name_and_nothing_is_written(tmp_path, capsys, file, maker):
    touch(tmp_path / "old", file)
    for source in tmp_path / "old", tmp_path / "old" / file:
        code, _, errors = run(capsys, "import", source, "--into", tmp_path / "new")
        assert code == 2
        assert f"this is a game of RPG Maker {maker};" in errors
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["System", "MapInfos", "Tilesets", "Actors", "CommonEvents", "Map002"])
@pytest.mark.parametrize("content", [None, b"7"])
def test_a_missing_or_damaged_file_is_named_and_the_rest_comes_in(tmp_path, capsys, name, content):
    file = write_game(tmp_path / "game", maps={1: blank_map(7), 2: blank_map()}) / f"data/{name}.json"
    file.unlink()
    if content:
        file.write_bytes(content)
    code, _, errors = run(capsys, "import", tmp_path / "game", "--into", tmp_path / "new")
    assert code == 2
    assert errors.startswith(str(file))
    assert 7 in [each.width for each in load_folder(tmp_path / "new").maps.values()]


def test_the_report_opens_with_the_share_the_plugins_and_what_to_do(tmp_path):
    def common(*commands):
        return {"name": "Some", "list": [{"code": c, "indent": 0, "parameters": p} for c, p in commands]}

    plugins = [{"name": n, "status": n != "Off"} for n in ("<b>Light", "-----", "Off", "Quests")]
    events = common((230, [5])), common((355, ["a()"]), (356, ["B c"])), common((230, [9]))
    files = {"js/plugins.js": f"// [made]\nvar $plugins =\n{json.dumps(plugins)};\n".encode()}
    lines = add_game(write_game(tmp_path, common_events=events, files=files), None).report.lines()
    assert lines[0] == "An RPG Maker MV game of 1 map. 2 of 3 events came in whole (66%)."
    assert lines[1] == "Plug-ins do not run here. These were active: <b>Light, Quests."
    assert lines[2].startswith("Scripts and plug-in calls became 2 placeholders")
    assert lines[3].startswith("Nothing in it looks like an ending")
    assert lines[4].startswith("Next, ")
    assert lines[5].startswith("Check the terms of the art")


@pytest.mark.slow
@pytest.mark.parametrize("make", [starter_project, blank_project])
def test_a_game_takes_the_place_of_a_project_that_nobody_worked_on(tmp_path, make):
    new = make("Mine")
    project = add_game(write_game(tmp_path), new).project
    assert (project.settings.name, project.settings.id, len(project.maps)) == ("Trial", new.settings.id, 1)
    assert not project.enemies


@pytest.mark.slow
def test_any_edit_makes_a_project_somebodys_work():
    new = blank_project("Mine")
    (game_map,), path = new.maps.values(), next(iter(new.assets))
    edited = (
        new.put(game_map.evolve(name="Cave")),
        new.put(game_map.evolve(overrides=game_map.overrides.with_cells({(1, 1): 3}))),
        new.put(Switch(id="lit", name="Lit")),
        new.put(next(iter(new.items.values())).evolve(price=7777)),
        new.with_settings(autosave=False),
        new.evolve(assets=new.assets.set(path, b"repainted")),
    )
    assert not any(map(is_untouched, edited))


@pytest.mark.slow
def test_a_project_with_work_in_it_loses_nothing_even_to_a_second_import(tmp_path):
    before = starter_project("Mine").put(Switch(id="lit", name="Lit"))
    for _ in range(2):
        after = add_game(write_game(tmp_path, system={"switches": ["", "Open"]}), before).project
        assert after.settings == before.settings
        for table in (*(name for name, _ in TABLES.values()), "assets"):
            assert getattr(before, table).items() <= getattr(after, table).items()
        assert (len(after.maps), len(after.switches)) == (len(before.maps) + 1, len(before.switches) + 1)
        before = after
