import pytest
from PIL import Image
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest

from editor.session.modes import Tool
from editor.shipped_projects import sample_folders
from editor.ui.widgets.theme import colour
from engine import load
from engine.model.ground import tiles_at
from tests.editor.test_painting import as_text
from tests.window.designer import LEFT, PLAIN, at_panel, title_spot
from tests.worlds import place


def dab(designer):
    designer.in_palette(place("~"))
    designer.on_map((1, 0))


@pytest.mark.parametrize(
    ("answer", "stays", "row"),
    [("Save", False, ".~......"), ("Don't save", False, "." * 8), ("Cancel", True, "." * 8)],
)
def test_quitting_with_unsaved_work_asks_first(designer, tmp_path, answer, stays, row):
    dab(designer)
    assert designer.window.windowTitle().startswith("• Test")
    with designer.answering(designer.clicking(answer, "Save the changes to “Test”?")):
        designer.press("Ctrl+Q")
    assert (designer.window.isVisible(), as_text(load(tmp_path / "game").maps["here"])[0]) == (stays, row)


def test_a_failed_save_says_why_and_keeps_the_work(designer, tmp_path):
    dab(designer)
    (tmp_path / "game/.tilewright/save").write_text("in the way")
    with designer.answering(designer.clicking("Cancel", "The project was not saved.")):
        designer.press("Ctrl+S")
    assert designer.session.document.modified
    with designer.answering(designer.clicking("Save as…"), designer.entering("Rescued")):
        designer.press("Ctrl+S")
    assert load(tmp_path / "Rescued") == designer.project


