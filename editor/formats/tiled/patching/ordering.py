"""Carries the changes between two versions of a list over to a third, which may hold other entries too."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

K = TypeVar("K", bound=Hashable)


def rearranged(source: Sequence[K], old: Sequence[K], new: Sequence[K]) -> list[K]:
    """`source` without what `new` has dropped, with what it has gained, and reordered if that is.

    Entries that only the source has stay in their places.
    """
    in_old, in_new = set(old), set(new)
    kept = [key for key in source if key in in_new or key not in in_old]
    shared = in_new.intersection(kept)
    wanted = [key for key in new if key in shared]
    if [key for key in old if key in shared] != [key for key in wanted if key in in_old]:
        turns = iter(wanted)
        kept = [next(turns) if key in shared else key for key in kept]
    following: dict[K | None, list[K]] = defaultdict(list)
    last = None
    for key in new:
        if key in shared:
            last = key
        else:
            following[last].append(key)
    if not wanted:
        return [*kept, *following[None]]
    first = next(key for key in kept if key in shared)
    result = []
    for key in kept:
        result += [*(following[None] if key == first else ()), key, *following.get(key, ())]
    return result


def told_apart(names: Iterable[Hashable], last_counts: bool = False) -> list[Hashable]:
    """Each with the count of its like before it, or after it where only the last of a name is read."""
    if last_counts:
        return told_apart(list(names)[::-1])[::-1]
    seen: dict[Hashable, int] = defaultdict(int)
    keys: list[Hashable] = []
    for name in names:
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys
