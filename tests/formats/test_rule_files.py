"""Tiled's rules.txt comes in, works in a folder that is edited in place, and goes out again."""

import pytest

from editor.analysis.checks import find_problems
from editor.cli.main import main
from editor.document.edits.record_edits import delete_record
from editor.formats.exporting import export_folder
from editor.formats.importing.again import Updating
from editor.formats.importing.finishing import finish_import
from editor.formats.reading import read_all
from editor.formats.tiled.automapping.text import RuleLine, with_lines
from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.merging.reloading import merge_disk_changes
from editor.painting.automapping.applying import automapped
from editor.ui.exchange.actions import take_dropped
from engine.model.fields import Kind
from engine.model.ground import ground_at
from engine.model.layers import Depth
from engine.model.played import played
from engine.storage.loading import load
from tests.formats.desk import Desk, as_text, layer, objects, tileset
from tests.formats.test_round_trip import files_in, named
from tests.session.scripted import new_session, run

pytestmark = pytest.mark.slow


def sheet_from(name):
    return tileset(image=f'source="{"../" * name.count("/")}sheet.png"')


def rule_map(desk, name, found, written, target="ground"):
    layers = (
        layer(found, name="input_ground"),
        layer(written, name=f"output_{target}", attributes='visible="0"'),
    )
    return desk.tmx(*layers, size=(1, 1), name=name, tilesets=sheet_from(name))


def game_map(desk, name="town.tmx"):
    return desk.tmx(layer(".#~"), size=(3, 1), name=name, tilesets=sheet_from(name))


def ground(project, name="town"):
    result = automapped(project, named(project.maps, name))
    return as_text(named(result.maps, name).tiles[0])[0]


@pytest.fixture
def rules(desk):
    """Grass becomes bridge on every map, and in caves walls then become water and bridges flowers."""
    game_map(desk), game_map(desk, "Cave2.tmx")
    rule_map(desk, "rules/paving.tmx", ".", "=")
    rule_map(desk, "rules/flood.tmx", "#", "~")
    rule_map(desk, "rules/bloom.tmx", "=", "*")
    desk.write("rules/caves.txt", "flood.tmx\n[*2.tmx]\nbloom.tmx\n")
    return desk.write("rules.txt", "# Ours\n\n// first\nrules\\paving.tmx\n[cave*]\n  ./rules/caves.txt\n")


def test_rules_come_in_are_applied_by_the_command_and_go_out_as_they_were(desk, rules, tmp_path, capsys):
    into, town = str(tmp_path / "game"), str(desk.folder / "town.tmx")
    assert main(["import", str(rules), "--into", into]) == 0
    assert load(tmp_path / "game").settings.start is None
    assert main(["import", town, str(desk.folder / "Cave2.tmx"), "--into", into]) == 0
    export_folder(load(tmp_path / "game"), "tiled", tmp_path / "out")
    assert files_in(desk.folder).items() <= files_in(tmp_path / "out").items()
    assert main(["apply-rules", into, "Cave2"]) == 0
    maps = load(tmp_path / "game").maps
    assert [as_text(named(maps, name).tiles[0]) for name in ("town", "Cave2")] == [[".#~"], ["*~~"]]
    assert main(["apply-rules", into]) == 0
    assert capsys.readouterr().out.endswith("Changed town\nThe rules changed 1 of 2 maps.\n")
    assert main(["apply-rules", into, "nowhere"]) == 2


def test_importing_again_follows_the_file_and_keeps_the_seed(desk, rules):
    desk.bring(desk.folder)
    top = named(desk.project.rule_lists, "rules.txt")
    desk.write("rules.txt", "rules/flood.tmx\nrules/paving.tmx")
    staged = read_all(desk.project.put(top.evolve(seed=7)), [rules], updating=Updating.SAME_PLACE)
    project = finish_import(staged, None).project
    assert (len(project.maps), len(project.rule_lists), project.rule_lists[top.id].seed) == (5, 2, 7)
    assert ground(project) == "=~~"


def test_files_that_include_each_other_are_refused_and_a_missing_one_is_located(desk, rules, capsys):
    desk.write("rules/caves.txt", "flood.tmx\n../rules.txt")
    assert desk.bring(rules) is None
    circle = "“rules.txt” includes “rules/caves.txt”, which includes “rules.txt”"
    assert desk.refused == [f"{rules}: rule files include each other: {circle}"]
    before = files_in(desk.folder)
    assert main(["apply-rules", str(desk.folder)]) == 2
    assert (circle in capsys.readouterr().err, files_in(desk.folder)) == (True, before)

    desk.write("rules/caves.txt", "flood.tmx\n\ngone.tmx")
    desk.bring(rules)
    assert desk.refused == [f"{desk.folder / 'rules/caves.txt'}, line 3: the file “gone.tmx” is missing"]
    (problem,) = (each for each in find_problems(desk.project) if each.code == "rule-list")
    assert problem.message.startswith("rules/caves.txt: the file “gone.tmx” is missing")


