"""Sheets for animations: one row of frames each, worked out from how far the effect has come."""

import math
from collections.abc import Callable

from resources.scripts.art.palette import CLEAR
from resources.scripts.art.picture import Picture, noise, tone

SIDE, FRAMES = 32, 8
_MIDDLE = (SIDE - 1) / 2
_STARS = ("W", ".W. WWW .W.", "..x.. ..W.. xWWWx ..W.. ..x..", ".x. xWx .x.", "x")


def _from_middle(colour_at: Callable[[float, float], str]) -> Picture:
    return Picture.of(SIDE, SIDE, lambda x, y: colour_at(x - _MIDDLE, y - _MIDDLE))


def _slash(done: float) -> Picture:
    """A crescent that sweeps from the top right to the bottom left."""

    def colour_at(x: float, y: float) -> str:
        along, bulge = (y - x) / 50 + 0.5, (x + y) / 1.41
        head, tail = min(1, done * 2.4), max(0, done * 1.7 - 0.7)
        if not tail < along < head:
            return CLEAR
        width = 3 * math.sin(math.pi * (along - tail) / (head - tail)) * (1.2 - done)
        off = abs(bulge - 7 * math.sin(math.pi * along) + 5)
        return tone("Wsr", off / width) if off < width else CLEAR

    return _from_middle(colour_at)


def _blow(done: float) -> Picture:
    def colour_at(x: float, y: float) -> str:
        spike = abs(math.cos(4 * math.atan2(y, x))) ** 3
        reach = (5 + 10 * spike) * math.sqrt(done) * 1.1
        share = math.hypot(x, y) / reach
        return tone("Wyxw", share) if done * 1.3 - 0.35 < share < 1 else CLEAR

    return _from_middle(colour_at)


def _puffs(done: float, ramp: str, rise: float) -> Picture:
    """Balls that swell, part and shrink. The ramp runs from their rims to their cores."""
    balls = []
    for number in range(9):
        angle, far = number * 2.4, (2 + 8 * noise(number, 1)) * math.sqrt(done)
        radius = (4 + 3 * noise(number, 2)) * math.sin(math.pi * done**0.6)
        balls.append((far * math.cos(angle), far * math.sin(angle) - rise * (done - 0.5), radius))

    def colour_at(x: float, y: float) -> str:
        depth = max(1 - math.hypot(x - at_x, y - at_y) / radius for at_x, at_y, radius in balls)
        return tone(ramp, depth * 1.2 + 0.3 - done * 0.45) if depth > 0 else CLEAR

    return _from_middle(colour_at)


def _sparkles(done: float, ramp: str, rise: int) -> Picture:
    picture = Picture(SIDE, SIDE)
    for number in range(10):
        age = (done - number * 0.045) / 0.55
        if 0 <= age < 1:
            stage = int(age * len(_STARS))
            half = len(_STARS[stage].split()) // 2
            x, y = 4 + number * 7 % 24, 4 + rise + int(noise(number, 4) * (24 - rise)) - int(age * rise)
            picture.put(_STARS[stage], x - half, y - half)
    return picture.recoloured("x", ramp)


