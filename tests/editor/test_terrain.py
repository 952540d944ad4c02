from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from editor.document.blocks import whole
from editor.document.edits import terrain_edits
from editor.document.edits.map_edits import new_map, with_cells
from editor.media.assets import tile_pixels
from editor.painting.inks import TerrainInk
from editor.painting.regions import Region
from editor.painting.strokes import Stroke, ToolContext, paint
from editor.painting.surfaces import RefusedError, TileSurface
from editor.painting.terrain import paint_terrain, terrain_of
from editor.painting.terrain_sets import Terrain, coverage, owner_of, shape_of, terrains_of
from editor.painting.tools import brush, fill
from editor.shipped_projects import starter_project
from engine import OrderedPair
from engine.model.cells import pack_tile, unpack_tile
from engine.model.tiles import (
    AROUND,
    BLOB_SHAPES,
    EDGE_SHAPES,
    TerrainKind,
    TerrainSet,
    TerrainTile,
    marks_for,
    settled,
)
from engine.scene.draw import Rect
from tests.worlds import png, world

SIDE = 9
cells = st.lists(
    st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1)), min_size=1, max_size=25, unique=True
)
starter = cache(lambda: starter_project(""))


def corners(*kinds):
    return tuple(kind for corner in kinds for kind in (0, corner))


def between(one, other, diagonals=True):
    every = product((one, other), repeat=4)
    return [
        corners(*each)
        for each in every
        if any(each) and (diagonals or each[:2] != each[2:] or each[0] == each[1])
    ]


# Each is a type, and the marks of its tiles with their owners. Every tile is there twice, as variants.
SETS = {
    "47 tiles": ("mixed", [(marks_for(shape, k), k) for k in (1, 2) for shape in BLOB_SHAPES]),
    "16 tiles": ("edge", [(marks_for(shape, k), k) for k in (1, 2) for shape in EDGE_SHAPES]),
    "Wang blob on a ground": (
        "mixed",
        [(tuple(kind or 1 for kind in marks_for(shape, 2)), 0) for shape in BLOB_SHAPES],
    ),
    "corners on nothing": ("corner", [(marks, 0) for marks in between(2, 0) + between(1, 0)]),
    "corners without diagonals": ("corner", [(marks, 0) for marks in between(1, 2, diagonals=False)]),
    "corners in a chain": ("corner", [(marks, 0) for marks in between(1, 3) + between(3, 2) + between(1, 4)]),
}


COLOURS = {1: (220, 200, 120, 255), 2: (20, 60, 220, 255), 3: (120, 70, 20, 255), 4: (250, 250, 250, 255)}
GREEN, CLEAR = (40, 160, 40, 255), (0, 0, 0, 0)
GRASS, FLOWER, ROCK = (pack_tile(1, OrderedPair(x, 2)) for x in range(3))


def sheet_for(marks, outside):
    """Two rows of tiles with a colour in each quarter, and under them grass, a flower and a rock."""
    sheet = Image.new("RGBA", (16 * max(3, len(marks)), 48))
    for number, (around, _) in enumerate(marks):
        for kind, (x, y) in zip(around[1::2], ((8, 0), (8, 8), (0, 8), (0, 0)), strict=True):
            for top in (y, y + 16):
                sheet.paste(COLOURS.get(kind, outside), (16 * number + x, top, 16 * number + x + 8, top + 8))
    sheet.paste(GREEN, (0, 32, 48, 48))
    sheet.paste((255, 0, 0, 255), (22, 38, 25, 40))
    sheet.paste((90, 90, 90, 255), (34, 34, 46, 46))
    return png(sheet)


def project_of(matches, marks, outside=CLEAR):
    tiles = [
        TerrainTile(place=(number, variant), around=around, centre=centre)
        for number, (around, centre) in enumerate(marks)
        for variant in range(2)
    ]
    terrain_set = TerrainSet(
        name="Set", matches=matches, kinds=[TerrainKind(name=n) for n in "abcd"], tiles=tiles
    )
    project = world("@").evolve(assets={"assets/tiles.png": sheet_for(marks, outside)})
    return project.put(project.tilesets["tiles"].evolve(terrains=(terrain_set,)))


@cache
def project_with(name, outside=CLEAR):
    return project_of(*SETS[name], outside)


def painted(project, game_map, terrain, *strokes, erase=False):
    for stroke in strokes:
        mask = np.zeros((game_map.height, game_map.width), np.bool_)
        mask[tuple(zip(*(cell[::-1] for cell in stroke), strict=True))] = True
        region = Region.around(whole(game_map.overrides), mask)
        game_map = paint_terrain(project, game_map, game_map.tiles[0].id, region, terrain, erase)
    return game_map


