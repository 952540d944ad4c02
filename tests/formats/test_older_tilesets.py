"""Tilesets in the forms of earlier versions of Tiled take edits too."""

import json
from xml.etree.ElementTree import parse

import pytest

from editor.document.edits.tileset_edits import put_tiles
from engine.model.geometry import OrderedPair
from engine.model.tiles import TerrainKind, TerrainTile
from tests.formats.test_in_place import saved
from tests.formats.test_in_place_copies import opened, small_map
from tests.formats.test_round_trip import files_in, named

pytestmark = pytest.mark.slow
HEAD = '<tileset {} name="old" tilewidth="16" tileheight="16">\n <image source="stone.png"/>\n{}</tileset>'
TYPES = """ <terraintypes>
  <terrain name="sand" tile="3"/>
  <terrain name="mud" tile="4"/>
 </terraintypes>
 <tile id="0" terrain="0,0,0,0"/>
 <tile id="2" terrain="0,1,0," probability="0.5"/>
"""
WANG = """<wangsets><wangset name="w" tile="1"><wangcornercolor name="c" tile="5"/><wangedgecolor name="e"/>
<wangtile tileid="0" wangid="0x10000001"/><wangtile tileid="2" wangid="0x10"/>
<wangtile tileid="2" wangid="0x1" hflip="true"/></wangset></wangsets>"""
SHEET = {"name": "old", "image": "stone.png", "tilewidth": 16, "tileheight": 16}
KINDS = {"terrains": [{"name": "sand", "tile": 3}, {"name": "mud", "tile": 4}]}
AROUND = [1, 0, 0, 0, 0, 0, 0, 1]
FORMS = {
    "types.tsx": HEAD.format("", TYPES),
    "wang.tsx": HEAD.format("", WANG),
    "embedded": HEAD.format('firstgid="1"', TYPES),
    "types.json": SHEET | KINDS | {"tiles": [{"id": 0, "terrain": [0] * 4}, {"id": 2, "terrain": [0, 1, 0, -1]}]},
    "oldest.json": SHEET | KINDS | {"tiles": {"0": {"terrain": [0] * 4}, "2": {"terrain": [0, 1, 0, -1]}}},
    "wang.json": SHEET | {"wangsets": [{"name": "w", "cornercolors": [{"name": "c"}], "edgecolors": [{"name": "e"}],
        "wangtiles": [{"tileid": 0, "wangid": AROUND}, {"tileid": 2, "wangid": AROUND}]}]},
}  # fmt: skip
MARK = TerrainTile(place=(3, 0), around=(0, 2, 0, 0, 0, 2, 0, 2))
EDITS = {
    "mark": lambda old: (old.evolve(tiles=(*old.tiles[1:], MARK)),),
    "rename": lambda old: (old.evolve(kinds=(old.kinds[0].evolve(name="dune"), old.kinds[1])),),
    "add": lambda old: (old.evolve(kinds=(*old.kinds, TerrainKind(name="ice", colour="#0000ff"))),),
    "second": lambda old: (old, old.evolve(name="More")),
    "delete": lambda old: (),
}


def old_tileset(folder, form):
    use = FORMS[form] if form == "embedded" else f'<tileset firstgid="1" source="{form}"/>'
    small_map(folder, use)
    if form != "embedded":
        (folder / form).write_text(json.dumps(FORMS[form]) if form.endswith("json") else FORMS[form])
    document = opened(folder)[0]
    return document, named(document.project.tilesets, "old")


@pytest.mark.parametrize("form", FORMS)
def test_edited_terrains_go_into_the_file(tmp_path, form):
    document, tileset = old_tileset(tmp_path, form)
    before = files_in(tmp_path)
    for edit in EDITS.values():
        edited = tileset.evolve(terrains=edit(tileset.terrains[0]))
        saved(document, edited)
        assert not (tmp_path / "tilewright").exists()
        assert named(opened(tmp_path)[0].project.tilesets, "old") == edited
    saved(document, tileset)
    assert files_in(tmp_path) == before


def test_terrain_types_keep_their_form_while_it_can_say_all(tmp_path):
    document, tileset = old_tileset(tmp_path, "types.tsx")
    saved(document, tileset.evolve(terrains=EDITS["rename"](*EDITS["mark"](*tileset.terrains))))
    wanted = TYPES.replace("sand", "dune").replace(' <tile id="0" terrain="0,0,0,0"/>\n', "")
    assert (tmp_path / "types.tsx").read_text() == HEAD.format(
        "", wanted + ' <tile id="3" terrain="1,1,1,"/>\n'
    )
    saved(document, tileset.evolve(terrains=EDITS["add"](*tileset.terrains)))
    root = parse(tmp_path / "types.tsx").getroot()
    assert ([each.tag for each in root], root[1].attrib) == (
        ["image", "tile", "wangsets"],
        {"id": "2", "probability": "0.5"},
    )


def test_tiles_of_the_oldest_json_keep_their_form(tmp_path):
    document, tileset = old_tileset(tmp_path, "oldest.json")
    saved(
        document,
        put_tiles(tileset, [tileset.stored(OrderedPair(2, 0)).evolve(weight=2, properties={"hp": 4})]),
    )
    stated = json.loads((tmp_path / "oldest.json").read_text())
    assert stated["tiles"]["2"] == {"terrain": [0, 1, 0, -1], "probability": 2}
    assert (stated["tileproperties"], stated["tilepropertytypes"]) == ({"2": {"hp": 4}}, {"2": {"hp": "int"}})
    assert not (tmp_path / "tilewright").exists()
