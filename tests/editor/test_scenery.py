"""The starter's rules for countryside, cave and town."""

import random
from itertools import product

import pytest

from editor.analysis.checks import find_problems
from editor.document.edits.map_edits import new_map, put_part
from editor.document.edits.rule_copying import copy_rules
from editor.document.edits.rule_layers import with_rule_layers
from editor.document.edits.subjects import Tiles
from editor.document.edits.value_edits import value_cell, values_of
from editor.document.edits.value_tags import rename_tag
from editor.shipped_projects import bare_project, starter_project
from editor.shipped_scenery import SCENERY_NAMES, scenery_rule_sets, with_scenery
from engine.model.autotiling.cell_by_cell import CellReader
from engine.model.autotiling.jobs import job_of
from engine.model.cells import unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.ground import ground_at
from engine.model.layers import Depth
from engine.storage.stripping.stripper import Stripper

pytestmark = pytest.mark.slow
WIDTH, HEIGHT = 22, 14
CELLS = list(product(range(WIDTH), range(HEIGHT)))


def scribbled(name, names_by_cell, project=None):
    rule_sets = scenery_rule_sets(name)
    project = with_scenery(project or bare_project(""), rule_sets)
    game_map = with_rule_layers(project, new_map("Scribble", WIDTH, HEIGHT), rule_sets)
    layer = game_map.tiles[0]
    numbers = {value.name: value.number for value in values_of(project.tilesets[layer.values])}
    game_map, _ = value_cell(game_map, layer.values, 1)
    cells = {at: value_cell(game_map, layer.values, numbers[each])[1] for at, each in names_by_cell.items()}
    game_map = put_part(game_map, layer.evolve(cells=layer.cells.with_cells(cells)))
    return project.put(game_map), game_map


def blocks(seed, *names):
    dice, cells = random.Random(seed), {}
    for name in names:
        left, top, width, height = (dice.randrange(n) for n in (WIDTH, HEIGHT, 14, 5))
        cells |= {(x, y): name for x, y in CELLS if 0 <= x - left <= width and 0 <= y - top <= height}
    return cells | {dice.choice(CELLS): dice.choice(names) for _ in range(8)}


@pytest.mark.parametrize("name", SCENERY_NAMES)
def test_a_project_takes_a_kind_whole_and_its_tall_things_stand_among_the_actors(name):
    project, game_map = scribbled(name, {})
    assert [layer.depth for layer in game_map.tiles if layer.rules] == [
        Depth.BELOW_ACTORS,
        Depth.AMONG_ACTORS,
    ]
    assert game_map.cell_size == (16, 16)
    assert not [str(each) for each in find_problems(project) if each.code.startswith(("broken", "missing"))]


def test_taking_a_kind_keeps_the_designer_s_files_and_changes():
    project = bare_project("")
    project = project.evolve(assets=project.assets.set("assets/tilesets/town.png", b"mine"))
    project = with_scenery(project, scenery_rule_sets("Town"))
    flat = project.rule_sets[scenery_rule_sets("Town")[0].id]
    assert project.assets["assets/tilesets/town.png"] == b"mine"
    assert project.assets[project.tilesets[flat.tilesets[0]].sheet.art_path].startswith(b"\x89PNG")
    changed = project.put(flat.evolve(groups=()))
    assert with_scenery(changed, scenery_rule_sets("Town")) == changed


