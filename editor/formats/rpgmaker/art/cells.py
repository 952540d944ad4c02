"""The cells of one of MV's animations, as the frames of one of ours."""

from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from editor.formats.rpgmaker.art.documents import AnimationData
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.art.pictures import ANIMATION_CELL, GameArt
from engine.model.animations import MAX_ANIMATION_SECONDS, SheetFrames
from engine.model.entity_options import Blend
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE

TICKS_PER_FRAME = 4
MOST_FRAMES = MAX_ANIMATION_SECONDS * 60 // TICKS_PER_FRAME
_MOST_CELLS = 16  # in one frame; the original draws no more
_BLENDS: tuple[Blend, ...] = ("normal", "add", "multiply", "screen")
_USUAL_CELL: tuple[float, ...] = (-1, 0, 0, 100, 0, 0, 255, 0)


def seconds_of(ticks: float) -> float:
    """Short to write, and still the same tick."""
    return round(max(0, min(MAX_ANIMATION_SECONDS, ticks / 60)), 3)


class _Look(NamedTuple):
    """All of a cell but which frame of its sheet it shows."""

    sheet: int
    offset: OrderedPair
    size: int
    angle: int
    mirrored: bool
    opacity: int
    blend: Blend


@dataclass
class _Run:
    """A cell that stays as it is from frame to frame, or only goes on through its sheet."""

    look: _Look
    start: int
    first: int
    length: int = 1
    count: int = 1

    def extend(self, look: _Look, pattern: int) -> bool:
        """Returns whether the next frame's cell is part of it."""
        goes_on = self.count == self.length and pattern == self.first + self.count
        if look != self.look or not (goes_on or (self.count == 1 and pattern == self.first)):
            return False
        self.length += 1
        self.count += goes_on
        return True


def _read(cell: list[float | None] | None, sheets: list[OrderedPair]) -> tuple[_Look, int] | None:
    """Its look and its frame, or None if it shows nothing. `sheets` has their sizes in frames."""
    given = [number or 0 for number in (cell or ())[:8]]
    given += _USUAL_CELL[len(given) :]
    pattern, x, y, size, angle, mirrored, opacity, blend = given
    if pattern < 0 or size < 1 or opacity <= 0:
        return None
    (across, down), (row, column) = sheets[pattern >= 100], divmod(int(pattern) % 100, 5)
    if column >= across or row >= down:
        return None
    look = _Look(
        int(pattern >= 100),
        OrderedPair(within(x, -MAX_IMAGE_SIDE, MAX_IMAGE_SIDE), within(y, -MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)),
        within(size, 1, 1000),
        round(angle if abs(angle) <= 360 else angle % 360),
        bool(mirrored),
        within(opacity / 2.55, 0, 100),
        _BLENDS[within(blend, 0, 3)],
    )
    return look, row * across + column


def _runs(data: AnimationData, sheets: list[OrderedPair]) -> list[_Run]:
    """From the back to the front."""
    runs: list[_Run] = []
    order: TopologicalSorter[int] = TopologicalSorter()
    before: dict[int, int] = {}
    for frame, cells in enumerate((data.frames or [])[:MOST_FRAMES]):
        now: dict[int, int] = {}  # the run of each of the frame's cells
        for place, cell in enumerate((cells or [])[:_MOST_CELLS]):
            if read := _read(cell, sheets):
                if place in before and runs[before[place]].extend(*read):
                    now[place] = before[place]
                else:
                    now[place] = len(runs)
                    runs.append(_Run(read[0], frame, read[1]))
                    order.add(now[place])
        for behind, in_front in pairwise(now.values()):
            order.add(in_front, behind)
        before = now
    # A run keeps its place in the frames, so no two can each lie in front of the other.
    return [runs[number] for number in order.static_order()]


def sheet_frames(art: GameArt, data: AnimationData) -> list[SheetFrames]:
    """What each frame shows is kept, and so is what lies in front of what."""
    sheets = (data.animation1_name, data.animation1_hue), (data.animation2_name, data.animation2_hue)
    parts = []
    for run in _runs(data, [art.animation_frames(name or "") for name, _ in sheets]):
        name, hue = sheets[run.look.sheet]
        if picture := art.animation_sheet(name or ""):
            fields = run.look._asdict()
            del fields["sheet"]
            starts, ends = (
                seconds_of(frame * TICKS_PER_FRAME) for frame in (run.start, run.start + run.length)
            )
            part = SheetFrames(
                starts=starts,
                seconds=round(ends - starts, 3),
                picture=picture,
                frame_size=ANIMATION_CELL,
                first=run.first + 1,
                count=run.count,
                hue=round(hue) % 360,
                **fields,
            )
            parts.append(part)
    return parts
