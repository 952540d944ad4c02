"""Turns a draw list into calls on a canvas."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from engine.model.font import LINE_HEIGHT, advance, glyph_rows, runs_backwards
from engine.model.geometry import Flip
from engine.player.lettering import BASELINE, FALLBACK_SIZE, Letters, runs_of
from engine.player.web.canvas_effects import CanvasEffects
from engine.player.web.canvas_sheets import OPERATIONS, SCREEN, Stroke, css
from engine.scene.draw import (
    GLOW_RADIUS,
    PLACEHOLDER,
    Art,
    Batch,
    Blit,
    Box,
    DrawList,
    Drawn,
    Glow,
    Image,
    Lighting,
    MovieFrame,
    Rect,
    Scatter,
    Text,
    Toned,
    Turned,
)


class CanvasPainter(CanvasEffects):
    """Paints every kind of item. What lasts from frame to frame is drawn once, on a sheet of its own."""

    def __init__(self, images: Mapping[str, tuple[int, Rect]], fonts: Mapping[str, str]) -> None:
        """By path: each decoded image's sheet and bounds, and each font's family."""
        super().__init__()
        self._images, self._fonts = images, fonts

    def strokes(self, draw_list: DrawList) -> list[Stroke]:
        """The calls that paint one frame. They count on those of all earlier frames having been made."""
        self._strokes = [("on", SCREEN), ("save",), ("beginPath",), ("rect", *draw_list.screen), ("clip",)]
        self._items(draw_list.items, draw_list.screen)
        self._strokes.append(("restore",))
        self._drop_old_sheets()
        return self._strokes

    def _items(self, items: Iterable[Drawn], screen: Rect) -> None:
        """Those that come by the hundred are taken a run at a time."""
        runs: Iterator[tuple[type, Iterator[Any]]] = groupby(items, type)
        for kind, run in runs:
            if kind is Art:
                self._arts(run)
            elif kind is Glow:
                for smooth, glows in groupby(run, lambda glow: glow.radius > GLOW_RADIUS):
                    self._glows(list(glows), smooth=smooth)
            else:
                for item in run:
                    self._item(item, screen)

    def _item(self, item: Drawn, screen: Rect) -> None:
        if isinstance(item, Box):
            self._box(item)
        elif isinstance(item, Image):
            self._image(item)
        elif isinstance(item, Text):
            self._text(item)
        elif isinstance(item, Lighting):
            self._lighting(item)
        elif isinstance(item, Toned):
            self._items(item.items, screen)
            self._shift_colours(screen, item.tone)
        elif isinstance(item, Scatter):
            self._scatter(item)
        elif isinstance(item, MovieFrame):
            self._strokes.append(("movie", item.path, item.seconds, *item.target))
        elif isinstance(item, Turned):
            self._strokes += ("save",), ("translate", item.x, item.y), ("rotate", math.radians(item.angle))
            self._strokes.append(("translate", -item.x, -item.y))
            self._items(item.items, screen)
            self._strokes.append(("restore",))

    def _arts(self, arts: Iterable[Art]) -> None:
        """One flat list of numbers is far quicker to write and to read as JSON than a stroke for each."""
        numbers: list[int] = []
        sheets = self._sheets
        for batch, x, y, scale, opacity, tint in arts:
            (left, top, width, height), key = batch.bounds, (batch, tint)
            if known := sheets.get(key):  # as `_sheet` does, without its calls
                sheets.move_to_end(key)
            sheet = known[0] if known else self._flattened(batch, tint)
            if opacity == 1:
                numbers += sheet, x + left * scale, y + top * scale, width * scale, height * scale
            else:
                self._strokes.append(("draw_each", numbers))
                numbers, place = [], (x + left * scale, y + top * scale, width * scale, height * scale)
                self._draw(sheet, *place, opacity=opacity)
        self._strokes.append(("draw_each", numbers))

    def _flattened(self, batch: Batch, tint: str | None) -> int:
        x, y, width, height = batch.bounds

        def fill() -> None:
            if tint:
                plain, whole = self._flattened(batch, None), Rect(0, 0, width, height)
                self._draw(plain, 0, 0)
                self._box(Box(whole, f"#{tint[-6:]}", "multiply"))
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

    def _blit(self, blit: Blit, instead: int | None = None) -> None:
        """A sheet that is given `instead` takes the place of the source."""
        path, source, target, flip, angle, opacity = blit
        sheet = self._holding(path, source)
        if instead is not None:
            sheet, source = instead, Rect(0, 0, source.width, source.height)
        if sheet is None:
            self._placeholder(target)
        elif not (flip or angle):
            self._draw(sheet, *source, *target, opacity=opacity)
        else:
            x, y, width, height = target
            across, down = (-1 if flip & way else 1 for way in (Flip.HORIZONTAL, Flip.VERTICAL))
            self._strokes += ("save",), ("translate", x + width / 2, y + height / 2)
            self._strokes += ("rotate", math.radians(angle)), ("scale", across, down)
            if flip & Flip.DIAGONAL:
                self._strokes.append(("transform", 0, 1, 1, 0, 0, 0))
                width, height = height, width
            self._draw(sheet, *source, -width / 2, -height / 2, width, height, opacity=opacity)
            self._strokes.append(("restore",))

    def _placeholder(self, target: Rect) -> None:
        (bright, dark), (x, y, width, height) = PLACEHOLDER, target
        across, down = width // 2, height // 2
        self._box(Box(target, dark))
        self._box(Box(Rect(x, y, across, down), bright))
        self._box(Box(Rect(x + across, y + down, width - across, height - down), bright))

    def _image(self, item: Image) -> None:
        """Pixel art stays crisp when it is enlarged; anything that is shrunk is smoothed."""
        path, source, target = item[:3]
        blit, sheet = Blit(path, source, target, item.flip, item.angle), self._holding(path, source)
        settings = {
            "imageSmoothingEnabled": target.width < source.width,
            "globalCompositeOperation": OPERATIONS[item.blend],
        }
        if item.opacity:
            toned = self._toned(sheet, source, item.tone) if item.tone and sheet else None
            with self._using(globalAlpha=item.opacity, **settings):
                self._blit(blit, toned)
        if item.flash and sheet:
            filled = self._silhouette(sheet, source, item.flash_colour)
            with self._using(globalAlpha=item.flash, **settings):
                self._blit(blit, filled)

    def _text(self, text: Text) -> None:
        for run in runs_of(text):
            if run.in_pixels:
                sheet = self._pixel_run(run.text, round(run.width / text.scale), text.colour)
                self._draw(sheet, round(run.x), text.y, round(run.width), round(LINE_HEIGHT * text.scale))
            else:
                self._shaped(text, run)

    def _shaped(self, text: Text, run: Letters) -> None:
        """The canvas squeezes it, if it comes out wider than the stored widths allow."""
        size = round((text.font.size if text.font else FALLBACK_SIZE) * text.scale)
        own = self._fonts.get(text.font.path) if text.font else None
        font, backwards = f"{size}px {f'{own}, ' if own else ''}sans-serif", runs_backwards(run.text)
        with self._using(font=font, fillStyle=css(text.colour), direction="rtl" if backwards else "ltr"):
            at = run.x + run.width * backwards, text.y + BASELINE * text.scale
            self._strokes.append(("fillText", run.text, *at, run.width or size))

    def _pixel_run(self, run: str, width: int, colour: str) -> int:
        def fill() -> None:
            if len(run) == 1:
                for y, row in enumerate(glyph_rows(run) or ()):
                    self._strokes += (("box", css(colour), x, y, 1, 1) for x in range(width) if row >> x & 1)
                return
            x = 0
            for character in run:
                step = int(advance(character))
                self._draw(self._pixel_run(character, step, colour), x, 0)
                x += step

        return self._sheet((run, colour), width, LINE_HEIGHT, fill)
