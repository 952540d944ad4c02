"""The web export, played in real Chromium."""

import base64
import io
import json
import sys
import zipfile
from contextlib import closing, contextmanager

import numpy as np
import pytest
from PIL import Image as Pillow
from PyQt6.QtGui import QPainter

from benchmarks.browser import CHROMIUM, chromium, in_python, wait_for_title
from editor.formats.exporting import ship
from editor.formats.shipping import web_bytecode
from editor.formats.shipping.preview import PreviewServer
from editor.formats.shipping.web_runtime import fetch_runtime
from engine import OrderedPair
from engine.commands.dialogue import AskName
from engine.commands.sound import PlaySound
from engine.model.font import text_width
from engine.model.geometry import Flip
from engine.model.media import Font, Sound
from engine.player.isolation import find_program
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.player.web.canvas_painter import CanvasPainter
from engine.scene.compose import Scene
from engine.scene.draw import Art, Batch, Blit, Box, DrawList, Image, Rect, Text, Turned
from engine.session.replay.replayer import replay
from engine.storage.folder import save_folder
from engine.storage.progress import no_progress
from engine.storage.states import dump_state, load_state
from tests.engine.test_public_api import install, python
from tests.formats.browser_battles import with_a_boss
from tests.media import bold_font
from tests.worlds import event, png, world

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH; Debian's package is chromium")

TITLE = "</title><b>Tom & $name</b>"
GHOSTS = """
from engine import MoveRules, register_move_rules

register_move_rules("weather.ghosts", MoveRules(ignores_boundaries=lambda move: True))
"""
REPLAY = """
from engine.model.recordings import Recording
from engine.session.replay.replayer import replay
from engine.storage.states import dump_state

result = replay(game.session.project, Recording.model_validate_json({!r}))
assert result.passed, result.report
dump_state(result.run.state).decode()
"""
GO_ON = """
from engine import Input, step

run = game.session.run
for _ in range(2000):
    seat = run.state.seats[0]
    if {moment}:
        break
    run.state = step(run.project, run.state, ({keys},))
else:
    raise AssertionError("it never came")
for _ in range({ticks}):
    run.state = step(run.project, run.state, (Input(),))
game.display.show(game.display.room)
"""
PAD = """() => {
  window.pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
  navigator.getGamepads = () => [null, pad];
}"""


class Player:
    def __init__(self, page):
        self.page = page

    @property
    def state(self):
        code = "from engine.storage.states import dump_state; dump_state(game.session.state).decode()"
        return load_state(in_python(self.page, code).encode())

    def until(self, condition):
        """Python, which sees the seat and the party."""
        code = f"s = game.session.state; seat, party = s.seats[0], s.party(); bool({condition})"
        self.page.wait_for_function(
            "code => (python.globals.set('game', game), python.runPython(code))", arg=code
        )

    def until_menus(self, *names):
        self.until(f"[menu.name for menu in seat.menus] == {list(names)}")

    def until_at(self, x, y):
        self.until(f"party.current_location == ({x}, {y}) and party.ready_at < s.tick")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def freeze(self):
        self.page.evaluate("running = false")

    def pixels(self):
        content = base64.b64decode(self.page.evaluate("canvas.toDataURL()").partition(",")[2])
        return np.asarray(Pillow.open(io.BytesIO(content)).convert("RGB"), int)


@contextmanager
def playing(folder, **device):
    """Fails if the page throws, or asks another site for anything."""
    with closing(PreviewServer(folder)) as preview, chromium() as browser:
        page, troubles = browser.new_context(**device).new_page(), []
        page.on("pageerror", troubles.append)
        page.on(
            "request", lambda request: request.url.startswith(preview.url) or troubles.append(request.url)
        )
        page.goto(preview.url)
        wait_for_title(page)
        yield Player(page)
        assert not troubles


