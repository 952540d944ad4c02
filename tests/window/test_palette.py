import pytest
from PIL import Image
from PyQt6.QtCore import QPoint
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QPushButton

from editor.session.preferences import project_key
from editor.ui.project.actions import open_path
from engine.storage.folder import save_folder
from tests.window.designer import CTRL, MIDDLE, PLAIN
from tests.window.test_trackpads import pinch, roll
from tests.worlds import drawn_map, npc, png, world


@pytest.fixture
def artist(launch, tmp_path):
    """With two more tilesets, of 20 by 60 tiles, of which the map “there” uses “Zoo”."""
    project = world("@..", actors=(npc((2, 0)),))
    tiles, doll = project.tilesets["tiles"], project.sprites["doll"]
    sheet = tiles.sheet.evolve(art_path="assets/large.png")
    project = project.evolve(
        assets=project.assets.set(sheet.art_path, png(Image.new("RGB", (320, 960), "red")))
    )
    project = project.put(
        *(tiles.evolve(id=name.lower(), name=name, sheet=sheet, tiles=()) for name in ("Attic", "Zoo")),
        *(doll.evolve(id=f"s{n}", name=name) for n, name in enumerate(("Old guard", "Guard", "Élan", "Cat"))),
        drawn_map("  ", name="there").evolve(tilesets=("zoo",)),
    )
    save_folder(project, tmp_path / "game")
    designer = launch()
    open_path(designer.session, tmp_path / "game")
    designer.settle()
    return designer


def test_the_maps_own_tilesets_come_first_also_one_just_painted_with(artist):
    box = artist.bench.palettes.tiles.tilesets

    def listed():
        return [box.itemText(n) for n in range(box.count())]

    assert listed() == ["Tiles", "Attic", "Zoo"]
    artist.click_row(artist.bench.maps, "there")
    assert listed() == ["Zoo", "Attic", "Tiles"]
    artist.choose(box, "Attic")
    artist.in_palette((1, 1))
    artist.on_map((0, 0))
    assert (listed(), box.currentText()) == (["Attic", "Zoo", "Tiles"], "Attic")


def test_the_palette_zooms_at_the_pointer_and_pans_without_choosing(artist):
    palette = artist.bench.palettes.tiles
    sheet = palette.sheet
    artist.choose(palette.tilesets, "Attic")
    point = sheet.point_of((7, 5))
    for _ in range(100):
        pinch(sheet.surface, 0.01, point)
    assert sheet.tile_width > 40
    assert (sheet.point_of((7, 5)) - point).manhattanLength() <= 5
    point = sheet.point_of((7, 5))
    QTest.mousePress(sheet.surface, MIDDLE, PLAIN, point)
    artist.move(sheet.surface, point - QPoint(30, 50), MIDDLE)
    QTest.mouseRelease(sheet.surface, MIDDLE, PLAIN, point - QPoint(30, 50))
    assert (sheet.point_of((7, 5)), artist.session.brush.tile_stamp) == (point - QPoint(30, 50), None)
    artist.click(palette.zoom)
    artist.pick_entry("200%")
    assert sheet.rect_of(sheet.cursor_place).width() == 32


def test_the_palette_stays_where_it_was_left_even_until_the_next_day(artist, launch, tmp_path):
    palette = artist.bench.palettes.tiles
    artist.choose(palette.tilesets, "Attic")
    artist.in_palette((1, 1))
    roll(palette.sheet.surface, 360, CTRL)
    roll(palette.sheet.surface, -600)
    left = palette.sheet.point_of((9, 30))
    assert not palette.sheet.surface.rect().contains(palette.sheet.point_of((1, 1)))
    artist.press("F8", "F5")
    artist.choose(palette.tilesets, "Zoo")
    assert palette.sheet.rect_of(palette.sheet.cursor_place).topLeft() == QPoint()
    artist.choose(palette.tilesets, "Attic")
    assert palette.sheet.point_of((9, 30)) == left
    for name in ("there", "here"):
        artist.click_row(artist.bench.maps, name)
    assert (palette.tilesets.currentText(), palette.sheet.point_of((9, 30))) == ("Attic", left)
    artist.window.close()
    again = launch()
    open_path(again.session, tmp_path / "game")
    again.settle()
    palette = again.bench.palettes.tiles
    assert (palette.tilesets.currentText(), palette.sheet.point_of((9, 30))) == ("Attic", left)


@pytest.mark.parametrize(
    "stored", ["{", '{"sheets": {"tiles": [0, -1, 1e99]}}', '{"tilesets": {"here": "gone"}}']
)
def test_a_damaged_memory_is_no_memory(artist, tmp_path, stored):
    artist.session.open(None)
    artist.session.preferences.store(project_key(tmp_path / "game", "palette"), stored)
    open_path(artist.session, tmp_path / "game")
    palette = artist.bench.palettes.tiles
    assert (palette.tilesets.currentText(), palette.sheet.tile_width) == ("Tiles", None)


def test_a_sprite_is_found_in_the_grid_by_typing_and_undone(artist):
    artist.press("F8")
    artist.on_map((2, 0))
    box = artist.field("pages", "sprite").box
    box.setFocus()
    artist.type("guard")
    assert [entry.text for entry in artist.popup.gallery.entries] == ["Guard", "Old guard"]
    artist.press("Right", "Return")
    artist.refocus()
    assert (artist.map.actors[0].pages[0].sprite, box.currentText(), len(artist.steps)) == (
        "s0",
        "Old guard",
        1,
    )
    artist.click(box)
    artist.type("nobody")
    artist.press("Return", "Esc")
    artist.refocus()
    assert (artist.popup, len(artist.steps)) == (None, 1)
    artist.choose(box, "Élan")
    artist.press("Ctrl+Z")
    assert box.currentText() == "Old guard"
    artist.click(box)
    artist.click(artist.popup.findChildren(QPushButton)[0])
    assert artist.map.actors[0].pages[0].sprite is None