@pytest.mark.parametrize("seed", range(6))
def test_each_cell_of_a_block_s_lower_edge_is_built_on_once_and_nothing_outside_it(seed):
    cells = blocks(seed, *["House"] * 4) | {(x + n, x): "House" for x in range(9) for n in range(seed + 1)}
    project, game_map = scribbled("Town", cells)
    layer = [layer for layer in game_map.tiles if layer.rules][1]
    rule_set, reader = project.rule_sets[layer.rules.rule_set], CellReader(*job_of(project, game_map, layer))
    built = []
    for tile in (tile for cell in CELLS for tile in reader.tiles_from(*cell)):
        if tile.rule in rule_set.groups[0].rules:
            width = project.tilesets[rule_set.tilesets[0]].tile(unpack_tile(tile.cell)[1]).art_resolution.x
            built += [((tile.corner.x + x) // 16, tile.corner.y // 16) for x in range(0, width, 16)]
    assert len(built) == len(set(built))
    assert {(x, y) for x, y in cells if (x, y + 1) not in cells} <= set(built) <= cells.keys()


@pytest.mark.parametrize(
    ("name", "ways", "barriers"),
    [
        ("Countryside", ("Path", "Bridge", "Grass"), ("Wood", "Water", "Cliff")),
        ("Cave", ("Floor", "Bridge"), ("Water", "Lava", "Rock", "Crystals", "Stalagmites")),
        ("Town", ("Street", "Bridge", "Grass"), ("House", "Wood", "Water")),
    ],
)
def test_one_can_walk_where_it_looks_so(name, ways, barriers):
    cells = blocks(3, *barriers, *ways)
    project, game_map = scribbled(name, cells)
    free = {cell for cell in CELLS if ground_at(project, game_map, OrderedPair(*cell)).passability == 0}
    assert free & cells.keys() == {cell for cell in cells if cells[cell] in ways}
    bare = set(CELLS) - cells.keys()
    if name == "Cave":
        assert not free & bare
    else:
        assert len(bare - free) < len(bare) / 10


def test_a_game_holds_only_the_scenery_that_it_shows():
    project = starter_project("")
    before = Stripper().game(project).assets.keys()
    for name in SCENERY_NAMES:
        project = with_scenery(project, scenery_rule_sets(name))
    assert Stripper().game(project).assets.keys() == before
    project, game_map = scribbled("Cave", {(10, 7): "Floor"}, project)
    start = project.settings.start.evolve(map=game_map.id, position=OrderedPair(10, 7))
    game = Stripper().game(project.with_settings(start=start))
    added = {path for path in game.assets.keys() - before if "tilesets" in path and "spires" not in path}
    assert not game.rule_sets and added == {"assets/tilesets/cave.png"}


def asked_tags(project):
    return {cell.group for each in project.rule_sets.values() for rule in each.rules for cell in rule.pattern}


def test_rules_follow_a_tag_that_is_renamed_or_typed_over():
    project, game_map = scribbled("Cave", {})
    values = project.tilesets[game_map.tiles[0].values]
    renamed = rename_tag(project, values, "gap", "chasm")
    assert asked_tags(renamed) == {"", "open", "way", "wet", "chasm"}
    assert [each.name for each in values_of(renamed.tilesets[values.id]) if "chasm" in each.groups] == [
        "Water",
        "Lava",
    ]
    water = Tiles(values.id, (values.tiles[1].place,))
    for typed in ("we", "w", "", "w", "wa", "way", "wayw", "wayward"):
        tags = tuple(filter(None, ("open", typed, "gap")))
        project = water.write(project, [water.read(project)[0].evolve(tags=tags)])
    assert asked_tags(project) == {"", "open", "way", "wayward", "gap"}
    shared = water.write(project, [water.read(project)[0].evolve(tags=("open", "wayward", "hole"))])
    assert shared.rule_sets == project.rule_sets


def test_rules_that_are_copied_to_other_values_ask_for_the_same_names():
    (country, _), (cave, _) = scenery_rule_sets("Countryside"), scenery_rule_sets("Cave")
    project = with_scenery(bare_project(""), [country, cave])
    bridges = next(group for group in cave.groups if group.name == "Bridges")
    project = copy_rules(project, cave, bridges, country)
    planks = next(rule for rule in project.rule_sets[country.id].groups[0].rules if rule.name == "Planks")
    values = {value.name: value for value in values_of(project.tilesets[country.values])}
    assert [cell.value for cell in planks.pattern] == [values["Bridge"].number] == [5]
    assert (values["Water"].groups, values["Lava"].groups, len(values)) == (("wet", "gap"), ("gap",), 7)
    assert project.rule_sets[cave.id] == cave
