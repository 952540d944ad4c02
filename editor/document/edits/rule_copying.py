"""Copies rules from one set to another, which may read other values."""

from editor.document.edits.rule_set_edits import RulePart, group_of, on_top_in, placed
from editor.document.edits.value_edits import put_values, unused_number, values_of
from editor.document.edits.value_tags import tags_of
from engine.model.ids import new_id
from engine.model.project import Project
from engine.model.rule_sets import Rule, RuleSet


def copy_rules(project: Project, source: RuleSet, part: RulePart, target: RuleSet) -> Project:
    """To the top of the target, with the same luck. Raises ValueError past a limit.

    Values are matched by their names. Those that the target lacks are added, and so are tags.
    """
    rules = (part,) if isinstance(part, Rule) else part.rules
    project, numbers = _with_values_for(project, source, rules, target)

    def copied(rule: Rule) -> Rule:
        return rule.evolve(
            id=new_id("rule"),
            seed=rule.own_seed,
            pattern=tuple(cell.evolve(value=numbers.get(cell.value, cell.value)) for cell in rule.pattern),
            outside_value=numbers.get(rule.outside_value, rule.outside_value),
        )

    if isinstance(part, Rule):
        group = group_of(source, part.id)
        assert group
        return project.put(on_top_in(target, copied(part), group.name))
    return project.put(placed(target, part.evolve(id=new_id(part.name), rules=tuple(map(copied, rules)))))


def _with_values_for(
    project: Project, source: RuleSet, rules: tuple[Rule, ...], target: RuleSet
) -> tuple[Project, dict[int, int]]:
    """Also the target's number for each of the source's that differs in meaning."""
    if source.values == target.values or source.values not in project.tilesets:
        return project, {}
    named = {number for rule in rules for number in rule.named_values}
    asked = {cell.group for rule in rules for cell in rule.pattern if not cell.value}
    lacking = asked - tags_of(project.tilesets[target.values])
    numbers = {}
    for value in values_of(project.tilesets[source.values]):
        tags = tuple(tag for tag in value.groups if tag in lacking)
        if not (tags or value.number in named):
            continue
        value_set = project.tilesets[target.values]
        namesakes = (each for each in values_of(value_set) if each.name.casefold() == value.name.casefold())
        own = next(namesakes, None) if value.name else None
        own = own or value._replace(number=unused_number(value_set, value.name), groups=())
        project = put_values(project, value_set, own._replace(groups=(*own.groups, *tags)))
        numbers[value.number] = own.number
    return project, numbers
