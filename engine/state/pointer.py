"""What a mouse or a finger points at. The rules are told of entries and cells, and never of pixels."""

from dataclasses import dataclass

from engine.model.geometry import Compass, OrderedPair


@dataclass(frozen=True, slots=True)
class PointedEntry:
    """The cursor of the topmost menu goes there, before any key of the same input counts."""

    number: int
    first_shown: int = 0  # the list stays scrolled to this entry, so that it does not move under the pointer


@dataclass(frozen=True, slots=True)
class PointedCell:
    """The party is to walk there, and to talk to or use what it finds."""

    cell: OrderedPair
    entity: str | None = None  # who was seen there, and is followed if they walk on
    dragged: bool = False  # the pointer is held down, and only steers


@dataclass(frozen=True, slots=True)
class PlannedKey:
    """One of the keys that take a party to its destination."""

    source: OrderedPair  # where the party should be by then
    direction: Compass | None  # None is the action key
    moves: bool = False  # or else it only turns, bumps or acts


@dataclass(frozen=True, slots=True)
class Destination:
    """Where the player has sent their party."""

    map_id: str
    goal: PointedCell
    since: int  # the tick at which it was pointed at
    keys: tuple[PlannedKey, ...] | None = None  # those still to be pressed; None until the way is found
    runs: bool = False
    held_up: int = 0  # ticks since the party last got on
