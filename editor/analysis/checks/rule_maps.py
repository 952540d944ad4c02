"""What is wrong with a project's rule maps and with the lists of them."""

from collections import defaultdict
from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, fingerprint, warning
from editor.document.edits.subjects import OnMap
from editor.painting.automapping.in_force import known_rules
from editor.painting.automapping.layer_names import RuleFault, sorted_layers
from editor.painting.automapping.lists import RuleListError, missing_cause, rule_maps_for, rule_maps_in
from engine.model.automapping import RuleMapList
from engine.model.maps import Map
from engine.model.project import Project


def automapping_problems(project: Project) -> Iterator[Problem]:
    """All are warnings, since no game is harmed by them."""
    yield from _of_lists(project)
    targets = _targets(project)
    for key in sorted(project.rule_maps & project.maps.keys()):
        rule_map = project.maps[key]
        for fault in (*known_rules(project, rule_map).faults, *_missing_layers(rule_map, targets.get(key))):
            yield problem_of(rule_map, fault)


def problem_of(rule_map: Map, fault: RuleFault) -> Problem:
    trail = (rule_map, fault.part) if fault.part else (rule_map,)
    problem = warning(fault.code, trail, fault.cause, fingerprint(f"{fault.cause} {fault.cell}"))
    subject = OnMap(rule_map.id, fault.part.id) if fault.part else problem.place.subject
    return problem._replace(place=problem.place._replace(cell=fault.cell, subject=subject))


def _of_lists(project: Project) -> Iterator[Problem]:
    found: dict[tuple[str, str], RuleMapList] = {}
    for _, rule_list in sorted(project.rule_lists.items()):
        causes = [(rule_list, missing_cause(project, entry)) for entry in rule_list.entries]
        try:
            rule_maps_in(project, rule_list)
        except RuleListError as error:
            causes.append((error.rule_list, error.cause))
        found |= {(each.id, cause): each for each, cause in causes if cause}
    for (_, cause), rule_list in found.items():
        yield warning("rule-list", (rule_list,), f"{cause}, so the list is not applied", fingerprint(cause))


def _targets(project: Project) -> dict[str, set[str]]:
    """For each rule map that is applied to any map: the layers that those have, or get from their rules."""
    names: dict[str, set[str]] = defaultdict(set)
    for game_map in (each for key, each in project.maps.items() if key not in project.rule_maps):
        try:
            listed = [each.map for each in rule_maps_for(project, game_map)]
        except RuleListError:
            continue
        layers = {layer.name for layer in game_map.tiles}
        layers.update(*(known_rules(project, each).layers_written for each in listed))
        for each in listed:
            names[each.id] |= layers
    return names


def _missing_layers(rule_map: Map, names: set[str] | None) -> Iterator[RuleFault]:
    by_target = dict(reversed(sorted_layers(rule_map).input_layers()))
    for target, layer in sorted(by_target.items()) if names is not None else ():
        if target not in (names or ()):
            cause = f"no map that it is applied to has a layer “{target}”, so its rules find only empty cells"
            yield RuleFault("rule-layer-missing", cause, layer)
