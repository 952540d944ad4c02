import base64
import gzip
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from editor.analysis.checks import find_problems
from editor.document.blocks import grid_of
from editor.formats.tiled import cells
from editor.formats.tiled.from_xml import parse_xml
from editor.render.picture import render_map
from engine.model.cells import unpack_tile
from engine.model.geometry import Flip
from engine.model.grid import Grid
from engine.model.values import ClassValue, ListValue, ReferenceValue
from engine.storage.errors import FileError
from tests.formats.desk import as_text, gid, gids, layer, objects, properties, tileset
from tests.worlds import TILES, place, sheet_image

ROWS = [".# ", "~=."]
PACKED = struct.pack("<6I", *gids(*ROWS))
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def encoded(compression, content=PACKED):
    return base64.b64encode(PACKERS[compression](content)).decode()


def raw_layer(data):
    return f'<layer name="ground" width="3" height="2">{data}</layer>'


def rgba(desk, game_map, x, y, **options):
    return render_map(desk.project, game_map, **options).pixelColor(x, y).getRgb()


@pytest.mark.parametrize("compression", PACKERS)
def test_every_compression_in_xml_and_json(desk, compression):
    xml = desk.tmx(
        raw_layer(f'<data encoding="base64" compression="{compression}">\n {encoded(compression)}\n</data>')
    )
    json = desk.tmj(
        {"type": "tilelayer", "encoding": "base64", "compression": compression, "data": encoded(compression)}
    )
    desk.bring(xml, json)
    assert [(game_map.name, as_text(game_map.tiles[0])) for game_map in desk.maps] == [("town", ROWS)] * 2


def test_csv_elements_and_arrays(desk):
    elements = "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in gids(*ROWS))
    desk.bring(
        desk.tmx(layer(*ROWS), name="a.tmx"),
        desk.tmx(raw_layer(f"<data>{elements}</data>"), name="b.tmx"),
        desk.tmj({"type": "tilelayer", "data": gids(*ROWS)}),
    )
    assert [as_text(game_map.tiles[0]) for game_map in desk.maps] == [ROWS] * 3
    assert (len(desk.project.tilesets), sum("sheet" in path for path in desk.art)) == (1, 1)


@pytest.mark.slow
@given(
    st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 99), min_size=1),
    st.sampled_from([",", ",\r\n", " , "]),
)
def test_the_csv_reader_reads_any_numbers(numbers, separator):
    assert cells.from_csv(separator.join(map(str, numbers * 900))).tolist() == numbers * 900


@pytest.mark.slow
@given(st.text("0123456789", max_size=18) | st.text("09-.x\u0663", max_size=4), st.integers(32760, 32772))
def test_the_csv_reader_refuses_all_but_a_number_also_between_two_bands(word, before):
    text = "0," * before + word + ",7"
    if re.fullmatch("[0-9]{1,10}", word) and int(word) < 2**32:
        assert cells.from_csv(text).tolist() == [0] * before + [int(word), 7]
    else:
        with pytest.raises(ValueError, match="not a tile's number"):
            cells.from_csv(text)


LONG_DATA = '<data encoding="csv">' + "1,2,\n" * 20_000 + "{}</data>"


@pytest.mark.parametrize("ending", ["3", "&#51;", "<!-- note -->3", "<![CDATA[3]]>"])
@pytest.mark.parametrize("beside", ["", f"<!-- {LONG_DATA} -->"], ids=["alone", "commented"])
def test_long_csv_data_is_read_as_xml_means_it(ending, beside):
    content = f"<map>{beside}<layer>{LONG_DATA.format(ending)}</layer></map>"
    (read,) = parse_xml(Path("a.tmx"), content.encode())["layers"]
    assert read["data"] == "1,2,\n" * 20_000 + "3"


def test_a_property_that_looks_like_long_csv_data_stays_text():
    content = f'<map><properties><property name="a"><![CDATA[{LONG_DATA}]]></property></properties></map>'
    assert parse_xml(Path("a.tmx"), content.encode())["properties"][0]["value"] == LONG_DATA


