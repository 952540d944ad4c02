"""All the rules that apply to one map, read once for as long as they stay the same."""

import operator
import zlib
from typing import NamedTuple

from editor.painting.automapping.layer_names import RuleFault
from editor.painting.automapping.lists import rule_maps_for
from editor.painting.automapping.reading import read_rule_map
from editor.painting.automapping.rules import RuleMap
from engine.model.cells import MAX_SLOTS
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import Tileset

_MOST_KEPT = 1024
_kept: dict[tuple[object, ...], tuple[tuple[object, ...], RuleMap]] = {}


class SeededRules(NamedTuple):
    rules: RuleMap
    seed: int


class RulesInForce(NamedTuple):
    steps: tuple[SeededRules, ...]
    tilesets: tuple[str, ...]  # by slot: the map's own, and then those that only the rules have
    stand_ins: dict[str, str]  # for each tileset of the rules, the one of these that is just like it


def rules_in_force(project: Project, game_map: Map) -> RulesInForce:
    """Raises ValueError: a RuleListError, or for too many tilesets."""
    tilesets, stand_ins, steps = list(game_map.tilesets), dict[str, str](), []
    for rule_map, _, seed in rule_maps_for(project, game_map):
        for key in (key for key in rule_map.tilesets if key not in stand_ins):
            alike = (other for other in tilesets if _are_alike(project, key, other))
            stand_ins[key] = key if key in tilesets else next(alike, key)
            if stand_ins[key] not in tilesets:
                tilesets.append(key)
        if len(tilesets) > MAX_SLOTS:
            raise ValueError(f"with those of its rules, the map would have more than {MAX_SLOTS} tilesets")
        slots = {key: tilesets.index(stand_ins[key]) + 1 for key in rule_map.tilesets}
        # By its name and not its id, so that a folder and every import of it give the same.
        name = (rule_map.file_stem or rule_map.name).encode(errors="replace")
        steps.append(SeededRules(known_rules(project, rule_map, slots), seed << 32 | zlib.crc32(name)))
    return RulesInForce(tuple(steps), tuple(tilesets), stand_ins)


def known_rules(project: Project, rule_map: Map, slots: dict[str, int] | None = None) -> RuleMap:
    """`read_rule_map`, remembered. With no `slots`, tiles are numbered as in the rule map itself."""
    slots = slots or {key: slot for slot, key in enumerate(rule_map.tilesets, 1)}
    key = rule_map.id, *slots.values()
    sources = rule_map, project.tilesets, project.custom_classes, project.assets
    known = _kept.get(key)
    if known is None or not all(map(operator.is_, known[0], sources)):
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        known = _kept[key] = sources, read_rule_map(project, rule_map, slots)
    return known[1]


def _are_alike(project: Project, one: str, other: str) -> bool:
    """Files that each embed a tileset bring it in several times, and Tiled takes those for one."""
    if one not in project.tilesets or other not in project.tilesets:
        return False
    return _cut(project.tilesets[one]) == _cut(project.tilesets[other])


def _cut(tileset: Tileset) -> tuple[object, ...]:
    images = [(tile.place, tile.art_path, tile.art_origin) for tile in tileset.tiles if not tileset.sheet]
    return tileset.sheet, tileset.offset, images


def lost_rules(project: Project, game_map: Map) -> list[tuple[Map, RuleFault]]:
    """Why any of the rules for this map are not applied, each with its rule map. Raises ValueError."""
    rule_maps = {step.rules.source.id: step.rules for step in rules_in_force(project, game_map).steps}
    return [(each.source, fault) for each in rule_maps.values() for fault in each.faults if fault.loses_rules]
