"""`engine.model.autotiling.luck` for arrays."""

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Mask
from engine.model.autotiling import luck
from engine.model.autotiling.gradients import GRADIENTS

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
_ACROSS, _DOWN = np.array(GRADIENTS).T * luck.NOISE_GAIN
_CORNER_COLUMNS, _CORNER_ROWS = np.array([[[0], [1], [0], [1]], [[0], [0], [1], [1]]])


def rolls(seeds: Integers, x: Integers, y: Integers, sides: Integers | int) -> Integers:
    """Each from 0 to one less than its `sides`."""
    mixed = (seeds + luck.ACROSS * x + luck.DOWN * y).astype(np.int32)
    mixed = ((mixed ^ mixed >> 13) * float(luck.MIXER)).astype(np.int64).astype(np.int32)
    return ((mixed ^ mixed >> 16) % sides).astype(np.int64)


def in_patches(seeds: Integers, x: Floats, y: Floats, octaves: Integers, thresholds: Floats) -> Mask:
    """The places are scaled already."""
    level, total = np.zeros(len(x)), np.zeros(len(x))
    for octave in range(int(octaves.max())):
        chosen = slice(None) if octaves.min() > octave else np.flatnonzero(octaves > octave)
        level[chosen] += (
            _octave(seeds[chosen] + octave, x[chosen] * 2**octave, y[chosen] * 2**octave) / 2**octave
        )
        total[chosen] += 1 / 2**octave
    reached: Mask = level >= thresholds * total
    return reached


def _octave(seeds: Integers, x: Floats, y: Floats) -> Floats:
    left, top = x.astype(np.int64), y.astype(np.int64)
    columns, rows = left + _CORNER_COLUMNS, top + _CORNER_ROWS
    index = columns % luck.NOISE_REPEAT * luck.NOISE_ACROSS + rows % luck.NOISE_REPEAT * luck.NOISE_DOWN
    index += seeds * luck.NOISE_SEED
    index = (index ^ index >> 8) & 0xFF
    slopes = _ACROSS.take(index) * (x - columns) + _DOWN.take(index) * (y - rows)
    upper, lower = _blend(slopes[::2], slopes[1::2], x - left)
    return _blend(upper, lower, y - top)


def _blend(one: Floats, other: Floats, part: Floats) -> Floats:
    square = part * part
    return one + square * part * (6 * square - 15 * part + 10) * (other - one)
