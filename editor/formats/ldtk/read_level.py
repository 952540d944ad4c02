"""Reads one LDtk level as it is drawn."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from editor.document.blocks import grid_of
from editor.formats.importing.files import locate
from editor.formats.importing.properties import flat_properties
from editor.formats.importing.staged import DraftMap, DraftTileset, StagedImport, anchored
from editor.formats.ldtk import documents
from editor.formats.ldtk.sublayers import FreeTile, spread
from editor.painting.cell_table import CellTable
from engine.model.cells import MAX_SHEET_SIDE, pack_tile
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import Flip, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import new_id
from engine.model.limits import MAX_LAYERS, check_map_size
from engine.model.maps import Layer, Map, WorldPlace
from engine.model.objects import ImagePart, MapObject

# A layer whose tiles would take more of ours than this has them moved onto the grid.
_MOST_SUBLAYERS = 12
_FLIPS = (Flip.NONE, Flip.HORIZONTAL, Flip.VERTICAL, Flip.HORIZONTAL | Flip.VERTICAL)


class SharedDefinitions(NamedTuple):
    """What a project's levels share, by LDtk's uids."""

    file: Path
    grid_size: int
    layers: dict[int, documents.LayerDefinition]
    entities: dict[int, documents.EntityDefinition]
    tilesets: dict[int, DraftTileset]
    grid_tileset: Callable[[int], DraftTileset]


def _properties(holder: documents.WithFields, own: dict[str, object]) -> FrozenMap[str, PropertyValue]:
    """Its fields, after those of LDtk's own values that are set."""
    fields = {field.name: field.value for field in holder.field_instances}
    return FrozenMap(flat_properties({name: value for name, value in own.items() if value} | fields))


