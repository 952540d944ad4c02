"""LDtk's rules come in alive. Expected tiles are worked out here, with JavaScript's arithmetic."""

import copy
import ctypes

import pytest

from editor.analysis.checks import find_problems
from editor.document.autotiling.free_tiles import tiles_of_planes
from editor.document.document import Document
from editor.document.edits.map_edits import put_part
from editor.formats.importing.again import Updating
from engine.model.autotiling.redrawing import forget_other_drawings
from engine.model.cells import unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.rule_sets import RuleSet
from tests.formats.test_ldtk import DEFINITIONS, VALUES, layer, level, project

ANYTHING = 1000001


def rule(uid, pattern, *choices, **fields):
    size = round(len(pattern) ** 0.5)
    usual = {"uid": uid, "size": size, "pattern": pattern, "tileRectsIds": choices, "breakOnMatch": True}
    return usual | fields


def group(uid, *rules, **fields):
    return {"uid": uid, "name": f"Group {uid}", "rules": rules, **fields}


def ruled_file(desk, *groups, values=(1, 0, 2, 0, 0, 1), definition=(), instance=(), others=(), **fields):
    definitions = copy.deepcopy(DEFINITIONS)
    definitions["layers"][0] |= {"autoRuleGroups": groups, "tilesetDefUid": 7, **dict(definition)}
    definitions["tilesets"][0]["cachedPixelData"] = {"opaqueTiles": "10000000"}
    definitions["levelFields"] = [{"uid": 40, "identifier": "biomes", "__type": "Array<LocalEnum.Biome>"}]
    grid = layer("IntGrid", "Grid", intGridCsv=values, **{"seed": 77, **dict(instance)})
    biomes = {"__identifier": "biomes", "__type": "Array<LocalEnum.Biome>", "__value": ["Snow", "Cave"]}
    return project(desk, level(*others, grid, fieldInstances=[biomes]), definitions=definitions, **fields)


def drawn(desk):
    """In the order of drawing: each tile's pixel, number and flips."""
    game_map = with_drawn_tiles(desk.project, desk.maps[0])
    (ruled,) = [each for each in game_map.tiles if each.name == "Grid"]
    tiles = ((each, unpack_tile(each.cell)) for each in tiles_of_planes(ruled.drawn, game_map.cell_size))
    return [(each.x, each.y, place.x, int(flip)) for each, (_, place, flip) in tiles]


def javascript_roll(seed, x, y, sides):
    mixed = ctypes.c_int32(seed + x * 374761393 + y * 668265263).value
    mixed = ctypes.c_int32(int(float(mixed ^ (mixed >> 13)) * 1274126177.0)).value
    return (mixed ^ (mixed >> 16)) % sides


def test_one_layer_is_a_value_layer_and_a_rule_layer_that_follows_it(desk):
    game_map = desk.bring(ruled_file(desk, group(3, rule(4, [1], [5]), rule(5, [-ANYTHING], [1]))))
    values, ruled = game_map.tiles
    assert (values.in_game, ruled.rules.source, ruled.cells.is_empty(), ruled.drawn) == (
        False,
        values.id,
        True,
        (),
    )
    assert drawn(desk) == [(0, 0, 5, 0), (16, 0, 1, 0), (0, 16, 1, 0), (16, 16, 1, 0), (32, 16, 5, 0)]
    assert desk.walls(game_map) == ["#01", "00#"]
    assert "you see what its rules draw" in desk.notes
    desk.maps[0] = put_part(game_map, values.evolve(cells=values.cells.with_cells({(0, 0): 0})))
    assert drawn(desk)[0] == (0, 0, 1, 0)


def test_chance_choices_and_offsets_follow_the_seeds(desk):
    scatter = rule(9, [0], [1], [2], [3], chance=0.6, tileRandomXMin=-2, tileRandomXMax=3, tileYOffset=1)
    desk.bring(ruled_file(desk, group(3, scatter)))
    cells = [(x, y) for y in range(2) for x in range(3) if javascript_roll(86, x, y, 100) < 60]
    assert 0 < len(cells) < 6
    assert drawn(desk) == [
        (16 * x - 2 + javascript_roll(86, x, y, 6), 16 * y + 1, 1 + javascript_roll(86, x, y, 3), 0)
        for x, y in cells
    ]


def test_a_stamp_hangs_by_its_pivot_and_is_mirrored_with_its_pattern(desk):
    beside_water = rule(4, [0, 0, 0, 0, 0, 2, 0, 0, 0], [2, 3], tileMode="Stamp", pivotX=0.5, flipX=True)
    desk.bring(ruled_file(desk, group(3, beside_water), values=(0, 2, 0, 0, 0, 0)))
    assert sorted(drawn(desk)) == [(-8, 0, 2, 0), (8, 0, 3, 0), (24, 0, 3, 4), (40, 0, 2, 4)]