def test_other_texts_are_passed_over_and_never_kept(desk):
    game_map(desk)
    desk.write("rules.txt", "Be kind to other players.")
    desk.bring(desk.folder)
    assert (desk.refused, desk.project.rule_lists) == ([], {})
    desk.write("diary.txt", "Dear diary")
    desk.bring(desk.write("rules.txt", "diary.txt"))
    assert [each.name for each in desk.project.rule_lists.values()] == ["rules.txt"]
    assert "line 1: the file “diary.txt” cannot be read" in desk.refused[0]


def test_tileds_own_special_tiles_need_no_file(desk):
    game_map(desk)
    layers = '<layer name="{}_ground" width="1" height="1"><data encoding="csv">{}</data></layer>'
    special = '<tileset firstgid="100" source=":/automap-tiles.tsx"/>'
    desk.tmx(
        layers.format("input", 102),
        layers.format("output", 103),
        size=(1, 1),
        name="wipe.tmx",
        tilesets=special,
    )
    desk.write("rules.txt", "wipe.tmx")
    desk.bring(desk.folder)
    assert (ground(desk.project), "Nothing is lost" in desk.notes) == ("   ", True)


def test_layers_that_rules_make_mean_what_their_names_say_and_need_no_file_of_ours(desk):
    game_map(desk)
    rule_map(desk, "roofs.tmx", "#", "=", "Over")
    rule_map(desk, "walls.tmx", "~", "#", "Collision")
    door = '<object class="warp" x="0" y="0" width="16" height="16"/><object class="start" x="8" y="8"/>'
    desk.tmx(layer("L", name="input_ground"), objects(door, name="output_Doors"), size=(1, 1), name="a.tmx")
    desk.write("rules.txt", "roofs.tmx\nwalls.tmx\na.tmx")
    project = TiledFolderDocument(desk.folder).project
    assert (project.maps[project.settings.start.map].name, find_problems(project)) == ("town", [])
    result = automapped(project, named(project.maps, "town"))
    town = named(result.maps, "town")
    assert [(each.name, each.depth, each.in_game) for each in town.tiles[1:]] == [
        ("Over", Depth.ABOVE_ACTORS, True),
        ("Collision", Depth.ABOVE_ACTORS, False),
    ]
    assert ground_at(played(result), played(result).maps[town.id], (2, 0)).passability == 255
    before = files_in(desk.folder)
    assert main(["apply-rules", str(desk.folder)]) == 0
    assert [path for path, now in files_in(desk.folder).items() if before.get(path) != now] == ["town.tmx"]


def test_a_rules_file_is_for_the_maps_beside_it_and_a_projects_for_the_others(desk, tmp_path):
    game_map(desk, "maps/town.tmx"), game_map(desk, "maps/caves/cave.tmx")
    rule_map(desk, "auto/paving.tmx", ".", "=")
    rule_map(desk, "auto/flood.tmx", "#", "~")
    desk.write("maps/caves/rules.txt", "../../auto/flood.tmx")
    desk.write("game.tiled-project", {"automappingRulesFile": "auto/paving.tmx", "folders": ["."]})
    desk.bring(desk.folder)
    export_folder(desk.project, "tiled", tmp_path / "out")
    assert {path for path in files_in(tmp_path / "out") if "/." not in f"/{path}"} == set(
        files_in(desk.folder)
    )
    inner = TiledFolderDocument(desk.folder / "maps")
    for project in (desk.project, TiledFolderDocument(desk.folder).project, inner.project):
        assert (ground(project), ground(project, "cave")) == ("=#~", ".~~")
    inner.commit("Apply", automapped(inner.project, named(inner.project.maps, "town")))
    inner.save()


