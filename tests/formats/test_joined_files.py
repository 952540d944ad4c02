"""Worlds and Aseprite sheets in Tiled's files."""

import json

import pytest

from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.media.assets import pixels_of
from engine.model.worlds import borders_of
from tests.aseprite_files import plain

pytestmark = pytest.mark.slow


def test_a_folder_keeps_its_aseprite_sheet_and_which_maps_are_joined(tmp_path):
    (tmp_path / "sheet.ase").write_bytes(sheet := plain((16, 16), (5, 5, 5), (6, 6, 6)))
    sizes = {"tilewidth": 16, "tileheight": 16}
    tiles = {"type": "tilelayer", "name": "Ground", "width": 1, "height": 1, "data": [1]}
    tileset = {"firstgid": 1, "name": "t", "image": "sheet.ase", **sizes}
    game_map = {"type": "map", "width": 1, "height": 1, "layers": [tiles], "tilesets": [tileset], **sizes}
    for name in "ab":
        (tmp_path / f"{name}.tmj").write_text(json.dumps(game_map))
    entries = [{"fileName": "a.tmj", "x": 0, "y": 0}, {"fileName": "b.tmj", "x": 16, "y": 0}]
    (tmp_path / "land.world").write_text(world := json.dumps({"maps": entries, "type": "world"}))

    document = TiledFolderDocument(tmp_path)
    project = document.project
    a, b = sorted(project.maps.values(), key=lambda each: each.name)
    art = project.assets[project.tilesets[a.tilesets[0]].sheet.art_path]
    assert (pixels_of(art).shape, len(borders_of(project, a))) == ((16, 16, 4), 1)
    document.commit("Part", project.put(b.evolve(world=b.world.evolve(joined=False))))
    document.save()
    assert not TiledFolderDocument(tmp_path).project.maps[b.id].world.joined
    document.commit("Join", project)
    document.save()
    assert ((tmp_path / "land.world").read_text(), (tmp_path / "sheet.ase").read_bytes()) == (world, sheet)
