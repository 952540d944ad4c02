import threading

import pytest
from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt
from PyQt6.QtGui import QDropEvent
from PyQt6.QtTest import QTest

from editor.document.document import Document
from editor.document.edits.doors import DoorEnd
from editor.document.edits.thing_edits import thing_of
from editor.session.modes import Tool
from editor.ui.keyboard.keymap import Keymap
from editor.ui.main_window.menu_layout import PANELS
from editor.ui.world import map_pictures as pictures
from engine import OrderedPair, load
from engine.commands.party import Transfer
from engine.model.actors import Marker
from tests.window.designer import LEFT, PLAIN
from tests.worlds import TILES, as_text, drawn_map, event, layer, npc, place, world

GRASS, WATER = TILES["."][0], TILES["~"][0]


def drop(rows, item, below=0):
    """The end of a drag. Qt's own drag loop needs a real window system."""
    point = QPointF(rows.visualItemRect(item).center() + QPoint(0, below))
    rows.dropEvent(QDropEvent(point, Qt.DropAction.MoveAction, QMimeData(), LEFT, PLAIN))


def names(designer):
    return [each.name for each in designer.map.tiles]


def test_layers_are_locked_dimmed_duplicated_renamed_dragged_and_merged(designer):
    designer.give(drawn_map("@...", over=[layer(" ~  ", name="over")]))
    rows = designer.bench.layers
    designer.in_palette(place("#"))
    designer.click_row(rows, "ground")
    designer.click_row(rows, "ground", x=rows.viewport().width() - 10)
    designer.on_map((3, 0))
    assert "“ground” is locked" in designer.hint
    designer.press("Ctrl+L", "H")
    assert (designer.colour_at((2, 0)), 0 < designer.colour_at((1, 0))[2] < 110) == (GRASS, True)
    designer.press("H", "Ctrl+PgUp", "Ctrl+Shift+D")
    designer.click_row(rows, "over 2")
    with designer.answering(designer.entering("Top")):
        designer.press("F2")
    drop(rows, rows.item(2), below=4)
    assert names(designer) == ["Top", "ground", "over"]
    designer.click_row(rows, "over")
    with designer.answering(designer.clicking("Merge", saying="“ground” will lose 1 tile")):
        designer.menu("Layer", "Merge layer down")
    assert (names(designer), as_text(designer.map, 1)) == (["Top", "ground"], [".~.."])


def test_resizing_warns_of_what_is_cut_off_and_is_one_step(designer):
    marker = Marker(id="m", name="Gate", position=(0, 1))
    designer.give(
        drawn_map("@..#", "...~", markers=(marker,), actors=(npc((3, 0)),)),
        drawn_map(".", name="there", events=(event((0, 0), "enter", Transfer(marker="m")),)),
    )

    def answer(dialog):
        assert dialog.warning.text() == "Nothing is cut off."
        designer.click_button(dialog, "Keep at the bottom right")
        designer.replace_text(dialog.columns, "3")
        designer.replace_text(dialog.rows, "3")
        designer.qtbot.waitUntil(lambda: "Gate" in dialog.warning.text())
        assert all(words in dialog.warning.text() for words in ("2 tiles", "1 transfer", "party's start"))
        designer.click_button(dialog, "Resize and cut off")

    with designer.answering(answer):
        designer.menu("Map", "Resize map…")
    assert (as_text(designer.map), designer.map.actors[0].position) == (["   ", "..#", "..~"], (2, 1))
    assert designer.steps == ["Resize here"]


def test_a_dialogs_number_fields_are_narrow(designer):
    def look(dialog):
        assert max(box.width() for box in (dialog.columns, dialog.right, dialog.down)) < 100
        dialog.reject()

    with designer.answering(look):
        designer.menu("Map", "Resize map…")


