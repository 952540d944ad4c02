"""Weather and night. Each is worked out round a circle, so that its end runs into its start."""

import numpy as np

from resources.scripts.sound.synth import BELL, FLUTE, HARP, RATE, Samples, levelled, slide, wav

_FULL = 4096


def _random(seed: int, count: int) -> Samples:
    """From 0 to `_FULL` - 1."""
    numbers = []
    for _ in range(count):
        seed = (seed * 1664525 + 1013904223) % 2**32
        numbers.append(seed * _FULL >> 32)
    return np.array(numbers, dtype=np.int64)


def _noise(seed: int, count: int, width: int) -> Samples:
    """Averaged twice over `width` samples. A greater width is duller."""
    samples = _random(seed, count) - _FULL // 2
    for _ in range(2):
        samples = sum((np.roll(samples, shift) for shift in range(1, width)), samples) // width
    return samples


def _swell(count: int, *percents: int) -> Samples:
    """Goes evenly from each to the next, and from the last back to the first."""
    knots = np.array([*percents, percents[0]], dtype=np.int64)
    index, part = np.divmod(np.arange(count, dtype=np.int64) * len(percents), count)
    swell: Samples = (knots[index] * (count - part) + knots[index + 1] * part) // count
    return swell


def _at(count: int, sound: Samples, starts: Samples) -> Samples:
    padded = np.pad(sound, (0, count - len(sound)))
    return sum((np.roll(padded, int(start)) for start in starts), np.zeros(count, dtype=np.int64))


def _rain() -> bytes:
    count = 5 * RATE
    drops = (
        _at(count, slide(HARP, note, higher, 30, 9), _random(seed, 14) * count // _FULL)
        for seed, (note, higher) in enumerate((("A6", "D7"), ("E6", "B6"), ("C7", "E7")), 10)
    )
    return wav(levelled(_noise(1, count, 1), 7), levelled(_noise(2, count, 4), 12), *drops)


def _wind() -> bytes:
    count = 8 * RATE
    roar = levelled(_noise(3, count, 26), 22) * _swell(count, 45, 80, 100, 60, 40, 75, 55, 35) // 100
    gust = levelled(_noise(4, count, 7) - _noise(4, count, 11), 13)
    return wav(roar, gust * _swell(count, 10, 35, 100, 45, 10, 30, 60, 15) // 100)


def _night() -> bytes:
    count, trill = 6 * RATE, np.arange(3, dtype=np.int64) * (RATE // 22)

    def cricket(note: str, volume: int, chirps: int, seed: int) -> Samples:
        starts = np.arange(chirps, dtype=np.int64) * count // chirps + _random(seed, chirps) // 6
        return _at(count, slide(FLUTE, note, note, 36, volume), (starts[:, None] + trill).ravel())

    far = _at(count, slide(BELL, "G7", "G7", 30, 4), np.arange(108, dtype=np.int64) * count // 108)
    murmur = far * _swell(count, 0, 100, 100, 0, 0, 80) // 100
    return wav(cricket("C8", 26, 9, 5), cricket("A7", 14, 7, 6), murmur, levelled(_noise(7, count, 30), 3))


AMBIENCES = {"Rain": _rain, "Wind": _wind, "Night": _night}