@pytest.mark.parametrize(("version", "flips"), [("1.5.3", [0, 4]), ("1.2.5", [0])])
def test_before_1_3_only_the_first_mirror_drew(desk, version, flips):
    between = rule(4, [0, 0, 0, 1, -1, 0, 0, 0, 0], [2], flipX=True, breakOnMatch=False)
    desk.bring(ruled_file(desk, group(3, between), values=(1, 0, 1, 0, 0, 0), jsonVersion=version))
    assert drawn(desk) == [(16, 0, 2, flip) for flip in flips]


def test_stored_tiles_of_an_earlier_version_make_the_rules_draw_as_that_did(desk):
    between = rule(4, [0, 0, 0, 1, -1, 0, 0, 0, 0], [2], flipX=True, breakOnMatch=False)
    stored = {"autoLayerTiles": [{"px": [16, 0], "src": [32, 0]}]}
    game_map = desk.bring(ruled_file(desk, group(3, between), values=(1, 0, 1, 0, 0, 0), instance=stored))
    assert (drawn(desk), game_map.tiles[1].drawn) == ([(16, 0, 2, 0)], ())


def test_an_opaque_tile_stops_later_rules(desk):
    rules = (
        rule(4, [1], [0], breakOnMatch=False),
        rule(5, [2], [1], breakOnMatch=False),
        rule(6, [ANYTHING], [3]),
    )
    desk.bring(ruled_file(desk, group(3, *rules), values=(1, 2, 0, 0, 0, 0)))
    assert drawn(desk) == [(0, 0, 0, 0), (16, 0, 3, 0), (16, 0, 1, 0)]


def test_optional_groups_biomes_groups_of_values_and_a_layer_that_keeps_rules_away(desk):
    def drawing(number, pattern=1, **fields):
        return group(number, rule(10 + number, [pattern], [number], breakOnMatch=False), **fields)

    groups = [
        drawing(1, isOptional=True, active=False),
        drawing(2, isOptional=True),
        drawing(3, requiredBiomeValues=["Sand", "Snow"]),
        drawing(4, requiredBiomeValues=["Sand", "Snow"], biomeRequirementMode=1),
        drawing(5, 3000),
        drawing(6, 1000),
    ]
    definition = {
        "biomeFieldUid": 40,
        "autoTilesKilledByOtherLayerUid": 2,
        "intGridValues": [VALUES[0] | {"groupUid": 2}, VALUES[1]],
        "intGridValuesGroups": [{"uid": 2}],
    }
    cover = layer(name="Cover", layerDefUid=2, gridTiles=[{"px": [32, 16], "src": [0, 0]}])
    desk.bring(
        ruled_file(desk, *groups, definition=definition, instance={"optionalRules": [1]}, others=[cover])
    )
    assert drawn(desk) == [(0, 0, 6, 0), (0, 0, 3, 0), (0, 0, 1, 0), (32, 0, 5, 0)]


def test_rules_on_a_coarser_grid_than_the_map_s_draw_by_their_own(desk):
    fine = layer(name="Fine", size=8, gridTiles=[{"px": [8 * n, 0], "src": [0, 0]} for n in range(6)])
    game_map = desk.bring(ruled_file(desk, group(3, rule(4, [1], [5])), others=[fine]))
    assert game_map.cell_size == (8, 8)
    assert drawn(desk) == [(0, 8, 5, 0), (32, 24, 5, 0)]  # each stands on the bottom left of four cells


def test_stored_tiles_that_no_version_gives_show_until_the_values_are_painted(desk):
    stored = {"autoLayerTiles": [{"px": [19, 2], "src": [96, 0]}]}
    game_map = desk.bring(ruled_file(desk, group(3, rule(4, [1], [5])), instance=stored))
    assert drawn(desk) == [(19, 2, 6, 0)]
    assert "differ from what its rules draw, in 3 places" in desk.notes
    assert "stored-tiles" in [problem.code for problem in find_problems(desk.project)]
    document, values = Document(desk.project), game_map.tiles[0]
    document.commit("Rename", document.project.put(game_map.evolve(name="Grotto")))
    assert document.project.maps[game_map.id].tiles[1].drawn
    erased = put_part(game_map, values.evolve(cells=values.cells.with_cells({(0, 0): 0})))
    document.commit("Erase", document.project.put(erased))
    desk.maps[0] = document.project.maps[game_map.id]
    assert drawn(desk) == [(32, 16, 5, 0)]


def test_damaged_rules_leave_the_stored_tiles(desk):
    stored = {"autoLayerTiles": [{"px": [16, 0], "src": [96, 0]}]}
    game_map = desk.bring(ruled_file(desk, group(3, rule(4, [1], [5], size=3)), instance=stored))
    assert (game_map.tiles[1].rules, unpack_tile(game_map.tiles[1].cells.get(1, 0))[1]) == (None, (6, 0))
    assert "the pattern of rule 4 is not 3 by 3" in desk.notes


