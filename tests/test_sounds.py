"""The shipped tunes and effects are in tune, level, and free of clicks."""

import io
import wave

import numpy as np
import pytest
from numpy.typing import NDArray

from resources.scripts.sound.arranger import chord_at_each_step, chord_notes, performed
from resources.scripts.sound.effects import effects
from resources.scripts.sound.synth import RATE, semitones
from resources.scripts.sound.tunes import TUNES

pytestmark = pytest.mark.slow


def levels(content: bytes) -> NDArray[np.float64]:
    with wave.open(io.BytesIO(content)) as reader:
        return np.frombuffer(reader.readframes(reader.getnframes()), np.uint8) - 128.0


def loudness(samples: NDArray[np.float64]) -> float:
    return float(np.sqrt(np.mean(samples**2)))


@pytest.fixture(scope="module")
def music() -> dict[str, NDArray[np.float64]]:
    return {name: levels(performed(tune)) for name, tune in TUNES.items()}


def test_all_the_music_fits_in_three_megabytes(music: dict[str, NDArray[np.float64]]) -> None:
    assert sum(map(len, music.values())) < 3_000_000


@pytest.mark.parametrize("name", TUNES)
def test_each_bar_is_full_and_begins_on_its_chord(name: str) -> None:
    for section in TUNES[name].sections:
        bars, steps = [bar.split() for bar in section.melody.split("|")], len(section.band.figure)
        assert {len(bar) for bar in bars} == {steps}
        for bar, chord in zip(bars, chord_at_each_step(section)[::steps], strict=True):
            assert semitones(bar[0]) % 12 in {note % 12 for note in chord_notes(chord)}, (bar, chord)


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_is_long_level_and_loops_without_a_click(
    name: str, music: dict[str, NDArray[np.float64]]
) -> None:
    samples = music[name]
    assert 20 <= len(samples) / RATE <= 40
    assert np.abs(samples).max() < 127
    assert all(20 < loudness(quarter) < 28 for quarter in np.array_split(samples, 4))
    assert abs(samples[0] - samples[-1]) <= np.median(np.abs(np.diff(samples)))


@pytest.mark.parametrize("name", TUNES)
def test_the_melody_sounds_at_its_pitch_above_the_band(
    name: str, music: dict[str, NDArray[np.float64]]
) -> None:
    tune = TUNES[name]
    words = " ".join(section.melody for section in tune.sections).replace("|", "").split()
    hertz, heard = np.fft.rfftfreq(8192, 1 / RATE), []
    for word, step in zip(words, np.array_split(music[name], len(words)), strict=True):
        if word not in "-.":
            loudest = hertz[np.abs(np.fft.rfft(step, 8192)).argmax()]
            heard.append(round(57 + 12 * np.log2(loudest / 440)) == semitones(word))
    assert np.mean(heard) > 0.9


def test_effects_begin_and_end_in_silence() -> None:
    for name, content in effects().items():
        samples = levels(content)
        assert (samples[0], samples[-1]) == (0, 0), name
        assert 20 < np.abs(samples).max() < 127, name
