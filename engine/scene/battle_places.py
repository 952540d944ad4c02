"""Where fighters stand on the screen of a battle, in the layout's pixels."""

from collections.abc import Sequence

from engine.model.animations import Animation
from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect
from engine.scene.hud import WIDTH

GROUND = 148
FIELD = Rect(8, 40, WIDTH - 16, GROUND + 5 - 40)  # where an enemy's feet may be put
_TALLEST = 112
_SIDE_VIEW_WIDTH = 212  # what the party leaves to the enemies
_SMALL_CELL = 24


def battle_cell(animation: Animation) -> int:
    """The cell width at which it plays. Pixel art is doubled, and finer art keeps its share of the screen."""
    return 32 if animation.cell_width <= _SMALL_CELL else 20


def foe_size(source: Rect) -> OrderedPair:
    """That of its picture, unless that would not fit."""
    times = min(1, _TALLEST / source.height, (WIDTH - 12) / source.width)
    return OrderedPair(max(1, round(source.width * times)), max(1, round(source.height * times)))


def feet_of(rect: Rect) -> OrderedPair:
    return OrderedPair(rect.x + rect.width // 2, rect.bottom)


def standing_at(feet: OrderedPair, size: OrderedPair) -> Rect:
    return Rect(feet.x - size.x // 2, feet.y - size.y, *size)


def in_a_row(sizes: Sequence[OrderedPair], from_the_side: bool) -> list[Rect]:
    """They keep their size unless the row would not fit. From the side, they stand in two ranks."""
    room, total = _SIDE_VIEW_WIDTH if from_the_side else WIDTH, sum(size.x for size in sizes)
    overlap = 1.4 if from_the_side and len(sizes) > 1 else 1
    shrink = min(1, (room - 4 * len(sizes) - 8) * overlap / (total or 1))
    spare = room - total * shrink
    gap = min(14, spare / (len(sizes) + 1)) if spare > 0 else (spare - 8) / (len(sizes) - 1)
    left, rects = (spare - gap * (len(sizes) - 1)) / 2, []
    for number, size in enumerate(sizes):
        width = max(1, round(size.x * shrink))
        height = max(1, size.y * width // size.x)
        back = 22 * (from_the_side and (len(sizes) - number) % 2 == 0)
        rects.append(Rect(round(left), GROUND - back - height, width, height))
        left += size.x * shrink + gap
    return rects


def member_feet(number: int, count: int) -> OrderedPair:
    """Seen from the side, they stand in a slanting line at the right, the first furthest back."""
    along = number - (count - 1) / 2
    squeeze = min(1, 3 / max(1, count - 1))
    return OrderedPair(round(263 + along * 26 * squeeze), round(132 + along * 15 * squeeze))