def test_an_error_after_long_csv_data_has_its_true_line():
    with pytest.raises(FileError, match="line 20001"):
        parse_xml(Path("a.tmx"), f"<map><layer>{LONG_DATA}</map>".encode())


@pytest.mark.parametrize(("width", "height"), [(32, 32), (33, 70), (70, 33)])
def test_a_map_of_several_chunks_has_each_tile_in_its_cell_and_none_past_its_edge(width, height):
    numbers = np.random.default_rng(width).integers(0, 3, (height, width), np.uint32)
    expected = Grid.empty(width, height).with_cells({(x, y): int(n) for (y, x), n in np.ndenumerate(numbers)})
    assert grid_of(numbers) == expected


def test_flips_and_several_tilesets(desk):
    sheet_image().rotate(180).save(desk.folder / "other.png")
    both = tileset() + tileset(attributes='firstgid="20"', image='source="other.png"')
    game_map = desk.bring(
        desk.tmx(raw_layer(f'<data encoding="csv">{0xA0000002},{0x50000015},0,0,0,0</data>'), tilesets=both)
    )
    assert [unpack_tile(game_map.tiles[0].cells.get(x, 0)) for x in (0, 1)] == [
        (1, (1, 0), Flip.HORIZONTAL | Flip.DIAGONAL),
        (2, (1, 0), Flip.VERTICAL),
    ]


def test_an_infinite_map_is_cut_to_its_chunks_and_its_objects_move_along(desk):
    chunks = [
        {"x": x, "y": -2, "width": 2, "height": 1, "data": gids(row)} for x, row in ((-17, "#~"), (40, "  "))
    ]
    thing = {"name": "well", "x": -272, "y": -32}
    game_map = desk.bring(
        desk.tmj(
            {"type": "tilelayer", "chunks": chunks},
            {"type": "objectgroup", "objects": [thing]},
            infinite=True,
        )
    )
    assert (game_map.width, game_map.height, as_text(game_map.tiles[0])[14][15:17]) == (32, 16, "#~")
    assert game_map.objects[0].position == (15, 14)


def test_groups_pass_on_their_looks(desk):
    inner = layer(*ROWS, attributes='opacity="0.5" offsetx="1.6" tintcolor="#80ffff"')
    game_map = desk.bring(
        desk.tmx(
            f'<group name="g" opacity="0.5" offsetx="3" offsety="-4" visible="0" tintcolor="#ff8000">{properties(a=1)}{inner}</group>'
        )
    )
    found = game_map.tiles_in_effect[0]
    assert (found.opacity, found.offset, found.visible, found.tint) == (0.25, (5, -4), False, "#ff808000")
    assert (game_map.groups[0].properties, game_map.tiles[0].opacity) == ({"a": 1}, 0.5)
    assert "rounded to whole pixels" in desk.notes


def test_the_image_is_measured_and_its_colour_key_is_clear(desk):
    stale = tileset(
        attributes='firstgid="1" columns="2" tilecount="4"',
        image='source="SHEET.PNG" width="32" height="32" trans="00c800"',
    )
    game_map = desk.bring(desk.tmx(layer(*ROWS), tilesets=stale))
    assert (
        rgba(desk, game_map, 8, 8, tiles_only=True)[3],
        rgba(desk, game_map, 24, 24, tiles_only=True)[:3],
    ) == (0, TILES["="][0])


@pytest.mark.parametrize(("order", "symbol"), [("right-down", "#"), ("left-down", "~")])
def test_collections_sub_rectangles_and_the_order_of_overlapping_tiles(desk, order, symbol):
    members = "".join(
        f'<tile id="{n}" x="{x}" y="0" width="{width}" height="16"><image source="art\\..\\sheet.png"/></tile>'
        for n, x, width in ((4, 16, 32), (900, 16, 16))
    )
    collection = f'<tileset firstgid="1" name="parts" tilewidth="32" tileheight="16">{members}</tileset>'
    data = raw_layer('<data encoding="csv">5,901,0,0,0,0</data>')
    game_map = desk.bring(desk.tmx(data, tilesets=collection, attributes=f'renderorder="{order}"'))
    assert rgba(desk, game_map, 24, 8, tiles_only=True)[:3] == TILES[symbol][0]


