"""Rule layers go to Tiled as the same picture, and come back alive."""

import pytest

from editor.document.edits.baking import bake_layer
from editor.document.edits.rule_layers import with_rule_layer
from editor.document.edits.value_edits import PaintValue, put_values, values_of
from editor.formats.exporting import export_folder
from editor.formats.importing.again import Updating
from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.render.layers import pixel_bounds
from editor.render.picture import render_map
from engine.model.references import rewrite
from engine.model.rule_sets import PatternCell
from tests.editor.test_rule_drawing import difference
from tests.rule_maps import WALL, random_ruled, rule, ruled, tile

pytestmark = pytest.mark.slow


def picture(project, game_map=None):
    """Of the map's cells, without what the offsets of layers add around them."""
    game_map = game_map or next(iter(project.maps.values()))
    bounds, (width, height) = pixel_bounds(game_map), game_map.cell_size
    image = render_map(project.with_settings(start=None), game_map)
    return image.copy(-bounds.x, -bounds.y, game_map.width * width, game_map.height * height)


def without_our_marks(folder):
    """As a program would take the files that knows nothing of rules."""
    for file in folder.glob("*.tmx"):
        file.write_text(
            file.read_text("utf-8").replace("tilewright:drawn", "a").replace("tilewright:rules", "b")
        )


@pytest.mark.parametrize(("seed", "size"), [(0, 6), (1, 3), (4, 12), (8, 12)])
def test_the_files_give_the_same_picture_with_the_rules_and_without(qapp, desk, tmp_path, seed, size):
    project = random_ruled(seed, size, size)
    export_folder(project, "tiled", tmp_path / "out")
    game_map = desk.bring(tmp_path / "out/field.tmx")
    assert [bool(layer.rules) for layer in game_map.all_layers] == [False, True]
    assert difference(picture(desk.project), picture(project)) == 0
    desk.start_anew()
    without_our_marks(tmp_path / "out")
    assert len(desk.bring(tmp_path / "out/field.tmx").all_layers) > 2
    assert difference(picture(desk.project), picture(project)) <= 2


@pytest.mark.parametrize(("seed", "size"), [(0, 6), (1, 2), (4, 12)])
def test_a_layer_turned_into_plain_tiles_looks_the_same(qapp, seed, size):
    project = random_ruled(seed, size, size)
    baked = bake_layer(project, project.maps["field"], project.maps["field"].layer("drawn"))
    assert not any(layer.rules for layer in baked.tiles)
    assert difference(picture(project, baked), picture(project)) <= 2


def test_values_keep_their_numbers_and_an_update_from_the_export_keeps_the_rules(qapp, desk, tmp_path):
    project = ruled(["19", "91"], rule("nine", 9, 3), rule("wall", WALL, 1))
    project = put_values(project, project.tilesets["meanings"], PaintValue(9, "Nine", "#123456", ("odd",), 1))
    export_folder(project, "tiled", tmp_path / "out")
    for start, updating in ((desk.project, Updating.NONE), (project, Updating.SAME_NAME)):
        desk.project = start
        game_map = desk.bring(tmp_path / "out/field.tmx", updating=updating)
        assert values_of(desk.project.tilesets[game_map.tiles[0].values]) == values_of(
            project.tilesets["meanings"]
        )
        assert desk.walls(game_map) == ["#1", "1#"]
        assert difference(picture(desk.project), picture(project)) == 0


def test_rule_layers_that_were_added_to_an_imported_map_survive_its_update(qapp, desk, tmp_path):
    town, made = desk.bring(desk.tmx(name="town.tmx")), ruled(["1"], rule("all", 0, 1, pattern=[]))
    project = desk.project.swap(assets=desk.project.assets.merged(made.assets))
    project = project.put(*made.tilesets.values(), *made.rule_sets.values())
    town, _ = with_rule_layer(project, town, made.rule_sets["rules"])
    desk.project = project = project.put(town)
    export_folder(project, "tiled", tmp_path / "out")
    updated = desk.bring(tmp_path / "out/town.tmx", updating=Updating.SAME_NAME)
    assert (desk.project.conflicts, len(updated.tiles)) == ({}, len(town.tiles))
    assert difference(picture(desk.project), picture(project)) == 0


def test_a_folder_edited_in_place_holds_the_drawn_tiles_and_follows_the_rules(qapp, desk, tmp_path):
    desk.tmx(name="town.tmx")
    document, made = TiledFolderDocument(desk.folder), ruled(["13", "31"], rule("wall", WALL, 1))
    project = document.project.swap(assets=document.project.assets.merged(made.assets))
    document.commit(
        "Add", project.put(*made.tilesets.values(), *made.maps.values(), *made.rule_sets.values())
    )
    document.save()
    for number in (2, 3):
        document = TiledFolderDocument(desk.folder)
        (rule_set,), project = document.project.rule_sets.values(), document.project
        (game_map,) = (each for each in project.maps.values() if each.name == "Field")
        assert [bool(layer.rules) for layer in game_map.all_layers] == [False, True]
        assert difference(picture(project, game_map), picture(made)) == 0
        made = ruled(["13", "31"], rule("wall", WALL, number))
        art = rule_set.tilesets[0]
        groups = rewrite(made.rule_sets["rules"], lambda use, art=art: art).groups
        document.commit("Edit", project.put(rule_set.evolve(groups=groups)))
        document.save()
    (file,) = (each for each in desk.folder.glob("*.tmx") if each.stem != "town")
    assert file.read_text("utf-8").count("(by rules)") == 1
    without_our_marks(desk.folder)
    game_map = desk.bring(file)
    assert difference(picture(desk.project, game_map), picture(made)) == 0


def scattered():
    """With more offsets than a map can have layers."""
    jitter = {"jitter_from": (-6, -6), "jitter_to": (6, 6), "stops": False}
    mirrored = [PatternCell(at=(1, 0), value=WALL)]
    leaves = rule("leaves", 0, 9, pattern=mirrored, flip_x=True, opacity=0.5, **jitter)
    return ruled(
        ["1313131313"] * 9, leaves, rule("stones", 0, tile(10, flip=5), **jitter), rule("floor", 0, 0)
    )


def test_tiles_that_layers_cannot_hold_go_out_as_objects(qapp, desk, tmp_path):
    export_folder(scattered(), "tiled", tmp_path / "out")
    assert desk.bring(tmp_path / "out/field.tmx").objects == ()
    desk.start_anew()
    without_our_marks(tmp_path / "out")
    assert len(desk.bring(tmp_path / "out/field.tmx").objects) > 90
    assert difference(picture(desk.project), picture(scattered())) <= 2


def test_tiles_that_layers_cannot_hold_stay_together_when_they_are_made_plain(qapp):
    project = scattered()
    baked = bake_layer(project, project.maps["field"], project.maps["field"].layer("drawn"))
    assert [layer.rules for layer in baked.tiles] == [None, None]
    assert difference(picture(project, baked), picture(project)) == 0
