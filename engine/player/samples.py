"""Reads a decoded sound as it is to be heard: from a place, round its loop, panned and resampled."""

from array import array

FRAME_BYTES = 4  # a frame is a left and a right sample of 16 bits


class DecodedSound:
    """Its frames grow while it is being decoded."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.frames = bytearray()
        self.is_whole = False

    def __len__(self) -> int:
        return len(self.frames) // FRAME_BYTES


class SampleReader:
    """`loop` is a start and an end in frames, where None is the sound's end. Without one it plays once."""

    def __init__(self, sound: DecodedSound, first: int, loop: tuple[int, int | None] | None) -> None:
        self._sound, self._loop = sound, loop
        self._next = first

    @property
    def has_ended(self) -> bool:
        """Whether all of it has been read."""
        return (
            self._sound.is_whole and self._next >= len(self._sound) and not (self._loop and len(self._sound))
        )

    def read(self, count: int) -> bytes:
        """Fewer frames at the end, and while the decoder has yet to get there."""
        frames = bytearray()
        while (wanted := count - len(frames) // FRAME_BYTES) > 0:
            end = self._turn_back()
            if (last := min(self._next + wanted, end, len(self._sound))) <= self._next:
                break
            frames += self._sound.frames[self._next * FRAME_BYTES : last * FRAME_BYTES]
            self._next = last
        return bytes(frames)

    def _turn_back(self) -> int:
        """Brings the place into the loop if it is past its end. Returns how far it can be read from there."""
        start, end = self._loop or (0, None)
        if self._sound.is_whole:
            end = min(end or len(self._sound), len(self._sound))
        if self._loop and end and self._next >= end and end <= len(self._sound):
            start = start if start < end else 0
            self._next = start + (self._next - start) % (end - start)
        return end or len(self._sound)


def on_both_sides(mono: bytes) -> bytes:
    """Frames that have each of these samples twice."""
    frames = array("h", bytes(2 * len(mono)))
    frames[::2] = frames[1::2] = array("h", mono)
    return frames.tobytes()


def panned(frames: bytes, pan: float) -> bytes:
    """From -1 to 1. The far side is that much quieter, so that nothing can clip."""
    if not pan:
        return frames
    samples, far, gain = array("h", frames), int(pan < 0), 1 - abs(pan)
    samples[far::2] = array("h", [round(sample * gain) for sample in samples[far::2]])
    return samples.tobytes()


class Resampler:
    """For a device that cannot play at the wanted rate. It draws straight lines between the frames."""

    def __init__(self, reader: SampleReader, step: float) -> None:
        """`step` is how many of the reader's frames go to one of its own."""
        self._reader, self._step = reader, step
        self._samples, self._at = array("h"), 0.0

    def read(self, count: int) -> bytes:
        """As `SampleReader.read`."""
        samples, out = self._samples, array("h")
        samples.frombytes(self._reader.read(int(self._at + count * self._step) + 2 - len(samples) // 2))
        while len(out) < 2 * count and (left := 2 * int(self._at)) + 2 < len(samples):
            share = self._at % 1
            for side in (left, left + 1):
                out.append(round(samples[side] + (samples[side + 2] - samples[side]) * share))
            self._at += self._step
        passed = min(int(self._at), len(samples) // 2)
        self._samples, self._at = samples[2 * passed :], self._at - passed
        return out.tobytes()
