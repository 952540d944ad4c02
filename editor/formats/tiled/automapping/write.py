"""Writes lists of rule maps as Tiled's rules files."""

import json
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase

from editor.document.tiled_folders import RULES_FILE, RULES_SUFFIX
from editor.formats.importing.origins import Origins
from editor.formats.report import Report
from editor.formats.tiled.automapping.text import RuleLine, with_lines
from editor.formats.tiled.patching.linked_files import reference
from editor.formats.tiled.type_files import PROJECT_SUFFIX
from editor.painting.automapping.lists import fits_filter, lists_for
from engine.model.automapping import RuleMapList
from engine.model.project import Project
from engine.storage.spelling import folded


def lines_of(rule_list: RuleMapList, path: str, paths: Mapping[str, str]) -> list[RuleLine]:
    """For its file at `path`. `paths` has those of the maps and lists. A line that still fits stays."""
    lines = []
    for entry in rule_list.entries:
        target, text = paths.get(entry.map or entry.included or ""), entry.path
        if target and folded(_aimed_at(path, text)) != folded(target):
            text = reference(path, target)
            text = f"./{text}" if text.startswith(("#", "[", " ")) else text
        if text:
            lines.append(RuleLine(text, entry.only))
    return lines


def exported_rules(
    project: Project, origins: Origins, map_paths: Mapping[str, str], report: Report
) -> Iterator[tuple[str, bytes]]:
    """The lists, and beside the maps whatever else Tiled needs to find them."""
    paths = {key: path for key, path in origins.rule_files.items() if key in project.rule_lists}
    named = {_named_by_project(path, content) for path, content in origins.others.items()}
    by_folder: dict[str, list[list[str]]] = {}  # the lists of each of its maps
    for key, path in sorted(map_paths.items()):
        if key not in project.rule_maps:
            lists = [each.id for each in lists_for(project, project.maps[key])]
            by_folder.setdefault(posixpath.dirname(path), []).append(lists)
    firsts = {}
    for folder, wanted in by_folder.items():
        first, lists = posixpath.join(folder, RULES_FILE), max(wanted, key=wanted.count)
        alone = [map_paths.get(entry.map or "") for key in lists for entry in project.rule_lists[key].entries]
        is_free = folded(first) not in map(folded, paths.values())
        if (
            is_free
            and len(lists) == 1
            and lists[0] not in paths
            and len(alone) == 1
            and alone[0] in named - {None}
        ):
            paths[lists[0]] = ""  # the project's file names its one rule map
        elif is_free and len(lists) == 1 and lists[0] not in paths:
            paths[lists[0]] = first
        elif (
            is_free and lists and not (len(lists) == 1 and (not paths[lists[0]] or paths[lists[0]] in named))
        ):
            firsts[first] = lists
        elif not is_free and [folded(paths.get(key, "")) for key in lists] != [folded(first)]:
            report.lose(first, "Tiled applies this file, and no other, to the maps beside it.")
        if any(each != lists for each in wanted):
            report.lose(first, "Tiled applies the same rules to all the maps beside this file.")
    paths = {key: paths.get(key, key + RULES_SUFFIX) for key in sorted(project.rule_lists)}
    for key, path in paths.items():
        if path:
            lines = lines_of(project.rule_lists[key], path, {**map_paths, **paths})
            lines = [each for line in lines for each in _by_file_names(project, line, map_paths)]
            yield path, with_lines(origins.others.get(path, b""), lines)
    for path, lists in firsts.items():
        yield path, with_lines(b"", [RuleLine(reference(path, paths[key]), "") for key in lists])


def _aimed_at(user: str, text: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(user), text.replace("\\", "/")))


def _named_by_project(path: str, content: bytes) -> str | None:
    with suppress(ValueError, AttributeError, RecursionError):
        if path.lower().endswith(PROJECT_SUFFIX):
            return _aimed_at(path, json.loads(content).get("automappingRulesFile"))
    return None


def _by_file_names(project: Project, line: RuleLine, paths: Mapping[str, str]) -> list[RuleLine]:
    """Where a filter would fit other maps once they are files, the line is given for each map in turn."""
    names = {key: posixpath.basename(path) for key, path in paths.items() if key not in project.rule_maps}
    fitting = {name for key, name in names.items() if fits_filter(line.only, project.maps[key])}
    as_files = {
        name for name in names.values() if fnmatchcase(name.casefold(), (line.only or "*").casefold())
    }
    return (
        [line._replace(only=name) for name in sorted(fitting)] if fitting and fitting != as_files else [line]
    )
