"""Edits to a rule set: adding, moving and removing its groups and rules, and changing a pattern."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.document.edits.map_edits import put_part, with_changes
from editor.document.edits.rule_layers import layers_using
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.layers import Layer
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import PatternCell, Rule, RuleGroup, RuleSet

RulePart = Rule | RuleGroup


@dataclass(frozen=True)
class InRuleSet:
    """The subject that is a rule or a group or, with an empty `id`, the set itself."""

    rule_set_id: str
    id: str

    def read(self, project: Project) -> Sequence[Record]:
        rule_set = project.rule_sets.get(self.rule_set_id)
        part = find_rule_part(rule_set, self.id) if rule_set and self.id else rule_set
        return [part] if part else []

    def write(self, project: Project, records: Sequence[Any]) -> Project:
        old, new = self.read(project)[0], records[0]
        if isinstance(new, RuleSet):
            return project.put(new)
        if isinstance(old, RuleGroup) and new.optional and not old.optional:
            project = _turned_on_everywhere(project, self.rule_set_id, old)
        return project.put(put_rule_part(project.rule_sets[self.rule_set_id], new))


def find_rule_part(rule_set: RuleSet, part_id: str) -> RulePart | None:
    parts: tuple[RulePart, ...] = (*rule_set.groups, *rule_set.rules)
    return next((part for part in parts if part.id == part_id), None)


def group_of(rule_set: RuleSet, part_id: str) -> RuleGroup | None:
    """The group with this id, or the one that holds the rule with it."""
    groups = (g for g in rule_set.groups if g.id == part_id or any(rule.id == part_id for rule in g.rules))
    return next(groups, None)


def new_group(name: str, rules: Sequence[Rule] = ()) -> RuleGroup:
    return RuleGroup(id=new_id(name), name=name[:200], rules=tuple(rules))


def put_rule_part(rule_set: RuleSet, part: RulePart) -> RuleSet:
    """In place of the one with its id."""
    if isinstance(part, RuleGroup):
        return rule_set.evolve(groups=tuple(part if each.id == part.id else each for each in rule_set.groups))
    group = group_of(rule_set, part.id)
    assert group
    rules = tuple(part if each.id == part.id else each for each in group.rules)
    return put_rule_part(rule_set, group.evolve(rules=rules))


def without_rule_part(rule_set: RuleSet, part: RulePart) -> RuleSet:
    """A group takes its rules along."""
    groups = (
        with_changes(group, rules=tuple(rule for rule in group.rules if rule.id != part.id))
        for group in rule_set.groups
        if group.id != part.id
    )
    return with_changes(rule_set, groups=tuple(groups))


def on_top_in(rule_set: RuleSet, rule: Rule, group_name: str) -> RuleSet:
    """First in the group of that name, which is added at the top if there is none."""
    group = next((each for each in rule_set.groups if each.name == group_name), None)
    return placed(rule_set, rule, group.id) if group else placed(rule_set, new_group(group_name, [rule]))


def placed(rule_set: RuleSet, part: RulePart, target: str | None = None, after: bool = False) -> RuleSet:
    """Adds or moves it to just before or after the rule or group with the id `target`, or else to the top.

    A rule that is put on a group goes first in it, or with `after` last.
    """
    rest = without_rule_part(rule_set, part)
    group = group_of(rest, target) if target else next(iter(rest.groups), None)
    if target and group is None:  # it is the part itself, or lies in it
        return rule_set
    if isinstance(part, RuleGroup):
        at = rest.groups.index(group) + after if group else 0
        return with_changes(rule_set, groups=(*rest.groups[:at], part, *rest.groups[at:]))
    if group is None:
        return rule_set.evolve(groups=(new_group("Rules", [part]),))
    ids = [rule.id for rule in group.rules]
    at = ids.index(target) + after if target in ids else len(ids) * after
    moved = put_rule_part(rest, group.evolve(rules=(*group.rules[:at], part, *group.rules[at:])))
    return rule_set if moved == rule_set else moved


def stepped(rule_set: RuleSet, part: RulePart, down: bool) -> RuleSet:
    """One place up or down. A rule at its group's end goes on into the next. The same set at the very end."""
    group = group_of(rule_set, part.id)
    assert group
    step = 1 if down else -1
    if isinstance(part, Rule) and 0 <= (at := group.rules.index(part) + step) < len(group.rules):
        return placed(rule_set, part, group.rules[at].id, down)
    if 0 <= (at := rule_set.groups.index(group) + step) < len(rule_set.groups):
        return placed(rule_set, part, rule_set.groups[at].id, down == isinstance(part, RuleGroup))
    return rule_set


def copy_of(part: RulePart) -> RulePart:
    """With ids, and so with luck, of its own."""
    if isinstance(part, Rule):
        return part.evolve(id=new_id("rule"), seed=None)
    return part.evolve(id=new_id(part.name), rules=tuple(map(copy_of, part.rules)))


def with_condition(rule: Rule, at: OrderedPair, wanted: PatternCell | None, adding: bool = False) -> Rule:
    """That cell of its pattern asks for this, or for nothing. With `adding`, its other conditions stay."""

    def stays(cell: PatternCell) -> bool:
        if cell.at != at:
            return True
        return adding and wanted is not None and (cell.value, cell.group) != (wanted.value, wanted.group)

    cells = [*filter(stays, rule.pattern), *([wanted.evolve(at=at)] if wanted else [])]
    if set(cells) == set(rule.pattern):
        return rule
    return rule.evolve(pattern=tuple(sorted(cells, key=lambda cell: (cell.at.y, cell.at.x))))


def is_on(layer: Layer, group: RuleGroup) -> bool:
    """Whether its own and the layer's switches let it draw there."""
    return group.active and (not group.optional or bool(layer.rules and group.id in layer.rules.groups_on))


def turned_here(project: Project, game_map: Map, layer: Layer, group: RuleGroup, on: bool) -> Project:
    """On or off for this one layer. On every other, the group stays as it was."""
    assert layer.rules
    key = layer.rules.rule_set
    if not (group.optional and group.active):
        project = _turned_on_everywhere(project, key, group, on=group.active)
        project = project.put(put_rule_part(project.rule_sets[key], group.evolve(optional=True, active=True)))
    return project.put(_with_group_on(project.maps[game_map.id], layer.id, group, on))


def _turned_on_everywhere(project: Project, rule_set_id: str, group: RuleGroup, on: bool = True) -> Project:
    for game_map, layer in list(layers_using(project, rule_set_id)):
        project = project.put(_with_group_on(project.maps[game_map.id], layer.id, group, on))
    return project


def _with_group_on(game_map: Map, layer_id: str, group: RuleGroup, on: bool) -> Map:
    layer = game_map.layer(layer_id)
    assert layer and layer.rules
    ids = set(layer.rules.groups_on) - {group.id} | ({group.id} if on else set())
    return put_part(
        game_map, with_changes(layer, rules=with_changes(layer.rules, groups_on=tuple(sorted(ids))))
    )
