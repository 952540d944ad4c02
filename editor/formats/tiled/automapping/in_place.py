"""Rules files in a folder that is edited in place.

A file says which rule maps there are. What it cannot say, such as a seed, is kept in our own data, as a list
with no name and no entries. A list whose file cannot be written is kept there whole.
"""

import posixpath
from collections.abc import Callable, Mapping

from editor.document.tiled_folders import RULES_FILE, RULES_SUFFIX
from editor.formats.importing.origins import Origins
from editor.formats.tiled.automapping.text import with_lines
from editor.formats.tiled.automapping.write import lines_of
from engine.model.automapping import RuleMapList
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.search import reachable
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


def new_rule_files(
    project: Project,
    origins: Origins,
    paths: Mapping[str, str],
    earlier: Mapping[str, str],
    is_taken: Callable[[str], bool],
) -> dict[str, str]:
    """By id, paths for the lists that came from no file here, as far as reading will find them again.

    Those are one that can be the rules.txt beside the maps, and all that a list with a file includes.
    """
    homes, lists = _homes(project, paths), project.rule_lists
    home = homes.pop() if len(homes) == 1 else ""
    first, new = posixpath.join(home, RULES_FILE), dict[str, str]()
    for key in sorted(lists.keys() - origins.rule_files.keys(), key=lambda key: (key not in earlier, key)):
        is_for_all = lists[key].runs_on == "all" and lists[key].name == RULES_FILE
        if posixpath.basename(earlier.get(key, "")) == RULES_FILE:
            new[key] = earlier[key]
        elif is_for_all and not (new or is_taken(first)):
            new[key] = first

    def included_by(key: str) -> list[str]:
        return [entry.included for entry in lists[key].entries if entry.included and entry.included in lists]

    with_files = [*new, *(key for key in origins.rule_files if key in lists)]
    for key in set(reachable(with_files, included_by)).difference(with_files):
        new[key] = earlier.get(key) or posixpath.join(home, f"rules-{key}{RULES_SUFFIX}")
    return new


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
