import pytest
from PIL import Image

from editor.analysis.checks import find_problems
from editor.formats.importing.guesses import LayerRole, ObjectRole
from engine.model.geometry import Edges
from engine.model.ground import ground_at
from engine.model.maps import Depth
from engine.model.played import played
from tests.formats.desk import gid, layer, objects, properties, tileset
from tests.worlds import E, Game, N, S, W, sheet_image

FIELD = layer("....", "....", "....")


def field(desk, *body, **options):
    return desk.tmx(FIELD, *body, size=(4, 3), **options)


def shaped(symbol, *shapes):
    return f'<tile id="{gid(symbol) - 1}">{objects(*shapes)}</tile>'


def warp(x, y, to, size="", **destination):
    return f'<object name="Gate" class="Warp" x="{x}" y="{y}" {size}>{properties(DEST_MAP=to, **destination)}</object>'


START = '<object type="START" x="8" y="8"><point/></object>'


@pytest.mark.parametrize("name", ["Collision", "collisions", "Map COLLISION"])
def test_a_collision_layer_blocks_and_is_not_drawn_in_the_game(desk, name):
    file = field(desk, layer("L   ", " LL ", "    ", name=name))
    game_map = desk.bring(file)
    assert (desk.walls(game_map), [layer.name for layer in game_map.layers_in_game()]) == (
        ["#000", "0##0", "0000"],
        ["ground"],
    )
    assert (game_map.overrides.is_empty(), len(game_map.layers_as_drawn())) == (True, 2)
    desk.start_anew()
    game_map = desk.bring(file, as_drawn=True)
    assert (desk.walls(game_map), len(game_map.layers_in_game())) == (["0000"] * 3, 2)


def test_a_clear_tile_among_collision_tiles_is_open_ground(desk):
    image = sheet_image()
    image.paste((0, 0, 0, 0), (64, 0, 80, 16))
    image.save(desk.folder / "sheet.png")
    assert desk.walls(desk.bring(field(desk, layer("L***", "****", "****", name="Collision"))))[0] == "#000"
    desk.start_anew()
    assert desk.walls(desk.bring(field(desk, layer("*   ", "    ", "    ", name="Collision"))))[0] == "#000"


def test_layers_take_their_depth_from_their_own_or_their_groups_name(desk):
    names = "Overall", "FRINGE", "over2", "Above player", "No collision", "Overworld"
    layers = [layer("...", "...", name=name) for name in names]
    game_map = desk.bring(
        desk.tmx(*layers, f'<group name="Overhead">{layers[1].replace("FRINGE", "roofs")}</group>')
    )
    below, among, above = Depth
    assert [layer.depth for layer in game_map.tiles] == [below, among, above, above, below, below, above]
    assert "some now cover others" in desk.notes


@pytest.mark.parametrize(
    ("shape", "walls"),
    [
        ('x="16" y="0" width="32" height="32"/>', ["0##0", "0##0", "0000"]),
        ('x="48" y="0" width="32" height="16" rotation="90"/>', ["00#0", "00#0", "0000"]),
        ('x="0" y="0"><polygon points="0,0 50,0 0,50"/></object>', ["###0", "##00", "#000"]),
        ('x="0" y="0" width="64" height="48"><ellipse/></object>', ["0##0", "####", "0##0"]),
        ('x="18" y="18" width="3" height="3"/>', ["0000", "0#00", "0000"]),
        ('x="-900" y="32" width="2000" height="999"/>', ["0000", "0000", "####"]),
    ],
)
def test_collision_objects_make_cells_solid(desk, shape, walls):
    game_map = desk.bring(field(desk, objects(f'<object type="Collision" {shape}')))
    assert (desk.walls(game_map), len(game_map.objects)) == (walls, 1)
    assert all(
        ground_at(desk.project, game_map, (x, y)).edges == Edges.NONE for x in range(4) for y in range(3)
    )


