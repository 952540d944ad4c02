import json
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from PIL import Image

from editor.analysis.checks import find_problems
from editor.cli.main import main
from editor.document.edits.map_edits import new_map
from editor.formats.exporting import export_folder
from editor.render.picture import render_map
from editor.shipped_projects import of_starter
from engine import FileError, load
from engine.commands.dialogue import Say
from engine.commands.world import ChangeTile
from engine.model.cells import REGION_SHIFT, pack_override, pack_region
from engine.model.enemies import EncounterTable
from engine.model.fields import Kind
from engine.model.grid import Grid
from engine.model.ground import ground_at, specials_at
from engine.model.languages import Language, Translation
from engine.model.maps import EncounterZone
from engine.model.media import Font, Sound
from engine.model.openings import StartingState
from engine.model.project import FOR_TESTING, TABLES
from engine.model.references import retarget, rewrite, uses
from engine.model.tiles import TileChoice
from engine.storage.folder import save_folder
from tests.formats.desk import Desk, gid, layer, objects, properties, tileset
from tests.media import FONT, OGG
from tests.strategies import projects
from tests.worlds import event, npc, world
from tests.worlds import layer as own_layer


def meaning(project, game_map):
    cells = [(x, y) for x in range(game_map.width) for y in range(game_map.height)]
    return (
        [(ground_at(project, game_map, cell), specials_at(project, game_map, cell)) for cell in cells],
        game_map.overrides,
        game_map.model_dump(exclude={"tilesets", "tiles", "objects", "overrides"}),
        render_map(project, game_map, tiles_only=True),
    )


def with_contents(project, record):
    """A file may come back under another path."""
    return rewrite(
        record, lambda use: str(hash(project.assets[use.target])) if use.kind is Kind.ASSET else use.target
    )


@pytest.mark.slow
@pytest.mark.parametrize("as_drawn", [False, True])
def test_the_sample_survives_a_round_trip_through_tiled(desk, sample, as_drawn):
    export_folder(sample, "tiled", desk.folder / "out")
    desk.bring(desk.folder / "out", as_drawn=as_drawn)
    back = desk.project.with_settings(name=sample.settings.name)  # its own has no translation
    assert (back.maps.keys(), find_problems(back)) == (sample.maps.keys(), [])
    for key, game_map in sample.maps.items():
        assert meaning(back, back.maps[key]) == meaning(sample, game_map)
    assert back.settings.evolve(id=None) == sample.settings.evolve(id=None)
    ids = {each.name: key for key, each in back.tilesets.items()}
    renamed = {key: ids[each.name] for key, each in sample.tilesets.items()}
    for kind in set(TABLES) - {Kind.MAP, Kind.TILESET, Kind.PREFAB, *FOR_TESTING}:
        assert {key: with_contents(back, back.all_of(kind)[key]) for key in sample.all_of(kind)} == {
            key: with_contents(sample, retarget(record, Kind.TILESET, renamed))
            for key, record in sample.all_of(kind).items()
        }
    assert {each.name: with_contents(back, each).tiles for each in back.tilesets.values()} == {
        each.name: with_contents(sample, each).tiles for each in sample.tilesets.values()
    }


def with_regions():
    cells = {
        (0, 0): 2 << REGION_SHIFT,
        (1, 0): 2 << REGION_SHIFT | pack_override(7),
        (2, 0): pack_region(200),
    }
    zones = (EncounterZone(table="wilds", region=2),)
    project = world(
        "@. ", overrides=Grid.empty(3, 1).with_cells(cells), encounters=zones, music="tune", wraps="across"
    )
    return project.evolve(assets=project.assets.merged({"assets/a.ogg": OGG, "assets/a.ttf": FONT})).put(
        EncounterTable(id="wilds", name="Wilds"),
        Sound(id="tune", name="Tune", role="music", path="assets/a.ogg"),
        Font(id="runes", name="Runes", path="assets/a.ttf"),
        Language(
            id="fr",
            name="Français",
            font="runes",
            lines=(Translation(context="ada", source="Ada", text="Adèle"),),
        ),
    )


def test_regions_sounds_fonts_and_languages_survive_a_round_trip(desk):
    project = with_regions()
    export_folder(project, "tiled", desk.folder)
    desk.project = desk.project.evolve(assets=desk.project.assets.set("assets/a.ogg", b"another tune"))
    back = desk.bring(desk.folder / "here.tmx")
    assert meaning(desk.project, back) == meaning(project, project.maps["here"])
    assert desk.project.languages == project.languages
    files = desk.project.sounds["tune"].path, desk.project.fonts["runes"].path, "assets/a.ogg"
    assert [desk.project.assets[path] for path in files] == [OGG, FONT, b"another tune"]


