"""Files as a designer brings them: sheets, sounds and fonts."""

import io
import struct
import wave
from pathlib import Path

from PIL import Image
from PyQt6.QtGui import QFont, QRawFont

from engine.model.media import Sound
from tests.worlds import png

_FONT_TABLES = ("CFF ", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post")
# No more than what tells their kind.
OGG = b"OggS" + bytes(24) + b"\x01vorbis"
FONT = struct.pack(">4sH6x4s12x", b"OTTO", 1, b"cmap")


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def sheet(width, height, slots=range(8), ground=(0, 0, 0, 0)):
    """With a mark in these of its 4 by 2 slots."""
    image = Image.new("RGBA", (width, height), ground)
    for slot in slots:
        image.putpixel((slot % 4 * (width // 4) + 1, slot // 4 * (height // 2) + 1), (255, 0, 0, 255))
    return png(image)


def silence(seconds):
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 1, 1000, 0, "NONE", ""))
        file.writeframes(bytes(1000 * seconds))
    return content.getvalue()


def bold_font():
    """The system's own, put together again as a file. Needs a Qt application."""
    font = QFont()
    font.setBold(True)
    raw = QRawFont.fromFont(font)
    tables = {tag: table for tag in _FONT_TABLES if (table := bytes(raw.fontTable(tag)))}
    index, body = struct.pack(">4sH6x", b"OTTO" if "CFF " in tables else b"\0\1\0\0", len(tables)), b""
    for tag, table in tables.items():
        body += bytes(-len(body) % 4)
        index += struct.pack(">4s4xII", tag.encode(), 12 + 16 * len(tables) + len(body), len(table))
        body += table
    return index + body


def encoded(name):
    """Made by FFmpeg, and titled “Secret”.

    red-blue.webm and red-blue.mp4 are red for 1 s, then blue for 1.5 s, with a tone. tone.m4a has 1 s
    at 24,000 Hz, and the comment “LOOPSTART=6000 LOOPLENGTH=12000”.
    """
    return (Path(__file__).parent / "fixtures" / "media" / name).read_bytes()


def with_movie(project, name="red-blue.webm"):
    """As the record “film”."""
    film = Sound(id="film", name="Film", role="movie", path=f"assets/{name}")
    return project.put(film).evolve(assets=project.assets.set(film.path, encoded(name)))
