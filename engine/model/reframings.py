"""A map's resizes and shifts, by which a cell that was noted before them is found again."""

import re
from collections.abc import Mapping
from typing import Annotated

from engine.model.fields import BothWithin, Hint, Position
from engine.model.frozen import FrozenMap, R, Record, rebuilt, within
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.limits import MAX_MAP_SIDE, MAX_POSITION

_CELL_KEY = re.compile(r"([^/]+)/(-?[0-9]{1,6}),(-?[0-9]{1,6})")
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
        """The one that takes each cell back."""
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


def steps_by_map(old: Mapping[str, Reframings], new: Mapping[str, Reframings]) -> dict[str, Reframings]:
    return {key: steps_between(old.get(key, ()), new.get(key, ())) for key in {*old, *new}}


def moved_by(steps: Reframings, cell: OrderedPair) -> OrderedPair:
    for step in steps:
        cell = step.moved(cell)
    return cell


def key_moved(key: str, steps: Mapping[str, Reframings]) -> str:
    """Of a key that begins with a map and a cell, as that of a tile's own switch does. Others stay."""
    if not (found := _CELL_KEY.match(key)):
        return key
    x, y = moved_by(steps.get(found[1], ()), OrderedPair(int(found[2]), int(found[3])))
    return f"{found[1]}/{x},{y}{key[found.end() :]}"


def maps_placed_on(record: Record) -> set[str]:
    """The maps whose cells a record names."""
    found = set()
    for inner in within(record):
        fields = vars(inner)
        if _cells_in(inner):
            found.add(fields["map"])
        keys = (*fields.get("own_switches", ()), str(fields.get("owner", "")))
        found.update(match[1] for match in map(_CELL_KEY.match, keys) if match)
    return found


def with_cells_moved(record: R, steps: Mapping[str, Reframings]) -> R:
    """Each cell that the record names goes through the steps of its map."""

    def moved(inner: Record) -> Record:
        fields = vars(inner)
        changes: dict[str, object] = {
            name: moved_by(steps.get(fields["map"], ()), cell) for name, cell in _cells_in(inner).items()
        }
        if "own_switches" in fields:
            changes["own_switches"] = tuple(key_moved(key, steps) for key in fields["own_switches"])
        if isinstance(fields.get("owner"), str):
            changes["owner"] = key_moved(fields["owner"], steps)
        return inner.swap(**changes) if any(fields[name] != new for name, new in changes.items()) else inner

    return rebuilt(record, moved)


def _cells_in(record: Record) -> dict[str, OrderedPair]:
    """The pairs of a record that has a `map` are cells of that map."""
    if not vars(record).get("map"):
        return {}
    return {name: value for name, value in vars(record).items() if isinstance(value, OrderedPair)}
