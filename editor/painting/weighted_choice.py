"""Weighted choices that depend on a cell's place alone, and so not on when it was painted."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Indices
from engine.scene.draw import Rect


def noise(area: Rect, seed: int = 0) -> NDArray[np.float64]:
    """From 0 up to 1, for each cell."""
    columns = np.arange(area.x, area.right).astype(np.uint32) * np.uint32(0x9E3779B1)
    rows = np.arange(area.y, area.bottom).astype(np.uint32) * np.uint32(0x85EBCA77)
    mixed = columns + (rows + np.uint32(seed * 0xC2B2AE3D & 0xFFFFFFFF))[:, None]
    for shift, factor in ((15, 0x2C1B3C6D), (12, 0x297A2D39)):
        mixed ^= mixed >> shift
        mixed *= np.uint32(factor)
    return np.asarray(mixed / 2**32)


def shares(weights: Sequence[float]) -> NDArray[np.float64]:
    """Where each one's share of 0 to 1 ends. If all weigh nothing, all weigh alike."""
    ends = np.cumsum(weights if any(weights) else np.ones(len(weights)), dtype=np.float64)
    return np.asarray(ends / ends[-1])


def choose(ends: NDArray[np.float64], draws: NDArray[np.float64]) -> Indices:
    """For each random draw, the index of the share that it falls in."""
    return np.searchsorted(ends, draws, side="right")
