"""Positions, directions and the marks on a cell's sides. y grows southwards."""

from enum import IntFlag, StrEnum
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema


class OrderedPair(NamedTuple):
    x: int
    y: int

    def towards(self, direction: "Compass") -> "OrderedPair":
        dx, dy = _OFFSETS[direction]
        return OrderedPair(self.x + dx, self.y + dy)

    def distance(self, other: "OrderedPair") -> int:
        """In straight steps."""
        return abs(self.x - other.x) + abs(self.y - other.y)


ORIGIN = OrderedPair(0, 0)
ONE_CELL = OrderedPair(1, 1)


class Compass(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    NORTH_EAST = "north_east"
    SOUTH_EAST = "south_east"
    SOUTH_WEST = "south_west"
    NORTH_WEST = "north_west"

    @property
    def offset(self) -> OrderedPair:
        return _OFFSETS[self]

    @property
    def diagonal(self) -> bool:
        return self not in STRAIGHT

    @cached_property
    def opposite(self) -> "Compass":
        dx, dy = _OFFSETS[self]
        return _DIRECTIONS[OrderedPair(-dx, -dy)]

    @cached_property
    def parts(self) -> tuple["Compass", ...]:
        """The straight directions that make this one up, the horizontal one first."""
        dx, dy = _OFFSETS[self]
        return tuple(_DIRECTIONS[part] for part in (OrderedPair(dx, 0), OrderedPair(0, dy)) if any(part))

    @staticmethod
    def between(start: OrderedPair, goal: OrderedPair) -> "Compass":
        """The straight direction that best points at the goal."""
        dx, dy = goal.x - start.x, goal.y - start.y
        if abs(dx) > abs(dy):
            return Compass.EAST if dx > 0 else Compass.WEST
        return Compass.SOUTH if dy >= 0 else Compass.NORTH


STRAIGHT = (Compass.NORTH, Compass.EAST, Compass.SOUTH, Compass.WEST)
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_OFFSETS = {direction: OrderedPair(*step) for direction, step in zip(Compass, _STEPS, strict=True)}
_DIRECTIONS = {offset: direction for direction, offset in _OFFSETS.items()}


class Flip(IntFlag):
    """How a tile is turned. The diagonal flip, which swaps x and y, applies first."""

    NONE = 0
    DIAGONAL = 1
    VERTICAL = 2
    HORIZONTAL = 4

    def turn(self, side: Compass) -> Compass:
        """Where that side of a tile ends up."""
        dx, dy = side.offset
        if self & Flip.DIAGONAL:
            dx, dy = dy, dx
        if self & Flip.HORIZONTAL:
            dx = -dx
        if self & Flip.VERTICAL:
            dy = -dy
        return _DIRECTIONS[OrderedPair(dx, dy)]

    def turn_cell(self, cell: OrderedPair, size: OrderedPair) -> OrderedPair:
        """Where a cell of a block lands. `size` is the block's once it is turned."""
        x, y = cell[::-1] if self & Flip.DIAGONAL else cell
        if self & Flip.HORIZONTAL:
            x = size.x - 1 - x
        if self & Flip.VERTICAL:
            y = size.y - 1 - y
        return OrderedPair(x, y)

    def then(self, other: "Flip") -> "Flip":
        """The one flip that does what this and then the other do."""
        both = [other.turn(self.turn(side)) for side in STRAIGHT]
        return next(flip for flip in map(Flip, range(8)) if list(map(flip.turn, STRAIGHT)) == both)


class Edges(IntFlag):
    """Marks on a cell's sides. Both marks on a side make a fence; one makes a ledge."""

    NONE = 0
    NO_ENTER_NORTH = 1
    NO_ENTER_EAST = 2
    NO_ENTER_SOUTH = 4
    NO_ENTER_WEST = 8
    NO_LEAVE_NORTH = 16
    NO_LEAVE_EAST = 32
    NO_LEAVE_SOUTH = 64
    NO_LEAVE_WEST = 128

    @staticmethod
    def no_enter(side: Compass) -> "Edges":
        """Nobody comes in across this side."""
        return Edges(1 << STRAIGHT.index(side))

    @staticmethod
    def no_leave(side: Compass) -> "Edges":
        """Nobody goes out across this side."""
        return Edges(16 << STRAIGHT.index(side))

    @staticmethod
    def fence(side: Compass) -> "Edges":
        """The marks that bar a side both ways."""
        return Edges.no_enter(side) | Edges.no_leave(side)

    def turned(self, flip: Flip) -> "Edges":
        """As they lie on a tile with those flips."""
        turned = Edges.NONE
        for side in STRAIGHT:
            for mark in (Edges.no_enter, Edges.no_leave):
                if self & mark(side):
                    turned |= mark(flip.turn(side))
        return turned


_MARKS = {str(mark.name).lower(): mark for mark in Edges}


def _read_edges(value: Any) -> Edges:
    if isinstance(value, Edges):
        return value
    if not isinstance(value, list) or not all(isinstance(name, str) and name in _MARKS for name in value):
        raise ValueError(f"expected a list of edge marks out of: {', '.join(_MARKS)}")
    return Edges(sum(_MARKS[name] for name in set(value)))


EdgeMarks = Annotated[
    Edges,
    PlainValidator(_read_edges),
    PlainSerializer(lambda edges: [name for name, mark in _MARKS.items() if edges & mark]),
    WithJsonSchema({"type": "array", "items": {"enum": list(_MARKS)}}),
]
