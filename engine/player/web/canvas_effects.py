"""Light, shifted colours and scattered shapes, as calls on a canvas."""

import math
from collections.abc import Sequence
from itertools import chain

from engine.player.web.canvas_sheets import CanvasSheets
from engine.scene.draw import GLOW_RADIUS, Box, ColourShift, Glow, Lighting, Rect, Scatter, glow_rings

_PARTS = 256  # of a pixel, and of a glow's strength, as painting.js has it
_DOUBLINGS = 6  # after which even a faint pixel is opaque


class CanvasEffects(CanvasSheets):
    """Its pixels are meant to be those of `engine.player.qt.effects`."""

    def _glow_sheet(self, colour: str) -> int:
        side = 2 * GLOW_RADIUS

        def fill() -> None:
            self._box(Box(Rect(0, 0, side, side), "#000000"))
            for radius, ring in glow_rings(colour):
                self._strokes += ("set", {"fillStyle": ring}), ("beginPath",)
                self._strokes += ("arc", GLOW_RADIUS, GLOW_RADIUS, radius, 0, math.tau), ("fill",)

        return self._sheet(("glow", colour), side, side, fill)

    def _glows(
        self, glows: Sequence[Glow], left: int = 0, top: int = 0, grain: int = 1, smooth: bool = True
    ) -> None:
        parts = _PARTS / grain
        sheets = {colour: self._glow_sheet(colour) for colour in {glow.colour for glow in glows}}
        with self._using(globalCompositeOperation="screen", imageSmoothingEnabled=smooth):
            for x, y, radius, colour, strength in glows:
                # Whole numbers are far quicker to write as JSON.
                x, y, side = (
                    int((x - radius - left) * parts),
                    int((y - radius - top) * parts),
                    int(2 * radius * parts),
                )
                self._strokes.append(("glow", sheets[colour], int(strength * _PARTS), x, y, side))

    def _lighting(self, lighting: Lighting) -> None:
        (rect, ambient, glows, grain), (across, down) = lighting, lighting.samples
        sheet = self._sheet(("lighting", across, down), across, down, lambda: None)
        with self._on(sheet):
            self._box(Box(Rect(0, 0, across, down), ambient))
            self._glows(glows, rect.x, rect.y, grain)
        with self._using(globalCompositeOperation="multiply", imageSmoothingEnabled=True):
            self._draw(sheet, 0, 0, rect.width / grain, rect.height / grain, *rect)

    def _scatter(self, scatter: Scatter) -> None:
        (shape, points, scale), (width, height) = scatter, scatter.size

        def fill() -> None:
            self._strokes.append(("scale", scale, scale))
            for box in shape:
                self._box(box)

        sheet = self._sheet((shape, scale), width * scale, height * scale, fill)
        self._strokes.append(("scatter", sheet, list(chain.from_iterable(points))))

    def _shift_colours(self, area: Rect, tone: ColourShift) -> None:
        """Of what is opaque. A canvas cannot subtract, so it adds to the negative."""
        if tone.grey:
            with self._using(globalCompositeOperation="saturation", globalAlpha=tone.grey / 255):
                self._box(Box(area, "#ffffff"))
        if added := tone.added:
            self._box(Box(area, added, "add"))
        if taken := tone.taken:
            with self._using(globalCompositeOperation="difference"):
                self._box(Box(area, "#ffffff"))
                self._box(Box(area, taken, "add"))
                self._box(Box(area, "#ffffff"))

    def _toned(self, sheet: int, source: Rect, tone: ColourShift) -> int:
        whole = Rect(0, 0, source.width, source.height)

        def make_opaque() -> None:
            self._draw(sheet, *source, *whole)
            for _ in range(_DOUBLINGS):
                self._draw(self._current, 0, 0)

        def fill() -> None:
            self._draw(self._sheet((sheet, source, "opaque"), *whole[2:], make_opaque), 0, 0)
            if tone.hue:
                self._strokes.append(("hue", tone.hue % 360 / 60))
            self._shift_colours(whole, tone)
            with self._using(globalCompositeOperation="destination-in"):
                self._draw(sheet, *source, *whole)

        return self._sheet((sheet, source, tone), *whole[2:], fill)

    def _silhouette(self, sheet: int, source: Rect, colour: str) -> int:
        whole = Rect(0, 0, source.width, source.height)

        def fill() -> None:
            self._draw(sheet, *source, *whole)
            with self._using(globalCompositeOperation="source-in"):
                self._box(Box(whole, colour))

        return self._sheet((sheet, source, colour), *whole[2:], fill)
