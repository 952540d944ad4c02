"""What a map or tileset has here beyond what its file gives, as JSON.

It has the shape of the record's own file in a project, with only the fields and entries that differ.
"""

import json
from typing import Any

from editor.document.blocks import grid_of, read_whole, whole
from editor.document.edits.copies import shifted
from editor.document.edits.template_links import PROPERTY
from editor.formats.importing.origins import Origins
from editor.formats.importing.properties import first_cell
from editor.formats.tiled.cells import assemble
from engine.model.free_shapes import FreeShape, Point
from engine.model.frozen import Record, same
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.layer_tree import LAYER_FIELDS
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.prefabs import Prefab
from engine.model.reframings import Reframing
from engine.model.tiles import MapTile, Tileset
from engine.scene.draw import Rect

Fields = dict[str, Any]

FILE, FINGERPRINT, FRAME, REMOVED = "file", "fingerprint", "frame", "removed"
_WITHOUT = "without"  # the properties of its template that an object lacks
_WHOLE = "whole"  # a map that stands in for what its file gives
_THINGS = ("actors", "markers", "events")  # these are stored whole
_IN_THE_FILE = (*LAYER_FIELDS.values(), "objects")  # the file says which of these there are
# The file has the last word on these, even where it rounds them.
_OF_MAPS = {
    "id",
    "width",
    "height",
    "tilesets",
    "renumbered",
    "layer_order",
    "parallax_origin",
    "properties",
    "file_stem",
    "infinite",
}
_OF_ENTRIES = {"group", "offset", "cells", "layer", "tile", "image", "flip", *FreeShape.model_fields} - {
    "visible"
}


def _differing(read: Record, record: Record, but: set[str]) -> Fields:
    names = [name for name in type(record).model_fields if name not in but]
    names = [name for name in names if not same(getattr(read, name), getattr(record, name))]
    brief = record.model_dump(mode="json", include=set(names), exclude_defaults=True) if names else {}
    return {
        name: brief[name] if name in brief else record.model_dump(mode="json", include={name})[name]
        for name in names
    }


def map_additions(read: Map, game_map: Map) -> Fields:
    """`read` is what the map's file gives."""
    is_unpainted = read.overrides.is_empty() and game_map.overrides.is_empty()
    fields = _differing(read, game_map, {*_OF_MAPS, *_THINGS, *_IN_THE_FILE, *["overrides"] * is_unpainted})
    removed: list[str] = []
    for name in _IN_THE_FILE:
        own = {entry.id: entry for entry in getattr(read, name)}
        changes = (
            (entry.id, _of_entry(own[entry.id], entry))
            for entry in getattr(game_map, name)
            if entry.id in own
        )
        if entries := [{"id": key, **change} for key, change in changes if change]:
            fields[name] = entries
    for name in _THINGS:
        own = {thing.id: thing for thing in getattr(read, name)}
        if things := [thing for thing in getattr(game_map, name) if not same(own.pop(thing.id, None), thing)]:
            fields[name] = [thing.model_dump(mode="json", exclude_defaults=True) for thing in things]
        removed += own
    return fields | ({REMOVED: removed} if removed else {})


def all_that_differs(read: Map, game_map: Map) -> Fields:
    """For a map whose file cannot be written. It is kept whole once it differs in what only that can say."""
    if read.size == game_map.size:
        fields = map_additions(read, game_map)
        if same(with_map_additions(read, fields), game_map):
            return fields
    return {_WHOLE: game_map.model_dump(mode="json", exclude_defaults=True)}


def _of_entry(read: Record, entry: Record) -> Fields:
    """If its template has a file, the map's says what is overridden, but cannot take a property away."""
    if not (isinstance(read, MapObject) and isinstance(entry, MapObject) and read.template):
        return _differing(read, entry, _OF_ENTRIES)
    lacking = [name for name in read.properties if name not in entry.properties]
    return _differing(read, entry, {*_OF_ENTRIES, "overridden"}) | ({_WITHOUT: lacking} if lacking else {})


def _changed_entry(read: Record, change: Fields) -> Record:
    entry = read.evolve(**{name: value for name, value in change.items() if name != _WITHOUT})
    if not (isinstance(entry, MapObject) and _WITHOUT in change):
        return entry
    lent = [str(name) for name in change[_WITHOUT] if f"{PROPERTY}{name}" not in entry.overridden]
    return entry.evolve(
        properties={name: value for name, value in entry.properties.items() if name not in lent},
        overridden=sorted([*entry.overridden, *(PROPERTY + name for name in lent)]),
    )


