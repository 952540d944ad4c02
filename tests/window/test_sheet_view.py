import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtGui import QRegion

from editor.shipped_projects import starter_project
from editor.ui.viewers import sheet_view
from editor.ui.viewers.sheet_view import SheetView
from engine.model.geometry import OrderedPair
from engine.player.qt.art import ArtCache


def test_redrawing_only_what_changed_gives_the_whole_picture(qtbot, monkeypatch):
    project, view = starter_project("Sheet"), SheetView(ArtCache())
    qtbot.addWidget(view)
    view.resize(320, 400)
    view.show()
    view.mark_all(True)
    tileset = max(project.tilesets.values(), key=lambda each: len(each.tiles))
    view.show_tileset(project, tileset, [OrderedPair(2, 2)])
    patched, areas = view.surface.grab(), []
    before = patched.toImage()
    monkeypatch.setattr(view.surface, "update", areas.append)
    first, *others = tileset.tiles
    view.show_tileset(
        project, tileset.evolve(tiles=(first.evolve(passability=2), *others)), [OrderedPair(5, 4)]
    )
    monkeypatch.undo()
    for area in areas:
        area &= view.surface.rect()
        view.surface.render(patched, QPoint(area.topLeft()), QRegion(area))
    assert len(areas) == 3
    assert patched.toImage() == view.surface.grab().toImage() != before


def test_passability_shows_on_the_chosen_tiles_and_on_all_with_the_overlay(designer, monkeypatch):
    (tileset,) = designer.project.tilesets.values()
    sheet, marked = designer.bench.palettes.tiles.sheet, []
    monkeypatch.setattr(sheet_view, "paint_level_mark", lambda *call: marked.append(call[1].center()))

    def marks():
        marked.clear()
        sheet.surface.grab()
        return {sheet.place_at(point.toPoint()) for point in marked}

    first, second, *_ = (tile.place for tile in tileset.tiles if tile.passability)
    designer.in_palette(first)
    assert marks() == {first}
    designer.click_button(designer.bench.panels["Palette"], "Passability in every mode")
    assert marks() >= {first, second}


@pytest.mark.parametrize("width", [11, 16, 27])
def test_a_sheet_looks_as_its_tiles_do_one_by_one(qtbot, width):
    project, view = starter_project("Sheet"), SheetView(ArtCache())
    qtbot.addWidget(view)
    view.resize(200, 150)
    tileset = max(project.tilesets.values(), key=lambda each: len(each.tiles))
    # With one tile that names its own art, each is looked up and drawn by itself.
    singly = tileset.evolve(tiles=(tileset.tile(tileset.tiles[0].place), *tileset.tiles[1:]))
    pictures = []
    for each in (tileset, singly):
        view.show_tileset(project, each, [OrderedPair(2, 2)])
        view.set_tile_width(width)
        view.verticalScrollBar().setValue(37)
        pictures.append(view.surface.grab().toImage())
    assert pictures[0] == pictures[1]
