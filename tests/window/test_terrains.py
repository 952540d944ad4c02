import shutil

import pytest
from PIL import Image
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from editor.painting.terrain_sets import coverage
from editor.session.modes import Tool
from editor.shipped_projects import starter_project
from editor.ui.project.actions import open_path
from engine import load
from engine.model.ground import ground_at, tiles_at
from tests.editor.test_autotiles import numbered
from tests.links import make_link
from tests.media import write
from tests.window.designer import LEFT, PLAIN, RIGHT
from tests.worlds import TILES, as_text, place, png, sheet_image

PLACEHOLDER = (0xE0, 0x40, 0xC8)


def described(designer, *cells):
    return [tiles_at(designer.project, designer.map, cell)[0][0].description for cell in cells]


def test_a_pond_is_painted_with_edges_previewed_and_blocks_the_way(designer):
    starter = starter_project("")
    designer.give(
        *starter.tilesets.values(), *starter.events.values(), assets=designer.project.assets | starter.assets
    )
    designer.press("T")
    designer.in_gallery(designer.bench.palettes.terrains.gallery, "Water")
    designer.on_map((1, 0), (2, 0), (2, 1), (1, 1))
    designer.press("P")
    designer.on_map((4, 2), (6, 4))
    assert described(designer, (1, 1), (5, 3), (6, 2)) == [
        "water, south-west corner",
        "water",
        "water, north-east corner",
    ]
    designer.press("E")
    designer.on_map((5, 2))
    assert described(designer, (5, 3)) == ["water, north edge"]
    assert designer.steps == ["Paint Water", "Draw a rectangle of Water", "Erase tiles"]
    designer.press("Ctrl+R")
    designer.play_keys("Right", "Down")
    assert designer.game.party().current_location == (0, 1)


def test_an_rpg_maker_sheet_is_recognised_painted_picked_and_saved(designer, tmp_path):
    numbered("A1", 16).save(tmp_path / "World_A1.png")

    def accept(dialog):
        assert dialog.layouts.currentText() == "RPG Maker A1: water"
        designer.click_button(dialog, "Add")

    with designer.answering(designer.entering(tmp_path / "World_A1.png"), accept):
        designer.press("Ctrl+T")
    designer.on_map((1, 1), (2, 1))
    designer.in_gallery(designer.bench.palettes.terrains.gallery, "Deep sea")
    designer.on_map((5, 4))
    designer.on_map((2, 1), button=RIGHT)
    assert (designer.session.tools.tool, designer.session.terrain.find(designer.project).name) == (
        Tool.TERRAIN,
        "Sea",
    )
    designer.press("Ctrl+S")
    saved = load(tmp_path / "game")
    assert [ground_at(saved, saved.maps["here"], cell).passability for cell in ((1, 1), (5, 4))] == [1, 2]
    assert saved == designer.project


def test_a_sheet_is_marked_up_with_the_mouse_and_then_paints(designer):
    def mark_up(dialog):
        with designer.answering(designer.entering("Road")):
            designer.click(dialog.add)
            QTest.keyClick(designer.popup, Qt.Key.Key_Down)
            QTest.keyClick(designer.popup, Qt.Key.Key_Down)
            QTest.keyClick(designer.popup, Qt.Key.Key_Return)
            designer.qtbot.waitUntil(lambda: dialog.terrain is not None)
        designer.click_button(dialog, "Patch")
        designer.drag(dialog.sheet, place("#"), place("="))
        designer.click_button(dialog, "Draw")
        for symbol in "*L":
            point = dialog.sheet.zone_rect(place(symbol), (0, 0)).center().toPoint()
            QTest.mouseClick(dialog.sheet.surface, LEFT, PLAIN, point)
        designer.click(dialog.undo)
        assert dialog.coverage.text().startswith("4 of 16 shapes")
        designer.click_button(dialog, "Done")

    with designer.answering(mark_up):
        designer.menu("Tileset", "Mark up terrains…")
    designer.on_map((1, 1), (4, 1))
    designer.on_map((6, 1))
    assert as_text(designer.map)[1] == ".#~~=.*."
    assert coverage(designer.project.tilesets["tiles"].terrains[0], 1) == (4, 16)


def test_an_animation_is_made_in_its_editor_and_plays_on_the_canvas(designer):
    def animate(dialog):
        for symbol in ".#~":
            designer.drag(dialog.sheet, place(symbol))
        designer.click_button(dialog, "Earlier")
        designer.replace_text(dialog.duration, "60")
        designer.click_button(dialog, "Apply")

    designer.in_palette(place("."))
    with designer.answering(animate):
        designer.click(designer.field("animation").button)
    frames = designer.project.tilesets["tiles"].stored(place(".")).animation
    assert [(frame.place, frame.milliseconds) for frame in frames] == [
        (place(symbol), 60) for symbol in ".~#"
    ]
    point = designer.canvas.point_of((3, 3))
    for symbol in "~#.":
        designer.qtbot.waitUntil(
            lambda s=symbol: (
                designer.on_screen(designer.canvas.surface).pixelColor(point).getRgb()[:3] == TILES[s][0]
            )
        )


def recoloured(colour, size=None):
    image = Image.new("RGBA", size or sheet_image().size)
    image.paste(sheet_image())
    image.paste((*colour, 255), (0, 0, 16, 16))
    return png(image)