def marks_at(project, game_map, x, y):
    cell = game_map.tiles[0].cells.get(x, y)
    tiles = project.tilesets[game_map.tilesets[0]].terrains[0].tiles
    return next((tile for tile in tiles if cell and tile.place == unpack_tile(cell)[1]), None)


def ground(project):
    everywhere = list(product(range(SIDE), repeat=2))
    return painted(project, new_map("m", SIDE, SIDE), Terrain("tiles", 0, 1), everywhere)


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS)
@given(cells, st.randoms(), st.booleans())
def test_the_order_of_painting_makes_no_difference(name, chosen, chance, on_ground):
    project, terrain = project_with(name), Terrain("tiles", 0, 2)
    before = ground(project) if on_ground else new_map("m", SIDE, SIDE)
    shuffled = chance.sample(chosen, len(chosen))
    at_once, one_by_one = (
        painted(project, before, terrain, chosen),
        painted(project, before, terrain, *zip(shuffled)),
    )
    assert at_once.tiles[0].cells == one_by_one.tiles[0].cells != before.tiles[0].cells


@pytest.mark.slow
@given(cells, st.lists(st.integers(0, 11), min_size=25, max_size=25), st.randoms())
def test_starter_terrains_side_by_side_fit_in_any_order(chosen, kinds, chance):
    project, results = starter(), []
    dabs = list(zip(chosen, kinds, strict=False))
    for order in (dabs, chance.sample(dabs, len(dabs))):
        game_map = new_map("m", SIDE, SIDE)
        for cell, kind in order:
            game_map = painted(project, game_map, terrains_of(*project.tilesets.values())[kind], [cell])
        results.append(game_map.tiles[0].cells)
    assert results[0] == results[1]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "kept"), [("47 tiles", 0xFF), ("16 tiles", 0x55)])
@given(cells, cells)
def test_each_tile_has_edges_just_where_its_terrain_ends(name, kept, chosen, erased):
    project, terrain = project_with(name), Terrain("tiles", 0, 2)
    game_map = painted(
        project, painted(project, new_map("m", SIDE, SIDE), terrain, chosen), terrain, erased, erase=True
    )
    left = set(chosen) - set(erased)
    for x, y in product(range(SIDE), repeat=2):
        beside = [tuple(np.clip((x + dx, y + dy), 0, SIDE - 1)) in left for dx, dy in AROUND]
        shape = settled(sum(alike << bit for bit, alike in enumerate(beside))) & kept
        tile = marks_at(project, game_map, x, y)
        assert (tile and tile.around) == (marks_for(shape, 2) if (x, y) in left else None)


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(st.tuples(st.integers(0, 8), st.integers(0, 8)), st.integers(1, 3)), min_size=1, max_size=8
    )
)
def test_corner_tiles_agree_and_a_terrain_is_put_between_two_that_never_meet(dabs):
    project = project_with("corners in a chain")
    game_map = ground(project)
    for cell, kind in dabs:
        game_map = painted(project, game_map, Terrain("tiles", 0, kind), [cell])
        assert marks_at(project, game_map, *cell).around == corners(*[kind] * 4)
    for x, y in product(range(SIDE - 1), repeat=2):
        here, east, south = (
            marks_at(project, game_map, *at).around for at in ((x, y), (x + 1, y), (x, y + 1))
        )
        assert (here[1], here[3], here[3], here[5]) == (east[7], east[5], south[1], south[7])


EVERYWHERE = list(product(range(SIDE), repeat=2))
SAND, WATER = Terrain("tiles", 0, 1), Terrain("tiles", 0, 2)


def laid(tiles):
    game_map = new_map("m", SIDE, SIDE).evolve(tilesets=("tiles",))
    return with_cells(game_map, game_map.tiles[0], game_map.tiles[0].cells.with_cells(tiles))


def tiles_of(game_map):
    return {cell: game_map.tiles[0].cells.get(*cell) for cell in EVERYWHERE}


@pytest.mark.parametrize("with_art", [True, False])
def test_grass_comes_back_where_sand_has_taken_the_edge_of_water_away(with_art):
    project = project_with("corners on nothing", GREEN)
    project = project if with_art else project.evolve(assets={})
    lawn = laid(dict.fromkeys(EVERYWHERE, GRASS))
    after = painted(project, painted(project, lawn, WATER, [(4, 4)]), SAND, [(3, 4)])
    assert [tiles_of(after)[5, y] for y in (3, 4, 5)] == [GRASS] * 3
    assert tiles_of(after) == tiles_of(painted(project, lawn, SAND, [(3, 4)]))


def test_with_no_grass_on_the_map_it_comes_from_the_sheet():
    project = project_with("corners on nothing", GREEN)
    sea = painted(project, laid({}), WATER, EVERYWHERE)
    assert tiles_of(painted(project, sea, SAND, [(0, 0)], [(0, 4)]))[0, 2] == GRASS


