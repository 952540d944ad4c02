"""Rain, storm and snow. Where each drop is follows from the tick alone, so none is kept in the state."""

import math
import random
from functools import cache
from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.scene.draw import Box, Drawn, Rect, Scatter
from engine.scene.hud import HEIGHT, WIDTH, hud_scale

_MOST_DROPS = 1000
_MARGIN = 16  # pixels of the layout beyond the screen, where drops come and go unseen
_SPLASH_TICKS = 6
_Shape = tuple[Box, ...]


def _shape(*rows: str) -> _Shape:
    inks = {"#": "#e8f4f8ff", "+": "#c0e0ecff", ".": "#70c8d8f8"}
    pixels = ((x, y, sign) for y, row in enumerate(rows) for x, sign in enumerate(row))
    return tuple(Box(Rect(x, y, 1, 1), inks[sign]) for x, y, sign in pixels if sign != " ")


class _Rainfall(NamedTuple):
    rows: tuple[str, ...]  # of a drop, whose tip is at the bottom left
    drops: int  # at full strength, on a screen of 320 by 240
    dx: int
    dy: int
    ticks: int  # from when a drop appears until its splash is gone
    veil: int  # how much grey lies over the map at full strength, of 255


_RAIN = _Rainfall(("  .", "  .", " .", " .", " +", " +", "+", "+", "+"), 220, -1, 5, 24, 44)
_STREAK = "      .", "     .", "     .", "    .", "    .", "   +", "   +", "  +", "  +", " +", " #", "#"
_STORM = _Rainfall(_STREAK, 280, -4, 8, 17, 76)
_SPLASHES = (("", "", "  +", " + +"), ("", ".   .", "", ".   ."))
_FLAKES = (("#",), ("##", "##"), (".#.", "###", ".#."))
_SNOW_COUNT, _SNOW_VEIL = 330, 36
_shapes = cache(_shape)


@cache
def _chances() -> list[tuple[int, ...]]:
    """Five fixed numbers for each drop."""
    source = random.Random(1)
    return [tuple(int(source.random() * 65536) for _ in range(5)) for _ in range(_MOST_DROPS)]


def weather_items(strengths: tuple[int, ...], screen: Rect, camera: OrderedPair, tick: int) -> list[Drawn]:
    """For the strengths of rain, storm and snow. Drops keep their place on the map as it scrolls."""
    unit = hud_scale(screen)
    screens = screen.width * screen.height / (WIDTH * HEIGHT * unit * unit)
    items: list[Drawn] = []
    for strength, kind in zip(strengths, (_RAIN, _STORM, None), strict=True):
        if not strength:
            continue
        drops = _chances()[: round((kind.drops if kind else _SNOW_COUNT) * screens * strength / 100)]
        if kind:
            items += (
                Box(screen, f"#{kind.veil * strength // 100:02x}28344c"),
                *_rain(kind, drops, screen, camera, tick),
            )
        else:
            items += (
                Box(screen, f"#{_SNOW_VEIL * strength // 100:02x}d0dcf0"),
                *_snow(drops, screen, camera, tick),
            )
    return items


def _rain(
    kind: _Rainfall, drops: list[tuple[int, ...]], screen: Rect, camera: OrderedPair, tick: int
) -> list[Scatter]:
    unit, (camera_x, camera_y) = hud_scale(screen), camera
    left, top, width, height = screen.widened(_MARGIN * unit)
    dx, dy, fall, tip = kind.dx * unit, kind.dy * unit, kind.ticks - _SPLASH_TICKS, len(kind.rows) * unit
    falling: list[tuple[int, int]] = []
    splashing: tuple[list[tuple[int, int]], ...] = [], []
    for x, y, hop_x, hop_y, phase in drops:
        turn, age = divmod(tick + phase, kind.ticks)
        x, y = x + turn * hop_x - camera_x, y + turn * hop_y - camera_y
        if age < fall:
            x, y = x + dx * (age - fall), y + dy * (age - fall) - tip
            falling.append((left + x % width, top + y % height))
        else:
            stage = (age - fall) * 2 // _SPLASH_TICKS
            splashing[stage].append((left + (x - 2 * unit) % width, top + (y - 3 * unit) % height))
    shapes = (_shapes(*rows) for rows in (*_SPLASHES, kind.rows))
    return [Scatter(shape, points, unit) for shape, points in zip(shapes, (*splashing, falling), strict=True)]


def _snow(flakes: list[tuple[int, ...]], screen: Rect, camera: OrderedPair, tick: int) -> list[Scatter]:
    """Larger flakes are nearer, and so faster."""
    unit, (camera_x, camera_y) = hud_scale(screen), camera
    left, top, width, height = screen.widened(_MARGIN * unit)
    scatters = []
    for size, rows in enumerate(_FLAKES):
        points = []
        for x, y, pace, sway, phase in flakes[size :: len(_FLAKES)]:
            fallen = tick * (0.25 + 0.15 * size + pace / 400_000)
            aside = math.sin(tick * (0.015 + sway / 3e6) + phase) * (3 + 2 * size) - fallen / 4
            x, y = x + int(aside * unit) - camera_x, y + int(fallen * unit) - camera_y
            points.append((left + x % width, top + y % height))
        scatters.append(Scatter(_shapes(*rows), points, unit))
    return scatters
