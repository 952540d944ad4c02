"""A small synthesiser. It uses only integers, so that every platform makes the same bytes."""

import io
import wave
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 11025
Samples = NDArray[np.int64]  # in 256ths of an 8-bit step

_ONE = 4096
_CYCLE = 1 << 16
_RELEASE = 24  # milliseconds
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_NAMES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_MILLIHERTZ = (261626, 277183, 293665, 311127, 329628, 349228, 369994, 391995, 415305, 440000, 466164, 493883)


class Voice(NamedTuple):
    harmonics: tuple[int, ...]  # relative strengths, from the fundamental up
    fade: int  # milliseconds until a held note is a quarter as loud
    attack: int = 6  # milliseconds until a note is at its loudest
    vibrato: int = 0  # how far a held note's pitch wavers, in thousandths


FLUTE = Voice((12, 2, 2), 1800, attack=18, vibrato=7)
REED = Voice((12, 1, 5, 0, 3, 0, 1), 1200, vibrato=5)
HORN = Voice((12, 7, 4, 2, 1), 1500, attack=12, vibrato=5)
STRINGS = Voice((12, 6, 4, 3, 2), 6000, attack=120, vibrato=4)
HARP = Voice((12, 4, 2, 1), 260)
BELL = Voice((12, 0, 1, 3), 320)
BASS = Voice((12, 6, 3, 1), 800)


def _count(milliseconds: int) -> int:
    return milliseconds * RATE // 1000


def semitones(note: str) -> int:
    """Above C0, for a name such as C4, F#5 or Bb2."""
    return 12 * int(note[-1]) + _SEMITONES[note[0]] + ("#" in note) - ("b" in note)


def note_name(semitone: int) -> str:
    return f"{_NAMES[semitone % 12]}{semitone // 12}"


def _pitch(note: str) -> int:
    """In millihertz."""
    octave, semitone = divmod(semitones(note), 12)
    return _MILLIHERTZ[semitone] << octave >> 4


def _sine(phase: Samples) -> Samples:
    """Two parabolas, which is near enough."""
    half = _CYCLE // 2
    part = phase % half
    arch: Samples = 4 * _ONE * part * (half - part) // half**2
    arch[phase % _CYCLE >= half] *= -1
    return arch


def _shaped(signal: Samples, fade: int, attack: int, volume: int) -> Samples:
    """Rises from silence, fades, and ends in silence."""
    time = np.arange(len(signal), dtype=np.int64)
    rise = np.minimum(_ONE, time * _ONE // _count(attack))
    fall = np.minimum(_ONE, time[::-1] * _ONE // _count(_RELEASE))
    decay = _ONE * _count(fade) // (_count(fade) + time)
    envelope: Samples = np.minimum(rise, fall) * decay * decay // _ONE**2
    shaped: Samples = signal * envelope * volume * 256 // _ONE**2
    return shaped


def slide(voice: Voice, start: str, end: str, milliseconds: int, volume: int) -> Samples:
    """One note that glides between two pitches. Volumes are peaks, out of 127."""
    count, first, last = _count(milliseconds), _pitch(start), _pitch(end)
    time = np.arange(count, dtype=np.int64)
    pitches = first + (last - first) * time // count
    waver = _sine(time * _CYCLE // _count(180)) * np.minimum(time, _count(400)) // _count(400)
    pitches += pitches * waver * voice.vibrato // (1000 * _ONE)
    phase = np.cumsum(pitches) * _CYCLE // (1000 * RATE)
    signal = np.zeros(count, dtype=np.int64)
    for multiple, strength in enumerate(voice.harmonics, 1):
        if multiple * max(first, last) < 500 * RATE:  # any higher would fold back out of tune
            signal += strength * _sine(multiple * phase)
    return _shaped(signal * _ONE // int(np.abs(signal).max()), voice.fade, voice.attack, volume)


def hiss(grain: int, milliseconds: int, volume: int) -> Samples:
    """Noise that dies away. A larger grain, in samples, is duller."""
    time = np.arange(_count(milliseconds), dtype=np.int64)
    state, levels = 1, []
    for _ in range(len(time) // grain + 2):
        state = (state * 1664525 + 1013904223) % 2**32
        levels.append(state * 2 * _ONE // 2**32 - _ONE)
    knots, index, part = np.array(levels, dtype=np.int64), time // grain, time % grain
    return _shaped(
        (knots[index] * (grain - part) + knots[index + 1] * part) // grain, milliseconds // 2, 2, volume
    )


def play(voice: Voice, score: str, step: int, volume: int) -> Samples:
    """Each word lasts a step, in milliseconds: a note, "-" to hold it or "." to rest. "|" is a bar line."""
    words = score.replace("|", " ").split()
    samples = np.zeros(_count(step * len(words)), dtype=np.int64)
    for index, word in enumerate(words):
        if word not in ("-", "."):
            held = next(n for n, later in enumerate([*words[index + 1 :], "."], 1) if later != "-")
            note, start = slide(voice, word, word, step * held, volume), _count(step * index)
            samples[start : start + len(note)] = note
    return samples


def drums(score: str, step: int) -> Samples:
    """Each letter lasts a step: "K" for the bass drum, "S" for the snare, "t" for a tick or "." to rest."""
    context = {"K": slide(HARP, "D3", "A1", 90, 22), "S": hiss(1, 120, 20), "t": hiss(1, 35, 9)}
    samples = np.zeros(_count(step * len(score)), dtype=np.int64)
    for index, letter in enumerate(score):
        if letter != ".":
            samples[_count(step * index) :][: len(context[letter])] = context[letter]
    return samples


def levelled(samples: Samples, loudness: int) -> Samples:
    """Scaled to that root mean square, out of 127."""
    return samples * loudness * 256 // isqrt(int(samples @ samples) // len(samples))


def after(milliseconds: int, samples: Samples) -> Samples:
    return np.pad(samples, (_count(milliseconds), 0))


def looped_echo(samples: Samples, milliseconds: int) -> Samples:
    """The echo of the end is heard at the start, as it would be on a repeat."""
    return samples + np.roll(samples, _count(milliseconds)) // 4


def wav(*parts: Samples) -> bytes:
    """The parts sounding together, as a mono 8-bit file."""
    mixed = np.zeros(max(map(len, parts)), dtype=np.int64)
    for part in parts:
        mixed[: len(part)] += part
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(1)
        writer.setframerate(RATE)
        # RIFF chunks are of even length, and `wave` does not pad them.
        levels = np.pad((mixed + 128) // 256, (0, len(mixed) % 2)) + 128
        writer.writeframes(bytes(levels.tolist()))  # refuses a mix that is too loud
    return file.getvalue()
