"""Puts what a run has written into a map: tiles, objects, properties and the layers that it lacked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from editor.document.blocks import Cells, Mask, whole, window
from editor.document.edits.map_edits import put_part, with_changes, with_layers, write_layer
from editor.painting.automapping.in_force import RulesInForce
from editor.painting.automapping.reading import PROBABILITY
from editor.painting.automapping.running import AutomappingRun, ObjectMatch
from editor.painting.automapping.workspace import layer_named
from engine.model.cells import MAX_SLOTS, SLOT_BITS, SLOT_SHIFT
from engine.model.frozen import same
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import fixed_id, fixed_suffix
from engine.model.layers import AnyLayer, Layer, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.outlines import corner_of
from engine.model.values import ReferenceValue, TypedValue, changed_properties
from engine.scene.objects import anchored
from engine.scene.projection import in_pixels


def with_tiles_written(
    game_map: Map,
    rules: RulesInForce,
    run: AutomappingRun,
    mask: Mask | None = None,
    shift: OrderedPair = ORIGIN,
) -> Map:
    """With the layers that the run needs. Raises ValueError past the limit of layers.

    Only the masked cells are taken. `shift` is how far the map's contents have moved since the run.
    """
    space, box = run.space, run.space.box.area.moved(*shift)
    area = box.clipped(whole(game_map.overrides))
    assert area
    where = True if mask is None else mask[window(area, box)]
    done = set()
    for name, source in _output_layers(rules):
        if isinstance(source, Layer) and name in space.written and name not in done:
            done.add(name)
            cells = space.block(name)[window(area, box)]
            if layer_named(game_map, name, Layer) or cells.any(where=where):
                game_map, layer = _with_layer(game_map, name, source)
                game_map, cells = _with_tilesets(game_map, rules, cells, where)
                assert isinstance(layer, Layer)
                game_map = write_layer(game_map, layer, area, cells, where)
    return game_map


def with_properties_copied(game_map: Map, run: AutomappingRun) -> Map:
    """From the output layers that were applied, to those of the map."""
    for name, source in run.sources.values():
        stated = {key: value for key, value in source.properties.items() if key.casefold() != PROBABILITY}
        layer = layer_named(game_map, name, type(source)) if stated else None
        if layer and not same(properties := layer.properties.merged(stated), layer.properties):
            game_map = put_part(game_map, layer.swap(properties=properties))
    return game_map


def with_objects_placed(
    game_map: Map,
    rules: RulesInForce,
    matches: Sequence[ObjectMatch],
    doomed: Collection[str],
    shift: OrderedPair = ORIGIN,
) -> Map:
    """Without the doomed objects, and with those of the matches that are near.

    An object that the map has already, or would have again, is that very one: it is never placed twice.
    """
    if not (matches or doomed):
        return game_map
    there = defaultdict(list)
    for thing in reversed(game_map.objects):
        there[_likeness(thing, game_map.any_layer(thing.layer))].append(thing.id)
    objects: dict[str, MapObject | None] = {
        each.id: None if each.id in doomed else each for each in game_map.objects
    }
    sources = {
        name: layer for name, layer in reversed(list(_output_layers(rules))) if isinstance(layer, ObjectLayer)
    }
    layers: dict[str, AnyLayer] = {}
    for match in matches:
        copies, ids = list(_copies(game_map, rules, match, shift)), {}
        for name, thing in copies:
            alike = there.get(_likeness(thing, sources[name].swap(name=name)))
            if alike or match.is_near:
                ids[thing.id] = alike.pop() if alike else _object_id(game_map, match, thing)
        for name, thing in copies:
            if thing.id in ids and objects.get(ids[thing.id]) is None:
                if name not in layers:
                    game_map, layers[name] = _with_layer(game_map, name, sources[name])
                copy = _rewired(thing, match.rule_map.source.id, game_map.id, ids)
                objects[ids[thing.id]] = copy.swap(id=ids[thing.id], layer=layers[name].id)
    return with_changes(game_map, objects=tuple(filter(None, objects.values())))


def placed_ids(game_map: Map, matches: Iterable[ObjectMatch]) -> set[str]:
    """Those that the objects of these matches get, where the map has none like them."""
    return {_object_id(game_map, match, thing) for match in matches for _, thing in match.objects}


def _output_layers(rules: RulesInForce) -> Iterator[tuple[str, Layer | ObjectLayer]]:
    return (pair for step in rules.steps for pair in step.rules.output_layers)


def _with_layer(game_map: Map, name: str, source: Layer | ObjectLayer) -> tuple[Map, AnyLayer]:
    """One that is missing goes on top, and means in the game what the rule map's layer would."""
    if layer := layer_named(game_map, name, type(source)):
        return game_map, layer
    key = fixed_id(name, f"{game_map.id} {type(source).__name__} {name}")
    while game_map.any_layer(key):  # it has been renamed since the rules last made it
        key = fixed_id(name, key)
    fields = {"id": key, "name": name, "depth": source.depth, "in_game": source.in_game}
    if isinstance(source, Layer):
        layer = Layer.model_validate(
            fields | {"underfoot": source.underfoot, "cells": Grid.empty(*game_map.size)}
        )
    else:
        layer = ObjectLayer.model_validate(fields)
    return with_layers(game_map, [*game_map.all_layers, layer]), layer


