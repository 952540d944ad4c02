import json

from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from editor.media.assets import pixels_of
from editor.ui.exchange.actions import import_paths
from editor.ui.playtest.state import Playback
from engine.model.worlds import borders_of
from tests.aseprite_files import plain
from tests.cut_maps import placed
from tests.window.designer import LEFT, PLAIN
from tests.worlds import TILES, E, drawn_map, place


def test_a_neighbour_shows_dimmed_and_a_click_goes_there_with_the_view_held_still(designer):
    designer.give(placed(drawn_map("@...", "...."), 0, 0), placed(drawn_map("~~", "~~", name="sea"), 4, 1))
    canvas = designer.bench.canvas
    canvas.set_zoom(2)
    designer.in_palette(place("#"))
    designer.settle()
    dimmed, point = designer.colour_at((5, 1)), canvas.point_of((5, 1))
    assert dimmed != TILES["~"][0] and dimmed[2] > dimmed[0] + 60
    steps = list(designer.steps)
    designer.click(canvas.surface, point)
    assert (designer.map.id, canvas.point_of((1, 0)), designer.steps) == ("sea", point, steps)
    shown = designer.colour_at((-1, 0))
    designer.menu("View", "Neighbouring maps")
    assert designer.colour_at((-1, 0)) != shown


def test_the_canvas_keeps_its_zoom_as_it_follows_the_party_across(designer):
    designer.give(placed(drawn_map("@", "."), 0, 0), placed(drawn_map(*["." * 30] * 30, name="plain"), 1, 0))
    designer.press("Ctrl+R")
    Playback.of(designer.session).follow = True
    designer.bench.canvas.set_zoom(3)
    designer.play_keys(Qt.Key.Key_Right)
    designer.qtbot.waitUntil(lambda: designer.map.id == "plain")
    assert designer.bench.canvas.zoom == 3


def test_a_map_that_is_dragged_against_another_is_joined_only_on_request(designer):
    designer.give(
        placed(drawn_map("@...", "...."), 0, 0, False, ""),
        placed(drawn_map("..", name="lane"), 9, 0, False, ""),
    )
    designer.press("Ctrl+M")
    view = designer.bench.world

    def drag_up():
        lane, here = (view.picture.rect_of(key) for key in ("lane", "here"))
        start = lane.center().toPoint()
        end = (lane.center() + here.topRight() - lane.topLeft()).toPoint()
        QTest.mousePress(view, LEFT, PLAIN, start)
        designer.move(view, end, Qt.MouseButton.LeftButton)
        QTest.mouseRelease(view, LEFT, PLAIN, end)
        designer.settle()
        return [
            (each.way, each.neighbour.map_id)
            for each in borders_of(designer.project, designer.project.maps["here"])
        ]

    assert drag_up() == []
    designer.press("Ctrl+Z")
    designer.menu("View", "Join maps")
    assert (drag_up(), designer.steps[-1]) == ([(E, "lane")], "Join lane to here")
    designer.menu("View", "Part from its neighbours")
    assert borders_of(designer.project, designer.project.maps["here"]) == []


def test_an_imported_aseprite_sheet_shows_its_first_frame_and_reloads(designer, tmp_path, qtbot):
    (sheet := tmp_path / "sheet.aseprite").write_bytes(plain((16, 16), (5, 5, 5), (6, 6, 6)))
    tileset = {"type": "tileset", "name": "t", "image": sheet.name, "tilewidth": 16, "tileheight": 16}
    (tmp_path / "t.tsj").write_text(json.dumps(tileset))
    before = set(designer.project.assets)
    with designer.answering(designer.clicking("Import")):
        import_paths(designer.window.session, [tmp_path / "t.tsj"])
    (path,) = (each for each in designer.project.assets.keys() - before if each.endswith("art-sheet.png"))

    def shows(grey):
        pixels = pixels_of(designer.project.assets[path])
        return pixels.shape == (16, 16, 4) and pixels[0, 0, 0] == grey

    assert shows(5)
    sheet.write_bytes(plain((16, 16), (7, 7, 7), (8, 8, 8), (9, 9, 9)))
    qtbot.waitUntil(lambda: bool(shows(7)))
