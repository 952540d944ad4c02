"""Plays a melody with a band, whose parts follow from its chords."""

from typing import NamedTuple

import numpy as np

from resources.scripts.sound.synth import (
    BASS,
    STRINGS,
    Samples,
    Voice,
    drums,
    levelled,
    looped_echo,
    note_name,
    play,
    semitones,
    wav,
)

_LOUDNESS = 24
_QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "dim": (0, 3, 6)}


class Band(NamedTuple):
    """Each figure is one bar, a sign to a step: "1" to "4" climb the chord.

    As in a melody, "-" holds and "." rests. The bass's "1" is the root.
    """

    lead: Voice
    second: Voice
    figure: str
    bass: str
    drums: str = "."
    strings: str = "."


class Section(NamedTuple):
    band: Band
    chords: str  # a word for each bar, such as F#m, or C/G for half a bar of each
    melody: str


class Tune(NamedTuple):
    step: int  # milliseconds
    sections: tuple[Section, ...]


def chord_notes(chord: str) -> list[int]:
    """In semitones, from the root up."""
    root = chord.removesuffix("dim").removesuffix("m")
    return [semitones(f"{root}0") + interval for interval in _QUALITIES[chord.removeprefix(root)]]


def chord_at_each_step(section: Section) -> list[str]:
    steps = len(section.band.figure)
    bars = [bar.split("/") for bar in section.chords.split()]
    return [bar[step * len(bar) // steps] for bar in bars for step in range(steps)]


def _score(figure: str, chords: list[str], lowest: str, on_root: bool = False) -> str:
    """Off the root, each chord takes the inversion nearest the lowest note, so that the part moves little."""
    words, floor, rung = [], semitones(lowest), None
    for step, chord in enumerate(chords):
        sign, notes = figure[step % len(figure)], chord_notes(chord)
        start = floor + (notes[0] - floor) % 12 * on_root
        ladder = sorted(start + (note - start) % 12 for note in notes)
        if sign != "-":
            rung = None if sign == "." else int(sign) - 1
        if rung is None or (sign == "-" and chord == chords[step - 1]):
            words.append(sign)
        else:
            words.append(note_name(ladder[rung % 3] + 12 * (rung // 3)))
    return " ".join(words)


def _parts(section: Section, step: int) -> tuple[Samples, Samples]:
    """The melody, and all the rest."""
    band, chords = section.band, chord_at_each_step(section)
    backing = (
        play(band.second, _score(band.figure, chords, "A3"), step, 15)
        + play(BASS, _score(band.bass, chords, "G2", on_root=True), step, 18)
        + play(STRINGS, _score(band.strings, chords, "A3"), step, 6)
        + drums(band.drums * (len(chords) // len(band.drums)), step)
    )
    return play(band.lead, section.melody, step, 28), backing


def performed(tune: Tune) -> bytes:
    """A loop, as loud as every other."""
    melodies, backings = zip(*(_parts(section, tune.step) for section in tune.sections), strict=True)
    mixed = looped_echo(np.concatenate(melodies), tune.step) + np.concatenate(backings)
    return wav(levelled(mixed, _LOUDNESS))
