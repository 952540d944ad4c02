"""What a newcomer does first, and how few actions it takes."""

import pytest
from PyQt6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PyQt6.QtWidgets import QApplication, QWidget

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from editor.ui.common.modes import Tool
from editor.ui.playtest.company import room_beside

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


def begin(designer):
    """A new project with an empty map."""

    def empty(dialog):
        designer.click_button(dialog, dialog.blank.text())
        designer.click(dialog.ok)

    with designer.answering(empty):
        designer.click(designer.window.welcome.new)


def take(designer, *descriptions):
    (tileset,) = designer.project.tilesets.values()
    places = {tile.description: tile.place for tile in tileset.tiles}
    designer.in_palette(*(places[each] for each in descriptions))


def lay_grass(designer):
    take(designer, "grass")
    designer.click_button(designer.bench.toolbar, "Fill")
    designer.on_map((0, 0))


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


def test_a_village_with_a_quest_is_made_of_ready_made_events_and_can_be_finished(launch):
    designer = launch()
    begin(designer)
    lay_grass(designer)
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs, "Red house")
    designer.on_map((4, 3))
    assert "Interior" in designer.hint
    designer.on_map((15, 3))
    open_door, locked_door = (event.position for event in designer.map.events)

    def add(title, cell, answer=lambda fields: None):
        def accept(dialog):
            answer(dialog.form.editors)
            designer.click(dialog.ok)

        designer.click_button(designer.bench.palettes, title)
        with designer.answering(accept):
            designer.on_map(cell)

    def want_a_ring(fields):
        with designer.answering(designer.entering("Ring")):
            designer.choose(fields["wants"].box, "New item")

    designer.press("F7")
    add("Interior", locked_door, lambda fields: designer.choose(fields["key"].box, "Iron key"))
    add(
        "Enemy", (5, 4), lambda fields: designer.choose(fields["reward"].form.editors["gives"].box, "The end")
    )
    designer.click_row(designer.bench.maps, "First map")
    add("Quest", (8, 8), want_a_ring)
    add("Interior", (open_door.x + 1, open_door.y - 2))  # on the roof
    add("Chest", (3, 4))

    assert not find_problems(designer.project)
    proof = prove(designer.project)
    assert proof.verdict == "finishable"
    needed = [step.split("“")[1].split("”")[0] for step in proof.walkthrough.steps if "“" in step]
    assert needed[:-1] == ["To House 2", "Chest", "To First map", "Elder", "Locked door"]
    assert len(designer.steps) == 8


def test_see_through_tiles_go_over_the_ground_until_a_layer_is_chosen(launch):
    designer = launch()
    begin(designer)
    lay_grass(designer)
    ground = designer.map.tiles[0]
    take(designer, "oak, top left", "oak, bottom right")
    assert designer.workspace.view.tool is Tool.BRUSH
    designer.on_map((3, 3))
    assert designer.map.tiles[0] is ground
    assert not designer.map.tiles[1].cells.is_empty()
    take(designer, "grass")
    assert designer.workspace.layer.name == "Ground"
    designer.click_row(designer.bench.layers, "Overhead")
    take(designer, "oak, top left")
    assert designer.workspace.layer.name == "Overhead"


@pytest.mark.parametrize("size", [(1366, 740), (1600, 1000)])
@pytest.mark.parametrize("keys", [(), ("F4",)])
def test_the_game_leaves_the_inspector_room_and_gives_all_back(designer, size, keys):
    designer.window.resize(*size)
    designer.settle()
    designer.menu("View", "Reset the layout")
    designer.press(*keys)
    inspector, canvas = designer.bench.inspector, designer.canvas
    before = inspector.size(), canvas.size()
    designer.press("Ctrl+R")
    assert (inspector.height() >= 300, canvas.width() >= 280) == (True, True)
    assert designer.window.size().height() == size[1]
    playing = designer.bench.playtest.geometry(), canvas.size()
    designer.press("F11", "F11")
    assert (designer.bench.playtest.geometry(), canvas.size()) == playing
    designer.press("Ctrl+Shift+R")
    assert (inspector.size(), canvas.size()) == before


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
