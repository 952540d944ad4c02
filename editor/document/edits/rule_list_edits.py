"""Edits to automapping's lists of rule maps."""

from engine.model.automapping import RuleListEntry, RuleMapList
from engine.model.ids import new_id
from engine.model.project import Project


def new_rule_list() -> RuleMapList:
    """An empty one, for all maps."""
    return RuleMapList(id=new_id("rules"), name="rules.txt")


def with_rule_map(rule_list: RuleMapList, map_id: str) -> RuleMapList:
    """It is applied last, and to every map that the list is for."""
    only = "*" if any(entry.only for entry in rule_list.entries) else ""
    return rule_list.evolve(entries=(*rule_list.entries, RuleListEntry(map=map_id, only=only)))


def without_entries_for(project: Project, key: str) -> Project:
    """No list names this map, or this list, any more."""
    for rule_list in project.rule_lists.values():
        kept = tuple(entry for entry in rule_list.entries if key not in (entry.map, entry.included))
        if len(kept) < len(rule_list.entries):
            project = project.put(rule_list.swap(entries=kept))
    return project
