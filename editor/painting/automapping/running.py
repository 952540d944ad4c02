"""Runs rule maps one after another over a workspace, and keeps account of all but the tiles."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from editor.document.blocks import window
from editor.painting.automapping.in_force import SeededRules
from editor.painting.automapping.matching import RuleMatcher
from editor.painting.automapping.places import bits_of, places_in
from editor.painting.automapping.reading import cells_under
from editor.painting.automapping.rules import AutomappingRule, Offset, RuleMap
from editor.painting.automapping.workspace import RuleWorkspace, layer_named
from editor.painting.automapping.writing import Applied, MatchWriter
from engine.model.geometry import OrderedPair
from engine.model.layers import Layer, ObjectLayer
from engine.model.objects import MapObject
from engine.storage.progress import Progress, no_progress


class ObjectMatch(NamedTuple):
    """A match whose output has objects."""

    key: str  # the same for that rule, place and pick in every run
    rule_map: RuleMap
    shift: OrderedPair  # from the rule map's cells to those of the map
    objects: list[tuple[str, MapObject]]
    is_near: bool  # it overlaps what has been reached


class AutomappingRun:
    def __init__(self, space: RuleWorkspace, reached: int | None, scope: int | None = None) -> None:
        """Rules are tried around the places of the `scope`, or with none around those `reached`.

        These grow by the output of the matches that overlap them, so that the next rule map sees it.
        """
        self.space, self.reached, self._scope = space, reached, scope
        self.object_matches: list[ObjectMatch] = []
        self.doomed: dict[str, MapObject] = {}  # the map's objects that DeleteTiles has met
        self.sources: dict[str, tuple[str, Layer | ObjectLayer]] = {}  # applied layers that have properties
        self._around = 0  # what had been reached before this rule map, and its radius

    def run(self, steps: Sequence[SeededRules], progress: Progress = no_progress) -> "AutomappingRun":
        """Returns itself."""
        for number, step in enumerate(steps):
            progress(step.rules.source.name, number, len(steps))
            self._run(*step)
        return self

    def _run(self, rule_map: RuleMap, seed: int) -> None:
        space, box, options = self.space, self.space.box, rule_map.options
        radius = (options.radius,) * 4
        self._around = box.spread(self.reached or 0, *radius)
        zone = self._around if self._scope is None else box.spread(self._scope, *radius)
        if options.deletes_tiles:
            self._delete(rule_map, zone)
        matcher = RuleMatcher(space, rule_map, zone)
        writer, by_shape = (
            MatchWriter(space, matcher, seed),
            defaultdict[tuple[OrderedPair, frozenset[Offset]], int](int),
        )
        for rule, found in matcher.matches():
            applied = writer.apply(rule, found)
            if self.reached is not None:
                by_shape[rule.scan.size, rule.output_region] |= applied[0]
            if applied[0] and (rule.has_objects or rule.has_properties):
                self._note(rule_map, rule, applied)
        if self.reached is None:
            return
        for (size, region), places in by_shape.items():
            near = places & self._near(size)
            for offset in (y * box.stride + x for x, y in region) if near else ():
                self.reached |= near << offset if offset >= 0 else near >> -offset
        if not box.is_infinite:
            self.reached &= box.on_map

    def _near(self, size: OrderedPair) -> int:
        """The places at which an input of that size overlaps what has been reached."""
        return self.space.box.spread(self._around, size.x - 1, size.y - 1)

    def _delete(self, rule_map: RuleMap, zone: int) -> None:
        space, box, is_free = self.space, self.space.box, rule_map.options.ignores_lock
        painted = 0
        for name in rule_map.layers_read:
            painted |= bits_of(space.block(name) != 0)
        erased = box.mask_of(painted & zone)
        for name in rule_map.layers_written:
            if is_free or not space.is_locked(name):
                np.copyto(space.block(name), 0, where=erased)
                space.note_written(name)
        if self._scope is not None and self.reached is not None:
            self.reached |= painted & self._around
        names = (
            name
            for name in rule_map.object_layers_written
            if is_free or not space.is_locked(name, ObjectLayer)
        )
        layers = {layer.id for name in names if (layer := layer_named(space.map, name, ObjectLayer))}
        for thing in space.map.objects if layers else ():
            under = thing.layer in layers and cells_under(thing, space.map.cell_size).clipped(box.area)
            if under and erased[window(under, box.area)].any():
                self.doomed[thing.id] = thing

    def _note(self, rule_map: RuleMap, rule: AutomappingRule, applied: Applied) -> None:
        (places, picks), box = applied, self.space.box

        def is_open(name: str, kind: type[Layer | ObjectLayer]) -> bool:
            return rule.options.ignores_lock or not self.space.is_locked(name, kind)

        for pick in sorted(set(picks)):
            for name, layer in rule.outputs[pick].sources:
                if layer.properties and is_open(name, type(layer)):
                    self.sources[f"{rule_map.source.id} {layer.id}"] = name, layer
        if not rule.has_objects:
            return
        outputs = [[pair for pair in each.objects if is_open(pair[0], ObjectLayer)] for each in rule.outputs]
        far = set() if self.reached is None else set(places_in(places & ~self._near(rule.scan.size)))
        for place, pick in zip(places_in(places), picks, strict=True):
            row, column = divmod(place, box.stride)
            shift = OrderedPair(column + box.area.x - rule.corner.x, row + box.area.y - rule.corner.y)
            key = f"{rule_map.source.id} {rule.corner.x} {rule.corner.y} {shift.x} {shift.y} {pick}"
            self.object_matches.append(ObjectMatch(key, rule_map, shift, outputs[pick], place not in far))
