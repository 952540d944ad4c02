"""An import takes nothing of the designer's that a stranger's files point at unseen."""

import json
from xml.sax.saxutils import quoteattr

import pytest
from PIL import Image

from editor.formats.importing.files import FROM_OUTSIDE
from editor.formats.reading import read_all
from editor.media.media_files import read_media
from engine import FileError
from tests.formats.desk import layer, objects, tileset
from tests.links import make_link
from tests.media import FONT, OGG, silence, write
from tests.worlds import png, sheet_image

PHOTO = png(Image.new("RGB", (128, 16), (1, 2, 3)))
TEXT = b"true: my password is hunter2, and this line is long enough to pass for a font's index"
GROUND = layer("...", "...")


@pytest.fixture
def private(tmp_path):
    return tmp_path / "private"


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    make_link(path, target)
    return path


def naming(desk, kind, path):
    field = "art_path" if kind == "picture" else "path"
    records = quoteattr(json.dumps({kind: [{"id": "theirs", "name": "Theirs", field: path}]}))
    return desk.tmx(f'<properties><property name="tilewright:records" value={records}/></properties>', GROUND)


def taken_from_outside(desk, *paths):
    return read_all(desk.project, paths).report.notes().get(FROM_OUTSIDE, [])


@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize("linked", ["file", "folder"])
@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("sound", "theme.ogg", TEXT),
        ("sound", "memo.wav", silence(1)),
        ("font", "bought.ttf", FONT),
        ("picture", "me.png", PHOTO),
    ],
    ids=["text", "sound", "font", "picture"],
)
def test_a_link_out_of_the_chosen_folder_is_not_followed(
    desk, private, kind, name, content, linked, whole_folder
):
    target = write(private / name, content)
    link(desk.folder / "assets" / name, target) if linked == "file" else link(desk.folder / "assets", private)
    file = naming(desk, kind, f"assets/{name}")
    assert desk.bring(desk.folder if whole_folder else file).name == "town"
    assert content not in desk.project.assets.values()
    assert "a link that leads out of the chosen folder" in desk.notes


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sound", "font", "picture"])
@pytest.mark.parametrize("name", ["theme.ogg", "plain.ttf", "face.png", "notes.txt", "key"])
def test_a_file_that_is_not_what_its_record_claims_is_left_out(desk, kind, name):
    write(desk.folder / "assets" / name, TEXT)
    desk.bring(naming(desk, kind, f"assets/{name}"))
    assert TEXT not in desk.project.assets.values() and "this is not a" in desk.notes


def test_a_sound_that_is_left_out_does_not_become_one_of_the_projects_own(desk):
    desk.project = desk.project.evolve(assets=desk.project.assets.set("assets/memo.ogg", OGG))
    desk.bring(naming(desk, "sound", "assets/memo.ogg"))
    assert desk.project.sounds["theirs"].path not in desk.project.assets


def test_a_sound_gets_the_ending_of_a_sound(desk):
    write(desk.folder / "assets/theme.exe", OGG)
    desk.bring(naming(desk, "sound", "assets/theme.exe"))
    assert desk.project.assets["assets/theme.exe.ogg"] == OGG


@pytest.mark.parametrize("source", ["sheet.png", "../gfx/sheet.png", "../linked/me.png"])
def test_a_sheet_behind_a_link_is_a_placeholder_wherever_the_link_lies(desk, private, tmp_path, source):
    photo = write(private / "me.png", PHOTO)
    for path in (desk.folder / "sheet.png", tmp_path / "gfx/sheet.png"):
        link(path, photo)
    link(tmp_path / "linked", private)
    game_map = desk.bring(desk.tmx(GROUND, tilesets=tileset(image=f'source="{source}"')))
    assert desk.sheet_of(game_map).sheet.art_path not in desk.project.assets