def test_edits_of_a_rule_map_outside_the_folder_are_kept_inside_it(desk):
    game_map(desk, "maps/town.tmx")
    rule_map(desk, "auto/paving.tmx", ".", "=")
    desk.write("maps/rules.txt", "../auto/paving.tmx")
    files, document = files_in(desk.folder), TiledFolderDocument(desk.folder / "maps")
    paving = named(document.project.maps, "paving")
    reads, writes = paving.tiles
    for edited, expected in (
        (paving.evolve(background="#ff0000"), "=#~"),
        (paving.evolve(tiles=(reads, writes.evolve(locked=False, cells=reads.cells))), ".#~"),
    ):
        document.commit("Edit", document.project.put(edited))
        document.save()
        again = TiledFolderDocument(desk.folder / "maps").project
        assert (named(again.maps, "paving"), ground(again), document.kept_apart) == (
            edited,
            expected,
            ["paving"],
        )
        assert files.items() <= files_in(desk.folder).items()
    document.go_to(0)
    document.save()
    assert files_in(desk.folder) == files


def test_a_folder_follows_its_rules_on_disk_and_writes_only_what_was_changed(desk, rules):
    document = TiledFolderDocument(desk.folder)
    desk.write("rules/caves.txt", "bloom.tmx\n")
    merge_disk_changes(document, document.read_disk_changes())
    assert ground(document.project, "Cave2") == "*#~"
    rule_map(desk, "rules/bloom.tmx", "=", "v")
    merge_disk_changes(document, document.read_disk_changes())
    assert ground(document.project, "Cave2") == "v#~"

    before, top = files_in(desk.folder), named(document.project.rule_lists, "rules.txt")
    document.commit("Edit", document.project.put(top.evolve(entries=top.entries[::-1], seed=3)))
    document.save()
    assert rules.read_text() == "# Ours\n\n[cave*]\n  ./rules/caves.txt\n// first\n[*]\nrules\\paving.tmx\n"
    desk.write("rules.txt", "rules/flood.tmx")
    again = TiledFolderDocument(desk.folder).project
    assert (ground(again), again.rule_lists[top.id].seed) == (".~~", 3)
    merge_disk_changes(document, document.read_disk_changes())
    document.commit("Delete", delete_record(document.project, Kind.MAP, named(again.maps, "flood").id))
    document.commit("Edit", document.project.put(document.project.rule_lists[top.id].evolve(seed=0)))
    document.save()
    assert (rules.read_text(), set(before) ^ set(files_in(desk.folder))) == ("", {"rules/flood.tmx"})


def test_a_rule_map_that_is_made_here_gets_its_rules_file(desk, tmp_path):
    game_map(desk, "maps/town.tmx")
    before, session = files_in(desk.folder), new_session()
    session.open(TiledFolderDocument(desk.folder))
    first = session.current_map.tiles[0]
    run(session, "automap.new", ("Paths", first, first))
    session.document.save()
    added = sorted(path for path in files_in(desk.folder) if path not in before and path.startswith("maps/"))
    assert added == ["maps/Automapping.tsx", "maps/Paths.tmx", "maps/rules.txt"]
    (listed,) = session.project.rule_lists.values()
    session.put("Edit", listed.evolve(seed=5, entries=[listed.entries[0].evolve(only="Village.*")]))
    session.document.save()
    again = TiledFolderDocument(desk.folder).project
    assert [(each.seed, each.entries[0].path) for each in again.rule_lists.values()] == [(5, "Paths.tmx")]
    session.put("Rename", named(session.project.maps, "town").evolve(name="Village"))
    export_folder(session.document.for_export(), "tiled", tmp_path / "out")
    assert (tmp_path / "out/maps/rules.txt").read_text().startswith("[town.tmx]\n../")
    session.document.go_to(0)
    session.document.save()
    assert files_in(desk.folder) == before


def test_rules_that_are_dropped_on_a_folder_get_files_there_and_come_back_from_a_backup(
    desk, rules, tmp_path
):
    other, session = Desk(tmp_path / "other"), new_session()
    game_map(other, "Cave2.tmx")
    session.open(document := TiledFolderDocument(other.folder))
    session.prompts.answers = [(None, False), None]
    take_dropped(session, [rules])
    document.save()
    assert document.read_disk_changes() is None
    assert ground(TiledFolderDocument(other.folder).project, "Cave2") == "*~~"
    contents = {path: (other.folder / path).read_bytes() for path in document.stamps}
    other.write("rules.txt", "")
    assert ground(document.project_in(contents, {}), "Cave2") == "*~~"


def test_a_rewritten_file_keeps_its_comments_and_its_line_ends():
    content = b"# caf\xe9\r\na.tmx\r\n# b\r\n[x*]\r\nb.tmx\r\n# end"
    wanted = [RuleLine("b.tmx", "y*"), RuleLine("c.tmx", "y*")]
    assert with_lines(content, wanted) == b"# b\r\n[y*]\r\nb.tmx\r\nc.tmx\r\n# caf\xe9\r\n# end\r\n"