@pytest.mark.parametrize(
    "fence",
    [
        'type="collision-line" x="32" y="0"><polyline points="0,0 0,32"/></object>',
        'x="30" y="0" width="4" height="32"/>',
    ],
)
def test_a_line_or_a_thin_shape_between_cells_is_a_fence(desk, fence):
    game_map = desk.bring(field(desk, objects(START, f"<object {fence}", name="Collisions")))
    assert desk.walls(game_map) == ["0000"] * 3
    assert Game(desk.project).walk(E, E).at == (1, 0)
    assert Game(desk.project).walk(S, S, E, E, N, W).at == (2, 1)


def test_tile_shapes_and_properties_say_who_can_enter(desk):
    stated = (
        shaped("#", '<object x="0" y="8" width="16" height="8"/>'),
        shaped("|", '<object x="13" y="0" width="3" height="16"/>'),
        f'<tile id="{gid("~") - 1}">{properties(Passability=2, depth=9)}</tile>',
        f'<tile id="{gid("=") - 1}">{properties(collides=True)}</tile>',
        f'<tile id="{gid("v") - 1}">{properties(enter_from="up", passability=300)}</tile>',
    )
    file = desk.tmx(layer("#|~", "=v."), tilesets=tileset("".join(stated)))
    game_map = desk.bring(file)
    assert (desk.walls(game_map), game_map.overrides.is_empty()) == (["#02", "#00"], True)
    edges = [ground_at(desk.project, game_map, (1, y)).edges for y in (0, 1)]
    assert edges == [Edges.fence(E), Edges.no_enter(E) | Edges.no_enter(S) | Edges.no_enter(W)]
    assert desk.sheet_of(game_map).tiles[1].properties == {"depth": 9}
    assert "“300” is not 0 to 255" in desk.notes
    desk.start_anew()
    assert desk.walls(desk.bring(file, as_drawn=True)) == ["000", "000"]
    assert any(tile.shapes for tile in desk.sheet_of(desk.maps[-1]).tiles)


def test_the_shapes_of_large_tiles_and_of_tile_objects_block_where_they_fall(desk):
    Image.new("RGB", (32, 32)).save(desk.folder / "tree.png")
    trunk = objects('<object x="16" y="16" width="16" height="16"/>')
    trees = f'<tileset firstgid="50" name="t" tilewidth="32" tileheight="32"><tile id="0"><image source="tree.png"/>{trunk}</tile></tileset>'
    planted = (
        '<layer name="t" width="4" height="3"><data encoding="csv">0,0,0,0,50,0,0,0,0,0,0,0</data></layer>'
    )
    flipped = objects(f'<object gid="{0x80000000 + 50}" x="32" y="48" width="32" height="32"/>')
    assert desk.walls(desk.bring(field(desk, planted, flipped, tilesets=tileset() + trees))) == [
        "0000",
        "0#00",
        "00#0",
    ]


def test_a_picture_for_ground_can_be_walked_on_and_a_hole_cannot(desk):
    Image.new("RGB", (32, 16)).save(desk.folder / "ground.png")
    game_map = desk.bring(
        desk.tmx('<imagelayer name="a"><image source="ground.png"/></imagelayer>', layer("   ", "  ."))
    )
    assert desk.walls(game_map) == ["00 ", "  0"]


@pytest.mark.slow
def test_warps_are_doors(desk):
    there = field(desk, objects(warp(0, 0, "town", dest_x=2, dest_y=2)), name="cave.tmx")
    here = field(
        desk, objects(START, warp(16, 0, "maps\\Cave.TMX", 'width="16" height="32"', dest_x="1", dest_y=0))
    )
    town = desk.bring(here, there)
    assert (
        [(*event.position, *event.size) for event in played(desk.project).maps[town.id].events],
        town.events,
        find_problems(desk.project),
    ) == (
        [(1, 0, 1, 2)],
        (),
        [],
    )
    game = Game(desk.project).walk(E)
    assert (desk.project.maps[game.party.map_id].name, game.at) == ("cave", (1, 0))
    assert (game.walk(W).party.map_id, game.at) == (town.id, (2, 2))


