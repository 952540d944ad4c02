"""Reads one Tiled map as it is drawn."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from editor.document.blocks import Cells, grid_of
from editor.document.edits.property_holders import with_holders_in
from editor.formats.importing.files import errors_about, plain_path
from editor.formats.importing.naming import PartIds
from editor.formats.importing.origins import MapOrigin
from editor.formats.importing.properties import ORIGIN_PROPERTIES
from editor.formats.importing.staged import DraftMap
from editor.formats.tiled import cells, documents, own_data
from editor.formats.tiled.file_links import read_links
from editor.formats.tiled.own_objects import restore_objects
from editor.formats.tiled.read_objects import linked, read_object, read_template
from editor.formats.tiled.rule_layers import DRAWN, LAYER_PROPERTIES, with_rule_layers
from editor.formats.tiled.shared_files import SharedFiles, find_tile
from editor.painting.cell_table import CellTable
from engine.model.cells import FLIP_SHIFT, MAX_SLOTS, pack_tile
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, Flip, OrderedPair
from engine.model.grid import Grid
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, ImageLayer, LayerGroup, ObjectLayer, ScrollFactor
from engine.model.limits import check_map_size
from engine.model.maps import Depth, Layer, Map
from engine.model.objects import ImagePart, MapObject
from engine.model.values import ReferenceValue, TypedValue, changed_properties
from engine.scene.draw import Rect
from engine.scene.projection import in_pixels


class _FlatLayer(NamedTuple):
    """A layer, with what it needs to know of the groups around it."""

    layer: documents.TiledLayer
    id: str
    names: tuple[str, ...]  # its own name and class, then its groups', innermost first
    x: float  # its offset, with its groups'
    y: float
    around: "_FlatLayer | None"


def _flatten(
    layers: Sequence[documents.TiledLayer], id_of: Callable[[int], str], around: _FlatLayer | None = None
) -> Iterator[_FlatLayer]:
    """In drawing order. A group is given too, just before its members."""
    names, x, y = (around.names, around.x, around.y) if around else ((), 0, 0)
    for layer in layers:
        own = layer.name, layer.category, *names
        flat = _FlatLayer(layer, id_of(layer.id), own, x + layer.offsetx, y + layer.offsety, around)
        yield flat
        if layer.type == "group":
            yield from _flatten(layer.layers, id_of, flat)


def read_map(files: SharedFiles, file: Path, given: dict[str, Any]) -> DraftMap:
    """Raises FileError."""
    with errors_about(file):
        orientation = given.get("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise ValueError(f"the map is {orientation}; only orthogonal maps are supported")
        files.types.look_near(file)
        return _MapReader(files, file, documents.TiledMap.model_validate(given)).read()


def _pixel(offset: float) -> int:
    return math.floor(offset + 0.5)


class _MapReader:
    def __init__(self, files: SharedFiles, file: Path, document: documents.TiledMap) -> None:
        self._files = files
        self._file = file
        self._document = document
        self._note = partial(files.staged.report.note, file)
        self._cell_size = OrderedPair(document.tilewidth, document.tileheight)
        self._lose = partial(files.staged.report.lose, file)
        naming = files.staged.naming
        self._id = naming.map_id(file, file.stem[:200])
        self._layer_ids, self._object_ids = (PartIds(naming, self._id, kind) for kind in ("layer", "object"))
        self._flat = list(_flatten(document.layers, self._layer_ids.take))
        tile_layers = [flat.layer for flat in self._flat if flat.layer.type == "tilelayer"]
        cells.check_sizes(document, tile_layers)
        self._pieces: dict[int, list[cells.Piece]] = {}
        for layer in tile_layers:
            with errors_about(file, f"layer “{layer.name}”"):
                self._pieces[id(layer)] = cells.read_pieces(document, layer)
        self._bounds = Rect(0, 0, document.width, document.height)
        if document.infinite:
            self._bounds = cells.painted_bounds(
                chain.from_iterable(self._pieces.values()), files.staged.frames.get(file)
            )
            check_map_size(*self._bounds[2:], len(tile_layers))
        self._uses = [(use.firstgid, files.tileset(use, file, self._cell_size)) for use in document.tilesets]
        self._tilesets = sorted(self._uses, key=lambda use: use[0])
        self._slots = list(dict.fromkeys(tileset.draft.tileset.id for _, tileset in self._tilesets))
        if len(self._slots) > MAX_SLOTS:
            raise ValueError(f"the map has {len(self._slots)} tilesets; the limit is {MAX_SLOTS}")
        self._properties: dict[str, PropertyValue] = dict(own_data.designers_own(document.properties))
        self._layers: list[AnyLayer] = []
        self._objects: list[MapObject] = []
        self._layer_names: dict[str, tuple[str, ...]] = {}
        self._group_names: dict[str, tuple[str, ...]] = {}
        self._has_unknown_parts = False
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
        is_exported = self._file.stem == own.get("id")
        if is_exported:
            name = own.get("name", name)
        else:
            own["file_stem"] = name
        fields = {field: value for field, value in own.items() if field in own_data.MAP_FIELDS}
        fields |= {"id": self._map_id(own.get("id")), "name": name, "draw_order": document.renderorder}
        left, top = in_pixels(self._cell_size, bounds[:2])
        game_map = Map(
            **fields,
            width=bounds.width,
            height=bounds.height,
            cell_size=self._cell_size,
            background=document.backgroundcolor,
            infinite=document.infinite,
            category=document.category,
            properties=FrozenMap(self._properties),
            tilesets=tuple(self._slots),
            objects=tuple(self._objects),
            parallax_origin=OrderedPair(
                _pixel(document.parallaxoriginx) - left, _pixel(document.parallaxoriginy) - top
            )
            if any(layer.has_parallax for layer in self._layers)
            or document.parallaxoriginx
            or document.parallaxoriginy
            else ORIGIN,
            **layer_fields(self._layers),
            overrides=Grid.empty(bounds.width, bounds.height),
        )
        tilesets = {each.draft.tileset.id: each.draft.tileset for _, each in self._uses}
        game_map = with_rule_layers(self._with_types(game_map), tilesets)
        draft = DraftMap(game_map, self._file, self._layer_names, self._group_names)
        path, uses = (
            plain_path(self._file),
            tuple(filter(None, (each.draft.origin for _, each in self._uses))),
        )
        parts = tuple(self._layer_ids.taken), tuple(self._object_ids.taken), uses
        content = self._files.staged.sources.contents[path]
        draft.object_ids = self._ids_by_number()
        draft.origin = MapOrigin(
            game_map,
            path.as_posix(),
            content,
            *parts,
            is_infinite=document.infinite,
            numbered=tuple(draft.object_ids.items()),
        )
        draft.is_exported, draft.has_unknown_parts = is_exported, self._has_unknown_parts
        self._files.staged.links += read_links(self._file, document.properties)
        return restore_objects(draft, own_data.format_of(document.properties))

    def _map_id(self, own_id: Any) -> Any:
        """One that the file states counts, as what an export has put in other files may name it."""
        naming = self._files.staged.naming
        if own_id and self._id not in naming.known:
            return naming.exported_map_id(own_id) if isinstance(own_id, str) else own_id
        return naming.known_as(self._id)

    def _note_unknown(self, element: documents.TiledElement, owner: str) -> None:
        for field in element.unknown():
            self._has_unknown_parts = True
            self._lose(f"The setting “{field}” of {owner} has no effect here.")

    def _read_layer(self, flat: _FlatLayer) -> None:
        given = flat.layer
        self._note_unknown(given, f"the layer “{given.name}”")
        fields = self._shared_fields(flat)
        depth = given.properties.get(own_data.DEPTH, Depth.BELOW_ACTORS)
        layer: AnyLayer
        match given.type:
            case "group":
                layer, shows_art = LayerGroup(**fields), False
            case "tilelayer":
                fields |= {"depth": depth, "underfoot": given.properties.get(own_data.UNDERFOOT, True)}
                layer, shows_art = Layer(**fields, cells=self._cells(given)), True
            case "imagelayer":
                fields |= self._image_fields(given, fields["offset"])
                layer = ImageLayer.model_validate(fields | {"depth": depth})
                shows_art = layer.image is not None
            case "objectgroup":
                fields |= {
                    "depth": depth,
                    "draw_order": "as_listed" if given.draworder == "index" else "top_down",
                }
                left, top = in_pixels(self._cell_size, self._bounds[:2])
                things = [
                    self._read_object(each, -left, -top).swap(
                        id=self._object_ids.take(each.id), layer=flat.id
                    )
                    for each in given.objects
                ]
                self._objects += things
                self._group_names[flat.id] = flat.names
                layer, shows_art = ObjectLayer(**fields), any(thing.tile for thing in things)
            case _:
                self._lose(
                    f"The layer “{given.name}” is of the unknown type “{given.type}”, and was left out."
                )
                return
        self._layers.append(layer)
        if shows_art and own_data.DEPTH not in given.properties:
            self._layer_names[layer.id] = flat.names

    def _shared_fields(self, flat: _FlatLayer) -> dict[str, Any]:
        """Those that layers of every kind have."""
        given, around = flat.layer, flat.around
        properties = dict(own_data.designers_own(FrozenMap(given.properties)))
        properties |= {name: given.properties[name] for name in LAYER_PROPERTIES if name in given.properties}
        if DRAWN in properties:
            self._note("The layers that rules had drawn were left out. The rules draw them again.")
        if given.mode != "normal":
            properties["mode"] = given.mode
            self._lose(f"The blend mode of “{given.name}” has no effect here, and is kept as a property.")
        # It is the sum that is rounded, so that the errors of groups do not add up.
        x, y = _pixel(flat.x), _pixel(flat.y)
        if (x, y) != (flat.x, flat.y):
            self._note(f"The offset of “{given.name}” was rounded to whole pixels.")
        fields: dict[str, Any] = {
            "id": flat.id,
            "name": given.name,
            "group": around and around.id,
            "category": given.category,
            "colour": given.color,
            "visible": given.visible,
            "in_game": given.properties.get(own_data.IN_GAME, given.visible),
            "locked": given.locked,
            "opacity": min(1.0, max(0.0, given.opacity)),
            "tint": given.tintcolor,
            "offset": (x - _pixel(around.x), y - _pixel(around.y)) if around else (x, y),
            "properties": FrozenMap(properties),
        }
        if (given.parallaxx, given.parallaxy) != (1, 1):
            fields["parallax"] = ScrollFactor(x=given.parallaxx, y=given.parallaxy)
        return fields

    def _image_fields(self, given: documents.TiledLayer, offset: tuple[int, int]) -> dict[str, Any]:
        left, top = in_pixels(self._cell_size, self._bounds[:2])
        fields: dict[str, Any] = {"repeat_across": given.repeatx, "repeat_down": given.repeaty}
        fields["offset"] = offset[0] + _pixel(given.x) - left, offset[1] + _pixel(given.y) - top
        if given.image or given.imagedata:
            art = self._files.image(given, self._file, given.name)
            size = art.size or OrderedPair(given.imagewidth or 32, given.imageheight or 32)
            fields["image"] = ImagePart(art_path=art.path, size=size)
        return fields

    def _cells(self, given: documents.TiledLayer) -> Grid:
        pieces = self._pieces.pop(id(given))
        gids: Cells = cells.assemble(pieces, self._bounds)
        if sum(np.count_nonzero(piece) for _, piece in pieces) > np.count_nonzero(gids):
            self._lose(f"Tiles of “{given.name}” that lie outside the map were left out.")
        return grid_of(self._cells_of(gids))

    def _cell_of(self, gid: int) -> int:
        if not gid & cells.GID_BITS:
            return 0
        if not (found := find_tile(self._tilesets, gid)):
            self._lose("A tile that is in none of the tilesets was left out.")
            return 0
        tileset, number, place = found
        if tileset.tile_count is not None and number >= tileset.tile_count:
            name = tileset.draft.tileset.name
            self._lose(f"A tile past the end of the image of “{name}” shows as a placeholder.")
        return pack_tile(self._slots.index(tileset.draft.tileset.id) + 1, place, Flip(gid >> FLIP_SHIFT))

    def _read_object(self, stated: documents.TiledObject, left: float, top: float) -> MapObject:
        given, template_tilesets = self._files.resolve(stated, self._file, self._cell_size)
        self._note_unknown(given, "an object")
        thing = read_object(given, template_tilesets or self._tilesets, left, top, self._cell_size)
        if given.gid and not thing.tile:
            self._lose("An object's tile is in none of the tilesets, and was left out.")
        if given is stated:
            return thing
        return linked(
            thing, stated, read_template(self._files, self._files.linked(self._file, stated.template))
        )

    def _ids_by_number(self) -> dict[str, str]:
        listed = (
            thing for flat in self._flat if flat.layer.type == "objectgroup" for thing in flat.layer.objects
        )
        return {
            str(thing.id): key
            for thing, key in reversed(list(zip(listed, self._object_ids.taken, strict=True)))
        }

    def _with_types(self, game_map: Map) -> Map:
        """References may point forward, so they are aimed once every object has its id."""
        ids = self._ids_by_number()
        known_as = self._files.staged.naming.known_as

        def aimed(value: TypedValue) -> TypedValue:
            if not isinstance(value, ReferenceValue):
                return value
            if value.map:
                return ReferenceValue(known_as(value.map), known_as(value.thing))
            return ReferenceValue(game_map.id, ids[value.thing]) if value.thing in ids else value

        def typed(holder: Any) -> Any:
            if not any(isinstance(value, TypedValue) for value in holder.properties.values()):
                return holder
            return holder.swap(properties=changed_properties(self._files.typed(holder.properties), aimed))

        return with_holders_in(game_map, typed)
