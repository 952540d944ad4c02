"""Art and sounds lose their metadata, and nothing else."""

import io
import random
import struct
import wave

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from engine.model.media import Sound
from engine.model.media_formats import declared_size, sound_suffix
from engine.player.qt.art import decode
from engine.player.qt.speaker import Speaker
from engine.scene.sounds import Sounding
from engine.storage.stripping.images import bare_image
from engine.storage.stripping.sounds import bare_sound
from tests.media import silence

SECRET = b"SECRET /home/ada"
MP3 = b"\xff\xfb\x90" + bytes(range(200))


def saved(kind, mode, **options):
    image = Image.frombytes("RGBA", (40, 24), random.Random(1).randbytes(40 * 24 * 4)).convert(mode)
    exif, texts, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[315] = SECRET.decode()
    texts.add_text("Author", SECRET.decode())
    texts.add(b"mkBF", SECRET, after_idat=True)
    image.save(file, kind, exif=exif, pnginfo=texts, comment=SECRET, xmp=SECRET, **options)
    return file.getvalue() + SECRET


IMAGES = {
    "png": saved("PNG", "RGBA"),
    "png with a palette": saved("PNG", "P", transparency=3),
    "jpeg": saved("JPEG", "RGB", icc_profile=SECRET, restart_marker_blocks=1),
    "progressive jpeg": saved("JPEG", "RGB", progressive=True),
    "cmyk jpeg": saved("JPEG", "CMYK"),
    "gif": saved("GIF", "P", transparency=3, loop=0),
    "webp": saved("WEBP", "RGBA", icc_profile=SECRET),
    "lossless webp": saved("WEBP", "RGBA", lossless=True),
}


@pytest.mark.parametrize("content", IMAGES.values(), ids=IMAGES)
def test_an_image_keeps_its_pixels_and_nothing_else(content, qapp):
    bare = bare_image(content)
    pixels = [Image.open(io.BytesIO(each)).convert("RGBA").tobytes() for each in (content, bare)]
    assert (b"SECRET" in bare, bare_image(bare), declared_size(bare)) == (False, bare, (40, 24))
    assert pixels[0] == pixels[1]
    assert bytes(decode(bare).constBits().asarray(3840)) == bytes(decode(content).constBits().asarray(3840))


def chunk(name, content):
    return name + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def test_a_wav_keeps_its_samples():
    plain = silence(1)
    body = b"WAVE" + chunk(b"bext", SECRET + b"!") + plain[12:] + chunk(b"LIST", SECRET)
    assert bare_sound(chunk(b"RIFF", body)) == plain
    with wave.open(io.BytesIO(plain)) as sound:
        assert sound.getnframes() == 1000


def id3(content):
    return b"ID3\3\0\0\0\0\0" + bytes([len(content)]) + content


def test_an_mp3_loses_its_tags_at_both_ends():
    ape = b"APETAGEX" + struct.pack("<II16x", 2000, len(SECRET) + 32)
    tagged = id3(SECRET) + id3(SECRET) + bytes(9) + MP3 + ape + SECRET + ape + (b"TAG" + SECRET).ljust(128)
    assert bare_sound(tagged) == MP3


def block(kind, content):
    return bytes([kind]) + len(content).to_bytes(3) + content


def test_a_flac_keeps_its_description_and_its_frames():
    about, frames = bytes(range(34)), b"\xff\xf8" + bytes(50)
    tagged = id3(SECRET) + b"fLaC" + block(0, about) + block(4, SECRET) + block(0x86, SECRET) + frames
    assert bare_sound(tagged) == b"fLaC" + block(0x80, about) + frames


def ogg(headers, sound):
    """By RFC 3533, with pages of at most three segments, so that long packets span several."""

    def checksum(page):
        crc = 0
        for byte in page:
            crc ^= byte << 24
            for _ in range(8):
                crc = (crc << 1 ^ (0x04C11DB7 if crc >> 31 else 0)) & 0xFFFFFFFF
        return struct.pack("<I", crc)

    def segments(packets):
        return [packet[at : at + 255] for packet in packets for at in range(0, len(packet) + 1, 255)]

    rest = segments(headers[1:])
    runs = [segments(headers[:1]), *(rest[at : at + 3] for at in range(0, len(rest), 3)), segments([sound])]
    pages = b""
    for number, run in enumerate(runs):
        position = 960 if run is runs[-1] else -1 if all(len(each) == 255 for each in run) else 0
        head = struct.pack("<4s2xqII", b"OggS", position, 7, number)
        body = bytes([len(run), *map(len, run)]) + b"".join(run)
        pages += head + checksum(head + bytes(4) + body) + body
    return pages


LONG = SECRET * 120
NO_TAGS = struct.pack("<I", len(LONG) - 8) + bytes(len(LONG) - 4)
OGGS = {
    "vorbis": (
        [b"\x01vorbis", b"\x03vorbis" + LONG + b"\1", b"\x05vorbis codebooks"],
        [b"\x01vorbis", b"\x03vorbis" + NO_TAGS + b"\1", b"\x05vorbis codebooks"],
    ),
    "opus": ([b"OpusHead", b"OpusTags" + LONG], [b"OpusHead", b"OpusTags" + NO_TAGS]),
    "flac": (
        [b"\x7fFLAC", block(4, LONG), block(0x86, LONG)],
        [b"\x7fFLAC", block(4, NO_TAGS), block(0x81, bytes(len(LONG)))],
    ),
}


@pytest.mark.parametrize(("tagged", "blank"), OGGS.values(), ids=OGGS)
def test_an_oggs_tags_are_blanked_and_its_checksums_are_right(tagged, blank):
    assert bare_sound(ogg(tagged, b"the sound")) == ogg(blank, b"the sound")


SOUNDS = [silence(1), id3(SECRET) + MP3, b"fLaC" + block(0x80, bytes(50)), ogg(OGGS["flac"][0], b"x")]


@pytest.mark.slow
@given(
    st.sampled_from([*IMAGES.values(), *SOUNDS]), st.integers(0, 400), st.binary(max_size=8), st.booleans()
)
def test_a_damaged_file_is_no_fault_and_does_not_grow(content, at, noise, is_cut):
    content = content[:at] + noise + (b"" if is_cut else content[at + len(noise) :])
    bare = (
        bare_image(content)
        if declared_size(content)
        else bare_sound(content)
        if sound_suffix(content)
        else b""
    )
    assert len(bare) <= len(content) + 18


def test_a_playlist_under_the_name_of_a_sound_is_not_handed_to_the_player(qtbot, monkeypatch):
    monkeypatch.setattr("engine.player.qt.speaker.why_silent", lambda: None)
    speaker, sound = Speaker(), Sound(id="a", name="A", path="assets/a.ogg")
    with qtbot.waitSignal(speaker.noticed) as told:
        speaker.play(Sounding(sound), {sound.path: b"ffconcat version 1.0\nfile other.wav\n"})
    assert (told.args, speaker.children()) == (
        ["assets/a.ogg cannot be played: it is not a WAV, Ogg, MP3, FLAC or M4A sound."],
        [],
    )
