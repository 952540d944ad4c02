"""The reachability overlay and the path tool, in the window."""

from PyQt6.QtCore import Qt

from editor.document.document import Document
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.scripts import Trigger
from tests.editor.test_reach import BOAT, moored
from tests.worlds import drawn_map, event, place, world

RANGE = ("@.#...", "..#...", ".~~...")


def open_on(designer, project, *keys):
    designer.session.open(Document(project))
    designer.settle()
    designer.press(*keys)
    caught_up(designer)


def caught_up(designer):
    designer.qtbot.waitUntil(lambda: not designer.canvas.reach.busy)
    designer.settle()


def told_about(designer, cell):
    designer.hover(cell)
    return designer.bench.legend.remark.text()


def test_a_gap_painted_in_the_mountains_turns_the_land_beyond_from_boat_to_walk(designer):
    open_on(designer, world(*RANGE, actors=(moored(1, 2),)).put(BOAT), "Shift+F8")
    assert designer.bench.legend.titles == ["Walk", "Boat", "Pocket", "Out of reach"]
    assert told_about(designer, (4, 0)).endswith("Boat.")
    by_boat, on_foot = designer.colour_at((5, 1)), designer.colour_at((1, 1))
    assert by_boat != on_foot

    designer.in_palette(place("."))
    designer.on_map((2, 0))
    caught_up(designer)
    assert told_about(designer, (4, 0)).endswith("Walk.")
    point = designer.canvas.point_of((5, 1))
    assert designer.on_screen(designer.canvas.surface).pixelColor(point).getRgb()[:3] == on_foot

    designer.press("Ctrl+Z")
    caught_up(designer)
    assert designer.colour_at((5, 1)) == by_boat
    designer.click_button(designer.bench.legend, "Hide reachability")
    assert designer.colour_at((5, 1)) == (0, 200, 0)


def test_the_overlay_follows_a_stroke_that_has_not_ended(designer):
    open_on(designer, world(*RANGE), "Shift+F8")
    designer.in_palette(place("."))
    before = designer.colour_at((5, 1))
    with designer.holding((1, 0), (2, 0)):
        caught_up(designer)
        assert designer.colour_at((5, 1)) == designer.colour_at((0, 1)) != before


def test_pockets_are_found_one_after_another_and_a_missing_start_is_named(designer):
    open_on(designer, world("@..", "v#v", ".#."), "Shift+F8")
    for expected in ("Pocket 1 of 2 on this map, at 0, 2.", "Pocket 2 of 2 on this map, at 2, 2."):
        designer.click(designer.bench.legend.next_pocket)
        assert designer.hint == expected
    assert told_about(designer, (0, 2)).startswith("A pocket")
    open_on(designer, world("@").with_settings(start=None), "Shift+F8")
    assert "no start" in designer.bench.legend.remark.text()


def test_a_path_is_measured_by_each_way_and_follows_edits(designer):
    open_on(designer, world(*RANGE, actors=(moored(1, 2),)).put(BOAT), "Q")
    bar, before = designer.bench.path_bar, designer.project
    designer.on_map((0, 0))
    designer.on_map((3, 0))
    caught_up(designer)
    assert bar.length.text() == "7 steps (5 on foot, 2 by Boat)"
    assert designer.colour_at((3, 2)) != designer.colour_at((5, 2))
    designer.choose(bar.way, "Power Walk")
    caught_up(designer)
    assert bar.length.text() == "There is no path."
    assert designer.project is before

    designer.in_palette(place("."))
    designer.on_map((2, 0))
    caught_up(designer)
    assert bar.length.text() == "3 steps"
    designer.press("Esc")
    assert not bar.isVisible()


def test_a_path_goes_through_doors_and_forgets_an_end_whose_map_is_gone(designer):
    room = drawn_map("...", name="room", markers=(Marker(id="in", name="In", position=(0, 0)),))
    project = world("@..", events=(event((2, 0), Trigger.ENTER, Transfer(marker="in")),))
    open_on(designer, project.put(room), "F8", "Q")
    bar = designer.bench.path_bar
    designer.session.show_map("room")
    designer.on_map((1, 0))
    designer.click(bar.from_start)
    caught_up(designer)
    assert bar.length.text() == "3 steps and 1 transfer"
    designer.click_button(bar, "Measure the way back")
    caught_up(designer)
    assert bar.length.text() == "There is no path."
    designer.session.document.commit("Delete", project)
    assert bar.length.text().startswith("Now click")
    designer.on_map((1, 0), button=Qt.MouseButton.RightButton)
    assert bar.length.text().startswith("Click where")
