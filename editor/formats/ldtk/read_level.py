"""Reads one LDtk level as it is drawn."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from editor.document.blocks import grid_of
from editor.formats.importing.files import locate, plain_path
from editor.formats.importing.origins import MapOrigin, TileNumbers, TilesetOrigin
from editor.formats.importing.staged import DraftMap, DraftTileset, StagedImport
from editor.formats.ldtk import documents
from editor.formats.ldtk.fields import LdtkTypes, fit_of
from editor.formats.ldtk.sublayers import FreeTile, spread
from editor.painting.cell_table import CellTable
from engine.model.cells import MAX_SHEET_SIDE, pack_tile
from engine.model.fields import Kind, PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, Flip, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import fixed_id
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, ImageLayer, ObjectLayer, ScrollFactor
from engine.model.limits import MAX_LAYERS, check_map_size
from engine.model.maps import Layer, Map, WorldPlace
from engine.model.objects import STRETCHED, ImagePart, MapObject
from engine.model.references import targets
from engine.scene.objects import anchored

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
    types: LdtkTypes


def _stated(own: dict[str, PropertyValue]) -> dict[str, PropertyValue]:
    """Those of LDtk's own values that are set."""
    return {name: value for name, value in own.items() if value}


class LevelReader:
    def __init__(self, staged: StagedImport, shared: SharedDefinitions, level: documents.LdtkLevel) -> None:
        self._staged = staged
        self._shared = shared
        self._level = level
        self._note = partial(staged.report.note, f"{shared.file}, level {level.name}")
        self._lose = partial(staged.report.lose, f"{shared.file}, level {level.name}")
        self._id = staged.naming.map_id(shared.file, level.name)
        self._times_named = Counter[str]()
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
        self._layers: list[AnyLayer] = []
        self._objects: list[MapObject] = []
        self._layer_names: dict[str, tuple[str, ...]] = {}
        self._group_names: dict[str, tuple[str, ...]] = {}

    def _part_id(self, name: str, iid: str = "") -> str:
        """The same when the level is imported again, so that what was done to it here can be kept."""
        self._times_named[iid or name] += 1
        return fixed_id(name, f"{self._id} {iid or name} {self._times_named[iid or name]}")

    def read(self, world: WorldPlace) -> DraftMap:
        """Raises ValueError for a level that is damaged or past a limit."""
        level, types = self._level, self._shared.types
        if level.layers is None:
            self._lose("The level has no layers in the project, and no file of its own.")
        self._read_background()
        for layer in self._given:
            first = len(self._layers)
            if layer.type == "IntGrid":
                self._read_values(layer)
            if layer.tiles:
                self._read_tiles(layer)
            elif layer.type == "Tiles":
                self._add_layer(layer.name, guessed=True, visible=layer.visible, opacity=layer.opacity)
            if layer.older_auto_tiles:
                advice = "Save it in a newer LDtk."
                self._lose(f"The auto tiles of “{layer.name}” are from before LDtk 0.4. {advice}")
            if layer.type == "Entities" or layer.entities:
                self._read_entities(layer)
            self._layers[first:] = [self._scrolling(layer, made) for made in self._layers[first:]]
        game_map = Map(
            id=self._id,
            name=level.name,
            width=self._size.x,
            height=self._size.y,
            cell_size=self._cell_size,
            background=level.colour,
            world=world,
            parallax_origin=OrderedPair(level.width // 2, level.height // 2)
            if any(layer.has_parallax for layer in self._layers)
            else ORIGIN,
            category=types.level_class,
            properties=FrozenMap(
                _stated({"iid": level.iid, "world depth": level.depth})
                | types.properties(types.level_class, level)
            ),
            tilesets=tuple(self._slots),
            objects=tuple(self._objects),
            **layer_fields(self._layers),
            overrides=Grid.empty(*self._size),
        )
        file = self._shared.file
        used = tuple(TilesetOrigin(key, TileNumbers()) for key in sorted(targets(game_map, Kind.TILESET)))
        return DraftMap(
            game_map,
            file,
            self._layer_names,
            self._group_names,
            origin=MapOrigin(game_map, plain_path(file).as_posix(), tilesets=used),
            art_layers=self._art_layers,
            open_ground=True,
        )

    def _scrolling(self, given: documents.LdtkLayer, layer: AnyLayer) -> AnyLayer:
        """LDtk's parallax factor is 0 for a layer that moves with the level."""
        definition = self._shared.layers.get(given.definition or -1)
        if definition is None:
            return layer
        layer = layer.evolve(colour=definition.colour) if definition.colour else layer
        if not (definition.parallax_x or definition.parallax_y):
            return layer
        if definition.parallax_scaling:
            self._lose(f"“{given.name}” scrolls by its parallax, but is not scaled by it.")
        return layer.evolve(parallax=ScrollFactor(x=1 - definition.parallax_x, y=1 - definition.parallax_y))

    def _slot(self, draft: DraftTileset) -> int:
        if draft.tileset.id not in self._slots:
            self._slots.append(draft.tileset.id)
        return self._slots.index(draft.tileset.id) + 1

    def _add_layer(self, name: str, guessed: bool = False, **fields: Any) -> Layer:
        layer = Layer(
            **{"id": self._part_id(name), "name": name[:200], "cells": Grid.empty(*self._size), **fields}
        )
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
            self._lose(f"The background image {level.background} is missing, and was left out.")
            return
        whole = {"topLeftPx": (0, 0), "scale": (1, 1), "cropRect": (0, 0, *art.size)}
        place = level.background_place or documents.BackgroundPlace.model_validate(whole)
        x, y, width, height = map(int, place.crop)
        size = OrderedPair(max(1, min(width, art.size.x - x)), max(1, min(height, art.size.y - y)))
        drawn = OrderedPair(
            *(max(1, round(side * scale)) for side, scale in zip(size, place.scale, strict=True))
        )
        repeats = level.background_mode == "Repeat"
        picture = ImageLayer(
            id=self._part_id("background"),
            name="Background",
            offset=OrderedPair(*map(round, place.corner)),
            image=ImagePart(art_path=art.path, origin=OrderedPair(x, y), size=size),
            size=None if drawn == size else drawn,
            repeat_across=repeats,
            repeat_down=repeats,
        )
        self._layers.append(picture)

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
                self._lose(f"The value {value} in “{layer.name}” is not defined, and was left out.")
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
            self._lose(f"The tiles of “{layer.name}” have no tileset, and were left out.")
            return
        sheet, slot = draft.tileset.sheet, self._slot(draft)
        if sheet.art_path not in self._staged.assets:
            cause = f"“{draft.tileset.name}” has no image"
            self._lose(f"The tiles of “{layer.name}” show as placeholders: {cause}.")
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
            self._lose(f"In “{layer.name}”, {loss}.")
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
        home = ObjectLayer(
            id=self._part_id(layer.name),
            name=layer.name,
            visible=layer.visible,
            in_game=layer.visible,
            opacity=layer.opacity,
            offset=OrderedPair(layer.offset_x, layer.offset_y),
            draw_order="as_listed",
        )
        self._layers.append(home)
        self._group_names[home.id] = (layer.name,)
        if any(pictures):
            self._layer_names[home.id] = (layer.name,)
        for entity, picture in zip(layer.entities, pictures, strict=True):
            usual = self._shared.entities.get(entity.definition or -1) or documents.EntityDefinition(uid=0)
            width, height = entity.width or usual.width, entity.height or usual.height
            pivot = entity.pivot or (usual.pivot_x, usual.pivot_y)
            x = entity.px[0] - pivot[0] * width
            y = entity.px[1] - pivot[1] * height
            fields = self._shared.types.properties(entity.name, entity, partial(self._cell_of, layer))
            thing = MapObject(
                id=self._part_id(entity.name, entity.iid),
                name=entity.name,
                category=entity.name,
                width=width,
                height=height,
                image=picture,
                layer=home.id,
                shape="ellipse" if usual.look == "Ellipse" and not picture else "rectangle",
                fit=fit_of(usual, pivot) if picture else STRETCHED,
                properties=FrozenMap(_stated({"iid": entity.iid, "tags": ", ".join(entity.tags)}) | fields),
                **anchored(x, y, self._cell_size),
            )
            self._objects.append(thing)

    def _cell_of(self, layer: documents.LdtkLayer, column: int, row: int) -> OrderedPair:
        """The map's cell under the middle of one of the layer's."""
        x, y = (at * layer.grid_size + layer.grid_size // 2 for at in (column, row))
        return OrderedPair((x + layer.offset_x) // self._side, (y + layer.offset_y) // self._side)

    def _picture(self, entity: documents.LdtkEntity) -> ImagePart | None:
        tile = entity.tile
        draft = self._shared.tilesets.get(tile.tileset) if tile else None
        if not (tile and draft and draft.tileset.sheet):
            return None
        if not draft.wanted:
            self._lose(f"The icon of “{entity.name}” is one of LDtk's own, and was not carried.")
            return None
        x, y, width, height = tile.source or (tile.x, tile.y, tile.w, tile.h)
        path = draft.tileset.sheet.art_path
        return ImagePart(art_path=path, origin=OrderedPair(x, y), size=OrderedPair(width, height))
