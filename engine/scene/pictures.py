"""The pictures that scripts lay over the map."""

import math

from engine.model.geometry import Flip
from engine.scene.draw import ColourShift, Image, Rect
from engine.scene.hud import Hud, scaled_into
from engine.state.entities import TICKS_PER_SECOND
from engine.state.stage import PLACE_PARTS, Shown


def _full_size(hud: Hud, shown: Shown, source: Rect, map_scale: int) -> tuple[int, int]:
    """At 100%. One at a position has the map's pixels, and any other those of windows, or less to fit."""
    if shown.anchor == "a_position":
        return source.width * map_scale, source.height * map_scale
    if shown.anchor == "fill_the_screen":
        return scaled_into(source, hud.screen, max)[2:]
    width = min(hud.pixels(source.width), scaled_into(source, hud.screen, min).width)
    return width, max(1, source.height * width // source.width)


def draw_picture(hud: Hud, shown: Shown, map_scale: int) -> None:
    """`map_scale` is the window pixels to one pixel of the map."""
    tick, screen = hud.tick, hud.screen
    opacity, found = shown.opacity.at(tick)[0] / 255, hud.source_of(shown.picture)
    if not (opacity and found):
        return
    path, source = found
    sides = zip(_full_size(hud, shown, source, map_scale), shown.size.at(tick), strict=True)
    width, height = (round(side * size / 1000) for side, size in sides)  # below 0 if it is mirrored
    if not (width and height):
        return
    across, down, dx, dy, origin_x, origin_y = shown.place_now().at(tick)
    x = screen.x + screen.width * across / PLACE_PARTS + dx * map_scale
    y = screen.y + screen.height * down / PLACE_PARTS + dy * map_scale
    # An image turns about its middle, so the middle is first turned about the origin.
    angle = shown.angle_at(tick) / TICKS_PER_SECOND % 360
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    right, below = width * (0.5 - origin_x / PLACE_PARTS), height * (0.5 - origin_y / PLACE_PARTS)
    x += right * cosine - below * sine - abs(width) / 2
    y += right * sine + below * cosine - abs(height) / 2
    target = Rect(math.floor(x + 1e-6), math.floor(y + 1e-6), abs(width), abs(height))
    flip = Flip(Flip.HORIZONTAL * (width < 0) | Flip.VERTICAL * (height < 0))
    tone = ColourShift(*shown.tone.at(tick))
    hud.items.append(
        Image(path, source, target, opacity, 0, flip, angle, shown.blend, tone if any(tone) else None)
    )