def with_map_additions(read: Map, additions: Fields) -> Map:
    """What they say of a layer or an object that the file no longer has is passed over. Raises ValueError."""
    if _WHOLE in additions:
        return Map.model_validate(additions[_WHOLE]).swap(id=read.id)
    apart = FILE, FINGERPRINT, FRAME, REMOVED, "overrides"
    fields = {name: value for name, value in additions.items() if name not in apart}
    frame = frame_in(additions) or Rect(*first_cell(read), *read.size)
    shift = (
        OrderedPair(frame.x - first_cell(read).x, frame.y - first_cell(read).y)
        if FRAME in additions
        else ORIGIN
    )
    for name in _IN_THE_FILE:
        if name in fields:
            changes = {entry.get("id"): entry for entry in _entries(fields, name)}
            fields[name] = tuple(
                _changed_entry(entry, changes[entry.id]) if entry.id in changes else entry
                for entry in getattr(read, name)
            )
    removed = set(map(str, additions.get(REMOVED, ())))
    for name in _THINGS:
        own = {thing.id: thing for thing in getattr(read, name) if thing.id not in removed}
        added = getattr(read.evolve(**{name: _entries(fields, name)}), name) if name in fields else ()
        own |= {thing.id: thing if shift == ORIGIN else shifted(thing, *shift) for thing in added}
        fields[name] = tuple(own.values())
    if "overrides" in additions:
        stored = _Overrides(cells=additions["overrides"]).cells
        fields["overrides"] = grid_of(
            assemble([(whole(stored).moved(*shift), read_whole(stored))], whole(read.overrides))
        )
    game_map = read.evolve(**fields)
    if shift == ORIGIN:
        return game_map
    step = Reframing(was=OrderedPair(frame.width, frame.height), size=read.size, shift=shift)
    return game_map.swap(reframings=(*game_map.reframings, step))


def tell_only_of_resizes(content: bytes) -> bool:
    """Such additions serve to move the cells that our other files name, and are of no use without those."""
    return set(json.loads(content)) - {"format", FILE, FINGERPRINT} == {"reframings"}


class _Overrides(Record):
    cells: Grid


class _Frame(Record):
    frame: tuple[int, int, int, int]


def frame_in(additions: Fields) -> Rect | None:
    """The cells of an infinite map that its additions count from. Raises ValueError."""
    return Rect(*_Frame(frame=additions[FRAME]).frame) if FRAME in additions else None


def _entries(fields: Fields, name: str) -> list[Fields]:
    entries = fields[name]
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise ValueError(f"“{name}” should be a list of objects")
    return entries


def tileset_additions(read: Tileset, tileset: Tileset) -> Fields:
    """`read` is what the tileset's file gives."""
    fields = _differing(read, tileset, {"id", "tiles"})
    places = sorted({tile.place for tile in (*read.tiles, *tileset.tiles)}, key=lambda place: place[::-1])
    changes = ((place, _of_tile(read.stored(place), tileset.stored(place))) for place in places)
    tiles = [{"place": list(place), **change} for place, change in changes if change]
    return fields | ({"tiles": tiles} if tiles else {})


def _of_tile(read: MapTile, tile: MapTile) -> Fields:
    """Reading gives a tile its class as a tag too, and its shapes other ids."""
    if list(map(_as_in_a_file, read.shapes)) == list(map(_as_in_a_file, tile.shapes)):
        read = read.swap(shapes=tile.shapes)
    return _differing(read, tile, set() if tile.tags else {"tags"})


def _as_in_a_file(shape: FreeShape) -> FreeShape:
    return shape.swap(id="", shift=Point(x=round(shape.shift.x, 4), y=round(shape.shift.y, 4)))


def with_tileset_additions(read: Tileset, additions: Fields) -> Tileset:
    """Raises ValueError."""
    fields = {name: value for name, value in additions.items() if name not in (FILE, FINGERPRINT)}
    if "tiles" in fields:
        tiles = {tile.place: tile for tile in read.tiles}
        for entry in _entries(fields, "tiles"):
            blank = MapTile.model_validate({"place": entry.get("place")})
            tiles[blank.place] = read.stored(blank.place).evolve(**entry)
            if tiles[blank.place] == blank:
                del tiles[blank.place]
        fields["tiles"] = tuple(tiles.values())
    return read.evolve(**fields)


def with_template_additions(read: Prefab, own: Prefab, origins: Origins) -> Prefab:
    """Its file has the last word but on its name and its fit, unless it has art that no file can have."""
    pattern, stated = own.pattern, read.pattern
    if not (isinstance(pattern, MapObject) and isinstance(stated, MapObject)) or pattern.image:
        return own
    if pattern.tile and all(each.id != pattern.tile.tileset for each in origins.tilesets.values()):
        return own
    return read.swap(name=own.name, content=read.content.swap(objects=(stated.swap(fit=pattern.fit),)))
