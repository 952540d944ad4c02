"""A Tiled object as one of ours, and Tiled's templates as ours."""

import math
from pathlib import Path

from editor.document.edits.template_edits import template_of
from editor.document.edits.template_links import PROPERTY, SIZE
from editor.formats.importing.files import plain_path
from editor.formats.importing.origins import TemplateOrigin
from editor.formats.tiled.cells import GID_BITS
from editor.formats.tiled.documents import TiledObject
from editor.formats.tiled.map_elements import anchor_share
from editor.formats.tiled.own_data import FIT, restore_fit
from editor.formats.tiled.shapes import read_shape
from editor.formats.tiled.shared_files import Numbered, SharedFiles, find_tile
from engine.model.cells import FLIP_SHIFT
from engine.model.geometry import OrderedPair
from engine.model.objects import MapObject
from engine.model.prefabs import Prefab
from engine.model.tiles import TileChoice

_TEMPLATE_CELL = OrderedPair(16, 16)  # a template belongs to no map
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline")
# What an object overrides by stating it.
_OVERRIDES = {
    "name": ("name",),
    "type": ("category",),
    "category": ("category",),
    "width": (SIZE,),
    "height": (SIZE,),
    "rotation": ("rotation",),
    "visible": ("visible",),
    "opacity": ("opacity",),
    "gid": ("tile", "flip"),
    "text": ("text",),
    **dict.fromkeys(_SHAPES, ("shape", "points")),
}


def read_object(
    given: TiledObject, tilesets: Numbered, left: float, top: float, cell_size: OrderedPair
) -> MapObject:
    """Its place counts from (left, top). A tile that is in none of the tilesets is left out."""
    if not (given.gid & GID_BITS and (found := find_tile(tilesets, given.gid))):
        return restore_fit(read_shape(given, left + given.x, top + given.y, cell_size))
    loaded, _, place = found
    tileset, alignment = loaded.draft.tileset, loaded.alignment.replace("unspecified", "bottomleft")
    natural = tileset.tile(place).art_resolution or cell_size
    width, height = given.width or natural.x, given.height or natural.y
    # A tile object hangs by its anchor and turns about it; ours do both by their top left corner.
    dx = tileset.offset.x * width / natural.x - width * anchor_share(alignment, "left", "right")
    dy = tileset.offset.y * height / natural.y - height * anchor_share(alignment, "top", "bottom")
    cos, sin = math.cos(math.radians(given.rotation)), math.sin(math.radians(given.rotation))
    x, y = round(left + given.x + dx * cos - dy * sin, 6), round(top + given.y + dx * sin + dy * cos, 6)
    tile = TileChoice(tileset=tileset.id, place=place)
    return restore_fit(read_shape(given, x, y, cell_size)).evolve(
        width=width, height=height, tile=tile, flip=given.gid >> FLIP_SHIFT
    )


def read_template(files: SharedFiles, file: Path) -> Prefab:
    """It joins the import's records. Raises FileError."""
    staged, path = files.staged, plain_path(file)
    key = staged.naming.known_as(staged.naming.template_id(path))
    if key not in staged.templates:
        document = files.template(file)
        use = document.tileset
        tilesets = [(use.firstgid, files.tileset(use, file, _TEMPLATE_CELL))] if use else []
        thing = read_object(document.object, tilesets, 0, 0, _TEMPLATE_CELL)
        thing = thing.swap(properties=files.typed(thing.properties))
        for _, loaded in tilesets:
            loaded.draft.wanted = True
        template = template_of(thing, file.stem[:200], _TEMPLATE_CELL, key)
        staged.records[Prefab, key] = template
        staged.templates[key] = TemplateOrigin(path.as_posix(), template, staged.sources.contents[path])
    return staged.templates[key].record


def linked(thing: MapObject, stated: TiledObject, template: Prefab) -> MapObject:
    """`stated` is the object as its map has it, without what the template lends."""
    paths = {path for name in stated.model_fields_set for path in _OVERRIDES.get(name, ())}
    paths |= {"fit" if name == FIT else PROPERTY + name for name in stated.properties}
    pattern = template.pattern
    assert isinstance(pattern, MapObject)
    if "gid" in stated.model_fields_set and (thing.width, thing.height) != (pattern.width, pattern.height):
        paths.add(SIZE)  # that of its own tile
    name = thing.name if "name" in paths else pattern.name
    return thing.swap(name=name, template=template.id, overridden=tuple(sorted(paths)))
