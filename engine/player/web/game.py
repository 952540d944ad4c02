"""The game in a page. `page.js` calls it for each frame and each input."""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path

from engine.model.geometry import OrderedPair
from engine.player.mixer import Mixer
from engine.player.web.canvas_painter import CanvasPainter
from engine.player.web.controls import BrowserControls
from engine.player.web.display import PageDisplay
from engine.player.web.page import BrowserPage
from engine.player.web.saved_games import BrowserSaveStore, PageSaves
from engine.player.web.sound_calls import sound_call
from engine.player.web.stored_options import stored_options
from engine.scene.draw import Rect
from engine.scene.sounds import soundtrack
from engine.session.game_session import GameSession
from engine.session.runs import run_from_the_title
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Fault
from engine.storage.bundle import load_bundle
from engine.storage.save_stores import saves_name

_MOST_TICKS_AT_ONCE = 4  # after a stall the game slows down rather than jumping ahead
_JITTER = 0.1  # of a tick


class Game:
    def __init__(self, page: BrowserPage, bundle: str, plugins: str) -> None:
        """`plugins` is a JSON list of modules."""
        for module in json.loads(plugins):
            import_module(module)
        project = load_bundle(Path(bundle))
        run = run_from_the_title(project, BrowserSaveStore(page, saves_name(project)))
        self.saves = PageSaves(page, run)
        self.session, self.controls = GameSession(run), BrowserControls()
        self.session.on_quit = self._quit
        self.session.options = stored_options(page, project)
        self.display = PageDisplay(page, self.session, self.controls)
        self._page, self._mixer = page, Mixer()
        self._owed = 0.0
        self._last_fault: Fault | None = None

    def paths(self, kind: str) -> str:
        """Of the assets that the page is to decode: "fonts" or "images"."""
        project = self.session.project
        fonts = {font.path for font in project.fonts.values()} & project.assets.keys()
        sounds = {sound.path for sound in project.sounds.values()}
        return json.dumps(sorted(fonts if kind == "fonts" else project.assets.keys() - fonts - sounds))

    def asset(self, path: str) -> bytes:
        return self.session.project.assets[path]

    def decoded(self, images: str, fonts: str) -> None:
        """By path, as JSON: each image's sheet, width and height, and each font's family."""
        sheets = {path: (sheet, Rect(0, 0, *size)) for path, (sheet, *size) in json.loads(images).items()}
        self.display.painter = CanvasPainter(sheets, json.loads(fonts))

    def frame(self, milliseconds: float, width: int, height: int, pads: str) -> None:
        """Is told the time since the last, the size of the canvas's place, and the gamepads as JSON."""
        self.controls.browser_pads(pads)
        passed = milliseconds * TICKS_PER_SECOND / 1000
        # A screen of about 60 Hz gets exactly one tick a frame.
        self._owed += 1 if abs(passed - 1) < _JITTER else min(passed, _MOST_TICKS_AT_ONCE)
        ticks, self._owed = divmod(self._owed, 1)
        for _ in range(int(ticks)):
            self._tick()
        room = OrderedPair(width, height)
        if ticks or room != self.display.room:
            self.display.show(room)

    def _tick(self) -> None:
        session, was_typing = self.session, self.controls.typing
        self.controls.tick(session)
        project, state = session.project, session.state
        heard = soundtrack(project, state, session.index, session.options.value)
        for change in self._mixer.news(project, heard, state.tick):
            self._page.sound(json.dumps(sound_call(project, change)))
        if self.controls.typing != was_typing:
            self._page.typing(self.controls.typing)
        if state.faults and state.faults[-1] is not self._last_fault:
            self._last_fault = state.faults[-1]
            print(self._last_fault, file=sys.stderr)

    def _quit(self) -> None:
        self.controls.let_go()
        self._page.end()


def start(page: BrowserPage, bundle: str, plugins: str) -> Game:
    """`startup` has turned the collector off. What is loaded stays, so it is hidden from it."""
    game = Game(page, bundle, plugins)
    gc.freeze()
    gc.enable()
    return game
