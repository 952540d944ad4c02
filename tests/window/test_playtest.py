"""Editing, steering, rewinding, debugging and recording a game in the pane."""

import pytest
from PIL import Image
from PyQt6.QtCore import QPoint, Qt, QTimer
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from editor.document.document import Document
from editor.document.edits.subjects import InTable
from editor.ui.forms.inspector import Inspector
from editor.ui.playtest.state import Playback
from editor.ui.playtest.state_table import STOP, VALUE
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.party import ChangeGold, Transfer
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.model.fields import Kind
from engine.model.languages import Language
from engine.player.qt.sockets import Joining
from tests.kingdom import kingdom
from tests.window.designer import CTRL, LEFT, PLAIN, RIGHT
from tests.worlds import SPRITE_COLOUR, TILES, drawn_map, event, npc, place, png, sheet_image

Key = Qt.Key
ROWS = ("@.....", "......", "..#...", "......")
GREETING = (Say(text="Hello"), ChangeGold(amount=5), SetSwitch(switch="lever"), ChangeGold(amount=20))


class Player:
    """The designer, while a game runs."""

    def __init__(self, designer):
        self.designer, self.playback, self.pane = (
            designer,
            Playback.of(designer.session),
            designer.bench.playtest,
        )
        self.until = designer.qtbot.waitUntil

    party = property(lambda self: self.designer.game.party())
    at = property(lambda self: self.party.current_location)
    advice = property(lambda self: self.pane.advice.text())
    script = property(lambda self: self.designer.field("pages", "script").tree)

    @property
    def said(self):
        prompt = self.designer.game.seats[0].prompt
        return prompt and " ".join(prompt.pages[0])

    def begin(self, *script, records=(), **fields):
        """The script is that of a sign under the party."""
        fields.setdefault("events", (event((0, 0), "action", *script, name="sign"),))
        self.designer.session.open(Document(kingdom(*ROWS, **fields).put(*records)))
        self.designer.press("Ctrl+R", *["Ctrl+]"] * 3)
        return self.designer

    def keys(self, *keys):
        self.designer.click(self.pane.game)
        self.designer.play_keys(*keys)

    def button(self, name):
        self.designer.click_button(self.designer.bench.panels["Playtest"], name)

    def point_of(self, cell):
        game = self.pane.game
        points = (QPoint(x, y) for y in range(0, game.height(), 8) for x in range(0, game.width(), 8))
        return next(point for point in points if game.cell_at(point) == cell) + QPoint(4, 4)

    def colour_at(self, cell):
        return self.pane.game.grab().toImage().pixelColor(self.point_of(cell)).getRgb()[:3]

    def turn_to(self, title):
        self.designer.menu("Game", "Pane", "Debugger")
        tabs = self.designer.bench.debugger.tabs
        number = [tabs.tabText(n) for n in range(tabs.count())].index(title)
        self.designer.click(tabs, tabs.tabRect(number).center())

    def in_state(self, key, part):
        table = self.designer.bench.debugger.state
        self.until(lambda: key in table.items)
        table.tree.scrollToItem(table.items[key])
        area = table.tree.visualRect(table.tree.indexFromItem(table.items[key], part))
        self.designer.click(table.tree.viewport(), QPoint(area.x() + 10, area.center().y()))

    def lit_in_sight(self):
        tree = self.script
        middle = tree.lit and tree.visualItemRect(tree.item_of(tree.lit)).center()
        return bool(middle) and tree.viewport().visibleRegion().contains(middle)

    def paint_walls(self, *cells):
        self.designer.in_palette(place("#"))
        self.designer.on_map(*cells)


@pytest.fixture
def player(designer):
    return Player(designer)


def double_click(widget, point):
    QTest.mouseClick(widget, LEFT, PLAIN, point)
    QTest.mouseDClick(widget, LEFT, PLAIN, point)
    QTest.mouseRelease(widget, LEFT, PLAIN, point)


