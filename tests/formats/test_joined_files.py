"""Worlds and Aseprite sheets in Tiled's files."""

import json
import sys

import pytest

from editor.cli.main import main
from editor.document.document import Document
from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.media.assets import pixels_of
from editor.session.session import Session
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.media.originals import Originals
from engine.model.maps import WorldPlace
from engine.model.worlds import borders_of
from tests.aseprite_files import plain
from tests.formats.test_in_place import saved
from tests.formats.tiled_by_hand import write_map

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


def test_maps_that_are_joined_in_a_folder_get_a_world_file(tmp_path):
    for name in "ab":
        write_map(tmp_path / f"{name}.tmx")
    document = TiledFolderDocument(tmp_path)
    places = [WorldPlace(world="", position=(x, 0), joined=True) for x in (0, 80)]
    maps = (
        each.evolve(world=place) for each, place in zip(document.project.maps.values(), places, strict=True)
    )
    saved(document, *maps)
    entries = json.loads((tmp_path / "world.world").read_text())["maps"]
    assert [(each["fileName"], each["x"]) for each in entries] == [("a.tmx", 0), ("b.tmx", 80)]
    assert [each.world for each in TiledFolderDocument(tmp_path).project.maps.values()] == places
    assert not (tmp_path / "tilewright").exists()
    assert sorted(map(document.file_of, document.project.assets))[-2:] == ["grass.png", "stone.png"]


@pytest.mark.skipif(sys.platform != "linux", reason="only there a variable moves the preferences")
def test_an_aseprite_sheet_that_the_command_line_imports_is_followed(tmp_path, monkeypatch, qapp):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (sheet := tmp_path / "sheet.ase").write_bytes(plain((16, 16), (5, 5, 5)))
    (tmp_path / "t.tsx").write_text(
        '<tileset tilewidth="16" tileheight="16"><image source="sheet.ase"/></tileset>'
    )
    assert main(["import", str(tmp_path / "t.tsx"), "--into", str(tmp_path / "game")]) == 0
    session = Session(None, IniPreferences())
    session.open(Document.open(tmp_path / "game"))
    (tileset,) = session.project.tilesets.values()
    assert Originals.of(session).file_of(tileset.sheet.art_path) == sheet