def test_a_warp_waits_for_its_map_and_a_bad_one_is_reported(desk):
    warps = (
        warp(16, 0, "cave", dest_x=-1, dest_y=0),
        warp(32, 0, "town", dest_x=9, dest_y=0),
        warp(48, 0, "town"),
    )
    town = desk.bring(field(desk, objects(START, *warps)))
    assert (len(town.objects), town.events) == (4, ())
    for words in ("there is no map “cave”", "cell 9, 0 is outside town", "it needs numbers"):
        assert words in desk.notes
    chunk = {"x": -1, "y": 0, "width": 1, "height": 1, "data": [1]}
    cave = desk.bring(desk.tmj({"type": "tilelayer", "chunks": [chunk]}, name="cave.json", infinite=True))
    game = Game(desk.project).walk(E)
    assert (game.party.map_id, game.at) == (cave.id, (15, 0))


def test_with_no_start_the_party_gets_an_open_cell_where_things_are(desk):
    walls = layer("L    ", "LL   ", " L   ", name="collision")
    first = desk.bring(desk.tmx(layer(*["....."] * 3), walls, size=(5, 3)))
    start = desk.project.settings.start
    assert (start.map, start.position) == (first.id, (3, 1))
    desk.bring(field(desk))
    assert desk.project.settings.start == start


def test_the_designer_overrules_the_guesses(desk):
    file = field(
        desk, layer("#   ", "    ", "    ", name="Walls"), objects('<object class="hero" x="48" y="32"/>')
    )
    game_map = desk.bring(
        file, answers={"Walls": LayerRole.WALLS, "Class “hero”, in Things": ObjectRole.START}
    )
    assert (desk.walls(game_map)[0], len(game_map.layers_as_drawn())) == ("#000", 2)
    assert desk.project.settings.start.position == (3, 2)


def test_a_second_import_overwrites_nothing_and_copies_no_art_again(desk):
    file = field(desk)
    first, assets, tilesets = desk.bring(file), desk.art, desk.project.tilesets
    second = desk.bring(file)
    assert (desk.project.maps[first.id] is first, second.id != first.id, second.name) == (True, True, "town")
    assert (desk.art == assets, desk.project.tilesets is tilesets) == (True, True)


def test_collision_follows_a_groups_name_and_a_layers_offset(desk):
    walls = objects('<object x="0" y="0" width="9" height="9"/>', '<object name="Statue" x="48" y="0"/>')
    shifted = layer("L  L", "    ", "    ", name="Collision", attributes='offsetx="16" offsety="30"')
    game_map = desk.bring(field(desk, f'<group name="Collision">{walls}</group>', shifted))
    assert (desk.walls(game_map), [thing.name for thing in game_map.objects]) == (
        ["#00#", "0000", "0#00"],
        ["", "Statue"],
    )


def test_a_point_blocks_nothing_and_a_roofs_shapes_are_reported(desk):
    stated = shaped(".", '<object x="8" y="8"><point/></object>') + shaped(
        "#", '<object width="16" height="16"/>'
    )
    game_map = desk.bring(
        desk.tmx(layer("...", "..."), layer("#  ", "   ", name="Over"), tilesets=tileset(stated))
    )
    assert desk.walls(game_map) == ["000"] * 2
    assert "“Over” block nothing" in desk.notes


def test_a_dot_in_a_maps_name_is_no_ending(desk):
    desk.bring(field(desk, objects(warp(0, 0, "town.2", dest_x=0, dest_y=0))))
    assert "there is no map “town.2”" in desk.notes


def test_tile_objects_over_a_fringe_stand_among_the_actors(desk):
    trees = objects('<object gid="2" x="0" y="16"/>')
    game_map = desk.bring(
        field(desk, trees, layer(*["    "] * 3, name="Fringe"), trees.replace("Things", "Trees"))
    )
    assert [layer.depth for layer in game_map.all_layers[1:]] == [
        Depth.BELOW_ACTORS,
        Depth.AMONG_ACTORS,
        Depth.AMONG_ACTORS,
    ]


def test_a_tile_object_is_guessed_by_the_class_and_the_properties_of_its_tile(desk):
    stated = f'<tile id="1" type="Start"/><tile id="2">{properties(solid=True)}</tile>'
    placed = (f'<object gid="{n}" x="{16 * n}" y="16" width="16" height="16"/>' for n in (2, 3))
    game_map = desk.bring(field(desk, objects(*placed), tilesets=tileset(stated)))
    assert (desk.walls(game_map)[0], desk.project.settings.start.position) == ("000#", (2, 0))
