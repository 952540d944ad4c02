"""Builds the dialogue font, composing accented letters from a base letter and a mark."""

import json
import unicodedata
from pathlib import Path

from resources.scripts.glyphs import MARKS_ABOVE, MARKS_BELOW, SHAPES

HEIGHT = 12
DESCENDER_ROW = 10
SPACE_ADVANCE = 4
OGONEK, ACUTE, DIAERESIS = "\u0328", "\u0301", "\u0308"
ACCENTED = (*range(0xC0, 0x180), *range(0x218, 0x21C))

Dots = frozenset[tuple[int, int]]


def _dots(rows: list[str], left: int = 0, top: int = 0) -> Dots:
    return frozenset(
        (left + x, top + y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"
    )


def _width(dots: Dots) -> int:
    return max(x for x, _ in dots) + 1


def _with_mark(base: Dots, mark: str) -> Dots:
    rows = (MARKS_ABOVE | MARKS_BELOW)[mark].split()
    if mark == DIAERESIS and _width(base) == 4:
        rows = ["#..#"]  # stays symmetrical over a letter of even width
    spare = _width(base) - len(rows[0])
    left = {OGONEK: spare, ACUTE: (spare + 1) // 2}.get(mark, spare // 2)
    top = DESCENDER_ROW if mark in MARKS_BELOW else max(0, min(y for _, y in base) - 1 - len(rows))
    overhang = max(0, -left)
    return frozenset((x + overhang, y) for x, y in base | _dots(rows, left, top))


def _glyphs() -> dict[str, list[int]]:
    shapes: dict[str, Dots] = {}
    widths: dict[str, int] = {}
    for line in SHAPES.strip().splitlines():
        character, top, *rows = line.split()
        shapes[character] = _dots(rows, top=int(top))
        widths[character] = len(rows[0])
    # The hook of an f hangs over the gap, or words would seem to break after it.
    widths["f"] -= 1
    for character in map(chr, ACCENTED):
        letter, *marks = list(unicodedata.normalize("NFD", character))
        if character in shapes or not marks:
            continue
        base = shapes[letter]
        if letter in "ij" and marks[0] in MARKS_ABOVE:
            base = frozenset((x, y) for x, y in base if y > 3)
        shapes[character] = _with_mark(base, marks[0])
        widths[character] = _width(shapes[character])
    glyphs = {space: [SPACE_ADVANCE] + [0] * HEIGHT for space in " \u00a0"}
    for character, dots in shapes.items():
        masks = [sum(1 << x for x, y in dots if y == row) for row in range(HEIGHT)]
        glyphs[character] = [widths[character] + 1, *masks]
    return dict(sorted(glyphs.items()))


def write_font(path: Path) -> None:
    lines = ",\n".join(
        f"    {json.dumps(character, ensure_ascii=False)}: {json.dumps(glyph)}"
        for character, glyph in _glyphs().items()
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f'{{\n  "height": {HEIGHT},\n  "glyphs": {{\n{lines}\n  }}\n}}\n'.encode())
