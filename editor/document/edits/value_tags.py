"""Renames the tags of values, together with the rules that ask for them."""

from editor.document.edits.map_edits import with_changes
from engine.model.project import Project
from engine.model.rule_sets import Rule, RuleSet
from engine.model.tiles import Tileset

_LONGEST = 200  # that a rule can ask for


def tags_of(value_set: Tileset) -> set[str]:
    return {tag for tile in value_set.tiles for tag in tile.tags}


def rename_tag(project: Project, value_set: Tileset, old: str, new: str) -> Project:
    """On every value of the set, and in all rules that read it."""

    def renamed(tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if tag == old else tag for tag in tags))

    tiles = tuple(with_changes(tile, tags=renamed(tile.tags)) for tile in value_set.tiles)
    return project.put(
        with_changes(value_set, tiles=tiles),
        *(_asking_for(each, old, new) for each in _readers(project, value_set)),
    )


def with_tags_followed(project: Project, former: Tileset) -> Project:
    """After an edit of a set of values: rules that ask for a tag which is gone take the one that has come.

    The two need not be of the same edit, since a name may be erased before the next is typed.
    """
    value_set = project.tilesets[former.id]
    rules = (rule for each in _readers(project, value_set) for rule in each.rules)
    asked = {cell.group for rule in rules for cell in rule.pattern if cell.group and not cell.value}
    come = {tag for tile in value_set.tiles for tag in tile.tags if tag not in former.stored(tile.place).tags}
    gone, come = asked - tags_of(value_set), {tag for tag in come - asked if len(tag) <= _LONGEST}
    if len(gone) == len(come) == 1:
        return rename_tag(project, value_set, gone.pop(), come.pop())
    return project


def _readers(project: Project, value_set: Tileset) -> list[RuleSet]:
    return [each for each in project.rule_sets.values() if each.values == value_set.id]


def _asking_for(rule_set: RuleSet, old: str, new: str) -> RuleSet:
    def renamed(rule: Rule) -> Rule:
        pattern = tuple(cell.evolve(group=new) if cell.group == old else cell for cell in rule.pattern)
        return with_changes(rule, pattern=pattern)

    groups = (with_changes(group, rules=tuple(map(renamed, group.rules))) for group in rule_set.groups)
    return with_changes(rule_set, groups=tuple(groups))
