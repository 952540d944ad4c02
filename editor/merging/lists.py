"""Merges three versions of a list whose entries have no ids, such as a script or an entity's pages."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from editor.merging.list_diff import share_a_value, trace, unmoved
from editor.merging.outcome import Merged, either
from editor.merging.record_rules import subject_of
from engine.model.frozen import same

Entries = tuple[Any, ...]
Span = tuple[int, int]  # the first and last of some gaps between the base's entries; 0 is before them all


class _TangledMovesError(Exception):
    """What one side moved meets the other side's change, so only a whole list can be chosen."""


class _Side:
    """One side's list, and what became of each entry of the base in it."""

    def __init__(self, base: Entries, entries: Entries) -> None:
        self.base, self.entries = base, entries
        self.places = trace(base, entries)
        self.origins = {place: index for index, place in self.places.items()}
        self.unmoved = unmoved(self.places)
        self.moved = self.places.keys() - self.unmoved

    def between(self, first: int, last: int) -> range:
        """Its places between two entries of the base, of which -1 and the base's length are the ends."""
        return range(self.places.get(first, -1) + 1, self.places.get(last, len(self.entries)))

    def arrivals(self, places: range) -> list[tuple[int | None, Any]]:
        """What was added or moved there, each with its index in the base if it has one."""
        found = ((self.origins.get(place), self.entries[place]) for place in places)
        return [(origin, entry) for origin, entry in found if origin not in self.unmoved]

    def edited(self, index: int) -> bool:
        return index in self.places and not same(self.base[index], self.entries[self.places[index]])

    def arrival_gaps(self) -> list[tuple[Any, Span]]:
        """Each entry that was added or moved, with the gaps of the base that it may be said to stand in."""
        fixed = pairwise((-1, *sorted(self.unmoved), len(self.base)))
        return [(entry, (a + 1, b)) for a, b in fixed for _, entry in self.arrivals(self.between(a, b))]

    def rearranged(self) -> Span | None:
        """The gaps among which entries may have changed places.

        One that was moved and also edited looks like one deleted and another of its kind added.
        """
        left = [(entry, (i, i + 1)) for i, entry in enumerate(self.base) if i not in self.unmoved]
        came = self.arrival_gaps()
        kinds = {type(entry) for entry, _ in left} & {type(entry) for entry, _ in came}
        spans = [span for entry, span in left + came if type(entry) in kinds]
        return (min(span[0] for span in spans), max(span[1] for span in spans)) if spans else None

    def untraced(self) -> Counter[Any]:
        """What is new, or in doubt."""
        return Counter(entry for place, entry in enumerate(self.entries) if place not in self.origins)

    def rewrote(self, index: int) -> bool:
        """Nothing of the entry is left, so it may as well have been deleted and another added."""
        return self.edited(index) and not share_a_value(self.base[index], self.entries[self.places[index]])


def merge_lists(base: Entries, ours: Entries, theirs: Entries, merge: Callable[..., Merged]) -> Merged:
    """`merge` joins three versions of one entry."""
    own, other = _Side(base, ours), _Side(base, theirs)
    try:
        _require_room_to_move(own, other)
        _require_room_to_move(other, own)
        pieces = list(_pieces(own, other, merge))
    except _TangledMovesError:
        return either(ours, theirs)
    lists = [tuple(entry for piece in pieces for entry in piece[side]) for side in (0, 1)]
    had = _subjects(ours) | _subjects(theirs)
    if not any(_subjects(entries) - had for entries in lists):
        return either(*lists)
    # Both sides added the same thing. Only of a mere name is it sure that they meant the same.
    if all(type(entry) is str for entry in ours) and max(had.values()) == 1:
        return either(*(tuple(dict.fromkeys(names)) for names in lists))
    return either(ours, theirs)


def _subjects(entries: Entries) -> Counter[object]:
    return Counter(subject for subject in map(subject_of, entries) if subject is not None)


def _require_room_to_move(side: _Side, rival: _Side) -> None:
    """What one side moved, the other must still have, and it must have put nothing in the way."""
    if any(index not in rival.places or rival.rewrote(index) for index in side.moved):
        raise _TangledMovesError
    # Of several like entries, one that was moved or edited to match cannot be traced.
    in_doubt = {type(entry) for entry in (side.untraced() - rival.untraced()).keys() & set(side.base)}
    gone = (entry for i, entry in enumerate(side.base) if i not in side.places and i not in rival.places)
    if any(type(entry) in in_doubt for entry in gone):
        raise _TangledMovesError
    if span := side.rearranged():
        others = filter(None, [*(gaps for _, gaps in rival.arrival_gaps()), rival.rearranged()])
        if any(first <= span[1] and span[0] <= last for first, last in others):
            raise _TangledMovesError


def _pieces(own: _Side, other: _Side, merge: Callable[..., Merged]) -> Iterator[tuple[Entries, Entries]]:
    """In order, the entries that stay in place on both sides and the stretches between them."""

    def piece(origin: int | None, entry: Any) -> tuple[Entries, Entries]:
        if origin is None:
            return (entry,), (entry,)
        outcome = merge(own.base[origin], *(side.entries[side.places[origin]] for side in (own, other)))
        return (outcome.ours,), (outcome.theirs,)

    end = len(own.base)
    for first, last in pairwise((-1, *sorted(own.unmoved & other.unmoved), end)):
        arrivals = _arrivals(own, other, first, last)
        if arrivals is None:
            yield _as_it_is(own, other, first, last), _as_it_is(other, own, first, last)
        else:
            yield from (piece(origin, entry) for origin, entry in arrivals)
        if last < end:
            yield piece(last, None)


def _arrivals(own: _Side, other: _Side, first: int, last: int) -> list[tuple[int | None, Any]] | None:
    """All that stands in a stretch once it is merged, since each entry that it had has left on some side.

    None if the sides disagree.
    """
    stretch = range(first + 1, last)
    if any(a.edited(i) and i not in b.places for i in stretch for a, b in ((own, other), (other, own))):
        return None
    mine, yours = (side.arrivals(side.between(first, last)) for side in (own, other))
    if mine == yours:
        return mine
    # What one side deleted, the other may have edited past recognition.
    gone = {type(own.base[i]) for i in stretch if i not in own.places and i not in other.places}
    if any(origin is None and type(entry) in gone for origin, entry in mine + yours):
        return None
    if not mine or not yours:
        return mine or yours
    only_added = not stretch and all(subject_of(entry) is not None for _, entry in mine + yours)
    return mine + yours if only_added else None


def _as_it_is(side: _Side, rival: _Side, first: int, last: int) -> Entries:
    """One side's version of a stretch. With a move in or out, it cannot be chosen apart from the rest."""
    places = side.between(first, last)
    involved = {*range(first + 1, last), *map(side.origins.get, places)}
    if involved & (side.moved | rival.moved):
        raise _TangledMovesError
    return side.entries[places.start : places.stop]
