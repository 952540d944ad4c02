"""Where fighters stand on the screen of a battle, in the layout's pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.animations import Animation
from engine.model.battle_look import USUAL_ART_WIDTH
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.settings import Settings
from engine.scene.draw import Rect
from engine.scene.hud import HEIGHT, WIDTH, layout_scale

GROUND = 148
_PANEL_TOP = 162
FIELD = Rect(8, 40, WIDTH - 16, GROUND + 5 - 40)  # where an enemy's feet may be put
_TALLEST, _TALLEST_FINE = 112, 144
_SIDE_VIEW_WIDTH = 212  # what the party leaves to the enemies
_SMALL_CELL = 24
_LARGEST_DOUBLED, _LARGE_FRAME = 32, 48
_CROWDED = 0.8  # one row would shrink them to less
_MOST_BESIDE = 44
_WIDEST = 1.5  # times the layout, on a long screen


class Battlefield(NamedTuple):
    """The layout lies at the foot of the screen, and the field takes all the room above and beside it."""

    top: int = 0  # of the screen: 0 or less
    stretch: float = 1  # its width, in layouts
    art_scale: float | None = None  # layout pixels to one of art that was drawn for a finer screen

    @classmethod
    def on(cls, screen: Rect, settings: Settings) -> "Battlefield":
        scale, look = layout_scale(screen, settings.skin), settings.battle_look
        stretch = max(1, min(_WIDEST, screen.width / scale / WIDTH))
        top = min(0, HEIGHT - int(screen.height // scale))
        if look.art_width == USUAL_ART_WIDTH:
            return cls(top, stretch)
        # A screen of 816 by 624 is a little less tall than the layout's shape would have it.
        return cls(top, stretch, WIDTH * min(stretch, 1.02 * (HEIGHT - top) / HEIGHT) / look.art_width)

    @property
    def beside(self) -> int:
        """How far its windows reach beyond the layout, on either side."""
        return min(_MOST_BESIDE, int(WIDTH * (self.stretch - 1) / 2 + 1e-6))

    def spread(self, feet: OrderedPair) -> OrderedPair:
        """Where a place on a screen of 320 by 240 is on this one."""
        x = WIDTH / 2 + (feet.x - WIDTH / 2) * self.stretch
        return OrderedPair(round(x), round(self.top + feet.y * (_PANEL_TOP - self.top) / _PANEL_TOP))

    def cell_for(self, animation: Animation) -> float:
        """The cell width at which it plays. Pixel art is doubled, and finer art is in step with enemies."""
        if animation.cell_width <= _SMALL_CELL:
            return 32
        return 48 * self.art_scale if self.art_scale else 20

    def foe_size(self, source: Rect) -> OrderedPair:
        """That of its picture, unless that would not fit."""
        tallest = self.spread(OrderedPair(0, _TALLEST_FINE if self.art_scale else _TALLEST)).y - self.top
        times = min(self.art_scale or 1, tallest / source.height, (WIDTH * self.stretch - 12) / source.width)
        return OrderedPair(max(1, round(source.width * times)), max(1, round(source.height * times)))

    def member_size(self, frame: Rect) -> OrderedPair:
        """Pixel art is doubled."""
        if frame.height <= _LARGEST_DOUBLED:
            tall = 2 * frame.height
        else:
            tall = max(1, round(frame.height * self.art_scale)) if self.art_scale else _LARGE_FRAME
        return OrderedPair(max(1, frame.width * tall // frame.height), tall)


def feet_of(rect: Rect) -> OrderedPair:
    return OrderedPair(rect.x + rect.width // 2, rect.bottom)


def standing_at(feet: OrderedPair, size: OrderedPair) -> Rect:
    return Rect(feet.x - size.x // 2, feet.y - size.y, *size)


def _rank(sizes: Sequence[OrderedPair], shrink: float, left: float, room: float) -> list[Rect]:
    """Side by side on the ground, in the middle of the room. They overlap if that is too narrow."""
    spare = room - sum(size.x for size in sizes) * shrink
    gap = min(14, spare / (len(sizes) + 1)) if spare > 0 else (spare - 8) / max(1, len(sizes) - 1)
    left, rects = left + (spare - gap * (len(sizes) - 1)) / 2, []
    for size in sizes:
        width = max(1, round(size.x * shrink))
        height = max(1, size.y * width // size.x)
        rects.append(Rect(round(left), GROUND - height, width, height))
        left += size.x * shrink + gap
    return rects


def _shrink(sizes: Sequence[OrderedPair], room: float, overlap: float = 1) -> float:
    return min(1, (room - 4 * len(sizes) - 8) * overlap / (sum(size.x for size in sizes) or 1))


def in_a_row(field: Battlefield, sizes: Sequence[OrderedPair], from_the_side: bool) -> list[Rect]:
    """They keep their size if they fit. A crowd stands in two ranks, as all do from the side."""
    left, room = field.spread(ORIGIN).x, (_SIDE_VIEW_WIDTH if from_the_side else WIDTH) * field.stretch
    first_behind = len(sizes) % 2
    if len(sizes) > 3 and _shrink(sizes, room) < _CROWDED:
        ranks, inset, back = (sizes[first_behind::2], sizes[1 - first_behind :: 2]), room / 16, 44
        shrink = min(_shrink(rank, room - inset) for rank in ranks)
        rects = [FIELD] * len(sizes)
        rects[first_behind::2] = _rank(ranks[0], shrink, left, room - inset)
        rects[1 - first_behind :: 2] = _rank(ranks[1], shrink, left + inset, room - inset)
    else:
        back = 22 * (from_the_side and len(sizes) > 1)
        rects = _rank(sizes, _shrink(sizes, room, 1.4 if back else 1), left, room)
    rise = GROUND - field.spread(OrderedPair(0, GROUND - back)).y if back else 0
    for number in range(first_behind, len(rects), 2):
        rects[number] = rects[number].moved(0, -max(0, min(rise, rects[number].y - field.top - 4)))
    return rects


def member_feet(field: Battlefield, number: int, count: int) -> OrderedPair:
    """Seen from the side, they stand in a slanting line at the right, the first furthest back."""
    along = (number - (count - 1) / 2) * min(1, 3 / max(1, count - 1))
    if field.art_scale:  # such figures are smaller
        return field.spread(OrderedPair(round(262 + along * 15), round(122 + along * 19)))
    return field.spread(OrderedPair(round(263 + along * 26), round(132 + along * 15)))
