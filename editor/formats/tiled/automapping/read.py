"""Reads a rules file, with the rule maps and the further rules files that it names."""

import os
from collections.abc import Container
from pathlib import Path

from editor.document.tiled_folders import RULES_FILE, RULES_SUFFIX
from editor.files import real_path
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about, locate, plain_path
from editor.formats.importing.staged import DraftRuleEntry, DraftRuleList
from editor.formats.tiled.automapping.text import RuleLine, names_rule_files, numbered_lines
from editor.formats.tiled.type_files import PROJECT_SUFFIX, parse_types
from editor.painting.automapping.lists import circle_cause
from engine.model.automapping import MAX_RULE_ENTRIES, RuleListEntry
from engine.storage.errors import FileError

_Lines = list[tuple[int, RuleLine]]
_MOST_FILES = 1000


def read_rules_file(batch: ImportBatch, file: Path) -> None:
    """Raises FileError, or ForeignFileError for any other text."""
    is_named = batch.is_named(file)
    if not is_named and file.name.lower() != RULES_FILE:
        raise ForeignFileError
    _read_tree(batch, file, is_named)


def read_rules_of_project(batch: ImportBatch, file: Path) -> None:
    """Those that a project file names for all its maps: a rules file, or a single rule map."""
    staged = batch.staged
    if file.suffix.lower() != PROJECT_SUFFIX:
        return
    try:
        stated = staged.sources.read(file, parse_types).get("automappingRulesFile")
        if not (stated and isinstance(stated, str)):
            return
        target = locate(file, stated)
        if _is_rules_file(target) and staged.sources.exists(target):
            _read_tree(batch, target, True)
            return
        with errors_about(file):
            entry = _entry(batch, file, "", RuleLine(stated, ""), {})
    except ForeignFileError:
        staged.report.lose(file, f"Its automapping rules, {stated}, name no rule maps.")
    except FileError as error:
        staged.report.lose(file, f"Its automapping rules were left out: {error}.")
    else:
        key = staged.naming.rule_list_id(file)
        staged.rule_lists[real_path(file)] = DraftRuleList(key, plain_path(file), [entry], None, True)


def _is_rules_file(file: Path) -> bool:
    return file.suffix.lower() == RULES_SUFFIX


def _lines_in(file: Path, content: bytes) -> _Lines:
    with errors_about(file):
        lines = numbered_lines(content)
        if not names_rule_files([line for _, line in lines]):
            raise ForeignFileError("it names no rule maps, so it is no rules file of Tiled")
        if len(lines) > MAX_RULE_ENTRIES:
            raise ValueError(f"it names more than {MAX_RULE_ENTRIES:,} files")
        for number, line in lines:
            with errors_about(file, f"line {number}"):
                RuleListEntry(path=line.path, only=line.only)
        return lines


def _read_tree(batch: ImportBatch, top: Path, is_for_all: bool) -> None:
    """All rules files are read before any map, so that a refusal leaves nothing behind."""
    staged, files = batch.staged, dict[Path, tuple[Path, _Lines]]()

    def take(file: Path, way: list[Path]) -> None:
        key = real_path(file)
        if key in way and not staged.is_in_place:
            circle = [files[each][0] for each in way[way.index(key) :]]
            names = [Path(os.path.relpath(each, top.parent)).as_posix() for each in circle]
            raise FileError(top, circle_cause(names))
        if key in files or key in staged.rule_lists:
            return
        if len(files) >= _MOST_FILES:
            raise FileError(top, f"it includes more than {_MOST_FILES:,} rules files")
        try:
            files[key] = file, staged.sources.read(file, _lines_in)
        except (FileError, ForeignFileError):
            if way:  # the line that names it is reported
                return
            raise
        for _, line in files[key][1]:
            if _is_rules_file(target := locate(file, line.path)):
                take(target, [*way, key])

    take(top, [])
    for key, (file, lines) in files.items():
        entries = [_entry(batch, file, f"line {number}", line, files) for number, line in lines]
        path = plain_path(file)
        content = staged.sources.contents[path]
        staged.rule_lists[key] = DraftRuleList(staged.naming.rule_list_id(file), path, entries, content)
    staged.rule_lists[real_path(top)].is_for_all |= is_for_all


def _entry(
    batch: ImportBatch, user: Path, where: str, line: RuleLine, coming: Container[Path]
) -> DraftRuleEntry:
    """One whose file cannot be had stays, as a problem."""
    staged, target = batch.staged, locate(user, line.path)
    entry, cause = DraftRuleEntry(RuleListEntry(path=line.path, only=line.only)), "is missing"
    if staged.sources.exists(target):
        cause = "cannot be read"
        if _is_rules_file(target):
            if real_path(target) in coming or real_path(target) in staged.rule_lists:
                return entry._replace(rules_file=real_path(target))
        else:
            staged.rule_map_files.add(target)
            if drafts := batch.read_once(target):
                return entry._replace(map_file=drafts[0].file)
    if not staged.is_in_place:
        staged.report.refused.append(FileError(user, f"the file “{line.path}” {cause}", where))
    return entry
