"""What Tiled has no word for travels in properties whose names start with `tilewright:`.

Both directions are here, so that they cannot drift apart.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from editor.formats.importing.files import locate
from editor.formats.importing.properties import whole_number
from editor.formats.importing.staged import StagedImport
from editor.media.media_files import decode_font, decode_sound
from engine.model.actors import Marker, Placement
from engine.model.fields import Kind, PropertyValue
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import Edges, OrderedPair
from engine.model.ids import Named
from engine.model.layers import AnyLayer, Layer, LayerGroup
from engine.model.maps import Map
from engine.model.media import Font, Sound
from engine.model.objects import STRETCHED, MapObject
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.references import Use, rewrite, targets, uses
from engine.model.scripts import CellEvent
from engine.model.settings import Settings
from engine.model.tiles import MapTile, TerrainSet
from engine.storage.layout import is_asset
from engine.storage.migrations import current_format, migrated

PREFIX = "tilewright:"
DATA, RECORDS, DEPTH, EDGES = (PREFIX + name for name in ("data", "records", "depth", "edges"))
IN_GAME = PREFIX + "in_game"  # stated only where it differs from the layer's visibility
UNDERFOOT = PREFIX + "underfoot"  # stated only where it is off
FIT = PREFIX + "fit"  # stated only where an object's picture is not stretched
VALUE = PREFIX + "value"  # the number of a tile that is a value, by which it keeps its place
PASSABILITY, REGION = "passability", "region"
THING_CLASSES: dict[str, type[Placement | Marker | CellEvent]] = {
    "entity": Placement,
    "marker": Marker,
    "event": CellEvent,
}

# Each names what does not travel this way, so that a new table or field does with no change here.
_CARRIED = tuple(kind for kind in TABLES if kind not in (Kind.MAP, Kind.TILESET, *FOR_TESTING))
_TILE_FIELDS = set(MapTile.model_fields) - {
    *("place", "passability", "animation", "weight", "properties"),
    *("art_path", "art_resolution", "art_origin", "shapes"),
}
MAP_FIELDS = set(Map.model_fields) - {
    *("width", "height", "cell_size", "background", "draw_order", "category", "properties", "tilesets"),
    *("actors", "markers", "events", "objects", "tiles", "overrides"),
    *("object_layers", "image_layers", "groups", "layer_order", "parallax_origin", "infinite"),
}
SETTINGS_FIELDS = set(Settings.model_fields) - {"id", "name", "start"}  # a project keeps its own identity


def pack(record: Record, *, only: set[str] | None = None, without: set[str] | None = None) -> str:
    """Some of a record's fields as the text of a property. Defaults are left out."""
    fields = record.model_dump(mode="json", include=only, exclude=without, exclude_defaults=True)
    return json.dumps(fields, ensure_ascii=False)


def unpack(properties: Mapping[str, PropertyValue], name: str = DATA) -> dict[str, Any]:
    """The fields in one such property, or none if it is absent. Raises ValueError."""
    try:
        fields = json.loads(str(properties.get(name, "{}")))
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise ValueError(f"the property “{name}” is damaged")
    return fields


def designers_own(properties: Mapping[str, PropertyValue]) -> FrozenMap[str, PropertyValue]:
    return FrozenMap({name: value for name, value in properties.items() if not name.startswith(PREFIX)})


def tile_properties(tile: MapTile) -> dict[str, PropertyValue]:
    properties = dict(tile.properties)
    if tile.passability is not None:
        properties[PASSABILITY] = tile.passability
    if tile.passability is not None or tile.model_dump(include=_TILE_FIELDS, exclude_defaults=True):
        properties[DATA] = pack(tile, only=_TILE_FIELDS)
    return properties


def restore_tile(tile: MapTile) -> MapTile:
    """The reverse of `tile_properties`."""
    if DATA not in tile.properties:
        return tile
    stated = {name: value for name, value in unpack(tile.properties).items() if name in _TILE_FIELDS}
    passability = whole_number(tile.properties.get(PASSABILITY))
    if tile.category in stated.get("tags", ())[:1]:  # a tile with no class goes out with its first tag as one
        stated.setdefault("category", "")
    properties = designers_own(tile.properties).without(PASSABILITY)
    return tile.evolve(**stated, passability=passability, properties=properties)


def terrain_properties(
    terrain: TerrainSet, id_of: Callable[[OrderedPair], int | None]
) -> dict[str, PropertyValue]:
    """A Wang set has no word for whose a tile is, nor for kinds that join."""
    centres = {id_of(tile.place): tile.centre for tile in terrain.tiles if tile.centre}
    joins = [kind.joins for kind in terrain.kinds]
    own = {DATA: json.dumps({"centres": centres, "joins": joins})} if centres or any(joins) else {}
    return {**terrain.properties, **own}