def test_an_animation_is_kept_and_drawn_at_its_first_frame(desk):
    frames = '<tile id="0"><animation><frame tileid="2" duration="90"/><frame tileid="0" duration="10"/></animation></tile>'
    game_map = desk.bring(desk.tmx(layer(*ROWS), tilesets=tileset(frames)))
    assert [(frame.place, frame.milliseconds) for frame in desk.sheet_of(game_map).tiles[0].animation] == [
        ((2, 0), 90),
        ((0, 0), 10),
    ]
    assert rgba(desk, game_map, 8, 8, tiles_only=True)[:3] == TILES["~"][0]


def test_image_layers_and_tile_objects_are_drawn_but_not_among_tiles_only(desk):
    Image.new("RGB", (20, 20), "red").save(desk.folder / "sky.png")
    sky = '<imagelayer name="sky" offsetx="28" offsety="12"><image source="sky.png"/></imagelayer>'
    turned = f'<object gid="{gid("~")}" x="0" y="0" width="32" height="8" rotation="90"/>'
    game_map = desk.bring(desk.tmx(sky, objects(turned)), as_drawn=True)
    desk.project = desk.project.with_settings(start=None)
    assert [rgba(desk, game_map, *at) for at in ((40, 20), (4, 28), (12, 28))] == [
        (255, 0, 0, 255),
        (*TILES["~"][0], 255),
        (0,) * 4,
    ]
    assert rgba(desk, game_map, 40, 20, tiles_only=True)[3] == 0
    assert [render_map(desk.project, game_map, tiles_only=only).width() for only in (False, True)] == [76, 48]


@pytest.mark.parametrize(
    ("markup", "kinds", "around"),
    [
        (
            '<wangsets><wangset name="w" type="corner"><wangcolor name="a" color="#ff0000"/><wangcolor name="b"/>'
            '<wangtile tileid="2" wangid="0,2,0,0,0,1,0,1"/></wangset></wangsets>',
            ["a", "b"],
            (0, 2, 0, 0, 0, 1, 0, 1),
        ),
        (
            '<wangsets><wangset name="w"><wangedgecolor name="e"/><wangcornercolor name="c"/>'
            '<wangtile tileid="2" wangid="0x10000001"/></wangset></wangsets>',
            ["e", "c"],
            (1, 0, 0, 0, 0, 0, 0, 2),
        ),
        (
            '<terraintypes><terrain name="a" tile="0"/><terrain name="b" tile="1"/></terraintypes><tile id="2" terrain="0,1,0,"/>',
            ["a", "b"],
            (0, 2, 0, 0, 0, 1, 0, 1),
        ),
    ],
)
def test_wang_sets_new_and_old_and_terrains(desk, markup, kinds, around):
    desk.bring(desk.write("alone.tsx", tileset(markup, attributes="")))
    ((terrain,),) = [tileset.terrains for tileset in desk.project.tilesets.values()]
    assert ([kind.name for kind in terrain.kinds], terrain.tiles[0].place, terrain.tiles[0].around) == (
        kinds,
        (2, 0),
        around,
    )


def test_properties_of_every_age_and_type(desk):
    new = """<properties><property name="poem">one\ntwo</property><property name="f" type="float" value="2"/>
    <property name="c" type="class"><properties><property name="on" type="bool" value="true"/></properties></property>
    <property name="l" type="list"><item type="int" value="4"/><item value="x"/></property></properties>"""
    listed = [
        {"name": "poem", "value": "one\ntwo"},
        {"name": "f", "type": "float", "value": 2},
        {"name": "c", "type": "class", "value": {"on": True}},
        {
            "name": "l",
            "type": "list",
            "value": [{"type": "int", "value": 4}, {"type": "string", "value": "x"}],
        },
    ]
    old_sheet = {"tileproperties": {"2": {"wet": "yes"}}, "tiles": {"3": {"probability": 0.5}}}
    desk.bring(
        desk.tmx(new),
        desk.tmj(properties=listed),
        desk.tmj(name="old.json", properties={"a": "1"}, sheet=old_sheet),
    )
    expected = {"poem": "one\ntwo", "f": 2.0, "c": ClassValue("", {"on": True}), "l": ListValue((4, "x"))}
    assert [repr(dict(game_map.properties)) for game_map in desk.maps] == [repr(expected)] * 2 + [
        "{'a': '1'}"
    ]
    old = desk.sheet_of(desk.maps[2])
    assert (old.tile(place("~")).properties, old.tile(place("=")).weight) == ({"wet": "yes"}, 0.5)


