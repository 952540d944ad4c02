"""Maps and tilesets of RPG Maker, against its rules as they are written out here."""

import random
from itertools import product

import numpy as np
import pytest

from benchmarks.rpgmaker.passage import passage_of, vehicles_of
from editor.document.blocks import read_whole
from editor.document.edits.shadows import LEFT_HALF
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.maps.tile_ids import locate
from editor.media.assets import encode_pixels, tile_pixels
from editor.painting.auto_layers import AutoLayer
from editor.painting.inks import PatternInk, TerrainInk
from editor.painting.regions import Region
from editor.painting.stamps import tile_stamp
from editor.painting.terrain import terrain_of
from engine.model import ground
from engine.model.cells import unpack_tile
from engine.model.geometry import ORIGIN, OrderedPair
from engine.scene.draw import Rect
from tests.formats.rpgmaker.games import blank_map, imported, numbered
from tests.worlds import E, Game

pytestmark = pytest.mark.slow

SIDE = 8
SEA, GRASS, FOREST, TABLE, DESERT, ROOF = (2048 + 48 * n for n in (0, 16, 20, 23, 32, 48))
STAR, OPEN, SHUT = 0x10, 0x600, 0xE0F
NAMES = ["Water", "Land", "Town", "", "", "Things", "", "", ""]


def noise(columns, rows):
    pixels = np.random.default_rng(rows).integers(0, 256, (rows * SIDE, columns * SIDE, 4), np.uint8)
    return pixels | np.array([0, 0, 0, 255], np.uint8)


SHEETS = {"Water": noise(16, 12), "Land": noise(16, 12), "Town": noise(16, 8), "Things": noise(16, 16)}


def tileset(flags=None, **fields):
    flags = {0: STAR} | (flags or {})
    return {
        "name": "Field",
        "tilesetNames": NAMES,
        "flags": [flags.get(n, OPEN) for n in range(8192)],
    } | fields


def painted(width, height, planes, **fields):
    """Each plane is one number for all cells, or a list of them."""
    data = [np.broadcast_to(planes.get(z, 0), width * height).tolist() for z in range(6)]
    return blank_map(width, height, data=[number for plane in data for number in plane], **fields)


def game_of(root, *maps, tilesets=None, files=None, system=None, **tables):
    art = {f"img/tilesets/{name}.png": encode_pixels(pixels) for name, pixels in SHEETS.items()}
    game = imported(
        root,
        system={"tileSize": SIDE} | (system or {}),
        maps=dict(enumerate(maps, 1)),
        tilesets=tilesets or [tileset()],
        files=art | (files or {}),
        **tables,
    )
    return game, [game.project.maps.get(game.ids.of(Table.MAP_INFOS, n + 1)) for n in range(len(maps))]


def layer_named(game_map, name):
    return next(each for each in game_map.tiles if each.name == name)


def pixels_at(project, game_map, name, x, y):
    slot, place, _ = unpack_tile(layer_named(game_map, name).cells.get(x, y))
    return tile_pixels(project, project.tilesets[game_map.tilesets[slot - 1]], [place])[place]


def passes(stack, bits):
    for flags in stack:
        if not flags & STAR and flags & bits in (0, bits):
            return not flags & bits
    return False


@pytest.mark.parametrize("seed", range(3))
def test_any_stack_of_tiles_means_what_its_flags_say(tmp_path, seed):
    dice, size = random.Random(seed), 10
    ids = [0] * 12 + [*range(1, 12), 300, 1100, 1536, ROOF + 20, -1, 9000]
    flags = {}
    for n in (n for n in ids if 0 < n < 8192):
        sides = dice.choice([0, 0, 15, dice.randrange(16)])
        vehicles = dice.randrange(8) << 9 | OPEN * (0 < sides < 15)
        flags[n] = sides | vehicles | dice.choice([0, 0, STAR]) | dice.choice([0, 0x20, 0x80, 0x3000, 0x5000])
    flags[0] = OPEN if seed == 2 else STAR
    planes = {z: dice.choices(ids, k=size * size) for z in range(4)}
    game, (here,) = game_of(tmp_path, painted(size, size, planes, scrollType=3), tilesets=[tileset(flags)])

    def stack(x, y):
        return [flags.get(planes[z][y % size * size + x % size], 0) for z in (3, 2, 1, 0)]

    found = passage_of(game.project, here, vehicles_of(game))
    for (y, x), (walk, vehicle) in zip(product(range(size), repeat=2), found, strict=True):
        own, where = stack(x, y), (game.project, here, OrderedPair(x, y))
        steps = ((1, 0, 1, 8), (2, -1, 0, 4), (4, 1, 0, 2), (8, 0, -1, 1))
        assert walk == sum(
            b for b, dx, dy, back in steps if passes(own, b) and passes(stack(x + dx, y + dy), back)
        )
        lands = passes(own, 0x800) and passes(own, 15)
        assert vehicle == passes(own, 0x200) + 2 * passes(own, 0x400) + 4 * lands
        assert ground.terrain_tag_at(*where) == next((each >> 12 for each in own if each >> 12), 0)
        assert ground.is_ladder(*where) == any(each & 0x20 for each in own)
        assert ground.is_counter(*where) == any(each & 0x80 for each in own)


