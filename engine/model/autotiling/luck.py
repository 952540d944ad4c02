"""Chance and noise that depend on place and seed alone. Both give just what LDtk's do."""

from engine.model.autotiling.gradients import GRADIENTS
from engine.model.rule_sets import Noise

ACROSS, DOWN, MIXER = 374761393, 668265263, 1274126177
NOISE_SEED, NOISE_ACROSS, NOISE_DOWN = 1013, 1619, 31337
NOISE_REPEAT, NOISE_GAIN = 50, 2.12


def _signed(number: int) -> int:
    return (number + (1 << 31) & 0xFFFFFFFF) - (1 << 31)


def roll(seed: int, x: int, y: int, sides: int) -> int:
    """From 0 to one less than `sides`."""
    mixed = _signed(seed + ACROSS * x + DOWN * y)
    mixed = _signed(int(float(mixed ^ mixed >> 13) * MIXER))  # rounded, as JavaScript's numbers are
    return (mixed ^ mixed >> 16) % sides


def is_in_patch(noise: Noise, layer_seed: int, column: int, row: int) -> bool:
    """Whether Perlin noise reaches its threshold there."""
    level = total = 0.0
    for octave in range(noise.octaves):
        x, y = column * noise.scale * 2**octave, row * noise.scale * 2**octave
        level += _octave(noise.seed_on(layer_seed) + octave, x, y) / 2**octave
        total += 1 / 2**octave
    return level >= noise.threshold * total


def _octave(seed: int, x: float, y: float) -> float:
    left, top = int(x), int(y)

    def slope(column: int, row: int) -> float:
        index = seed * NOISE_SEED + column % NOISE_REPEAT * NOISE_ACROSS + row % NOISE_REPEAT * NOISE_DOWN
        across, down = GRADIENTS[(index ^ index >> 8) & 0xFF]
        return across * NOISE_GAIN * (x - column) + down * NOISE_GAIN * (y - row)

    upper = _blend(slope(left, top), slope(left + 1, top), x - left)
    lower = _blend(slope(left, top + 1), slope(left + 1, top + 1), x - left)
    return _blend(upper, lower, y - top)


def _blend(one: float, other: float, part: float) -> float:
    square = part * part
    return one + square * part * (6 * square - 15 * part + 10) * (other - one)
