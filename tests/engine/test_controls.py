"""Keys by their place, rebinding, hints, gamepads, and a game that fills its window."""

import ctypes
import random

import pytest
from PyQt6.QtCore import QEvent, QPoint, Qt
from PyQt6.QtGui import QInputMethodEvent, QKeyEvent
from PyQt6.QtWidgets import QApplication, QLabel

from engine import OrderedPair
from engine.commands.dialogue import Say
from engine.commands.questions import AskText
from engine.model.project import Variable
from engine.player.controls import BUTTONS, GamepadState
from engine.player.fitting import fill_window
from engine.player.gamepads import sdl_library, system_gamepads
from engine.player.qt.full_screen import FullScreenSwitch
from engine.player.qt.key_names import key_name
from engine.player.qt.widget import GameWidget
from engine.rules.entities.population import at_the_title
from engine.state.bindings import FIXED_KEYS, KEY_BUTTONS, buttons_by_key, rebound
from tests.clicker import MENU_BUTTON, Clicker
from tests.worlds import TILES, Game, event, session_of, world

needs_sdl = pytest.mark.skipif(not sdl_library(), reason="pysdl2-dll is not installed")


def tap(player, *keys, printed=""):
    for key in keys:
        player.controls.key(key, True, printed=printed)
        player.controls.key(key, False)
        player.wait(2)
    return player


def push(player, *buttons, make="xbox"):
    for button in buttons:
        player.controls.pads([GamepadState([button], 0, 0, make)])
        player.wait().controls.pads([GamepadState([], 0, 0, make)])
        player.wait()
    return player


def at_the_keys_screen():
    game = Game(world("@..", "..."))
    game.state = at_the_title(game.state)
    return Clicker.of(game).click("Options", "Keys")


def hint(player):
    (line,) = (text for text in player.texts() if ": OK" in text)
    return line


# From Chromium's table of key codes: the key beside Caps Lock, the one above S, and the one beside M.
@pytest.mark.parametrize(
    ("platform", "codes"),
    [
        ("xcb", (0x26, 0x19, 0x3B)),
        ("wayland", (0x26, 0x19, 0x3B)),
        ("windows", (0x1E, 0x11, 0x33)),
        ("cocoa", (0, 0xD, 0x2B)),
    ],
)
@pytest.mark.parametrize("layout", ["aw,", "qz;", "фцб"])
def test_keys_go_by_their_place_on_each_system(platform, codes, layout):
    def event(code, letter):
        native = (0, code) if platform == "cocoa" else (code, ord(letter))
        return QKeyEvent(
            QEvent.Type.KeyPress, ord(letter.upper()), Qt.KeyboardModifier(0), *native, 0, letter
        )

    assert [key_name(event(*each), platform) for each in zip(codes, layout, strict=True)] == ["A", "W", ","]


def test_a_key_is_rebound_and_named_by_its_print():
    player = tap(at_the_keys_screen().click("OK and talk"), "Q", printed="a")
    assert player.session.options.value.keys == {"action": ("Q",)}
    assert {"A", "Q", "W"} <= player.texts().keys()  # left is now known to be on Q
    assert hint(tap(player, "Esc", "Esc")) == "Arrows: move · A: OK · Esc: menu · Shift: run"
    assert tap(player.tell("move", "New game"), "Space").seat.menus
    assert not tap(player, "Q").seat.menus


def test_esc_leaves_a_key_as_it_is_and_the_usual_ones_come_back():
    player = tap(at_the_keys_screen().click("Run"), "Esc")
    assert (player.seat.top_menu, player.session.options.value.keys) == ("bound_keys", {})
    assert tap(player.click("Run"), "W").session.options.value.keys == {"run": ("W",), "up": ("Shift",)}
    assert player.click("Back to the usual keys").session.options.value.keys == {}


def test_no_rebinding_and_no_options_file_locks_a_player_out():
    dice, bindings = random.Random(1), {}
    keys = [*FIXED_KEYS, "W", "Space", "Q", "Shift", "X", *(f"Pad{n}" for n in range(9)), "", " "]
    for _ in range(300):
        bindings = rebound(bindings, dice.choice(KEY_BUTTONS), dice.choice(keys)) or bindings
        spoilt = {
            **bindings,
            dice.choice(["pad_action", "cancel", "up"]): tuple(dice.sample(keys, dice.randrange(3))),
        }
        assert {does for key, does in buttons_by_key(bindings).items() if "Pad" not in key} == set(BUTTONS)
        for table in map(buttons_by_key, (bindings, spoilt)):
            assert {does for key, does in table.items() if key.startswith("Pad")} == set(BUTTONS)
            assert (table["Enter"], table["Esc"], table["Up"]) == ("action", "cancel", "up")


def test_a_gamepad_swaps_its_buttons_and_the_hint_names_them():
    player = push(at_the_keys_screen().click("OK and talk"), 1, make="nintendo")
    assert {"D-pad", "A", "B", "Y"} <= player.texts().keys()
    assert hint(push(player, 0, 0, make="nintendo")) == "D-pad: move · A: OK · B: menu · Y: run"


def test_scripts_are_told_what_is_held():
    player, sent = Clicker.of(Game(world("@"))), []
    player.session.tick = sent.append
    player.controls.key("Shift", True)
    player.tell("press", (0, 0)).wait().controls.let_go()
    player.wait()
    assert [keys.held for keys in sent] == [("action", "run"), ("action", "run"), ()]