class LevelReader:
    def __init__(self, staged: StagedImport, shared: SharedDefinitions, level: documents.LdtkLevel) -> None:
        self._staged = staged
        self._shared = shared
        self._level = level
        self._note = partial(staged.report.note, f"{shared.file}, level {level.name}")
        self._given = list(reversed(level.layers or []))  # LDtk lists the top layer first
        votes: Counter[int] = Counter()
        for layer in self._given:
            votes[layer.grid_size] += len(layer.tiles) + (layer.type == "IntGrid")
        self._side = max(votes, key=votes.__getitem__, default=shared.grid_size)
        self._cell_size = OrderedPair(self._side, self._side)
        self._size = OrderedPair(-(-level.width // self._side), -(-level.height // self._side))
        check_map_size(*self._size, min(MAX_LAYERS, len(self._given)))
        self._art_layers: set[str] = set()
        self._slots: list[str] = []
        self._layers: list[Layer] = []
        self._objects: list[MapObject] = []
        self._layer_names: dict[str, tuple[str, ...]] = {}

    def read(self, world: WorldPlace) -> DraftMap:
        """Raises ValueError for a level that is damaged or past a limit."""
        level = self._level
        if level.layers is None:
            self._note("The level has no layers in the project, and no file of its own.")
        self._read_background()
        for layer in self._given:
            if layer.type == "IntGrid":
                self._read_values(layer)
            if layer.tiles:
                self._read_tiles(layer)
            elif layer.type == "Tiles":
                self._add_layer(layer.name, guessed=True, visible=layer.visible, opacity=layer.opacity)
            if layer.older_auto_tiles:
                advice = "Save it in a newer LDtk."
                self._note(f"The auto tiles of “{layer.name}” are from before LDtk 0.4. {advice}")
            self._read_entities(layer)
        game_map = Map(
            id=new_id(level.name),
            name=level.name,
            width=self._size.x,
            height=self._size.y,
            cell_size=self._cell_size,
            background=level.colour,
            world=world,
            properties=_properties(level, {"iid": level.iid, "world depth": level.depth}),
            tilesets=tuple(self._slots),
            objects=tuple(self._objects),
            tiles=tuple(self._layers),
            overrides=Grid.empty(*self._size),
        )
        file = self._shared.file
        return DraftMap(game_map, file, self._layer_names, art_layers=self._art_layers, open_ground=True)

    def _slot(self, draft: DraftTileset) -> int:
        if draft.tileset.id not in self._slots:
            self._slots.append(draft.tileset.id)
        return self._slots.index(draft.tileset.id) + 1

    def _add_layer(self, name: str, guessed: bool = False, **fields: Any) -> Layer:
        layer = Layer(**{"id": new_id(name), "name": name[:200], "cells": Grid.empty(*self._size), **fields})
        layer = layer.swap(in_game=layer.visible)
        self._layers.append(layer)
        if guessed:
            self._layer_names[layer.id] = (name.partition(" ")[0],)  # LDtk's identifiers have no spaces
        return layer

    def _read_background(self) -> None:
        level = self._level
        if not level.background:
            return
        art = self._staged.art(locate(self._shared.file, level.background), self._shared.file)
        if art.size is None:
            # A placeholder the size of the level would hide what there is to see.
            self._note(f"The background image {level.background} is missing, and was left out.")
            return
        if level.background_mode == "Repeat":
            self._note("The background image is drawn once, not repeated.")
        whole = {"topLeftPx": (0, 0), "scale": (1, 1), "cropRect": (0, 0, *art.size)}
        place = level.background_place or documents.BackgroundPlace.model_validate(whole)
        x, y, width, height = map(int, place.crop)
        size = OrderedPair(max(1, min(width, art.size.x - x)), max(1, min(height, art.size.y - y)))
        picture = MapObject(
            id=new_id("background"),
            name="Background",
            width=size.x * place.scale[0],
            height=size.y * place.scale[1],
            layer=self._add_layer("Background").id,
            image=ImagePart(art_path=art.path, origin=OrderedPair(x, y), size=size),
            **anchored(*place.corner, self._cell_size),
        )
        self._objects.append(picture)

    def _read_values(self, layer: documents.LdtkLayer) -> None:
        if layer.definition not in self._shared.layers:
            raise ValueError(f"the layer “{layer.name}” has no definition in the project")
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
        if layer.grid_size != self._side:
            self._note(f"“{layer.name}” has another grid size. Each cell takes the value at its middle.")
        # One more row and column of nothing stand for all that lies outside the layer.
        padded = np.pad(values.reshape(layer.rows, layer.columns), (0, 1))
        middles = np.arange(max(self._size)) * self._side + self._side // 2
        columns = ((middles[: self._size.x] - layer.offset_x) // layer.grid_size).clip(-1, layer.columns)
        rows = ((middles[: self._size.y] - layer.offset_y) // layer.grid_size).clip(-1, layer.rows)
        draft = self._shared.grid_tileset(layer.definition)
        known = {each.value: pack_tile(self._slot(draft), place) for place, each in draft.grid_values.items()}

        def cell_of(value: int) -> int:
            if value and value not in known:
                self._note(f"The value {value} in “{layer.name}” is not defined, and was left out.")
            return known.get(value, 0)

        # Its flat colours are shown only where the level would otherwise be blank.
        visible = layer.visible and not any(other.tiles for other in self._given)
        cells = grid_of(CellTable(cell_of)(padded.take(rows, 0).take(columns, 1)))
        self._add_layer(f"{layer.name} values", cells=cells, visible=visible, opacity=layer.opacity)

    def _read_tiles(self, layer: documents.LdtkLayer) -> None:
        uids = [layer.override_tileset, layer.tileset]
        if definition := self._shared.layers.get(layer.definition or -1):
            uids += definition.tileset, definition.auto_tileset
        draft = next((self._shared.tilesets[uid] for uid in uids if uid in self._shared.tilesets), None)
        if draft is None or draft.tileset.sheet is None:
            self._note(f"The tiles of “{layer.name}” have no tileset, and were left out.")
            return
        sheet, slot = draft.tileset.sheet, self._slot(draft)
        if sheet.art_path not in self._staged.assets:
            cause = f"“{draft.tileset.name}” has no image"
            self._note(f"The tiles of “{layer.name}” show as placeholders: {cause}.")
        tile_size = sheet.art_resolution.x
        pitch, free_tiles = tile_size + sheet.spacing, []
        for tile in layer.tiles:
            place = OrderedPair(*(max(0, at - sheet.margin) // pitch for at in tile.src))
            if max(place) >= MAX_SHEET_SIDE:
                limit = f"the limit of {MAX_SHEET_SIDE} tiles a side"
                raise ValueError(f"a tile of “{layer.name}” lies past {limit}")
            free_tiles.append(FreeTile(*tile.px, pack_tile(slot, place, _FLIPS[tile.flips & 3]), tile.alpha))
        sublayers = spread(free_tiles, tile_size, self._side, self._size, snap=False)
        irregular = len({(sublayer.offset, sublayer.alpha) for sublayer in sublayers}) > 1
        if irregular and len(sublayers) > _MOST_SUBLAYERS:
            sublayers = spread(free_tiles, tile_size, self._side, self._size, snap=True)
            loss = "off-grid tiles were moved onto the grid, and per-tile alpha was not carried"
            self._note(f"In “{layer.name}”, {loss}.")
        elif len(sublayers) > 1:
            why = "off-grid tiles, per-tile alpha or another grid size" if irregular else "stacked tiles"
            self._note(f"“{layer.name}” became {len(sublayers)} layers, to keep its {why}.")
        for number, sublayer in enumerate(sublayers, 1):
            added = self._add_layer(
                layer.name if number == 1 else f"{layer.name} {number}",
                guessed=True,
                cells=Grid.empty(*self._size).with_cells(sublayer.cells),
                offset=(layer.offset_x + sublayer.offset.x, layer.offset_y + sublayer.offset.y),
                opacity=layer.opacity * sublayer.alpha,
                visible=layer.visible,
            )
            if layer.type != "Tiles":
                self._art_layers.add(added.id)

    def _read_entities(self, layer: documents.LdtkLayer) -> None:
        pictures = [self._picture(entity) for entity in layer.entities]
        home = None
        if any(pictures):
            home = self._add_layer(layer.name, guessed=True, visible=layer.visible, opacity=layer.opacity).id
        for entity, picture in zip(layer.entities, pictures, strict=True):
            usual = self._shared.entities.get(entity.definition or -1) or documents.EntityDefinition(uid=0)
            width, height = entity.width or usual.width, entity.height or usual.height
            pivot = entity.pivot or (usual.pivot_x, usual.pivot_y)
            x = layer.offset_x + entity.px[0] - pivot[0] * width
            y = layer.offset_y + entity.px[1] - pivot[1] * height
            thing = MapObject(
                id=new_id(entity.name),
                name=entity.name,
                category=entity.name,
                group=layer.name,
                width=width,
                height=height,
                image=picture,
                layer=home if picture else None,
                properties=_properties(entity, {"iid": entity.iid, "tags": ", ".join(entity.tags)}),
                **anchored(x, y, self._cell_size),
            )
            self._objects.append(thing)

    def _picture(self, entity: documents.LdtkEntity) -> ImagePart | None:
        tile = entity.tile
        draft = self._shared.tilesets.get(tile.tileset) if tile else None
        if not (tile and draft and draft.tileset.sheet):
            return None
        if not draft.wanted:
            self._note(f"The icon of “{entity.name}” is one of LDtk's own, and was not carried.")
            return None
        x, y, width, height = tile.source or (tile.x, tile.y, tile.w, tile.h)
        path = draft.tileset.sheet.art_path
        return ImagePart(art_path=path, origin=OrderedPair(x, y), size=OrderedPair(width, height))
