"""Cuts an object's picture into the pieces that fill its box, where it is not simply stretched."""

import math
from functools import lru_cache

from engine.model.geometry import Flip
from engine.model.objects import PictureFit
from engine.scene.draw import Blit, Rect

_MOST_REPEATS = 128  # along a side; past that the copies are stretched
_Span = tuple[int, int, int, int]  # along one side: the start and length in the picture, and in the box


@lru_cache(1024)
def fitted_blits(blit: Blit, fit: PictureFit) -> tuple[Blit, ...]:
    """In place of one that stretches the picture over the box."""
    source, box = blit.source, blit.target
    if fit.mode == "stretch" or min(source.width, source.height) < 1:
        return (blit,)
    ratios = box.width / source.width, box.height / source.height
    scale = {"fit_inside": min(ratios), "cover": max(ratios)}.get(fit.mode, 1)
    columns = _spans(fit, source.width, box.width, scale, fit.across, (fit.left, fit.right))
    rows = _spans(fit, source.height, box.height, scale, fit.down, (fit.top, fit.bottom))
    cos, sin = (round(ratio(math.radians(blit.angle)), 12) for ratio in (math.cos, math.sin))
    pieces = []
    for y, height, top, tall in rows:
        for x, width, left, wide in columns:
            # From the middle of the box to that of the piece, flipped and turned as the whole is.
            dx = (left + (wide - box.width) / 2) * (-1 if blit.flip & Flip.HORIZONTAL else 1)
            dy = (top + (tall - box.height) / 2) * (-1 if blit.flip & Flip.VERTICAL else 1)
            at_x = box.x + (box.width - wide) / 2 + dx * cos - dy * sin
            at_y = box.y + (box.height - tall) / 2 + dx * sin + dy * cos
            target = Rect(math.floor(at_x + 0.5), math.floor(at_y + 0.5), wide, tall)
            pieces.append(
                blit._replace(source=Rect(source.x + x, source.y + y, width, height), target=target)
            )
    return tuple(pieces)


def _spans(
    fit: PictureFit, side: int, room: int, scale: float, share: float, borders: tuple[int, int]
) -> list[_Span]:
    if fit.mode == "repeat":
        return _repeated(0, side, 0, room)
    if fit.mode == "keep_borders":
        first = min(borders[0], side - 1, room)
        last = min(borders[1], side - 1 - first, room - first)
        middle = _repeated(first, side - first - last, first, room - first - last)
        spans = [(0, first, 0, first), *middle, (side - last, last, room - last, last)]
        return [span for span in spans if span[1]]
    drawn = max(1, round(side * scale))
    if drawn <= room or fit.mode == "own_size":
        return [(0, side, round((room - drawn) * share), drawn)]
    kept = max(1, round(room / scale))
    return [(round((side - kept) * share), kept, 0, room)]


def _repeated(start: int, length: int, at: int, room: int) -> list[_Span]:
    step = max(length, math.ceil(room / _MOST_REPEATS))
    places = ((place, min(step, room - place)) for place in range(0, room, step))
    return [(start, min(length, drawn), at + place, drawn) for place, drawn in places]
