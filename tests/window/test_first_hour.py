"""What a newcomer does first, and how few actions it takes."""

import pytest
from PyQt6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QApplication, QLabel, QWidget

from editor.session.modes import Tool
from editor.shipped_projects import starter_project
from editor.ui.playtest.guests import room_beside
from editor.ui.shipping.actions import web_advice
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from engine.commands.party import Transfer
from engine.model.frozen import within
from tests.window.newcomer import add, begin, begin_with, lay_grass, take
from tests.worlds import Game, N

_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt)


class Tally(QObject):
    """Counts clicks, drags and keys by their releases. One that is passed on to a parent counts once."""

    def __init__(self):
        super().__init__()
        self.actions, self._down = 0, False

    def eventFilter(self, watched, event):
        kind = event.type()
        if kind is QEvent.Type.ShortcutOverride and event.key() in _MODIFIERS:
            return False
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.ShortcutOverride):
            self.actions += not self._down
            self._down = True
        elif kind in (QEvent.Type.MouseButtonRelease, QEvent.Type.KeyRelease):
            self._down = False
        return False


def test_from_launch_to_walking_on_ones_own_map_takes_at_most_ten_actions(launch, qapp):
    designer = launch()
    qapp.installEventFilter(tally := Tally())
    try:
        begin(designer)
        lay_grass(designer)
        designer.click_button(designer.bench.toolbar, "Play")
        designer.play_keys("Right")
    finally:
        qapp.removeEventFilter(tally)
    assert designer.game.party().current_location == (11, 7)
    assert tally.actions == 8


def test_enter_presses_the_welcome_button_that_has_the_focus(launch):
    designer = launch()
    with designer.answering(lambda dialog: designer.press("Return")):
        designer.press("Return")
    assert designer.project.settings.name == "My game"


@pytest.mark.parametrize("offset", [(0, 0), (0, 1), (2, 0), (-2, -1), (0, -2), (1, -3)])
def test_a_click_anywhere_on_a_house_locks_its_door_and_then_gives_it_an_inside(launch, offset):
    designer = launch()
    begin(designer)
    lay_grass(designer)
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, "Red house")
    designer.on_map((6, 5))
    assert "Interior" in designer.hint
    (door,) = (event.position for event in designer.map.events)
    outside = designer.map.id
    designer.press("F7")
    for title in ("Locked door", "Interior"):
        add(designer, title, (door.x + offset[0], door.y + offset[1]))
    village = designer.project.maps[outside]
    assert (village.events, [(each.name, each.position) for each in village.actors]) == (
        (),
        [("Locked door", door)],
    )
    (way_in,) = {each.marker for each in within(village.actors[0]) if isinstance(each, Transfer)}
    assert way_in in [marker.id for marker in designer.map.markers]


def test_an_empty_map_says_how_to_begin(launch):
    designer = launch()
    begin(designer)
    note = designer.canvas.empty_note.label
    assert note.isVisible() and "Choose a tile" in note.text()
    designer.press("F8")
    assert "Tiles mode" in note.text()
    designer.press("F5")
    take(designer, "grass")
    assert "Fill" in note.text()
    designer.on_map((0, 0))
    assert not note.isVisible()
    designer.press("F7")
    assert designer.bench.inspector.heading.text().startswith("Map")
    designer.press("Ctrl+Z")
    assert note.isVisible()


def test_the_inspector_lets_go_of_a_prefab_when_the_painting_is_over(launch):
    designer = launch()
    begin(designer)
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, "Red house")
    assert designer.bench.inspector.heading.text().startswith("Prefab")
    designer.menu("Place", "Interior")
    assert designer.bench.inspector.heading.text().startswith("Map")


def test_a_project_reopens_on_the_map_that_was_left_and_without_empty_reports(launch):
    designer = launch()
    begin(designer)
    for name in ("Cellar", "Attic"):
        with designer.answering(designer.entering(name)):
            designer.press("Ctrl+N")
    designer.click_row(designer.bench.maps, "Cellar")
    designer.press("Ctrl+S", "Ctrl+F9")
    assert designer.bench.prover.isVisible()
    designer.window.close()
    designer = launch()
    designer.click_row(designer.window.welcome.recent, "My game")
    tabs = designer.bench.tabs
    assert [tabs.tabText(n) for n in range(tabs.count())] == ["First map", "Cellar", "Attic"]
    assert (designer.map.name, designer.bench.prover.isVisible()) == ("Cellar", False)


def test_a_new_map_takes_the_battle_background_of_the_one_in_front(launch):
    designer = launch()
    begin(designer)
    with designer.answering(designer.entering("Field")):
        designer.press("Ctrl+N")
    assert (designer.map.name, designer.project.pictures[designer.map.battle_background].name) == (
        "Field",
        "Meadow",
    )


def test_an_action_that_is_found_by_name_says_what_it_does(designer):
    def look(finder):
        designer.type("locked")
        assert "Click a cell, then choose the door's key." in [
            each.text() for each in finder.findChildren(QLabel)
        ]
        designer.press("Esc")

    with designer.answering(look):
        designer.press("Ctrl+Shift+P")


def test_the_status_bar_asks_for_a_cell_until_one_is_clicked(designer):
    designer.menu("Game", "Play from here")
    designer.press("F7")
    assert designer.hint == "Click the cell to play from."
    designer.on_map((3, 2))
    assert designer.game.party().current_location == (3, 2)
    assert "Click the cell" not in designer.hint


