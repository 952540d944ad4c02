import pytest
from PIL import Image

from editor.formats.importing.finishing import finish_import
from editor.formats.importing.guesses import guess
from editor.formats.reading import read_all
from editor.render.picture import render_map
from engine.model.actors import Start
from engine.model.cells import unpack_tile
from engine.model.geometry import Flip
from engine.model.values import ListValue, PointValue
from engine.scene.draw import Rect
from tests.formats.desk import as_text
from tests.formats.desk import layer as drawn
from tests.worlds import TILES, place, sheet_image

VALUES = [
    {"value": 2, "identifier": "Water", "color": "#0000ff"},
    {"value": 1, "identifier": "walls", "color": "#ff0000"},
]
DEFINITIONS = {
    "tilesets": [
        {
            "uid": 7,
            "identifier": "Sheet",
            "relPath": "sheet.png",
            "pxWid": 128,
            "pxHei": 16,
            "tileGridSize": 16,
            "enumTags": [{"enumValueId": "Wet", "tileIds": [2]}],
            "customData": [{"tileId": 2, "data": "splash"}],
        },
        {"uid": 8, "identifier": "Icons", "relPath": None, "tileGridSize": 16},
    ],
    "layers": [{"uid": 1, "identifier": "Grid", "intGridValues": VALUES, "autoRuleGroups": [{}]}],
    "entities": [{"uid": 5, "width": 16, "height": 16, "pivotX": 0.5, "pivotY": 1}],
}


def tile(symbol, x, y, **more):
    return {"px": [x, y], "src": [place(symbol).x * 16, 0], **more}


