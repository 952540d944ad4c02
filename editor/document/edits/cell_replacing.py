"""Replaces one tile, or one painted passability, by another on many maps at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from editor.document.blocks import Cells, Mask, read_whole, whole, write_block
from editor.document.edits.map_edits import with_cells
from engine.model.cells import FLIP_SHIFT, PASSABILITY_BITS, pack_override, pack_tile
from engine.model.frozen import Record, rebuilt, within
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.openings import StartingState
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.scripts import SpecialEvent
from engine.model.tiles import TileChoice
from engine.storage.progress import Progress, no_progress

_TILE_BITS = np.uint32((1 << FLIP_SHIFT) - 1)
Holder = Map | Prefab | SpecialEvent | StartingState
R = TypeVar("R", bound=Record)


class Replacement(Protocol):
    def count(self, game_map: Map) -> int: ...

    def apply(self, game_map: Map) -> Map: ...


def _matching(grid: Grid, bits: np.uint32, wanted: Iterable[int]) -> tuple[Cells, Mask]:
    cells = read_whole(grid)
    return cells, np.isin(cells & bits, np.array(list(wanted), np.uint32))


def _cells_for(game_map: Map, tileset_id: str, places: Iterable[OrderedPair]) -> list[int]:
    slots = [slot for slot, key in enumerate(game_map.tilesets, 1) if key == tileset_id]
    return [pack_tile(slot, place) for place in places for slot in slots]


def tile_mask(game_map: Map, layer: Layer, tileset_id: str, places: Iterable[OrderedPair]) -> Mask:
    """The layer's cells that hold one of these tiles, however it is flipped."""
    return _matching(layer.cells, _TILE_BITS, _cells_for(game_map, tileset_id, places))[1]


@dataclass(frozen=True)
class TileReplacement:
    """On every layer, locked or not, in objects and in commands. Each cell keeps its flips."""

    old: TileChoice
    new: TileChoice

    def _cells(self, game_map: Map) -> list[int]:
        return _cells_for(game_map, self.old.tileset, [self.old.place])

    def count_named(self, holder: Holder) -> int:
        return sum(record == self.old for record in within(holder))

    def apply_named(self, holder: R) -> R:
        return rebuilt(holder, lambda record: self.new if record == self.old else record)

    def count(self, game_map: Map) -> int:
        wanted = self._cells(game_map)
        masks = (_matching(layer.cells, _TILE_BITS, wanted)[1] for layer in game_map.tiles if wanted)
        return sum(int(np.count_nonzero(m)) for m in masks)

    def apply(self, game_map: Map) -> Map:
        if wanted := self._cells(game_map):
            if self.new.tileset not in game_map.tilesets:
                game_map = game_map.evolve(tilesets=(*game_map.tilesets, self.new.tileset))
            new = np.uint32(pack_tile(game_map.tilesets.index(self.new.tileset) + 1, self.new.place))
            for layer in game_map.tiles:
                cells, found = _matching(layer.cells, _TILE_BITS, wanted)
                replaced = write_block(layer.cells, whole(layer.cells), cells & ~_TILE_BITS | new, found)
                game_map = with_cells(game_map, layer, replaced)
        return game_map


@dataclass(frozen=True)
class LevelReplacement:
    """Where it is painted. What tiles state is theirs to change."""

    old: int
    new: int

    def _found(self, game_map: Map) -> tuple[Cells, Mask]:
        return _matching(game_map.overrides, np.uint32(PASSABILITY_BITS), [pack_override(self.old)])

    def count(self, game_map: Map) -> int:
        return int(np.count_nonzero(self._found(game_map)[1]))

    def apply(self, game_map: Map) -> Map:
        (cells, found), grid = self._found(game_map), game_map.overrides
        new = cells & ~np.uint32(PASSABILITY_BITS) | np.uint32(pack_override(self.new))
        return game_map.evolve(overrides=write_block(grid, whole(grid), new, found))


def count_in(
    holders: list[Holder], replacement: Replacement, progress: Progress = no_progress
) -> list[tuple[Holder, int]]:
    """Those that have any, each with how many."""
    counts = []
    for number, holder in enumerate(holders):
        progress(holder.label, number, len(holders))
        cells = holder.content if isinstance(holder, Prefab) else holder
        count = replacement.count(cells) if isinstance(cells, Map) else 0
        count += replacement.count_named(holder) if isinstance(replacement, TileReplacement) else 0
        if count:
            counts.append((holder, count))
    return counts


def replace_in(
    project: Project, holders: list[Holder], replacement: Replacement, progress: Progress = no_progress
) -> Project:
    changed: list[Holder] = []
    for number, holder in enumerate(holders):
        progress(holder.label, number, len(holders))
        if isinstance(holder, Map):
            holder = replacement.apply(holder)
        elif isinstance(holder, Prefab):
            holder = holder.evolve(content=replacement.apply(holder.content))
        changed.append(
            replacement.apply_named(holder) if isinstance(replacement, TileReplacement) else holder
        )
    return project.put(*changed)
