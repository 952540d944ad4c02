"""Edits that reach across values, rules and the layers that use them."""

from collections.abc import Mapping
from typing import TypeVar, cast

from engine.model.autotiling.jobs import job_of
from engine.model.layers import AnyLayer
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import Rule, RuleGroup, RuleSet

L = TypeVar("L", bound=AnyLayer)


def rules_naming(project: Project, value_set_id: str, number: int) -> list[tuple[RuleSet, RuleGroup, Rule]]:
    """Those that ask for that value by its number."""
    return [
        (rule_set, group, rule)
        for rule_set in project.rule_sets.values()
        if rule_set.values == value_set_id
        for group in rule_set.groups
        for rule in group.rules
        if number in rule.named_values
    ]


def with_layer_ids(layer: L, ids: Mapping[str | None, str]) -> L:
    """Its rules read the layers that these stand for, by their old ids."""
    return cast(L, _with_layer_ids(layer, ids)) if isinstance(layer, Layer) else layer


def _with_layer_ids(layer: Layer, ids: Mapping[str | None, str]) -> Layer:
    drawn_from, use = ids.get(layer.drawn_from, layer.drawn_from), layer.rules
    if use:
        blocking = use.blocked_by and ids.get(use.blocked_by, use.blocked_by)
        use = use.swap(source=ids.get(use.source, use.source), blocked_by=blocking)
    if (drawn_from, use) == (layer.drawn_from, layer.rules):
        return layer
    return layer.swap(drawn_from=drawn_from, rules=use)


def read_by(game_map: Map, layer: Layer) -> object:
    """All of the map that its rules go by."""
    if layer.rules is None:
        return None
    read = map(game_map.layer, (layer.rules.source, layer.rules.blocked_by or ""))
    return layer.rules, [each and each.cells for each in read]


def following_the_rules(before: Project, project: Project) -> Project:
    """A layer that shows the tiles of an import gives them up once its rules have other work to do."""
    maps = []
    shared = ("rule_sets", "tilesets", "custom_classes")
    shares_all = all(getattr(before, name) is getattr(project, name) for name in shared)
    for key, game_map in project.maps.items():
        old = before.maps.get(key)
        if old is None or (old is game_map and shares_all):
            continue
        outdated = {
            layer.id for layer in game_map.tiles if layer.drawn and _is_outdated(before, project, key, layer)
        }
        if outdated:
            layers = (layer.swap(drawn=()) if layer.id in outdated else layer for layer in game_map.tiles)
            maps.append(game_map.swap(tiles=tuple(layers)))
    return project.put(*maps) if maps else project


def _is_outdated(before: Project, project: Project, map_id: str, layer: Layer) -> bool:
    """An edit that changes the tiles as well, as a resize does, leaves them in step."""
    old = before.maps[map_id].layer(layer.id)
    if not (layer.rules and old and old.drawn == layer.drawn):
        return False
    old_map, game_map = before.maps[map_id], project.maps[map_id]
    if read_by(old_map, old) != read_by(game_map, layer):
        return True
    has_rules = layer.rules.rule_set in project.rule_sets
    return has_rules and _in_force(before, old_map, old) != _in_force(project, game_map, layer)


def _in_force(project: Project, game_map: Map, layer: Layer) -> object:
    """The rules that the map's biomes let draw, and what they see of its values and its edges."""
    if (work := job_of(project, game_map, layer)) is None:
        return None
    job = work[0]
    return [rule.swap(name="") for rule in job.rules], job.value_groups, job.wraps