def _bolt(done: float) -> Picture:
    picture, strike, x = Picture(SIDE, SIDE), int(done * 4), SIDE // 2
    for y in reversed(range(SIDE)):
        x += (1 if noise(y // 4, strike, 5) < 0.5 - (x - SIDE // 2) / 8 else -1) * (y % 4 != 0)
        if done < 0.7 or y % 5 < 2:
            picture.put("xWWx" if done < 0.45 else "yW", x - 2, y)
    return picture


def _splash(done: float) -> Picture:
    picture = Picture(SIDE, SIDE)
    for step in range(80):
        angle, radius = step * math.tau / 80, 4 + 11 * done
        if noise(step // 4, 6) > done - 0.3:
            picture.dot(
                round(_MIDDLE + radius * math.cos(angle)), round(24 + radius * math.sin(angle) / 3), "s"
            )
    for number in range(12):
        x, height = (number - 5.5) * 2.2 * done, (9 + 13 * noise(number, 7)) * 4 * done * (1 - done)
        picture.put("Ws rq" if number % 2 else "s r", round(_MIDDLE + x), round(23 - height))
    return picture


def _claws(done: float) -> Picture:
    def colour_at(x: float, y: float) -> str:
        along, across = (y - x) / 40 + 0.5, (x + y) / 1.41
        if not max(0, done * 1.8 - 0.8) < along < min(1, done * 2.5) or abs(across) > 9:
            return CLEAR
        width, off = 1.9 * math.sin(math.pi * along), abs((across + 3) % 6 - 3)
        return tone("WDv", off / width) if off < width else CLEAR

    return _from_middle(colour_at)


def _bite(done: float) -> Picture:
    """Two rows of teeth that snap shut."""
    gap = max(0, 10 - 60 * done**2)

    def colour_at(x: float, y: float) -> str:
        tooth = 1 - abs((x + 3 * (y > 0)) % 6 - 3) / 3
        depth = abs(y) - gap * (1 - (x / 16) ** 2)
        if abs(x) > 12 or not 4 - 6 * tooth < depth < 5:
            return CLEAR
        return "v" if depth > 4 else tone("5WW", tooth)

    return _from_middle(colour_at).outlined()


def _ice(done: float) -> Picture:
    """Crystals that grow from the ground, and then crack."""
    grown = min(1, done * 2.2)

    def colour_at(x: float, y: float) -> str:
        for foot, slant, height in (
            (0, 0.05, 27),
            (-5, -0.4, 18),
            (5, 0.45, 20),
            (-9, -0.8, 9),
            (9, 0.8, 10),
        ):
            up = 14 - y
            off, width = x - foot - slant * up, min(3, (height * grown - up) / 2.2)
            if up > 0 and abs(off) < width and noise(int(x + y) // 3, int(y) // 3) > done * 4 - 3:
                return tone("Wssrq", (off / width + 1) / 2)
        return CLEAR

    return _from_middle(colour_at).outlined("o")


def _arrow(done: float) -> Picture:
    arrow = "..5............vv .W5iiiiiiiiiiiivv. WW5hhhhhhhhhhhhu ..4............uu"
    return Picture(SIDE, SIDE).put(arrow, 14, 14 + (done > 0.5) * (int(done * 8) % 2)).outlined()


def _ring(done: float, ramp: str) -> Picture:
    def colour_at(x: float, y: float) -> str:
        off, width = 3 + 12.5 * math.sqrt(done) - math.hypot(x, y), 4.5 * (1 - done) + 0.6
        return tone(ramp, off / width) if 0 <= off < width else CLEAR

    return _from_middle(colour_at)


def _whirl(done: float) -> Picture:
    def colour_at(x: float, y: float) -> str:
        for level in range(5):
            radius, down = (14 - 2.5 * level) * math.sin(math.pi * done) ** 0.4, y + 10 - 5.5 * level
            turn = (math.atan2(down * 3.5, x) / math.tau + done * 3 + level * 0.3) % 1
            if abs(math.hypot(x, down * 3.5) - radius) < 2.6 * turn:
                return tone("efsW", turn)
        return CLEAR

    return _from_middle(colour_at)


def _snores(done: float) -> Picture:
    picture = Picture(SIDE, SIDE)
    for number, letter in enumerate(("sss .s. sss", "ssss ..s. .s.. ssss", "WWWWW ...W. ..W.. .W... WWWWW")):
        if done > number * 0.22:
            picture.put(letter, 11 + 5 * number + int(done * 8 + number) % 2, 19 - 6 * number - int(done * 5))
    return picture.outlined("o")


def animation_sheets() -> dict[str, Picture]:
    """By name."""
    effects: dict[str, Callable[[float], Picture]] = {
        "Slash": _slash,
        "Blow": _blow,
        "Fire": lambda done: _puffs(done, "uvwwxxy", 7),
        "Smoke": lambda done: _puffs(done, "3455W", 4),
        "Healing": lambda done: _sparkles(done, "f", 10),
        "Sparkle": lambda done: _sparkles(done, "x", 0),
        "Lightning": _bolt,
        "Splash": _splash,
        "Claws": _claws,
        "Bite": _bite,
        "Ice": _ice,
        "Arrow": _arrow,
        "Shock wave": lambda done: _ring(done, "Wyxw"),
        "Whirlwind": _whirl,
        "Sleep": _snores,
        "Poison": lambda done: _puffs(done, "ABBCCD", 5),
    }
    sheets = {}
    for name, frame_at in effects.items():
        sheets[name] = sheet = Picture(SIDE * FRAMES, SIDE)
        for number in range(FRAMES):
            sheet.put(frame_at((number + 0.5) / FRAMES), number * SIDE)
    return sheets
