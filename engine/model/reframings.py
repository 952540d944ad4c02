"""A map's resizes and shifts, by which a cell that was noted before them is found again."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from engine.model.fields import BothWithin, Hint, Position
from engine.model.frozen import FrozenMap, Record, rebuilt, within
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.limits import MAX_MAP_SIDE, MAX_POSITION

R = TypeVar("R", bound=Record)
_Size = Annotated[OrderedPair, BothWithin(1, MAX_MAP_SIDE)]


class Reframing(Record):
    """One resize, crop or shift. With `wrap`, what left one side entered the other."""

    was: _Size
    size: _Size
    shift: Position = ORIGIN
    wrap: bool = False

    def moved(self, cell: OrderedPair) -> OrderedPair:
        """Where a cell went. One that was cut off lies outside the map, so that it can come back."""
        x, y = (self._along(*axis) for axis in zip(cell, self.shift, self.size, strict=True))
        return OrderedPair(x, y)

    def _along(self, number: int, shift: int, side: int) -> int:
        if self.wrap:
            return (number + shift) % side if 0 <= number < side else number
        return min(max(-MAX_POSITION, number + shift), MAX_POSITION)

    def undone(self) -> "Reframing":
        return self.swap(was=self.size, size=self.was, shift=OrderedPair(-self.shift.x, -self.shift.y))


Reframings = tuple[Reframing, ...]
# Whatever names cells of maps from outside their files holds this: by map, the reframings that it knows of.
KnownReframings = Annotated[FrozenMap[str, Reframings], Hint.HIDDEN]


def steps_between(old: Reframings, new: Reframings) -> Reframings:
    """What leads from one version of a map to another, even if the first had steps that the other has not."""
    shared = 0
    while shared < min(len(old), len(new)) and old[shared] == new[shared]:
        shared += 1
    return (*(step.undone() for step in reversed(old[shared:])), *new[shared:])


def moved_by(steps: Reframings, cell: OrderedPair) -> OrderedPair:
    for step in steps:
        cell = step.moved(cell)
    return cell


def maps_placed_on(record: Record) -> set[str]:
    """The maps whose cells a record names."""
    return {vars(inner)["map"] for inner in within(record) if _cells_in(inner)}


def with_cells_moved(record: R, steps: Mapping[str, Reframings]) -> R:
    """Each cell that the record names goes through the steps of its map."""

    def moved(inner: Record) -> Record:
        cells = _cells_in(inner)
        if not cells or not (way := steps.get(vars(inner)["map"])):
            return inner
        return inner.swap(**{name: moved_by(way, cell) for name, cell in cells.items()})

    return rebuilt(record, moved)


def _cells_in(record: Record) -> dict[str, OrderedPair]:
    """The pairs of a record that has a `map` are cells of that map."""
    if not vars(record).get("map"):
        return {}
    return {name: value for name, value in vars(record).items() if isinstance(value, OrderedPair)}