def test_a_game_with_no_start_keeps_its_database_and_the_report_says_what_stays_behind(desk):
    project = with_regions().with_settings(start=None).put(StartingState(id="rich", name="Rich"))
    notes = export_folder(project, "tiled", desk.folder).notes()
    desk.bring(desk.folder / "here.tmx")
    assert (desk.project.languages, desk.project.switches) == (project.languages, project.switches)
    assert (notes["Playtests and starting states"], "Game settings" in notes) == (
        ["“Rich” was left out."],
        True,
    )


def test_a_record_that_differs_from_the_projects_own_is_reported_and_no_other(desk):
    desk.project = project = with_regions()
    export_folder(project.put(project.characters["ada"].evolve(maximum_hp=99)), "tiled", desk.folder)
    desk.bring(desk.folder / "here.tmx")
    assert desk.project.characters == project.characters
    assert re.findall("another version of (.*)", desk.notes) == ["the character “Ada”."]


def test_a_command_that_lays_a_tile_follows_its_tileset(desk):
    lay = ChangeTile(tile=TileChoice(tileset="tiles", place=(1, 0)))
    export_folder(world("@.", events=(event((1, 0), "enter", lay),)), "tiled", desk.folder)
    back = desk.bring(desk.folder / "here.tmx")
    assert back.events[0].pages[0].script[0].tile.tileset == back.tilesets[0]


def test_a_region_alone_makes_no_cell_in_csv(tmp_path):
    export_folder(with_regions(), "csv", tmp_path)
    assert (tmp_path / "here.regions.csv").read_text() == "2,2,200\n"
    assert (tmp_path / "here.passability.csv").read_text() == "0,7,-1\n"


@pytest.mark.slow
def test_terrains_locks_folders_and_prefabs_survive_a_round_trip(desk, sample):
    first = next(iter(sample.maps.values()))
    locked = first.evolve(folder="Isle/North", tiles=(first.tiles[0].evolve(locked=True), *first.tiles[1:]))
    export_folder(sample.put(locked), "tiled", desk.folder / "out")
    desk.bring(desk.folder / "out")
    back = desk.project.maps[first.id]
    assert (back.folder, [layer.locked for layer in back.tiles[:2]]) == ("Isle/North", [True, False])
    by_name = {each.name: each for each in desk.project.tilesets.values()}
    assert all(by_name[each.name].terrains == each.terrains for each in sample.tilesets.values())
    renamed = {key: by_name[each.name].id for key, each in sample.tilesets.items()}
    assert desk.project.prefabs == {
        key: retarget(each, Kind.TILESET, renamed) for key, each in sample.prefabs.items()
    }


@pytest.mark.slow
@settings(max_examples=15)
@given(projects())
def test_any_map_survives_a_round_trip(project):
    with tempfile.TemporaryDirectory() as scratch:
        desk = Desk(Path(scratch) / "desk")
        export_folder(project, "tiled", desk.folder)
        back = desk.bring(desk.folder / "here.tmx")
    assert meaning(desk.project, back) == meaning(project, project.maps["here"])


@pytest.mark.slow
def test_a_copy_imported_beside_the_original_leads_to_its_own_maps(desk, sample):
    export_folder(sample, "tiled", desk.folder / "out")
    desk.project = sample
    desk.bring(desk.folder / "out")
    assert all(desk.project.maps[key] is game_map for key, game_map in sample.maps.items())
    assert (len(desk.project.maps), len(desk.project.tilesets)) == (
        2 * len(sample.maps),
        len(sample.tilesets),
    )
    # The start stays, so all that is wrong is that the copies are out of reach.
    problems = find_problems(desk.project.evolve(languages={}))
    assert {problem.code for problem in problems} <= {"unreachable-map", "unreachable-event"}
    assert {problem.place.map_id for problem in problems} == {each.id for each in desk.maps}
    targets = {
        desk.project.find_marker(use.target)[0].id
        for m in desk.maps
        for use in uses(m)
        if use.kind is Kind.MARKER
    }
    assert targets == {game_map.id for game_map in desk.maps}


@pytest.mark.parametrize(("edited", "has_maps", "price"), [(0, 0, 77), (1, 0, 5), (0, 1, None)])
def test_only_an_unused_record_of_the_starters_gives_way_to_an_exports(desk, edited, has_maps, price):
    potion = of_starter(Kind.ITEM, "Potion")
    export_folder(world("@.").put(potion.evolve(price=77)), "tiled", desk.folder / "out")
    desk.project = desk.project.put(*[potion.evolve(price=5)] * edited, *[new_map("Mine", 2, 2)] * has_maps)
    desk.bring(desk.folder / "out")
    assert desk.project.items[potion.id].price == (price or potion.price)


def test_text_stays_text_and_a_move_made_in_tiled_counts(desk):
    words = '<b>"x"</b> &amp;\n\ttwo'
    project = world(
        "@.",
        actors=(
            npc((1, 0), script=(Say(text=words + "\x01"),)).evolve(name=words, properties={words: words}),
        ),
    )
    export_folder(project, "tiled", desk.folder)
    file = desk.folder / "here.tmx"
    file.write_text(file.read_text("utf-8").replace('x="16" y="0"', 'x="0" y="0"'), "utf-8")
    assert desk.bring(file).actors == (project.maps["here"].actors[0].evolve(position=(0, 0)),)