def test_a_stored_shape_is_drawn_whatever_its_neighbours_are_and_a_table_has_legs(tmp_path):
    planes = {0: [GRASS + 34, GRASS + 47, GRASS, GRASS], 1: [TABLE + 46, TABLE + 46, 0, 0], 4: [0, 0, 0, 5]}
    flags = dict.fromkeys(range(TABLE, TABLE + 48), SHUT | 0x80)
    game, (here,) = game_of(tmp_path, painted(2, 2, planes), tilesets=[tileset(flags)])
    land, project = SHEETS["Land"], game.project
    assert (pixels_at(project, here, "Ground", 0, 0) == land[8:16, :8]).all()
    assert (pixels_at(project, here, "Ground", 1, 0) == land[:8, :8]).all()
    table, legs = pixels_at(project, here, "Ground 2", 0, 0), pixels_at(project, here, "Table legs", 0, 1)
    assert (table[4:6, :4] == land[12:14, 112:116]).all()
    assert (np.vstack([table[6:, :4], legs[:2, :4]]) == land[20:24, 112:116]).all()
    assert not legs[2:].any()
    assert unpack_tile(layer_named(here, "Shadows").cells.get(1, 1))[1] == LEFT_HALF


def test_painting_goes_on_with_the_shapes_shadows_and_stars_of_rpg_maker(tmp_path):
    planes = {0: [ROOF + 15] + [GRASS] * 35, 3: [1] + [0] * 35}
    game, (here,) = game_of(tmp_path, painted(6, 6, planes), tilesets=[tileset({1: STAR})])
    project, area = game.project, Region(Rect(2, 2, 2, 2), np.ones((2, 2), bool))
    roof, grass = (terrain_of(project, here, here.tiles[0].cells.get(x, 0)) for x in (0, 1))
    built = TerrainInk(AutoLayer(), roof).lay(project, here, area, ORIGIN)
    assert unpack_tile(built.tiles[0].cells.get(2, 2))[1] == locate(ROOF + 3).place
    assert unpack_tile(built.tiles[0].cells.get(1, 2))[1] == locate(GRASS + 24).place
    assert np.argwhere(read_whole(layer_named(built, "Shadows").cells)).tolist() == [[3, 4]]
    cleared = TerrainInk(AutoLayer(), grass).lay(project, built, area, ORIGIN)
    assert layer_named(cleared, "Shadows").cells.is_empty()
    things = next(key for key in here.tilesets if project.tilesets[key].name == "Things")
    stamp = tile_stamp(things, [OrderedPair(1, 0), OrderedPair(2, 0)])
    planted = PatternInk(AutoLayer(see_through=True), stamp).lay(project, here, area, OrderedPair(2, 2))
    for name, cells in (("Overhead", [[0, 0], [2, 2], [3, 2]]), ("Objects", [[2, 3], [3, 3]])):
        assert np.argwhere(read_whole(layer_named(planted, name).cells)).tolist() == cells


def test_tilesets_share_a_sheet_unless_its_flags_differ(tmp_path):
    maps = (painted(1, 1, {0: GRASS, 3: 1}, tilesetId=n) for n in (1, 2))
    game, (first, second) = game_of(tmp_path, *maps, tilesets=[tileset(), tileset({1: SHUT}, name="Cave")])
    assert sorted(each.name for each in game.project.tilesets.values()) == ["Land", "Things", "Things (Cave)"]
    assert [ground.can_stand(game.project, each, ORIGIN, 0) for each in (first, second)] == [True, False]
    assert len([path for path in game.project.assets if "things" in path]) == 1