def test_painting_and_undo_reach_the_game_and_keep_the_run(player):
    designer = player.begin()
    player.keys("Right")
    player.paint_walls((2, 0))
    assert player.colour_at((2, 0)) == TILES["#"][0]
    player.keys("Right")
    assert player.at == (1, 0)
    designer.press("Ctrl+Z")
    assert player.colour_at((2, 0)) == TILES["."][0]
    player.keys("Right")
    assert player.at == (2, 0)


@pytest.mark.parametrize("paused", [False, True])
def test_a_stroke_reaches_the_game_before_it_ends(player, paused):
    designer = player.begin()
    designer.in_palette(place("#"))
    player.playback.pause(paused)
    with designer.holding((1, 1), (2, 1), (3, 1)):
        player.until(lambda: player.playback.run.project is designer.project)
        assert player.colour_at((3, 1)) == TILES["#"][0]


def test_art_changed_on_disk_shows_in_a_paused_game(player, tmp_path):
    player.designer.press("Ctrl+R", "Ctrl+Space")
    (tmp_path / "game/assets/tiles.png").write_bytes(png(Image.new("RGB", sheet_image().size, (9, 8, 7))))
    player.until(lambda: player.colour_at((3, 3)) == (9, 8, 7))


def test_a_double_click_on_a_dialogue_rewrites_it_and_the_event_can_be_replayed(player):
    designer = player.begin(*[ChangeGold(amount=1)] * 12, *GREETING)
    player.keys("Space")
    double_click(player.pane.game, player.pane.game.rect().center())
    player.until(lambda: not QApplication.focusWidget().visibleRegion().isEmpty())
    designer.press("Ctrl+A")
    designer.type("Good day")
    assert player.said == "Good day"
    player.keys("Space")
    assert (player.said, player.party.gold) == (None, 37)
    player.button("Replay this event")
    player.until(lambda: player.said == "Good day")
    assert player.party.gold == 12


@pytest.mark.parametrize("key", ["Ctrl+Shift+E", "Ctrl+Shift+L"])
def test_with_no_event_to_replay_or_edit_it_says_so(player, key):
    designer = player.begin()
    designer.press(key)
    assert designer.hint.startswith(("No event has run", "No script is running"))


def test_play_from_the_pointer_or_from_a_click(player):
    designer = player.begin()
    designer.hover((4, 3))
    designer.press("Ctrl+Alt+R")
    assert player.at == (4, 3)
    designer.hover((-1, -1))
    designer.menu("Game", "Play from here")
    designer.on_map((3, 1))
    assert (player.at, designer.steps) == ((3, 1), [])


def test_a_starting_state_is_captured_edited_and_played_from(player):
    designer = player.begin(*GREETING[1:])
    player.keys("Space", "Down")
    with designer.answering(designer.entering("Later")):
        player.button("Capture a starting state")
    assert not player.playback.paused
    designer.press("F9")
    database = designer.window.database
    (state,) = designer.project.starting_states.values()
    database.look_up(InTable(Kind.STARTING_STATE, state.id))
    designer.activate(database)
    designer.replace_text(database.findChild(Inspector).form.editors["gold"].first_control, "77")
    designer.press("Return", "Ctrl+R")
    assert (player.at, player.party.gold, "lever" in designer.game.switches) == ((0, 1), 77, True)
    designer.choose(player.pane.choosers.starts, "New game")
    assert "Press Play" in designer.hint
    designer.press("Ctrl+R")
    assert (player.at, player.party.gold) == ((0, 0), 0)


def test_pause_single_ticks_and_speeds(player):
    designer = player.begin(*GREETING)
    assert player.pane.choosers.speeds.currentText() == "8×"
    player.button("Pause")
    frame = player.playback.run.frame
    timers = player.pane.game.findChildren(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly)
    assert [timer.isActive() for timer in timers] == [False]
    designer.press("Ctrl+.", "Ctrl+.", "Ctrl+,")
    assert player.playback.run.frame == frame + 1 and "drop what came after" in player.advice
    designer.press("Space", "Ctrl+Space")
    player.until(lambda: player.playback.run.frame > frame + 20)
    assert player.said is None, "a key pressed during the pause is not saved up"
    designer.choose(player.pane.choosers.speeds, "¼")
    assert player.playback.speed == 0.25