def painted_by_qt(draw_list, assets, width, height):
    image = blank_image(width, height)
    image.fill(0xFF000000)
    with QPainter(image) as painter:
        DrawListPainter().paint(painter, draw_list, assets)
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return pixels.reshape(height, width, 4)[..., 2::-1].astype(int)


@pytest.mark.slow
def test_the_sample_plays_by_keys_keeps_a_saved_game_and_replays_as_in_cpython(sample, tmp_path, qapp):
    (archive,) = ship(sample, "web", tmp_path / "web").glob("Lantern Isle.zip")
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(tmp_path / "itch")
    with playing(tmp_path / "itch", viewport={"width": 660, "height": 500}) as player:
        page, (x, y) = player.page, sample.settings.start.position
        assert in_python(page, "import engine; engine.__file__").endswith(".pyc")
        assert not in_python(page, "import sys; 'asyncio' in sys.modules")
        assert in_python(page, "import asyncio; asyncio.Queue().empty()")
        player.press("Enter")
        player.until_menus()
        music = sample.sounds[sample.maps[sample.settings.start.map].music].path
        page.wait_for_function(
            "path => [...voices.values()].some(voice => voice.call.path === path && voice.source?.loop)"
            " && audio.state === 'running'",
            arg=music,
        )
        player.press("ArrowDown")
        player.until_at(x, y + 1)
        player.press("Escape", "ArrowUp", "w", "ArrowUp", "w", "z")
        player.until_menus("party", "save")
        player.press("Space")
        player.until("s.slots")

        page.reload()
        wait_for_title(page)
        player.press("Enter", "Enter")
        player.until_menus()
        assert player.state.party().current_location == (x, y + 1)

        player.press("x")
        player.until_menus("party")
        player.freeze()
        scene = Scene().compose(sample, player.state, OrderedPair(640, 480))
        assert np.abs(player.pixels() - painted_by_qt(scene, sample.assets, 640, 480)).max() <= 2

        (recording,) = sample.playtests.values()
        there = in_python(page, REPLAY.format(recording.model_dump_json()))
        for view in ("from_the_side", "from_the_front"):
            assert_a_boss_fight_looks_as_in_qt(player, *with_a_boss(sample, view))
    assert there == dump_state(replay(sample, recording).run.state).decode()


def assert_a_boss_fight_looks_as_in_qt(player, project, begin):
    """The page is frozen, and is moved on tick by tick."""
    in_python(player.page, begin)
    for moment, ticks, keys in (
        ("seat.prompt", 20, "Input()"),
        ("seat.menus", 2, "Input(action=True)"),
        ("seat.battle.beats and seat.battle.beats[0].cue", 18, "Input(action=True)"),
    ):
        in_python(player.page, GO_ON.format(moment=moment, ticks=ticks, keys=keys))
        scene = Scene().compose(project, player.state, OrderedPair(640, 480))
        assert np.abs(player.pixels() - painted_by_qt(scene, project.assets, 640, 480)).max() <= 6, moment
    assert not player.state.faults


@pytest.mark.slow
def test_two_tabs_see_each_others_saved_games_and_ask_before_saving_over_one(tmp_path, qapp):
    with playing(ship(world("@..."), "web", tmp_path / "web")) as first:
        second = Player(first.page.context.new_page())
        second.page.goto(first.page.url)
        wait_for_title(second.page)
        for player in (first, second):
            player.press("Enter")
            player.until_menus()
            player.press("Escape", "ArrowUp", "w", "ArrowUp", "z")
            player.until_menus("party", "save")
        second.press("Space")
        first.until("s.slots")
        kept = first.page.evaluate("JSON.stringify(localStorage)")
        first.press("Space")
        first.until_menus("party", "save", "overwrite")
        assert first.page.evaluate("JSON.stringify(localStorage)") == kept


