"""Reads the layers of a level that hold values, tiles or rules."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from editor.document.autotiling.free_tiles import FreeTile, planes_holding, spread
from editor.document.blocks import grid_of
from editor.formats.importing.staged import StagedImport
from editor.formats.ldtk.checking import StoredLayer
from editor.formats.ldtk.definitions import SharedDefinitions
from editor.formats.ldtk.documents import LdtkLayer, LdtkLevel
from editor.formats.ldtk.rules import RuleArt, group_id
from editor.formats.ldtk.stored_tiles import stored_tiles
from editor.formats.ldtk.values import margin_of, values_beyond, values_on_map
from editor.painting.cell_table import CellTable
from engine.model.cells import pack_tile
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.layers import LayerRules
from engine.model.limits import MAX_LAYERS
from engine.model.maps import Layer, Map
from engine.model.rule_sets import RuleSet
from engine.model.wording import counted

_MOST_SUBLAYERS = 12  # tiles that would take more plain layers than this stay together on one
_OFFSETS_LEFT_OUT = (0, 5)  # before this version, a tile's place included its layer's offset


def cell_side(shared: SharedDefinitions, layers: list[LdtkLayer]) -> int:
    """That of the grid which is used most, or one that also fits into each grid that has rules."""
    votes: Counter[int] = Counter()
    for layer in layers:
        ruled = layer.columns * layer.rows // 2 if shared.rule_set(layer) else len(layer.tiles)
        votes[layer.grid_size] += ruled + (layer.type == "IntGrid")
    side = max(votes, key=votes.__getitem__, default=shared.grid_size)
    common = math.gcd(side, *(layer.grid_size for layer in layers if shared.rule_set(layer)))
    return common if 4 * common >= side else side


class TileLayerReader:
    """`blank` is the level's map with no layers yet."""

    def __init__(
        self,
        staged: StagedImport,
        shared: SharedDefinitions,
        level: LdtkLevel,
        blank: Map,
        part_id: Callable[[str], str],
    ) -> None:
        self._staged, self._shared, self._map, self._part_id = staged, shared, blank, part_id
        self._note = partial(staged.report.note, f"{shared.file}, level {level.name}")
        self._lose = partial(staged.report.lose, f"{shared.file}, level {level.name}")
        self._given = list(reversed(level.layers or []))
        self._side = blank.cell_size.x
        self._values: dict[int | None, Layer] = {}  # by the uid of their definition
        self._tiles: dict[int | None, Layer] = {}
        self._room = MAX_LAYERS - sum(1 + (each.type == "IntGrid") for each in self._given)
        self._has_art = False
        self.slots: list[str] = []
        self.stored: list[StoredLayer] = []

    def read(self) -> list[list[Layer]]:
        """What each of the level's layers becomes, bottom first. Raises ValueError for a damaged one."""
        made: list[list[Layer]] = [[] for _ in self._given]
        for layer, own in zip(self._given, made, strict=True):
            if layer.type == "IntGrid":
                own.append(self._read_values(layer))
            elif layer.type != "AutoLayer" and (layer.tiles or layer.type == "Tiles"):
                own += self._read_tiles(layer) or [self._layer(layer, layer.name)]
                self._tiles[layer.definition] = own[0]
        for layer, own in zip(self._given, made, strict=True):
            if layer.type in ("IntGrid", "AutoLayer"):
                own += self._read_rules(layer)
        if self._has_art:  # flat colours are shown only where the level would otherwise be blank
            hidden = {"visible": False, "in_game": False}
            made = [[each.swap(**hidden) if each.values else each for each in own] for own in made]
        return made

    def _slot(self, tileset_id: str) -> int:
        if tileset_id not in self.slots:
            self.slots.append(tileset_id)
        return self.slots.index(tileset_id) + 1

    def _layer(self, given: LdtkLayer, name: str, **fields: Any) -> Layer:
        usual = {"id": self._part_id(name), "name": name[:200], "cells": self._map.overrides}
        looks = {"visible": given.visible, "in_game": given.visible, "opacity": given.opacity}
        return Layer.model_validate(usual | looks | fields)

    def _read_values(self, layer: LdtkLayer) -> Layer:
        if layer.definition is None or layer.definition not in self._shared.layers:
            raise ValueError(f"the layer “{layer.name}” has no definition in the project")
        draft, offset = self._shared.value_set(layer.definition), OrderedPair(layer.offset_x, layer.offset_y)
        sources = (self._shared.source_of(each) for each in self._given if self._shared.rule_set(each))
        is_read = any(source and source.uid == layer.definition for source in sources)
        numbers = values_on_map(layer, self._map.size, self._side, ORIGIN if is_read else offset)
        if layer.grid_size != self._side:
            self._note(f"“{layer.name}” has another grid size. Each cell takes the value at its middle.")
        if is_read and 2 * max(map(abs, offset)) >= self._side:
            self._note(f"The values of “{layer.name}” block their own cells, whatever its offset.")
        if is_read and (count := values_beyond(layer, self._map.size, self._side)):
            where = f"Its offset puts {counted(count, 'value')} of “{layer.name}” too far past the map"
            self._lose(f"{where}. Those were left out.")
        slot = self._slot(draft.tileset.id)
        known = {each.value: pack_tile(slot, place) for place, each in draft.grid_values.items()}

        def cell_of(value: int) -> int:
            if value and value not in known:
                self._lose(f"The value {value} in “{layer.name}” is not defined, and was left out.")
            return known.get(value, 0)

        fields = {"cells": grid_of(CellTable(cell_of)(numbers)), "offset": offset if is_read else ORIGIN}
        made = self._layer(layer, f"{layer.name} values", values=draft.tileset.id, **fields)
        self._values[layer.definition] = made
        return made

    def _stored(self, layer: LdtkLayer, art: RuleArt, rise: int) -> list[FreeTile]:
        tiles = stored_tiles(layer, art.given, self._slot(art.id), rise)
        if self._shared.version < _OFFSETS_LEFT_OUT and any(each.px for each in layer.tiles):
            return [each._replace(x=each.x - layer.offset_x, y=each.y - layer.offset_y) for each in tiles]
        return tiles

    def _use_art(self, layer: LdtkLayer, art: RuleArt) -> None:
        self._has_art = True
        tileset = self._shared.tilesets[art.given.uid].tileset
        if tileset.sheet and tileset.sheet.art_path not in self._staged.assets:
            self._lose(f"The tiles of “{layer.name}” show as placeholders: “{tileset.name}” has no image.")

    def _read_tiles(self, layer: LdtkLayer) -> list[Layer]:
        """As they are stored: on plain layers if few will do, and else all on one."""
        if not layer.tiles:
            return []
        if (art := self._shared.art_of(layer)) is None:
            self._lose(f"The tiles of “{layer.name}” have no tileset, and were left out.")
            return []
        self._use_art(layer, art)
        side, game_map = OrderedPair(art.given.tile_size, art.given.tile_size), self._map
        tiles = self._stored(layer, art, side.y - self._side)
        most = max(0, self._room) + 1
        is_off_grid = any(at % layer.grid_size for tile in layer.tiles for at in tile.px or ())
        if layer.type != "Tiles" or is_off_grid:  # stacks painted by hand get all the layers that they need
            most = min(_MOST_SUBLAYERS, most)
        sublayers = spread(tiles, side, game_map.cell_size, game_map.size, most)
        if sublayers is None:
            why = "so many stacked or off-grid tiles that they stay together, as they are"
            self._note(f"“{layer.name}” has {why}. The eraser takes all of a cell's at once.")
            planes = planes_holding(tiles, side, game_map.cell_size, game_map.size)
            return [self._layer(layer, layer.name, drawn=planes, offset=(layer.offset_x, layer.offset_y))]
        self._room -= len(sublayers) - 1
        if len(sublayers) > 1:
            is_regular = len({(each.offset, each.opacity) for each in sublayers}) == 1
            why = "stacked tiles" if is_regular else "off-grid tiles, per-tile alpha or another grid size"
            self._note(f"“{layer.name}” became {len(sublayers)} layers, to keep its {why}.")
        return [
            self._layer(
                layer,
                layer.name if number == 1 else f"{layer.name} {number}",
                cells=Grid.empty(*game_map.size).with_cells(each.cells),
                offset=(layer.offset_x + each.offset.x, layer.offset_y + each.offset.y),
                opacity=layer.opacity * each.opacity,
            )
            for number, each in enumerate(sublayers, 1)
        ]

    def _read_rules(self, layer: LdtkLayer) -> list[Layer]:
        """One rule layer, or if it has no rules that work, its stored tiles."""
        rule_set, art = self._shared.rule_set(layer), self._shared.art_of(layer)
        use = self._use_of(layer, rule_set) if rule_set else None
        if not (rule_set and art and use):
            has_rules = (definition := self._shared.definition_of(layer)) and definition.rules
            if rule_set or (has_rules and layer.tiles and not self._shared.source_of(layer)):
                why = "they have no values on a grid that fits"
                self._lose(f"The rules of “{layer.name}” were not carried, since {why}.")
            return self._read_tiles(layer)
        offset = layer.offset_x, layer.offset_y + art.given.tile_size - layer.grid_size
        alive = self._layer(layer, layer.name, rules=use, offset=offset)
        stored = self._stored(layer, art, layer.grid_size - self._side)
        self._use_art(layer, art)
        if stored:
            self.stored.append(StoredLayer(alive, art, stored))
        else:
            words = f"Where the file stores no tiles for “{layer.name}”, you see what its rules draw."
            self._staged.report.note(self._shared.file, words)
        return [alive]

    def _use_of(self, layer: LdtkLayer, rule_set: RuleSet) -> LayerRules | None:
        definition, source = self._shared.definition_of(layer), self._shared.source_of(layer)
        values = self._values.get(source.uid) if source else None
        if not (definition and source and values) or layer.grid_size % self._side:
            return None
        blocking = None if definition.blocked_by is None else self._tiles.get(definition.blocked_by)
        optional = {group.id for group in rule_set.groups if group.optional}
        read = next(each for each in self._given if each.type == "IntGrid" and each.definition == source.uid)
        known = [each.value for each in self._shared.value_set(source.uid).grid_values.values()]
        return LayerRules(
            rule_set=rule_set.id,
            source=values.id,
            seed=layer.seed,
            groups_on=tuple(key for key in map(group_id, layer.optional_rules) if key in optional),
            blocked_by=blocking.id if blocking else None,
            span=layer.grid_size // self._side,
            margin=margin_of(read, layer, self._map.size, self._side, known),
        )
