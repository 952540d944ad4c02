"""Importing from other editors, exporting to them, and files dropped on the window.

The formats are imported on first use, which spares every launch their loading.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QFileDialog

from editor.document.blocks import highest_slot
from editor.document.document import Document
from editor.document.edits.record_edits import kind_of
from editor.document.edits.subjects import InTable
from editor.document.media.assets import IMAGE_SUFFIXES
from editor.document.media.image_uses import is_plainly_no_tileset
from editor.document.media.media_files import suffixes_like
from editor.document.shipped import bare_project
from editor.formats.catalogue import EXPORTERS, MAP_SOURCES, MAP_SUFFIXES
from editor.formats.gettext import TRANSLATION_SUFFIXES
from editor.formats.tables import TABLE_SUFFIXES
from editor.ui.actions.action import Action, Context, always
from editor.ui.actions.editing import enter_mode
from editor.ui.actions.files import open_path
from editor.ui.actions.single_files import save_file
from editor.ui.actions.tables import import_table_files
from editor.ui.actions.tilesets import add_sheets
from editor.ui.actions.translations import import_translation_files
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import show_error
from editor.ui.common.modes import Mode
from editor.ui.common.overwriting import run_export
from editor.ui.dialogs.report import show_report
from editor.ui.media.adding import add_files
from engine.storage.bundle import BUNDLE_SUFFIX
from engine.storage.errors import FileError
from engine.storage.folder import project_root
from engine.storage.layout import SETTINGS_FILE
from engine.storage.spelling import file_name

if TYPE_CHECKING:
    from editor.formats.importing.landing import Landed


def import_paths(context: Context, paths: Sequence[Path]) -> None:
    """One undo step. With no project open, the maps make a new one."""
    from editor.formats.importing.guesses import guess
    from editor.formats.importing.landing import land
    from editor.formats.reading import read_all
    from editor.ui.dialogs.import_choices import ImportDialog

    workspace, window = context.workspace, context.window
    project = workspace.project if workspace.is_open else bare_project(paths[0].stem)
    context.preferences.remember_folder("imports", paths[0].parent)
    haul = run_with_progress(window, "Reading", partial(read_all, project, paths))
    if haul is None:
        return
    if not (haul.maps or any(source.wanted for source in haul.tilesets.values())):
        show_report(window, "Nothing could be imported.", haul.report)
        return
    dialog = ImportDialog(window, haul, guess(haul))
    if not dialog.run():
        return
    answers, move_start = dialog.answers, dialog.start_here.isChecked()
    if landed := run_with_progress(window, "Importing", lambda _: land(haul, answers, move_start)):
        if not workspace.is_open:
            workspace.open(Document(project))
        workspace.document.commit(f"Import {landed.summary()}", landed.project)
        _show(context, landed)


def _show(context: Context, landed: "Landed") -> None:
    workspace, start = context.workspace, landed.project.settings.start
    if landed.map_ids:
        workspace.show_map(start.map if start and start.map in landed.map_ids else landed.map_ids[0])
    # The palette opens on a tileset of the ground, which a map's first one often is not.
    game_map = workspace.map if landed.map_ids else None
    slot = highest_slot(game_map.tiles[0].cells) if game_map and game_map.tiles else 0
    tilesets = (*(game_map.tilesets[slot - 1 : slot] if game_map else ()), *landed.tileset_ids)
    workspace.set(tileset_id=next(iter(tilesets), None), tile_stamp=None)
    enter_mode(Mode.TILES, context)
    if landed.report.refused or landed.report.notes():
        show_report(context.window, f"Imported {landed.summary()}.", landed.report)
    else:
        workspace.notice.emit(f"Imported {landed.summary()}, with nothing left behind.")


def _is_for_the_database(path: Path) -> bool:
    suffixes = suffixes_like(path)
    return is_plainly_no_tileset(path) if suffixes == IMAGE_SUFFIXES else bool(suffixes)


def take_dropped(context: Context, paths: Sequence[Path]) -> None:
    """A project or bundle opens, images become tilesets, and all else is imported."""
    first = project_root(paths[0])
    if len(paths) == 1 and (first.suffix == BUNDLE_SUFFIX or (first / SETTINGS_FILE).is_file()):
        open_path(context, first)
    elif context.workspace.is_open and all(map(_is_for_the_database, paths)):
        if added := add_files(context.window, context.workspace, paths):
            context.workspace.looked_up.emit(InTable(kind_of(added[0]), added[0].id))
    elif context.workspace.is_open and all(path.suffix.lower() in IMAGE_SUFFIXES for path in paths):
        add_sheets(context, [str(path) for path in paths])
    elif context.workspace.is_open and all(path.suffix.lower() in TABLE_SUFFIXES for path in paths):
        import_table_files(context, paths)
    elif context.workspace.is_open and all(path.suffix.lower() in TRANSLATION_SUFFIXES for path in paths):
        import_translation_files(context, paths)
    else:
        # Images among maps are those maps' own art.
        import_paths(context, [path for path in paths if path.suffix.lower() not in IMAGE_SUFFIXES] or paths)


def _import_files(context: Context) -> None:
    kinds = f"{MAP_SOURCES} ({' '.join(f'*{suffix}' for suffix in MAP_SUFFIXES)});;All files (*)"
    paths, _ = QFileDialog.getOpenFileNames(
        context.window, "Import", str(context.preferences.folder("imports")), kinds
    )
    if paths:
        import_paths(context, [Path(path) for path in paths])


def _import_folder(context: Context) -> None:
    if folder := QFileDialog.getExistingDirectory(
        context.window, "Import a folder", str(context.preferences.folder("imports"))
    ):
        import_paths(context, [Path(folder)])


def _export_file(target: str, context: Context) -> None:
    from editor.formats.exporting import file_content

    project, exporter = context.workspace.project, EXPORTERS[target]
    stem, kinds = file_name(project.settings.name) or "Game", {exporter.suffix: f"{target.upper()} file"}
    save_file(context, exporter.title.removesuffix("…"), stem, kinds, partial(file_content, project, target))


def _export_folder(target: str, context: Context) -> None:
    from editor.formats.exporting import export_folder

    folder = QFileDialog.getExistingDirectory(
        context.window, "Export into", str(context.preferences.folder("exports"))
    )
    if not folder:
        return
    project = context.workspace.project
    try:
        report = run_export(context.window, partial(export_folder, project, target, Path(folder)))
    except FileError as error:
        show_error(context.window, "The export failed.", error)
        return
    context.preferences.remember_folder("exports", Path(folder))
    if report and report.notes():
        show_report(context.window, f"Exported into {folder}", report)
    elif report:
        context.workspace.notice.emit(f"Exported into {folder}")


ACTIONS = (
    Action(
        "file.import",
        "Import maps…",
        "mdi6.import",
        "Ctrl+I",
        _import_files,
        always,
        help=f"Brings in maps and tilesets from {MAP_SOURCES} files.",
    ),
    Action(
        "file.import_folder",
        "Import a folder…",
        "mdi6.folder-download-outline",
        "",
        _import_folder,
        always,
        help=f"Brings in every {MAP_SOURCES} map that a folder holds.",
    ),
    *(
        Action(
            f"file.export_{name}",
            each.title,
            each.icon,
            each.shortcut,
            partial(_export_file if each.suffix else _export_folder, name),
            help=each.about,
        )
        for name, each in EXPORTERS.items()
    ),
)