def test_teleport_by_the_game_and_by_the_map(player):
    designer = player.begin()
    designer.click(player.pane.game, player.point_of((4, 1)), modifiers=CTRL)
    assert player.at == (4, 1)
    player.button("Teleport")
    designer.on_map((1, 3))
    assert (player.at, designer.steps, player.pane.game.hasFocus()) == ((1, 3), [], True)


@pytest.mark.parametrize("key", ["Ctrl+Right", "Ctrl+D"])
def test_ctrl_walks_through_walls_and_runs_no_shortcut(player, key):
    designer = player.begin(actors=(npc((5, 3)),))
    designer.press("F8")
    designer.on_map((5, 3))
    designer.click(player.pane.game, player.point_of((1, 2)), modifiers=CTRL)
    player.keys("Right")
    assert player.at == (1, 2)
    player.button("Pause")
    QTest.keyPress(player.pane.game, Key.Key_D if key == "Ctrl+D" else Key.Key_Right, CTRL)
    player.button("One tick on")
    assert (player.at, designer.steps) == ((2, 2), [])


def test_the_canvas_shows_the_party_and_follows_it_to_another_map(player):
    cellar = drawn_map(
        *["." * 90] * 3, name="cellar", markers=(Marker(id="in", name="In", position=(80, 1)),)
    )
    designer = player.begin(Transfer(marker="in"), records=(cellar,))
    player.keys("Down", "Down")
    assert designer.colour_at((0, 2)) == SPRITE_COLOUR
    player.button("Follow the party")
    player.keys("Up", "Up", "Space")
    player.until(lambda: designer.map.id == "cellar")
    assert designer.canvas.sight().contains(80.5, 1.5)


def test_it_is_plain_who_has_the_keys_and_none_sticks(player):
    designer = player.begin()
    assert player.advice.startswith("Keys go to the game")
    player.button("Pause")
    QTest.keyPress(player.pane.game, Key.Key_Right)
    designer.press("F3")
    assert designer.canvas.hasFocus() and "Keys go to the editor" in player.advice
    player.button("Pause")
    frame = player.playback.run.frame
    player.until(lambda: player.playback.run.frame > frame + 30)
    assert player.at == (0, 0) and player.advice.startswith("Keys go to the game")


def shown(designer):
    panels = designer.bench.panels.items()
    return {title for title, panel in panels if panel.isVisible()}, designer.canvas.isVisible()


def test_filling_ends_with_the_game_and_with_a_jump_to_a_script(player):
    before = shown(player.designer)
    designer = player.begin(*GREETING)
    playing = shown(designer)
    designer.press("F11")
    assert shown(designer) == ({"Playtest"}, False)
    player.keys("Space")
    designer.press("Ctrl+Shift+L")
    assert shown(designer) == playing and designer.bench.inspector.isAncestorOf(QApplication.focusWidget())
    designer.press("F11", "Ctrl+Shift+R")
    assert shown(designer) == before and designer.canvas.hasFocus()


def test_closing_while_filled_does_not_lose_the_panels(player, launch):
    before = shown(player.designer)
    player.designer.press("Ctrl+R", "F11")
    player.designer.window.close()
    again = launch()
    again.session.open(Document(kingdom(*ROWS)))
    again.settle()
    assert shown(again) == before


def test_the_floating_game_takes_keys_and_docks_again(player):
    designer, panel = player.begin(), player.designer.bench.panels["Playtest"]
    player.button("Float the game")
    designer.play_keys("Right")
    assert panel.isFloating() and player.at == (1, 0)
    player.button("Float the game")
    designer.play_keys("Right")
    assert not panel.isFloating() and player.at == (2, 0)


