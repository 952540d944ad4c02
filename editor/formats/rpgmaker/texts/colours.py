"""The colours that a text names by number, which are swatches of the window skin."""

import io
from contextlib import suppress

from PIL import Image

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.conversion import Conversion

# Our nearest to the usual ones, for a game whose skin cannot be read. "/" is that of ordinary text.
_USUAL = [
    "/",
    "blue",
    "orange",
    "green",
    "blue",
    "purple",
    "yellow",
    "grey",
    "grey",
    "blue",
    "red",
    "green",
    "blue",
    "purple",
    "yellow",
    "grey",
    "blue",
    "yellow",
    "red",
    "grey",
    "orange",
    "yellow",
    "blue",
    "blue",
    "green",
    "red",
    "purple",
    "purple",
    "green",
    "green",
    "purple",
    "purple",
]
_FIRST, _SWATCH, _ACROSS = (102, 150), 12, 8  # the middle of the first, and how they lie


def text_colours(conversion: Conversion) -> list[str]:
    """By their numbers, as they stand in our square brackets."""
    skin = conversion.shared(GameArt).image("system", "Window")
    if skin.content and not skin.is_encrypted:
        with suppress(OSError, ValueError, IndexError), Image.open(io.BytesIO(skin.content)) as file:
            pixels, colours = file.convert("RGB"), []
            for number in range(len(_USUAL)):
                row, column = divmod(number, _ACROSS)
                x, y = _FIRST[0] + column * _SWATCH, _FIRST[1] + row * _SWATCH
                colours.append(f"#{pixels.crop((x, y, x + 1, y + 1)).tobytes().hex()}")
            if len(set(colours)) > 1:
                return ["/" if each == colours[0] else each for each in colours]
    return list(_USUAL)
