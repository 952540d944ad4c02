"""Turns the objects of our own export back into entities, markers, events, the start, overrides and regions.

Names, places and properties are taken from the objects, so changes made in Tiled count.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from editor.document.blocks import grid_of, whole, window
from editor.document.edits.map_edits import PART_FIELDS, with_layers
from editor.formats.importing.outlines import area_on, cell_of, cells_under
from editor.formats.importing.properties import whole_number
from editor.formats.importing.staged import DraftMap
from editor.formats.tiled import own_data
from editor.painting.ground import overlay
from engine.model.actors import Placement, Start
from engine.model.cells import pack_override, pack_region
from engine.model.ids import new_id
from engine.model.limits import MAX_REGION, SOLID
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent
from engine.model.settings import Settings
from engine.scene.objects import as_placed
from engine.storage.migrations import migrated

_OWN_LAYERS = ("Entities and events", "Passability", "Regions")


def restore_objects(draft: DraftMap, version: int) -> DraftMap:
    """A map that another program made is left as it is.

    `version` is the format that it was exported in. Raises ValueError for damaged data.
    """
    game_map = draft.map
    if not any(own_data.DATA in thing.properties for thing in game_map.objects):
        return draft
    parts: dict[str, list[Any]] = {"actors": [], "markers": [], "events": [], "objects": []}
    overrides = np.zeros((game_map.height, game_map.width), np.uint32)
    regions = np.zeros_like(overrides)
    ids = set()
    for thing in game_map.objects:
        fields, cell = (
            own_data.unpack(thing.properties),
            cell_of(as_placed(game_map, thing), game_map.cell_size),
        )
        category = thing.category if own_data.DATA in thing.properties else None
        if category in own_data.THING_CLASSES:
            kind = own_data.THING_CLASSES[category]
            fields = migrated(kind, fields, version)
            # An object that was duplicated in Tiled carries its original's id.
            own_id = new_id(thing.name) if str(fields.get("id")) in ids else fields.get("id")
            ids.add(str(own_id))
            fields |= {"id": own_id, "name": thing.name, "position": cell}
            if kind is Placement:
                fields["properties"] = own_data.designers_own(thing.properties)
            elif kind is CellEvent:
                covered = cells_under(as_placed(game_map, thing), game_map.cell_size)
                fields |= {"position": covered[:2], "size": covered[2:]}
            parts[PART_FIELDS[kind]].append(kind.model_validate(fields))
        elif category == "start":
            settings = migrated(Settings, fields, version)
            draft = replace(draft, start=Start(map=game_map.id, position=cell), settings=settings)
        elif category not in (own_data.PASSABILITY, own_data.REGION):
            parts["objects"].append(thing.evolve(properties=own_data.designers_own(thing.properties)))
        elif area := area_on(game_map, thing):
            inside = window(area, whole(game_map.overrides))
            if category == own_data.REGION:
                regions[inside] = pack_region(_number(thing, own_data.REGION, MAX_REGION))
            else:
                overrides[inside] = overlay(overrides[inside], np.array(_override(thing), np.uint32))
    emptied = {thing.layer for thing in game_map.objects}
    emptied |= {layer.id for layer in game_map.object_layers if layer.name in _OWN_LAYERS}
    emptied -= {thing.layer for thing in parts["objects"]}
    game_map = with_layers(game_map, [layer for layer in game_map.all_layers if layer.id not in emptied])
    return replace(draft, map=game_map.evolve(**parts, overrides=grid_of(overrides | regions)))


def _number(thing: MapObject, name: str, most: int) -> int:
    stated = thing.properties.get(name)
    number = whole_number(stated)
    if number is None or not 0 <= number <= most:
        raise ValueError(f"an object's {name} is {stated}, but must be 0 to {most}")
    return number


def _override(thing: MapObject) -> int:
    passability = edges = None
    if own_data.PASSABILITY in thing.properties:
        passability = _number(thing, own_data.PASSABILITY, SOLID)
    if own_data.EDGES in thing.properties:
        edges = own_data.parse_edges(thing.properties[own_data.EDGES])
    return pack_override(passability, edges)
