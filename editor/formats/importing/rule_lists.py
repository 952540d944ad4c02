"""What an import does with automapping's rules files, and with the maps that they name."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from editor.document.edits.map_edits import with_layers
from editor.document.tiled_folders import RULES_FILE
from editor.formats.importing.files import plain_path
from editor.formats.importing.guesses import Answers, about_object
from editor.formats.importing.origins import Origins
from editor.formats.importing.staged import DraftMap, DraftRuleList, StagedImport
from editor.formats.report import Report
from editor.painting.automapping.layer_names import parse_layer_name
from engine.model.automapping import RuleMapList
from engine.model.ids import new_id
from engine.model.project import Project


def mark_rule_maps(staged: StagedImport) -> None:
    """Once all is read. An output layer is then guessed about as the layer that it writes to would be."""
    files = {entry.map_file for each in staged.rule_lists.values() for entry in each.entries}
    for draft in staged.maps:
        if draft.file in files or draft.map.id in staged.project.rule_maps:
            targets = _targets(draft)
            draft.is_rule_map = draft.open_ground = True
            draft.layer_names = {key: (targets[key], "") for key in draft.layer_names if key in targets}
            draft.group_names = {key: (targets[key], "") for key in draft.group_names if key in targets}
            # The layers of a rule map are hidden to see the others, which says nothing about the game.
            layers = [each if each.visible else each.swap(in_game=True) for each in draft.map.all_layers]
            draft.map = with_layers(draft.map, layers)
    is_beside_maps = any(_folder_beside(each, staged.maps) is not None for each in staged.rule_lists.values())
    if is_beside_maps and len(_homes(staged.maps)) > 1 and not any(each.map.folder for each in staged.maps):
        common = Path(os.path.commonpath([plain_path(each.file).parent for each in staged.maps]))
        for draft in staged.maps:
            folder = "/".join(plain_path(draft.file).parent.relative_to(common).parts)
            draft.map = draft.map.swap(folder=folder[:1000])


def as_applied(drafts: Sequence[DraftMap], answers: Answers) -> tuple[list[DraftMap], Answers]:
    """With each rule map cut down to what it writes, under the names that this will have."""
    result, more = [], dict(answers)
    for draft in drafts:
        applied = draft
        if draft.is_rule_map:
            targets = _targets(draft)
            layers = [
                each.swap(name=targets[each.id], group=None)
                for each in draft.map.all_layers
                if each.id in targets
            ]
            objects = tuple(each for each in draft.map.objects if each.layer in targets)
            applied = replace(draft, map=with_layers(draft.map.swap(objects=objects), layers))
            for thing in objects:
                more.setdefault(about_object(applied, thing), answers.get(about_object(draft, thing)))
        result.append(applied)
    return result, more


def with_rule_lists(
    project: Project, staged: StagedImport, drafts: Sequence[DraftMap], report: Report
) -> tuple[Project, dict[str, DraftRuleList]]:
    """And the lists that came in, by id. One that comes in again keeps its seed and what was added here."""
    if not staged.rule_lists:
        return project, {}
    map_ids = {draft.file: draft.map.id for draft in reversed(drafts)}
    ids = {file: _id_in(project, each, map_ids, staged) for file, each in staged.rule_lists.items()}
    common = Path(os.path.commonpath([each.file.parent for each in staged.rule_lists.values()]))
    scopes, lists = _scopes(staged, drafts), []
    for file, draft in staged.rule_lists.items():
        entries = [
            entry.swap(map=map_file and map_ids[map_file], included=rules_file and ids[rules_file])
            for entry, map_file, rules_file in draft.entries
        ]
        name = draft.file.relative_to(common).as_posix()[-200:]
        made = RuleMapList(id=ids[file], name=name, entries=tuple(entries), **scopes[file])
        if (old := project.rule_lists.get(made.id)) and not staged.is_in_place:
            named = {entry.map or entry.included for entry in entries}
            own = [each for each in old.entries if not each.path and (each.map or each.included) not in named]
            made = old.evolve(entries=(*entries, *own))
        elif scopes[file]["runs_on"] == "none" and file not in _included(staged):
            report.note(draft.file, "No maps lie beside it, so it is not applied. See Map › Automapping.")
        lists.append(made)
    return project.put(*lists), {ids[file]: each for file, each in staged.rule_lists.items()}


def keep_rule_files(origins: Origins, lists: Mapping[str, DraftRuleList]) -> None:
    """Adds the files of these lists, which are by id."""
    for key, draft in lists.items():
        if draft.content is not None:
            origins.rule_files[key] = path = draft.file.as_posix()
            origins.others[path] = draft.content


def _targets(draft: DraftMap) -> dict[str, str]:
    names = (
        (layer.id, parse_layer_name(layer.name)) for layer in (*draft.map.tiles, *draft.map.object_layers)
    )
    return {key: name.target for key, name in names if name and name.role == "output"}


def _homes(drafts: Sequence[DraftMap]) -> set[Path]:
    return {plain_path(draft.file).parent for draft in drafts if not draft.is_rule_map}


def _folder_beside(rules: DraftRuleList, drafts: Sequence[DraftMap]) -> str | None:
    """That of the game's maps for which Tiled would find this file by itself."""
    beside = (
        each for each in drafts if not each.is_rule_map and plain_path(each.file).parent == rules.file.parent
    )
    return next((each.map.folder for each in beside), None) if rules.file.name.lower() == RULES_FILE else None


def _included(staged: StagedImport) -> set[Path | None]:
    return {entry.rules_file for each in staged.rule_lists.values() for entry in each.entries}


def _scopes(staged: StagedImport, drafts: Sequence[DraftMap]) -> dict[Path, dict[str, Any]]:
    """As in Tiled, a rules.txt is for the maps beside it, and a project's rules for all others."""
    lists, scopes = staged.rule_lists, dict[Path, dict[str, Any]]()
    has_several_homes = len(_homes(drafts)) > 1
    folders = {file: _folder_beside(each, drafts) for file, each in lists.items()}
    for_all = [file for file, each in lists.items() if each.is_for_all]
    for file, folder in folders.items():
        if folder is None or (file in for_all and len(for_all) == 1):
            scopes[file] = {"runs_on": "all" if file in for_all else "none"}
        elif has_several_homes or for_all:
            scopes[file] = {"runs_on": "folder", "folder": folder}
        else:
            scopes[file] = {"runs_on": "all"}
    is_meant = not (staged.is_in_place and _homes(drafts))
    if is_meant and all(each["runs_on"] == "none" for each in scopes.values()):
        scopes |= {file: {"runs_on": "all"} for file in lists.keys() - _included(staged)}
    return scopes


def _id_in(project: Project, draft: DraftRuleList, map_ids: dict[Path, str], staged: StagedImport) -> str:
    """That of its earlier import if its rule maps were updated, and a new one if they were added again."""
    maps = {map_ids[entry.map_file] for entry in draft.entries if entry.map_file}
    if staged.is_in_place:
        return draft.id
    if draft.id in project.rule_lists:
        return draft.id if staged.naming.updates else new_id(draft.file.stem)
    taken = {each.id for each in staged.rule_lists.values()}
    for key, each in sorted(project.rule_lists.items()):
        is_namesake = Path(each.name).name == draft.file.name and key not in taken
        if is_namesake and not maps.isdisjoint(entry.map for entry in each.entries):
            return key
    return draft.id