def becomes(designer, colour):
    designer.qtbot.waitUntil(lambda: designer.colour_at((2, 0)) == colour)


def test_art_follows_its_file_through_growth_loss_and_return(designer, tmp_path):
    file = tmp_path / "game/assets/tiles.png"
    designer.in_palette(place("~"))
    designer.on_map((1, 1))
    designer.press("Ctrl+S")
    before = designer.project
    (tmp_path / "draft.png").write_bytes(recoloured((9, 9, 9), (256, 64)))
    (tmp_path / "draft.png").replace(file)
    becomes(designer, (9, 9, 9))
    assert (designer.project.maps, designer.project.tilesets) == (before.maps, before.tilesets)
    assert (designer.colour_at((1, 1)), designer.session.document.modified) == (TILES["~"][0], False)
    with designer.qtbot.waitSignal(designer.window.art_watch.looked):
        file.write_bytes(recoloured((1, 2, 3))[:60])
    assert designer.colour_at((2, 0)) == (9, 9, 9)
    (tmp_path / "game/assets").rename(tmp_path / "away")
    becomes(designer, PLACEHOLDER)
    assert "is missing" in designer.hint
    (tmp_path / "away/tiles.png").write_bytes(recoloured((1, 2, 3)))
    (tmp_path / "away").rename(tmp_path / "game/assets")
    becomes(designer, (1, 2, 3))
    designer.press("Ctrl+Z")
    assert designer.colour_at((1, 1)) == (1, 2, 3)


def test_art_also_follows_the_file_that_it_was_added_from(designer, tmp_path):
    (original := tmp_path / "mine.png").write_bytes(recoloured((5, 5, 5)))
    with designer.answering(designer.entering(original), designer.clicking("Add")):
        designer.press("Ctrl+T")
    designer.in_palette(place("."))
    designer.on_map((2, 0))
    original.write_bytes(recoloured((7, 7, 7)))
    becomes(designer, (7, 7, 7))
    assert designer.steps[-1] == "Reload mine.png"


def test_a_project_whose_folder_goes_keeps_its_art_and_saves_whole(designer, tmp_path):
    before = designer.project
    (tmp_path / "game/assets/tiles.png").unlink()
    becomes(designer, PLACEHOLDER)
    shutil.rmtree(tmp_path / "game")
    becomes(designer, TILES["."][0])
    with designer.answering(designer.clicking("Save there again", "no longer in")):
        designer.press("Ctrl+S")
    assert load(tmp_path / "game") == before


def test_missing_art_can_be_restored_from_the_editor(designer, tmp_path):
    before = designer.project
    (tmp_path / "game/assets/tiles.png").unlink()
    becomes(designer, PLACEHOLDER)
    designer.menu("Tileset", "Restore missing art")
    designer.press("Ctrl+S")
    assert load(tmp_path / "game") == before


def test_an_original_is_followed_across_launches_until_the_copy_is_edited(designer, tmp_path):
    (original := tmp_path / "mine.png").write_bytes(recoloured((5, 5, 5)))
    with designer.answering(designer.entering(original), designer.clicking("Add")):
        designer.press("Ctrl+T")
    designer.in_palette(place("."))
    designer.on_map((2, 0))
    designer.press("Ctrl+S")
    designer.menu("File", "Close project")
    original.write_bytes(recoloured((7, 7, 7)))
    open_path(designer.window.session, tmp_path / "game")
    becomes(designer, (7, 7, 7))
    designer.press("Ctrl+S")
    (tmp_path / "game/assets/art-mine.png").write_bytes(recoloured((8, 8, 8)))
    becomes(designer, (8, 8, 8))
    with designer.qtbot.waitSignal(designer.window.originals_watch.looked):
        original.write_bytes(recoloured((9, 9, 9)))
    assert designer.colour_at((2, 0)) == (8, 8, 8)


@pytest.mark.parametrize("linked", ["file", "folder"])
def test_an_original_that_has_become_a_link_is_not_taken_in(designer, tmp_path, qtbot, linked):
    original = write(tmp_path / "theirs/mine.png", recoloured((5, 5, 5)))
    private = write(tmp_path / "private/mine.png", recoloured((7, 7, 7)))
    with designer.answering(designer.entering(original), designer.clicking("Add")):
        designer.press("Ctrl+T")
    designer.press("Ctrl+S")
    designer.menu("File", "Close project")
    original.unlink()
    if linked == "folder":
        original.parent.rmdir()
        make_link(original.parent, private.parent)
    else:
        make_link(original, private)
    open_path(designer.window.session, tmp_path / "game")
    qtbot.waitUntil(lambda: "a link now leads" in designer.hint)
    assert designer.project.assets["assets/art-mine.png"] == recoloured((5, 5, 5))


def test_a_newer_file_wins_over_unsaved_art_and_undo_brings_that_back(designer, tmp_path):
    (tmp_path / "other.png").write_bytes(recoloured((5, 5, 5)))
    with designer.answering(designer.entering(tmp_path / "other.png")):
        designer.menu("Tileset", "Replace the image…")
    (tmp_path / "game/assets/tiles.png").write_bytes(recoloured((7, 7, 7)))
    becomes(designer, (7, 7, 7))
    designer.press("Ctrl+Z")
    assert designer.colour_at((2, 0)) == (5, 5, 5)
