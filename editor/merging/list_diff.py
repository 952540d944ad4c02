"""Tells which entry of a list became which, where entries have no ids.

It answers only where the lists leave no doubt. An entry in doubt counts as deleted and written anew, which
makes it a conflict if the other side touched it.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from engine.model.frozen import Record, within

Pair = tuple[int, int]  # an index in the old list, and one in the new
Stretch = tuple[list[int], list[int]]
Links = dict[int, set[int]]


def trace(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """For each old entry that is surely still there, though perhaps moved or edited, its new index."""
    numbers: dict[Hashable, int] = {}
    before, after = ([numbers.setdefault(entry, len(numbers)) for entry in side] for side in (old, new))
    had, has = Counter(before), Counter(after)
    single = {value: index for index, value in enumerate(after) if had[value] == has[value] == 1}
    found = {index: single[value] for index, value in enumerate(before) if value in single}
    for was, now in _stretches(found, len(old), len(new)):
        kept = [i for i in was if before[i] in has], [i for i in now if after[i] in had]
        if [before[i] for i in kept[0]] == [after[i] for i in kept[1]]:
            found.update(zip(*kept, strict=True))
        elif len(was) == len(now):
            pairs = list(zip(was, now, strict=True))
            if all(before[a] == after[b] or after[b] not in had for a, b in pairs):
                found.update((a, b) for a, b in pairs if before[a] == after[b])
    found |= dict(_edits(old, new, found, {i for i, value in enumerate(after) if value not in had}))
    if len(old) == len(new) and sum(map(_changes, old, new)) < _steps(old, new, found):
        # Edits in place tell it more briefly, so what looks moved may be another that now reads the same.
        return {index: place for index, place in found.items() if index == place}
    return found


def _steps(old: Sequence[Hashable], new: Sequence[Hashable], found: dict[int, int]) -> int:
    """How many deletions, additions, moves and edits it takes if these entries became those."""
    in_place = max(_rising_lengths([found[index] for index in sorted(found)]), default=0)
    edits = sum(_changes(old[index], new[place]) for index, place in found.items())
    return len(old) + len(new) - len(found) - in_place + edits


def _changes(old: Hashable, new: Hashable) -> int:
    """How many edits make the one of the other. Another kind takes a deletion and an addition."""
    if type(old) is not type(new):
        return 2
    if not isinstance(old, Record):
        return int(old != new)
    return sum(getattr(old, name) != getattr(new, name) for name in type(old).__pydantic_fields__)


def unmoved(found: dict[int, int]) -> set[int]:
    """The old entries that stay in place by every shortest account of the moves."""
    order = sorted(found)
    ahead = _rising_lengths([found[index] for index in order])
    behind = _rising_lengths([-found[index] for index in reversed(order)])[::-1]
    longest = max(ahead, default=0)
    ranks = {index: a for index, a, b in zip(order, ahead, behind, strict=True) if a + b - 1 == longest}
    rivals = Counter(ranks.values())
    return {index for index, rank in ranks.items() if rivals[rank] == 1}


def _rising_lengths(numbers: list[int]) -> list[int]:
    """For each number, the length of the longest rising subsequence that ends with it."""
    ends: list[int] = []
    lengths = []
    for number in numbers:
        place = bisect_left(ends, number)
        ends[place : place + 1] = [number]
        lengths.append(place + 1)
    return lengths


def _stretches(found: dict[int, int], old_length: int, new_length: int) -> list[Stretch]:
    """The entries that are not traced yet, between each two that stay in place."""
    taken = set(found.values())
    fixed = [(-1, -1), *((index, found[index]) for index in sorted(unmoved(found))), (old_length, new_length)]
    stretches = (
        ([i for i in range(a + 1, c) if i not in found], [i for i in range(b + 1, d) if i not in taken])
        for (a, b), (c, d) in pairwise(fixed)
    )
    return [(was, now) for was, now in stretches if was and now]


def _edits(
    old: Sequence[Hashable], new: Sequence[Hashable], found: dict[int, int], novel: set[int]
) -> Iterator[Pair]:
    """Entries that were edited where they stand. `novel` are the new ones that equal no old one."""
    before = {index: _values_in(entry) for index, entry in enumerate(old) if index not in found}
    after = {index: _values_in(new[index]) for index in novel}
    successors, sources = _links(before, after)
    for was, now in _stretches(found, len(old), len(new)):
        if not novel.issuperset(now):
            continue
        pairs: list[Pair] = []
        for kind in {type(old[index]) for index in was}:
            alike = [i for i in was if type(old[i]) is kind], [i for i in now if type(new[i]) is kind]
            pairs += _paired(*alike, successors, sources)
        if all(first[1] < second[1] for first, second in pairwise(sorted(pairs))):
            yield from ((a, b) for a, b in pairs if _may_be_one(old[a], new[b]))


def _paired(was: list[int], now: list[int], successors: Links, sources: Links) -> list[Pair]:
    """In their order, unless a link says otherwise. Then only those that are linked to each other alone."""
    pairs = list(zip(was, now, strict=False))
    fit = (successors.get(a, set()) <= {b} and sources.get(b, set()) <= {a} for a, b in pairs)
    if len(was) == len(now) and all(fit):
        return pairs
    here = set(now)
    links = ((a, min(successors[a])) for a in was if len(successors.get(a, ())) == 1)
    return [(a, b) for a, b in links if b in here and sources[b] == {a}]


def _values_in(entry: Hashable) -> set[Hashable]:
    """All that was filled in, at any depth."""
    values: set[Hashable] = set()
    for record in within(entry):
        for name, field in type(record).__pydantic_fields__.items():
            value = getattr(record, name)
            if value != field.default and not isinstance(value, Record) and type(value) is not tuple:
                values.add((type(record), name, value))
    return values


def _links(before: dict[int, set[Hashable]], after: dict[int, set[Hashable]]) -> tuple[Links, Links]:
    """An old and a new entry are linked by a value that no other of either list has. Both ways round."""
    owners: list[dict[Hashable, int | None]] = [{}, {}]
    for owner, entries in zip(owners, (before, after), strict=True):
        for index, values in entries.items():
            owner.update({value: None if value in owner else index for value in values})
    successors: Links = {}
    sources: Links = {}
    for value, source in owners[0].items():
        if source is not None and (successor := owners[1].get(value)) is not None:
            successors.setdefault(source, set()).add(successor)
            sources.setdefault(successor, set()).add(source)
    return successors, sources


def share_a_value(old: Hashable, new: Hashable) -> bool:
    """Whether anything that was filled in is the same in both."""
    return not _values_in(old).isdisjoint(_values_in(new))


def _may_be_one(old: Hashable, new: Hashable) -> bool:
    if not isinstance(old, Record) or type(old) is not type(new):
        return False
    return _changes(old, new) == 1 or share_a_value(old, new)
