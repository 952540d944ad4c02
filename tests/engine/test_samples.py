"""Loop points are read from files, and played to the sample."""

import random
import struct
from pathlib import Path

import numpy as np
import pytest

from editor.document.edits.media_edits import add_sound
from editor.formats.shipping.contents import stripped
from editor.media.media_files import decode_sound
from engine.model.sound_headers import loop_points, sound_length
from engine.player.samples import DecodedSound, Resampler, SampleReader, panned
from engine.player.system import missing_for_sound
from tests.engine.test_bare_media import block, chunk, ogg
from tests.sounds import heard, noise, wav_of
from tests.worlds import world


def comments(*tags):
    sized = b"".join(struct.pack("<I", len(tag)) + tag for tag in tags)
    return struct.pack("<I3sI", 3, b"lib", len(tags)) + sized


def vorbis(*tags):
    """Of 5,000 samples."""
    first = b"\x01vorbis" + struct.pack("<IBI", 0, 2, 44100)
    content = ogg([first, b"\x03vorbis" + comments(*tags) + b"\x01", b"\x05vorbis"], b"x")
    last = content.rindex(b"OggS")
    return content[: last + 6] + struct.pack("<q", 5000) + content[last + 14 :]


def flac(*tags):
    about = bytes(10) + struct.pack(">Q", 48000 << 44 | 1 << 41 | 5000) + bytes(16)
    return b"fLaC" + block(0, about) + block(0x84, comments(*tags)) + b"\xff\xf8"


SAMPLER = wav_of(noise(5000), 22050) + chunk(b"smpl", struct.pack("<28xI4x8xII8x", 1, 100, 899))


@pytest.mark.parametrize(
    ("content", "points"),
    [
        (vorbis(b"LOOPSTART=100", b"LOOPLENGTH=800"), (100, 900)),
        (vorbis(b"COVER=" + b"x" * 3000, b"loop_end=900", b"LoopStart=100"), (100, 900)),
        (vorbis(b"LOOPSTART=100"), (100, None)),
        (vorbis(b"LOOPSTART=100", b"LOOPLENGTH=9000"), (100, None)),
        (vorbis(b"LOOPSTART=6000"), None),
        (vorbis(b"LOOPSTART=900", b"LOOPEND=100"), None),
        (vorbis(b"TITLE=LOOPSTART=5", b"LOOPSTART=soon"), None),
        (flac(b"LOOPSTART=100", b"LOOPLENGTH=800"), (100, 900)),
        (SAMPLER, (100, 900)),
    ],
    ids=range(9),
)
def test_loop_points_are_read(content, points):
    assert (loop_points(content), sound_length(content).samples) == (points, 5000)


def test_an_mp3s_length_is_that_of_its_frames():
    frames = b"".join(
        head.ljust(size, b"\0") for head, size in [(b"\xff\xfb\x90", 417), (b"\xff\xfb\xe2", 1045)]
    )
    assert sound_length(frames * 5) == (11520, 44100, 2)


def test_a_damaged_header_is_no_fault():
    chance = random.Random(1)
    for content in (vorbis(b"LOOPSTART=100"), flac(b"LOOPSTART=100"), SAMPLER[:44] + SAMPLER[-68:]):
        for _ in range(150):
            at = chance.randrange(len(content))
            damaged = content[:at] + chance.randbytes(3) + content[at + 3 :] * chance.randrange(2)
            points, length = loop_points(damaged), sound_length(damaged)
            assert points is None or points.start < (points.end or length.samples)


def test_an_export_keeps_the_loop_though_it_strips_the_tags():
    file = decode_sound(Path("bgm/theme.ogg"), vorbis(b"LOOPSTART=100", b"LOOPLENGTH=800"))
    project = add_sound(world("@"), file).project
    (key,) = project.sounds
    game = stripped(project.with_settings(title_music=key))
    sound = game.sounds[key]
    assert (sound.loop_start, sound.loop_end, loop_points(game.assets[sound.path])) == (100, 900, None)
    assert sound_length(game.assets[sound.path]) == sound_length(file.content)


def frames_of(content):
    return np.frombuffer(content, np.int16).reshape(-1, 2)


@pytest.mark.parametrize("seed", range(30))
def test_a_loop_is_read_without_a_gap_while_it_is_still_being_decoded(seed):
    chance, samples = random.Random(seed), noise(300, seed=seed)
    start, first, pan = chance.randrange(150), chance.choice((0, 40, 700)), chance.choice((0, -0.3, 1))
    end, step = chance.choice((None, 400, start + 1, start + 90)), chance.choice((1, 1, 0.5, 1.37))
    sound, waiting, read = DecodedSound(8000), samples.tobytes(), b""
    reader = SampleReader(sound, first, (start, end))
    source = reader if step == 1 else Resampler(reader, step)
    while len(read) < 4000:
        size = 4 * chance.randrange(60)
        sound.frames += waiting[:size]
        waiting = waiting[size:]
        sound.is_whole = not waiting
        read += panned(source.read(chance.randrange(80)), pan)
    expected = heard(samples, 1000, first, (start, min(end or 300, 300)), pan, step)
    assert np.abs(frames_of(read)[:1000] - expected).max() <= (0 if (step, pan) == (1, 0) else 1)


def test_what_does_not_loop_ends():
    sound = DecodedSound(8000)
    reader = SampleReader(sound, 90, None)
    sound.frames += noise(100).tobytes()
    assert (len(reader.read(50)), reader.has_ended) == (40, False)
    sound.is_whole = True
    assert (reader.read(50), reader.has_ended) == (b"", True)


@pytest.mark.slow
@pytest.mark.skipif(bool(missing_for_sound()), reason="QtMultimedia's libraries are missing")
@pytest.mark.parametrize("channels", [1, 2])
def test_qt_decodes_every_sample_as_it_is(qtbot, channels):
    from engine.player.qt.decoding import SoundDecoder

    samples, decoder = noise(20_000, channels), SoundDecoder()
    content = wav_of(samples, 22050)
    sound = decoder.decoded("a.wav", content, sound_length(content))
    qtbot.waitUntil(lambda: sound.is_whole)
    assert (frames_of(bytes(sound.frames)) == heard(samples, 20_000)).all()
    with qtbot.waitSignal(decoder.failed) as told:
        decoder.decoded("b.ogg", vorbis(), sound_length(vorbis()))
    assert told.args[0].startswith("b.ogg cannot be played")
