"""Shows the game on the page's canvas, as large as its place allows."""

import json

from engine.model.geometry import OrderedPair
from engine.player.controls import Controls
from engine.player.fitting import WindowFit, fill_window, game_size
from engine.player.web.canvas_painter import CanvasPainter
from engine.player.web.page import BrowserPage
from engine.scene.compose import Scene
from engine.scene.draw import DrawList, Rect
from engine.session.game_session import GameSession


class PageDisplay:
    """The canvas has a whole scale, and the browser stretches it."""

    def __init__(self, page: BrowserPage, session: GameSession, controls: Controls) -> None:
        self.painter = CanvasPainter({}, {})
        self.room = OrderedPair(0, 0)  # of the last picture, in the display's own pixels
        self._page, self._session, self._controls, self._scene = page, session, controls, Scene()
        self._fit = WindowFit(OrderedPair(0, 0), Rect(0, 0, 1, 1))
        self._shown: DrawList | None = None
        self._full_screen = False

    def show(self, room: OrderedPair) -> None:
        """The game as it is now."""
        session, before = self._session, self._fit.window
        project, state = session.project, session.state
        self.room, self._fit = room, fill_window(game_size(project, state, session.index), room)
        window = self._fit.window
        if window != before:
            self._page.resize(*window)  # which wipes it
            self._shown = None
        hints, saved = self._controls.hints(), session.has_autosaved
        drawn = self._scene.compose(project, state, window, session.index, hints=hints, has_autosaved=saved)
        self._controls.pointer.show(window, drawn)
        if drawn != self._shown:
            self._shown = drawn
            self._page.paint(
                json.dumps(self.painter.strokes(drawn), check_circular=False, separators=(",", ":"))
            )
        if session.options.value.full_screen != self._full_screen:
            self._full_screen = not self._full_screen
            self._page.full_screen(self._full_screen)

    def point(self, event: str, x: float, y: float, touch: bool) -> None:
        """As `Controls.point`, at a point of the room."""
        self._controls.point(event, self._fit.pixel_at(x, y), touch)

    def left_full_screen(self) -> None:
        """By the browser's own means."""
        self._session.options.change(full_screen=False)
