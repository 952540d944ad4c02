"""Finds the rules that are drawn on a rule map."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from editor.document.blocks import read_whole
from editor.media.assets import size_of
from editor.painting.automapping import options
from editor.painting.automapping.cell_tests import Drawn, InputCondition, InputDrawing, cell_tests
from editor.painting.automapping.layer_names import RuleFault, sorted_layers
from editor.painting.automapping.options import InputOptions, RuleMapOptions, RuleOptions, stated_options
from editor.painting.automapping.rules import AutomappingRule, MatchOutput, Offset, RuleMap, RuleScan
from editor.painting.automapping.special_tiles import MatchType, special_tiles_in
from engine.model.cells import SLOT_BITS, SLOT_SHIFT, in_slot, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.layers import AnyLayer, Layer, ObjectLayer
from engine.model.maps import Map
from engine.model.meaning.doors import ORIGIN_PROPERTIES
from engine.model.objects import MapObject
from engine.model.outlines import corner_of
from engine.model.project import Project
from engine.model.tiles import AROUND
from engine.scene.draw import Rect

MAX_RULE_CELLS = 250_000  # that are painted, on all layers of one rule map
MAX_RULE_SIDE = 256
PROBABILITY = "probability"


def cells_under(thing: MapObject, cell_size: OrderedPair) -> Rect:
    """As Tiled counts them: by its box, unturned. A point on the edge of a cell has none."""
    (x, y), (across, down) = corner_of(thing, cell_size), cell_size
    left, top = math.floor(x / across), math.floor(y / down)
    right, bottom = math.ceil((x + thing.width) / across), math.ceil((y + thing.height) / down)
    return Rect(left, top, max(0, right - left), max(0, bottom - top))


def read_rule_map(project: Project, rule_map: Map, slots: Mapping[str, int]) -> RuleMap:
    """`slots` says for each of its tilesets which slot that has in the map that the rules are for."""
    return _RuleReader(project, rule_map, slots).read()


def _bounds(cells: Collection[Offset]) -> Rect:
    columns, rows = zip(*cells, strict=True)
    return Rect(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)


def _islands(cells: set[Offset]) -> list[tuple[Rect, set[Offset]]]:
    """Cells that touch, also by a corner, with their bounds. The upper ones come first, and then the left."""
    islands, left = [], set(cells)
    while left:
        island = [left.pop()]
        for x, y in island:
            for dx, dy in AROUND:
                if (other := (x + dx, y + dy)) in left:
                    left.remove(other)
                    island.append(other)
        islands.append((_bounds(island), set(island)))
    return sorted(islands, key=lambda each: (each[0].y, each[0].x, min(each[1])))


class _RuleReader:
    def __init__(self, project: Project, rule_map: Map, slots: Mapping[str, int]) -> None:
        self._project, self._map, self._slots = project, rule_map, slots
        self._layers = sorted_layers(rule_map)
        self._faults = list(self._layers.faults)
        self._weights = {index: _weight_of(each) for index, each in self._layers.outputs.items()}
        tilesets = filter(None, map(project.tilesets.get, rule_map.tilesets))
        self._special = {each.id: special_tiles_in(project, each) for each in tilesets}
        self._meaning_of = cache(self._meaning)
        self._drawn: dict[str, Drawn] = {}  # by layer
        self._lacking: dict[Offset, AnyLayer | MapObject] = {}  # where a tile is missing
        self._extents: dict[str, OrderedPair | None] = {}  # of sheets
        self._objects: dict[str, list[tuple[MapObject, set[Offset]]]] = {}  # by layer, each with its cells

    def read(self) -> RuleMap:
        layers, properties = self._layers, self._map.properties
        known = {**options.OF_RULE_MAPS, **options.OF_ALL_RULES, **dict.fromkeys(ORIGIN_PROPERTIES)}
        self._note_unknown(None, properties, known)
        stated = {"in_order": layers.is_legacy} | stated_options(properties, options.OF_RULE_MAPS)
        own = RuleMapOptions(**stated)
        own = own._replace(matches_outside=own.matches_outside or own.overflows or own.wraps)
        if self._count_cells() > MAX_RULE_CELLS:
            cause = f"its rules have more than {MAX_RULE_CELLS:,} cells, so this rule map is not applied"
            self._faults.append(RuleFault("rule-too-large", cause, loses_rules=True))
        if any(fault.loses_rules for fault in self._faults):
            return RuleMap(self._map, own, tuple(self._faults))
        defaults = RuleOptions(**stated_options(properties, options.OF_ALL_RULES))
        rules = tuple(self._rules(defaults))
        read = frozenset(target for target, _ in layers.input_layers())
        written = tuple(layers.output_layers())
        return RuleMap(self._map, own, tuple(self._faults), rules, read, written)

    def _count_cells(self) -> int:
        outputs = {layer.id for _, layer in self._layers.output_layers()}
        boxes = (
            cells_under(each, self._map.cell_size) for each in self._map.objects if each.layer in outputs
        )
        painted = (np.count_nonzero(read_whole(layer.cells)) for layer in self._map.tiles)
        return int(sum(painted)) + sum(box.width * box.height for box in boxes)

    def _note_unknown(self, part: AnyLayer | MapObject | None, names: Iterable[str], known: Any) -> None:
        for name in names:
            if name.casefold() not in known:
                self._faults.append(
                    RuleFault("rule-option", f"automapping has no option “{name}” here", part)
                )

    def _has_tile(self, key: str | None, place: OrderedPair) -> bool:
        tileset = self._project.tilesets.get(key or "")
        if tileset is None or tileset.sheet is None:
            return tileset is not None and tileset.stored(place).art_path is not None
        if tileset.id not in self._extents:
            size = size_of(self._project.assets.get(tileset.sheet.art_path))
            self._extents[tileset.id] = size and tileset.sheet.extent(size)
        extent = self._extents[tileset.id]  # rules work as well without the picture
        return extent is None or (place.x < extent.x and place.y < extent.y)

    def _meaning(self, cell: int) -> int | MatchType | None:
        """None for a tile that is missing."""
        slot, place, _ = unpack_tile(cell)
        key = in_slot(self._map.tilesets, slot)
        if key is None or not self._has_tile(key, place):
            return None
        return self._special[key].get(place) or cell & ~SLOT_BITS | self._slots[key] << SLOT_SHIFT

    def _painted(self, layer: Layer) -> dict[Offset, int]:
        cells = read_whole(layer.cells)
        rows, columns = np.nonzero(cells)
        places = zip(columns.tolist(), rows.tolist(), strict=True)
        return dict(zip(places, cells[rows, columns].tolist(), strict=True))

    def _take(self, layer: Layer | ObjectLayer) -> set[Offset]:
        """Reads a layer, and returns the cells that it has anything on."""
        if isinstance(layer, Layer):
            meant = {place: self._meaning_of(cell) for place, cell in self._painted(layer).items()}
            self._lacking |= {place: layer for place, each in meant.items() if each is None}
            self._drawn[layer.id] = {place: each for place, each in meant.items() if each is not None}
            return set(meant)
        placed = self._objects[layer.id] = []
        for thing in (each for each in self._map.objects if each.layer == layer.id):
            box = cells_under(thing, self._map.cell_size)
            placed.append((thing, set(product(range(box.x, box.right), range(box.y, box.bottom)))))
            if thing.tile and not self._has_tile(thing.tile.tileset, thing.tile.place):
                self._lacking |= dict.fromkeys(placed[-1][1], thing)
            if not placed[-1][1]:
                cause = "it lies on the very edge of a cell and has no size, so it is part of no rule"
                self._faults.append(RuleFault("rule-incomplete", cause, thing, thing.position))
        return set().union(*(cells for _, cells in placed))

    def _region(self, side: str, layers: Iterable[Layer | ObjectLayer]) -> set[Offset]:
        drawn = set[Offset]().union(*map(self._take, layers))
        marked = [layer for key, layer in self._layers.regions.items() if key in ("", side)]
        return set[Offset]().union(*map(self._painted, marked)) if marked else drawn

    def _option_areas(self) -> Iterator[tuple[Rect, dict[str, Any]]]:
        for layer in self._layers.options:
            for thing in (each for each in self._map.objects if each.layer == layer.id):
                if thing.shape != "rectangle" or thing.has_picture or thing.rotation:
                    cause = "it is ignored, as only a rectangle that is not turned can hold options"
                    self._faults.append(RuleFault("rule-option", cause, thing, thing.position))
                    continue
                self._note_unknown(thing, thing.properties, options.OF_RULES)
                yield (
                    cells_under(thing, self._map.cell_size),
                    stated_options(thing.properties, options.OF_RULES),
                )

    def _drawings(self, layers: list[Layer]) -> list[InputDrawing]:
        for layer in layers:
            self._note_unknown(layer, layer.properties, options.OF_INPUTS)
        stated = (InputOptions(**stated_options(layer.properties, options.OF_INPUTS)) for layer in layers)
        return [InputDrawing(self._drawn[layer.id], own) for layer, own in zip(layers, stated, strict=True)]

    def _rules(self, defaults: RuleOptions) -> Iterator[AutomappingRule]:
        layers = self._layers
        all_inputs = self._region("input", (layer for _, layer in layers.input_layers()))
        all_outputs = self._region("output", (layer for _, layer in layers.output_layers()))
        areas = list(self._option_areas())
        conditions = [
            [
                InputCondition(
                    name, self._drawings(each.wanted), self._drawings(each.unwanted), layers.is_legacy
                )
                for name, each in by_name.items()
            ]
            for by_name in layers.inputs.values()
        ]
        for bounds, island in _islands(all_inputs | all_outputs):
            inputs, outputs, own = island & all_inputs, island & all_outputs, defaults
            for area, stated in areas:
                if area.clipped(bounds) == bounds:
                    own = own._replace(**stated)
            if own.disabled or not self._is_sound(island, bounds, inputs, outputs):
                continue
            x, y, width, height = bounds if len(inputs) == len(island) else _bounds(inputs)
            places = sorted(inputs)  # so that rules list their tests alike
            found = [cell_tests(each, places, (x, y)) for each in conditions]
            tests = tuple([each for each in found if each is not None])
            choices = self._choices(outputs, (x, y))
            if tests and choices and own.probability > 0:
                region = frozenset([(column - x, row - y) for column, row in outputs])
                steps, offsets = (own.mod_x, own.mod_y), (own.offset_x, own.offset_y)
                scan = RuleScan(OrderedPair(width, height), bounds.moved(-x, -y), steps, offsets)
                yield AutomappingRule(OrderedPair(x, y), scan, tests, choices, region, own)

    def _is_sound(self, island: set[Offset], bounds: Rect, inputs: set[Offset], outputs: set[Offset]) -> bool:
        if not (inputs and outputs):
            cause = f"what is drawn here has no {'output' if inputs else 'input'}, so it is no rule"
            fault = RuleFault("rule-incomplete", cause, cell=OrderedPair(*min(island)))
        elif lacking := sorted(self._lacking.keys() & island):
            cause = "the tile here is missing from its tileset, so this rule is not applied"
            fault = RuleFault(
                "rule-tile-missing", cause, self._lacking[lacking[0]], OrderedPair(*lacking[0]), True
            )
        elif max(bounds[2:]) > MAX_RULE_SIDE:
            cause = f"this rule is more than {MAX_RULE_SIDE} cells across, and is not applied"
            fault = RuleFault("rule-too-large", cause, None, OrderedPair(*min(island)), True)
        else:
            return True
        self._faults.append(fault)
        return False

    def _choices(self, region: set[Offset], corner: Offset) -> tuple[MatchOutput, ...]:
        """Layers with no index are part of every choice. Before 1.9 they were one, as were empty indices."""
        is_legacy, by_index = self._layers.is_legacy, self._layers.outputs
        fixed = [] if is_legacy else by_index.get("", [])
        always, choices = self._output(fixed, region, corner), []
        for index, weight in self._weights.items():
            if weight > 0 and (index or is_legacy):
                output = self._output([*fixed, *by_index[index]], region, corner)
                output.weight = weight
                if is_legacy or len(output.sources) > len(always.sources):
                    choices.append(output)
        return tuple(choices) or ((always,) if always.sources else ())

    def _output(
        self, layers: list[tuple[str, Layer | ObjectLayer]], region: set[Offset], corner: Offset
    ) -> MatchOutput:
        output, (left, top) = MatchOutput(), corner
        for name, layer in layers:
            if (drawn := self._drawn.get(layer.id)) is not None:
                cells = drawn.keys() & region
                for x, y in sorted(cells):  # round a narrow map, the last of several in a cell counts
                    output.covered.add(place := (name, x - left, y - top))
                    if isinstance(tile := drawn[x, y], int) or tile is MatchType.EMPTY:
                        output.tiles.pop(place, None)
                        output.tiles[place] = tile if isinstance(tile, int) else 0
            else:
                things = [pair for pair in self._objects[layer.id] if not pair[1].isdisjoint(region)]
                output.objects += [(name, thing) for thing, _ in things]
                cells = set[Offset]().union(*(under for _, under in things))
                output.covered.update((None, x - left, y - top) for x, y in cells)
            if cells:
                output.sources.append((name, layer))
        return output


def _weight_of(layers: list[tuple[str, Layer | ObjectLayer]]) -> float:
    """Of an output index: the last that one of its layers states."""
    stated = (pair for _, layer in layers for pair in layer.properties.items())
    return [1.0, *(options.number(value) for name, value in stated if name.casefold() == PROBABILITY)][-1]
