"""The tools, worked in the running game's own picture."""

import random

import pytest
from PyQt6.QtCore import QEvent, QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from editor.document.document import Document
from editor.document.edits.subjects import OnMap
from editor.session.modes import Mode
from editor.ui.playtest.state import Playback
from engine.commands.dialogue import Say
from engine.commands.entities import Spawn
from engine.commands.scenes import Fight
from engine.model.actors import Marker
from engine.model.geometry import OrderedPair
from engine.rules.entities.intelligences import Patrol
from tests.cut_maps import placed
from tests.kingdom import kingdom
from tests.window.designer import LEFT, PLAIN, RIGHT
from tests.worlds import SPRITE_COLOUR, TILES, as_text, drawn_map, event, npc, place

ROWS = ("@.......", *["........"] * 5)
WALL, GRASS = TILES["#"][0], TILES["."][0]
DOLL = {"sprite": "doll"}


class InTheGame:
    """A designer whose pointer is in a game that is paused, and moves on only when it is told to."""

    def __init__(self, designer):
        self.designer, self.session = designer, designer.session
        self.playback, self.game = Playback.of(designer.session), designer.bench.playtest.game

    def begin(self, *rows, records=(), **fields):
        self.session.open(Document(kingdom(*(rows or ROWS), **fields).put(*records)))
        self.designer.press("Ctrl+R", "Ctrl+Space")
        return self.designer

    def ticks(self, count, key=None):
        if key:
            QTest.keyClick(self.game, key)
        for _ in range(count):
            self.game.tick()

    def entity(self, placement="npc"):
        return next(each for each in self.playback.run.state.entities.values() if each.placement == placement)

    def point_of(self, cell):
        """The middle of its first copy on screen."""
        game = self.game
        xs = [x for x in range(0, game.width(), 4) if self._at(x, game.height() // 2, 0) == cell[0]]
        ys = [y for y in range(0, game.height(), 4) if self._at(game.width() // 2, y, 1) == cell[1]]
        xs, ys = ([n for n in each if n < each[0] + 40] for each in (xs, ys))
        return QPoint(xs[len(xs) // 2], ys[len(ys) // 2])

    def _at(self, x, y, axis):
        cell = self.game.cell_at(QPoint(x, y))
        return cell and cell[axis]

    def colour_at(self, point):
        return self.game.grab().toImage().pixelColor(point).getRgb()[:3]

    def hold(self, *points, modifiers=PLAIN):
        self.designer.move(self.game, points[0], modifiers=modifiers)
        QTest.mousePress(self.game, LEFT, modifiers, points[0])
        for point in points[1:]:
            self.designer.move(self.game, point, LEFT, modifiers)

    def leave(self):
        QApplication.sendEvent(self.game, QEvent(QEvent.Type.Leave))

    def let_go(self):
        QTest.mouseRelease(self.game, LEFT, PLAIN)
        self.designer.settle()

    def drag(self, *cells, **how):
        self.hold(*[self.point_of(cell) for cell in cells], **how)
        self.let_go()

    def walls(self, map_id="here"):
        project = self.session.project
        rows = as_text(project.maps[map_id])
        return {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "#"}


@pytest.fixture
def hand(designer):
    return InTheGame(designer)


def test_each_painting_tool_previews_and_does_in_the_game_what_it_does_on_the_canvas(hand):
    designer = hand.begin("@.......", "........", "...~~...", "...~~...", "........", "........")
    designer.in_palette(place("#"))
    for tool in ("brush", "line", "rectangle", "ellipse", "fill", "eraser"):
        designer.window.menus.trigger(f"tool.{tool}")
        cells = [(3, 2)] if tool == "fill" else [(2, 1), (4, 3), (6, 4)]
        designer.on_map(*cells)
        expected = as_text(designer.map)
        designer.press("Ctrl+Z")
        before, first = as_text(designer.map), hand.point_of(cells[0])
        untouched = hand.colour_at(first)
        designer.move(hand.game, first)
        assert hand.colour_at(first) != untouched and designer.steps == []
        hand.drag(*cells)
        assert as_text(designer.map) == expected != before and len(designer.steps) == 1
        assert hand.game.hasFocus()
        hand.leave()
        designer.press("Ctrl+Z")
        assert as_text(designer.map) == before


def test_the_painted_cell_is_the_one_under_the_pointer_at_any_size_and_camera(hand):
    """The picture itself is the judge: the wall must show where the click was."""
    designer, dice = hand.begin("@" + "." * 49, *["." * 50] * 39), random.Random(7)
    designer.in_palette(place("#"))
    for size in ((1366, 740), (1500, 800), (1920, 1050)):
        designer.window.resize(*size)
        designer.settle()
        hand.playback.teleport("here", OrderedPair(dice.randrange(12, 38), dice.randrange(10, 30)))
        hand.ticks(20)
        hand.ticks(dice.randrange(2, 9), Qt.Key.Key_Right)  # the camera is between two cells
        for _ in range(4):
            cell = hand.game.cell_at(
                QPoint(dice.randrange(40, 150), dice.randrange(40, hand.game.height() - 40))
            )
            point = hand.point_of(cell)
            hand.drag(cell)
            hand.leave()
            assert hand.colour_at(point) == WALL and hand.walls() == {cell}
            designer.press("Ctrl+Z")
            assert hand.colour_at(point) == GRASS


def test_the_camera_holds_still_under_a_brush_while_the_party_walks(hand):
    designer = hand.begin(*["." * 50] * 20, "." * 25 + "@" + "." * 24, *["." * 50] * 20)
    designer.in_palette(place("#"))
    start, end = hand.point_of((20, 17)), hand.point_of((22, 17))
    hand.hold(start)
    for _ in range(3):
        hand.ticks(14, Qt.Key.Key_Down)
    designer.move(hand.game, end, LEFT)
    assert hand.colour_at(start) == WALL
    hand.let_go()
    assert hand.walls() == {(20, 17), (21, 17), (22, 17)}
    assert designer.game.party().current_location == (25, 23)


def test_a_stroke_crosses_the_seam_of_a_wrapping_map(hand):
    designer = hand.begin("@" + "." * 29, *["." * 30] * 19, wraps="both_ways")
    designer.in_palette(place("#"))
    hand.drag((27, 3), (2, 3), (2, 18))
    across = {(x, 3) for x in (27, 28, 29, 0, 1, 2)}
    assert hand.walls() == across | {(2, y) for y in (2, 1, 0, 19, 18)} and len(designer.steps) == 1


def test_a_map_beside_the_partys_is_painted_where_it_shows(hand):
    lane = placed(drawn_map(*["...."] * 6, name="lane"), 8, 0)
    designer = hand.begin(records=[lane], world=placed(lane, 0, 0).world)
    designer.in_palette(place("#"))
    near, edge = hand.point_of((5, 2)), hand.point_of((7, 2))
    beyond = edge + (edge - near)
    designer.move(hand.game, beyond)
    assert (hand.colour_at(beyond), hand.colour_at(edge)) == (WALL, GRASS)
    hand.hold(beyond)
    hand.ticks(2)
    hand.let_go()
    assert (designer.map.id, as_text(designer.map)[2], len(designer.steps)) == ("lane", ".#..", 1)


def test_pointing_leaves_the_canvas_on_its_map_and_a_press_turns_it(hand):
    designer = hand.begin(records=[drawn_map(*["...."] * 4, name="cellar")])
    designer.in_palette(place("#"))
    hand.session.show_map("cellar")
    point = hand.point_of((2, 2))
    designer.move(hand.game, point)
    assert hand.colour_at(point) == WALL
    assert designer.map.id == "cellar" and designer.colour_at((2, 2)) == GRASS
    hand.drag((2, 2))
    assert (designer.map.id, hand.walls(), hand.walls("cellar")) == ("here", {(2, 2)}, set())


def test_a_wanderer_is_selected_and_dragged_from_where_it_is(hand):
    designer = hand.begin(actors=(npc((2, 4), Patrol(route=((6, 4),)), **DOLL),))
    designer.press("F8")

    def walk_off():
        while hand.entity().current_location == designer.map.actors[0].position:
            hand.ticks(1)
        hand.ticks(hand.entity().arrives_at - designer.game.tick - 1)
        return hand.entity().current_location

    hand.drag(walk_off())
    assert hand.session.selection.subject == OnMap("here", "npc") and designer.steps == []
    assert not designer.field("pages", "script").visibleRegion().isEmpty() and hand.game.hasFocus()
    hand.drag(hand.entity().current_location, (2, 4))
    assert (hand.entity().current_location, designer.steps) == ((2, 4), [])
    hand.drag(walk_off(), (3, 2), (5, 1))
    assert designer.map.actors[0].position == hand.entity().current_location == (5, 1)
    assert designer.steps == ["Move npc"]
    hand.drag((5, 1), (6, 2), (7, 2), modifiers=Qt.KeyboardModifier.AltModifier)
    assert [each.position for each in designer.map.actors] == [(5, 1), (7, 2)] and len(designer.steps) == 2


def test_a_running_game_stands_still_only_while_someone_is_dragged(hand):
    designer = hand.begin(actors=(npc((2, 4), **DOLL),))
    designer.press("Ctrl+Space")
    hand.hold(hand.point_of((2, 4)), hand.point_of((4, 4)))
    assert hand.playback.held and hand.colour_at(hand.point_of((4, 4))) == SPRITE_COLOUR
    designer.press("Esc")
    hand.let_go()
    designer.play_keys("Right")
    assert designer.game.party().current_location == (1, 0) and not designer.game.seats[0].menus
    hand.drag((1, 0), (6, 2))
    assert designer.game.party().current_location == (6, 2) and designer.steps == ["Move npc"]


def test_a_double_click_opens_a_script_and_a_click_on_the_ground_leaves_it_open(hand):
    designer = hand.begin(actors=(npc((2, 4), **DOLL),))
    point = hand.point_of((2, 4))
    hand.drag((2, 4))
    QTest.mouseDClick(hand.game, LEFT, PLAIN, point)
    hand.let_go()
    assert designer.bench.focused_area() == "Inspector" and designer.bench.inspector.width() > 440
    assert hand.session.tools.mode is Mode.TILES
    designer.press("F8")
    hand.drag((6, 1))
    assert hand.session.selection.subject == OnMap("here", "npc") and designer.steps == []


def test_a_spawned_copy_leads_to_its_original_and_cannot_be_moved(hand):
    cellar = drawn_map(*["...."] * 4, name="cellar", actors=(npc((1, 1), **DOLL),))
    spawn = event((0, 0), "action", Spawn(original="npc", marker="spot"))
    spot = Marker(id="spot", name="Spot", position=(3, 3))
    designer = hand.begin(records=[cellar], events=(spawn,), markers=(spot,))
    hand.ticks(3, Qt.Key.Key_Space)
    hand.drag((3, 3), (2, 2))
    assert hand.session.selection.subject == OnMap("cellar", "npc")
    assert designer.steps == [] and "came here during the game" in designer.hint


def test_a_rewound_game_is_edited_as_the_map_now_is_and_keeps_its_future(hand):
    designer = hand.begin()
    hand.ticks(30)
    designer.in_palette(place("#"))
    hand.drag((2, 2))
    hand.leave()
    hand.ticks(30)
    last, wall = hand.playback.run.timeline.last, hand.point_of((2, 2))
    hand.playback.seek(20)
    assert hand.colour_at(wall) == GRASS
    designer.move(hand.game, hand.point_of((5, 4)))
    assert hand.colour_at(wall) == WALL
    hand.drag((5, 4))
    assert hand.walls() == {(2, 2), (5, 4)}
    assert (hand.playback.run.frame, hand.playback.run.timeline.last) == (20, last)


@pytest.mark.parametrize(
    ("key", "script"),
    [("Escape", ()), ("Space", (Fight(troop="slime"),)), ("Space", (Say(text="Hello"),))],
    ids=["menu", "battle", "dialogue"],
)
def test_nothing_is_painted_through_a_menu_a_battle_or_a_dialogue(hand, key, script):
    designer = hand.begin("@" + "." * 29, *["." * 30] * 19, events=(event((0, 0), "action", *script),))
    designer.in_palette(place("#"))
    point = hand.point_of((10, 13))
    hand.ticks(60, getattr(Qt.Key, f"Key_{key}"))
    hand.hold(point)
    hand.let_go()
    assert designer.steps == []


def test_a_battle_that_begins_drops_the_shape_that_is_being_drawn(hand):
    designer = hand.begin(events=(event((0, 0), "action", Fight(troop="slime")),))
    designer.in_palette(place("#"))
    designer.window.menus.trigger("tool.rectangle")
    hand.hold(hand.point_of((2, 2)), hand.point_of((4, 4)))
    hand.ticks(60, Qt.Key.Key_Space)
    hand.let_go()
    assert designer.game.seats[0].battle and designer.steps == [] and hand.session.drag is None


def test_a_click_that_is_only_for_the_keys_paints_nothing(hand):
    designer = hand.begin()
    designer.in_palette(place("#"))
    designer.bench.palettes.tiles.search.setFocus()
    hand.drag((2, 2))
    assert hand.game.hasFocus() and designer.steps == []
    designer.click_button(designer.bench.panels["Playtest"], "Edit in the game")
    hand.drag((2, 2))
    assert designer.steps == []


def test_the_games_menu_takes_up_a_tile(hand):
    designer = hand.begin("@..#", "....")
    designer.click(hand.game, hand.point_of((3, 0)), RIGHT)
    designer.pick_entry("Paint with this")
    hand.drag((1, 1))
    assert hand.walls() == {(3, 0), (1, 1)}


def test_the_mouse_plays_once_that_is_chosen_and_works_menus_either_way(hand, qtbot):
    designer = hand.begin()
    designer.in_palette(place("#"))
    designer.press("Ctrl+Space")
    pane = designer.bench.playtest
    pane.choosers.mouse.activated.emit(1)
    hand.drag((2, 2))
    qtbot.waitUntil(lambda: designer.game.party().current_location == (2, 2))
    designer.click_button(designer.bench.panels["Playtest"], "Edit in the game")
    assert (designer.steps, pane.choosers.mouse.currentText()) == ([], "Mouse edits")
    qtbot.keyClick(hand.game, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: bool(designer.game.seats[0].menus))
    hand.game.repaint()
    items = next(spot for spot in hand.game.controls.pointer.shown.hotspots if spot.entry == 0)
    qtbot.mouseClick(
        hand.game, Qt.MouseButton.LeftButton, pos=hand.game.fit().in_widget(*items.rect.middle_cell)
    )
    qtbot.waitUntil(lambda: designer.game.seats[0].top_menu == "items")
    assert designer.steps == []