def _with_tilesets(game_map: Map, rules: RulesInForce, cells: Cells, where: Mask | bool) -> tuple[Map, Cells]:
    """The map gets only those of the rules' tilesets that these cells use."""
    if game_map.tilesets == rules.tilesets:
        return game_map, cells
    pairs = enumerate(zip(game_map.tilesets, rules.tilesets, strict=False))
    shared = next((number for number, (own, other) in pairs if own != other), len(game_map.tilesets))
    slots = (cells & SLOT_BITS) >> SLOT_SHIFT
    is_new = (slots > shared) & (slots <= len(rules.tilesets)) & where
    if not is_new.any():
        return game_map, cells
    tilesets, table = list(game_map.tilesets), np.arange(MAX_SLOTS + 1, dtype=np.uint32)
    for slot in np.flatnonzero(np.bincount(slots[is_new])).tolist():
        if rules.tilesets[slot - 1] not in tilesets:
            tilesets.append(rules.tilesets[slot - 1])
        table[slot] = tilesets.index(rules.tilesets[slot - 1]) + 1
    return game_map.swap(tilesets=tuple(tilesets)), cells & ~np.uint32(SLOT_BITS) | table[slots] << SLOT_SHIFT


def _likeness(thing: MapObject, layer: AnyLayer | None) -> tuple[object, ...]:
    place = thing.position, round(thing.shift.x, 2), round(thing.shift.y, 2)
    size = round(thing.width, 2), round(thing.height, 2)
    return layer and layer.name, thing.name, thing.category, thing.shape, thing.tile, place, size


def _object_id(game_map: Map, match: ObjectMatch, thing: MapObject) -> str:
    """Twice as long as others, since a run may place a hundred thousand."""
    key = f"{game_map.id} {match.key} {thing.id}"
    return fixed_id(thing.label, key) + fixed_suffix(f"{key} ")


def _copies(
    game_map: Map, rules: RulesInForce, match: ObjectMatch, shift: OrderedPair
) -> Iterator[tuple[str, MapObject]]:
    """At their places on the map, with the ids that they have in the rule map."""
    dx, dy = in_pixels(game_map.cell_size, (match.shift.x + shift.x, match.shift.y + shift.y))
    for name, thing in match.objects:
        x, y = corner_of(thing, match.rule_map.source.cell_size)
        tile = thing.tile and thing.tile.swap(
            tileset=rules.stand_ins.get(thing.tile.tileset, thing.tile.tileset)
        )
        yield name, thing.swap(tile=tile, **anchored(x + dx, y + dy, game_map.cell_size))


def _rewired(thing: MapObject, rule_map_id: str, map_id: str, ids: dict[str, str]) -> MapObject:
    """Objects of one rule that name each other do so in each copy."""

    def aimed(value: TypedValue) -> TypedValue:
        if isinstance(value, ReferenceValue) and value.map == rule_map_id:
            return ReferenceValue(map_id, ids[value.thing]) if value.thing in ids else ReferenceValue()
        return value

    return thing.swap(properties=changed_properties(thing.properties, aimed)) if thing.properties else thing
