"""Writes an edited map into the text that it was read from."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from editor.formats.importing.origins import MapOrigin, TileNumbers
from editor.formats.importing.properties import ORIGIN_PROPERTIES, first_cell
from editor.formats.tiled import own_data
from editor.formats.tiled.map_elements import ElementNumbers, MapElements
from editor.formats.tiled.own_elements import add_own_layers
from editor.formats.tiled.patching.cell_text import CellFormat
from editor.formats.tiled.patching.layer_cells import StoredMap, write_cells
from editor.formats.tiled.patching.linked_files import LinkedFiles, file_text, reference
from editor.formats.tiled.patching.map_tilesets import MapTilesets, key_of
from editor.formats.tiled.patching.unknown_parts import OriginalParts
from editor.formats.tiled.rule_layers import DRAWN, as_for_tiled, with_rule_properties
from editor.formats.tiled.tile_numbers import GidTable
from editor.formats.tiled.to_xml import add_properties
from engine.model.fields import PropertyValue
from engine.model.frozen import same
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import AnyLayer, Depth, Layer, LayerGroup
from engine.model.maps import Map
from engine.model.objects import ImagePart, MapObject
from engine.model.reframings import steps_between
from engine.scene.draw import Rect
from engine.scene.projection import in_pixels

_OWN_THINGS = ("actors", "markers", "events")
# A file's name and the world files say these, or only this project's own files need them.
_OWN_FIELDS = own_data.MAP_FIELDS - {
    "id",
    "name",
    "world",
    "folder",
    "order",
    "reframings",
    "renumbered",
    "file_stem",
}


class NewNumbers(NamedTuple):
    """Tiled's ids of the layers and objects that have been added to a file, by their ids here."""

    layers: Mapping[str, int]
    objects: Mapping[str, int]


class WrittenMap(NamedTuple):
    content: bytes
    layers: tuple[str, ...]  # their ids here, in the file's order; empty for one that only the file has
    objects: tuple[str, ...]
    numbers: NewNumbers = NewNumbers({}, {})
    tilesets: tuple[str, ...] = ()  # the ids of those that it lists
    lost: frozenset[str] = frozenset()  # tilesets with a tile that could not be written


def corner_cell(base: Map, game_map: Map) -> OrderedPair:
    """Where an infinite map's corner now lies in its file. A resize moves it, and so moves no tile."""
    x, y = first_cell(base)
    for step in steps_between(base.reframings, game_map.reframings):
        if step.size != step.was:
            x, y = x - step.shift.x, y - step.shift.y
    return OrderedPair(x, y)


def written_map(
    files: LinkedFiles,
    origin: MapOrigin,
    game_map: Map,
    earlier: NewNumbers | None = None,
    style: CellFormat | None = None,
    is_copy: bool = False,
) -> WrittenMap:
    """`earlier` has the numbers that the last writing gave, and `style` is for a file with no tile layer yet.

    An exported copy states its id and name, as a map that was made here does. One in place no
    longer states its original's.
    Raises FileError or ValueError if the origin's content is not what its record was read from.
    """
    uses = [files.origins.tilesets.get(use.path, use) for use in origin.tilesets]
    is_renumbered = any(
        files.numbers(use.id, use) != was.numbers for use, was in zip(uses, origin.tilesets, strict=True)
    )
    has_edited_tileset = any(files.as_written(use) for use in uses if not use.path)
    has_rules = any(layer.rules for layer in game_map.tiles)
    if same(game_map, origin.record) and not (
        has_rules or is_copy or is_renumbered or has_edited_tileset or has_new_start(files, origin)
    ):
        listed = tuple(use.id for use in uses)
        return WrittenMap(origin.content or b"", origin.layers, origin.objects, tilesets=listed)
    origin = origin._replace(record=with_rule_properties(files.project, origin.record))
    game_map = as_for_tiled(files.project, game_map, is_in_place=not files.destination.has_own_data)
    return _MapPatch(files, origin, game_map, earlier or NewNumbers({}, {})).written(style, is_copy)


def has_new_start(files: LinkedFiles, origin: MapOrigin) -> bool:
    """Whether the designer has put the start on this map, so that it goes into the file with the settings."""
    start = files.project.settings.start
    is_here = start is not None and start.map == origin.record.id
    if not (files.destination.has_own_data and start and is_here):
        return False
    steps = steps_between(origin.record.reframings, files.project.maps[start.map].reframings)
    cell = origin.start
    for step in steps:
        cell = cell and step.moved(cell)
    return start.position != cell


