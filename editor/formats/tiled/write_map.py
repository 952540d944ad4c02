"""A map as TMX."""

import base64
import itertools
import zlib
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

import numpy as np

from editor.document.blocks import Cells, read_whole
from editor.document.edits.map_edits import PART_FIELDS, area_of
from editor.formats.numbering import GlobalIds
from editor.formats.tiled import own_data
from editor.formats.tiled.to_xml import add_properties, element, encode, text_of
from editor.formats.tiled.write_tileset import art_file
from engine.model.cells import FLIP_SHIFT, REGION_BITS, unpack_override, unpack_region
from engine.model.fields import PropertyValue
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import ArtLayer, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.objects import ImagePart, MapObject, ObjectText
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.objects import to_map
from engine.scene.projection import cell_rect


class MapWriter:
    def __init__(self, project: Project, game_map: Map, ids: GlobalIds) -> None:
        self._project = project
        self._map = game_map
        self._ids = ids
        self._layer_ids, self._object_ids = itertools.count(1), itertools.count(1)
        self._art: dict[str, bytes | None] = {}
        # Pictures that are not tiles go out as a collection of images after the map's own tilesets.
        self._first_picture = ids.firsts[-1] + max(1, ids.tilesets[-1].count) if ids.firsts else 1
        self._pictures: dict[str, OrderedPair] = {}

    def files(self) -> Iterator[tuple[str, bytes | None]]:
        """The TMX, and the files of its objects and records. One that is missing has no content."""
        game_map = self._map
        root = element(
            None,
            "map",
            version="1.8",
            orientation="orthogonal",
            renderorder=game_map.draw_order,
            width=game_map.width,
            height=game_map.height,
            tilewidth=game_map.cell_size.x,
            tileheight=game_map.cell_size.y,
            infinite=False,
            backgroundcolor=game_map.background,
            parallaxoriginx=game_map.parallax_origin.x or None,
            parallaxoriginy=game_map.parallax_origin.y or None,
        )
        if game_map.id == own_data.first_map(self._project):
            records = own_data.all_records(self._project)
        else:
            records = own_data.needed_records(self._project, game_map)
        own = own_data.with_records(game_map, own_data.MAP_FIELDS, records)
        add_properties(root, {**game_map.properties, **own})
        for first, ids in zip(self._ids.firsts, self._ids.tilesets, strict=True):
            element(root, "tileset", firstgid=first, source=f"{ids.tileset.id}.tsx")
        after_tilesets = len(root)
        for layer in game_map.art_layers():
            self._add_layer(root, layer)
        own_layers = len(root)
        self._add_loose_objects(root)
        self._add_things(root)
        self._add_overrides(root)
        for group in root[own_layers:]:
            if not len(group):
                root.remove(group)
        if self._pictures:
            root.insert(after_tilesets, self._picture_tileset())
        root.set("nextlayerid", str(next(self._layer_ids)))
        root.set("nextobjectid", str(next(self._object_ids)))
        yield f"{game_map.id}.tmx", encode(root)
        yield from self._art.items()
        yield from own_data.record_files(self._project, records)

    def _add_layer(self, root: Element, layer: ArtLayer) -> None:
        def add(tag: str, **more: object) -> Element:
            place = {"offsetx": layer.offset.x or None, "offsety": layer.offset.y or None}
            look = {"visible": layer.visible, "opacity": layer.opacity, "tintcolor": layer.tint}
            more |= {"locked": layer.locked or None, "class": layer.category or None}
            if layer.has_parallax:
                more |= {"parallaxx": layer.parallax.x, "parallaxy": layer.parallax.y}
            made = element(root, tag, id=next(self._layer_ids), name=layer.name, **place, **look, **more)
            unusual = {own_data.IN_GAME: layer.in_game} if layer.in_game != layer.visible else {}
            if isinstance(layer, Layer) and not layer.underfoot:
                unusual[own_data.UNDERFOOT] = False
            add_properties(made, {**layer.properties, own_data.DEPTH: layer.depth.value, **unusual})
            return made

        if isinstance(layer, Layer):
            made = add("layer", width=self._map.width, height=self._map.height)
            packed = zlib.compress(self._ids.of_layer(layer).astype("<u4").tobytes())
            data = element(made, "data", encoding="base64", compression="zlib")
            data.text = base64.b64encode(packed).decode()
        elif isinstance(layer, ObjectLayer):
            order = "index" if layer.draw_order == "as_listed" else None
            group = add("objectgroup", color=layer.colour, draworder=order)
            for thing in self._map.objects:
                if thing.layer == layer.id:
                    self._add_object(group, thing)
        elif layer.image and layer.size:  # Tiled cannot stretch an image layer
            size = {"width": layer.size.x, "height": layer.size.y}
            picture = MapObject(id=layer.id, name=layer.name, position=ORIGIN, image=layer.image).evolve(
                **size
            )
            self._add_object(add("objectgroup"), picture)
        else:
            made = add("imagelayer", repeatx=layer.repeat_across or None, repeaty=layer.repeat_down or None)
            if image := layer.image:
                element(made, "image", source=self._add_art(image), width=image.size.x, height=image.size.y)

    def _add_art(self, image: ImagePart) -> str:
        name, content = art_file(self._project, image.art_path, image.origin, image.size)
        self._art[name] = content
        return name

    def _group(self, root: Element, name: str) -> Element:
        return element(root, "objectgroup", id=next(self._layer_ids), name=name, draworder="index")

    def _add_loose_objects(self, root: Element) -> None:
        homes = {layer.id for layer in self._map.object_layers}
        if loose := [thing for thing in self._map.objects if thing.layer not in homes]:
            group = self._group(root, "Objects")
            for thing in loose:
                self._add_object(group, thing)

    def _add_object(self, group: Element, thing: MapObject) -> None:
        gid, anchor = 0, (0.0, 0.0)
        if thing.tile and (gid := self._ids.of(thing.tile.tileset, thing.tile.place, thing.flip)):
            tileset = self._project.tilesets[thing.tile.tileset]
            natural = tileset.tile(thing.tile.place).art_resolution or self._map.cell_size
            left = -tileset.offset.x * thing.width / natural.x
            anchor = left, thing.height * (1 - tileset.offset.y / natural.y)
        elif thing.image:
            name = self._add_art(thing.image)
            self._pictures[name] = thing.image.size
            gid = thing.flip << FLIP_SHIFT | self._first_picture + list(self._pictures).index(name)
            anchor = 0, thing.height
        ((x, y),) = to_map(thing, self._map.cell_size, [anchor])
        made = element(
            group,
            "object",
            id=next(self._object_ids),
            name=thing.name,
            type=thing.category or None,
            gid=gid or None,
            x=round(x, 6),
            y=round(y, 6),
            width=thing.width or None,
            height=thing.height or None,
            rotation=thing.rotation or None,
            opacity=None if thing.opacity == 1 else thing.opacity,
            visible=None if thing.visible else False,
        )
        add_properties(made, thing.properties)
        if thing.points:
            points = " ".join(f"{text_of(point.x)},{text_of(point.y)}" for point in thing.points)
            element(made, thing.shape, points=points)
        elif thing.shape == "text":
            element(made, "text", **_text_settings(thing.text)).text = text_of(thing.text.words)
        elif thing.shape != "rectangle":
            element(made, thing.shape)

    def _add_cells(
        self, group: Element, name: str, category: str, cells: Rect, properties: Mapping[str, PropertyValue]
    ) -> None:
        box = cell_rect(self._map, cells)
        made = element(group, "object", id=next(self._object_ids), name=name, type=category, **box._asdict())
        add_properties(made, properties)

    def _add_things(self, root: Element) -> None:
        group, settings = self._group(root, "Entities and events"), self._project.settings
        for category, kind in own_data.THING_CLASSES.items():
            for thing in getattr(self._map, PART_FIELDS[kind]):
                data = own_data.pack(thing, without={"name", "position", "size", "properties"})
                properties = {**getattr(thing, "properties", {}), own_data.DATA: data}
                self._add_cells(group, thing.name, category, area_of(thing), properties)
        if settings.start and settings.start.map == self._map.id:
            properties = {own_data.DATA: own_data.pack(settings, only=own_data.SETTINGS_FIELDS)}
            self._add_cells(group, "Start", "start", Rect(*settings.start.position, 1, 1), properties)

    def _add_overrides(self, root: Element) -> None:
        group = self._group(root, "Passability")
        overrides = read_whole(self._map.overrides)
        for cells, override in _rectangles(overrides & ~np.uint32(REGION_BITS)):
            passability, edges = unpack_override(override)
            properties: dict[str, PropertyValue] = {own_data.DATA: "{}"}
            if passability is not None:
                properties[own_data.PASSABILITY] = passability
            if edges is not None:
                properties[own_data.EDGES] = own_data.edges_text(edges)
            self._add_cells(group, "", own_data.PASSABILITY, cells, properties)
        if (regions := unpack_region(overrides)).any():
            group = self._group(root, "Regions")
            for cells, region in _rectangles(regions):
                properties = {own_data.DATA: "{}", own_data.REGION: region}
                self._add_cells(group, "", own_data.REGION, cells, properties)

    def _picture_tileset(self) -> Element:
        width, height = map(max, zip(*self._pictures.values(), strict=True))
        cut = {"tilewidth": width, "tileheight": height, "columns": 0}
        tileset = element(None, "tileset", firstgid=self._first_picture, name="Pictures", **cut)
        for number, (name, size) in enumerate(self._pictures.items()):
            element(element(tileset, "tile", id=number), "image", source=name, width=size.x, height=size.y)
        return tileset


def _text_settings(text: ObjectText) -> dict[str, object]:
    """Those that are not as Tiled assumes."""
    names = {
        "font": "fontfamily",
        "size": "pixelsize",
        "colour": "color",
        "across": "halign",
        "down": "valign",
    }
    stated = text.model_dump(exclude_defaults=True, exclude={"words"})
    return {names.get(name, name): "center" if value == "centre" else value for name, value in stated.items()}


def _rectangles(cells: Cells) -> Iterator[tuple[Rect, int]]:
    """The cells that are not 0, as runs of equal ones that grow downwards while the next row has the same."""
    growing: dict[tuple[int, int, int], int] = {}  # the top row of each run
    width = cells.shape[1]
    for y, row in enumerate((*cells, np.zeros(width, np.uint32))):
        cuts = [0, *(np.flatnonzero(row[1:] != row[:-1]) + 1).tolist(), width]
        runs = [(left, right, int(row[left])) for left, right in itertools.pairwise(cuts) if row[left]]
        below = {run: growing.pop(run, y) for run in runs}
        for (left, right, value), top in growing.items():
            yield Rect(left, top, right - left, y - top), value
        growing = below
