"""`tilewright import`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from editor.cli.progress import progress_bar
from editor.document.document import Document
from editor.formats.gettext import TRANSLATION_SUFFIXES
from editor.formats.importing.again import Updating
from editor.formats.importing.finishing import finish_import
from editor.formats.importing.guesses import guess
from editor.formats.importing.staged import StagedImport
from editor.formats.reading import read_all
from editor.formats.rpgmaker.recognising import game_at
from editor.formats.tables import TABLE_SUFFIXES
from editor.formats.tables.changes import table_changes
from editor.media.assets import ASEPRITE_SUFFIXES
from editor.shipped_projects import bare_project
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.folder import project_root, require_vacant
from engine.storage.layout import SETTINGS_FILE

_Step = tuple[list[str], list[FileError]]  # lines to print, and the files that were refused


def import_into(
    into: Path, sources: Sequence[Path], as_drawn: bool, encoding: str | None, updating: Updating
) -> int:
    """The exit code is 2 if a file was refused, even though the others came in."""
    root = project_root(into)
    is_new = not (root / SETTINGS_FILE).exists()
    if is_new:
        require_vacant(root)
    document = Document(bare_project(root.resolve().name)) if is_new else Document.open(root, whole=True)
    tables = [path for path in sources if path.suffix.lower() in TABLE_SUFFIXES]
    translations = [path for path in sources if path.suffix.lower() in TRANSLATION_SUFFIXES]
    games = {path: game for path in sources if (game := game_at(path))}
    maps = [path for path in sources if path not in (*tables, *translations, *games)]
    steps = [_import_game(document, game, root) for game in dict.fromkeys(games.values())]
    if maps:
        steps.append(_import_maps(document, maps, as_drawn, updating, root))
    if tables:
        steps.append(_import_tables(document, tables, encoding, root))
    # Texts come last, as maps and tables may bring what they translate.
    steps += [_import_translation(document, file, root) for file in translations]
    if document.modified:
        document.save(root)
        if is_new and not (maps or games):
            print(f"There was no project in {root}, so a new one was made.")
    for lines, errors in steps:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stderr.writelines(f"{error}\n" for error in errors)
    return 2 if any(errors for _, errors in steps) else 0


def _import_game(document: Document, folder: Path, root: Path) -> _Step:
    from editor.formats.rpgmaker.adding import add_game

    with progress_bar() as progress:
        game = add_game(folder, document.project if document.folder or document.modified else None, progress)
    document.commit("Import", game.project)
    return [*game.report.lines(), f"Imported {folder} into {root}"], game.report.refused


def _import_maps(
    document: Document, sources: Sequence[Path], as_drawn: bool, updating: Updating, root: Path
) -> _Step:
    with progress_bar() as progress:
        staged = read_all(document.project, sources, progress, updating)
        landed = finish_import(staged, None if as_drawn else guess(staged))
    if landed.map_ids or landed.tileset_ids or staged.naming.known or staged.rule_lists:
        document.commit("Import", landed.project)
        _link_aseprite_files(root, landed.project, staged)
    elif landed.report.refused:
        return [], landed.report.refused
    return [*landed.report.lines(), f"Imported {landed.summary()} into {root}"], landed.report.refused


def _link_aseprite_files(root: Path, project: Project, staged: StagedImport) -> None:
    """So that the editor reloads them when they are saved."""
    files = {path: Path(origin.path) for path, origin in staged.art_origins.items()}
    if any(file.suffix.lower() in ASEPRITE_SUFFIXES for file in files.values()):
        from editor.ui.main_window.preferences import IniPreferences  # no other import need load Qt
        from editor.ui.media.originals import link_unopened

        link_unopened(IniPreferences(), root.absolute(), project, files)


def _import_tables(document: Document, files: Sequence[Path], encoding: str | None, root: Path) -> _Step:
    code_pages = dict.fromkeys(files, encoding) if encoding else None
    changes = table_changes(document.project, files, None, code_pages)
    if changes.report.refused:
        return changes.report.lines(), changes.report.refused
    document.commit("Import", changes.project)
    lines = changes.report.lines()
    for row in changes.changed:
        lines.append(f"Changed the {row.kind.noun} {row.record.label}")
        lines += [f"  {column}: {old} -> {new}" for column, old, new in row.differences]
    for row in changes.added:
        lines.append(f"Added the {row.kind.noun} {row.record.label}")
        lines += [f"  {column}: {new}" for column, _, new in row.differences]
    return [*lines, f"Imported tables into {root}: {changes.summary()}"], []


def _import_translation(document: Document, file: Path, root: Path) -> _Step:
    from editor.formats.gettext.languages import language_for
    from editor.formats.gettext.read import read_catalogue
    from editor.formats.gettext.take import take_catalogue

    try:
        catalogue = read_catalogue(file)
        language = language_for(document.project, catalogue)
    except FileError as error:
        return [], [error]
    taken = take_catalogue(document.project, catalogue, language)
    document.commit("Import", document.project.put(taken.language))
    summary = f"Imported {taken.language.label} into {root}: {taken.summary()}"
    return [*taken.report.lines(), summary], []