@pytest.mark.slow
def test_what_came_from_tiled_goes_back_to_it(desk):
    Image.new("RGB", (20, 9), "red").save(desk.folder / "sky.png")
    wang = '<wangsets><wangset name="w" type="edge"><wangcolor name="a" color="#ff0000"/><wangtile tileid="2" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets>'
    members = (
        f'<object name="a" gid="{0x80000000 + gid("~")}" x="20" y="9" width="24" height="8" rotation="30">{properties(n=1)}</object>',
        '<object name="b" x="1" y="12"><polyline points="0,0 4.5,2"/></object>',
        '<object name="c" x="2" y="13" width="9" height="9"><text bold="1">Hi</text></object>',
    )
    body = (
        '<imagelayer name="sky" offsetx="3"><image source="sky.png"/></imagelayer>',
        layer(" # ", "   "),
        objects(*members),
    )
    first = desk.bring(desk.tmx(*body, tilesets=tileset(f'<tileoffset x="2" y="-1"/>{wang}')), as_drawn=True)
    export_folder(desk.project, "tiled", desk.folder / "out")
    second = desk.bring(desk.folder / "out", as_drawn=True)
    assert second.tilesets == first.tilesets
    assert [t.model_dump(exclude={"id", "layer", "shift"}) for t in second.objects] == [
        t.model_dump(exclude={"id", "layer", "shift"}) for t in first.objects
    ]
    unpeopled = desk.project.with_settings(start=None)
    assert render_map(unpeopled, second) == render_map(unpeopled, first)


def test_csv(tmp_path):
    overrides = Grid.empty(3, 2).with_cells({(2, 1): pack_override(7)})
    project = world("@# ", "~~ ", over=[own_layer("   ", " = ", name="deck")], overrides=overrides)
    export_folder(project, "csv", tmp_path)
    assert {file.name: file.read_text() for file in tmp_path.glob("*.csv")} == {
        "here.passability.csv": "0,255,-1\n1,0,7\n",
        "here.1-ground.csv": "0,1,-1\n2,2,-1\n",
        "here.2-deck.csv": "-1,-1,-1\n-1,3,-1\n",
    }
    (sheet,) = json.loads((tmp_path / "here.json").read_text())["tilesets"]
    assert (sheet["first"], sheet["columns"], (tmp_path / sheet["art_path"]).is_file()) == (0, 8, True)


def test_these_exports_ignore_a_games_errors_but_never_write_into_a_project(tmp_path, capsys):
    project = world("@.", events=(event((0, 0), "enter"),)).evolve(assets={})
    save_folder(project, tmp_path / "game")
    assert main(["export", str(tmp_path / "game"), "--to", "tiled", "-o", str(tmp_path / "a/b")]) == 0
    assert "assets/tiles.png:\n  The image is missing" in capsys.readouterr().out
    assert (tmp_path / "a/b/here.tmx").is_file()
    with pytest.raises(FileError, match="project's own folder"):
        export_folder(project, "csv", tmp_path / "game")


@pytest.mark.slow
def test_the_command_imports_a_folder_around_a_bad_file(desk, tmp_path, capsys):
    desk.tmx(layer("...", "..."), name="sub/../good.tmx")
    bad = desk.tmx(attributes='orientation="isometric"', name="bad.tmx")
    desk.write("package.json", {"name": "not a map"})
    assert main(["import", str(bad), "--into", str(tmp_path / "game")]) == 2
    assert not (tmp_path / "game").exists()
    capsys.readouterr()
    assert main(["import", str(desk.folder), "--into", str(tmp_path / "game")]) == 2
    out, err = capsys.readouterr()
    assert err == f"{bad}: the map is isometric; only orthogonal maps are supported\n"
    assert "Imported 1 map and 1 tileset" in out
    again = ["import", str(desk.folder / "good.tmx"), "--into", str(tmp_path / "game"), "--as-drawn"]
    for more, names in (([], ["good"]), (["--as-new"], ["good", "good"])):
        assert main([*again, *more]) == 0
        assert [game_map.name for game_map in load(tmp_path / "game").maps.values()] == names
    assert main(["check", str(tmp_path / "game")]) == 0


@pytest.mark.parametrize(("version", "text"), [(1, "Oh [\\wait]"), (2, "Oh [wait]")])
def test_what_only_looked_like_a_code_in_an_export_of_format_1_stays_words(desk, version, text):
    export_folder(world("@", events=(event((0, 0), "action", Say(text="Oh [wait]")),)), "tiled", desk.folder)
    content = (desk.folder / "here.tmx").read_text(encoding="utf-8")
    file = desk.write("here.tmx", content.replace("format&quot;: 2", f"format&quot;: {version}"))
    assert desk.bring(file).events[0].pages[0].script[0].text == text
