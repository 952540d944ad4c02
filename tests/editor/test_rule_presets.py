import random

import numpy as np
import pytest

from editor.document.blocks import read_whole
from editor.document.edits import rule_set_edits as edits
from editor.document.edits.map_edits import new_map
from editor.document.edits.rule_layers import block_side, with_rule_layer
from editor.document.edits.value_removal import delete_value
from editor.painting import rule_presets as presets
from editor.painting.inks import PatternInk
from editor.painting.regions import Region
from editor.painting.rule_from_example import rule_from_example
from editor.painting.stamping import put_stamp
from editor.painting.stamps import tile_stamp
from editor.painting.strokes import Stroke, ToolContext, paint
from editor.painting.surfaces import RefusedError, TileSurface, WholeSurface
from editor.painting.terrain import paint_terrain
from editor.painting.terrain_sets import Terrain
from editor.painting.tools import brush
from engine.model import tiles
from engine.model.cells import unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.rule_sets import PatternCell, value_place
from engine.scene.draw import Rect
from tests.rule_maps import WALL, rule, ruled, tile

IS_WALL = PatternCell(value=WALL)


def drawn(project, *groups):
    """The topmost tile of each cell, as its number in hexadecimal."""
    if groups:
        project = project.put(project.rule_sets["rules"].evolve(groups=groups))
    return [
        " ".join(f"{p.y * 4 + p.x:x}" if p else "." for p in row).replace(" ", "") for row in places(project)
    ]


def places(project):
    layer = with_drawn_tiles(project, project.maps["field"]).layer("drawn")
    top = np.zeros((layer.cells.height, layer.cells.width), np.uint32)
    for plane in layer.drawn:
        top = np.where(read_whole(plane.cells) != 0, read_whole(plane.cells), top)
    return [[unpack_tile(cell)[1] if cell else None for cell in row] for row in top.tolist()]


def block(*rows):
    return [[tile(number).tile for number in row] for row in rows]