def test_see_through_tiles_go_over_the_ground_until_a_layer_is_chosen(launch):
    designer = launch()
    begin(designer)
    lay_grass(designer)
    ground = designer.map.tiles[0]
    take(designer, "oak, top left", "oak, bottom right")
    assert designer.session.tools.tool is Tool.BRUSH
    designer.on_map((3, 3))
    assert designer.map.tiles[0] is ground
    assert not designer.map.tiles[1].cells.is_empty()
    take(designer, "grass")
    assert designer.session.layer.name == "Ground"
    designer.click_row(designer.bench.layers, "Overhead")
    take(designer, "oak, top left")
    assert designer.session.layer.name == "Overhead"


@pytest.mark.parametrize(("size", "tile"), [((1366, 740), 18), ((1766, 994), 24)])
def test_a_larger_screen_shows_larger_tiles(launch, size, tile):
    designer = launch()
    designer.window.resize(*size)
    begin(designer)
    sheet = designer.bench.palettes.tiles.sheet
    assert sheet.point_of((1, 0)).x() - sheet.point_of((0, 0)).x() == tile


def test_prefabs_are_found_by_name(launch):
    designer = launch()
    begin(designer)
    designer.turn_to("Prefabs")
    prefabs = designer.bench.palettes.prefabs
    designer.replace_text(prefabs.search, "house RED")
    assert [designer.project.prefabs[each.key].name for each in prefabs.gallery.entries] == ["Red house"]


def test_a_prefab_has_room_for_its_whole_name(launch):
    designer = launch()
    begin(designer)
    designer.turn_to("Prefabs")
    gallery = designer.bench.palettes.prefabs.gallery
    room = QRect(QPoint(), gallery.gridSize() - QSize(8, gallery.iconSize().height()))
    wrapping = Qt.TextFlag.TextWordWrap if gallery.wordWrap() else 0
    for entry in gallery.entries:
        assert room.contains(gallery.fontMetrics().boundingRect(room, wrapping, entry.text)), entry.text


@pytest.mark.parametrize("pictured", [False, True])
def test_a_wrapped_row_is_cut_short_at_no_width(designer, qtbot, pictured):
    qtbot.addWidget(rows := RowList("Steps"))
    rows.wrap_rows()
    picture = icon("mdi6.flag") if pictured else QIcon()
    rows.show()

    def drawn(last_word):
        rows.show_rows([ListRow(0, f"1. Walk into “Slime” on First {last_word}", picture)], None)
        rows.doItemsLayout()
        return rows.grab().toImage()

    def is_cut(width):
        rows.resize(width, 120)
        return drawn("map") == drawn("mpa")

    assert list(filter(is_cut, range(110, 280))) == []


def test_every_menu_fits_a_laptops_screen(designer):
    menus = (entry.menu() for entry in designer.window.menuBar().actions())
    assert [menu.title() for menu in menus if menu.sizeHint().height() > 700] == []


@pytest.mark.parametrize("left", [20, 460])
def test_a_second_players_window_gets_room_that_is_clear_of_the_game(qtbot, left):
    qtbot.addWidget(game := QWidget())
    game.setGeometry(left, 50, 320, 240)
    game.show()
    room = room_beside(game, 0)
    assert not room.intersects(QRect(game.mapToGlobal(QPoint()), game.size()))
    assert QApplication.primaryScreen().geometry().contains(room)
    assert room.width() >= 320


def test_a_shopkeeper_in_the_stall_is_seen_and_serves_across_its_counter(launch):
    designer = begin_with(launch(), "Fruit stall", (10, 5))
    remarks = []
    for cell in ((10, 4), (10, 5)):
        add(designer, "Shop", cell, lambda _: remarks.append(QApplication.activeModalWidget().remark.text()))
    assert remarks == ["In the game, the tile on “Overhead” hides what stands on this cell.", ""]
    assert Game(designer.project).walk(N).act().read() == ["Welcome! Have a look around."]


def test_f4_turns_the_inspector_wide_and_narrow_beside_the_problems(designer):
    bench, widths = designer.bench, []
    bench.resizeDocks([bench.panels["Maps"]], [400], Qt.Orientation.Horizontal)
    designer.click(bench.status.problems)
    for _ in range(4):
        designer.press("F4")
        widths.append((bench.panels["Inspector"].width() > 500, bench.problems.search.isVisible()))
    assert widths == [(True, False), (False, True)] * 2


def test_the_advice_after_a_web_export_gives_the_screen_in_pixels():
    project = starter_project("Game")
    assert "a viewport of 320×240 or" in web_advice(project)
    assert "a viewport of 480×272 or" in web_advice(project.with_settings(screen_cells=(30, 17)))


def test_a_tall_figure_is_opened_and_dragged_by_its_top_but_a_head_leaves_the_cell_free(launch):
    designer = begin_with(launch(), "Well", (16, 3))
    add(designer, "Ending", (4, 9), lambda fields: designer.choose(fields["looks"].box, "Cloudstone"))
    add(designer, "Inn", (8, 9))
    designer.on_map((4, 8), (5, 8))
    assert (designer.session.selected_thing.name, designer.map.actors[0].position) == ("Ending", (5, 9))
    designer.double_click((5, 8))
    assert (designer.session.selected_thing.name, len(designer.map.actors)) == ("Ending", 2)
    designer.double_click((8, 8))
    assert designer.map.actors[2].position == (8, 8)
