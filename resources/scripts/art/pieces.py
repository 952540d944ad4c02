"""A piece is a drawn block of tiles, with what the game needs to know about each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.model.geometry import Edges
from resources.scripts.art.picture import TILE, Picture

WALK, BOAT, SHIP, AIRSHIP = range(4)

Cell = tuple[int, int]


@dataclass(frozen=True)
class Piece:
    name: str
    art: Picture
    passability: int | None
    tags: str  # separated by spaces
    later_frames: Sequence[Picture] = ()
    frame_milliseconds: int = 320
    weight: float = 1  # how often a brush chooses it among its like
    overhead_rows: int = 0  # so many top rows belong above the actors, and state no passability
    edges: Mapping[Cell, Edges] = field(default_factory=dict)
    parts: Mapping[Cell, str] = field(default_factory=dict)  # names for tiles, in place of their position
    passabilities: Mapping[Cell, int | None] = field(default_factory=dict)  # of tiles that differ
    counter: bool = False  # the action key reaches across it
    door: Cell | None = None  # the tile by which a place is entered

    @property
    def columns(self) -> int:
        return self.art.width // TILE

    @property
    def rows(self) -> int:
        return self.art.height // TILE

    def cells(self) -> list[Cell]:
        """Those with something drawn in them."""
        blank = Picture().rows
        every = Picture(self.columns, self.rows).points()
        return [(x, y) for x, y in every if self.art.cropped(x * TILE, y * TILE).rows != blank]

    def passability_of(self, cell: Cell) -> int | None:
        return None if cell[1] < self.overhead_rows else self.passabilities.get(cell, self.passability)

    def describe(self, cell: Cell) -> str:
        x, y = cell
        position = f"{_nth(y, self.rows, 'top', 'bottom')} {_nth(x, self.columns, 'left', 'right')}"
        part = self.parts.get(cell, position.strip().replace("middle middle", "centre"))
        return f"{self.name}, {part}" if part else self.name


def _nth(index: int, count: int, first: str, last: str) -> str:
    if count == 1:
        return ""
    if index in (0, count - 1):
        return last if index else first
    if 2 * index == count - 1:
        return "middle"
    return f"inner {first if 2 * index < count else last}"
