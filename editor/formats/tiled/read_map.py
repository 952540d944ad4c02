"""Reads one Tiled map as it is drawn."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from editor.document.blocks import Cells, grid_of
from editor.formats.importing.files import errors_about
from editor.formats.importing.properties import ORIGIN_PROPERTIES
from editor.formats.importing.staged import DraftMap, anchored
from editor.formats.tiled import cells, documents, own_data
from editor.formats.tiled.own_objects import restore_objects
from editor.formats.tiled.shapes import read_shape
from editor.formats.tiled.shared_files import SharedFiles, find_tile
from editor.painting.cell_table import CellTable
from engine.model.cells import FLIP_SHIFT, MAX_SLOTS, pack_tile
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import Flip, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import new_id
from engine.model.limits import check_map_size
from engine.model.maps import Depth, Layer, Map
from engine.model.objects import ImagePart, MapObject
from engine.model.tiles import TileChoice
from engine.scene.draw import Rect
from engine.scene.projection import in_pixels

_SCROLL_AND_BLEND = {
    "parallaxx": "parallax",
    "parallaxy": "parallax",
    "repeatx": "repeat",
    "repeaty": "repeat",
    "mode": "blend mode",
}


class _FlatLayer(NamedTuple):
    """A layer that has taken on what the groups around it do to it."""

    layer: documents.TiledLayer
    names: tuple[str, ...]  # its own name and class, then its groups', innermost first
    x: float
    y: float
    opacity: float
    visible: bool
    tint: str | None


def _flatten(
    layers: Sequence[documents.TiledLayer], around: _FlatLayer | None = None
) -> Iterator[_FlatLayer]:
    """In drawing order. A group is given too, just before its members."""
    for layer in layers:
        outer = around or _FlatLayer(layer, (), 0, 0, 1, True, None)
        flat = _FlatLayer(
            layer,
            (layer.name, layer.category, *outer.names),
            outer.x + layer.offsetx,
            outer.y + layer.offsety,
            outer.opacity * min(1, max(0, layer.opacity)),
            outer.visible and layer.visible,
            _multiplied(outer.tint, layer.tintcolor),
        )
        yield flat
        yield from _flatten(layer.layers, flat)


def _multiplied(one: str | None, other: str | None) -> str | None:
    if one is None or other is None:
        return one or other
    channels = zip(*(bytes.fromhex(colour[1:].rjust(8, "f")) for colour in (one, other)), strict=True)
    return "#" + bytes(round(a * b / 255) for a, b in channels).hex()


def read_map(files: SharedFiles, file: Path, given: dict[str, Any]) -> DraftMap:
    """Raises FileError."""
    with errors_about(file):
        orientation = given.get("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise ValueError(f"the map is {orientation}; only orthogonal maps are supported")
        types = documents.special_property_types(given)
        files.note_property_types(file, types)
        return _MapReader(files, file, documents.TiledMap.model_validate(given), "object" in types).read()


def _pixel(offset: float) -> int:
    return math.floor(offset + 0.5)


def _anchor(alignment: str, start: str, end: str) -> float:
    """How far along one axis of a tile object its anchor lies, from 0 to 1."""
    if start in alignment:
        return 0
    return 1 if end in alignment else 0.5


class _MapReader:
    def __init__(
        self, files: SharedFiles, file: Path, document: documents.TiledMap, ids_matter: bool
    ) -> None:
        self._ids_matter = ids_matter
        self._files = files
        self._file = file
        self._document = document
        self._note = partial(files.staged.report.note, file)
        self._cell_size = OrderedPair(document.tilewidth, document.tileheight)
        self._flat = list(_flatten(document.layers))
        tile_layers = [flat.layer for flat in self._flat if flat.layer.type == "tilelayer"]
        cells.check_sizes(document, tile_layers)
        self._pieces: dict[int, list[cells.Piece]] = {}
        for layer in tile_layers:
            with errors_about(file, f"layer “{layer.name}”"):
                self._pieces[id(layer)] = cells.read_pieces(document, layer)
        self._bounds = Rect(0, 0, document.width, document.height)
        if document.infinite:
            self._bounds = cells.painted_bounds(chain.from_iterable(self._pieces.values()))
            check_map_size(*self._bounds[2:], len(tile_layers))
        uses = sorted(document.tilesets, key=lambda use: use.firstgid)
        self._tilesets = [(use.firstgid, files.tileset(use, file, self._cell_size)) for use in uses]
        self._slots = list(dict.fromkeys(tileset.draft.tileset.id for _, tileset in self._tilesets))
        if len(self._slots) > MAX_SLOTS:
            raise ValueError(f"the map has {len(self._slots)} tilesets; the limit is {MAX_SLOTS}")
        self._properties: dict[str, PropertyValue] = dict(own_data.designers_own(document.kept()))
        self._layers: list[Layer] = []
        self._objects: list[MapObject] = []
        self._layer_names: dict[str, tuple[str, ...]] = {}
        self._group_names: dict[str, tuple[str, ...]] = {}
        self._cells_of = CellTable(self._cell_of)

    def read(self) -> DraftMap:
        document, bounds = self._document, self._bounds
        own_data.take_records(self._files.staged, self._file, document.properties)
        self._note_unknown(document, "the map")
        if document.infinite:
            self._note(f"The infinite map now has a fixed size of {bounds.width}×{bounds.height} cells.")
            firsts = zip(ORIGIN_PROPERTIES, bounds[:2], strict=True)
            self._properties |= {name: first for name, first in firsts if first}
        for flat in self._flat:
            with errors_about(self._file, f"layer “{flat.layer.name}”"):
                self._read_layer(flat)
        own = own_data.unpack(document.properties)
        name = self._file.stem[:200]
        if self._file.stem == own.get("id"):
            name = own.get("name", name)
        fields = {field: value for field, value in own.items() if field in own_data.MAP_FIELDS}
        fields |= {"id": own.get("id") or new_id(name), "name": name, "draw_order": document.renderorder}
        game_map = Map(
            **fields,
            width=bounds.width,
            height=bounds.height,
            cell_size=self._cell_size,
            background=document.backgroundcolor,
            properties=FrozenMap(self._properties),
            tilesets=tuple(self._slots),
            objects=tuple(self._objects),
            tiles=tuple(self._layers),
            overrides=Grid.empty(bounds.width, bounds.height),
        )
        draft = DraftMap(game_map, self._file, self._layer_names, self._group_names)
        return restore_objects(draft, own_data.format_of(document.properties))

    def _note_unknown(self, element: documents.TiledElement, owner: str) -> None:
        for field in element.unknown():
            self._note(f"The setting “{field}” of {owner} was not carried.")

    def _read_layer(self, flat: _FlatLayer) -> None:
        given = flat.layer
        self._note_unknown(given, f"the layer “{given.name}”")
        properties = dict(own_data.designers_own(given.kept()))
        for field, effect in _SCROLL_AND_BLEND.items():
            if getattr(given, field) != documents.TiledLayer.model_fields[field].default:
                properties[field] = getattr(given, field)
                self._note(f"The {effect} of “{given.name}” has no effect here, and is kept as a property.")
        objects = self._read_objects(flat)
        self._group_names[given.name] = flat.names
        if given.type != "tilelayer" and not any(thing.tile or thing.image for thing in objects):
            # Nothing of it is drawn, so it needs no layer.
            self._objects += objects if flat.visible else [thing.evolve(visible=False) for thing in objects]
            self._properties |= {f"{given.name}/{name}": value for name, value in properties.items()}
            if given.type == "group":
                self._note(f"The group “{given.name}” was dissolved. Its layers look as they did.")
            elif given.type not in ("objectgroup", "imagelayer"):
                cause = f"is of the unknown type “{given.type}”"
                self._note(f"The layer “{given.name}” {cause}, and was left out.")
            return
        stated: dict[str, Any] = {"in_game": given.properties.get(own_data.IN_GAME, flat.visible)}
        stated["underfoot"] = given.properties.get(own_data.UNDERFOOT, True)
        stated["depth"] = given.properties.get(own_data.DEPTH, Depth.BELOW_ACTORS)
        layer = Layer(
            id=new_id(given.name or "layer"),
            name=given.name,
            visible=flat.visible,
            locked=given.locked,
            opacity=flat.opacity,
            tint=flat.tint,
            properties=FrozenMap(properties),
            **stated,
            **self._cells_and_offset(flat),
        )
        self._layers.append(layer)
        for thing in objects:
            self._objects.append(thing.evolve(layer=layer.id) if thing.tile or thing.image else thing)
        if own_data.DEPTH not in given.properties:
            self._layer_names[layer.id] = flat.names

    def _cells_and_offset(self, flat: _FlatLayer) -> dict[str, Any]:
        if flat.layer.type == "objectgroup":
            return {"cells": Grid.empty(*self._bounds[2:])}
        offset = _pixel(flat.x), _pixel(flat.y)
        if offset != (flat.x, flat.y):
            self._note(f"The offset of “{flat.layer.name}” was rounded to whole pixels.")
        if flat.layer.type != "tilelayer":
            return {"cells": Grid.empty(*self._bounds[2:]), "offset": offset}
        pieces = self._pieces.pop(id(flat.layer))
        gids: Cells = cells.assemble(pieces, self._bounds)
        if sum(np.count_nonzero(piece) for _, piece in pieces) > np.count_nonzero(gids):
            self._note(f"Tiles of “{flat.layer.name}” that lie outside the map were left out.")
        return {"cells": grid_of(self._cells_of(gids)), "offset": offset}

    def _cell_of(self, gid: int) -> int:
        if not gid & cells.GID_BITS:
            return 0
        if not (found := find_tile(self._tilesets, gid)):
            self._note("A tile that is in none of the tilesets was left out.")
            return 0
        tileset, number, place = found
        if tileset.tile_count is not None and number >= tileset.tile_count:
            name = tileset.draft.tileset.name
            self._note(f"A tile past the end of the image of “{name}” shows as a placeholder.")
        return pack_tile(self._slots.index(tileset.draft.tileset.id) + 1, place, Flip(gid >> FLIP_SHIFT))

    def _read_objects(self, flat: _FlatLayer) -> list[MapObject]:
        """An object layer's offset is worked into its objects, whose places count for collision too."""
        given = flat.layer
        origin = in_pixels(self._cell_size, self._bounds[:2])
        left, top = flat.x - origin.x, flat.y - origin.y
        if given.type == "imagelayer" and (given.image or given.imagedata):
            art = self._files.image(given, self._file, given.name)
            size = art.size or OrderedPair(given.imagewidth or 32, given.imageheight or 32)
            corner = anchored(left - flat.x + given.x, top - flat.y + given.y, self._cell_size)
            image = ImagePart(art_path=art.path, size=size)
            thing = MapObject(id=new_id("image"), name=given.name, group=given.name, image=image, **corner)
            return [thing.evolve(width=size.x, height=size.y)]
        ordered = given.objects
        if given.draworder == "topdown":
            ordered = sorted(ordered, key=lambda thing: thing.y)
        return [self._read_object(thing, left, top).evolve(group=given.name) for thing in ordered]

    def _read_object(self, given: documents.TiledObject, left: float, top: float) -> MapObject:
        given, template_tilesets = self._files.resolve(given, self._file, self._cell_size)
        self._note_unknown(given, "an object")
        if self._ids_matter:
            given = given.model_copy(update={"properties": {"Tiled id": given.id} | given.properties})
        if given.text is not None:
            self._note("A text object is kept, with its words as a property, but is not drawn.")
        if not (found := find_tile(template_tilesets or self._tilesets, given.gid)):
            if given.gid:
                self._note("An object's tile is in none of the tilesets, and was left out.")
            return read_shape(given, left + given.x, top + given.y, self._cell_size)
        loaded, _, place = found
        tileset, alignment = loaded.draft.tileset, loaded.alignment.replace("unspecified", "bottomleft")
        tile = tileset.tile(place)
        natural = tile.art_resolution or self._cell_size
        width, height = given.width or natural.x, given.height or natural.y
        # A tile object hangs by its anchor and turns about it; ours do both by their top left corner.
        dx = tileset.offset.x * width / natural.x - width * _anchor(alignment, "left", "right")
        dy = tileset.offset.y * height / natural.y - height * _anchor(alignment, "top", "bottom")
        cos, sin = math.cos(math.radians(given.rotation)), math.sin(math.radians(given.rotation))
        x, y = round(left + given.x + dx * cos - dy * sin, 6), round(top + given.y + dx * sin + dy * cos, 6)
        thing = read_shape(given, x, y, self._cell_size)
        thing = thing.evolve(category=thing.category or next(iter(tile.tags), ""), width=width, height=height)
        return thing.evolve(tile=TileChoice(tileset=tileset.id, place=place), flip=given.gid >> FLIP_SHIFT)
