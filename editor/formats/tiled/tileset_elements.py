"""A tileset as Tiled's XML."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from editor.formats.importing.origins import TileNumbers
from editor.formats.tiled import own_data
from editor.formats.tiled.map_elements import ElementNumbers, add_shape
from editor.formats.tiled.tile_numbers import IdOf, id_finder
from editor.formats.tiled.to_xml import add_properties, element
from engine.model.fields import PropertyValue
from engine.model.free_shapes import PIXEL
from engine.model.geometry import OrderedPair
from engine.model.objects import ImagePart
from engine.model.rule_sets import value_number
from engine.model.tiles import MapTile, TerrainSet, Tileset
from engine.scene.objects import to_map


class TilesetLinks(NamedTuple):
    """What a tileset's file says in terms that the tileset does not know."""

    numbers: TileNumbers
    sheet_image: Callable[[str], tuple[str, OrderedPair | None]]  # an asset's file, and its size if known
    image_source: Callable[[ImagePart], str]  # the path of a file that holds just that part
    has_own_data: bool  # whether what Tiled has no word for goes into properties
    colour_key: str | None = None  # what stands for clear in the sheet's file


def tileset_element(
    tileset: Tileset, links: TilesetLinks, more_properties: Mapping[str, PropertyValue], **first: object
) -> Element:
    """`first` are attributes that come before all others."""
    sheet, numbers, id_of = tileset.sheet, links.numbers, id_finder(links.numbers)
    sizes = [part.art_resolution or OrderedPair(1, 1) for part in ([sheet] if sheet else tileset.tiles)]
    width, height = (max((size[axis] for size in sizes), default=1) for axis in (0, 1))
    root = element(
        None,
        "tileset",
        **first,
        name=tileset.name,
        tilewidth=width,
        tileheight=height,
        spacing=(sheet and sheet.spacing) or None,
        margin=(sheet and sheet.margin) or None,
        tilecount=numbers.count_of_ids if sheet else len(numbers.listed),
        columns=numbers.columns,
        objectalignment=None if numbers.alignment == "bottomleft" else numbers.alignment,
        tilerendersize="grid" if tileset.fit_to_cell else None,
    )
    if any(tileset.offset):
        element(root, "tileoffset", x=tileset.offset.x, y=tileset.offset.y)
    add_properties(root, {**tileset.properties, **more_properties})
    if sheet:
        source, size = links.sheet_image(sheet.art_path)
        rows = numbers.count_of_ids // max(1, numbers.columns)
        size = size or sheet.origin_of(OrderedPair(numbers.columns, rows))
        element(root, "image", source=source, trans=links.colour_key, width=size.x, height=size.y)
    for tile in tileset.tiles:
        if (number := id_of(tile.place)) is not None:
            weight = None if tile.weight == 1 else tile.weight
            category = tile.category or next(iter(tile.tags if links.has_own_data else ()), None)
            entry = element(None, "tile", id=number, type=category, probability=weight)
            _fill_tile(entry, tile, links, id_of, has_image=sheet is None, is_value=tileset.holds_values)
            if len(entry) or len(entry.attrib) > 1:
                root.append(entry)
    if tileset.terrains:
        holder = element(root, "wangsets")
        for terrain in tileset.terrains:
            _add_wang_set(holder, terrain, id_of, links.has_own_data)
    return root


def _fill_tile(
    entry: Element, tile: MapTile, links: TilesetLinks, id_of: IdOf, has_image: bool, is_value: bool
) -> None:
    properties = own_data.tile_properties(tile) if links.has_own_data else tile.properties
    add_properties(
        entry, {**properties, own_data.VALUE: value_number(tile.place)} if is_value else properties
    )
    if has_image and tile.art_path and (size := tile.art_resolution):
        source = links.image_source(ImagePart(art_path=tile.art_path, origin=tile.art_origin, size=size))
        element(entry, "image", source=source, width=size.x, height=size.y)
    if tile.shapes:
        group = element(entry, "objectgroup", draworder="index")
        numbered = (re.fullmatch(r"shape-(\d{1,9})", shape.id) for shape in tile.shapes)
        numbers = ElementNumbers({found[0]: int(found[1]) for found in numbered if found})
        for shape in tile.shapes:
            (corner,) = to_map(shape, PIXEL, [(0, 0)])
            add_shape(group, shape, numbers.of(shape.id), corner)
    if frames := [frame for frame in tile.animation if id_of(frame.place) is not None]:
        animation = element(entry, "animation")
        for frame in frames:
            element(animation, "frame", tileid=id_of(frame.place), duration=frame.milliseconds)


def _add_wang_set(parent: Element, terrain: TerrainSet, id_of: IdOf, has_own_data: bool) -> None:
    wang = element(parent, "wangset", name=terrain.name, type=terrain.matches, tile=-1)
    add_properties(wang, own_data.terrain_properties(terrain, id_of) if has_own_data else terrain.properties)
    for kind in terrain.kinds:
        made = element(wang, "wangcolor", name=kind.name, color=kind.colour, tile=-1, probability=kind.weight)
        add_properties(made, kind.properties)
    for tile in terrain.tiles:
        if id_of(tile.place) is not None:
            element(wang, "wangtile", tileid=id_of(tile.place), wangid=",".join(map(str, tile.around)))