def haunted_house():
    naming = event((2, 0), "enter", PlaySound(sound="chime"), AskName(who="ada"))
    house = world("@#..", "....", "....", events=(naming,))
    tiles = io.BytesIO()
    Pillow.open(io.BytesIO(house.assets["assets/tiles.png"])).save(tiles, "BMP")
    return house.with_settings(name=TITLE, move_rules="weather.ghosts"), tiles.getvalue()


@pytest.mark.slow
def test_a_game_with_a_plug_in_plays_by_touch_gamepad_and_typing(sample, tmp_path, qapp):
    house, tiles = haunted_house()
    chime = sample.assets[sample.sounds[sample.settings.sounds.confirm].path]
    house = house.put(Sound(id="chime", name="Chime", path="assets/chime.wav"))
    assets = {**house.assets, "assets/chime.wav": chime, "assets/tiles.png": tiles}
    house = house.put(Font(id="bold", name="Bold", path="assets/bold.ttf")).with_settings(font="bold")
    save_folder(house.evolve(assets={**assets, "assets/bold.ttf": bold_font()}), tmp_path / "game")
    command = "-m", "editor", "export", tmp_path / "game", "--to", "web", "-o", tmp_path / "web", "--force"
    exported = python(*command, site=install(tmp_path / "site", GHOSTS))
    assert exported.returncode == 0, exported.stderr

    with playing(tmp_path / "web", viewport={"width": 400, "height": 700}, has_touch=True) as player:
        page = player.page
        assert page.title() == page.text_content("h1") == TITLE
        assert page.evaluate("[...document.fonts].map(face => face.status)") == ["loaded"]
        player.press("ArrowUp", "Enter")
        page.get_by_role("button", name="Play again").tap()

        page.tap("[data-button=cross]", position={"x": 74, "y": 135})
        page.tap("[data-button=action]")
        player.until_menus()
        assert (player.pixels() == (0, 200, 0)).all(axis=2).any()  # the grass, which came as a BMP
        page.tap("[data-button=cross]", position={"x": 135, "y": 74})
        player.until_at(1, 0)  # in the wall, by the plug-in's rules

        page.evaluate(PAD)
        page.evaluate("pad.axes[0] = 0.9")
        player.until_menus("name")
        page.evaluate("pad.axes[0] = 0")
        page.wait_for_function("[...voices.values()].some(voice => voice?.source?.buffer.duration > 0)")
        page.keyboard.type("Wax z!")
        player.press("Backspace")
        page.keyboard.insert_text("é")
        player.until("seat.menus[0].words == ('Wax zé',)")
        page.evaluate("pad.buttons[0].pressed = true")
        player.until("party.members[0].given_name == 'Wax zé'")
        player.press("s")
        player.until_at(2, 1)

        assert_plays_on_a_phone_held_sideways(player)
        player.freeze()
        assert_draws_as_qt_does(player)

        page.route("**/*.wasm", lambda route: route.fulfill(status=404))
        page.reload()
        with pytest.raises(
            RuntimeError, match=r"cannot start. pyodide.asm.wasm could not be fetched \(error 404"
        ):
            wait_for_title(page)