def test_objects_keep_their_shapes_and_templates_lend_what_is_not_given(desk):
    desk.write("parts/sheet.tsx", tileset(attributes="", image='source="../sheet.png"'))
    lent = f'<object name="crate" class="prop" gid="7" width="16" height="16">{properties(a=1, b=2)}</object>'
    desk.write("parts/crate.tx", f'<template><tileset firstgid="5" source="sheet.tsx"/>{lent}</template>')
    members = (
        '<object name="lake" x="17.5" y="0" width="9" height="4"><ellipse/></object>',
        '<object x="0" y="1"><polygon points="0,0 4,0 2,3.5"/></object>',
        '<object x="0" y="2"><text wrap="1">Hello</text></object>',
        f'<object template="parts/crate.tx" x="16" y="32">{properties(b=3)}</object>',
    )
    lake, polygon, text, crate = desk.bring(desk.tmx(objects(*members))).objects
    assert (lake.shape, lake.position, lake.shift.x, lake.width, desk.maps[0].any_layer(lake.layer).name) == (
        "ellipse",
        (1, 0),
        1.5,
        9,
        "Things",
    )
    assert (polygon.points[2].y, text.text.words) == (3.5, "Hello")
    assert (crate.name, crate.category, crate.position, crate.tile.place, crate.properties) == (
        "crate",
        "prop",
        (1, 1),
        (2, 0),
        {"a": 1, "b": 3},
    )


def test_a_world_places_its_maps_by_list_and_by_pattern(desk):
    for name in ("hub.tmx", "x2_y-1.tmx"):
        desk.tmx(layer(*ROWS), name=name)
    pattern = {"regexp": r"x(\d+)_y(-?\d+)\.tmx", "multiplierX": 48, "multiplierY": 32, "offsetX": 1}
    desk.write("land.world", {"maps": [{"fileName": "hub.tmx", "x": -5, "y": 6}], "patterns": [pattern]})
    desk.bring(desk.folder)
    assert [(m.name, m.world.world, m.world.position) for m in desk.maps] == [
        ("hub", "land", (-5, 6)),
        ("x2_y-1", "land", (97, -32)),
    ]


@pytest.mark.parametrize("source", ["gone.png", "notes.png"])
def test_art_that_is_missing_or_no_image_is_named_and_never_copied(desk, source):
    desk.write("notes.png", "my diary")
    before = desk.art
    game_map = desk.bring(
        desk.tmx(layer(*ROWS), tilesets=tileset(image=f'source="{source}" width="128" height="16"'))
    )
    assert (desk.refused, desk.art, as_text(game_map.tiles[0])) == ([], before, ROWS)
    assert not any(b"notes.png" in content.partition(b"\n")[0] for content in desk.project.assets.values())
    assert f"{source} shows as a placeholder" in desk.notes
    assert [problem.code for problem in find_problems(desk.project)] == ["missing-asset"]


def test_what_has_no_place_here_is_reported(desk):
    body = (
        layer(*ROWS, attributes='mode="add" sparkle="1"'),
        raw_layer('<data encoding="csv">99,0,0,0,0,0</data>'),
    )
    assert desk.bring(desk.tmx(*body)).tiles[0].properties == {"mode": "add"}
    for words in ("blend mode of “ground”", "“sparkle” of the layer", "past the end of the image"):
        assert words in desk.notes