def test_the_timeline_goes_back_and_playing_on_drops_the_rest(player):
    designer, bar = player.begin(*GREETING), player.pane.timeline
    player.keys("Space", "Space", "Right", "Right")
    (mark,) = player.playback.run.log.marks
    designer.click(bar, QPoint(round(bar.x_of(mark.frame)), 8))
    assert (player.playback.paused, player.playback.run.frame, player.at) == (True, mark.frame, (0, 0))
    designer.move(bar, QPoint(bar.width(), 8), LEFT)
    assert (player.at, player.party.gold) == ((2, 0), 25)
    designer.move(bar, QPoint(0, 8), LEFT)
    player.button("Pause")
    player.keys("Down")
    assert (player.at, player.party.gold, player.playback.run.log.marks) == ((0, 1), 0, [])


def test_the_state_table_changes_the_game_and_not_the_project(player):
    designer = player.begin()
    player.in_state("lever", VALUE)
    player.until(lambda: "lever" in designer.game.switches)
    for key, number in (("count", "-4"), ("potion", "3")):
        player.in_state(key, VALUE)
        designer.press("Ctrl+A")
        designer.type(number)
        designer.press("Return")
    player.until(lambda: player.party.items == {"potion": 3})
    assert (designer.game.variables, designer.steps) == ({"count": -4}, [])


def test_breakpoints_halt_and_steps_keep_the_lit_command_in_sight(player):
    designer = player.begin(*[ChangeGold(amount=1)] * 14, *GREETING[1:])
    designer.press("F7")
    designer.on_map((0, 0))
    designer.click_row(player.script, "Give 5 gold", x=10)
    player.in_state("lever", STOP)
    designer.on_map((3, 3))
    for key, reason, gold, lit in (
        ("Space", "At a breakpoint", 14, 14),
        ("F12", "At the next command", 19, 15),
        ("Ctrl+Space", "Lever was turned on", 19, 15),
    ):
        designer.click(player.pane.game)
        designer.press(key)
        player.until(lambda reason=reason: player.advice.startswith(reason) and player.lit_in_sight())
        assert (player.party.gold, player.script.lit.number) == (gold, lit)
    player.turn_to("Breakpoints")
    designer.click_row(player.designer.bench.debugger.breakpoints, "Lever changes", x=12)
    assert (len(player.playback.breakpoints.commands), player.playback.breakpoints.switches) == (
        1,
        frozenset(),
    )


def test_a_line_of_the_log_leads_to_its_source_and_to_its_moment(player):
    designer, log = player.begin(*GREETING), player.designer.bench.debugger.log
    player.keys("Space", "Space", "Right")
    player.turn_to("Log")
    designer.click_row(log, "Give 20 gold")
    assert player.script.current.line.number == 3
    double_click(log.viewport(), log.visualItemRect(log.item(0)).center())
    assert (player.playback.paused, player.at, player.party.gold) == (True, (0, 0), 0)


def test_the_language_list_shows_what_the_run_speaks_and_is_kept_for_the_next(player):
    designer, box = player.begin(records=(Language(id="de", name="Deutsch"),)), player.pane.choosers.languages
    player.keys("Right")
    designer.choose(box, "Deutsch")
    assert designer.game.language == "de"
    player.playback.seek(0)
    player.until(lambda: box.currentText() == "English")
    designer.press("Ctrl+R")
    player.until(lambda: (designer.game.language, box.currentText()) == ("de", "Deutsch"))


def test_why_the_party_cannot_walk_somewhere(player):
    designer, why = player.begin(), player.designer.bench.debugger.why
    designer.click(player.pane.game, player.point_of((2, 2)), RIGHT)
    designer.pick_entry("Why can't I walk here?")
    assert all(words in why.text.text() for words in ("“can enter”", "layer “ground”", "Solid (255)"))
    assert why.show_cause.visibleRegion().boundingRect() == why.show_cause.rect()
    designer.click(why.show_cause)
    assert designer.bench.inspector.heading.text() == "Tile"
    player.button("Why can't I walk here?")
    designer.on_map((3, 0))
    assert "can get to 3, 0, in 3 steps" in why.text.text()


