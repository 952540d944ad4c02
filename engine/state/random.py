"""Random streams whose whole state is one integer (SplitMix64), the same on every machine."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

_MASK = (1 << 64) - 1
_STRIDE = 0x9E3779B97F4A7C15


def first_position(seed: int, stream: str) -> int:
    return (seed << 32 ^ zlib.crc32(stream.encode())) & _MASK


def draw(position: int, below: int) -> tuple[int, int]:
    """A number from 0 up to but not including `below`, and the stream's next position."""
    position = mixed = (position + _STRIDE) & _MASK
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
    return (mixed ^ mixed >> 31) * below >> 64, position


def skip(position: int) -> int:
    """The stream's next position, for a draw whose number does not matter."""
    return (position + _STRIDE) & _MASK


def either_way(chance: int, out_of: int = 100) -> tuple[int, ...]:
    """A roll for which a chance comes true and one for which it does not, where there are such."""
    return {0: (out_of - 1,), out_of: (0,)}.get(chance, (0, out_of - 1))


def weighted(weights: Sequence[int], number: int) -> int:
    """The index that a number below the weights' sum falls on."""
    return bisect_right(list(accumulate(weights)), number)