def test_a_broken_project_is_named_and_the_open_one_stays(designer, tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/project.json").write_text('{\n"format": 1,\n"name": }')
    document = designer.session.document
    with designer.answering(
        designer.entering(tmp_path / "broken/project.json"), designer.clicking("OK", "project.json, line 3")
    ):
        designer.press("Ctrl+O")
    assert designer.session.document is document


def test_a_sample_opens_as_a_copy(launch, tmp_path):
    designer = launch()
    with designer.answering():  # on a slow machine, a progress dialog takes the keys
        designer.click(designer.window.welcome.samples[0])
    with designer.answering(designer.entering("Mine")):
        designer.press("Ctrl+S")
    assert designer.session.document.folder == tmp_path / "Mine"
    mine = load(tmp_path / "Mine")
    assert mine == load(sample_folders()[0]).with_settings(name="Mine", id=mine.settings.id)


def test_a_sheet_is_cut_with_a_live_preview_and_undone_with_its_art(designer, tmp_path):
    Image.new("RGB", (70, 36), "red").save(tmp_path / "sheet.png")
    before = designer.project

    def cut(dialog):
        first = dialog.preview.grab().toImage()
        designer.replace_text(dialog.tile_width, "99")
        assert (dialog.ok.isEnabled(), "No whole tile" in dialog.problem.text()) == (False, True)
        for box, number in (
            (dialog.tile_width, 10),
            (dialog.tile_height, 8),
            (dialog.margin, 3),
            (dialog.spacing, 2),
        ):
            designer.replace_text(box, str(number))
        assert dialog.count.text().startswith("15 tiles, 5 × 3.")
        assert dialog.preview.grab().toImage() != first
        designer.click(dialog.ok)

    with designer.answering(designer.entering(tmp_path / "sheet.png"), cut):
        designer.press("Ctrl+T")
    assert (
        "These tiles are 10×8 and this map's cells are 16×16" in designer.bench.palettes.tiles.warning.text()
    )
    designer.in_palette((1, 1))
    designer.on_map((2, 2))
    assert tiles_at(designer.project, designer.map, (2, 2))[0][0].art_origin == (15, 13)
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert (designer.project is before, designer.session.brush.tile_stamp) == (True, None)


def test_single_images_become_tiles_and_a_bad_one_is_named(designer, tmp_path):
    Image.new("RGB", (16, 40), "red").save(tmp_path / "pine.png")
    (tmp_path / "notes.png").write_text("hello")
    with designer.answering(
        designer.entering('"notes.png" "pine.png"'), designer.clicking("OK", "notes.png: this is not a PNG")
    ):
        designer.menu("Tileset", "Add tiles from single images…")
    designer.in_palette((0, 0))
    designer.on_map((2, 3))
    assert [designer.colour_at((2, y)) == (255, 0, 0) for y in (0, 2, 3, 4)] == [False, True, True, False]


def test_layers_are_added_ordered_and_deleted(designer):
    panel = designer.bench.panels["Layers"]
    designer.click_button(panel, "New layer")
    designer.click_button(panel, "Lower layer")
    assert [layer.name for layer in designer.map.tiles] == ["Layer", "ground"]
    designer.click_button(panel, "Delete layer")
    assert ([layer.name for layer in designer.map.tiles], designer.session.layer.name) == (
        ["ground"],
        "ground",
    )


def test_deleting_the_start_map_shows_its_uses_a_problem_and_comes_back_by_undo(designer, qtbot):
    with designer.answering(designer.entering("Other")):
        designer.press("Ctrl+N")
    designer.click(designer.bench.tabs, designer.bench.tabs.tabRect(0).center())
    with designer.answering(designer.clicking("Delete", "The party's start")):
        designer.menu("Map", "Delete map…")
    qtbot.waitUntil(lambda: designer.bench.status.problems.text() == "2 problems")  # and its tiles are unused
    with designer.answering(designer.clicking("OK", "The party has no start")):
        designer.press("Ctrl+R")
    assert designer.session.tools.tool is Tool.START
    designer.press("Ctrl+Z")
    assert (designer.map.name, designer.bench.tabs.count()) == ("here", 2)


def test_playing_without_a_plugins_move_rules_names_it_and_keeps_the_tool(designer):
    designer.session.document.commit("Gale", designer.project.with_settings(move_rules="weather.gale"))
    tool = designer.session.tools.tool
    with designer.answering(designer.clicking("OK", "plug-in “weather”")):
        designer.press("Ctrl+R")
    assert designer.session.tools.tool is tool


def test_letters_go_to_the_game_while_it_has_the_keys(designer):
    designer.press("Ctrl+R")
    designer.play_keys("D", "E", "S")
    assert (designer.game.party().current_location, designer.session.tools.tool.name) == ((1, 1), "BRUSH")
    designer.press("Ctrl+Shift+R", "E")
    assert (designer.bench.playtest.isVisible(), designer.session.tools.tool.name) == (False, "ERASER")


def test_shortcuts_wait_while_a_panel_is_dragged_and_a_reset_docks_it_again(designer):
    panel, mode = designer.bench.panels["Layers"], designer.session.tools.mode
    middle = designer.canvas.mapToGlobal(designer.canvas.rect().center())
    at_panel(QTest.mousePress, LEFT, PLAIN)(panel, title_spot(panel))
    for shift in (40, 20, 0):
        at_panel(QTest.mouseMove)(panel, middle + QPoint(shift, 0))
    assert panel.isFloating()
    designer.window.menus.actions["mode.events"].trigger()
    assert designer.session.tools.mode is mode
    at_panel(QTest.mouseRelease, LEFT, PLAIN)(panel, middle)
    designer.menu("View", "Reset the layout")
    assert designer.bench.dockWidgetArea(panel) is Qt.DockWidgetArea.RightDockWidgetArea
    assert panel.isVisible() and not panel.isFloating()


def test_the_theme_and_the_layout_are_remembered(designer, launch):
    designer.menu("View", "Theme", "Light")
    designer.menu("View", "Panels", "Layers")
    width = designer.bench.panels["Maps"].width()
    designer.window.close()
    again = launch()
    again.click_row(again.window.welcome.recent, "game")
    assert again.bench.panels["Maps"].width() == width > 300
    assert colour("window").lightness() > 200
    assert [again.bench.panels[title].isHidden() for title in ("Layers", "Maps")] == [True, False]
    again.menu("View", "Theme", "Dark")
    assert again.window.palette().window().color().lightness() < 60
