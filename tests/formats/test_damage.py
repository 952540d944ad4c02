"""Whatever is wrong with a file, it is imported or refused in words. Nothing else is raised."""

import json
import random
import re

import pytest

from editor.formats.report import Report
from editor.formats.tiled.write import tiled_files
from editor.render.layers import pixel_bounds
from editor.render.picture import render_map
from tests.formats import test_ldtk as ldtk
from tests.formats.desk import layer, objects, properties, tileset
from tests.formats.test_playable import START, shaped, warp

pytestmark = pytest.mark.slow

ROUNDS = 5  # odd values tried in each place
ODD_TEXTS = ["", "0", "-1", "1e30", "99999999999", "nan", "x", "0.5", "../..", "1,2"]
ODD_VALUES = [None, [], {}, "", "x", -1, 0, 0.5, 1e30, 10**12, True, [None], [[]], {"a": 1}]


def survive(desk, file):
    fresh = desk.project
    if game_map := desk.bring(file):
        if game_map.width * game_map.height < 10_000:
            render_map(desk.project, game_map, scale=min(1, 256 / max(pixel_bounds(game_map)[2:])))
            assert dict(tiled_files(desk.project, Report()))
    else:
        assert desk.refused
    desk.project = fresh
    return game_map is not None


def test_tmx_with_one_odd_attribute(desk):
    marked = shaped("#", '<object x="1" y="2" width="9" height="9"/>') + '<tileoffset x="1" y="0"/>'
    marked += '<tile id="2" probability="2"><animation><frame tileid="1" duration="5"/></animation></tile>'
    members = (
        START,
        warp(16, 0, "town", dest_x=1, dest_y=1),
        '<object type="collision" x="3" y="4" rotation="10"><polygon points="0,0 9,9 0,9"/></object>',
        f'<object gid="2" x="0" y="16" width="16" height="16">{properties(a=1)}</object>',
    )
    body = layer(".#~", "...", attributes='offsetx="1" opacity="1" tintcolor="#ffffff"'), objects(*members)
    text = desk.tmx(*body, tilesets=tileset(marked, 'firstgid="1" margin="0" spacing="0"')).read_text()
    dice, spots = random.Random(3), list(re.finditer(r'"[^"]*"', text))
    spoiled = (
        f'{text[: s.start()]}"{odd}"{text[s.end() :]}'
        for s in spots
        for odd in dice.sample(ODD_TEXTS, ROUNDS)
    )
    assert {survive(desk, desk.write("town.tmx", each)) for each in spoiled} == {True, False}


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _places(node[key])


def _spoiled(document):
    dice = random.Random(3)
    for holder, key in list(_places(document)):
        good = holder[key]
        for holder[key] in dice.sample(ODD_VALUES, ROUNDS):
            yield document
        holder[key] = good


def test_json_with_one_odd_value(desk):
    thing = {
        "x": 1,
        "y": 2,
        "polyline": [{"x": 0, "y": 9}],
        "type": "collision",
        "properties": [{"name": "a", "value": 1}],
    }
    chunk = {"x": 0, "y": 0, "width": 2, "height": 1, "data": [1, 2]}
    layers = {"type": "tilelayer", "chunks": [chunk]}, {"type": "objectgroup", "objects": [thing]}
    tiled = desk.tmj(
        *layers, infinite=True, sheet={"tiles": [{"id": 1, "terrain": [0] * 4}], "terrains": [{"name": "a"}]}
    )
    entity = {
        "__identifier": "Player",
        "px": [8, 8],
        "width": 16,
        "__tile": {"tilesetUid": 7, "w": 16, "h": 16},
    }
    grid = ldtk.layer(
        "IntGrid",
        intGridCsv=[1, 0, 2, 0, 0, 1],
        autoLayerTiles=[ldtk.tile("#", 0, 0)],
        entityInstances=[entity],
    )
    for file in (tiled, ldtk.project(desk, ldtk.level(grid))):
        outcomes = {
            survive(desk, desk.write(file.name, each)) for each in _spoiled(json.loads(file.read_bytes()))
        }
        assert outcomes == {True, False}