def layer(kind="Tiles", name="Floor", size=16, **fields):
    grid = {"__cWid": 48 // size, "__cHei": 32 // size, "__gridSize": size}
    return {"__identifier": name, "__type": kind, "layerDefUid": 1, "__tilesetDefUid": 7, **grid, **fields}


def level(*layers, name="Cave", **fields):
    return {"identifier": name, "pxWid": 48, "pxHei": 32, "layerInstances": layers, **fields}


def project(desk, *levels, definitions=DEFINITIONS, **fields):
    return desk.write("game.ldtk", {"defs": definitions, "levels": levels, **fields})


def test_layers_come_bottom_first_and_stacked_tiles_get_layers_of_their_own(desk):
    stacked = [tile("~", 0, 0), tile("=", 0, 0, f=1), tile("~", 16, 0)]
    game_map = desk.bring(
        project(
            desk,
            level(
                layer(name="Above", gridTiles=[tile("*", 32, 16)]), layer("AutoLayer", autoLayerTiles=stacked)
            ),
        )
    )
    assert game_map.name == "Cave"
    assert [(layer.name, as_text(layer), layer.depth) for layer in game_map.tiles] == [
        ("Floor", ["~~ ", "   "], "below_actors"),
        ("Floor 2", ["=  ", "   "], "below_actors"),
        ("Above", ["   ", "  *"], "above_actors"),
    ]
    assert unpack_tile(game_map.tiles[1].cells.get(0, 0))[2] is Flip.HORIZONTAL
    water = desk.sheet_of(game_map).tile(place("~"))
    assert (water.tags, water.properties) == (("Wet",), {"data": "splash"})
    assert "rules of “Floor” were not carried" in desk.notes


def test_off_grid_and_faded_tiles_keep_their_picture_and_order(desk):
    tiles = [tile("#", 0, 0), tile("~", 8, 0), tile(".", 16, 0), tile("L", 32, 16, a=0.5)]
    game_map = desk.bring(project(desk, level(layer(gridTiles=tiles))))
    image = render_map(desk.project, game_map, tiles_only=True)
    assert [image.pixelColor(x, 8).getRgb()[:3] for x in (4, 12, 20)] == [
        TILES[symbol][0] for symbol in "#~."
    ]
    assert image.pixelColor(40, 24).alpha() == pytest.approx(128, abs=1)


def test_any_number_of_offsets_keep_their_picture_on_one_layer(desk):
    tiles = [tile("#~.L"[n % 4], 2 * n, n % 5) for n in range(1, 15)]
    game_map = desk.bring(project(desk, level(layer(gridTiles=tiles))))
    image = render_map(desk.project, game_map, tiles_only=True)
    expected, sheet = Image.new("RGBA", (48, 32)), sheet_image().convert("RGBA")
    for each in tiles:
        expected.alpha_composite(sheet, tuple(each["px"]), (each["src"][0], 0, each["src"][0] + 16, 16))
    assert all(image.pixelColor(*at).getRgb() == expected.getpixel(at) for at in Rect(0, 0, 48, 32).cells())
    assert len(game_map.tiles) == 1


@pytest.mark.parametrize(
    "values",
    [
        {"intGridCsv": [1, 0, 2, 0, 0, 1]},
        {"intGrid": [{"coordId": 0, "v": 0}, {"coordId": 2, "v": 1}, {"coordId": 5, "v": 0}]},
        {"size": 8, "intGridCsv": [1, 1, 0, 0, 2, 2] * 2 + [0, 0, 0, 0, 1, 1] * 2},
    ],
)
def test_int_grid_values_become_passability_as_guessed_or_as_told(desk, values):
    file = project(
        desk, level(layer("IntGrid", "Grid", **values), layer(gridTiles=[tile(".", x, 0) for x in (0, 16)]))
    )
    game_map = desk.bring(file)
    assert (desk.walls(game_map), [layer.name for layer in game_map.layers_as_drawn()]) == (
        ["#01", "00#"],
        ["Floor"],
    )
    assert desk.walls(desk.bring(file, answers={"Grid: 1 walls": 3, "Grid: 2 Water": None})) == ["300", "003"]
    assert desk.walls(desk.bring(file, as_drawn=True)) == ["000", "  0"]


def test_entities_are_kept_with_their_fields_and_a_player_is_the_start(desk):
    fields = [
        {"__identifier": n, "__value": v}
        for n, v in (("loot", ["key", "gem"]), ("to", {"cx": 1, "cy": 0}), ("no", None))
    ]
    entities = [
        {
            "__identifier": "Chest",
            "defUid": 5,
            "px": [8, 16],
            "fieldInstances": fields,
            "__tile": {"tilesetUid": 7, "x": 48, "w": 16, "h": 16},
        },
        {
            "__identifier": "Player",
            "px": [32, 16],
            "__pivot": [0, 0],
            "width": 16,
            "height": 16,
            "__tile": {"tilesetUid": 8, "w": 16, "h": 16},
        },
    ]
    game_map = desk.bring(
        project(desk, level(layer("Entities", entityInstances=entities), fieldInstances=fields[:1]))
    )
    (chest,) = [each for each in game_map.objects if each.category != "Player"]
    assert (chest.category, chest.position, desk.project.settings.start.position) == ("Chest", (0, 0), (2, 1))
    assert chest.properties == {"loot": ListValue(("key", "gem")), "to": PointValue(1, 0)}
    assert game_map.properties == {"loot": ListValue(("key", "gem"))}
    assert render_map(desk.project, game_map).pixelColor(8, 8).getRgb()[:3] == TILES["="][0]
    assert "icon of “Player”" in desk.notes


def test_a_background_is_cropped_and_scaled(desk):
    image = Image.new("RGB", (8, 8), "red")
    image.paste("blue", (4, 0, 8, 8))
    image.save(desk.folder / "sky.png")
    where = {"topLeftPx": [16, 0], "scale": [8, 4], "cropRect": [4, 0, 4, 8]}
    game_map = desk.bring(project(desk, level(bgRelPath="sky.png", __bgPos=where, __bgColor="#00FF00")))
    picture = render_map(desk.project.with_settings(start=None), game_map)
    assert [picture.pixelColor(x, 30).name() for x in (8, 17, 47)] == ["#00ff00", "#0000ff", "#0000ff"]


def test_several_worlds_and_their_layouts(desk):
    worlds = [
        {
            "identifier": "Row",
            "worldLayout": "LinearHorizontal",
            "levels": [level(name=n, worldX=-1) for n in "AB"],
        },
        {"identifier": "Free", "worldLayout": "Free", "levels": [level(name="C", worldX=-64, worldY=5)]},
    ]
    desk.bring(project(desk, worlds=worlds))
    assert [(m.name, m.world.world, m.world.position) for m in desk.maps] == [
        ("A", "Row", (0, 0)),
        ("B", "Row", (48, 0)),
        ("C", "Free", (-64, 5)),
    ]
    assert [m.world.joined for m in desk.maps] == [False, False, True]


def test_separate_level_files_together_alone_or_missing(desk):
    files = [
        desk.write(f"game/{name}.ldtkl", level(layer(gridTiles=[tile("#", 0, 0)]), name=name))
        for name in "AB"
    ]
    project(desk, *(level(name=n, layerInstances=None, externalRelPath=f"game/{n}.ldtkl") for n in "ABC"))
    desk.bring(desk.folder)
    assert [(m.name, as_text(m.tiles[0])[0]) for m in desk.maps] == [("A", "#  "), ("B", "#  ")]
    assert [message.endswith("C.ldtkl: no such file or directory") for message in desk.refused] == [True]
    desk.bring(files[1])
    assert ([m.name for m in desk.maps], desk.refused) == (["B"], [])


def test_a_bad_level_is_named_and_the_others_come_in(desk):
    desk.bring(
        project(
            desk,
            level(name="Huge", pxWid=10**6),
            level(layer("IntGrid", intGridCsv=[1]), name="Short"),
            level(),
        )
    )
    assert [game_map.name for game_map in desk.maps] == ["Cave"]
    assert [
        "level Huge: the map is 62500×2 cells" in desk.refused[0],
        "holds 1 values, but needs 6" in desk.refused[1],
    ] == [True] * 2


@pytest.mark.parametrize(
    ("name", "passability"),
    [
        ("OutdoorWalls", 255),
        ("not_walkable", 255),
        ("grass_cliff", 255),
        ("no_collision", 0),
        ("Grass", 0),
        ("deep_sea", 1),
        ("lava", None),
    ],
)
def test_values_are_guessed_by_whole_words(desk, name, passability):
    definitions = DEFINITIONS | {
        "layers": [{"uid": 1, "identifier": "Grid", "intGridValues": [{"identifier": name}]}]
    }
    desk.bring(project(desk, level(layer("IntGrid", intGridCsv=[1] * 6)), definitions=definitions))
    assert list(desk.guesses.values()) == [passability]


def test_a_collision_layer_blocks_if_it_is_painted_and_is_art_if_rules_made_it(desk):
    painted = layer(name="Collision", gridTiles=[tile("*", 0, 0)])
    ruled = layer("AutoLayer", "Collision_art", autoLayerTiles=[tile("*", 16, 0)])
    game_map = desk.bring(project(desk, level(painted, ruled)))
    assert (desk.walls(game_map)[0], [layer.name for layer in game_map.layers_in_game()]) == (
        "#00",
        ["Collision_art"],
    )


@pytest.mark.parametrize("is_asked", [False, True])
def test_a_player_takes_the_start_of_a_game_only_if_that_is_asked_for(desk, is_asked):
    desk.bring(desk.tmx(drawn("...", "...")))
    player = {"__identifier": "Player", "px": [16, 0], "__pivot": [0, 0], "width": 16, "height": 16}
    things = {"__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 16}
    cave = {
        "identifier": "Cave",
        "pxWid": 32,
        "pxHei": 16,
        "layerInstances": [things | {"entityInstances": [player]}],
    }
    staged = read_all(desk.project, [desk.write("game.ldtk", {"defs": {}, "levels": [cave]})])
    result = finish_import(staged, guess(staged), is_asked)
    moved = Start(map=result.map_ids[0], position=(1, 0))
    assert result.project.settings.start == (moved if is_asked else desk.project.settings.start)
    assert ("keeps its own" in "".join(result.report.lines())) is not is_asked


def test_tiles_that_were_stacked_by_hand_each_get_a_layer(desk):
    game_map = desk.bring(project(desk, level(layer(gridTiles=[tile("~", 0, 0), tile("=", 0, 0)] * 8))))
    assert [as_text(each)[0][0] for each in game_map.tiles] == ["~", "="] * 8
