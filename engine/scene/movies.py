"""The movie that a script is showing."""

from engine.model.containers import movie_in
from engine.scene.draw import MovieFrame, Rect
from engine.scene.hud import Hud, scaled_into
from engine.state.entities import TICKS_PER_SECOND
from engine.state.screens import RunningMovie


def draw_movie(hud: Hud, movie: RunningMovie) -> None:
    """As large as fits the screen, on black."""
    hud.cover("#000000")
    record = hud.project.sounds.get(movie.sound)
    if record and (tracks := movie_in(hud.project.assets.get(record.path))) and tracks.size:
        target = scaled_into(Rect(0, 0, *tracks.size), hud.screen, min)
        hud.items.append(MovieFrame(record.path, movie.shown / TICKS_PER_SECOND, target))
