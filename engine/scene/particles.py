"""Where an animation's particles are at one moment. Nothing is kept from one frame to the next."""

import math
from collections.abc import Iterator

from engine.model.animations import Particles
from engine.scene.draw import Box, Drawn, Glow, Rect

# Steps that fill 0 to 1 evenly and never fall into line, so that even a few particles are well spread.
_STEPS = (0.6180339887, 0.7548776662, 0.5698402910, 0.4142135624)
_TRAIL = 5  # squares in a streak
_SHADES = 8  # painters keep an image for each colour of glow
_FADES_FROM = 0.65


def particle_items(
    part: Particles, seed: int, done: float, middle: tuple[float, float], scale: float
) -> Iterator[Drawn]:
    """`done` is from 0 to 1, and `scale` is window pixels to one of the animation's."""
    stream, side = part.stream / 100, max(1, round(part.size * scale))
    for number in range(part.count):
        age = (done - stream * number / part.count) / (1 - stream)
        if not 0 <= age < 1:
            continue
        lots = [(number + 1 + 37 * seed) * step % 1 for step in _STEPS]
        colour, opacity = _colour_at(part, age), min(1, (1 - age) / (1 - _FADES_FROM))
        for behind in range(_TRAIL if part.shape == "streaks" else 1):
            across, down = _place(part, lots, age, behind * part.size)
            x, y = middle[0] + across * scale, middle[1] + down * scale
            if part.shape == "glows":
                yield Glow(x, y, 2 * side, f"#{colour}", opacity * min(1, 0.3 + 4 * age))
                continue
            ink = f"#{round(255 * opacity * (1 - behind / _TRAIL)):02x}{colour}"
            for rect in _shape(part.shape, side, max(1, round(scale)), age):
                yield Box(rect.moved(round(x) - side // 2, round(y) - side // 2), ink)


def _place(part: Particles, lots: list[float], age: float, behind: int) -> tuple[float, float]:
    """They start quickly and slow down. Those that gather do the opposite."""
    angle = math.radians(part.direction + (lots[0] - 0.5) * part.fan)
    share = 1 - (1 - age) ** 2 if part.distance > 0 else 1 - age**2
    reach = part.distance * (0.55 + 0.45 * lots[3]) * share - behind
    x = part.offset.x + (lots[1] - 0.5) * part.area.x + reach * math.sin(angle)
    y = part.offset.y + (lots[2] - 0.5) * part.area.y - reach * math.cos(angle)
    return x, y + part.fall * age**2


def _colour_at(part: Particles, age: float) -> str:
    share = round(age * _SHADES) / _SHADES
    ends = zip(bytes.fromhex(part.colour[-6:]), bytes.fromhex(part.last_colour[-6:]), strict=True)
    return bytes(round(first + (last - first) * share) for first, last in ends).hex()


def _shape(shape: str, side: int, pixel: int, age: float) -> list[Rect]:
    if shape == "stars":
        arm = side * (2 if 0.2 < age < 0.6 else 1)
        return [Rect(-arm, 0, 2 * arm + side, side), Rect(0, -arm, side, 2 * arm + side)]
    if shape == "rings":
        across = [Rect(0, y, side, pixel) for y in (-pixel, side)]
        return across + [Rect(x, 0, pixel, side) for x in (-pixel, side)]
    return [Rect(0, 0, side, side)]