def test_the_eraser_empties_its_own_cells_alone():
    project, lawn = project_with("corners on nothing", GREEN), dict.fromkeys(EVERYWHERE, GRASS)
    pond = painted(project, laid(lawn), WATER, [(4, 4)])
    assert tiles_of(painted(project, pond, WATER, [(4, 4)], erase=True)) == lawn | {(4, 4): 0}


def test_a_see_through_terrain_leaves_nothing_behind_and_spares_what_stands_beside_it():
    project = project_with("corners on nothing")
    pond = painted(project, laid({(5, 5): ROCK}), WATER, [(4, 4)])
    after = painted(project, pond, WATER, [(4, 4)], erase=True)
    assert {cell: tile for cell, tile in tiles_of(after).items() if tile} == {(5, 5): ROCK}


def test_an_edge_replaces_grass_with_a_flower_but_no_rock():
    project = project_with("corners on nothing", GREEN)
    before = laid(dict.fromkeys(EVERYWHERE, GRASS) | {(3, 4): FLOWER, (5, 4): ROCK})
    after = painted(project, before, WATER, [(4, 4)])
    assert (marks_at(project, after, 3, 4).around, tiles_of(after)[5, 4]) == (corners(2, 2, 0, 0), ROCK)


def test_a_tile_placed_by_hand_stays_while_a_stroke_changes_nothing_for_it():
    project = project_with("47 tiles")
    by_hand = tiles_of(painted(project, laid({}), WATER, EVERYWHERE))[0, 0]
    before = painted(project, laid({}), SAND, EVERYWHERE)
    before = laid(tiles_of(before) | {(4, 4): by_hand})
    assert tiles_of(painted(project, before, SAND, [(3, 4)]))[4, 4] == by_hand


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("seed", range(12))
def test_no_stroke_empties_or_damages_a_cell_that_it_was_not_asked_to(name, seed):
    """Odd seeds take half of the set's tiles away, as a sheet that is partly marked has them."""
    chance, (matches, marks) = Random(seed), SETS[name]
    project = project_of(matches, chance.sample(marks, len(marks) // 2) if seed % 2 else marks, GREEN)
    game_map = laid({cell: chance.choices((GRASS, FLOWER, ROCK), (8, 1, 1))[0] for cell in EVERYWHERE})
    for _ in range(12):
        stroke, erase = chance.sample(EVERYWHERE, chance.randint(1, 3)), chance.random() < 0.2
        terrain, before = Terrain("tiles", 0, chance.randint(1, 4)), tiles_of(game_map)
        with suppress(RefusedError):
            game_map = painted(project, game_map, terrain, stroke, erase=erase)
        for (x, y), tile in tiles_of(game_map).items():
            if tile == before[x, y]:
                continue
            distance = min(max(abs(x - across), abs(y - down)) for across, down in stroke)
            assert tile or (erase and distance == 0)
            assert before[x, y] != ROCK or distance == 0
            assert distance <= (4 if matches == "corner" else 1)
            if distance == 0 and not erase:
                assert terrain.kind in ((mark := marks_at(project, game_map, x, y)).centre, *mark.around)


def test_a_wang_tile_belongs_to_the_kind_that_lies_on_the_other():
    for top, under in ((1, 2), (2, 1)):
        arounds = [tuple(k or under for k in marks_for(shape, top)) for shape in (0b1, 0b111, 0b1010101)]
        assert {owner_of(TerrainTile(place=(0, 0), around=around)) for around in arounds} == {top}


@pytest.mark.slow
def test_the_shipped_maps_are_what_the_brush_paints(sample):
    for game_map in (each for each in sample.maps.values() if not any(layer.rules for layer in each.tiles)):
        layer, edged = game_map.tiles[0], 0
        for x, y in product(range(0, game_map.width, 2), range(0, game_map.height, 2)):
            terrain = terrain_of(sample, game_map, layer.cells.get(x, y))
            if terrain and terrain.kind > 1:
                edged += 1
                assert painted(sample, game_map, terrain, [(x, y)]).tiles[0].cells.get(
                    x, y
                ) == layer.cells.get(x, y)
        assert edged


def test_a_fill_takes_a_terrain_with_its_edges_and_a_stroke_holds_together():
    project = project_with("47 tiles")
    game_map, dab = ground(project), Stroke.at(OrderedPair(1, 1))

    def use(tool, kind, stroke):
        layer_id = game_map.tiles[0].id
        context = ToolContext(project, TileSurface(layer_id), TerrainInk(layer_id, Terrain("tiles", 0, kind)))
        return paint(tool.TOOL, context, game_map, stroke)

    game_map = use(brush, 2, dab.to(OrderedPair(4, 4)))
    assert marks_at(project, game_map, 2, 2).around == (2, 0, 2, 0, 0, 0, 0, 0)
    assert use(fill, 1, dab).tiles[0].cells == ground(project).tiles[0].cells


def test_a_terrain_with_no_tile_says_so():
    with pytest.raises(RefusedError, match="No tile is marked"):
        painted(project_with("47 tiles"), new_map("m", 2, 2), Terrain("tiles", 0, 4), [(0, 0)])


def blank(matches):
    return terrain_edits.add_kind(TerrainSet(name="", matches=matches), "Water")


def test_patches_and_holes_mark_the_usual_layouts():
    marked = terrain_edits.mark(blank("mixed"), terrain_edits.patch_marks(Rect(5, 1, 3, 3)), 1)
    marked = terrain_edits.mark(marked, terrain_edits.hole_marks(Rect(8, 1, 2, 2)), 1)
    shipped = {tile.place: tile.around for tile in next(iter(starter().tilesets.values())).terrains[0].tiles}
    assert [tile.around for tile in marked.tiles] == [
        tuple(map(bool, shipped[tile.place])) for tile in marked.tiles
    ]
    assert coverage(marked, 1) == (13, 47)
    sixteen = blank("edge")
    for block in (Rect(0, 0, 3, 3), Rect(3, 0, 1, 3), Rect(0, 3, 3, 1), Rect(3, 3, 1, 1)):
        sixteen = terrain_edits.mark(sixteen, terrain_edits.patch_marks(block), 1)
    assert coverage(sixteen, 1) == (16, 16)


@pytest.mark.parametrize("name", ["Path", "Water", "Sand", "Lava"])
def test_guessing_finds_the_marks_of_all_47_tiles(name):
    (tileset,) = starter().tilesets.values()
    kind = [each.name for each in tileset.terrains[0].kinds].index(name) + 1
    truth = {
        tile.place: tuple(map(bool, tile.around)) for tile in tileset.terrains[0].tiles if tile.centre == kind
    }
    marks = terrain_edits.guessed_marks(blank("mixed"), tile_pixels(starter(), tileset, truth))
    assert {tile.place: tile.around for tile in terrain_edits.mark(blank("mixed"), marks, 1).tiles} == truth


def test_deleting_a_kind_renumbers_marks_and_joins():
    before = project_with("47 tiles").tilesets["tiles"].terrains[0]
    after = terrain_edits.remove_kind(terrain_edits.change_kind(before, 2, joins=(1, 3)), 1)
    assert ([kind.name for kind in after.kinds], after.kinds[0].joins) == (["b", "c", "d"], (2,))
    assert (len(after.tiles), coverage(after, 1)) == (2 * 47, (47, 47))


@pytest.mark.parametrize(("road", "grass"), [(1, 2), (2, 1)])
def test_the_art_tells_which_colour_of_a_wang_edge_set_is_the_road(road, grass):
    sheet = Image.new("RGB", (16 * 16, 16), "green")
    for number in range(1, 16):
        sheet.paste((200, 150, 90), (16 * number + 4, 4, 16 * number + 12, 12))
    tiles = [
        TerrainTile(
            place=(n, 0),
            around=tuple((k or grass) * (at % 2 == 0) for at, k in enumerate(marks_for(shape, road))),
        )
        for n, shape in enumerate(EDGE_SHAPES)
    ]
    project = world("@").evolve(assets={"assets/tiles.png": png(sheet)})
    wang = TerrainSet(name="", matches="edge", kinds=[TerrainKind(name=n) for n in "ab"], tiles=tiles)
    project = project.put(
        terrain_edits.with_owners(project, project.tilesets["tiles"].evolve(terrains=(wang,)))
    )
    lawn = painted(project, new_map("m", 5, 3), Terrain("tiles", 0, grass), list(product(range(5), range(3))))
    game_map = painted(project, lawn, Terrain("tiles", 0, road), [(1, 1), (2, 1), (3, 1)])
    shapes = [[shape_of(marks_at(project, game_map, x, y), road) for x in range(5)] for y in range(2)]
    assert shapes == [[0] * 5, [0, 0b100, 0b1000100, 0b1000000, 0]]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["47 tiles", "16 tiles", "corners on nothing"])
@given(cells, st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
def test_on_a_map_that_wraps_the_seam_is_like_anywhere_else(name, chosen, dx, dy):
    project, globe = project_with(name), new_map("m", SIDE, SIDE).evolve(wraps="both_ways")

    def turned(x, y):
        return (x + dx) % SIDE, (y + dy) % SIDE

    here = painted(project, globe, WATER, *zip(chosen))
    there = painted(project, globe, WATER, [turned(*cell) for cell in chosen])
    for cell in EVERYWHERE:
        one, other = marks_at(project, here, *cell), marks_at(project, there, *turned(*cell))
        assert (one and one.around) == (other and other.around)
