"""Makes sets of values of LDtk's IntGrid definitions, and reads a level's values."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

import numpy as np

from editor.document.blocks import Cells
from editor.document.edits.value_edits import PaintValue, new_value_set, swatch, value_tile
from editor.formats.importing.staged import DraftTileset, GridValue, StagedImport
from editor.formats.ldtk.documents import LayerDefinition, LdtkLayer
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.limits import check_map_size
from engine.model.rule_margins import MAX_MARGIN, RuleMargin
from engine.model.rule_sets import MAX_VALUE, value_place

_NO_GROUP = "Ungrouped"


def group_names(layer: LayerDefinition) -> dict[int, str]:
    """By uid, each another. LDtk's rules can also ask for the values that are in no group, under 0."""
    names = {each.uid: (each.name or "").replace(",", " ").strip()[:180] for each in layer.value_groups}
    times = Counter([*names.values(), _NO_GROUP, ""])
    own = {uid: name if times[name] == 1 else f"{name or 'Group'} {uid}" for uid, name in names.items()}
    return {0: _NO_GROUP} | own if own else {}


def read_value_set(staged: StagedImport, file: Path, layer: LayerDefinition) -> DraftTileset:
    """Values keep their numbers."""
    groups, tiles, meanings = group_names(layer), {}, {}
    for index, given in enumerate(layer.values):
        number, name = given.value or index + 1, given.name or ""
        if not 0 < number <= MAX_VALUE:
            staged.report.lose(file, f"The value {number} of “{layer.name}” is not 1 to {MAX_VALUE:,}.")
            continue
        own = (groups[given.group],) if given.group in groups else ()
        tile = value_tile(PaintValue(number, name, given.colour, own))
        tiles[number] = tile.swap(properties=FrozenMap(value=number))
        meanings[value_place(number)] = GridValue(layer.name, number, name)
        if tile.art_path not in staged.assets:
            staged.assets.update([swatch(given.colour)])
    value_set = new_value_set(f"{layer.name[:190]} values").evolve(tiles=tuple(tiles.values()))
    return staged.add_tileset(DraftTileset(value_set, file, grid_values=meanings))


def values_on_map(layer: LdtkLayer, size: OrderedPair, side: int, offset: OrderedPair = ORIGIN) -> Cells:
    """The number at the middle of each of a map's cells. Raises ValueError for a damaged layer."""
    check_map_size(layer.columns, layer.rows)
    values = np.zeros(layer.columns * layer.rows, np.uint32)
    if layer.values:
        if len(layer.values) != len(values):
            cause = f"holds {len(layer.values)} values, but needs {len(values)}"
            raise ValueError(f"the layer “{layer.name}” {cause}")
        values[:] = layer.values
    else:
        for entry in layer.sparse_values or ():
            values[entry.index : entry.index + 1] = max(0, entry.value + 1)
    # One more row and column of nothing stand for all that lies outside the layer.
    padded = np.pad(values.reshape(layer.rows, layer.columns), (0, 1))
    middles = np.arange(max(size)) * side + side // 2
    columns = ((middles[: size.x] - offset.x) // layer.grid_size).clip(-1, layer.columns)
    rows = ((middles[: size.y] - offset.y) // layer.grid_size).clip(-1, layer.rows)
    return padded.take(rows, 0).take(columns, 1)


def _extent(layer: LdtkLayer, size: OrderedPair, side: int) -> OrderedPair:
    """In a map's cells: its size, or more where the layer has whole columns or rows past it."""
    own = zip((layer.columns, layer.rows), size, strict=True)
    grid = layer.grid_size
    return OrderedPair(
        *(-(-n * grid // side) if (n - 1) * grid >= cells * side else cells for n, cells in own)
    )


def margin_of(
    source: LdtkLayer, ruled: LdtkLayer, size: OrderedPair, side: int, known: Collection[int]
) -> RuleMargin | None:
    """The values of `source` past a map of that size, up to the limit. Those not `known` are left out."""
    extent = _extent(source, size, side)
    if extent == size:
        return None
    across, down = min(extent.x - size.x, MAX_MARGIN), min(extent.y - size.y, MAX_MARGIN)
    margin = RuleMargin(map_size=size, across=across, down=down, fits_within=_extent(ruled, size, side))
    numbers = values_on_map(source, margin.size, side)
    numbers[~np.isin(numbers, list(known))] = 0
    columns, rows = np.array(margin.places()).T
    nearest = numbers[rows.clip(max=size.y - 1), columns.clip(max=size.x - 1)]
    return margin.evolve(values=numbers[rows, columns].tolist(), nearest=nearest.tolist())


def values_beyond(layer: LdtkLayer, size: OrderedPair, side: int) -> int:
    """How many lie past even the widest margin of a map of that size."""
    own = values_on_map(layer, OrderedPair(layer.columns, layer.rows), layer.grid_size)
    columns, rows = (-(-(count + MAX_MARGIN) * side // layer.grid_size) for count in size)
    return int(np.count_nonzero(own) - np.count_nonzero(own[:rows, :columns]))
