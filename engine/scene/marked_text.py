"""Draws lines that change their colour or size, hold icons, or are not set from the left."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.model.font import advance, runs_backwards
from engine.model.media import Font
from engine.model.typesetting import ICON_ROOM, ICON_SIDE, USUAL, Lines, Marks, TextMark, line_step
from engine.scene.draw import Image, Rect, Text
from engine.scene.hud import Hud, scaled_into

Inks = tuple[tuple[int, str], ...]
_BASELINE = 10


class _Run(NamedTuple):
    """Letters of one colour and size, or one icon."""

    x: int
    scale: float
    at: int  # the characters before it on the page, or for an icon the marks before it
    text: str = ""
    colour: str = ""
    icon: str = ""


class SetLine(NamedTuple):
    """Its measures are in window pixels."""

    top: int
    height: int
    indent: int
    scale: float  # that of its largest run
    backwards: bool
    runs: tuple[_Run, ...]


def _colours(lines: Lines, inks: Inks) -> Iterator[list[str]]:
    """For each line, that of each character."""
    colour, inked, following = "", 0, 0
    for line in lines:
        colours = []
        for character in line:
            while following < len(inks) and inks[following][0] <= inked:
                colour, following = inks[following][1], following + 1
            colours.append(colour)
            inked += not character.isspace()
        yield colours


class _LineSetter:
    """Sets one line after another. A size or an alignment holds on to the next."""

    def __init__(self, font: Font | None, width: int, scale: float) -> None:
        self._font, self._width, self._scale = font, width * scale, scale
        self._size, self._align = USUAL, 0
        self._top = self._before = 0
        self._begin()

    def _begin(self) -> None:
        self._runs: list[_Run] = []
        self._x, self._largest, self._line_align = 0.0, USUAL, self._align

    def line(self, text: str, colours: list[str], marks: list[tuple[int, TextMark]]) -> SetLine:
        self._begin()
        done = 0
        for number, mark in marks:
            until = max(done, min(len(text), mark.at - self._before))
            self._letters(text, colours, done, until)
            self._mark(number, mark)
            done = until
        self._letters(text, colours, done, len(text))
        spare = max(0, self._width - math.ceil(self._x)) // self._scale
        height = int(line_step(self._largest) * self._scale)
        indent = round(spare * self._line_align // 2 * self._scale)
        largest = max([self._scale, *(run.scale for run in self._runs)])
        line = SetLine(self._top, height, indent, largest, runs_backwards(text), tuple(self._runs))
        self._top, self._before = self._top + height, self._before + len(text)
        return line

    def _mark(self, number: int, mark: TextMark) -> None:
        if mark.name == "size":
            self._size = mark.number
        elif mark.name == "align":
            self._align = mark.number
            self._line_align = self._line_align if self._runs else mark.number
        elif mark.name == "column":
            self._x = max(self._x, min(mark.number * self._scale, self._width))
        elif mark.name == "row":
            self._top = round(mark.number * self._scale)
        elif mark.name == "icon":
            self._add(ICON_ROOM, number, icon=mark.icon)

    def _letters(self, text: str, colours: list[str], start: int, end: int) -> None:
        for colour, alike in groupby(colours[start:end]):
            letters = text[start : start + len(list(alike))]
            width = math.fsum(advance(each, self._font) for each in letters)
            self._add(width, self._before + start, text=letters, colour=colour)
            start += len(letters)

    def _add(self, width: float, at: int, **content: str) -> None:
        """At a whole scale, each pixel of a letter takes a whole number of the window's."""
        if self._scale == int(self._scale):
            scale: float = max(1, self._scale * self._size // USUAL)
            x = math.ceil(self._x / scale) * scale
        else:
            scale, x = max(1, self._scale * self._size / USUAL), self._x
        self._runs.append(_Run(round(x), scale, at, **content))
        self._x += width * scale
        self._largest = max(self._largest, self._size)


@lru_cache(16)
def set_lines(
    lines: Lines, marks: Marks, inks: Inks, font: Font | None, width: int, scale: float
) -> tuple[SetLine, ...]:
    """For a room that is `width` layout pixels wide, each of `scale` window pixels."""
    by_line = defaultdict(list)
    for number, mark in enumerate(marks):
        by_line[mark.line].append((number, mark))
    setter, coloured = _LineSetter(font, width, scale), zip(lines, _colours(lines, inks), strict=True)
    return tuple(setter.line(text, colours, by_line[n]) for n, (text, colours) in enumerate(coloured))


def draw_line(hud: Hud, line: SetLine, room: Rect, letters: int, marks: int) -> None:
    """`room` is that of the whole page, in window pixels. So many of its letters and marks show."""
    font = hud.voice.font
    for run in line.runs:
        x, y = line.indent + run.x, room.y + line.top + round((line.scale - run.scale) * _BASELINE)
        if run.icon:
            side = round(ICON_SIDE * run.scale)
            if run.at < marks and (source := hud.source_of(run.icon)):
                square = Rect(room.right - x - side if line.backwards else room.x + x, y, side, side)
                hud.items.append(Image(*source, scaled_into(source[1], square, min)))
        elif text := run.text[: max(0, letters - run.at)]:
            x = room.right - x - round(hud.measure(text) * run.scale) if line.backwards else room.x + x
            shown = Text(text, x, y, run.scale, run.colour or hud.skin.text, font)
            hud.items += (*hud.backing(shown), shown)
