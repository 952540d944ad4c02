"""Sets of places in a box of cells, as the bits of an int, row after row.

Testing a rule's cell at all places is then one shift and one `and`, for a brush's dab as for a whole map.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from editor.document.blocks import Indices, Mask

FEW = 24  # so many places are quicker to handle one by one than by NumPy
_SMALL_BOX = 1 << 14


def bits_of(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def mask_of(bits: int, size: int) -> Mask:
    """Flat."""
    packed = np.frombuffer(bits.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)


def bits_at(places: Sequence[int] | Indices) -> int:
    """They ascend."""
    if len(places) <= FEW:
        return sum(1 << int(place) for place in places)
    mask = np.zeros(places[-1] + 1, np.bool_)
    mask[places] = True
    return bits_of(mask)


def array_of(bits: int) -> Indices:
    """The places, ascending."""
    return mask_of(bits, bits.bit_length()).nonzero()[0]


def places_in(bits: int) -> Iterator[int]:
    """Ascending."""
    if bits.bit_count() > FEW:
        yield from array_of(bits).tolist()
        return
    while bits:
        lowest = bits & -bits
        bits ^= lowest
        yield lowest.bit_length() - 1


def lattice(stride: int, x: int, y: int, width: int, height: int, step_x: int = 1, step_y: int = 1) -> int:
    """The places of a rectangle within the box, or every so many of them."""
    make = _small_lattice if stride * (y + height) < _SMALL_BOX else _lattice
    return make(stride, x, y, width, height, step_x, step_y) if width > 0 and height > 0 else 0


def _lattice(stride: int, x: int, y: int, width: int, height: int, step_x: int, step_y: int) -> int:
    row = _repeated(1, step_x, -(-width // step_x))
    return _repeated(row, step_y * stride, -(-height // step_y)) << y * stride + x


_small_lattice = lru_cache(1024)(_lattice)


def _repeated(bits: int, distance: int, times: int) -> int:
    for step in _doubling(times - 1):
        bits |= bits << step * distance
    return bits


def _doubling(far: int) -> Iterator[int]:
    """Steps by which a copy that is laid over the last result covers every distance up to that."""
    done = 0
    while done < far:
        yield (step := min(done + 1, far - done))
        done += step


def spread(bits: int, width: int, height: int, left: int, up: int, right: int = 0, down: int = 0) -> int:
    """With all places that lie so far from any of its own, in a box of that size."""
    for step in _doubling(min(left, width - 1)):
        bits |= bits >> step & lattice(width, 0, 0, width - step, height)
    for step in _doubling(min(right, width - 1)):
        bits |= (bits & lattice(width, 0, 0, width - step, height)) << step
    for step in _doubling(min(up, height - 1)):
        bits |= bits >> step * width
    for step in _doubling(min(down, height - 1)):
        bits |= bits << step * width & (1 << width * height) - 1
    return bits