@pytest.mark.parametrize(
    ("matches", "shapes"),
    [("mixed", tiles.BLOB_SHAPES), ("mixed", tiles.BLOB_SHAPES[::3]), ("edge", tiles.EDGE_SHAPES)],
)
def test_edges_of_a_terrain_give_the_tiles_that_painting_it_gives(matches, shapes):
    dice = random.Random(len(shapes))
    numbers = [[int(dice.random() < 0.7) for _ in range(20)] for _ in range(20)]
    marks = [
        tiles.TerrainTile(place=(n % 8, n // 8), around=tiles.marks_for(shape, 1), centre=1)
        for n, shape in enumerate(shapes)
    ]
    terrain_set = tiles.TerrainSet(
        name="", matches=matches, kinds=[tiles.TerrainKind(name="Rock")], tiles=marks
    )
    project, terrain = ruled(numbers), Terrain("art", 0, 1)
    project = project.put(project.tilesets["art"].evolve(terrains=[terrain_set]))
    plain, cells = new_map("", 20, 20), Region(Rect(0, 0, 20, 20), np.array(numbers, bool))
    by_hand = read_whole(paint_terrain(project, plain, plain.tiles[0].id, cells, terrain).tiles[0].cells)
    group = presets.edges_of_terrain(project, "Rock", IS_WALL, terrain)
    project = project.put(project.rule_sets["rules"].evolve(groups=[group]))
    assert places(project) == [
        [unpack_tile(cell)[1] if cell else None for cell in row] for row in by_hand.tolist()
    ]


def test_a_patch_faces_and_shadows_lie_where_a_painter_would_put_them():
    project = ruled(["00000", "01110", "01110", "01110", "00000"])
    patch = presets.edges_of_patch(project, "", IS_WALL, block((0, 1, 2), (4, 5, 6), (8, 9, 10)))
    assert drawn(project, patch) == [".....", ".012.", ".456.", ".89a.", "....."]
    faces = presets.wall_faces(project, "", IS_WALL, block((1, 2, 3), (5, 6, 7)))
    assert drawn(project, faces) == [".....", ".....", ".123.", ".567.", "....."]
    project, shadows = presets.cast_shadows(project, "", IS_WALL, "both")
    assert drawn(project, shadows) == [".....", "....5", "....5", "....5", ".3331"]
    with pytest.raises(ValueError, match="at least 3 by 3"):
        presets.edges_of_patch(project, "", IS_WALL, block((0, 1), (4, 5)))


@pytest.mark.parametrize("stamped", [(8, 9, 12, 13), (8, 12), (8, 9, 10, 12, 13, 14)])
def test_scattered_stamps_stay_whole_and_on_their_value(stamped):
    numbers = [[int(0 < x < 15 and 0 < y < 15 and (x, y) != (7, 7)) for x in range(16)] for y in range(16)]
    project = ruled(numbers)
    tree = presets.stamp(project, [tile(number).tile for number in stamped])
    rows = drawn(project, presets.scatter("", IS_WALL, [tree], chance=100))
    (count,) = {"".join(rows).count(f"{number:x}") for number in stamped}
    assert count > 15
    assert all(numbers[y][x] for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != ".")


def test_presets_are_put_in_their_natural_order():
    project = ruled(["1"])
    outputs = presets.choices(project, block([0])[0])
    rule_set = project.rule_sets["rules"].evolve(groups=[])
    for group in (
        presets.scatter("flowers", IS_WALL, outputs),
        presets.ground("grass", None, outputs),
        presets.edges_of_patch(project, "pond", IS_WALL, block((0, 1, 2), (4, 5, 6), (8, 9, 10))),
    ):
        rule_set = presets.with_group(rule_set, group)
    assert [group.name for group in rule_set.groups] == ["flowers", "pond", "grass"]


def test_an_after_from_elsewhere_is_laid_on_the_before():
    project = ruled(["0000000", "0120000", "0000120", "0210000"])
    game_map, after = project.maps["field"], Region.of(Rect(5, 0, 2, 1))
    layers, before = (game_map.layer("drawn"), game_map.layer("values")), Region.of(Rect(1, 1, 2, 1))
    with pytest.raises(RefusedError, match="No tile is painted"):
        rule_from_example(project, game_map, *layers, before, after)
    pair = tile_stamp("art", [OrderedPair(2, 0), OrderedPair(3, 0)])
    painted = put_stamp(project, game_map, "drawn", after, pair, lambda cells: cells)
    made = rule_from_example(project, painted, painted.layer("drawn"), layers[1], before, after)
    assert drawn(project, edits.new_group("", [made])) == [".......", ".23....", "....23.", "......."]


def test_values_pasted_on_a_plain_map_bring_their_layer_and_rules_and_never_mix_with_tiles():
    project = ruled(["12"], rule("stone", WALL, 5))
    cells = Region.of(Rect(0, 0, 2, 1))
    copied = WholeSurface("values").lift(project, project.maps["field"], cells)
    plain = new_map("", 2, 1)
    pasted = put_stamp(project, plain, plain.tiles[0].id, cells, copied, lambda cells: cells)
    assert [bool(layer.values) for layer in pasted.tiles if not layer.cells.is_empty()] == [True]
    assert unpack_tile(with_drawn_tiles(project, pasted).tiles[1].drawn[0].cells.get(0, 0))[1] == (1, 1)
    with pytest.raises(RefusedError, match="holds values"):
        put_stamp(
            project, pasted, pasted.tiles[0].id, cells, tile_stamp("art", [OrderedPair(0, 0)]), lambda c: c
        )


def test_a_group_that_is_turned_off_for_one_map_stays_on_for_the_others():
    project = ruled(["1"], rule("stone", WALL, 5))
    other, layer = with_rule_layer(project, new_map("Other", 1, 1), project.rule_sets["rules"])
    project = edits.turned_here(project.put(other), other, layer, project.rule_sets["rules"].groups[0], False)
    assert drawn(project) == ["5"]
    assert not edits.is_on(project.maps[other.id].layer(layer.id), project.rule_sets["rules"].groups[0])


def test_a_rule_steps_through_all_groups_and_back():
    a, b, c = (rule(name, WALL) for name in "abc")
    groups = [edits.new_group(name, rules) for name, rules in (("x", [a, b]), ("y", []), ("z", [c]))]
    rule_set, seen = ruled(["1"]).rule_sets["rules"].evolve(groups=groups), []
    for down in [True] * 5 + [False] * 5:
        rule_set = edits.stepped(rule_set, a, down)
        seen.append("|".join("".join(each.id for each in group.rules) for group in rule_set.groups))
    assert seen == ["ba||c", "b|a|c", "b||ac", "b||ca", "b||ca", "b||ac", "b|a|c", "ba||c", "ab||c", "ab||c"]


def test_a_deleted_value_leaves_the_maps_and_no_rule_draws_more_for_it():
    beside = [PatternCell(value=2), PatternCell(at=(1, 0), value=WALL, negated=True)]
    project = ruled(["0122"], rule("stone", WALL, 5), rule("wave", 2, 6, pattern=beside))
    project = delete_value(project, project.tilesets["meanings"], WALL)
    assert drawn(project) == ["..66"]
    assert project.maps["field"].layer("values").cells.get(1, 0) == 0


def test_a_corner_terrain_keeps_within_the_painted_cells_and_a_lone_cell_still_shows():
    """A tile's number has a bit for each of its corners, clockwise from the top right."""
    marks = [
        tiles.TerrainTile(place=(n % 4, n // 4), around=[at % 2 * (n >> at // 2 & 1) for at in range(8)])
        for n in range(1, 16)
    ]
    sand = tiles.TerrainSet(name="", matches="corner", kinds=[tiles.TerrainKind(name="Sand")], tiles=marks)
    project = ruled(["0000000", "0111000", "0111010", "0111000", "0000000"])
    project = project.put(project.tilesets["art"].evolve(terrains=[sand]))
    group = presets.edges_of_terrain(project, "Sand", IS_WALL, Terrain("art", 0, 1))
    assert drawn(project, group)[1:4] == [".264...", ".3fc.f.", ".198..."]


def test_where_rules_take_blocks_for_cells_so_do_the_brush_and_an_example():
    project = ruled(["110000", "110000", "000000", "000000"], span=2)
    game_map, dab = project.maps["field"], Stroke.at(OrderedPair(4, 2))
    ink = PatternInk("values", tile_stamp("meanings", [value_place(WALL)]))
    context = ToolContext(
        project, TileSurface("values"), ink, span=block_side(game_map, game_map.layer("values"))
    )
    game_map = paint(brush.TOOL, context, game_map, dab)
    lamp, cell = tile_stamp("art", [OrderedPair(3, 0)]), Region.of(Rect(1, 0, 1, 1))
    painted = put_stamp(project, game_map, "drawn", cell, lamp, lambda cells: cells)
    made = rule_from_example(project, painted, painted.layer("drawn"), painted.layer("values"), cell, cell)
    assert drawn(project.put(game_map), edits.new_group("", [made])) == [
        ".3....",
        "......",
        ".....3",
        "......",
    ]