@needs_sdl
def test_a_gamepad_can_be_plugged_in_and_out():
    gamepads = system_gamepads()
    sdl, before = gamepads.sdl, len(gamepads.read())
    for kind, button, expected in ((1, 12, 13), (0, 3, 3)):  # a gamepad, and a stick of no known kind
        index = sdl.SDL_JoystickAttachVirtual(kind, 6, 15, 1)
        stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        for trigger in (4, 5):
            sdl.SDL_JoystickSetVirtualAxis(stick, trigger, -32768)
        assert gamepads.read()[-1][:3] == ([], 0, 0)
        sdl.SDL_JoystickSetVirtualButton(stick, button, 1)
        sdl.SDL_JoystickSetVirtualAxis(stick, 0, -32768)
        assert gamepads.read()[-1][:3] == ([expected], -1, 0)
        sdl.SDL_JoystickClose(stick)
        sdl.SDL_JoystickDetachVirtual(index)
        assert len(gamepads.read()) == before


def test_the_game_fills_any_window_and_keeps_its_shape():
    dice = random.Random(2)
    for _ in range(300):
        game = dice.choice([OrderedPair(320, 240), OrderedPair(816, 624), OrderedPair(480, 272)])
        room = OrderedPair(dice.randint(200, 4000), dice.randint(200, 2200))
        fit = fill_window(game, room)
        x, y, width, height = fit.target
        assert x >= 0 and y >= 0 and max(width / room.x, height / room.y) >= 0.985
        assert abs(width / height - game.x / game.y) < 0.02
        assert fit.pixel_at(x + width - 0.01, y) == (fit.window.x - 1, 0)


@pytest.fixture
def window(qtbot):
    widget = GameWidget()
    qtbot.addWidget(widget)
    widget.resize(900, 600)
    with qtbot.waitActive(widget):
        widget.show()
    widget.play(session_of(world("@" + "." * 19, *["." * 20] * 14)))
    yield widget
    widget.stop()


@pytest.mark.slow
def test_a_stretched_window_takes_clicks_where_things_are_seen(window, qtbot):
    image, session = window.grab().toImage(), window.session
    assert [image.pixelColor(x, 590).getRgb()[:3] for x in (49, 52, 848, 850)] == [
        (0, 0, 0),
        TILES["."][0],
        TILES["."][0],
        (0, 0, 0),
    ]
    qtbot.mouseClick(window, Qt.MouseButton.LeftButton, pos=QPoint(50 + 2 * 40 + 38, 1 * 40 + 2))
    qtbot.waitUntil(lambda: session.state.party().current_location == (2, 1))
    qtbot.mouseClick(window, Qt.MouseButton.LeftButton, pos=QPoint(50 + MENU_BUTTON.x * 5 // 4, 20))
    qtbot.waitUntil(lambda: session.state.seats[0].top_menu == "party")
    qtbot.mouseClick(window, Qt.MouseButton.RightButton, pos=QPoint(5, 5))
    qtbot.waitUntil(lambda: not session.state.seats[0].menus)


@pytest.mark.slow
def test_the_window_and_the_option_for_full_screen_follow_each_other(window, qtbot):
    FullScreenSwitch(window)
    window.session.options.change(full_screen=True)
    qtbot.waitUntil(window.isFullScreen)
    qtbot.keyClick(window, Qt.Key.Key_F11)
    qtbot.waitUntil(lambda: not window.session.state.seats[0].options.full_screen)
    assert not window.isFullScreen()


@pytest.mark.slow
@needs_sdl
def test_a_gamepad_that_is_plugged_into_a_running_game_walks(window, qtbot):
    sdl = system_gamepads().sdl
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    sdl.SDL_JoystickSetVirtualButton(stick, 14, 1)
    qtbot.waitUntil(lambda: window.session.state.party().current_location.x > 0)
    sdl.SDL_JoystickClose(stick)
    sdl.SDL_JoystickDetachVirtual(index)
    qtbot.waitUntil(lambda: window.session.state.seats[0].held is None)
    assert window.controls.hints().device == "gamepad"


def test_a_dialogue_names_the_key_of_the_device_in_use():
    text = 'Press {= key_name("cancel")}'
    game = Game(world("@", events=(event((0, 0), "action", Say(text=text)),)))
    players = tap(Clicker.of(game), "Enter"), push(Clicker.of(game), 0), Clicker.of(game).click((0, 0))
    said = [player.wait(2).seat.prompt.pages[0][0] for player in players]
    assert said == ["Press Esc", "Press B", "Press the menu button"]


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1000, 750), (1132, 849), (1440, 1080)])
def test_a_large_window_has_only_the_arts_own_colours_and_no_seams(window, size):
    window.resize(*size)
    image = window.grab().toImage()
    across = {image.pixelColor(x, size[1] // 2).getRgb()[:3] for x in range(size[0])}
    down = {image.pixelColor(size[0] // 2 + 20, y).getRgb()[:3] for y in range(size[1])}
    assert across | down <= {TILES["."][0], (255, 255, 255), (0, 0, 0)}
    assert down == {TILES["."][0]}


@pytest.mark.slow
def test_an_input_method_shows_its_letters_and_types_what_is_picked(window, qtbot):
    asks = event((0, 0), "map_entry", AskText(variable="word"))
    project = world("@", events=(asks,)).put(Variable(id="word", name="Word", role="text"))
    window.play(session := session_of(project))
    qtbot.waitUntil(lambda: window.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled))
    QApplication.sendEvent(window, QInputMethodEvent("<b>さくら", []))
    shown = window.findChild(QLabel)
    assert (shown.isVisible(), shown.text()) == (True, "<b>さくら")
    assert window.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle) == shown.geometry()
    (picked := QInputMethodEvent()).setCommitString("桜")
    QApplication.sendEvent(window, picked)
    qtbot.waitUntil(lambda: "桜" in session.state.seats[0].menus[-1].words)
    assert not shown.isVisible()