class _Links:
    """Of one version of the map."""

    def __init__(self, patch: "_MapPatch", as_read: bool, gids: GidTable, corner: OrderedPair) -> None:
        self._patch, self._as_read = patch, as_read
        self.layer_numbers, self.object_numbers = patch.layer_numbers, patch.object_numbers
        self.is_infinite, self.corner = patch.is_infinite, corner
        self._gids = gids

    def gid_of(self, tileset_id: str, place: OrderedPair, flip: int) -> int:
        return self._gids.of(tileset_id, place, flip)

    def alignment_of(self, tileset_id: str) -> str:
        source = self._patch.files.source_of(tileset_id)
        return self._patch.tilesets.numbers.get(
            tileset_id, source.numbers if source else TileNumbers()
        ).alignment

    def image_source(self, image: ImagePart) -> str:
        return self._patch.files.image_source(self._patch.origin.path, self._as_read, image)

    def colour_key(self, image: ImagePart) -> str | None:
        return self._patch.files.colour_key(image.art_path, self._as_read)

    def template_source(self, template_id: str) -> str | None:
        files = self._patch.files
        origin = files.origins.templates.get(template_id)
        path = (origin and origin.path) if self._as_read else files.template_path(template_id)
        return reference(self._patch.origin.path, path) if path else None

    def own_properties(self, part: AnyLayer | MapObject) -> dict[str, PropertyValue]:
        if not self._patch.files.destination.has_own_data:
            return {}
        properties = own_data.part_properties(part)
        if isinstance(part, LayerGroup | MapObject) or self._patch.origin.record.any_layer(part.id):
            return properties
        if part.depth is Depth.BELOW_ACTORS:
            del properties[own_data.DEPTH]
        return properties


