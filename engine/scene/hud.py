"""What dialogue, menus and battles are drawn on: 320 by 240, centred, and scaled to fit the screen."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple

from engine.model.font import shortened, text_width
from engine.model.geometry import OrderedPair
from engine.model.media import Font, WindowSkin
from engine.model.typesetting import ICON_ROOM as ICON_ROOM
from engine.model.typesetting import ICON_SIDE as ICON_SIDE
from engine.model.typesetting import LINE_STEP as LINE_STEP
from engine.rules.modes import PlayMode, mode_of
from engine.scene.draw import Box, ColourShift, Drawn, Image, PointerArea, Rect, Text
from engine.state.game import Seat
from engine.state.hints import USUAL_HINTS
from engine.state.transaction import Transaction
from engine.state.voice import Voice

WIDTH, HEIGHT = 320, 240
PADDING = 8
SHADOW, GREY, GREEN, RED, BLUE = "#14121c", "#8c8ca3", "#7bd36b", "#e8574b", "#62a8f0"
_RPG_MAKER_SKIN = (192, 192)
_LIGHT_GREY = "#b4b4c0"
_FRAME = 8
_OUTLINE = 0.5  # its width, in pixels of the letters
_DIAGONALS, _SIDES = ((-1, -1), (1, -1), (-1, 1), (1, 1)), ((0, -1), (-1, 0), (1, 0), (0, 1))
_PATTERN, _PATTERN_SIDE = Rect(0, 96, 96, 96), 38  # in RPG Maker's skin, and in the layout
_STEPS = 64  # of a scale that is not whole; floats hold such fractions exactly
_TICKS_PER_LETTER = 8
_REST = 15  # at either end, for as long as so many letters take


def hud_scale(screen: Rect) -> int:
    """The largest whole number of window pixels that one pixel of the layout can take."""
    return max(1, min(screen.width // WIDTH, screen.height // HEIGHT))


def layout_scale(screen: Rect, skin: WindowSkin) -> float:
    """Window pixels to one pixel of the layout."""
    if not skin.fills_screen:
        return hud_scale(screen)
    return max(1, min(screen.width * _STEPS // WIDTH, screen.height * _STEPS // HEIGHT) / _STEPS)


class ModeWithPanel(PlayMode, ABC):
    @abstractmethod
    def draw_panel(self, hud: "Hud", seat: Seat, player: int) -> None:
        """Over all but a battle. The `player` who looks at it may be watching another `seat`."""


class OpenList(NamedTuple):
    """Of the menu that has the keys."""

    total: int
    cursor: int
    first_shown: int | None


class Hud:
    def __init__(self, transaction: Transaction, seat: int, screen: Rect) -> None:
        self.transaction, self.seat, self.screen = transaction, seat, screen
        self.project, self.tick, self.party = transaction.project, transaction.tick, transaction.party(seat)
        self.voice = Voice(transaction, seat)
        self.skin = self.project.settings.skin
        if change := transaction.seats[seat].stage.skin:
            self.skin = change.over(self.skin)
        self.scale = layout_scale(screen, self.skin)
        self.ceiling = screen.y + self.pixels(mode_of(transaction.globals).panel_height)  # below any panel
        self.party_shown: Rect | None = None  # its cell in the window, while the map shows
        self.shows_saved_game = False  # its picture has been drawn, in place of the map
        self.has_autosaved = False  # a moment ago
        self.items: list[Drawn] = []
        self.taken: list[Rect] = []  # by the windows and elements so far, in window pixels
        self.hotspots: list[PointerArea] = []  # the foremost last
        self.open_menu: OpenList | None = None
        self.hints = USUAL_HINTS
        self.pin()

    @property
    def is_see_through(self) -> bool:
        """Whether what lies behind a window shows through the skin's picture."""
        return bool(self.skin.picture) and self.skin.opacity < 100

    def pixels(self, length: int) -> int:
        """In window pixels, for a length of the layout."""
        return round(length * self.scale)

    def units(self, pixels: int) -> int:
        """How many whole pixels of the layout fit in so many of the window."""
        return int(pixels // self.scale)

    def pin(self, where: Literal["centre", "top", "bottom"] | OrderedPair = "centre") -> None:
        """Where the layout lies on a screen of another shape, or the window pixel that is its origin."""
        spare_x, spare_y = self.screen.width - self.pixels(WIDTH), self.screen.height - self.pixels(HEIGHT)
        if isinstance(where, str):
            top = {"centre": spare_y // 2, "top": 0, "bottom": spare_y}[where]
            where = OrderedPair(self.screen.x + spare_x // 2, self.screen.y + top)
        self._origin = where

    def placed(self, rect: Rect) -> Rect:
        """In window pixels, for a rectangle of the layout."""
        (x, y, width, height), scale = rect, self.scale
        left, top = round(x * scale), round(y * scale)  # edges are rounded, so that neighbours still meet
        size = round((x + width) * scale) - left, round((y + height) * scale) - top
        return Rect(left + self._origin.x, top + self._origin.y, *size)

    def box(self, rect: Rect, colour: str) -> None:
        self.items.append(Box(self.placed(rect), colour))

    def cover(self, colour: str) -> None:
        """Fills the whole screen, beyond the layout too."""
        self.items.append(Box(self.screen, colour))

    def colour_for(self, lit: bool, dimmed: bool = False, dim: str = GREY) -> str | None:
        """Of a text. None is the usual one."""
        if lit:
            return self.skin.accent
        return dim if dimmed else None

    def measure(self, text: str) -> int:
        return text_width(text, self.voice.font)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        colour: str | None = None,
        *,
        room: int | None = None,
        align: Literal["left", "middle", "right"] = "left",
        size: int = 1,
        shadow: bool = True,
    ) -> None:
        """`x` is its left end, middle or right end. It scrolls if it is wider than `room`."""
        text = text if room is None else _scrolled(text, room // size, self.voice.font, self.tick)
        if not text:
            return
        x -= {"left": 0, "middle": self.measure(text) * size // 2, "right": self.measure(text) * size}[align]
        if colour == GREY and self.is_see_through:
            colour = _LIGHT_GREY  # such a window is itself grey over a bright picture
        left, top, _, _ = self.placed(Rect(x, y, 0, 0))
        letters = Text(text, left, top, self.scale * size, colour or self.skin.text, self.voice.font)
        self.items += (*self.backing(letters), letters) if shadow else (letters,)

    def backing(self, letters: Text) -> list[Text]:
        """What lies behind a text so that it stands out: its shadow, or its outline."""
        text, x, y, scale, _, font = letters
        if not self.skin.outlines_text:
            return [Text(text, x + int(scale), y + int(scale), scale, SHADOW, font)]
        far = max(1, round(scale * _OUTLINE))
        ways = _DIAGONALS if far == 1 and font else _DIAGONALS + _SIDES  # thin strokes leave no gap at 1
        return [Text(text, x + dx * far, y + dy * far, scale, SHADOW, font) for dx, dy in ways]

    def pair(self, label: str, value: str, x: int, y: int, width: int, colour: str | None = None) -> None:
        """A label at the left, and at the right a value that may take two thirds of the width."""
        value = _scrolled(value, width * 2 // 3, self.voice.font, self.tick)
        self.text(label, x, y, colour, room=width - self.measure(value) - 4 * bool(value))
        self.text(value, x + width, y, colour, align="right")

    def bar(self, x: int, y: int, width: int, value: int, most: int, colour: str | None = None) -> None:
        """With no colour it is of HP, and turns red when that is low."""
        self.box(Rect(x, y, width, 3), SHADOW)
        filled = -(-width * min(value, most) // most) if most else 0
        self.box(Rect(x, y, filled, 3), colour or (RED if value * 4 <= most else GREEN))

    def pointer(self, x: int, y: int) -> None:
        """Points right, at a line whose top is at `y`."""
        for column in range(4):
            strip = Rect(x + column + self.tick // 20 % 2, y + 3 + column, 1, 7 - 2 * column)
            self.box(strip, self.skin.accent)

    def arrow(self, x: int, y: int, down: bool) -> None:
        for row in range(3):
            self.box(Rect(x - row, y + (2 - row if down else row), 2 * row + 1, 1), self.skin.accent)

    def source_of(self, picture_id: str | None) -> tuple[str, Rect] | None:
        """The picture's file and its part of that. None if the project lacks the picture."""
        picture = self.project.pictures.get(picture_id or "")
        if picture is None:
            return None
        size = picture.size_in(self.project.assets.get(picture.art_path))
        return picture.art_path, Rect(*picture.origin, *size)

    def picture(self, picture_id: str | None, target: Rect, opacity: float = 1, flash: float = 0) -> None:
        """As large as fits, in the middle of the target."""
        if source := self.source_of(picture_id):
            fitted = scaled_into(source[1], self.placed(target), min)
            self.items.append(Image(*source, fitted, opacity, flash))

    def icon(self, icon_id: str | None, x: int, y: int, size: int = 1, opacity: float = 1) -> int:
        """As tall as text of that `size`. Returns the width that it takes, or 0 if there is none."""
        if icon_id not in self.project.pictures:
            return 0
        self.picture(icon_id, Rect(x, y, ICON_SIDE * size, ICON_SIDE * size), opacity)
        return ICON_ROOM * size

    def backdrop(self, picture_id: str | None, opacity: float = 1) -> None:
        """Fills the screen, losing what sticks out. So does its overlay, but not that one's own."""
        picture = self.project.pictures.get(picture_id or "")
        overlay = picture.overlay if picture and picture.role == "background" else None
        for source in filter(None, map(self.source_of, (picture_id, overlay))):
            self.items.append(Image(*source, scaled_into(source[1], self.screen, max), opacity))

    def window(self, rect: Rect) -> None:
        """A frame and its filling, in the game's skin."""
        self.taken.append(self.placed(rect))
        if source := self.source_of(self.skin.picture):
            self._skinned(rect, *source)
            return
        x, y, width, height = rect
        self.box(rect.widened(-2), self.skin.fill)
        for inset, colour in ((0, SHADOW), (1, self.skin.border)):
            across, down = width - 2 * inset - 2, height - 2 * inset - 2
            self.box(Rect(x + inset + 1, y + inset, across, 1), colour)
            self.box(Rect(x + inset + 1, y + height - inset - 1, across, 1), colour)
            self.box(Rect(x + inset, y + inset + 1, 1, down), colour)
            self.box(Rect(x + width - inset - 1, y + inset + 1, 1, down), colour)

    def _skinned(self, rect: Rect, path: str, source: Rect) -> None:
        """RPG Maker keeps the filling at the top left of its sheet, and the frame to the right of that."""
        hollow = (source.width, source.height) == _RPG_MAKER_SKIN
        tone = ColourShift(*self.skin.tone.channels) if any(self.skin.tone.channels) else None
        opacity = self.skin.opacity / 100
        if hollow:
            inside = rect.widened(-2)
            self.items.append(Image(path, Rect(0, 0, 96, 96), self.placed(inside), opacity, tone=tone))
            self._pattern(inside, path, opacity, tone)
            source = Rect(96, 0, 96, 96)
        corner = max(1, min(source.width, source.height) // (4 if hollow else 3))
        for row, (top, bottom) in enumerate(_thirds(source.y, source.bottom, corner)):
            for column, (left, right) in enumerate(_thirds(source.x, source.right, corner)):
                x, end_x = _thirds(rect.x, rect.right, min(_FRAME, corner))[column]
                y, end_y = _thirds(rect.y, rect.bottom, min(_FRAME, corner))[row]
                if not (hollow and row == column == 1):
                    piece = Rect(left, top, right - left, bottom - top)
                    place = self.placed(Rect(x, y, end_x - x, end_y - y))
                    image = Image(path, piece, place)
                    self.items.append(
                        image._replace(opacity=opacity, tone=tone) if row == column == 1 else image
                    )

    def _pattern(self, inside: Rect, path: str, opacity: float, tone: ColourShift | None) -> None:
        """What RPG Maker's skin repeats over its filling."""
        for y in range(inside.y, inside.bottom, _PATTERN_SIDE):
            for x in range(inside.x, inside.right, _PATTERN_SIDE):
                size = min(_PATTERN_SIDE, inside.right - x), min(_PATTERN_SIDE, inside.bottom - y)
                piece = Rect(*_PATTERN[:2], *(side * _PATTERN.width // _PATTERN_SIDE for side in size))
                self.items.append(Image(path, piece, self.placed(Rect(x, y, *size)), opacity, tone=tone))


def _thirds(start: int, end: int, corner: int) -> list[tuple[int, int]]:
    return list(pairwise((start, start + corner, end - corner, end)))


def scaled_into(source: Rect, target: Rect, choose: Callable[[float, float], float]) -> Rect:
    """Keeps its shape. With `min` it fits inside the target, and with `max` it covers it."""
    times = choose(target.width / source.width, target.height / source.height)
    width, height = max(1, round(source.width * times)), max(1, round(source.height * times))
    left, top = (target.width - width) // 2, (target.height - height) // 2
    return Rect(target.x + left, target.y + top, width, height)


def in_view(count: int, cursor: int, rows: int) -> range:
    """Which of a list's rows show, with the cursor near the middle."""
    first = max(0, min(cursor - rows // 2, count - rows))
    return range(first, min(count, first + rows))


def _scrolled(text: str, room: int, font: Font | None, tick: int) -> str:
    """A line that is too long for its room shows bit by bit, with “…” where there is more."""
    text = " ".join(text.split())
    if text_width(text, font) <= room:
        return text
    hidden = bisect_left(range(len(text)), True, key=lambda n: text_width(f"…{text[n:]}", font) <= room)
    start = min(hidden, tick // _TICKS_PER_LETTER % (hidden + 2 * _REST) - _REST)
    return shortened(f"…{text[start:]}" if start > 0 else text, room, font)
