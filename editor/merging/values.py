"""Merges three versions of a value. It keeps what both sides meant, or else gives each side's result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from editor.merging.alignment import aligned, on_the_same_maps
from editor.merging.lists import merge_lists
from editor.merging.outcome import Merged, UnmergeableError, agreed, either
from editor.merging.record_rules import (
    adds_up,
    changes_meaning,
    disputed_together,
    has_all_in_place,
    is_meant_by_both,
    moves_clash,
)
from editor.merging.slots import in_the_same_slots
from editor.merging.stored_tiles import without_outdated_tiles
from engine.model.actors import Placement
from engine.model.frozen import FrozenMap, Record, same
from engine.model.grid import Grid
from engine.model.ids import Named
from engine.model.languages import Translation
from engine.model.maps import Layer, Map
from engine.model.quests import QuestStage
from engine.model.scripts import CellEvent, SpecialEvent
from engine.model.tiles import MapTile, TerrainTile

ABSENT: Any = object()


def key_of(entry: object) -> str | None:
    """What an entry of a list is known by wherever it stands, if anything."""
    match entry:
        case Named() | QuestStage():
            return entry.id
        case MapTile() | TerrainTile():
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
    keys = map(key_of, value)
    table = {key: entry for key, entry in zip(keys, value, strict=True) if key is not None}
    return table if len(table) == len(value) else None


def merged(base: Any, ours: Any, theirs: Any) -> Merged:
    """Raises ValueError if the result would not be valid, or the file cannot be merged part by part."""
    if same(ours, theirs) or same(base, theirs):
        return agreed(ours)
    if same(base, ours):
        return agreed(theirs)
    if not type(base) is type(ours) is type(theirs):
        return Merged(ours, theirs)
    if isinstance(base, Record):
        return _merged_record(base, ours, theirs)
    if isinstance(base, Grid):
        return _merged_grid(base, ours, theirs)
    tables = [table for table in map(by_key, (base, ours, theirs)) if table is not None]
    if len(tables) == 3:
        return _merged_table(tables, isinstance(base, FrozenMap))
    # Numbers mean something by their places in a list.
    if type(base) is tuple and not any(isinstance(entry, int) for entry in (*base, *ours, *theirs)):
        return merge_lists(base, ours, theirs, merged)
    return Merged(ours, theirs)


def _merged_record(base: Any, ours: Any, theirs: Any) -> Merged:
    if changes_meaning(base, ours, theirs) or changes_meaning(base, theirs, ours):
        return Merged(ours, theirs)
    if isinstance(base, Map):
        if moves_clash(base, ours, theirs):
            raise UnmergeableError
        base, ours, theirs = without_outdated_tiles(*aligned(*in_the_same_slots(base, ours, theirs)))
    else:
        base, ours, theirs = on_the_same_maps(base, ours, theirs)
    fields = {name: _merged_field(name, base, ours, theirs) for name in type(base).__pydantic_fields__}
    for name in disputed_together(base, ours, theirs):
        fields[name] = either(getattr(ours, name), getattr(theirs, name))

    def built(side: int) -> Any:
        return ours.evolve(**{n: f[side] for n, f in fields.items() if f[side] is not getattr(ours, n)})

    outcome = _built_from(fields.values(), built)
    is_torn = isinstance(base, Map) and not all(map(has_all_in_place, outcome))
    if is_torn and has_all_in_place(ours) and has_all_in_place(theirs):
        raise UnmergeableError  # one side has put something where the other has taken the place away
    if isinstance(base, Placement | CellEvent | SpecialEvent) and not adds_up((base, ours, theirs), outcome):
        lists = {name: getattr(theirs, name) for name in fields if name in ("pages", "script")}
        own = {name: getattr(ours, name) for name in lists}
        return either(outcome.ours.evolve(**own), outcome.theirs.evolve(**lists))
    return outcome


def _built_from(pieces: Iterable[Merged], built: Callable[[int], object]) -> Merged:
    """`built` puts the pieces together as they are decided for our side, 0, or for theirs, 1."""
    if all(piece.is_clean for piece in pieces):
        return agreed(built(0))
    return Merged(built(0), built(1))


def _merged_field(name: str, *records: Record) -> Merged:
    base, ours, theirs = (getattr(record, name) for record in records)
    outcome = merged(base, ours, theirs)
    if is_meant_by_both((type(records[0]), name), base, ours, theirs, outcome) or base in (ours, theirs):
        return outcome
    return either(ours, theirs)


def _merged_entry(versions: list[Any]) -> Merged:
    """A sheet's tile that states nothing is not stored, but it is there all the same."""
    stored = [each for each in versions if each is not ABSENT]
    if not all(isinstance(each, MapTile) and each.art_path is None for each in stored):
        return merged(*versions)
    blank = MapTile(place=stored[0].place)
    outcome = merged(*(blank if each is ABSENT else each for each in versions))
    return either(*(ABSENT if tile == blank else tile for tile in outcome))


def _merged_grid(base: Grid, ours: Grid, theirs: Grid) -> Merged:
    if len({(grid.width, grid.height) for grid in (base, ours, theirs)}) > 1:
        raise UnmergeableError
    for_us, for_them = {}, {}
    for row, bands in enumerate(zip(base.bands, ours.bands, theirs.bands, strict=True)):
        for column, three in enumerate(zip(*bands, strict=True)):
            if three[2] not in three[:2]:
                old, own, other = (np.frombuffer(chunk, "<u4") for chunk in three)
                for_us[column, row] = np.where(own == old, other, own).tobytes()
                for_them[column, row] = np.where(other == old, own, other).tobytes()
    return either(ours.with_chunks(for_us), ours.with_chunks(for_them))


def _merged_table(tables: Sequence[Mapping[str, Any]], is_dict: bool) -> Merged:
    orders = [list(table) for table in tables]
    if any(isinstance(entry, Layer) for entry in tables[0].values()):
        old, own, other = _kept_in_order(*orders)
        if old != own != other != old:  # both sides reordered the layers
            raise UnmergeableError
    keys = _merged_order(*orders)
    entries = {key: _merged_entry([each.get(key, ABSENT) for each in tables]) for key in keys}

    def built(side: int) -> object:
        kept = {key: entry[side] for key, entry in entries.items() if entry[side] is not ABSENT}
        return FrozenMap(kept) if is_dict else tuple(kept.values())

    return _built_from(entries.values(), built)


def _kept_in_order(*orders: list[str]) -> list[list[str]]:
    kept = set(orders[0]).intersection(*orders)
    return [[key for key in order if key in kept] for order in orders]


def _merged_order(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """That of the side which rearranged them, with the other's new keys after what they followed there."""
    old, own, other = _kept_in_order(base, ours, theirs)
    leading, second = (theirs, ours) if old == own != other else (ours, theirs)
    following: dict[str | None, list[str]] = {}
    known, last = set(leading), None
    for key in second:
        if key in known:
            last = key
        else:
            following.setdefault(last, []).append(key)
    return following.get(None, []) + [each for key in leading for each in (key, *following.get(key, ()))]