def test_cropping_to_the_selection_and_shifting_round(designer):
    designer.give(drawn_map("@.#~", "...="))
    designer.press("R")
    designer.on_map((1, 0), (3, 0))

    def shift(dialog):
        designer.replace_text(dialog.right, "1")
        designer.click(dialog.wrap, QPoint(8, dialog.wrap.height() // 2))
        designer.click_button(dialog, "Shift")

    with designer.answering(designer.clicking("Crop and cut off"), shift):
        designer.menu("Map", "Crop to the selection…")
        designer.menu("Map", "Shift map…")
    assert (as_text(designer.map), designer.project.settings.start.position) == (["~.#"], (1, 0))


def test_maps_are_duplicated_filed_and_their_folder_renamed_and_removed(designer, tmp_path):
    tree = designer.bench.maps
    designer.menu("Map", "Duplicate map")
    with designer.answering(designer.entering("Towns"), designer.entering("Old & new")):
        designer.menu("Map", "New folder…")
        designer.click_row(tree, "here 2")
        drop(tree, tree.topLevelItem(0))
        designer.click_row(tree, "Towns")
        designer.press("F2")
    designer.press("Ctrl+S")
    assert sorted((m.name, m.folder) for m in load(tmp_path / "game").maps.values()) == [
        ("here", ""),
        ("here 2", "Old & new"),
    ]
    designer.click_row(tree, "Old & new")
    designer.menu("Map", "Delete folder")
    assert [tree.topLevelItem(n).text(0) for n in range(tree.topLevelItemCount())] == ["here", "here 2"]


def test_the_minimap_follows_a_stroke_and_moves_the_canvas(designer):
    designer.give(drawn_map(*["." * 120] * 60))
    minimap = designer.bench.minimap
    designer.bench.panels["Minimap"].raise_()
    designer.settle()

    def at(x, y):
        paper = minimap.paper(designer.map)
        return (
            paper.topLeft() + QPointF(paper.width() * (x + 0.5) / 120, paper.height() * (y + 0.5) / 60)
        ).toPoint()

    designer.in_palette(place("~"))
    designer.click(minimap, at(90, 30))
    assert (designer.canvas.sight().center() - QPointF(90.5, 30.5)).manhattanLength() < 2
    designer.press("]", "]")
    with designer.holding((88, 30), (92, 30)):
        designer.qtbot.waitUntil(lambda: designer.on_screen(minimap).pixelColor(at(91, 30)).blue() > 200)


def test_a_two_way_door_is_made_by_two_clicks_in_the_world_view_and_walked(designer):
    designer.give(drawn_map("~~~", "...", "...", name="there"))
    designer.press("Ctrl+M")
    world = designer.bench.world

    def point(map_id, x, y):
        return world.picture.cell_of(DoorEnd(map_id, OrderedPair(x, y))).center().toPoint()

    designer.qtbot.waitUntil(lambda: designer.on_screen(world).pixelColor(point("there", 1, 0)).blue() > 200)
    designer.click_button(designer.bench.world_options, "Two-way door")
    designer.click(world, point("here", 1, 0))
    assert "other end" in designer.hint
    designer.click(world, point("there", 2, 1))
    assert (designer.steps, len(world.picture.links)) == (["Add a two-way door"], 2)
    before = world.picture.places["there"]
    QTest.mousePress(world, LEFT, PLAIN, point("there", 0, 0))
    designer.move(world, end := point("there", 0, 2), LEFT)
    QTest.mouseRelease(world, LEFT, PLAIN, end)
    assert world.picture.places["there"] == before.moved(0, 32)
    QTest.mouseDClick(world, LEFT, PLAIN, point("there", 1, 1))
    assert (designer.map.id, designer.canvas.isVisible()) == ("there", True)
    designer.press("Ctrl+R")
    designer.play_keys("Right")
    designer.qtbot.waitUntil(lambda: designer.game.party().map_id == "there")
    assert designer.game.party().current_location == (1, 1)


def test_a_two_way_door_is_made_on_the_canvas_too(designer):
    designer.give(drawn_map("...", "...", name="there"))
    designer.menu("Place", "Two-way door")
    designer.on_map((4, 4))
    designer.click_row(designer.bench.maps, "there")
    designer.on_map((1, 1))
    assert [(e.name, e.position) for m in designer.project.maps.values() for e in m.events] == [
        ("To there", (4, 4)),
        ("To here", (1, 1)),
    ]


def test_anything_is_opened_and_any_action_run_by_name(designer):
    designer.give(
        drawn_map("...", name="there", actors=(npc((2, 0), name="old-miller"), npc((0, 0), name="mole")))
    )
    with designer.answering(designer.entering("mill")):
        designer.press("Ctrl+P")
    found = thing_of(designer.project, designer.session.selection.subject)
    assert (designer.map.id, found.position) == ("there", (2, 0))
    with designer.answering(designer.entering("dup lay")):
        designer.press("Ctrl+Shift+P")
    assert designer.steps == ["Duplicate ground"]


def test_a_shortcut_is_taken_from_another_action_and_remembered(designer, launch):
    def rebind(dialog):
        designer.type("wand")
        designer.press("Return")
        with designer.answering(designer.clicking("Use it here instead", saying="B already runs “Brush”")):
            designer.press("B")
        designer.click_button(dialog, "Close")

    with designer.answering(rebind):
        designer.menu("Edit", "Shortcuts…")
    designer.press("B")
    assert designer.session.tools.tool is Tool.WAND
    keymap = Keymap.of(launch().window.session)
    assert [keymap.keys_of(key) for key in ("tool.wand", "tool.brush")] == ["B", ""]
    assert "Wand (B)" in keymap.bound["tool.wand"].toolTip()


def test_no_two_actions_share_keys_and_each_has_a_menu_or_a_panel(designer):
    keymap = Keymap.of(designer.window.session)
    assert [
        (key, keymap.clashes(key, keys))
        for key, b in keymap.bound.items()
        for keys in b.shortcuts()
        if keymap.clashes(key, keys)
    ] == []
    unlisted = {
        key for key in keymap.bound if key not in keymap.menus and not key.startswith(("slot.", "theme."))
    }
    assert unlisted <= {key for buttons, _ in PANELS.values() for key in buttons.split()}


def test_the_history_panel_goes_back_and_forward(designer):
    designer.in_palette(place("~"))
    for x in range(3):
        designer.on_map((x, 1))
    designer.menu("Edit", "History")
    history, rows = designer.bench.history, []
    for number in (1, 3, 0):
        designer.click(history.viewport(), history.visualRect(history.model().index(number)).center())
        rows.append(as_text(designer.map)[1][:3])
    assert (rows, history.model().rowCount()) == (["~..", "~~~", "..."], 4)


@pytest.mark.parametrize("writes", [False, True])
def test_long_work_shows_progress_and_stops_when_cancelled(designer, writes):
    ended = threading.Event()

    def endless(progress):
        try:
            while not ended.wait(0.005):
                progress("Step", 1, 4)
        finally:
            ended.set()

    def cancel(dialog):
        designer.qtbot.waitUntil(lambda: (dialog.step.text(), dialog.bar.value()) == ("Step", 1))
        designer.click_button(dialog, "Cancel")

    with designer.answering(cancel, passing=()):
        assert designer.session.prompts.run("Working", endless, writes) is None
    assert ended.wait(0 if writes else 10)


@pytest.mark.parametrize("width", [920, 1150, 1200, 1366])
def test_play_stays_on_the_toolbar_in_a_narrow_window(designer, width):
    designer.window.resize(width, 700)
    for mode in ("F5", "F8"):
        designer.press(mode)
        assert designer.bench.toolbar.widgetForAction(designer.bench.toolbar.actions()[-1]).isVisible()


def test_the_minimap_makes_room_for_the_game_and_comes_back_as_it_was(designer):
    designer.window.resize(1200, 900)
    designer.settle()
    designer.menu("View", "Reset the layout")
    minimap = designer.bench.minimap
    size = minimap.size()
    designer.press("Ctrl+R")
    assert not minimap.isVisible()
    designer.press("Ctrl+Shift+R")
    assert (minimap.isVisible(), minimap.size()) == (True, size)


def test_the_world_view_finishes_its_thumbnails_within_their_memory(designer, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 200_000)
    monkeypatch.setattr(pictures, "SECONDS_A_PAINT", 0.002)
    designer.give(*(drawn_map(*["~" * 20] * 20, name=f"m{n}") for n in range(30)))
    designer.press("Ctrl+M")
    picture = designer.bench.world.picture
    designer.qtbot.waitUntil(lambda: not picture.waiting)
    shown = designer.on_screen(designer.bench.world)
    assert all(shown.pixelColor(picture.rect_of(f"m{n}").center().toPoint()).blue() > 180 for n in range(30))
    assert 0 < picture.pictures.bytes_kept <= 200_000


def test_the_palette_turns_to_a_tileset_of_the_map_that_is_opened(designer):
    other = designer.project.tilesets["tiles"].evolve(id="other", name="Other")
    designer.give(other, drawn_map("..", name="there").evolve(tilesets=("other",)))
    shown = []
    for name in ("there", "here"):
        designer.click_row(designer.bench.maps, name)
        shown.append(designer.bench.palettes.tiles.tilesets.currentText())
    assert shown == ["Other", "Tiles"]


def test_the_map_that_a_project_opens_on_is_in_sight_in_a_long_list(launch):
    designer = launch()
    designer.session.open(Document(world("@").put(*(drawn_map(".", name=f"cave{n}") for n in range(20)))))
    designer.settle()
    maps = designer.bench.maps
    assert maps.currentItem().text(0) == "here"
    assert maps.viewport().rect().contains(maps.visualItemRect(maps.currentItem()))