LAUGHS = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><map tilewidth="&b;"/>'
FAR_APART = [{"x": x, "y": 0, "width": 1, "height": 1, "data": [1]} for x in (0, 10**9)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "words"),
    [
        *(
            (
                lambda desk, kind=kind: desk.tmx(attributes=f'orientation="{kind}"'),
                "only orthogonal maps are supported",
            )
            for kind in ("isometric", "staggered", "hexagonal", "oblique")
        ),
        (lambda desk: desk.write("town.tmx", LAUGHS), "XML entities"),
        (
            lambda desk: desk.write("town.tmx", "<map>\n<layer></map>"),
            "line 2, column 10: this is not valid XML",
        ),
        (lambda desk: desk.write("town.tmx", ""), "the file is empty"),
        (lambda desk: desk.write("town.json", {"name": "npm"}), "not a map, tileset or world"),
        (lambda desk: desk.folder / "town.tmx", "no such file"),
        (lambda desk: desk.tmx(size=(4097, 1)), "each side must be 1 to 4096"),
        (lambda desk: desk.tmx(size=("x", 1)), "field width: it should be a valid integer"),
        (lambda desk: desk.tmx(*[layer(*ROWS)] * 65), "the limit is 64"),
        (lambda desk: desk.tmx(*[layer(*ROWS)] * 8, size=(4096, 4096)), "128,000,000"),
        (
            lambda desk: desk.tmj({"type": "tilelayer", "chunks": FAR_APART}, infinite=True),
            "each side must be",
        ),
        (
            lambda desk: desk.tmx(raw_layer('<data encoding="csv">1,2</data>')),
            "layer “ground”: its data holds 2 cells",
        ),
        (
            lambda desk: desk.tmx(raw_layer('<data encoding="csv">1,2,x,4,5,6</data>')),
            "“x”, which is not a tile's number",
        ),
        (
            lambda desk: desk.tmx(raw_layer('<data encoding="base64" compression="zlib">AAAA</data>')),
            "damaged",
        ),
        (lambda desk: desk.tmx("<group>" * 3000 + "</group>" * 3000), "nested too deeply"),
        *(
            (
                lambda desk, way=way: desk.tmx(
                    raw_layer(
                        f'<data encoding="base64" compression="{way}">{encoded(way, bytes(1 << 24))}</data>'
                    )
                ),
                "unpacks to more than the 6 cells",
            )
            for way in ("zlib", "gzip", "zstd")
        ),
    ],
)
def test_refusals_name_the_file_and_the_cause_and_change_nothing(desk, make, words):
    before, file = desk.project, make(desk)
    assert desk.bring(file) is None
    (message,) = desk.refused
    assert message.startswith(str(file))
    assert words in message
    assert desk.project is before


def test_a_property_that_names_an_object_can_still_be_followed(desk):
    lever = (
        '<object id="3"><properties><property name="opens" type="object" value="7"/></properties></object>'
    )
    game_map = desk.bring(desk.tmx(f'<objectgroup visible="0">{lever}<object id="7"/></objectgroup>'))
    assert [t.properties for t in game_map.objects] == [
        {"opens": ReferenceValue(game_map.id, game_map.objects[1].id)},
        {},
    ]


@pytest.mark.parametrize("encoding", ["Shift_JIS", "UTF-16", "utf-8-sig"])
def test_other_encodings_and_an_old_doctype(desk, encoding):
    file = desk.tmx(layer(*ROWS, name="地面"))
    head = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?><!DOCTYPE map SYSTEM "map.dtd">'
    file.write_bytes((head + file.read_text("utf-8")).encode(encoding))
    assert desk.bring(file).tiles[0].name == "地面"


def test_an_image_past_the_limit_refuses_its_map(desk):
    Image.new("1", (16385, 16)).save(desk.folder / "sheet.png")
    assert desk.bring(desk.tmx(layer(*ROWS))) is None
    assert desk.refused == [
        f"{desk.folder / 'sheet.png'}: the image is 16385×16 pixels; the limit is 16384 a side"
    ]