class _MapPatch:
    def __init__(self, files: LinkedFiles, origin: MapOrigin, game_map: Map, earlier: NewNumbers) -> None:
        self.files, self.origin, self._map, self._base = files, origin, game_map, origin.record
        self._text, self._stored = file_text(origin.content or b""), StoredMap(origin)
        document, text = self._stored.document, self._text
        self.is_infinite = document.infinite
        layers = dict(zip(origin.layers, text.layers(), strict=True))
        objects = dict(zip(origin.objects, text.objects(), strict=True))
        text.nodes |= layers | objects | {key_of(n): node for n, node in enumerate(text.tilesets())}
        self._next = {
            name: _whole((document.model_extra or {}).get(name)) for name in ("nextlayerid", "nextobjectid")
        }
        self.layer_numbers = _numbers(layers, earlier.layers, self._next["nextlayerid"])
        self.object_numbers = _numbers(objects, earlier.objects, self._next["nextobjectid"])
        firsts = [use.firstgid for use in document.tilesets]
        self.tilesets = MapTilesets(files, origin, game_map, self._stored, firsts)
        self._keys: dict[Element, Hashable] = {}

    def written(self, style: CellFormat | None, is_copy: bool) -> WrittenMap:
        base, game_map, tilesets = self._base, self._map, self.tilesets
        was, now = (first_cell(base), corner_cell(base, game_map)) if self.is_infinite else (ORIGIN, ORIGIN)
        old_links = _Links(self, True, tilesets.old_gids, in_pixels(base.cell_size, was))
        links = _Links(self, False, tilesets.gids, in_pixels(game_map.cell_size, now))
        first_picture = tilesets.first_free() if any(thing.image for thing in game_map.objects) else 1
        old_elements = MapElements(self.files.project, base, old_links, first_picture)
        elements = MapElements(self.files.project, game_map, links, first_picture)
        has_own_data = self.files.destination.has_own_data
        additions = game_map if has_own_data and (is_copy or self._has_additions()) else None
        of_original = dict.fromkeys((own_data.DATA, own_data.RECORDS), "") if is_copy else {}
        old, new = (
            self._root(old_elements, base, of_original),
            self._root(elements, game_map, self._own_properties(additions, is_copy)),
        )
        tilesets.add_to(old, new, self._keys, self._text.nodes)
        after_tilesets = len(new)
        old_elements.add_layers(old, base.all_layers)
        elements.add_layers(new, game_map.all_layers)
        if (pictures := elements.picture_tileset()) is not None:
            new.insert(after_tilesets, pictures)
        if drawn := self._drawn_layers():
            self._text.remove([self._text.nodes[key] for key in drawn])
        if additions or is_copy:
            self._text.remove([self._text.nodes[key] for key in self._own_objects()])
        if additions:
            settings = self.files.project.settings if self._carries_start() else None
            add_own_layers(new, elements, links, additions, settings)
        self._keys |= old_elements.keys | elements.keys
        self._settle_new(new)
        self._text.apply(old, new, self._keys)
        for layer in game_map.tiles:
            self._write_cells(layer, Rect(*was, *base.size), Rect(*now, *game_map.size), style)
        numbers = NewNumbers(
            {key: n for key, n in self.layer_numbers.known.items() if key not in set(self.origin.layers)},
            {
                key: self.object_numbers.known[key]
                for key in self.object_numbers.known.keys() - self.origin.objects
            },
        )
        keys = {node: str(key) for key, node in self._text.nodes.items()}
        layers = tuple(keys.get(node, "") for node in self._text.layers())
        objects = tuple(keys.get(node, "") for node in self._text.objects())
        originals = OriginalParts(self.files.origins.maps.values())
        return WrittenMap(
            originals.passed_on(
                self._text.content(), layers + objects, self.origin.layers + self.origin.objects
            ),
            layers,
            objects,
            numbers,
            tuple(tilesets.written()),
            frozenset(tilesets.lost),
        )

    def _root(self, elements: MapElements, game_map: Map, own: Mapping[str, PropertyValue]) -> Element:
        root, properties = elements.root(), dict(game_map.properties)
        for name in ORIGIN_PROPERTIES if self.is_infinite else ():
            properties.pop(name, None)
        add_properties(root, {**properties, **own}, elements.number_of)
        return root

    def _settle_new(self, new: Element) -> None:
        """Raises the file's next ids past what is new."""
        known = {*self.origin.layers, *self.origin.objects}
        for each in new.iter():
            name = "nextobjectid" if each.tag == "object" else "nextlayerid"
            is_own = each.tag == "object" and each not in self._keys
            if each.tag != "tileset" and (is_own or (each in self._keys and self._keys[each] not in known)):
                self._next[name] = max(self._next[name], int(each.get("id", 0)) + 1)
                new.set(name, str(self._next[name]))

    def _write_cells(self, layer: Layer, was: Rect, now: Rect, style: CellFormat | None) -> None:
        old = self._base.layer(layer.id)
        if old and was == now and self.tilesets.are_as_read and old.cells == layer.cells:
            return
        before = (was, self.tilesets.old_gids.of_layer(old)) if old else None
        after = now, self.tilesets.gids.of_layer(layer)
        write_cells(self._text, self._stored, layer.id, before, after, style or self._stored.cell_format)

    def _drawn_layers(self) -> list[str]:
        """The ids of the layers in the file that rules drew. They stay while a rule set is missing."""
        uses = (layer.rules for layer in self._map.tiles if layer.rules)
        if any(use.rule_set not in self.files.project.rule_sets for use in uses):
            return []
        return [key for key, layer in self._stored.layers.items() if DRAWN in layer.properties]

    def _own_objects(self) -> list[str]:
        """The ids of the objects in the file that an earlier export added."""
        listed = (
            thing
            for layer in self._stored.layers.values()
            if layer.type == "objectgroup"
            for thing in layer.objects
        )
        read = {thing.id for thing in self._base.objects}
        pairs = zip(self.origin.objects, listed, strict=True)
        return [key for key, thing in pairs if own_data.DATA in thing.properties and key not in read]

    def _carries_start(self) -> bool:
        had_one = any(
            thing.type == "start" and own_data.DATA in thing.properties
            for layer in self._stored.layers.values()
            for thing in layer.objects
        )
        start = self.files.project.settings.start
        is_here = start is not None and start.map == self._map.id
        return (had_one and (is_here or self.origin.start is not None)) or has_new_start(
            self.files, self.origin
        )

    def _has_additions(self) -> bool:
        """Whether anything that Tiled has no word for has changed, and goes into the file."""
        base, game_map = self._base, self._map
        is_unpainted = base.overrides.is_empty() and game_map.overrides.is_empty()
        names = (*_OWN_FIELDS, *_OWN_THINGS, *([] if is_unpainted else ["overrides"]))
        is_as_read = all(same(getattr(base, name), getattr(game_map, name)) for name in names)
        return not is_as_read or has_new_start(self.files, self.origin)

    def _own_properties(self, additions: Map | None, is_copy: bool) -> dict[str, str]:
        if additions is None:
            return {}
        project = self.files.project
        records = (
            own_data.all_records(project)
            if self._carries_start()
            else own_data.needed_records(project, additions)
        )
        for path, content in own_data.record_files(project, records):
            self.files.art[path] = content
        return own_data.with_records(
            additions, _OWN_FIELDS | ({"id", "name", "folder", "order"} if is_copy else {"id"}), records
        )


def numbers_in(content: bytes) -> tuple[list[int], list[int]]:
    """Tiled's ids of a map's layers and of its objects, in the file's order. One that has none has 0."""
    text = file_text(content)
    layers, objects = ([_whole(node.get("id")) for node in each] for each in (text.layers(), text.objects()))
    return layers, objects


def _whole(value: Any) -> int:
    with suppress(TypeError, ValueError, OverflowError):
        return int(value)
    return 0


def _numbers(nodes: Mapping[str, Any], earlier: Mapping[str, int], first_free: int) -> ElementNumbers:
    return ElementNumbers(
        {**earlier, **{key: _whole(node.get("id")) for key, node in nodes.items()}}, first_free
    )