def test_linked_maps_tilesets_templates_and_members_of_worlds_stay_out(desk, private):
    secret = write(private / "secret.tmx", desk.tmx(GROUND).read_bytes())
    link(desk.folder / "linked.tmx", secret)
    link(desk.folder / "more", private)
    desk.write("all.world", {"maps": [{"fileName": "more/secret.tmx", "x": 0, "y": 0}]})
    link(desk.folder / "set.xml", write(private / "set.tsx", tileset(attributes="").encode()))
    desk.tmx(GROUND, name="tiled.tmx", tilesets='<tileset firstgid="1" source="set.xml"/>')
    link(desk.folder / "a.tx", write(private / "a.tx", b'<template><object name="Secret"/></template>'))
    desk.tmx(GROUND, objects('<object template="a.tx" x="0" y="0"/>'))
    desk.bring(desk.folder)
    assert [(each.name, each.objects[0].name) for each in desk.maps] == [("town", "")]
    assert len(desk.refused) == 4 and all("a link that leads out" in cause for cause in desk.refused)
    assert "This link leads out of the chosen folder" in desk.notes


def test_an_ldtk_projects_linked_levels_and_sheets_stay_out(desk, private):
    level = {"identifier": "Secret", "pxWid": 16, "pxHei": 16}
    stored = write(private / "a.ldtkl", json.dumps(level | {"layerInstances": []}).encode())
    link(desk.folder / "game/a.ldtkl", stored)
    link(desk.folder / "sheet.png", write(private / "me.png", PHOTO))
    sheet = {
        "uid": 1,
        "identifier": "Sheet",
        "relPath": "sheet.png",
        "tileGridSize": 16,
        "pxWid": 128,
        "pxHei": 16,
    }
    levels = [level | {"externalRelPath": "game/a.ldtkl", "layerInstances": None}]
    desk.bring(desk.write("game.ldtk", {"defs": {"tilesets": [sheet]}, "levels": levels}))
    assert (desk.maps, PHOTO in desk.project.assets.values()) == ([], False)
    assert "a link that leads out" in desk.refused[0] and "a link that leads out" in desk.notes


@pytest.mark.parametrize("way", ["folder", "file", "relative", "through the designer's own link"])
def test_sheets_beside_the_chosen_folder_come_in_and_each_is_named_once(desk, tmp_path, monkeypatch, way):
    sheets = [write(tmp_path / "gfx/a.png", png(sheet_image())), write(tmp_path / "gfx/b.png", PHOTO)]
    both = tileset(image='source="../gfx/a.png"') + tileset("", 'firstgid="50"', f'source="{sheets[1]}"')
    desk.tmx(GROUND, name="other.tmx", tilesets=both)
    file = desk.tmx(GROUND, tilesets=both)
    monkeypatch.chdir(desk.folder)
    chosen = {"folder": desk.folder, "file": file, "relative": file.relative_to(desk.folder)}.get(way)
    chosen = chosen or link(tmp_path.with_name(f"{tmp_path.name}-link"), tmp_path) / desk.folder.name
    assert taken_from_outside(desk, chosen) == [str(sheet.resolve()) for sheet in sheets]
    desk.bring(chosen)
    assert {sheet.read_bytes() for sheet in sheets} <= set(desk.project.assets.values())


def test_a_link_within_the_chosen_folder_is_followed_and_not_reported(desk):
    link(desk.folder / "sheet.png", write(desk.folder / "art/real.png", PHOTO))
    desk.bring(desk.tmx(GROUND))
    assert (PHOTO in desk.project.assets.values(), desk.notes.count(FROM_OUTSIDE)) == (True, 0)


@pytest.mark.parametrize(
    ("name", "content"), [("a.png", PHOTO), ("a.ogg", OGG), ("a.otf", FONT)], ids=range(3)
)
def test_adding_a_link_says_where_it_leads_unless_that_is_in_its_own_folder(tmp_path, private, name, content):
    target = write(private / name, content)
    with pytest.raises(FileError, match=r"it is a link to .*private"):
        read_media(link(tmp_path / "pack" / name, target))
    assert read_media(link(private / f"same-{name}", target)).content == content
