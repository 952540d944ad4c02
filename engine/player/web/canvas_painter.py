"""Turns a draw list into calls on a canvas."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count

from engine.model.font import LINE_HEIGHT, advance, glyph_rows, runs_backwards
from engine.model.geometry import Flip
from engine.player.lettering import BASELINE, FALLBACK_SIZE, Letters, runs_of
from engine.scene.draw import PLACEHOLDER, Art, Batch, Blit, Box, DrawList, Image, Rect, Text

# The name of one of the strokes in page.js, or else of a method of a canvas's context, and its arguments.
Stroke = tuple[object, ...]
_SCREEN = 0
_MOST_SHEETS, _MOST_PIXELS = 2048, 24 << 20


def _css(colour: str) -> str:
    """A project's colours have their alpha first."""
    return f"#{colour[3:]}{colour[1:3]}" if len(colour) == 9 else colour


class CanvasPainter:
    """What lasts from frame to frame is drawn once, on a sheet of its own. The page knows it by number."""

    def __init__(self, images: Mapping[str, tuple[int, Rect]], fonts: Mapping[str, str]) -> None:
        """By path: each decoded image's sheet and bounds, and each font's family."""
        self._images, self._fonts = images, fonts
        self._sheets: OrderedDict[Hashable, tuple[int, int]] = OrderedDict()  # with their areas, oldest first
        self._numbers, self._pixels, self._current = count(-1, -1), 0, _SCREEN
        self._strokes: list[Stroke] = []

    def strokes(self, draw_list: DrawList) -> list[Stroke]:
        self._strokes = [("on", _SCREEN), ("save",), ("beginPath",), ("rect", *draw_list.screen), ("clip",)]
        for item in draw_list.items:
            if isinstance(item, Art):
                self._art(item)
            elif isinstance(item, Box):
                self._box(item)
            elif isinstance(item, Image):
                self._image(item)
            else:
                self._text(item)
        self._strokes.append(("restore",))
        while len(self._sheets) > _MOST_SHEETS or self._pixels > _MOST_PIXELS:
            _, (number, area) = self._sheets.popitem(last=False)
            self._pixels -= area
            self._strokes.append(("drop", number))
        return self._strokes

    def _sheet(self, key: Hashable, width: int, height: int, fill: Callable[[], object]) -> int:
        if known := self._sheets.get(key):
            self._sheets.move_to_end(key)
            return known[0]
        outer, number = self._current, next(self._numbers)
        self._current = number
        self._strokes += ("sheet", number, max(1, width), max(1, height)), ("on", number)
        fill()
        self._strokes.append(("on", outer))
        self._current, self._sheets[key] = outer, (number, width * height)
        self._pixels += width * height
        return number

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
        if box.multiplies:
            with self._using(globalCompositeOperation="multiply"):
                self._box(box._replace(multiplies=False))
        else:
            self._strokes.append(("box", _css(box.colour), *box.rect))

    def _art(self, art: Art) -> None:
        batch, x, y, scale, opacity, tint = art
        left, top, width, height = batch.bounds
        sheet = self._flattened(batch, tint)
        self._draw(sheet, x + left * scale, y + top * scale, width * scale, height * scale, opacity=opacity)

    def _flattened(self, batch: Batch, tint: str | None) -> int:
        x, y, width, height = batch.bounds

        def fill() -> None:
            if tint:
                plain, whole = self._flattened(batch, None), Rect(0, 0, width, height)
                self._draw(plain, 0, 0)
                self._box(Box(whole, f"#{tint[-6:]}", multiplies=True))
                with self._using(globalCompositeOperation="destination-in"):
                    self._draw(plain, 0, 0)
                    self._box(Box(whole, tint))
            else:
                self._strokes.append(("translate", -x, -y))
                for blit in batch.blits:
                    self._blit(blit)

        return self._sheet((batch, tint), width, height, fill)

    def _holding(self, path: str, source: Rect) -> int | None:
        image = self._images.get(path)
        return image[0] if image and source.clipped(image[1]) == source else None

    def _blit(self, blit: Blit) -> None:
        path, source, target, flip, angle = blit
        sheet = self._holding(path, source)
        if sheet is None:
            self._placeholder(target)
        elif not (flip or angle):
            self._draw(sheet, *source, *target)
        else:
            x, y, width, height = target
            across, down = (-1 if flip & way else 1 for way in (Flip.HORIZONTAL, Flip.VERTICAL))
            self._strokes += ("save",), ("translate", x + width / 2, y + height / 2)
            self._strokes += ("rotate", math.radians(angle)), ("scale", across, down)
            if flip & Flip.DIAGONAL:
                self._strokes.append(("transform", 0, 1, 1, 0, 0, 0))
                width, height = height, width
            self._draw(sheet, *source, -width / 2, -height / 2, width, height)
            self._strokes.append(("restore",))

    def _placeholder(self, target: Rect) -> None:
        (bright, dark), (x, y, width, height) = PLACEHOLDER, target
        across, down = width // 2, height // 2
        self._box(Box(target, dark))
        self._box(Box(Rect(x, y, across, down), bright))
        self._box(Box(Rect(x + across, y + down, width - across, height - down), bright))

    def _image(self, item: Image) -> None:
        """Pixel art stays crisp when it is enlarged; anything that is shrunk is smoothed."""
        path, source, target, opacity, flash = item
        with self._using(globalAlpha=opacity, imageSmoothingEnabled=target.width < source.width):
            self._blit(Blit(path, source, target))
        if flash and (sheet := self._holding(path, source)):
            whole = Rect(0, 0, source.width, source.height)

            def whiten() -> None:
                self._draw(sheet, *source, *whole)
                with self._using(globalCompositeOperation="source-in"):
                    self._box(Box(whole, "#ffffff"))

            self._draw(self._sheet((path, source), *whole[2:], whiten), *target, opacity=flash)

    def _text(self, text: Text) -> None:
        for run in runs_of(text):
            if run.in_pixels:
                sheet = self._pixel_run(run.text, round(run.width / text.scale), text.colour)
                self._draw(sheet, round(run.x), text.y, round(run.width), LINE_HEIGHT * text.scale)
            else:
                self._shaped(text, run)

    def _shaped(self, text: Text, run: Letters) -> None:
        """The canvas squeezes it, if it comes out wider than the stored widths allow."""
        size = (text.font.size if text.font else FALLBACK_SIZE) * text.scale
        own = self._fonts.get(text.font.path) if text.font else None
        font, backwards = f"{size}px {f'{own}, ' if own else ''}sans-serif", runs_backwards(run.text)
        with self._using(font=font, fillStyle=_css(text.colour), direction="rtl" if backwards else "ltr"):
            at = run.x + run.width * backwards, text.y + BASELINE * text.scale
            self._strokes.append(("fillText", run.text, *at, run.width or size))

    def _pixel_run(self, run: str, width: int, colour: str) -> int:
        def fill() -> None:
            if len(run) == 1:
                for y, row in enumerate(glyph_rows(run) or ()):
                    self._strokes += (("box", _css(colour), x, y, 1, 1) for x in range(width) if row >> x & 1)
                return
            x = 0
            for character in run:
                step = int(advance(character))
                self._draw(self._pixel_run(character, step, colour), x, 0)
                x += step

        return self._sheet((run, colour), width, LINE_HEIGHT, fill)
