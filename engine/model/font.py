"""Measures and breaks text by stored widths, so that every front end breaks it alike."""

import json
import math
import unicodedata
from functools import cache
from importlib.resources import files

from engine.model.media import Font

LINE_HEIGHT = 12
# Characters that no font of the game has get a fixed box, which a front end fills from a font of its own.
_NARROW_BOX, _WIDE_BOX = 7, 12
_NO_WIDTH = ("Mn", "Me", "Cf")
_NEVER_FIRST = "、。，．！？：；）」』】ー…"


@cache
def _glyphs() -> dict[str, list[int]]:
    stored = json.loads(files("engine.model").joinpath("pixel_font.json").read_bytes())
    glyphs: dict[str, list[int]] = stored["glyphs"]
    return glyphs


def glyph_rows(character: str) -> list[int] | None:
    """Of the pixel font: one bit mask a row, with the leftmost pixel in bit 0."""
    glyph = _glyphs().get(character)
    return glyph[1:] if glyph else None


def advance(character: str, font: Font | None = None) -> float:
    """Its width in pixels: by `font` if that has it, else by the pixel font, else a fixed box."""
    if font and (width := font.advance(character)) is not None:
        return width
    if glyph := _glyphs().get(character):
        return glyph[0]
    if unicodedata.category(character) in _NO_WIDTH:
        return 0
    return _WIDE_BOX if _is_wide(character) else _NARROW_BOX


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def text_width(text: str, font: Font | None = None) -> int:
    return math.ceil(math.fsum(advance(character, font) for character in text))


def runs_backwards(text: str) -> bool:
    """Whether its first letter is of a script that is read from right to left."""
    ways = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return not text.isascii() and next(ways, "L") != "L"


def _may_start_a_line(character: str) -> bool:
    return character not in _NEVER_FIRST and not unicodedata.category(character).startswith(("M", "Cf"))


def break_at(line: str) -> int:
    """For a line whose last character does not fit: where the next line begins."""
    starts = [at for at in range(len(line) - 1, 0, -1) if line[at] != " " and _may_start_a_line(line[at])]
    natural = (
        at for at in starts if line[at - 1] in " \u200b" or _is_wide(line[at - 1]) or _is_wide(line[at])
    )
    return next((at for at in natural if line[:at].strip()), starts[0] if starts else len(line) - 1)


def wrap(text: str, width: int, font: Font | None = None) -> list[str]:
    """Break at spaces and between ideographs. A word wider than a line breaks between its letters."""
    lines: list[str] = []
    for paragraph in text.replace("\t", " ").splitlines() or [""]:
        line, taken = "", 0.0
        for character in paragraph:
            line += character
            taken += advance(character, font)
            while taken > width and character != " " and len(line) > 1:
                at = break_at(line)
                lines.append(line[:at].rstrip())
                line = line[at:]
                taken = math.fsum(advance(each, font) for each in line)
        lines.append(line.rstrip())
    return lines


def shortened(text: str, width: int, font: Font | None = None) -> str:
    """One line, ended with an ellipsis if it would be wider."""
    text = " ".join(text.split())
    if text_width(text, font) <= width:
        return text
    while text and text_width(f"{text}…", font) > width:
        text = text[:-1]
    return f"{text.rstrip()}…"
