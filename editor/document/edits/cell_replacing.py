"""Replaces one tile, or one painted passability, by another on many maps at once."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from editor.document.blocks import Cells, Mask, read_whole, write_whole
from engine.model.cells import FLIP_SHIFT, PASSABILITY_BITS, pack_override, pack_tile
from engine.model.frozen import Record, rebuilt, within
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.openings import StartingState
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.rule_sets import RuleSet
from engine.model.scripts import SpecialEvent
from engine.model.tiles import TileChoice
from engine.storage.progress import Progress, no_progress

_TILE_BITS = np.uint32((1 << FLIP_SHIFT) - 1)
Holder = Map | Prefab | SpecialEvent | StartingState | RuleSet


def _matching(grid: Grid, bits: np.uint32, wanted: list[int]) -> tuple[Cells, Mask]:
    cells = read_whole(grid)
    return cells, np.isin(cells & bits, np.array(wanted, np.uint32))


def _maps_in(holder: Holder) -> list[Map]:
    content = holder.content if isinstance(holder, Prefab) else holder
    return [content] if isinstance(content, Map) else []


def _cells_of(game_map: Map, tileset_id: str, places: Iterable[OrderedPair]) -> list[int]:
    slots = [slot for slot, key in enumerate(game_map.tilesets, 1) if key == tileset_id]
    return [pack_tile(slot, place) for place in places for slot in slots]


def tile_mask(game_map: Map, layer: Layer, tileset_id: str, places: Iterable[OrderedPair]) -> Mask:
    """The layer's cells that hold one of these tiles, however it is flipped."""
    return _matching(layer.cells, _TILE_BITS, _cells_of(game_map, tileset_id, places))[1]


@dataclass(frozen=True)
class TileReplacement:
    """On every layer, locked or not, in objects and in commands. Each cell keeps its flips."""

    old: TileChoice
    new: TileChoice

    def count(self, holder: Holder) -> int:
        """How many cells, objects and commands have the old tile."""
        count = sum(record == self.old for record in within(holder))
        for record in _maps_in(holder):
            if self.old.tileset in record.tilesets:
                masks = (tile_mask(record, each, self.old.tileset, [self.old.place]) for each in record.tiles)
                count += sum(int(np.count_nonzero(mask)) for mask in masks)
        return count

    def apply(self, record: Record) -> Record:
        """To the record itself, and not to those that it holds."""
        if not isinstance(record, Map) or self.old.tileset not in record.tilesets:
            return self.new if record == self.old else record
        if self.new.tileset not in record.tilesets:
            record = record.evolve(tilesets=(*record.tilesets, self.new.tileset))
        old = _cells_of(record, self.old.tileset, [self.old.place])
        new = np.uint32(pack_tile(record.tilesets.index(self.new.tileset) + 1, self.new.place))

        def replaced(grid: Grid) -> Grid:
            cells, found = _matching(grid, _TILE_BITS, old)
            return write_whole(grid, cells & ~_TILE_BITS | new, found)

        pairs = ((layer, layer.with_grids(replaced)) for layer in record.tiles)
        return record.swap(tiles=tuple(was if was == now else now for was, now in pairs))


@dataclass(frozen=True)
class LevelReplacement:
    """Where it is painted. What tiles state is theirs to change."""

    old: int
    new: int

    def _found(self, game_map: Map) -> tuple[Cells, Mask]:
        return _matching(game_map.overrides, np.uint32(PASSABILITY_BITS), [pack_override(self.old)])

    def count(self, holder: Holder) -> int:
        return sum(int(np.count_nonzero(self._found(game_map)[1])) for game_map in _maps_in(holder))

    def apply(self, record: Record) -> Record:
        """To the record itself, and not to those that it holds."""
        if not isinstance(record, Map):
            return record
        cells, found = self._found(record)
        new = cells & ~np.uint32(PASSABILITY_BITS) | np.uint32(pack_override(self.new))
        return record.evolve(overrides=write_whole(record.overrides, new, found))


Replacement = TileReplacement | LevelReplacement


def count_in(
    holders: list[Holder], replacement: Replacement, progress: Progress = no_progress
) -> list[tuple[Holder, int]]:
    """Those that have any, each with how many."""
    counts = []
    for number, holder in enumerate(holders):
        progress(holder.label, number, len(holders))
        if count := replacement.count(holder):
            counts.append((holder, count))
    return counts


def replace_in(
    project: Project, holders: list[Holder], replacement: Replacement, progress: Progress = no_progress
) -> Project:
    changed = []
    for number, holder in enumerate(holders):
        progress(holder.label, number, len(holders))
        changed.append(rebuilt(holder, replacement.apply))
    return project.put(*changed)
