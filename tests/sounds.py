"""Sounds whose every sample is known, and how they should be heard."""

import io
import wave

import numpy as np


def noise(count, channels=2, seed=0):
    return np.random.default_rng(seed).integers(-20_000, 20_000, (count, channels), dtype=np.int16)


def wav_of(samples, rate):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((samples.shape[1], 2, rate, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def heard(samples, count, first=0, loop=None, pan=0, step=1):
    """Stereo frames, by laying the loop end to end."""
    tape = np.broadcast_to(samples, (len(samples), 2)).astype(float)
    if loop:
        start, end = loop
        tape = np.concatenate(
            [tape[:start], *[tape[start:end]] * int((first + count * step) / (end - start) + 2)]
        )
    places = first + np.arange(count) * step
    sides = [np.interp(places, np.arange(len(tape)), side) for side in tape.T]
    return np.stack(sides, 1) * [min(1, 1 - pan), min(1, 1 + pan)]