def part_properties(part: AnyLayer | MapObject) -> dict[str, PropertyValue]:
    """What Tiled's layers and objects do not have."""
    if isinstance(part, MapObject):
        return {} if part.fit == STRETCHED else {FIT: pack(part.fit)}
    return _layer_properties(part)


def restore_fit(thing: MapObject) -> MapObject:
    """The reverse of `part_properties`. Raises ValueError."""
    if FIT not in thing.properties:
        return thing
    return thing.evolve(fit=unpack(thing.properties, FIT), properties=thing.properties.without(FIT))


def _layer_properties(layer: AnyLayer) -> dict[str, PropertyValue]:
    properties: dict[str, PropertyValue] = {} if layer.in_game == layer.visible else {IN_GAME: layer.in_game}
    if isinstance(layer, Layer) and not layer.underfoot:
        properties[UNDERFOOT] = False
    return properties if isinstance(layer, LayerGroup) else properties | {DEPTH: layer.depth.value}


def edges_text(edges: Edges) -> str:
    return ", ".join(str(mark.name).lower() for mark in edges)


def parse_edges(text: PropertyValue) -> Edges:
    try:
        return Edges(sum({Edges[name.strip().upper()] for name in str(text).split(",") if name.strip()}))
    except KeyError as error:
        raise ValueError(f"{error} in the property “{EDGES}” is no edge mark") from None


def needed_records(project: Project, *roots: Record) -> list[Named]:
    """The records of the database that the roots refer to, however indirectly."""
    found: dict[tuple[Kind, str], Named] = {}
    waiting = list(roots)
    while waiting:
        for use in uses(waiting.pop()):
            key = use.kind, use.target
            if use.kind in _CARRIED and key not in found and project.has(*key):
                found[key] = project.all_of(use.kind)[use.target]
                waiting.append(found[key])
    return sorted(found.values(), key=lambda record: record.id)


def all_records(project: Project) -> list[Named]:
    """Nothing refers to a language or to an event that runs by itself, and yet they are part of the game."""
    return [record for kind in _CARRIED for _, record in sorted(project.all_of(kind).items())]


def record_files(project: Project, records: list[Named]) -> Iterator[tuple[str, bytes | None]]:
    """Their art, sounds and fonts. A file that is missing has no content."""
    for record in records:
        yield from ((path, project.assets.get(path)) for path in sorted(targets(record, Kind.ASSET)) if path)


def with_records(holder: Record, fields: set[str], records: list[Named]) -> dict[str, str]:
    """The properties of a map's or tileset's file: some of its fields, and records of the database."""
    # A template of an object has a file of its own.
    records = [each for each in records if not isinstance(getattr(each, "pattern", None), MapObject)]
    tables = {kind: [json.loads(pack(r)) for r in records if type(r) is TABLES[kind][1]] for kind in _CARRIED}
    filled = {kind: table for kind, table in tables.items() if table}
    packed = json.dumps({"format": current_format(), **filled}, ensure_ascii=False)
    return {DATA: pack(holder, only=fields), RECORDS: packed}


def format_of(properties: Mapping[str, PropertyValue]) -> int:
    """The one that a map or tileset with these properties was exported in. Raises ValueError."""
    version = unpack(properties, RECORDS).get("format", 1)
    if version not in range(1, current_format() + 1):
        raise ValueError("it was exported by a newer Tilewright")
    return int(version)


def _records_in(properties: Mapping[str, PropertyValue]) -> Iterator[Named]:
    tables, version = unpack(properties, RECORDS), format_of(properties)
    for kind in _CARRIED:
        if not isinstance(listed := tables.get(kind, []), list):
            raise ValueError(f"the property “{RECORDS}” is damaged")
        held = TABLES[kind][1]
        yield from (held.model_validate(migrated(held, fields, version)) for fields in listed)


def take_records(staged: StagedImport, file: Path, properties: Mapping[str, PropertyValue]) -> None:
    """Their files lie beside the exported one, under the paths that they had in their project."""

    def bring(use: Use) -> str:
        if use.kind is not Kind.ASSET or not use.target:
            return use.target
        holder = use.trail[-1]
        if not isinstance(holder, Sound | Font):
            return staged.art(locate(file, use.target), file).path
        if not is_asset(use.target):
            raise ValueError(f"“{use.target}” in the property “{RECORDS}” lies outside the export's assets")
        decode = decode_sound if isinstance(holder, Sound) else decode_font
        return staged.copy_of(locate(file, use.target), file, use.target, decode)

    for record in _records_in(properties):
        staged.records[type(record), record.id] = rewrite(record, bring)