def test_what_is_missing_or_damaged_costs_only_itself(tmp_path):
    odd = blank_map(2, 1, data=[None, "1", 2.0], note=None, bgm=7, encounterList=[None])
    maps = odd, painted(1, 1, {0: GRASS}, tilesetId=9), blank_map(width=0), painted(1, 1, {0: 256})
    names = [*NAMES[:6], "Lost"]
    game, made = game_of(tmp_path, *maps, tilesets=[tileset(tilesetNames=names)])
    assert [each is not None for each in made] == [True, True, False, True]
    assert [ground.can_stand(game.project, made[0], OrderedPair(x, 0), 0) for x in (0, 1)] == [True, True]
    assert ground.can_stand(game.project, made[1], ORIGIN, 0)
    said = "\n".join([*map(str, game.report.refused), *game.report.lines()])
    assert all(word in said for word in ("number 9, does not exist", "Map003.json", "Lost.png"))


def test_the_tree_keeps_its_order_even_with_a_loop_of_parents(tmp_path):
    rows = [("B/1", 0, 2), ("Room", 1, 4), ("Attic", 1, 3), ("Z", 0, 1), ("Loop", 5, 5)]
    infos = [{"name": name, "parentId": parent, "order": order} for name, parent, order in rows]
    _, maps = game_of(tmp_path, *[blank_map(1, 1)] * 5, map_infos=infos)
    listed = [(each.folder, each.name) for each in sorted(maps, key=lambda each: each.order)]
    assert listed == [("", "Z"), ("B-1", "B/1"), ("B-1", "Attic"), ("B-1", "Room"), ("Loop", "Loop")]


def test_each_region_meets_its_own_troops_and_those_of_the_whole_map(tmp_path):
    entries = [(1, 5, []), (2, 10, [200]), (7, 5, [])]
    listed = [{"troopId": troop, "weight": weight, "regionSet": where} for troop, weight, where in entries]
    source = painted(3, 1, {0: GRASS, 5: [0, 3, 200]}, encounterList=listed, encounterStep=30)
    game, (here,) = game_of(tmp_path, source, troops=[{"name": "Bats"}, {"name": "Rats"}])
    tables = {zone.region: game.project.encounters[zone.table] for zone in here.encounters}
    met = {region: (each.steps, [one.weight for one in each.troops]) for region, each in tables.items()}
    assert met == {0: (60, [5]), 3: (60, [5]), 200: (40, [5, 10])}
    assert ground.region_at(here, OrderedPair(2, 0)) == 200


def test_a_world_map_has_the_backgrounds_of_its_terrains(tmp_path):
    files = {
        f"img/battlebacks{name}.png": encode_pixels(noise(1, n + 1))
        for n, name in enumerate(("1/Desert", "2/Desert", "1/Grassland", "2/Forest"))
    }
    source = painted(3, 1, {0: [GRASS, DESERT, DESERT], 1: [0, 0, FOREST]})
    game, (here,) = game_of(tmp_path, source, tilesets=[tileset(mode=0)], files=files)
    pictures = game.project.pictures
    found = {each.tags: pictures[each.background] for each in here.terrain_backgrounds}
    assert list(found) == [("desert",), ("forest", "desert")]
    wood = found["forest", "desert"]
    assert ("desert" in wood.art_path, "forest" in pictures[wood.overlay].art_path) == (True, True)
    assert "grassland" in pictures[here.battle_background].art_path


def test_a_floor_hurts_and_a_script_reads_a_tiles_id(tmp_path):
    commands = [{"code": 285, "indent": 0, "parameters": [z + 1, z + 2, 0, 1, 0]} for z in range(4)]
    page = {"trigger": 3, "list": [*commands, {"code": 214, "indent": 0, "parameters": []}]}
    events = numbered([{"x": 2, "y": 0, "pages": [page]}])
    source = painted(3, 1, {0: GRASS + 5, 3: [0, 1, 0]}, events=events)
    game, _ = game_of(
        tmp_path,
        source,
        tilesets=[tileset({1: STAR | 0x100})],
        system={"partyMembers": [1], "variables": [""] * 5},
        actors=[{"name": "Ada", "classId": 1, "initialLevel": 1}],
        classes=[{"name": "Hero", "params": [[50] * 100] * 8}],
    )
    played = Game(game.project)
    played.wait(60)
    assert not played.faults
    variables = played.state.variables
    assert [variables.get(game.ids.of(Table.VARIABLES, n), 0) for n in (1, 2, 3, 4)] == [GRASS + 5, 0, 0, 1]
    played.walk(E)
    played.wait(5)
    assert played.party.members[0].current_hp == 40
