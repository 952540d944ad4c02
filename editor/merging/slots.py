"""Gives three versions of a map one list of tilesets, so that their cells can be compared."""

from editor.document.blocks import read_whole
from editor.document.edits.tileset_edits import renumber_slots, without_tileset
from editor.merging.outcome import UnmergeableError
from engine.model.cells import MAX_SLOTS, SLOT_BITS, SLOT_SHIFT
from engine.model.layer_tree import with_planes
from engine.model.maps import Map


def in_the_same_slots(base: Map, ours: Map, theirs: Map) -> tuple[Map, Map, Map]:
    """Raises UnmergeableError if there are too many tilesets in all."""
    tilesets = tuple(dict.fromkeys((*ours.tilesets, *theirs.tilesets, *base.tilesets)))
    if len(tilesets) > MAX_SLOTS:
        raise UnmergeableError
    renumbered = max(ours.renumbered, theirs.renumbered)
    if any(tilesets[: len(side.tilesets)] != side.tilesets for side in (ours, theirs)):
        renumbered += 1
    old, own, other = (_relisted(each, tilesets).swap(renumbered=renumbered) for each in (base, ours, theirs))
    return old, own, other


def _relisted(game_map: Map, tilesets: tuple[str, ...]) -> Map:
    if tilesets[: len(game_map.tilesets)] == game_map.tilesets:
        return game_map.swap(tilesets=tilesets)
    return renumber_slots(game_map, game_map.tilesets, tilesets)


def without_spare_tilesets(game_map: Map, spare: set[str]) -> Map:
    """Of those that one side took off the map, only the ones that the other still paints with stay."""
    for key in sorted(spare.intersection(game_map.tilesets)):
        slot = game_map.tilesets.index(key) + 1 << SLOT_SHIFT
        cells = (read_whole(layer.cells) for layer in with_planes(game_map.tiles))
        if not any((each & SLOT_BITS == slot).any() for each in cells):
            game_map = without_tileset(game_map, key)
    return game_map
