"""Breaks a text with codes into lines and pages, and notes where on them each code falls."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.model.font import LINE_HEIGHT, advance, break_at
from engine.model.markup import TextCode
from engine.model.media import Font

LINE_STEP = LINE_HEIGHT + 2
ICON_SIDE = LINE_HEIGHT
ICON_ROOM = ICON_SIDE + 2  # with the gap before a text
USUAL, INSTANT = 100, 0  # a size or a speed, in percent
SMALLEST, LARGEST = 50, 300
PAGE_BREAK = re.compile(r"\n\s*\n")
_OBJECT = "\ufffc"  # holds the place of a code that takes room, while lines are broken
_TAKE_ROOM = ("icon", "column", "row", "blank")
_LASTING = ("size", "speed", "align")  # they hold until the next of their name, also on later pages
_PLAIN = {
    "/size": ("size", USUAL),
    "/speed": ("speed", USUAL),
    "instant": ("speed", INSTANT),
    "/instant": ("speed", USUAL),
    "centre": ("align", 1),
    "right": ("align", 2),
    "/centre": ("align", 0),
    "/right": ("align", 0),
    "show": ("gold", 0),
}


class TextMark(NamedTuple):
    """A code at its place on a page.

    The `number` of a "size" or "speed" is in percent, of a "pause" in milliseconds, of a "column" or "row" in
    pixels, and of an "align" in halves of the line's spare room. "key", "gold", "close" and "icon" have
    none.
    """

    line: int
    at: int  # the characters before it, from the start of the page
    name: str
    number: int = 0
    icon: str = ""


Lines = tuple[str, ...]
Marks = tuple[TextMark, ...]


def line_step(size: int) -> int:
    """The height of a line whose largest letters have that size."""
    return math.ceil(LINE_STEP * max(USUAL, size) / USUAL)


def page_height(lines: Lines, marks: Marks) -> int:
    """No less than it takes. A line counts with every size that holds anywhere on it."""
    sizes: dict[int, list[int]] = {}
    for mark in marks:
        if mark.name == "size":
            sizes.setdefault(mark.line, []).append(mark.number)
    height, size = 0, USUAL
    for number in range(len(lines)):
        on_the_line = [size, *sizes.get(number, ())]
        height, size = height + line_step(max(on_the_line)), on_the_line[-1]
    return height


def _mark_for(code: TextCode) -> TextMark:
    """Not yet placed. Numbers are brought within their limits."""
    name, value = code
    if name in _PLAIN:
        return TextMark(0, 0, *_PLAIN[name])
    if name == "wait":
        return TextMark(0, 0, "pause", round(float(value) * 1000)) if value else TextMark(0, 0, "key")
    if name == "icon":
        return TextMark(0, 0, name, icon=value)
    number = int(value or 0)
    if name == "size":
        number = max(SMALLEST, min(LARGEST, number))
    elif name == "speed":
        number = max(1, number)
    return TextMark(0, 0, name, number)


class _Typesetter:
    def __init__(self, pieces: Iterable[str | TextCode], width: int, font: Font | None) -> None:
        self._width, self._font = width, font
        self.marks: list[tuple[int, TextMark]] = []  # each with its place in `text`
        self.objects: dict[int, TextMark] = {}
        self.sizes: list[int] = []
        parts, size, is_line_begun = [], USUAL, False
        for piece in pieces:
            if isinstance(piece, str):
                parts.append(piece.replace("\t", " "))
            else:
                mark = _mark_for(piece)
                if mark.name == "row" and is_line_begun:
                    parts.append("\n")
                    self.sizes.append(size)
                self.marks.append((len(self.sizes), mark))
                size = mark.number if mark.name == "size" else size
                if mark.name in _TAKE_ROOM:
                    self.objects[len(self.sizes)] = mark
                parts.append(_OBJECT * (mark.name in _TAKE_ROOM))
            self.sizes += [size] * len(parts[-1])
            if ending := parts[-1].rstrip(" "):
                is_line_begun = not ending.endswith("\n")
        self.text = "".join(parts)

    def passages(self, by_blank_lines: bool) -> Iterator[range]:
        start = len(self.text) - len(self.text.lstrip())
        end = max(start, len(self.text.rstrip()))
        for found in PAGE_BREAK.finditer(self.text, start, end) if by_blank_lines else ():
            yield range(start, found.start())
            start = found.end()
        yield range(start, end)

    def lines(self, passage: range) -> Iterator[range]:
        start = passage.start
        for paragraph in self.text[start : passage.stop].splitlines(keepends=True) or [""]:
            yield from self._wrapped(start, start + len("".join(paragraph.splitlines())))
            start += len(paragraph)

    def _wrapped(self, start: int, end: int) -> Iterator[range]:
        taken = 0.0
        for at in range(start, end):
            taken = self._past(at, taken)
            while taken > self._width and self.text[at] != " " and at > start:
                following = start + break_at(self.text[start : at + 1])
                yield self._trimmed(start, following)
                start, taken = following, 0
                for each in range(start, at + 1):
                    taken = self._past(each, taken)
        yield self._trimmed(start, end)

    def _trimmed(self, start: int, end: int) -> range:
        return range(start, start + len(self.text[start:end].rstrip()))

    def _past(self, at: int, taken: float) -> float:
        """Small letters count as usual ones, since a small screen cannot draw them any smaller."""
        times = max(USUAL, self.sizes[at]) / USUAL
        if (mark := self.objects.get(at)) is None:
            return taken + advance(self.text[at], self._font) * times
        if mark.name == "column":
            return max(taken, min(mark.number, self._width))
        return taken + ICON_ROOM * times * (mark.name == "icon")

    def words(self, span: range) -> str:
        return "".join(self.text[at] for at in span if at not in self.objects)

    def row(self, line: range) -> int | None:
        """The place of the code that says how far down the line goes, if it has one."""
        return next((at for at in line if at in self.objects and self.objects[at].name == "row"), None)

    def height(self, line: range) -> int:
        return line_step(max(self.sizes[line.start : line.stop], default=USUAL))


def typeset(
    pieces: Iterable[str | TextCode], width: int, lines: int | None, font: Font | None
) -> tuple[tuple[Lines, ...], tuple[Marks, ...]]:
    """The lines of each page, and its marks. A page is as high as `lines` of the usual size.

    An empty line starts a new page, but with None all is one page. An icon's value is a picture's id.
    """
    setter = _Typesetter(pieces, width, font)
    pages: list[list[str]] = []
    spans: list[range] = []
    places: list[tuple[int, int, int]] = []  # of each line: its page, its number, the characters before it
    tops: dict[int, int] = {}  # by the place of each "row" that counts
    for passage in setter.passages(lines is not None):
        room, before = -math.inf, 0
        for span in setter.lines(passage):
            row = setter.row(span)
            if setter.height(span) > room and (row is None or room == -math.inf):
                pages.append([])
                room, before = math.inf if lines is None else lines * LINE_STEP, 0
            if row is not None and lines is not None:
                tops[row] = max(0, min(setter.objects[row].number, lines * LINE_STEP - setter.height(span)))
                room = lines * LINE_STEP - tops[row]
            room -= setter.height(span)
            spans.append(span)
            places.append((len(pages) - 1, len(pages[-1]), before))
            pages[-1].append(setter.words(span))
            before += len(pages[-1][-1])

    marks: list[list[TextMark]] = [[] for _ in pages]
    starts, objects = [span.start for span in spans], list(setter.objects)
    for at, mark in setter.marks:
        index = max(0, bisect_right(starts, at) - 1)
        page, line, before = places[index]
        end = max(starts[index], min(at, spans[index].stop))
        before += end - starts[index] - (bisect_left(objects, end) - bisect_left(objects, starts[index]))
        turned_just_now = mark.name == "key" and page > 0 and before == 0
        if mark.name == "row":
            if at in tops:
                marks[page].append(mark._replace(line=line, at=before, number=tops[at]))
        elif mark.name != "blank" and not turned_just_now:
            marks[page].append(mark._replace(line=line, at=before))
    return tuple(map(tuple, pages)), tuple(_carried_over(marks))


def _carried_over(pages: list[list[TextMark]]) -> Iterator[Marks]:
    """Each page begins with the marks that still hold from those before it."""
    holding: dict[str, TextMark] = {}
    for marks in pages:
        yield (*holding.values(), *marks)
        holding |= {mark.name: mark._replace(line=0, at=0) for mark in marks if mark.name in _LASTING}
