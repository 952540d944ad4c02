"""The dialogue font. Text is measured by these stored widths, so every front end breaks it alike."""

import json
from functools import cache
from importlib.resources import files

LINE_HEIGHT = 12
# Characters that the font lacks get a fixed box, which a front end fills from a font of its own.
_NARROW_BOX, _WIDE_BOX = 7, 12
_FIRST_WIDE = "\u2e80"


@cache
def _glyphs() -> dict[str, list[int]]:
    stored = json.loads(files("engine.model").joinpath("pixel_font.json").read_bytes())
    glyphs: dict[str, list[int]] = stored["glyphs"]
    return glyphs


def glyph_rows(character: str) -> list[int] | None:
    """One bit mask a row, with the leftmost pixel in bit 0."""
    glyph = _glyphs().get(character)
    return glyph[1:] if glyph else None


def advance(character: str) -> int:
    glyph = _glyphs().get(character)
    return glyph[0] if glyph else _WIDE_BOX if character >= _FIRST_WIDE else _NARROW_BOX


def text_width(text: str) -> int:
    return sum(map(advance, text))


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces; a word wider than a line, or a script without spaces, breaks between characters."""
    lines: list[str] = []
    for paragraph in text.replace("\t", " ").splitlines() or [""]:
        line = ""
        for character in paragraph:
            if character != " " and line and text_width(line + character) > width:
                head, _, tail = line.rpartition(" ")
                if not head.strip() or text_width(tail + character) > width:
                    head, tail = line, ""
                lines.append(head.rstrip())
                line = tail
            line += character
        lines.append(line.rstrip())
    return lines
