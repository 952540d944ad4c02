"""How the game fills a window of any size. All sizes are in the display's own pixels."""

import math
from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.scene.compose import screen_size
from engine.scene.draw import Rect
from engine.state.game import GameState

ALL_BUT_WHOLE = 0.99
_MOST_PIXELS_DOUBLED = 640 * 480


class WindowFit(NamedTuple):
    """The game is composed for a `window`, at a whole scale, and that picture is stretched to `target`."""

    window: OrderedPair
    target: Rect

    def pixel_at(self, x: float, y: float) -> OrderedPair:
        """The pixel of the window that shows at a point of the room."""
        across = (x - self.target.x) * self.window.x / self.target.width
        down = (y - self.target.y) * self.window.y / self.target.height
        return OrderedPair(math.floor(across), math.floor(down))


def game_size(project: Project, state: GameState, seat: int) -> OrderedPair:
    """Of that seat's screen, in its map's pixels."""
    return screen_size(project, project.maps[state.party(seat).map_id])


def best_scale(game: OrderedPair, room: OrderedPair, nearly: float = ALL_BUT_WHOLE) -> float:
    """The largest at which all of the game shows, or a whole one that gives `nearly` so much of that size."""
    scale = min(max(1, room.x) / game.x, max(1, room.y) / game.y)
    return math.floor(scale) if math.floor(scale) >= scale * nearly else scale


def fill_window(game: OrderedPair, room: OrderedPair, nearly: float = ALL_BUT_WHOLE) -> WindowFit:
    """At the `best_scale`, in the middle of the room.

    Stretching blends only the seam between two of the game's pixels, so they stay crisp and even. Small ones
    would be all seam, so a small picture is drawn at twice its size, and shrunk.
    """
    scale = best_scale(game, room, nearly)
    width, height = max(1, round(game.x * scale)), max(1, round(game.y * scale))
    target = Rect((room.x - width) // 2, (room.y - height) // 2, width, height)
    whole = 2 if 1 < scale < 2 and game.x * game.y <= _MOST_PIXELS_DOUBLED else max(1, math.floor(scale))
    return WindowFit(OrderedPair(game.x * whole, game.y * whole), target)
