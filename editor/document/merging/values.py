"""Merges three versions of a value. Where both sides changed the same thing, one side is preferred."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from typing import Any

import numpy as np

from editor.document.merging.maps import UnmergeableError, aligned
from engine.model import frozen
from engine.model.frozen import FrozenMap, Record
from engine.model.grid import Grid
from engine.model.ids import Named
from engine.model.languages import Translation
from engine.model.maps import Map
from engine.model.tiles import MapTile

ABSENT: Any = object()


def key_of(entry: object) -> str | None:
    """What an entry of a list is known by wherever it stands, if anything."""
    match entry:
        case Named():
            return entry.id
        case MapTile():
            return f"{entry.place.x},{entry.place.y}"
        case Translation():
            return f"{entry.context}:{entry.source}"
    return None


def by_key(value: object) -> Mapping[str, Any] | None:
    """A table, or a list whose entries have keys, as a dict in its order."""
    if isinstance(value, FrozenMap):
        return value
    if type(value) is not tuple:
        return None
    table = {key: entry for entry in value if (key := key_of(entry)) is not None}
    return table if len(table) == len(value) else None


def same(one: object, other: object) -> bool:
    return frozen.same(one, other) and (type(one) is type(other) or not isinstance(one, int | float))


def merged(base: Any, ours: Any, theirs: Any, prefer_theirs: bool) -> Any:
    """Raises ValueError if the result would not be valid."""
    if same(ours, theirs) or same(base, theirs):
        return ours
    if same(base, ours):
        return theirs
    versions, merge = (base, ours, theirs), partial(merged, prefer_theirs=prefer_theirs)
    if all(type(each) is type(base) for each in versions):
        if isinstance(base, Record):
            versions = aligned(base, ours, theirs) if isinstance(base, Map) else versions
            fields = {
                name: merge(*(getattr(each, name) for each in versions)) for name in type(base).model_fields
            }
            return ours.evolve(
                **{name: value for name, value in fields.items() if value is not getattr(ours, name)}
            )
        if isinstance(base, Grid):
            return _merged_grid(base, ours, theirs, prefer_theirs)
        tables = [table for each in versions if (table := by_key(each)) is not None]
        if len(tables) == len(versions):
            entries = _merged_table(tables, merge)
            return FrozenMap(entries) if isinstance(base, FrozenMap) else tuple(entries.values())
        if type(base) is tuple:
            return tuple(_merged_list(base, ours, theirs, merge, prefer_theirs))
    return theirs if prefer_theirs else ours


def _merged_grid(base: Grid, ours: Grid, theirs: Grid, prefer_theirs: bool) -> Grid:
    if len({(grid.width, grid.height) for grid in (base, ours, theirs)}) > 1:
        raise UnmergeableError
    chunks = {}
    for row, bands in enumerate(zip(base.bands, ours.bands, theirs.bands, strict=True)):
        for column, three in enumerate(zip(*bands, strict=True)):
            if three[2] not in three[:2]:
                old, own, other = (np.frombuffer(chunk, "<u4") for chunk in three)
                chunks[column, row] = np.where(
                    (other != old) & ((own == old) | prefer_theirs), other, own
                ).tobytes()
    return ours.with_chunks(chunks)


def _merged_table(tables: Sequence[Mapping[str, Any]], merge: Callable[..., Any]) -> dict[str, Any]:
    entries = {
        key: merge(*(table.get(key, ABSENT) for table in tables)) for key in _merged_order(*map(list, tables))
    }
    return {key: entry for key, entry in entries.items() if entry is not ABSENT}


def _merged_order(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """That of the side which rearranged them, with the other's new keys after what they followed there."""
    kept = set(base) & set(ours) & set(theirs)
    untouched = [key for key in base if key in kept] == [key for key in ours if key in kept]
    moved = [key for key in base if key in kept] != [key for key in theirs if key in kept]
    leading, other = (theirs, ours) if untouched and moved else (ours, theirs)
    known, following, last = set(leading), dict[str | None, list[str]](), None
    for key in other:
        if key in known:
            last = key
        else:
            following.setdefault(last, []).append(key)
    return following.get(None, []) + [each for key in leading for each in (key, *following.get(key, ()))]


def _matches(base: Sequence[Hashable], side: Sequence[Hashable]) -> dict[int, int]:
    blocks = SequenceMatcher(None, base, side, autojunk=False).get_matching_blocks()
    return {block.a + n: block.b + n for block in blocks for n in range(block.size)}


def _merged_list(
    base: tuple[Any, ...],
    ours: tuple[Any, ...],
    theirs: tuple[Any, ...],
    merge: Callable[..., Any],
    prefer_theirs: bool,
) -> Iterator[Any]:
    """Stretch by stretch, between the entries that both sides left alone."""
    in_ours, in_theirs = _matches(base, ours), _matches(base, theirs)
    anchors = [(n, in_ours[n], in_theirs[n]) for n in range(len(base)) if n in in_ours and n in in_theirs]
    starts: tuple[int, ...] = (0, 0, 0)
    for ends in (*anchors, (len(base), len(ours), len(theirs))):
        old, own, other = (side[a:b] for side, a, b in zip((base, ours, theirs), starts, ends, strict=True))
        if same(own, other) or same(old, other) or same(old, own):
            yield from other if same(old, own) else own
        elif all(isinstance(entry, str) for entry in (*old, *own, *other)):
            # Names and tags, which both sides may add to.
            yield from (e for e in dict.fromkeys((*own, *other)) if e not in old or (e in own and e in other))
        elif len(old) == len(own) == len(other) and all(map(_are_one, old, own, other)):
            yield from map(merge, old, own, other)
        elif (joined := _side_by_side(old, own, other) or _side_by_side(old, other, own)) is not None:
            yield from joined
        else:
            yield from other if prefer_theirs else own
        yield from base[ends[0] : ends[0] + 1]
        starts = tuple(end + 1 for end in ends)


def _are_one(old: object, own: object, other: object) -> bool:
    """Whether they can be taken for one entry that was edited."""
    return same(old, own) or same(old, other) or type(old) is type(own) is type(other)


def _side_by_side(
    old: tuple[Any, ...], grown: tuple[Any, ...], edited: tuple[Any, ...]
) -> tuple[Any, ...] | None:
    """Where one side only added entries before or after those that the other edited in place."""
    if old and len(edited) == len(old):
        for start in range(len(grown) - len(old) + 1):
            if same(grown[start : start + len(old)], old):
                return (*grown[:start], *edited, *grown[start + len(old) :])
    return None