def assert_plays_on_a_phone_held_sideways(player):
    page, upright = player.page, player.page.viewport_size
    page.set_viewport_size({"width": 640, "height": 360})
    player.until("game.display.room == (464, 360)")
    game, *buttons = (
        Rect(*map(round, each.bounding_box().values()))
        for each in page.locator("#game, [role=button]:visible").all()
    )
    assert len(buttons) == 5 and not any(map(game.clipped, buttons))

    def at(x, y):
        return game.x + x * 464 / 320, 6 + y * 464 / 320

    page.touchscreen.tap(*at(160 - 24, 120 + 16))
    player.until_at(0, 2)
    page.mouse.click(*at(160, 20), button="right")
    player.until_menus("party")
    page.mouse.wheel(0, 100)
    player.until("seat.menus[0].cursor == 1")
    in_python(page, "game.session.options.change(full_screen=True)")
    page.touchscreen.tap(*at(314, 6))
    player.until_menus()
    page.wait_for_function("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    player.until("not game.session.options.value.full_screen")
    page.set_viewport_size(upright)
    player.until("game.display.room == (400, 480)")


def assert_draws_as_qt_does(player):
    """All that the sample's first screen lacks."""
    noise = np.random.default_rng(1).integers(0, 256, (8, 12, 4), np.uint8)
    noise[..., 3] = np.choose(noise[..., 3] % 4, (0, 128, 255, 255))
    art, whole, square = png(Pillow.fromarray(noise)), Rect(0, 0, 12, 8), Rect(2, 0, 8, 8)
    flipped = Batch.of(*(Blit("art", square, Rect(n * 8, 0, 8, 8), Flip(n)) for n in range(8)))
    items = [
        Box(Rect(0, 0, 400, 400), "#406080"),
        Art(flipped, 0, 0, 3),
        Art(flipped, 10, 30, 2, opacity=0.5, tint="#c0ff8040"),
        Art(Batch.of(Blit("art", whole, Rect(0, 0, 8, 12), Flip.DIAGONAL | Flip.VERTICAL)), 10, 50, 2),
        Art(Batch.of(Blit("art", whole, whole, Flip.HORIZONTAL, angle=90)), 40, 54, 2),
        Art(
            Batch.of(Blit("gone", square, square), Blit("art", whole.moved(1, 0), whole.moved(11, 0))),
            80,
            50,
            2,
        ),
        Art(
            Batch(tuple(each._replace(opacity=0.4) for each in flipped.blits), Rect(3, 2, 30, 5)), 110, 32, 2
        ),
        Image("art", whole, Rect(10, 90, 36, 24), opacity=0.75, flash=0.5),
        Text("Déjà vu, 42!", 60, 90, 2, "#ffd873"),
        Turned((Text("Up", 150, 80, 2, "#ffffff"), Box(Rect(150, 106, 20, 2), "#ffffff")), 150, 80, 90),
        Box(Rect(0, 100, 100, 40), "#80ff0000"),
        Box(Rect(50, 0, 30, 140), "#80c0ff", "multiply"),
    ]
    draw_list, page = DrawList(Rect(4, 4, 180, 150), items), player.page
    page.evaluate("content => decodeImage(new Uint8Array(content), 99)", list(art))
    painter = CanvasPainter({"art": (99, whole)}, {})
    wipe = [("on", 0), ("box", "#000", 0, 0, 640, 700)]
    page.evaluate("strokes => page.paint(strokes)", json.dumps([*wipe, *painter.strokes(draw_list)]))
    assert np.abs(player.pixels()[:200, :200] - painted_by_qt(draw_list, {"art": art}, 200, 200)).max() <= 3

    for words in ("שלום", "Привет"):
        line = DrawList(Rect(0, 0, 400, 100), [Text(words, 20, 20, 2, "#ffffff")])
        page.evaluate("strokes => page.paint(strokes)", json.dumps([*wipe, *painter.strokes(line)]))
        inked = np.flatnonzero(player.pixels().any(axis=(0, 2)))
        assert 19 <= inked.min() < inked.max() <= 21 + 2 * text_width(words)


@pytest.mark.slow
def test_with_a_node_that_fails_deno_compiles_the_export(tmp_path, monkeypatch):
    def with_python_as_node(name, folders):
        return sys.executable if name == "node" else find_program(name, folders)

    monkeypatch.setattr(web_bytecode, "find_program", with_python_as_node)
    monkeypatch.setattr(web_bytecode, "runtime_folder", lambda: tmp_path)
    game = {"site-packages/engine/player/web/game.py": b"import json", "json/__init__.py": b"", "pdb.py": b""}
    code = web_bytecode.compiled(game, fetch_runtime(no_progress).core, no_progress)
    assert code.keys() == {"site-packages/engine/player/web/game.pyc", "json/__init__.pyc", "pdb.py"}
