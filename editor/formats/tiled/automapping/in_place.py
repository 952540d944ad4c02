"""Rules files in a folder that is edited in place.

A file says which rule maps there are. What it cannot say, such as a seed, is kept in our own data, as a list
with no name and no entries. A list whose file cannot be written is kept there whole.
"""

import os
import posixpath
from collections.abc import Callable, Mapping
from pathlib import Path

from editor.document.tiled_folders import RULES_FILE
from editor.formats.importing.origins import Origins
from editor.formats.tiled.automapping.text import with_lines
from editor.formats.tiled.automapping.write import lines_of
from engine.model.automapping import RuleMapList
from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage.layout import Part, path_of


def joined_rule_lists(
    read: Project, origins: Origins, own: Mapping[str, Part]
) -> tuple[dict[str, Part], dict[str, Part | None]]:
    """By their paths in a project: the lists as the files have them, and as our own data changes them."""
    in_files = {path_of(Kind.RULE_LIST, key): read.rule_lists[key] for key in origins.rule_files}
    joined: dict[str, Part | None] = {}
    for path, part in own.items():
        if isinstance(part, RuleMapList) and not part.name:
            known = in_files.get(path)
            joined[path] = known and part.swap(name=known.name, entries=known.entries)
    return dict(in_files), joined


def new_rules_file(
    project: Project, origins: Origins, paths: Mapping[str, str], earlier: Mapping[str, str], root: Path
) -> tuple[str, str] | None:
    """The id and the path of a list that was made here, and that can be the rules.txt beside its maps."""
    for key, rule_list in sorted(
        project.rule_lists.items(), key=lambda pair: (pair[0] not in earlier, pair[0])
    ):
        if key in earlier:
            return key, earlier[key]
        if key not in origins.rule_files and rule_list.runs_on == "all" and rule_list.name == RULES_FILE:
            homes = _homes(project, paths)
            path = posixpath.join(homes.pop() if len(homes) == 1 else "", RULES_FILE)
            if not os.path.lexists(root / path):
                return key, path
    return None


def written_rule_lists(
    project: Project,
    origins: Origins,
    paths: Mapping[str, str],
    given: Mapping[str, Part],
    is_fixed: Callable[[str], bool],
) -> tuple[dict[str, bytes], dict[str, RuleMapList | None]]:
    """The rules files by their paths, and by their paths in a project what of their lists is to be kept."""
    files, own, places = {}, dict[str, RuleMapList | None](), {**origins.rule_files, **paths}
    for key, rule_list in project.rule_lists.items():
        path, part = places.get(key), path_of(Kind.RULE_LIST, key)
        read = given.get(part)
        if path is None or part in project.conflicts:
            continue
        is_as_read = isinstance(read, RuleMapList) and read.entries == rule_list.entries
        content = origins.others.get(path, b"")
        if not is_fixed(path):
            files[path] = content if is_as_read else with_lines(content, lines_of(rule_list, path, places))
        elif not is_as_read:
            continue
        if not isinstance(read, RuleMapList):
            is_alone = len(project.rule_lists) == 1 and len(_homes(project, paths)) <= 1
            read = RuleMapList(id=key, name="") if is_alone else None
        rest = rule_list.swap(name="", entries=())
        own[part] = None if read and read.swap(name="", entries=()) == rest else rest
    return files, own


def _homes(project: Project, paths: Mapping[str, str]) -> set[str]:
    return {posixpath.dirname(paths[key]) for key in project.maps if key not in project.rule_maps}
