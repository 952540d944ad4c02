"""A map that was made here, as TMX."""

import re
from collections.abc import Callable

from editor.formats.numbering import GlobalIds
from editor.formats.tiled import own_data
from editor.formats.tiled.map_elements import ElementNumbers, MapElements
from editor.formats.tiled.own_elements import add_own_layers
from editor.formats.tiled.patching.cell_text import as_base64
from editor.formats.tiled.patching.map_file import WrittenMap
from editor.formats.tiled.to_xml import add_properties, element, encode
from editor.formats.tiled.write_tileset import art_file
from engine.model.fields import PropertyValue
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, BaseLayer, Depth, ImageLayer, LayerGroup, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import ImagePart, MapObject
from engine.model.project import Project


class MapWriter:
    """It is its own `MapLinks`."""

    is_infinite, corner = False, ORIGIN

    def __init__(
        self,
        project: Project,
        game_map: Map,
        ids: GlobalIds,
        source_of: Callable[[str], str],
        template_path: Callable[[str], str | None],
    ) -> None:
        """`source_of` gives the file of a tileset, and `template_path` that of a template, if it has one."""
        self._project, self._map, self._ids, self._source_of = project, _unstretched(game_map), ids, source_of
        self.layer_numbers, self.object_numbers = ElementNumbers(), ElementNumbers(_numbers_as_read(game_map))
        self._template_path = template_path
        self.art: dict[str, bytes | None] = {}  # one that is missing has no content

    def gid_of(self, tileset_id: str, place: OrderedPair, flip: int) -> int:
        return self._ids.of(tileset_id, place, flip)

    def alignment_of(self, tileset_id: str) -> str:
        return "bottomleft"

    def image_source(self, image: ImagePart) -> str:
        name, self.art[name] = art_file(self._project, image.art_path, image.origin, image.size)
        return name

    def colour_key(self, image: ImagePart) -> str | None:
        return None

    def template_source(self, template_id: str) -> str | None:
        return self._template_path(template_id)

    def own_properties(self, part: AnyLayer | MapObject) -> dict[str, PropertyValue]:
        return own_data.part_properties(part)

    def written(self, with_database: bool) -> WrittenMap:
        """The TMX. It adds to `art` the files of its objects and records."""
        project, game_map, ids = self._project, self._map, self._ids
        first_picture = ids.firsts[-1] + max(1, ids.tilesets[-1].count) if ids.firsts else 1
        elements = MapElements(project, game_map, self, first_picture)
        root = elements.root()
        records = (
            own_data.all_records(project) if with_database else own_data.needed_records(project, game_map)
        )
        add_properties(
            root,
            {**game_map.properties, **own_data.with_records(game_map, own_data.MAP_FIELDS, records)},
            elements.number_of,
        )
        for first, each in zip(ids.firsts, ids.tilesets, strict=True):
            element(root, "tileset", firstgid=first, source=self._source_of(each.tileset.id))
        after_tilesets = len(root)
        elements.add_layers(root, _by_depth(game_map, None))
        for made, key in elements.keys.items():
            if (layer := game_map.layer(str(key))) and (data := made.find("data")) is not None:
                data.attrib = {"encoding": "base64", "compression": "zlib"}
                data.text = as_base64(ids.of_layer(layer), "zlib")
        add_own_layers(root, elements, self, game_map, project.settings)
        if (pictures := elements.picture_tileset()) is not None:
            root.insert(after_tilesets, pictures)
        root.set("nextlayerid", str(len(self.layer_numbers.known) + 1))
        root.set("nextobjectid", str(max(self.object_numbers.known.values(), default=0) + 1))
        self.art |= dict(own_data.record_files(project, records))
        layers = (each for each in root.iter() if each.tag in ("layer", "objectgroup", "imagelayer", "group"))
        keys = (
            tuple(str(elements.keys.get(each, "")) for each in parts)
            for parts in (layers, root.iter("object"))
        )
        return WrittenMap(encode(root), next(keys), next(keys))


def _numbers_as_read(game_map: Map) -> dict[str, int]:
    """Objects that came from an earlier export keep Tiled's ids, by which other files may know them."""
    numbered = (
        re.fullmatch(r"object-([1-9]\d{0,8})-\w{6}", thing.id) for thing in reversed(game_map.objects)
    )
    return {key: number for number, key in {int(found[1]): found[0] for found in numbered if found}.items()}


def _by_depth(game_map: Map, group: str | None) -> list[AnyLayer]:
    """Tiled draws layers in their order alone. A group goes where the lowest of its members does."""
    depths = list(Depth)
    runs = [
        [layer, *(_by_depth(game_map, layer.id) if isinstance(layer, LayerGroup) else ())]
        for layer in game_map.members(group)
    ]
    runs.sort(
        key=lambda run: min(
            (depths.index(each.depth) for each in run if not isinstance(each, LayerGroup)), default=0
        )
    )
    return [layer for run in runs for layer in run]


def _unstretched(game_map: Map) -> Map:
    """Tiled cannot stretch an image layer, so such a one becomes an object."""
    layers, objects = list(game_map.all_layers), list(game_map.objects)
    for index, layer in enumerate(layers):
        if isinstance(layer, ImageLayer) and layer.image and layer.size:
            layers[index] = ObjectLayer(
                **{name: getattr(layer, name) for name in (*BaseLayer.model_fields, "depth")}
            )
            picture = MapObject(
                id=layer.id, name=layer.name, position=ORIGIN, image=layer.image, layer=layer.id
            )
            objects.append(picture.evolve(width=layer.size.x, height=layer.size.y))
    if len(objects) == len(game_map.objects):
        return game_map
    return game_map.swap(objects=tuple(objects), **layer_fields(layers))
