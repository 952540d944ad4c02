"""Lists calls on a page's canvases, and keeps track of the sheets that they draw on."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import count

from engine.scene.draw import Box, Mixing

# The name of one of the strokes in painting.js, or else of a method of a canvas's context, and its arguments.
Stroke = tuple[object, ...]
SCREEN = 0
OPERATIONS: dict[Mixing, str] = {
    "normal": "source-over",
    "add": "lighter",
    "multiply": "multiply",
    "screen": "screen",
}
_MOST_SHEETS, _MOST_PIXELS = 2048, 24 << 20


def css(colour: str) -> str:
    """A project's colours have their alpha first."""
    return f"#{colour[3:]}{colour[1:3]}" if len(colour) == 9 else colour


class CanvasSheets:
    """A sheet is a canvas off the screen, which the page knows by number."""

    def __init__(self) -> None:
        self._sheets: OrderedDict[Hashable, tuple[int, int]] = OrderedDict()  # with their areas, oldest first
        self._numbers, self._pixels, self._current = count(-1, -1), 0, SCREEN
        self._strokes: list[Stroke] = []

    def _sheet(self, key: Hashable, width: int, height: int, fill: Callable[[], object]) -> int:
        if known := self._sheets.get(key):
            self._sheets.move_to_end(key)
            return known[0]
        number = next(self._numbers)
        self._strokes.append(("sheet", number, max(1, width), max(1, height)))
        with self._on(number):
            fill()
        self._sheets[key] = number, width * height
        self._pixels += width * height
        return number

    def _drop_old_sheets(self) -> None:
        while len(self._sheets) > _MOST_SHEETS or self._pixels > _MOST_PIXELS:
            _, (number, area) = self._sheets.popitem(last=False)
            self._pixels -= area
            self._strokes.append(("drop", number))

    @contextmanager
    def _on(self, sheet: int) -> Iterator[None]:
        """Coming back turns smoothing off, so a sheet is made before any setting that asks for it."""
        outer, self._current = self._current, sheet
        self._strokes.append(("on", sheet))
        yield
        self._strokes.append(("on", outer))
        self._current = outer

    @contextmanager
    def _using(self, **settings: object) -> Iterator[None]:
        self._strokes += ("save",), ("set", settings)
        yield
        self._strokes.append(("restore",))

    def _draw(self, sheet: int, *place: float, opacity: float = 1) -> None:
        if opacity == 1:
            self._strokes.append(("draw", sheet, *place))
        else:
            with self._using(globalAlpha=opacity):
                self._draw(sheet, *place)

    def _box(self, box: Box) -> None:
        if box.blend == "normal":
            self._strokes.append(("box", css(box.colour), *box.rect))
        else:
            with self._using(globalCompositeOperation=OPERATIONS[box.blend]):
                self._box(Box(box.rect, box.colour))
