"""Chance that follows from a place and a seed, and from nothing else."""

from typing import Any

_ALL_BITS = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15
_FARTHEST = 1 << 30


def salt_of(*seeds: int) -> int:
    salt = 0
    for seed in seeds:
        salt = ((salt ^ salt >> 29) + seed + 1) * _GOLDEN & _ALL_BITS
    return salt


def roll(column: Any, row: Any, left: int, top: int, salt: int) -> Any:
    """From 0 up to 1, for the cell that lies so far from `left` and `top`, or for arrays of uint64.

    The bits are mixed as in SplitMix64.
    """
    cell = (row + (top % _FARTHEST)) % _FARTHEST << 32 | (column + (left % _FARTHEST)) % _FARTHEST
    mixed = cell * _GOLDEN + salt & _ALL_BITS
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _ALL_BITS
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _ALL_BITS
    return (mixed >> 11) * 2.0**-53
