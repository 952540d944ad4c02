"""Turns the objects of our own export back into entities, markers, events, the start, overrides and regions.

Names, places and properties are taken from the objects, so changes made in Tiled count.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from editor.document.blocks import grid_of, whole, window
from editor.document.edits.map_edits import PART_FIELDS
from editor.formats.importing.haul import DraftMap
from editor.formats.importing.outlines import cell_of, cells_under
from editor.formats.importing.properties import whole_number
from editor.formats.tiled import own_data
from editor.painting.ground import overlay
from engine.model.actors import Placement, Start
from engine.model.cells import REGION_SHIFT, pack_override
from engine.model.ids import new_id
from engine.model.limits import MAX_REGION, SOLID
from engine.model.objects import MapObject


def restore_objects(draft: DraftMap) -> DraftMap:
    game_map = draft.map
    if not any(own_data.DATA in thing.properties for thing in game_map.objects):
        return draft
    parts: dict[str, list[Any]] = {"actors": [], "markers": [], "events": [], "objects": []}
    overrides = np.zeros((game_map.height, game_map.width), np.uint32)
    regions = np.zeros_like(overrides)
    ids = set()
    for thing in game_map.objects:
        fields, cell = own_data.unpack(thing.properties), cell_of(thing, game_map.cell_size)
        category = thing.category if own_data.DATA in thing.properties else None
        if category in own_data.THING_CLASSES:
            kind = own_data.THING_CLASSES[category]
            # An object that was duplicated in Tiled carries its original's id.
            own_id = new_id(thing.name) if str(fields.get("id")) in ids else fields.get("id")
            ids.add(str(own_id))
            more = {"properties": own_data.theirs(thing.properties)} if kind is Placement else {}
            parts[PART_FIELDS[kind]].append(
                kind.model_validate(fields | more | {"id": own_id, "name": thing.name, "position": cell})
            )
        elif category == "start":
            draft = replace(draft, start=Start(map=game_map.id, position=cell), settings=fields)
        elif category == own_data.PASSABILITY:
            if area := cells_under(thing, game_map.cell_size).clipped(whole(game_map.overrides)):
                inside = window(area, whole(game_map.overrides))
                overrides[inside] = overlay(overrides[inside], np.array(_override(thing), np.uint32))
        elif category == own_data.REGION:
            if area := cells_under(thing, game_map.cell_size).clipped(whole(game_map.overrides)):
                regions[window(area, whole(game_map.overrides))] = _region(thing) << REGION_SHIFT
        else:
            parts["objects"].append(thing.evolve(properties=own_data.theirs(thing.properties)))
    return replace(draft, map=game_map.evolve(**parts, overrides=grid_of(overrides | regions)))


def _region(thing: MapObject) -> int:
    stated = thing.properties.get(own_data.REGION)
    region = whole_number(stated)
    if region is None or not 0 <= region <= MAX_REGION:
        raise ValueError(f"an object's region is {stated}, but must be 0 to {MAX_REGION}")
    return region


def _override(thing: MapObject) -> int:
    stated = thing.properties.get(own_data.PASSABILITY)
    passability = whole_number(stated)
    if stated is not None and (passability is None or not 0 <= passability <= SOLID):
        raise ValueError(f"an object's passability is {stated}, but must be 0 to {SOLID}")
    edges = thing.properties.get(own_data.EDGES)
    return pack_override(passability, None if edges is None else own_data.parse_edges(edges))
