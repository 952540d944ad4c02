"""Plain art and silence, to stand in for files that are encrypted."""

import colorsys
import io
import wave
import zlib

from PIL import Image, ImageDraw

from editor.media.assets import as_png
from engine.model.geometry import OrderedPair

_BACKDROPS = ("battlebacks1", "titles1", "parallaxes")
_CLEAR = ("battlebacks2", "titles2", "pictures", "tilesets")  # they would hide what must be seen
_FACINGS = ((0, 1), (-1, 0), (1, 0), (0, -1))  # by the rows of a character
_INK = (20, 20, 30, 255)


def _colour(seed: str, brightness: float) -> tuple[int, ...]:
    hue = zlib.crc32(seed.encode(errors="replace")) % 360 / 360
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.45, brightness))


def placeholder_image(folder: str, name: str, size: OrderedPair, cell: OrderedPair) -> bytes:
    """Each name has colours of its own, and a character's dot shows which way it looks."""
    image = Image.new("RGBA", size, (*_colour(name, 0.35), 255 * (folder in _BACKDROPS)))
    pen = ImageDraw.Draw(image)
    if folder in _BACKDROPS + _CLEAR:
        pen.text((4, 4), name.encode("ascii", "replace").decode(), (255, 255, 255, 160))
        return as_png(image)
    for row, top in enumerate(range(0, size.y, cell.y)):
        for column, left in enumerate(range(0, size.x, cell.x)):
            slot = (column // 3, row // 4) if folder == "characters" else (column, row)
            fill = _colour(name if folder == "sv_actors" else f"{name}{slot}", 0.85)
            x, y, radius = left + cell.x // 2, top + cell.y // 2, min(cell) * 3 // 8
            if folder == "animations":
                pen.circle((x, y), radius * (column + 2) // 8, None, fill, 3)
                continue
            pen.circle((x, y), radius, fill, _INK, 2)
            if folder == "characters":
                across, down = _FACINGS[row % 4]
                pen.circle((x + across * radius // 2, y + down * radius // 2), max(1, radius // 4), _INK)
    return as_png(image)


def placeholder_sound(name: str) -> bytes:
    """A moment of silence. Its bytes differ by name, so that each sound has a file to be replaced."""
    encoded = io.BytesIO()
    with wave.open(encoded, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    label = b"note" + (4).to_bytes(4, "little") + zlib.crc32(name.encode(errors="replace")).to_bytes(4)
    body = encoded.getvalue()[8:] + label
    return b"RIFF" + len(body).to_bytes(4, "little") + body