def test_importing_again_keeps_work_done_here_and_takes_the_file_s_new_rules(desk):
    file = ruled_file(desk, group(3, rule(4, [1], [5])))
    game_map = desk.bring(file)
    values, (rule_set,) = game_map.tiles[0], desk.project.rule_sets.values()
    erased = put_part(game_map, values.evolve(cells=values.cells.with_cells({(0, 0): 0})))
    desk.project = desk.project.put(erased, rule_set.evolve(name="Mine"))
    desk.bring(
        ruled_file(desk, group(3, rule(4, [1], [5])), values=(1, 1, 2, 0, 0, 1)), updating=Updating.SAME_PLACE
    )
    assert ([each.name for each in desk.project.rule_sets.values()], drawn(desk)) == (
        ["Mine"],
        [(16, 0, 5, 0), (32, 16, 5, 0)],
    )
    for number in (6, 7):
        desk.bring(
            ruled_file(desk, group(3, rule(4, [1], [number])), values=(1, 1, 2, 0, 0, 1)),
            updating=Updating.SAME_PLACE,
        )
        assert drawn(desk) == [(16, 0, number, 0), (32, 16, number, 0)]
    assert sorted(each.name for each in desk.project.rule_sets.values()) == [
        "Grid",
        "Mine (before the import)",
    ]
    assert (len(desk.project.maps), len(desk.project.tilesets), desk.project.conflicts) == (1, 2, {})


@pytest.fixture(params=["engine.model.autotiling.cell_by_cell", "editor.document.autotiling.evaluator"])
def either_evaluator(request, monkeypatch):
    monkeypatch.setattr(RuleSet, "evaluator", request.param)
    forget_other_drawings(())


def paint(desk, cell, like=None):
    """Gives a cell the value of another, or none."""
    values = desk.maps[0].tiles[0]
    cells = values.cells.with_cells({cell: values.cells.get(*like) if like else 0})
    desk.maps[0] = put_part(desk.maps[0], values.evolve(cells=cells))


def test_values_that_an_offset_brings_in_from_past_the_map_are_drawn(desk, either_evaluator):
    moved = {"__cWid": 4, "__cHei": 3, "__pxTotalOffsetX": -8, "__pxTotalOffsetY": -8}
    rules = rule(4, [1], [5]), rule(5, [0, 0, 0, 0, 0, 2, 0, 0, 0], [6])
    values = (1, 0, 0, 2, 0, 0, 1, 1, 0, 1, 0, 0)
    game_map = desk.bring(ruled_file(desk, group(3, *rules), values=values, instance=moved))
    assert (game_map.size, "left out" in desk.notes) == ((3, 2), False)
    assert sorted(drawn(desk)) == [
        (0, 0, 5, 0),
        (16, 32, 5, 0),
        (32, 0, 6, 0),
        (32, 16, 5, 0),
        (48, 16, 5, 0),
    ]
    paint(desk, (2, 1))
    assert sorted(drawn(desk)) == [(0, 0, 5, 0), (16, 32, 5, 0), (32, 0, 6, 0)]


def test_values_too_far_past_the_map_are_reported(desk):
    moved = {"__cWid": 30, "__pxTotalOffsetX": -27 * 16}
    desk.bring(ruled_file(desk, group(3, rule(4, [1], [5])), values=[0] * 59 + [1], instance=moved))
    assert "puts 1 value of “Grid” too far past the map" in desk.notes


UNDER_A_WALL = rule(4, [0, 1, 0, 0, 0, 0, 0, 0, 0], [5], outOfBoundsValue=1)


@pytest.mark.parametrize(("version", "count"), [("1.5.3", 0), ("1.4.1", 3)])
def test_since_1_5_a_value_that_lies_only_past_the_edge_fits_no_rule(desk, either_evaluator, version, count):
    desk.bring(ruled_file(desk, group(3, UNDER_A_WALL), values=[0] * 6, jsonVersion=version))
    assert len(drawn(desk)) == count


def test_a_value_past_the_edge_counts_near_the_squares_where_it_is_painted(desk, either_evaluator):
    definitions = copy.deepcopy(DEFINITIONS)
    definitions["layers"][0] |= {"autoRuleGroups": [group(3, UNDER_A_WALL)], "tilesetDefUid": 7}
    grid = layer("IntGrid", "Grid", intGridCsv=[0] * 50 + [1] + [0] * 49) | {"__cWid": 50}
    desk.bring(project(desk, level(grid) | {"pxWid": 800}, definitions=definitions))

    def columns():
        return sorted(x // 16 for x, *_ in drawn(desk))

    assert columns() == [*range(11)]
    paint(desk, (38, 1), like=(0, 1))
    assert columns() == [*range(11), *range(29, 41)]
    paint(desk, (0, 1))
    assert columns() == [*range(29, 41)]