def test_why_a_page_is_not_active(player):
    designer = player.begin(actors=(npc((4, 0), condition=SwitchIs(switch="lever")),))
    designer.press("F8")
    designer.on_map((4, 0))
    standing = designer.field("pages").standing
    assert standing.text().startswith("Not active") and "Lever" in standing.text()
    player.in_state("lever", VALUE)
    player.until(lambda: standing.text() == "Active in the game now.")


def keep_a_run_to_the_ending(player):
    designer = player.begin(events=(event((3, 0), "enter", Ending()),))
    player.keys("Right", "Right", "Right")
    player.until(lambda: "Keep this run" in player.advice)
    with designer.answering(designer.entering("To the end")):
        player.button("Keep this run as a test")
    return designer


def test_a_kept_run_breaks_at_a_wall_and_opens_there_each_time(player):
    designer, tests = keep_a_run_to_the_ending(player), player.designer.bench.playtests
    assert tests.verdict.text() == "It passed."
    player.paint_walls((2, 0), (2, 3))
    assert tests.verdict.text().startswith("Before the latest edits")
    designer.press("Shift+F9")
    assert "Solid (255)" in tests.verdict.text()
    for _ in range(2):
        designer.click_button(designer.bench.panels["Playtests"], "Open where it went another way")
        assert (player.playback.paused, player.at, player.pane.fault.text()) == (
            True,
            (1, 0),
            tests.verdict.text(),
        )
        designer.press("Ctrl+Space")
        player.keys("Down")


def test_a_kept_run_can_be_watched(player):
    designer = keep_a_run_to_the_ending(player)
    designer.click_button(designer.bench.panels["Playtests"], "Watch it in the pane")
    player.until(lambda: "has played to its end" in player.advice)
    assert designer.game.ending is not None


def test_the_games_own_quit_does_not_lose_the_run(player):
    designer = player.begin()
    designer.menu("Game", "Play from the title screen")
    player.keys("Up")
    designer.press("Space")
    player.until(lambda: player.advice.startswith("The game was quit"))


def test_a_fault_pauses_the_game_and_leads_to_its_command(player):
    designer = player.begin(ChangeGold(), SetSwitch())
    player.paint_walls((5, 3))
    edited, size = designer.project, player.pane.game.size()
    designer.click(player.pane.game)
    designer.press("Space")
    player.until(player.pane.fault.isVisible)
    assert player.playback.paused and "here (0, 0), sign, Set switch" in player.pane.fault.text()
    designer.click(player.pane.locate)
    assert player.script.current.line.number == 1 and designer.project is edited
    assert player.pane.game.size() == size


def test_a_battle_under_test_takes_edits(player):
    designer = player.begin()
    designer.session.requests.look_up.emit(InTable(Kind.ENEMY, "slime"))
    database = designer.window.database
    designer.activate(database)
    designer.click_button(database, "Test this battle")
    player.until(lambda: designer.game.seats[0].battle is not None)
    designer.activate(database)
    designer.replace_text(database.findChild(Inspector).form.editors["maximum_hp"].first_control, "99")
    designer.press("Return")
    assert designer.game.seats[0].battle.fighters[-1].max_hp == 99


def test_a_second_player_joins_from_a_window_of_their_own_and_gets_live_edits(player, qtbot):
    designer, guests, sessions = player.begin(), player.pane.clock.guests, []
    player.button("Add a second player")
    qtbot.waitUntil(lambda: len(designer.game.seats) == 2, timeout=30_000)
    watcher = Joining(guests.hosting.invitation)
    watcher.joined.connect(sessions.append)
    qtbot.waitUntil(lambda: bool(sessions))
    designer.press("Ctrl+Space")
    designer.in_palette(place("#"))
    designer.on_map((4, 0))
    qtbot.waitUntil(lambda: sessions[0].project.maps == designer.project.maps)
    with qtbot.waitSignal(watcher.ended):
        designer.press("Ctrl+Shift+R")
