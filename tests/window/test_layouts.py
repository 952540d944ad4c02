"""The room that the map, the game and the script get in each layout, and what is remembered of it."""

import gc
from pathlib import Path

import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QToolButton

from editor.document.document import Document
from editor.document.edits.subjects import OnMap
from editor.session.modes import Mode, Tool
from editor.session.navigation import go_to_command
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.state import LayoutChoice
from engine.commands.dialogue import Say
from engine.model.geometry import OrderedPair
from engine.state.threads import Address
from tests.window.designer import LEFT, PLAIN
from tests.worlds import drawn_map, event, npc, place, world

LAPTOP, DESKTOP = (1366, 740), (1600, 870)
FIRST_RELEASE = Path(__file__).parents[1] / "fixtures/first_release_layout.bin"


def resize(designer, size):
    designer.window.resize(*size)
    designer.settle()


def layout(designer):
    return LayoutChoice.of(designer.session).current


def shows(widget):
    return not widget.visibleRegion().isEmpty()


def geometry(designer):
    panels = designer.bench.panels.items()
    return {title: panel.geometry() for title, panel in panels if shows(panel)}, designer.canvas.size()


def game_width(designer):
    """Of the picture itself, which has cells from edge to edge."""
    game = designer.bench.playtest.game
    return sum(game.cell_at(QPoint(x, game.height() // 2)) is not None for x in range(game.width()))


def field(designer, **fields):
    designer.session.open(Document(world("@" + "." * 59, *["." * 60] * 39, **fields)))
    designer.settle()


def drag_separator(designer, panel, pixels):
    """The one on its right."""
    bench = designer.bench
    start = QPoint(panel.geometry().right() + 2, panel.geometry().center().y())
    QTest.mousePress(bench, LEFT, PLAIN, start)
    designer.move(bench, start + QPoint(pixels, 0), LEFT)
    QTest.mouseRelease(bench, LEFT, PLAIN, start + QPoint(pixels, 0))
    designer.settle()


def reopened(designer, launch):
    designer.window.close()
    again = launch()
    again.click_row(again.window.welcome.recent, "game")
    return again


@pytest.mark.parametrize(
    ("size", "least_map", "least_game"),
    [(LAPTOP, 520, 440), (DESKTOP, 700, 520), ((1707, 930), 700, 620), ((1920, 1050), 700, 640)],
)
def test_the_map_keeps_its_width_beside_the_game_in_every_layout(designer, size, least_map, least_game):
    field(designer)
    resize(designer, size)
    bench, before = designer.bench, geometry(designer)
    designer.press("Ctrl+R", "Ctrl+Space")
    assert layout(designer) == "Playing" and game_width(designer) >= least_game
    assert shows(bench.palettes) and shows(bench.maps) and shows(bench.layers)
    for keys in ("Alt+3", "Alt+2", "Alt+1"):
        designer.press("F8", keys)
        assert designer.canvas.surface.width() >= least_map
        assert game_width(designer) >= 320 and shows(bench.playtest.game)
        assert (designer.window.width(), designer.window.height()) == size
        pushed_out = bench.findChildren(QToolButton, "qt_toolbar_ext_button")
        assert not [each for each in pushed_out if shows(each)]
        if keys == "Alt+2":
            assert bench.inspector.width() >= 440 and bench.inspector.height() >= size[1] - 180
    designer.press("Ctrl+Shift+R")
    assert geometry(designer) == before


def test_a_game_with_a_large_screen_is_shrunk_and_not_cut_off(designer):
    field(designer)
    designer.session.commit("Wider", designer.project.with_settings(screen_cells=OrderedPair(56, 36)))
    designer.press("Ctrl+R", "Ctrl+Space")
    game = designer.bench.playtest.game
    row = {game.cell_at(QPoint(x, game.height() // 2)) for x in range(game.width())} - {None}
    assert len(row) == 56 and designer.canvas.surface.width() >= 520


def test_lists_take_room_by_what_they_hold(designer):
    resize(designer, DESKTOP)
    bench = designer.bench
    few, palette = bench.maps.height(), bench.palettes.height()
    designer.give(*(drawn_map(".", name=f"map{number}") for number in range(40)))
    assert bench.maps.height() > few and palette > bench.palettes.height() >= 300


def with_layers(game_map, count):
    ground = game_map.tiles[0]
    return game_map.evolve(tiles=[ground.evolve(id=f"layer{n}", name=f"Layer {n}") for n in range(count)])


def rows_in_sight(rows):
    whole = rows.viewport().rect()
    rects = [rows.visualRect(rows.model().index(n, 0)) for n in range(rows.model().rowCount())]
    return sum(rect.top() >= 0 and rect.bottom() <= whole.bottom() for rect in rects)


def test_a_real_games_layers_all_show_and_its_maps_get_what_is_spare(designer):
    resize(designer, DESKTOP)
    bench = designer.bench
    designer.give(*(drawn_map(".", name=f"map{number}") for number in range(200)))
    assert shows(bench.minimap) and bench.inspector.height() >= 300
    designer.give(with_layers(designer.map, 15))
    assert rows_in_sight(bench.layers) == 15 and rows_in_sight(bench.maps) >= 12
    assert min(bench.inspector.height(), bench.palettes.height()) >= 300 and shows(bench.inspector)


@pytest.mark.parametrize("size", [LAPTOP, DESKTOP, (1920, 1050)])
def test_painting_beside_the_game_leaves_the_inspector_a_whole_form(designer, size):
    others = (drawn_map(".", name=f"map{number}") for number in range(40))
    designer.give(designer.map.evolve(actors=(npc((3, 3)),)), *others)
    resize(designer, size)
    bench = designer.bench
    drag_separator(designer, bench.panels["Maps"], 20)  # sizes that suit Painting without the game
    designer.press("Ctrl+R", "Ctrl+Space", "Alt+1")
    assert all(map(shows, (bench.maps, bench.palettes, bench.layers, bench.playtest.game)))
    assert bench.palettes.height() >= 360
    designer.press("F8")
    designer.on_map((3, 3))
    assert shows(bench.inspector) and shows(bench.playtest.game) and bench.inspector.height() >= 350


def test_a_larger_window_gives_the_script_no_less_width(designer):
    designer.give(designer.map.evolve(actors=(npc((3, 3)),)))
    designer.press("Ctrl+R", "Ctrl+Space", "F8")
    designer.double_click((3, 3))
    for size in (LAPTOP, DESKTOP, (1707, 930), (1920, 1050)):
        resize(designer, size)
        assert designer.field("pages", "script").width() >= 420


def test_the_usual_layers_are_named_in_full_under_the_game(designer):
    designer.press("Ctrl+R", "Ctrl+Space")
    layers = designer.bench.layers
    assert layers.width() >= layers.fontMetrics().horizontalAdvance("Overhead  (above actors)") + 90


def test_play_and_a_double_click_change_the_layout_only_for_a_while(designer):
    designer.give(designer.map.evolve(actors=(npc((3, 3)),)))
    designer.press("F8")
    seen = []
    for step in ((3, 3), "Ctrl+R", (3, 3), "F5", "Ctrl+Shift+R", "F4", "F5", "Ctrl+R", "F4", "Ctrl+Shift+R"):
        (designer.press if isinstance(step, str) else designer.double_click)(step)
        seen.append(layout(designer)[:2])
    assert seen == ["Wr", "Pl", "Wr", "Pl", "Pa", "Wr", "Wr", "Wr", "Pl", "Pa"]


def test_each_layout_remembers_its_own_changes_until_it_is_reset(designer, launch):
    panels = designer.bench.panels
    usual = panels["Maps"].width()
    drag_separator(designer, panels["Maps"], 60)
    assert panels["Maps"].width() == usual + 60
    designer.click_button(designer.bench.status, "Playing")
    designer.menu("View", "Panels", "Layers")
    drag_separator(designer, panels["Playtest"], -70)
    playing = geometry(designer)
    designer.press("Ctrl+Shift+R")
    assert panels["Maps"].width() == usual + 60 and shows(panels["Layers"])

    again = reopened(designer, launch)
    panels = again.bench.panels
    assert panels["Maps"].width() == usual + 60
    again.press("Ctrl+R")
    assert geometry(again) == playing
    again.menu("View", "Reset the layout")
    assert shows(panels["Layers"]) and shows(again.bench.playtest.game)
    again.press("Ctrl+Shift+R")
    assert panels["Maps"].width() == usual + 60
    again.menu("View", "Reset the layout")
    assert panels["Maps"].width() == usual


@pytest.mark.parametrize("chosen", [False, True])
def test_the_next_launch_opens_in_writing_only_if_that_was_chosen(designer, launch, chosen):
    designer.press("F8", *["F4"] * chosen)
    designer.double_click((3, 3))
    designer.press("Ctrl+S")
    assert (reopened(designer, launch).bench.inspector.width() > 560) is chosen


@pytest.mark.parametrize("spoilt", [False, True])
def test_the_first_releases_layout_is_taken_over(launch, tmp_path, spoilt):
    """There, History was closed."""
    state = FIRST_RELEASE.read_bytes()
    IniPreferences(tmp_path / "editor.ini").store("window/layout", state[:150] if spoilt else state)
    designer = launch()
    field(designer)
    bench = designer.bench
    for _ in range(2):
        assert bench.panels["History"].isHidden() is not spoilt
        assert all(map(shows, (bench.maps, bench.palettes, bench.layers, bench.inspector)))
        designer.press("Ctrl+R")
        assert designer.canvas.surface.width() >= 520
        designer.press("Alt+1")
        assert shows(bench.playtest.game) and designer.canvas.width() >= 300
        designer.menu("Game", "Pane", "Debugger")
        assert shows(bench.debugger)
        designer.press("Ctrl+Shift+R")
        bench.panels["Inspector"].raise_()


def test_a_click_in_the_game_is_no_change_to_the_layout(designer):
    field(designer, actors=(npc((10, 7), sprite="doll"),))
    designer.press("Ctrl+R")
    game = designer.bench.playtest.game
    designer.click(game, game.rect().center() + QPoint(10, 0))
    assert shows(designer.bench.inspector)
    resize(designer, DESKTOP)
    assert game_width(designer) >= 520


def test_sizes_that_were_dragged_in_a_large_window_leave_a_small_one_its_map(designer):
    resize(designer, (1920, 1050))
    drag_separator(designer, designer.bench.panels["Maps"], 600)
    resize(designer, LAPTOP)
    assert designer.canvas.width() >= 300


def test_reports_and_a_floating_game_stay_through_a_change_of_layout(designer):
    game = designer.bench.panels["Playtest"]
    designer.click(designer.bench.status.problems)
    designer.press("Ctrl+R")
    assert shows(designer.bench.problems) and designer.canvas.surface.width() >= 520
    designer.click_button(game, "Float the game")
    afloat = game.geometry()
    designer.activate(designer.window)
    designer.press("Alt+2")
    assert game.isFloating() and game.isVisible() and game.geometry() == afloat
    assert shows(designer.bench.problems) and designer.canvas.surface.width() >= 520


@pytest.mark.parametrize("side", [-1, 1])
def test_what_was_double_clicked_stays_in_view_and_in_place(designer, side):
    field(designer)
    canvas = designer.canvas
    designer.press("F8")
    canvas.set_zoom(2)
    middle = canvas.sight().center()
    cell = OrderedPair(int(middle.x() + side * (canvas.sight().width() / 2 - 1.5)) + 20, 20)
    canvas.centre_on(middle + type(middle)(20, 20 - middle.y()))
    designer.session.put("Add", designer.map.evolve(actors=(npc(cell),)))
    point, width = canvas.point_of(cell), canvas.width()
    designer.on_map(cell)
    QTest.mouseDClick(canvas.surface, LEFT, PLAIN, point)
    designer.move(canvas.surface, point + QPoint(1, 0), LEFT)  # a hand is never quite still
    QTest.mouseRelease(canvas.surface, LEFT, PLAIN, point)
    assert canvas.width() < width and canvas.surface.rect().contains(canvas.point_of(cell))
    assert designer.map.actors[0].position == cell


def test_going_to_a_script_or_adding_a_thing_changes_no_mode(designer):
    designer.give(designer.map.evolve(events=(event((2, 2), "action", Say(text="Hi")),)))
    session = designer.session
    designer.in_palette(place("#"))
    go_to_command(session, Address("event", 0))
    assert session.selection.subject == OnMap("here", "event")
    assert (session.tools.mode, session.tools.tool) == (Mode.TILES, Tool.BRUSH)
    designer.press("F7")
    designer.on_map((5, 4), button=Qt.MouseButton.RightButton)
    designer.pick_entry("Add an NPC")
    assert len(designer.map.actors) == 1 and session.tools.mode is Mode.EVENTS


def test_a_later_play_is_laid_out_as_the_first_and_holds_off_full_collections(designer):
    resize(designer, DESKTOP)
    painting, seen = geometry(designer), []
    for _ in range(2):
        designer.window.menus.trigger("game.play")
        designer.settle()
        seen.append(geometry(designer))
        assert gc.get_threshold()[2] > 1_000_000
        designer.window.menus.trigger("game.stop")
        designer.settle()
        assert geometry(designer) == painting and gc.get_threshold()[2] == 10
    assert seen[0] == seen[1] != painting
