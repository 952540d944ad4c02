"""What Tiled has no word for travels in properties whose names start with `tilewright:`.

Both directions are here, so that they cannot drift apart.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from editor.formats.importing.files import locate
from editor.formats.importing.haul import Haul, whole_number
from engine.model.actors import Marker, Placement
from engine.model.fields import Kind, PropertyValue
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import Edges, OrderedPair
from engine.model.ids import Named
from engine.model.project import TABLES, Project
from engine.model.references import rewrite, uses
from engine.model.scripts import CellEvent
from engine.model.tiles import MapTile, TerrainSet
from engine.storage.canonical import FORMAT

PREFIX = "tilewright:"
DATA, RECORDS, DEPTH, EDGES = (PREFIX + name for name in ("data", "records", "depth", "edges"))
PASSABILITY = "passability"
THING_CLASSES: dict[str, type[Placement | Marker | CellEvent]] = {
    "entity": Placement,
    "marker": Marker,
    "event": CellEvent,
}

_CARRIED = (Kind.EVENT, Kind.SWITCH, Kind.CHARACTER, Kind.SPRITE)
_TILE_FIELDS = {"description", "edges", "specials", "tags"}


def pack(record: Record, *, only: set[str] | None = None, without: set[str] | None = None) -> str:
    return json.dumps(
        record.model_dump(mode="json", include=only, exclude=without, exclude_defaults=True),
        ensure_ascii=False,
    )


def unpack(properties: Mapping[str, PropertyValue], name: str = DATA) -> dict[str, Any]:
    try:
        fields = json.loads(str(properties.get(name, "{}")))
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise ValueError(f"the property “{name}” is damaged")
    return fields


def theirs(properties: Mapping[str, PropertyValue]) -> FrozenMap[str, PropertyValue]:
    """The designer's own properties."""
    return FrozenMap({name: value for name, value in properties.items() if not name.startswith(PREFIX)})


def tile_properties(tile: MapTile) -> dict[str, PropertyValue]:
    properties = dict(tile.properties)
    if tile.passability is not None:
        properties[PASSABILITY] = tile.passability
    if tile.passability is not None or tile.model_dump(include=_TILE_FIELDS, exclude_defaults=True):
        properties[DATA] = pack(tile, only=_TILE_FIELDS)
    return properties


def restore_tile(tile: MapTile) -> MapTile:
    if DATA not in tile.properties:
        return tile
    stated = {name: value for name, value in unpack(tile.properties).items() if name in _TILE_FIELDS}
    passability = whole_number(tile.properties.get(PASSABILITY))
    return tile.evolve(
        **stated, passability=passability, properties=theirs(tile.properties).without(PASSABILITY)
    )


def terrain_properties(
    terrain: TerrainSet, id_of: Callable[[OrderedPair], int | None]
) -> dict[str, PropertyValue]:
    """A Wang set has no word for whose a tile is, nor for kinds that join."""
    centres = {id_of(tile.place): tile.centre for tile in terrain.tiles if tile.centre}
    joins = [kind.joins for kind in terrain.kinds]
    own = {DATA: json.dumps({"centres": centres, "joins": joins})} if centres or any(joins) else {}
    return {**terrain.properties, **own}


def edges_text(edges: Edges) -> str:
    return ", ".join(str(mark.name).lower() for mark in edges)


def parse_edges(text: PropertyValue) -> Edges:
    try:
        return Edges(sum({Edges[name.strip().upper()] for name in str(text).split(",") if name.strip()}))
    except KeyError as error:
        raise ValueError(f"{error} in the property “{EDGES}” is no edge mark") from None


def needed_records(project: Project, *roots: Record) -> list[Named]:
    """The switches, shared events, characters and sprites that the roots refer to, however indirectly."""
    found: dict[str, Named] = {}
    waiting = list(roots)
    while waiting:
        for use in uses(waiting.pop()):
            if use.kind in _CARRIED and use.target not in found and project.has(use.kind, use.target):
                found[use.target] = project.all_of(use.kind)[use.target]
                waiting.append(found[use.target])
    return sorted(found.values(), key=lambda record: record.id)


def pack_records(records: list[Named]) -> str:
    tables = {kind: [json.loads(pack(r)) for r in records if type(r) is TABLES[kind][1]] for kind in _CARRIED}
    return json.dumps({"format": FORMAT, **tables}, ensure_ascii=False)


def _records_in(properties: Mapping[str, PropertyValue]) -> Iterator[Named]:
    tables = unpack(properties, RECORDS)
    if tables.get("format", FORMAT) != FORMAT:
        raise ValueError("it was exported by a newer Tilewright")
    for kind in _CARRIED:
        if not isinstance(listed := tables.get(kind, []), list):
            raise ValueError(f"the property “{RECORDS}” is damaged")
        yield from map(TABLES[kind][1].model_validate, listed)


def take_records(haul: Haul, file: Path, properties: Mapping[str, PropertyValue]) -> None:
    """A sprite's art lies beside the exported file, under the path that it had in its project."""
    for record in _records_in(properties):
        haul.records[record.id] = rewrite(
            record,
            lambda use: (
                haul.art(locate(file, use.target), file).path if use.kind is Kind.ASSET else use.target
            ),
        )
